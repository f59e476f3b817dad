//! How large an army must be for an even fight with another.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use libm::{exp, log};

use super::duel::duel_match;
use super::matches::{MatchResult, play_matches};
use super::repeats::series_score;
use super::written_army::WrittenArmy;
use crate::core::error::Result;
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::{Rules, Stack};
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::stats::regression::{DerivedFigure, Prior, Regression, ScoreModel, Slopes};

const FEWEST_GAMES_IN_A_PROBE: usize = 8;
/// A probe plays the duel's games divided by one of these.
const BISECTING_DIVISOR: usize = 12;
const REFINING_DIVISOR: usize = 4;
/// After bisecting, counts this far either side of the answer are played, and then nearer ones.
const REFINING_SPREADS: [f64; 2] = [0.15, 0.06];
/// A game counts towards the fitted curve if its count is this near the guess, in logarithms or in creatures.
const NEAR_IN_LOGARITHMS: f64 = 0.3;
const NEAR_IN_CREATURES: f64 = 2.0;
/// An army that is not shown to be enough grows by this share, and then by twice as much each time.
const FIRST_GROWTH: f64 = 0.015;

/// What an army, scaled as a whole, needs for an even fight with the other as it is.
pub(crate) enum BreakEven {
    /// The count of its dearest stack, which is the one at `main_stack`. Then the least army that was shown to be
    /// enough, and its score.
    At { main_stack: usize, count: Estimate, army: WrittenArmy, score: Estimate },
    /// It is favoured even at its smallest, which is this.
    Below(WrittenArmy),
    /// It is not favoured even at its largest, which is this.
    Above(WrittenArmy),
}

/// One game of an army at some size.
#[derive(Clone, Copy)]
pub(super) struct SizedGame {
    pub(super) log_size: f64,
    pub(super) score: f64,
}

/// A logistic curve of the score against the logarithm of the size.
struct SizeCurve;

const LOG_EVEN_SIZE: usize = 0;
const LOG_STEEPNESS: usize = 1;

impl ScoreModel for SizeCurve {
    type Game = SizedGame;

    fn score(&self, game: &SizedGame) -> f64 {
        game.score
    }

    fn predict(&self, parameters: &[f64], game: &SizedGame, slopes: &mut Slopes) -> f64 {
        let steepness = exp(parameters[LOG_STEEPNESS]);
        let logit = steepness * (game.log_size - parameters[LOG_EVEN_SIZE]);
        slopes.extend([(LOG_EVEN_SIZE, -steepness), (LOG_STEEPNESS, logit)]);
        logit
    }
}

/// The size at which a curve through the games crosses 50%.
pub(super) fn even_size(games: &[SizedGame], guess: f64) -> Estimate {
    let priors = [Prior { mean: log(guess), spread: 0.5 }, Prior { mean: log(8.0), spread: 1.5 }];
    let regression = Regression { model: SizeCurve, priors: &priors, games };
    let parameters = regression.fit();
    regression.errors(&parameters).estimate(DerivedFigure::parameter(&parameters, LOG_EVEN_SIZE)).map(exp)
}

/// Scales an army up and down to find its [`BreakEven`]. An army's size is given as the count of its main stack.
pub(super) struct BreakEvenSearch<'a> {
    lab: Lab,
    rules: &'a Arc<Rules>,
    army: &'a WrittenArmy,
    rival: &'a WrittenArmy,
    main_stack: usize,
    /// Without repeats.
    games: Vec<SizedGame>,
    play_hashes: BTreeSet<u64>,
    probes: usize,
}

impl<'a> BreakEvenSearch<'a> {
    pub(super) fn new(lab: Lab, rules: &'a Arc<Rules>, army: &'a WrittenArmy, rival: &'a WrittenArmy) -> Self {
        let main_stack = (0..army.stacks.len()).max_by_key(|&index| army.stacks[index].cost(rules)).unwrap_or(0);
        Self { lab, rules, army, rival, main_stack, games: Vec::new(), play_hashes: BTreeSet::new(), probes: 0 }
    }

