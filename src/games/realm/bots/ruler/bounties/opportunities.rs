//! The bounties that would guard against raiders, and what each is worth to the lord in gold.

use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::{BountyKind, StrongholdKindId};
use crate::games::realm::engine::rules::{PublicRules, StrongholdFigures};
use crate::games::realm::engine::simulation::{TargetRef, Walker, WalkerKind};

/// The chance that a raider in sight is bound for the building nearest to it.
const NEAREST_IS_SACKED_PERCENT: i64 = 50;
/// The chance that a raid which is not stopped sacks one of this lord's buildings.
const RAID_SACKS_PERCENT: i64 = 50;
/// The chance that a carrier's trip meets a raider that is in sight within the length of that trip.
const AMBUSH_PERCENT_PER_NEAR_RAIDER: i64 = 30;
/// The same for each raid that is expected in a day.
const AMBUSH_PERCENT_PER_DAILY_RAID: i64 = 12;
/// A watch or an escort gets this many times the ticks that the work itself takes.
const DEADLINE_FACTOR: i64 = 2;
/// As [`BountyOpportunity::ticks`], these choose the shortest deadline and the longest.
const SHORTEST_DEADLINE: i64 = 1;
const LONGEST_DEADLINE: i64 = i64::MAX;

/// A bounty that may be worth posting.
#[derive(Clone, Copy)]
pub(super) struct BountyOpportunity {
    pub(super) kind: BountyKind,
    pub(super) target: TargetRef,
    /// In gold, if it is completed.
    pub(super) gain: i64,
    /// The time to allow for it, which sets its deadline.
    pub(super) ticks: i64,
}

/// A stronghold or one of its raiders.
struct Monster<'a> {
    walker: &'a Walker,
    figures: &'a StrongholdFigures,
}

/// A building that raiders go for.
struct ExposedBuilding {
    at: Spot,
    loss_if_sacked: i64,
}

/// What a lord knows of the dangers to its buildings and carriers.
pub(super) struct RaidThreats<'a> {
    view: View<'a>,
    rules: &'a PublicRules,
    strongholds: Vec<Monster<'a>>,
    raiders: Vec<Monster<'a>>,
    carriers: Vec<&'a Walker>,
    buildings: Vec<ExposedBuilding>,
    raids_in_100_days: i64,
}

impl<'a> RaidThreats<'a> {
    pub(super) fn new(view: View<'a>) -> Self {
        let rules = view.rules();
        let simulation = &rules.simulation;
        let mut strongholds = Vec::new();
        let mut raiders = Vec::new();
        let mut carriers = Vec::new();
        for walker in view.walkers() {
            let monster = |kind: StrongholdKindId| Monster { walker, figures: &simulation.strongholds[kind].figures };
            match walker.kind {
                WalkerKind::Stronghold(kind) => strongholds.push(monster(kind)),
                WalkerKind::Raider(kind) => raiders.push(monster(kind)),
                _ if walker.is_carrier() && walker.lord == Some(view.side()) => carriers.push(walker),
                _ => {}
            }
        }
        let day_ticks = simulation.bounties.day_ticks;
        let is_peace_all_day = i64::from(view.tick()) + day_ticks < simulation.raids.peace_ticks;
        let raids_in_100_days = if is_peace_all_day {
            0
        } else {
            strongholds.iter().map(|stronghold| 100 * day_ticks / stronghold.figures.raid_ticks).sum()
        };
        let buildings = view
            .buildings(view.side())
            .filter(|&(cell, _)| cell != view.castle().cell)
            .map(|(cell, _)| ExposedBuilding { at: view.grid().spot(cell), loss_if_sacked: loss_if_sacked(view, cell) })
            .collect();
        Self { view, rules, strongholds, raiders, carriers, buildings, raids_in_100_days }
    }

    /// Whether a spot is within `margin` steps of the area that a known stronghold guards.
    pub(super) fn is_near_stronghold(&self, at: Spot, margin: i64) -> bool {
        self.strongholds.iter().any(|Monster { walker, .. }| walker.distance(at) <= walker.stats.range + margin)
    }

    /// The best first.
    pub(super) fn opportunities(&self) -> Vec<BountyOpportunity> {
        let mut opportunities = Vec::new();
        opportunities.extend(self.strongholds.iter().map(|stronghold| self.destroy_stronghold(stronghold)));
        opportunities.extend(self.raiders.iter().map(|raider| self.kill_raider(raider)));
        opportunities.extend(self.buildings.iter().map(|building| self.defend(building)));
        opportunities.extend(self.carriers.iter().map(|carrier| self.escort(carrier)));
        opportunities.retain(|opportunity| opportunity.gain > 0);
        opportunities.sort_by_key(|opportunity| -opportunity.gain);
        opportunities
    }

