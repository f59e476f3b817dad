//! `muster balance compare`

use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::counted;
use crate::games::battle::balance::compare::Comparison;
use crate::games::battle::balance::csv_files;
use crate::games::battle::balance::price_experiment::{PricingScope, default_games};
use crate::games::battle::ui::balance_tables::changes;
use crate::harness::lab::Lab;
use crate::harness::tournament::differences::differences;
use crate::ui::lab::page::tables_page;
use crate::ui::lab::tables_text;

pub(super) const CSV: &str = "compare.csv";
pub(crate) const PAGE: &str = "compare.html";
pub(crate) const FILES: [&str; 2] = [CSV, PAGE];

/// Prices both rulesets, writes [`FILES`], and returns the text for the terminal.
pub(crate) fn run(
    lab: &Lab,
    old: PricingScope<'_>,
    new: PricingScope<'_>,
    games: Option<usize>,
    folder: &OutputFolder,
) -> Result<String> {
    let games = games.unwrap_or(default_games(new.rules));
    lab.expect_games(2 * games);
    let comparison = lab.with_progress(|| Comparison::run(lab, old, new, games))?;
    let mut tables = vec![changes::patch(&differences(&old.rules.document(), &new.rules.document()))];
    tables.extend(changes::comparison(&comparison));
    let names = format!("{} to {}", old.rules.name(), new.rules.name());
    let title = format!("{names}: {} each by {}, seed {}", counted(games, "game"), lab.pilot, lab.seed);
    folder.write(CSV, &csv_files::changes([(new.rules.name(), &comparison)])?)?;
    folder.write(PAGE, tables_page("compare", &title, &tables).as_bytes())?;
    folder.publish()?;
    Ok(tables_text(&title, &tables))
}
