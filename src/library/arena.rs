//! Tournaments between bots, their standings and their logs.

use std::path::Path;
use std::sync::Arc;

use crate::core::error::{Error, Result};
use crate::core::game::Recorded;
pub use crate::core::rows::{Cells, Row};
use crate::games::{report_page, run_files};
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;
use crate::harness::logs::replay::standalone;
use crate::harness::pipeline::default_threads;
use crate::harness::tournament::folder::{IfRunExists, RunFolder};
use crate::harness::tournament::run::Run;
pub use crate::harness::tournament::{FinishedRun, FirstSeat, Pairing, Standing, Standings, Tournament};
pub use crate::harness::{Contest, SetupWrapper, Statistics};

impl<G: Contest> Tournament<G> {
    /// Plays every game, writes the result files into the folder `out`, and returns the standings.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the rules do not read back as they are written, an entrant was loaded for other
    /// rules, `out` holds a run that is going on, may not be replaced or cannot be resumed, a file cannot be
    /// written, or a bot aborts. A bot's forfeit is no error.
    ///
    /// # Panics
    ///
    /// If a bot panics. The games written so far can be resumed.
    pub fn run(&self, out: impl AsRef<Path>) -> Result<Standings> {
        self.check_entrants_rules()?;
        Ruleset::<G>::new(Arc::clone(&self.rules)).check_round_trip()?;
        let run = Run::new(self, report_page)?;
        let out = run_files::<G>().claim(out.as_ref(), IfRunExists::from_flags(self.resume, self.overwrite))?;
        run.play_into(&out)?.ok_or(Error::Input("a shard has no standings".into()))
    }

    /// A bot from a file may hold ids of the rules that it was loaded for.
    fn check_entrants_rules(&self) -> Result<()> {
        let are_other = |rules: &Arc<G::Rules>| {
            !Arc::ptr_eq(rules, &self.rules) && G::rules_document(rules) != G::rules_document(&self.rules)
        };
        match self.entrants.iter().find(|entrant| entrant.rules.as_ref().is_some_and(are_other)) {
            Some(entrant) => {
                Err(Error::Input(format!("{} was loaded for other rules than the tournament's", entrant.name)))
            }
            None => Ok(()),
        }
    }
}

/// Replays every game of the run in a folder, as `muster replay --verify` does, and returns how many there are.
///
/// # Errors
///
/// If the folder holds no finished run of `G` with logs, or a log does not lead to its hash or to its row of `games.csv`.
pub fn verify_run<G: Contest>(folder: impl AsRef<Path>) -> Result<u64> {
    crate::harness::tournament::verify::verify_run::<G>(&RunFolder::existing(folder.as_ref())?, default_threads())
}

/// One game of the run in a folder, by its number in `games.csv`, as the text of a log that needs no other file.
///
/// # Errors
///
/// If the run has no log of that game, or the log does not verify.
pub fn game_log<G: Recorded>(folder: impl AsRef<Path>, game: u64) -> Result<String> {
    let log = RunFolder::existing(folder.as_ref())?.log::<G>(game)?;
    let replay = log.replay();
    replay.verdict.require_verified()?;
    Ok(String::from_utf8_lossy(&standalone(&log.header, &replay.entries, &replay.notes)?).into_owned())
}

/// Replays the log in a file, and returns the game as it ended.
///
/// # Errors
///
/// If the file is no log of `G`, or has been changed or cut. The error names the first line at fault.
pub fn verify_log<G: Recorded>(path: impl AsRef<Path>) -> Result<G> {
    let replay = Log::<G>::open(path.as_ref())?.replay();
    replay.verdict.require_verified()?;
    Ok(replay.game)
}
