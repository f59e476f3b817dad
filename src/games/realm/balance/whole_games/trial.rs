//! The trials: in each, a ruler with one setting changed plays a rival that is otherwise the same.

use super::bounds::Bounds;
use super::ruler::LabRuler;
use super::topic::{Mechanism, Topic};
use crate::core::input::toml_out::inline;
use crate::games::battle::engine::{HeroId, RaceId};
use crate::games::realm::engine::rules::{Bonus, PublicRules};

/// Each style of rule against each other.
const STYLE_PAIRS: [[&str; 2]; 3] = [["raider", "balanced"], ["economist", "balanced"], ["economist", "raider"]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RulerTrial {
    Barred(Mechanism),
    Extreme(Mechanism),
    /// The tax has two extremes.
    LeastTax,
    /// A hero with every point in these attributes, which may be the same one.
    Specialist([Bonus; 2]),
    /// Against each other one in turn, as is a class.
    Race(RaceId),
    Class(HeroId),
    Styles([&'static str; 2]),
}

/// What a trial changes in the ruler's file. Without a change, a side is the free ruler.
pub(super) struct TrialOverrides {
    pub(super) scored: Option<String>,
    pub(super) rivals: Vec<Option<String>>,
}

fn setting(key: &str, value: impl Into<serde_json::Value>) -> Option<String> {
    Some(format!("realm.{key}={}", inline(&value.into())))
}

/// Of two, the first one's score says it all. One alone has no rival.
fn contenders<T>(all: impl Iterator<Item = T>) -> Vec<T> {
    let mut all: Vec<T> = all.collect();
    if all.len() <= 2 {
        all.pop();
    }
    all
}

impl RulerTrial {
    /// All that a ruleset calls for, but for the specialists.
    pub(super) fn all(rules: &PublicRules) -> Vec<Self> {
        let mut trials = Vec::new();
        for mechanism in Mechanism::ALL.into_iter().filter(|mechanism| mechanism.is_offered_by(rules)) {
            trials.push(Self::Barred(mechanism));
            if !matches!(mechanism, Mechanism::Attributes | Mechanism::Tactics) {
                trials.push(Self::Extreme(mechanism));
            }
            if mechanism == Mechanism::Tax {
                trials.push(Self::LeastTax);
            }
        }
        trials.extend(contenders(rules.playable_races().map(Self::Race)));
        trials.extend(contenders(rules.battle.heroes().map(Self::Class)));
        trials.extend(STYLE_PAIRS.map(Self::Styles));
        trials
    }

    pub(super) fn specialists() -> Vec<Self> {
        let mut specialists = Vec::new();
        for (index, &first) in Bonus::BASIC.iter().enumerate() {
            specialists.extend(Bonus::BASIC[index..].iter().map(|&second| Self::Specialist([first, second])));
        }
        specialists
    }

    pub(crate) fn topic(self) -> Topic {
        match self {
            Self::Barred(mechanism) | Self::Extreme(mechanism) => Topic::Choice(mechanism),
            Self::LeastTax => Topic::Choice(Mechanism::Tax),
            Self::Specialist(_) => Topic::Choice(Mechanism::Attributes),
            Self::Race(_) => Topic::Race,
            Self::Class(_) => Topic::Class,
            Self::Styles(_) => Topic::Style,
        }
    }

    pub(crate) fn is_of_a_choice(self) -> bool {
        matches!(self.topic(), Topic::Choice(_))
    }

    pub(super) fn bounds(self) -> Bounds {
        match self {
            Self::Barred(_) => Bounds::Barred,
            Self::Extreme(_) | Self::LeastTax | Self::Specialist(_) => Bounds::Extreme,
            Self::Race(_) | Self::Class(_) => Bounds::Even,
            Self::Styles(_) => Bounds::Style,
        }
    }

    /// What tells it from the other trials of its topic.
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        match self {
            Self::Barred(_) => "barred".into(),
            Self::Extreme(_) => "extreme".into(),
            Self::LeastTax => "least".into(),
            Self::Specialist([first, second]) if first == second => first.title(),
            Self::Specialist([first, second]) => format!("{} and {}", first.title(), second.title()),
            Self::Race(race) => rules.battle.race_name(race).into(),
            Self::Class(class) => rules.battle[class].name.clone(),
            Self::Styles([first, second]) => format!("{first} against {second}"),
        }
    }

    pub(super) fn overrides(self, ruler: &LabRuler) -> TrialOverrides {
        let rules = &*ruler.rules.public;
        let race_setting = |race: RaceId| setting("race", rules.battle.race_name(race));
        let class_setting = |class: HeroId| setting("hero", rules.battle[class].name.as_str());
        let scored = match self {
            Self::Barred(Mechanism::Tax) => setting("tax", rules.people.usual_tax),
            Self::Extreme(Mechanism::Tax) => setting("tax", rules.people.most_tax),
            Self::LeastTax => setting("tax", rules.people.least_tax),
            Self::Barred(Mechanism::Source) => setting("source", rules.magic.source_least_percent),
            Self::Extreme(Mechanism::Source) => setting("source", rules.magic.source_most_percent),
            Self::Barred(Mechanism::Attributes) => setting("attributes", "even"),
            Self::Barred(Mechanism::Objects) => setting("objects", "mines"),
            // The whole table is replaced, since its other keys would not apply.
            Self::Barred(Mechanism::Tactics) => Some("tactics={ kind = \"greedy\" }".into()),
            Self::Barred(mechanism) => setting(mechanism.name(), "none"),
            Self::Extreme(mechanism) => setting(mechanism.name(), "extreme"),
            Self::Specialist([first, second]) if first == second => setting("attributes", [first.key()]),
            Self::Specialist(attributes) => setting("attributes", attributes.map(Bonus::key)),
            Self::Race(race) => race_setting(race),
            Self::Class(class) => class_setting(class),
            Self::Styles([style, _]) => setting("style", style),
        };
        let rivals = match self {
            Self::Barred(Mechanism::Tactics) => vec![ruler.better_tactics.clone()],
            Self::Race(race) => rules.playable_races().filter(|&other| other != race).map(race_setting).collect(),
            Self::Class(class) => rules.battle.heroes().filter(|&other| other != class).map(class_setting).collect(),
            Self::Styles([_, style]) => vec![setting("style", style)],
            Self::Barred(_) | Self::Extreme(_) | Self::LeastTax | Self::Specialist(_) => vec![None],
        };
        TrialOverrides { scored, rivals }
    }
}
