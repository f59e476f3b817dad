//! The weekly bill, and arrears.

use super::test_game::TestGame;
use crate::core::game::Side;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::{Bill, COIN, Dues};
use crate::games::realm::engine::objects::SiteId;
use crate::games::realm::engine::rules::Resource;

/// No gold and no income, so that no bill can be paid.
const PENNILESS: [&str; 4] = ["start.gold=0", "castle.gold=0", "people.least_tax=0", "people.usual_tax=0"];

fn penniless(stacks: &[&str], more: &[&str]) -> TestGame {
    let mut game = TestGame::new(&[&PENNILESS[..], more].concat());
    game.arm(stacks);
    game
}

#[test]
fn the_worked_dues_are_exact() {
    let game = TestGame::new(&[]);
    let tenths = |name: &str| {
        let dues = Dues::of(game.rules(), game.unit(name), 0);
        assert_eq!(dues.total() * 10 % COIN, 0);
        [dues.repair, dues.wages, dues.food].map(|due| due * 10 / COIN)
    };
    assert_eq!(tenths("Skeleton"), [15, 0, 0]);
    assert_eq!(tenths("Black Knight"), [800, 0, 0]);
    assert_eq!(tenths("Necromancer"), [125, 250, 0]);
    assert!(matches!(tenths("Hydra"), [0, 0, food] if food > 0));
}

#[test]
fn every_kind_keeps_to_the_usual_shares() {
    let game = TestGame::new(&[]);
    for creature in game.rules().battle.units().map(|unit| game.rules().creature(unit)) {
        let most_equipment = if creature.nature == "construct" { 100 } else { 80 };
        assert!(creature.equipment_percent == 0 || (30..=most_equipment).contains(&creature.equipment_percent));
        assert!(matches!((creature.wages_percent, creature.food_percent), (0 | 5..=10, 0 | 5..=15)), "{creature:?}");
    }
}

#[test]
fn the_bill_is_rounded_once_and_paid_when_the_week_begins() {
    let mut game = TestGame::new(&[]);
    game.arm(&["1 Skeleton", "1 Necromancer"]);
    game.objects[SiteId::castle(Side::One)].guard = game.army_of(&["2 Skeleton"]);
    // 1.5 + 37.5 + 3; stack by stack it would round to 43.
    assert_eq!(game.view().bill().total(), 42);
    game.pass_to(7);
    assert_eq!(game.economies[0].ledger[0].upkeep(), 0);
    assert!(game.pass_to(8).contains(&Event::Billed { side: Side::One, due: 42, paid: 42 }));
    assert_eq!(game.economies[0].ledger[1].upkeep(), 42);
}

#[test]
fn gear_and_artifacts_add_to_repairs() {
    let mut game = TestGame::new(&["gear.Mail.price_percent=10", "artifacts.Tower Shield.price=2000"]);
    game.arm(&["100 Peasant"]);
    assert_eq!(game.view().bill(), Bill { repair: 30, wages: 100, food: 100, eaten: 0 });
    game.build(&["Forge"]);
    game.say("Forge Mail For Peasant");
    assert_eq!(game.view().bill().repair, 40);
    game.give_artifact("Tower Shield");
    // 5% of the fifth of its price that is equipment.
    assert_eq!(game.view().bill().repair, 40 + 20);
}

#[test]
fn hunted_food_is_eaten_before_any_is_bought_and_is_worth_nothing_else() {
    let mut game = TestGame::new(&["terrains.Dirt.game=300"]);
    game.arm(&["400 Peasant"]);
    let worth = game.view().worth();
    game.say("Hunt");
    game.refuses("Hunt", "no time left");
    assert_eq!((game.view().bill().eaten, game.view().bill().food, game.view().worth()), (300, 100, worth));
    game.pass_to(8);
    assert_eq!((game.economies[0].stock[Resource::Food], game.economies[0].ledger[1].upkeep()), (0, 120 + 400 + 100));
}

