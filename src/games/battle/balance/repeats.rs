//! What a series of games says, where some of them may be repeats of others.
//!
//! Given armies often play the very same game again, whatever its seed. A repeat adds nothing to what is known.

use super::matches::{MatchResult, MatchSpec};
use crate::stats::estimate::Estimate;

/// How often each different game was played.
fn repeats(series: &[MatchResult]) -> Vec<usize> {
    let mut play_hashes: Vec<u64> = series.iter().map(|game| game.record.play_hash).collect();
    play_hashes.sort_unstable();
    play_hashes.chunk_by(|a, b| a == b).map(<[u64]>::len).collect()
}

pub(crate) fn distinct_games(series: &[MatchResult]) -> usize {
    repeats(series).len()
}

/// The independent games that would say as much, by Kish's formula. It is at most [`distinct_games`].
fn effective_games(series: &[MatchResult]) -> f64 {
    let squares: f64 = repeats(series).into_iter().map(|times| (times * times) as f64).sum();
    (series.len() * series.len()) as f64 / squares
}

/// The mean of a figure that lies between 0 and 1.
pub(super) fn series_share(series: &[MatchResult], figure: impl Fn(&MatchResult) -> f64) -> Estimate {
    if series.is_empty() {
        return Estimate::share(0.0, 0);
    }
    Estimate::wilson(series.iter().map(figure).sum::<f64>() / series.len() as f64, effective_games(series))
}

pub(super) fn series_score(series: &[MatchResult]) -> Estimate {
    series_share(series, MatchResult::score)
}

/// The mean of a figure that lies between 0 and `most`.
pub(super) fn series_mean(series: &[MatchResult], most: f64, figure: impl Fn(&MatchResult) -> f64) -> Estimate {
    let mean = Estimate::bounded_mean(series.iter().map(&figure), 0.0..=most);
    mean.widened((series.len() as f64 / effective_games(series)).sqrt()).map(|end| end.clamp(0.0, most))
}

pub(super) fn first_win(series: &[MatchResult]) -> Option<MatchSpec> {
    series.iter().find(|game| game.score() == 1.0).map(|game| game.spec.clone())
}
