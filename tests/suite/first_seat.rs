//! The optional rules that make up for moving first.

use crate::support::{Sandbox, lines};

const SET_UP: &str = "Race Heaven; Race Inferno; Buy 9 Archer; Done; Buy 9 Imp; Done; Hero Mage; Hero Mage";

fn states(settings: &str, orders: &str) -> Vec<serde_json::Value> {
    let commands = lines(SET_UP) + &lines(orders);
    let played = Sandbox::new().feed(&format!("play --json --rules reference.toml {settings}"), commands).ok();
    let states = played.json_lines().into_iter().map(|line| line["state"].clone());
    states.filter(|state| state["phase"] == "battle").collect()
}

#[test]
fn only_the_very_first_turn_is_shorter() {
    let orders_left = |first_turn: &str| -> Vec<u64> {
        let states = states(&format!("--set battle.orders_per_turn=3 {first_turn}"), "Pass; Pass; Pass");
        states.iter().map(|state| state["orders_left"].as_u64().unwrap()).collect()
    };
    assert_eq!(orders_left("--set battle.first_turn_orders=1"), [1, 3, 3, 3]);
    assert_eq!(orders_left("--set battle.first_turn_orders=9"), [3; 4]);
    assert_eq!(orders_left(""), [3; 4]);
}

#[test]
fn only_player_1_starts_short_of_mana() {
    let state = &states("--set battle.first_mana_percent=40", "Pass")[0];
    // The first turn has already brought a tenth back.
    assert_eq!([&state["players"][0]["mana"], &state["players"][1]["mana"]], [50, 100]);
}

#[test]
fn a_ruleset_without_them_is_written_as_before() {
    let shown = Sandbox::new().run("rules show reference.toml").ok().out;
    assert!(!shown.contains("first_turn") && !shown.contains("first_mana"));
}
