//! Morale, luck and native ground.

use super::test_game::{FIELD, TestGame, battle_events};
use crate::core::game::{Game, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Sway;
use crate::games::battle::engine::lineup::SwayChances;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::Bonus;

const TURNS: usize = 2400;

/// A fight that nobody can lose, for an Archer with this morale and luck.
fn endless(morale: i64, luck: i64, more: &[&str]) -> TestGame {
    let tough = ["battle.max_rounds=10000", "units.Imp.health=1000000", "units.Archer.health=1000000"];
    let mut game = TestGame::facing(&["1 Archer"], &["9 Imp"], &[&tough[..], more].concat());
    game.hero_mut().attributes[Bonus::Morale] = morale;
    game.hero_mut().attributes[Bonus::Luck] = luck;
    game.say("Move 10 1 To 11 1");
    game
}

/// For each round in which the Archer shoots if it can, the forces of its strikes and what swayed it.
fn rounds(mut game: TestGame, count: usize) -> Vec<(Vec<i64>, Vec<Sway>)> {
    let shot = game.0.parse(&format!("Attack {} At {}", game.piece_at(0), game.piece_at(2))).unwrap();
    let round = |_| {
        let mut events = Vec::new();
        let mut forces = Vec::new();
        let mut sways = Vec::new();
        for command in [Command::Pass, Command::Pass, shot] {
            // A stack that lost its turn is refused its shot.
            let _ = game.0.apply(command, &mut |event| events.push(event));
        }
        battle_events(events).for_each(|event| match event {
            battle::Event::Struck { force, .. } => forces.push(force),
            battle::Event::Swayed { sway, .. } => sways.push(sway),
            _ => {}
        });
        (forces, sways)
    };
    (0..count).map(round).collect()
}

#[test]
fn the_odds_are_in_24ths_and_stop_at_three_points() {
    let cases: [(i64, i64, &[i64], usize); 8] = [
        (0, 0, &[100], 24),
        (0, -2, &[100], 24),
        (1, 0, &[100, 100], 1),
        (5, 0, &[100, 100], 3),
        (-1, 0, &[], 2),
        (-5, 0, &[], 6),
        (0, 1, &[200], 1),
        (0, 5, &[200], 3),
    ];
    for (morale, luck, swayed, in_24) in cases {
        let rounds = rounds(endless(morale, luck, &[]), TURNS);
        assert!(rounds.iter().all(|round| round.0 == swayed || round.0 == [100]));
        let seen = rounds.iter().filter(|round| round.0 == swayed).count();
        let expected = TURNS * in_24 / 24;
        let deviation = (expected * (24 - in_24) / 24).isqrt();
        assert!(seen.abs_diff(expected) <= 3 * deviation, "morale {morale}, luck {luck}: {seen} of {TURNS}");
    }
}

#[test]
fn morale_is_rolled_once_a_turn() {
    let eager = rounds(endless(1, 0, &["fights.second_attack_chance=24"]), 5);
    assert_eq!(eager, vec![(vec![100, 100], vec![Sway::SecondAttack]); 5]);
    let sullen = rounds(endless(-1, 0, &["fights.lost_turn_chance=24"]), 5);
    assert_eq!(sullen, vec![(vec![], vec![Sway::LostTurn]); 5]);
}

#[test]
fn a_stunned_stack_is_not_rolled_for() {
    for morale in [-1, 1] {
        let sure = ["fights.lost_turn_chance=24", "fights.second_attack_chance=24"];
        let mut game = endless(morale, 0, &[&sure[..], &["spells.Stun.range=20", "spells.Stun.turns=1"]].concat());
        let events = game.say(&format!("Pass; Cast Stun At {}; Pass", game.piece_at(0)));
        assert!(!battle_events(events).any(|event| matches!(event, battle::Event::Swayed { .. })));
        game.refuses(&format!("Attack {} At {}", game.piece_at(0), game.piece_at(2)), "stunned");
    }
}

#[test]
fn further_races_and_the_undead_cost_morale_but_the_undead_have_none() {
    let lost_turn_chances = |stacks: &[&str]| {
        let mut game = TestGame::facing(stacks, &["1 Imp"], &[]);
        game.say("Move 10 1 To 11 1");
        (0..stacks.len()).map(|piece| game.fighter(piece).sway_chances.lost_turn).collect::<Vec<_>>()
    };
    assert_eq!(lost_turn_chances(&["1 Peasant", "1 Archer"]), [0, 0]);
    assert_eq!(lost_turn_chances(&["1 Peasant", "1 Wolf"]), [2, 2]);
    assert_eq!(lost_turn_chances(&["1 Peasant", "1 Wolf", "1 Imp"]), [4, 4, 4]);
    assert_eq!(lost_turn_chances(&["1 Peasant", "1 Skeleton"]), [4, 0]);
    let mut game = TestGame::facing(&["1 Skeleton"], &["1 Imp"], &[]);
    game.give_skill("Leadership", 3);
    game.say("Move 10 1 To 11 1");
    assert_eq!(game.fighter(0).sway_chances, SwayChances::default());
}

#[test]
fn bad_luck_cancels_good() {
    let mut game = TestGame::facing(&["1 Peasant"], &["1 Imp"], &["artifacts.Four-leaf Clover.gives.luck=-2"]);
    game.give_skill("Luck", 3);
    game.give_artifact("Four-leaf Clover");
    game.say("Move 10 1 To 11 1");
    assert_eq!(game.fighter(0).sway_chances.double_force, 1);
}

#[test]
fn each_race_fights_better_on_its_own_ground() {
    let plain = (20, 100, 3);
    let native = (21, 105, 4);
    for (ground, expected) in [(",", [plain, plain]), (".", [native, plain]), (";", [plain, native])] {
        let mut game = TestGame::on(&FIELD.replace(',', ground), &[]);
        game.station(Side::One, "10 1", &["1 Peasant"]);
        game.station(Side::Two, "11 1", &["1 Imp"]);
        game.say("Move 10 1 To 11 1");
        let stats = [0, 2].map(|piece| game.fighter(piece).stats);
        assert_eq!(stats.map(|stats| (stats.attack, stats.health, stats.stamina)), expected, "{ground}");
    }
}
