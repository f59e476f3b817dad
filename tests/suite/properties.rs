//! What holds on every ruleset. Each failure names its seed, which gives the ruleset and the game.

use std::collections::BTreeSet;
use std::sync::Arc;

use muster::battle::{Battle, Cell, Command, Improvement, Phase, PieceKind, Rules};
use muster::game::{Dice, Game, Side};

use crate::support::{Sandbox, invented};

/// Plays random commands, mostly blows, and calls `inspect` before each.
fn random_game(seed: u64, mut inspect: impl FnMut(&Battle, &mut Dice)) -> Battle {
    let rules = Rules::from_toml(&invented::ruleset(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let most_commands = 2 * rules.battle().max_rounds * rules.battle().orders_per_turn + 2100;
    let (mut battle, mut dice) = (Battle::new(Arc::new(rules), seed), Dice::new(!seed));
    for _ in 0..most_commands {
        let mut legal = battle.legal_commands();
        if legal.is_empty() {
            return battle;
        }
        inspect(&battle, &mut dice);
        let is_blow = |command: &Command| matches!(command, Command::Attack(..) | Command::Cast(..));
        if legal.iter().any(is_blow) && dice.roll(2) == 0 {
            legal.retain(is_blow);
        }
        let command = match *dice.pick(&legal).unwrap() {
            Command::Buy(most, unit) if dice.roll(4) > 0 => Command::Buy(1 + dice.roll(most.div_ceil(3)), unit),
            command => command,
        };
        battle.apply(command, &mut |_| {}).unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}"));
    }
    panic!("seed {seed}: the game did not end");
}

/// Far more than is legal: every piece and an empty cell against every cell, and every name.
fn candidates(battle: &Battle) -> Vec<Command> {
    let rules = battle.rules();
    let mut commands =
        vec![Command::Done, Command::Pass, Command::Improve(Improvement::Crit), Command::Improve(Improvement::Mana)];
    commands.extend(
        rules
            .races()
            .map(Command::Race)
            .chain(rules.heroes().map(Command::Hero))
            .chain(rules.units().map(Command::Upgrade)),
    );
    for target in (0..=255).filter_map(|index| Cell::new(index % 16, index / 16)) {
        commands.extend(rules.spells().map(|spell| Command::Cast(spell, target)));
        for from in battle.pieces().map(|piece| piece.cell).chain(Cell::new(2, 2)) {
            commands.extend([Command::Move(from, target), Command::Attack(from, target)]);
        }
    }
    commands
}

#[test]
fn generated_commands_are_exactly_the_accepted_ones() {
    for seed in 0..120 {
        random_game(seed, |battle, dice| {
            if battle.phase() >= Phase::Battle && dice.roll(6) > 0 {
                return;
            }
            let legal = battle.legal_commands();
            let (buys, generated): (BTreeSet<_>, _) =
                legal.iter().copied().partition(|command| matches!(command, Command::Buy(..)));
            let accepted: BTreeSet<_> =
                candidates(battle).into_iter().filter(|&command| battle.check(command).is_ok()).collect();
            assert_eq!(generated, accepted, "seed {seed}");
            assert_eq!(legal.len(), buys.len() + generated.len(), "seed {seed}: a command is listed twice");
            for unit in battle.rules().units() {
                let listed = buys.iter().find_map(|&buy| {
                    if let Command::Buy(count, kind) = buy { (kind == unit).then_some(count) } else { None }
                });
                assert_eq!(
                    battle.check(Command::Buy(listed.unwrap_or(1), unit)).is_ok(),
                    listed.is_some(),
                    "seed {seed}"
                );
                assert!(battle.check(Command::Buy(listed.unwrap_or(0) + 1, unit)).is_err(), "seed {seed}");
            }
        });
    }
}

#[test]
fn moves_match_a_plain_path_search() {
    for seed in 200..300 {
        random_game(seed, |battle, _| {
            let settings = battle.rules().battle();
            let cells = || (0..settings.height).flat_map(|y| (0..settings.width).filter_map(move |x| Cell::new(x, y)));
            let free_to_move = |piece: &muster::battle::Piece| {
                Some(piece.side) == battle.to_move()
                    && piece.frozen + piece.stunned == 0
                    && !piece.moved
                    && !piece.acted
            };
            let Some(piece) = battle.pieces().filter(free_to_move).last().filter(|_| battle.phase() == Phase::Battle)
            else {
                return;
            };
            let occupant = |cell| battle.pieces().find(|other| other.cell == cell);
            let (mut reached, mut frontier) = (BTreeSet::from([piece.cell]), vec![piece.cell]);
            for _ in 0..piece.stats.stamina.min(256) {
                let next: Vec<Cell> = cells()
                    .filter(|&cell| frontier.iter().any(|from| from.distance(cell) == 1) && reached.insert(cell))
                    .collect();
                frontier =
                    next.into_iter().filter(|&cell| piece.abilities.flying || occupant(cell).is_none()).collect();
            }
            for cell in cells() {
                let may_end = occupant(cell).is_none_or(|other| {
                    piece.abilities.swap && other.id != piece.id && matches!(other.kind, PieceKind::Stack(_))
                });
                assert_eq!(
                    battle.check(Command::Move(piece.cell, cell)).is_ok(),
                    may_end && reached.contains(&cell),
                    "seed {seed}"
                );
            }
        });
    }
}

#[test]
fn a_refusal_changes_nothing_and_every_command_round_trips() {
    for seed in 300..360 {
        random_game(seed, |battle, dice| {
            let rules = battle.rules();
            let mut commands = candidates(battle);
            let trades = rules
                .units()
                .flat_map(|unit| [Command::Buy(u32::MAX, unit), Command::Sell(2, unit), Command::Buy(0, unit)]);
            let sample: Vec<Command> = (0..20).map(|_| *dice.pick(&commands).unwrap()).collect();
            commands.truncate(30);
            for command in commands.into_iter().chain(sample).chain(trades).chain([Command::Resign]) {
                let (mut tried, mut events) = (battle.clone(), 0);
                if tried.apply(command, &mut |_| events += 1).is_err() {
                    assert!(tried == *battle && events == 0, "seed {seed}: {command:?}");
                }
                let line = battle.spell(command);
                for typed in [line.clone(), format!(" {} # At 1 1", line.to_uppercase().replace(' ', "  "))] {
                    assert_eq!(
                        battle.parse(&typed).ok(),
                        is_on_board(rules, command).then_some(command),
                        "seed {seed}: {typed}"
                    );
                }
            }
        });
    }
}

fn is_on_board(rules: &Rules, command: Command) -> bool {
    let (Command::Move(_, target) | Command::Attack(_, target) | Command::Cast(_, target)) = command else {
        return true;
    };
    target.x() < rules.battle().width && target.y() < rules.battle().height
}

#[test]
fn every_game_ends_with_sound_pieces() {
    for seed in 1000..2500 {
        let battle = random_game(seed, |battle, _| {
            for piece in battle.pieces() {
                assert_eq!(
                    u64::from(piece.count),
                    (piece.health as u64).div_ceil(piece.stats.health as u64),
                    "seed {seed}"
                );
                if let PieceKind::Stack(unit) = piece.kind {
                    let bought = battle.player(piece.side).army.iter().find(|stack| stack.unit == unit).unwrap();
                    assert!(piece.count <= bought.count, "seed {seed}");
                }
                assert!(piece.count > 0 && (piece.poison > 0) == (piece.poison_turns > 0), "seed {seed}");
            }
        });
        assert!(battle.phase() == Phase::Over && battle.outcome().is_some(), "seed {seed}");
        assert!(Side::BOTH.iter().all(|&side| battle.player(side).career.gold <= 1_000_000_000), "seed {seed}");
    }
}

#[test]
fn every_ruleset_prints_as_itself() {
    for seed in 0..200 {
        let rules = Rules::from_toml(&invented::ruleset(seed)).unwrap();
        assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules, "seed {seed}");
    }
}

#[test]
fn bots_play_any_ruleset_and_every_log_replays_to_its_hash() {
    let sandbox = Sandbox::new();
    for seed in 0..40 {
        sandbox.write("rules.toml", invented::ruleset(seed));
        sandbox
            .run(&format!("tournament --bots random,greedy,greedy --games 12 --rules rules.toml --out run{seed}"))
            .ok();
        assert!(
            sandbox.csv(&format!("run{seed}/games.csv")).iter().all(|game| game["cause"].is_empty()),
            "seed {seed}"
        );
        assert_eq!(sandbox.run(&format!("replay run{seed} --verify")).ok().out, "Verified: 36 games.\n");
        sandbox.run(&format!("replay run{seed} --game 33 --log one.log --verify")).ok();
        sandbox.write("one.log", sandbox.read("one.log").to_uppercase());
        sandbox.run("replay one.log --verify").ok();
    }
}
