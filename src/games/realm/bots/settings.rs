//! The `[realm]` table of a bot's file: the settings of its strategy on the map.

use super::expert::weights::ExpertWeights;
use super::policy::{AttributePolicy, ListPolicy, Policy};
use crate::core::input::fields::Fields;
use crate::core::input::names::fold;
use crate::core::input::unused::UnusedKey;
use crate::games::battle::bots::Tactics;
use crate::games::battle::engine::{HeroId, RaceId};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{MOST_DAYS, Project, ProjectId, PublicRules, SkillId};

/// The keys that the random strategy does not follow.
const RULER_KEYS: [&str; 17] = [
    "realm.style",
    "realm.payback_weeks",
    "realm.attack_day",
    "realm.upkeep_percent",
    "realm.garrison_percent",
    "realm.heroes",
    "realm.tax",
    "realm.source",
    "realm.attributes",
    "realm.skills",
    "realm.training",
    "realm.magic",
    "realm.studies",
    "realm.buildings",
    "realm.objects",
    "realm.bounties",
    "realm.upkeep",
];
/// The most of its income that a ruler spends on upkeep, if it takes care of that to the extreme.
const OVERCAUTIOUS_UPKEEP_PERCENT: i64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StrategyKind {
    Random,
    Greedy,
    Expert,
}

/// The figures that a `style` sets, unless they are given one by one.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The bot builds for income only what pays for itself within this many weeks.
    pub(super) payback_weeks: i64,
    /// From this day on it seeks out the enemy's castle.
    pub(super) attack_day: u32,
    /// The most of its income that upkeep may take.
    pub(super) upkeep_percent: i64,
    /// The share of its troops that stays in the castle, at least.
    pub(super) garrison_percent: i64,
    pub(super) wanted_heroes: usize,
}

#[derive(Clone)]
pub(super) struct StrategySettings {
    pub(super) kind: StrategyKind,
    /// Drawn for each game unless given, as is the hero's class.
    pub(super) race: Option<RaceId>,
    pub(super) hero_class: Option<HeroId>,
    pub(super) style: Style,
    /// The strategy sets these two itself, unless they are given.
    pub(super) tax: Option<i64>,
    pub(super) source: Option<i64>,
    pub(super) attributes: AttributePolicy,
    pub(super) skills: ListPolicy<SkillId>,
    pub(super) training: Policy,
    pub(super) magic: Policy,
    pub(super) studies: ListPolicy<ProjectId>,
    pub(super) buildings: ListPolicy<ProjectId>,
    /// A ruler that is barred from objects still goes to mines.
    pub(super) objects: Policy,
    pub(super) bounties: Policy,
    /// A ruler that is barred from minding upkeep spends as if there were none.
    pub(super) upkeep: Policy,
    pub(super) weights: ExpertWeights,
}

impl Style {
    fn named(kind: StrategyKind, name: Option<&str>) -> Self {
        if kind == StrategyKind::Expert { Self::of_expert(name) } else { Self::of_greedy(name) }
    }

    /// The expert works out its own payback, upkeep and garrison, so those figures only set limits.
    fn of_expert(name: Option<&str>) -> Self {
        let balanced = Self {
            payback_weeks: MOST_DAYS,
            attack_day: 12,
            upkeep_percent: 100,
            garrison_percent: 0,
            wanted_heroes: 4,
        };
        match name {
            Some("raider") => Self { payback_weeks: 2, attack_day: 1, ..balanced },
            Some("economist") => Self { attack_day: 21, garrison_percent: 40, wanted_heroes: 5, ..balanced },
            _ => balanced,
        }
    }

    fn of_greedy(name: Option<&str>) -> Self {
        let balanced =
            Self { payback_weeks: 2, attack_day: 15, upkeep_percent: 80, garrison_percent: 25, wanted_heroes: 2 };
        match name {
            Some("raider") => {
                Self { payback_weeks: 0, attack_day: 1, upkeep_percent: 100, garrison_percent: 0, wanted_heroes: 1 }
            }
            Some("economist") => {
                Self { payback_weeks: 6, attack_day: 29, garrison_percent: 35, wanted_heroes: 3, ..balanced }
            }
            _ => balanced,
        }
    }

    fn read(fields: &mut Fields<'_>, kind: StrategyKind, upkeep: Policy) -> Self {
        let mut named = Self::named(kind, fields.optional_choice("style", &["balanced", "raider", "economist"]));
        if upkeep == Policy::Extreme {
            named.upkeep_percent = OVERCAUTIOUS_UPKEEP_PERCENT;
        }
        Self {
            payback_weeks: fields.optional_number("payback_weeks", 0..=MOST_DAYS).unwrap_or(named.payback_weeks),
            attack_day: fields.optional_number("attack_day", 1..=MOST_DAYS as u32).unwrap_or(named.attack_day),
            upkeep_percent: fields.optional_number("upkeep_percent", 0..=1000).unwrap_or(named.upkeep_percent),
            garrison_percent: fields.optional_number("garrison_percent", 0..=90).unwrap_or(named.garrison_percent),
            wanted_heroes: fields.optional_number("heroes", 1..=8).unwrap_or(named.wanted_heroes),
        }
    }
}

