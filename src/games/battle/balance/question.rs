//! What a report can find fault with, and what it takes to call a figure off.

use std::sync::Arc;

use super::health::HealthMeasure;
use super::matches::MatchSpec;
use super::price_experiment::PriceExperiment;
use super::scores::Contender;
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::Lab;
use crate::stats::estimate::{Estimate, widening_for};

/// The chance that a report has a finding on anything that is not off. The promise is 5%; the rest is for the test of
/// the pilot, and for intervals that are only nearly right.
pub(super) const FALSE_FINDING_RISK: f64 = 0.02;
/// The big stack, and the kinds that nobody buys.
const SUBJECTS_WITH_OWN_GAMES: usize = 2;

/// Gives the game of each number in a series, on a lab's seeds.
pub(super) type SeriesDesign = Arc<dyn Fn(&Lab, usize) -> MatchSpec + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Its figure is the fair price over the listed one.
    Price(UnitId),
    Score(Contender),
    Health(HealthMeasure),
    /// The kinds that a strong buyer leaves. Its figure is what the best army with them scores against that buyer.
    UnsoldKinds,
}

impl Subject {
    /// The word in CSV files and for `--allow`.
    pub(crate) fn topic(self) -> &'static str {
        match self {
            Self::Price(_) => "price",
            Self::Score(contender) => contender.topic(),
            Self::Health(measure) => measure.key(),
            Self::UnsoldKinds => "armies",
        }
    }

    pub(crate) fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Price(unit) => &rules[unit].name,
            Self::Score(contender) => contender.name(rules),
            Self::Health(measure) => measure.title(),
            Self::UnsoldKinds => "unsold",
        }
    }

    pub(super) fn all_topics() -> impl Iterator<Item = &'static str> + Clone {
        let measures = HealthMeasure::OF_ANY_GAMES.into_iter().chain([HealthMeasure::BigStack]);
        ["price", "race", "hero", "seat"].into_iter().chain(measures.map(HealthMeasure::key)).chain(["armies"])
    }
}

/// A figure that one pilot has found to be off, which another may be asked about.
#[derive(Clone)]
pub(crate) struct Question {
    pub(crate) subject: Subject,
    pub(crate) figure: Estimate,
    /// What the figure should be, or the bound that it should not pass.
    pub(crate) target: f64,
    /// It may be this far from that, and not be off.
    pub(super) tolerance: f64,
    /// For a subject whose figure is a score in games of its own.
    pub(super) design: Option<SeriesDesign>,
}

impl Question {
    pub(super) fn new(subject: Subject, figure: Estimate, target: f64, tolerance: f64) -> Self {
        Self { subject, figure, target, tolerance, design: None }
    }

    pub(super) fn is_too_high(&self) -> bool {
        self.figure.value > self.target
    }

    /// How far a figure is from the target, in the direction in which this one is off.
    pub(super) fn excess_of(&self, figure: Estimate) -> Estimate {
        figure.map(|value| if self.is_too_high() { value - self.target } else { self.target - value })
    }
}

impl PriceExperiment {
    /// By how much an interval is widened before it may show a figure to be off, since a report tests many.
    pub(super) fn widening(&self) -> f64 {
        let prices = self.studied_kinds().count();
        let tests = prices + self.contenders().len() + HealthMeasure::OF_ANY_GAMES.len() + SUBJECTS_WITH_OWN_GAMES;
        widening_for(tests, FALSE_FINDING_RISK)
    }
}
