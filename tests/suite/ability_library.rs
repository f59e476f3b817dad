//! Each ability and spell of the library. Unless a test changes them, a strike deals 100 and its retaliation 90.

use crate::support::arena::{Arena, Setup};

const STRIKE: &str = "Attack 3 3 At 4 3";
const FOE_STRIKES: &str = "Pass; Attack 4 3 At 3 3";
const SHOOTER: &str = "units.Tested.range=20";

fn after_a_strike(abilities: &str) -> [i64; 2] {
    Setup::facing(abilities).play(STRIKE).losses()
}

fn after_the_foes_strike(abilities: &str) -> [i64; 2] {
    Setup::facing(abilities).play(FOE_STRIKES).losses()
}

/// In how many of 400 battles something holds after the orders.
fn count_of_400(setup: &Setup, orders: &str, holds: impl Fn(&Arena) -> bool) -> usize {
    setup.play_seeds(400, orders).iter().filter(|arena| holds(arena)).count()
}

#[test]
fn every_entry_of_the_library_has_a_test_and_a_place_in_the_manual() {
    let library: toml::Table = include_str!("../../configs/library.toml").parse().unwrap();
    let entries = library.values().flat_map(|list| list.as_array().unwrap());
    for name in entries.map(|entry| entry["name"].as_str().unwrap()) {
        let tests = include_str!("ability_library.rs");
        assert!(tests.contains(&format!("'{name}'")) || tests.contains(&format!("\"{name}\"")), "{name} has no test");
        assert!(include_str!("../../docs/abilities.md").contains(&format!("`{name}`")), "{name} is not in the manual");
    }
}

#[test]
fn life_drain_raises_the_dead_but_gets_nothing_from_the_undead() {
    let setup = Setup::facing("{kind='life_drain',percent=50}").set("battle.retaliations=0");
    let orders = format!("{FOE_STRIKES}; {STRIKE}");
    let arena = setup.play(&orders);
    assert_eq!((arena.losses(), arena.at(3, 3).count), ([100 - 45, 90], 10));
    assert_eq!(setup.set("units.Foe.tags=['undead']").play(&orders).losses(), [100, 90]);
}

#[test]
fn regeneration_mends_the_last_creature_only() {
    let arena = Setup::facing("'regeneration'").set("units.Foe.damage=17").play(FOE_STRIKES);
    assert_eq!((arena.lost(3, 3), arena.at(3, 3).count), (100, 9));
}

#[test]
fn first_strike_hits_back_before_the_blow_unless_both_have_it() {
    assert_eq!(after_the_foes_strike("'first_strike'"), [90, 100]);
    let both = Setup::facing("'first_strike'").set("units.Foe.abilities=['first_strike']");
    assert_eq!(both.play(FOE_STRIKES).losses(), [100, 90]);
}

#[test]
fn no_retaliation_draws_none_even_from_an_unlimited_one() {
    assert_eq!([after_a_strike(""), after_a_strike("'no_retaliation'")], [[90, 100], [0, 100]]);
    let setup = Setup::facing("'no_retaliation'").set("units.Foe.abilities=['unlimited_retaliation']");
    assert_eq!(setup.play(STRIKE).losses(), [0, 100]);
}

#[test]
fn extra_and_unlimited_retaliation_meet_more_strikes() {
    let met = |abilities| {
        let setup = Setup::facing(abilities).with_foe(4, 2).with_foe(4, 4);
        let arena = setup.play("Pass; Attack 4 3 At 3 3; Attack 4 2 At 3 3; Attack 4 4 At 3 3");
        [3, 2, 4].map(|y| arena.lost(4, y))
    };
    assert_eq!(
        ["", "'extra_retaliation'", "'unlimited_retaliation'"].map(met),
        [[90, 0, 0], [90, 80, 0], [90, 80, 70]]
    );
}

#[test]
fn double_attack_strikes_again_after_the_retaliation() {
    assert_eq!(Setup::facing("'double_attack'").set("units.Foe.damage=20").play(STRIKE).losses(), [180, 100 + 90]);
    assert_eq!(Setup::apart("'double_attack'", 3).set(SHOOTER).play("Attack 3 3 At 6 3").lost(6, 3), 100);
}

