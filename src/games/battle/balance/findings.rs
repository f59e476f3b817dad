//! What a report has found wrong or unsure, worst first, each with a game that shows it.

use libm::log;

use super::health::{HealthMeasure, HealthReading};
use super::matches::{MatchResult, MatchSpec};
use super::price_experiment::PriceExperiment;
use super::prices::{FairPrice, NOTABLE_GAP, PriceVerdict};
use super::report::BalanceReport;
use super::scores::{ContenderScore, EVEN_MARGIN, ScoreVerdict};
use super::strong_buyer::StrongBuyer;
use super::written_army::army_text;
use crate::core::game::{Reason, Side};
use crate::core::prose::listed;
use crate::games::battle::engine::UnitId;
use crate::ui::lab::numbers::{amount_cells, rounded_percent, share_text};

/// Every topic that a finding can have.
pub(crate) const TOPICS: [&str; 10] =
    ["price", "race", "hero", "seat", "annihilation", "hero-damage", "stand-offs", "running", "big-stack", "armies"];

/// It is a finding if a strong buyer never takes more than this share of the kinds.
const MOST_UNSOLD_SHARE: f64 = 0.25;
/// A measure of health that is this far past its bound is twice as severe as one at the bound.
const SEVERE_EXCESS: f64 = 0.2;
/// In choosing an example, the most that uneven gold counts for, and what an ending by annihilation counts for.
const MOST_ODDS_BONUS: f64 = 0.3;
const ANNIHILATION_BONUS: f64 = 0.2;

pub(crate) struct BalanceFinding {
    /// One of [`TOPICS`].
    pub(crate) topic: &'static str,
    pub(crate) subject: String,
    pub(crate) text: String,
    /// About 1 at the bound, and 0 for what is unsure.
    severity: f64,
    pub(crate) example: Option<MatchSpec>,
}

pub(super) fn findings(report: &BalanceReport) -> Vec<BalanceFinding> {
    let summary = &report.summary;
    let experiment = &summary.experiment;
    let prices = summary.prices.iter().filter(|price| price.verdict != PriceVerdict::Fair && !price.is_anchor);
    let scores = summary.scores.iter().filter(|score| score.verdict() != ScoreVerdict::Even);
    let readings = summary.health.readings.iter().filter(|reading| !reading.is_within_bound);
    let mut findings = Vec::new();
    findings.extend(prices.map(|price| of_price(experiment, price)));
    findings.extend(scores.map(|&score| of_score(experiment, score)));
    findings.extend(readings.map(of_health));
    findings.extend(report.buyer.as_ref().and_then(|buyer| of_unsold_kinds(experiment, buyer)));
    findings.sort_by(|a, b| b.severity.total_cmp(&a.severity));
    findings
}

fn of_unsold_kinds(experiment: &PriceExperiment, buyer: &StrongBuyer) -> Option<BalanceFinding> {
    let rules = &*experiment.rules;
    let studied: Vec<UnitId> = rules.units().filter(|&unit| !experiment.scope().is_anchor(unit)).collect();
    let unsold: Vec<&str> =
        studied.iter().filter(|&&unit| buyer.pick_rate(unit) == 0.0).map(|&unit| &*rules[unit].name).collect();
    let share = unsold.len() as f64 / studied.len() as f64;
    let favourite = &buyer.mix.first()?.plan;
    (share > MOST_UNSOLD_SHARE).then(|| BalanceFinding {
        topic: "armies",
        subject: "unsold".into(),
        text: format!(
            "A strong buyer never takes {}. Its favourite army is {}.",
            listed(unsold, "or"),
            army_text(favourite, rules)
        ),
        severity: share / MOST_UNSOLD_SHARE,
        example: Some(MatchSpec::new([favourite.clone(), buyer.exploit.clone()], Side::One, 1)),
    })
}

/// How the side that has something fares in a game that shows it to be too strong, or too weak.
#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Win,
    Loss,
}

