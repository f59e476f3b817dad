//! What a lord sees, and that nothing it is told depends on what it does not see.

use serde_json::json;

use super::test_game::{FIELD, TestGame, field_with, nth_object};
use crate::core::game::{Game, Side};
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::Bonus;
use crate::games::realm::engine::{Command, Event, Phase, Realm};
use crate::harness::Contest;

/// All that player 1 can learn without acting: its view, its commands, and the answer to every Move.
fn knowledge(game: &TestGame) -> String {
    let view = game.view();
    let from = game.map.grid.spot(game.hero().cell);
    let goals = (0..3).flat_map(|y| (0..30).map(move |x| Spot { level: 0, x, y }));
    let answers: Vec<_> = goals.map(|to| view.check(Command::Move(from, to))).collect();
    format!("{} {:?} {answers:?}", json!(Realm::view_json(view)), view.legal_commands())
}

#[test]
fn nothing_in_the_fog_changes_what_a_lord_is_told() {
    for army in [&[][..], &["5 Peasant"]] {
        let mut worlds =
            [FIELD.into(), field_with("Gold Mine", "12 1", &["9 Wolf"]), FIELD.replace(",,2", "~~2"), FIELD.into()]
                .map(|map: String| TestGame::on(&map, &[]));
        worlds[3].say("Pass; Build Market; Buy 9 Imp; Move 29 1 To 14 1; Pass");
        for game in &mut worlds {
            game.pass_to(2);
            game.arm(army);
        }
        // On explored ground, but out of sight.
        let mut lurking = worlds[0].clone();
        lurking.station(Side::Two, "8 1", &["9 Imp"]);
        for game in worlds[1..].iter().chain([&lurking]) {
            assert_eq!(knowledge(game), knowledge(&worlds[0]));
        }
    }
}

#[test]
fn an_agile_hero_is_seen_later() {
    for (agility, is_seen) in [(1, true), (40, false)] {
        let mut game = TestGame::new(&["attributes.agility_per_stealth=8"]);
        game.station(Side::One, "15 1", &[]);
        game.station(Side::Two, "19 1", &[]);
        game.heroes[1][HeroIndex::FIRST].attributes[Bonus::Agility] = agility;
        assert_eq!(game.view().rivals().count(), usize::from(is_seen));
        game.say("Move 15 1 To 18 1");
        assert_eq!(game.view().rivals().count(), 1);
    }
}

#[test]
fn what_comes_into_sight_on_the_way_is_not_attacked_unasked() {
    let unexplored_guard = TestGame::on(&field_with("Gold Mine", "12 1", &["9 Wolf"]), &[]);
    let mut unseen_hero = TestGame::new(&[]);
    unseen_hero.station(Side::Two, "12 1", &["9 Imp"]);
    let mut unseen_hero_on_a_known_garrison = TestGame::on(&field_with("Gold Mine", "12 1", &["9 Wolf"]), &[]);
    unseen_hero_on_a_known_garrison.objects[nth_object(0)].owner = Some(Side::Two);
    unseen_hero_on_a_known_garrison.station(Side::Two, "12 1", &["9 Imp"]);
    let mine = unseen_hero.cell("12 1");
    unseen_hero_on_a_known_garrison.map.reveal(Side::One, mine, 1);
    for mut game in [unexplored_guard, unseen_hero, unseen_hero_on_a_known_garrison] {
        game.arm(&["5 Peasant"]);
        game.say("Move 0 1 To 12 1");
        assert_eq!((game.phase, game.map.grid.spot(game.hero().cell).x), (Phase::Map, 11));
        game.say(&format!("Move {} To 12 1", game.hero_spot()));
        assert_eq!(game.phase, Phase::Battle);
    }
}

#[test]
fn the_other_lords_day_and_fights_are_hidden() {
    let mut game = TestGame::on(&field_with("Gold Mine", "27 1", &["1 Wolf"]), &[]);
    game.say("Pass");
    let before = json!(Realm::view_json(game.view()));
    let mut events = game.say("Build Market; Buy 50 Imp; Move 29 1 To 27 1");
    assert_eq!((game.phase, json!(Realm::view_json(game.view()))), (Phase::Battle, before));
    events.extend(game.say("Auto"));
    assert!(events.iter().all(|event| !event.is_known_to(Side::One) && event.is_known_to(Side::Two)));
}

#[test]
fn a_tavern_tells_of_an_object_and_a_guild_of_the_rival() {
    let mut game = TestGame::on(&field_with("Gold Mine", "20 1", &[]), &[]);
    game.build(&["Tavern"]);
    assert!(game.view().intelligence().is_none() && game.view().site(game.cell("20 1")).is_none());
    game.build(&["Thieves' Guild"]);
    assert_eq!(game.view().intelligence().map(|report| report.gold), Some(100_000));
    assert!(game.pass_to(8).iter().any(|event| matches!(event, Event::Rumoured { side: Side::One, .. })));
    assert!(game.view().site(game.cell("20 1")).is_some());
    assert!(game.0.view(Side::Two).intelligence().is_none());
}

#[test]
fn a_forecast_knows_nothing_of_the_rivals_gear_and_walls() {
    let mut plain = TestGame::new(&[]);
    plain.station(Side::One, "28 1", &["150 Peasant"]);
    plain.station(Side::Two, "29 1", &["50 Imp"]);
    let mut armed = plain.clone();
    armed.economies[1].gear.fill(1);
    armed.economies[1].projects.push(plain.rules().projects.named("Citadel").unwrap());
    let castle = plain.cell("29 1");
    let imagined = |game: &TestGame| game.view().forecast(HeroIndex::FIRST, castle, 1, None).unwrap().losses;
    let real = |game: &TestGame| {
        let fights = game.fight_context();
        fights.forecast(fights.attack_on(Side::One, HeroIndex::FIRST, castle), 1, None).losses
    };
    assert_eq!((imagined(&plain), imagined(&armed)), (real(&plain), real(&plain)));
    assert_ne!(real(&armed), real(&plain));
}
