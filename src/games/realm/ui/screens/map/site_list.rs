//! Where a hero could go: the known sites, how far they are, and the odds against their guards.

use std::ops::ControlFlow;

use unicode_width::UnicodeWidthStr;

use super::site_interest::{is_kept, is_worth_a_visit, leads_on};
use crate::core::input::text::counted;
use crate::core::prose::{WIDTH, paragraph};
use crate::games::realm::engine::View;
use crate::games::realm::engine::fights::Forecast;
use crate::games::realm::engine::heroes::{Army, Hero, HeroIndex};
use crate::games::realm::engine::map::{CellId, PathSearch};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::COLOURS;
use crate::games::realm::ui::screens::objects::object_card::is_coloured;
use crate::games::realm::ui::screens::objects::object_summary::gist;
use crate::games::realm::ui::screens::wording::{WIDEST_LABEL, army_text, heading, keepers_text, labelled};

/// The battles that are imagined for the odds of one attack.
pub(crate) const TRIALS: u64 = 5;

/// The name of the best place to explore from.
const FRONTIER: &str = "Frontier";
pub(crate) const BOAT: &str = "Boat";
/// The nearest place to land.
const SHORE: &str = "Shore";

pub(crate) struct Place {
    pub(crate) cell: CellId,
    pub(crate) name: String,
    /// In movement points.
    cost: u32,
}

