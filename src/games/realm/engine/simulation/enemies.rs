//! Who is whose enemy, and finding the nearest one.

use super::routes::Area;
use super::{Simulation, Walker, WalkerIndex};
use crate::games::realm::engine::map::Grid;
use crate::games::realm::engine::rules::PublicRules;

/// A walker counts as under attack for this many ticks after a blow.
const UNDER_ATTACK_TICKS: u32 = 2;

/// The walkers that are outdoors, sorted into short lists once a tick so that no walker has to look at every other.
#[derive(Default)]
pub(in crate::games::realm::engine) struct TickIndex {
    /// Raiders, and adventurers who hunt a carrier.
    aggressors: Vec<WalkerIndex>,
    /// The walkers of both lords.
    pub(super) lords_walkers: Vec<WalkerIndex>,
    /// Each lord's walkers that need healing or are under attack.
    pub(super) in_need: [Vec<WalkerIndex>; 2],
}

impl TickIndex {
    pub(super) fn rebuild(&mut self, rules: &PublicRules, simulation: &Simulation) {
        self.aggressors.clear();
        self.lords_walkers.clear();
        for in_need in &mut self.in_need {
            in_need.clear();
        }
        for (index, walker) in simulation.walkers.entries().filter(|(_, walker)| !walker.is_indoors) {
            if walker.profile.hunts_carrier || walker.is_raider() {
                self.aggressors.push(index);
            }
            let Some(lord) = walker.lord else { continue };
            self.lords_walkers.push(index);
            let needs_healing = 100 * walker.health < rules.simulation.adventurers.help_percent * walker.stats.health;
            if needs_healing || walker.is_under_attack(simulation.tick) {
                self.in_need[lord].push(index);
            }
        }
    }
}

impl Walker {
    #[inline]
    pub(super) fn is_under_attack(&self, now: u32) -> bool {
        self.last_hit.is_some_and(|hit| now <= hit.tick + UNDER_ATTACK_TICKS)
    }

    /// The two lords' walkers are at peace, unless one of them hunts a carrier.
    pub(super) fn is_enemy_of(&self, other: &Walker) -> bool {
        let is_hostile = |walker: &Walker| walker.lord.is_none() || walker.profile.hunts_carrier;
        self.lord != other.lord && (is_hostile(self) || is_hostile(other))
    }

    #[inline]
    pub(super) fn area_in_range(&self) -> Area {
        Area { centre: self.at, radius: self.stats.range }
    }

    #[inline]
    pub(super) fn area_in_sight(&self) -> Area {
        Area { centre: self.at, radius: self.stats.sight }
    }
}

/// Finds the enemies of one walker. It never finds a stronghold, nor the carrier that an adventurer hunts: those are
/// attacked only on purpose.
#[derive(Clone, Copy)]
pub(super) struct EnemyFinder<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) tick_index: &'a TickIndex,
    pub(super) walker: &'a Walker,
}

impl EnemyFinder<'_> {
    /// The enemy in an area that is nearest to its centre.
    pub(super) fn nearest_in(self, area: Area) -> Option<WalkerIndex> {
        let walkers = &self.simulation.walkers;
        let lord = self.walker.lord;
        let candidates = if lord.is_some() { &self.tick_index.aggressors } else { &self.tick_index.lords_walkers };
        candidates
            .iter()
            .map(|&other| (walkers[other].distance(area.centre), other))
            .filter(|&(distance, other)| {
                distance <= area.radius && walkers[other].lord != lord && walkers[other].is_exposed()
            })
            .min()
            .map(|(_, nearest)| nearest)
    }

    #[inline]
    pub(super) fn nearest_in_range(self) -> Option<WalkerIndex> {
        self.nearest_in(self.walker.area_in_range())
    }

    #[inline]
    pub(super) fn nearest_in_sight(self) -> Option<WalkerIndex> {
        self.nearest_in(self.walker.area_in_sight())
    }

    /// The nearest enemy in an area, unless it is out of range behind an obstacle. A walker that went round the
    /// obstacle could lose sight of the enemy, turn back, see it again, and so on for ever.
    pub(super) fn approachable_in(self, grid: Grid, area: Area) -> Option<WalkerIndex> {
        self.nearest_in(area).filter(|&enemy| {
            let there = self.simulation.walkers[enemy].at;
            self.walker.area_in_range().contains(there)
                || self.simulation.routes.is_direct_line_open(grid, self.walker.at, there)
        })
    }

    /// The enemy that has just struck the walker.
    pub(super) fn attacker(self) -> Option<WalkerIndex> {
        if !self.walker.is_under_attack(self.simulation.tick) {
            return None;
        }
        let index = self.simulation.index_of(self.walker.last_hit?.by)?;
        let attacker = &self.simulation.walkers[index];
        (attacker.is_exposed() && !attacker.is_stronghold() && attacker.is_enemy_of(self.walker)).then_some(index)
    }
}
