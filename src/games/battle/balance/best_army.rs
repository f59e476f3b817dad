//! The best army that a short search finds, and how far it is ahead of random ones.

use libm::{exp, log};

use super::break_even::{SizedGame, even_size};
use super::matches::{MatchResult, MatchSpec, play_matches};
use super::price_experiment::PriceExperiment;
use super::repeats::{first_win, series_score};
use super::reply_search::{ArmyLimits, Opposition, ReplySearch};
use crate::core::error::Result;
use crate::games::battle::bots::army::ArmyPlan;
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;

/// The search plays the price experiment's games divided by the first, and each measurement by the second.
const SEARCH_DIVISOR: usize = 4;
const MEASURING_DIVISOR: usize = 20;
const MOST_PRICE_GAMES_COUNTED: usize = 16_000;
/// To find the even fight, random armies get this much more and less than the gold that is guessed.
const GOLD_FACTORS: [f64; 2] = [0.88, 1.12];
/// The guess is made from a score no nearer to 0 or 1 than this.
const LEAST_CHANCE: f64 = 0.03;

pub(crate) struct BestArmy {
    pub(crate) plan: ArmyPlan,
    /// Against random armies of the same purse, on fresh seeds.
    pub(crate) score: Estimate,
    /// The gold that random armies need for an even fight, over the purse.
    pub(crate) lead: Estimate,
    pub(crate) win: Option<MatchSpec>,
}

impl BestArmy {
    /// `None` if the purse buys nothing.
    pub(super) fn find(lab: &Lab, experiment: &PriceExperiment) -> Result<Option<Self>> {
        let rules = &experiment.rules;
        let purse = rules.battle().gold as f64;
        let price_games = experiment.games.len().min(MOST_PRICE_GAMES_COUNTED);
        let games = (price_games / MEASURING_DIVISOR).next_multiple_of(4).max(4);
        lab.expect_games(price_games / SEARCH_DIVISOR + 2 * games);
        let mut search = ReplySearch::new(lab, rules, ArmyLimits::usual(rules), Some(&experiment.model));
        let equals = Opposition::Random { gold: purse };
        let Some(plan) = search.breed(&equals, price_games / SEARCH_DIVISOR)?.into_iter().next() else {
            return Ok(None);
        };
        let at_equal_gold = equals.play(&search.fresh_lab(), rules, std::slice::from_ref(&plan), games)?;
        let score = series_score(&at_equal_gold);

        let chance = score.value.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
        let guess = exp((log(chance / (1.0 - chance)) / experiment.model.steepness()).clamp(-1.0, 1.0));
        let richer = GOLD_FACTORS.map(|factor| Opposition::Random { gold: purse * guess * factor });
        let lab = search.fresh_lab();
        let near_even =
            play_matches(&lab, rules, games, |game| richer[game / 2 % 2].draw_match(&lab, rules, &plan, game))?;
        let of_rival = |game: &MatchResult| SizedGame {
            log_size: log(game.spec.armies[game.spec.seat.other()].cost(rules) as f64 / purse),
            score: 1.0 - game.score(),
        };
        let sized: Vec<SizedGame> = at_equal_gold.iter().chain(&near_even).map(of_rival).collect();
        Ok(Some(Self { plan, score, lead: even_size(&sized, guess), win: first_win(&at_equal_gold) }))
    }
}
