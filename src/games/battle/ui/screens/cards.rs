//! The text of `Show` and `Preview`: one piece's card, or what one order would do.

use super::board::{BoardMarks, ShownCondition, conditions};
use super::narration::{creatures, narrate};
use super::wording::{abilities_text, spell_text};
use crate::core::game::Game;
use crate::core::prose::{counted, listed, paragraph, sentence};
use crate::games::battle::engine::forecast::{OrderForecast, PieceForecast};
use crate::games::battle::engine::lineup::PieceId;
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
    let Stats { health, attack, armor, range, stamina } = piece.stats;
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
    lines.push(conditions_sentence(&piece));
    let targets = listed(marks.targets.cells().map(|cell| cell.to_string()), "and");
    lines.push(format!("+ marks where it can go, and ! whom it can hit: {targets}."));
    lines.iter().filter(|line| !line.is_empty()).map(|line| paragraph(line)).collect()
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
        OrderForecast::Uncertain { pieces, is_sample } => {
            let sample = if *is_sample { ", from a sample of the rolls" } else { "" };
            format!("Preview, which depends on the dice{sample}:{}", possible_losses(battle, pieces))
        }
    }
}

/// A line for each piece whose health could change.
fn possible_losses(battle: &Battle, forecasts: &[PieceForecast]) -> String {
    let range = |least: i64, most: i64| if least == most { least.to_string() } else { format!("{least} to {most}") };
    let mut text = String::new();
    for piece in battle.pieces() {
        let forecast = forecasts[usize::from(piece.id)];
        if forecast.least_health != piece.health || forecast.most_health != piece.health {
            let name = piece.kind.name(battle.rules());
            let count = range(forecast.least_count.into(), forecast.most_count.into());
            let health = range(forecast.least_health, forecast.most_health);
            text += &format!(
                "\n{name} at {}: {count} left of {}, with {health} health of {}.",
                piece.cell, piece.count, piece.health
            );
        }
    }
    if text.is_empty() { " no harm either way.".into() } else { text }
}
