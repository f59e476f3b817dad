//! A game of either kind that is stepped by text, is cheap to copy, and remembers how it came about.

mod advice;
mod games;
mod history;
mod loaded_rules;
mod of_episode;
mod saved;

use std::sync::Arc;

use self::advice::Advisers;
pub(super) use self::games::PythonGame;
use self::history::{History, Step};
use self::loaded_rules::LoadedBots;
pub(super) use self::loaded_rules::LoadedRules;
use crate::core::error::{Error, Result};
use crate::core::game::{Side, collect_into};
use crate::harness::logs::header::{Header, LogFormat};
use crate::harness::logs::log::Log;
use crate::harness::logs::notes::Notes;
use crate::harness::logs::replay::{Verdict, standalone};
use crate::harness::logs::transcript::Entry;
use crate::harness::play::seated_player::guest;

/// What a game and all its copies began as.
struct Origin<G: PythonGame> {
    rules: Arc<LoadedRules<G>>,
    start: Start<G>,
    /// Bots from the user's files. They are not kept with the rules, so that a new game sees a changed file.
    users_bots: LoadedBots<G>,
}

enum Start<G: PythonGame> {
    Header(Header<G>),
    State { json: String, seed: u64 },
}

pub(super) struct ForwardModel<G: PythonGame> {
    pub(super) game: G,
    /// That of the dice as they are now.
    pub(super) seed: u64,
    origin: Arc<Origin<G>>,
    history: History<G>,
    advisers: Advisers<G>,
}

impl<G: PythonGame> Clone for ForwardModel<G> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            seed: self.seed,
            origin: Arc::clone(&self.origin),
            history: self.history.clone(),
            advisers: Advisers::default(),
        }
    }
}

impl<G: PythonGame> ForwardModel<G> {
    /// The game that `play --json` starts.
    pub(super) fn new(rules: Arc<LoadedRules<G>>, seed: u64) -> Result<Self> {
        let careers = Side::BOTH.map(|_| G::new_career(&rules.ruleset.rules));
        Self::between_guests(rules, seed, careers)
    }

    fn between_guests(rules: Arc<LoadedRules<G>>, seed: u64, [first, second]: [G::Career; 2]) -> Result<Self> {
        let players = [guest::<G>(Side::One, None, first)?.player, guest::<G>(Side::Two, None, second)?.player];
        let header = Header::new(seed, players, rules.ruleset.clone());
        Self::starting(rules, Start::Header(header))
    }

    pub(super) fn from_state(rules: Arc<LoadedRules<G>>, json: String, seed: u64) -> Result<Self> {
        Self::starting(rules, Start::State { json, seed })
    }

    /// After its first so many `commands`, or all. The log may be unfinished, but not changed.
    pub(super) fn from_log(log: Log<G>, commands: Option<usize>) -> Result<Self> {
        let mut replay = log.replay();
        if !matches!(replay.verdict, Verdict::CutOff(_)) {
            replay.verdict.require_verified()?;
        }
        let length = replay.entries.len();
        if let Some(wanted) = commands.filter(|&wanted| wanted > length) {
            return Err(Error::Input(format!("the log has {length} commands, not {wanted}")));
        }
        replay.entries.truncate(commands.unwrap_or(length));
        let mut model = Self::starting(LoadedRules::new(log.header.ruleset.clone()), Start::Header(log.header))?;
        replay.entries.into_iter().try_for_each(|entry| model.play_entry(entry))?;
        Ok(model)
    }

    fn starting(rules: Arc<LoadedRules<G>>, start: Start<G>) -> Result<Self> {
        let origin = Arc::new(Origin { rules, start, users_bots: LoadedBots::default() });
        let seed = match &origin.start {
            Start::Header(header) => header.seed,
            Start::State { seed, .. } => *seed,
        };
        Ok(Self {
            game: origin.first_game()?,
            seed,
            origin,
            history: History::default(),
            advisers: Advisers::default(),
        })
    }

    pub(super) fn rules(&self) -> &Arc<LoadedRules<G>> {
        &self.origin.rules
    }

    /// A refusal changes nothing.
    #[inline]
    pub(super) fn apply(&mut self, command: G::Command) -> Result<(), G::Refusal> {
        let mut events = Vec::new();
        let mut automatic = Vec::new();
        if G::GIVES_AUTOMATIC_COMMANDS && self.origin.has_log_without_automatic_commands() {
            self.game.apply_recorded(command, &[], &mut collect_into(&mut events))?;
        } else {
            self.game.apply(command, &mut collect_into(&mut events))?;
            automatic.extend_from_slice(self.game.automatic_commands());
        }
        self.history.push(Step::Played(Entry::Command(command, automatic), events));
        Ok(())
    }

    /// Plays an entry just as it was recorded.
    fn play_entry(&mut self, entry: Entry<G>) -> Result<()> {
        let mut events = Vec::new();
        let played = entry.apply(&mut self.game, &mut collect_into(&mut events));
        played.map_err(|refusal| Error::Check(refusal.to_string()))?;
        self.history.push(Step::Played(entry, events));
        Ok(())
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.game.reseed(seed);
        self.seed = seed;
        self.history.push(Step::Reseeded(seed));
    }

    /// Those of the last command.
    pub(super) fn events(&self) -> &[G::Event] {
        let mut played = self.history.latest_first().filter_map(Step::played);
        played.next().map_or(&[], |(_, events)| events)
    }

    pub(super) fn commands(&self) -> Vec<String> {
        let played = self.history.since(0).filter_map(Step::played);
        played.map(|(entry, _)| entry.spelled(self.game.rules())).collect()
    }

    pub(super) fn log(&self) -> Result<String> {
        let entries: Option<Vec<_>> = self.history.since(0).map(|step| Some(step.played()?.0.clone())).collect();
        let (Start::Header(header), Some(entries)) = (&self.origin.start, entries) else {
            return Err(Error::Input("a game that was made from a state or given new dice has no log".into()));
        };
        Ok(String::from_utf8_lossy(&standalone(header, &entries, &Notes::new())?).into_owned())
    }

    pub(super) fn names(&self) -> [&str; 2] {
        match &self.origin.start {
            Start::Header(header) => header.names(),
            Start::State { .. } => ["Player 1", "Player 2"],
        }
    }
}

impl<G: PythonGame> Origin<G> {
    fn first_game(&self) -> Result<G> {
        match &self.start {
            Start::Header(header) => Ok(header.start()),
            Start::State { json, seed } => G::from_state(&self.rules.ruleset.rules, json, *seed),
        }
    }

    /// Such a game must go on with the automatic commands that a replay chooses.
    fn has_log_without_automatic_commands(&self) -> bool {
        matches!(&self.start, Start::Header(header) if header.format < LogFormat::WithAutomaticCommands)
    }
}
