//! Building, recruiting, hiring and trade.

use super::trial::Trial;
use crate::core::game::Side;
use crate::games::realm::engine::rules::Resource;

#[test]
fn a_castle_builds_once_a_day_and_in_order() {
    let mut trial = Trial::new(&[]);
    trial.refuses("Build Keep", "needs Citadel first");
    trial.refuses("Build Grail", "found on the map");
    trial.say("Build Library; Study Fire Magic");
    trial.refuses("Build Market", "built today");
    trial.refuses("Study Water Magic", "studied today");
    trial.say("Pass; Pass");
    trial.refuses("Build Library", "already");
    trial.economies[0].stock[Resource::Gold] = 1;
    trial.refuses("Build Market", "you have 1 gold");
}

#[test]
fn citadel_keep_and_grail_raise_growth() {
    let mut trial = Trial::new(&["buildings.Grail.cost.gold=10000"]);
    let growth =
        |trial: &Trial| trial.economies[0].weekly_recruits(trial.rules(), &trial.heroes[0], trial.unit("Peasant"));
    trial.build(&["Citadel"]);
    assert_eq!(growth(&trial), 150);
    trial.build(&["Keep"]);
    assert_eq!(growth(&trial), 200);
    let worth = trial.view().worth();
    trial.give_artifact("Grail");
    trial.say("Move 0 1 To 1 1; Move 1 1 To 0 1");
    assert_eq!((growth(&trial), trial.view().worth()), (250, worth + 10_000));
}

#[test]
fn recruits_come_weekly_and_join_the_hero_in_the_castle_or_else_its_garrison() {
    let mut trial = Trial::new(&[]);
    trial.refuses("Buy 101 Peasant", "only 100");
    trial.refuses("Buy 1 Archer", "needs the Shooting Range");
    trial.refuses("Buy 1 Imp", "does not raise");
    trial.say("Buy 60 Peasant; Move 0 1 To 1 1; Buy 30 Peasant");
    assert_eq!((trial.troops(Side::One), trial.economies[0].gold()), (vec!["60 Peasant".into()], 100_000 - 1800));
    assert_eq!(trial.view().castle().guard.texts(trial.rules()), ["30 Peasant"]);
    trial.pass_to(8);
    trial.refuses("Buy 111 Peasant", "only 110");
}

#[test]
fn an_upgrade_costs_the_difference_and_refills_no_mana() {
    let mut trial = Trial::new(&[]);
    trial.arm(&["10 Peasant"]);
    trial.hero_mut().army.troops[0].mana_spent = 7;
    trial.refuses("Upgrade Peasant", "needs the Drill Yard");
    trial.build(&["Drill Yard"]);
    let gold = trial.economies[0].gold();
    trial.say("Upgrade Peasant");
    assert_eq!(trial.troops(Side::One), ["10 Brute"]);
    assert_eq!((gold - trial.economies[0].gold(), trial.hero().army.troops[0].mana_spent), (100, 7));
}

#[test]
fn an_army_holds_seven_stacks_and_a_lord_eight_heroes() {
    let mut trial = Trial::new(&[]);
    trial.arm(&["1 Imp", "1 Wolf", "1 Hydra", "1 Archer", "1 Angel", "1 Devil", "1 Skeleton"]);
    trial.refuses("Buy 1 Peasant", "at most 7 stacks");
    trial.refuses("Hire Mage", "needs a Tavern");
    trial.build(&["Tavern"]);
    trial.refuses("Hire Mage", "move it out");
    for column in 1..8 {
        trial.say(&format!("Move 0 1 To {column} 0; Hire Mage; Choose 1"));
    }
    trial.say("Move 0 1 To 0 2");
    trial.refuses("Hire Mage", "at most 8 heroes");
}

#[test]
fn the_best_market_asks_500_and_1000_and_a_round_trip_loses() {
    let mut trial = Trial::new(&[]);
    trial.build(&["Market"]);
    let prices = |trial: &Trial| {
        [Resource::Wood, Resource::Gems].map(|ware| trial.economies[0].buying_price(trial.rules(), ware, 1))
    };
    assert!(prices(&trial)[0] > Some(500));
    trial.build(&["Exchange"]);
    assert_eq!(prices(&trial), [Some(500), Some(1000)]);
    let (gold, worth) = (trial.economies[0].gold(), trial.view().worth());
    trial.say("Buy 3 Gems");
    assert!(trial.view().worth() < worth);
    trial.say("Sell 3 Gems");
    assert!(trial.economies[0].gold() < gold);
}

#[test]
fn knowledge_opens_another_race() {
    let mut trial = Trial::new(&["growth.foreign_recruits_percent=50"]);
    trial.refuses("Buy 1 Wolf", "does not raise");
    trial.build(&["Library", "Beast Lore"]);
    trial.refuses("Buy 21 Wolf", "only 20");
    trial.say("Buy 20 Wolf");
    assert_eq!(trial.troops(Side::One), ["20 Wolf"]);
}

#[test]
fn troops_pass_to_a_garrison_and_between_neighbours() {
    let mut trial = Trial::new(&["realm.hired_army_percent=0"]);
    trial.build(&["Tavern"]);
    trial.say("Buy 50 Peasant; Leave 20 Peasant; Take 5 Peasant; Dismiss 5 Peasant; Move 0 1 To 2 1");
    trial.refuses("Leave 1 Peasant", "can leave or take troops");
    trial.say("Hire Warrior; Choose 1");
    trial.refuses("Give 10 Peasant From 2 1 To 0 1", "neighbouring");
    trial.say("Move 2 1 To 1 1; Give 10 Peasant From 1 1 To 0 1");
    let counts: Vec<u32> = trial.accounts(Side::One).armies().map(|army| army.count(trial.unit("Peasant"))).collect();
    assert_eq!(counts, [20, 10, 15]);
}
