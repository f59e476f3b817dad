//! Objects unlike any shipped one, which a designer may write.

use super::{YARD, beside_own, entry};
use crate::games::realm::engine::tests::test_game::{TestGame, nth_object, rules};

#[track_caller]
fn assert_refused(map: &str, overrides: &[&str], because: &str) {
    let fault = rules(map, overrides).expect_err(because).to_string();
    assert!(fault.contains(because), "{fault}");
}

/// A script of 1 + `groups` × 100 parts and effects.
fn steps(groups: usize) -> String {
    format!("[{}]", format!("{{ halts = true, steps = [{}] }},", "{ halts = true },".repeat(49)).repeat(groups))
}

#[test]
fn the_price_of_an_offer_does_not_buy_a_step_with_a_cost_of_its_own() {
    let does = "does = { outcomes = [{ cost = { gold = 1 } }], experience = 5, \
                steps = [{ cost = { gold = 500 }, gives = { gems = 9 } }] }";
    let mut game = beside_own("Sign", does, &[]);
    assert_eq!(game.visit(), "nothing");
    assert_eq!(game.gains("Choose 1"), "-1 gold, 5 experience");
}

#[test]
fn recruits_behind_a_condition_are_not_sold_with_the_others() {
    let does = "does = { steps = [{ recruits = ['Griffin'] }, { when = { level = 9 }, recruits = ['Wolf'] }] }";
    let mut game = beside_own("Sign", does, &[]);
    game.visit();
    game.say("Buy 1 Griffin At 2 1");
    game.refuses("Buy 1 Wolf At 2 1", "does not trade that");
}

#[test]
fn keepers_are_not_fought_from_afar() {
    let mut game = beside_own("Shipyard", "owner = 1\ndoes = { keepers = ['1 Wolf'], experience = 5 }", &[]);
    game.arm(&["50 Peasant"]);
    assert!(!game.objects[nth_object(0)].keepers.is_empty());
    game.refuses("Choose 1 At 2 1", "no hero at 2 1");
}

const TWO_LEVELS: &str = "surface = '1....2'\nunderground = '##__##'\n";

#[test]
fn a_gate_that_moves_its_visitor_does_not_drop_it_into_rock() {
    let gates =
        entry("Subterranean Gate", "2 0", "does = { recalls = true }") + &entry("Subterranean Gate", "2 0 Below", "");
    let mut game = TestGame::on(&format!("{TWO_LEVELS}{gates}"), &[]);
    game.go("2 0");
    assert_eq!(game.hero_spot(), "0 0");
}

#[test]
fn each_cell_of_a_wide_gate_needs_its_twin() {
    let wide = ["objects.Sign.passage=true", "objects.Sign.cells=2"];
    let with_below = |kind| format!("{TWO_LEVELS}{}{}", entry("Sign", "2 0", ""), entry(kind, "2 0 Below", ""));
    assert!(rules(&with_below("Sign"), &wide).is_ok());
    assert_refused(&with_below("Subterranean Gate"), &wide, "the gate at 3 0 needs another");
}

#[test]
fn scripts_and_their_copies_on_a_map_are_limited() {
    assert_refused(YARD, &[&format!("objects.Sign.steps={}", steps(10))], "a script has at most 1000");
    let many = |does: &str| {
        let row = "z".repeat(400);
        let legend = format!("{{ symbol = 'z', kind = 'Sign', does = {{ {does} }} }}");
        format!("surface = '''\n1{row}\n2{row}\n'''\nlegend = [{legend}]")
    };
    assert_refused(&many(&format!("steps = {}", steps(9))), &[], "have at most 500000");
    assert_refused(&many(&format!("says = [{}]", format!("'{}',", "a".repeat(100)).repeat(20))), &[], "at most 1 MB");
}

#[test]
fn the_generator_stops_at_the_limit_on_scripts_so_that_its_map_reads_back() {
    let sign = ["placed.count=100".into(), "cells=4".into(), format!("steps={}", steps(9))];
    let realm_rules = rules("", &sign.map(|key: String| format!("objects.Sign.{key}"))).unwrap();
    let rules = &*realm_rules.public;
    let map = realm_rules.map_for(1);
    let sizes = map.objects.iter().map(|object| object.cells(rules).len() * rules.objects[object.kind].script.size());
    let size: usize = sizes.sum();
    assert!((490_000..=500_000).contains(&size), "{size}");
}

#[test]
fn a_creature_cannot_answer_to_the_name_of_a_resource() {
    assert_refused(YARD, &["units.Wolf.aliases=['Gem']"], "could not tell Wolf from the resource gems");
}
