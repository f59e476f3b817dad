//! What one lord may know of the living map and of its bounties.

use super::{
    Bounty, BountyRequest, Building, Demands, Opinion, Outposts, Quote, Simulation, Sponsor, Stance, Walker, WalkerId,
};
use crate::core::game::Side;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::Resources;
use crate::games::realm::engine::{Refusal, View};

/// The income that has not reached the treasury yet.
pub(crate) struct IncomeInTransit {
    pub(crate) in_villages: Resources,
    pub(crate) waiting_for_caravan: Resources,
    pub(crate) on_the_road: Resources,
}

impl IncomeInTransit {
    pub(crate) fn total(&self) -> Resources {
        let mut total = self.in_villages;
        total += &self.waiting_for_caravan;
        total += &self.on_the_road;
        total
    }
}

/// Walkers and buildings.
impl<'a> View<'a> {
    fn simulation(self) -> &'a Simulation {
        &self.world.simulation
    }

    /// The ticks that have passed since the game began.
    pub(crate) fn tick(self) -> u32 {
        self.simulation().tick
    }

    /// The walkers in the lord's sight, its own among them.
    pub(crate) fn walkers(self) -> impl Iterator<Item = &'a Walker> {
        self.world.walkers_in_sight(self.side())
    }

    /// The lord's own adventurers.
    pub(crate) fn adventurers(self) -> impl Iterator<Item = &'a Walker> + Clone {
        self.simulation().adventurers_of(self.side())
    }

    pub(crate) fn adventurer(self, id: WalkerId) -> Option<&'a Walker> {
        self.adventurers().find(|walker| walker.id == id)
    }

    /// How many adventurers the lord's castle and taverns have room for.
    pub(crate) fn adventurer_capacity(self) -> i64 {
        self.outposts().adventurer_capacity(self.rules(), self.lord().economy)
    }

    pub(crate) fn outposts(self) -> &'a Outposts {
        &self.simulation().outposts[self.side()]
    }

    pub(crate) fn in_transit(self) -> IncomeInTransit {
        let mut in_villages = Resources::default();
        for village in &self.outposts().villages {
            in_villages += &village.coffer;
        }
        let mut on_the_road = Resources::default();
        for walker in self.simulation().walkers.iter().filter(|walker| walker.lord == Some(self.side())) {
            on_the_road += &walker.load;
        }
        IncomeInTransit { in_villages, waiting_for_caravan: self.outposts().exports, on_the_road }
    }

    /// Either lord's buildings on explored cells of the surface.
    pub(crate) fn buildings(self, owner: Side) -> impl Iterator<Item = (CellId, Building)> + 'a {
        self.world.buildings(owner).filter(move |&(cell, _)| self.is_explored(cell))
    }
}

/// Bounties.
impl<'a> View<'a> {
    /// The lord's open bounties.
    pub(crate) fn bounties(self) -> impl Iterator<Item = &'a Bounty> + Clone {
        self.simulation().open_bounties_of(self.side()).map(|(_, bounty)| bounty)
    }

    /// Every bounty that the lord ever posted or was granted.
    pub(crate) fn all_bounties(self) -> impl Iterator<Item = &'a Bounty> {
        self.simulation().bounties.iter().filter(move |bounty| bounty.side == self.side())
    }

    /// The bounty that a `Post` would make, whether or not the lord can pay for it.
    pub(crate) fn draft(self, request: BountyRequest) -> Result<Bounty, Refusal> {
        Ok(Bounty::draft(self.world.sight_context(self.side()), request, Sponsor::Lord)?)
    }

    pub(crate) fn quote_post(self, request: BountyRequest) -> Result<Quote, Refusal> {
        let order = self.world.simulation_checks(self.side()).check_post(request)?;
        Ok(order.quote(self.rules(), self.simulation()))
    }

    pub(crate) fn quote_raise(self, number: u32, gold: u32) -> Result<Quote, Refusal> {
        let order = self.world.simulation_checks(self.side()).check_raise(number, gold)?;
        Ok(order.quote(self.rules(), self.simulation()))
    }

    pub(crate) fn quote_cancel(self, number: u32) -> Result<Quote, Refusal> {
        let order = self.world.simulation_checks(self.side()).check_cancel(number)?;
        Ok(order.quote(self.rules(), self.simulation()))
    }

    /// What an adventurer thinks of an open bounty, or of a draft.
    pub(crate) fn opinion(self, adventurer: &Walker, bounty: &Bounty) -> Opinion {
        self.world.opinion_context().opinion(adventurer, bounty)
    }

    /// What would make an adventurer take a bounty. The error is a stance that the lord cannot change.
    pub(crate) fn demands(self, adventurer: &Walker, bounty: &Bounty) -> Result<Demands, Stance> {
        self.world.opinion_context().demands(adventurer, bounty)
    }

    /// The odds of a bounty's takers, in percent. `None` if it has no takers or is not dangerous.
    pub(crate) fn party_odds(self, bounty: &Bounty) -> Option<i64> {
        self.world.opinion_context().party_odds(bounty)
    }

    /// The takers of an expedition who stand at its rally.
    pub(crate) fn takers_at_rally(self, bounty: &'a Bounty) -> Vec<&'a Walker> {
        self.simulation().takers_at_rally(self.rules(), self.grid(), bounty).collect()
    }
}
