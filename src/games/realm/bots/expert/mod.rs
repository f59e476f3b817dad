//! The expert strategy: a ruler that works out what each choice would do under the ruleset at hand, by trying it on a
//! copy of its hero or its castle. `docs/rulers.md` describes it.

mod assessment;
mod castle;
mod decrees;
mod defence;
mod hero_appraisal;
mod hero_outlook;
mod horizon;
mod investments;
mod projection;
mod strength;
pub(super) mod weights;

use self::assessment::DayAssessment;
use self::castle::ExpertCastle;
use self::investments::{Investment, investments};
use super::ruler::advisor::{Advisor, Prize, Temperament};
use super::ruler::castle::{CastleDecision, CastlePlanner};
use super::ruler::days_left_in_week;
use super::ruler::heroes::HeroValues;
use super::settings::StrategySettings;
use crate::games::battle::engine::field::Field;
use crate::games::realm::engine::heroes::{Hero, HeroStats};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{Bonus, Bonuses, Resource, Resources, SkillId};
use crate::games::realm::engine::{Command, View};

/// Far above any price, and far below an overflow in the sums that the planners make of it.
const MOST_WORTH: f64 = 1e12;
/// Against an enemy that is this many times weaker, the troops need no spells.
const NO_SPELLS_RATIO: i64 = 8;
/// A spell that uncovers fewer is not worth its mana.
const LEAST_CELLS_TO_REVEAL: usize = 60;
/// A rival whose army is this many times weaker is no reason to keep all mana.
const RIVAL_ARMY_RATIO: i64 = 2;
/// A blessing serves one of a game's fights, which is worth this share of all.
const BLESSING_SHARE: f64 = 0.05;
/// An unseen artifact adds this share to an army for each 1,000 gold of its worth by the rules.
const ARMY_SHARE_PER_ARTIFACT_THOUSAND: f64 = 0.015;
/// A mine at the enemy's gate is held for this share of the time of one at the lord's own.
const LEAST_HELD_SHARE: f64 = 0.05;
/// Wares that the castle is not waiting for fetch this share of their best price.
const SPARE_WARES_SHARE: f64 = 0.7;
/// One of the hero's schools is taken to be the one of an artifact's mastery this often.
const SCHOOL_IN_USE_SHARE: f64 = 0.25;

#[derive(Default)]
pub(super) struct ExpertAdvisor {
    assessment: DayAssessment,
    /// Worked out when the castle first needs them.
    investments: Option<Vec<Investment>>,
    /// The ruleset's `worth.day`.
    day_worth: f64,
}

/// The first of those with the highest score.
fn best_of<T>(scored: impl Iterator<Item = (T, f64)>) -> Option<T> {
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(best, _)| best)
}

impl ExpertAdvisor {
    /// The attribute whose next point gains most for each hour that it still needs, and that gain.
    fn best_training(&self, view: View<'_>, hero: &Hero) -> Option<(Bonus, f64)> {
        let rules = view.rules();
        let appraisal = self.assessment.appraisal(hero);
        best_of(hero.own_attributes().iter().map(|&attribute| {
            let per_hour = appraisal.point_gain(rules, attribute) / hero.hours_needed(rules, attribute).max(1) as f64;
            ((attribute, per_hour), per_hour)
        }))
    }

    /// A mine is held for longer, the nearer it is to the lord's own castle.
    fn yield_worth(&self, values: &HeroValues<'_>, resources: &Resources, mine: Option<CellId>) -> f64 {
        let HeroValues { view, rules, .. } = *values;
        let gold = resources[Resource::Gold];
        let daily = gold as f64 + SPARE_WARES_SHARE * (rules.worth_of(resources) - gold) as f64;
        let held_share = mine.map_or(1.0, |mine| {
            let grid = view.grid();
            let home = view.castle().cell;
            let enemy = view.enemy_castle().map_or(grid.turned(home), |castle| castle.cell);
            let [from_home, from_enemy] = [home, enemy].map(|it| f64::from(grid.spot(it).distance(grid.spot(mine))));
            let nearness = from_enemy / (from_home + from_enemy).max(1.0);
            self.assessment.weights.mines * (nearness * nearness).max(LEAST_HELD_SHARE)
        });
        let is_unguarded = mine.and_then(|mine| view.site(mine)).is_some_and(|site| site.guard.is_empty());
        let is_errand = is_unguarded && values.is_main_hero && view.lord().heroes.len() > 1;
        daily
            * self.assessment.horizon.days
            * held_share
            * if is_errand { self.assessment.weights.errands } else { 1.0 }
    }
}

