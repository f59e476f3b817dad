//! Where a greedy ruler sends its adventurers to scout.

use super::jobs::{Job, Outlook};
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{TargetRef, Walker};

/// Flags go on every so many columns and rows.
const SPACING: u16 = 6;
/// The straight way to a flag is looked at after every so many steps.
const STRIDE: i64 = 3;
/// The gold that a cell is worth when it is uncovered beside the castle. It is half of that at `HALF_WORTH` steps.
const CELL: i64 = 4;
const HALF_WORTH: i64 = 20;
/// What is found later than so many days before the limit is found too late.
const DAYS_TO_USE: i64 = 5;

/// The places in the fog that have had no flag yet.
pub(super) struct Frontier(Vec<Spot>);

impl Frontier {
    pub(super) fn new(view: View<'_>) -> Self {
        let along = |edge: u16| ((SPACING / 2).min(edge / 2)..edge).step_by(SPACING.into());
        let grid = view.grid();
        Self(along(grid.height).flat_map(|y| along(grid.width).map(move |x| Spot { level: 0, y, x })).collect())
    }

    pub(super) fn update(&mut self, view: View<'_>) {
        let is_in_time = i64::from(view.day()) + DAYS_TO_USE < view.rules().general.max_days;
        self.0.retain(|&at| is_in_time && is_unexplored(view, at));
    }

    pub(super) fn forget(&mut self, flag: TargetRef) {
        self.0.retain(|&at| TargetRef::At(at) != flag);
    }

    /// The walk that uncovers most for its days, away from the strongholds and from the other scouts' flags.
    pub(super) fn best_for(
        &self,
        view: View<'_>,
        outlook: &Outlook<'_>,
        scout: &Walker,
        flags: &[Spot],
    ) -> Option<Job> {
        let (day, home) = (view.rules().simulation.bounties.day_ticks, view.grid().spot(view.castle().cell));
        let is_open = |&&at: &&Spot| {
            scout.distance(at) * scout.stats.pace <= 2 * day
                && flags.iter().all(|flag| flag.distance(at) > 2 * u32::from(SPACING))
        };
        let walks = self.0.iter().filter(is_open).filter_map(|&flag| {
            let (steps, mut new) = (scout.distance(flag).max(1), 0);
            for step in (1..=steps).rev().step_by(STRIDE as usize) {
                let part =
                    |from: u16, to: u16| (i64::from(from) + (i64::from(to) - i64::from(from)) * step / steps) as u16;
                let at = Spot { x: part(scout.at.x, flag.x), y: part(scout.at.y, flag.y), level: 0 };
                if outlook.strongholds.iter().any(|(lair, _)| lair.distance(at) <= lair.stats.range + STRIDE) {
                    return None;
                }
                new += STRIDE * i64::from(is_unexplored(view, at));
            }
            let cells = new * (2 * scout.stats.sight + 1);
            let gain = cells * CELL * HALF_WORTH / (HALF_WORTH + i64::from(home.distance(flag)));
            // No way is quite straight.
            let ticks = steps * scout.stats.pace * 5 / 4;
            Some(Job { kind: BountyKind::Explore, target: TargetRef::At(flag), gain, ticks })
        });
        let best = walks.max_by_key(|job| job.gain / (1 + job.ticks / day))?;
        Some(Job { ticks: 2 * best.ticks, ..best })
    }
}

fn is_unexplored(view: View<'_>, at: Spot) -> bool {
    !view.lord().fog.is_explored(view.grid().cell_at(at))
}
