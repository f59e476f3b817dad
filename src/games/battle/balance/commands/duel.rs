//! `muster balance duel`

use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::output::note;
use crate::games::battle::balance::csv_files;
use crate::games::battle::balance::duel::ArmyDuel;
use crate::games::battle::balance::matches::LoggedMatch;
use crate::games::battle::balance::written_army::WrittenArmy;
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_tables::duel::duel_text;
use crate::harness::lab::Lab;

const FIGURES: &str = "duel.csv";
const GAMES: &str = "games.csv";
const EXAMPLE: &str = "duel.log";
pub(crate) const FILES: [&str; 3] = [FIGURES, GAMES, EXAMPLE];

/// Plays the duel, writes [`FILES`] if there is a folder, and returns the text for the terminal.
pub(crate) fn run(
    lab: &Lab,
    rules: &Rules,
    armies: [WrittenArmy; 2],
    games: usize,
    folder: Option<&OutputFolder>,
) -> Result<String> {
    for stack in armies.iter().flat_map(|army| &army.stacks) {
        let kind = &rules[stack.unit];
        if stack.count > kind.stock {
            note(&format!("A player could buy only {} {}; a duel sets the stock aside.", kind.stock, kind.name));
        }
    }
    let duel = ArmyDuel::run(lab, rules, armies, games)?;
    if let Some(folder) = folder {
        folder.write(FIGURES, &csv_files::duel(&duel)?)?;
        folder.write(GAMES, &csv_files::games(&duel.games, &duel.rules)?)?;
        folder.write(EXAMPLE, &LoggedMatch::play(lab, &duel.rules, &duel.games[0].spec)?.text)?;
    }
    Ok(duel_text(&duel, lab))
}
