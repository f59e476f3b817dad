//! The keys of `[tactics]` that an expert reads.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::tree::PuctSettings;
use super::tree_search::SearchSettings;
use super::vectors::InstructionSet;
use super::weights::LearnedWeights;
use crate::core::input::fields::Fields;

const DEFAULT_NODES: u32 = 1600;
pub(crate) const NODES: RangeInclusive<u32> = 1..=1_000_000;
// In percent, as the file has them.
const DEFAULT_EXPLORATION: u16 = 50;
const DEFAULT_DOUBT: u16 = 15;
const DEFAULT_VARIETY: u16 = 100;
const MOST_PERCENT: u16 = 2000;

#[derive(Clone, Debug)]
pub(crate) struct ExpertSettings {
    pub(crate) weights: Arc<LearnedWeights>,
    pub(crate) search: SearchSettings,
    pub(crate) instructions: InstructionSet,
    /// Whether the weights come from a file of the user's.
    pub(crate) has_own_weights: bool,
}

impl ExpertSettings {
    /// The keys that only an expert has.
    pub(crate) const KEYS: [&str; 4] = ["weights_file", "exploration", "doubt", "variety"];

    pub(crate) fn new(weights: Arc<LearnedWeights>, nodes: u32) -> Self {
        let puct = PuctSettings { exploration: share(DEFAULT_EXPLORATION), doubt: share(DEFAULT_DOUBT) };
        let search = SearchSettings { nodes, puct, variety: share(DEFAULT_VARIETY) };
        Self { weights, search, instructions: InstructionSet::chosen(), has_own_weights: false }
    }

    pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
        let own_weights = read_weights(fields);
        let has_own_weights = own_weights.is_some();
        let nodes = fields.optional_number("nodes", NODES).unwrap_or(DEFAULT_NODES);
        let mut settings = Self::new(own_weights.map_or_else(LearnedWeights::shipped, Arc::new), nodes);
        let SearchSettings { puct: PuctSettings { exploration, doubt }, variety, .. } = &mut settings.search;
        for (key, setting) in [("exploration", exploration), ("doubt", doubt), ("variety", variety)] {
            *setting = fields.optional_number(key, 0..=MOST_PERCENT).map_or(*setting, share);
        }
        Self { has_own_weights, ..settings }
    }
}

fn share(percent: u16) -> f32 {
    f32::from(percent) / 100.0
}

/// The file's path starts from the folder of the file that names it.
fn read_weights(fields: &mut Fields<'_>) -> Option<LearnedWeights> {
    let name = fields.optional_text("weights_file")?;
    let path = fields.place("weights_file").source.folder.clone().unwrap_or_default().join(name);
    LearnedWeights::open(&path).inspect_err(|error| fields.fault("weights_file", error.to_string())).ok()
}
