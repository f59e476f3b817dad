//! The armies that a strong buyer would field, by the double oracle method: solve the game among the armies found so
//! far, look for the best reply to that mix, add it, and repeat.

use std::sync::Arc;

use super::armies::{ArmyRecipe, draw_race, uniform};
use super::matches::{MatchResult, MatchSpec, first_win, play_matches, series_score};
use super::model::StrengthModel;
use super::price_experiment::PriceExperiment;
use crate::core::error::{Error, Result};
use crate::core::game::Dice;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::bots::army::replies::{ReplyCandidate, army_at, bring_forward_another};
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::{Lab, seat_in};
use crate::stats::equilibrium::equilibrium;
use crate::stats::estimate::Estimate;

const FIRST_ARMIES: usize = 6;
const ROUNDS: usize = 20;
const ADDED_IN_A_ROUND: usize = 2;
/// Beyond this, the armies that do worst against the mix are dropped, since each new one must meet them all.
const MOST_ARMIES: usize = 18;
/// A search for a best reply starts with this many armies, and halves them [`HALVINGS`] times.
const CANDIDATES: usize = 32;
const HALVINGS: usize = 4;
/// Each candidate is the one of this many draws that the price model likes best.
const DRAWS_FOR_A_CANDIDATE: usize = 3;
/// A small ruleset may not have enough different armies, so the search for them gives up.
const ATTEMPTS_FOR_A_CANDIDATE: usize = 10;
/// Two armies of the mix play this many series, and others one, since the mix hangs on their scores.
const SERIES_WITHIN_THE_MIX: usize = 2;
/// The last best reply is measured again in this many series.
const CONFIRMING_SERIES: usize = 30;
/// An army that is fielded less often is an accident of the arithmetic.
const LEAST_SHARE: f64 = 0.005;

pub(crate) struct StrongBuyer {
    /// The armies of the equilibrium, the most fielded first.
    pub(crate) mix: Vec<FieldedArmy>,
    /// The best reply to the mix that a last search found.
    pub(crate) exploit: ArmyPlan,
    /// Against the mix, on fresh seeds.
    pub(crate) exploit_score: Estimate,
    pub(crate) exploit_win: Option<MatchSpec>,
}

pub(crate) struct FieldedArmy {
    pub(crate) plan: ArmyPlan,
    pub(crate) share: f64,
}

impl StrongBuyer {
    pub(super) fn run(lab: &Lab, experiment: &PriceExperiment) -> Result<Self> {
        let mut oracle = DoubleOracle {
            lab,
            rules: &experiment.rules,
            model: &experiment.model,
            series_length: series_length(experiment.games.len()),
            pool: Vec::new(),
            scores: Vec::new(),
            mix: Vec::new(),
            dice: Dice::new(lab.seed_of("candidates", 0)),
            labs_used: 0,
        };
        let first = oracle.candidates(FIRST_ARMIES);
        oracle.admit(first)?;
        for _ in 0..ROUNDS {
            let replies = oracle.best_replies()?;
            oracle.prune();
            oracle.admit(replies)?;
        }
        oracle.conclude()
    }

    /// About how many games [`StrongBuyer::run`] plays after a price experiment of this size.
    pub(super) fn expected_games(price_games: usize) -> usize {
        let admitting = ADDED_IN_A_ROUND * MOST_ARMIES * (SERIES_WITHIN_THE_MIX + 1) / 2;
        let searching = CANDIDATES * HALVINGS / 4;
        series_length(price_games) * (ROUNDS * (admitting + searching) + CONFIRMING_SERIES)
    }

    /// The chance that an army of the mix has this kind.
    pub(crate) fn pick_rate(&self, unit: UnitId) -> f64 {
        self.mix.iter().filter(|army| army.plan.has(unit)).fold(0.0, |rate, army| rate + army.share)
    }
}

/// The games in a series between two armies, which grows with the price experiment.
fn series_length(price_games: usize) -> usize {
    2 * (price_games / 500).clamp(1, 1000)
}

/// One army's results against another.
#[derive(Clone, Copy, Default)]
struct HeadToHead {
    points: f64,
    games: usize,
}

