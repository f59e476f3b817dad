//! What differs between two price experiments by more than noise.

use libm::log;

use super::health::GameHealth;
use super::price_experiment::{PriceExperiment, PricingScope};
use super::prices::{FairPrice, PriceVerdict};
use super::scores::{ContenderScore, ScoreVerdict};
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::harness::lab::Lab;
use crate::stats::estimate::{Estimate, beyond_noise};

/// The topic of the games' mean length, which is the one figure that is neither a price nor a share.
pub(crate) const LENGTH_TOPIC: &str = "length";

/// A price experiment, and all that follows from it without more games.
pub(crate) struct PriceSummary {
    pub(crate) experiment: PriceExperiment,
    pub(crate) prices: Vec<FairPrice>,
    pub(crate) scores: Vec<ContenderScore>,
    pub(crate) health: GameHealth,
}

/// A price, score or measure of health, in the form that all three share.
#[derive(Clone)]
pub(crate) struct BalanceFigure {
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
}

impl PriceSummary {
    pub(crate) fn of(experiment: PriceExperiment) -> Self {
        let health = GameHealth::of(&experiment.games);
        Self { prices: experiment.prices(), scores: experiment.scores(), health, experiment }
    }

    fn figures(&self) -> Vec<BalanceFigure> {
        let rules = &*self.experiment.rules;
        let prices = self.prices.iter().filter(|price| !price.is_anchor).map(|price| BalanceFigure {
            topic: "price",
            name: rules[price.unit].name.clone(),
            estimate: price.ratio,
            verdict: price.verdict.name(),
            is_off: matches!(price.verdict, PriceVerdict::Cheap | PriceVerdict::Dear),
            listed_price: Some(price.listed),
        });
        let scores = self.scores.iter().map(|score| BalanceFigure {
            topic: score.contender.topic(),
            name: score.contender.name(rules).into(),
            estimate: score.score,
            verdict: score.verdict().name(),
            is_off: matches!(score.verdict(), ScoreVerdict::Strong | ScoreVerdict::Weak),
            listed_price: None,
        });
        let readings = self.health.readings.iter().map(|reading| BalanceFigure {
            topic: "health",
            name: reading.measure.title().into(),
            estimate: reading.share,
            verdict: if reading.is_within_bound { "ok" } else { "out of bounds" },
            is_off: !reading.is_within_bound,
            listed_price: None,
        });
        let length = BalanceFigure {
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

impl Comparison {
    /// Prices two rulesets on the same seeds, with so many games each.
    pub(crate) fn run(lab: &Lab, old: PricingScope<'_>, new: PricingScope<'_>, games: usize) -> Result<Self> {
        let lab = lab.stage("before and after");
        let old = PriceSummary::of(PriceExperiment::run(&lab, old, games)?);
        let new = PriceSummary::of(PriceExperiment::run(&lab, new, games)?);
        Ok(Self::new(&old, &new))
    }

    /// The two experiments are taken as independent. Where they share seeds, that errs towards "noise".
    pub(crate) fn new(old: &PriceSummary, new: &PriceSummary) -> Self {
        let key = |figure: &BalanceFigure| (figure.topic, fold(&figure.name));
        let mut unmatched: Vec<_> = new.figures().into_iter().map(|figure| (key(&figure), figure)).collect();
        let mut removed = Vec::new();
        let mut changes = Vec::new();
        for old in old.figures() {
            let old_key = key(&old);
            let Some(index) = unmatched.iter().position(|(key, _)| *key == old_key) else {
                removed.push(old);
                continue;
            };
            let (_, new) = unmatched.remove(index);
            changes.push(FigureChange {
                difference: new.scaled().minus(old.scaled()),
                old,
                new,
                is_beyond_noise: false,
            });
        }
        let differences: Vec<Estimate> = changes.iter().map(|change| change.difference).collect();
        for (change, is_beyond_noise) in changes.iter_mut().zip(beyond_noise(&differences)) {
            change.is_beyond_noise = is_beyond_noise;
        }
        Self { changes, removed, added: unmatched.into_iter().map(|(_, figure)| figure).collect() }
    }
}
