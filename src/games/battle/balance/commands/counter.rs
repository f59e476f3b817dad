//! `muster balance counter`

use std::sync::Arc;

use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::counted;
use crate::games::battle::balance::counter::Counters;
use crate::games::battle::balance::csv_files;
use crate::games::battle::balance::matches::LoggedMatch;
use crate::games::battle::balance::repeats::first_win;
use crate::games::battle::balance::reply_search::ArmyLimits;
use crate::games::battle::balance::written_army::WrittenArmy;
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_tables::counter::counters_text;
use crate::harness::lab::Lab;

const REPLIES: &str = "counter.csv";
const EXAMPLE: &str = "counter.log";
pub(crate) const FILES: [&str; 2] = [REPLIES, EXAMPLE];

/// Looks for replies, writes [`FILES`] if there is a folder, and returns the text for the terminal.
pub(crate) fn run(
    lab: &Lab,
    rules: &Arc<Rules>,
    target: WrittenArmy,
    limits: ArmyLimits,
    games: usize,
    folder: Option<&OutputFolder>,
) -> Result<String> {
    let counters = Counters::find(lab, rules, target, limits, games)?;
    if let Some(folder) = folder {
        let series = &counters.replies[0].games;
        let example = first_win(series).unwrap_or_else(|| series[0].spec.clone());
        folder.write(REPLIES, &csv_files::counters(&counters)?)?;
        folder.write(EXAMPLE, &LoggedMatch::play(lab, &counters.rules, &example)?.text)?;
    }
    let title = format!("{}: a search of about {} {}", rules.name(), counted(games, "game"), lab.attribution());
    Ok(counters_text(&title, &counters))
}
