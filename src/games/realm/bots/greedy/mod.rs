//! The greedy strategy: a ruler that goes by rules of thumb. It is the yardstick of the realm's bots, so its play stays
//! as it is.

mod castle;
mod merit;

use self::castle::GreedyCastle;
use self::merit::{WHOLE_ARMY, merit, next_grade_merit};
use super::ruler::advisor::{Advisor, Prize, Temperament};
use super::ruler::castle::{CastleDecision, CastlePlanner};
use super::ruler::days_to_limit;
use super::ruler::heroes::HeroValues;
use crate::games::realm::engine::View;
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::heroes::{Hero, HeroStats};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{Bonus, Bonuses, SkillId};

const TEMPERAMENT: Temperament = Temperament {
    // Recruits are scarcer than gold, and far from the field.
    loss_percent: 300,
    most_loss_percent: 25,
    exploring_worth: 400,
    scout_curiosity_worth: 250,
    scouts_seek_castle: false,
    least_cells_to_reveal: 1,
    mine_garrison_percent: 0,
};
/// The experience from a fight, against the worth of the beaten army.
const FIGHT_EXPERIENCE_PERCENT: i64 = 20;
/// A lasting bonus of the main hero is expected to work on this many times its army, and on further troops.
const MAIN_ARMY_GROWTH: i64 = 2;
const MAIN_TROOPS_TO_COME: i64 = 25_000;
const SCOUT_TROOPS_TO_COME: i64 = 1000;
/// Nearer to the day limit than this, a lasting bonus is worth less and less.
const DAYS_TO_PAY_OFF: i64 = 12;
/// A level brings a point and a grade of a skill.
const LEVEL_MERIT: i64 = 350;
const MERIT_PER_SPELL_LEVEL: i64 = 50;
/// An unseen artifact is expected to have a point of merit for this much of its worth by the rules.
const GOLD_PER_ARTIFACT_MERIT: i64 = 5;
/// A blessing for one battle is worth its merit, divided by this.
const BATTLE_BLESSING_DIVISOR: i64 = 4;
/// The main hero goes home for troops that add more than this to its army.
const REINFORCEMENT_PERCENT: i64 = 25;
/// The share of its full mana that the main hero keeps for battle.
const BATTLE_MANA_PERCENT: i64 = 50;
/// Only this many of the most wanted attributes are worth training.
const TRAINED_ATTRIBUTES: usize = 2;
/// An attribute is trained only while its next point takes no longer than this.
const MOST_HOURS_PER_POINT: i64 = 24;

#[derive(Default)]
pub(super) struct GreedyAdvisor;

/// The worth of having this much merit for the rest of the game.
fn lasting_merit(values: &HeroValues<'_>, merit: i64) -> i64 {
    let grown_army = if values.is_main_hero {
        MAIN_ARMY_GROWTH * values.army_worth + MAIN_TROOPS_TO_COME
    } else {
        values.army_worth + SCOUT_TROOPS_TO_COME
    };
    let future_army = grown_army * days_to_limit(values.view).min(DAYS_TO_PAY_OFF) / DAYS_TO_PAY_OFF;
    future_army.saturating_mul(merit) / WHOLE_ARMY
}

impl Advisor for GreedyAdvisor {
    fn castle_decision(&mut self, castle: &CastlePlanner<'_>) -> CastleDecision {
        GreedyCastle { castle }.decide()
    }

    fn first_attributes(&self, _: View<'_>, hero: &Hero) -> Bonuses {
        hero.attributes
    }

    /// Endurance until the hero stops tiring, and then Agility for speed.
    fn wanted_attributes(&self, view: View<'_>, hero: &Hero) -> Vec<Bonus> {
        let rules = view.rules();
        let tires = view.lord().heroes.stats(rules, hero).fresh_hours(rules) < HOURS_IN_A_DAY;
        let first: &[Bonus] = if tires { &[Bonus::Endurance, Bonus::Agility] } else { &[Bonus::Agility] };
        [first, hero.own_attributes()].concat()
    }

    fn skill_rank(&self, view: View<'_>, hero: &Hero, skill: SkillId) -> i64 {
        next_grade_merit(view.rules(), skill, hero.grade(skill))
    }

    fn spare_time_training(&self, view: View<'_>, hero: &Hero) -> Option<Bonus> {
        let is_quick = |&attribute: &Bonus| hero.hours_needed(view.rules(), attribute) <= MOST_HOURS_PER_POINT;
        self.wanted_attributes(view, hero).into_iter().take(TRAINED_ATTRIBUTES).find(is_quick)
    }

    fn temperament(&self) -> Temperament {
        TEMPERAMENT
    }

    fn worth(&self, values: &HeroValues<'_>, prize: Prize<'_>) -> i64 {
        let HeroValues { view, rules, hero, settings, .. } = *values;
        match prize {
            Prize::Bonuses(bonuses) => lasting_merit(values, merit(rules, bonuses)),
            Prize::Blessing(gift) => values.army_worth * merit(rules, gift) / (WHOLE_ARMY * BATTLE_BLESSING_DIVISOR),
            Prize::Level => lasting_merit(values, LEVEL_MERIT),
            Prize::NextGrade(skill) => lasting_merit(values, self.skill_rank(view, hero, skill)),
            Prize::Spell(spell) => {
                lasting_merit(values, MERIT_PER_SPELL_LEVEL * i64::from(rules.rank(spell).level))
                    * settings.magic.factor()
            }
            Prize::Mastery { percent } => lasting_merit(values, percent),
            Prize::UnseenArtifact { worth_by_rules } => lasting_merit(values, worth_by_rules / GOLD_PER_ARTIFACT_MERIT),
            Prize::Mana { raised_to_percent } => {
                let held_percent = 100 - 100 * hero.mana_spent / values.stats.full_mana(rules).max(1);
                rules.worth.full_mana * (raised_to_percent - held_percent) / 100
            }
            Prize::Yield(resources, _) => {
                rules.worth_of(resources).saturating_mul(days_to_limit(view).min(rules.worth.days_held))
            }
            Prize::FightExperience { defender_worth } => {
                defender_worth * FIGHT_EXPERIENCE_PERCENT / 100 * settings.skills.policy.factor().max(1)
            }
        }
    }

    fn spare_mana(&self, values: &HeroValues<'_>) -> i64 {
        let full_mana = values.stats.full_mana(values.rules);
        let reserve = if values.is_main_hero { full_mana * BATTLE_MANA_PERCENT / 100 } else { 0 };
        full_mana - values.hero.mana_spent - reserve
    }

    fn strength(&self, view: View<'_>, hero: &Hero, _: &HeroStats) -> i64 {
        hero.army.worth(view.rules())
    }

    fn garrison_strength(&self, view: View<'_>) -> i64 {
        view.castle().guard.worth(view.rules())
    }

    fn castle_strength(&self, view: View<'_>, castle: &Site) -> i64 {
        let defender = view.rivals().find(|(rival, _)| rival.cell == castle.cell);
        castle.guard.worth(view.rules()) + defender.map_or(0, |(rival, _)| rival.army.worth(view.rules()))
    }

    fn homecoming_worth(&self, values: &HeroValues<'_>) -> i64 {
        let garrison = self.garrison_strength(values.view);
        let spare = garrison - (garrison + values.army_worth) * values.settings.style.garrison_percent / 100;
        if 100 * spare > REINFORCEMENT_PERCENT * values.army_worth { spare } else { 0 }
    }
}
