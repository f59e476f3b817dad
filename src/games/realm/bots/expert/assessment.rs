//! What the expert has worked out about today: how long the game will last, its heroes' appraisals, and its defence.

use super::decrees::usual_source;
use super::defence::{self, defenders_strength};
use super::hero_appraisal::HeroAppraisal;
use super::hero_outlook::{HeroOutlook, Prospects};
use super::horizon::Horizon;
use super::projection::{base_kinds, recruitable_kinds, with_gear, with_project};
use super::strength::army_strength;
use super::weights::{ExpertWeights, share};
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::economy::{Economy, ManaSource};
use crate::games::realm::engine::heroes::{Hero, HeroStats};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::{Phase, View};

/// The share of the income to come that will end up as troops of the main hero.
const INCOME_FOR_MAIN_ARMY: f64 = 0.6;
/// This much stays at home even in an assault, against scouts.
const LEAST_GARRISON_PERCENT: i64 = 10;

#[derive(Default)]
pub(super) struct DayAssessment {
    day: u32,
    project_count: usize,
    pub(super) weights: ExpertWeights,
    pub(super) horizon: Horizon,
    /// In the order of the roster, so the main hero's is the first.
    appraisals: Vec<HeroAppraisal>,
    pub(super) garrison_percent: i64,
}

impl DayAssessment {
    /// Returns whether the day or the projects have changed.
    pub(super) fn update(&mut self, view: View<'_>, settings: &StrategySettings) -> bool {
        let lord = view.lord();
        let is_outdated = (self.day, self.project_count) != (view.day(), lord.economy.projects.len());
        if is_outdated || self.appraisals.is_empty() {
            self.day = view.day();
            self.project_count = lord.economy.projects.len();
            self.weights = settings.weights;
            self.horizon = Horizon::new(view, settings.style.attack_day, &self.weights);
            self.appraisals.clear();
        }
        // The points are spread by an appraisal of the hero as it began.
        let is_spreading_points = view.phase() == Phase::Attributes;
        self.appraisals.truncate(lord.heroes.len());
        for (index, hero) in lord.heroes.iter().enumerate() {
            if index == self.appraisals.len() {
                self.appraisals.push(self.new_appraisal(view, settings, hero, index == 0));
            } else if !is_spreading_points && !self.appraisals[index].still_fits(hero) {
                self.appraisals[index] = self.new_appraisal(view, settings, hero, index == 0);
            }
        }
        if is_outdated {
            self.garrison_percent = self.needed_garrison_percent(view, settings).max(settings.style.garrison_percent);
        }
        is_outdated
    }

    pub(super) fn main_appraisal(&self) -> Option<&HeroAppraisal> {
        self.appraisals.first()
    }

    /// For one of the lord's own heroes.
    pub(super) fn appraisal(&self, hero: &Hero) -> &HeroAppraisal {
        self.appraisals
            .iter()
            .find(|appraisal| appraisal.hero.number == hero.number)
            .expect("each hero has an appraisal")
    }

    fn new_appraisal(
        &self,
        view: View<'_>,
        settings: &StrategySettings,
        hero: &Hero,
        is_main_hero: bool,
    ) -> HeroAppraisal {
        let prospects = self.prospects(view, settings, is_main_hero);
        let economy = view.lord().economy;
        let studied = if is_main_hero { with_best_school(view, settings, prospects, hero) } else { None };
        HeroAppraisal::new(view.rules(), prospects, hero, economy, studied.unwrap_or_else(|| economy.clone()))
    }

    fn prospects(&self, view: View<'_>, settings: &StrategySettings, is_main_hero: bool) -> Prospects {
        let rules = view.rules();
        let economy = view.lord().economy;
        let weights = self.weights;
        // Of a week's recruits. The price and the health start at 1, since they are divisors.
        let mut price = 1.0;
        let mut health = 1.0;
        let mut shooters_price = 0.0;
        for unit in base_kinds(rules).filter(|&unit| Some(rules.battle[unit].race) == economy.race) {
            let kind = &rules.battle[unit];
            let growth = rules.creature(unit).growth as f64;
            price += growth * kind.price as f64;
            health += growth * kind.stats.health as f64;
            if kind.stats.is_shooter() {
                shooters_price += growth * kind.price as f64;
            }
        }
        let weekly_income = i64::from(DAYS_IN_A_WEEK) * view.daily_income().gold() + view.weekly_income().gold();
        let to_come = economy.gold() as f64 + self.horizon.weeks() * weekly_income as f64;
        let source = settings.source.map_or(usual_source(view), |percent| ManaSource { percent, ..economy.source });
        Prospects {
            days: self.horizon.days,
            army: view.army_worth() as f64 * share(100 - self.garrison_percent) + INCOME_FOR_MAIN_ARMY * to_come,
            shooter_share: shooters_price / price,
            health_price: price / health,
            day_worth: rules.worth.day as f64 * if is_main_hero { weights.main_day } else { weights.scout_day },
            fights: is_main_hero,
            source,
            hero_count: settings.style.wanted_heroes as i64,
            magic_factor: settings.magic.factor() as f64,
            weights,
        }
    }