    /// The lord's share of a monster's gold.
    fn spoils(&self, gold: i64) -> i64 {
        gold * self.rules.simulation.adventurers.spoils_percent / 100
    }

    fn mean_loss_if_sacked(&self) -> i64 {
        let total: i64 = self.buildings.iter().map(|building| building.loss_if_sacked).sum();
        total / self.buildings.len().max(1) as i64
    }

    /// It gains the hoard, and stops the raids until the stronghold rises again.
    fn destroy_stronghold(&self, stronghold: &Monster<'_>) -> BountyOpportunity {
        let simulation = &self.rules.simulation;
        let mut quiet_ticks = self.rules.general.max_days * simulation.bounties.day_ticks - i64::from(self.view.tick());
        if simulation.raids.rebuild_ticks > 0 {
            quiet_ticks = quiet_ticks.min(simulation.raids.rebuild_ticks + simulation.raids.peace_ticks);
        }
        let loss_if_all_raids_sack = self.mean_loss_if_sacked() * quiet_ticks / stronghold.figures.raid_ticks;
        BountyOpportunity {
            kind: BountyKind::Kill,
            target: TargetRef::On(stronghold.walker.id),
            gain: self.spoils(stronghold.figures.hoard) + loss_if_all_raids_sack * RAID_SACKS_PERCENT / 100,
            ticks: LONGEST_DEADLINE,
        }
    }

    fn kill_raider(&self, raider: &Monster<'_>) -> BountyOpportunity {
        BountyOpportunity {
            kind: BountyKind::Kill,
            target: TargetRef::On(raider.walker.id),
            gain: self.spoils(raider.figures.raider_gold) + self.mean_loss_if_sacked() * RAID_SACKS_PERCENT / 100,
            ticks: SHORTEST_DEADLINE,
        }
    }

    fn defend(&self, building: &ExposedBuilding) -> BountyOpportunity {
        let bounties = &self.rules.simulation.bounties;
        let is_bound_here = |raider: &Walker| {
            let distance = raider.distance(building.at);
            self.buildings.iter().all(|other| raider.distance(other.at) >= distance)
                && distance * raider.stats.pace <= bounties.watch_ticks
        };
        let approaching = self.raiders.iter().filter(|raider| is_bound_here(raider.walker)).count() as i64;
        let unseen_raid_percent =
            self.raids_in_100_days * bounties.watch_ticks / bounties.day_ticks / self.buildings.len() as i64;
        let sack_percent = (unseen_raid_percent + NEAREST_IS_SACKED_PERCENT * approaching).min(100);
        BountyOpportunity {
            kind: BountyKind::Defend,
            target: TargetRef::At(building.at),
            gain: building.loss_if_sacked * sack_percent / 100,
            ticks: DEADLINE_FACTOR * bounties.watch_ticks,
        }
    }

    /// It values the carrier's next load, since only a trip that is still to begin is long enough to earn the reward.
    fn escort(&self, carrier: &Walker) -> BountyOpportunity {
        let outposts = self.view.outposts();
        let npcs = &self.rules.simulation.npcs;
        let (load, round_trip) = if carrier.kind == WalkerKind::Caravan {
            (self.rules.worth_of(&outposts.exports), 2 * npcs.post_distance)
        } else {
            let coffers = outposts.villages.iter().map(|village| self.rules.worth_of(&village.coffer));
            (coffers.max().unwrap_or(0), 2 * npcs.village_distance)
        };
        let near_raiders = self.raiders.iter().filter(|raider| raider.walker.distance(carrier.at) <= round_trip);
        let ambush_percent = AMBUSH_PERCENT_PER_NEAR_RAIDER * near_raiders.count() as i64
            + AMBUSH_PERCENT_PER_DAILY_RAID * self.raids_in_100_days / 100;
        BountyOpportunity {
            kind: BountyKind::Rescue,
            target: TargetRef::On(carrier.id),
            gain: load * ambush_percent.min(100) / 100,
            ticks: DEADLINE_FACTOR * round_trip * carrier.stats.pace,
        }
    }
}

/// What the lord would lose if the building on a cell were sacked.
fn loss_if_sacked(view: View<'_>, cell: CellId) -> i64 {
    let rules = view.rules();
    let raids = &rules.simulation.raids;
    let population = &view.lord().economy.population;
    let mut loss = raids.sack_gold;
    for (village, settlement) in view.outposts().villages.iter().zip(population.villages()) {
        if village.cell == cell {
            loss += rules.worth_of(&village.coffer) + settlement.people * population.tax * raids.sack_wealth / 100;
        }
    }
    if let Some(yields) = view.site(cell).and_then(|site| view.yields(site)) {
        loss += rules.worth_of(yields) * raids.stolen_days;
    }
    loss
}
