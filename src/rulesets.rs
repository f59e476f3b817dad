//! Loading rulesets: the shipped ones, files, and overrides.

use crate::battle::Rules;
use crate::battle::rules::FORMAT;
use crate::error::Result;
use crate::input::node::{Node, Place};
use crate::input::overrides;
use crate::input::shelf::Shelf;
use crate::input::toml_out::to_toml;

pub(crate) const DEFAULT_RULES: &str = "classic";

pub(crate) const RULESETS: Shelf = Shelf {
    noun: "ruleset",
    newest_format: FORMAT,
    shipped: &[
        ("classic", include_str!("../configs/classic.toml")),
        ("tactical", include_str!("../configs/tactical.toml")),
    ],
};

impl Rules {
    /// Loads a shipped ruleset by name, or a TOML file by path.
    pub fn load(reference: &str) -> Result<Self> {
        Self::load_with::<&str>(reference, &[])
    }

    /// As [`Rules::load`], with overrides such as `units.Archer.price=55`.
    pub fn load_with<S: AsRef<str>>(reference: &str, overrides: &[S]) -> Result<Self> {
        Self::overridden(RULESETS.load(reference)?, overrides)
    }

    /// Reads a ruleset from TOML text, which may extend a shipped ruleset or a file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::read(&RULESETS.resolve(Node::parse(text, &Place::start_of("ruleset"))?)?)
    }

    /// The whole ruleset as TOML that needs no other file.
    pub fn to_toml(&self) -> String {
        to_toml(&self.document())
    }

    pub(crate) fn overridden<S: AsRef<str>>(mut node: Node, overrides: &[S]) -> Result<Self> {
        overrides::apply_all(&mut node, "--set ", overrides)?;
        Self::read(&node)
    }
}
