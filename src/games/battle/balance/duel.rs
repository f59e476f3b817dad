//! Two given armies: the odds, the losses, and the counts at which they would be even.

use std::sync::Arc;

use libm::{exp, log};

use super::armies::Written;
use super::bout::{MatchResult, MatchSpec, seat_in, series_score};
use super::lab::Lab;
use crate::core::error::Result;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::{Rules, Stack};
use crate::stats::crosstable::Record;
use crate::stats::estimate::Estimate;
use crate::stats::regression::{Fit, Prior};

pub(crate) struct Duel {
    pub(crate) rules: Arc<Rules>,
    pub(crate) sides: [Duellist; 2],
    /// The first army's.
    pub(crate) score: Estimate,
    pub(crate) record: Record,
    pub(crate) games: Vec<MatchResult>,
}

pub(crate) struct Duellist {
    pub(crate) army: Written,
    /// For each stack.
    pub(crate) losses: Vec<Estimate>,
    pub(crate) gold_lost: Estimate,
    pub(crate) hero_falls: Estimate,
    pub(crate) break_even: BreakEven,
}

/// What an army, scaled as a whole, needs for an even fight with the other as it is.
pub(crate) enum BreakEven {
    /// The count of its main stack, and the least whole army that reaches it.
    At { main: usize, count: Estimate, army: Written },
    /// It is favoured even as this, its least.
    Below(Written),
    /// It is not favoured even as this, its most.
    Above(Written),
}

/// A duel may ask about any count.
pub(crate) fn without_stock(rules: &Rules) -> Arc<Rules> {
    let mut rules = rules.clone();
    rules.units().for_each(|unit| rules.unit_mut(unit).stock = MOST_STAT as u32);
    Arc::new(rules)
}

pub(super) fn duel_bout(lab: &Lab, rules: &Rules, armies: [&Written; 2], game: usize) -> MatchSpec {
    let dice = &mut Dice::new(lab.seed_of("heroes", game));
    MatchSpec::new(armies.map(|army| army.plan(rules, dice)), seat_in(game), lab.seed_of("game", game))
}

impl Duel {
    pub(crate) fn run(lab: &Lab, rules: &Rules, armies: [Written; 2], games: usize) -> Result<Self> {
        let (rules, games) = (without_stock(rules), games.next_multiple_of(2));
        lab.expect(4 * games);
        let odds = lab.stage("odds");
        let played = odds.play(&rules, games, |game| duel_bout(&odds, &rules, armies.each_ref(), game))?;
        let mut record = Record::default();
        played.iter().enumerate().for_each(|(game, fought)| record.count((2.0 * fought.score(seat_in(game))) as u8));
        let duellist = |side: Side| -> Result<Duellist> {
            let army = &armies[side];
            let left = played.iter().enumerate().map(|(game, fought)| fought.survivors[seat_in(game + side as usize)]);
            let lost = |left: &[u32], index: usize| {
                f64::from(army.stacks[index].count - left[index].min(army.stacks[index].count))
            };
            let mean = |figure: &dyn Fn(&[u32]) -> f64, most: f64| {
                Estimate::mean(left.clone().map(|left| figure(&left))).map(|mean| mean.clamp(0.0, most))
            };
            let stacks = || army.stacks.iter().enumerate();
            let gold =
                |left: &[u32]| stacks().map(|(index, stack)| lost(left, index) * rules[stack.unit].price as f64).sum();
            let search = Search {
                lab: lab.stage("break-even"),
                rules: &rules,
                army,
                rival: &armies[side.other()],
                games,
                probes: Vec::new(),
            };
            Ok(Duellist {
                army: army.clone(),
                losses: stacks().map(|(index, stack)| mean(&|left| lost(left, index), stack.count.into())).collect(),
                gold_lost: mean(&gold, army.cost(&rules) as f64),
                hero_falls: Estimate::share(
                    left.clone().filter(|left| left[army.stacks.len()] == 0).count() as f64,
                    games,
                ),
                break_even: search.break_even()?,
            })
        };
        let sides = [duellist(Side::One)?, duellist(Side::Two)?];
        Ok(Self { rules, sides, score: series_score(&played), record, games: played })
    }
}

