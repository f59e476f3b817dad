//! The inputs that a piece has only under the optional rules. They say what sorts of thing its clauses do, and never
//! which abilities those belong to, so they serve for a designer's own.

use fearless_simd::prelude::*;

use super::lineup_traits::{LineupTraits, PerPiece};
use super::piece_inputs::{SHARE_SCALE, distances, pair_factors};
use super::piece_readings::PieceReadings;
use super::vectors::Vector;
use crate::games::battle::bots::fighting_form::StrikeFactors;
use crate::games::battle::bots::floats::{larger, one_if, smaller};
use crate::games::battle::engine::Grid;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::vocabulary::{Figure, Operation, TargetGroup, Trigger};
use crate::games::battle::engine::language::{Modifier, Reaction};
use crate::games::battle::engine::lineup::{Lineup, MOST_PIECES, PieceId};
use crate::games::battle::engine::piece_worth::PieceWorth;

pub(crate) const OPTIONAL_FIXED_INPUTS: usize = 28;
pub(crate) const OPTIONAL_PIECE_INPUTS: usize = 20;
/// Those of them that come from pairs of pieces.
const EXCHANGE_INPUTS: usize = 8;
/// More retaliations or shots than so many make no further difference to an input.
const AMPLE_RETALIATIONS: u32 = 3;
const AMPLE_SHOTS: u32 = 6;

/// What the experts work out once for a battle with optional rules.
#[derive(Clone)]
pub(crate) struct OptionalTraits {
    pub(super) factors: StrikeFactors,
    /// The factors of [`StrikeFactors`] over their attacker's mean: for a target those against it, and for an attacker its own.
    pub(super) factors_against: [PerPiece; MOST_PIECES],
    pub(super) factors_by: [PerPiece; MOST_PIECES],
    pub(super) far_beyond: f32,
    pub(super) far_share: PerPiece,
    draws_retaliation: PerPiece,
    /// What orders are tried by.
    pub(super) trial_worth: PieceWorth,
    pub(crate) fixed_inputs: Vec<[f32; OPTIONAL_FIXED_INPUTS]>,
}

impl OptionalTraits {
    pub(super) fn new(lineup: &Lineup) -> Self {
        let factors = StrikeFactors::new(lineup);
        let ids = (0..lineup.fighters.len() as u8).map(PieceId::from);
        let mut traits = Self {
            factors_against: Default::default(),
            factors_by: Default::default(),
            far_beyond: lineup.settings.far_shot.map_or(f32::MAX, |far| far.beyond as f32),
            far_share: PerPiece::default(),
            draws_retaliation: PerPiece::default(),
            trial_worth: PieceWorth::new(lineup),
            fixed_inputs: ids.clone().map(|id| fixed_inputs(lineup, &factors, id)).collect(),
            factors,
        };
        for id in ids.clone() {
            let factors = &traits.factors;
            traits.far_share[id] = if lineup.fighters[id].is_shooter() { factors.far_share[id] } else { 1.0 };
            traits.draws_retaliation[id] = factors.draws_retaliation[id];
            for target in ids.clone() {
                let factor = factors.by_pair[id][target] / larger(factors.mean_factor[id], f32::EPSILON);
                traits.factors_by[id][target] = factor;
                traits.factors_against[target][id] = factor;
            }
        }
        traits
    }
}

