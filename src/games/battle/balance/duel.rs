//! Two given armies: the odds, the losses, and the counts at which they would be even.

use std::ops::ControlFlow;
use std::sync::Arc;

use libm::{exp, log};

use super::matches::{MatchResult, MatchSpec, Survivors, play_matches, series_score, series_scores};
use super::written_army::WrittenArmy;
use crate::core::error::Result;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::{Rules, Stack};
use crate::harness::lab::{Lab, seat_in};
use crate::stats::crosstable::Record;
use crate::stats::estimate::Estimate;
use crate::stats::regression::{Fit, Prior, Slopes};

const FEWEST_GAMES_IN_A_PROBE: usize = 8;
/// A probe plays the duel's games divided by one of these.
const BISECTING_DIVISOR: usize = 12;
const REFINING_DIVISOR: usize = 4;
/// After bisecting, counts this far either side of the answer are played, and then nearer ones.
const REFINING_SPREADS: [f64; 2] = [0.15, 0.06];
/// A game counts towards the fitted curve if its count is this near the guess, in logarithms or in creatures.
const NEAR_IN_LOGARITHMS: f64 = 0.3;
const NEAR_IN_CREATURES: f64 = 2.0;

pub(crate) struct ArmyDuel {
    pub(crate) rules: Arc<Rules>,
    pub(crate) sides: [DuelSide; 2],
    /// The first army's.
    pub(crate) score: Estimate,
    pub(crate) record: Record,
    pub(crate) games: Vec<MatchResult>,
}

pub(crate) struct DuelSide {
    pub(crate) army: WrittenArmy,
    /// The creatures that each stack loses.
    pub(crate) losses: Vec<Estimate>,
    pub(crate) gold_lost: Estimate,
    pub(crate) hero_falls: Estimate,
    pub(crate) break_even: BreakEven,
}

/// What an army, scaled as a whole, needs for an even fight with the other as it is.
pub(crate) enum BreakEven {
    /// The count of its dearest stack, which is the one at `main_stack`, and the least whole army that reaches it.
    At { main_stack: usize, count: Estimate, army: WrittenArmy },
    /// It is favoured even at its smallest, which is this.
    Below(WrittenArmy),
    /// It is not favoured even at its largest, which is this.
    Above(WrittenArmy),
}

/// The rules with no limit on any kind's stock, since a duel may ask about any count.
pub(crate) fn without_stock(rules: &Rules) -> Arc<Rules> {
    let mut rules = rules.clone();
    for unit in rules.units() {
        rules.unit_mut(unit).stock = MOST_STAT as u32;
    }
    Arc::new(rules)
}

/// One game of a series between two written armies.
pub(super) fn duel_match(lab: &Lab, rules: &Rules, armies: [&WrittenArmy; 2], game: usize) -> MatchSpec {
    let dice = &mut Dice::new(lab.seed_of("heroes", game));
    MatchSpec::new(armies.map(|army| army.plan(rules, dice)), seat_in(game), lab.seed_of("game", game))
}

impl ArmyDuel {
    pub(crate) fn run(lab: &Lab, rules: &Rules, armies: [WrittenArmy; 2], games: usize) -> Result<Self> {
        let rules = without_stock(rules);
        let games = games.next_multiple_of(2);
        lab.expect_games(4 * games);
        let odds = lab.stage("odds");
        let results = play_matches(&odds, &rules, games, |game| duel_match(&odds, &rules, armies.each_ref(), game))?;
        let mut record = Record::default();
        for score in series_scores(&results) {
            record.count((2.0 * score) as u8);
        }
        let measure = |side: Side| -> Result<DuelSide> {
            let army = &armies[side];
            let rival = &armies[side.other()];
            let break_even = BreakEvenSearch::new(lab.stage("break-even"), &rules, army, rival).run(games)?;
            let survivors: Vec<Survivors> = results
                .iter()
                .enumerate()
                .map(|(game, result)| result.survivors[seat_in(game + side as usize)])
                .collect();
            Ok(DuelSide::new(&rules, army, &survivors, break_even))
        };
        let sides = [measure(Side::One)?, measure(Side::Two)?];
        Ok(Self { rules, sides, score: series_score(&results), record, games: results })
    }
}

