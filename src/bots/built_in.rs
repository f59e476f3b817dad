//! The `[army]` and `[tactics]` of a bot's file, and the files that are shipped.

use std::sync::Arc;

use super::Entrant;
use super::army::Recruiter;
use super::commander::{Commander, Tactician};
use super::greedy::Greedy;
use super::random::Random;
use super::search::{Search, Weights};
use crate::battle::Rules;
use crate::input::fields::Fields;

pub(super) const SHIPPED: &[(&str, &str)] = &[
    ("random", include_str!("../../bots/random.toml")),
    ("greedy", include_str!("../../bots/greedy.toml")),
    ("search-fast", include_str!("../../bots/search-fast.toml")),
    ("search", include_str!("../../bots/search.toml")),
    ("search-deep", include_str!("../../bots/search-deep.toml")),
    ("rusher", include_str!("../../bots/rusher.toml")),
    ("skirmisher", include_str!("../../bots/skirmisher.toml")),
    ("caster", include_str!("../../bots/caster.toml")),
];

const MOST_NODES: u32 = 1_000_000_000;

pub(super) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>, name: String) -> Entrant {
    let recruiter = fields.optional_table("army", |fields| Recruiter::read(fields, rules)).unwrap_or_default();
    let tactics = fields.table("tactics", |fields| {
        let kind = fields.choice("kind", &["random", "greedy", "search"]);
        if kind.is_some_and(|kind| kind != "search") {
            fields.not_applicable(&["nodes", "weights"], "kind", "search");
        }
        let nodes = fields.optional_number("nodes", 1..=MOST_NODES).unwrap_or(8000);
        let weights = fields.optional_table("weights", Weights::read).unwrap_or_else(Weights::standard);
        Some((kind?, nodes, weights))
    });
    match tactics.flatten() {
        Some(("search", nodes, weights)) => entrant(name, recruiter, move || Search::new(nodes, weights)),
        Some(("random", ..)) => entrant(name, recruiter, || Random),
        _ => entrant(name, recruiter, Greedy::default),
    }
}

fn entrant<T: Tactician + 'static>(
    name: String,
    recruiter: Recruiter,
    tactician: impl Fn() -> T + Send + Sync + 'static,
) -> Entrant {
    Entrant::new(name, move |seat| Commander::new(recruiter.clone(), tactician(), seat))
}
