//! `muster tournament`

use std::path::{Path, PathBuf};

use super::options::{ExternalOptions, RulesOption, RunSeed};
use crate::arena::folder::RunFolder;
use crate::arena::tournament::Run;
use crate::arena::{Tournament, secret};
use crate::bots::Entrant;
use crate::bots::file::BOTS;
use crate::error::Result;
use crate::interrupt;
use crate::output::print;
use crate::view::standings::standings_text;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Logs {
    All,
    None,
}

/// Play a round robin between bots, and write its results as CSV
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster tournament --bots greedy,random --games 10000 --rules tactical")]
pub(super) struct Args {
    /// Shipped bots or TOML files; one may be named twice [default: the shipped bots but search-deep]
    #[arg(long, value_name = "A,B,..", value_delimiter = ',')]
    bots: Vec<String>,
    /// Games for each pair of bots; even
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// The seed that every game's seed comes from; secret draws one, and shows it when the run ends or is stopped
    #[arg(long, value_name = "S|secret", default_value = "1")]
    seed: RunSeed,
    #[command(flatten)]
    rules: RulesOption,
    /// Threads to play on; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The folder for the results [default: a new results/tournament-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Which games' logs to keep
    #[arg(long, value_enum, ignore_case = true, default_value_t = Logs::All)]
    logs: Logs,
    /// Give both bots the same drawn army, so that only tactics are rated
    #[arg(long)]
    same_armies: bool,
    /// Replace an earlier run in --out
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    external: ExternalOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let rules = self.rules.load(overrides)?;
        let bots = if self.bots.is_empty() {
            BOTS.names().filter(|&name| name != "search-deep").map(String::from).collect()
        } else {
            self.bots
        };
        let load = |bot: &String| Entrant::load_with(bot.trim(), &rules, self.external.processes());
        let entrants = bots.iter().map(load).collect::<Result<_>>()?;
        let mut tournament = Tournament::new(rules, entrants);
        tournament.games = self.games;
        tournament.seed = if let RunSeed::Given(seed) = self.seed { seed } else { secret::draw() };
        tournament.threads = self.threads.map_or(tournament.threads, usize::from);
        tournament.keep_logs = self.logs == Logs::All;
        tournament.same_armies = self.same_armies;
        tournament.show_progress = true;
        let mut run = Run::new(&tournament)?;
        run.secret = self.seed == RunSeed::Secret;
        let out = match &self.out {
            Some(path) => RunFolder::fresh(path, self.force)?,
            None => RunFolder::numbered(Path::new("results"), "tournament")?,
        };
        if run.secret {
            interrupt::set_last_words(format!("The secret seed was {}", tournament.seed));
        }
        let standings = run.play_into(&out);
        interrupt::say_last_words();
        print(&standings_text(&standings?))?;
        crate::output::note(&format!("Results are in {}", out.path.display()));
        Ok(())
    }
}