impl Advisor for ExpertAdvisor {
    fn observe(&mut self, view: View<'_>, settings: &StrategySettings) {
        self.day_worth = view.rules().worth.day as f64;
        if self.assessment.update(view, settings) {
            self.investments = None;
        }
    }

    fn castle_decision(&mut self, castle: &CastlePlanner<'_>) -> CastleDecision {
        let assessment = &self.assessment;
        let investments = self.investments.get_or_insert_with(|| investments(castle, assessment));
        let decision = ExpertCastle { castle, assessment, investments }.decide();
        if let CastleDecision::Command(Command::Forge(..)) = decision {
            self.investments = None;
        }
        decision
    }

    /// The Source matters at night, and the tax on the morning of a payday.
    fn evening_command(&self, view: View<'_>, settings: &StrategySettings) -> Option<Command> {
        let economy = view.lord().economy;
        let source = settings.source.unwrap_or_else(|| decrees::best_source(view));
        if source != economy.source.percent {
            return Some(Command::Source(source as u32));
        }
        if settings.tax.is_some() || days_left_in_week(view) > 1 {
            return None;
        }
        let tax =
            decrees::best_tax(view.rules(), &economy.population, &self.assessment.horizon, settings.weights.interest);
        (tax != economy.population.tax).then_some(Command::Tax(tax as u32))
    }

    fn first_attributes(&self, view: View<'_>, hero: &Hero) -> Bonuses {
        self.assessment.appraisal(hero).best_attributes(view.rules())
    }

    fn wanted_attributes(&self, view: View<'_>, hero: &Hero) -> Vec<Bonus> {
        let appraisal = self.assessment.appraisal(hero);
        let mut attributes = hero.own_attributes().to_vec();
        attributes.sort_by_cached_key(|&attribute| -appraisal.point_gain(view.rules(), attribute) as i64);
        attributes
    }

    fn skill_rank(&self, view: View<'_>, hero: &Hero, skill: SkillId) -> i64 {
        self.assessment.appraisal(hero).skill_gain(view.rules(), skill) as i64
    }

    fn urgent_training(&self, view: View<'_>, hero: &Hero) -> Option<Bonus> {
        let (attribute, per_hour) = self.best_training(view, hero)?;
        (per_hour > self.assessment.appraisal(hero).expected.hour_worth()).then_some(attribute)
    }

    fn spare_time_training(&self, view: View<'_>, hero: &Hero) -> Option<Bonus> {
        let (attribute, per_hour) = self.best_training(view, hero)?;
        let hunted = view.hunting_yield(hero).min(view.bill().food);
        (per_hour * hero.hours_left() as f64 > hunted as f64).then_some(attribute)
    }

    fn temperament(&self) -> Temperament {
        let weights = &self.assessment.weights;
        Temperament {
            loss_percent: (100.0 * weights.losses) as i64,
            most_loss_percent: (100.0 * weights.most_losses) as i64,
            exploring_worth: (self.day_worth * weights.exploring) as i64,
            scout_curiosity_worth: (self.day_worth * weights.curiosity) as i64,
            scouts_seek_castle: true,
            least_cells_to_reveal: LEAST_CELLS_TO_REVEAL,
            mine_garrison_percent: (100.0 * weights.mine_garrison) as i64,
        }
    }

