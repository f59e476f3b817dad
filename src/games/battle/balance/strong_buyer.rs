//! The armies that a strong buyer would field, by the double oracle method: solve the game among the armies found so
//! far, look for the best reply to that mix, add it, and repeat.

use std::slice::from_ref;
use std::sync::Arc;

use super::matches::{MatchSpec, play_matches};
use super::price_experiment::PriceExperiment;
use super::question::{Question, Subject};
use super::repeats::{first_win, series_score};
use super::reply_search::{ArmyLimits, HALVINGS, Opposition, ReplySearch};
use super::written_army::WrittenArmy;
use crate::core::error::{Error, Result};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::{Lab, seat_in};
use crate::stats::equilibrium::equilibrium;
use crate::stats::estimate::Estimate;

const FIRST_ARMIES: usize = 6;
const ROUNDS: usize = 20;
const ADDED_IN_A_ROUND: usize = 2;
/// Beyond this, the armies that do worst against the mix are dropped, since each new one must meet them all.
const MOST_ARMIES: usize = 18;
/// A search for a best reply starts with this many armies.
const CANDIDATES: usize = 32;
/// Two armies of the mix play this many series, and others one, since the mix hangs on their scores.
const SERIES_WITHIN_THE_MIX: usize = 2;
/// The last best reply is measured again in this many series.
const MEASURING_SERIES: usize = 30;
/// An army that is fielded less often is an accident of the arithmetic.
const LEAST_SHARE: f64 = 0.005;
/// It is a finding if more than this share of the kinds is never taken.
pub(super) const MOST_UNSOLD_SHARE: f64 = 0.25;
/// The search for an army of those plays this many series.
const SERIES_FOR_THE_UNSOLD: usize = 100;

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
        let rules = &experiment.rules;
        let mut oracle = DoubleOracle {
            search: ReplySearch::new(lab, rules, ArmyLimits::usual(rules), Some(&experiment.model)),
            rules,
            series_length: series_length(experiment.games.len()),
            pool: Vec::new(),
            scores: Vec::new(),
            mix: Vec::new(),
        };
        let first = oracle.search.candidates(FIRST_ARMIES, &[]);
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
        series_length(price_games) * (ROUNDS * (admitting + searching) + MEASURING_SERIES)
    }

    /// The chance that an army of the mix has this kind.
    pub(crate) fn pick_rate(&self, unit: UnitId) -> f64 {
        self.mix.iter().filter(|army| army.plan.has(unit)).fold(0.0, |rate, army| rate + army.share)
    }

    /// Those under study that it never takes.
    pub(super) fn unsold_kinds(&self, experiment: &PriceExperiment) -> Vec<UnitId> {
        experiment.studied_kinds().filter(|&unit| self.pick_rate(unit) == 0.0).collect()
    }

    /// A mix of a few armies leaves out good kinds too. So many unsold kinds are a finding only if the best army that
    /// can be found with them surely loses to the mix.
    pub(super) fn question(&self, lab: &Lab, experiment: &PriceExperiment) -> Result<Option<Question>> {
        let rules = &experiment.rules;
        let wanted_kinds = self.unsold_kinds(experiment);
        if wanted_kinds.len() as f64 <= MOST_UNSOLD_SHARE * experiment.studied_kinds().count() as f64 {
            return Ok(None);
        }
        let length = series_length(experiment.games.len());
        let opposition = as_opposition(self.mix.iter().map(|army| (&army.plan, army.share)));
        let limits = ArmyLimits { wanted_kinds, ..ArmyLimits::usual(rules) };
        let mut search = ReplySearch::new(lab, rules, limits, Some(&experiment.model));
        let found = search.breed(&opposition, SERIES_FOR_THE_UNSOLD * length)?;
        let Some(best) = found.into_iter().next() else { return Ok(None) };
        let series = opposition.play(&search.fresh_lab(), rules, from_ref(&best), MEASURING_SERIES * length)?;
        let score = series_score(&series);
        if score.widened(experiment.widening()).high >= 0.5 {
            return Ok(None);
        }
        let rules = Arc::clone(rules);
        let design = Arc::new(move |lab: &Lab, game| opposition.draw_match(lab, &rules, &best, game));
        Ok(Some(Question { design: Some(design), ..Question::new(Subject::UnsoldKinds, score, 0.5, 0.0) }))
    }
}

fn as_opposition<'a>(mix: impl Iterator<Item = (&'a ArmyPlan, f64)>) -> Opposition {
    let (armies, shares) = mix.map(|(plan, share)| (WrittenArmy::of(plan), share)).unzip();
    Opposition::Mix { armies, shares }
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
    search: ReplySearch<'a>,
    rules: &'a Arc<Rules>,
    series_length: usize,
    pool: Vec<ArmyPlan>,
    /// For each army of the pool, its results against each earlier one.
    scores: Vec<Vec<HeadToHead>>,
    /// Each army's share of the equilibrium.
    mix: Vec<f64>,
}

impl DoubleOracle<'_> {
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
        let lab = self.search.fresh_lab();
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

    fn opposition(&self) -> Opposition {
        as_opposition(self.pool.iter().zip(self.mix.iter().copied()))
    }

    /// New armies, the best against the mix first.
    fn best_replies(&mut self) -> Result<Vec<ArmyPlan>> {
        // Those of the mix are listed twice, and so varied twice as often.
        let in_mix = self.pool.iter().zip(&self.mix).filter(|&(_, &share)| share >= LEAST_SHARE);
        let parents: Vec<ArmyPlan> = self.pool.iter().chain(in_mix.map(|(plan, _)| plan)).cloned().collect();
        let candidates = self.search.candidates(CANDIDATES, &parents);
        let mut ranked = self.search.rank(candidates, &self.opposition(), self.series_length / 4)?;
        ranked.truncate(ADDED_IN_A_ROUND);
        Ok(ranked)
    }

    fn conclude(mut self) -> Result<StrongBuyer> {
        let exploit = self.best_replies()?.into_iter().next().or_else(|| self.pool.first().cloned());
        let exploit = exploit.ok_or(Error::Input("the purse buys too little to choose between armies".into()))?;
        let games = MEASURING_SERIES * self.series_length;
        let results = self.opposition().play(&self.search.fresh_lab(), self.rules, from_ref(&exploit), games)?;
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
