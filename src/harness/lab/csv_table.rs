//! Building the CSV files of experiments.

use crate::core::error::Result;
use crate::core::rows::{Row, heading, to_csv};
use crate::stats::estimate::Estimate;

/// The decimal places of a measured figure.
pub(crate) const PLACES: usize = 4;

/// A file with a row for each of `items`. `columns` are separated by commas.
pub(crate) fn table<T>(
    columns: &str,
    items: impl IntoIterator<Item = T>,
    fill: impl Fn(&mut Row, T),
) -> Result<Vec<u8>> {
    let columns: Vec<&str> = columns.split(',').collect();
    let rows = items.into_iter().map(|item| {
        let mut row = Row::new();
        fill(&mut row, item);
        row
    });
    to_csv([heading(&columns)].into_iter().chain(rows))
}

impl Row {
    /// Three cells: the value, and the two ends of its interval.
    pub(crate) fn estimate(&mut self, estimate: Estimate) -> &mut Self {
        self.decimal(estimate.value, PLACES).decimal(estimate.low, PLACES).decimal(estimate.high, PLACES)
    }

    /// Without an estimate, three empty cells.
    pub(crate) fn optional_estimate(&mut self, estimate: Option<Estimate>) -> &mut Self {
        match estimate {
            Some(estimate) => self.estimate(estimate),
            None => self.text("").text("").text(""),
        }
    }
}
