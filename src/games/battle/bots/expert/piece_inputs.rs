//! The inputs that say what each piece can do and what can be done to it. All pieces are worked out at once, each in
//! its lane. Every input is a share or a distance, so that rules of any scale look alike.

use fearless_simd::prelude::*;

use super::lineup_traits::{LineupTraits, MOST_POISON_TURNS, PerPiece, USUAL_DISTANCE};
use super::piece_readings::PieceReadings;
use super::spell_book::SpellUse;
use super::vectors::Vector;
use crate::core::game::Side;
use crate::games::battle::bots::floats::{one_if, smaller};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;

pub(crate) const PIECE_INPUTS: usize = 32;
pub(crate) const CONDITION_INPUTS: usize = 8;
/// A share of the strength on the board is multiplied by this, to make inputs near 1.
pub(super) const SHARE_SCALE: f32 = 4.0;

/// The pieces of one block, each in its lane, with what is found of the others so far.
///
/// A *gain* is what a piece's strike takes, as a share of the strength on the board. A *cut* is the same as a share of
/// its target, and a *harm* is an enemy's strike as a share of the piece itself. Each is of the best single strike,
/// but where the name says `sum`.
struct ThreatTotals<S: Simd> {
    x: Vector<S>,
    y: Vector<S>,
    gain_in_range: Vector<S>,
    gain_sum_in_range: Vector<S>,
    gain_in_reach: Vector<S>,
    gain_in_far_reach: Vector<S>,
    /// From an enemy that could not have struck first.
    gain_unanswered: Vector<S>,
    /// Less for each move that it needs.
    gain_in_prospect: Vector<S>,
    gain_anywhere: Vector<S>,
    cut_in_range: Vector<S>,
    cut_in_reach: Vector<S>,
    harm_in_range: Vector<S>,
    harm_sum_in_range: Vector<S>,
    harm_in_reach: Vector<S>,
    harm_sum_in_reach: Vector<S>,
    harm_in_far_reach: Vector<S>,
    harm_unanswered: Vector<S>,
    harm_sum_in_prospect: Vector<S>,
    harm_anywhere: Vector<S>,
    /// Sums over other pieces, each weighed by its share of the strength.
    nearness_to_enemies: Vector<S>,
    nearness_of_enemies: Vector<S>,
    adjacent_enemies: Vector<S>,
    adjacent_friends: Vector<S>,
    distance_to_friends: Vector<S>,
}

/// What [`write_piece_inputs`] reads.
#[derive(Clone, Copy)]
struct Block<'a, S> {
    simd: S,
    index: usize,
    traits: &'a LineupTraits,
    readings: &'a PieceReadings,
}

#[inline(always)]
pub(super) fn write_piece_inputs<S: Simd>(
    simd: S,
    field: Field<'_>,
    traits: &LineupTraits,
    readings: &PieceReadings,
    inputs: &mut [PerPiece; PIECE_INPUTS],
) {
    for index in 0..traits.blocks {
        let block = Block { simd, index, traits, readings };
        let mut threats = block.no_threats();
        for &side in &Side::BOTH {
            for other in field.living(side) {
                block.add_threats(&mut threats, other, side);
            }
        }
        let vectors = block.inputs(field, &threats);
        for input in 0..PIECE_INPUTS {
            inputs[input].set_block(index, vectors[input]);
        }
    }
}

