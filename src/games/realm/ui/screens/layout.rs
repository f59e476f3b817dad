//! The headings, lists and labelled rows that the realm's screens are made of.

use unicode_width::UnicodeWidthStr;

use crate::core::prose::{indented, paragraph};
use crate::ui::table::BOLD;

/// A longer label pushes its own text to the right, and not that of the other rows.
pub(super) const WIDEST_LABEL: usize = 26;

/// Whether a screen explains what artifacts, skills and spells do, or only names them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verbosity {
    Full,
    Brief,
}

#[derive(Clone)]
pub(crate) struct LabelledRow {
    pub(super) label: String,
    pub(super) text: String,
}

pub(super) fn row(label: impl Into<String>, text: impl Into<String>) -> LabelledRow {
    LabelledRow { label: label.into(), text: text.into() }
}

/// The rows, with their labels in one column and their texts in another.
pub(super) fn labelled(rows: impl IntoIterator<Item = LabelledRow>) -> String {
    let rows: Vec<LabelledRow> = rows.into_iter().collect();
    let label_width = rows.iter().map(|row| row.label.width()).max().unwrap_or(0).min(WIDEST_LABEL);
    let margin = format!("  {:label_width$}  ", "");
    let mut lines = String::new();
    for LabelledRow { label, text } in rows {
        let padding = label_width.saturating_sub(label.width());
        let (first_line, later_lines) = text.split_once('\n').unwrap_or((&text, ""));
        lines += &indented(&format!("{label}{:padding$}  {first_line}", ""), "  ", &margin);
        for line in later_lines.lines() {
            lines += &indented(line, &margin, &margin);
        }
    }
    lines
}

pub(super) fn heading(text: &str) -> String {
    format!("{BOLD}{}{BOLD:#}\n", paragraph(text).trim_end())
}

/// An item of a list, which may run over several lines.
pub(super) fn item(text: &str) -> String {
    indented(text, "  ", "      ")
}

/// A paragraph whose lines after the first are indented.
pub(super) fn hanging_paragraph(text: &str) -> String {
    indented(text, "", "  ")
}

pub(super) fn line_count(text: &str) -> usize {
    text.lines().count()
}

/// What is left of `max_lines` after this text.
pub(super) fn lines_left(max_lines: usize, text: &str) -> usize {
    max_lines.saturating_sub(line_count(text))
}

/// The first of a text's versions that has at most `max_lines`, or else the last.
pub(super) fn first_that_fits(versions: impl IntoIterator<Item = String>, max_lines: usize) -> String {
    let mut last = String::new();
    for version in versions {
        if line_count(&version) <= max_lines {
            return version;
        }
        last = version;
    }
    last
}
