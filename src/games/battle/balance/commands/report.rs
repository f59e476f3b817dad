//! `muster balance report`

use std::fs;

use crate::core::error::{OnFile, Result};
use crate::games::battle::balance::csv_files;
use crate::games::battle::balance::examples::{self, IllustratedReport};
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::report::{BalanceReport, ExtraExperiment};
use crate::games::battle::ui::balance_page::report_page;
use crate::harness::lab::Lab;
use crate::harness::tournament::folder::RunFolder;

const UNITS: &str = "units.csv";
const SCORES: &str = "scores.csv";
const HEALTH: &str = "health.csv";
const MATCHUPS: &str = "matchups.csv";
const FINDINGS: &str = "findings.csv";
const GAMES: &str = "games.csv";
const ARMIES: &str = "armies.csv";
const WORTH: &str = "worth.csv";
const SENSITIVITY: &str = "sensitivity.csv";
pub(crate) const PAGE: &str = "report.html";
pub(crate) const FILES: [&str; 11] =
    [UNITS, SCORES, HEALTH, MATCHUPS, FINDINGS, GAMES, ARMIES, WORTH, SENSITIVITY, PAGE, examples::FOLDER];

/// Plays the experiments, and then once more the games that show their findings.
pub(crate) fn play(
    lab: &Lab,
    scope: PricingScope<'_>,
    games: Option<usize>,
    extras: &[ExtraExperiment],
) -> Result<IllustratedReport> {
    let report = lab.with_progress(|| BalanceReport::run(lab, scope, games, extras))?;
    IllustratedReport::new(report, lab)
}

/// Writes [`FILES`].
pub(crate) fn write(illustrated: &IllustratedReport, lab: &Lab, folder: &RunFolder) -> Result<()> {
    let report = &illustrated.report;
    folder.write(UNITS, &csv_files::units(report)?)?;
    folder.write(SCORES, &csv_files::scores(report)?)?;
    folder.write(HEALTH, &csv_files::health(report)?)?;
    folder.write(MATCHUPS, &csv_files::matchups(report)?)?;
    folder.write(FINDINGS, &csv_files::findings(illustrated)?)?;
    folder.write(GAMES, &csv_files::games(&report.summary.experiment.games, report.rules())?)?;
    write_extras(report, folder)?;
    remove_earlier_examples(folder)?;
    for example in &illustrated.examples {
        folder.write(&example.path, &example.game.text)?;
    }
    folder.write(PAGE, report_page(illustrated, lab)?.as_bytes())
}

/// Where an extra experiment was not run, an earlier report's file is removed, or it would pass for this one's.
fn write_extras(report: &BalanceReport, folder: &RunFolder) -> Result<()> {
    match &report.buyer {
        Some(buyer) => folder.write(ARMIES, &csv_files::armies(buyer, report.rules())?)?,
        None => remove_if_present(folder, ARMIES)?,
    }
    if report.stats.is_empty() && report.powers.is_empty() {
        remove_if_present(folder, WORTH)?;
    } else {
        folder.write(WORTH, &csv_files::worth(report)?)?;
    }
    if report.sensitivity.is_empty() {
        return remove_if_present(folder, SENSITIVITY);
    }
    let comparisons = report.sensitivity.iter().map(|scenario| (&*scenario.title, &scenario.comparison));
    folder.write(SENSITIVITY, &csv_files::changes(comparisons)?)
}

fn remove_if_present(folder: &RunFolder, name: &str) -> Result<()> {
    let path = folder.file(name);
    if path.exists() {
        fs::remove_file(&path).on_file("remove", &path)?;
    }
    Ok(())
}

/// Removes the logs that an earlier report wrote, and no others.
fn remove_earlier_examples(folder: &RunFolder) -> Result<()> {
    let Ok(entries) = fs::read_dir(folder.file(examples::FOLDER)) else { return Ok(()) };
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(examples::is_example_name) {
            fs::remove_file(entry.path()).on_file("remove", &entry.path())?;
        }
    }
    Ok(())
}