fn fixed_inputs(lineup: &Lineup, factors: &StrikeFactors, id: PieceId) -> [f32; OPTIONAL_FIXED_INPUTS] {
    use Operation as Does;
    let fighter = &lineup.fighters[id];
    let definitions = || lineup.kit(id).abilities.iter().map(|ability| lineup.rules.definitions().ability(ability.id));
    let reacts = |test: &dyn Fn(&Reaction) -> bool| one_if(definitions().flat_map(|known| &known.reactions).any(test));
    let modifies =
        |test: &dyn Fn(&Modifier) -> bool| one_if(definitions().flat_map(|known| &known.modifiers).any(test));
    let does = |operations: &[Operation]| reacts(&|reaction| operations.contains(&reaction.operation));
    let wounds_at = |trigger, whom: &[TargetGroup]| {
        reacts(&|reaction| {
            reaction.operation.wounds() && reaction.trigger == Some(trigger) && whom.contains(&reaction.targets.whom)
        })
    };
    let is_shooter = one_if(fighter.is_shooter());
    [
        one_if(lineup.settings.grid == Grid::Hex),
        factors.draws_retaliation[id],
        factors.retaliations[id].min(AMPLE_RETALIATIONS) as f32 / 2.0,
        one_if(factors.strikes_first[id]),
        is_shooter * (1.0 - smaller(factors.far_share[id], 1.0)) * 2.0,
        is_shooter * (1.0 - smaller(factors.close_share[id], 1.0)) * 2.0,
        is_shooter * one_if(lineup.settings.close_shot_percent.is_some()),
        (fighter.sway_chances.morale() as f32 / 4.0).clamp(-1.0, 1.0),
        smaller(f32::from(fighter.sway_chances.double_force) / 4.0, 1.0),
        one_if(lineup.summoned.contains(id)),
        wounds_at(Trigger::AfterStrike, &[TargetGroup::Other]),
        wounds_at(Trigger::AfterStrike, &[TargetGroup::Enemies, TargetGroup::All]),
        wounds_at(Trigger::AfterStrike, &[TargetGroup::Behind]),
        wounds_at(Trigger::AfterStruck, &[TargetGroup::Other, TargetGroup::Enemies, TargetGroup::All]),
        does(&[Does::Heal, Does::Grow]),
        does(&[Does::Mend]),
        does(&[Does::Revive]),
        does(&[Does::Summon]),
        does(&[Does::Stun, Does::Freeze]),
        does(&[Does::Apply, Does::Poison]),
        does(&[Does::Return, Does::Push]),
        does(&[Does::Adjust, Does::ExtraTurn]),
        modifies(&|modifier| modifier.is_aura() && modifier.targets.within.is_some()),
        modifies(&|modifier| modifier.is_aura() && modifier.targets.within.is_none()),
        modifies(&|modifier| modifier.figure == Figure::Resistance),
        modifies(&|modifier| modifier.figure == Figure::DamageDealt),
        modifies(&|modifier| modifier.figure == Figure::DamageTaken),
        modifies(&|modifier| modifier.figure == Figure::Strikes),
    ]
}

/// When each piece acts next, and whether it can still hit back.
struct Timing {
    /// From 0 for now to 2 for last in the next round.
    next_turn: PerPiece,
    retaliates: PerPiece,
}

impl Timing {
    #[inline(always)]
    fn of(field: Field<'_>, optional: &OptionalTraits, readings: &PieceReadings) -> Self {
        let position = field.position;
        let mut timing = Self { next_turn: PerPiece::default(), retaliates: PerPiece::default() };
        for id in position.alive {
            // From 0 for the fastest to a half for the slowest.
            let slowness = 1.0 / (1.0 + readings.stamina[id]);
            timing.next_turn[id] = match position.active() {
                None => one_if(field.side(id) != position.turn.side) + 2.0 * one_if(position.turn.acted.contains(id)),
                Some(active) if active == id => 0.0,
                Some(_) if position.turn.acted.contains(id) => 1.0 + slowness,
                Some(_) if position.round_state.waiting.contains(id) => 1.0 - slowness,
                Some(_) => slowness,
            };
            let has_one_left = optional.factors.retaliations[id] > position.extras[id].retaliations;
            timing.retaliates[id] = one_if(has_one_left && position.pieces[id].stunned == 0);
        }
        timing
    }
}

#[inline(always)]
pub(super) fn write_optional_inputs<S: Simd>(
    simd: S,
    field: Field<'_>,
    traits: &LineupTraits,
    readings: &PieceReadings,
    inputs: &mut [PerPiece; OPTIONAL_PIECE_INPUTS],
) {
    let Some(optional) = &traits.optional else { return };
    let timing = Timing::of(field, optional, readings);
    for block in 0..traits.blocks {
        let exchanges = exchange_inputs(simd, block, field, traits, readings, &timing, optional);
        for input in 0..EXCHANGE_INPUTS {
            inputs[input].set_block(block, exchanges[input]);
        }
    }
    for id in field.position.alive {
        let own = state_inputs(field, traits, readings, &timing, id);
        for input in 0..own.len() {
            inputs[EXCHANGE_INPUTS + input][id] = own[input];
        }
    }
}