impl DuelSide {
    /// `games` has what was left of the army in each game.
    fn new(rules: &Rules, army: &WrittenArmy, games: &[Survivors], break_even: BreakEven) -> Self {
        let stacks = || army.stacks.iter().enumerate();
        let lost = |left: &Survivors, index: usize| f64::from(army.stacks[index].count.saturating_sub(left[index]));
        let losses = stacks().map(|(index, stack)| {
            let mean = Estimate::mean(games.iter().map(|left| lost(left, index)));
            mean.map(|creatures| creatures.clamp(0.0, stack.count.into()))
        });
        let gold_lost =
            |left: &Survivors| stacks().map(|(index, stack)| lost(left, index) * rules[stack.unit].price as f64).sum();
        let hero_index = army.stacks.len();
        let hero_falls = games.iter().filter(|left| left[hero_index] == 0).count();
        Self {
            army: army.clone(),
            losses: losses.collect(),
            gold_lost: Estimate::mean(games.iter().map(gold_lost)).map(|gold| gold.clamp(0.0, army.cost(rules) as f64)),
            hero_falls: Estimate::share(hero_falls as f64, games.len()),
            break_even,
        }
    }
}

/// One game of a [`BreakEvenSearch`].
#[derive(Clone, Copy)]
struct ProbeGame {
    /// The logarithm of the main stack's count.
    log_count: f64,
    score: f64,
}

/// Scales an army up and down to find its [`BreakEven`]. An army's size is given as the count of its main stack.
struct BreakEvenSearch<'a> {
    lab: Lab,
    rules: &'a Arc<Rules>,
    army: &'a WrittenArmy,
    rival: &'a WrittenArmy,
    main_stack: usize,
    games: Vec<ProbeGame>,
}

impl<'a> BreakEvenSearch<'a> {
    fn new(lab: Lab, rules: &'a Arc<Rules>, army: &'a WrittenArmy, rival: &'a WrittenArmy) -> Self {
        let main_stack = (0..army.stacks.len()).max_by_key(|&index| army.stacks[index].cost(rules)).unwrap_or(0);
        Self { lab, rules, army, rival, main_stack, games: Vec::new() }
    }

    /// Bisects roughly, plays on around the answer, and fits a curve to the games near it.
    fn run(mut self, duel_games: usize) -> Result<BreakEven> {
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
        // Only whole counts were played, and the odds may leap from one to the next.
        let count = Estimate { low: estimate.low.floor(), high: estimate.high.ceil(), ..estimate };
        Ok(BreakEven::At { main_stack: self.main_stack, count, army: self.scaled(count.value.ceil() as u32) })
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

    /// Plays the army at this size, and returns its score.
    fn probe(&mut self, count: u32, games: usize) -> Result<f64> {
        let army = self.scaled(count);
        let lab = self.lab.branch("probe", self.games.len());
        let games = games.max(FEWEST_GAMES_IN_A_PROBE).next_multiple_of(2);
        let results =
            play_matches(&lab, self.rules, games, |game| duel_match(&lab, self.rules, [&army, self.rival], game))?;
        self.games.extend(series_scores(&results).map(|score| ProbeGame { log_count: log(count.into()), score }));
        Ok(series_score(&results).value)
    }

    /// The count at which the fight is roughly even, or else the answer that there is none.
    fn bisect(&mut self, games: usize) -> Result<ControlFlow<BreakEven, f64>> {
        let most = self.largest_count();
        let mut losing = None;
        let mut winning = None;
        let mut count = self.given_count();
        // Each pass halves or doubles the count within 1 to `most`, or narrows the bracket, so this ends.
        loop {
            if self.probe(count, games)? > 0.5 {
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
        const LOG_EVEN_COUNT: usize = 0;
        const LOG_STEEPNESS: usize = 1;
        let is_near = |game: &ProbeGame| {
            (game.log_count - log(guess)).abs() < NEAR_IN_LOGARITHMS
                || (exp(game.log_count) - guess).abs() < NEAR_IN_CREATURES
        };
        let near: Vec<ProbeGame> = self.games.iter().copied().filter(is_near).collect();
        let priors = [Prior { mean: log(guess), spread: 0.5 }, Prior { mean: log(8.0), spread: 1.5 }];
        let predict = |parameters: &[f64], game: &ProbeGame, slopes: &mut Slopes| {
            let steepness = exp(parameters[LOG_STEEPNESS]);
            let logit = steepness * (game.log_count - parameters[LOG_EVEN_COUNT]);
            slopes.extend([(LOG_EVEN_COUNT, -steepness), (LOG_STEEPNESS, logit)]);
            logit
        };
        Fit::new(&priors, &near, |game| game.score, predict).parameter(LOG_EVEN_COUNT).map(exp)
    }
}
