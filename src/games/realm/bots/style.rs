//! The `[realm]` table of a bot's file: what a ruler cares about.

use crate::core::input::fields::Fields;
use crate::core::input::names::fold;
use crate::games::battle::engine::{HeroId, RaceId};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{MOST_DAYS, PublicRules};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) is_random: bool,
    /// Drawn for each game unless given.
    pub(super) race: Option<RaceId>,
    pub(super) hero: Option<HeroId>,
    /// It builds for income what pays for itself within so many weeks.
    pub(super) payback_weeks: i64,
    /// From this day on it seeks out the enemy's castle.
    pub(super) attack_day: u32,
    /// The most of its income that upkeep may take.
    pub(super) upkeep_percent: i64,
    /// The share of its troops that stays in the castle.
    pub(super) garrison_percent: i64,
    pub(super) heroes: usize,
    /// Without one, it takes the most that does the people no lasting harm.
    pub(super) tax: Option<i64>,
    /// Whether mines are the only objects that it goes to.
    pub(super) is_miner: bool,
    /// Without it, it leaves its adventurers to themselves.
    pub(super) posts_bounties: bool,
}

impl Style {
    /// Whether it has any business at a site, other than to get past it.
    pub(super) fn visits(&self, rules: &PublicRules, site: &Site) -> bool {
        !self.is_miner || site.object(rules).is_none_or(|object| object.is_mine || object.is_passage)
    }

    /// A bot that fights at random also rules at random, unless the table says otherwise.
    pub(super) fn read(fields: &mut Fields<'_>, rules: &PublicRules, fights_at_random: bool) -> Self {
        let usual = Self {
            is_random: fights_at_random,
            race: None,
            hero: None,
            payback_weeks: 2,
            attack_day: 15,
            upkeep_percent: 80,
            garrison_percent: 25,
            heroes: 2,
            tax: None,
            is_miner: false,
            posts_bounties: true,
        };
        let style = fields.optional_table("realm", |fields| {
            let mut named = |key| fields.optional_name(key).filter(|name| fold(name) != "random");
            let (race, hero) = (
                named("race").map(|name| rules.battle.race_named(name)),
                named("hero").map(|name| rules.battle.hero_named(name)),
            );
            let race = race.and_then(|race| race.map_err(|error| fields.fault("race", error.0)).ok());
            if let Some(race) = race.filter(|&race| !rules.race(race).is_playable) {
                fields.fault("race", format!("no lord leads {}", rules.battle.race_name(race)));
            }
            Self {
                race,
                hero: hero.and_then(|hero| hero.map_err(|error| fields.fault("hero", error.0)).ok()),
                is_random: fields
                    .optional_choice("kind", &["random", "greedy"])
                    .map_or(usual.is_random, |kind| kind == "random"),
                payback_weeks: fields.optional_number("payback_weeks", 0..=MOST_DAYS).unwrap_or(usual.payback_weeks),
                attack_day: fields.optional_number("attack_day", 1..=MOST_DAYS as u32).unwrap_or(usual.attack_day),
                upkeep_percent: fields.optional_number("upkeep_percent", 0..=1000).unwrap_or(usual.upkeep_percent),
                garrison_percent: fields.optional_number("garrison_percent", 0..=90).unwrap_or(usual.garrison_percent),
                heroes: fields.optional_number("heroes", 1..=8).unwrap_or(usual.heroes),
                tax: fields.optional_number("tax", rules.people.least_tax..=rules.people.most_tax),
                is_miner: fields.optional_choice("objects", &["all", "mines"]) == Some("mines"),
                posts_bounties: fields.optional_choice("bounties", &["all", "none"]) != Some("none"),
            }
        });
        style.unwrap_or(usual)
    }
}
