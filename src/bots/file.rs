//! Bots from TOML files, shipped or the user's own.

use std::sync::Arc;

use super::external::{self, ProcessOptions};
use super::{Entrant, built_in};
use crate::battle::Rules;
use crate::error::Result;
use crate::input::fields;
use crate::input::node::Node;
use crate::input::overrides;
use crate::input::shelf::{Shelf, default_name};

pub(crate) const BOTS: Shelf = Shelf { noun: "bot", newest_format: 1, shipped: built_in::SHIPPED };

/// A bot as the command line names it: `BOT`, or `BOT:key=value:key=value` to change its settings.
pub(crate) struct BotReference<'a> {
    source: &'a str,
    overrides: Vec<&'a str>,
}

impl<'a> BotReference<'a> {
    pub(crate) fn parse(reference: &'a str) -> Self {
        // Only a colon before `key=` divides, so that paths and values may hold colons.
        let starts_override = |rest: &str| {
            rest.split_once('=').is_some_and(|(key, _)| !key.is_empty() && !key.contains([':', '/', '\\']))
        };
        let (mut source, mut overrides) = (reference.trim(), Vec::new());
        while let Some((colon, _)) =
            source.rmatch_indices(':').find(|&(colon, _)| starts_override(&source[colon + 1..]))
        {
            overrides.insert(0, &source[colon + 1..]);
            source = &source[..colon];
        }
        Self { source, overrides }
    }

    /// A spelling that works from any folder.
    pub(crate) fn lasting(&self) -> String {
        let path = std::path::absolute(self.source).ok().filter(|_| !BOTS.has(self.source));
        let source = path.map_or(self.source.into(), |path| path.display().to_string());
        [&[source.as_str()], &self.overrides[..]].concat().join(":")
    }
}

/// Whether a reference is to a shipped bot just as it is.
pub(crate) fn is_shipped(reference: &str) -> bool {
    BOTS.has(reference)
}

impl Entrant {
    /// Loads a shipped bot by name, or a TOML file by path, to play by `rules`.
    ///
    /// A file with a `command` runs that program, with the caller's rights. Its processes end when the entrant
    /// and its clones are dropped.
    pub fn load(reference: &str, rules: &Arc<Rules>) -> Result<Self> {
        Self::load_with(reference, rules, ProcessOptions::default())
    }

    pub(crate) fn load_with(reference: &str, rules: &Arc<Rules>, options: ProcessOptions) -> Result<Self> {
        let BotReference { source, overrides } = BotReference::parse(reference);
        let mut node = BOTS.load(source)?;
        overrides::apply_all(&mut node, &format!("{source}:"), &overrides)?;
        Self::read(&node, rules, options)
    }

    fn read(node: &Node, rules: &Arc<Rules>, options: ProcessOptions) -> Result<Self> {
        fields::read(node, "the bot", |fields| {
            fields.skip_rest(&["format", "extends"]);
            let name = fields.optional_name("name").map_or_else(|| default_name(node), str::to_owned);
            let about = fields.optional_text("about").unwrap_or_default().to_owned();
            let mut entrant = if external::describes_one(node) {
                external::read(fields, rules, name, options)
            } else {
                let mut entrant = built_in::read(fields, rules, name);
                entrant.settings = node.to_json(&["name", "about"]);
                entrant
            };
            entrant.about = about;
            entrant
        })
    }
}
