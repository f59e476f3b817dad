//! The passes of a tune: each measures the rules that the last one left, and only what is confirmed is changed for good.

use std::sync::Arc;

use super::stat_changes::NeededChange;
use super::{TunedRules, Tuner};
use crate::core::error::Result;
use crate::games::battle::balance::confirmation::{self, Answer};
use crate::games::battle::balance::factor::Factor;
use crate::games::battle::balance::price_experiment::{PriceExperiment, PricingScope, default_games};
use crate::games::battle::balance::prices::FairPrice;
use crate::games::battle::balance::question::{FALSE_FINDING_RISK, Question, Subject};
use crate::games::battle::engine::{PieceKind, Rules};
use crate::harness::lab::Lab;
use crate::stats::estimate::{Estimate, widening_for};

/// A default search plays this many times the default games of a report.
pub(crate) const SEARCH_FACTOR: usize = 8;
/// The games of each pass before the last, in [`SEARCH_FACTOR`]ths of the whole. A short pass gives rough prices, so
/// that the long one is played under nearly the final rules.
const EARLY_PASSES_FOR_PRICES: &[usize] = &[1];
/// Where stats move too, the passes in between each measure what a stat is worth, and take a step.
const EARLY_PASSES_WITH_STATS: &[usize] = &[1, 1, 1, 2];
/// Fewer of the kinds than this make too noisy a scale.
const LEAST_STAYING_SHARE: f64 = 0.25;

pub(crate) struct TuneSearch<'a> {
    tuner: &'a Tuner,
    /// One for each pass that has been begun.
    passes: Vec<PriceExperiment>,
    answers: Vec<Answer>,
}

fn fair_prices(experiment: &PriceExperiment) -> Vec<Estimate> {
    experiment.prices().iter().map(FairPrice::fair).collect()
}

impl<'a> TuneSearch<'a> {
    pub(crate) fn new(tuner: &'a Tuner) -> Self {
        Self { tuner, passes: Vec::new(), answers: Vec::new() }
    }

    pub(crate) fn run(&mut self, lab: &Lab, games: usize) -> Result<TunedRules> {
        let tuner = self.tuner;
        let early_passes = if tuner.stats.is_empty() { EARLY_PASSES_FOR_PRICES } else { EARLY_PASSES_WITH_STATS };
        let mut rules = tuner.limits.rules.clone();
        tuner.keep_stats_within_bounds(&mut rules);
        // Further games all go to the last pass, which shards can split.
        let games_in_a_part = (games / SEARCH_FACTOR).min(default_games(&rules));
        let mut factors = Vec::new();
        for (pass, parts) in early_passes.iter().enumerate() {
            let lab = lab.in_every_shard().stage("search").branch("pass", pass);
            self.play_pass(&lab, rules, &factors, parts * games_in_a_part)?;
            (rules, factors) = self.take_step(&lab)?;
        }
        let lab = lab.stage("search").branch("pass", early_passes.len());
        // It varies no stat, so that all its games go to the prices.
        self.play_pass(&lab, rules, &[], games - early_passes.iter().sum::<usize>() * games_in_a_part)?;
        let mut gaps = self.settle_prices(&lab)?;
        let rules = self.take_last_step(&lab.branch("last step", 0), &mut gaps)?;
        Ok(tuner.conclude(Arc::new(rules), &gaps, std::mem::take(&mut self.answers)))
    }

    /// After an interrupt: the games of its longest pass, and what they call for. None of that is confirmed.
    pub(crate) fn so_far(&mut self) -> Option<(usize, TunedRules)> {
        let longest =
            self.passes.iter_mut().max_by_key(|pass| pass.games.len()).filter(|pass| !pass.games.is_empty())?;
        longest.fit();
        let fair = fair_prices(longest);
        let list = self.tuner.price_setter.list(&fair, self.tuner.price_factor(&fair));
        longest.reprice(&list.prices);
        Some((longest.games.len(), self.tuner.conclude(Arc::clone(&longest.rules), &list.gaps, Vec::new())))
    }

    fn play_pass(&mut self, lab: &Lab, rules: Rules, factors: &[Factor], games: usize) -> Result<()> {
        let scope = PricingScope { rules: &Arc::new(rules), only: self.tuner.only };
        self.passes.push_mut(PriceExperiment::new(scope, factors)).play(lab, games)
    }

