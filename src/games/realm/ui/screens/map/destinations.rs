//! The places that a hero could usefully go to, and how long the way is.

use std::ops::ControlFlow;

use super::site_interest::{is_worth_a_visit, leads_elsewhere};
use crate::core::prose::counted;
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::{CellId, PathSearch};

/// The name of the best place to explore from.
pub(super) const FRONTIER: &str = "Frontier";
/// The name of the nearest place to land.
pub(super) const SHORE: &str = "Shore";
pub(crate) const BOAT: &str = "Boat";

pub(crate) struct Destination<'a> {
    pub(crate) cell: CellId,
    /// As `Go` takes it.
    pub(crate) name: &'a str,
    /// Of the way there, in movement points.
    pub(super) cost: u32,
}

/// A cell at the edge of the fog. The greatest is the best to explore from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FrontierCandidate {
    score: i64,
    cost: u32,
    cell: CellId,
}

/// What is worth a hero's visit and can be reached over explored ground, the nearest first.
pub(crate) fn destinations<'a>(view: View<'a>, hero: &Hero) -> Vec<Destination<'a>> {
    let rules = view.rules();
    let pathfinder = view.pathfinder(hero);
    let sight = view.lord().heroes.stats(rules, hero).sight(rules);
    let rival_cells: Vec<CellId> = view.rivals().map(|(rival, _)| rival.cell).collect();
    let mut destinations = Vec::new();
    let mut best_frontier = None;
    let mut needs_shore = hero.is_afloat;
    pathfinder.visit_reachable(&mut PathSearch::default(), hero.cell, |cell, cost| {
        let site = view.site(cell);
        let has_rival = rival_cells.contains(&cell);
        let name = match site {
            Some(site) if site.kind.is_none() && site.owner != Some(view.side()) => Some("Enemy Castle"),
            _ if has_rival => Some("Enemy Hero"),
            Some(site) if is_worth_a_visit(view, hero, site) && (cost > 0 || leads_elsewhere(view, site)) => {
                site.kind.map(|kind| rules.objects.name(kind))
            }
            None if needs_shore && pathfinder.is_shore(cell) && view.lord().heroes.hero_on(cell).is_none() => {
                needs_shore = false;
                Some(SHORE)
            }
            _ if !hero.is_afloat && view.boats().any(|boat| boat == cell) => Some(BOAT),
            _ => None,
        };
        if let Some(name) = name {
            destinations.push(Destination { cell, name, cost });
        }
        if cost > 0 && view.borders_unexplored(cell) && site.is_none() && !has_rival {
            let score = exploration_score(view, hero, sight, cell, cost);
            best_frontier = best_frontier.max(Some(FrontierCandidate { score, cost, cell }));
        }
        ControlFlow::Continue(())
    });
    if let Some(FrontierCandidate { cost, cell, .. }) = best_frontier {
        destinations.push(Destination { cell, name: FRONTIER, cost });
    }
    destinations.sort_by_key(|destination| destination.cost);
    destinations
}

/// How many cells a hero would uncover from `cell`, for each point of movement that it spends to get there.
fn exploration_score(view: View<'_>, hero: &Hero, sight: i64, cell: CellId, cost: u32) -> i64 {
    /// Keeps the precision of the integer division.
    const SCALE: i64 = 1_000_000;
    let uncovered = view.grid().disc(cell, sight).flatten().filter(|&near| !view.is_explored(near)).count() as i64;
    // Half a day is added to every way, or a single step would always win.
    let movement = i64::from(cost) + hero.days_movement / 2 + 1;
    uncovered * SCALE / movement
}

/// When a hero would arrive, by a way of this cost.
pub(super) fn arrival_text(hero: &Hero, cost: u32) -> String {
    let beyond_today = i64::from(cost) - hero.movement;
    let days = (beyond_today + hero.days_movement - 1) / hero.days_movement.max(1);
    if days > 0 { counted(days, "day") } else { "today".into() }
}
