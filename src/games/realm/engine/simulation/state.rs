//! The state of the living map, and looking things up in it.

use super::routes::WalkerRoutes;
use super::walker::AdventurerProfile;
use super::{Activity, Bounty, BountyId, Outposts, Walker, WalkerId, WalkerIndex, WalkerKind};
use crate::core::game::Side;
use crate::games::realm::engine::ids::{IdVec, ListIndex};
use crate::games::realm::engine::map::{CellId, Grid};
use crate::games::realm::engine::rules::{PublicRules, Resources};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Simulation {
    /// The ticks that have passed since the game began.
    pub(crate) tick: u32,
    /// Sorted by id. The dead stay in the list until the end of the tick.
    pub(crate) walkers: IdVec<WalkerIndex, Walker>,
    pub(super) last_walker_id: WalkerId,
    /// The living strongholds, so that finding one needs no search through all the walkers.
    pub(super) strongholds: Vec<WalkerId>,
    pub(super) respawns: Vec<Respawn>,
    pub(crate) outposts: [Outposts; 2],
    /// The taverns that belong to the map. Either lord's adventurers may rest there.
    pub(super) public_taverns: Vec<CellId>,
    pub(in crate::games::realm::engine) routes: WalkerRoutes,

    /// Every bounty that was ever posted.
    pub(crate) bounties: IdVec<BountyId, Bounty>,
    pub(super) open_bounty_ids: Vec<BountyId>,
    pub(super) bounties_posted: [u32; 2],
    /// For each of the map's triggers, whether it has fired for each lord.
    pub(super) triggers_fired: Vec<[bool; 2]>,

    pub(super) adventurers_arrived: [u64; 2],
    /// Decides the class and the personality of each adventurer who arrives.
    pub(super) adventurer_seed: u64,
}

/// A dead guard, carrier or stronghold that will be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Respawn {
    pub(super) tick: u32,
    pub(super) lord: Option<Side>,
    pub(super) kind: WalkerKind,
    pub(super) home: CellId,
}

impl Simulation {
    /// `None` if the walker is dead.
    #[inline]
    pub(crate) fn walker(&self, id: WalkerId) -> Option<&Walker> {
        self.index_of(id).map(|index| &self.walkers[index])
    }

    /// `None` if the walker is dead.
    #[inline]
    pub(crate) fn index_of(&self, id: WalkerId) -> Option<WalkerIndex> {
        self.index_of_dead_or_alive(id).filter(|&index| self.walkers[index].is_alive())
    }

    /// Also finds a walker that has died in this tick.
    pub(super) fn index_of_dead_or_alive(&self, id: WalkerId) -> Option<WalkerIndex> {
        self.walkers.binary_search_by_key(&id, |walker| walker.id).ok().map(WalkerIndex::from_index)
    }

    pub(in crate::games::realm::engine) fn adventurers_of(&self, side: Side) -> impl Iterator<Item = &Walker> + Clone {
        self.walkers.iter().filter(move |walker| walker.is_adventurer_of(side))
    }

    pub(super) fn strongholds(&self) -> impl Iterator<Item = &Walker> {
        self.strongholds.iter().filter_map(|&id| self.walker(id))
    }

    pub(crate) fn open_bounties(&self) -> impl Iterator<Item = &Bounty> + Clone {
        self.open_bounty_ids.iter().map(|&id| &self.bounties[id])
    }

    pub(super) fn open_bounties_of(&self, side: Side) -> impl Iterator<Item = (BountyId, &Bounty)> + Clone {
        let open = self.open_bounty_ids.iter().map(|&id| (id, &self.bounties[id]));
        open.filter(move |(_, bounty)| bounty.side == side)
    }

    /// The gold in a lord's open bounties that could still go back to it.
    pub(in crate::games::realm::engine) fn pledged_gold(&self, side: Side) -> i64 {
        self.open_bounties_of(side).map(|(_, bounty)| bounty.escrow.own()).sum()
    }

    /// Adds a walker at its home. A lord's walker starts indoors.
    pub(in crate::games::realm::engine) fn spawn(
        &mut self,
        rules: &PublicRules,
        grid: Grid,
        lord: Option<Side>,
        kind: WalkerKind,
        home: CellId,
    ) -> &mut Walker {
        let id = self.last_walker_id.next();
        self.last_walker_id = id;
        if let WalkerKind::Stronghold(_) = kind {
            self.strongholds.push(id);
        }
        let stats = kind.base_stats(rules);
        let peace_ticks = if lord.is_none() { rules.simulation.raids.peace_ticks as u32 } else { 0 };
        let index = self.walkers.add(Walker {
            id,
            lord,
            kind,
            cell: home,
            at: grid.spot(home),
            stats,
            health: stats.health,
            shield: 0,
            gold: kind.starting_gold(rules),
            activity: Activity::Idle,
            is_indoors: lord.is_some(),
            profile: AdventurerProfile { level: 1, ..AdventurerProfile::default() },
            load: Resources::default(),
            home,
            last_hit: None,
            next_step: self.tick,
            next_action: self.tick + peace_ticks,
            route: Vec::new(),
        });
        &mut self.walkers[index]
    }

    pub(super) fn spawn_due_replacements(&mut self, rules: &PublicRules, grid: Grid) {
        let now = self.tick;
        let due: Vec<Respawn> = self.respawns.extract_if(.., |respawn| respawn.tick <= now).collect();
        for Respawn { lord, kind, home, .. } in due {
            self.spawn(rules, grid, lord, kind, home);
        }
    }
}
