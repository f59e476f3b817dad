//! The moves worth searching. Of a piece's many cells, it keeps the few that do something: bring a target into range,
//! close in without entering danger, or get out of danger.

use super::candidates::ScoredOrder;
use super::evaluation::Evaluator;
use crate::core::game::Side;
use crate::games::battle::bots::floats::larger;
use crate::games::battle::engine::cell_set::{CellSet, RowEnd};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cell, Command, Grid};

/// An enemy is a danger only if its strike is worth more than this share of the piece's own strike at it.
const LEAST_DANGER: f32 = 0.2;

// A move's score is one of these shares of the strike that it prepares or escapes. They only order the search.
const SAFE_APPROACH_INTO_RANGE: f32 = 1.0;
const SAFE_APPROACH: f32 = 0.7;
const RISKY_APPROACH_INTO_RANGE: f32 = 0.9;
const RISKY_APPROACH: f32 = 0.5;
const RETREAT_TO_SAFETY: f32 = 0.8;
const RETREAT_WITHIN_DANGER: f32 = 0.2;
const SIDESTEP_TOWARDS_TARGET: f32 = 0.7;
/// Of the best move's score. Passing is tried early, since it is often as good as a move.
const PASS_SHARE: f32 = 0.3;

/// Adds a few moves for each piece, and the orders that leave all in place.
pub(super) fn add_moves(field: Field<'_>, evaluator: &Evaluator, candidates: &mut Vec<ScoredOrder>) {
    for id in field.ready().filter(|&id| field.may_move(id)) {
        let first = candidates.len();
        let mover = Mover::new(field, evaluator, id);
        mover.propose(|cell, score| {
            let order = Command::Move(mover.from, cell);
            if candidates[first..].iter().all(|candidate| candidate.order != order) {
                candidates.push(ScoredOrder { order, score });
            }
        });
    }
    let best = candidates.iter().map(|candidate| candidate.score).fold(0.0, larger);
    for order in field.idle_orders_to_try() {
        candidates.push(ScoredOrder { order, score: PASS_SHARE * best });
    }
}

/// Where an enemy stands, and the worth of a strike at it or by it.
#[derive(Clone, Copy)]
struct EnemyStake {
    cell: Cell,
    worth: f32,
}

/// What one piece could gain and lose by moving.
struct Mover {
    grid: Grid,
    from: Cell,
    range: u32,
    stamina: u32,
    /// Of equally good cells in a row, it takes the one nearest to its own edge of the board.
    home_end: RowEnd,
    destinations: CellSet,
    /// The cells where the enemy could hurt it next turn.
    danger: CellSet,
    /// The enemy that could hurt it most where it stands.
    worst_threat: Option<EnemyStake>,
    /// The two best targets, with nearer ones counting for more. One that is worth 0 is none.
    targets: [EnemyStake; 2],
}

impl Mover {
    #[inline]
    fn new(field: Field<'_>, evaluator: &Evaluator, id: PieceId) -> Self {
        let fighter = &field.lineup.fighters[id];
        let from = field.cell(id);
        let grid = field.lineup.settings.grid;
        let range = field.striking_range(id);
        let stamina = field.stamina(id).min(Cell::LONGEST_EDGE);
        let can_move_and_strike = field.lineup.settings.allows_move_and_strike();
        let mut danger = CellSet::EMPTY;
        let mut worst_threat: Option<EnemyStake> = None;
        let mut targets = [EnemyStake { cell: from, worth: 0.0 }; 2];
        for enemy in field.living(fighter.side.other()) {
            let cell = field.cell(enemy);
            let distance = grid.distance(from, cell);
            let harm = evaluator.strike_worth(field, enemy, id);
            let gain = evaluator.strike_worth(field, id, enemy);
            let steps = if can_move_and_strike { field.stamina(enemy).min(Cell::LONGEST_EDGE) } else { 0 };
            let reach = field.striking_range(enemy) + steps;
            if harm > 0.0 && harm > LEAST_DANGER * gain {
                danger = danger | grid.near(cell, reach);
                if distance <= reach && worst_threat.is_none_or(|worst| harm > worst.worth) {
                    worst_threat = Some(EnemyStake { cell, worth: harm });
                }
            }
            let target =
                EnemyStake { cell, worth: gain * stamina as f32 / (stamina + distance.saturating_sub(range)) as f32 };
            if target.worth > targets[0].worth {
                targets = [target, targets[0]];
            } else if target.worth > targets[1].worth {
                targets[1] = target;
            }
        }
        let home_end = if fighter.side == Side::One { RowEnd::Left } else { RowEnd::Right };
        Self {
            grid,
            from,
            range,
            stamina,
            home_end,
            destinations: field.destinations(id),
            danger,
            worst_threat,
            targets,
        }
    }