#[test]
fn double_shot_spends_two_shots_and_does_nothing_in_melee() {
    let arena = Setup::apart("'double_shot'", 3).set(SHOOTER).set("units.Tested.shots=5").play("Attack 3 3 At 6 3");
    assert_eq!((arena.lost(6, 3), arena.at(3, 3).shots), (200, Some(3)));
    assert_eq!(after_a_strike("'double_shot'"), [90, 100]);
}

#[test]
fn a_charge_grows_with_its_steps_unless_the_target_is_immune() {
    let orders = "Move 3 3 To 9 3; Attack 9 3 At 10 3";
    assert_eq!(Setup::apart("'charge'", 7).play(orders).lost(10, 3), 130);
    assert_eq!(
        Setup::apart("'charge'", 7).set("units.Foe.abilities=['charge_immunity']").play(orders).lost(10, 3),
        100
    );
}

#[test]
fn hatred_knows_a_kind_its_upgrade_and_a_tag() {
    assert_eq!(after_a_strike("{kind='hatred',foe='Foe'}")[1], 150);
    let hater = || Setup::facing("{kind='hatred',foe='Friend'},{kind='hatred',foe='dragons',percent=20}");
    let changes = ["units.Foe.luck=0", "units.Foe.upgrade_of=Friend", "units.Foe.tags=['Dragon']"];
    assert_eq!(changes.map(|change| hater().set(change).play(STRIKE).lost(4, 3)), [100, 150, 120]);
}

#[test]
fn a_fire_shield_burns_in_melee_all_who_are_not_immune() {
    let shielded = || Setup::facing("'fire_shield'").set("battle.retaliations=0");
    assert_eq!(shielded().play(FOE_STRIKES).losses(), [100, 20]);
    assert_eq!(
        shielded().set("units.Foe.abilities=[{kind='immunity',tag='fire'}]").play(FOE_STRIKES).losses(),
        [100, 0]
    );
    assert_eq!(Setup::apart("'fire_shield'", 3).set("units.Foe.range=9").play("Pass; Attack 6 3 At 3 3").lost(6, 3), 0);
}

#[test]
fn an_aura_helps_its_neighbours_only() {
    let losses = |y| {
        let setup =
            Setup::facing("").with_friend(3, y).set("units.Friend.abilities=[{kind='aura',attack=4,defence=4}]");
        setup.play(STRIKE).losses()
    };
    assert_eq!([4, 5].map(losses), [[81, 120], [90, 100]]);
}

#[test]
fn leadership_and_misfortune_reach_the_whole_board() {
    let led = Setup::facing("").with_friend(0, 8).set("units.Friend.abilities=[{kind='leadership',amount=24}]");
    assert_eq!(led.play(STRIKE).lost(4, 3), 200);
    let lucky = |abilities| Setup::facing(abilities).set("units.Foe.luck=24").play(FOE_STRIKES).lost(3, 3);
    assert_eq!(["", "{kind='misfortune',amount=24}"].map(lucky), [200, 100]);
}

#[test]
fn strike_all_hits_each_adjacent_enemy_once() {
    let arena = Setup::facing("'strike_all'").with_foe(2, 2).with_foe(5, 3).with_friend(3, 4).play(STRIKE);
    assert_eq!([(4, 3), (2, 2), (5, 3), (3, 4), (3, 3)].map(|(x, y)| arena.lost(x, y)), [100, 100, 0, 0, 90]);
}

#[test]
fn a_breath_goes_through_two_cells_whoever_stands_there() {
    let arena = Setup::facing("'breath'").with_friend(5, 3).with_foe(6, 3).with_foe(5, 4).play(STRIKE);
    assert_eq!([(4, 3), (5, 3), (6, 3), (5, 4)].map(|(x, y)| arena.lost(x, y)), [100, 100, 0, 0]);
}

