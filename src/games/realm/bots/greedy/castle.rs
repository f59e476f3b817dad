//! What the greedy strategy builds and buys, and in which order.

use super::merit::merit;
use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::ruler::castle::{AvailableProject, CastleBudget, CastleDecision, CastlePlanner};
use crate::games::realm::bots::ruler::hundredths_rounded_up;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::{GearId, Project, ProjectId, Resource, Service};

/// What the gear from a forge is expected to add to an army.
const FORGE_PERCENT: i64 = 4;

pub(super) struct GreedyCastle<'a> {
    pub(super) castle: &'a CastlePlanner<'a>,
}

impl GreedyCastle<'_> {
    pub(super) fn decide(&self) -> CastleDecision {
        let castle = self.castle;
        let is_legal = |&command: &Command| castle.view.accepts(command);
        let routine = castle.routine_command(self.wanted_tax(), castle.rules.magic.source_most_percent);
        if let Some(command) = routine.filter(is_legal) {
            return CastleDecision::Command(command);
        }
        let budget = castle.budget();
        let investment = castle.forced_project().or_else(|| self.best_investment());
        let improvement = self.best_army_improvement(budget.spare_upkeep);
        let savings = investment.map_or(0, |project| castle.rules.projects[project].cost[Resource::Gold]);
        let spare = CastleBudget { gold: budget.gold - savings, ..budget };
        let purchase = investment
            .and_then(|project| castle.step_towards(project, budget.gold))
            .or_else(|| castle.hire(spare.gold))
            .or_else(|| castle.step_towards(improvement?, spare.gold))
            .or_else(|| if castle.has_scout_at_home() { None } else { castle.recruit(castle.own_units(), spare) })
            .or_else(|| self.equip(spare))
            .or_else(|| castle.sell_surplus(spare.gold));
        match purchase.filter(is_legal).or_else(|| castle.share_troops(castle.settings.style.garrison_percent)) {
            Some(command) => CastleDecision::Command(command),
            None => castle.idle(spare, investment.or(improvement)),
        }
    }

    /// The highest that does the people no lasting harm.
    fn wanted_tax(&self) -> i64 {
        let people = &self.castle.rules.people;
        // What the last tax does to the people no longer matters.
        if self.castle.paydays_left <= 1 {
            return people.most_tax;
        }
        let harmless = people.usual_tax + people.mood_recovery / people.mood_per_coin.max(1);
        harmless.min(people.most_tax)
    }

    /// An upgrade or gear for the army in the castle.
    fn equip(&self, budget: CastleBudget) -> Option<Command> {
        for troop in &self.castle.view.home_army().troops {
            if self.castle.can_afford_upgrade(troop.unit, troop.count, budget) {
                return Some(Command::Upgrade(troop.unit));
            }
            if let Some(gear) = self.gear_to_forge(troop.unit, budget.gold) {
                return Some(Command::Forge(gear, troop.unit));
            }
        }
        None
    }

    /// Only a kind that no upgrade will replace gets gear.
    fn gear_to_forge(&self, unit: UnitId, gold: i64) -> Option<GearId> {
        let rules = self.castle.rules;
        if rules.battle[unit].upgrade.is_some() || !self.castle.economy.has_service(rules, Service::Forge) {
            return None;
        }
        rules.gear.ids().find(|&gear| {
            let cost = self.castle.view.forging_cost(gear, unit);
            self.castle.economy.gear_of(rules, unit).all(|fitted| fitted != gear)
                && self.castle.economy.can_pay(&cost)
                && cost[Resource::Gold] <= gold
        })
    }

    /// The building that pays for itself soonest, if that is soon enough.
    fn best_investment(&self) -> Option<ProjectId> {
        let most_weeks = self.castle.settings.style.payback_weeks.min(self.castle.paydays_left - 1);
        let paying = self.castle.available_projects().filter_map(|available| {
            let gain = self.weekly_gain(available.project);
            (gain > 0 && available.price <= gain * most_weeks).then(|| (available.id, 100 * available.price / gain))
        });
        paying.min_by_key(|&(_, payback_time)| payback_time).map(|(id, _)| id)
    }

    fn weekly_gain(&self, project: &Project) -> i64 {
        let trade = &self.castle.rules.trade;
        let population = &self.castle.economy.population;
        let mut gain =
            project.export + population.tax_at(self.castle.rules.people.usual_tax) * project.venue_percent / 100;
        // After the first weeks tax comes as goods, and without a market those fetch only a pedlar's price.
        let weeks_in_game = self.castle.paydays_left + self.castle.economy.ledger.len() as i64;
        if project.opens == Some(Service::Market) && weeks_in_game > trade.coin_weeks + 1 {
            gain += population.tax_at(population.tax) * (100 - trade.pedlar_percent) / 100;
        }
        gain
    }

    /// The cheapest project that the army needs: one that makes it better by more than its price, or one that gives
    /// more recruits when there is gold left over after buying all that wait.
    fn best_army_improvement(&self, spare_upkeep: i64) -> Option<ProjectId> {
        let army_worth = self.castle.view.army_worth();
        let gold_left_over = self.castle.economy.gold() - self.price_of_waiting_recruits();
        let is_needed = |&AvailableProject { id, project, price }: &AvailableProject<'_>| {
            (spare_upkeep > 0 && price <= gold_left_over && self.gives_more_recruits(id))
                || army_worth * self.army_gain_percent(project) / 100 > price
        };
        let cheapest = self.castle.available_projects().filter(is_needed).min_by_key(|available| available.price)?;
        Some(cheapest.id)
    }

    fn price_of_waiting_recruits(&self) -> i64 {
        let rules = self.castle.rules;
        self.castle
            .own_units()
            .filter(|&unit| self.castle.economy.can_recruit(rules, unit) && rules.battle[unit].upgrade_of.is_none())
            .map(|unit| self.castle.economy.recruits_waiting(rules, unit) * rules.battle[unit].price)
            .sum()
    }

    fn gives_more_recruits(&self, id: ProjectId) -> bool {
        self.castle.own_units().any(|unit| self.castle.rules.creature(unit).needs == Some(id))
            || (self.castle.rules.projects[id].growth_percent > 0 && self.castle.paydays_left > 0)
    }

    fn army_gain_percent(&self, project: &Project) -> i64 {
        let from_gear = if project.opens == Some(Service::Forge) { FORGE_PERCENT } else { 0 };
        hundredths_rounded_up(merit(self.castle.rules, &project.gives))
            + hundredths_rounded_up(merit(self.castle.rules, &project.teaches))
            + from_gear
    }
}
