//! Banks, which are fought surrounded.

use super::odds::assert_odds;
use super::{HOST, TestGame, beside, beside_own};
use crate::core::game::Side;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::VisitResult;
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::tests::test_game::nth_object;

/// Each with its keepers and their hoard, at odds of 30, 30, 30 and 10.
#[rustfmt::skip]
const BANKS: &[(&str, [(&str, &str); 4])] = &[
    ("Crypt", [
        ("30 Skeleton, 20 Zombie", "1500 gold"),
        ("25 Skeleton, 20 Zombie, 5 Wight", "2000 gold"),
        ("20 Skeleton, 20 Zombie, 10 Wight, 5 Vampire", "2500 gold, treasure"),
        ("20 Skeleton, 20 Zombie, 10 Wight, 10 Vampire", "5000 gold, treasure"),
    ]),
    ("Derelict Ship", [
        ("20 Water Elemental", "3000 gold"), ("30 Water Elemental", "3000 gold, treasure"),
        ("40 Water Elemental", "4000 gold, treasure"), ("60 Water Elemental", "6000 gold, minor"),
    ]),
    ("Shipwreck", [
        ("10 Wight", "2000 gold"), ("15 Wight", "3000 gold"),
        ("25 Wight", "4000 gold, treasure"), ("50 Wight", "5000 gold, minor"),
    ]),
    ("Cyclops Stockpile", [
        ("20 Cyclops", "4 wood, 4 ore, 4 mercury, 4 gems, 4 crystal, 4 sulfur"),
        ("30 Cyclops", "6 wood, 6 ore, 6 mercury, 6 gems, 6 crystal, 6 sulfur"),
        ("40 Cyclops", "8 wood, 8 ore, 8 mercury, 8 gems, 8 crystal, 8 sulfur"),
        ("50 Cyclops", "10 wood, 10 ore, 10 mercury, 10 gems, 10 crystal, 10 sulfur"),
    ]),
    ("Dwarven Treasury", [
        ("50 Dwarf", "2500 gold, 2 crystal"), ("75 Dwarf", "4000 gold, 3 crystal"),
        ("100 Dwarf", "5000 gold, 5 crystal"), ("150 Dwarf", "7500 gold, 10 crystal"),
    ]),
    ("Griffin Conservatory", [
        ("50 Griffin", "1 Angel"), ("100 Griffin", "2 Angel"), ("150 Griffin", "3 Angel"), ("200 Griffin", "4 Angel"),
    ]),
    ("Imp Cache", [
        ("100 Imp", "1000 gold, 2 mercury"), ("150 Imp", "1500 gold, 3 mercury"),
        ("200 Imp", "2000 gold, 4 mercury"), ("300 Imp", "3000 gold, 6 mercury"),
    ]),
    ("Medusa Stores", [
        ("20 Medusa", "2000 gold, 5 sulfur"), ("30 Medusa", "3000 gold, 6 sulfur"),
        ("40 Medusa", "4000 gold, 8 sulfur"), ("50 Medusa", "5000 gold, 10 sulfur"),
    ]),
    ("Naga Bank", [
        ("10 Naga", "4000 gold, 8 gems"), ("15 Naga", "6000 gold, 12 gems"),
        ("20 Naga", "8000 gold, 16 gems"), ("30 Naga", "12000 gold, 24 gems"),
    ]),
    ("Dragon Fly Hive", [
        ("30 Dragon Fly", "4 Wyvern"), ("45 Dragon Fly", "6 Wyvern"),
        ("60 Dragon Fly", "8 Wyvern"), ("90 Dragon Fly", "12 Wyvern"),
    ]),
    ("Dragon Utopia", [
        ("8 Green Dragon, 5 Red Dragon, 2 Gold Dragon, 1 Black Dragon", "20000 gold, treasure, minor, major, relic"),
        ("8 Green Dragon, 6 Red Dragon, 3 Gold Dragon, 2 Black Dragon", "30000 gold, minor, major, relic, relic"),
        ("8 Green Dragon, 6 Red Dragon, 4 Gold Dragon, 3 Black Dragon", "40000 gold, major, relic, relic, relic"),
        ("8 Green Dragon, 7 Red Dragon, 6 Gold Dragon, 5 Black Dragon", "50000 gold, relic, relic, relic, relic"),
    ]),
];
const HAUNTED: [&str; 3] = ["Crypt", "Derelict Ship", "Shipwreck"];
const UPGRADING: [&str; 6] =
    ["Cyclops Stockpile", "Dwarven Treasury", "Griffin Conservatory", "Imp Cache", "Medusa Stores", "Naga Bank"];

