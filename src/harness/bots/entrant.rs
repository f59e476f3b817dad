//! A named source of bots.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::Bot;
use super::external::Program;
use super::overridden::OverriddenFile;
use crate::DefaultGame;
use crate::core::game::{Game, Side, derive_seed};
use crate::core::input::file::folder_name;
use crate::core::input::unused::UnusedKey;
use crate::core::output::folder_of;

/// What a bot is told when its game starts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seat {
    /// The side that it plays.
    pub side: Side,
    /// A seed for its own use, which says nothing of the dice.
    pub seed: u64,
}

impl Seat {
    /// The seed goes with the seat, not the bot: when a pair of games swaps the seats, each bot gets
    /// the other's luck of the draw. `copy` tells apart the entries of a bot that is entered twice.
    pub(crate) fn new(game_seed: u64, side: Side, copy: u64) -> Self {
        // Of a derived seed's 63 bits this leaves 53, which any JSON reader holds exactly.
        const DROPPED_BITS: u32 = 10;
        let index = 2 * copy + side as u64;
        Self { side, seed: derive_seed(game_seed, "seat", index) >> DROPPED_BITS }
    }
}

/// A start other than a new player's, which a bot's file may ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handicap {
    /// The gold to start with.
    pub gold: Option<i64>,
    /// The hero's level, from 1.
    pub level: Option<u32>,
}

impl Handicap {
    pub(crate) const MOST_GOLD: i64 = 1_000_000_000;
    pub(crate) const MOST_LEVEL: u32 = 1000;
}

type BotFactory<G> = dyn Fn(Seat) -> Box<dyn Bot<G>> + Send + Sync;

/// A bot as it is entered in a tournament: a name, and a way to make a fresh [`Bot`] for each game.
#[derive(Clone)]
pub struct Entrant<G: Game = DefaultGame> {
    pub(crate) name: String,
    pub(crate) about: String,
    /// All that decides how it plays, as far as the harness can know.
    pub(crate) settings: serde_json::Value,
    /// What runs it, if it is an external bot.
    pub(crate) program: Option<Arc<Program>>,
    pub(crate) handicap: Handicap,
    /// The overrides that it was loaded with, each after a colon.
    pub(crate) override_suffix: String,
    /// What a recorded run called it.
    pub(crate) label: Option<String>,
    /// For a built-in bot that reads a further file, such as its weights: a hash of what that holds.
    pub(crate) data_hash: Option<u64>,
    /// The reference of a bot that is more than its settings. A run records it, to find the rest again.
    pub(crate) file: Option<String>,
    /// The file that it was read from, unless it is shipped or made in code.
    pub(crate) path: Option<PathBuf>,
    /// The rules that its file was read by, whose ids it may hold.
    pub(crate) rules: Option<Arc<G::Rules>>,
    /// The keys of its file that its other settings leave without effect.
    pub(crate) unused_keys: Vec<UnusedKey>,
    pub(super) overridden: Option<OverriddenFile>,
    factory: Arc<BotFactory<G>>,
}

impl<G: Game> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}

impl<G: Game> Entrant<G> {
    /// An entrant whose bots come from `make`, which is called for each game, on any thread.
    pub fn new<B: Bot<G> + 'static>(name: impl Into<String>, make: impl Fn(Seat) -> B + Send + Sync + 'static) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            handicap: Handicap::default(),
            override_suffix: String::new(),
            label: None,
            data_hash: None,
            file: None,
            path: None,
            settings: serde_json::Value::Null,
            program: None,
            rules: None,
            overridden: None,
            unused_keys: Vec::new(),
            factory: Arc::new(move |seat| Box::new(make(seat))),
        }
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the folder that its file is in.
    pub(crate) fn folder_name(&self) -> Option<String> {
        folder_name(folder_of(self.path.as_ref()?))
    }

    /// Whether this is the same bot entered again, and not another of the same name.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let has_same_settings = !self.settings.is_null() && self.settings == other.settings;
        self.name == other.name
            && self.handicap == other.handicap
            && (has_same_settings || Arc::ptr_eq(&self.factory, &other.factory))
    }

    /// A fresh bot for one game. Another entrant can wrap it, to time it or to change some of its commands.
    ///
    /// A bot from a file must be given only games of the rules that it was loaded for. Nothing checks that here.
    pub fn bot(&self, seat: Seat) -> Box<dyn Bot<G>> {
        (self.factory)(seat)
    }
}
