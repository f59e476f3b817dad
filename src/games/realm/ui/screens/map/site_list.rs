//! The list of a hero's destinations: how far each is, and what awaits there.

use unicode_width::UnicodeWidthStr;

use super::destinations::{BOAT, Destination, FRONTIER, SHORE, arrival_text, destinations};
use super::odds::{defenders, odds_against_defenders, odds_against_keepers, odds_text};
use super::site_interest::may_have_keepers;
use crate::core::prose::{WIDTH, paragraph};
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{COLOURS, ObjectId};
use crate::games::realm::ui::screens::layout::{LabelledRow, WIDEST_LABEL, heading, labelled, line_count, row};
use crate::games::realm::ui::screens::objects::object_card::colour_matters;
use crate::games::realm::ui::screens::objects::object_summary::object_summary;
use crate::games::realm::ui::screens::wording::{NO_HERO, army_text, keepers_text};

pub(crate) fn sites_screen(view: View<'_>, max_lines: usize) -> String {
    const MOST_SITES: usize = 30;
    const LEAST_LIST_LINES: usize = 5;
    /// For the heading and the advice.
    const OTHER_LINES: usize = 3;
    let Some(hero) = view.lord().heroes.current() else { return paragraph(NO_HERO) };
    heading(&format!("From {}, the nearest first", view.grid().spot(hero.cell)))
        + &nearest_sites(view, hero, MOST_SITES, max_lines.saturating_sub(OTHER_LINES).max(LEAST_LIST_LINES))
        + &paragraph(
            "Odds are for this army under Auto, with the gold's worth that it would lose. Look X Y tells more, and \
             Go X Y sets out.",
        )
}

pub(crate) fn nearest_sites(view: View<'_>, hero: &Hero, most_sites: usize, max_lines: usize) -> String {
    let destinations = destinations(view, hero);
    if destinations.is_empty() && max_lines > 0 {
        return paragraph("No known site within reach is left to visit.");
    }
    let nearest = destinations.iter().take(most_sites.min(max_lines));
    let rows: Vec<LabelledRow> = nearest.map(|destination| destination_row(view, hero, destination)).collect();
    // A row may take several lines.
    let mut lists = (1..=rows.len()).rev().map(|count| labelled(rows[..count].to_vec()));
    lists.find(|list| line_count(list) <= max_lines).unwrap_or_default()
}

fn destination_row(view: View<'_>, hero: &Hero, destination: &Destination<'_>) -> LabelledRow {
    /// For the time of arrival, and the gaps before and after the label.
    const OTHER_COLUMNS: usize = 12;
    let spot = view.grid().spot(destination.cell);
    let label = format!("{:>2} {:<2} {}", spot.x, spot.y, destination.name);
    let width = (WIDTH - OTHER_COLUMNS).saturating_sub(label.width().max(WIDEST_LABEL));
    let arrival = arrival_text(hero, destination.cost);
    row(label, format!("{arrival:<6}  {}", what_awaits(view, hero, destination, width)))
}

fn what_awaits(view: View<'_>, hero: &Hero, destination: &Destination<'_>, width: usize) -> String {
    let defenders = defenders(view, destination.cell);
    if !defenders.is_empty() {
        let armies: Vec<String> = defenders.iter().map(|army| army_text(view.rules(), army)).collect();
        return format!("{}: {}", armies.join(", "), odds_text(odds_against_defenders(view, hero, destination.cell)));
    }
    if let Some(site) = view.site(destination.cell)
        && let Some(kind) = site.kind
    {
        return object_contents(view, hero, site, kind, width);
    }
    match destination.name {
        BOAT => "go there to board it".into(),
        SHORE => "the nearest place to land".into(),
        FRONTIER => "the edge of the unexplored".into(),
        _ => "undefended".into(),
    }
}

/// What an unguarded object holds, in about `width` columns.
fn object_contents(view: View<'_>, hero: &Hero, site: &Site, kind: ObjectId, width: usize) -> String {
    let rules = view.rules();
    if let Some(keepers) = view.keepers(site)
        && !keepers.is_empty()
    {
        return format!(
            "{} inside: {}",
            keepers_text(rules, keepers),
            odds_text(odds_against_keepers(view, hero, site))
        );
    }
    let in_stock = view.stock(site).iter().filter(|stock| stock.left > 0);
    let recruits: Vec<String> =
        in_stock.map(|stock| format!("{} {}", stock.left, rules.battle[stock.unit].name)).collect();
    let prefix = if may_have_keepers(view, site) {
        "keepers; ".into()
    } else if !recruits.is_empty() {
        return format!("{} to recruit", recruits.join(", "));
    } else if colour_matters(rules, kind) {
        format!("{}; ", COLOURS[usize::from(site.colour)])
    } else {
        String::new()
    };
    let summary = object_summary(rules, &rules.objects[kind], view.script(site), width.saturating_sub(prefix.len()));
    prefix + &summary
}