/// What is worth a hero's visit and can be reached over explored ground, the nearest first.
pub(crate) fn nearest(view: View<'_>, hero: &Hero) -> Vec<Place> {
    let (rules, side, mut places) = (view.rules(), view.side(), Vec::new());
    let (sight, mut frontier) = (view.lord().heroes.stats(rules, hero).sight(rules), None);
    let rivals: Vec<CellId> = view.rivals().map(|(rival, _)| rival.cell).collect();
    let (chart, mut seeks_shore) = (view.pathfinder(hero), hero.is_afloat);
    chart.spread(&mut PathSearch::default(), hero.cell, |cell, cost| {
        let name = match view.site(cell) {
            Some(site) if site.kind.is_none() && site.owner != Some(side) => Some("Enemy Castle"),
            _ if rivals.contains(&cell) => Some("Enemy Hero"),
            Some(site) if is_worth_a_visit(view, hero, site) && (cost > 0 || leads_on(view, site)) => {
                site.kind.map(|kind| rules.objects.name(kind))
            }
            None if seeks_shore && chart.is_shore(cell) && view.lord().heroes.index_on(cell).is_none() => {
                seeks_shore = false;
                Some(SHORE)
            }
            _ => (!hero.is_afloat && view.boats().any(|boat| boat == cell)).then_some(BOAT),
        };
        places.extend(name.map(|name| Place { cell, name: name.into(), cost }));
        if cost > 0 && view.borders_unexplored(cell) && view.site(cell).is_none() && !rivals.contains(&cell) {
            let disc = view.grid().disc(cell, sight).flatten();
            let unseen = disc.filter(|&near| !view.lord().fog.is_explored(near)).count() as i64;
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
pub(crate) fn arrival(hero: &Hero, cost: u32) -> String {
    match (i64::from(cost) - hero.movement + hero.days_movement - 1) / hero.days_movement.max(1) {
        ..=0 => "today".into(),
        days => counted(days, "day"),
    }
}

/// The armies that an attack on a cell would meet.
pub(crate) fn defenders(view: View<'_>, cell: CellId) -> Vec<&Army> {
    let rival = view.rivals().find(|(rival, _)| rival.cell == cell).map(|(rival, _)| &rival.army);
    let guard = view.site(cell).filter(|site| site.owner != Some(view.side())).map(|site| &site.guard);
    rival.into_iter().chain(guard).filter(|army| !army.is_empty()).collect()
}

/// Of [`TRIALS`] attacks left to `Auto`, those won, and the mean loss in gold.
pub(crate) type Odds = Option<(u64, i64)>;

fn tried(view: View<'_>, hero: &Hero, forecast: impl Fn(HeroIndex, u64) -> Option<Forecast>) -> Odds {
    let index = view.lord().heroes.index_on(hero.cell).filter(|_| !hero.army.is_empty())?;
    let trials: Vec<_> = (0..TRIALS).map(|seed| forecast(index, seed)).collect::<Option<_>>()?;
    let losses: i64 = trials.iter().map(|trial| trial.losses).sum();
    Some((trials.iter().filter(|trial| trial.is_won).count() as u64, losses / TRIALS as i64))
}

pub(crate) fn odds(view: View<'_>, hero: &Hero, cell: CellId) -> Odds {
    tried(view, hero, |index, seed| view.forecast(index, cell, seed))
}

/// Only against keepers that have been counted.
pub(crate) fn keepers_odds(view: View<'_>, hero: &Hero, site: &Site) -> Odds {
    let keepers = view.keepers(site).filter(|keepers| !keepers.is_empty())?;
    tried(view, hero, |index, seed| view.forecast_inside(index, site.cell, keepers, seed))
}

pub(crate) fn verdict(odds: Odds) -> String {
    match odds {
        Some((TRIALS, 0)) => "safe".into(),
        Some((TRIALS, losses)) => format!("win, -{losses} gold"),
        Some((1.., _)) => "risky".into(),
        _ => "too strong".into(),
    }
}

/// What an unguarded object holds, in about `width` columns.
fn contents(view: View<'_>, hero: &Hero, site: &Site, width: usize) -> Option<String> {
    let (rules, kind) = (view.rules(), site.kind?);
    let stock = view.stock(site).iter().filter(|kind| kind.1 > 0);
    let stock: Vec<String> = stock.map(|&(unit, left)| format!("{left} {}", rules.battle[unit].name)).collect();
    let start = match view.keepers(site) {
        Some(keepers) if !keepers.is_empty() => {
            return Some(format!(
                "{} inside: {}",
                keepers_text(rules, keepers),
                verdict(keepers_odds(view, hero, site))
            ));
        }
        _ if is_kept(view, site) => "keepers; ".into(),
        _ if !stock.is_empty() => return Some(format!("{} to recruit", stock.join(", "))),
        _ if is_coloured(rules, kind) => format!("{}; ", COLOURS[usize::from(site.colour)]),
        _ => String::new(),
    };
    Some(format!("{start}{}", gist(rules, &rules.objects[kind], view.script(site), width.saturating_sub(start.len()))))
}

fn prospect(view: View<'_>, hero: &Hero, place: &Place, width: usize) -> String {
    let (rules, defenders) = (view.rules(), defenders(view, place.cell));
    if !defenders.is_empty() {
        let armies: Vec<String> = defenders.iter().map(|army| army_text(rules, army)).collect();
        return format!("{}: {}", armies.join(", "), verdict(odds(view, hero, place.cell)));
    }
    let plain = match place.name.as_str() {
        BOAT => "go there to board it",
        SHORE => "the nearest place to land",
        FRONTIER => "the edge of the unexplored",
        _ => "undefended",
    };
    view.site(place.cell).and_then(|site| contents(view, hero, site, width)).unwrap_or(plain.into())
}

/// The `most` nearest, or as many as `room` lines hold.
pub(crate) fn list(view: View<'_>, hero: &Hero, most: usize, room: usize) -> String {
    const INDENTS: usize = 12;
    let places = nearest(view, hero);
    if places.is_empty() && room > 0 {
        return paragraph("No known site within reach is left to visit.");
    }
    let row = |place: &Place| {
        let spot = view.grid().spot(place.cell);
        let label = format!("{:>2} {:<2} {}", spot.x, spot.y, place.name);
        let width = (WIDTH - INDENTS).saturating_sub(label.width().max(WIDEST_LABEL));
        (label, format!("{:<6}  {}", arrival(hero, place.cost), prospect(view, hero, place, width)))
    };
    let rows: Vec<_> = places.iter().take(most.min(room)).map(row).collect();
    let mut lists = (1..=rows.len()).rev().map(|count| labelled(rows[..count].iter().cloned()));
    lists.find(|list| list.lines().count() <= room).unwrap_or_default()
}

pub(crate) fn screen(view: View<'_>, room: usize) -> String {
    let Some(hero) = view.lord().heroes.current() else { return paragraph("You have no hero; a tavern can Hire one.") };
    let title = heading(&format!("From {}, the nearest first", view.grid().spot(hero.cell)));
    title
        + &list(view, hero, 30, room.saturating_sub(3).max(5))
        + &paragraph(
            "Odds are for this army under Auto, with the gold's worth that it would lose. Look X Y tells more, and Go X Y sets out.",
        )
}
