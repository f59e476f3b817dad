//! `muster tournament`: many games between bots, into a folder of results.

use std::path::{Path, PathBuf};

use super::external_options::ExternalOptions;
use super::options::{RulesOption, ThreadsOption, refuse_own_armies};
use super::tournament_file::TournamentConfig;
use crate::core::error::{Error, Result};
use crate::core::input::node::{Node, Place, fold_key};
use crate::core::output::folder::{OutputFolder, latest_numbered};
use crate::core::output::{note, print, shell_word, warn};
use crate::core::process::interrupt;
use crate::games::shipped::RULESETS;
use crate::games::{Listing, Mode, run_files, with_listing};
use crate::harness::Contest;
use crate::harness::bots::file::BotSource;
use crate::harness::bots::reference::split_list;
use crate::harness::tournament::folder::{IfRunExists, MANIFEST, RunFiles, RunFolder};
use crate::harness::tournament::run::Run;
use crate::harness::tournament::secret_seed::{RunSeed, SeedOption};
use crate::harness::tournament::shard::Shard;
use crate::harness::tournament::{Pairing, Standings, Tournament};
use crate::ui::standings::standings_text;
use crate::ui::standings_json::json_line;

/// Without `--out`, a run goes to `results/tournament-N`.
const RESULTS_FOLDER: &str = "results";
const FOLDER_STEM: &str = "tournament";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LogsOption {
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
    seed: Option<SeedOption>,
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
    logs: Option<LogsOption>,
    /// Go on with the run in --out, or with the latest in results/
    #[arg(long)]
    resume: bool,
    /// Play only part I of N, counted from 0, for muster merge to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Replace an earlier run in --out
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    /// Print the standings as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    external: ExternalOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let resumed = self.run_to_resume()?;
        let mut config = self.apply_flags(self.base_config(resumed.as_ref())?, overrides)?;
        // A stopped run is often resumed by the very command that began it.
        config.bots = config.bots.into_iter().map(|bot| bot.lenient_if(resumed.is_some())).collect();
        let ruleset = config.ruleset()?;
        with_listing!(Mode::of(&ruleset), listing => self.play(listing, &config, ruleset, resumed))
    }

    fn play<G: Contest>(
        &self,
        listing: &Listing<G>,
        config: &TournamentConfig,
        ruleset: Node,
        resumed: Option<RunFolder>,
    ) -> Result<()> {
        let rules = listing.check_rules_with(ruleset, &config.overrides)?;
        let entrants = config.load_bots(&listing.bot_reader(), &rules)?;
        self.external.warn_if_unused(&entrants);
        if config.same_armies {
            refuse_own_armies(listing, &entrants)?;
        }
        let seed = config.seed.resolve(resumed.as_ref())?;
        if seed.is_secret && config.shard.is_some() {
            return Err(Error::Input(
                "shards need one seed between them; draw it yourself, and give it to each".into(),
            ));
        }
        let tournament = Tournament {
            pairing: config.pairing,
            games: config.games,
            seed: seed.value,
            same_armies: config.same_armies,
            threads: self.threads.count(),
            keep_logs: config.keep_logs,
            resume: self.resume,
            show_progress: true,
            ..Tournament::new(rules, entrants)
        };
        let mut run = Run::new(&tournament, listing.report_page)?;
        run.has_secret_seed = seed.is_secret;
        run.shard = config.shard;
        let out = self.claim_folder(resumed, &run_files::<G>())?;
        match play_and_reveal_seed(&run, &out, &seed)? {
            Some(standings) => show_standings(&standings, &out.path, self.json)?,
            None => note(&format!("The shard is in {}. Join all the shards with muster merge.", out.path.display())),
        }
        Ok(())
    }

    /// A run that was stopped before it wrote anything is not resumed, but starts again.
    fn run_to_resume(&self) -> Result<Option<RunFolder>> {
        if !self.resume {
            return Ok(None);
        }
        let Some(path) = &self.out else {
            let none = || Error::Input(format!("there is no run in {RESULTS_FOLDER} to resume; name one with --out"));
            let latest = latest_numbered(Path::new(RESULTS_FOLDER), FOLDER_STEM).ok_or_else(none)?;
            return RunFolder::existing(&latest).map(Some);
        };
        let can_start_again =
            self.config.is_some() || !self.bots.is_empty() || self.games.is_some() || self.shard.is_some();
        if can_start_again && !path.join(MANIFEST).exists() {
            return Ok(None);
        }
        RunFolder::existing(path).map(Some)
    }

    fn claim_folder(&self, resumed: Option<RunFolder>, files: &RunFiles) -> Result<OutputFolder> {
        match resumed.map(|run| run.path).or(self.out.clone()) {
            Some(path) => files.claim(&path, IfRunExists::from_flags(self.resume, self.force)),
            None => OutputFolder::claim_numbered(Path::new(RESULTS_FOLDER), FOLDER_STEM, files.names()),
        }
    }

    /// The settings of the named file, or else of the resumed run, or else of the game's shipped tournament.
    fn base_config(&self, resumed: Option<&RunFolder>) -> Result<TournamentConfig> {
        if let Some(reference) = &self.config {
            return TournamentConfig::load(reference);
        }
        if let Some(run) = resumed {
            return TournamentConfig::of_run(&run.file(MANIFEST));
        }
        let mut shipped = TournamentConfig::shipped_for(Mode::of(&self.rules.node()?))?;
        if !self.bots.is_empty() {
            // The shipped tournament plays few games because it has many bots.
            shipped.games = TournamentConfig::DEFAULT_GAMES;
        }
        Ok(shipped)
    }

    fn apply_flags(&self, mut config: TournamentConfig, overrides: &[String]) -> Result<TournamentConfig> {
        if !self.bots.is_empty() {
            let place = Place::argument("--bots".into());
            let references = self.bots.iter().flat_map(|list| split_list(list));
            config.bots = references.map(|reference| BotSource::named(reference, &place)).collect();
        }
        override_each_bot(&mut config.bots, "gold", &self.gold)?;
        override_each_bot(&mut config.bots, "level", &self.level)?;
        if let Some(rules) = &self.rules.rules {
            config.rules = Some(RULESETS.load(rules)?);
            config.mode = None;
        }
        config.overrides.extend_from_slice(overrides);
        Ok(TournamentConfig {
            mode: self.rules.mode.or(config.mode),
            map: self.rules.map_choice().or(config.map),
            games: self.games.unwrap_or(config.games),
            seed: self.seed.unwrap_or(config.seed),
            pairing: if self.gauntlet { Pairing::Gauntlet } else { config.pairing },
            same_armies: self.same_armies || config.same_armies,
            keep_logs: self.logs.map_or(config.keep_logs, |logs| logs == LogsOption::All),
            shard: self.shard.or(config.shard),
            processes: self.external.processes_over(config.confinement.clone())?.or(&config.processes),
            ..config
        })
    }
}

