//! `muster balance report`

use std::fs;
use std::path::Path;

use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::games::battle::balance::csv_files;
use crate::games::battle::balance::examples::{self, IllustratedReport};
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::report::{BalanceReport, ReportPlan};
use crate::games::battle::ui::balance_page::report_page;
use crate::harness::lab::Lab;

const UNITS: &str = "units.csv";
const SCORES: &str = "scores.csv";
const HEALTH: &str = "health.csv";
const MATCHUPS: &str = "matchups.csv";
const PERFORMANCE: &str = "performance.csv";
const ABILITIES: &str = "abilities.csv";
const BEST_ARMY: &str = "best_army.csv";
const FINDINGS: &str = "findings.csv";
const GAMES: &str = "games.csv";
const ARMIES: &str = "armies.csv";
const WORTH: &str = "worth.csv";
const SENSITIVITY: &str = "sensitivity.csv";
pub(crate) const PAGE: &str = "report.html";
pub(crate) const FILES: [&str; 14] = [
    UNITS,
    SCORES,
    HEALTH,
    MATCHUPS,
    PERFORMANCE,
    ABILITIES,
    BEST_ARMY,
    FINDINGS,
    GAMES,
    ARMIES,
    WORTH,
    SENSITIVITY,
    PAGE,
    examples::FOLDER,
];

/// Plays the experiments, and then once more the games that show their findings.
pub(crate) fn play(lab: &Lab, scope: PricingScope<'_>, plan: ReportPlan<'_>) -> Result<IllustratedReport> {
    let report = BalanceReport::run(lab, scope, plan)?;
    IllustratedReport::new(report, lab)
}

/// Writes [`FILES`].
pub(crate) fn write(illustrated: &IllustratedReport, lab: &Lab, folder: &mut OutputFolder) -> Result<()> {
    let report = &illustrated.report;
    folder.write(UNITS, &csv_files::units(report)?)?;
    folder.write(SCORES, &csv_files::scores(report)?)?;
    folder.write(HEALTH, &csv_files::health(report)?)?;
    folder.write(MATCHUPS, &csv_files::matchups(report)?)?;
    folder.write(PERFORMANCE, &csv_files::performance(report)?)?;
    folder.write(ABILITIES, &csv_files::abilities(report)?)?;
    folder.write(BEST_ARMY, &csv_files::best_army(report)?)?;
    folder.write(FINDINGS, &csv_files::report_findings(illustrated)?)?;
    folder.write(GAMES, &csv_files::games(&report.summary.experiment.games, report.rules())?)?;
    write_extras(report, folder)?;
    supersede_earlier_examples(folder);
    for example in &illustrated.examples {
        folder.write(&example.path, &example.game.text)?;
    }
    folder.write(PAGE, report_page(illustrated, lab)?.as_bytes())
}

/// Writes the file of each extra experiment that was run.
fn write_extras(report: &BalanceReport, folder: &OutputFolder) -> Result<()> {
    if let Some(buyer) = &report.buyer {
        folder.write(ARMIES, &csv_files::armies(buyer, report.rules())?)?;
    }
    if !report.stats.is_empty() || !report.powers.is_empty() {
        folder.write(WORTH, &csv_files::worth(report)?)?;
    }
    if !report.sensitivity.is_empty() {
        let comparisons = report.sensitivity.iter().map(|scenario| (&*scenario.title, &scenario.comparison));
        folder.write(SENSITIVITY, &csv_files::changes(comparisons)?)?;
    }
    Ok(())
}

/// Has the logs that an earlier report wrote removed, and no others.
fn supersede_earlier_examples(folder: &mut OutputFolder) {
    let Ok(entries) = fs::read_dir(folder.file(examples::FOLDER)) else { return };
    for name in entries.flatten().map(|entry| entry.file_name()) {
        if name.to_str().is_some_and(examples::is_example_name) {
            folder.supersede(Path::new(examples::FOLDER).join(name));
        }
    }
}