/// The game that best shows something to be too strong or too weak: the side that has more of it wins against more
/// gold, or loses against less. `presence` is how much of it a side has, from 0 to 1.
fn clearest_example(
    experiment: &PriceExperiment,
    showing: Showing,
    presence: impl Fn(&MatchSpec, Side) -> f64,
) -> Option<MatchSpec> {
    let lead = |game: &MatchResult, side: Side| presence(&game.spec, side) - presence(&game.spec, side.other());
    let clarity = |game: &MatchResult, side: Side| {
        let [own, other] = [side, side.other()].map(|side| game.spec.armies[side].cost(&experiment.rules) as f64);
        let odds = if showing == Showing::Win { other / own } else { own / other };
        let ending = if game.outcome.reason == Reason::Annihilation { ANNIHILATION_BONUS } else { 0.0 };
        lead(game, side) + log(odds).clamp(-MOST_ODDS_BONUS, MOST_ODDS_BONUS) + ending
    };
    let wanted_score = if showing == Showing::Win { 1.0 } else { 0.0 };
    let sides = experiment.games.iter().flat_map(|game| Side::BOTH.map(|side| (game, side)));
    let (_, game) = sides
        .filter(|&(game, side)| game.score(side) == wanted_score && lead(game, side) > 0.0)
        .map(|(game, side)| (clarity(game, side), game))
        .max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(game.spec.clone())
}

fn of_price(experiment: &PriceExperiment, price: &FairPrice) -> BalanceFinding {
    let rules = &*experiment.rules;
    let name = &rules[price.unit].name;
    let [fair, interval] = amount_cells(price.fair());
    let listed = price.listed;
    let is_unsure = price.verdict == PriceVerdict::Unsure;
    let mut text;
    if is_unsure {
        text = format!("{name} is unsure at {listed}, worth {interval}: {}.", price.doubt);
    } else {
        text = format!("{name} is {} at {listed}: it is worth {fair} ({interval}).", price.verdict.name());
        if price.fair().value.round().max(1.0) == listed as f64 {
            text += " No whole price is nearer, so change its stats.";
        }
    }
    let share_of_gold = |spec: &MatchSpec, side: Side| {
        let plan = &spec.armies[side];
        let stack = plan.army.iter().find(|stack| stack.unit == price.unit);
        stack.map_or(0.0, |stack| f64::from(stack.count) * listed as f64 / plan.cost(rules) as f64)
    };
    let showing = if price.ratio.value > 1.0 { Showing::Win } else { Showing::Loss };
    BalanceFinding {
        topic: "price",
        subject: name.clone(),
        text,
        severity: if is_unsure { 0.0 } else { price.gap_size() / NOTABLE_GAP },
        example: clearest_example(experiment, showing, share_of_gold),
    }
}

fn of_score(experiment: &PriceExperiment, found: ContenderScore) -> BalanceFinding {
    let ContenderScore { contender, score } = found;
    let name = contender.name(&experiment.rules);
    let is_unsure = found.verdict() == ScoreVerdict::Unsure;
    let remedy = if is_unsure { "; more --games would tell" } else { "" };
    let presence = |spec: &MatchSpec, side: Side| if contender.is_on(spec, side) { 1.0 } else { 0.0 };
    let showing = if score.value > 0.5 { Showing::Win } else { Showing::Loss };
    BalanceFinding {
        topic: contender.topic(),
        subject: name.into(),
        text: format!("{name} is {}: it scores {} at equal gold{remedy}.", found.verdict().name(), share_text(score)),
        severity: if is_unsure { 0.0 } else { (score.value - 0.5).abs() / EVEN_MARGIN },
        example: clearest_example(experiment, showing, presence),
    }
}

fn of_health(reading: &HealthReading) -> BalanceFinding {
    let measure = reading.measure;
    let share = share_text(reading.share);
    let bound = rounded_percent(measure.bound());
    let text = match measure {
        HealthMeasure::Annihilation => format!("Only {share} of games end by annihilation; {bound} should."),
        HealthMeasure::HeroDamage => format!("Heroes deal {share} of all damage; the bound is {bound}."),
        HealthMeasure::StandOffs => format!("In {share} of games both sides stand and wait; the bound is {bound}."),
        HealthMeasure::Running => format!("In {share} of games one side keeps running away; the bound is {bound}."),
        HealthMeasure::BigStack => format!(
            "One big stack beat every mix tried, the best by {share}: {}. A stock limit would end that.",
            reading.detail
        ),
    };
    BalanceFinding {
        topic: measure.key(),
        subject: measure.title().into(),
        text,
        severity: 1.0 + (reading.share.value - measure.bound()).abs() / SEVERE_EXCESS,
        example: reading.example.clone(),
    }
}