impl<S: Simd> Block<'_, S> {
    #[inline(always)]
    fn lanes(&self, numbers: &PerPiece) -> Vector<S> {
        numbers.block(self.simd, self.index)
    }

    #[inline(always)]
    fn all(&self, number: f32) -> Vector<S> {
        Vector::splat(self.simd, number)
    }

    /// In each lane, the number of the piece's own side.
    #[inline(always)]
    fn by_side(&self, of_one: f32, of_two: f32) -> Vector<S> {
        self.lanes(&self.traits.members[Side::One]).simd_gt(0.0).select(self.all(of_one), self.all(of_two))
    }

    #[inline(always)]
    fn no_threats(&self) -> ThreatTotals<S> {
        let zero = self.all(0.0);
        ThreatTotals {
            x: self.lanes(&self.readings.x),
            y: self.lanes(&self.readings.y),
            gain_in_range: zero,
            gain_sum_in_range: zero,
            gain_in_reach: zero,
            gain_in_far_reach: zero,
            gain_unanswered: zero,
            gain_in_prospect: zero,
            gain_anywhere: zero,
            cut_in_range: zero,
            cut_in_reach: zero,
            harm_in_range: zero,
            harm_sum_in_range: zero,
            harm_in_reach: zero,
            harm_sum_in_reach: zero,
            harm_in_far_reach: zero,
            harm_unanswered: zero,
            harm_sum_in_prospect: zero,
            harm_anywhere: zero,
            nearness_to_enemies: zero,
            nearness_of_enemies: zero,
            adjacent_enemies: zero,
            adjacent_friends: zero,
            distance_to_friends: zero,
        }
    }

    /// Adds how each piece of the block stands to `other`, which is of `side`. This is the experts' inner loop.
    #[inline(always)]
    fn add_threats(&self, threats: &mut ThreatTotals<S>, other: PieceId, side: Side) {
        let Self { traits, readings, .. } = *self;
        let zero = self.all(0.0);
        let is_enemy = self.lanes(&traits.members[side.other()]);
        let share = readings.share(other);
        let distance = distances(threats.x - readings.x[other], threats.y - readings.y[other], traits.slant);
        let [factors_against, factors_by] = pair_factors(self.simd, self.index, traits, other, distance);

        let dealt = (self.lanes(&readings.force) - readings.armor[other]) * factors_against;
        let cut = (dealt * readings.frailty[other]).max(0.0).min(is_enemy);
        let gain = cut * share;
        let is_in_range = distance.simd_le(self.lanes(&readings.range));
        let is_in_reach = distance.simd_le(self.lanes(&readings.reach));
        let cut_in_range = is_in_range.select(cut * readings.exposure[other], zero);
        let cut_in_reach = is_in_reach.select(cut * readings.exposure[other], zero);
        let stamina = self.lanes(&readings.stamina);
        let nearness_to = stamina / (stamina + (distance - self.lanes(&traits.range)).max(0.0));

        let taken = (self.all(readings.force[other]) - self.lanes(&readings.armor)) * factors_by;
        let harm = (taken * self.lanes(&readings.frailty)).max(0.0).min(is_enemy);
        let is_in_its_reach = distance.simd_le(readings.reach[other]);
        let harm_now = harm * self.lanes(&readings.exposure);
        let harm_in_range = distance.simd_le(readings.range[other]).select(harm_now, zero);
        let harm_in_reach = is_in_its_reach.select(harm_now, zero);
        let its_stamina = self.all(readings.stamina[other]);
        let nearness_of = its_stamina / (its_stamina + (distance - traits.range[other]).max(0.0));

        let gain_in_far_reach = distance.simd_le(self.lanes(&readings.far_reach)).select(gain, zero);
        threats.gain_in_range = threats.gain_in_range.max(cut_in_range * share);
        threats.gain_sum_in_range += cut_in_range * share;
        threats.gain_in_reach = threats.gain_in_reach.max(cut_in_reach * share);
        threats.gain_in_far_reach = threats.gain_in_far_reach.max(gain_in_far_reach);
        threats.gain_unanswered = threats.gain_unanswered.max(is_in_its_reach.select(zero, cut_in_reach * share));
        threats.gain_in_prospect = threats.gain_in_prospect.max(gain * nearness_to);
        threats.gain_anywhere = threats.gain_anywhere.max(gain);
        threats.cut_in_range = threats.cut_in_range.max(cut_in_range);
        threats.cut_in_reach = threats.cut_in_reach.max(cut_in_reach);

        let harm_in_far_reach = distance.simd_le(readings.far_reach[other]).select(harm, zero);
        threats.harm_in_range = threats.harm_in_range.max(harm_in_range);
        threats.harm_sum_in_range += harm_in_range;
        threats.harm_in_reach = threats.harm_in_reach.max(harm_in_reach);
        threats.harm_sum_in_reach += harm_in_reach;
        threats.harm_in_far_reach = threats.harm_in_far_reach.max(harm_in_far_reach);
        threats.harm_unanswered = threats.harm_unanswered.max(is_in_reach.select(zero, harm_in_reach));
        threats.harm_sum_in_prospect += harm * nearness_of;
        threats.harm_anywhere = threats.harm_anywhere.max(harm);

        let enemy_share = is_enemy * share;
        let friend_share = self.all(share) - enemy_share;
        let is_adjacent = distance.simd_eq(1.0);
        threats.nearness_to_enemies += enemy_share * nearness_to;
        threats.nearness_of_enemies += enemy_share * nearness_of;
        threats.adjacent_enemies += is_adjacent.select(enemy_share, zero);
        threats.adjacent_friends += is_adjacent.select(friend_share, zero);
        threats.distance_to_friends += friend_share * distance;
    }

    #[inline(always)]
    fn inputs(&self, field: Field<'_>, threats: &ThreatTotals<S>) -> [Vector<S>; PIECE_INPUTS] {
        /// Beyond this many times a piece's health, more harm makes no difference.
        const MOST_HARM: f32 = 2.0;
        let readings = self.readings;
        let [one, two] = readings.sides;
        let strength = self.lanes(&readings.strength);
        let share = strength * (readings.share_per_strength * SHARE_SCALE);
        let force = self.lanes(&readings.force);
        let frailty = self.lanes(&readings.frailty);
        let enemy_spells = EnemySpells::new(self, field, threats);
        [
            share,
            (strength / self.by_side(one.strength, two.strength)).min(2.0),
            self.all(1.0) / (frailty * self.by_side(one.health, two.health)).max(0.5),
            force / (force + self.by_side(two.health, one.health)) * 2.0,
            threats.gain_in_range * SHARE_SCALE,
            threats.gain_sum_in_range * SHARE_SCALE,
            threats.gain_in_reach * SHARE_SCALE,
            threats.gain_in_far_reach * SHARE_SCALE,
            threats.gain_unanswered * SHARE_SCALE,
            threats.gain_in_prospect * SHARE_SCALE,
            threats.gain_anywhere * SHARE_SCALE,
            threats.cut_in_range,
            threats.cut_in_reach,
            threats.harm_in_range,
            threats.harm_sum_in_range.min(MOST_HARM),
            threats.harm_in_reach,
            threats.harm_sum_in_reach.min(MOST_HARM),
            threats.harm_in_far_reach,
            threats.harm_unanswered,
            threats.harm_sum_in_prospect.min(MOST_HARM),
            threats.harm_anywhere,
            threats.harm_in_range * share,
            threats.harm_in_reach * share,
            threats.nearness_to_enemies * 2.0,
            threats.nearness_of_enemies * 2.0,
            threats.adjacent_enemies * SHARE_SCALE,
            threats.adjacent_friends * SHARE_SCALE,
            threats.distance_to_friends * (SHARE_SCALE / USUAL_DISTANCE),
            room_to_step(field, threats.x, threats.y),
            (enemy_spells.harm * frailty).min(1.0),
            enemy_spells.stuns,
            enemy_spells.freezes,
        ]
    }
}

