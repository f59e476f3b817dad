//! Which building, study or gear would add most to the expert's outcome for its price.

use super::DayAssessment;
use super::hero_outlook::HeroOutlook;
use super::projection::{Projection, Projector, recruitable_kinds, with_project};
use super::weights::share;
use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::ruler::castle::CastlePlanner;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::rules::{GearId, ProjectId, Resource, Resources, Service};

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
struct EconomyScenario {
    economy: Economy,
    /// In gold, with the wares that they take.
    price: i64,
    first_step: Option<Purchase>,
}

struct InvestmentSearch<'a> {
    castle: &'a CastlePlanner<'a>,
    assessment: &'a DayAssessment,
    projector: Projector<'a>,
    /// These two are of the economy as it is.
    projection: Projection,
    unprojected: f64,
}

/// The best first.
pub(super) fn investments(castle: &CastlePlanner<'_>, assessment: &DayAssessment) -> Vec<Investment> {
    let CastlePlanner { view, rules, economy, settings, .. } = *castle;
    let bonuses = assessment.main_appraisal().map(|appraisal| appraisal.expected.stats.bonuses).unwrap_or_default();
    let minds_upkeep = !settings.upkeep.is_barred();
    let projector = Projector::new(view, &assessment.horizon, &settings.weights, bonuses, minds_upkeep);
    let projection = projector.project(economy);
    let search = InvestmentSearch { castle, assessment, projector, projection, unprojected: 0.0 };
    let search = InvestmentSearch { unprojected: search.unprojected_worth(economy), ..search };
    let unfinished = rules.projects.ids().filter(|&id| !economy.has_finished(id));
    let scenarios = unfinished.filter_map(|id| search.project_scenario(id)).chain(search.gear_scenarios());
    let mut investments: Vec<Investment> = scenarios.filter_map(|scenario| search.appraise(&scenario)).collect();
    investments.sort_by(|a, b| b.rate_of_return.total_cmp(&a.rate_of_return));
    investments
}

impl InvestmentSearch<'_> {
    fn unchanged(&self) -> EconomyScenario {
        EconomyScenario { economy: self.castle.economy.clone(), price: 0, first_step: None }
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
    fn project_scenario(&self, goal: ProjectId) -> Option<EconomyScenario> {
        let CastlePlanner { rules, settings, economy: present, .. } = *self.castle;
        let economy = with_project(rules, settings, present, goal)?;
        let steps = &economy.projects[present.projects.len()..];
        let price = steps.iter().map(|&step| self.price(&rules.projects[step].cost)).sum::<Option<i64>>()?;
        Some(EconomyScenario { first_step: steps.first().copied().map(Purchase::Project), price, economy })
    }

    /// `None` unless it pays.
    fn appraise(&self, EconomyScenario { economy, price, first_step }: &EconomyScenario) -> Option<Investment> {
        let Self { projector, assessment, .. } = self;
        let projection = projector.project(economy);
        let added_income = projection.weekly_income - self.projection.weekly_income;
        if added_income > 0.0 && *price as f64 > added_income * self.castle.settings.style.payback_weeks as f64 {
            return None;
        }
        let after_paying = projector.outcome(&self.projection, *price);
        // Gold is worth less when there is little else to spend it on.
        let forgone = (projector.outcome(&self.projection, 0) - after_paying).max(1.0);
        let projected = projector.outcome(&projection, *price) - after_paying;
        let returned = projected + self.unprojected_worth(economy) - self.unprojected;
        // Gold can be put to work until the game ends: the price for all of that time, and further income for half.
        let interest = assessment.weights.interest * assessment.horizon.weeks();
        let compounding = if added_income > 0.0 { 1.0 + interest / 2.0 } else { 1.0 };
        let rate_of_return = compounding * returned / ((1.0 + interest) * forgone) - 1.0;
        first_step.filter(|_| rate_of_return > 0.0).map(|purchase| Investment { purchase, rate_of_return })
    }

    /// Each piece of gear for each kind that the castle recruits, with a forge if there is none yet.
    fn gear_scenarios(&self) -> Vec<EconomyScenario> {
        let CastlePlanner { view, rules, economy, .. } = *self.castle;
        let forge = rules.projects.ids().find(|&id| rules.projects[id].opens == Some(Service::Forge));
        let kinds = recruitable_kinds(rules, economy);
        let mut scenarios = Vec::new();
        // Gear does not pass to an upgrade.
        for unit in kinds.filter(|&unit| rules.battle[unit].upgrade.is_none()) {
            for gear in rules.gear.ids().filter(|&gear| economy.gear_of(rules, unit).all(|worn| worn != gear)) {
                let has_forge = economy.has_service(rules, Service::Forge);
                let with_forge =
                    if has_forge { Some(self.unchanged()) } else { forge.and_then(|id| self.project_scenario(id)) };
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

    /// What a projection leaves out.
    fn unprojected_worth(&self, economy: &Economy) -> f64 {
        self.main_hero_worth(economy) + self.walls_worth(economy)
    }

    /// With the lessons that the new projects would teach it in the castle.
    fn main_hero_worth(&self, economy: &Economy) -> f64 {
        let rules = self.castle.rules;
        let Some(appraisal) = self.assessment.main_appraisal() else { return 0.0 };
        let mut outlook = HeroOutlook::new(rules, appraisal.expected.prospects, &appraisal.hero, economy);
        for &project in &economy.projects[self.castle.economy.projects.len()..] {
            outlook.add(rules, &rules.projects[project].teaches);
        }
        outlook.worth / appraisal.expected.army_quality(rules, &appraisal.expected.stats.bonuses)
    }

    /// Walls let a smaller garrison do.
    fn walls_worth(&self, economy: &Economy) -> f64 {
        let Some(appraisal) = self.assessment.main_appraisal() else { return 0.0 };
        let quality = |economy| super::defence::garrison_quality(self.castle.rules, economy);
        let garrison = appraisal.expected.prospects.army * share(self.assessment.garrison_percent);
        garrison * quality(economy) / quality(self.castle.economy)
    }
}
