//! Columns of text for a terminal.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::core::input::text::printable;

pub(crate) const BOLD: Style = Style::new().bold();

pub(crate) struct Table {
    /// For each column, whether it is set to the right, as numbers are.
    to_right: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` sets its column to the right.
    pub(crate) fn new<S: AsRef<str>>(headings: impl IntoIterator<Item = S>) -> Self {
        let mut to_right = Vec::new();
        let mut titles = Vec::new();
        for heading in headings {
            let heading = heading.as_ref();
            to_right.push(heading.starts_with('>'));
            titles.push(printable(heading.strip_prefix('>').unwrap_or(heading)));
        }
        Self { to_right, rows: vec![titles] }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell.replace('\n', " "))).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
        let widths: Vec<usize> = (0..self.to_right.len()).map(|column| widest(column).unwrap_or(0)).collect();
        for (index, row) in self.rows.iter().enumerate() {
            let cells = row.iter().zip(&widths).zip(&self.to_right).map(|((cell, width), &to_right)| {
                let padding = " ".repeat(width - cell.width());
                if to_right { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
            });
            let line = cells.collect::<Vec<_>>().join("  ");
            let style = if index == 0 { BOLD } else { Style::new() };
            writeln!(f, "{style}{}{style:#}", line.trim_end())?;
        }
        Ok(())
    }
}
