//! `muster replay`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use crate::arena::folder::RunFolder;
use crate::arena::verify::verify_run;
use crate::battle::Battle;
use crate::error::{Error, Result};
use crate::input::text::counted;
use crate::output::replace_file;
use crate::output::{print, warn};
use crate::play::watch::{Start, watch};
use crate::record::json_lines::write_accepted;
use crate::record::log::Log;
use crate::record::log::check_log_target;
use crate::record::replay::{Replay, Verdict, standalone, walk};
use crate::view::summary::summary;

/// Watch a recorded game, or verify a log or a whole run
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster replay game.log --verify\n  muster replay results/tournament-1 --game 12")]
pub(super) struct Args {
    /// A log, or the folder of a run
    #[arg(value_name = "LOG|DIR")]
    path: PathBuf,
    /// Which game of the run, as in games.csv
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Exit with 1 unless the commands lead to the recorded result and hash
    #[arg(long)]
    verify: bool,
    /// Print a JSON line for each command
    #[arg(long)]
    json: bool,
    /// Start at this round; on a pipe, print the board as it began
    #[arg(long, value_name = "R", conflicts_with_all = ["json", "at"])]
    round: Option<usize>,
    /// Start after this many commands; on a pipe, print the board there
    #[arg(long, value_name = "N", conflicts_with = "json")]
    at: Option<usize>,
    /// Start playing by itself
    #[arg(long, conflicts_with = "json")]
    auto: bool,
    /// Write the game out as a log of its own, with its rules
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the game as a web page that plays it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        if !overrides.is_empty() {
            return Err(Error::Input("a log is replayed by the rules that it carries; drop --set".into()));
        }
        let log: Log<Battle> = match (self.path.is_dir(), self.game) {
            (true, Some(game)) => RunFolder::existing(&self.path)?.log(game)?,
            (true, None) => return self.verify_whole_run(),
            (false, None) => Log::open(&self.path)?,
            (false, Some(_)) => return Err(Error::Input("--game picks from a run; give the run's folder".into())),
        };
        let replay = log.replay();
        if let Some(path) = &self.html {
            super::replay_page::write(path, &self.path, &log.header, &replay)?;
        }
        if let Some(path) = &self.log {
            replay.verdict.require_verified()?;
            check_log_target(path)?;
            replace_file(path, &standalone(&log.header, &replay.entries)?)?;
        }
        self.show(&log, &replay)?;
        match &replay.verdict {
            Verdict::CutOff(fault) | Verdict::Changed(fault) if !self.verify => warn(&fault.to_string()),
            verdict => verdict.require_verified()?,
        }
        Ok(())
    }

    fn show(&self, log: &Log<Battle>, replay: &Replay<Battle>) -> Result<()> {
        if self.json {
            let (mut out, mut game) = (BufWriter::new(std::io::stdout().lock()), log.header.start());
            write_accepted(&mut out, None, &[], &game)?;
            walk(&mut game, &replay.entries, |entry, events, game| {
                Ok(write_accepted(&mut out, Some(entry), events, game)?)
            })?;
            return Ok(out.flush()?);
        }
        if !self.verify && self.log.is_none() && self.html.is_none() {
            return watch(&log.header, &replay.entries, Start { round: self.round, at: self.at, auto: self.auto });
        }
        print(&summary(&replay.game, log.header.names()))?;
        if self.verify && replay.verdict == Verdict::Verified {
            print(&format!(
                "Verified: {}, hash {:016x}.\n",
                counted(replay.entries.len(), "command"),
                replay.checks.hash()
            ))?;
        }
        Ok(())
    }

    fn verify_whole_run(&self) -> Result<()> {
        let run = RunFolder::existing(&self.path)?;
        if !self.verify || self.json || self.log.is_some() || self.html.is_some() {
            return Err(Error::Input(
                "pick one game of the run with --game N, or check them all with --verify alone".into(),
            ));
        }
        print(&format!("Verified: {}.\n", counted(verify_run::<Battle>(&run)?, "game")))
    }
}