/// Five stacks count as one, of the first's kind.
fn muster(game: &TestGame) -> String {
    match &game.objects[nth_object(0)].keepers.troops[..] {
        five @ [first, _, _, _, _] => {
            format!("{} {}", five.iter().map(|troop| troop.count).sum::<u32>(), game.rules().battle[first.unit].name)
        }
        _ => game.keepers().join(", "),
    }
}

#[test]
fn each_bank_has_its_keepers_at_their_odds_and_gives_their_hoard_once() {
    for &(kind, rows) in BANKS {
        let mut bank = beside(kind);
        bank.arm(HOST);
        let odds: Vec<_> = [30, 30, 30, 10].into_iter().zip(rows.map(|row| row.0)).collect();
        assert_odds(kind, &odds, |seed| muster(&bank.redrawn(seed)));
        for (keepers, hoard) in rows {
            let mut game = (0..).map(|seed| bank.redrawn(seed)).find(|game| muster(game) == keepers).unwrap();
            assert_eq!(game.visit_result(), VisitResult::HasKeepers);
            assert_eq!(game.view().keepers(&game.objects[nth_object(0)]).is_none(), HAUNTED.contains(&kind), "{kind}");
            assert_eq!(game.plunder(), hoard, "{kind}");
            let again = if HAUNTED.contains(&kind) { "-1 morale" } else { "nothing" };
            assert_eq!([game.visit(), game.visit()], [again, "nothing"], "{kind}");
        }
    }
}

#[test]
fn half_of_the_plain_banks_have_their_lower_left_stack_upgraded() {
    for &(kind, _) in BANKS.iter().filter(|bank| !["Crypt", "Dragon Utopia"].contains(&bank.0)) {
        let bank = beside(kind);
        let rows: &[_] = if UPGRADING.contains(&kind) { &[(50, "....."), (50, "..U..")] } else { &[(100, ".....")] };
        assert_odds(kind, rows, |seed| {
            let keepers = bank.redrawn(seed).objects[nth_object(0)].keepers.troops.clone();
            let upgrade = bank.rules().battle[keepers[0].unit].upgrade;
            keepers.iter().map(|troop| if Some(troop.unit) == upgrade { 'U' } else { '.' }).collect()
        });
    }
}

fn imp_cache(overrides: &[&str]) -> TestGame {
    let own = "does = { keepers = ['100 Imp'], gives = { gold = 1000 } }";
    beside_own("Imp Cache", own, &[&["objects.Imp Cache.upgraded_percent=100"], overrides].concat())
}

#[test]
fn the_keepers_surround_an_army_that_has_neither_machines_nor_tactics() {
    let mut game = imp_cache(&[]);
    game.arm(&["1 Peasant", "1 Archer", "1 Angel", "1 Wolf", "1 Hydra", "1 Devil", "1 Skeleton"]);
    let mut plain = game.clone();
    game.give_skill("Tactics", 3);
    game.hero_mut().machines = game.rules().machines.ids().collect();
    for game in [&mut game, &mut plain] {
        game.visit();
        game.say("Choose 1");
    }
    let cells: Vec<String> = (0..13).map(|piece| game.piece_at(piece)).collect();
    assert_eq!(cells[..7], ["4 3", "6 3", "3 5", "5 5", "7 5", "4 7", "6 7"]);
    assert_eq!(cells[8..], ["11 0", "11 9", "0 9", "0 0", "11 4"]);
    assert_eq!(game.keepers(), ["20 Imp", "20 Imp", "20 Vermin", "20 Imp", "20 Imp"]);
    assert_eq!(game.battle().field().lineup.fighters, plain.battle().field().lineup.fighters);
}

