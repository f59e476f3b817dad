//! Measured figures as text.

use crate::core::rows::decimal;
use crate::stats::estimate::Estimate;
use crate::ui::percent::percent;

/// An amount, with more decimal places the smaller it is.
pub(crate) fn amount_text(amount: f64) -> String {
    let places = match amount.abs() {
        0.0 => 0,
        ..0.1 => 3,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    decimal(amount, places)
}

/// An amount and its interval, as "48.2 (45.0 to 51.7)".
pub(crate) fn amount_with_interval(amount: Estimate) -> String {
    let [value, interval] = amount_cells(amount);
    format!("{value} ({interval})")
}

/// An amount and its interval, as two cells of a table.
pub(crate) fn amount_cells(amount: Estimate) -> [String; 2] {
    [amount_text(amount.value), format!("{} to {}", amount_text(amount.low), amount_text(amount.high))]
}

/// A share, as "57%".
pub(crate) fn rounded_percent(share: f64) -> String {
    decimal(100.0 * share, 0) + "%"
}

/// A share and its interval, as "57% (54 to 60)".
pub(crate) fn share_text(share: Estimate) -> String {
    let [value, low, high] = [share.value, share.low, share.high].map(|share| decimal(100.0 * share, 0));
    format!("{value}% ({low} to {high})")
}

/// A share and its interval, as two cells of a table.
pub(crate) fn share_cells(share: Estimate) -> [String; 2] {
    [percent(share.value), format!("{} to {}", percent(share.low).trim_end_matches('%'), percent(share.high))]
}

/// A number with its sign, unless it rounds to 0.
pub(crate) fn signed(number: f64, places: usize) -> String {
    let text = decimal(number, places);
    let rounds_to_zero = !text.contains(|c: char| ('1'..='9').contains(&c));
    if number > 0.0 && !rounds_to_zero { format!("+{text}") } else { text }
}

/// How far a ratio is from 1, as "+12%".
pub(crate) fn gap_text(ratio: f64) -> String {
    format!("{}%", signed(100.0 * (ratio - 1.0), 0))
}

/// How far a ratio is from 1, with its interval, as "+12% (+9 to +15)".
pub(crate) fn gap_with_interval(ratio: Estimate) -> String {
    let [low, high] = [ratio.low, ratio.high].map(|end| signed(100.0 * (end - 1.0), 0));
    format!("{} ({low} to {high})", gap_text(ratio.value))
}
