//! A price experiment's figures, and which of them are off.

use super::big_stack;
use super::health::{GameHealth, HealthMeasure, HealthVerdict};
use super::price_experiment::PriceExperiment;
use super::prices::{FairPrice, NOTABLE_GAP};
use super::question::{Question, Subject};
use super::scores::{ContenderScore, EVEN_MARGIN, ScoreVerdict};
use crate::core::error::Result;
use crate::harness::lab::Lab;

pub(crate) struct PriceSummary {
    pub(crate) experiment: PriceExperiment,
    pub(crate) prices: Vec<FairPrice>,
    pub(crate) scores: Vec<ContenderScore>,
    pub(crate) health: GameHealth,
}

impl PriceSummary {
    /// It plays the few games that the big stack needs.
    pub(super) fn of(lab: &Lab, experiment: PriceExperiment) -> Result<Self> {
        let mut health = GameHealth::of(&experiment.games, experiment.widening());
        health.readings.retain(|reading| experiment.rules.has_heroes() || reading.measure != HealthMeasure::HeroDamage);
        health.readings.extend(big_stack::measure(&lab.stage("one big stack"), &experiment)?);
        Ok(Self { prices: experiment.prices(), scores: experiment.scores(), health, experiment })
    }

    pub(crate) fn studied_prices(&self) -> impl Iterator<Item = &FairPrice> {
        self.prices.iter().filter(|price| !price.is_anchor)
    }

    /// One for each figure that is off.
    pub(super) fn questions(&self) -> Vec<Question> {
        let mut questions = Vec::new();
        for price in self.studied_prices() {
            if price.verdict.is_off() {
                let subject = Subject::Price(price.unit);
                questions.push(Question::new(subject, price.ratio, 1.0, NOTABLE_GAP));
            }
        }
        for found in self.scores.iter().filter(|found| self.is_a_finding(found)) {
            questions.push(Question::new(Subject::Score(found.contender), found.score, 0.5, EVEN_MARGIN));
        }
        for reading in self.health.readings.iter().filter(|reading| reading.verdict == HealthVerdict::OutOfBounds) {
            let question = Question::new(Subject::Health(reading.measure), reading.share, reading.measure.bound(), 0.0);
            questions.push(Question { design: reading.design.clone(), ..question });
        }
        questions
    }

    /// Where two contenders have only each other, the one's weakness is the other's strength, and is not told twice.
    fn is_a_finding(&self, found: &ContenderScore) -> bool {
        let is_alike = |other: &&ContenderScore| other.contender.topic() == found.contender.topic();
        let verdicts: Vec<ScoreVerdict> = self.scores.iter().filter(is_alike).map(|other| other.verdict).collect();
        match found.verdict {
            ScoreVerdict::Strong => true,
            ScoreVerdict::Weak => !(verdicts.len() == 2 && verdicts.contains(&ScoreVerdict::Strong)),
            ScoreVerdict::Even | ScoreVerdict::Unsure => false,
        }
    }
}
