//! `muster replay`: watching, verifying or converting a log.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use super::log_source::LogSource;
use super::options::{JsonOptions, ThreadsOption};
use crate::core::error::{Error, Result};
use crate::core::output::{check_target, is_same_file, note, print, replace_file, warn};
use crate::core::prose::counted;
use crate::games::{Listing, run_files, with_listing};
use crate::harness::Contest;
use crate::harness::logs::header::Role;
use crate::harness::logs::log::{Log, check_log_target};
use crate::harness::logs::replay::{Replay, Verdict, standalone, walk};
use crate::harness::play::Playable;
use crate::harness::play::json_lines::{JsonLines, LineOptions};
use crate::harness::play::watch::{WatchStart, watch};
use crate::harness::tournament::folder::RunFolder;
use crate::harness::tournament::verify::verify_run;

/// With these flags the game is not watched.
const OUTPUT_FLAGS: [&str; 4] = ["json", "verify", "log", "html"];
const THREADS_HELP: &str = "Threads to verify a whole run on [default: one for each core]";

/// Watch a recorded game, or verify a log or a whole run
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster replay game.log\n  muster replay game.log --html game.html\n  muster replay game.log --verify\n  muster replay results/tournament-1 --game 12"
)]
#[command(mut_arg("threads", |threads| threads.requires("verify").conflicts_with("game").help(THREADS_HELP)))]
pub(super) struct Args {
    /// A log, or the folder of a run or a ladder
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
    #[command(flatten)]
    json_options: JsonOptions,
    /// Start at this round, or day of the realm; on a pipe, print the board as it began
    #[arg(long, value_name = "R", conflicts_with_all = OUTPUT_FLAGS, conflicts_with = "at")]
    round: Option<usize>,
    /// Start after this many commands; on a pipe, print the board there
    #[arg(long, value_name = "N", conflicts_with_all = OUTPUT_FLAGS)]
    at: Option<usize>,
    /// Start playing by itself
    #[arg(long, conflicts_with_all = OUTPUT_FLAGS)]
    auto: bool,
    /// Write the game out as a log of its own, with its rules
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the game as a web page that plays it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let source = LogSource::open(&self.path, self.game)?;
        with_listing!(source.mode()?, listing => match source {
            LogSource::Folder { folder, game: None } => self.verify_all(listing, &folder),
            _ if self.threads.is_given() => Err(Error::Input("one log is verified on one thread; drop --threads".into())),
            source => self.replay(listing, &source.into_log()?),
        })
    }

    fn replay<G: Playable>(&self, listing: &Listing<G>, log: &Log<G>) -> Result<()> {
        let replay = log.replay();
        if let Some(path) = &self.html {
            self.check_page_target::<G>(path)?;
            replace_file(path, (listing.replay_page)(&log.header, &replay)?.as_bytes())?;
        }
        if let Some(path) = &self.log {
            replay.verdict.require_verified()?;
            check_log_target(path)?;
            replace_file(path, &standalone(&log.header, &replay.entries, &replay.notes)?)?;
        }
        // A closed pipe must not turn a failure into a pass.
        let shown = self.show(listing, log, &replay);
        if let Some(path) = &self.html {
            note(&format!("The page is in {}", path.display()));
        }
        if let Some(path) = &self.log {
            note(&format!("The log is in {}", path.display()));
        }
        match &replay.verdict {
            Verdict::CutOff(fault) | Verdict::Changed(fault) if !self.verify => warn(&fault.to_string()),
            verdict => verdict.require_verified()?,
        }
        shown
    }

    /// A page may replace another page, but not a run's report.
    fn check_page_target<G: Contest>(&self, target: &Path) -> Result<()> {
        check_target(target, |text| {
            if is_same_file(&self.path, target) {
                Some("is the log being read")
            } else if run_files::<G>().names().iter().any(|name| is_same_file(&self.path.join(name), target)) {
                Some("is part of the run being read")
            } else if !text.trim_start().starts_with('<') {
                Some("exists and is not a page")
            } else {
                None
            }
        })
    }

    fn show<G: Playable>(&self, listing: &Listing<G>, log: &Log<G>, replay: &Replay<G>) -> Result<()> {
        if self.json {
            return print_json_lines(log, replay, self.json_options.lines());
        }
        if !self.verify && self.log.is_none() && self.html.is_none() {
            return watch(&log.header, replay, WatchStart { round: self.round, at: self.at, auto: self.auto });
        }
        print(&(listing.summary)(&replay.game, log.header.names()))?;
        if self.verify && replay.verdict == Verdict::Verified {
            print(&format!(
                "Verified: {}, hash {:016x}.\n",
                counted(replay.entries.len(), "command"),
                replay.checks.hash()
            ))?;
        }
        Ok(())
    }

    fn verify_all<G: Playable>(&self, _: &Listing<G>, run: &RunFolder) -> Result<()> {
        if !self.verify || self.json || self.log.is_some() || self.html.is_some() {
            return Err(Error::Input(
                "pick one game of the run with --game N, or check them all with --verify alone".into(),
            ));
        }
        print(&format!("Verified: {}.\n", counted(verify_run::<G>(run, self.threads.count())?, "game")))
    }
}

/// Prints the opening state, and then a line for each entry.
fn print_json_lines<G: Playable>(log: &Log<G>, replay: &Replay<G>, options: LineOptions) -> Result<()> {
    let mut game = log.header.start();
    let has_bot = log.header.players.each_ref().map(|player| matches!(player.role, Role::Bot(_)));
    let mut lines = JsonLines::open(BufWriter::new(std::io::stdout().lock()), &game, options, has_bot)?;
    walk(&mut game, &replay.entries, |entry, events, game| Ok(lines.write_accepted(entry, events, game)?))?;
    Ok(lines.flush()?)
}
