//! Morale, luck and native ground.

use super::trial::{FIELD, Trial, battle_events};
use crate::core::game::{Game, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Sway;
use crate::games::battle::engine::lineup::Spirit;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::Bonus;

const TURNS: usize = 2400;

/// A fight that nobody can lose, for an Archer with this morale and luck.
fn endless(morale: i64, luck: i64, more: &[&str]) -> Trial {
    let tough = ["battle.max_rounds=10000", "units.Imp.health=1000000", "units.Archer.health=1000000"];
    let mut trial = Trial::facing(&["1 Archer"], &["9 Imp"], &[&tough[..], more].concat());
    trial.hero_mut().attributes[Bonus::Morale] = morale;
    trial.hero_mut().attributes[Bonus::Luck] = luck;
    trial.say("Move 10 1 To 11 1");
    trial
}

/// For each round in which the Archer shoots if it can, the forces of its strikes and what swayed it.
fn rounds(mut trial: Trial, count: usize) -> Vec<(Vec<i64>, Vec<Sway>)> {
    let shot = trial.0.parse(&format!("Attack {} At {}", trial.piece_at(0), trial.piece_at(2))).unwrap();
    let round = |_| {
        let (mut events, mut forces, mut sways) = (Vec::new(), Vec::new(), Vec::new());
        for command in [Command::Pass, Command::Pass, shot] {
            // A stack that lost its turn is refused its shot.
            let _ = trial.0.apply(command, &mut |event| events.push(event));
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
        let (seen, expected) = (rounds.iter().filter(|round| round.0 == swayed).count(), TURNS * in_24 / 24);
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
        let mut trial = endless(morale, 0, &[&sure[..], &["spells.Stun.range=20", "spells.Stun.turns=1"]].concat());
        let events = trial.say(&format!("Pass; Cast Stun At {}; Pass", trial.piece_at(0)));
        assert!(!battle_events(events).any(|event| matches!(event, battle::Event::Swayed { .. })));
        trial.refuses(&format!("Attack {} At {}", trial.piece_at(0), trial.piece_at(2)), "stunned");
    }
}

#[test]
fn further_races_and_the_undead_cost_morale_but_the_undead_have_none() {
    let spirits = |stacks: &[&str]| {
        let mut trial = Trial::facing(stacks, &["1 Imp"], &[]);
        trial.say("Move 10 1 To 11 1");
        (0..stacks.len()).map(|piece| trial.fighter(piece).spirit.lost_turn).collect::<Vec<_>>()
    };
    assert_eq!(spirits(&["1 Peasant", "1 Archer"]), [0, 0]);
    assert_eq!(spirits(&["1 Peasant", "1 Wolf"]), [2, 2]);
    assert_eq!(spirits(&["1 Peasant", "1 Wolf", "1 Imp"]), [4, 4, 4]);
    assert_eq!(spirits(&["1 Peasant", "1 Skeleton"]), [4, 0]);
    let mut trial = Trial::facing(&["1 Skeleton"], &["1 Imp"], &[]);
    trial.give_skill("Leadership", 3);
    trial.say("Move 10 1 To 11 1");
    assert_eq!(trial.fighter(0).spirit, Spirit::default());
}

#[test]
fn bad_luck_cancels_good() {
    let mut trial = Trial::facing(&["1 Peasant"], &["1 Imp"], &["artifacts.Four-leaf Clover.gives.luck=-2"]);
    trial.give_skill("Luck", 3);
    trial.give_artifact("Four-leaf Clover");
    trial.say("Move 10 1 To 11 1");
    assert_eq!(trial.fighter(0).spirit.double_force, 1);
}

#[test]
fn each_race_fights_better_on_its_own_ground() {
    let (plain, native) = ((20, 100, 3), (21, 105, 4));
    for (ground, expected) in [(",", [plain, plain]), (".", [native, plain]), (";", [plain, native])] {
        let mut trial = Trial::on(&FIELD.replace(',', ground), &[]);
        trial.station(Side::One, "10 1", &["1 Peasant"]);
        trial.station(Side::Two, "11 1", &["1 Imp"]);
        trial.say("Move 10 1 To 11 1");
        let stats = [0, 2].map(|piece| trial.fighter(piece).stats);
        assert_eq!(stats.map(|stats| (stats.attack, stats.health, stats.stamina)), expected, "{ground}");
    }
}
