//! Journeys, visits and gates.

use super::test_game::{TestGame, field_with};
use crate::core::game::Side;
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::{Event, Phase};

fn cost(game: &mut TestGame, line: &str) -> i64 {
    let before = game.hero().movement;
    game.say(line);
    before - game.hero().movement
}

#[test]
fn a_step_costs_by_its_ground_and_natives_cross_theirs_at_the_usual_cost() {
    let mut game = TestGame::on("surface = '''\n1,%%~,\n~~~~,2\n'''", &["terrains.Swamp.cost=175"]);
    assert_eq!(cost(&mut game, "Move 0 0 To 2 0"), 275);
    game.arm(&["1 Wolf"]);
    assert_eq!(cost(&mut game, "Move 2 0 To 3 0"), 100);
    assert_eq!(cost(&mut game, "Move 3 0 To 4 1"), 141);
    game.refuses("Move 4 1 To 4 0", "Water");
    game.refuses("Move 4 1 To 6 0", "off the map");
    game.refuses("Move 0 0 To 1 0", "no hero at 0 0");
}

#[test]
fn a_journey_stops_where_the_movement_ends() {
    let mut game = TestGame::new(&["attributes.movement_per_agility=0"]);
    game.say("Move 0 1 To 25 1");
    assert_eq!(game.hero_spot(), "15 1");
    game.refuses("Move 15 1 To 25 1", "has 0 left");
}

#[test]
fn a_way_goes_round_a_guard_and_round_what_the_fog_hid() {
    let mut game = TestGame::on(&field_with("Neutral Army", "12 1", &["5 Wolf"]), &[]);
    game.arm(&["1 Peasant"]);
    game.say("Move 0 1 To 14 1");
    assert_eq!((game.phase, game.hero_spot()), (Phase::Map, "14 1".into()));
}

#[test]
fn a_pick_up_vanishes_and_a_weekly_yield_waits_a_week() {
    let finds = |events: Vec<Event>| events.iter().filter(|event| matches!(event, Event::Found { .. })).count();
    let mut game = TestGame::on(&field_with("Loose Resources", "1 1", &[]), &[]);
    assert_eq!(finds(game.say("Move 0 1 To 1 1")), 1);
    game.refuses("Move 1 1 To 1 1", "already there");
    let mut game = TestGame::on(&field_with("Windmill", "1 1", &[]), &[]);
    assert_eq!(finds(game.say("Move 0 1 To 1 1")), 1);
    game.pass_to(7);
    assert_eq!(finds(game.say("Move 1 1 To 1 1")), 0);
    game.pass_to(8);
    assert_eq!(finds(game.say("Move 1 1 To 1 1")), 1);
}

#[test]
fn a_mine_changes_hands_unless_its_garrison_holds() {
    let mut open = TestGame::on(&field_with("Gold Mine", "1 1", &[]), &[]);
    open.station(Side::Two, "2 1", &["1 Imp"]);
    open.arm(&["50 Archer"]);
    let mut held = open.clone();
    open.say("Move 0 1 To 1 1; Move 1 1 To 0 1; Pass; Move 2 1 To 1 1");
    held.say("Move 0 1 To 1 1; Leave 50 Archer; Move 1 1 To 0 1; Pass; Move 2 1 To 1 1; Auto; Auto");
    assert_eq!([open, held].map(|game| game.view().daily_income().mines[Resource::Gold]), [0, 1000]);
}

const CAVES: &str = "surface = '''\n1>#>2\n'''\nunderground = '''\n#>_>#\n'''\n";

#[test]
fn a_gate_leads_to_the_other_level_and_back() {
    let mut game = TestGame::on(CAVES, &[]);
    game.refuses("Move 0 0 To 3 0", "no way");
    game.say("Move 0 0 To 1 0");
    assert_eq!(game.hero_spot(), "1 0 Below");
    game.say("Move 1 0 To 3 0 Below");
    assert_eq!(game.hero_spot(), "3 0");
}

#[test]
fn a_held_gate_stops_a_hero_who_can_then_force_it() {
    let mut game = TestGame::on(CAVES, &[]);
    game.station(Side::Two, "1 0 Below", &["1 Imp"]);
    game.arm(&["50 Archer"]);
    assert!(matches!(game.say("Move 0 0 To 1 0").last(), Some(Event::Passed { to: None, .. })));
    game.say("Move 1 0 To 1 0; Auto");
    assert_eq!((game.hero_spot(), game.heroes[1].len()), ("1 0 Below".into(), 0));
}
