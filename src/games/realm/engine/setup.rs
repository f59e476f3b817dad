//! Before the first day: each lord chooses a race, a hero's class and that hero's attributes.

use super::economy::CastleContext;
use super::heroes::{Hero, HeroIndex, HeroRefusal};
use super::rules::{Bonus, PublicRules};
use super::{Command, Phase, Refusal};
use crate::core::prose::{counted, listed};
use crate::games::battle::engine::{HeroId, RaceId};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetupRefusal {
    #[error("it is time to choose a race, with Race")]
    RaceExpected,
    #[error("it is time to choose a hero, with Hero")]
    HeroExpected,
    #[error("it is time to spread the hero's points, with Assign and Done")]
    AttributesExpected,
    #[error("the set-up is over; Pass ends the day, and Hire takes on a hero")]
    Over,
    #[error("no lord leads {race}; choose {}", listed(.playable.iter().cloned(), "or"))]
    UnplayableRace { race: String, playable: Vec<String> },
    #[error("an attribute is at least 1")]
    AttributeTooLow,
    #[error("{} can be {most} at most; lower another attribute first", .attribute.title())]
    AttributeTooHigh { attribute: Bonus, most: i64 },
    #[error("{} still to assign", counted(*.points, "point"))]
    PointsLeft { points: u32 },
}

/// A checked command of the set-up.
#[derive(Clone, Copy)]
pub(super) enum SetupStep {
    Race(RaceId),
    Hero(HeroId),
    Assign { attribute: Bonus, points: u32 },
    Done,
}

impl SetupStep {
    /// The phase that begins once both lords have taken this step. `None` if the lord's turn goes on.
    pub(super) fn next_phase(self) -> Option<Phase> {
        match self {
            SetupStep::Race(_) => Some(Phase::Hero),
            SetupStep::Hero(_) => Some(Phase::Attributes),
            SetupStep::Assign { .. } => None,
            SetupStep::Done => Some(Phase::Map),
        }
    }
}

pub(super) fn check_race_phase(rules: &PublicRules, command: Command) -> Result<SetupStep, Refusal> {
    let Command::Race(race) = command else { return Err(SetupRefusal::RaceExpected.into()) };
    if !rules.race(race).is_playable {
        let name = |race| rules.battle.race_name(race).to_owned();
        let playable = rules.playable_races().map(name).collect();
        return Err(SetupRefusal::UnplayableRace { race: name(race), playable }.into());
    }
    Ok(SetupStep::Race(race))
}

pub(super) fn check_hero_phase(command: Command) -> Result<SetupStep, Refusal> {
    let Command::Hero(class) = command else { return Err(SetupRefusal::HeroExpected.into()) };
    Ok(SetupStep::Hero(class))
}

pub(super) fn check_attributes_phase(rules: &PublicRules, hero: &Hero, command: Command) -> Result<SetupStep, Refusal> {
    if let Command::Assign(points, attribute) = command {
        return check_assignment(rules, hero, attribute, points);
    }
    if command != Command::Done {
        return Err(SetupRefusal::AttributesExpected.into());
    }
    if hero.points > 0 {
        return Err(SetupRefusal::PointsLeft { points: hero.points }.into());
    }
    Ok(SetupStep::Done)
}

fn check_assignment(rules: &PublicRules, hero: &Hero, attribute: Bonus, points: u32) -> Result<SetupStep, Refusal> {
    if attribute == Bonus::Intellect {
        return Err(HeroRefusal::NoIntellect.into());
    }
    if points == 0 {
        return Err(SetupRefusal::AttributeTooLow.into());
    }
    let most = hero.most_assignable(rules, attribute);
    if i64::from(points) > most {
        return Err(SetupRefusal::AttributeTooHigh { attribute, most }.into());
    }
    Ok(SetupStep::Assign { attribute, points })
}

pub(super) fn take_setup_step(mut castle: CastleContext<'_>, step: SetupStep) {
    let rules = castle.rules;
    match step {
        SetupStep::Race(race) => {
            castle.economy.race = Some(race);
            castle.site.guard = castle.economy.starting_army(rules, rules.general.first_garrison_percent);
        }
        SetupStep::Hero(class) => {
            castle.heroes.first_class = Some(class);
            castle.enlist(class, castle.site.cell);
        }
        SetupStep::Assign { attribute, points } => castle.heroes[HeroIndex::FIRST].assign(attribute, points),
        SetupStep::Done => {}
    }
}
