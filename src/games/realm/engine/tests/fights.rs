//! What fights leave on the map, and how a game is won.

use super::test_game::{TestGame, battle_events, field_with, nth_object};
use crate::core::game::{Game, Outcome, Reason, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Cause;
use crate::games::realm::engine::rules::Resource;
use crate::games::realm::engine::{Event, Phase};

const ATTACK: &str = "Move 10 1 To 11 1";

#[test]
fn a_won_fight_takes_the_mine_and_pays_only_experience() {
    let mut game = TestGame::on(&field_with("Gold Mine", "1 1", &["3 Wolf"]), &[]);
    game.refuses("Move 0 1 To 1 1", "without an army");
    game.arm(&["10 Archer"]);
    game.say("Move 0 1 To 1 1");
    game.refuses("Build Market", "a battle is on");
    game.say("Auto");
    assert_eq!((game.phase, game.hero_spot()), (Phase::Map, "1 1".into()));
    assert_eq!(
        (game.objects[nth_object(0)].owner, game.hero().experience, game.economies[0].gold()),
        (Some(Side::One), 300, 100_000)
    );
}

#[test]
fn a_beaten_hero_is_lost_with_its_army() {
    let mut game = TestGame::facing(&["1 Peasant"], &["50 Archer"], &[]);
    let events = game.say(&format!("{ATTACK}; Auto; Auto"));
    assert!(events.iter().any(|event| matches!(event, Event::HeroLost { side: Side::One, .. })));
    assert_eq!((game.heroes[0].len(), game.to_move()), (0, Some(Side::One)));
    game.refuses("Hunt", "no hero");
}

#[test]
fn after_a_draw_the_survivors_stay_and_the_attacker_steps_back() {
    let mut game = TestGame::facing(&["8 Archer"], &["27 Imp"], &["battle.max_rounds=1"]);
    game.say(ATTACK);
    game.say(&format!("Attack {} At {}; Pass; Pass", game.piece_at(0), game.piece_at(2)));
    assert_eq!(game.battle().outcome(), Some(Outcome { winner: None, reason: Reason::RoundLimit }));
    assert_eq!([Side::One, Side::Two].map(|side| game.troops(side)), [["8 Archer"], ["19 Imp"]]);
    assert_eq!((game.phase, game.hero_spot()), (Phase::Map, "10 1".into()));
}

#[test]
fn an_attacker_who_resigns_keeps_the_survivors_and_loses_the_day() {
    let mut game = TestGame::facing(&["2 Archer"], &["9 Imp"], &[]);
    game.say(ATTACK);
    game.say(&format!("Attack {} At {}; Resign", game.piece_at(0), game.piece_at(2)));
    assert_eq!([Side::One, Side::Two].map(|side| game.troops(side)), [["2 Archer"], ["7 Imp"]]);
    assert_eq!((game.outcome, game.hero_spot()), (None, "10 1".into()));
    game.refuses(ATTACK, "has 0 left");
}

#[test]
fn a_defending_hero_resigns_once_a_day() {
    let mut game = TestGame::facing(&["2 Archer"], &["9 Imp"], &[]);
    game.say(&format!("{ATTACK}; Pass; Resign"));
    assert_eq!((game.troops(Side::Two), game.hero_spot()), (vec!["9 Imp".into()], "10 1".into()));
    game.say(&format!("{ATTACK}; Pass"));
    game.refuses("Resign", "once a day");
}

#[test]
fn a_hero_felled_by_backlash_in_a_won_battle_returns_with_one_health() {
    let mut game = TestGame::facing(&["50 Archer"], &["1 Imp"], &["units.Imp.armor=2000", "heroes.Mage.range=20"]);
    game.say(ATTACK);
    let events = game.say(&format!("Attack {} At {}", game.piece_at(1), game.piece_at(2)));
    let is_fatal = |event| matches!(event, battle::Event::Wounded { cause: Cause::Backlash, killed: 1, .. });
    assert!(battle_events(events).any(is_fatal));
    game.say(&format!("Attack {} At {}", game.piece_at(0), game.piece_at(2)));
    assert_eq!((game.stats().health(game.rules()) - game.hero().wounds, game.hero_spot()), (1, "11 1".into()));
}

#[test]
fn a_hero_defends_a_castle_beside_its_garrison_and_behind_its_walls() {
    let mut game =
        TestGame::new(&["fights.castle_walls=1", "buildings.Citadel.walls=1", "attributes.defence_percent=5"]);
    game.station(Side::One, "28 1", &["90 Archer"]);
    game.say("Pass; Build Citadel; Buy 5 Imp; Leave 2 Imp; Pass; Move 28 1 To 29 1");
    let defenders = [2, 3].map(|piece| (game.fighter(piece).first_count, game.fighter(piece).stats.health));
    assert_eq!(defenders, [(3, 110), (2, 110)]);
    game.say("Auto; Auto");
    assert_eq!(game.outcome, Some(Outcome { winner: Some(Side::One), reason: Reason::Conquest }));
    game.refuses("Pass", "over");
}

#[test]
fn player_two_wins_an_empty_castle_or_one_that_is_given_up() {
    let mut empty = TestGame::new(&[]);
    empty.station(Side::Two, "1 1", &["1 Imp"]);
    let mut given_up = empty.clone();
    empty.say("Pass; Move 1 1 To 0 1");
    given_up.say("Buy 50 Peasant; Pass; Move 1 1 To 0 1; Pass; Resign");
    for game in [empty, given_up] {
        assert_eq!(game.outcome, Some(Outcome { winner: Some(Side::Two), reason: Reason::Conquest }));
    }
}

#[test]
fn at_the_day_limit_worth_wins_by_more_than_the_margin() {
    for (gold, winner) in [([1100, 1000], None), ([1101, 1000], Some(Side::One)), ([1000, 1101], Some(Side::Two))] {
        let mut game = TestGame::new(&["realm.max_days=1", "start={}"]);
        for (economy, gold) in game.economies.iter_mut().zip(gold) {
            economy.stock[Resource::Gold] = gold;
        }
        game.say("Pass; Pass");
        assert_eq!(game.outcome, Some(Outcome { winner, reason: Reason::RoundLimit }));
    }
}

#[test]
fn resigning_on_the_map_gives_up_the_game() {
    let mut game = TestGame::new(&[]);
    game.say("Resign");
    assert_eq!(game.outcome, Some(Outcome { winner: Some(Side::Two), reason: Reason::Resignation }));
}

#[test]
fn free_commands_cannot_make_a_day_endless() {
    let mut game = TestGame::new(&["realm.commands_per_day=3"]);
    game.say("Tax 11; Tax 12; Tax 13");
    assert_eq!(game.to_move(), Some(Side::Two));
}

#[test]
fn neutral_armies_grow_each_week() {
    let mut game = TestGame::on(&field_with("Neutral Army", "5 1", &["20 Wolf"]), &[]);
    game.pass_to(8);
    assert_eq!(game.objects[nth_object(0)].guard.texts(game.rules()), ["22 Wolf"]);
}

#[test]
fn a_neutral_stack_too_small_to_gain_one_a_week_still_grows() {
    let mut game = TestGame::on(&field_with("Neutral Army", "5 1", &["2 Wolf"]), &[]);
    let counts = [8, 15, 22].map(|day| {
        game.pass_to(day);
        game.objects[nth_object(0)].guard.troops[0].count
    });
    assert_eq!(counts, [2, 2, 3]);
}
