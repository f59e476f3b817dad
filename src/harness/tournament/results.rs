//! The files that close a run.

use super::Standings;
use super::folder::{PAIRS, RunFolder, STANDINGS};
use super::manifest::Manifest;
use super::tally::{Notable, Overview, Tally};
use crate::core::error::Result;
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;

/// A finished run, with all that its report shows.
pub(crate) struct Results<G: Contest> {
    pub(crate) ruleset: Ruleset<G>,
    pub(crate) standings: Standings,
    pub(crate) overview: Overview,
    pub(crate) totals: G::Totals,
    /// Each with its log, if the run kept logs.
    pub(crate) notable: Vec<(Notable, Option<Log<G>>)>,
}

/// Writes the CSV files of a run whose games are all in `tally`.
pub(super) fn conclude<G: Contest>(
    run: &RunFolder,
    manifest: &Manifest,
    ruleset: Ruleset<G>,
    mut tally: Tally<G>,
) -> Result<Results<G>> {
    let standings = tally.standings(&manifest.schedule, &manifest.names);
    run.write(STANDINGS, &standings.to_csv()?)?;
    run.write(PAIRS, &standings.pairs_csv()?)?;
    for (name, bytes) in G::total_files(&ruleset.rules, &tally.totals)? {
        run.write(name, &bytes)?;
    }
    G::write_long_files(run, manifest, &mut tally.totals)?;
    let notable = tally.notable(&manifest.schedule, &manifest.names, &standings).into_iter().map(|notable| {
        let log = manifest.keeps_logs.then(|| run.log(notable.game)).transpose()?;
        Ok((notable, log))
    });
    Ok(Results {
        notable: notable.collect::<Result<_>>()?,
        ruleset,
        standings,
        overview: tally.overview,
        totals: tally.totals,
    })
}
