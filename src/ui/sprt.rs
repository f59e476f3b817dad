//! A sequential test's figures and verdict.

use serde_json::{Value, json};

use crate::core::input::text::counted;
use crate::core::rows::decimal;
use crate::harness::tournament::sprt_match::{Ending, MOST_STALE_PAIRS, Tally};
use crate::stats::sprt::{Hypothesis, Sprt};

pub(crate) struct SprtReport<'a> {
    /// The new bot and the old.
    pub(crate) names: [&'a str; 2],
    pub(crate) test: Sprt,
    pub(crate) tally: &'a Tally,
}

impl SprtReport<'_> {
    pub(crate) fn progress(&self) -> String {
        format!("{}, LLR {}, Elo {}", counted(self.tally.played(), "pair"), self.llr(), self.elo())
    }

    pub(crate) fn text(&self) -> String {
        let ([new, old], pairs, estimate) = (self.names, self.tally.counted, self.tally.counted.estimate());
        let [new_forfeits, old_forfeits] = self.tally.forfeits;
        let mut lines = vec![
            format!("{new} against {old}; every figure is {new}'s"),
            format!("Pairs     {}, as LL, LD, DD or WL, WD, WW: {:?}", pairs.total(), pairs.0),
            format!("Elo       {} (95%), or {} normalised", self.elo(), decimal(estimate.nelo, 1)),
            format!("LOS       {:.1}%, the likelihood that {new} is the stronger", 100.0 * estimate.los),
            format!("LLR       {}", self.llr()),
        ];
        if self.tally.forfeits != [0; 2] {
            lines.push(format!("Forfeits  {new_forfeits} by {new}, {old_forfeits} by {old}"));
        }
        lines.extend(self.notices());
        lines.push(self.verdict());
        lines.join("\n") + "\n"
    }

    pub(crate) fn json(&self) -> Value {
        let (tally, estimate, [lower, upper]) = (self.tally, self.tally.counted.estimate(), self.test.limits());
        let (verdict, stopped) = match tally.ending {
            Some(Ending::Accepted(Hypothesis::H1)) => ("H1", Some("limit")),
            Some(Ending::Accepted(Hypothesis::H0)) => ("H0", Some("limit")),
            Some(Ending::Cap) => ("inconclusive", Some("cap")),
            Some(Ending::Repeats) => ("inconclusive", Some("repeats")),
            Some(Ending::Interrupted) => ("inconclusive", Some("interrupt")),
            None => ("inconclusive", None),
        };
        json!({
            "new": self.names[0], "old": self.names[1],
            "verdict": verdict, "stopped": stopped, "summary": self.verdict(),
            "elo": estimate.elo, "elo_error": estimate.elo_error, "nelo": estimate.nelo, "los": estimate.los,
            "llr": tally.llr, "llr_lower": lower, "llr_upper": upper,
            "elo0": self.test.elo0, "elo1": self.test.elo1, "alpha": self.test.alpha, "beta": self.test.beta,
            "pairs": tally.counted.total(), "counts": tally.counted.0,
            "repeated_pairs": tally.repeated, "mirrored_pairs": tally.mirrored,
            "forfeits": { "new": tally.forfeits[0], "old": tally.forfeits[1] },
            "notices": self.notices(),
        })
    }

    fn elo(&self) -> String {
        let estimate = self.tally.counted.estimate();
        format!("{} +/- {:.1}", decimal(estimate.elo, 1), estimate.elo_error.max(0.1))
    }

    fn llr(&self) -> String {
        let [lower, upper] = self.test.limits();
        format!("{} (H0 at {lower:.2}, H1 at {upper:.2})", decimal(self.tally.llr, 2))
    }

    fn verdict(&self) -> String {
        let ([new, old], Sprt { elo0, elo1, .. }) = (self.names, self.test);
        let lead =
            |likelier, other| format!("{new}'s lead over {old} is nearer {likelier} than {other} normalised Elo.");
        match self.tally.ending {
            Some(Ending::Accepted(Hypothesis::H1)) if elo0 >= 0.0 => {
                format!("H1 accepted: {new} is stronger than {old}. {}", lead(elo1, elo0))
            }
            Some(Ending::Accepted(Hypothesis::H1)) => format!("H1 accepted: {new} passes. {}", lead(elo1, elo0)),
            Some(Ending::Accepted(Hypothesis::H0)) => format!("H0 accepted: {new} fails. {}", lead(elo0, elo1)),
            Some(Ending::Cap) => format!(
                "No verdict within the cap of {}. Raise --max-pairs, or set --elo0 and --elo1 further apart.",
                counted(self.tally.played(), "pair")
            ),
            Some(Ending::Repeats) => format!(
                "No verdict: the last {MOST_STALE_PAIRS} pairs only repeated games, which is no evidence. \
                 The bots play alike, or nothing varies from seed to seed."
            ),
            Some(Ending::Interrupted) => "No verdict: the test was interrupted.".into(),
            None => format!("No verdict yet on whether {new}'s lead over {old} is {elo0} or {elo1} normalised Elo."),
        }
    }

    fn notices(&self) -> Vec<String> {
        let Tally { repeated, mirrored, counted: pairs, .. } = *self.tally;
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