/// Sets `key` from its flag, which has no figure, one for all bots, or one for each.
fn override_each_bot(bots: &mut [BotSource], key: &str, figures: &[u64]) -> Result<()> {
    if figures.len() > 1 && figures.len() != bots.len() {
        return Err(Error::Input(format!("--{key} takes one figure, or one for each of the {} bots", bots.len())));
    }
    for (bot, figure) in bots.iter_mut().zip(figures.iter().cycle()) {
        if let Some(own) =
            bot.overrides.iter().find(|own| own.split('=').next().is_some_and(|path| fold_key(path) == key))
        {
            warn(&format!("a bot's own {own} has no effect, since --{key} replaces it"));
        }
        bot.overrides.push(format!("{key}={figure}"));
    }
    Ok(())
}

/// Plays the run. However that ends, a secret seed is shown; on an interrupt, so is how to resume.
fn play_and_reveal_seed<G: Contest>(run: &Run<'_, G>, out: &OutputFolder, seed: &RunSeed) -> Result<Option<Standings>> {
    let seed_line = if seed.is_secret { format!("The secret seed was {}\n", seed.value) } else { String::new() };
    let folder = shell_word(&out.path);
    interrupt::set_exit_message(format!("{seed_line}Stopped. Go on with: muster tournament --resume --out {folder}"));
    interrupt::stop_gracefully();
    let results = run.play_into(out);
    if !matches!(results, Err(Error::Interrupted)) {
        interrupt::set_exit_message(seed_line.trim_end().into());
        interrupt::print_exit_message();
    }
    results
}

/// Prints the standings, and says where the rest of the results are.
pub(super) fn show_standings(standings: &Standings, folder: &Path, as_json: bool) -> Result<()> {
    print(&if as_json { json_line(standings, folder, |_| ()) } else { standings_text(standings) })?;
    note(&format!("Results are in {}", folder.display()));
    Ok(())
}
