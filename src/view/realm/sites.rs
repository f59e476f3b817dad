//! Where a hero could go: the known sites, how far they are, and the odds against their guards.

use std::ops::ControlFlow;

use super::wording::{army_text, heading, labelled, object_text};
use crate::input::text::counted;
use crate::realm::View;
use crate::realm::army::Army;
use crate::realm::hero::Hero;
use crate::realm::lord::UNEXPLORED;
use crate::realm::path::Search;
use crate::view::prose::paragraph;

/// The battles that are imagined for the odds of one attack.
pub(super) const TRIALS: u64 = 5;

/// The name of the best place to explore from.
const FRONTIER: &str = "Frontier";

pub(crate) struct Place {
    pub(crate) cell: usize,
    pub(crate) name: String,
    /// In movement points.
    cost: u32,
}

/// What is worth a hero's visit and can be reached over explored ground, the nearest first.
pub(crate) fn nearest(view: View<'_>, hero: &Hero) -> Vec<Place> {
    let (laws, side, mut places) = (view.laws(), view.side(), Vec::new());
    let (sight, mut frontier) = (view.lord().figures(laws, hero).sight(laws), None);
    let rivals: Vec<usize> = view.rivals().map(|(rival, _)| rival.cell).collect();
    view.chart(hero).spread(&mut Search::default(), hero.cell, |cell, cost| {
        let name = match view.site(cell).filter(|site| site.owner != Some(side)) {
            Some(site) if site.kind.is_none() => Some("Enemy Castle"),
            _ if rivals.contains(&cell) => Some("Enemy Hero"),
            Some(site) => site.kind.and_then(|kind| {
                let (object, is_fresh) = (&laws.objects[kind], site.is_fresh(laws, side, hero, view.day()));
                ((is_fresh && object.can_be_visited()) || !site.guard.is_empty()).then(|| laws.objects.name(kind))
            }),
            None => None,
        };
        places.extend(name.map(|name| Place { cell, name: name.into(), cost }));
        if cost > 0 && view.borders_unexplored(cell) && view.site(cell).is_none() && !rivals.contains(&cell) {
            let disc = view.grid().disc(cell, sight).flatten();
            let unseen = disc.filter(|&near| view.lord().known[near] == UNEXPLORED).count() as i64;
            // What it would uncover for its way, with half a day added so that one step does not always win.
            frontier =
                frontier.max(Some((unseen * 1_000_000 / (i64::from(cost) + hero.days_movement / 2 + 1), cost, cell)));
        }
        ControlFlow::Continue(())
    });
    places.extend(frontier.map(|(_, cost, cell)| Place { cell, name: FRONTIER.into(), cost }));
    places.sort_by_key(|place| place.cost);
    places
}

/// When a hero would arrive, after a way of this cost.
pub(super) fn arrival(hero: &Hero, cost: u32) -> String {
    match (i64::from(cost) - hero.movement + hero.days_movement - 1) / hero.days_movement.max(1) {
        ..=0 => "today".into(),
        days => counted(days, "day"),
    }
}

/// The armies that an attack on a cell would meet.
pub(super) fn defenders(view: View<'_>, cell: usize) -> Vec<&Army> {
    let rival = view.rivals().find(|(rival, _)| rival.cell == cell).map(|(rival, _)| &rival.army);
    let guard = view.site(cell).filter(|site| site.owner != Some(view.side())).map(|site| &site.guard);
    rival.into_iter().chain(guard).filter(|army| !army.is_empty()).collect()
}

/// Of [`TRIALS`] attacks left to `Auto`, those won, and the mean loss in gold.
pub(super) fn odds(view: View<'_>, hero: &Hero, cell: usize) -> Option<(u64, i64)> {
    let index = view.lord().hero_on(hero.cell).filter(|_| !hero.army.is_empty())?;
    let trials: Vec<_> = (0..TRIALS).map(|seed| view.forecast(index, cell, seed)).collect::<Option<_>>()?;
    let losses: i64 = trials.iter().map(|trial| trial.losses).sum();
    Some((trials.iter().filter(|trial| trial.is_won).count() as u64, losses / TRIALS as i64))
}

fn prospect(view: View<'_>, hero: &Hero, cell: usize) -> String {
    let (laws, defenders) = (view.laws(), defenders(view, cell));
    if defenders.is_empty() {
        return match view.site(cell).and_then(|site| site.kind) {
            Some(kind) => object_text(laws, &laws.objects[kind], true),
            None if view.site(cell).is_some() || view.rivals().any(|(rival, _)| rival.cell == cell) => {
                "undefended".into()
            }
            None => "the edge of the unexplored".into(),
        };
    }
    let verdict = match odds(view, hero, cell) {
        Some((TRIALS, 0)) => "safe".into(),
        Some((TRIALS, losses)) => format!("win, -{losses} gold"),
        Some((1.., _)) => "risky".into(),
        _ => "too strong".into(),
    };
    format!("{}: {verdict}", defenders.iter().map(|army| army_text(laws, army)).collect::<Vec<_>>().join(", "))
}

/// A line for each of the `most` nearest.
pub(super) fn list(view: View<'_>, hero: &Hero, most: usize) -> String {
    let places = nearest(view, hero);
    let rows = places.iter().take(most).map(|place| {
        let spot = view.grid().spot(place.cell);
        let label = format!("{:>2} {:<2} {}", spot.x, spot.y, place.name);
        (label, format!("{:<6}  {}", arrival(hero, place.cost), prospect(view, hero, place.cell)))
    });
    if places.is_empty() { paragraph("No known site within reach is left to visit.") } else { labelled(rows) }
}

pub(crate) fn screen(view: View<'_>, room: usize) -> String {
    let Some(hero) = view.lord().current() else { return paragraph("You have no hero; a tavern can Hire one.") };
    let title = heading(&format!("From {}, the nearest first", view.grid().spot(hero.cell)));
    title
        + &list(view, hero, room.saturating_sub(6).clamp(5, 30))
        + &paragraph(
            "Odds are for this army under Auto, with the gold's worth that it would lose. Look X Y tells more, and Go X Y sets out.",
        )
}
