//! The results of balance experiments in words and tables.

pub(crate) mod changes;
pub(crate) mod duel;
pub(crate) mod report;
pub(crate) mod sweep;
mod thorough;

use crate::core::rows::decimal;
use crate::games::battle::balance::findings::gold_text;
use crate::stats::estimate::Estimate;
use crate::ui::standings::percent;

/// A number with its sign, unless it rounds to 0.
fn signed(number: f64, places: usize) -> String {
    let text = decimal(number, places);
    if number > 0.0 && text.contains(|c: char| ('1'..='9').contains(&c)) { format!("+{text}") } else { text }
}

/// A ratio as "+12%".
pub(crate) fn gap_text(ratio: f64) -> String {
    format!("{}%", signed(100.0 * (ratio - 1.0), 0))
}

/// An amount and its interval.
pub(crate) fn amount_cells(amount: Estimate) -> [String; 2] {
    [gold_text(amount.value), format!("{} to {}", gold_text(amount.low), gold_text(amount.high))]
}

/// A share and its interval.
fn share_cells(share: Estimate) -> [String; 2] {
    [percent(share.value), format!("{} to {}", percent(share.low).trim_end_matches('%'), percent(share.high))]
}