#[test]
fn armor_piercing_works_under_both_formulas() {
    assert_eq!(after_a_strike("'armor_piercing'")[1], 120);
    let setup = Setup::facing("{kind='armor_piercing',percent=50}").set("battle.formula=armor");
    assert_eq!(setup.play(STRIKE).lost(4, 3), 100 - 10);
}

#[test]
fn a_stun_costs_the_retaliation_and_a_turn() {
    let arena = Setup::facing("{kind='stun_chance',percent=100}").play(STRIKE);
    assert_eq!((arena.losses(), arena.battle.round(), arena.active()), ([0, 100], 2, "Tested"));
    assert!((55..105).contains(&count_of_400(&Setup::facing("'stun_chance'"), STRIKE, |arena| arena.lost(3, 3) == 0)));
}

#[test]
fn a_death_stare_kills_its_share_on_average_whatever_their_health() {
    let setup = Setup::facing("{kind='death_stare',percent=20}").set("units.Foe.health=100000");
    let killed: u32 = setup.play_seeds(400, STRIKE).iter().map(|arena| 10 - arena.at(4, 3).count).sum();
    assert!((720..880).contains(&killed), "{killed}");
}

#[test]
fn a_critical_strike_sometimes_deals_more() {
    let setup = Setup::facing("{kind='critical_strike',percent=25,bonus=70}");
    let [plain, critical] = [100, 170].map(|lost| count_of_400(&setup, STRIKE, |arena| arena.lost(4, 3) == lost));
    assert!(plain + critical == 400 && (70..130).contains(&critical));
}

#[test]
fn on_hit_gives_a_status_for_a_time() {
    let arena = Setup::facing("{kind='on_hit',effect='cursed',turns=2}").play(STRIKE).then("Pass; Pass");
    assert_eq!(arena.statuses(4, 3), ["cursed"]);
    assert!(arena.then("Pass").statuses(4, 3).is_empty());
}

#[test]
fn immunity_keeps_off_spells_statuses_and_conditions_by_tag() {
    let is_touched = |tag: &str, spell: &str| {
        let immune = format!("units.Foe.abilities=[{{kind='immunity',tag='{tag}'}}]");
        let foe = Setup::facing("").casting(spell).set(&immune).play("Cast Spell From 3 3 At 4 3").at(4, 3);
        foe.health < 1000 || !foe.statuses().is_empty() || foe.frozen > 0
    };
    let fire = "effect = 'damage'\npower = 5\ntags = ['fire']";
    assert!(is_touched("ice", fire) && !is_touched("fire", fire) && !is_touched("spells", fire));
    assert!(is_touched("cursed", "effect = 'slow'") && !is_touched("slowed", "effect = 'slow'"));
    assert!(!is_touched("freeze", "effect = 'freeze'\nturns = 2"));
}

#[test]
fn magic_resistance_turns_away_some_spells() {
    let setup = Setup::facing("").casting("effect = 'damage'\npower = 5");
    let setup = setup.set("units.Foe.abilities=[{kind='magic_resistance',percent=40}]");
    assert!((125..195).contains(&count_of_400(&setup, "Cast Spell From 3 3 At 4 3", |arena| arena.lost(4, 3) == 0)));
}

#[test]
fn each_shooting_penalty_can_be_lifted() {
    let far_and_close = |ability| {
        let far = Setup::apart(ability, 6).set(SHOOTER).play("Attack 3 3 At 9 3").lost(9, 3);
        [far, Setup::facing(ability).set(SHOOTER).play(STRIKE).lost(4, 3)]
    };
    let abilities = ["", "'no_distance_penalty'", "'no_melee_penalty'", "'no_shooting_penalty'"];
    assert_eq!(abilities.map(far_and_close), [[50, 50], [100, 50], [50, 100], [100, 100]]);
}

#[test]
fn rebirth_brings_a_stack_back_once() {
    let arena = Setup::facing("{kind='rebirth',percent=30}").set("units.Foe.damage=500").play(FOE_STRIKES);
    assert_eq!((arena.at(3, 3).count, arena.battle.round()), (3, 2));
    assert!(arena.then(FOE_STRIKES).find(3, 3).is_none());
}

