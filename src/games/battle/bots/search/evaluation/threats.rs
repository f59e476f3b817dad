//! The strikes that each side could make next, and what they can be expected to take.

use super::Evaluator;
use super::piece_values::PieceValues;
use crate::core::game::Side;
use crate::games::battle::bots::fighting_form::{FightingForm, StrikeFactors};
use crate::games::battle::bots::floats::{larger, smaller};
use crate::games::battle::engine::Cell;
use crate::games::battle::engine::arrays::array_of;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{MOST_PIECES, PieceId, PieceSet};

/// Attackers are weighed this many at a time, which the compiler turns into vector instructions.
pub(super) const LANES: usize = 4;
type Lanes = [f32; LANES];

/// How much a prospect is discounted for each move that it needs.
const MOVE_DISCOUNT: f32 = 0.5;

/// Up to [`LANES`] pieces of one side, as attackers. A spare lane repeats a piece, with no attack.
#[derive(Clone, Copy, Default)]
pub(super) struct AttackerLanes {
    ids: [PieceId; LANES],
    attack: Lanes,
    damage_factor: Lanes,
    range: Lanes,
    stamina: Lanes,
}

impl AttackerLanes {
    pub(super) fn new(ids: &[PieceId], values: &[PieceValues; MOST_PIECES]) -> Self {
        let lanes = |figure: fn(&PieceValues) -> f32, spare: f32| {
            array_of(|lane| ids.get(lane).map_or(spare, |&id| figure(&values[id])))
        };
        Self {
            ids: array_of(|lane| ids[lane % ids.len()]),
            attack: lanes(|values| values.attack, 0.0),
            damage_factor: lanes(|values| values.damage_factor, 1.0),
            range: lanes(|values| values.range, 1.0),
            stamina: lanes(|values| values.stamina, 1.0),
        }
    }

    /// 0 in each lane whose piece is in `set`, and 1 in the others. Lanes are multiplied by this, to spare a branch.
    #[inline(always)]
    fn mask_without(&self, set: PieceSet) -> Lanes {
        array_of(|lane| (!set.bits() >> self.ids[lane].index() & 1) as i32 as f32)
    }
}

/// A side's possible strikes at the other, as the worth that they would take.
#[derive(Default)]
pub(super) struct Threats {
    /// The best strike that needs no move.
    best_in_range: f32,
    /// The sum of each piece's best such strike.
    all_in_range: f32,
    /// The best strike that needs one move at most.
    best_in_reach: f32,
    /// The best strike of all, discounted by the moves that it needs.
    best_prospect: f32,
    /// The sum of each piece's best such strike.
    all_prospects: f32,
}

impl Evaluator {
    /// This is the search's inner loop. Counts go through `i32`, which converts to `f32` in one instruction.
    #[inline(always)]
    pub(super) fn threats(&self, field: Field<'_>, side: Side) -> Threats {
        let position = field.position;
        let mut cannot_strike = position.turn.acted;
        let mut cannot_move = position.turn.moved;
        for id in position.afflicted {
            cannot_strike.insert_if(id, position.pieces[id].stunned > 0);
            cannot_move.insert_if(id, position.pieces[id].frozen > 0);
        }
        let mut threats = Threats::default();
        for attackers in &self.attackers[side] {
            let AttackerLanes { ids, attack, damage_factor, range, stamina } = attackers;
            let piece = |lane: usize| &position.pieces[ids[lane]];
            let x: Lanes = array_of(|i| f32::from(piece(i).cell.x()));
            let y: Lanes = array_of(|i| f32::from(piece(i).cell.y()));
            let force: Lanes = array_of(|i| piece(i).count as i32 as f32 * attack[i]);
            let can_strike = attackers.mask_without(cannot_strike);
            let can_move = attackers.mask_without(cannot_move);
            let mut in_range = [0.0; LANES];
            let mut in_reach = [0.0; LANES];
            let mut prospect = [0.0; LANES];
            for id in field.living(side.other()) {
                let target = &position.pieces[id];
                let values = &self.values[id];
                let target_x = f32::from(target.cell.x());
                let target_y = f32::from(target.cell.y());
                let armor = target.count as f32 * values.armor;
                let health = target.health as f32;
                let distance: Lanes = array_of(|i| larger((target_x - x[i]).abs(), (target_y - y[i]).abs()));
                let steps: Lanes = array_of(|i| larger(distance[i] - range[i], 0.0));
                let strike: Lanes =
                    array_of(|i| smaller((force[i] - armor) * damage_factor[i], health) * values.per_damage);
                prospect =
                    array_of(|i| larger(prospect[i], strike[i] * stamina[i] / (stamina[i] + MOVE_DISCOUNT * steps[i])));
                if target.shield == 0 {
                    let strike_within =
                        |i: usize, most_steps: f32| if steps[i] <= most_steps { strike[i] } else { 0.0 };
                    in_range = array_of(|i| larger(in_range[i], strike_within(i, 0.0)));
                    in_reach = array_of(|i| larger(in_reach[i], strike_within(i, stamina[i] * can_move[i])));
                }
            }
            let in_range: Lanes = array_of(|i| in_range[i] * can_strike[i]);
            let in_reach: Lanes = array_of(|i| in_reach[i] * can_strike[i]);
            threats.best_in_range = larger(threats.best_in_range, largest(in_range));
            threats.all_in_range += total(in_range);
            threats.best_in_reach = larger(threats.best_in_reach, largest(in_reach));
            threats.best_prospect = larger(threats.best_prospect, largest(prospect));
            threats.all_prospects += total(prospect);
        }
        threats
    }