    fn worth(&self, values: &HeroValues<'_>, prize: Prize<'_>) -> i64 {
        let HeroValues { rules, hero, .. } = *values;
        let appraisal = self.assessment.appraisal(hero);
        let outlook = &appraisal.expected;
        let prospects = &outlook.prospects;
        let of_fighter = |worth: f64| if prospects.fights { worth } else { 0.0 };
        let worth = match prize {
            Prize::Bonuses(bonuses) => outlook.gain(rules, bonuses),
            Prize::Blessing(gift) => BLESSING_SHARE * outlook.gain(rules, gift),
            Prize::Level => prospects.weights.experience * appraisal.level_gain(rules),
            Prize::NextGrade(skill) if hero.can_learn(rules, skill) => appraisal.skill_gain(rules, skill),
            Prize::NextGrade(_) => 0.0,
            Prize::Spell(spell) => appraisal.spell_gain(rules, spell),
            Prize::Mastery { percent } => {
                SCHOOL_IN_USE_SHARE * outlook.gain(rules, &Bonuses::of(Bonus::SpellPercent, percent))
            }
            Prize::UnseenArtifact { worth_by_rules } => {
                of_fighter(ARMY_SHARE_PER_ARTIFACT_THOUSAND * prospects.army * worth_by_rules as f64 / 1000.0)
            }
            Prize::Mana { raised_to_percent } => {
                let added = values.stats.full_mana(rules) * (raised_to_percent - 100) / 100 + hero.mana_spent;
                of_fighter(added.max(0) as f64 * outlook.mana_worth(rules))
            }
            Prize::Yield(resources, mine) => self.yield_worth(values, resources, mine),
            Prize::FightExperience { defender_worth } => {
                values.experience((defender_worth as f64 / prospects.health_price) as i64) as f64
            }
        };
        worth.clamp(-MOST_WORTH, MOST_WORTH) as i64
    }

    /// The main hero keeps enough for a fight, and all of it when a rival is in sight.
    fn spare_mana(&self, values: &HeroValues<'_>) -> i64 {
        let HeroValues { view, rules, hero, .. } = *values;
        let is_wary = values.is_main_hero
            && view.rivals().any(|(rival, _)| RIVAL_ARMY_RATIO * rival.army.worth(rules) > values.army_worth);
        let reserve = self.assessment.appraisal(hero).expected.mana_for_a_fight(rules);
        if is_wary { 0 } else { values.stats.full_mana(rules) - hero.mana_spent - reserve }
    }

    fn is_worth_mana(&self, field: Field<'_>) -> bool {
        let side = field.position.turn.side;
        NO_SPELLS_RATIO * field.worth(side.other()) > field.worth(side)
    }

    fn strength(&self, view: View<'_>, hero: &Hero, stats: &HeroStats) -> i64 {
        self.assessment.strength(view, hero, stats)
    }

    fn rival_strength(&self, view: View<'_>, hero: &Hero, stats: &HeroStats) -> i64 {
        self.assessment.rival_strength(view, hero, stats)
    }

    fn garrison_strength(&self, view: View<'_>) -> i64 {
        self.assessment.standing_garrison_strength(view) + self.assessment.affordable_recruits(view)
    }

    fn castle_strength(&self, view: View<'_>, castle: &Site) -> i64 {
        self.assessment.enemy_castle_strength(view, castle)
    }

    /// Fresh troops count for more, the more they add to the army.
    fn homecoming_worth(&self, values: &HeroValues<'_>) -> i64 {
        let HeroValues { view, rules, hero, army_worth, .. } = *values;
        let assessment = &self.assessment;
        let at_home =
            view.castle().guard.worth(rules) + assessment.affordable_recruits(view).min(values.budget.gold.max(0));
        let fresh = (at_home - (at_home + army_worth) * assessment.garrison_percent / 100).max(0) as f64;
        let for_troops = assessment.weights.reinforcements * fresh * fresh / (fresh + army_worth as f64 + 1.0);
        let for_lessons = values.bonuses(&view.lessons_waiting(hero));
        if hero.cell == view.castle().cell { 0 } else { for_troops as i64 + for_lessons }
    }
}
