//! The screens that a person may ask for.

use super::fight;
use super::selection::as_shown;
use crate::core::game::Game;
use crate::core::game::words::{Verb, Words, is_blank, split_first};
use crate::core::input::names::unknown;
use crate::games::battle::ui::prompt::questions::{preview, show};
use crate::games::realm::engine::command::parse_spot;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::{Realm, View};
use crate::games::realm::ui::screens::castle;
use crate::games::realm::ui::screens::hero_screen;
use crate::games::realm::ui::screens::ledger;
use crate::games::realm::ui::screens::map::drawing;
use crate::games::realm::ui::screens::map::look;
use crate::games::realm::ui::screens::map::site_list;
use crate::games::realm::ui::screens::notes;
use crate::games::realm::ui::screens::reference::entries;
use crate::games::realm::ui::screens::reference::help;
use crate::games::realm::ui::screens::simulation::bounties;
use crate::games::realm::ui::screens::simulation::npcs;
use crate::games::realm::ui::screens::simulation::order_preview;
use crate::harness::Contest;
use crate::harness::play::Session;
use crate::harness::play::dialogue::Reply;
use crate::harness::play::playable::ScreenRequest;

pub(super) const VERBS: &[Verb] = &[
    Verb { word: "Help", example: "Help" },
    Verb { word: "Go", example: "Go 9 4" },
    Verb { word: "Next", example: "Next" },
    Verb { word: "Map", example: "Map 9 4" },
    Verb { word: "Sites", example: "Sites" },
    Verb { word: "Look", example: "Look 9 4" },
    Verb { word: "Ledger", example: "Ledger" },
    Verb { word: "Notes", example: "Notes" },
    Verb { word: "Bounties", example: "Bounties" },
    Verb { word: "Bounty", example: "Bounty 2" },
    Verb { word: "Adventurers", example: "Adventurers" },
    Verb { word: "Post", example: "Post" },
    Verb { word: "Hero", example: "Hero" },
    Verb { word: "Heroes", example: "Heroes" },
    Verb { word: "Castle", example: "Castle" },
    Verb { word: "Buy", example: "Buy" },
    Verb { word: "Build", example: "Build" },
    Verb { word: "Study", example: "Study" },
    Verb { word: "Forge", example: "Forge" },
    Verb { word: "Market", example: "Market" },
    Verb { word: "Show", example: "Show 0 2" },
    Verb { word: "Preview", example: "Preview Attack 2 3 At 4 3" },
    Verb { word: "Hint", example: "Hint" },
    Verb { word: "Last", example: "Last" },
    Verb { word: "Undo", example: "Undo" },
    Verb { word: "Quit", example: "Quit" },
];

