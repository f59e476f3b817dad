//! `muster balance tune`

use std::path::Path;

use super::compare;
use crate::core::error::{Error, Result};
use crate::core::input::catalog::OriginalFile;
use crate::core::output::folder::OutputFolder;
use crate::core::output::{print, replace_file, warn};
use crate::core::process::interrupt;
use crate::core::prose::{counted, paragraph, sentence};
use crate::games::battle::balance::compare::{Comparison, before_and_after};
use crate::games::battle::balance::price_experiment::{PricingScope, default_games};
use crate::games::battle::balance::tune::file::RosterCopy;
use crate::games::battle::balance::tune::roster_files::{self, RosterFile};
use crate::games::battle::balance::tune::search::{SEARCH_FACTOR, TuneSearch};
use crate::games::battle::balance::tune::{TunedRules, Tuner, file};
use crate::games::battle::balance::{csv_files, pilots};
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_tables::changes;
use crate::games::battle::ui::balance_tables::pilot::pilot_notices;
use crate::harness::lab::tune_files::{EDITS, PAGE, TUNED, refuse_replacing_ancestor};
use crate::harness::lab::{Lab, MOST_GAMES};
use crate::ui::lab::page::tables_page;
use crate::ui::lab::tables_text;

/// What a tune that was stopped has found. A finished one removes it.
const TUNED_SO_FAR: &str = "tuned-so-far.toml";
pub(crate) const FILES: [&str; 5] = [TUNED, TUNED_SO_FAR, EDITS, compare::CSV, PAGE];

/// The comparison of before and after plays at most this many times the default games of a report.
const MOST_COMPARING_FACTOR: usize = 4;

/// Tunes the ruleset, measures the result on fresh seeds, writes [`FILES`] and the `rosters`, and returns the text for
/// the terminal. On an interrupt it shows what it has so far.
pub(crate) fn run(
    lab: &Lab,
    tuner: &Tuner,
    original: &OriginalFile,
    rosters: &[RosterFile],
    before: PricingScope<'_>,
    games: Option<usize>,
    folder: &OutputFolder,
) -> Result<String> {
    let tuned_path = folder.file(TUNED);
    refuse_replacing_ancestor(original, &tuned_path)?;
    let rules = before.rules;
    let games = games.unwrap_or((SEARCH_FACTOR * default_games(rules)).min(MOST_GAMES));
    let comparing_games = games.div_ceil(SEARCH_FACTOR).min(MOST_COMPARING_FACTOR * default_games(rules));
    let title =
        |done: &str, games: usize| format!("{}: {done} {} {}", rules.name(), counted(games, "game"), lab.attribution());
    lab.expect_games(games);
    interrupt::stop_gracefully();

    let pilot_weaknesses = pilots::weaknesses(&lab.in_every_shard(), rules, games)?;
    let notices = pilot_notices(&pilot_weaknesses, rules, lab);
    if !pilot_weaknesses.is_empty() {
        // At once, since the tune may not be worth waiting for.
        lab.note(&format!("The pilot {} is out of its depth on these rules. The results will say how.", lab.pilot));
    }
    let mut search = TuneSearch::new(tuner);
    let tuned = search.run(lab, games).inspect_err(|error| {
        if let Error::Interrupted = error
            && let Some((games, so_far)) = search.so_far()
        {
            show_unfinished(lab, &title("so far, and unconfirmed, from", games), &so_far, original, folder);
        }
    })?;
    let after = PricingScope { rules: &tuned.rules, only: before.only };
    let [old, new] =
        before_and_after(&lab.branch("check", 0), [before, after], comparing_games).inspect_err(|error| {
            if let Error::Interrupted = error {
                show_unfinished(lab, &title("not measured afresh yet, but tuned in", games), &tuned, original, folder);
            }
        })?;

    let comparison = Comparison::new(&old, &new);
    let mut tried_again = changes::tried_again(&tuned, lab);
    let size = counted(comparing_games, "game");
    tried_again.conclusions.push(format!("Before and after, in {size} each on seeds that the search never used:"));
    let mut tables = vec![notices, changes::edits(&tuned), tried_again];
    tables.extend(changes::comparison(&comparison));
    let title = title("tuned in", games);
    let rosters = roster_files::draft(rosters, original, &tuned.rules, folder)?;
    let roster_copy = rosters.own.map(|name| RosterCopy { name, drafts: folder.drafts() });
    folder.write(TUNED, tuned_text(original, &tuned.rules, &folder.path, roster_copy).as_bytes())?;
    folder.write(EDITS, &csv_files::edits(&tuned)?)?;
    folder.write(compare::CSV, &csv_files::changes([("tuned", &comparison)])?)?;
    folder.write(PAGE, tables_page("tune", &title, &tables).as_bytes())?;
    let mut notes = rosters.notes;
    notes.push(format!("The tuned ruleset is {}", tuned_path.display()));
    Ok(tables_text(&title, &tables) + &notes.iter().map(|note| paragraph(note)).collect::<String>())
}

/// Prints and saves the result of a tune that was stopped.
fn show_unfinished(lab: &Lab, title: &str, tuned: &TunedRules, original: &OriginalFile, folder: &OutputFolder) {
    lab.clear_progress();
    let path = folder.file(TUNED_SO_FAR);
    let place = match replace_file(&path, tuned_text(original, &tuned.rules, &folder.path, None).as_bytes()) {
        Ok(()) => format!("The ruleset so far is {}", path.display()),
        Err(error) => sentence(&error.to_string()),
    };
    // Whoever reads the output may have been stopped too.
    let _ = print(&(tables_text(title, [&changes::edits(tuned)]) + &paragraph(&place)));
}

/// For a file in `folder`: the designer's own text with the new numbers, or the whole ruleset if that does not load as
/// `tuned`.
fn tuned_text(original: &OriginalFile, tuned: &Rules, folder: &Path, roster_copy: Option<RosterCopy<'_>>) -> String {
    let loads_as_tuned = |text: &str| {
        let node = file::load(text, &folder.join(TUNED), roster_copy);
        node.and_then(|node| Rules::overridden::<&str>(node, &[])).is_ok_and(|loaded| loaded == *tuned)
    };
    file::edited(original, tuned, folder, roster_copy).filter(|text| loads_as_tuned(text)).unwrap_or_else(|| {
        warn(&format!(
            "the changes do not fit into the ruleset's own text, so {TUNED} has it whole, without its comments"
        ));
        tuned.to_toml()
    })
}
