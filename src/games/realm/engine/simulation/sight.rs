//! Which walkers a lord sees, and which walker or cell its command means.

use super::refusal::WantedTarget;
use super::{Simulation, SimulationRefusal, TargetRef, Walker};
use crate::core::game::Side;
use crate::games::realm::engine::map::{CellId, Spot, Surroundings};

/// The living map as it looks to one lord.
#[derive(Clone, Copy)]
pub(in crate::games::realm::engine) struct SightContext<'a> {
    pub(in crate::games::realm::engine) surroundings: Surroundings<'a>,
    pub(in crate::games::realm::engine) simulation: &'a Simulation,
    pub(in crate::games::realm::engine) side: Side,
}

impl<'a> SightContext<'a> {
    /// The lord's own walkers, the strongholds that it has found, and whoever else is near its heroes, holdings or
    /// walkers.
    pub(in crate::games::realm::engine) fn walkers_in_sight(self) -> impl Iterator<Item = &'a Walker> {
        let lookouts: Vec<(Spot, i64)> = self.lookouts().collect();
        self.simulation.walkers.iter().filter(move |walker| self.is_seen_from(lookouts.iter().copied(), walker))
    }

    pub(super) fn sees(self, walker: &Walker) -> bool {
        self.is_seen_from(self.lookouts(), walker)
    }

    /// Where the lord's walkers, heroes and holdings are, each with the radius of its sight.
    fn lookouts(self) -> impl Iterator<Item = (Spot, i64)> {
        let grid = self.surroundings.map.grid;
        let walkers = self.simulation.walkers.iter().filter(move |walker| walker.lord == Some(self.side));
        let others = self.surroundings.lookouts(self.side).map(move |(cell, sight)| (grid.spot(cell), sight));
        walkers.map(|walker| (walker.at, walker.stats.sight)).chain(others)
    }

    fn is_seen_from(self, mut lookouts: impl Iterator<Item = (Spot, i64)>, walker: &Walker) -> bool {
        if walker.lord == Some(self.side) {
            return true;
        }
        if !self.is_explored(walker.cell) {
            return false;
        }
        walker.is_stronghold()
            || (!walker.is_indoors && lookouts.any(|(lookout, sight)| lookout.sees(walker.at, sight)))
    }

    pub(super) fn is_explored(self, cell: CellId) -> bool {
        self.surroundings.map.fog[self.side].is_explored(cell)
    }

    pub(super) fn castle(self) -> CellId {
        self.surroundings.objects.castle(self.side).cell
    }

    /// Whether the lord's adventurers can walk to a cell.
    pub(super) fn is_reachable(self, cell: CellId) -> bool {
        self.simulation.routes.connects(self.castle(), cell)
    }

    pub(super) fn has_building_at(self, cell: CellId) -> bool {
        self.simulation.building_at(self.surroundings.objects, self.surroundings.map.grid, self.side, cell).is_some()
    }

    /// The cell of the living map that a command names.
    pub(super) fn resolve_cell(self, at: Spot) -> Result<CellId, SimulationRefusal> {
        if !self.surroundings.rules.simulation.is_on {
            return Err(SimulationRefusal::SimulationOff);
        }
        if at.level != 0 {
            return Err(SimulationRefusal::Underground);
        }
        self.surroundings.map.grid.cell(at).ok_or(SimulationRefusal::OffMap { at })
    }

    /// The one of `candidates` that a command names. A place means a walker on it or, if there is none, near it.
    pub(super) fn resolve_walker(
        self,
        target: TargetRef,
        mut candidates: impl Iterator<Item = &'a Walker>,
        wanted: WantedTarget,
    ) -> Result<&'a Walker, SimulationRefusal> {
        let at = match target {
            TargetRef::At(at) => at,
            TargetRef::On(id) => {
                return candidates.find(|walker| walker.id == id).ok_or(SimulationRefusal::NoSuchTarget { id, wanted });
            }
        };
        self.resolve_cell(at)?;
        let rules = self.surroundings.rules;
        let mut near: Vec<&Walker> =
            candidates.filter(|walker| walker.distance(at) <= rules.simulation.bounties.aim_radius).collect();
        if near.iter().any(|walker| walker.at == at) {
            near.retain(|walker| walker.at == at);
        }
        match near[..] {
            [] => Err(SimulationRefusal::NoTargetAt { at, wanted }),
            [only] => Ok(only),
            [first, ..] => {
                let names = near.iter().map(|walker| walker.label().name(rules)).collect();
                Err(SimulationRefusal::AmbiguousTarget { at, names, first: first.id })
            }
        }
    }
}
