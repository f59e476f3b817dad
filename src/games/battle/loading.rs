//! Loading the battle's rulesets and bots, for users of the library and for training.

use std::sync::Arc;

use super::LISTING;
use super::bots::Tactics;
use super::bots::expert::weights::LearnedWeights;
use super::engine::{Battle, Rules};
use crate::core::error::{Error, Result};
use crate::core::input::fields;
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Place};
use crate::core::input::text::quoted;
use crate::core::input::toml_out::to_toml;
use crate::core::input::unused::UnusedKey;
use crate::games::shipped::{BOTS, RULESETS};
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotSource;

impl Rules {
    /// Loads a ruleset of the battle: a shipped one by name, or a TOML file by path.
    pub fn load(reference: &str) -> Result<Self> {
        Self::load_with::<&str>(reference, &[])
    }

    /// As [`Rules::load`], with overrides such as `units.Archer.price=55`.
    pub fn load_with<S: AsRef<str>>(reference: &str, overrides: &[S]) -> Result<Self> {
        Self::overridden(RULESETS.load(reference)?, overrides)
    }

    /// Reads a ruleset from TOML text, which may extend a shipped ruleset or a file.
    pub fn from_toml(text: &str) -> Result<Self> {
        let node = Node::parse(text, &Place::start_of("ruleset"))?;
        Self::overridden::<&str>(RULESETS.resolve(node)?, &[])
    }

    /// The whole ruleset as TOML that needs no other file.
    pub fn to_toml(&self) -> String {
        to_toml(&self.document())
    }

    pub(crate) fn overridden<S: AsRef<str>>(node: Node, overrides: &[S]) -> Result<Self> {
        LISTING.check_rules_with(node, overrides).map(Arc::unwrap_or_clone)
    }
}

impl Entrant<Battle> {
    /// Loads a shipped bot by name, or a TOML file by path, to play by `rules` and no others.
    /// `greedy:gold=500` overrides a setting, as on the command line, but one that has no effect gets only a warning.
    ///
    /// A file with a `command` runs that program, with the caller's rights. Its processes end when the entrant
    /// and its clones are dropped.
    pub fn load(reference: &str, rules: &Arc<Rules>) -> Result<Self> {
        BotSource::given(reference).lenient().load(&LISTING.bot_reader(), rules, &ProcessOptions::default())
    }
}

impl Tactics {
    /// Those of a bot that is named as on the command line. An external one has none.
    pub(crate) fn of_bot(reference: &str) -> Result<Option<Self>> {
        let file = BotSource::given(reference).file(&BOTS)?;
        file.get("tactics").map(|table| fields::read(table, "[tactics]", Self::read_table)).transpose()
    }
}

impl LearnedWeights {
    /// Those of an expert that is named as on the command line.
    pub(crate) fn of_bot(reference: &str) -> Result<Self> {
        match Tactics::of_bot(reference)? {
            Some(Tactics::Expert(settings)) => Ok(Arc::unwrap_or_clone(settings.weights)),
            _ => Err(Error::Input(format!(
                "{} has no learned weights; name an expert, or a bot that was trained",
                quoted(reference)
            ))),
        }
    }
}

/// The keys that a ruleset's formula and turns leave without effect.
pub(super) fn unused_rules(ruleset: &Node) -> Vec<UnusedKey> {
    let is_chosen = |key, choice| {
        ruleset.get("battle").and_then(|battle| battle.get(key)?.text()).is_some_and(|text| fold(text) == choice)
    };
    let mut keys = if is_chosen("formula", "skill") {
        UnusedKey::all(&["units.*.armor", "heroes.*.armor"], "the formula is \"skill\"")
    } else {
        let paths = ["units.*.defence", "units.*.damage", "heroes.*.defence", "heroes.*.damage"];
        UnusedKey::all(&paths, "the formula is \"armor\"")
    };
    if is_chosen("turns", "speed") {
        keys.extend(UnusedKey::all(&["battle.orders_per_turn", "battle.first_turn_orders"], "turns go by speed"));
    }
    keys
}
