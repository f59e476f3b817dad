//! Building, recruiting, hiring and trade.

use super::test_game::TestGame;
use crate::core::game::Side;
use crate::games::realm::engine::rules::Resource;

#[test]
fn a_castle_builds_once_a_day_and_in_order() {
    let mut game = TestGame::new(&[]);
    game.refuses("Build Keep", "needs Citadel first");
    game.refuses("Build Grail", "found on the map");
    game.say("Build Library; Study Fire Magic");
    game.refuses("Build Market", "built today");
    game.refuses("Study Water Magic", "studied today");
    game.say("Pass; Pass");
    game.refuses("Build Library", "already");
    game.economies[0].stock[Resource::Gold] = 1;
    game.refuses("Build Market", "you have 1 gold");
}

#[test]
fn citadel_keep_and_grail_raise_growth() {
    let mut game = TestGame::new(&["buildings.Grail.cost.gold=10000"]);
    let growth =
        |game: &TestGame| game.economies[0].weekly_recruits(game.rules(), &game.heroes[0], game.unit("Peasant"));
    game.build(&["Citadel"]);
    assert_eq!(growth(&game), 150);
    game.build(&["Keep"]);
    assert_eq!(growth(&game), 200);
    let worth = game.view().worth();
    game.give_artifact("Grail");
    game.say("Move 0 1 To 1 1; Move 1 1 To 0 1");
    assert_eq!((growth(&game), game.view().worth()), (250, worth + 10_000));
}

#[test]
fn recruits_come_weekly_and_join_the_hero_in_the_castle_or_else_its_garrison() {
    let mut game = TestGame::new(&[]);
    game.refuses("Buy 101 Peasant", "only 100");
    game.refuses("Buy 1 Archer", "needs the Shooting Range");
    game.refuses("Buy 1 Imp", "does not raise");
    game.say("Buy 60 Peasant; Move 0 1 To 1 1; Buy 30 Peasant");
    assert_eq!((game.troops(Side::One), game.economies[0].gold()), (vec!["60 Peasant".into()], 100_000 - 1800));
    assert_eq!(game.view().castle().guard.texts(game.rules()), ["30 Peasant"]);
    game.pass_to(8);
    game.refuses("Buy 111 Peasant", "only 110");
}

#[test]
fn an_upgrade_costs_the_difference_and_refills_no_mana() {
    let mut game = TestGame::new(&[]);
    game.arm(&["10 Peasant"]);
    game.hero_mut().army.troops[0].mana_spent = 7;
    game.refuses("Upgrade Peasant", "needs the Drill Yard");
    game.build(&["Drill Yard"]);
    let gold = game.economies[0].gold();
    game.say("Upgrade Peasant");
    assert_eq!(game.troops(Side::One), ["10 Brute"]);
    assert_eq!((gold - game.economies[0].gold(), game.hero().army.troops[0].mana_spent), (100, 7));
}

#[test]
fn an_army_holds_seven_stacks_and_a_lord_eight_heroes() {
    let mut game = TestGame::new(&[]);
    game.arm(&["1 Imp", "1 Wolf", "1 Hydra", "1 Archer", "1 Angel", "1 Devil", "1 Skeleton"]);
    game.refuses("Buy 1 Peasant", "at most 7 stacks");
    game.refuses("Hire Mage", "needs a Tavern");
    game.build(&["Tavern"]);
    game.refuses("Hire Mage", "move it out");
    for column in 1..8 {
        game.say(&format!("Move 0 1 To {column} 0; Hire Mage; Choose 1"));
    }
    game.say("Move 0 1 To 0 2");
    game.refuses("Hire Mage", "at most 8 heroes");
}

#[test]
fn the_best_market_asks_500_and_1000_and_a_round_trip_loses() {
    let mut game = TestGame::new(&[]);
    game.build(&["Market"]);
    let prices = |game: &TestGame| {
        [Resource::Wood, Resource::Gems].map(|resource| game.economies[0].buying_price(game.rules(), resource, 1))
    };
    assert!(prices(&game)[0] > Some(500));
    game.build(&["Exchange"]);
    assert_eq!(prices(&game), [Some(500), Some(1000)]);
    let gold = game.economies[0].gold();
    let worth = game.view().worth();
    game.say("Buy 3 Gems");
    assert!(game.view().worth() < worth);
    game.say("Sell 3 Gems");
    assert!(game.economies[0].gold() < gold);
}

#[test]
fn knowledge_opens_another_race() {
    let mut game = TestGame::new(&["growth.foreign_recruits_percent=50"]);
    game.refuses("Buy 1 Wolf", "does not raise");
    game.build(&["Library", "Beast Lore"]);
    game.refuses("Buy 21 Wolf", "only 20");
    game.say("Buy 20 Wolf");
    assert_eq!(game.troops(Side::One), ["20 Wolf"]);
}

#[test]
fn troops_pass_to_a_garrison_and_between_neighbours() {
    let mut game = TestGame::new(&["realm.hired_army_percent=0"]);
    game.build(&["Tavern"]);
    game.say("Buy 50 Peasant; Leave 20 Peasant; Take 5 Peasant; Dismiss 5 Peasant; Move 0 1 To 2 1");
    game.refuses("Leave 1 Peasant", "can leave or take troops");
    game.say("Hire Warrior; Choose 1");
    game.refuses("Give 10 Peasant From 2 1 To 0 1", "neighbouring");
    game.say("Move 2 1 To 1 1; Give 10 Peasant From 1 1 To 0 1");
    let counts: Vec<u32> = game.accounts(Side::One).armies().map(|army| army.count(game.unit("Peasant"))).collect();
    assert_eq!(counts, [20, 10, 15]);
}
