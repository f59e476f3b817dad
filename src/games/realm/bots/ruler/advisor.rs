//! The judgements in which one ruler differs from another.

use super::castle::{CastleDecision, CastlePlanner};
use super::heroes::HeroValues;
use crate::games::battle::engine::field::Field;
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::heroes::{Hero, HeroStats};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{AnySpell, Bonus, Bonuses, Resources, SkillId};
use crate::games::realm::engine::{Command, View};

/// Something that a hero could gain.
#[derive(Clone, Copy)]
pub(crate) enum Prize<'a> {
    Bonuses(&'a Bonuses),
    /// For one battle.
    Blessing(&'a Bonuses),
    Level,
    NextGrade(SkillId),
    Spell(AnySpell),
    /// Of one school.
    Mastery {
        percent: i64,
    },
    UnseenArtifact {
        worth_by_rules: i64,
    },
    Mana {
        raised_to_percent: i64,
    },
    /// Each day, from a mine on a cell or else from an artifact.
    Yield(&'a Resources, Option<CellId>),
    /// From beating an army.
    FightExperience {
        defender_worth: i64,
    },
}

/// How a ruler's heroes weigh risks and the unknown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Temperament {
    /// The fallen count for this share of their price.
    pub(crate) loss_percent: i64,
    /// The share of its army that a hero would lose for a prize. A forecast is one roll of the dice, so a narrow win
    /// is not trusted.
    pub(crate) most_loss_percent: i64,
    /// In gold, for a step to the edge of the fog.
    pub(crate) exploring_worth: i64,
    /// In gold, for a site that none of the lord's heroes has been to.
    pub(crate) scout_curiosity_worth: i64,
    /// Whether scouts look for the enemy's castle, as the main hero does.
    pub(crate) scouts_seek_castle: bool,
    /// A hero casts a spell that uncovers the land only if so much of that is hidden.
    pub(crate) least_cells_to_reveal: usize,
    /// The price of the troops that the main hero leaves on a mine, against a day's yield.
    pub(crate) mine_garrison_percent: i64,
}

pub(crate) trait Advisor {
    /// Called before each command.
    fn observe(&mut self, _view: View<'_>, _settings: &StrategySettings) {}

    fn castle_decision(&mut self, castle: &CastlePlanner<'_>) -> CastleDecision;

    /// A last command, when all else is done for the day.
    fn evening_command(&self, _view: View<'_>, _settings: &StrategySettings) -> Option<Command> {
        None
    }

    /// The first hero's attributes at the end of the set-up.
    fn first_attributes(&self, view: View<'_>, hero: &Hero) -> Bonuses;

    /// For a level's point, the most wanted first.
    fn wanted_attributes(&self, view: View<'_>, hero: &Hero) -> Vec<Bonus>;

    /// How much the hero wants a skill's next grade, on any scale.
    fn skill_rank(&self, view: View<'_>, hero: &Hero, skill: SkillId) -> i64;

    /// An attribute whose next point is worth more than the travel that its hours would take away.
    fn urgent_training(&self, _view: View<'_>, _hero: &Hero) -> Option<Bonus> {
        None
    }

    /// An attribute to train in hours that the hero has no other use for.
    fn spare_time_training(&self, view: View<'_>, hero: &Hero) -> Option<Bonus>;

    fn temperament(&self) -> Temperament;

    /// In gold.
    fn worth(&self, values: &HeroValues<'_>, prize: Prize<'_>) -> i64;

    /// The mana that a hero may spend on the map.
    fn spare_mana(&self, values: &HeroValues<'_>) -> i64;

    /// Whether a battle, as it stands, is worth any of the hero's mana.
    fn is_worth_mana(&self, _field: Field<'_>) -> bool {
        true
    }

    /// The price of the neutral army that one of the lord's heroes is a match for.
    fn strength(&self, view: View<'_>, hero: &Hero, stats: &HeroStats) -> i64;

    /// The same for a hero of the other lord.
    fn rival_strength(&self, view: View<'_>, hero: &Hero, stats: &HeroStats) -> i64 {
        self.strength(view, hero, stats)
    }

    /// The same for the lord's own castle, without a hero.
    fn garrison_strength(&self, view: View<'_>) -> i64;

    /// The same for the enemy's castle, with any hero in it.
    fn castle_strength(&self, view: View<'_>, castle: &Site) -> i64;

    /// What the main hero would gain in the castle, in gold.
    fn homecoming_worth(&self, values: &HeroValues<'_>) -> i64;
}
