//! What differs between two surveys by more than noise.

use std::sync::Arc;

use libm::log;

use super::health::Health;
use super::lab::Lab;
use super::prices::Price;
use super::scores::Score;
use super::survey::Survey;
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::games::battle::engine::{RaceId, Rules};
use crate::stats::estimate::{Estimate, beyond_noise};

/// All that a survey alone tells.
pub(crate) struct Summary {
    pub(crate) survey: Survey,
    pub(crate) prices: Vec<Price>,
    pub(crate) scores: Vec<Score>,
    pub(crate) health: Health,
}

impl Summary {
    pub(crate) fn of(survey: Survey) -> Self {
        Self { prices: survey.prices(), scores: survey.scores(), health: Health::of(&survey.games), survey }
    }

    fn figures(&self) -> Vec<Figure> {
        let rules = &*self.survey.rules;
        let figure =
            |topic, name: &str, estimate, verdict| Figure { topic, name: name.into(), estimate, verdict, price: None };
        let prices = self.prices.iter().filter(|price| !price.is_anchor).map(|price| Figure {
            price: Some(price.listed),
            ..figure("price", &rules[price.unit].name, price.ratio, price.verdict.name())
        });
        let scores = self
            .scores
            .iter()
            .map(|score| figure(score.contender.topic(), score.contender.name(rules), score.score, score.verdict()));
        let readings = self.health.readings.iter().map(|reading| {
            figure(
                "health",
                reading.vital.title(),
                reading.share,
                if reading.is_sound { "ok" } else { "out of bounds" },
            )
        });
        prices
            .chain(scores)
            .chain(readings)
            .chain([figure("length", "Mean rounds", self.health.mean_rounds, "")])
            .collect()
    }
}

#[derive(Clone)]
pub(crate) struct Figure {
    pub(crate) topic: &'static str,
    pub(crate) name: String,
    /// For a price, the fair one over the listed one.
    pub(crate) estimate: Estimate,
    pub(crate) verdict: &'static str,
    pub(crate) price: Option<i64>,
}

/// A figure that both rulesets have.
pub(crate) struct Change {
    pub(crate) old: Figure,
    pub(crate) new: Figure,
    /// For a price, in the logarithm of its ratio.
    pub(crate) difference: Estimate,
    pub(crate) is_real: bool,
}

pub(crate) struct Comparison {
    pub(crate) changes: Vec<Change>,
    pub(crate) removed: Vec<Figure>,
    pub(crate) added: Vec<Figure>,
}

impl Comparison {
    /// Surveys two rulesets on the same seeds, each with its race under study.
    pub(crate) fn run(lab: &Lab, sides: [(&Arc<Rules>, Option<RaceId>); 2], games: usize) -> Result<Self> {
        let lab = lab.stage("before and after");
        let summary = |(rules, only)| Survey::run(&lab, rules, only, games).map(Summary::of);
        Ok(Self::new(&summary(sides[0])?, &summary(sides[1])?))
    }

    /// Surveys on common seeds are taken as independent, which errs towards "noise".
    pub(crate) fn new(old: &Summary, new: &Summary) -> Self {
        let (mut added, mut removed, mut changes) = (new.figures(), Vec::new(), Vec::new());
        let mut names: Vec<(&str, String)> = added.iter().map(|figure| (figure.topic, fold(&figure.name))).collect();
        for old in old.figures() {
            let name = (old.topic, fold(&old.name));
            let Some(index) = names.iter().position(|other| *other == name) else {
                removed.push(old);
                continue;
            };
            let (new, _) = (added.remove(index), names.remove(index));
            let scaled =
                |figure: &Figure| if figure.price.is_some() { figure.estimate.map(log) } else { figure.estimate };
            changes.push(Change { difference: scaled(&new).minus(scaled(&old)), old, new, is_real: false });
        }
        let real = beyond_noise(&changes.iter().map(|change| change.difference).collect::<Vec<_>>());
        changes.iter_mut().zip(real).for_each(|(change, is_real)| change.is_real = is_real);
        Self { changes, removed, added }
    }
}
