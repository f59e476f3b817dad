//! Finding or making the target that a scenario needs.

use std::ops::RangeInclusive;

use super::LORD;
use super::scenario::BountyScenario;
use crate::core::game::Dice;
use crate::games::realm::engine::map::{CellId, MapState};
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::simulation::StrongholdKindId;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::simulation::{
    Activity, BountyRequest, Building, Simulation, TargetRef, Walker, WalkerId, WalkerKind,
};

/// The steps from the castle to the flag of an Explore.
const EXPLORE_DISTANCE: RangeInclusive<u32> = 8..=30;
/// The steps from a raider to the building that it is after.
const RAIDER_DISTANCE: RangeInclusive<u32> = 3..=8;

pub(super) fn roll_within(range: RangeInclusive<u32>, dice: &mut Dice) -> u32 {
    range.start() + dice.roll(range.end() - range.start() + 1)
}

/// Its methods return `None` if the map has no room or no target for the scenario.
pub(super) struct StagingContext<'a> {
    pub(super) rules: &'a PublicRules,
    pub(super) simulation: &'a mut Simulation,
    pub(super) map: &'a mut MapState,
    pub(super) objects: &'a Objects,
    pub(super) dice: &'a mut Dice,
}

impl StagingContext<'_> {
    /// Adds a stronghold of a kind, unless one stands already.
    pub(super) fn ensure_stronghold(&mut self, kind: StrongholdKindId) -> Option<()> {
        if self.first_walker(WalkerKind::Stronghold(kind)).is_none() {
            let cell = self.stronghold_cell(kind)?;
            self.simulation.spawn(self.rules, self.map.grid, None, WalkerKind::Stronghold(kind), cell);
        }
        Some(())
    }

    /// Returns the request for a bounty on the scenario's target, at the usual reward.
    pub(super) fn stage(&mut self, scenario: BountyScenario) -> Option<BountyRequest> {
        let grid = self.map.grid;
        let target = match scenario {
            BountyScenario::Explore => {
                let distance = roll_within(EXPLORE_DISTANCE, self.dice);
                TargetRef::At(grid.spot(self.free_cell_near(self.castle(), distance)?))
            }
            BountyScenario::Defend => TargetRef::At(grid.spot(self.random_building(|_| true)?)),
            BountyScenario::Raider(kind) => TargetRef::On(self.send_raider(kind)?),
            BountyScenario::Stronghold(kind) => {
                let Walker { id, cell, .. } = *self.first_walker(WalkerKind::Stronghold(kind))?;
                self.map.reveal(LORD, cell, 1);
                TargetRef::On(id)
            }
            BountyScenario::Rescue(carrier) => {
                self.give_carriers_work();
                TargetRef::On(self.first_walker(carrier)?.id)
            }
        };
        Some(BountyRequest { kind: scenario.bounty_kind(), target, reward: None, days: None })
    }

    /// Adds a raider that is well on its way to one of the lord's buildings.
    fn send_raider(&mut self, kind: StrongholdKindId) -> Option<WalkerId> {
        let goal = self.random_building(|building| building != Building::Castle)?;
        let home = self.stronghold_cell(kind)?;
        let distance = roll_within(RAIDER_DISTANCE, self.dice);
        let cell = self.free_cell_near(goal, distance)?;
        let raider = self.simulation.spawn(self.rules, self.map.grid, None, WalkerKind::Raider(kind), home);
        raider.move_to(self.map.grid, cell);
        raider.activity = Activity::Outward(goal);
        Some(raider.id)
    }

    /// Any load, however small, sets a carrier going.
    fn give_carriers_work(&mut self) {
        let load = Resources::of(Resource::Gold, 1);
        let outposts = &mut self.simulation.outposts[LORD];
        outposts.exports = load;
        for village in &mut outposts.villages {
            village.coffer = load;
        }
    }

    fn castle(&self) -> CellId {
        self.objects.castle(LORD).cell
    }

    fn first_walker(&self, kind: WalkerKind) -> Option<&Walker> {
        self.simulation.walkers.iter().find(|walker| walker.kind == kind)
    }

    fn random_building(&mut self, fits: impl Fn(Building) -> bool) -> Option<CellId> {
        let buildings = self.simulation.buildings(self.objects, self.map.grid, LORD);
        let cells: Vec<CellId> = buildings.filter(|&(_, building)| fits(building)).map(|(cell, _)| cell).collect();
        self.dice.pick(&cells).copied()
    }

    /// Where a stronghold of a kind stands, or else where one might. The dice are rolled in either case.
    fn stronghold_cell(&mut self, kind: StrongholdKindId) -> Option<CellId> {
        let distance = self.rules.simulation.strongholds[kind].figures.distance as u32;
        let drawn = self.free_cell_near(self.castle(), distance);
        self.first_walker(WalkerKind::Stronghold(kind)).map(|stronghold| stronghold.cell).or(drawn)
    }

    /// A free cell that can be walked to, at this distance from another or else as far from it as there is one.
    fn free_cell_near(&mut self, from: CellId, distance: u32) -> Option<CellId> {
        let grid = self.map.grid;
        let is_free = |&cell: &CellId| self.simulation.routes.connects(from, cell) && self.objects.site(cell).is_none();
        let free_ring = |radius| grid.ring(grid.spot(from), radius).filter(is_free).collect::<Vec<_>>();
        let ring = (1..=distance).rev().map(free_ring).find(|ring| !ring.is_empty())?;
        self.dice.pick(&ring).copied()
    }
}
