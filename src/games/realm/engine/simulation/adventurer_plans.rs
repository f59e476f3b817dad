//! How an adventurer who is not busy chooses what to do next.

use std::cmp::Reverse;

use super::enemies::EnemyFinder;
use super::routes::Area;
use super::walker_context::WalkerContext;
use super::{Activity, BountyId, Opinion, OpinionContext, Simulation, Stance, Walker, Wish};
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::map::{CellId, MapState, Spot};
use crate::games::realm::engine::rules::PublicRules;

/// How many random spots are tried as the goal of a stroll.
const TRIES: usize = 6;
/// A Warning can leave so little room that a few tries would keep missing it.
const TRIES_BESIDE_A_WARNING: usize = 60;
/// The curiosity that doubles the radius of a stroll.
const CURIOSITY_TO_DOUBLE_STROLL: i64 = 200;

pub(super) enum AdventurerPlan {
    TakeBounty(BountyId),
    Start(Activity),
    CarryOn,
}

/// What an adventurer makes of its lord's open bounties.
#[derive(Default)]
struct BountyReview {
    /// The most appealing one that it is willing to take. Of equals, the oldest.
    best: Option<BountyId>,
    /// How many potions it must have to dare one that appeals to it, if it can pay for them.
    potions_needed: Option<i64>,
    /// Whether only its wounds keep it from one.
    needs_rest: bool,
}

/// Decides for one adventurer, and changes nothing but the dice.
#[derive(Clone, Copy)]
pub(super) struct AdventurerPlanner<'a> {
    rules: &'a PublicRules,
    simulation: &'a Simulation,
    map: &'a MapState,
    enemies: EnemyFinder<'a>,
    walker: &'a Walker,
    lord: Side,
}

impl<'a> AdventurerPlanner<'a> {
    pub(super) fn new(context: &'a WalkerContext<'_>) -> Self {
        Self {
            rules: context.rules,
            simulation: context.simulation,
            map: context.map,
            enemies: context.enemies(),
            walker: context.walker(),
            lord: context.lord(),
        }
    }

