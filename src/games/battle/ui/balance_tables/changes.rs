//! Two rulesets side by side, for `compare` and `tune`.

use super::{gap_text, signed};
use crate::core::input::text::{counted, listed};
use crate::core::rows::decimal;
use crate::games::battle::balance::compare::{Change, Comparison, Figure};
use crate::games::battle::balance::findings::gold_text;
use crate::games::battle::balance::tune::Tuned;
use crate::ui::result_table::ResultTable;
use crate::ui::standings::percent;

/// `differences` are the patch itself, in words.
pub(crate) fn patch(differences: &[String]) -> ResultTable {
    let mut sheet = ResultTable::new("patch", "The patch", "", &["The patch"]);
    for difference in differences {
        sheet.line([difference]);
    }
    sheet.conclusions.extend(differences.is_empty().then(|| "The two rulesets are the same.".into()));
    sheet
}

pub(crate) fn edits(tuned: &Tuned, moves_stats: bool) -> ResultTable {
    let headings = ["Changed", "Number", ">Old", ">New", ">By"];
    let mut sheet =
        ResultTable::new("edits", "What the tune changed", "The chart has the change in percent.", &headings);
    for edit in &tuned.edits {
        let ratio = edit.new as f64 / edit.old.max(1) as f64;
        let (old, new) = (edit.old.to_string(), edit.new.to_string());
        sheet
            .line([edit.piece.name(&tuned.rules), edit.knob.name(), &old, &new, &gap_text(ratio)])
            .draw(crate::stats::estimate::Estimate::normal(100.0 * (ratio - 1.0), 0.0));
    }
    sheet.conclusions.extend(tuned.edits.is_empty().then(|| "The tune changed nothing.".into()));
    if !tuned.held.is_empty() {
        let held = tuned.held.iter().map(|&(unit, fair)| {
            format!("{} at {} (worth {})", tuned.rules[unit].name, tuned.rules[unit].price, gold_text(fair))
        });
        let remedy =
            if moves_stats { "A second tune may get the stats nearer" } else { "--stats lets stats make up for that" };
        sheet.conclusions.push(format!("Locks, bounds or the order of prices hold {}. {remedy}.", listed(held, "and")));
    }
    sheet
}

fn mark(change: &Change) -> &'static str {
    match change.is_real {
        true => "changed",
        false if change.old.price != change.new.price => "repriced",
        false => "noise",
    }
}

pub(crate) fn comparison(comparison: &Comparison) -> [ResultTable; 2] {
    let remark = "The gap is how far the fair price is above the listed one. The chart has its change, in percent.";
    let headings = ["Creature", ">Price", ">Fair price", ">Old gap", "", ">New gap", "", "Gap is"];
    let mut prices = ResultTable::new("repriced", "Prices, before and after", remark, &headings);
    let remark = "The chart has the change, in points.";
    let headings = ["Figure", ">Old", ">New", ">Change", "It is"];
    let mut others = ResultTable::new("figures", "Scores and health, before and after", remark, &headings);
    for change @ Change { old, new, difference, .. } in &comparison.changes {
        if let (Some(old_price), Some(new_price)) = (old.price, new.price) {
            let price =
                if old_price == new_price { old_price.to_string() } else { format!("{old_price} → {new_price}") };
            let [old_fair, new_fair] = [(old, old_price), (new, new_price)]
                .map(|(figure, price)| gold_text(figure.estimate.value * price as f64));
            let [old_gap, new_gap] = [old, new].map(|figure| gap_text(figure.estimate.value));
            prices
                .line([
                    &*new.name,
                    &price,
                    &format!("{old_fair} → {new_fair}"),
                    &old_gap,
                    old.verdict,
                    &new_gap,
                    new.verdict,
                    mark(change),
                ])
                .draw(difference.map(|change| 100.0 * (libm::exp(change) - 1.0)))
                .flag(change.is_real);
        } else {
            let is_share = new.topic != "length";
            let shown = |figure: &Figure| {
                if is_share { percent(figure.estimate.value) } else { decimal(figure.estimate.value, 1) }
            };
            let points = difference.map(|change| if is_share { 100.0 * change } else { change });
            let moved = format!("{} ±{}", signed(points.value, 1), decimal((points.high - points.low) / 2.0, 1));
            others.line([&*new.name, &shown(old), &shown(new), &moved, mark(change)]).flag(change.is_real).drawn =
                Some(points).filter(|_| is_share);
        }
    }
    for (figures, word) in [(&comparison.removed, "old"), (&comparison.added, "new")] {
        let named = figures.iter().map(|figure| format!("{} ({})", figure.name, figure.verdict));
        prices
            .conclusions
            .extend((!figures.is_empty()).then(|| format!("Only the {word} ruleset has {}.", listed(named, "and"))));
    }
    let real = comparison.changes.iter().filter(|change| change.is_real).count();
    let all = counted(comparison.changes.len(), "figure");
    others.conclusions.push(match real {
        0 => format!("None of the {all} changed by more than noise."),
        _ => format!("Of {all}, {real} changed by more than noise, allowing for how many were tested."),
    });
    let is_off = |figure: &&Figure| !["fair", "even", "ok", "unsure", ""].contains(&figure.verdict);
    let off = comparison.changes.iter().map(|change| &change.new).chain(&comparison.added).filter(is_off);
    let off: Vec<String> = off.map(|figure| format!("{} ({})", figure.name, figure.verdict)).collect();
    others.conclusions.extend((!off.is_empty()).then(|| format!("Not in balance afterwards: {}.", listed(off, "and"))));
    [prices, others]
}