    /// The rules for the next pass, and the stats that it is to vary.
    fn take_step(&mut self, lab: &Lab) -> Result<(Rules, Vec<Factor>)> {
        let tuner = self.tuner;
        let experiment = self.passes.last().expect("a pass has been played");
        let fair = fair_prices(experiment);
        let list = tuner.price_setter.list(&fair, tuner.price_factor(&fair));
        let mut rules = Rules::clone(&experiment.rules);
        for (unit, &price) in rules.units().zip(&list.prices) {
            rules.unit_mut(unit).price = price;
        }
        let mut needs = tuner.needs_of_kinds(experiment, &list);
        needs.extend(tuner.needs_of_heroes(experiment));
        // A piece is asked about once, before its stats have moved.
        let answer_to = |answers: &[Answer], need: &NeededChange| {
            answers.iter().find(|answer| answer.question.subject == need.question.subject).map(Answer::stands)
        };
        let unasked = needs.iter().filter(|need| answer_to(&self.answers, need).is_none());
        let questions = unasked.map(|need| need.question.clone()).collect();
        self.answers.extend(confirm(lab, experiment, questions)?);
        needs.retain(|need| answer_to(&self.answers, need) == Some(true));
        for need in &needs {
            tuner.move_stats(&mut rules, &self.passes, need.piece, need.log_worth);
        }
        let kinds = needs.iter().map(|need| need.piece).filter(|piece| matches!(piece, PieceKind::Stack(_)));
        // Only the last pass may show a hero to be off, and by then the worth of its stats must be known.
        let heroes = rules.heroes().filter(|_| rules.heroes().len() > 1).map(PieceKind::Hero);
        let factors = tuner.movable_stats(&rules, kinds.chain(heroes));
        Ok((rules, factors))
    }

    /// Gives the last pass the final prices, by its own figures and by what the stronger pilot says of those that would
    /// change. It returns the [gaps](super::pricing::PriceList::gaps) that are left.
    fn settle_prices(&mut self, lab: &Lab) -> Result<Vec<f64>> {
        let tuner = self.tuner;
        let experiment = self.passes.last_mut().expect("a pass has been played");
        let prices = experiment.prices();
        let mut fair: Vec<Estimate> = prices.iter().map(FairPrice::fair).collect();
        let factor = tuner.price_factor(&fair);
        let mut questions = Vec::new();
        for price in prices.iter().filter(|price| !price.is_anchor) {
            if tuner.price_setter.is_off(price.unit.index(), price.fair(), factor) {
                let ratio_if_fair = tuner.limits.rules[price.unit].price as f64 / factor / price.listed as f64;
                questions.push(Question::new(Subject::Price(price.unit), price.ratio, ratio_if_fair, 0.0));
            }
        }
        let widening = widening_for(questions.len(), FALSE_FINDING_RISK);
        for answer in confirm(lab, experiment, questions)? {
            if let Subject::Price(unit) = answer.question.subject {
                let correction = best_figure(&answer, widening) / answer.question.figure.value;
                fair[unit.index()] = fair[unit.index()].map(|price| price * correction);
            }
            self.answers.push(answer);
        }
        let list = tuner.price_setter.list(&fair, factor);
        experiment.reprice(&list.prices);
        let fair_in_gold: Vec<f64> = fair.iter().map(|fair| factor * fair.value).collect();
        self.answers.extend(tuner.even_races(lab, experiment, &fair_in_gold)?);
        Ok(list.gaps)
    }

    /// The longest pass knows best what is off, so stats take one more step after it. Those `gaps` that they close
    /// become 0.
    fn take_last_step(&mut self, lab: &Lab, gaps: &mut [f64]) -> Result<Rules> {
        let tuner = self.tuner;
        let experiment = self.passes.last().expect("a pass has been played");
        let mut rules = Rules::clone(&experiment.rules);
        for (unit, gap) in rules.units().zip(gaps).filter(|(_, gap)| **gap != 0.0) {
            let left = -tuner.move_stats(&mut rules, &self.passes, PieceKind::Stack(unit), -*gap);
            *gap = if left.abs() > tuner.tolerance { left } else { 0.0 };
        }
        let needs = tuner.needs_of_heroes(experiment);
        let questions = needs.iter().map(|need| need.question.clone()).collect();
        for (need, answer) in needs.iter().zip(confirmation::ask(lab, experiment, questions)?) {
            if answer.stands() {
                tuner.move_stats(&mut rules, &self.passes, need.piece, need.log_worth);
            }
            self.answers.push(answer);
        }
        Ok(rules)
    }
}

/// The prices that are to stay set the scale, if there are enough of them: the others are off only beside those.
fn confirm(lab: &Lab, experiment: &PriceExperiment, questions: Vec<Question>) -> Result<Vec<Answer>> {
    let mut staying = experiment.scale_kinds();
    let all = staying.len();
    staying.retain(|&unit| questions.iter().all(|question| question.subject != Subject::Price(unit)));
    if (staying.len() as f64) < LEAST_STAYING_SHARE * all as f64 {
        return confirmation::ask(lab, experiment, questions);
    }
    confirmation::ask_on_the_scale_of(&staying, lab, experiment, questions)
}

/// The figure to act on. The first pilot's is the more exact, so it gives way to the stronger pilot's only where the
/// two differ by more than noise. `widening` allows for how many such figures there are.
fn best_figure(answer: &Answer, widening: f64) -> f64 {
    let first = answer.question.figure;
    if !answer.stands() {
        return answer.question.target;
    }
    let differs = |second: &Estimate| second.minus(first).widened(widening).excludes(0.0);
    answer.second_figure.filter(differs).unwrap_or(first).value
}
