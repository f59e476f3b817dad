//! The screen of a day: the stock, the map around the hero, where to go, and the news.

use anstyle::{AnsiColor, Style};

use super::layout::{Verbosity, first_that_fits, hanging_paragraph, line_count, lines_left};
use super::map::{drawing, site_list};
use super::objects::visit::visit_panel;
use super::simulation::bounties;
use super::wording::{NO_HERO, army_text};
use super::{hero_screen, ledger};
use crate::core::prose::{counted, paragraph};
use crate::games::battle::ui::screens::board::side_style;
use crate::games::realm::engine::View;
use crate::games::realm::engine::calendar::week_of;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::rules::Resource;

const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const FIRST_TIP: &str = "Try Buy, Build, Go X Y, or Hint. Pass ends the day, and Help tells the rest.";

/// The map keeps this many rows, however long the text below it is.
const LEAST_MAP_ROWS: usize = 5;
const MOST_MAP_ROWS: usize = 11;
const MOST_MAP_ROWS_IF_TALL: usize = 15;
/// A terminal with more lines than this is tall.
const TALL_TERMINAL: usize = 32;
/// The lines that are kept free for the news.
const NEWS_LINES: usize = 2;
const LEAST_SITES: usize = 2;
const MOST_SITES: usize = 6;

/// For the lord whose turn it is.
pub(crate) fn for_player(view: View<'_>, name: &str, news: &[String], max_lines: usize) -> String {
    let heroes = view.lord().heroes;
    if let Some(hero) = heroes.undecided() {
        return with_level_up(view, name, news, &heroes[hero], max_lines);
    }
    match heroes.current().and_then(|hero| visit_panel(view, hero, Verbosity::Brief)) {
        Some(panel) => with_visit_panel(view, name, news, panel, max_lines),
        None => with_site_list(view, name, news, max_lines),
    }
}

/// For someone who watches a log: the day as its lord sees it, without the advice.
pub(crate) fn for_spectator(view: View<'_>, name: &str, news: &[String], max_lines: usize) -> String {
    let top = status_and_map(view, name, max_lines, NEWS_LINES);
    let news = latest_news(news, lines_left(max_lines, &top));
    top + &news
}

fn with_level_up(view: View<'_>, name: &str, news: &[String], hero: &Hero, max_lines: usize) -> String {
    let status = status(view, name);
    let choice = hero_screen::level_up_choice(view, hero);
    let news = latest_news(news, lines_left(max_lines, &format!("{status}\n{choice}")));
    format!("{status}{news}\n{choice}")
}

fn with_visit_panel(view: View<'_>, name: &str, news: &[String], panel: String, max_lines: usize) -> String {
    let lines_below = line_count(&panel) + line_count(&latest_news(news, NEWS_LINES));
    let top = status_and_map(view, name, max_lines, lines_below);
    let free_lines = lines_left(max_lines, &top);
    let news = latest_news(news, lines_left(free_lines, &panel));
    let panel = shortened_panel(panel, lines_left(free_lines, &news));
    top + &news + &panel
}

fn with_site_list(view: View<'_>, name: &str, news: &[String], max_lines: usize) -> String {
    let mut screen = status_and_map(view, name, max_lines, LEAST_SITES + NEWS_LINES);
    let free_lines = lines_left(max_lines, &screen);
    let mut news = news.to_vec();
    if view.day() == 1 && view.commands_today() <= 1 {
        news.push(FIRST_TIP.into());
    }
    let news = latest_news(&news, free_lines.saturating_sub(LEAST_SITES));
    if let Some(hero) = view.lord().heroes.current() {
        screen += &site_list::nearest_sites(view, hero, MOST_SITES, lines_left(free_lines, &news));
    }
    screen + &news
}

/// The top of the screen. The map shrinks to leave `lines_below` free.
fn status_and_map(view: View<'_>, name: &str, max_lines: usize, lines_below: usize) -> String {
    const COLUMN_NUMBER_LINES: usize = 1;
    let status = status(view, name);
    let heroes = hero_lines(view) + &bounties::status_line(view);
    let other_lines = line_count(&status) + COLUMN_NUMBER_LINES + line_count(&heroes) + lines_below;
    let most_rows = if max_lines > TALL_TERMINAL { MOST_MAP_ROWS_IF_TALL } else { MOST_MAP_ROWS };
    let map_rows = max_lines.saturating_sub(other_lines).clamp(LEAST_MAP_ROWS, most_rows);
    status + &drawing::small_map(view, drawing::focus(view), map_rows) + &heroes
}

fn styled_paragraph(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}\n", paragraph(text).trim_end())
}

/// The date, the stock, and any warning about the upkeep.
fn status(view: View<'_>, name: &str) -> String {
    let day = view.day();
    let last_day = view.rules().general.max_days;
    let title = format!("Day {day} of {last_day}, week {}. {name}.{}", week_of(day), ledger::next_bill_text(view));

    let stock = view.lord().economy.stock;
    let mut resources = format!("{} gold", stock[Resource::Gold]);
    for (resource, amount) in stock.entries() {
        if resource != Resource::Gold {
            resources += &format!(", {amount} {}", resource.key());
        }
    }

    let mut status = styled_paragraph(side_style(view.side()), &title) + &paragraph(&resources);
    if let Some(warning) = ledger::upkeep_warning(view) {
        status += &styled_paragraph(WARNING, &warning);
    }
    status
}

/// The current hero with its army, and then the others.
fn hero_lines(view: View<'_>) -> String {
    let rules = view.rules();
    let heroes = view.lord().heroes;
    let Some(current) = heroes.current() else { return paragraph(NO_HERO) };

    let tired = if current.fatigue_percent > 0 { ", tired" } else { "" };
    let army = army_text(rules, &current.army);
    let mut line = format!("{}/{}{tired}: {army}.", hero_and_movement(view, current), current.days_movement);
    if let Some(site) = view.site(current.cell)
        && site.owner == Some(view.side())
        && !site.guard.is_empty()
    {
        line += &format!(" Garrison: {}.", army_text(rules, &site.guard));
    }

    let mut lines = hanging_paragraph(&line);
    let others = heroes.iter().filter(|hero| hero.number != current.number);
    let others: Vec<String> = others.map(|hero| hero_and_movement(view, hero)).collect();
    if !others.is_empty() {
        lines += &hanging_paragraph(&format!("Next: {}.", others.join("; ")));
    }
    lines
}

fn hero_and_movement(view: View<'_>, hero: &Hero) -> String {
    let class = &view.rules().battle[hero.class].name;
    let afloat = if hero.is_afloat { " afloat" } else { "" };
    format!("{class}{afloat} at {}, movement {}", view.grid().spot(hero.cell), hero.movement)
}

fn shortened_panel(panel: String, max_lines: usize) -> String {
    if line_count(&panel) <= max_lines {
        return panel;
    }
    let start: String = panel.split_inclusive('\n').take(max_lines.saturating_sub(1)).collect();
    start + "  Look shows the rest.\n"
}

/// As many of the last sentences as fit, and always the very last.
fn latest_news(news: &[String], max_lines: usize) -> String {
    let without_first = |skipped: usize| {
        let sentences = news[skipped..].join(" ");
        if skipped == 0 {
            paragraph(&sentences)
        } else {
            paragraph(&format!("({} before; Last tells all) {sentences}", counted(skipped, "event")))
        }
    };
    first_that_fits((0..news.len()).map(without_first), max_lines)
}
