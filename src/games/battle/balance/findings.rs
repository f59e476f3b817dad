//! What a report has found wrong, in words: the confirmed first, and then the worst.

use libm::log;

use super::confirmation::{Answer, Confirmation};
use super::health::{HealthMeasure, HealthVerdict, NEAR_THE_BOUND};
use super::prices::PriceVerdict;
use super::question::{Question, Subject};
use super::scores::{EVEN_INTERVAL, ScoreVerdict};
use super::strong_buyer::StrongBuyer;
use super::summary::PriceSummary;
use super::written_army::army_text;
use crate::core::prose::listed;
use crate::games::battle::engine::Rules;
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::ui::lab::numbers::{amount_cells, amount_with_interval, rounded_percent, share_text};

/// A share that is this far past its bound is twice as severe as one at the bound.
const SEVERE_EXCESS: f64 = 0.2;

pub(crate) struct BalanceFinding {
    pub(crate) answer: Answer,
    /// With the figures of both pilots.
    pub(crate) text: String,
}

impl BalanceFinding {
    pub(crate) fn subject(&self) -> Subject {
        self.answer.question.subject
    }
}

/// `answers` are to questions about `summary` and `buyer`.
pub(super) fn findings(
    mut answers: Vec<Answer>,
    summary: &PriceSummary,
    buyer: Option<&StrongBuyer>,
    lab: &Lab,
) -> Vec<BalanceFinding> {
    answers.sort_by(|a, b| {
        a.confirmation().cmp(&b.confirmation()).then(severity(&b.question).total_cmp(&severity(&a.question)))
    });
    let describe = |answer: Answer| {
        let first = first_opinion(&answer.question, summary, buyer);
        let second = second_opinion(&answer, &summary.experiment.rules, lab);
        BalanceFinding { text: format!("{first} {second}"), answer }
    };
    answers.into_iter().map(describe).collect()
}

/// About 1 at the bound.
fn severity(question: &Question) -> f64 {
    let excess = question.excess_of(question.figure).value;
    match question.subject {
        Subject::Price(_) => log(question.figure.value).abs() / question.tolerance,
        Subject::Score(_) => excess / question.tolerance,
        Subject::Health(_) | Subject::UnsoldKinds => 1.0 + excess / SEVERE_EXCESS,
    }
}

/// A figure as people read it: a price's in gold, and any other as it is.
pub(super) fn in_usual_terms(subject: Subject, figure: Estimate, rules: &Rules) -> Estimate {
    match subject {
        Subject::Price(unit) => figure.map(|ratio| ratio * rules[unit].price as f64),
        _ => figure,
    }
}

fn figure_text(subject: Subject, figure: Estimate, rules: &Rules) -> String {
    match subject {
        Subject::Price(_) => amount_with_interval(in_usual_terms(subject, figure, rules)),
        _ => share_text(figure),
    }
}

fn first_opinion(question: &Question, summary: &PriceSummary, buyer: Option<&StrongBuyer>) -> String {
    let rules = &*summary.experiment.rules;
    let name = question.subject.name(rules);
    let figure = figure_text(question.subject, question.figure, rules);
    match question.subject {
        Subject::Price(unit) => {
            let verdict = if question.is_too_high() { PriceVerdict::Cheap } else { PriceVerdict::Dear };
            let price = rules[unit].price;
            let is_nearest = (question.figure.value * price as f64).round().max(1.0) == price as f64;
            let advice = if is_nearest { " No whole price is nearer, so change its stats." } else { "" };
            format!("{name} is {} at {price}: it is worth {figure}.{advice}", verdict.name())
        }
        Subject::Score(_) => {
            let verdict = if question.is_too_high() { ScoreVerdict::Strong } else { ScoreVerdict::Weak };
            format!("{name} is {}: it scores {figure} at equal gold.", verdict.name())
        }
        Subject::Health(measure) => of_health(measure, &figure, summary),
        Subject::UnsoldKinds => buyer.map(|buyer| of_unsold_kinds(buyer, &figure, summary)).unwrap_or_default(),
    }
}

fn second_opinion(answer: &Answer, rules: &Rules, lab: &Lab) -> String {
    let (Some(pilot), Some(figure)) = (&lab.confirming_pilot, answer.second_figure) else {
        return "This is unconfirmed.".into();
    };
    let text = figure_text(answer.question.subject, figure, rules);
    if answer.confirmation() == Confirmation::Confirmed {
        format!("This is confirmed: {pilot} finds {text}.")
    } else if figure.minus(answer.question.figure).excludes(0.0) {
        format!("This depends on the pilot: {pilot} finds {text}.")
    } else {
        format!("This depends on the pilot, or on chance: {pilot} finds {text}.")
    }
}

fn of_health(measure: HealthMeasure, share: &str, summary: &PriceSummary) -> String {
    let bound = rounded_percent(measure.bound());
    match measure {
        HealthMeasure::Annihilation => format!("Only {share} of games end by annihilation; {bound} should."),
        HealthMeasure::HeroDamage => format!("Heroes deal {share} of all damage; the bound is {bound}."),
        HealthMeasure::StandOffs => format!("In {share} of games both sides stand and wait; the bound is {bound}."),
        HealthMeasure::Running => format!("In {share} of games one side keeps running away; the bound is {bound}."),
        HealthMeasure::IdleTurns => format!("In {share} of turns a player does nothing; the bound is {bound}."),
        HealthMeasure::IdleStacks => format!("Of all stacks, {share} never get an order; the bound is {bound}."),
        HealthMeasure::BigStack => {
            let armies = summary.health.reading(measure).map_or("", |reading| &reading.detail);
            format!("One big stack beat every mix tried, the best by {share}: {armies}. A stock limit would end that.")
        }
    }
}

fn of_unsold_kinds(buyer: &StrongBuyer, score: &str, summary: &PriceSummary) -> String {
    let rules = &*summary.experiment.rules;
    let unsold = buyer.unsold_kinds(&summary.experiment).into_iter().map(|unit| &rules[unit].name);
    format!(
        "A strong buyer never takes {}, and the best army found with them scores {score} against it. Its favourite \
         army is {}.",
        listed(unsold, "or"),
        army_text(&buyer.mix[0].plan, rules)
    )
}

/// A sentence for each figure that has no verdict, with what would give it one.
pub(super) fn doubts(summary: &PriceSummary) -> Vec<String> {
    let experiment = &summary.experiment;
    let rules = &*experiment.rules;
    let mut doubts = Vec::new();
    for price in summary.studied_prices().filter(|price| price.verdict == PriceVerdict::Unsure) {
        let [_, interval] = amount_cells(price.fair());
        let name = &rules[price.unit].name;
        doubts.push(format!("{name} is unsure at {}, worth {interval}: {}.", price.listed, price.doubt));
    }
    for found in summary.scores.iter().filter(|found| found.verdict == ScoreVerdict::Unsure) {
        let games = experiment.games_to_settle(found.score.map(|score| score - 0.5), EVEN_INTERVAL);
        let name = found.contender.name(rules);
        doubts.push(format!("{name} is unsure at {}: about --games {games} would settle it.", share_text(found.score)));
    }
    for reading in summary.health.readings.iter().filter(|reading| reading.verdict == HealthVerdict::Unsure) {
        let title = reading.measure.title();
        let games = experiment.games_to_settle(reading.measure.excess(reading.share), NEAR_THE_BOUND);
        doubts.push(format!(
            "{title}: {} is unsure, and about --games {games} would tell more.",
            share_text(reading.share)
        ));
    }
    doubts
}
