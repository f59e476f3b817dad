//! What differs between two price experiments by more than noise.

use std::collections::BTreeMap;

use libm::{exp, log};

use super::health::HealthVerdict;
use super::price_experiment::{PriceExperiment, PricingScope};
use super::question::{Question, Subject};
use super::scores::ScoreVerdict;
use super::summary::PriceSummary;
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::harness::lab::Lab;
use crate::harness::lab::series::deferred;
use crate::stats::estimate::{Estimate, beyond_noise, widening_for};

/// The chance that anything is said to be worse when nothing is.
const FALSE_WORSENING_RISK: f64 = 0.05;
/// The topic of the games' mean length, which is the one figure that is neither a price nor a share.
pub(crate) const LENGTH_TOPIC: &str = "length";

/// A price, score or measure of health, in the form that all three share.
#[derive(Clone)]
pub(crate) struct BalanceFigure {
    /// The games' length has none.
    subject: Option<Subject>,
    pub(crate) topic: &'static str,
    pub(crate) name: String,
    /// For a price, the fair one over the listed one.
    pub(crate) estimate: Estimate,
    pub(crate) verdict: &'static str,
    /// Whether the verdict is that something is wrong. An unsure one is not.
    pub(crate) is_off: bool,
    pub(crate) listed_price: Option<i64>,
}

/// A figure that both rulesets have.
pub(crate) struct FigureChange {
    pub(crate) old: BalanceFigure,
    pub(crate) new: BalanceFigure,
    /// For a price, the difference in the logarithm of its ratio.
    pub(crate) difference: Estimate,
    pub(crate) is_beyond_noise: bool,
}

pub(crate) struct Comparison {
    pub(crate) changes: Vec<FigureChange>,
    pub(crate) removed: Vec<BalanceFigure>,
    pub(crate) added: Vec<BalanceFigure>,
    /// The factor on every price's figure that comes only from how fair prices are scaled. Mending one price that was
    /// far off moves the figures of all the others.
    price_scale_shift: f64,
}

impl PriceSummary {
    fn figures(&self) -> Vec<BalanceFigure> {
        let rules = &*self.experiment.rules;
        let prices = self.studied_prices().map(|price| BalanceFigure {
            subject: Some(Subject::Price(price.unit)),
            topic: "price",
            name: rules[price.unit].name.clone(),
            estimate: price.ratio,
            verdict: price.verdict.name(),
            is_off: price.verdict.is_off(),
            listed_price: Some(price.listed),
        });
        let scores = self.scores.iter().map(|score| BalanceFigure {
            subject: Some(Subject::Score(score.contender)),
            topic: score.contender.topic(),
            name: score.contender.name(rules).into(),
            estimate: score.score,
            verdict: score.verdict.name(),
            is_off: matches!(score.verdict, ScoreVerdict::Strong | ScoreVerdict::Weak),
            listed_price: None,
        });
        let readings = self.health.readings.iter().map(|reading| BalanceFigure {
            subject: Some(Subject::Health(reading.measure)),
            topic: "health",
            name: reading.measure.title().into(),
            estimate: reading.share,
            verdict: reading.verdict.name(),
            is_off: reading.verdict == HealthVerdict::OutOfBounds,
            listed_price: None,
        });
        let length = BalanceFigure {
            subject: None,
            topic: LENGTH_TOPIC,
            name: "Mean rounds".into(),
            estimate: self.health.mean_rounds,
            verdict: "",
            is_off: false,
            listed_price: None,
        };
        prices.chain(scores).chain(readings).chain([length]).collect()
    }
}

impl BalanceFigure {
    /// For a price, the fair one in gold.
    pub(crate) fn fair_price(&self) -> Option<f64> {
        self.listed_price.map(|listed| self.estimate.value * listed as f64)
    }

    /// The figure on the scale on which differences are taken.
    fn scaled(&self) -> Estimate {
        if self.listed_price.is_some() { self.estimate.map(log) } else { self.estimate }
    }
}

/// Prices an old ruleset and a new one on the same seeds, with so many games each.
pub(super) fn before_and_after(lab: &Lab, scopes: [PricingScope<'_>; 2], games: usize) -> Result<[PriceSummary; 2]> {
    lab.expect_games(2 * games);
    let lab = lab.stage("before and after");
    let old = deferred(PriceExperiment::run(&lab, scopes[0], games, &[]))?;
    let new = PriceExperiment::run(&lab, scopes[1], games, &[])?;
    Ok([PriceSummary::of(&lab, old?)?, PriceSummary::of(&lab, new)?])
}

impl Comparison {
    /// Whether the new ruleset alone is off in this, or is surely farther off than the old.
    pub(super) fn is_made_worse(&self, of_new: &Question) -> bool {
        let is_about_it = |change: &&FigureChange| change.new.subject == Some(of_new.subject);
        let Some(FigureChange { old, .. }) = self.changes.iter().find(is_about_it) else { return true };
        let scale_shift = if old.listed_price.is_some() { self.price_scale_shift } else { 1.0 };
        let mut old_excess = of_new.excess_of(old.estimate.map(|figure| scale_shift * figure));
        // A price or a score that was off the other way was no better.
        if old.is_off && old_excess.value < 0.0 && !matches!(of_new.subject, Subject::Health(_)) {
            old_excess = old_excess.map(|excess| -excess);
        }
        // A finding has passed its own test, so only what is really off can be blamed on the patch by chance.
        let suspects = self.changes.iter().filter(|change| change.old.is_off || change.new.is_off).count();
        // Only a rise counts, so the risk on both sides may be twice as large.
        let widening = widening_for(suspects, 2.0 * FALSE_WORSENING_RISK);
        of_new.excess_of(of_new.figure).minus(old_excess).widened(widening).low > 0.0
    }

    /// The two experiments are taken as independent. Where they share seeds, that errs towards "noise".
    pub(crate) fn new(old: &PriceSummary, new: &PriceSummary) -> Self {
        let key = |figure: &BalanceFigure| (figure.topic, fold(&figure.name));
        let new_figures = new.figures();
        let places: BTreeMap<_, usize> = new_figures.iter().map(key).zip(0..).collect();
        let mut unmatched: Vec<Option<BalanceFigure>> = new_figures.into_iter().map(Some).collect();
        let mut removed = Vec::new();
        let mut changes = Vec::new();
        for old in old.figures() {
            let Some(new) = places.get(&key(&old)).and_then(|&place| unmatched[place].take()) else {
                removed.push(old);
                continue;
            };
            let difference = new.scaled().minus(old.scaled());
            changes.push(FigureChange { old, new, difference, is_beyond_noise: false });
        }
        let differences: Vec<Estimate> = changes.iter().map(|change| change.difference).collect();
        for (change, is_beyond_noise) in changes.iter_mut().zip(beyond_noise(&differences)) {
            change.is_beyond_noise = is_beyond_noise;
        }
        // An anchor holds the scale still, and the race under study may well move as a whole.
        let price_scale_shift = if new.experiment.only.is_some() { 1.0 } else { median_price_change(&changes) };
        Self { changes, removed, added: unmatched.into_iter().flatten().collect(), price_scale_shift }
    }
}

/// Of the new figure over the old.
fn median_price_change(changes: &[FigureChange]) -> f64 {
    let of_prices = changes.iter().filter(|change| change.new.listed_price.is_some());
    let mut differences: Vec<f64> = of_prices.map(|change| change.difference.value).collect();
    if differences.is_empty() {
        return 1.0;
    }
    differences.sort_by(f64::total_cmp);
    let last = differences.len() - 1;
    exp(f64::midpoint(differences[last / 2], differences[last.div_ceil(2)]))
}
