//! `muster merge`: joining the shards of a tournament or of a balance experiment.

use std::path::PathBuf;

use super::balance;
use super::balance::merge::holds_experiment;
use super::tournament::show_standings;
use crate::core::error::{Error, Result};
use crate::games::{Listing, Mode, run_files, with_listing};
use crate::harness::Contest;
use crate::harness::tournament::folder::{IfRunExists, RunFolder};
use crate::harness::tournament::merge::merge;

/// Join the shards of a tournament or a balance experiment into the results that one run would give
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster merge shard-0 shard-1 --out run")]
pub(super) struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace an earlier run in --out
    #[arg(long)]
    force: bool,
    /// Print a tournament's standings as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let is_tournament = RunFolder::existing(&self.shards[0]).is_ok();
        if !is_tournament && self.shards.iter().any(|folder| holds_experiment(folder)) {
            if self.json {
                return Err(Error::Input(
                    "these are shards of an experiment, which has no standings; drop --json".into(),
                ));
            }
            return balance::merge::merge(&self.shards, &self.out, self.force);
        }
        let mode = Mode::of_run(&RunFolder::existing(&self.shards[0])?)?;
        with_listing!(mode, listing => self.merge(listing))
    }

    fn merge<G: Contest>(&self, listing: &Listing<G>) -> Result<()> {
        let if_exists = if self.force { IfRunExists::Replace } else { IfRunExists::Refuse };
        let standings = merge::<G>(&self.shards, &self.out, &run_files::<G>(), if_exists, listing.report_page)?;
        show_standings(&standings, &self.out, self.json)
    }
}
