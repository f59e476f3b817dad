//! The screen of a day: the stock, the map around the hero, where to go, and the news.

use anstyle::{AnsiColor, Style};

use super::hero_screen;
use super::ledger;
use super::map::drawing;
use super::map::site_list;
use super::objects::visit;
use super::simulation::bounties;
use super::wording::army_text;
use crate::core::input::text::counted;
use crate::core::prose::{indented, paragraph};
use crate::games::battle::ui::screens::board::side_style;
use crate::games::realm::engine::View;
use crate::games::realm::engine::calendar::week_of;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::rules::Resource;

const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const FIRST_TIP: &str = "Try Buy, Build, Go X Y, or Hint. Pass ends the day, and Help tells the rest.";
/// The rows that the map keeps beside a long list of offers.
const LEAST_ROWS: usize = 5;
const NEWS_LINES: usize = 2;
const MOST_SITES: usize = 6;
const LEAST_SITES: usize = 2;

fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}\n", paragraph(text).trim_end())
}

fn status(view: View<'_>, name: &str) -> String {
    let (day, stock) = (view.day(), view.lord().economy.stock);
    let title = format!(
        "Day {day} of {}, week {}. {name}.{}",
        view.rules().general.max_days,
        week_of(day),
        ledger::next_bill(view)
    );
    let held = stock
        .entries()
        .filter(|entry| entry.0 != Resource::Gold)
        .map(|(ware, amount)| format!(", {amount} {}", ware.key()));
    styled(side_style(view.side()), &title)
        + &paragraph(&format!("{} gold{}", stock[Resource::Gold], held.collect::<String>()))
        + &ledger::warning(view).map(|warning| styled(WARNING, &warning)).unwrap_or_default()
}

fn heroes(view: View<'_>) -> String {
    let (rules, lord) = (view.rules(), view.lord());
    let Some(current) = lord.heroes.current() else { return paragraph("You have no hero; a tavern can Hire one.") };
    let brief = |hero: &Hero| {
        let afloat = if hero.is_afloat { " afloat" } else { "" };
        format!(
            "{}{afloat} at {}, movement {}",
            rules.battle[hero.class].name,
            view.grid().spot(hero.cell),
            hero.movement
        )
    };
    let garrison = view.site(current.cell).filter(|site| site.owner == Some(view.side()) && !site.guard.is_empty());
    let garrison = garrison.map(|site| format!(" Garrison: {}.", army_text(rules, &site.guard))).unwrap_or_default();
    let (tired, army) = (if current.fatigue_percent > 0 { ", tired" } else { "" }, army_text(rules, &current.army));
    let line = format!("{}/{}{tired}: {army}.{garrison}", brief(current), current.days_movement);
    let others: Vec<String> = lord.heroes.iter().filter(|hero| hero.number != current.number).map(brief).collect();
    let others = (!others.is_empty()).then(|| indented(&format!("Next: {}.", others.join("; ")), "", "  "));
    indented(&line, "", "  ") + &others.unwrap_or_default()
}

/// The map shrinks to leave `wanted` lines of the room.
fn overview(view: View<'_>, name: &str, room: usize, wanted: usize) -> String {
    let (status, heroes) = (status(view, name), heroes(view) + &bounties::line(view));
    let spare = room.saturating_sub(status.lines().count() + heroes.lines().count() + wanted + 1);
    let rows = spare.clamp(LEAST_ROWS, if room > 32 { 15 } else { 11 });
    status + &drawing::inset(view, drawing::focus(view), rows) + &heroes
}

/// The start of a panel, in `room` lines.
fn shortened(panel: String, room: usize) -> String {
    if panel.lines().count() <= room {
        return panel;
    }
    panel.split_inclusive('\n').take(room.saturating_sub(1)).collect::<String>() + "  Look shows the rest.\n"
}

/// The end of the news, in `room` lines.
fn latest(news: &[String], room: usize) -> String {
    let told = |skipped: usize| {
        let before = if skipped > 0 {
            format!("({} before; Last tells all) ", counted(skipped, "event"))
        } else {
            String::new()
        };
        paragraph(&(before + &news[skipped..].join(" ")))
    };
    let fitting = (0..news.len()).map(told).find(|text| text.lines().count() <= room);
    fitting.or(news.len().checked_sub(1).map(told)).unwrap_or_default()
}

pub(crate) fn for_player(view: View<'_>, name: &str, news: &[String], room: usize) -> String {
    let (lord, left) = (view.lord(), |used: &str| room.saturating_sub(used.lines().count()));
    if let Some(hero) = lord.heroes.undecided() {
        let (status, decision) = (status(view, name), hero_screen::decision(view, &lord.heroes[hero]));
        let news = latest(news, left(&format!("{status}\n{decision}")));
        return format!("{status}{news}\n{decision}");
    }
    let panel = lord.heroes.current().map(|hero| visit::panel(view, hero, false)).unwrap_or_default();
    if !panel.is_empty() {
        let screen = overview(view, name, room, panel.lines().count() + latest(news, NEWS_LINES).lines().count());
        let news = latest(news, left(&screen).saturating_sub(panel.lines().count()));
        let panel = shortened(panel, left(&screen).saturating_sub(news.lines().count()));
        return screen + &news + &panel;
    }
    let (screen, mut news) = (overview(view, name, room, LEAST_SITES + NEWS_LINES), news.to_vec());
    news.extend((view.day() == 1 && view.commands_today() <= 1).then(|| FIRST_TIP.into()));
    let news = latest(&news, left(&screen).saturating_sub(LEAST_SITES));
    let spare = left(&screen).saturating_sub(news.lines().count());
    screen
        + &lord.heroes.current().map(|hero| site_list::list(view, hero, MOST_SITES, spare)).unwrap_or_default()
        + &news
}

/// For someone who watches a log: the day as its lord sees it, without the advice.
pub(crate) fn for_onlooker(view: View<'_>, name: &str, news: &[String], room: usize) -> String {
    let screen = overview(view, name, room, NEWS_LINES);
    let news = latest(news, room.saturating_sub(screen.lines().count()));
    screen + &news
}
