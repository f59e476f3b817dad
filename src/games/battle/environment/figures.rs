//! The figures of an observation, each with its name. Their order is part of the encoding's version.

use super::board::MirroredBoard;
use crate::core::game::Side;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{KnownSpell, PieceId};
use crate::games::battle::engine::{Cell, Effect, Stats};

/// Stands for "without end", of shots and of a status's turns.
pub(super) const UNLIMITED: i64 = -1;
/// No two cells of any board are so far apart.
const ANY_DISTANCE: u32 = 2 * Cell::LONGEST_EDGE;

/// Makes a list of names, and a function that writes the figures of those names to the start of a row.
macro_rules! figures {
    (
        $names:ident,
        fn $write:ident($($parameter:ident: $type:ty),*) {
            $(let $local:pat = $bound:expr;)*
            [$($name:literal => $figure:expr,)*]
        }
    ) => {
        pub(super) const $names: &[&str] = &[$($name),*];

        #[inline(always)]
        pub(super) fn $write($($parameter: $type,)* row: &mut [f32]) {
            $(let $local = $bound;)*
            let mut places = row[..$names.len()].iter_mut();
            $(*places.next().expect("each name has a place") = i64::from($figure) as f32;)*
        }
    };
}

figures! {
    BATTLE_FIGURES,
    fn write_battle(field: Field<'_>, viewer: Side) {
        let turn = &field.position.turn;
        [
            "side" => viewer.number(),
            "to_move" => turn.side == viewer && field.position.outcome.is_none(),
            "round" => turn.round,
            "rounds_left" => field.lineup.settings.max_rounds - turn.round,
            "orders_left" => turn.orders_left,
            "rounds_without_wound" => turn.round - field.position.last_wound_round,
            "own_worth" => field.worth(viewer),
            "enemy_worth" => field.worth(viewer.other()),
        ]
    }
}

figures! {
    PIECE_FIGURES,
    fn write_piece(field: Field<'_>, id: PieceId, stats: &Stats, board: &MirroredBoard, viewer: Side) {
        let fighter = &field.lineup.fighters[id];
        let state = &field.position.pieces[id];
        let abilities = &fighter.abilities;
        [
            "present" => true,
            "hero" => !field.lineup.stacks.contains(id),
            "x" => board.column(viewer, state.cell.x()),
            "y" => state.cell.y(),
            "count" => state.count,
            "full_count" => field.full_count(id),
            "health" => state.health,
            "health_of_each" => stats.health,
            "attack" => stats.attack,
            "armor" => stats.armor,
            "range" => stats.range.min(ANY_DISTANCE),
            "stamina" => stats.stamina,
            "price" => fighter.price,
            "mana" => field.mana(id),
            "moved" => field.position.turn.moved.contains(id),
            "acted" => field.position.turn.acted.contains(id),
            "frozen" => state.frozen,
            "stunned" => state.stunned,
            "shield" => state.shield,
            "poison" => state.poison,
            "poison_turns" => state.poison_turns,
            "splash" => abilities.splash.unwrap_or(0),
            "pierce" => abilities.pierce.unwrap_or(0),
            "poison_percent" => abilities.poison.map_or(0, |poison| poison.percent),
            "volley" => abilities.volley,
            "double_strike" => abilities.double_strike.unwrap_or(0),
            "resurrect" => abilities.resurrect,
            "death_blast" => abilities.death_blast.unwrap_or(0),
            "swap" => abilities.swap,
            "flying" => field.flies(id),
        ]
    }
}

figures! {
    OPTIONAL_PIECE_FIGURES,
    fn write_optional_piece(field: Field<'_>, id: PieceId, stats: &Stats, turn_place: u8) {
        let extras = field.position.extras.get(id.index());
        let round = &field.position.round_state;
        let chances = field.sway_chances(id);
        [
            "defence" => stats.defence,
            "min_damage" => stats.damage[0],
            "max_damage" => stats.damage[1],
            "shots" => field.position.shots(id).map_or(UNLIMITED, i64::from),
            "morale" => chances.morale(),
            "luck" => chances.double_force,
            "retaliations" => extras.map_or(0, |extras| extras.retaliations),
            "steps" => extras.map_or(0, |extras| extras.steps),
            "turn_place" => turn_place,
            "waiting" => round.waiting.contains(id),
            "waited" => round.waited.contains(id),
            "defending" => round.defending.contains(id),
            "summoned" => field.lineup.summoned.contains(id),
        ]
    }
}

figures! {
    SPELL_FIGURES,
    fn write_spell(spell: &KnownSpell) {
        let (power, turns) = power_and_turns(spell.effect);
        [
            "known" => true,
            "mana" => spell.mana,
            "range" => spell.range.min(ANY_DISTANCE),
            "power" => power,
            "turns" => turns,
            "damage" => matches!(spell.effect, Effect::Damage(_)),
            "freeze" => matches!(spell.effect, Effect::Freeze(_)),
            "stun" => matches!(spell.effect, Effect::Stun(_)),
            "shield" => matches!(spell.effect, Effect::Shield(_)),
            "burst" => matches!(spell.effect, Effect::Burst(_)),
            "heal" => matches!(spell.effect, Effect::Heal(_)),
            "poison" => matches!(spell.effect, Effect::Poison(..)),
        ]
    }
}

#[inline]
fn power_and_turns(effect: Effect) -> (i64, u32) {
    match effect {
        Effect::Damage(power) | Effect::Burst(power) | Effect::Heal(power) => (power, 0),
        Effect::Freeze(turns) | Effect::Stun(turns) | Effect::Shield(turns) => (0, turns),
        Effect::Poison(power, turns) => (power, turns),
        Effect::Defined(effect) => (effect.power, effect.turns),
    }
}
