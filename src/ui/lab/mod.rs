//! How the balance experiments of every game are shown, in the terminal and as pages.

pub(crate) mod numbers;
pub(crate) mod page;
mod sweep_page;
mod sweep_tables;

use super::result_table::ResultTable;
use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::paragraph;
use crate::harness::lab::sweep::Sweep;

pub(crate) const SWEEP_CSV: &str = "sweep.csv";
pub(crate) const SWEEP_PAGE: &str = "sweep.html";

/// A title and the tables under it, for the terminal.
pub(crate) fn tables_text<'a>(title: &str, tables: impl IntoIterator<Item = &'a ResultTable>) -> String {
    let tables: String = tables.into_iter().map(ResultTable::text).collect();
    format!("{}\n{tables}", paragraph(title))
}

/// Writes a sweep's files, and returns its text for the terminal.
pub(crate) fn write_sweep(sweep: &Sweep, rules_name: &str, folder: &OutputFolder) -> Result<String> {
    folder.write(SWEEP_CSV, &sweep.to_csv()?)?;
    folder.write(SWEEP_PAGE, sweep_page::sweep_page(sweep, rules_name).as_bytes())?;
    Ok(tables_text(&sweep_tables::heading(sweep, rules_name), [&sweep_tables::overview(sweep)]))
}
