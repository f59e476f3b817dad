//! What a lord sees of the living map and of its bounties.

use super::bounty::Bounty;
use super::bounty::choice::{Opinion, Stance};
use super::bounty::demands::Demands;
use super::bounty::orders::{BountyRequest, Quote};
use super::combat::TickIndex;
use super::places::{Building, Outposts};
use super::walker::{Walker, WalkerId};
use crate::core::game::Side;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::Resources;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Command, Realm, Refusal, View};

impl World {
    /// Where a lord's people, heroes and holdings are, each with its sight.
    fn lookouts(&self, side: Side) -> impl Iterator<Item = (Spot, i64)> {
        let own = self.simulation.walkers.iter().filter(move |walker| walker.lord == Some(side));
        let others = self.surroundings().lookouts(side).map(|(cell, sight)| (self.map.grid.spot(cell), sight));
        own.map(|walker| (walker.at, walker.stats.sight)).chain(others)
    }

    fn is_seen_from(&self, side: Side, walker: &Walker, mut lookouts: impl Iterator<Item = (Spot, i64)>) -> bool {
        let mut is_watched = || !walker.is_indoors && lookouts.any(|(eye, sight)| eye.sees(walker.at, sight));
        walker.lord == Some(side)
            || (self.map.fog[side].is_explored(walker.cell) && (walker.is_stronghold() || is_watched()))
    }

    pub(in crate::games::realm::engine) fn is_in_sight(&self, side: Side, walker: &Walker) -> bool {
        self.is_seen_from(side, walker, self.lookouts(side))
    }

    /// Its own people, the strongholds that it has found, and whoever else is near its heroes, holdings or people.
    pub(crate) fn walkers_in_sight(&self, side: Side) -> impl Iterator<Item = &Walker> {
        let lookouts: Vec<(Spot, i64)> = self.lookouts(side).collect();
        self.simulation.walkers.iter().filter(move |walker| self.is_seen_from(side, walker, lookouts.iter().copied()))
    }
}

impl Realm {
    /// For a replay: runs on a copy the ticks that would end this day, and shows the world before them and after each.
    pub(crate) fn preview_ticks(&self, mut show: impl FnMut(i64, &World)) {
        let (rules, Realm { mut world, mut dice, .. }, mut tick_index) =
            (self.world.rules(), self.clone(), TickIndex::default());
        show(0, &world);
        for tick in 1..=rules.simulation.bounties.day_ticks {
            world.run_tick(rules, &mut tick_index, &mut dice, &mut |_| {});
            show(tick, &world);
        }
    }
}

impl<'a> View<'a> {
    /// The ticks that have passed since the game began.
    pub(crate) fn tick(self) -> u32 {
        self.world.simulation.tick
    }

    pub(crate) fn walkers(self) -> impl Iterator<Item = &'a Walker> {
        self.world.walkers_in_sight(self.side())
    }

    pub(crate) fn adventurers(self) -> impl Iterator<Item = &'a Walker> + Clone {
        self.world
            .simulation
            .walkers
            .iter()
            .filter(move |walker| walker.lord == Some(self.side()) && walker.is_adventurer())
    }

    pub(crate) fn adventurer(self, id: WalkerId) -> Option<&'a Walker> {
        self.adventurers().find(|walker| walker.id == id)
    }

    pub(crate) fn adventurer_capacity(self) -> i64 {
        self.world.adventurer_capacity(self.rules(), self.side())
    }

    pub(crate) fn outposts(self) -> &'a Outposts {
        &self.world.simulation.outposts[self.side()]
    }

    /// The takings that have not reached the treasury: in the villages' coffers, waiting for the caravan, and on the road.
    pub(crate) fn in_transit(self) -> [Resources; 3] {
        let (mut coffers, mut borne) = (Resources::default(), Resources::default());
        self.outposts().villages.iter().for_each(|village| coffers += &village.coffer);
        let own = self.world.simulation.walkers.iter().filter(|walker| walker.lord == Some(self.side()));
        own.for_each(|walker| borne += &walker.load);
        [coffers, self.outposts().exports, borne]
    }

    /// A lord's buildings on explored cells of the surface.
    pub(crate) fn buildings(self, of: Side) -> impl Iterator<Item = (CellId, Building)> + 'a {
        self.world.buildings(of).filter(move |building| self.lord().fog.is_explored(building.0))
    }

    /// Its own that are open.
    pub(crate) fn bounties(self) -> impl Iterator<Item = &'a Bounty> + Clone {
        self.world.simulation.open_bounties().filter(move |bounty| bounty.side == self.side())
    }

    /// All that it ever posted or was granted.
    pub(crate) fn all_bounties(self) -> impl Iterator<Item = &'a Bounty> {
        self.world.simulation.bounties.iter().filter(move |bounty| bounty.side == self.side())
    }

    /// The bounty that a `Post` would make, whether or not the lord can pay for it.
    pub(crate) fn draft(self, request: BountyRequest) -> Result<Bounty, Refusal> {
        self.world.draft(self.side(), request, false)
    }

    /// What a `Post`, `Raise` or `Cancel` would do to the treasury.
    pub(crate) fn quote(self, command: Command) -> Result<Quote, Refusal> {
        let order = match command {
            Command::Post(request) => self.world.check_post(self.side(), request)?,
            Command::Raise(number, gold) => self.world.check_raise(self.side(), number, gold)?,
            Command::Cancel(number) => self.world.check_cancel(self.side(), number)?,
            _ => return Err(Refusal::text("that is not about a bounty".into())),
        };
        Ok(self.world.quote(&order))
    }

    /// Of an open bounty, or of a draft.
    pub(crate) fn opinion(self, adventurer: &Walker, bounty: &Bounty) -> Opinion {
        self.world.opinion(adventurer, bounty)
    }

    pub(crate) fn demands(self, adventurer: &Walker, bounty: &Bounty) -> Result<Demands, Stance> {
        self.world.demands(adventurer, bounty)
    }

    /// Of those who have taken it, in percent, if it is dangerous and there are any.
    pub(crate) fn party_odds(self, bounty: &Bounty) -> Option<i64> {
        self.world.party_odds(bounty)
    }

    /// The takers of an expedition who stand at its rally.
    pub(crate) fn mustered(self, bounty: &'a Bounty) -> Vec<&'a Walker> {
        self.world.mustered(self.rules(), bounty).map(|index| &self.world.simulation.walkers[index]).collect()
    }
}
