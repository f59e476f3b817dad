//! Playing trials in pairs of games, and giving more pairs to those whose verdict is in doubt.

use serde::{Deserialize, Serialize};

use super::ruler::{LabRuler, RulerPair, note_forfeit};
use super::trial::RulerTrial;
use super::{Reading, ReadingSubject};
use crate::core::error::Result;
use crate::core::game::{Side, fingerprint};
use crate::harness::lab::{Lab, score_of, seat_in};
use crate::stats::Z_95;
use crate::stats::estimate::Estimate;

/// Each round has an equal part of the games.
const ROUNDS: usize = 3;
/// A trial stops early only if its verdict holds at three standard errors. This is the rule of Haybittle and Peto,
/// under which the earlier looks leave the last 95% interval all but exact.
const EARLY_STOP_WIDENING: f64 = 3.0 / Z_95;
/// However few trials are in doubt, a later round gives none more than this many times the first round's games.
const MOST_GROWTH: usize = 6;

/// A trial, and its games so far.
pub(crate) struct PlayedTrial {
    pub(crate) trial: RulerTrial,
    /// The two games of each seed.
    pairs: Vec<[TrialGame; 2]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct TrialGame {
    score: f64,
    last_day: u32,
    /// What each seat owned at the end.
    worths: [i64; 2],
}

fn pair_score([first, second]: &[TrialGame; 2]) -> f64 {
    (first.score + second.score) / 2.0
}

impl PlayedTrial {
    pub(super) fn unplayed(trial: RulerTrial) -> Self {
        Self { trial, pairs: Vec::new() }
    }

    pub(crate) fn games(&self) -> usize {
        2 * self.pairs.len()
    }

    /// The games of a pair share their luck, so the pair is the unit of the interval.
    pub(crate) fn score(&self) -> Estimate {
        Estimate::bounded_mean(self.pairs.iter().map(pair_score), 0.0..=1.0)
    }

    pub(crate) fn reading(&self) -> Reading {
        Reading::new(ReadingSubject::Trial(self.trial), self.score())
    }

    /// The share of pairs whose games ended differently at all. Rulers that act alike play the same game twice.
    pub(crate) fn changed_share(&self) -> f64 {
        self.share_of_pairs(|[first, second]| first.last_day != second.last_day || first.worths != second.worths)
    }

    /// The share of pairs in which changing seats changed the seat that won.
    pub(crate) fn swung_share(&self) -> f64 {
        self.share_of_pairs(|pair| pair_score(pair) != 0.5)
    }

    fn share_of_pairs(&self, counts: impl Fn(&[TrialGame; 2]) -> bool) -> f64 {
        self.pairs.iter().filter(|pair| counts(pair)).count() as f64 / self.pairs.len() as f64
    }

    fn is_settled(&self) -> bool {
        self.trial.bounds().are_settled_by(self.score().widened(EARLY_STOP_WIDENING))
    }
}

/// A trial that is ready for more games.
struct TrialSeries {
    /// One for each rival.
    rulers: Vec<RulerPair>,
    /// Its seeds come from this, so they do not depend on which other trials are played.
    name: String,
    first_pair: usize,
}

impl TrialSeries {
    fn new(ruler: &LabRuler, played: &PlayedTrial) -> Result<Self> {
        let overrides = played.trial.overrides(ruler);
        let rulers = overrides.rivals.iter().map(|rival| ruler.pair(overrides.scored.as_deref(), rival.as_deref()));
        Ok(Self {
            rulers: rulers.collect::<Result<_>>()?,
            name: ReadingSubject::Trial(played.trial).title(&ruler.rules.public),
            first_pair: played.pairs.len(),
        })
    }

    fn play(&self, lab: &Lab, game: usize) -> Result<TrialGame> {
        let pair = self.first_pair + game / 2;
        let seed = lab.seed_of(&self.name, pair);
        let mut referee = self.rulers[pair % self.rulers.len()].start_game(seat_in(game), seed);
        referee.let_bots_play()?;
        note_forfeit(lab, &referee, seed);
        let world = &referee.game.world;
        Ok(TrialGame {
            score: score_of(seat_in(game), world.outcome.and_then(|outcome| outcome.winner)),
            last_day: world.day,
            worths: Side::BOTH.map(|side| world.worth(side)),
        })
    }
}

/// Gives each trial about so many more games, and at least a pair. They are one series, so that no core waits.
pub(super) fn play_more(lab: &Lab, ruler: &LabRuler, trials: &mut [&mut PlayedTrial], games: usize) -> Result<()> {
    let games = games.max(1).next_multiple_of(2);
    let all_series: Vec<TrialSeries> =
        trials.iter().map(|played| TrialSeries::new(ruler, played)).collect::<Result<_>>()?;
    let starts: Vec<_> = all_series.iter().map(|series| (&series.name, series.first_pair)).collect();
    let lab = ruler.lab(lab);
    let mut results = Vec::new();
    lab.play_series(
        fingerprint(&serde_json::json!(starts)),
        games * trials.len(),
        |game| all_series[game / games].play(&lab, game % games),
        |result| results.push(result),
    )?;
    for (played, results) in trials.iter_mut().zip(results.chunks(games)) {
        played.pairs.extend(results.as_chunks().0);
    }
    Ok(())
}

/// Plays at most about `mean_games` for each trial, on average.
pub(super) fn play_until_settled(
    lab: &Lab,
    ruler: &LabRuler,
    trials: &[RulerTrial],
    mean_games: usize,
) -> Result<Vec<PlayedTrial>> {
    let mut all: Vec<PlayedTrial> = trials.iter().copied().map(PlayedTrial::unplayed).collect();
    let first_games = mean_games.div_ceil(ROUNDS);
    let mut in_doubt: Vec<&mut PlayedTrial> = all.iter_mut().collect();
    for _ in 0..ROUNDS {
        if in_doubt.is_empty() {
            break;
        }
        let games = (first_games * trials.len() / in_doubt.len()).min(MOST_GROWTH * first_games);
        play_more(lab, ruler, &mut in_doubt, games)?;
        in_doubt.retain(|played| !played.is_settled());
    }
    Ok(all)
}
