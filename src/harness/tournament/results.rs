//! A finished run's results, and the files that hold them.

use super::folder::{PAIRS, REPORT, RunFolder, STANDINGS};
use super::manifest::Manifest;
use super::overview::Overview;
use super::totals::{Highlight, RunTotals};
use super::{FinishedRun, Standings, terms};
use crate::core::error::Result;
use crate::core::game::Game;
use crate::core::output::folder::OutputFolder;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;
use crate::harness::{Contest, Statistics};

/// A finished run, with all that its report shows.
pub(crate) struct RunResults<G: Contest> {
    pub(crate) ruleset: Ruleset<G>,
    pub(crate) standings: Standings,
    pub(crate) overview: Overview,
    pub(crate) statistics: G::Statistics,
    pub(crate) notable: Vec<NotableGame<G>>,
}

/// A game that is worth a look.
pub(crate) struct NotableGame<G: Game> {
    pub(crate) title: &'static str,
    pub(crate) number: u64,
    pub(crate) seed: u64,
    pub(crate) players: [String; 2],
    /// `None` if the run kept no logs.
    pub(crate) log: Option<Log<G>>,
}

/// Makes the text of `report.html`.
pub(crate) type ReportPage<G> = fn(&RunResults<G>) -> Result<String>;

/// Drafts in `out` the tables and the report of `run`, whose games are all in `totals`.
pub(super) fn write_results<G: Contest>(
    run: &RunFolder,
    out: &OutputFolder,
    manifest: &Manifest,
    ruleset: Ruleset<G>,
    mut totals: RunTotals<G>,
    report_page: ReportPage<G>,
) -> Result<Standings> {
    let Manifest { schedule, bot_names, .. } = manifest;
    let mut standings = totals.standings(schedule, bot_names)?;
    standings.notices.splice(..0, terms::notices::<G>(&ruleset.rules, &manifest.terms()));
    out.write(STANDINGS, &standings.to_csv()?)?;
    out.write(PAIRS, &standings.pairs_csv()?)?;
    totals.statistics.write_files(&FinishedRun { folder: run, out, manifest, rules: &*ruleset.rules })?;
    let mut notable = Vec::new();
    for Highlight { title, game } in totals.highlights(schedule, bot_names, &standings) {
        notable.push(NotableGame {
            title,
            number: game,
            seed: schedule.seed(game),
            players: schedule.seats(game).map(|bot| bot_names[bot].clone()),
            log: if manifest.keeps_logs { Some(run.log(game)?) } else { None },
        });
    }
    let results = RunResults { ruleset, standings, overview: totals.overview, statistics: totals.statistics, notable };
    out.write(REPORT, report_page(&results)?.as_bytes())?;
    Ok(results.standings)
}
