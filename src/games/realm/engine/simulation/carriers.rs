//! A carrier's turn. The tax collector brings the villages' tax to the castle, and the caravan takes the exports to
//! the trading post.

use super::routes::Area;
use super::walker_context::WalkerContext;
use super::{Activity, BountyTarget, SimulationEvent, Walker, WalkerKind};
use crate::games::realm::engine::economy::Income;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::rules::{Resource, Resources};

pub(super) struct CarrierTurn<'a> {
    pub(super) context: WalkerContext<'a>,
}

impl CarrierTurn<'_> {
    pub(super) fn play(&mut self) {
        let Walker { home, activity, is_indoors, .. } = *self.context.walker();
        self.context.walker_mut().activity = match activity {
            Activity::Outward(_) | Activity::Stay(_) | Activity::Homeward if !is_indoors && self.is_frightened() => {
                Activity::Rest(home)
            }
            // A carrier that is running home takes up its errand again as soon as it has an escort.
            Activity::Rest(_) if !is_indoors && self.is_escorted() => self.start_errand().unwrap_or(Activity::Homeward),
            Activity::Rest(_) | Activity::Homeward if self.context.walk_towards(home) => self.arrive_home(),
            Activity::Idle if self.context.rest() && self.may_set_out() => {
                self.start_errand().unwrap_or(Activity::Idle)
            }
            Activity::Outward(goal) if self.context.walk_towards(goal) => self.arrive_at(goal),
            Activity::Stay(until) if self.context.now() >= until && !self.waits_for_calm(until) => Activity::Homeward,
            unfinished => unfinished,
        };
    }

    fn is_caravan(&self) -> bool {
        self.context.walker().kind == WalkerKind::Caravan
    }

    /// Whether an adventurer who has taken a Rescue of this carrier is near a spot.
    fn has_escort_near(&self, at: Spot) -> bool {
        let simulation = &*self.context.simulation;
        let target = BountyTarget::Walker(self.context.walker().label());
        let area = Area { centre: at, radius: self.context.rules.simulation.bounty_kind(BountyKind::Rescue).radius };
        simulation
            .open_bounties()
            .filter(|bounty| bounty.kind == BountyKind::Rescue && bounty.target == target)
            .any(|rescue| simulation.has_taker_in(rescue, area))
    }

    fn is_escorted(&self) -> bool {
        self.has_escort_near(self.context.walker().at)
    }

    /// It fears an enemy in sight, unless it is escorted or its escort has stayed behind to fight that enemy.
    fn is_frightened(&self) -> bool {
        let Some(enemy) = self.context.enemies().nearest_in_sight() else { return false };
        !self.is_escorted() && !self.has_escort_near(self.context.simulation.walkers[enemy].at)
    }

    fn may_set_out(&self) -> bool {
        self.context.now() >= self.context.walker().next_action && !self.is_frightened()
    }

    /// An escorted caravan stays up to a day longer for enemies to leave the post, so that its escort can be paid.
    fn waits_for_calm(&self, since: u32) -> bool {
        let figures = &self.context.rules.simulation.bounties;
        let around = Area { centre: self.context.walker().at, radius: figures.clear_radius };
        self.is_caravan()
            && i64::from(self.context.now() - since) < figures.day_ticks
            && self.is_escorted()
            && self.context.enemies().nearest_in(around).is_some()
    }

    /// `None` if there is nothing to fetch or to take. A caravan that is at home loads the exports first.
    fn start_errand(&mut self) -> Option<Activity> {
        let side = self.context.lord();
        let outposts = &mut self.context.simulation.outposts[side];
        let carrier = &mut self.context.simulation.walkers[self.context.index];
        let is_caravan = carrier.kind == WalkerKind::Caravan;
        if is_caravan && carrier.cell == carrier.home {
            carrier.load += &std::mem::take(&mut outposts.exports);
        }
        let is_loaded = carrier.load != Resources::default();
        let goal = if is_caravan && is_loaded {
            outposts.trading_post
        } else if !is_caravan && !is_loaded {
            outposts.village_with_most_tax(self.context.rules)
        } else {
            None
        };
        goal.map(Activity::Outward)
    }

    fn arrive_at(&mut self, goal: CellId) -> Activity {
        if self.is_caravan() {
            self.deliver(Income::Exports);
        } else {
            let side = self.context.lord();
            let tax = self.context.simulation.outposts[side].empty_coffer(goal);
            self.context.walker_mut().load += &tax;
        }
        Activity::Stay(self.end_of_stay())
    }

    fn arrive_home(&mut self) -> Activity {
        self.context.walker_mut().is_indoors = true;
        self.context.walker_mut().next_action = self.end_of_stay();
        if !self.is_caravan() {
            self.deliver(Income::Tax);
        }
        Activity::Idle
    }

    fn end_of_stay(&self) -> u32 {
        self.context.now() + self.context.rules.simulation.npcs.stay_ticks as u32
    }

    fn deliver(&mut self, income: Income) {
        let side = self.context.lord();
        let by = self.context.walker().label();
        let load = std::mem::take(&mut self.context.walker_mut().load);
        if load != Resources::default() {
            self.context.economies[side].receive(&load, income);
            let event = SimulationEvent::Delivered { by, gold: load[Resource::Gold], goods: load[Resource::Goods] };
            (self.context.on_event)(event.told_to(side));
        }
    }
}