    /// As [`Evaluator::threats`], for its own side and then the enemy. Under turns by speed, a strike in range is
    /// any that the piece could make in its turn, and it counts in full only if that turn is still to come.
    #[inline(never)]
    pub(super) fn threats_under_optional_rules(&self, field: Field<'_>, factors: &StrikeFactors) -> [Threats; 2] {
        const NEXT_ROUND_SHARE: f32 = 0.4;
        let position = field.position;
        let mut forms = [FightingForm::default(); MOST_PIECES];
        position.alive.for_each(|id| forms[id] = factors.form(field, id));
        let is_by_speed = position.active().is_some();
        let after_acting = if is_by_speed { NEXT_ROUND_SHARE } else { 0.0 };
        let threats_of = |side: Side| {
            let mut threats = Threats::default();
            for id in field.living(side) {
                let range = field.reach(id);
                let stamina = field.stamina(id).min(Cell::LONGEST_EDGE) as f32;
                let stride = if field.may_move(id) { stamina } else { 0.0 };
                let force = field.count(id) as f32 * forms[id].force * factors.kept_share(field, id, range);
                let mut in_range = 0.0;
                let mut in_reach = 0.0;
                let mut prospect = 0.0;
                for target in field.living(side.other()) {
                    let margin = (force - field.count(target) as f32 * forms[target].armor) * forms[target].frailty;
                    let strike = self.damage_worth(
                        field,
                        target,
                        margin * factors.by_pair[id][target] * self.values[id].damage_factor,
                    );
                    let steps = field.distance(id, target).saturating_sub(range) as f32;
                    let open_strike = if position.pieces[target].shield == 0 { strike } else { 0.0 };
                    prospect = larger(prospect, strike * stamina / (stamina + MOVE_DISCOUNT * steps));
                    if steps == 0.0 {
                        in_range = larger(in_range, open_strike);
                    }
                    if steps <= stride {
                        in_reach = larger(in_reach, open_strike);
                    }
                }
                let readiness = if !field.can_act(id) {
                    0.0
                } else if position.turn.acted.contains(id) {
                    after_acting
                } else {
                    1.0
                };
                let in_range = readiness * if is_by_speed && range == 1 { in_reach } else { in_range };
                threats.best_in_range = larger(threats.best_in_range, in_range);
                threats.all_in_range += in_range;
                threats.best_in_reach = larger(threats.best_in_reach, readiness * in_reach);
                threats.best_prospect = larger(threats.best_prospect, prospect);
                threats.all_prospects += prospect;
            }
            threats
        };
        [self.side, self.side.other()].map(threats_of)
    }

    /// The worth that a side's threats can be expected to take. `eagerness` weighs those that are some moves away.
    #[inline]
    pub(super) fn expected_damage(&self, field: Field<'_>, side: Side, threats: &Threats, eagerness: f32) -> f32 {
        // How much of a threat comes true, for the side to move and for the other.
        const LIKELIHOOD_NOW: f32 = 0.72;
        const LIKELIHOOD_NEXT_TURN: f32 = 0.22;
        /// Under turns by speed, the two sides' strikes come mixed.
        const LIKELIHOOD_BY_SPEED: f32 = 0.5;
        // What the strikes in range beside the best count for, with one order and with more.
        const OTHERS_WITH_ONE_ORDER: f32 = 0.18;
        const OTHERS_WITH_MORE_ORDERS: f32 = 0.7;
        const IN_REACH_SHARE: f32 = 0.05;
        const BEST_PROSPECT_SHARE: f32 = 0.11;
        const ALL_PROSPECTS_SHARE: f32 = 0.035;

        let turn = &field.position.turn;
        let is_to_move = turn.side == side;
        let orders = if is_to_move { turn.orders_left } else { field.lineup.settings.orders_per_turn };
        let likelihood = match field.position.active() {
            Some(_) => LIKELIHOOD_BY_SPEED,
            None if is_to_move => LIKELIHOOD_NOW,
            None => LIKELIHOOD_NEXT_TURN,
        };
        let others = threats.all_in_range - threats.best_in_range;
        let in_one_turn = if orders == 1 && field.position.active().is_none() {
            threats.best_in_range + OTHERS_WITH_ONE_ORDER * others
        } else {
            larger(threats.best_in_range + OTHERS_WITH_MORE_ORDERS * others, threats.best_in_reach)
        };
        let prospects = BEST_PROSPECT_SHARE * threats.best_prospect + ALL_PROSPECTS_SHARE * threats.all_prospects;
        likelihood * in_one_turn + IN_REACH_SHARE * threats.best_in_reach + eagerness * prospects
    }
}

#[inline]
fn largest([a, b, c, d]: Lanes) -> f32 {
    larger(larger(a, c), larger(b, d))
}

#[inline]
fn total([a, b, c, d]: Lanes) -> f32 {
    (a + c) + (b + d)
}
