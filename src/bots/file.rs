//! Bots from TOML files, shipped or the user's own.

use std::sync::Arc;

use super::Entrant;
use super::army::Recruiter;
use super::commander::{Commander, Tactician};
use super::greedy::Greedy;
use super::random::Random;
use crate::battle::Rules;
use crate::error::Result;
use crate::input::fields;
use crate::input::node::Node;
use crate::input::shelf::{Shelf, default_name};

pub(crate) const BOTS: Shelf = Shelf {
    noun: "bot",
    newest_format: 1,
    shipped: &[("random", include_str!("../../bots/random.toml")), ("greedy", include_str!("../../bots/greedy.toml"))],
};

impl Entrant {
    /// Loads a shipped bot by name, or a TOML file by path, to play by `rules`.
    pub fn load(reference: &str, rules: &Arc<Rules>) -> Result<Self> {
        Self::read(&BOTS.load(reference)?, rules)
    }

    fn read(node: &Node, rules: &Arc<Rules>) -> Result<Self> {
        fields::read(node, "the bot", |fields| {
            fields.skip_rest(&["format", "extends"]);
            let name = fields.optional_name("name").map_or_else(|| default_name(node), str::to_owned);
            let about = fields.optional_text("about").unwrap_or_default().to_owned();
            let recruiter = fields.optional_table("army", |fields| Recruiter::read(fields, rules)).unwrap_or_default();
            let mut entrant =
                match fields.table("tactics", |fields| fields.choice("kind", &["random", "greedy"])).flatten() {
                    Some("random") => built_in(name, recruiter, || Random),
                    _ => built_in(name, recruiter, Greedy::default),
                };
            entrant.about = about;
            entrant.settings = node.to_json(&["name", "about"]);
            entrant
        })
    }
}

fn built_in<T: Tactician + 'static>(
    name: String,
    recruiter: Recruiter,
    tactician: impl Fn() -> T + Send + Sync + 'static,
) -> Entrant {
    Entrant::new(name, move |seat| Commander::new(recruiter.clone(), tactician(), seat))
}
