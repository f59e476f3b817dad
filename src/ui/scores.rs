//! Words for a bot's measured score.

use super::percent::percent;
use crate::stats::estimate::Estimate;

/// As "61.2% (58.0% to 64.4%)".
pub(crate) fn score_with_interval(score: Estimate) -> String {
    format!("{} ({} to {})", percent(score.value), percent(score.low), percent(score.high))
}

/// What a change did, by the interval of what it gained.
pub(crate) fn effect_words(gain: Estimate) -> &'static str {
    if gain.low > 0.0 {
        "helped"
    } else if gain.high < 0.0 {
        "made it worse"
    } else {
        "made no clear difference"
    }
}