#[test]
fn casualties_last_and_the_stacks_close_up_but_not_on_the_same_day() {
    let mut game = imp_cache(&[]);
    game.arm(&["500 Archer"]);
    game.visit();
    game.say("Choose 1; Attack 4 3 At 11 9; Resign");
    assert_eq!(game.keepers(), ["20 Imp", "20 Vermin", "20 Imp", "20 Imp"]);
    game.refuses("Choose 1", "until tomorrow");
    game.pass_to(8);
    game.say("Choose 1");
    assert_eq!([2, 3, 4, 5].map(|piece| game.piece_at(piece)), ["11 0", "11 9", "0 9", "0 0"]);
    assert_eq!([2, 3, 4, 5].map(|piece| game.fighter(piece).first_count), [20; 4]);
}

#[test]
fn the_hoard_waits_for_a_hero_with_a_creature_left() {
    // The one creature dies, and its blast takes the one keeper with it.
    let own = "does = { keepers = ['1 Imp'], gives = { gold = 1000 } }";
    let frail = ["units.Fire Elemental.health=1", "units.Fire Elemental.attack=100000", "units.Fire Elemental.armor=0"];
    let mut game = beside_own("Imp Cache", own, &frail);
    game.arm(&["1 Fire Elemental"]);
    game.visit();
    game.say("Choose 1");
    while game.view().fight().is_some() {
        game.say("Pass");
    }
    assert_eq!((game.economies[0].gold(), game.keepers().len()), (100_000, 0));
    assert!(game.heroes[0].iter().all(|hero| hero.army.is_empty()));
    game.station(Side::Two, "2 0", &[]);
    if !game.heroes[0].is_empty() {
        game.heroes[0].remove(HeroIndex::FIRST);
    }
    game.say("Pass");
    assert_eq!(game.visit_result(), VisitResult::Denied);
    game.station(Side::Two, "2 1", &["1 Imp"]);
    assert_eq!(game.visit(), "1000 gold");
}

#[test]
fn a_full_pack_loses_a_hoard_s_artifacts_and_a_full_army_its_creatures() {
    let mut utopia = beside("Dragon Utopia");
    utopia.arm(HOST);
    utopia.fill_pack();
    utopia.visit();
    assert!(utopia.plunder().ends_with("000 gold"));
    let mut hive = beside("Dragon Fly Hive");
    hive.arm(
        &["Azure", "Rust", "Crystal", "Faerie", "Red", "Gold", "Black"]
            .map(|kind| format!("99 {kind} Dragon"))
            .each_ref()
            .map(String::as_str),
    );
    hive.visit();
    assert_eq!((hive.plunder().as_str(), hive.visit_result()), ("", VisitResult::Spent));
}

#[test]
fn a_fight_that_the_board_cannot_hold_ends_as_soon_as_it_begins() {
    let mut game = imp_cache(&[]);
    // No ruleset can give keepers an eighth stack.
    let troops = &mut game.objects[nth_object(0)].keepers.troops;
    troops.resize(8, troops[0]);
    game.arm(&["1 Peasant"]);
    game.visit();
    let keepers = &game.objects[nth_object(0)].keepers;
    assert!(!game.view().forecast_inside(HeroIndex::FIRST, game.hero().cell, keepers, 0, None).unwrap().is_won);
    let events = game.say("Choose 1");
    assert!(matches!(events[..], [Event::FightBegan { .. }, Event::FightEnded { losses: [0, 0], .. }]), "{events:?}");
    assert!(game.fight.is_none() && game.keepers().len() == 8);
}
