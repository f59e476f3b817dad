//! `muster balance tune --mode realm`, from its options to its files.

use super::search::{RealmTuner, TuneOutcome};
use super::{FigureValues, file};
use crate::core::error::{Error, Result};
use crate::core::input::catalog::OriginalFile;
use crate::core::output::folder::OutputFolder;
use crate::core::output::is_same_file;
use crate::core::prose::paragraph;
use crate::games::realm::balance::whole_games::Reading;
use crate::games::realm::ui::balance_tables::tune::tune_tables;
use crate::harness::lab::Lab;
use crate::harness::lab::csv_table::table;
use crate::harness::lab::tune_files::{EDITS, PAGE, TUNED, refuse_replacing_ancestor};
use crate::ui::lab::page::tables_page;
use crate::ui::lab::tables_text;

const GOALS: &str = "goals.csv";
pub(crate) const FILES: [&str; 4] = [TUNED, EDITS, GOALS, PAGE];

const GOAL_COLUMNS: &str =
    "topic,subject,before,before_low,before_high,verdict_before,after,after_low,after_high,verdict_after";

pub(crate) struct FigureChange {
    pub(crate) path: String,
    pub(crate) old: i64,
    pub(crate) new: i64,
}

/// One figure of the goals, on seeds that the search never used.
pub(crate) struct BeforeAndAfter {
    /// `None` if the untuned rules have no such figure, as for a bank that nobody could take.
    pub(crate) before: Option<Reading>,
    pub(crate) after: Reading,
}

/// Tunes the ruleset that `reference` names, measures the result, writes [`FILES`], and returns the terminal's text.
pub(crate) fn run(
    lab: &Lab,
    tuner: &RealmTuner,
    reference: &str,
    original: &OriginalFile,
    folder: &OutputFolder,
) -> Result<String> {
    let tuned_path = folder.file(TUNED);
    refuse_replacing_ancestor(original, &tuned_path)?;
    if is_same_file(reference.as_ref(), &tuned_path) {
        return Err(Error::Input(format!("{TUNED} would extend {reference}, which is itself; choose another --out")));
    }
    let outcome = tuner.run(lab)?;
    let goals = before_and_after(&lab.branch("check", 0), tuner, &outcome)?;
    let changes = figure_changes(tuner, &outcome.changes);

    let rules = &*tuner.ruler.rules.public;
    let title =
        format!("{}: tuned in whole games under {}, seed {}", rules.battle.name(), tuner.ruler.reference, lab.seed);
    let tables = tune_tables(&changes, &outcome.unmet, &goals, rules);
    let text = file::tuned_text(reference, &original.node, &tuner.untuned, &outcome.changes, &tuned_path)?;
    folder.write(TUNED, text.as_bytes())?;
    let changes_file = table("figure,old,new", &changes, |row, change| {
        row.text(&change.path).number(change.old).number(change.new);
    });
    folder.write(EDITS, &changes_file?)?;
    let goals_file = table(GOAL_COLUMNS, &goals, |row, &BeforeAndAfter { before, after }| {
        row.realm_subject(after.subject, rules);
        for reading in [before, Some(after)] {
            row.optional_estimate(reading.map(|reading| reading.figure));
            row.text(reading.map_or("", |reading| reading.verdict.name()));
        }
    });
    folder.write(GOALS, &goals_file?)?;
    folder.write(PAGE, tables_page("tune", &title, &tables).as_bytes())?;
    Ok(tables_text(&title, &tables) + &paragraph(&format!("The tuned ruleset is {}", tuned_path.display())))
}

fn figure_changes(tuner: &RealmTuner, changes: &FigureValues) -> Vec<FigureChange> {
    let change = |(path, &new): (&String, &i64)| {
        Some(FigureChange { path: path.clone(), old: tuner.untuned.value_of(path)?, new })
    };
    changes.iter().filter_map(change).filter(|change| change.old != change.new).collect()
}

fn before_and_after(lab: &Lab, tuner: &RealmTuner, outcome: &TuneOutcome) -> Result<Vec<BeforeAndAfter>> {
    let untuned = FigureValues::new();
    let mut afters = tuner.readings(lab, &outcome.changes)?;
    // A specialist that was mended may no longer be among the best, which alone are measured.
    for subject in outcome.mended.iter().map(|goal| goal.subject) {
        if afters.iter().all(|after| after.subject != subject) {
            afters.extend(tuner.measure(lab, &outcome.changes, subject)?);
        }
    }
    let befores = if outcome.changes.is_empty() { afters.clone() } else { tuner.readings(lab, &untuned)? };
    let with_before = |after: Reading| {
        let before = match befores.iter().find(|before| before.subject == after.subject) {
            Some(&before) => Some(before),
            None => tuner.measure(lab, &untuned, after.subject)?,
        };
        Ok(BeforeAndAfter { before, after })
    };
    afters.into_iter().map(with_before).collect()
}
