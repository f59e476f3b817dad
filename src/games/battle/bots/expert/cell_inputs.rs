//! The inputs of the cells that one piece could move to, sixteen cells at a time.

use fearless_simd::prelude::*;

use super::lineup_traits::{LineupTraits, USUAL_DISTANCE};
use super::piece_inputs::{distances, room_to_step};
use super::piece_readings::PieceReadings;
use super::vectors::Vector;
use crate::games::battle::bots::floats::{larger, smaller};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{MOST_PIECES_A_SIDE, PieceId, PieceSet};

pub(crate) const CELL_INPUTS: usize = 16;
/// A gain or a harm below this does not change a cell's signature.
const NEGLIGIBLE: f32 = 0.06;

#[derive(Clone, Copy, Default)]
struct Point {
    x: f32,
    y: f32,
    /// The board's.
    slant: f32,
}

impl Point {
    #[inline(always)]
    fn of(readings: &PieceReadings, id: PieceId) -> Self {
        Self { x: readings.x[id], y: readings.y[id], slant: readings.slant }
    }

    #[inline(always)]
    fn distance(self, other: Self) -> f32 {
        let down = (self.y - other.y).abs();
        larger((self.x - other.x).abs() + self.slant * down, down)
    }

    #[inline(always)]
    fn distances<S: Simd>(self, x: Vector<S>, y: Vector<S>) -> Vector<S> {
        distances(x - self.x, y - self.y, self.slant)
    }
}

/// How an enemy stands to the moving piece.
#[derive(Clone, Copy, Default)]
struct Enemy {
    at: Point,
    range: f32,
    reach: f32,
    /// The mover's strike at it, as a share of its strike at the best target.
    gain: f32,
    /// Its strike, as a share of the mover.
    harm: f32,
    /// What a cell adds to its signature for being in range of this enemy, and for being in its range or reach.
    gain_code: f32,
    harm_code: f32,
}

/// What is the same for all the cells of one piece.
pub(crate) struct Surroundings<'a> {
    field: Field<'a>,
    readings: &'a PieceReadings,
    id: PieceId,
    range: f32,
    stamina: f32,
    enemies: [Enemy; MOST_PIECES_A_SIDE],
    enemy_count: usize,
    /// The enemy that it would most like to strike, the one that it has most to fear, and its strongest friend.
    prey: Point,
    threat: Point,
    ally: Point,
}

pub(crate) struct CellInputs<S: Simd> {
    pub(crate) inputs: [Vector<S>; CELL_INPUTS],
    /// Cells have the same signature if the same enemies can be struck from them and can
    /// strike at them, and they are all nearer to the prey, or all farther. It is exact.
    pub(crate) signatures: Vector<S>,
}

impl<S: Simd> CellInputs<S> {
    #[inline(always)]
    pub(crate) fn logits(&self, preferences: &[f32; CELL_INPUTS]) -> Vector<S> {
        let mut logits = self.inputs[0] * preferences[0];
        for input in 1..CELL_INPUTS {
            logits += self.inputs[input] * preferences[input];
        }
        logits
    }
}

/// The best of several points, by some measure.
struct BestPoint {
    at: Point,
    measure: f32,
}

impl BestPoint {
    #[inline(always)]
    fn offer(&mut self, at: Point, measure: f32) {
        if measure > self.measure {
            *self = Self { at, measure };
        }
    }
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub(crate) fn new(field: Field<'a>, traits: &LineupTraits, readings: &'a PieceReadings, id: PieceId) -> Self {
        let side = field.position.turn.side;
        let from = Point::of(readings, id);
        // Under turns by speed, only melee follows a move.
        let range = if field.position.active().is_some() { 1.0 } else { traits.range[id] };
        let stamina = readings.stamina[id];
        let cut = |attacker: PieceId, target: PieceId| {
            let dealt = (readings.force[attacker] - readings.armor[target]) * traits.pair_factor(attacker, target);
            smaller(larger(dealt, 0.0) * readings.frailty[target], 1.0)
        };
        let mut enemies = [Enemy::default(); MOST_PIECES_A_SIDE];
        let mut enemy_count = 0;
        let mut best_gain = f32::MIN_POSITIVE;
        let mut prey = BestPoint { at: from, measure: -1.0 };
        let mut threat = BestPoint { at: from, measure: -1.0 };
        for other in field.living(side.other()) {
            let at = Point::of(readings, other);
            let gain = cut(id, other) * readings.share(other);
            let harm = cut(other, id);
            let distance = from.distance(at);
            let its_stamina = readings.stamina[other];
            prey.offer(at, gain / (stamina + larger(distance - range, 0.0)));
            threat.offer(at, harm * its_stamina / (its_stamina + larger(distance - traits.range[other], 0.0)));
            best_gain = larger(best_gain, gain);
            let range = readings.range[other];
            enemies[enemy_count] =
                Enemy { at, range, reach: readings.reach[other], gain, harm, gain_code: 0.0, harm_code: 0.0 };
            enemy_count += 1;
        }
        for place in 0..enemy_count {
            let enemy = &mut enemies[place];
            enemy.gain /= best_gain;
            enemy.gain_code = if enemy.gain > NEGLIGIBLE { signature_code(2 * place) } else { 0.0 };
            enemy.harm_code = if enemy.harm > NEGLIGIBLE { signature_code(2 * place + 1) } else { 0.0 };
        }
        let mut ally = BestPoint { at: from, measure: 0.0 };
        for friend in friends(field, id) {
            ally.offer(Point::of(readings, friend), readings.strength[friend]);
        }
        Self {
            field,
            readings,
            id,
            range,
            stamina,
            enemies,
            enemy_count,
            prey: prey.at,
            threat: threat.at,
            ally: ally.at,
        }
    }

