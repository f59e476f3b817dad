//! The living map: all that acts on its own in a day's ticks. It keeps to the surface, and takes no notice of heroes.

mod adventurer;
pub(crate) mod bounty;
pub(crate) mod bounty_trial;
pub(crate) mod combat;
pub(crate) mod event;
mod monsters;
mod npcs;
pub(crate) mod places;
mod refusal;
mod rest_sites;
mod routes;
mod sight;
pub(crate) mod walker;

pub(crate) use bounty::choice::{Appeal, Opinion, Stance, Wish};
pub(crate) use bounty::demands::Demands;
pub(super) use bounty::orders::CheckedBountyOrder;
pub(crate) use bounty::orders::{BountyRequest, Quote, TargetRef};
pub(crate) use bounty::{Bounty, BountyId, BountyTarget, Ending, QuitReason, Rally};
pub(crate) use bounty_trial::{BountyScenario, BountyTrialMap, BountyTrialResult, Obstacle, Patience};
pub(crate) use combat::TickIndex;
pub(crate) use event::SimulationEvent;
pub(crate) use places::{Building, Outposts, Village};
pub(crate) use refusal::SimulationRefusal;
pub(crate) use walker::{Activity, Walker, WalkerId, WalkerIndex, WalkerKind, WalkerLabel};

use self::routes::WalkerRoutes;
use super::event::OnEvent;
use super::ids::{IdVec, ListIndex};
use super::map::CellId;
use super::rules::PublicRules;
use super::world::World;
use crate::core::game::{Dice, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Simulation {
    /// The ticks that have passed since the game began.
    pub(crate) tick: u32,
    /// In the order of their ids.
    pub(crate) walkers: IdVec<WalkerIndex, Walker>,
    pub(super) walkers_had: u32,
    /// Those of them, so that nobody has to look through a crowd for one.
    strongholds: Vec<WalkerId>,
    pub(crate) outposts: [Outposts; 2],
    /// Every one that was ever posted, and the places of the open ones among them.
    pub(crate) bounties: IdVec<BountyId, Bounty>,
    pub(super) open: Vec<BountyId>,
    /// For each of the map's triggers and each lord, whether it has fired.
    pub(super) fired: Vec<[bool; 2]>,
    /// Those who will come, or come back: the tick, whose they are, what, and where.
    pub(super) awaited: Vec<(u32, Option<Side>, WalkerKind, CellId)>,
    pub(super) routes: WalkerRoutes,
    /// The cells of the map's own taverns.
    inns: Vec<CellId>,
    /// Decides who the adventurers are.
    seed: u64,
}

impl Simulation {
    pub(crate) fn index_of(&self, id: WalkerId) -> Option<WalkerIndex> {
        self.index_of_any(id).filter(|&index| self.walkers[index].is_alive())
    }

    /// Also finds one who has died in this tick.
    fn index_of_any(&self, id: WalkerId) -> Option<WalkerIndex> {
        self.walkers.binary_search_by_key(&id, |walker| walker.id).ok().map(WalkerIndex::from_index)
    }

    /// The gold in a lord's open bounties that could still go back to it.
    pub(super) fn pledged_gold(&self, side: Side) -> i64 {
        self.open_bounties().filter(|bounty| bounty.side == side).map(|bounty| bounty.escrow.own()).sum()
    }

    pub(crate) fn walker(&self, id: WalkerId) -> Option<&Walker> {
        self.index_of(id).map(|index| &self.walkers[index])
    }

    pub(super) fn strongholds(&self) -> impl Iterator<Item = &Walker> {
        self.strongholds.iter().filter_map(|&id| self.walker(id))
    }

    pub(crate) fn open_bounties(&self) -> impl Iterator<Item = &Bounty> + Clone {
        self.open.iter().map(|&place| &self.bounties[place])
    }
}

impl World {
    pub(super) fn run_ticks(&mut self, rules: &PublicRules, dice: &mut Dice, on_event: OnEvent<'_>) {
        let mut tick_index = TickIndex::default();
        for _ in 0..rules.simulation.bounties.day_ticks * i64::from(rules.simulation.is_on) {
            self.run_tick(rules, &mut tick_index, dice, on_event);
        }
    }

    /// `scene` is only room to work in.
    pub(crate) fn run_tick(
        &mut self,
        rules: &PublicRules,
        tick_index: &mut TickIndex,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        self.simulation.tick += 1;
        let now = self.simulation.tick;
        while let Some(place) = self.simulation.awaited.iter().position(|awaited| awaited.0 <= now) {
            let (_, lord, kind, cell) = self.simulation.awaited.remove(place);
            self.spawn(rules, lord, kind, cell);
        }
        tick_index.survey(rules, &self.simulation.walkers, now);
        let count = self.simulation.walkers.len();
        // The order turns about, so that neither lord's people always strike first.
        for index in (0..count)
            .map(|index| if now.is_multiple_of(2) { count - 1 - index } else { index })
            .map(WalkerIndex::from_index)
        {
            match self.simulation.walkers[index].kind {
                _ if !self.simulation.walkers[index].is_alive() => {}
                WalkerKind::Adventurer(_) => self.live(rules, index, tick_index, dice, on_event),
                WalkerKind::Guard => self.keep_watch(rules, index, tick_index, dice, on_event),
                WalkerKind::Collector | WalkerKind::Caravan => self.carry(rules, index, tick_index, on_event),
                WalkerKind::Raider(_) => self.raid(rules, index, tick_index, on_event),
                WalkerKind::Stronghold(lair) => self.brood(rules, index, lair, tick_index, dice, on_event),
            }
        }
        self.tend_bounties(rules, tick_index, on_event);
        self.simulation.walkers.retain(Walker::is_alive);
    }
}