pub(super) fn answer(
    session: &Session<Realm>,
    request: &ScreenRequest,
    mut words: Words<'_>,
    rest: &str,
) -> Result<Reply, String> {
    let (game, room) = (&*as_shown(session, request.side), request.max_lines);
    let view = game.view(request.side);
    let screen = match (words.verb(), fight(game, session.header.names())) {
        ("Help", _) => help::help(view),
        ("Look", _) if is_name(rest) => {
            let name = words.name("").unwrap_or(rest.trim());
            npcs::named(view, name).unwrap_or_else(|| entries::entry(view.rules(), name))?
        }
        ("Show" | "Look", Some((battle, names))) => return show(battle, names, words, rest),
        ("Preview", Some((battle, names))) => return preview(battle, names, &words, rest),
        (verb, _) if game.in_setup() => return Err(format!("{verb} shows nothing until the set-up is over")),
        ("Preview", None) => preview_order(game, view, rest)?,
        ("Bounties" | "Bounty" | "Adventurers" | "Post", _) if !view.rules().simulation.is_on => {
            return Err("this ruleset has no adventurers".into());
        }
        ("Bounties" | "Bounty", _) if is_blank(rest) => bounties::list(view),
        ("Bounties" | "Bounty", _) => {
            let number = words.number("the number of a bounty").map_err(|error| error.to_string())?;
            bounties::detail(view, number, if words.takes("All") { usize::MAX } else { room })?
        }
        ("Adventurers", _) => npcs::adventurers(view),
        ("Post", _) => order_preview::guide(view),
        ("Show" | "Look", None) if is_blank(rest) => look::look(view, view.grid().cell_at(drawing::focus(view)), room),
        ("Show" | "Look", None) => look::look(view, read_cell(view, &mut words)?, room),
        ("Notes", _) => notes::notes(view),
        ("Map", _) => map_screen(view, words, room)?,
        ("Sites", _) => site_list::screen(view, room),
        ("Ledger", _) => ledger::ledger(view),
        ("Hero" | "Heroes", _) if view.lord().heroes.is_empty() => {
            return Err("you have no hero; a tavern can Hire one".into());
        }
        ("Hero", _) => {
            view.lord().heroes.current().map(|hero| hero_screen::sheet(view, hero, room)).unwrap_or_default()
        }
        ("Heroes", _) => {
            view.lord().heroes.iter().map(|hero| hero_screen::sheet(view, hero, room)).collect::<Vec<_>>().join("\n")
        }
        ("Buy", _) => castle::recruits(view),
        ("Build", _) => castle::buildings(view, room),
        ("Study", _) => castle::studies(view, room),
        ("Forge", _) => castle::forge(view),
        ("Market", _) => castle::market(view),
        _ => castle::whole(view),
    };
    Ok(Reply::Screen(screen))
}

fn preview_order(game: &Realm, view: View<'_>, order: &str) -> Result<String, String> {
    const ORDERS: [&str; 4] = ["Post", "Raise", "Cancel", "Lodge"];
    let misuse = "Preview is for battles, and for Post, Raise, Cancel and Lodge; Look X Y tells the odds of an attack";
    if !ORDERS.iter().any(|verb| verb.eq_ignore_ascii_case(split_first(order).0)) {
        return Err(misuse.into());
    }
    let command = game.parse(order).map_err(|error| error.to_string())?;
    view.check(command).map_err(|refusal| refusal.to_string())?;
    order_preview::proposal(view, command).ok_or(misuse.into())
}

/// A place starts with a digit, but a digit alone is a symbol of the map.
fn is_name(text: &str) -> bool {
    let text = text.trim();
    text.chars().count() == 1 || !(is_blank(text) || text.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
}

/// A place without `Below` is on the level of the current hero, unless it says `Above`.
fn read_cell(view: View<'_>, words: &mut Words<'_>) -> Result<CellId, String> {
    let (grid, text) = (view.grid(), words.name("a place").map_err(|error| error.to_string())?);
    let above = text.rsplit_once(char::is_whitespace).filter(|(_, last)| last.eq_ignore_ascii_case("Above"));
    let spot = parse_spot(above.map_or(text, |(start, _)| start))
        .map_err(|_| words.misuse("a place is a column and a row").to_string())?;
    let spot = Spot { level: if above.is_some() { 0 } else { spot.level | drawing::focus(view).level }, ..spot };
    grid.cell(spot)
        .ok_or_else(|| format!("{spot} is off the map, which runs from 0 0 to {} {}", grid.width - 1, grid.height - 1))
}

fn map_screen(view: View<'_>, mut words: Words<'_>, room: usize) -> Result<String, String> {
    let (is_whole, focus) = (words.takes("All"), drawing::focus(view));
    let level = match (words.takes("Below"), words.takes("Above")) {
        (true, _) if view.grid().levels < 2 => return Err("this map has no underground".into()),
        (true, _) => 1,
        (_, true) => 0,
        _ => focus.level,
    };
    let centre = match words.name("") {
        Err(_) => Spot { level, ..focus },
        Ok(word) if word.starts_with(char::is_alphabetic) => {
            return Err(unknown("map", word, ["All", "Below", "Above"]));
        }
        Ok(place) => view.grid().spot(read_cell(view, &mut Words::of(place, words.whole_verb()))?),
    };
    Ok(if is_whole { drawing::overview(view, centre.level, room) } else { drawing::around(view, centre, room) })
}
