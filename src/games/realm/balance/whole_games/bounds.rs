//! The bounds that a figure should keep, and the verdict on one that has been measured.

use std::ops::RangeInclusive;

use crate::stats::estimate::Estimate;

const MOST_BARRED_SCORE: f64 = 0.45;
const MOST_EXTREME_SCORE: f64 = 0.57;
/// An extreme that surely scores more than this costs next to nothing.
const NO_DRAWBACK_SCORE: f64 = 0.48;
const EVEN_SCORES: RangeInclusive<f64> = 0.45..=0.55;
const STYLE_SCORES: RangeInclusive<f64> = 0.40..=0.60;
const LEAST_SHARE_OF_KINDS_USED: f64 = 0.9;
/// A tune aims this far inside a score's bound, since a score at the bound would fail every other report.
const AIMING_MARGIN: f64 = 0.03;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bounds {
    Barred,
    Extreme,
    /// What an extreme without a drawback is tuned to.
    Costly,
    /// Of a race, a class or the seat.
    Even,
    Style,
    KindsUsed,
    /// Of what an ample army gains at a bank, in gold.
    BankGain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoundsVerdict {
    InBounds,
    Unsure,
    Dead,
    Dominant,
    NoDrawback,
    Strong,
    Weak,
    Unused,
    Trap,
}

impl BoundsVerdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::InBounds => "ok",
            Self::Unsure => "unsure",
            Self::Dead => "dead",
            Self::Dominant => "dominant",
            Self::NoDrawback => "no drawback",
            Self::Strong => "strong",
            Self::Weak => "weak",
            Self::Unused => "unused",
            Self::Trap => "trap",
        }
    }

    pub(crate) fn is_finding(self) -> bool {
        !matches!(self, Self::InBounds | Self::Unsure)
    }
}

impl Bounds {
    pub(crate) fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Barred => f64::NEG_INFINITY..=MOST_BARRED_SCORE,
            Self::Extreme => f64::NEG_INFINITY..=MOST_EXTREME_SCORE,
            Self::Costly => f64::NEG_INFINITY..=NO_DRAWBACK_SCORE,
            Self::Even => EVEN_SCORES,
            Self::Style => STYLE_SCORES,
            Self::KindsUsed => LEAST_SHARE_OF_KINDS_USED..=f64::INFINITY,
            Self::BankGain => 0.0..=f64::INFINITY,
        }
    }

    /// Where a tune tries to put the figure.
    pub(crate) fn aim(self) -> RangeInclusive<f64> {
        let (least, most) = self.range().into_inner();
        match self {
            Self::KindsUsed | Self::BankGain => least..=most,
            _ => least + AIMING_MARGIN..=most - AIMING_MARGIN,
        }
    }

    pub(super) fn verdict(self, figure: Estimate) -> BoundsVerdict {
        let (least, most) = self.range().into_inner();
        match self {
            Self::Barred if figure.low > most => BoundsVerdict::Dead,
            Self::Extreme if figure.low > most => BoundsVerdict::Dominant,
            Self::Extreme | Self::Costly if figure.low > NO_DRAWBACK_SCORE => BoundsVerdict::NoDrawback,
            Self::Extreme if figure.high > NO_DRAWBACK_SCORE => BoundsVerdict::Unsure,
            Self::Even | Self::Style if figure.low > most => BoundsVerdict::Strong,
            Self::Even | Self::Style if figure.high < least => BoundsVerdict::Weak,
            Self::KindsUsed if figure.high < least => BoundsVerdict::Unused,
            Self::BankGain if figure.high < least => BoundsVerdict::Trap,
            _ if least <= figure.low && figure.high <= most => BoundsVerdict::InBounds,
            _ => BoundsVerdict::Unsure,
        }
    }

    /// Whether any narrower interval within this one would get the same verdict.
    pub(super) fn are_settled_by(self, figure: Estimate) -> bool {
        let [at_low_end, at_high_end] = [figure.low, figure.high].map(|end| self.verdict(Estimate::exact(end)));
        at_low_end == at_high_end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(low: f64, high: f64) -> Estimate {
        Estimate { value: (low + high) / 2.0, low, high }
    }

    #[test]
    fn a_verdict_needs_the_whole_interval_on_one_side_of_its_bound() {
        for (bounds, low, high, verdict) in [
            (Bounds::Barred, 0.46, 0.54, BoundsVerdict::Dead),
            (Bounds::Barred, 0.44, 0.54, BoundsVerdict::Unsure),
            (Bounds::Barred, 0.30, 0.45, BoundsVerdict::InBounds),
            (Bounds::Extreme, 0.58, 0.70, BoundsVerdict::Dominant),
            (Bounds::Extreme, 0.49, 0.51, BoundsVerdict::NoDrawback),
            (Bounds::Extreme, 0.47, 0.58, BoundsVerdict::Unsure),
            (Bounds::Extreme, 0.40, 0.56, BoundsVerdict::Unsure),
            (Bounds::Extreme, 0.36, 0.47, BoundsVerdict::InBounds),
            (Bounds::Even, 0.30, 0.44, BoundsVerdict::Weak),
            (Bounds::Even, 0.46, 0.54, BoundsVerdict::InBounds),
            (Bounds::Style, 0.56, 0.70, BoundsVerdict::Unsure),
            (Bounds::Style, 0.61, 0.70, BoundsVerdict::Strong),
        ] {
            assert_eq!(bounds.verdict(between(low, high)), verdict, "{low} to {high}");
        }
    }

    #[test]
    fn an_extreme_without_a_drawback_is_unsettled_while_it_may_be_dominant() {
        assert!(!Bounds::Extreme.are_settled_by(between(0.55, 0.65)));
        assert!(Bounds::Extreme.are_settled_by(between(0.49, 0.51)));
    }
}
