//! The attacks and casts worth searching, each with a guess at what it gains.

use std::cmp::Ordering;

use super::evaluation::{Evaluator, MOST_POISON_TURNS};
use crate::core::game::Side;
use crate::games::battle::bots::floats::larger;
use crate::games::battle::bots::volleys::distinct_volleys;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Conjurer, KnownSpell, PieceId};
use crate::games::battle::engine::order_trial::{TrialResult, try_order};
use crate::games::battle::engine::position::Position;
use crate::games::battle::engine::{Command, Effect};

// The share of the strike that it prevents which each spell is guessed to be worth.
const STUN_SHARE: f32 = 0.7;
const FREEZE_SHARE: f32 = 0.15;
const SHIELD_SHARE: f32 = 0.4;

/// An order with a score, by which the likeliest are tried first.
#[derive(Clone, Copy)]
pub(super) struct ScoredOrder {
    pub(super) order: Command,
    pub(super) score: f32,
}

impl ScoredOrder {
    #[inline]
    pub(super) fn best_first(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score)
    }
}

/// Whether the search goes on after an order. Only then can a freeze or a shield show its use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lookahead {
    LastOrder,
    Deeper,
}

/// Adds the attacks and casts that could do some good.
pub(super) fn add_attacks_and_casts(
    field: Field<'_>,
    evaluator: &Evaluator,
    lookahead: Lookahead,
    candidates: &mut Vec<ScoredOrder>,
) {
    let position = field.position;
    let side = position.turn.side;
    let ready = field.ready();
    let exposed = field.exposed(side.other());
    let mut offer = |order, score: f32| {
        if score > 0.0 {
            candidates.push(ScoredOrder { order, score });
        }
    };
    for id in ready {
        let aims = field.aims(id, exposed);
        let from = field.cell(id);
        if field.volleys(id) {
            distinct_volleys(field, id, aims, |aim, hits| {
                offer(Command::Attack(from, aim), volley_score(field, evaluator, id, hits))
            });
            continue;
        }
        for aim in aims.cells() {
            offer(Command::Attack(from, aim), evaluator.strike_worth(field, id, position.occupant(aim)));
        }
    }
    for &Conjurer { piece: id, spell } in field.conjurers(ready) {
        if matches!(spell.effect, Effect::Freeze(_) | Effect::Stun(_) | Effect::Shield(_)) {
            continue;
        }
        add_casts(field, evaluator, id, &spell, exposed, &mut offer);
    }
    let Some(caster) = field.ready_caster(side, ready) else { return };
    for spell in caster.spells.iter().filter(|spell| spell.mana <= position.mana[side]) {
        if lookahead == Lookahead::LastOrder && matches!(spell.effect, Effect::Freeze(_) | Effect::Shield(_)) {
            continue;
        }
        add_casts(field, evaluator, caster.piece, spell, exposed, &mut offer);
    }
}

#[inline(always)]
fn add_casts(
    field: Field<'_>,
    evaluator: &Evaluator,
    caster: PieceId,
    spell: &KnownSpell,
    exposed: CellSet,
    offer: &mut impl FnMut(Command, f32),
) {
    field.for_each_cast_to_try(caster, spell, exposed, |order, target| {
        offer(order, spell_score(field, evaluator, order, caster, spell.effect, target));
    });
}

/// For a spell that only the ruleset knows.
fn tried_score(field: Field<'_>, evaluator: &Evaluator, order: Command) -> f32 {
    let Some(optional) = evaluator.optional() else { return 0.0 };
    let TrialResult { gain, loss } = try_order(field, &optional.trial_worth, order, &mut Position::empty());
    (gain - loss) as f32 / optional.trial_worth.of_all(field) as f32 * evaluator.whole_worth(field)
}

fn volley_score(field: Field<'_>, evaluator: &Evaluator, id: PieceId, hits: CellSet) -> f32 {
    let score = |target: PieceId| {
        let worth = evaluator.strike_worth(field, id, target);
        if field.lineup.fighters[target].side != field.position.turn.side {
            worth
        } else if field.lineup.settings.friendly_fire {
            -worth.abs()
        } else {
            0.0
        }
    };
    hits.cells().map(|cell| score(field.position.occupant(cell))).sum()
}

fn spell_score(
    field: Field<'_>,
    evaluator: &Evaluator,
    order: Command,
    caster: PieceId,
    effect: Effect,
    target: PieceId,
) -> f32 {
    let side = field.position.turn.side;
    let state = &field.position.pieces[target];
    let strike_next_turn = |attacker: PieceId, victim: PieceId| {
        let stats = &field.lineup.fighters[attacker].stats;
        let is_in_reach = field.distance(attacker, victim) <= stats.range.saturating_add(stats.stamina);
        if is_in_reach { evaluator.strike_worth(field, attacker, victim) } else { 0.0 }
    };
    let best_strike_by_target = || field.living(side).map(|own| strike_next_turn(target, own)).fold(0.0, larger);
    let best_strike_at_target =
        |attackers: Side| field.living(attackers).map(|attacker| strike_next_turn(attacker, target)).fold(0.0, larger);
    let whole_power = |power: i64| power as f32 * field.position.pieces[caster].count as f32;
    match effect {
        Effect::Damage(power) => evaluator.damage_worth(field, target, whole_power(power)),
        Effect::Burst(power) => {
            let victims = field.burst_victims(target).cells().map(|cell| field.position.occupant(cell));
            victims.map(|victim| evaluator.damage_worth(field, victim, whole_power(power))).sum()
        }
        Effect::Heal(power) => evaluator.healing_worth(field, target, whole_power(power)),
        Effect::Poison(power, turns) => {
            let to_come = |amount: f32, turns: u32| {
                evaluator.damage_worth(field, target, amount * turns.min(MOST_POISON_TURNS) as f32)
            };
            to_come(whole_power(power), turns) - to_come(state.poison as f32, state.poison_turns)
        }
        Effect::Stun(turns) => {
            let prevented = if state.stunned < turns { STUN_SHARE * best_strike_by_target() } else { 0.0 };
            evaluator.strike_worth(field, caster, target) + prevented
        }
        Effect::Freeze(turns) if state.frozen < turns => {
            FREEZE_SHARE * larger(best_strike_by_target(), best_strike_at_target(side))
        }
        Effect::Shield(turns) if state.shield < turns => SHIELD_SHARE * best_strike_at_target(side.other()),
        Effect::Freeze(_) | Effect::Shield(_) => 0.0,
        Effect::Defined(_) => tried_score(field, evaluator, order),
    }
}
