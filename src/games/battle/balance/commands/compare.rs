//! `muster balance compare`

use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::counted;
use crate::games::battle::balance::compare::{Comparison, before_and_after};
use crate::games::battle::balance::findings::{BalanceFinding, findings};
use crate::games::battle::balance::price_experiment::{PricingScope, default_games};
use crate::games::battle::balance::{confirmation, csv_files, pilots};
use crate::games::battle::ui::balance_tables::changes;
use crate::games::battle::ui::balance_tables::pilot::pilot_notices;
use crate::harness::lab::Lab;
use crate::harness::tournament::differences::differences;
use crate::ui::lab::page::tables_page;
use crate::ui::lab::tables_text;

pub(super) const CSV: &str = "compare.csv";
const WORSE: &str = "worse.csv";
pub(crate) const PAGE: &str = "compare.html";
pub(crate) const FILES: [&str; 3] = [CSV, WORSE, PAGE];

pub(crate) struct PatchResult {
    /// For the terminal.
    pub(crate) text: String,
    pub(crate) made_worse: Vec<BalanceFinding>,
}

/// Prices both rulesets, and writes [`FILES`].
pub(crate) fn run(
    lab: &Lab,
    [old, new]: [PricingScope<'_>; 2],
    games: Option<usize>,
    folder: &OutputFolder,
) -> Result<PatchResult> {
    let games = games.unwrap_or(default_games(new.rules));
    let [before, after] = before_and_after(lab, [old, new], games)?;
    let comparison = Comparison::new(&before, &after);
    let mut questions = after.questions();
    questions.retain(|question| comparison.is_made_worse(question));
    let answers = confirmation::ask(lab, &after.experiment, questions)?;
    let worse = findings(answers, &after, None, lab);
    let notices = pilot_notices(&pilots::weaknesses(lab, new.rules, games)?, new.rules, lab);
    let mut tables = vec![notices, changes::patch(&differences(&old.rules.document(), &new.rules.document()))];
    tables.extend(changes::comparison(&comparison));
    tables.push(changes::made_worse(&worse));
    let names = format!("{} to {}", old.rules.name(), new.rules.name());
    let title = format!("{names}: {} each {}", counted(games, "game"), lab.attribution());
    folder.write(CSV, &csv_files::changes([(new.rules.name(), &comparison)])?)?;
    folder.write(WORSE, &csv_files::findings(worse.iter().map(|finding| (finding, None)), new.rules)?)?;
    folder.write(PAGE, tables_page("compare", &title, &tables).as_bytes())?;
    Ok(PatchResult { text: tables_text(&title, &tables), made_worse: worse })
}
