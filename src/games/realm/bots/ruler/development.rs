//! How a ruler develops its heroes, within what its settings bar or force: their points, skills and spare hours.

use super::advisor::Advisor;
use crate::games::realm::bots::policy::{AttributePolicy, Policy};
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::{Bonus, Bonuses};
use crate::games::realm::engine::{Command, View};

/// A ruler that takes training to the extreme begins each hero's day with so many hours of it.
const EXTREME_TRAINING_HOURS: i64 = 12;

pub(super) struct HeroDevelopment<'a> {
    pub(super) view: View<'a>,
    pub(super) settings: &'a StrategySettings,
    pub(super) advisor: &'a dyn Advisor,
}

/// Those of `attributes` first, the lowest before the others.
fn lowest_first(hero: &Hero, attributes: &[Bonus]) -> Vec<Bonus> {
    let mut wanted = attributes.to_vec();
    wanted.sort_by_key(|&attribute| hero.attributes[attribute]);
    wanted.extend(hero.own_attributes());
    wanted
}

impl HeroDevelopment<'_> {
    fn spot_of(&self, hero: &Hero) -> Option<Spot> {
        Some(self.view.grid().spot(hero.cell))
    }

    /// The next command of the set-up's last step.
    pub(super) fn spread_points(&self) -> Option<Command> {
        let hero = self.view.lord().heroes.first()?;
        let wanted = match &self.settings.attributes {
            AttributePolicy::Free => self.advisor.first_attributes(self.view, hero),
            AttributePolicy::Only(attributes) => self.all_points_in(hero, attributes)?,
        };
        // Attributes are lowered first, which frees the points for the others.
        let changed = Bonus::BASIC.iter().filter(|&&it| wanted[it] != hero.attributes[it]);
        let next = changed.min_by_key(|&&it| wanted[it] - hero.attributes[it]);
        Some(next.map_or(Command::Done, |&it| Command::Assign(wanted[it] as u32, it)))
    }

    fn all_points_in(&self, hero: &Hero, attributes: &[Bonus]) -> Option<Bonuses> {
        let most = self.view.rules().attributes.most;
        let mut hero = hero.clone();
        for &attribute in Bonus::BASIC {
            hero.assign(attribute, 1);
        }
        for _ in 0..hero.points {
            let attribute = lowest_first(&hero, attributes).into_iter().find(|&it| hero.attributes[it] < most)?;
            hero.attributes[attribute] += 1;
        }
        Some(hero.attributes)
    }

    /// Picks a skill or spends a point, if a hero has one waiting.
    pub(super) fn level_up(&self) -> Option<Command> {
        let Self { view, settings, advisor } = *self;
        let heroes = view.lord().heroes;
        let hero = &heroes[heroes.undecided()?];
        if hero.skill_choices == 0 {
            let wanted = match &settings.attributes {
                AttributePolicy::Free => advisor.wanted_attributes(view, hero),
                AttributePolicy::Only(attributes) => lowest_first(hero, attributes),
            };
            return wanted.into_iter().map(Command::Improve).find(|&command| view.accepts(command));
        }
        // A level's choice cannot be declined, so a ruler that is barred from skills takes the least useful.
        let (number, _) = (1..).zip(hero.skills_on_offer(view.rules())).max_by_key(|&(_, skill)| {
            let rank = advisor.skill_rank(view, hero, skill);
            (settings.skills.forced.contains(&skill), if settings.skills.policy.is_barred() { -rank } else { rank })
        })?;
        Some(Command::Choose(number, None))
    }

    pub(super) fn train_before_travel(&self) -> Option<Command> {
        let view = self.view;
        view.lord().heroes.iter().find_map(|hero| {
            let hours_needed = |attribute| hero.hours_needed(view.rules(), attribute);
            let (attribute, hours) = match self.settings.training {
                Policy::Barred => return None,
                Policy::Free => self.advisor.urgent_training(view, hero).map(|it| (it, hours_needed(it)))?,
                Policy::Extreme => {
                    let quickest = *hero.own_attributes().iter().min_by_key(|&&it| hours_needed(it))?;
                    let hours_to_go = hero.hours_left() - (HOURS_IN_A_DAY - EXTREME_TRAINING_HOURS);
                    (quickest, hours_needed(quickest).min(hours_to_go))
                }
            };
            let hours = hours.min(hero.hours_left());
            (hours > 0).then(|| Command::Train(attribute, hours as u32, self.spot_of(hero)))
        })
    }

    pub(super) fn use_rest_of_day(&self) -> Option<Command> {
        self.view.lord().heroes.iter().find_map(|hero| self.pastime(hero))
    }

    /// A hero with nowhere to go uses up an artifact that teaches, or trains, or hunts.
    fn pastime(&self, hero: &Hero) -> Option<Command> {
        let Self { view, settings, advisor } = *self;
        let at = self.spot_of(hero);
        let teaches = |&&id: &&_| view.rules().artifacts[id].teaches != Bonuses::default();
        if let Some(&artifact) = hero.pack.iter().find(teaches) {
            return Some(Command::Use(artifact, at));
        }
        let hours = hero.hours_left();
        if hours <= 0 {
            return None;
        }
        if !settings.training.is_barred()
            && let Some(attribute) = advisor.spare_time_training(view, hero)
        {
            return Some(Command::Train(attribute, hours as u32, at));
        }
        let is_short_of_food = !settings.upkeep.is_barred() && view.bill().food > 0;
        (is_short_of_food && view.hunting_yield(hero) > 0).then_some(Command::Hunt(at))
    }
}
