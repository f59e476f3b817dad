//! Answers about one piece or one order.

use super::board::{Marks, conditions};
use super::narration::{creatures, narrate};
use super::wording::{abilities_text, spell_text};
use crate::core::game::Game;
use crate::core::input::text::{counted, listed};
use crate::core::prose::{paragraph, sentence};
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::forecast::Forecast;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Battle, PieceKind};

/// A piece's card, and the marks for where it can go and whom it can hit: now if it is its player's
/// turn, and otherwise on that player's next.
pub(super) fn card(battle: &Battle, names: [&str; 2], id: PieceId) -> (Marks, String) {
    let (rules, field) = (battle.rules(), battle.field());
    let piece = field.piece(id);
    let (name, stats) = (piece.kind.name(rules), piece.stats);
    let its_turn = field.position.turn.side == piece.side;
    let ready = piece.stunned == 0 && !(its_turn && piece.acted);
    let mobile = ready && piece.frozen == 0 && !(its_turn && piece.moved);
    let exposed = field.exposed(piece.side.other());
    let aims = if ready { field.aims(id, exposed) } else { CellSet::EMPTY };
    let marks = Marks {
        chosen: Some(piece.cell),
        reachable: if mobile { field.destinations(id) } else { CellSet::EMPTY },
        targets: exposed & if piece.abilities.volley { aims.grown() } else { aims },
    };
    let title = if let PieceKind::Hero(_) = piece.kind { name.into() } else { creatures(piece.count, name) };
    let mut lines = vec![
        format!(
            "{title} of {} at {}: {} health, force {}, armor {}.",
            names[piece.side],
            piece.cell,
            piece.health,
            field.force(id),
            field.armor(id)
        ),
        format!(
            "Each has health {}, attack {}, armor {}, range {}, stamina {}.",
            stats.health, stats.attack, stats.armor, stats.range, stats.stamina
        ),
        sentence(&abilities_text(piece.abilities).join("; ")),
    ];
    if let Some(caster) = field.caster(piece.side).filter(|caster| caster.piece == id) {
        lines[1] = format!(
            "Range {}, stamina {}, crit {}%, mana {} of {} (+{} a turn).",
            stats.range,
            stats.stamina,
            caster.crit_percent,
            field.position.mana[piece.side],
            caster.full_mana,
            caster.mana_regen,
        );
        lines.extend(caster.spells.iter().map(|known| sentence(&spell_text(&rules[known.id], known.effect))));
    }
    let states = conditions(&piece).map(|(_, word, turns)| {
        let amount = if word == "poison" { format!(" of {}", piece.poison) } else { String::new() };
        format!("{word}{amount} for {}", counted(turns, "turn"))
    });
    lines.push(sentence(&states.collect::<Vec<_>>().join("; ")));
    let targets = listed(marks.targets.cells().map(|cell| cell.to_string()), "and");
    lines.push(format!("+ marks where it can go, and ! whom it can hit: {targets}."));
    (marks, lines.iter().filter(|line| !line.is_empty()).map(|line| paragraph(line)).collect())
}

pub(crate) fn forecast_text(battle: &Battle, names: [&str; 2], forecast: &Forecast) -> String {
    let (spreads, whole) = match forecast {
        Forecast::Certain(events) => return format!("Preview: {}", narrate(battle.rules(), names, events).join("\n")),
        Forecast::Uncertain { spreads, whole } => (spreads, *whole),
    };
    let range = |least: i64, most: i64| if least == most { least.to_string() } else { format!("{least} to {most}") };
    let changes = battle.pieces().filter_map(|piece| {
        let spread = spreads[usize::from(piece.id)];
        let (count, health) =
            (range(spread.count.0.into(), spread.count.1.into()), range(spread.health.0, spread.health.1));
        let name = piece.kind.name(battle.rules());
        (spread.health != (piece.health, piece.health)).then(|| {
            format!(
                "\n{name} at {}: {count} left of {}, with {health} health of {}.",
                piece.cell, piece.count, piece.health
            )
        })
    });
    let changes: String = changes.collect();
    let sample = if whole { "" } else { ", from a sample of the rolls" };
    format!(
        "Preview, which depends on the dice{sample}:{}",
        if changes.is_empty() { " no harm either way." } else { &changes }
    )
}