/// What the enemy's hero could cast on each piece at its next order.
struct EnemySpells<S: Simd> {
    harm: Vector<S>,
    stuns: Vector<S>,
    freezes: Vector<S>,
}

impl<S: Simd> EnemySpells<S> {
    #[inline(always)]
    fn new(block: &Block<'_, S>, field: Field<'_>, threats: &ThreatTotals<S>) -> Self {
        let Block { traits, readings, .. } = *block;
        let zero = block.all(0.0);
        let mut spells = Self { harm: zero, stuns: zero, freezes: zero };
        for &side in &Side::BOTH {
            let Some(caster) = field.caster(side) else { continue };
            let distance =
                distances(threats.x - readings.x[caster.piece], threats.y - readings.y[caster.piece], traits.slant);
            let is_target = block.lanes(&traits.members[side.other()]) * block.lanes(&readings.exposure);
            let book = &traits.spell_books[side];
            let mana = readings.sides[side].usable_mana;
            let harm = book.best(SpellUse::Harm);
            spells.harm += distance.simd_le(harm.range_with(mana)).select(is_target * harm.potency, zero);
            spells.stuns += distance.simd_le(book.best(SpellUse::Stun).range_with(mana)).select(is_target, zero);
            spells.freezes += distance.simd_le(book.best(SpellUse::Freeze).range_with(mana)).select(is_target, zero);
        }
        spells
    }
}

