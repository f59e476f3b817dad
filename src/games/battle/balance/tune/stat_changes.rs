//! Moving stats, for the kinds whose price cannot be made fair, and for heroes, who have no price.

use libm::{exp, log};

use super::limits::Tunable;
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
use crate::stats::regression::Prior;

/// A stat's measured worth holds only nearby, so one step changes its logarithm by no more than this.
const LONGEST_STEP: f64 = 0.7;
/// A stat is taken to have at least this elasticity, since noise can make it seem useless or harmful.
const LEAST_KIND_ELASTICITY: f64 = 0.05;
const LEAST_HERO_ELASTICITY: f64 = 0.02;
/// By the square law, a kind's worth grows with the root of its health and of its force. Measurements are noisy, so
/// they are blended with this.
const USUAL_ELASTICITY: Prior = Prior { mean: 0.5, spread: 0.15 };

/// How much stronger or weaker a kind or a hero must become.
pub(super) struct NeededChange {
    pub(super) piece: PieceKind,
    /// What to add to the logarithm of its worth.
    pub(super) log_worth: f64,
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
        for piece in rules.piece_kinds() {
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

    /// For the kinds whose new price is still off.
    pub(super) fn needs_of_kinds(&self, experiment: &PriceExperiment, list: &PriceList) -> Vec<NeededChange> {
        let mut needs = Vec::new();
        for (price, &gap) in experiment.prices().iter().zip(&list.gaps).filter(|&(_, &gap)| gap != 0.0) {
            let question = Question::new(Subject::Price(price.unit), price.ratio, price.ratio.value / exp(gap), 0.0);
            needs.push(NeededChange { piece: PieceKind::Stack(price.unit), log_worth: -gap, question });
        }
        needs.retain(|need| self.has_movable_stats(&experiment.rules, need.piece));
        needs
    }

    /// For the heroes that are not even.
    pub(super) fn needs_of_heroes(&self, experiment: &PriceExperiment) -> Vec<NeededChange> {
        let target = self.target_hero_worth(experiment);
        let mut needs = Vec::new();
        for found in experiment.scores() {
            if let Contender::Hero(hero) = found.contender
                && self.has_movable_stats(&experiment.rules, PieceKind::Hero(hero))
                && let Some(question) = self.question_on(found, experiment)
            {
                let log_worth = target - hero_worth(&experiment.model, hero);
                needs.push(NeededChange { piece: PieceKind::Hero(hero), log_worth, question });
            }
        }
        needs
    }

    fn has_movable_stats(&self, rules: &Rules, piece: PieceKind) -> bool {
        !self.movable_stats(rules, [piece]).is_empty()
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
            rules.heroes().filter(|&hero| !self.has_movable_stats(rules, PieceKind::Hero(hero))).collect();
        if heroes.is_empty() {
            heroes.extend(rules.heroes());
        }
        heroes.iter().map(|&hero| hero_worth(&experiment.model, hero)).sum::<f64>() / heroes.len() as f64
    }

    /// Adds to the logarithm of a worth with the least sum of squared relative changes, and returns what is still to
    /// add. `passes` are all that have been played.
    pub(super) fn move_stats(
        &self,
        rules: &mut Rules,
        passes: &[PriceExperiment],
        piece: PieceKind,
        log_worth: f64,
    ) -> f64 {
        let movable = self.movable_stats(rules, [piece]);
        let mut stats: Vec<MovableStat> =
            movable.into_iter().filter_map(|factor| with_elasticity(rules, factor, passes)).collect();
        // The coarsest goes first, so that the finer can make up for its rounding.
        stats.sort_by_key(|movable| movable.stat.of(rules, piece));
        let mut remaining = log_worth;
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
        remaining
    }
}

/// What a hero adds to the logarithm of its army's worth.
fn hero_worth(model: &StrengthModel, hero: HeroId) -> f64 {
    model.parameters[model.layout.hero(hero)] / model.steepness()
}

/// A stat with what is known of its elasticity, if anything is. Each source counts by its precision.
fn with_elasticity(
    rules: &Rules,
    Factor { piece, feature }: Factor,
    passes: &[PriceExperiment],
) -> Option<MovableStat> {
    let Feature::Stat { stat, .. } = feature else { return None };
    let is_a_hero = matches!(piece, PieceKind::Hero(_));
    let follows_square_law = [Stat::Health, Stat::of_force(rules)].contains(&stat);
    let mut sources = Vec::from_iter((!is_a_hero && follows_square_law).then_some(USUAL_ELASTICITY));
    for pass in passes {
        for (index, &factor) in pass.match_maker.factors.iter().enumerate().filter(|(_, factor)| factor.piece == piece)
        {
            if let Feature::Stat { stat: varied, step } = factor.feature
                && varied == stat
            {
                let steps = stat.of(&pass.rules, piece) as f64 / step as f64;
                let effect = pass.errors.estimate(factor_effect(&pass.model, index, factor));
                sources.push(Prior { mean: steps * effect.value, spread: steps * effect.error() });
            }
        }
    }
    let precision: f64 = sources.iter().map(|source| 1.0 / source.variance()).sum();
    let elasticity = sources.iter().map(|source| source.mean / source.variance()).sum::<f64>() / precision;
    let least = if is_a_hero { LEAST_HERO_ELASTICITY } else { LEAST_KIND_ELASTICITY };
    (!sources.is_empty()).then_some(MovableStat { stat, elasticity: elasticity.max(least) })
}
