//! The text of `Preview`: what one order would do.

use super::narration::narrate;
use crate::core::game::Game;
use crate::games::battle::engine::forecast::{OrderForecast, PieceForecast, Possibilities, Span};
use crate::games::battle::engine::{Battle, Event, Piece};

pub(crate) fn forecast_text(battle: &Battle, names: [&str; 2], forecast: &OrderForecast) -> String {
    match forecast {
        OrderForecast::Certain(events) => format!("Preview: {}", narrate(battle.rules(), names, events).join("\n")),
        OrderForecast::Uncertain(possible) => {
            let sample = if possible.is_sample { ", from a sample of the rolls" } else { "" };
            format!("Preview, which depends on the dice{sample}:{}", possible_changes(battle, names, possible))
        }
    }
}

/// Some lines for each piece that could change, and one if the battle could end.
fn possible_changes(battle: &Battle, names: [&str; 2], possible: &Possibilities) -> String {
    let mut text = String::new();
    for piece in battle.pieces() {
        let phrases = change_phrases(&piece, possible.pieces[usize::from(piece.id)]);
        if !phrases.is_empty() {
            text += &format!("\n{} at {}: {}.", piece.kind.name(battle.rules()), piece.cell, phrases.join(".\n"));
        }
    }
    let field = battle.field();
    for id in field.lineup.summoned - field.position.alive {
        let count = possible.pieces[id].count;
        if count.most > 0 {
            text +=
                &format!("\n{}: {} summoned.", field.lineup.fighters[id].kind.name(battle.rules()), span_text(count));
        }
    }
    for (heading, is_sure) in [("Surely", true), ("Perhaps", false)] {
        let events: Vec<Event> = possible.side_effects(is_sure).collect();
        if !events.is_empty() {
            text += &format!("\n{heading}: {}", narrate(battle.rules(), names, &events).join(" "));
        }
    }
    if possible.may_end_battle {
        text += if possible.may_go_on { "\nIt may end the battle." } else { "\nIt ends the battle." };
    }
    if text.is_empty() { " no harm either way.".into() } else { text }
}

fn change_phrases(piece: &Piece, PieceForecast { count, health, stunned, poison }: PieceForecast) -> Vec<String> {
    let mut phrases = Vec::new();
    if !health.is_always(piece.health) {
        let left = format!("{} left of {}", span_text(count), piece.count);
        phrases.push(format!("{left}, with {} health of {}", span_text(health), piece.health));
    }
    let before = i64::from(piece.count);
    if count.least < before {
        let dead = Span { least: (before - count.most).max(0), most: before - count.least };
        phrases.push(format!("That is {} dead", span_text(dead)));
    }
    if !stunned.is_always(piece.stunned) {
        let turns = if stunned.most == 1 { "turn" } else { "turns" };
        phrases.push(format!("Stunned for {} {turns}", span_text(stunned)));
    }
    if !poison.is_always(piece.poison) {
        phrases.push(format!("Poison of {} a turn", span_text(poison)));
    }
    phrases
}

fn span_text(Span { least, most }: Span) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}
