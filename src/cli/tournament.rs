//! `muster tournament`

use std::path::{Path, PathBuf};

use super::options::{ExternalOptions, RulesOption, ThreadsOption};
use super::tournament_file::Config;
use crate::core::error::{Error, Result};
use crate::core::input::node::{Node, Place};
use crate::core::interrupt;
use crate::core::output::{note, print, shell_word};
use crate::games::shipped::RULESETS;
use crate::games::{Listing, Mode, run_files, with_listing, write_report};
use crate::harness::Contest;
use crate::harness::bots::file::{BotSource, split_list};
use crate::harness::tournament::folder::{MANIFEST, RunFolder};
use crate::harness::tournament::manifest::Shard;
use crate::harness::tournament::results::RunResults;
use crate::harness::tournament::run::Run;
use crate::harness::tournament::secret_seed::{self, RunSeed};
use crate::harness::tournament::{Pairing, Tournament};
use crate::ui::standings::standings_text;

const RESULTS: &str = "results";
const STEM: &str = "tournament";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Logs {
    All,
    None,
}

/// Play a round robin or a gauntlet between bots, and rate them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster tournament --bots greedy,random --games 10000 --rules tactical\n  muster tournament gauntlet --out run\n  muster tournament --mode realm --map ford\n  muster tournament --resume --out run"
)]
pub(super) struct Args {
    /// A shipped tournament (round-robin, gauntlet, realm-round-robin) or a TOML file; flags override it
    config: Option<String>,
    /// Shipped bots or TOML files; one may be named twice [default: a line-up of shipped bots]
    #[arg(long, value_name = "A,B,..")]
    bots: Vec<String>,
    /// Games for each pair of bots; even [default: 200 with --bots, and else 30]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The seed that every game's seed comes from; secret draws one, and shows it when the run ends or is stopped [default: 1]
    #[arg(long, value_name = "S|secret")]
    seed: Option<RunSeed>,
    #[command(flatten)]
    rules: RulesOption,
    /// Let the first bot meet each of the others, and nobody else meet
    #[arg(long)]
    gauntlet: bool,
    /// Give both bots the same drawn army, so that only tactics are rated; not in the realm
    #[arg(long)]
    same_armies: bool,
    /// Each bot's gold, in the order of --bots, or one figure for all
    #[arg(long, value_name = "G,G,..", value_delimiter = ',')]
    gold: Vec<u64>,
    /// Each bot's hero level, in the order of --bots, or one figure for all
    #[arg(long, value_name = "L,L,..", value_delimiter = ',')]
    level: Vec<u64>,
    #[command(flatten)]
    threads: ThreadsOption,
    /// The folder for the results [default: a new results/tournament-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Which games' logs to keep [default: all]
    #[arg(long, value_enum, ignore_case = true)]
    logs: Option<Logs>,
    /// Go on with the run in --out, or with the latest in results/
    #[arg(long)]
    resume: bool,
    /// Play only part I of N, counted from 0, for muster merge to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Replace an earlier run in --out
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    #[command(flatten)]
    external: ExternalOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let earlier = self.earlier_run()?;
        let config = self.config(earlier.as_ref(), overrides)?;
        let ruleset = config.ruleset()?;
        with_listing!(Mode::of(&ruleset), listing => self.play(listing, &config, ruleset, earlier))
    }

    fn play<G: Contest>(
        &self,
        listing: &Listing<G>,
        config: &Config,
        ruleset: Node,
        earlier: Option<RunFolder>,
    ) -> Result<()> {
        let rules = listing.read_rules(ruleset, &config.overrides)?;
        let mut tournament = Tournament::<G>::new(rules.clone(), config.load_bots(&listing.bot_reader(), &rules)?);
        (tournament.games, tournament.pairing) = (config.games, config.pairing);
        (tournament.keep_logs, tournament.same_armies) = (config.keep_logs, config.same_armies);
        tournament.threads = self.threads.count();
        (tournament.resume, tournament.show_progress) = (self.resume, true);
        let is_secret;
        (tournament.seed, is_secret) = secret_seed::settle(config.seed, earlier.as_ref())?;
        if is_secret && config.shard.is_some() {
            return Err(Error::Input(
                "shards need one seed between them; draw it yourself, and give it to each".into(),
            ));
        }
        let files = run_files::<G>();
        let mut run = Run::new(&tournament, files.clone())?;
        (run.secret, run.shard) = (is_secret, config.shard);
        let out = match (earlier, &self.out) {
            (Some(earlier), _) => earlier,
            (None, Some(path)) if self.resume => RunFolder::unbegun(path, &files)?,
            (None, Some(path)) => RunFolder::fresh(path, &files, self.force)?,
            (None, None) => RunFolder::numbered(Path::new(RESULTS), STEM)?,
        };
        let seed = if is_secret { format!("The secret seed was {}\n", tournament.seed) } else { String::new() };
        interrupt::set_exit_message(format!(
            "{seed}Stopped. Go on with: muster tournament --resume --out {}",
            shell_word(&out.path)
        ));
        interrupt::stop_gracefully();
        let results = run.play_into(&out);
        if !matches!(results, Err(Error::Interrupted)) {
            interrupt::set_exit_message(seed.trim_end().into());
            interrupt::print_exit_message();
        }
        match results? {
            Some(results) => present(&out, &results),
            None => {
                note(&format!("The shard is in {}. Join all the shards with muster merge.", out.path.display()));
                Ok(())
            }
        }
    }

    /// The run to resume. A run that was stopped before it wrote anything just starts again.
    fn earlier_run(&self) -> Result<Option<RunFolder>> {
        let described = self.config.is_some() || !self.bots.is_empty() || self.games.is_some() || self.shard.is_some();
        match &self.out {
            _ if !self.resume => Ok(None),
            Some(path) if described && !path.join(MANIFEST).exists() => Ok(None),
            Some(path) => RunFolder::existing(path).map(Some),
            None => RunFolder::latest(Path::new(RESULTS), STEM).map(Some),
        }
    }

    /// The file's settings, or else the resumed run's, with the flags on top.
    fn config(&self, earlier: Option<&RunFolder>, overrides: &[String]) -> Result<Config> {
        let mut config = match (&self.config, earlier) {
            (None, Some(run)) => Config::of_run(&run.file(MANIFEST))?,
            (Some(reference), _) => Config::load(reference)?,
            (None, None) => {
                let shipped = Config::shipped_for(Mode::of(&self.rules.node()?))?;
                Config { games: if self.bots.is_empty() { shipped.games } else { Config::DEFAULT_GAMES }, ..shipped }
            }
        };
        if !self.bots.is_empty() {
            let place = Place::argument("--bots".into());
            config.bots =
                self.bots.iter().flat_map(|list| split_list(list)).map(|bot| BotSource::named(bot, &place)).collect();
        }
        for (key, figures) in [("gold", &self.gold), ("level", &self.level)] {
            if figures.len() > 1 && figures.len() != config.bots.len() {
                return Err(Error::Input(format!(
                    "--{key} takes one figure, or one for each of the {} bots",
                    config.bots.len()
                )));
            }
            config
                .bots
                .iter_mut()
                .zip(figures.iter().cycle())
                .for_each(|(bot, figure)| bot.overrides.push(format!("{key}={figure}")));
        }
        if let Some(rules) = &self.rules.rules {
            (config.rules, config.mode) = (Some(RULESETS.load(rules)?), None);
        }
        config.overrides.extend_from_slice(overrides);
        let processes = self.external.processes();
        config.processes.timeout_ms = processes.timeout_ms.or(config.processes.timeout_ms);
        config.processes.fresh_process = processes.fresh_process.or(config.processes.fresh_process);
        Ok(Config {
            mode: self.rules.mode.or(config.mode),
            map: self.rules.map_choice().or(config.map),
            games: self.games.unwrap_or(config.games),
            seed: self.seed.unwrap_or(config.seed),
            pairing: if self.gauntlet { Pairing::Gauntlet } else { config.pairing },
            same_armies: self.same_armies || config.same_armies,
            keep_logs: self.logs.map_or(config.keep_logs, |logs| logs == Logs::All),
            shard: self.shard.or(config.shard),
            ..config
        })
    }
}

/// Writes the report of a finished run, and prints its standings.
pub(super) fn present<G: Contest>(out: &RunFolder, results: &RunResults<G>) -> Result<()> {
    write_report(out, results)?;
    print(&standings_text(&results.standings))?;
    note(&format!("Results are in {}", out.path.display()));
    Ok(())
}