    /// What keeps the castle safe, or less if the main hero could take the enemy's with the rest.
    fn needed_garrison_percent(&self, view: View<'_>, settings: &StrategySettings) -> i64 {
        let rules = view.rules();
        let main_hero = self.main_appraisal();
        // The rival is taken to be like the main hero, but to cast even if this lord is barred from magic.
        let rival_quality = main_hero.map_or(1.0, |hero| field_quality(view, &hero.present, Some(&hero.present)));
        let garrison_quality = defence::garrison_quality(rules, view.lord().economy);
        let safe_percent = defence::garrison_percent(garrison_quality, rival_quality, self.weights.caution);
        let Some(target) = view.enemy_castle().filter(|_| view.day() >= settings.style.attack_day) else {
            return safe_percent;
        };
        let own_quality = main_hero.map_or(1.0, |hero| field_quality(view, &hero.present, hero.caster()));
        let for_assault = self.weights.assault * self.enemy_castle_strength(view, target) as f64 / own_quality;
        let all_troops = (view.army_worth() + self.affordable_recruits(view)).max(1) as f64;
        let spare_percent = (100.0 * (1.0 - for_assault / all_troops)) as i64;
        if spare_percent >= LEAST_GARRISON_PERCENT { spare_percent.min(safe_percent) } else { safe_percent }
    }

    /// The price of the recruits that wait, as far as the gold goes.
    pub(super) fn affordable_recruits(&self, view: View<'_>) -> i64 {
        let rules = view.rules();
        let economy = view.lord().economy;
        let kinds = recruitable_kinds(rules, economy);
        let waiting: i64 = kinds.map(|unit| economy.recruits_waiting(rules, unit) * rules.battle[unit].price).sum();
        waiting.min(economy.gold())
    }

    /// With the spells that it has today.
    pub(super) fn strength(&self, view: View<'_>, hero: &Hero, stats: &HeroStats) -> i64 {
        strength_with(view, hero, stats, self.appraisal(hero).caster())
    }

    /// A rival's spells cannot be seen, so they are taken to be those that the main hero expects to have.
    pub(super) fn rival_strength(&self, view: View<'_>, hero: &Hero, stats: &HeroStats) -> i64 {
        strength_with(view, hero, stats, self.main_appraisal().map(|appraisal| &appraisal.expected))
    }

    /// Without the recruits that could still be bought.
    pub(super) fn standing_garrison_strength(&self, view: View<'_>) -> i64 {
        let lord = view.lord();
        defenders_strength(view.rules(), lord.economy, &view.castle().guard, lord.heroes.common) as i64
    }

    /// The enemy's walls and gear are taken to be like the lord's own.
    pub(super) fn enemy_castle_strength(&self, view: View<'_>, castle: &Site) -> i64 {
        let lord = view.lord();
        let strength = |army, bonuses| defenders_strength(view.rules(), lord.economy, army, bonuses);
        let seen = match view.rivals().find(|(rival, _)| rival.cell == castle.cell) {
            Some((rival, stats)) => strength(&castle.guard, stats.bonuses) + strength(&rival.army, stats.bonuses),
            None => strength(&castle.guard, lord.heroes.common),
        };
        (self.weights.castle_margin * seen) as i64
    }
}

/// The strength of the lord's army under a hero, with the spells of `caster`, for each coin of its price.
fn field_quality(view: View<'_>, leader: &HeroOutlook, caster: Option<&HeroOutlook>) -> f64 {
    let rules = view.rules();
    let stats = &leader.stats;
    let army = view.army_worth().max(1) as f64;
    let spells = caster.map_or(0.0, |caster| caster.spell_strength(rules, stats, army, stats.full_mana(rules)));
    leader.army_quality(rules, &stats.bonuses) + spells / army
}

/// With the lord's own gear, since a rival's cannot be seen, and with the spells of `caster`.
fn strength_with(view: View<'_>, hero: &Hero, stats: &HeroStats, caster: Option<&HeroOutlook>) -> i64 {
    let rules = view.rules();
    let troops = army_strength(rules, &hero.army, |unit| with_gear(rules, view.lord().economy, unit, stats.bonuses));
    let mana = stats.full_mana(rules) - hero.mana_spent;
    (troops + caster.map_or(0.0, |caster| caster.spell_strength(rules, stats, troops, mana))) as i64
}

/// The economy with the school that would add most to a hero, and with what that needs. `None` if the lord has
/// studied a school already, or if none would add more than it costs.
fn with_best_school(view: View<'_>, settings: &StrategySettings, prospects: Prospects, hero: &Hero) -> Option<Economy> {
    let rules = view.rules();
    let economy = view.lord().economy;
    if economy.finished(rules).any(|project| project.school.is_some()) {
        return None;
    }
    let worth_under = |economy: &Economy| HeroOutlook::new(rules, prospects, hero, economy).worth;
    let without = worth_under(economy);
    let gains = rules.projects.ids().filter(|&id| rules.projects[id].school.is_some()).filter_map(|id| {
        let studied = with_project(rules, settings, economy, id)?;
        let steps = &studied.projects[economy.projects.len()..];
        let price: i64 = steps.iter().map(|&step| rules.worth_of(&rules.projects[step].cost)).sum();
        let gain = worth_under(&studied) - without - price as f64;
        (gain > 0.0).then_some((studied, gain))
    });
    super::best_of(gains)
}