/// What each piece of a block gains and suffers, given who acts first and who hits back. The words are those of
/// [`piece_inputs`](super::piece_inputs).
#[inline(always)]
fn exchange_inputs<S: Simd>(
    simd: S,
    block: usize,
    field: Field<'_>,
    traits: &LineupTraits,
    readings: &PieceReadings,
    timing: &Timing,
    optional: &OptionalTraits,
) -> [Vector<S>; EXCHANGE_INPUTS] {
    let lanes = |numbers: &PerPiece| numbers.block(simd, block);
    let zero = Vector::splat(simd, 0.0);
    let own_share = lanes(&readings.strength) * readings.share_per_strength;
    let [mut first_gain, mut net_gain, mut first_harm, mut first_harm_sum, mut net_loss, mut harm_this_round] =
        [zero; 6];
    for other in field.position.alive {
        let is_enemy = lanes(&traits.members[field.side(other).other()]);
        let distance =
            distances(lanes(&readings.x) - readings.x[other], lanes(&readings.y) - readings.y[other], traits.slant);
        let [factors_against, factors_by] = pair_factors(simd, block, traits, other, distance);
        let dealt = (lanes(&readings.force) - readings.armor[other]) * factors_against;
        let cut = (dealt * readings.frailty[other]).max(0.0).min(is_enemy);
        let taken = (-lanes(&readings.armor) + readings.force[other]) * factors_by;
        let harm = (taken * lanes(&readings.frailty)).max(0.0).min(is_enemy);
        let gain = cut * readings.share(other);
        let loss = harm * own_share;

        let is_in_reach = distance.simd_le(lanes(&readings.reach));
        let is_in_its_reach = distance.simd_le(readings.reach[other]);
        let acts_first = lanes(&timing.next_turn).simd_lt(timing.next_turn[other]);
        let loss_in_return = loss * (-cut + 1.0) * lanes(&optional.draws_retaliation) * timing.retaliates[other];
        let gain_in_return = gain * (-harm + 1.0) * lanes(&timing.retaliates) * optional.draws_retaliation[other];
        let harm_before_turn = (is_in_its_reach & !acts_first).select(harm, zero);
        first_gain = first_gain.max((is_in_reach & acts_first).select(gain, zero));
        net_gain = net_gain.max(is_in_reach.select(gain - loss_in_return, zero));
        first_harm = first_harm.max(harm_before_turn);
        first_harm_sum += harm_before_turn;
        net_loss = net_loss.max(is_in_its_reach.select(loss - gain_in_return, zero));
        harm_this_round += is_in_its_reach.select(harm * one_if(timing.next_turn[other] < 1.0), zero);
    }
    let first_harm_sum = first_harm_sum.min(1.0);
    [
        first_gain * SHARE_SCALE,
        net_gain * SHARE_SCALE,
        net_gain * (-first_harm_sum + 1.0) * (-lanes(&timing.next_turn) + 2.0) * SHARE_SCALE,
        first_harm,
        first_harm_sum,
        first_harm_sum * own_share * SHARE_SCALE,
        net_loss * SHARE_SCALE,
        harm_this_round.min(2.0),
    ]
}

#[inline(always)]
fn state_inputs(
    field: Field<'_>,
    traits: &LineupTraits,
    readings: &PieceReadings,
    timing: &Timing,
    id: PieceId,
) -> [f32; OPTIONAL_PIECE_INPUTS - EXCHANGE_INPUTS] {
    let position = field.position;
    let extras = &position.extras[id];
    let definitions = field.lineup.rules.definitions();
    let statuses = extras.statuses.as_slice();
    let harmful = statuses.iter().filter(|held| definitions.status(held.status()).is_harmful).count();
    let is_held_back = field.lineup.fighters[id].is_shooter() && readings.range[id] <= 1.0;
    [
        one_if(position.active() == Some(id)),
        timing.next_turn[id],
        one_if(position.round_state.waiting.contains(id)),
        one_if(position.round_state.waited.contains(id)),
        timing.retaliates[id],
        one_if(is_held_back),
        extras.shots.map_or(0.0, |shots| 1.0 - shots.min(AMPLE_SHOTS) as f32 / AMPLE_SHOTS as f32),
        harmful as f32,
        (statuses.len() - harmful) as f32,
        smaller(readings.stamina[id] / traits.stamina[id] - 1.0, 1.0),
        one_if(extras.uses.iter().any(|&uses| uses > 0)),
        one_if(position.pieces[id].mana > 0),
    ]
}