struct DoubleOracle<'a> {
    lab: &'a Lab,
    rules: &'a Arc<Rules>,
    model: &'a StrengthModel,
    series_length: usize,
    pool: Vec<ArmyPlan>,
    /// For each army of the pool, its results against each earlier one.
    scores: Vec<Vec<HeadToHead>>,
    /// Each army's share of the equilibrium.
    mix: Vec<f64>,
    dice: Dice,
    labs_used: usize,
}

impl DoubleOracle<'_> {
    /// A lab whose seeds have not been used.
    fn fresh_lab(&mut self) -> Lab {
        self.labs_used += 1;
        self.lab.branch("series", self.labs_used)
    }

    /// Adds armies to the pool, and solves the game again.
    fn admit(&mut self, armies: Vec<ArmyPlan>) -> Result<()> {
        for army in armies {
            self.scores.push(vec![HeadToHead::default(); self.pool.len()]);
            self.pool.push(army);
        }
        self.mix.resize(self.pool.len(), 0.0);
        // A new mix may call for more games. This ends, since no pair plays more than `SERIES_WITHIN_THE_MIX` series.
        while self.play_missing_series()? {
            self.mix = equilibrium(self.pool.len(), |a, b| self.edge(a, b))
                .ok_or(Error::Input("the equilibrium could not be solved; try another --seed".into()))?;
        }
        if let [only] = &mut self.mix[..] {
            *only = 1.0;
        }
        Ok(())
    }

    /// An army's score against a rival, less a half.
    fn edge(&self, army: usize, rival: usize) -> f64 {
        if army == rival {
            return 0.0;
        }
        let HeadToHead { points, games } = self.scores[army.max(rival)][army.min(rival)];
        let edge_of_later = points / games as f64 - 0.5;
        if army > rival { edge_of_later } else { -edge_of_later }
    }

    fn edge_against_mix(&self, army: usize) -> f64 {
        self.mix.iter().enumerate().map(|(rival, share)| share * self.edge(army, rival)).sum()
    }

    /// Makes room for a round's new armies, by dropping the worst of those outside the mix.
    fn prune(&mut self) {
        while self.pool.len() > MOST_ARMIES - ADDED_IN_A_ROUND {
            let unused = (0..self.pool.len()).filter(|&army| self.mix[army] < LEAST_SHARE);
            let worst = unused.min_by(|&a, &b| self.edge_against_mix(a).total_cmp(&self.edge_against_mix(b)));
            let Some(worst) = worst else { return };
            self.pool.remove(worst);
            self.mix.remove(worst);
            self.scores.remove(worst);
            for row in &mut self.scores[worst..] {
                row.remove(worst);
            }
        }
    }

    /// Says whether any were missing.
    fn play_missing_series(&mut self) -> Result<bool> {
        let lab = self.fresh_lab();
        let length = self.series_length;
        let mut pairs = Vec::new();
        for (army, row) in self.scores.iter().enumerate() {
            for (rival, so_far) in row.iter().enumerate() {
                let both_in_mix = self.mix[army].min(self.mix[rival]) >= LEAST_SHARE;
                let wanted = if both_in_mix { SERIES_WITHIN_THE_MIX } else { 1 };
                for _ in so_far.games / length..wanted {
                    pairs.push([army, rival]);
                }
            }
        }
        let results = play_matches(&lab, self.rules, pairs.len() * length, |game| {
            let armies = pairs[game / length].map(|army| self.pool[army].clone());
            MatchSpec::new(armies, seat_in(game), lab.seed_of("game", game))
        })?;
        for (&[army, rival], series) in pairs.iter().zip(results.chunks(length)) {
            let so_far = &mut self.scores[army][rival];
            so_far.points += series_score(series).value * length as f64;
            so_far.games += length;
        }
        Ok(!pairs.is_empty())
    }

    /// Each army plays so many games against the mix, in its proportions and from both seats.
    fn play_against_mix(&mut self, armies: &[ArmyPlan], games: usize) -> Result<Vec<MatchResult>> {
        let lab = self.fresh_lab();
        let offset = uniform(&mut self.dice);
        play_matches(&lab, self.rules, armies.len() * games, |game| {
            let army = &armies[game / games];
            let in_series = game % games;
            let rival = &self.pool[army_at(&self.mix, (in_series as f64 + offset) / games as f64)];
            MatchSpec::new([army.clone(), rival.clone()], seat_in(game), lab.seed_of("game", in_series))
        })
    }

    /// New armies, the best against the mix first, by successive halving.
    fn best_replies(&mut self) -> Result<Vec<ArmyPlan>> {
        let mut candidates: Vec<ReplyCandidate<f64>> =
            self.candidates(CANDIDATES).into_iter().map(|plan| ReplyCandidate { plan, points: 0.0 }).collect();
        for halving in 0..HALVINGS {
            let games = ((self.series_length << halving) / 4).next_multiple_of(2).max(2);
            let armies: Vec<ArmyPlan> = candidates.iter().map(|candidate| candidate.plan.clone()).collect();
            let results = self.play_against_mix(&armies, games)?;
            for (candidate, series) in candidates.iter_mut().zip(results.chunks(games)) {
                candidate.points += series_score(series).value * games as f64;
            }
            candidates.sort_by(|a, b| b.points.total_cmp(&a.points));
            bring_forward_another(&mut candidates, |plan| plan.race);
            candidates.truncate((candidates.len() / 2).max(ADDED_IN_A_ROUND));
        }
        Ok(candidates.into_iter().map(|candidate| candidate.plan).collect())
    }

    /// Armies that are not in the pool: by turns a variation on one that is, and a random one.
    fn candidates(&mut self, wanted: usize) -> Vec<ArmyPlan> {
        let mut found: Vec<ArmyPlan> = Vec::new();
        for attempt in 0..ATTEMPTS_FOR_A_CANDIDATE * wanted {
            let varies = attempt % 2 == 0 && !self.pool.is_empty();
            let draws: Vec<ArmyPlan> = (0..DRAWS_FOR_A_CANDIDATE)
                .filter_map(|_| if varies { self.variation() } else { self.random_army() })
                .collect();
            let best = draws.into_iter().max_by(|a, b| self.model.strength(a).total_cmp(&self.model.strength(b)));
            if let Some(best) = best
                && found.len() < wanted
                && !found.iter().chain(&self.pool).any(|known| is_alike(known, &best))
            {
                found.push(best);
            }
        }
        found
    }

    fn random_army(&mut self) -> Option<ArmyPlan> {
        let race = draw_race(self.rules, None, &mut self.dice);
        let mut recipe = ArmyRecipe::draw(self.rules, race, &mut self.dice);
        // Good armies often take the whole stock of one kind, and then of the next, as parts of no weight do.
        if self.dice.roll(2) == 0 {
            for part in &mut recipe.parts {
                part.weight = 0.0;
            }
        }
        let gold = self.rules.battle().gold;
        recipe.at_listed_prices(self.rules, gold as f64).fitted_to(self.rules, gold)
    }

    /// An army of the pool with one change.
    fn variation(&mut self) -> Option<ArmyPlan> {
        let point = uniform(&mut self.dice);
        let parent =
            if self.dice.roll(2) == 0 { &self.pool[army_at(&self.mix, point)] } else { self.dice.pick(&self.pool)? };
        parent.varied(self.rules, self.rules.battle().gold, &mut self.dice)
    }

    fn conclude(mut self) -> Result<StrongBuyer> {
        let exploit = self.best_replies()?.into_iter().next().or_else(|| self.pool.first().cloned());
        let exploit = exploit.ok_or(Error::Input("the purse buys too little to choose between armies".into()))?;
        let results = self.play_against_mix(std::slice::from_ref(&exploit), CONFIRMING_SERIES * self.series_length)?;
        let mut mix: Vec<FieldedArmy> =
            self.pool.into_iter().zip(self.mix).map(|(plan, share)| FieldedArmy { plan, share }).collect();
        mix.retain(|army| army.share >= LEAST_SHARE);
        mix.sort_by(|a, b| b.share.total_cmp(&a.share));
        let kept: f64 = mix.iter().map(|army| army.share).sum();
        for army in &mut mix {
            army.share /= kept;
        }
        Ok(StrongBuyer { mix, exploit, exploit_score: series_score(&results), exploit_win: first_win(&results) })
    }
}

/// Whether two armies differ only in the order of their stacks.
fn is_alike(first: &ArmyPlan, second: &ArmyPlan) -> bool {
    first.hero == second.hero
        && first.army.len() == second.army.len()
        && first.army.iter().all(|stack| second.army.contains(stack))
}
