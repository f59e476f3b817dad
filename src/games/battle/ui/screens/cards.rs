//! The text of `Show` and `Preview`: one piece's card, or what one order would do.

use super::board::{BoardMarks, ShownCondition, conditions};
use super::narration::{creatures, narrate};
use super::wording::{abilities_text, spell_text};
use crate::core::game::Game;
use crate::core::prose::{counted, listed, paragraph, sentence};
use crate::games::battle::engine::forecast::{OrderForecast, PieceForecast, Possibilities, Span};
use crate::games::battle::engine::lineup::{PieceId, SwayChances};
use crate::games::battle::engine::resolve::MORALE_DIE;
use crate::games::battle::engine::{Battle, Piece, PieceKind, Stats};

/// `marks` are the piece's, as the board above the card shows them.
pub(super) fn card(battle: &Battle, names: [&str; 2], id: PieceId, marks: &BoardMarks) -> String {
    let rules = battle.rules();
    let field = battle.field();
    let piece = field.piece(id);
    let name = piece.kind.name(rules);
    let title = if let PieceKind::Hero(_) = piece.kind { name.into() } else { creatures(piece.count, name) };
    let mut lines = vec![format!(
        "{title} of {} at {}: {} health, force {}, armor {}.",
        names[piece.side],
        piece.cell,
        piece.health,
        field.force(id),
        field.armor(id)
    )];
    let Stats { health, attack, armor, range, stamina, .. } = piece.stats;
    if let Some(caster) = field.caster(piece.side).filter(|caster| caster.piece == id) {
        lines.push(format!(
            "Range {range}, stamina {stamina}, crit {}%, mana {} of {} (+{} a turn).",
            caster.crit_percent, field.position.mana[piece.side], caster.full_mana, caster.mana_regen,
        ));
        lines.extend(caster.spells.iter().map(|known| sentence(&spell_text(&rules[known.id], known.effect))));
    } else {
        lines.push(format!(
            "Each has health {health}, attack {attack}, armor {armor}, range {range}, stamina {stamina}."
        ));
        lines.push(sentence(&abilities_text(piece.abilities).join("; ")));
    }
    lines.push(chances_sentence(field.lineup.fighters[id].sway_chances));
    lines.push(conditions_sentence(&piece));
    let targets = listed(marks.targets.cells().map(|cell| cell.to_string()), "and");
    lines.push(format!("+ marks where it can go, and ! whom it can hit: {targets}."));
    lines.iter().filter(|line| !line.is_empty()).map(|line| paragraph(line)).collect()
}

/// What a piece's luck, morale and endurance may do. It is empty for a piece without any.
fn chances_sentence(chances: SwayChances) -> String {
    let all = [
        (chances.double_force, MORALE_DIE, "double force"),
        (chances.second_attack, MORALE_DIE, "a second attack"),
        (chances.lost_turn, MORALE_DIE, "losing its turn"),
        (chances.stun_resistance, 100, "shrugging off a stun"),
    ];
    let possible = all.into_iter().filter(|&(chances, ..)| chances > 0);
    let phrases: Vec<_> = possible.map(|(chances, out_of, what)| format!("{chances} in {out_of} of {what}")).collect();
    if phrases.is_empty() { String::new() } else { format!("Its chances are {}.", listed(phrases, "and")) }
}

/// It is empty for a piece without any.
fn conditions_sentence(piece: &Piece) -> String {
    let phrases = conditions(piece).map(|ShownCondition { word, turns, damage, .. }| {
        let amount = damage.map(|damage| format!(" of {damage}")).unwrap_or_default();
        format!("{word}{amount} for {}", counted(turns, "turn"))
    });
    sentence(&phrases.collect::<Vec<_>>().join("; "))
}

pub(crate) fn forecast_text(battle: &Battle, names: [&str; 2], forecast: &OrderForecast) -> String {
    match forecast {
        OrderForecast::Certain(events) => format!("Preview: {}", narrate(battle.rules(), names, events).join("\n")),
        OrderForecast::Uncertain(possible) => {
            let sample = if possible.is_sample { ", from a sample of the rolls" } else { "" };
            format!("Preview, which depends on the dice{sample}:{}", possible_changes(battle, possible))
        }
    }
}

/// Some lines for each piece that could change, and one if the battle could end.
fn possible_changes(battle: &Battle, possible: &Possibilities) -> String {
    let mut text = String::new();
    for piece in battle.pieces() {
        let phrases = change_phrases(&piece, possible.pieces[usize::from(piece.id)]);
        if !phrases.is_empty() {
            text += &format!("\n{} at {}: {}.", piece.kind.name(battle.rules()), piece.cell, phrases.join(".\n"));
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
        phrases.push(format!(
            "That is {} dead",
            span_text(Span { least: before - count.most, most: before - count.least })
        ));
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
