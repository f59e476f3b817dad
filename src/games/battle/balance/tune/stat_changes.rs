//! Moving stats, for the kinds whose price cannot be made fair, and for heroes, who have no price.

use libm::{exp, log};

use super::limits::{Tunable, all_pieces};
use super::pricing::PriceList;
use super::{Tuner, roundest};
use crate::games::battle::balance::factor::{Factor, Feature, Stat};
use crate::games::battle::balance::model::StrengthModel;
use crate::games::battle::balance::price_experiment::PriceExperiment;
use crate::games::battle::balance::question::{FALSE_FINDING_RISK, Question, Subject};
use crate::games::battle::balance::scores::{Contender, ContenderScore};
use crate::games::battle::balance::worth::factor_effect;
use crate::games::battle::engine::{HeroId, PieceKind, Rules};
use crate::stats::estimate::widening_for;

/// A stat's measured worth holds only nearby, so one step changes its logarithm by no more than this.
const LONGEST_STEP: f64 = 0.7;
/// A stat is taken to have at least this elasticity, since noise can make it seem useless or harmful.
const LEAST_KIND_ELASTICITY: f64 = 0.05;
const LEAST_HERO_ELASTICITY: f64 = 0.02;

/// How much stronger or weaker a kind or a hero must become.
pub(super) struct NeededChange {
    pub(super) piece: PieceKind,
    /// What to add to the logarithm of its worth.
    log_worth: f64,
    /// Whether it is really off.
    pub(super) question: Question,
}

struct MovableStat {
    stat: Stat,
    /// The relative change in worth for a relative change in the stat.
    elasticity: f64,
}

impl Tuner {
    pub(super) fn keep_stats_within_bounds(&self, rules: &mut Rules) {
        for piece in all_pieces(rules) {
            for number in Tunable::ALL {
                if let Tunable::Stat(stat) = number {
                    let range = self.limits.range(piece, number);
                    stat.set(rules, piece, stat.of(rules, piece).clamp(range.low, range.high));
                }
            }
        }
    }

    /// The stats of these pieces that may move, as factors to measure.
    pub(super) fn movable_stats(&self, rules: &Rules, pieces: impl IntoIterator<Item = PieceKind>) -> Vec<Factor> {
        let mut factors = Vec::new();
        for piece in pieces {
            for &stat in &self.stats {
                let range = self.limits.range(piece, Tunable::Stat(stat));
                if range.low < range.high && stat.of(rules, piece) > 0 {
                    factors.push(Factor::stat(rules, piece, stat));
                }
            }
        }
        factors
    }

    /// For the kinds whose new price is still off, and the heroes that are not even.
    pub(super) fn needed_changes(&self, experiment: &PriceExperiment, list: &PriceList) -> Vec<NeededChange> {
        let mut needs = Vec::new();
        for (price, &gap) in experiment.prices().iter().zip(&list.gaps).filter(|&(_, &gap)| gap != 0.0) {
            let question = Question::new(Subject::Price(price.unit), price.ratio, price.ratio.value / exp(gap), 0.0);
            needs.push(NeededChange { piece: PieceKind::Stack(price.unit), log_worth: -gap, question });
        }
        let target = self.target_hero_worth(experiment);
        for found in experiment.scores() {
            if let Contender::Hero(hero) = found.contender
                && let Some(question) = self.question_on(found, experiment)
            {
                let log_worth = target - hero_worth(&experiment.model, hero);
                needs.push(NeededChange { piece: PieceKind::Hero(hero), log_worth, question });
            }
        }
        needs
    }

    /// For a race or a hero that is farther from even than the tolerance, by more than noise.
    pub(super) fn question_on(&self, found: ContenderScore, experiment: &PriceExperiment) -> Option<Question> {
        let ContenderScore { contender, score, .. } = found;
        let widening = widening_for(experiment.contenders().len(), FALSE_FINDING_RISK);
        let is_off = score.widened(widening).excludes(0.5) && (score.value - 0.5).abs() > self.tolerance;
        is_off.then(|| Question::new(Subject::Score(contender), score, 0.5, 0.0))
    }

    /// The mean worth of the heroes that cannot change, or if all can, of all.
    fn target_hero_worth(&self, experiment: &PriceExperiment) -> f64 {
        let rules = &*experiment.rules;
        let mut heroes: Vec<HeroId> =
            rules.heroes().filter(|&hero| self.movable_stats(rules, [PieceKind::Hero(hero)]).is_empty()).collect();
        if heroes.is_empty() {
            heroes.extend(rules.heroes());
        }
        heroes.iter().map(|&hero| hero_worth(&experiment.model, hero)).sum::<f64>() / heroes.len() as f64
    }

    /// Meets a need with the least sum of squared relative changes. `model` was fitted with `factors`.
    pub(super) fn move_stats(&self, rules: &mut Rules, model: &StrengthModel, factors: &[Factor], need: &NeededChange) {
        let piece = need.piece;
        let mut stats = measured_stats(rules, model, factors, piece);
        // The coarsest goes first, so that the finer can make up for its rounding.
        stats.sort_by_key(|movable| movable.stat.of(rules, piece));
        let mut remaining = need.log_worth;
        for (index, &MovableStat { stat, elasticity }) in stats.iter().enumerate() {
            let squares: f64 = stats[index..].iter().map(|later| later.elasticity * later.elasticity).sum();
            let step = (remaining * elasticity / squares).clamp(-LONGEST_STEP, LONGEST_STEP);
            let mut range = self.limits.range(piece, Tunable::Stat(stat));
            range.low = range.low.max(1);
            let old = stat.of(rules, piece) as f64;
            let new = roundest(old * exp(step), self.tolerance / 2.0, range);
            remaining -= elasticity * log(new as f64 / old);
            stat.set(rules, piece, new);
        }
    }
}

/// What a hero adds to the logarithm of its army's worth.
fn hero_worth(model: &StrengthModel, hero: HeroId) -> f64 {
    model.parameters[model.layout.hero(hero)] / model.steepness()
}

/// The stats of a piece that are among `factors`.
fn measured_stats(rules: &Rules, model: &StrengthModel, factors: &[Factor], piece: PieceKind) -> Vec<MovableStat> {
    let least = if let PieceKind::Hero(_) = piece { LEAST_HERO_ELASTICITY } else { LEAST_KIND_ELASTICITY };
    let mut stats = Vec::new();
    for (index, &factor) in factors.iter().enumerate() {
        if let Feature::Stat { stat, step } = factor.feature
            && factor.piece == piece
        {
            let measured = factor_effect(model, index, factor).value * stat.of(rules, piece) as f64 / step as f64;
            stats.push(MovableStat { stat, elasticity: measured.max(least) });
        }
    }
    stats
}