#[test]
fn unpaid_stacks_grumble_then_disobey_then_desert() {
    let mut game = penniless(&["100 Peasant", "100 Archer"], &["upkeep.disobey_percent=100"]);
    game.economies[0].stock[Resource::Food] = 10_000;
    game.station(Side::Two, "1 1", &["1 Imp"]);
    let attack = |game: &TestGame| {
        let mut game = game.clone();
        let events = game.say("Move 0 1 To 1 1");
        (game.fighter(0).sway_chances.lost_turn, events.iter().filter(|e| matches!(e, Event::Disobeyed { .. })).count())
    };
    assert_eq!(attack(&game), (0, 0));
    game.pass_to(8);
    assert_eq!(attack(&game), (2, 0));
    game.pass_to(15);
    assert_eq!(attack(&game), (4, 1), "the last stack always fights");
    assert_eq!(game.troops(Side::One), ["100 Peasant", "100 Archer"]);
    game.pass_to(22);
    assert_eq!(game.troops(Side::One), ["75 Peasant", "75 Archer"]);
}

#[test]
fn food_is_paid_first_and_paying_the_rest_ends_the_grievance() {
    let mut game = penniless(&["100 Peasant"], &["start.gold=150"]);
    game.pass_to(8);
    let peasant = game.unit("Peasant");
    let arrears = game.economies[0].arrears;
    assert_eq!((arrears.wages, arrears.repair, arrears.hungry_weeks), (50, 30, 0));
    assert_eq!(game.economies[0].weeks_neglected(game.rules(), &game.heroes[0], peasant), 1);
    game.refuses("Pay", "no gold");
    game.economies[0].stock[Resource::Gold] = 100;
    game.say("Pay");
    assert_eq!(
        (game.economies[0].gold(), game.economies[0].weeks_neglected(game.rules(), &game.heroes[0], peasant)),
        (20, 0)
    );
    game.refuses("Pay", "nothing is owed");
}

#[test]
fn reputation_and_persuasion_defer_wages_but_not_hunger() {
    let known = ["people.first_reputation=60", "upkeep.reputation_per_week=30", "upkeep.arrears_reputation=0"];
    let mut fed = penniless(&["100 Peasant"], &known);
    fed.give_skill("Persuasion", 1);
    let mut hungry = fed.clone();
    let peasant = fed.unit("Peasant");
    fed.economies[0].stock[Resource::Food] = 10_000;
    fed.pass_to(22);
    assert_eq!(fed.economies[0].weeks_neglected(fed.rules(), &fed.heroes[0], peasant), 0);
    fed.pass_to(29);
    assert_eq!(fed.economies[0].weeks_neglected(fed.rules(), &fed.heroes[0], peasant), 1);
    hungry.pass_to(8);
    assert_eq!(hungry.economies[0].weeks_neglected(hungry.rules(), &hungry.heroes[0], peasant), 1);
}

#[test]
fn the_starving_plunder_a_village_and_the_undead_do_not() {
    let mut game = penniless(&["1 Hydra"], &["upkeep.plunder_percent=20"]);
    game.station(Side::Two, "29 1", &["10 Skeleton"]);
    assert!(game.pass_to(8).contains(&Event::Plundered { side: Side::One, people: 20 }));
    assert_eq!([0, 1].map(|side| game.economies[side].population.people()), [480, 500]);
    assert_eq!(game.economies[0].population.settlements[0].people, 200);
    assert!(game.economies[0].population.reputation < 0);
}

#[test]
fn a_ghoul_is_an_undead_recruit_that_eats_and_plunders_when_starved() {
    let mut game = TestGame::new(&[]);
    assert_eq!(game.rules().creature(game.unit("Ghoul")).nature, "undead");
    game.refuses("Buy 1 Ghoul", "Necropolis");
    game.build(&["Library"]);
    game.say("Study Necromancy");
    game.pass_to(8);
    game.say("Buy 1 Ghoul");
    assert!(matches!(game.view().bill(), Bill { repair: 0, wages: 0, food: 1.., .. }));

    let mut starved = penniless(&["1 Ghoul"], &["upkeep.plunder_percent=20"]);
    assert!(starved.pass_to(8).contains(&Event::Plundered { side: Side::One, people: 20 }));
}
