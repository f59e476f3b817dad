//! The parts of the realm that whole games judge, by the names that `--topics`, `--goals` and `--allow` take.

use crate::core::input::names::{fold, unknown};
use crate::games::realm::engine::rules::PublicRules;
use crate::harness::lab::sweep::means_first_seat;

/// Something that a ruler makes choices about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mechanism {
    Tax,
    Upkeep,
    Magic,
    Source,
    Attributes,
    Training,
    Skills,
    Studies,
    Buildings,
    Objects,
    Bounties,
    Tactics,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Choice(Mechanism),
    Race,
    Class,
    Seat,
    Style,
    Banks,
}

impl Mechanism {
    pub(super) const ALL: [Self; 12] = [
        Self::Tax,
        Self::Upkeep,
        Self::Magic,
        Self::Source,
        Self::Attributes,
        Self::Training,
        Self::Skills,
        Self::Studies,
        Self::Buildings,
        Self::Objects,
        Self::Bounties,
        Self::Tactics,
    ];

    /// It is also the key of a bot's file that bars it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Tax => "tax",
            Self::Upkeep => "upkeep",
            Self::Magic => "magic",
            Self::Source => "source",
            Self::Attributes => "attributes",
            Self::Training => "training",
            Self::Skills => "skills",
            Self::Studies => "studies",
            Self::Buildings => "buildings",
            Self::Objects => "objects",
            Self::Bounties => "bounties",
            Self::Tactics => "tactics",
        }
    }

    /// A choice that a ruleset leaves out is not a dead one.
    pub(super) fn is_offered_by(self, rules: &PublicRules) -> bool {
        let mut projects = rules.projects.ids().map(|id| &rules.projects[id]).filter(|project| !project.is_found);
        match self {
            Self::Tax => rules.people.least_tax < rules.people.most_tax,
            Self::Source => rules.magic.source_least_percent < rules.magic.source_most_percent,
            Self::Skills => rules.skills.ids().len() > 0,
            Self::Studies => projects.any(|project| project.is_knowledge),
            Self::Buildings => projects.any(|project| !project.is_knowledge),
            Self::Bounties => rules.simulation.is_on,
            Self::Upkeep | Self::Magic | Self::Attributes | Self::Training | Self::Objects | Self::Tactics => true,
        }
    }
}

impl Topic {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Race, Self::Class, Self::Seat, Self::Style, Self::Banks];
        Mechanism::ALL.map(Self::Choice).into_iter().chain(others)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Choice(mechanism) => mechanism.name(),
            Self::Race => "race",
            Self::Class => "class",
            Self::Seat => "seat",
            Self::Style => "style",
            Self::Banks => "banks",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let found = Self::all().find(|topic| topic.name() == fold(name));
        let found = found.or(means_first_seat(name).then_some(Self::Seat));
        found.ok_or_else(|| unknown("topic", name, Self::all().map(Self::name)))
    }
}