    #[inline]
    fn propose(&self, mut offer_cell: impl FnMut(Cell, f32)) {
        // Offers the one of `cells` that is most nearly level with `level_with`.
        let mut offer = |cells: CellSet, level_with: Cell, score: f32| {
            if let Some(cell) = cells.nearest_to_row(level_with.y(), self.home_end) {
                offer_cell(cell, score);
            }
        };
        for (rank, &target) in self.targets.iter().enumerate() {
            if target.worth > 0.0 {
                self.propose_approaches(target, rank, &mut offer);
            }
        }
        if let Some(threat) = self.worst_threat {
            self.propose_escapes(threat, &mut offer);
        }
    }

    #[inline]
    fn safe_destinations(&self) -> CellSet {
        self.destinations - self.danger
    }

    /// The second-best target is approached only where one move brings it into range.
    #[inline]
    fn propose_approaches(&self, target: EnemyStake, rank: usize, offer: &mut impl FnMut(CellSet, Cell, f32)) {
        let is_best_target = rank == 0;
        let distance = self.grid.distance(self.from, target.cell);
        let gets_into_range = distance <= self.range + self.stamina;
        if distance <= self.range || !(is_best_target || gets_into_range) {
            return;
        }
        let Some(closest) = self.closest(self.destinations, target.cell, distance) else { return };
        let safe = self.safe_destinations();
        let is_closest_safe = !(closest & safe).is_empty();
        if (is_best_target || is_closest_safe)
            && let Some(closest_safe) = self.closest(safe, target.cell, distance)
        {
            let share = if gets_into_range { SAFE_APPROACH_INTO_RANGE } else { SAFE_APPROACH };
            offer(closest_safe, target.cell, share * target.worth);
        }
        if !is_closest_safe {
            // At the edge of its range, a shooter is farthest from harm.
            let edge = closest - self.grid.near(target.cell, self.range - 1);
            let share = if gets_into_range { RISKY_APPROACH_INTO_RANGE } else { RISKY_APPROACH };
            offer(if edge.is_empty() { closest } else { edge }, target.cell, share * target.worth);
        }
    }

    /// As far from the threat as it can get, and out of danger towards its best target.
    #[inline]
    fn propose_escapes(&self, threat: EnemyStake, offer: &mut impl FnMut(CellSet, Cell, f32)) {
        let safe = self.safe_destinations();
        let refuges = if safe.is_empty() { self.destinations } else { safe };
        let radii = (0..self.grid.distance(self.from, threat.cell) + self.stamina).rev();
        let farthest =
            radii.map(|radius| refuges - self.grid.near(threat.cell, radius)).find(|cells| !cells.is_empty());
        if let Some(farthest) = farthest {
            let share = if safe.is_empty() { RETREAT_WITHIN_DANGER } else { RETREAT_TO_SAFETY };
            offer(farthest, self.from, share * threat.worth);
        }
        let target = self.targets[0];
        if target.worth > 0.0
            && let Some(closest) = self.closest(safe, target.cell, Cell::LONGEST_EDGE)
        {
            offer(closest, target.cell, SIDESTEP_TOWARDS_TARGET * threat.worth);
        }
    }

    /// Those of `cells` that are nearest to having `target` in range, if they are less than `limit` from it.
    #[inline(always)]
    fn closest(&self, cells: CellSet, target: Cell, limit: u32) -> Option<CellSet> {
        if cells.is_empty() {
            return None;
        }
        let least = self.grid.distance(self.from, target).saturating_sub(self.stamina).max(self.range);
        (least..limit).map(|radius| cells & self.grid.near(target, radius)).find(|cells| !cells.is_empty())
    }
}
