//! Choosing the games that show what a report has found, and playing them again for their logs.

use libm::log;

use super::matches::{LoggedMatch, MatchResult, MatchSpec};
use super::price_experiment::PriceExperiment;
use super::question::{Question, Subject};
use super::report::BalanceReport;
use crate::core::error::Result;
use crate::core::game::{Reason, Side};
use crate::harness::lab::Lab;

/// Where the logs go, within the report's folder.
pub(super) const FOLDER: &str = "replays";
const EXPLOIT_TOPIC: &str = "exploit";
const BEST_ARMY_TOPIC: &str = "best-army";
/// Each log holds the whole ruleset, so later findings go without.
const MOST_ILLUSTRATED_FINDINGS: usize = 30;
/// In choosing an example, the most that uneven gold counts for, and what an ending by annihilation counts for.
const MOST_ODDS_BONUS: f64 = 0.3;
const ANNIHILATION_BONUS: f64 = 0.2;

/// A report with its example games. An example is referred to by its place in `examples`.
pub(crate) struct IllustratedReport {
    pub(crate) report: BalanceReport,
    pub(crate) examples: Vec<ExampleGame>,
    /// For each of the report's findings.
    pub(crate) finding_examples: Vec<Option<usize>>,
    /// For each of its health readings.
    pub(crate) health_examples: Vec<Option<usize>>,
    /// A game that the best army won.
    pub(crate) best_army_example: Option<usize>,
    /// A game that the best reply to the strong buyer won.
    pub(crate) exploit_example: Option<usize>,
}

pub(crate) struct ExampleGame {
    /// Within the report's folder.
    pub(crate) path: String,
    pub(crate) game: LoggedMatch,
}

impl IllustratedReport {
    pub(super) fn new(report: BalanceReport, lab: &Lab) -> Result<Self> {
        let mut examples = Vec::new();
        let mut add_example = |topic: &str, spec: Option<&MatchSpec>| -> Result<Option<usize>> {
            let Some(spec) = spec else { return Ok(None) };
            let index = examples.len();
            let game = LoggedMatch::play(lab, &report.summary.experiment.rules, spec)?;
            examples.push(ExampleGame { path: format!("{FOLDER}/{}-{topic}.log", index + 1), game });
            Ok(Some(index))
        };
        let mut finding_examples = vec![None; report.findings.len()];
        for (finding, example) in report.findings.iter().zip(&mut finding_examples).take(MOST_ILLUSTRATED_FINDINGS) {
            let spec = game_that_shows(&finding.answer.question, &report, lab);
            *example = add_example(finding.subject().topic(), spec.as_ref())?;
        }
        let mut health_examples = Vec::new();
        for reading in &report.summary.health.readings {
            let subject = Subject::Health(reading.measure);
            health_examples.push(match report.findings.iter().position(|finding| finding.subject() == subject) {
                Some(finding) => finding_examples[finding],
                None => add_example(subject.topic(), reading.example.as_ref())?,
            });
        }
        let best_army_win = report.best_army.as_ref().and_then(|best| best.win.as_ref());
        let best_army_example = add_example(BEST_ARMY_TOPIC, best_army_win)?;
        let exploit_win = report.buyer.as_ref().and_then(|buyer| buyer.exploit_win.as_ref());
        let exploit_example = add_example(EXPLOIT_TOPIC, exploit_win)?;
        Ok(Self { report, examples, finding_examples, health_examples, best_army_example, exploit_example })
    }

    /// Within the report's folder.
    pub(crate) fn path_of(&self, example: Option<usize>) -> Option<&str> {
        Some(&self.examples[example?].path)
    }
}

fn game_that_shows(question: &Question, report: &BalanceReport, lab: &Lab) -> Option<MatchSpec> {
    let experiment = &report.summary.experiment;
    let rules = &*experiment.rules;
    match question.subject {
        Subject::Price(unit) => clearest_example(experiment, question, |spec, side| {
            let plan = &spec.armies[side];
            let stack = plan.army.iter().find(|stack| stack.unit == unit);
            stack.map_or(0.0, |stack| stack.cost(rules) as f64 / plan.cost(rules) as f64)
        }),
        Subject::Score(contender) => {
            clearest_example(experiment, question, |spec, side| contender.is_on(spec, side).into())
        }
        Subject::Health(measure) => report.summary.health.reading(measure)?.example.clone(),
        Subject::UnsoldKinds => question.design.as_ref().map(|design| design(lab, 0)),
    }
}

/// The game that best shows something to be too strong or too weak: the side that has more of it wins against more
/// gold, or loses against less. `presence` is how much of it a side has, from 0 to 1.
fn clearest_example(
    experiment: &PriceExperiment,
    question: &Question,
    presence: impl Fn(&MatchSpec, Side) -> f64,
) -> Option<MatchSpec> {
    let is_too_strong = question.is_too_high();
    let lead = |game: &MatchResult, side: Side| presence(&game.spec, side) - presence(&game.spec, side.other());
    let clarity = |game: &MatchResult, side: Side| {
        let [own, other] = [side, side.other()].map(|side| game.spec.armies[side].cost(&experiment.rules) as f64);
        let odds = if is_too_strong { other / own } else { own / other };
        let ending = if game.record.outcome.reason == Reason::Annihilation { ANNIHILATION_BONUS } else { 0.0 };
        lead(game, side) + log(odds).clamp(-MOST_ODDS_BONUS, MOST_ODDS_BONUS) + ending
    };
    let wanted_score = if is_too_strong { 1.0 } else { 0.0 };
    let sides = experiment.games.iter().flat_map(|game| Side::BOTH.map(|side| (game, side)));
    let (_, game) = sides
        .filter(|&(game, side)| game.record.score(side) == wanted_score && lead(game, side) > 0.0)
        .map(|(game, side)| (clarity(game, side), game))
        .max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(game.spec.clone())
}

/// Whether a file is named as a report names its examples, such as `3-price.log`.
pub(super) fn is_example_name(name: &str) -> bool {
    let Some((number, topic)) = name.strip_suffix(".log").and_then(|stem| stem.split_once('-')) else { return false };
    number.parse::<u32>().is_ok()
        && Subject::all_topics().chain([EXPLOIT_TOPIC, BEST_ARMY_TOPIC]).any(|known| known == topic)
}
