//! The `[tactics]` table of a bot's file, which both games read.

use std::sync::Arc;

use super::Tactician;
use super::expert::weights::LearnedWeights;
use super::expert::{ExpertSettings, ExpertTactician};
use super::random::RandomTactician;
use super::search::{SearchTactician, SearchWeights};
use crate::core::input::fields::Fields;
use crate::core::input::unused::UnusedKey;
use crate::games::battle::engine::autopilot::Autopilot;

const DEFAULT_NODES: u32 = 8000;
const MOST_NODES: u32 = 1_000_000_000;

#[derive(Clone)]
pub(crate) enum Tactics {
    Random,
    Greedy,
    Search { nodes: u32, weights: SearchWeights },
    Expert(ExpertSettings),
}

impl Tactics {
    pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
        fields.table("tactics", Self::read_table).unwrap_or(Self::Greedy)
    }

    pub(crate) fn read_table(fields: &mut Fields<'_>) -> Self {
        let kind = fields.choice("kind", &["random", "greedy", "search", "expert"]);
        if kind == Some("expert") {
            fields.not_applicable(&["weights"], "kind", &["search"]);
            return Self::Expert(ExpertSettings::read(fields));
        }
        if kind.is_some() {
            fields.not_applicable(&ExpertSettings::KEYS, "kind", &["expert"]);
        } else {
            fields.ignore_keys(&ExpertSettings::KEYS);
        }
        if kind.is_some_and(|kind| kind != "search") {
            fields.not_applicable(&["nodes"], "kind", &["search", "expert"]);
            fields.not_applicable(&["weights"], "kind", &["search"]);
        }
        let nodes = fields.optional_number("nodes", 1..=MOST_NODES).unwrap_or(DEFAULT_NODES);
        let weights = fields.optional_table("weights", SearchWeights::read).unwrap_or_else(SearchWeights::standard);
        match kind {
            Some("search") => Self::Search { nodes, weights },
            Some("random") => Self::Random,
            _ => Self::Greedy,
        }
    }

    pub(crate) fn unused_keys(&self) -> Vec<UnusedKey> {
        match self {
            Self::Search { .. } | Self::Expert(_) => Vec::new(),
            Self::Random | Self::Greedy => UnusedKey::all(
                &["tactics.nodes", "tactics.weights"],
                "with this tactics.kind the bot does not look ahead",
            ),
        }
    }

    /// An expert's own, and for any other tactics the shipped ones.
    pub(crate) fn learned_weights(&self) -> Arc<LearnedWeights> {
        match self {
            Self::Expert(settings) => Arc::clone(&settings.weights),
            _ => LearnedWeights::shipped(),
        }
    }

    /// For [`Entrant::data_hash`](crate::harness::bots::Entrant).
    pub(crate) fn data_hash(&self) -> Option<u64> {
        match self {
            Self::Expert(settings) if settings.has_own_weights => Some(settings.weights.fingerprint()),
            _ => None,
        }
    }

    pub(crate) fn tactician(&self) -> Box<dyn Tactician> {
        match *self {
            Self::Random => Box::new(RandomTactician),
            Self::Greedy => Box::new(Autopilot::default()),
            Self::Search { nodes, weights } => Box::new(SearchTactician::new(nodes, weights)),
            Self::Expert(ref settings) => Box::new(ExpertTactician::new(settings.clone())),
        }
    }
}
