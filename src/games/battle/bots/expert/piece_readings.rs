//! How the pieces and the sides stand in a position, in the numbers that all inputs are made from.

use super::lineup_traits::{LineupTraits, MOST_POISON_TURNS, NOWHERE, PerPiece};
use super::row_slant::shifted_x;
use crate::core::game::Side;
use crate::games::battle::bots::fighting_form::StrikeFactors;
use crate::games::battle::bots::floats::larger;
use crate::games::battle::engine::Cell;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::vocabulary::Figure;
use crate::games::battle::engine::lineup::PieceId;

/// The mana of a hero that cannot cast. It pays for no spell, not even a free one.
const NO_MANA: f32 = -1.0;

/// The sums of a side's stacks, and its hero.
#[derive(Clone, Copy, Default)]
pub(super) struct SideTotals {
    pub(super) strength: f32,
    pub(super) health: f32,
    pub(super) force: f32,
    /// The mana that it can cast with at its next order. Below 0 if it cannot cast then.
    pub(super) usable_mana: f32,
}

/// Only the lanes of living pieces mean anything.
#[derive(Clone, Default)]
pub(crate) struct PieceReadings {
    pub(super) x: PerPiece,
    pub(super) y: PerPiece,
    pub(super) force: PerPiece,
    pub(super) armor: PerPiece,
    /// The share of a piece that a point of damage takes.
    pub(super) frailty: PerPiece,
    pub(super) strength: PerPiece,
    /// 1 for a piece that can be struck, and 0 for a shielded one.
    pub(super) exposure: PerPiece,
    /// How far it can strike without moving; after one move that it is free to make; and after another.
    pub(super) range: PerPiece,
    pub(super) reach: PerPiece,
    pub(super) far_reach: PerPiece,
    pub(super) stamina: PerPiece,
    pub(super) sides: [SideTotals; 2],
    /// 1 over the strength of all pieces.
    pub(super) share_per_strength: f32,
    /// The board's, by which `x` is shifted.
    pub(super) slant: f32,
}

impl PieceReadings {
    #[inline(always)]
    pub(super) fn read(&mut self, field: Field<'_>, traits: &LineupTraits) {
        let turn = &field.position.turn;
        // With several orders, a move for which this turn has no order to spare leads to no strike.
        let is_last_of_several =
            turn.orders_left == 1 && field.lineup.settings.orders_per_turn > 1 && field.position.active().is_none();
        let mut total_strength = 0.0;
        self.slant = traits.slant;
        for &side in &Side::BOTH {
            let mut sums = SideTotals { usable_mana: usable_mana(field, side), ..SideTotals::default() };
            let may_move_and_strike = !(is_last_of_several && side == turn.side);
            for id in field.living(side) {
                self.read_piece(field, traits, id, may_move_and_strike);
                if let Some(optional) = &traits.optional {
                    self.correct_for_optional_rules(field, &optional.factors, id, may_move_and_strike);
                }
                total_strength += self.strength[id];
                if field.lineup.stacks.contains(id) {
                    sums.strength += self.strength[id];
                    sums.health += field.position.pieces[id].health as f32;
                    sums.force += self.force[id];
                }
            }
            self.sides[side] = sums;
        }
        self.share_per_strength = 1.0 / total_strength;
    }

