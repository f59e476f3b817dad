//! The files that close a run.

use super::FinishedRun;
use super::Standings;
use super::folder::{PAIRS, RunFolder, STANDINGS};
use super::manifest::Manifest;
use super::overview::Overview;
use super::totals::Tally;
use crate::core::error::Result;
use crate::core::game::Game;
use crate::harness::Contest;
use crate::harness::Statistics;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;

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

/// Writes the CSV files of a run whose games are all in `tally`.
pub(super) fn conclude<G: Contest>(
    run: &RunFolder,
    manifest: &Manifest,
    ruleset: Ruleset<G>,
    mut tally: Tally<G>,
) -> Result<RunResults<G>> {
    let standings = tally.standings(&manifest.schedule, &manifest.names);
    run.write(STANDINGS, &standings.to_csv()?)?;
    run.write(PAIRS, &standings.pairs_csv()?)?;
    tally.statistics.write_files(&FinishedRun { folder: run, manifest, rules: &*ruleset.rules })?;
    let Manifest { schedule, names, .. } = manifest;
    let notable = tally.notable(schedule, names, &standings).into_iter().map(|(title, number)| {
        Ok(NotableGame {
            title,
            number,
            seed: schedule.seed(number),
            players: schedule.seats(number).map(|bot| names[bot].clone()),
            log: manifest.keeps_logs.then(|| run.log(number)).transpose()?,
        })
    });
    Ok(RunResults {
        notable: notable.collect::<Result<_>>()?,
        ruleset,
        standings,
        overview: tally.overview,
        statistics: tally.statistics,
    })
}
