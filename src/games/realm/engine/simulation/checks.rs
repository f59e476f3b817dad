//! Checking a lord's commands for the living map.

use super::refusal::WantedTarget;
use super::{
    Bounty, BountyId, BountyRequest, CheckedBountyOrder, SightContext, SimulationRefusal, Sponsor, TargetRef,
    WalkerIndex,
};
use crate::core::game::Side;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::{BountyKind, SupportEffect};
use crate::games::realm::engine::rules::{MapSpellId, PublicRules, Resource, Resources};

#[derive(Clone, Copy)]
pub(in crate::games::realm::engine) struct SimulationChecks<'a> {
    pub(in crate::games::realm::engine) rules: &'a PublicRules,
    pub(in crate::games::realm::engine) sight: SightContext<'a>,
    pub(in crate::games::realm::engine) economy: &'a Economy,
}

impl<'a> SimulationChecks<'a> {
    pub(in crate::games::realm::engine) fn check_post(
        self,
        request: BountyRequest,
    ) -> Result<CheckedBountyOrder, Refusal> {
        let most = self.rules.simulation.bounties.most_open;
        if self.open_bounties().count() as i64 >= most {
            return Err(SimulationRefusal::TooManyBounties { most }.into());
        }
        let bounty = Bounty::draft(self.sight, request, Sponsor::Lord)?;
        self.check_gold(bounty.escrow.deposited)?;
        Ok(CheckedBountyOrder::Post(bounty))
    }

    pub(in crate::games::realm::engine) fn check_raise(
        self,
        number: u32,
        gold: u32,
    ) -> Result<CheckedBountyOrder, Refusal> {
        let raises = &self.rules.simulation.raises;
        let (id, bounty) = self.find_bounty(number)?;
        if bounty.kind == BountyKind::Warning {
            return Err(SimulationRefusal::RaiseOnWarning.into());
        }
        if raises.is_empty() {
            return Err(SimulationRefusal::NoRaises.into());
        }
        if !raises.contains(&gold) {
            return Err(SimulationRefusal::NoSuchRaise { allowed: raises.clone() }.into());
        }
        self.check_gold(gold.into())?;
        Ok(CheckedBountyOrder::Raise { id, gold: gold.into() })
    }

    pub(in crate::games::realm::engine) fn check_cancel(self, number: u32) -> Result<CheckedBountyOrder, Refusal> {
        let (id, _) = self.find_bounty(number)?;
        Ok(CheckedBountyOrder::Cancel(id))
    }

    /// Returns the cell of a wayside tavern that the lord can build and pay for.
    pub(in crate::games::realm::engine) fn check_tavern(self, at: Spot) -> Result<CellId, Refusal> {
        let cell = self.sight.resolve_cell(at)?;
        if !self.sight.is_explored(cell) {
            return Err(SimulationRefusal::Unexplored { at }.into());
        }
        if !self.sight.is_reachable(cell) {
            return Err(SimulationRefusal::Unreachable { at }.into());
        }
        if self.is_occupied(cell) {
            return Err(SimulationRefusal::Occupied { at }.into());
        }
        let most = self.rules.simulation.adventurers.most_taverns;
        if self.sight.simulation.outposts[self.sight.side].taverns.len() as i64 >= most {
            return Err(SimulationRefusal::TooManyTaverns { most }.into());
        }
        self.economy.check_funds(&self.rules.simulation.tavern)?;
        Ok(cell)
    }

    /// Returns the adventurer that a healing or shielding spell is cast on. It must have a use for the spell.
    pub(in crate::games::realm::engine) fn check_support_target(
        self,
        spell: MapSpellId,
        support: SupportEffect,
        target: TargetRef,
    ) -> Result<WalkerIndex, Refusal> {
        let simulation = self.sight.simulation;
        let candidates = simulation
            .adventurers_of(self.sight.side)
            .filter(|adventurer| (support.heals > 0 && adventurer.is_hurt()) || adventurer.shield < support.shields);
        let wanted = WantedTarget::OwnAdventurer { spell: self.rules.map_spells.name(spell).into() };
        let adventurer = self.sight.resolve_walker(target, candidates, wanted)?;
        Ok(simulation.index_of_dead_or_alive(adventurer.id).expect("the target is one of the walkers"))
    }

    fn open_bounties(self) -> impl Iterator<Item = (BountyId, &'a Bounty)> {
        self.sight.simulation.open_bounties_of(self.sight.side)
    }

    fn find_bounty(self, number: u32) -> Result<(BountyId, &'a Bounty), SimulationRefusal> {
        self.open_bounties()
            .find(|(_, bounty)| bounty.number == number)
            .ok_or(SimulationRefusal::NoSuchBounty { number })
    }

    fn check_gold(self, gold: i64) -> Result<(), Refusal> {
        self.economy.check_funds(&Resources::of(Resource::Gold, gold))?;
        Ok(())
    }

    /// The ruin of a stronghold that will be rebuilt counts too.
    fn is_occupied(self, cell: CellId) -> bool {
        let simulation = self.sight.simulation;
        self.sight.surroundings.objects.site(cell).is_some()
            || Side::BOTH.into_iter().any(|side| SightContext { side, ..self.sight }.has_building_at(cell))
            || simulation.strongholds().any(|stronghold| stronghold.cell == cell)
            || simulation.respawns.iter().any(|respawn| respawn.home == cell)
    }
}
