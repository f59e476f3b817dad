//! Which buildings and studies the greedy strategy wants, and how it gets them.

use super::CastlePlanner;
use crate::games::realm::bots::greedy::hundredths_rounded_up;
use crate::games::realm::bots::greedy::merit::merit;
use crate::games::realm::bots::policy::Policy;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::{Project, ProjectId, Resource, Resources, Service};

/// What the gear from a forge is expected to add to an army.
const FORGE_PERCENT: i64 = 4;

/// A project whose requirements are met.
pub(super) struct AvailableProject<'a> {
    pub(super) id: ProjectId,
    pub(super) project: &'a Project,
    /// In gold, with the resources that would have to be bought.
    price: i64,
}

impl<'a> CastlePlanner<'a> {
    pub(super) fn available_projects(&self) -> impl Iterator<Item = AvailableProject<'a>> {
        self.rules.projects.ids().filter_map(|id| {
            let project = &self.rules.projects[id];
            if self.economy.has_finished(id)
                || project.is_found
                || self.settings.policy_for(project).is_barred()
                || self.economy.missing_requirement(self.rules, id).is_some()
            {
                return None;
            }
            Some(AvailableProject { id, project, price: self.price_in_gold(&project.cost)? })
        })
    }

    /// With the resources that would have to be bought. `None` if one cannot be.
    fn price_in_gold(&self, cost: &Resources) -> Option<i64> {
        let mut price = cost[Resource::Gold];
        for (resource, amount) in cost.entries() {
            let lacking = amount - self.economy.stock[resource];
            if resource != Resource::Gold && lacking > 0 {
                price += self.economy.buying_price(self.rules, resource, lacking as u32)?;
            }
        }
        Some(price)
    }

    pub(super) fn lacking_for(&self, id: ProjectId) -> Resources {
        self.economy.shortfall(&self.rules.projects[id].cost)
    }

    /// Buys a resource that a project lacks, or else builds it, if `gold` pays for all of that.
    pub(super) fn step_towards(&self, id: ProjectId, gold: i64) -> Option<Command> {
        let project = &self.rules.projects[id];
        let today = self.economy.today;
        let is_busy = if project.is_knowledge { today.has_studied } else { today.has_built };
        if is_busy || self.price_in_gold(&project.cost)? > gold {
            return None;
        }
        Some(match self.lacking_for(id).entries().next() {
            Some((resource, amount)) => Command::Buy(amount as u32, resource),
            None => Command::Build(id),
        })
    }

    /// What to build or study next for the projects that the settings force.
    pub(super) fn forced_project(&self) -> Option<ProjectId> {
        let (rules, settings) = (self.rules, self.settings);
        let is_overdone = |&id: &ProjectId| {
            let project = &rules.projects[id];
            settings.policy_for(project) == Policy::Extreme
                || (project.school.is_some() && settings.magic == Policy::Extreme)
        };
        let listed = settings.buildings.forced.iter().chain(&settings.studies.forced).copied();
        let forced = listed.chain(rules.projects.ids().filter(is_overdone));
        let mut next_steps = forced.filter(|&id| !self.economy.has_finished(id)).map(|id| self.first_step_to(id));
        next_steps.find(|&step| self.available_projects().any(|available| available.id == step))
    }

    /// The project itself, or one that it needs and that needs no other.
    pub(super) fn first_step_to(&self, id: ProjectId) -> ProjectId {
        let steps = std::iter::successors(Some(id), |&id| self.economy.missing_requirement(self.rules, id));
        steps.take(self.rules.projects.ids().len()).last().unwrap_or(id)
    }

    /// The building that pays for itself soonest, if that is soon enough.
    pub(super) fn best_investment(&self) -> Option<ProjectId> {
        let most_weeks = self.settings.style.payback_weeks.min(self.paydays_left - 1);
        let paying = self.available_projects().filter_map(|available| {
            let gain = self.weekly_gain(available.project);
            (gain > 0 && available.price <= gain * most_weeks).then(|| (available.id, 100 * available.price / gain))
        });
        paying.min_by_key(|&(_, payback_time)| payback_time).map(|(id, _)| id)
    }

    fn weekly_gain(&self, project: &Project) -> i64 {
        let trade = &self.rules.trade;
        let population = &self.economy.population;
        let mut gain = project.export + population.tax_at(self.rules.people.usual_tax) * project.venue_percent / 100;
        // After the first weeks tax comes as goods, and without a market those fetch only a pedlar's price.
        let weeks_in_game = self.paydays_left + self.economy.ledger.len() as i64;
        if project.opens == Some(Service::Market) && weeks_in_game > trade.coin_weeks + 1 {
            gain += population.tax_at(population.tax) * (100 - trade.pedlar_percent) / 100;
        }
        gain
    }

    /// The cheapest project that the army needs: one that makes it better by more than its price, or one that gives
    /// more recruits when there is gold left over after buying all that wait.
    pub(super) fn best_army_improvement(&self, spare_upkeep: i64) -> Option<ProjectId> {
        let army_worth = self.view.army_worth();
        let gold_left_over = self.economy.gold() - self.price_of_waiting_recruits();
        let is_needed = |&AvailableProject { id, project, price }: &AvailableProject<'_>| {
            (spare_upkeep > 0 && price <= gold_left_over && self.gives_more_recruits(id))
                || army_worth * self.army_gain_percent(project) / 100 > price
        };
        let cheapest = self.available_projects().filter(is_needed).min_by_key(|available| available.price)?;
        Some(cheapest.id)
    }

    fn price_of_waiting_recruits(&self) -> i64 {
        let rules = self.rules;
        self.own_units()
            .filter(|&unit| self.economy.can_recruit(rules, unit) && rules.battle[unit].upgrade_of.is_none())
            .map(|unit| self.economy.recruits_waiting(rules, unit) * rules.battle[unit].price)
            .sum()
    }

    fn gives_more_recruits(&self, id: ProjectId) -> bool {
        self.own_units().any(|unit| self.rules.creature(unit).needs == Some(id))
            || (self.rules.projects[id].growth_percent > 0 && self.paydays_left > 0)
    }

    fn army_gain_percent(&self, project: &Project) -> i64 {
        let from_gear = if project.opens == Some(Service::Forge) { FORGE_PERCENT } else { 0 };
        hundredths_rounded_up(merit(self.rules, &project.gives))
            + hundredths_rounded_up(merit(self.rules, &project.teaches))
            + from_gear
    }
}
