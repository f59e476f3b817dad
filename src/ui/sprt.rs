//! A sequential test's figures and verdict.

use serde::Serialize;

use crate::core::prose::counted;
use crate::core::rows::decimal;
use crate::harness::tournament::sprt_match::{MOST_STALE_PAIRS, SprtStatus, SprtStop};
use crate::stats::sprt::{Hypothesis, Sprt};

/// An error is never shown as 0.0, which would claim certainty.
const LEAST_SHOWN_ELO_ERROR: f64 = 0.1;

/// The line of `sprt --json`. Every figure is the new bot's.
#[derive(Serialize)]
struct SprtJson<'a> {
    new: &'a str,
    old: &'a str,
    verdict: &'static str,
    stopped: Option<&'static str>,
    summary: String,
    elo: f64,
    elo_error: f64,
    nelo: f64,
    los: f64,
    llr: f64,
    llr_lower: f64,
    llr_upper: f64,
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    pairs: u64,
    counts: [u64; 5],
    repeated_pairs: u64,
    mirrored_pairs: u64,
    forfeits: ForfeitsJson,
    notices: Vec<String>,
}

#[derive(Serialize)]
struct ForfeitsJson {
    new: u64,
    old: u64,
}

pub(crate) struct SprtReport<'a> {
    /// The new bot and the old.
    pub(crate) names: [&'a str; 2],
    pub(crate) test: Sprt,
    pub(crate) status: &'a SprtStatus,
}

impl SprtReport<'_> {
    /// One line for a test that is still going on.
    pub(crate) fn progress(&self) -> String {
        format!("{}, LLR {}, Elo {}", counted(self.status.pairs_played(), "pair"), self.llr_text(), self.elo_text())
    }

    pub(crate) fn text(&self) -> String {
        let [new, old] = self.names;
        let pairs = self.status.counted;
        let estimate = pairs.estimate();
        let [new_forfeits, old_forfeits] = self.status.forfeits;
        let mut lines = vec![
            format!("{new} against {old}; every figure is {new}'s"),
            format!("Pairs     {}, as LL, LD, DD or WL, WD, WW: {:?}", pairs.total(), pairs.0),
            format!("Elo       {} (95%), or {} normalised", self.elo_text(), decimal(estimate.nelo, 1)),
            format!("LOS       {:.1}%, the likelihood that {new} is the stronger", 100.0 * estimate.los),
            format!("LLR       {}", self.llr_text()),
        ];
        if self.status.forfeits != [0; 2] {
            lines.push(format!("Forfeits  {new_forfeits} by {new}, {old_forfeits} by {old}"));
        }
        lines.extend(self.notices());
        lines.push(self.verdict());
        lines.join("\n") + "\n"
    }

    pub(crate) fn json_line(&self) -> String {
        let status = self.status;
        let estimate = status.counted.estimate();
        let [new, old] = self.names;
        let [llr_lower, llr_upper] = self.test.limits();
        let [new_forfeits, old_forfeits] = status.forfeits;
        let verdict = match status.stop {
            Some(SprtStop::Accepted(Hypothesis::H1)) => "H1",
            Some(SprtStop::Accepted(Hypothesis::H0)) => "H0",
            _ => "inconclusive",
        };
        let stopped = status.stop.map(|stop| match stop {
            SprtStop::Accepted(_) => "limit",
            SprtStop::Cap => "cap",
            SprtStop::Repeats => "repeats",
            SprtStop::Interrupted => "interrupt",
        });
        let line = SprtJson {
            new,
            old,
            verdict,
            stopped,
            summary: self.verdict(),
            elo: estimate.elo,
            elo_error: estimate.elo_error,
            nelo: estimate.nelo,
            los: estimate.los,
            llr: status.llr,
            llr_lower,
            llr_upper,
            elo0: self.test.elo0,
            elo1: self.test.elo1,
            alpha: self.test.alpha,
            beta: self.test.beta,
            pairs: status.counted.total(),
            counts: status.counted.0,
            repeated_pairs: status.repeated,
            mirrored_pairs: status.mirrored,
            forfeits: ForfeitsJson { new: new_forfeits, old: old_forfeits },
            notices: self.notices(),
        };
        serde_json::to_string(&line).expect("the report is JSON") + "\n"
    }

    fn elo_text(&self) -> String {
        let estimate = self.status.counted.estimate();
        format!("{} +/- {:.1}", decimal(estimate.elo, 1), estimate.elo_error.max(LEAST_SHOWN_ELO_ERROR))
    }

    fn llr_text(&self) -> String {
        let [lower, upper] = self.test.limits();
        format!("{} (H0 at {lower:.2}, H1 at {upper:.2})", decimal(self.status.llr, 2))
    }

    fn verdict(&self) -> String {
        let [new, old] = self.names;
        let Sprt { elo0, elo1, .. } = self.test;
        let lead =
            |likelier, other| format!("{new}'s lead over {old} is nearer {likelier} than {other} normalised Elo.");
        match self.status.stop {
            Some(SprtStop::Accepted(Hypothesis::H1)) if elo0 >= 0.0 => {
                format!("H1 accepted: {new} is stronger than {old}. {}", lead(elo1, elo0))
            }
            Some(SprtStop::Accepted(Hypothesis::H1)) => format!("H1 accepted: {new} passes. {}", lead(elo1, elo0)),
            Some(SprtStop::Accepted(Hypothesis::H0)) => format!("H0 accepted: {new} fails. {}", lead(elo0, elo1)),
            Some(SprtStop::Cap) => format!(
                "No verdict within the cap of {}. Raise --max-pairs, or set --elo0 and --elo1 further apart.",
                counted(self.status.pairs_played(), "pair")
            ),
            Some(SprtStop::Repeats) => format!(
                "No verdict: the last {MOST_STALE_PAIRS} pairs only repeated games, which is no evidence. \
                 The bots play alike, or nothing varies from seed to seed."
            ),
            Some(SprtStop::Interrupted) => "No verdict: the test was interrupted.".into(),
            None => format!("No verdict yet on whether {new}'s lead over {old} is {elo0} or {elo1} normalised Elo."),
        }
    }

    fn notices(&self) -> Vec<String> {
        let SprtStatus { repeated, mirrored, counted: pairs, .. } = *self.status;
        let mut notices = Vec::new();
        if repeated > 0 {
            notices
                .push(format!("Left out: {} that repeated an earlier pair move for move.", counted(repeated, "pair")));
        }
        if mirrored > 0 {
            notices.push(format!(
                "In {} the second game repeated the first move for move. Such a pair is a tie, and never ends the test with a verdict.",
                counted(mirrored, "pair")
            ));
        }
        if pairs.all_alike() {
            notices.push("No two pairs differ in score. One imagined pair keeps the Elo and its error finite.".into());
        }
        notices
    }
}
