//! What holds under any optional rules and any abilities. Each failure names its seed, which gives the ruleset and
//! the game.

#[path = "../../../tests/suite/support/invented_language.rs"]
mod invented_language;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::bots::army::ArmyPlan;
use super::engine::forecast::{OrderForecast, PieceForecast, forecast, position_after};
use super::engine::{Battle, Cell, Command, Event, Phase, Rules};
use super::ui::screens::battle_screen::BattleScreen;
use super::ui::screens::preview::forecast_text;
use super::ui::screens::summary::describe_rules;
use crate::core::game::{Dice, Game, ignore_event};

fn invented_rules(seed: u64) -> Rules {
    Rules::from_toml(&invented_language::ruleset(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

/// Plays a few battles of random orders by each seed's rules, and calls `inspect` before each order.
pub(super) fn for_each_order(seeds: std::ops::Range<u64>, inspect: impl Fn(u64, &Battle, Command, &mut Dice) + Sync) {
    const BATTLES: usize = 4;
    seeds.into_par_iter().for_each(|seed| {
        let rules = Arc::new(invented_rules(seed));
        let mut dice = Dice::new(!seed);
        for _ in 0..BATTLES {
            let plans = [(); 2].map(|()| ArmyPlan::random(&rules, rules.battle().gold, &mut dice));
            let mut battle = ArmyPlan::deploy(plans.each_ref(), &rules, dice.seed());
            while battle.phase() == Phase::Battle {
                let order = mostly_a_blow(&battle, &mut dice);
                inspect(seed, &battle, order, &mut dice);
                battle.apply(order, &mut ignore_event).unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}"));
                assert!(battle.orders_given() <= rules.battle().most_orders(), "seed {seed}");
            }
            assert!(battle.outcome().is_some(), "seed {seed}");
        }
    });
}

pub(super) fn mostly_a_blow(battle: &Battle, dice: &mut Dice) -> Command {
    let mut legal = battle.legal_commands();
    let is_no_move = |order: &Command| !matches!(order, Command::Move(..) | Command::CastTo(..));
    if dice.roll(2) == 0 {
        legal.retain(is_no_move);
    }
    *dice.pick(&legal).unwrap()
}

/// Far more than is legal: every piece and an empty cell against every cell, with every spell.
fn candidates(battle: &Battle) -> Vec<Command> {
    let pieces: Vec<Cell> = battle.pieces().map(|piece| piece.cell).chain([Cell::at(2, 2)]).collect();
    let mut orders = vec![Command::Pass, Command::Wait, Command::Defend, Command::Done];
    for target in (0..=255).map(Cell::from_index) {
        orders.extend(pieces.iter().flat_map(|&from| [Command::Move(from, target), Command::Attack(from, target)]));
    }
    for spell in battle.rules().spells() {
        let destinations = if battle.rules()[spell].effect.needs_destination() { 0..=255 } else { 0..=3 };
        for from in pieces.iter().copied().map(Some).chain([None]) {
            for &at in &pieces {
                orders.push(Command::cast(spell, from, at));
                orders.extend(destinations.clone().map(|to| Command::CastTo(spell, from, at, Cell::from_index(to))));
            }
        }
    }
    orders
}

#[test]
fn generated_orders_are_exactly_the_accepted_ones() {
    for_each_order(0..60, |seed, battle, order, dice| {
        assert_eq!(battle.parse(&battle.spell(order)).ok(), Some(order), "seed {seed}");
        if dice.roll(40) == 0 {
            let legal = battle.legal_commands();
            let accepted = candidates(battle).into_iter().filter(|&order| battle.check(order).is_ok());
            assert_eq!(BTreeSet::from_iter(legal.clone()), accepted.collect(), "seed {seed}");
            assert_eq!(BTreeSet::from_iter(&legal).len(), legal.len(), "seed {seed}: an order is listed twice");
        }
    });
}

#[test]
fn a_preview_bounds_the_blow() {
    for_each_order(100..160, |seed, battle, order, dice| {
        if matches!(order, Command::Move(..) | Command::Pass) || dice.roll(4) > 0 {
            return;
        }
        let told = forecast(battle.field(), order);
        assert!(forecast_text(battle, ["A", "B"], &told).starts_with("Preview"), "seed {seed}");
        for _ in 0..10 {
            let mut events = Vec::new();
            let after = position_after(battle.field(), order, dice, &mut |event| events.push(event));
            match &told {
                OrderForecast::Certain(told) => {
                    let told = told.iter().filter(|event| !matches!(event, Event::Ended { .. }));
                    assert!(told.eq(&events), "seed {seed}: {order:?}");
                }
                // A preview that rests on a sample says so.
                OrderForecast::Uncertain(possible) if possible.is_sample => {}
                OrderForecast::Uncertain(possible) => {
                    for (bounds, piece) in possible.pieces.iter().zip(&after.pieces) {
                        let mut widened: PieceForecast = *bounds;
                        widened.include(piece);
                        assert_eq!(widened, *bounds, "seed {seed}: {order:?}");
                    }
                    assert!(possible.side_effects(true).all(|event| events.contains(&event)), "seed {seed}");
                }
            }
        }
    });
}

#[test]
fn every_battle_ends_with_sound_pieces_on_free_ground() {
    for_each_order(200..400, |seed, battle, _, dice| {
        let field = battle.field();
        assert_eq!(battle.pieces().count(), field.position.alive.count(), "seed {seed}");
        for piece in battle.pieces() {
            assert!(piece.count > 0 && field.lineup.board.contains(piece.cell), "seed {seed}");
            let count = piece.health.unsigned_abs().div_ceil(piece.stats.health.unsigned_abs());
            assert_eq!(u64::from(piece.count), count, "seed {seed}");
            if dice.roll(200) == 0 {
                let card = BattleScreen::new(battle, ["A", "B"]).with_card(piece.id.into());
                assert!(card.contains(piece.kind.name(battle.rules())), "seed {seed}");
            }
        }
    });
}

#[test]
fn every_ruleset_prints_as_itself_and_describes_itself() {
    (500..560).into_par_iter().for_each(|seed| {
        let rules = invented_rules(seed);
        assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules, "seed {seed}");
        assert!(describe_rules(&rules).contains("Kind0\n  "), "seed {seed}");
    });
}
