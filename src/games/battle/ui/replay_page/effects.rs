//! The events that the viewer draws on the board, as numbers.

use crate::games::battle::engine::{Cell, Effect, Event, Rules};

/// In the order of [`BoardEffect`].
pub(super) const NAMES: &[&str] =
    &["move", "blow", "shot", "spell", "volley", "blast", "wound", "revival", "fall", "heal"];

#[derive(Clone, Copy)]
enum BoardEffect {
    Move,
    Blow,
    Shot,
    Spell,
    Volley,
    Blast,
    Wound,
    Revival,
    Fall,
    Heal,
}

/// Three numbers for each effect: what it is, its cell as 16y + x, and a second cell or an amount.
pub(super) fn encode(rules: &Rules, events: &[Event]) -> Vec<i64> {
    let number = |cell: Cell| cell.index() as i64;
    // The strikes within a volley or a spell are not drawn by themselves.
    let draws_strikes = !events.iter().any(|event| matches!(event, Event::Volley { .. } | Event::Cast { .. }));
    let mut code = Vec::new();
    let mut add = |effect: BoardEffect, cell: Cell, detail: i64| code.extend([effect as i64, number(cell), detail]);
    for &event in events {
        match event {
            Event::Moved { piece, to } | Event::Displaced { piece, to } => {
                add(BoardEffect::Move, piece.cell, number(to))
            }
            Event::Swapped { piece, other } => {
                add(BoardEffect::Move, piece.cell, number(other.cell));
                add(BoardEffect::Move, other.cell, number(piece.cell));
            }
            Event::Struck { piece, target, .. } if draws_strikes => {
                let is_shot = rules.battle().grid.distance(piece.cell, target.cell) > 1;
                let effect = if is_shot { BoardEffect::Shot } else { BoardEffect::Blow };
                add(effect, piece.cell, number(target.cell));
            }
            Event::Cast { piece, spell, target, .. } => {
                add(BoardEffect::Spell, piece.cell, number(target.cell));
                if let Effect::Burst(_) = rules[spell].effect {
                    add(BoardEffect::Blast, target.cell, 0);
                }
            }
            Event::Volley { piece, at } => add(BoardEffect::Volley, piece.cell, number(at)),
            Event::Blast { piece, .. } => add(BoardEffect::Blast, piece.cell, 0),
            Event::Wounded { piece, amount, .. } => add(BoardEffect::Wound, piece.cell, amount),
            Event::Resurrected { piece, count: count @ 1.. }
            | Event::Revived { piece, count }
            | Event::Summoned { piece, count, .. } => add(BoardEffect::Revival, piece.cell, count.into()),
            Event::Healed { piece, restored, .. } => add(BoardEffect::Heal, piece.cell, restored),
            Event::Fell { piece } => add(BoardEffect::Fall, piece.cell, 0),
            _ => {}
        }
    }
    code
}