    /// `x` is [shifted](crate::games::battle::bots::fighting_form::shifted_x).
    #[inline(always)]
    pub(crate) fn inputs<S: Simd>(&self, simd: S, x: Vector<S>, y: Vector<S>) -> CellInputs<S> {
        const MOST_SUM: f32 = 2.0;
        let zero = Vector::splat(simd, 0.0);
        let one = Vector::splat(simd, 1.0);
        let mut gain_in_range = zero;
        let mut gain_sum_in_range = zero;
        let mut gain_in_reach = zero;
        let mut harm_in_range = zero;
        let mut harm_in_reach = zero;
        let mut harm_sum_in_reach = zero;
        let mut harm_sum_unanswered = zero;
        let mut swaps = zero;
        let mut signatures = zero;
        for enemy in &self.enemies[..self.enemy_count] {
            let distance = enemy.at.distances(x, y);
            let is_in_range = distance.simd_le(self.range);
            let is_in_its_range = distance.simd_le(enemy.range);
            let is_in_its_reach = distance.simd_le(enemy.reach);
            let gain = Vector::splat(simd, enemy.gain);
            let harm = Vector::splat(simd, enemy.harm);
            gain_in_range = gain_in_range.max(is_in_range.select(gain, zero));
            gain_sum_in_range += is_in_range.select(gain, zero);
            gain_in_reach = gain_in_reach.max(distance.simd_le(self.range + self.stamina).select(gain, zero));
            harm_in_range = harm_in_range.max(is_in_its_range.select(harm, zero));
            harm_in_reach = harm_in_reach.max(is_in_its_reach.select(harm, zero));
            harm_sum_in_reach += is_in_its_reach.select(harm, zero);
            harm_sum_unanswered += (is_in_its_reach & !is_in_range).select(harm, zero);
            swaps += distance.simd_eq(0.0).select(one, zero);
            let harm_code = Vector::splat(simd, enemy.harm_code);
            signatures += is_in_range.select(Vector::splat(simd, enemy.gain_code), zero)
                + (is_in_its_range.select(harm_code, zero) + is_in_its_reach.select(harm_code, zero));
        }
        let mut adjacent_friends = zero;
        for friend in friends(self.field, self.id) {
            let distance = Point::of(self.readings, friend).distances(x, y);
            adjacent_friends += distance.simd_eq(1.0).select(one, zero);
            swaps += distance.simd_eq(0.0).select(one, zero);
        }

        let from = Point::of(self.readings, self.id);
        let per_step = 1.0 / self.stamina;
        let steps_before = larger(from.distance(self.prey) - self.range, 0.0);
        let steps_saved = -(self.prey.distances(x, y) - self.range).max(0.0) + steps_before;
        // Each swap has a signature of its own.
        signatures += steps_saved.max(-1.0).min(1.0) + swaps * (x + y * 16.0 + 1.0) * 3.0;
        let inputs = [
            gain_in_range,
            gain_sum_in_range.min(MOST_SUM),
            gain_in_reach,
            gain_in_range * (one - harm_in_range),
            harm_in_range,
            harm_in_reach,
            harm_sum_in_reach.min(MOST_SUM),
            harm_sum_unanswered.min(MOST_SUM),
            steps_saved.max(0.0) * per_step,
            steps_saved.min(0.0) * per_step,
            (self.threat.distances(x, y) - from.distance(self.threat)) * per_step,
            (x - self.prey.x).abs().min((y - self.prey.y).abs()) * (2.0 / USUAL_DISTANCE),
            self.ally.distances(x, y) * (2.0 / USUAL_DISTANCE),
            room_to_step(self.field, x, y) * 2.0,
            adjacent_friends.min(MOST_SUM),
            swaps,
        ];
        CellInputs { inputs, signatures }
    }
}

#[inline(always)]
fn friends(field: Field<'_>, id: PieceId) -> PieceSet {
    let mut friends = field.living(field.position.turn.side);
    friends.remove(id);
    friends
}

/// Whole numbers so scattered that sums of different ones are seldom equal, and so small that every sum is exact.
#[inline(always)]
fn signature_code(index: usize) -> f32 {
    let scrambled = (index as u32 + 1).pow(3).wrapping_mul(0x9e37_79b9);
    (scrambled >> 14) as f32
}
