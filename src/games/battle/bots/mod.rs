//! The `[army]` and `[tactics]` of a bot's file.

pub(crate) mod army;
pub(crate) mod commander;
pub(crate) mod drafted;
pub(crate) mod random;
pub(crate) mod search;

use std::sync::Arc;

use self::army::Recruiter;
use self::commander::{Commander, Tactician};
use self::random::Random;
use self::search::{Search, Weights};
use super::engine::Rules;
use super::engine::autopilot::Autopilot;
use crate::core::input::fields::Fields;
use crate::harness::bots::Entrant;

const MOST_NODES: u32 = 1_000_000_000;

/// The `[tactics]` table.
#[derive(Clone, Copy)]
pub(crate) struct Tactics {
    pub(crate) kind: &'static str,
    nodes: u32,
    weights: Weights,
}

impl Tactics {
    pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
        let tactics = fields.table("tactics", |fields| {
            let kind = fields.choice("kind", &["random", "greedy", "search"]);
            if kind.is_some_and(|kind| kind != "search") {
                fields.not_applicable(&["nodes", "weights"], "kind", "search");
            }
            let nodes = fields.optional_number("nodes", 1..=MOST_NODES).unwrap_or(8000);
            let weights = fields.optional_table("weights", Weights::read).unwrap_or_else(Weights::standard);
            Self { kind: kind.unwrap_or("greedy"), nodes, weights }
        });
        tactics.unwrap_or(Self { kind: "greedy", nodes: 1, weights: Weights::standard() })
    }

    pub(crate) fn tactician(self) -> Box<dyn Tactician> {
        match self.kind {
            "search" => Box::new(Search::new(self.nodes, self.weights)),
            "random" => Box::new(Random),
            _ => Box::new(Autopilot::default()),
        }
    }
}

pub(crate) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>, name: String) -> Entrant {
    let recruiter = fields.optional_table("army", |fields| Recruiter::read(fields, rules)).unwrap_or_default();
    match Tactics::read(fields) {
        Tactics { kind: "search", nodes, weights } => entrant(name, recruiter, move || Search::new(nodes, weights)),
        Tactics { kind: "random", .. } => entrant(name, recruiter, || Random),
        _ => entrant(name, recruiter, Autopilot::default),
    }
}

fn entrant<T: Tactician + 'static>(
    name: String,
    recruiter: Recruiter,
    tactician: impl Fn() -> T + Send + Sync + 'static,
) -> Entrant {
    Entrant::new(name, move |seat| Commander::new(recruiter.clone(), tactician(), seat))
}