    fn opinions(self) -> OpinionContext<'a> {
        OpinionContext { rules: self.rules, simulation: self.simulation, map: self.map }
    }

    /// A bounty interrupts any activity, and something urgent interrupts a stroll.
    pub(super) fn decide(self, dice: &mut Dice) -> AdventurerPlan {
        let review = self.review_bounties();
        if let Some(bounty) = review.best {
            return AdventurerPlan::TakeBounty(bounty);
        }
        match self.walker.activity {
            Activity::Idle => {
                AdventurerPlan::Start(self.urgent_activity(&review).unwrap_or_else(|| self.pastime(dice)))
            }
            Activity::Roam(_) => self.urgent_activity(&review).map_or(AdventurerPlan::CarryOn, AdventurerPlan::Start),
            _ => AdventurerPlan::CarryOn,
        }
    }

    fn review_bounties(self) -> BountyReview {
        let least_appeal = self.rules.simulation.choice.least_appeal;
        let mut review = BountyReview::default();
        let mut best = None;
        for (id, bounty) in self.simulation.open_bounties_of(self.lord) {
            // A bounty whose target has died in this tick is still open, but it is too late to earn a share.
            if bounty.target.walker().is_some_and(|target| self.simulation.walker(target.id).is_none()) {
                continue;
            }
            let Opinion { stance, appeal, .. } = self.opinions().opinion(self.walker, bounty);
            match stance {
                Stance::Willing => best = best.max(Some((appeal.total(), Reverse(id)))),
                Stance::Wary(Wish::Potions { more, can_pay: true }) if appeal.total() >= least_appeal => {
                    review.potions_needed = review.potions_needed.max(Some(self.walker.profile.potions + more));
                }
                Stance::Wary(Wish::Rest) if appeal.total() + appeal.wounds >= least_appeal => review.needs_rest = true,
                _ => {}
            }
        }
        review.best = best.map(|(_, Reverse(id))| id);
        review
    }

    /// Resting, buying potions for a bounty, or chasing an enemy in sight.
    fn urgent_activity(self, review: &BountyReview) -> Option<Activity> {
        let figures = &self.rules.simulation.adventurers;
        if review.needs_rest || self.walker.health_percent() < figures.rest_percent {
            return Some(Activity::Rest(self.rest_site()));
        }
        if let Some(potions) = review.potions_needed {
            return Some(Activity::Shop { at: self.rest_site(), potions });
        }
        if self.is_shaken() {
            return None;
        }
        let enemy = &self.simulation.walkers[self.enemies.nearest_in_sight()?];
        let until = self.simulation.tick + figures.chase_ticks as u32;
        self.opinions().dares_attack(self.walker, enemy).then_some(Activity::Chase { enemy: enemy.id, until })
    }

    /// Shopping, attacking a stronghold, or a stroll near the castle. With nowhere to stroll, it stays indoors.
    fn pastime(self, dice: &mut Dice) -> Activity {
        let figures = &self.rules.simulation.adventurers;
        if self.walker.wants_to_shop(self.rules) {
            return Activity::Shop { at: self.rest_site(), potions: figures.usual_potions };
        }
        if let Some(stronghold) = self.stronghold_to_assault() {
            return Activity::Assault(stronghold.id);
        }
        let curiosity = self.walker.personality(self.rules).figures.curiosity;
        let radius = figures.roam_radius + figures.roam_radius * curiosity / CURIOSITY_TO_DOUBLE_STROLL;
        match self.random_goal_in(Area { centre: self.map.grid.spot(self.walker.home), radius }, dice) {
            Some(goal) => Activity::Roam(goal),
            None => Activity::Rest(self.rest_site()),
        }
    }

    /// The nearest known stronghold that it dares to attack, if its personality attacks strongholds unpaid.
    fn stronghold_to_assault(self) -> Option<&'a Walker> {
        if !self.walker.personality(self.rules).raids || self.is_shaken() {
            return None;
        }
        self.simulation
            .strongholds()
            .filter(|stronghold| self.map.fog[self.lord].is_explored(stronghold.cell))
            .filter(|stronghold| self.opinions().dares_attack(self.walker, stronghold))
            .min_by_key(|stronghold| self.walker.distance(stronghold.at))
    }

    /// Another cell that the adventurer can walk to and is not warned off, if a few tries find one.
    pub(super) fn random_goal_in(self, area: Area, dice: &mut Dice) -> Option<CellId> {
        let here = self.walker.cell;
        let mut has_met_a_warning = false;
        for tried in 0..TRIES_BESIDE_A_WARNING {
            if tried == TRIES && !has_met_a_warning {
                break;
            }
            let Some(spot) = random_spot_in(area, dice) else { continue };
            if self.simulation.is_warned_off(self.rules, self.walker, spot) {
                has_met_a_warning = true;
            } else if let Some(cell) = self.map.grid.cell(spot)
                && cell != here
                && self.simulation.routes.connects(here, cell)
            {
                return Some(cell);
            }
        }
        None
    }

    fn is_shaken(self) -> bool {
        self.simulation.tick < self.walker.profile.shaken_until
    }

    fn rest_site(self) -> CellId {
        self.simulation.nearest_rest_site(self.map, self.walker)
    }
}

/// `None` if a coordinate comes out negative.
fn random_spot_in(area: Area, dice: &mut Dice) -> Option<Spot> {
    let mut random_near = |centre: u16| {
        let offset = i64::from(dice.roll(2 * area.radius as u32 + 1)) - area.radius;
        u16::try_from(i64::from(centre) + offset).ok()
    };
    let x = random_near(area.centre.x)?;
    let y = random_near(area.centre.y)?;
    Some(Spot { x, y, level: 0 })
}
