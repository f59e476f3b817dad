//! The events that show on the board.

use crate::games::battle::engine as battle;
use crate::games::battle::engine::{Cell, Event, Rules};

/// In the order of [`Effect`].
pub(super) const NAMES: &[&str] =
    &["move", "blow", "shot", "spell", "volley", "blast", "wound", "revival", "fall", "heal"];

#[derive(Clone, Copy)]
enum Effect {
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
    let number = |cell: Cell| 16 * i64::from(cell.y()) + i64::from(cell.x());
    // The strikes of a volley or a spell are drawn as that.
    let plain = !events.iter().any(|event| matches!(event, Event::Volley { .. } | Event::Cast { .. }));
    let mut code = Vec::new();
    let mut add = |effect: Effect, cell: Cell, detail: i64| code.extend([effect as i64, number(cell), detail]);
    for &event in events {
        match event {
            Event::Moved { piece, to } => add(Effect::Move, piece.cell, number(to)),
            Event::Swapped { piece, other } => {
                add(Effect::Move, piece.cell, number(other.cell));
                add(Effect::Move, other.cell, number(piece.cell));
            }
            Event::Struck { piece, target, .. } if plain => {
                let effect = if piece.cell.distance(target.cell) > 1 { Effect::Shot } else { Effect::Blow };
                add(effect, piece.cell, number(target.cell));
            }
            Event::Cast { piece, spell, target, .. } => {
                add(Effect::Spell, piece.cell, number(target.cell));
                if let battle::Effect::Burst(_) = rules[spell].effect {
                    add(Effect::Blast, target.cell, 0);
                }
            }
            Event::Volley { piece, at } => add(Effect::Volley, piece.cell, number(at)),
            Event::Blast { piece, .. } => add(Effect::Blast, piece.cell, 0),
            Event::Wounded { piece, amount, .. } => add(Effect::Wound, piece.cell, amount),
            Event::Resurrected { piece, count: count @ 1.. } => add(Effect::Revival, piece.cell, count.into()),
            Event::Healed { piece, restored, .. } => add(Effect::Heal, piece.cell, restored),
            Event::Fell { piece } => add(Effect::Fall, piece.cell, 0),
            _ => {}
        }
    }
    code
}