#[test]
fn summoning_brings_a_stack_that_takes_its_turn() {
    let arena = Setup::facing("{kind='summoning',creature='Friend',percent=50}").play("Pass; Pass");
    let summoned = |arena: &Arena| arena.battle.pieces().filter(|piece| piece.summoned).map(|piece| piece.count).sum();
    assert_eq!((summoned(&arena), arena.active()), (5, "Friend"));
    assert_eq!(summoned(&arena.then("Pass; Pass")), 5_u32);
}

#[test]
fn strike_and_return_goes_back_after_the_retaliation() {
    let arena = Setup::apart("'strike_and_return'", 5).play("Move 3 3 To 7 3; Attack 7 3 At 8 3");
    assert_eq!([arena.lost(3, 3), arena.lost(8, 3)], [90, 100]);
}

#[test]
fn haste_and_slow_change_the_order_of_turns_and_the_steps() {
    let hasted = Setup::apart("", 7).with_friend(0, 0).casting("effect = 'haste'").play("Cast Spell From 3 3 At 0 0");
    assert_eq!((hasted.active(), hasted.statuses(0, 0)), ("Friend", vec!["hasted"]));
    hasted.then("Move 0 0 To 7 0");
    let slowed = Setup::apart("", 7).with_friend(0, 0).casting("effect = 'slow'").play("Cast Spell From 3 3 At 10 3");
    assert_eq!((slowed.active(), slowed.statuses(10, 3)), ("Friend", vec!["slowed"]));
    assert!(slowed.then("Pass").refusal("Move 10 3 To 6 3").contains('3'));
}

#[test]
fn bless_and_curse_fix_the_roll() {
    let blessed = Setup::facing("").set("units.Tested.damage=[5,20]").casting("effect = 'bless'");
    let arena = blessed.play("Cast Spell From 3 3 At 3 3; Pass").then(STRIKE);
    assert_eq!((arena.lost(4, 3), arena.statuses(3, 3)), (200, vec!["blessed"]));
    let cursed = Setup::facing("").set("units.Foe.damage=[5,20]").casting("effect = 'curse'");
    assert_eq!(cursed.play("Cast Spell From 3 3 At 4 3; Attack 4 3 At 3 3").lost(3, 3), 50);
}

#[test]
fn stone_skin_adds_defence() {
    let setup = Setup::facing("").casting("effect = 'stone_skin'\namount = 8");
    assert_eq!(setup.play("Cast Spell From 3 3 At 3 3; Attack 4 3 At 3 3").lost(3, 3), 80);
}

#[test]
fn dispel_takes_harm_from_a_friend_and_leaves_it_on_an_enemy() {
    let cursing = "{kind='on_hit',effect='cursed',turns=9}";
    let setup = Setup::facing(cursing).set(&format!("units.Foe.abilities=[{cursing}]")).casting("effect = 'dispel'");
    let arena = setup.play(STRIKE).then("Pass; Cast Spell From 3 3 At 4 3; Pass; Cast Spell From 3 3 At 3 3");
    assert_eq!([arena.statuses(3, 3), arena.statuses(4, 3)], [vec![], vec!["cursed"]]);
}

#[test]
fn teleport_sends_a_friend_to_a_free_cell() {
    let arena = Setup::facing("").with_friend(0, 0).casting("effect = 'teleport'").play("");
    assert!(arena.refusal("Cast Spell From 3 3 At 0 0 To 4 3").contains("4 3"));
    assert_eq!(arena.then("Cast Spell From 3 3 At 0 0 To 11 8").at(11, 8).count, 10);
}

#[test]
fn chain_lightning_leaps_to_the_nearest_and_fades() {
    let setup = Setup::facing("").with_foe(11, 8).with_foe(6, 3).with_foe(9, 3).with_friend(5, 3);
    let arena = setup.casting("effect = 'chain_lightning'\npower = 40\ntargets = 3").play("Cast Spell From 3 3 At 4 3");
    assert_eq!([(4, 3), (6, 3), (9, 3), (11, 8), (5, 3)].map(|(x, y)| arena.lost(x, y)), [400, 200, 100, 0, 0]);
}
