//! A training as far as it has come. It is one file, so that no crash can leave its parts out of step.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::plan::TrainingPlan;
use crate::core::error::{Error, Result};
use crate::core::input::text::{MEGABYTE, read_text};
use crate::games::battle::bots::expert::weights::LearnedWeights;
use crate::stats::estimate::Estimate;

pub(crate) const CHECKPOINT: &str = "checkpoint.json";
const FORMAT: u32 = 1;
const MOST_FILE_BYTES: u64 = 128 * MEGABYTE;

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    format: u32,
    pub(crate) plan: TrainingPlan,
    /// One for each finished round of self-play.
    pub(crate) curve: Vec<RoundResult>,
    /// How many of the rulesets have had their armies found.
    pub(super) mixes_found: usize,
    /// One for each ruleset whose closing match is over.
    pub(crate) matches: Vec<MatchScore>,
    #[serde(with = "as_file_bytes")]
    pub(crate) first_weights: LearnedWeights,
    #[serde(with = "as_file_bytes")]
    pub(crate) weights: LearnedWeights,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct RoundResult {
    /// The games so far.
    pub(crate) games: u64,
    /// The positions of this round, and how far off the network was before it learned from them.
    pub(crate) positions: u64,
    pub(crate) value_error: f32,
    pub(crate) choice_error: f32,
    /// Against the first weights. It is measured only now and then.
    pub(crate) score: Option<MatchScore>,
}

/// A score, and the ends of its 95% interval.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct MatchScore {
    pub(crate) value: f32,
    pub(crate) low: f32,
    pub(crate) high: f32,
}

impl From<MatchScore> for Estimate {
    fn from(score: MatchScore) -> Self {
        Self { value: score.value.into(), low: score.low.into(), high: score.high.into() }
    }
}

/// The part of the file that every format has.
#[derive(Deserialize)]
struct AnyFormat {
    format: u32,
}

impl Checkpoint {
    pub(crate) fn new(plan: TrainingPlan, first_weights: LearnedWeights) -> Self {
        let weights = first_weights.clone();
        Self { format: FORMAT, plan, curve: Vec::new(), mixes_found: 0, matches: Vec::new(), first_weights, weights }
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let text = read_text(path, MOST_FILE_BYTES)?;
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::Input(format!("{} is damaged ({cause}); start again with --force", path.display()))
        };
        let AnyFormat { format } = serde_json::from_str(&text).map_err(|cause| damaged(&cause))?;
        if format > FORMAT {
            let path = path.display();
            return Err(Error::Input(format!("{path} is of format {format}, and this muster reads up to {FORMAT}")));
        }
        let checkpoint: Self = serde_json::from_str(&text).map_err(|cause| damaged(&cause))?;
        if !checkpoint.plan.is_within_limits() || checkpoint.plan.rules().is_err() {
            return Err(damaged(&"its settings are not sound"));
        }
        Ok(checkpoint)
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a checkpoint is JSON")
    }
}

/// Weights as the bytes of their own file, which has a format and a checksum.
mod as_file_bytes {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::LearnedWeights;

    pub(super) fn serialize<S: Serializer>(weights: &LearnedWeights, serializer: S) -> Result<S::Ok, S::Error> {
        weights.to_bytes().serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LearnedWeights, D::Error> {
        LearnedWeights::from_bytes(&Vec::deserialize(deserializer)?).map_err(|_| D::Error::custom("unreadable weights"))
    }
}
