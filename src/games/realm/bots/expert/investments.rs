//! Which building, study or gear would add most to the expert's outcome for its price.

use super::Situation;
use super::hero_outlook::HeroOutlook;
use super::projection::{Projector, base_kinds, best_recruitable};
use super::weights::share;
use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::ruler::castle::CastlePlanner;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::rules::{GearId, ProjectId, Resource, Resources, Service};

/// What returns less than this share of its price is not worth the risk of a wrong guess.
const LEAST_RETURN: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purchase {
    Project(ProjectId),
    Gear(GearId, UnitId),
}

/// The next step towards something that pays.
#[derive(Clone, Copy)]
pub(super) struct Investment {
    pub(super) purchase: Purchase,
    /// What the whole gains over other uses of its price, as a share of those.
    pub(super) rate_of_return: f64,
}

/// An economy as it would be after some purchases.
struct Scenario {
    economy: Economy,
    /// In gold, with the wares that they take.
    price: i64,
    first_step: Option<Purchase>,
}

struct InvestmentSearch<'a> {
    castle: &'a CastlePlanner<'a>,
    situation: &'a Situation,
    projector: Projector<'a>,
}

/// The best first.
pub(super) fn investments(castle: &CastlePlanner<'_>, situation: &Situation) -> Vec<Investment> {
    let CastlePlanner { view, rules, economy, settings, .. } = *castle;
    let bonuses = situation.main_plan().map(|plan| plan.outlook.stats.bonuses).unwrap_or_default();
    let minds_upkeep = !settings.upkeep.is_barred();
    let projector = Projector::new(view, &situation.horizon, &settings.weights, bonuses, minds_upkeep);
    let search = InvestmentSearch { castle, situation, projector };
    let as_it_is = search.outcome(&search.unchanged());
    let gold_as_it_is = search.projector.outcome(economy, 0);
    let unfinished = rules.projects.ids().filter(|&id| !economy.has_finished(id));
    let projects = unfinished.filter_map(|id| search.with_project(id)).filter(|it| search.pays_back_in_time(it));
    let mut investments = Vec::new();
    for scenario in projects.chain(search.gear_scenarios()) {
        // Gold is worth less when there is little else to spend it on.
        let forgone = gold_as_it_is - search.projector.outcome(economy, scenario.price);
        let rate_of_return = (search.outcome(&scenario) - as_it_is) / forgone.max(1.0);
        if let Some(purchase) = scenario.first_step.filter(|_| rate_of_return >= LEAST_RETURN) {
            investments.push(Investment { purchase, rate_of_return });
        }
    }
    investments.sort_by(|a, b| b.rate_of_return.total_cmp(&a.rate_of_return));
    investments
}

impl InvestmentSearch<'_> {
    fn unchanged(&self) -> Scenario {
        Scenario { economy: self.castle.economy.clone(), price: 0, first_step: None }
    }

    /// Wares in store count for what they would fetch. `None` if one that is lacking cannot be bought.
    fn price(&self, cost: &Resources) -> Option<i64> {
        let CastlePlanner { rules, economy, .. } = *self.castle;
        let in_store = cost.entries().filter(|&(resource, _)| resource != Resource::Gold).map(|(resource, amount)| {
            economy.selling_price(rules, resource, amount.min(economy.stock[resource]) as u32).unwrap_or(0)
        });
        Some(self.castle.price_in_gold(cost)? + in_store.sum::<i64>())
    }

    /// With all that the project needs. `None` if one of those cannot be had.
    fn with_project(&self, goal: ProjectId) -> Option<Scenario> {
        let CastlePlanner { rules, settings, .. } = *self.castle;
        let mut scenario = self.unchanged();
        for _ in rules.projects.ids() {
            let step = scenario.economy.first_step_to(rules, goal);
            let project = &rules.projects[step];
            if project.is_found || settings.policy_for(project).is_barred() {
                return None;
            }
            scenario.price += self.price(&project.cost)?;
            scenario.first_step.get_or_insert(Purchase::Project(step));
            scenario.economy.projects.push(step);
            if step == goal {
                return Some(scenario);
            }
        }
        None
    }

    fn pays_back_in_time(&self, scenario: &Scenario) -> bool {
        let income = |economy| self.projector.weekly_income(economy, 1);
        let gain = income(&scenario.economy) - income(self.castle.economy);
        gain <= 0.0 || scenario.price as f64 <= gain * self.castle.settings.style.payback_weeks as f64
    }

    /// Each piece of gear for each kind that the castle recruits, with a forge if there is none yet.
    fn gear_scenarios(&self) -> Vec<Scenario> {
        let CastlePlanner { view, rules, economy, .. } = *self.castle;
        let forge = rules.projects.ids().find(|&id| rules.projects[id].opens == Some(Service::Forge));
        let kinds = base_kinds(rules).filter_map(|base| best_recruitable(rules, economy, base));
        let mut scenarios = Vec::new();
        // Gear does not pass to an upgrade.
        for unit in kinds.filter(|&unit| rules.battle[unit].upgrade.is_none()) {
            for gear in rules.gear.ids().filter(|&gear| economy.gear_of(rules, unit).all(|worn| worn != gear)) {
                let has_forge = economy.has_service(rules, Service::Forge);
                let with_forge =
                    if has_forge { Some(self.unchanged()) } else { forge.and_then(|id| self.with_project(id)) };
                if let (Some(mut scenario), Some(price)) = (with_forge, self.price(&view.forging_cost(gear, unit))) {
                    scenario.price += price;
                    scenario.first_step.get_or_insert(Purchase::Gear(gear, unit));
                    scenario.economy.fit_gear(gear, unit);
                    scenarios.push(scenario);
                }
            }
        }
        scenarios
    }

    fn outcome(&self, Scenario { economy, price, .. }: &Scenario) -> f64 {
        self.projector.outcome(economy, *price) + self.main_hero_worth(economy) + self.walls_worth(economy)
    }

    /// Once it has been home for its lessons.
    fn main_hero_worth(&self, economy: &Economy) -> f64 {
        let rules = self.castle.rules;
        let Some(plan) = self.situation.main_plan() else { return 0.0 };
        let mut outlook = HeroOutlook::new(rules, plan.outlook.prospects, &plan.hero, economy);
        for &project in &economy.projects[self.castle.economy.projects.len()..] {
            outlook.stats.bonuses += &rules.projects[project].teaches;
        }
        outlook.worth(rules) / plan.outlook.army_quality(rules, &plan.outlook.stats.bonuses)
    }

    /// Walls let a smaller garrison do.
    fn walls_worth(&self, economy: &Economy) -> f64 {
        let Some(plan) = self.situation.main_plan() else { return 0.0 };
        let quality = |economy| super::defence::garrison_quality(self.castle.rules, economy);
        let garrison = plan.outlook.prospects.army * share(self.situation.garrison_percent);
        garrison * quality(economy) / quality(self.castle.economy)
    }
}