/// From the differences of [shifted](crate::games::battle::bots::fighting_form::shifted_x) x and of y.
#[inline(always)]
pub(super) fn distances<S: Simd>(across: Vector<S>, down: Vector<S>, slant: f32) -> Vector<S> {
    (across.abs() + down.abs() * slant).max(down.abs())
}

/// What abilities and distance multiply damage by: that of each piece of a block to `other`, and that of `other` to each.
#[inline(always)]
pub(super) fn pair_factors<S: Simd>(
    simd: S,
    block: usize,
    traits: &LineupTraits,
    other: PieceId,
    distance: Vector<S>,
) -> [Vector<S>; 2] {
    let against = traits.damage_factor.block(simd, block);
    let by = Vector::splat(simd, traits.damage_factor[other]);
    let Some(optional) = &traits.optional else { return [against, by] };
    let is_far = distance.simd_gt(optional.far_beyond);
    let whole = Vector::splat(simd, 1.0);
    [
        against
            * optional.factors_against[other].block(simd, block)
            * is_far.select(optional.far_share.block(simd, block), whole),
        by * optional.factors_by[other].block(simd, block)
            * is_far.select(Vector::splat(simd, optional.far_share[other]), whole),
    ]
}

/// From 0 in a corner of the board to 1 well away from its edges.
#[inline(always)]
pub(super) fn room_to_step<S: Simd>(field: Field<'_>, x: Vector<S>, y: Vector<S>) -> Vector<S> {
    const AMPLE_STEPS: f32 = 4.0;
    let settings = &field.lineup.settings;
    let across = x.min(-x + f32::from(settings.width - 1)).min(AMPLE_STEPS);
    let down = y.min(-y + f32::from(settings.height - 1)).min(AMPLE_STEPS);
    (across + down) * (0.5 / AMPLE_STEPS)
}

/// All 0 unless the piece [has conditions](super::piece_readings::has_conditions).
#[inline(always)]
pub(crate) fn condition_inputs(field: Field<'_>, readings: &PieceReadings, id: PieceId) -> [f32; CONDITION_INPUTS] {
    let piece = &field.position.pieces[id];
    let turn = &field.position.turn;
    let by_turns = |turns: u32| turns as f32 / (turns + 1) as f32 * 2.0;
    let poison = piece.poison as f32 * readings.frailty[id];
    [
        by_turns(piece.frozen),
        by_turns(piece.stunned),
        by_turns(piece.shield),
        smaller(poison, 1.0),
        smaller(poison * piece.poison_turns.min(MOST_POISON_TURNS) as f32, 1.0),
        one_if(piece.stunned > 0) * readings.share(id) * SHARE_SCALE,
        one_if(turn.moved.contains(id)),
        one_if(turn.acted.contains(id)),
    ]
}
