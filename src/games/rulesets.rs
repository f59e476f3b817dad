//! Loading rulesets and maps: the shipped ones, files, and overrides.

use std::sync::Arc;

use super::battle::engine::Rules;
use super::battle::engine::rules::FORMAT;
use super::realm::engine::rules::GENERATED;
use crate::core::error::{Error, Result};
use crate::core::game::Recorded;
use crate::core::input::catalog::{Catalog, default_name};
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Place, Value};
use crate::core::input::overrides;
use crate::core::input::toml_out::to_toml;

pub(crate) const DEFAULT_RULES: &str = "classic";

pub(crate) const RULESETS: Catalog = Catalog {
    noun: "ruleset",
    newest_format: FORMAT,
    shipped: &[
        ("classic", include_str!("../../configs/classic.toml")),
        ("tactical", include_str!("../../configs/tactical.toml")),
        ("realm", include_str!("../../configs/realm.toml")),
        ("realm/creatures.toml", include_str!("../../configs/realm/creatures.toml")),
        ("realm/spells.toml", include_str!("../../configs/realm/spells.toml")),
        ("realm/adventure-spells.toml", include_str!("../../configs/realm/adventure-spells.toml")),
        ("realm/skills.toml", include_str!("../../configs/realm/skills.toml")),
        ("realm/artifacts.toml", include_str!("../../configs/realm/artifacts.toml")),
        ("realm/life.toml", include_str!("../../configs/realm/life.toml")),
        ("realm/objects.toml", include_str!("../../configs/realm/objects.toml")),
    ],
};

pub(crate) const MAPS: Catalog = Catalog {
    noun: "map",
    newest_format: 1,
    shipped: &[
        ("ford", include_str!("../../configs/maps/ford.toml")),
        ("undermountain", include_str!("../../configs/maps/undermountain.toml")),
        ("showcase", include_str!("../../configs/maps/showcase.toml")),
    ],
};

/// Which of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Mode {
    Battle,
    Realm,
}

impl Mode {
    pub(crate) const NAMES: [&str; 2] = ["battle", "realm"];

    pub(crate) fn named(name: &str) -> Option<Self> {
        [Mode::Battle, Mode::Realm].into_iter().find(|mode| mode.name() == fold(name))
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The game that a ruleset is for.
    pub(crate) fn of(ruleset: &Node) -> Self {
        if ruleset.get("realm").is_some() { Mode::Realm } else { Mode::Battle }
    }

    pub(crate) fn default_rules(self) -> &'static str {
        if self == Mode::Realm { "realm" } else { DEFAULT_RULES }
    }
}

/// Evaluates `$body` with `$game` as the type of a mode's game.
macro_rules! in_mode {
    ($mode:expr, $game:ident => $body:expr) => {
        match $mode {
            $crate::games::rulesets::Mode::Battle => {
                type $game = $crate::games::battle::engine::Battle;
                $body
            }
            $crate::games::rulesets::Mode::Realm => {
                type $game = $crate::games::realm::engine::Realm;
                $body
            }
        }
    };
}
pub(crate) use in_mode;

/// Has a ruleset name a map, as its own `map` key would.
pub(crate) fn choose_map(ruleset: &mut Node, reference: &str, place: Place) {
    if let Value::Table(table) = &mut ruleset.value {
        table.insert("map".into(), Node { value: Value::Text(reference.into()), place });
    }
}

/// The ruleset of those who name none.
pub(crate) fn implied_rules(mode: Option<Mode>, has_map: bool) -> &'static str {
    mode.unwrap_or(if has_map { Mode::Realm } else { Mode::Battle }).default_rules()
}

/// Gives a ruleset the map that was asked for, and refuses one that is for another game.
pub(crate) fn fit(mut ruleset: Node, mode: Option<Mode>, map: Option<(String, Place)>) -> Result<Node> {
    match (Mode::of(&ruleset), mode, map) {
        (Mode::Battle, Some(Mode::Realm), _) | (Mode::Battle, _, Some(_)) => {
            Err(Error::Input("that ruleset is for the battle alone; one for the realm says extends = \"realm\"".into()))
        }
        (Mode::Realm, Some(Mode::Battle), _) => {
            Err(Error::Input("that ruleset is for the realm; drop --mode battle".into()))
        }
        (.., map) => {
            map.into_iter().for_each(|(reference, place)| choose_map(&mut ruleset, &reference, place));
            Ok(ruleset)
        }
    }
}

/// Applies overrides, puts a named map in its place, and checks the whole.
pub(crate) fn settle<G: Recorded, S: AsRef<str>>(mut ruleset: Node, overrides: &[S]) -> Result<Arc<G::Rules>> {
    overrides::apply_all(&mut ruleset, "--set ", overrides)?;
    if G::MODE != "realm" && Mode::of(&ruleset) == Mode::Realm {
        return Err(Error::Input(
            "that is a ruleset of the realm, and this takes one of the battle, such as tactical".into(),
        ));
    }
    if let Value::Table(table) = &mut ruleset.value
        && G::MODE == "realm"
        && let Some(named) = table.get_mut("map")
        && let Some(reference) = named.text().filter(|reference| fold(reference) != GENERATED)
    {
        let mut map = MAPS.load_at(reference, &named.place)?;
        let name = Node { value: Value::Text(default_name(&map)), place: map.place.clone() };
        if let Value::Table(map) = &mut map.value {
            map.entry("name".into()).or_insert(name);
        }
        *named = map;
    }
    G::read_rules(&ruleset).map(Arc::new)
}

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
        Self::overridden::<&str>(RULESETS.resolve(Node::parse(text, &Place::start_of("ruleset"))?)?, &[])
    }

    /// The whole ruleset as TOML that needs no other file.
    pub fn to_toml(&self) -> String {
        to_toml(&self.document())
    }

    pub(crate) fn overridden<S: AsRef<str>>(node: Node, overrides: &[S]) -> Result<Self> {
        settle::<crate::games::battle::engine::Battle, S>(node, overrides).map(Arc::unwrap_or_clone)
    }
}