    #[inline(always)]
    fn read_piece(&mut self, field: Field<'_>, traits: &LineupTraits, id: PieceId, may_move_and_strike: bool) {
        /// Poison is taken to leave at least this share of a piece.
        const LEAST_UNPOISONED: f32 = 0.1;
        let position = field.position;
        let piece = &position.pieces[id];
        let count = piece.count as f32;
        let health = piece.health as f32;
        let range = traits.range[id];
        let stamina = traits.stamina[id];
        self.x[id] = shifted_x(piece.cell, traits.slant);
        self.y[id] = piece.cell.y().into();
        self.force[id] = count * traits.attack[id];
        self.armor[id] = count * traits.armor[id];
        self.frailty[id] = 1.0 / (health * traits.lives[id]);
        self.exposure[id] = 1.0;
        self.stamina[id] = stamina;
        self.range[id] = range;
        self.reach[id] = if may_move_and_strike { range + stamina } else { range };
        self.far_reach[id] = self.reach[id] + stamina;
        if !has_conditions(field, id) {
            self.strength[id] = traits.strength(id, count, health);
            return;
        }
        let poison_to_come = piece.poison as f32 * piece.poison_turns.min(MOST_POISON_TURNS) as f32;
        let unpoisoned = larger(1.0 - poison_to_come * self.frailty[id], LEAST_UNPOISONED);
        self.strength[id] = traits.strength(id, count, health) * unpoisoned;
        if piece.shield > 0 {
            self.exposure[id] = 0.0;
        }
        if !field.may_move(id) {
            self.reach[id] = range;
            self.far_reach[id] = range + stamina;
        }
        if piece.stunned > 0 || position.turn.acted.contains(id) {
            self.range[id] = NOWHERE;
            self.reach[id] = NOWHERE;
            self.far_reach[id] = range + stamina;
        }
    }

    /// For its statuses, its shots and its turn.
    #[inline(never)]
    fn correct_for_optional_rules(
        &mut self,
        field: Field<'_>,
        factors: &StrikeFactors,
        id: PieceId,
        may_move_and_strike: bool,
    ) {
        let position = field.position;
        let count = field.count(id) as f32;
        let form = factors.form(field, id);
        self.force[id] = count * form.force * factors.kept_share(field, id, field.reach(id));
        self.armor[id] = count * form.armor;
        self.frailty[id] *= form.frailty / factors.usual_form[id].frailty;
        self.strength[id] *= factors.lasting_change(field, id);
        if !field.allows(id, Figure::CanBeTargeted) {
            self.exposure[id] = 0.0;
        }
        let is_by_speed = position.active().is_some();
        let range = field.striking_range(id) as f32;
        let stamina = field.stamina(id).min(Cell::LONGEST_EDGE) as f32;
        let stride = if may_move_and_strike && field.may_move(id) { stamina } else { 0.0 };
        let reach = if is_by_speed { larger(range, 1.0 + stride) } else { range + stride };
        // Under turns by speed a piece that has acted is soon to act again, and other inputs say how soon.
        let is_idle = !field.can_act(id)
            || !field.allows(id, Figure::CanAttack)
            || (!is_by_speed && position.turn.acted.contains(id));
        self.stamina[id] = stamina;
        self.range[id] = if is_idle { NOWHERE } else { range };
        self.reach[id] = if is_idle { NOWHERE } else { reach };
        self.far_reach[id] = if is_idle { range } else { reach } + stamina;
    }

    /// A piece's share of the strength on the board.
    #[inline(always)]
    pub(crate) fn share(&self, id: PieceId) -> f32 {
        self.strength[id] * self.share_per_strength
    }
}

/// Whether a piece is afflicted, or has had an order this turn.
#[inline(always)]
pub(crate) fn has_conditions(field: Field<'_>, id: PieceId) -> bool {
    let position = field.position;
    position.afflicted.contains(id) | position.turn.moved.contains(id) | position.turn.acted.contains(id)
}

#[inline(always)]
fn usable_mana(field: Field<'_>, side: Side) -> f32 {
    let position = field.position;
    let Some(caster) = field.caster(side) else { return NO_MANA };
    let is_cooling_down = u32::from(position.casts_from[caster.piece]) > position.turn.round;
    let has_acted = position.turn.acted.contains(caster.piece) && position.active().is_none();
    if position.pieces[caster.piece].stunned > 0 || has_acted || is_cooling_down {
        return NO_MANA;
    }
    let regained = if side == position.turn.side || position.active().is_some() { 0 } else { caster.mana_regen };
    (position.mana[side] + regained).min(caster.full_mana) as f32
}
