//! Options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::RangedU64ValueParser;

use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::input::node::{Node, Place};
use crate::core::input::unused::UnusedKey;
use crate::games::battle;
use crate::games::battle::engine::Rules;
use crate::games::rulesets::{MapChoice, implied_rules, with_mode_and_map};
use crate::games::shipped::RULESETS;
use crate::games::{Listing, Mode};
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::lab::MOST_GAMES;
use crate::harness::pipeline::{MOST_THREADS, default_threads};
use crate::harness::play::DEFAULT_SAVES;
use crate::harness::play::json_lines::LineOptions;

#[derive(clap::Args)]
pub(super) struct RulesOption {
    /// A shipped ruleset (classic, tactical, frontier, realm) or a TOML file [default: classic, or realm in that mode]
    #[arg(long, value_name = "RULES")]
    pub(super) rules: Option<String>,
    /// Which game [default: the one that the ruleset is for]
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) mode: Option<Mode>,
    /// The realm's map: generated (from each game's seed), a shipped one (ford, undermountain, showcase) or a TOML file
    #[arg(long, value_name = "MAP")]
    pub(super) map: Option<String>,
}

impl RulesOption {
    pub(super) fn reference(&self) -> &str {
        self.rules.as_deref().unwrap_or(implied_rules(self.mode, self.map_choice().as_ref()))
    }

    /// The ruleset with its `--map`, yet to be overridden and checked.
    pub(super) fn node(&self) -> Result<Node> {
        self.applied_to(RULESETS.load(self.reference())?)
    }

    pub(super) fn applied_to(&self, ruleset: Node) -> Result<Node> {
        with_mode_and_map(ruleset, self.mode, self.map_choice())
    }

    pub(super) fn map_choice(&self) -> Option<MapChoice> {
        self.map.clone().map(|reference| MapChoice { reference, place: Place::argument("--map".into()) })
    }

    /// For a command that knows only the battle, and has no use for some of its keys.
    pub(super) fn battle_rules(&self, overrides: &[String], unused: &[UnusedKey]) -> Result<Arc<Rules>> {
        battle::LISTING.check_rules_for_job(self.node()?, overrides, unused)
    }
}

/// Has a [`RulesOption`] offer only what a command that knows only the battle accepts.
pub(super) fn of_the_battle(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "rules" => flag.help("A shipped ruleset (classic, tactical, frontier) or a TOML file [default: classic]"),
        "mode" | "map" => flag.hide(true),
        _ => flag,
    }
}

#[derive(clap::Args)]
pub(super) struct SavesOption {
    /// The folder of profiles and games
    #[arg(long, value_name = "DIR", default_value = DEFAULT_SAVES)]
    pub(super) saves: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct ThreadsOption {
    /// Threads to play on; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS as u64))]
    threads: Option<usize>,
}

impl ThreadsOption {
    pub(super) fn is_given(&self) -> bool {
        self.threads.is_some()
    }

    pub(super) fn count(&self) -> usize {
        self.threads.unwrap_or_else(default_threads)
    }
}

#[derive(clap::Args)]
pub(super) struct JsonOptions {
    /// With --json, give the state only once, and then a JSON Patch (RFC 6902) of what has changed
    #[arg(long, requires = "json")]
    patch: bool,
    /// With --json, list the legal commands in each line
    #[arg(long, requires = "json")]
    legal: bool,
    /// With --json, give only what the player in this seat may know
    #[arg(long, value_name = "1|2", requires = "json", value_parser = clap::value_parser!(i64).range(1..=2))]
    view: Option<i64>,
}

impl JsonOptions {
    pub(super) fn lines(&self) -> LineOptions {
        LineOptions { sends_patches: self.patch, lists_legal: self.legal, viewer: self.view.and_then(Side::numbered) }
    }
}

/// For the `--games` of an experiment.
pub(super) fn games_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(2..=MOST_GAMES as u64)
}

/// It takes a few pairs of games to tell how much their scores scatter.
pub(super) const FEWEST_MATCH_GAMES: u64 = 10;

/// For `--match-games`, the games that judge a bot after it has been trained or tuned.
pub(super) fn parse_match_games(text: &str) -> Result<u64, String> {
    let is_sound =
        |&games: &u64| games == 0 || (games % 2 == 0 && (FEWEST_MATCH_GAMES..=MOST_GAMES as u64).contains(&games));
    let advice = || format!("give an even number from {FEWEST_MATCH_GAMES} to {MOST_GAMES}, or 0 for none");
    text.parse().ok().filter(is_sound).ok_or_else(advice)
}

/// With `--same-armies`, refuses the overrides that are about a bot's own army.
pub(super) fn refuse_own_armies<G: Contest>(listing: &Listing<G>, entrants: &[Entrant<G>]) -> Result<()> {
    let keys = listing.bot_reader().setup_keys("both bots get the same drawn army");
    // A game without such a set-up refuses the flag itself.
    entrants.iter().filter(|_| G::SAME_SETUP.is_some()).try_for_each(|entrant| entrant.check_overrides(&keys))
}
