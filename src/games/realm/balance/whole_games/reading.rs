//! A figure that has bounds: what it is of, what was measured, and the verdict.

use super::bounds::{Bounds, BoundsVerdict};
use super::topic::{Mechanism, Topic};
use super::trial::RulerTrial;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::stats::estimate::Estimate;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReadingSubject {
    Trial(RulerTrial),
    FirstSeat,
    /// The share of the placed kinds of object that get used.
    KindsUsed,
    Bank(ObjectId),
}

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) subject: ReadingSubject,
    pub(crate) figure: Estimate,
    pub(crate) verdict: BoundsVerdict,
}

impl ReadingSubject {
    pub(crate) fn topic(self) -> Topic {
        match self {
            Self::Trial(trial) => trial.topic(),
            Self::FirstSeat => Topic::Seat,
            Self::KindsUsed => Topic::Choice(Mechanism::Objects),
            Self::Bank(_) => Topic::Banks,
        }
    }

    pub(crate) fn bounds(self) -> Bounds {
        match self {
            Self::Trial(trial) => trial.bounds(),
            Self::FirstSeat => Bounds::Even,
            Self::KindsUsed => Bounds::KindsUsed,
            Self::Bank(_) => Bounds::BankGain,
        }
    }

    /// What tells it from the other subjects of its topic.
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        match self {
            Self::Trial(trial) => trial.name(rules),
            Self::FirstSeat => "first".into(),
            Self::KindsUsed => "kinds used".into(),
            Self::Bank(kind) => rules.objects.name(kind).into(),
        }
    }

    /// "tax (barred)"
    pub(crate) fn title(self, rules: &PublicRules) -> String {
        format!("{} ({})", self.topic().name(), self.name(rules))
    }
}

impl Reading {
    pub(super) fn new(subject: ReadingSubject, figure: Estimate) -> Self {
        Self { subject, figure, verdict: subject.bounds().verdict(figure) }
    }

    /// Whether a barred ruler surely beats the free one.
    pub(crate) fn gains_by_being_barred(self) -> bool {
        self.verdict == BoundsVerdict::Dead && self.figure.low > 0.5
    }
}
