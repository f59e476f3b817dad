//! What the expert buys, and when. Troops cost upkeep from the day that they are bought, so it buys them only when the
//! main hero comes for them or the castle needs them.

use super::DayAssessment;
use super::investments::{Investment, Purchase};
use super::projection::recruitable_kinds;
use crate::games::realm::bots::ruler::castle::{CastleBudget, CastleDecision, CastlePlanner};
use crate::games::realm::bots::ruler::heroes::THREAT_DISTANCE;
use crate::games::realm::bots::ruler::{is_within, main_hero};
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::{ProjectId, Resources};

/// With this many times the price of an investment that must wait for tomorrow, it makes the next best today.
const RICH_FACTOR: i64 = 2;

pub(super) struct ExpertCastle<'a> {
    pub(super) castle: &'a CastlePlanner<'a>,
    pub(super) assessment: &'a DayAssessment,
    /// The best first.
    pub(super) investments: &'a [Investment],
}

impl ExpertCastle<'_> {
    pub(super) fn decide(&self) -> CastleDecision {
        let castle = self.castle;
        let is_legal = |&command: &Command| castle.view.accepts(command);
        let routine = castle.routine_command(castle.economy.population.tax, castle.economy.source.percent);
        if let Some(command) = routine.filter(is_legal) {
            return CastleDecision::Command(command);
        }
        let budget = castle.budget();
        let is_threatened = self.is_threatened();
        let troops_wanted = if is_threatened { i64::MAX } else { self.troops_wanted() };
        let goal = if is_threatened { None } else { self.goal(troops_wanted > 0) };
        let savings = goal.and_then(|goal| castle.price_in_gold(&self.cost(goal))).unwrap_or(0);
        let spare = CastleBudget { gold: budget.gold - savings, ..budget };
        let for_troops = if castle.settings.upkeep.is_barred() { spare.gold } else { spare.gold.min(troops_wanted) };
        // A forced project comes before a scout, but not before the only hero.
        let for_hiring = match castle.forced_project() {
            _ if is_threatened => 0,
            Some(_) if !castle.view.lord().heroes.is_empty() => spare.gold,
            _ => budget.gold,
        };
        let purchase = castle
            .hire(for_hiring)
            .filter(is_legal)
            .or_else(|| self.step_towards(goal?, budget.gold))
            .or_else(|| self.buy_troops(CastleBudget { gold: for_troops, ..budget }))
            .or_else(|| castle.sell_surplus(spare.gold));
        match purchase.filter(is_legal).or_else(|| castle.share_troops(self.assessment.garrison_percent)) {
            Some(command) => CastleDecision::Command(command),
            None => castle.idle(spare, goal.and_then(project_of)),
        }
    }

    /// Whether a hero in sight could take the castle.
    fn is_threatened(&self) -> bool {
        let view = self.castle.view;
        let assessment = self.assessment;
        let threats =
            view.rivals().filter(|(rival, _)| is_within(view, rival.cell, view.castle().cell, THREAT_DISTANCE));
        threats
            .map(|(rival, stats)| assessment.rival_strength(view, rival, &stats))
            .any(|it| it > assessment.standing_garrison_strength(view))
    }

    /// The gold that should go to troops now.
    fn troops_wanted(&self) -> i64 {
        let CastlePlanner { view, rules, .. } = *self.castle;
        let lord = view.lord();
        let is_main_hero_home = main_hero(lord).is_some_and(|hero| lord.heroes[hero].cell == view.castle().cell);
        if is_main_hero_home {
            return i64::MAX;
        }
        let all_troops = view.army_worth() + self.assessment.affordable_recruits(view);
        all_troops * self.assessment.garrison_percent / 100 - view.castle().guard.worth(rules)
    }

    /// What it saves for.
    fn goal(&self, needs_troops: bool) -> Option<Purchase> {
        if let Some(forced) = self.castle.forced_project() {
            return Some(Purchase::Project(forced));
        }
        let is_open = |investment: &&Investment| match investment.purchase {
            Purchase::Project(id) => !self.castle.must_wait_for_tomorrow(id),
            Purchase::Gear(..) => true,
        };
        let best = self.investments.first()?;
        let is_rich = self
            .castle
            .price_in_gold(&self.cost(best.purchase))
            .is_some_and(|price| RICH_FACTOR * price < self.castle.economy.gold());
        let chosen = if is_rich { self.investments.iter().find(is_open).unwrap_or(best) } else { best };
        (!needs_troops || chosen.rate_of_return >= self.assessment.weights.urgent_return).then_some(chosen.purchase)
    }

    fn cost(&self, purchase: Purchase) -> Resources {
        match purchase {
            Purchase::Project(id) => self.castle.rules.projects[id].cost,
            Purchase::Gear(gear, unit) => self.castle.view.forging_cost(gear, unit),
        }
    }

    fn step_towards(&self, purchase: Purchase, gold: i64) -> Option<Command> {
        match purchase {
            Purchase::Project(id) => self.castle.step_towards(id, gold),
            Purchase::Gear(gear, unit) => {
                self.castle.step_towards_paying(&self.cost(purchase), gold, Command::Forge(gear, unit))
            }
        }
    }

    fn buy_troops(&self, budget: CastleBudget) -> Option<Command> {
        let castle = self.castle;
        let CastlePlanner { view, rules, economy, .. } = *castle;
        if budget.gold <= 0 || castle.has_scout_at_home() {
            return None;
        }
        let mut troops = view.home_army().troops.iter();
        let upgradable = troops.find(|troop| castle.can_afford_upgrade(troop.unit, troop.count, budget));
        let kinds = recruitable_kinds(rules, economy);
        upgradable.map(|troop| Command::Upgrade(troop.unit)).or_else(|| castle.recruit(kinds, budget))
    }
}

fn project_of(purchase: Purchase) -> Option<ProjectId> {
    match purchase {
        Purchase::Project(id) => Some(id),
        Purchase::Gear(..) => None,
    }
}
