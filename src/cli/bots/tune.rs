//! `muster bots tune`

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::external_options::ExternalOptions;
use crate::cli::options::{FEWEST_MATCH_GAMES, RulesOption, ThreadsOption, games_parser, parse_match_games};
use crate::core::error::{Error, Result};
use crate::core::input::catalog::Catalog;
use crate::core::input::file::has_extension;
use crate::core::output::{check_free, is_same_file, note, print, replace_file, warn};
use crate::core::process::interrupt;
use crate::core::prose::counted;
use crate::games::shipped::{BOTS, MAPS, RULESETS};
use crate::games::{Listing, Mode, with_listing};
use crate::harness::Contest;
use crate::harness::bots::file::BotSource;
use crate::harness::bots::reference::BotReference;
use crate::harness::lab::Lab;
use crate::harness::logs::header::Ruleset;
use crate::harness::seed::read_seed;
use crate::harness::tournament::roster::check_same_armies;
use crate::harness::tuning::varied::VariedKey;
use crate::harness::tuning::{BotTuning, Forfeits};
use crate::ui::tuning::{check_text, values_table};

const MOST_VARIED: usize = 64;

/// Find the best values for some of a bot's numbers, check them on fresh seeds, and write the tuned bot
#[derive(clap::Args)]
#[command(override_usage = "muster bots tune <BOT> --vary <KEY=LOW..HIGH>... --out <FILE> [OPTIONS]")]
#[command(after_help = "Examples:\n  \
    muster bots tune search-fast --vary tactics.weights.hero=0..200 --rules tactical --games 400 --out bold.toml\n  \
    muster bots tune greedy --mode realm --map ford --vary realm.attack_day=5..25 --games 16 --out early.toml")]
pub(super) struct Args {
    /// A shipped bot or a TOML file
    #[arg(value_name = "BOT")]
    bot: String,
    /// A setting, and the range of numbers that it may take [repeatable]
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true, num_args = 1.., value_parser = VariedKey::parse)]
    vary: Vec<VariedKey>,
    /// The file for the tuned bot
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games for the search
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = games_parser())]
    games: usize,
    /// Games for the check [default: a quarter of --games, and at least 10]
    #[arg(long, value_name = "N", value_parser = parse_match_games)]
    match_games: Option<u64>,
    /// Tune it to beat this bot [default: itself]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// Give both bots the same drawn army, so that only tactics count; not in the realm
    #[arg(long)]
    same_armies: bool,
    /// The seed that every game's seed comes from
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = read_seed)]
    seed: u64,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    external: ExternalOptions,
    /// Replace an earlier --out
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        if self.vary.len() > MOST_VARIED {
            return Err(Error::Input(format!("--vary takes at most {MOST_VARIED} settings")));
        }
        let ruleset = self.rules.node()?;
        with_listing!(Mode::of(&ruleset), listing => {
            let rules = listing.check_rules_with(ruleset, overrides)?;
            self.tune(&self.load(listing, rules)?)
        })
    }

    /// Whatever could be refused is refused here, before any game.
    fn load<G: Contest>(&self, listing: &Listing<G>, rules: Arc<G::Rules>) -> Result<BotTuning<G>> {
        let reader = listing.bot_reader();
        let processes = self.external.processes()?;
        let original = reader.load(&self.bot, &rules, &processes)?;
        let opponent = self.against.as_ref().map(|bot| reader.load(bot, &rules, &processes)).transpose()?;
        self.external.warn_if_unused([&original].into_iter().chain(&opponent));
        self.check_out()?;
        check_same_armies::<G>(self.same_armies)?;
        let bot_file = BotSource::given(&self.bot).file(reader.catalog)?;
        let tuning = BotTuning {
            reader,
            ruleset: Ruleset::new(rules),
            processes,
            bot: self.bot.clone(),
            original,
            varied: self.vary.iter().map(|varied| varied.starting_from(&bot_file)).collect(),
            bot_file,
            opponent,
            same_armies: self.same_armies,
            forfeits: RefCell::default(),
        };
        tuning.check_keys()?;
        tuning.check_file(&self.out)?;
        Ok(tuning)
    }

    fn check_out(&self) -> Result<()> {
        let out = self.out.display();
        if self.out.is_dir() || self.out.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Error::Input(format!("{out} is a folder; --out takes the name of a file, such as tuned.toml")));
        }
        if is_source_of(&self.out, BotReference::parse(&self.bot).name_or_path, &BOTS) {
            return Err(Error::Input(format!(
                "the tuned bot extends {out}, and so cannot replace it; choose another --out"
            )));
        }
        let against = self.against.as_deref().map(|bot| BotReference::parse(bot).name_or_path);
        let inputs = [(self.rules.rules.as_deref(), &RULESETS), (self.rules.map.as_deref(), &MAPS), (against, &BOTS)];
        for (input, catalog) in inputs {
            if input.is_some_and(|input| is_source_of(&self.out, input, catalog)) {
                return Err(Error::Input(format!("{out} is a file that this command reads; choose another --out")));
            }
        }
        // It could be the bot's program, or its weights.
        if self.out.is_file() && !has_extension(&self.out, "toml") {
            return Err(Error::Input(format!("{out} exists, and is no .toml file; choose another --out")));
        }
        check_free(&self.out, self.force)
    }

    fn tune<G: Contest>(&self, tuning: &BotTuning<G>) -> Result<()> {
        let by_default = (self.games / 4).max(FEWEST_MATCH_GAMES as usize).next_multiple_of(2);
        let match_games = self.match_games.map_or(by_default, |games| games as usize);
        let lab = Lab::new(self.bot.clone(), self.seed, self.threads.count());
        lab.expect_games(self.games + match_games * tuning.series_in_a_comparison());
        interrupt::stop_gracefully();
        let (table, check) = lab.with_progress(|| {
            tuning.check_it_plays(&lab)?;
            let tuned = tuning.search(&lab, self.games)?;
            replace_file(&self.out, tuning.file_text(&self.out, &tuned.values)?.as_bytes())?;
            interrupt::set_exit_message(format!(
                "Stopped. {} has the best values so far, unchecked.",
                self.out.display()
            ));
            if tuned.was_interrupted {
                return Err(Error::Interrupted);
            }
            let check = (match_games > 0).then(|| tuning.check(&lab, &tuned.values, match_games)).transpose()?;
            Ok((values_table(&tuning.varied, &tuned.values), check))
        })?;
        if let Forfeits { count, first_cause: Some(cause) } = tuning.forfeits.take() {
            warn(&format!("{} ended in a forfeit, which counts as a loss; the first: {cause}", counted(count, "game")));
        }
        let opponent = tuning.opponent.as_ref().map(|opponent| opponent.name());
        let verdict = check.map(|check| format!("\n{}", check_text(&check, match_games, opponent)));
        print(&(table + &verdict.unwrap_or_default()))?;
        note(&format!("The tuned bot is {}", self.out.display()));
        Ok(())
    }
}

/// Whether `path` is the file that `reference` names, or one that it extends.
fn is_source_of(path: &Path, reference: &str, catalog: &Catalog) -> bool {
    // A pipe cannot be read again.
    if !Path::new(reference).is_file() {
        return false;
    }
    let mut sources = catalog.load_original(reference).map(|file| file.ancestors).unwrap_or_default();
    sources.push(reference.into());
    sources.iter().any(|source| !catalog.has(source) && is_same_file(source.as_ref(), path))
}
