//! Moving stats, for the kinds whose price cannot be made fair and for heroes, who have none.

use libm::{exp, log};

use super::limits::{KNOBS, Knob, pieces};
use super::pricing::PriceList;
use super::{Tuner, roundest};
use crate::games::battle::balance::factor::{Factor, Feature, Stat};
use crate::games::battle::balance::scores::Contender;
use crate::games::battle::balance::survey::Survey;
use crate::games::battle::engine::{HeroId, PieceKind, Rules};

/// A stat's measured worth holds only nearby, so one step multiplies it by no more than e to this.
const LONGEST_STEP: f64 = 0.7;

/// A piece, and what to add to the logarithm of its worth.
type Need = (PieceKind, f64);

impl Tuner {
    pub(super) fn keep_stats_within_bounds(&self, rules: &mut Rules) {
        for (piece, knob) in pieces(rules).flat_map(|piece| KNOBS.map(|knob| (piece, knob))) {
            if let (Knob::Stat(stat), (low, high)) = (knob, self.limits.range(piece, knob)) {
                stat.set(rules, piece, stat.of(rules, piece).clamp(low, high));
            }
        }
    }

    /// The stats of these pieces that may move.
    pub(super) fn factors(&self, rules: &Rules, pieces: impl Iterator<Item = PieceKind>) -> Vec<Factor> {
        let stats = pieces.flat_map(|piece| self.stats.iter().map(move |&stat| (piece, stat)));
        let movable = stats.filter(|&(piece, stat)| {
            let (low, high) = self.limits.range(piece, Knob::Stat(stat));
            low < high && stat.of(rules, piece) > 0
        });
        movable.map(|(piece, stat)| Factor::stat(rules, piece, stat)).collect()
    }

    pub(super) fn needs(&self, survey: &Survey, list: &PriceList) -> Vec<Need> {
        let (rules, model) = (&*survey.rules, &survey.model);
        let kinds = rules.units().zip(&list.gaps).filter(|(_, gap)| **gap != 0.0);
        let strength = |hero: HeroId| model.fit.parameters[model.layout.hero(hero)] / model.steepness().value;
        // Heroes that cannot change set the level for the others.
        let is_fixed = |&hero: &HeroId| self.factors(rules, [PieceKind::Hero(hero)].into_iter()).is_empty();
        let any_fixed = rules.heroes().any(|hero| is_fixed(&hero));
        let level: Vec<f64> = rules.heroes().filter(|hero| !any_fixed || is_fixed(hero)).map(strength).collect();
        let level = level.iter().sum::<f64>() / level.len() as f64;
        let heroes = survey.scores().into_iter().filter_map(|score| match score.contender {
            Contender::Hero(hero) if score.score.excludes(0.5) && (score.score.value - 0.5).abs() > self.tolerance => {
                Some((PieceKind::Hero(hero), level - strength(hero)))
            }
            _ => None,
        });
        kinds.map(|(unit, gap)| (PieceKind::Stack(unit), -gap)).chain(heroes).collect()
    }

    /// Meets each need with the least sum of squared relative changes, by the worth that `survey` measured.
    pub(super) fn move_stats(&self, rules: &mut Rules, survey: &Survey, factors: &[Factor], needs: &[Need]) {
        for &(piece, mut need) in needs {
            let least = if let PieceKind::Hero(_) = piece { 0.02 } else { 0.05 };
            let elasticity = |(index, &factor): (usize, &Factor)| match factor.feature {
                Feature::Stat { stat, step } if factor.piece == piece => {
                    let measured = survey.effect(index, factor).value * stat.of(rules, piece) as f64 / step as f64;
                    Some((stat, measured.max(least)))
                }
                _ => None,
            };
            let mut levers: Vec<(Stat, f64)> = factors.iter().enumerate().filter_map(elasticity).collect();
            // The coarsest goes first, so that the finer can make up for its rounding.
            levers.sort_by_key(|&(stat, _)| stat.of(rules, piece));
            for (index, &(stat, elasticity)) in levers.iter().enumerate() {
                let squares: f64 = levers[index..].iter().map(|lever| lever.1 * lever.1).sum();
                let step = (need * elasticity / squares).clamp(-LONGEST_STEP, LONGEST_STEP);
                let (old, (low, high)) = (stat.of(rules, piece) as f64, self.limits.range(piece, Knob::Stat(stat)));
                let new = roundest(old * exp(step), self.tolerance / 2.0, (low.max(1), high));
                need -= elasticity * log(new as f64 / old);
                stat.set(rules, piece, new);
            }
        }
    }
}
