//! Two rulesets side by side, for `compare` and `tune`.

use crate::core::prose::{counted, listed};
use crate::core::rows::decimal;
use crate::games::battle::balance::compare::{BalanceFigure, Comparison, FigureChange, LENGTH_TOPIC};
use crate::games::battle::balance::findings::BalanceFinding;
use crate::games::battle::balance::question::Subject;
use crate::games::battle::balance::tune::TunedRules;
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::ui::lab::numbers::{amount_text, gap_text, gap_with_interval, share_text, signed};
use crate::ui::percent::percent;
use crate::ui::result_table::ResultTable;

/// `differences` are the patch itself, in words.
pub(crate) fn patch(differences: &[String]) -> ResultTable {
    let mut table = ResultTable::new("patch", "The patch", "", &["The patch"]);
    for difference in differences {
        table.line([difference]);
    }
    if differences.is_empty() {
        table.conclusions.push("The two rulesets are the same.".into());
    }
    table
}

pub(crate) fn edits(tuned: &TunedRules) -> ResultTable {
    let rules = &*tuned.rules;
    let headings = ["Changed", "Number", ">Old", ">New", ">By"];
    let mut table =
        ResultTable::new("edits", "What the tune changed", "The chart has the change in percent.", &headings);
    for edit in &tuned.edits {
        let ratio = edit.new as f64 / edit.old.max(1) as f64;
        table
            .line([
                edit.piece.name(rules),
                edit.number.name(),
                &edit.old.to_string(),
                &edit.new.to_string(),
                &gap_text(ratio),
            ])
            .draw(Estimate::normal(100.0 * (ratio - 1.0), 0.0));
    }
    if tuned.edits.is_empty() {
        table.conclusions.push("The tune changed nothing.".into());
    }
    if !tuned.held.is_empty() {
        let held = tuned.held.iter().map(|held| {
            let kind = &rules[held.unit];
            format!("{} at {} (worth {})", kind.name, kind.price, amount_text(held.fair))
        });
        let remedy = if tuned.could_move_stats {
            "A second tune may get the stats nearer"
        } else {
            "--stats lets stats make up for that"
        };
        table.conclusions.push(format!("Locks, bounds or the order of prices hold {}. {remedy}.", listed(held, "and")));
    }
    table
}

/// What the stronger pilot made of each change that the first called for.
pub(crate) fn tried_again(tuned: &TunedRules, lab: &Lab) -> ResultTable {
    let remark = "For a creature, how far its fair price is above the listed one. Only what is confirmed is acted on.";
    let headings = ["Tried again", ">First pilot", ">Stronger pilot", "It is"];
    let mut table = ResultTable::new("confirmed", "What was tried again", remark, &headings);
    for answer in &tuned.answers {
        let Some(second_figure) = answer.second_figure else { continue };
        let question = &answer.question;
        let [first, second] = [question.figure, second_figure].map(|figure| match question.subject {
            Subject::Price(_) => gap_with_interval(figure.map(|ratio| ratio / question.target)),
            _ => share_text(figure),
        });
        table
            .line([question.subject.name(&tuned.rules), &first, &second, answer.confirmation().name()])
            .flag(!answer.stands());
    }
    if let Some(pilot) = lab.confirming_pilot.as_ref().filter(|_| !table.lines.is_empty()) {
        table.conclusions.push(format!("The stronger pilot is {pilot}."));
    }
    table
}

pub(crate) fn made_worse(findings: &[BalanceFinding]) -> ResultTable {
    let remark = "What is out of bounds after the patch, and is new or surely farther out than before.";
    let mut table = ResultTable::new("worse", "What the patch made worse", remark, &[]);
    table.conclusions.extend(findings.iter().map(|finding| format!("Made worse: {}", finding.text)));
    if findings.is_empty() {
        table.conclusions.push("The patch is not shown to make anything worse.".into());
    }
    table
}

pub(crate) fn comparison(comparison: &Comparison) -> [ResultTable; 2] {
    [price_changes(comparison), other_changes(comparison)]
}

fn change_word(change: &FigureChange) -> &'static str {
    if change.is_beyond_noise {
        "changed"
    } else if change.old.listed_price != change.new.listed_price {
        "repriced"
    } else {
        "noise"
    }
}

/// "Archer (cheap) and Mage (strong)"
fn with_verdicts<'a>(figures: impl IntoIterator<Item = &'a BalanceFigure>) -> String {
    listed(figures.into_iter().map(|figure| format!("{} ({})", figure.name, figure.verdict)), "and")
}

fn price_changes(comparison: &Comparison) -> ResultTable {
    let remark = "The gap is how far the fair price is above the listed one. The chart has its change, in percent.";
    let headings = ["Creature", ">Price", ">Fair price", ">Old gap", "", ">New gap", "", "Gap is"];
    let mut table = ResultTable::new("repriced", "Prices, before and after", remark, &headings);
    for change in &comparison.changes {
        let FigureChange { old, new, difference, .. } = change;
        let (Some(old_price), Some(new_price)) = (old.listed_price, new.listed_price) else { continue };
        let price = if old_price == new_price { old_price.to_string() } else { format!("{old_price} → {new_price}") };
        let fair = [old, new].map(|figure| figure.fair_price().map(amount_text).unwrap_or_default()).join(" → ");
        let [old_gap, new_gap] = [old, new].map(|figure| gap_text(figure.estimate.value));
        table
            .line([&*new.name, &price, &fair, &old_gap, old.verdict, &new_gap, new.verdict, change_word(change)])
            .draw(difference.map(|change| 100.0 * (libm::exp(change) - 1.0)))
            .flag(change.is_beyond_noise);
    }
    for (figures, which) in [(&comparison.removed, "old"), (&comparison.added, "new")] {
        if !figures.is_empty() {
            table.conclusions.push(format!("Only the {which} ruleset has {}.", with_verdicts(figures)));
        }
    }
    table
}

/// The figures that are not prices, with conclusions about all.
fn other_changes(comparison: &Comparison) -> ResultTable {
    let remark = "The chart has the change, in points.";
    let headings = ["Figure", ">Old", ">New", ">Change", "It is"];
    let mut table = ResultTable::new("figures", "Scores and health, before and after", remark, &headings);
    for change in comparison.changes.iter().filter(|change| change.new.listed_price.is_none()) {
        let is_share = change.new.topic != LENGTH_TOPIC;
        let [old, new] = [change.old.estimate.value, change.new.estimate.value]
            .map(|value| if is_share { percent(value) } else { decimal(value, 1) });
        let points = change.difference.map(|difference| if is_share { 100.0 * difference } else { difference });
        let moved = format!("{} ±{}", signed(points.value, 1), decimal(points.margin(), 1));
        let line =
            table.line([&*change.new.name, &old, &new, &moved, change_word(change)]).flag(change.is_beyond_noise);
        if is_share {
            line.draw(points);
        }
    }
    let all = counted(comparison.changes.len(), "figure");
    table.conclusions.push(match comparison.changes.iter().filter(|change| change.is_beyond_noise).count() {
        0 => format!("None of the {all} changed by more than noise."),
        changed => format!("Of {all}, {changed} changed by more than noise, allowing for how many were tested."),
    });
    let afterwards = comparison.changes.iter().map(|change| &change.new).chain(&comparison.added);
    let still_off: Vec<&BalanceFigure> = afterwards.filter(|figure| figure.is_off).collect();
    if !still_off.is_empty() {
        table
            .conclusions
            .push(format!("Not in balance afterwards, by the first pilot alone: {}.", with_verdicts(still_off)));
    }
    table
}
