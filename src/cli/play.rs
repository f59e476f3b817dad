//! `muster play`: a game in the terminal, or driven through JSON.

use std::path::{Path, PathBuf};

use super::external_options::ExternalOptions;
use super::options::{JsonOptions, RulesOption, SavesOption};
use super::unfinished::{self, mode_of_log};
use crate::core::error::{Error, Result};
use crate::core::input::node::Node;
use crate::games::shipped::RULESETS;
use crate::games::{Listing, Mode, with_listing};
use crate::harness::play::console::Console;
use crate::harness::play::lobby::{self, LobbyChoice};
use crate::harness::play::options::PlayOptions;
use crate::harness::play::{Playable, Session, dialogue, json};
use crate::harness::seed::read_seed;

/// Play a battle or the realm in the terminal, against a bot or a friend
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster play\n  muster play --p2 easy\n  muster play --p2 human\n  muster play --mode realm\n  muster play --resume game.log --at 20 --p2 greedy"
)]
pub(super) struct Args {
    /// Who takes seat 1 [default: human]
    #[arg(long, value_name = "human|BOT")]
    p1: Option<String>,
    /// Who takes seat 2; easy, medium and hard are gentler bots [default: expert if seat 1 is a person;
    /// human with --json or --name2]
    #[arg(long, value_name = "human|BOT")]
    p2: Option<String>,
    /// The profile that plays seat 1; in the realm, just a name
    #[arg(long, value_name = "N")]
    name1: Option<String>,
    /// The profile that plays seat 2; in the realm, just a name
    #[arg(long, value_name = "N")]
    name2: Option<String>,
    #[command(flatten)]
    saves: SavesOption,
    /// The game's seed [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = read_seed)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesOption,
    /// Write the game's log here [default: in the saves folder]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Go on with the game in this log, or with the last unfinished one
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,
    /// Take the game over after its first N commands, in a new log that pays nobody
    #[arg(long, value_name = "N", requires = "resume")]
    at: Option<usize>,
    /// Let a program drive: ask nothing, and answer each command with a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    json_options: JsonOptions,
    /// With --json, go on until the input ends, and begin another game at each line "New" or "New SEED"
    #[arg(long, requires = "json", conflicts_with_all = ["log", "resume"])]
    many_games: bool,
    #[command(flatten)]
    external: ExternalOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let ruleset = self.rules.node()?;
        let mode = Mode::of(&ruleset);
        match &self.resume {
            None => with_listing!(mode, listing => self.begin(listing, ruleset, overrides)),
            Some(Some(path)) => self.resume(path, ruleset, overrides),
            Some(None) => match self.unfinished(mode).first() {
                Some(latest) => self.resume(latest, ruleset, overrides),
                None => Err(Error::Input(format!("there is no unfinished game in {}", self.saves.saves.display()))),
            },
        }
    }

    /// Whether the options say which game it is to be.
    fn names_a_game(&self) -> bool {
        self.rules.rules.is_some() || self.rules.mode.is_some() || self.rules.map.is_some()
    }

    fn unfinished(&self, mode: Mode) -> Vec<PathBuf> {
        unfinished::logs(&self.saves.saves, &self.names(), self.names_a_game().then_some(mode))
    }

    fn names(&self) -> [Option<String>; 2] {
        [self.name1.clone(), self.name2.clone()]
    }

    fn options<G: Playable>(
        &self,
        listing: &Listing<G>,
        ruleset: Node,
        overrides: &[String],
    ) -> Result<PlayOptions<G>> {
        Ok(PlayOptions {
            seats: [self.p1.clone(), self.p2.clone()],
            names: self.names(),
            seed: self.seed,
            rules: listing.check_rules_with(ruleset, overrides)?,
            rules_given: self.rules.rules.is_some() || self.rules.map.is_some() || !overrides.is_empty(),
            saves: self.saves.saves.clone(),
            log: self.log.clone(),
            json: self.json,
            bots: listing.bot_reader(),
            processes: self.external.processes()?,
        })
    }

    fn begin<G: Playable>(&self, listing: &Listing<G>, ruleset: Node, overrides: &[String]) -> Result<()> {
        let options = self.options(listing, ruleset.clone(), overrides)?;
        if self.json {
            return self.run_session(options.start_without_lobby()?, None, options);
        }
        let mut console = Console::new()?;
        match lobby::open(&options, self.unfinished(Mode::of(&ruleset)), unfinished::describe, &mut console)? {
            LobbyChoice::Begin(session) => self.run_session(*session, Some(console), options),
            LobbyChoice::Resume(path) => self.resume_with_console(&path, ruleset, overrides, Some(console)),
            LobbyChoice::Leave => Ok(()),
        }
    }

    fn resume(&self, path: &Path, ruleset: Node, overrides: &[String]) -> Result<()> {
        let console = if self.json { None } else { Some(Console::new()?) };
        self.resume_with_console(path, ruleset, overrides, console)
    }

    /// Plays on from a log of any game. Without a console, a program drives.
    fn resume_with_console(
        &self,
        path: &Path,
        mut ruleset: Node,
        overrides: &[String],
        console: Option<Console>,
    ) -> Result<()> {
        let mode = mode_of_log(path).unwrap_or(Mode::of(&ruleset));
        if mode != Mode::of(&ruleset) {
            if self.names_a_game() {
                let message = format!("{} is a log of the other game; drop --mode, --rules and --map", path.display());
                return Err(Error::Input(message));
            }
            ruleset = RULESETS.load(mode.default_rules())?;
        }
        with_listing!(mode, listing => self.play_on(self.options(listing, ruleset, overrides)?, path, console))
    }

    fn play_on<G: Playable>(&self, options: PlayOptions<G>, path: &Path, console: Option<Console>) -> Result<()> {
        let session = match self.at {
            Some(commands) => options.take_over(path, commands)?,
            None => options.resume(path)?,
        };
        self.run_session(session, console, options)
    }

    /// Without a console, a program drives.
    fn run_session<G: Playable>(
        &self,
        session: Session<G>,
        console: Option<Console>,
        options: PlayOptions<G>,
    ) -> Result<()> {
        self.external.warn_if_unused(session.entrants());
        match console {
            Some(console) => dialogue::play(session, console, options.bots),
            None => json::play(session, self.json_options.lines(), self.many_games.then_some(&options)),
        }
    }
}
