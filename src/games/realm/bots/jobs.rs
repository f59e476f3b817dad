//! The work that a greedy ruler has for its adventurers, and what each job is worth to it in gold.

use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::{BountyKind, StrongholdKindId};
use crate::games::realm::engine::simulation::{TargetRef, Walker, WalkerKind};

/// The chance, in percent, that a raider in sight is bound for the building nearest to it.
const NEAREST_IS_SACKED: i64 = 50;
/// That a carrier's trip meets a raider: one that is in sight within a trip's length, and each raid of a day.
const AMBUSH: [i64; 2] = [30, 12];

#[derive(Clone, Copy)]
pub(super) struct Job {
    pub(super) kind: BountyKind,
    pub(super) target: TargetRef,
    pub(super) gain: i64,
    /// About how long it takes, which sets its deadline.
    pub(super) ticks: i64,
}

/// What a lord knows of the dangers to its buildings and carriers.
pub(super) struct Outlook<'a> {
    view: View<'a>,
    rules: &'a PublicRules,
    pub(super) strongholds: Vec<(&'a Walker, StrongholdKindId)>,
    raiders: Vec<(&'a Walker, StrongholdKindId)>,
    carriers: Vec<&'a Walker>,
    /// Those that raiders go for, each with what a sack would cost.
    buildings: Vec<(Spot, i64)>,
    /// The raids to expect in a hundred days.
    raids: i64,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(view: View<'a>) -> Self {
        let (rules, simulation) = (view.rules(), &view.rules().simulation);
        let (mut strongholds, mut raiders, mut carriers) = (Vec::new(), Vec::new(), Vec::new());
        for walker in view.walkers() {
            match walker.kind {
                WalkerKind::Stronghold(lair) => strongholds.push((walker, lair)),
                WalkerKind::Raider(lair) => raiders.push((walker, lair)),
                _ if walker.is_carrier() && walker.lord == Some(view.side()) => carriers.push(walker),
                _ => {}
            }
        }
        let is_peace = i64::from(view.tick()) + simulation.bounties.day_ticks < simulation.raids.peace_ticks;
        let pace = |&(_, lair): &(&Walker, StrongholdKindId)| {
            100 * simulation.bounties.day_ticks / simulation.strongholds[lair].figures.raid_ticks
        };
        let raids = if is_peace { 0 } else { strongholds.iter().map(pace).sum() };
        let exposed = view.buildings(view.side()).filter(|building| building.0 != view.castle().cell);
        let buildings = exposed.map(|(cell, _)| (view.grid().spot(cell), sack(view, cell))).collect();
        Self { view, rules, strongholds, raiders, carriers, buildings, raids }
    }

    /// All but scouting, the best first.
    pub(super) fn jobs(&self) -> Vec<Job> {
        let expeditions = self.strongholds.iter().map(|&(stronghold, lair)| self.expedition(stronghold, lair));
        let hunts = self.raiders.iter().map(|&(raider, lair)| self.hunt(raider, lair));
        let watches = self.buildings.iter().map(|&(at, loss)| self.watch(at, loss));
        let escorts = self.carriers.iter().map(|carrier| self.escort(carrier));
        let mut jobs: Vec<Job> =
            expeditions.chain(hunts).chain(watches).chain(escorts).filter(|job| job.gain > 0).collect();
        jobs.sort_by_key(|job| -job.gain);
        jobs
    }

    fn spoils(&self, gold: i64) -> i64 {
        gold * self.rules.simulation.adventurers.spoils_percent / 100
    }

    fn usual_sack(&self) -> i64 {
        self.buildings.iter().map(|building| building.1).sum::<i64>() / self.buildings.len().max(1) as i64
    }

    /// The hoard, and the raids that stop until the stronghold rises again.
    fn expedition(&self, stronghold: &Walker, lair: StrongholdKindId) -> Job {
        let (simulation, figures) = (&self.rules.simulation, &self.rules.simulation.strongholds[lair].figures);
        let left = self.rules.general.max_days * simulation.bounties.day_ticks - i64::from(self.view.tick());
        let calm = if simulation.raids.rebuild_ticks > 0 {
            left.min(simulation.raids.rebuild_ticks + simulation.raids.peace_ticks)
        } else {
            left
        };
        let gain = self.spoils(figures.hoard) + self.usual_sack() * calm / figures.raid_ticks / 2;
        Job { kind: BountyKind::Kill, target: TargetRef::On(stronghold.id), gain, ticks: i64::MAX }
    }

    fn hunt(&self, raider: &Walker, lair: StrongholdKindId) -> Job {
        let gain = self.spoils(self.rules.simulation.strongholds[lair].figures.raider_gold) + self.usual_sack() / 2;
        Job { kind: BountyKind::Kill, target: TargetRef::On(raider.id), gain, ticks: 1 }
    }

    fn watch(&self, at: Spot, loss: i64) -> Job {
        let rules = &self.rules.simulation.bounties;
        let is_bound_here = |&&(raider, _): &&(&Walker, StrongholdKindId)| {
            self.buildings.iter().all(|other| raider.distance(other.0) >= raider.distance(at))
                && raider.distance(at) * raider.stats.pace <= rules.watch_ticks
        };
        let by_chance = self.raids * rules.watch_ticks / rules.day_ticks / self.buildings.len() as i64;
        let percent = by_chance + NEAREST_IS_SACKED * self.raiders.iter().filter(is_bound_here).count() as i64;
        Job {
            kind: BountyKind::Defend,
            target: TargetRef::At(at),
            gain: loss * percent.min(100) / 100,
            ticks: 2 * rules.watch_ticks,
        }
    }

    /// Only a trip that is still to begin is long enough to earn the reward.
    fn escort(&self, carrier: &Walker) -> Job {
        let (estate, simulation) = (self.view.outposts(), &self.rules.simulation);
        let (load, way) = if carrier.kind == WalkerKind::Caravan {
            (self.rules.worth_of(&estate.exports), simulation.npcs.post_distance)
        } else {
            let coffers = estate.villages.iter().map(|village| self.rules.worth_of(&village.coffer));
            (coffers.max().unwrap_or(0), simulation.npcs.village_distance)
        };
        let near = self.raiders.iter().filter(|raider| raider.0.distance(carrier.at) <= 2 * way).count() as i64;
        let percent = (AMBUSH[0] * near + AMBUSH[1] * self.raids / 100).min(100);
        let ticks = 4 * way * carrier.stats.pace;
        Job { kind: BountyKind::Rescue, target: TargetRef::On(carrier.id), gain: load * percent / 100, ticks }
    }
}

/// What the lord would lose if the building on a cell were sacked.
fn sack(view: View<'_>, cell: CellId) -> i64 {
    let (rules, raids, population) = (view.rules(), &view.rules().simulation.raids, &view.lord().economy.population);
    let villages = view.outposts().villages.iter().zip(population.settlements.iter().skip(1));
    let tax = villages.filter(|(village, _)| village.cell == cell).map(|(outpost, village)| {
        rules.worth_of(&outpost.coffer) + village.people * population.tax * raids.sack_wealth / 100
    });
    let stolen = view
        .site(cell)
        .and_then(|site| view.yields(site))
        .map_or(0, |yields| rules.worth_of(yields) * raids.stolen_days);
    raids.sack_gold + tax.sum::<i64>() + stolen
}