struct Search<'a> {
    lab: Lab,
    rules: &'a Arc<Rules>,
    army: &'a Written,
    rival: &'a Written,
    games: usize,
    /// The logarithm of the main stack's count, and the score, of each game so far.
    probes: Vec<(f64, f64)>,
}

impl Search<'_> {
    /// The stack that costs the most.
    fn main(&self) -> usize {
        let gold = |stack: &Stack| i64::from(stack.count) * self.rules[stack.unit].price;
        (0..self.army.stacks.len()).max_by_key(|&index| gold(&self.army.stacks[index])).unwrap_or(0)
    }

    fn scaled(&self, count: u32) -> Written {
        let factor = f64::from(count) / f64::from(self.army.stacks[self.main()].count);
        let scale = |stack: &Stack| Stack { count: (f64::from(stack.count) * factor).round() as u32, ..*stack };
        Written { stacks: self.army.stacks.iter().map(scale).filter(|stack| stack.count > 0).collect(), ..*self.army }
    }

    fn probe(&mut self, count: u32, games: usize) -> Result<f64> {
        let (army, lab) = (self.scaled(count), self.lab.branch("probe", self.probes.len()));
        let games = games.max(8).next_multiple_of(2);
        let played = lab.play(self.rules, games, |game| duel_bout(&lab, self.rules, [&army, self.rival], game))?;
        self.probes
            .extend(played.iter().enumerate().map(|(game, fought)| (log(count.into()), fought.score(seat_in(game)))));
        Ok(series_score(&played).value)
    }

    /// Bisects roughly, plays on around the answer, and fits a curve to the games near it.
    fn break_even(mut self) -> Result<BreakEven> {
        let (main, rough) = (self.main(), self.games / 12);
        let given = self.army.stacks[main].count;
        let largest = self.army.stacks.iter().map(|stack| stack.count).max().unwrap_or(1);
        let room = (MOST_STAT as f64 / f64::from(largest)).min(MOST_GOLD as f64 / self.army.cost(self.rules) as f64);
        let most = ((f64::from(given) * room) as u32).max(given);
        let (mut losing, mut winning, mut count) = (None, None, given);
        let middle = loop {
            *(if self.probe(count, rough)? > 0.5 { &mut winning } else { &mut losing }) = Some(count);
            count = match (losing, winning) {
                (None, _) if count == 1 => return Ok(BreakEven::Below(self.scaled(1))),
                (_, None) if count == most => return Ok(BreakEven::Above(self.scaled(most))),
                (None, _) => count / 2,
                (_, None) => (2 * count).min(most),
                (Some(low), Some(high)) => {
                    let middle = (f64::from(low) * f64::from(high)).sqrt();
                    if high - low <= (low / 8).max(1) {
                        break middle;
                    }
                    (middle.round() as u32).clamp(low + 1, high - 1)
                }
            };
        };
        let mut estimate = Estimate::normal(middle, 0.0);
        for spread in [0.15, 0.06] {
            let around = [-spread, spread].map(|offset| estimate.value * (1.0 + offset));
            for count in [around[0].floor(), around[1].ceil()] {
                self.probe((count as u32).clamp(1, most), self.games / 4)?;
            }
            estimate = self.crossing(estimate.value).map(|count| count.clamp(1.0, most.into()));
        }
        // Only whole counts were played, and the odds may leap from one to the next.
        let count = Estimate { low: estimate.low.floor(), high: estimate.high.ceil(), ..estimate };
        Ok(BreakEven::At { main, count, army: self.scaled(count.value.ceil() as u32) })
    }

    fn crossing(&self, guess: f64) -> Estimate {
        let is_near = |probe: &(f64, f64)| (probe.0 - log(guess)).abs() < 0.3 || (exp(probe.0) - guess).abs() < 2.0;
        let near: Vec<(f64, f64)> = self.probes.iter().copied().filter(is_near).collect();
        let priors = [Prior { mean: log(guess), spread: 0.5 }, Prior { mean: log(8.0), spread: 1.5 }];
        let fit = Fit::new(
            &priors,
            &near,
            |probe| probe.1,
            |at, probe, slopes| {
                let logit = exp(at[1]) * (probe.0 - at[0]);
                slopes.extend([(0, -exp(at[1])), (1, logit)]);
                logit
            },
        );
        fit.parameter(0).map(exp)
    }
}
