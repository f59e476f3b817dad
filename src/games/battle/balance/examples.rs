//! Playing again, for their logs, the games that show what a report has found.

use super::findings::{BalanceFinding, TOPICS, findings};
use super::matches::{LoggedMatch, MatchSpec};
use super::report::BalanceReport;
use crate::core::error::Result;
use crate::harness::lab::Lab;

/// Where the logs go, within the report's folder.
pub(super) const FOLDER: &str = "replays";
const EXPLOIT_TOPIC: &str = "exploit";

/// A report with its findings and their example games. An example is referred to by its place in `examples`.
pub(crate) struct IllustratedReport {
    pub(crate) report: BalanceReport,
    pub(crate) findings: Vec<IllustratedFinding>,
    pub(crate) examples: Vec<ExampleGame>,
    /// For each of the report's health readings.
    pub(crate) health_examples: Vec<Option<usize>>,
    /// A game that the best reply to the strong buyer won.
    pub(crate) exploit_example: Option<usize>,
}

pub(crate) struct IllustratedFinding {
    pub(crate) finding: BalanceFinding,
    pub(crate) example: Option<usize>,
}

pub(crate) struct ExampleGame {
    /// Within the report's folder.
    pub(crate) path: String,
    pub(crate) game: LoggedMatch,
}

impl IllustratedReport {
    pub(super) fn new(report: BalanceReport, lab: &Lab) -> Result<Self> {
        let mut examples = Vec::new();
        let mut add_example = |topic: &str, spec: &Option<MatchSpec>| -> Result<Option<usize>> {
            let Some(spec) = spec else { return Ok(None) };
            let index = examples.len();
            let game = LoggedMatch::play(lab, &report.summary.experiment.rules, spec)?;
            examples.push(ExampleGame { path: format!("{FOLDER}/{}-{topic}.log", index + 1), game });
            Ok(Some(index))
        };
        let mut illustrated = Vec::new();
        for finding in findings(&report) {
            illustrated.push(IllustratedFinding { example: add_example(finding.topic, &finding.example)?, finding });
        }
        let mut health_examples = Vec::new();
        for reading in &report.summary.health.readings {
            let topic = reading.measure.key();
            health_examples.push(match illustrated.iter().find(|shown| shown.finding.topic == topic) {
                Some(shown) => shown.example,
                None => add_example(topic, &reading.example)?,
            });
        }
        let exploit_example = match &report.buyer {
            Some(buyer) => add_example(EXPLOIT_TOPIC, &buyer.exploit_win)?,
            None => None,
        };
        Ok(Self { report, findings: illustrated, examples, health_examples, exploit_example })
    }
}

/// Whether a file is named as a report names its examples, such as `3-price.log`.
pub(super) fn is_example_name(name: &str) -> bool {
    let Some((number, topic)) = name.strip_suffix(".log").and_then(|stem| stem.split_once('-')) else { return false };
    number.parse::<u32>().is_ok() && (TOPICS.contains(&topic) || topic == EXPLOIT_TOPIC)
}