    /// Bisects roughly, plays on around the answer, and fits a curve to the games near it. Odds may leap from one count
    /// to the next, as no curve does, so it ends by trying the army that the curve gives.
    pub(super) fn run(mut self, duel_games: usize) -> Result<BreakEven> {
        let most = self.largest_count();
        let mut estimate = match self.bisect(duel_games / BISECTING_DIVISOR)? {
            ControlFlow::Continue(count) => Estimate::normal(count, 0.0),
            ControlFlow::Break(never_even) => return Ok(never_even),
        };
        for spread in REFINING_SPREADS {
            let below = (estimate.value * (1.0 - spread)).floor();
            let above = (estimate.value * (1.0 + spread)).ceil();
            for count in [below, above] {
                self.probe((count as u32).clamp(1, most), duel_games / REFINING_DIVISOR)?;
            }
            estimate = self.fitted_count(estimate.value).map(|count| count.clamp(1.0, most.into()));
        }
        // Only whole counts were played.
        let mut even = Estimate { low: estimate.low.floor(), high: estimate.high.ceil(), ..estimate };
        let mut count = estimate.value.ceil() as u32;
        let mut growth = FIRST_GROWTH;
        // The growth doubles until the count is the largest, so this ends.
        loop {
            let series = self.probe(count, duel_games)?;
            // By pairs of games, so that winning from one seat and losing from the other is surely even.
            let score_of_pairs = Estimate::mean(series.chunks(2).map(|pair| series_score(pair).value));
            if score_of_pairs.low >= 0.5 {
                let score = series_score(&series);
                even.high = even.high.max(count.into());
                return Ok(BreakEven::At { main_stack: self.main_stack, count: even, army: self.scaled(count), score });
            }
            if count == most {
                return Ok(BreakEven::Above(self.scaled(most)));
            }
            if score_of_pairs.high < 0.5 {
                even.value = f64::from(count) + 0.5;
            }
            count = ((f64::from(count) * (1.0 + growth)) as u32).max(count + 1).min(most);
            growth *= 2.0;
        }
    }

    fn given_count(&self) -> u32 {
        self.army.stacks[self.main_stack].count
    }

    /// The most that keeps every stack within a ruleset's limits, and the army within the largest purse.
    fn largest_count(&self) -> u32 {
        let largest_stack = self.army.stacks.iter().map(|stack| stack.count).max().unwrap_or(1);
        let by_count = MOST_STAT as f64 / f64::from(largest_stack);
        let by_gold = MOST_GOLD as f64 / self.army.cost(self.rules) as f64;
        ((f64::from(self.given_count()) * by_count.min(by_gold)) as u32).max(self.given_count())
    }

    fn scaled(&self, count: u32) -> WrittenArmy {
        let factor = f64::from(count) / f64::from(self.given_count());
        let scale = |stack: &Stack| Stack { count: (f64::from(stack.count) * factor).round() as u32, ..*stack };
        let stacks = self.army.stacks.iter().map(scale).filter(|stack| stack.count > 0).collect();
        WrittenArmy { stacks, hero: self.army.hero }
    }

    /// Plays the army at this size.
    fn probe(&mut self, count: u32, games: usize) -> Result<Vec<MatchResult>> {
        let army = self.scaled(count);
        let lab = self.lab.branch("probe", self.probes);
        self.probes += 1;
        let games = games.max(FEWEST_GAMES_IN_A_PROBE).next_multiple_of(2);
        let series =
            play_matches(&lab, self.rules, games, |game| duel_match(&lab, self.rules, [&army, self.rival], game))?;
        for game in &series {
            if self.play_hashes.insert(game.record.play_hash) {
                self.games.push(SizedGame { log_size: log(count.into()), score: game.score() });
            }
        }
        Ok(series)
    }

    /// The count at which the fight is roughly even, or else the answer that there is none.
    fn bisect(&mut self, games: usize) -> Result<ControlFlow<BreakEven, f64>> {
        let most = self.largest_count();
        let mut losing = None;
        let mut winning = None;
        let mut count = self.given_count();
        // Each pass halves or doubles the count within 1 to `most`, or narrows the bracket, so this ends.
        loop {
            if series_score(&self.probe(count, games)?).value > 0.5 {
                winning = Some(count);
            } else {
                losing = Some(count);
            }
            count = match (losing, winning) {
                (None, _) if count == 1 => return Ok(ControlFlow::Break(BreakEven::Below(self.scaled(1)))),
                (_, None) if count == most => return Ok(ControlFlow::Break(BreakEven::Above(self.scaled(most)))),
                (None, _) => count / 2,
                (_, None) => (2 * count).min(most),
                (Some(low), Some(high)) => {
                    let middle = (f64::from(low) * f64::from(high)).sqrt();
                    if high - low <= (low / 8).max(1) {
                        return Ok(ControlFlow::Continue(middle));
                    }
                    (middle.round() as u32).clamp(low + 1, high - 1)
                }
            };
        }
    }

    /// Where a logistic curve through the games near `guess` crosses 50%.
    fn fitted_count(&self, guess: f64) -> Estimate {
        let is_near = |game: &SizedGame| {
            (game.log_size - log(guess)).abs() < NEAR_IN_LOGARITHMS
                || (exp(game.log_size) - guess).abs() < NEAR_IN_CREATURES
        };
        even_size(&self.games.iter().copied().filter(is_near).collect::<Vec<_>>(), guess)
    }
}
