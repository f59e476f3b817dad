//! Where a ruler sends its adventurers to explore.

use super::opportunities::{BountyOpportunity, RaidThreats};
use crate::games::realm::bots::ruler::days_to_limit;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{TargetRef, Walker};

/// The targets lie on a lattice, this many columns and rows apart.
const TARGET_SPACING: u16 = 6;
/// A new flag must be further than this from every other.
const FLAG_GAP: u32 = 2 * TARGET_SPACING as u32;
/// The straight line to a target is sampled once in this many steps.
const SAMPLE_STEPS: i64 = 3;
/// The gold that uncovering a cell beside the castle is worth.
const CELL_WORTH: i64 = 4;
/// At this distance from the castle, a cell is worth half as much.
const HALF_WORTH_DISTANCE: i64 = 20;
/// What is found in this many last days of a game is found too late.
const DAYS_TO_USE_A_FIND: i64 = 5;
const MOST_DAYS_OF_WALKING: i64 = 2;
/// The length of a real walk, against that of the straight line.
const DETOUR_PERCENT: i64 = 125;
/// A scout gets this many times the ticks that its walk should take.
const DEADLINE_FACTOR: i64 = 2;

/// The unexplored spots that have had no Explore flag yet.
pub(super) struct ScoutingTargets {
    spots: Vec<Spot>,
}

impl ScoutingTargets {
    pub(super) fn new(view: View<'_>) -> Self {
        let along = |edge: u16| ((TARGET_SPACING / 2).min(edge / 2)..edge).step_by(TARGET_SPACING.into());
        let grid = view.grid();
        let spots = along(grid.height).flat_map(|y| along(grid.width).map(move |x| Spot { level: 0, y, x }));
        Self { spots: spots.collect() }
    }

    pub(super) fn update(&mut self, view: View<'_>) {
        if days_to_limit(view) <= DAYS_TO_USE_A_FIND {
            self.spots.clear();
        }
        self.spots.retain(|&at| !view.is_explored(view.grid().cell_at(at)));
    }

    pub(super) fn remove(&mut self, target: TargetRef) {
        self.spots.retain(|&at| TargetRef::At(at) != target);
    }

    /// The walk that uncovers most for its days, away from the strongholds and from the other scouts' flags.
    pub(super) fn best_for(
        &self,
        view: View<'_>,
        threats: &RaidThreats<'_>,
        scout: &Walker,
        flags: &[Spot],
    ) -> Option<BountyOpportunity> {
        let day_ticks = view.rules().simulation.bounties.day_ticks;
        let is_suitable = |&at: &Spot| {
            scout.distance(at) * scout.stats.pace <= MOST_DAYS_OF_WALKING * day_ticks
                && flags.iter().all(|flag| flag.distance(at) > FLAG_GAP)
        };
        let walks = self.spots.iter().copied().filter(is_suitable).filter_map(|at| walk_to(view, threats, scout, at));
        let best = walks.max_by_key(|walk| walk.gain / (1 + walk.ticks / day_ticks))?;
        Some(BountyOpportunity { ticks: DEADLINE_FACTOR * best.ticks, ..best })
    }
}

/// `None` if the straight line to the target passes a stronghold.
fn walk_to(view: View<'_>, threats: &RaidThreats<'_>, scout: &Walker, target: Spot) -> Option<BountyOpportunity> {
    let grid = view.grid();
    let steps = scout.distance(target).max(1);
    let mut unexplored_steps = 0;
    for step in (1..=steps).rev().step_by(SAMPLE_STEPS as usize) {
        let between = |from: u16, to: u16| (i64::from(from) + (i64::from(to) - i64::from(from)) * step / steps) as u16;
        let at = Spot { x: between(scout.at.x, target.x), y: between(scout.at.y, target.y), level: 0 };
        if threats.is_near_stronghold(at, SAMPLE_STEPS) {
            return None;
        }
        if !view.is_explored(grid.cell_at(at)) {
            unexplored_steps += SAMPLE_STEPS;
        }
    }
    let uncovered_cells = unexplored_steps * (2 * scout.stats.sight + 1);
    let from_home = i64::from(grid.spot(view.castle().cell).distance(target));
    Some(BountyOpportunity {
        kind: BountyKind::Explore,
        target: TargetRef::At(target),
        gain: uncovered_cells * CELL_WORTH * HALF_WORTH_DISTANCE / (HALF_WORTH_DISTANCE + from_home),
        ticks: steps * scout.stats.pace * DETOUR_PERCENT / 100,
    })
}