impl StrategySettings {
    fn free(kind: StrategyKind) -> Self {
        Self {
            kind,
            race: None,
            hero_class: None,
            style: Style::named(kind, None),
            tax: None,
            source: None,
            attributes: AttributePolicy::Free,
            skills: ListPolicy::default(),
            training: Policy::Free,
            magic: Policy::Free,
            studies: ListPolicy::default(),
            buildings: ListPolicy::default(),
            objects: Policy::Free,
            bounties: Policy::Free,
            upkeep: Policy::Free,
            weights: ExpertWeights::default(),
        }
    }

    /// Whether the bot has any business at a site, other than to get past it.
    pub(super) fn visits(&self, rules: &PublicRules, site: &Site) -> bool {
        !self.objects.is_barred() || site.object(rules).is_none_or(|object| object.is_mine || object.is_passage)
    }

    /// That of the studies or that of the buildings, whichever the project is.
    pub(super) fn policy_for(&self, project: &Project) -> Policy {
        if project.is_knowledge { self.studies.policy } else { self.buildings.policy }
    }

    pub(super) fn class_to_hire(&self, rules: &PublicRules) -> Option<HeroId> {
        self.hero_class.or(rules.battle.heroes().next())
    }

    pub(super) fn unused_keys(&self, rules: &PublicRules) -> Vec<UnusedKey> {
        let mut keys = Vec::new();
        if self.kind != StrategyKind::Expert {
            keys = UnusedKey::all(&["realm.weights"], "realm.kind is not \"expert\"");
        }
        if self.kind == StrategyKind::Random {
            keys.extend(UnusedKey::all(&RULER_KEYS, "realm.kind is \"random\""));
        } else if !rules.simulation.is_on {
            keys.extend(UnusedKey::all(&["realm.bounties"], "this ruleset has no adventurers"));
        }
        keys
    }

    /// A bot that fights at random also plays the map at random, unless the table says otherwise.
    pub(super) fn read(fields: &mut Fields<'_>, rules: &PublicRules, tactics: &Tactics) -> Self {
        let usual_kind = if matches!(tactics, Tactics::Random) { StrategyKind::Random } else { StrategyKind::Greedy };
        let settings = fields.optional_table("realm", |fields| Self::read_table(fields, rules, usual_kind));
        settings.unwrap_or_else(|| Self::free(usual_kind))
    }

    fn read_table(fields: &mut Fields<'_>, rules: &PublicRules, usual_kind: StrategyKind) -> Self {
        let kind = match fields.optional_choice("kind", &["random", "greedy", "expert"]) {
            Some("random") => StrategyKind::Random,
            Some("expert") => StrategyKind::Expert,
            Some(_) => StrategyKind::Greedy,
            None => usual_kind,
        };
        let upkeep = Policy::read(fields, "upkeep");
        Self {
            kind,
            race: read_race(fields, rules),
            hero_class: read_hero_class(fields, rules),
            style: Style::read(fields, kind, upkeep),
            tax: fields.optional_number("tax", rules.people.least_tax..=rules.people.most_tax),
            source: fields
                .optional_number("source", rules.magic.source_least_percent..=rules.magic.source_most_percent),
            attributes: AttributePolicy::read(fields, "attributes"),
            skills: ListPolicy::read(fields, "skills", |name| rules.skills.named(name)),
            training: Policy::read(fields, "training"),
            magic: Policy::read(fields, "magic"),
            studies: ListPolicy::read(fields, "studies", |name| project_to_force(rules, name, true)),
            buildings: ListPolicy::read(fields, "buildings", |name| project_to_force(rules, name, false)),
            objects: Policy::read_among(fields, "objects", &["mines", "free", "all", "extreme"]),
            bounties: Policy::read_among(fields, "bounties", &["none", "free", "all", "extreme"]),
            upkeep,
            weights: fields.optional_table("weights", ExpertWeights::read).unwrap_or_default(),
        }
    }
}

fn project_to_force(rules: &PublicRules, name: &str, is_knowledge: bool) -> Result<ProjectId, String> {
    let id = rules.projects.named(name)?;
    let name = rules.projects.name(id);
    match &rules.projects[id] {
        project if project.is_found => Err(format!("{name} cannot be bought; it is found on the map")),
        project if project.is_knowledge == is_knowledge => Ok(id),
        _ if is_knowledge => Err(format!("{name} is a building; list it under buildings")),
        _ => Err(format!("{name} is a study; list it under studies")),
    }
}

fn name_unless_random<'a>(fields: &mut Fields<'a>, key: &'static str) -> Option<&'a str> {
    fields.optional_name(key).filter(|name| fold(name) != "random")
}

fn read_race(fields: &mut Fields<'_>, rules: &PublicRules) -> Option<RaceId> {
    let name = name_unless_random(fields, "race")?;
    let race = rules.battle.race_named(name).map_err(|error| fields.fault("race", error.to_string())).ok()?;
    if !rules.race(race).is_playable {
        fields.fault("race", format!("no lord leads {}", rules.battle.race_name(race)));
    }
    Some(race)
}

fn read_hero_class(fields: &mut Fields<'_>, rules: &PublicRules) -> Option<HeroId> {
    let name = name_unless_random(fields, "hero")?;
    rules.battle.hero_named(name).map_err(|error| fields.fault("hero", error.to_string())).ok()
}
