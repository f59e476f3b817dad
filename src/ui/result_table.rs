//! A titled table of results, which both the terminal and a page can show.

use super::table::Table;
use crate::core::input::text::printable;
use crate::core::prose::paragraph;
use crate::stats::estimate::Estimate;

pub(crate) struct ResultTable {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    /// How to read it. Only a page shows this.
    pub(crate) remark: String,
    /// A heading that starts with `>` is over a column of numbers.
    pub(crate) headings: Vec<String>,
    pub(crate) lines: Vec<ResultLine>,
    /// Sentences that stand under the table.
    pub(crate) conclusions: Vec<String>,
    /// A command that the last of those suggests. It is never wrapped, so that it can be copied.
    pub(crate) command: Option<String>,
}

#[derive(Default)]
pub(crate) struct ResultLine {
    pub(crate) cells: Vec<String>,
    /// An interval that a page draws beside the cells, in percent or in points, with 0 as neutral.
    pub(crate) drawn: Option<Estimate>,
    pub(crate) is_flagged: bool,
    /// The number of a replay that shows it.
    pub(crate) replay: Option<usize>,
}

impl ResultTable {
    pub(crate) fn new(id: &'static str, title: &'static str, remark: impl Into<String>, headings: &[&str]) -> Self {
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Self { id, title, remark: remark.into(), headings, lines: Vec::new(), conclusions: Vec::new(), command: None }
    }

    pub(crate) fn line(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) -> &mut ResultLine {
        self.lines.push_mut(ResultLine { cells: cells.into_iter().map(Into::into).collect(), ..ResultLine::default() })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.conclusions.is_empty()
    }

    /// The table for the terminal. It ends in a blank line, unless there is nothing to show.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        if !self.lines.is_empty() {
            let mut table = Table::new(&self.headings);
            for line in &self.lines {
                table.row(line.cells.iter().cloned());
            }
            text += &table.to_string();
        }
        for conclusion in &self.conclusions {
            text += &paragraph(conclusion);
        }
        if let Some(command) = &self.command {
            text += &printable(&format!("  {command}\n"));
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text
    }
}

impl ResultLine {
    pub(crate) fn draw(&mut self, drawn: Estimate) -> &mut Self {
        self.drawn = Some(drawn);
        self
    }

    pub(crate) fn flag(&mut self, is_flagged: bool) -> &mut Self {
        self.is_flagged = is_flagged;
        self
    }
}
