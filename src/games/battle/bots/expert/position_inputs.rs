//! The inputs of a position as a whole, from the side to move.

use super::lineup_traits::LineupTraits;
use super::piece_readings::PieceReadings;
use super::spell_book::SpellUse;
use super::vectors::Floats;
use crate::core::game::Side;
use crate::games::battle::bots::floats::{larger, one_if, smaller};
use crate::games::battle::engine::field::Field;

pub(crate) const POSITION_INPUTS: usize = 32;
/// The place among the inputs of the lead in strength, which is all that an untrained network goes by.
pub(crate) const STRENGTH_LEAD: usize = 1;
/// The round limit judges armies by price, so in this many last rounds, and only then, the experts see prices.
pub(crate) const CLOSING_ROUNDS: u32 = 20;

#[inline(always)]
pub(super) fn position_inputs(
    field: Field<'_>,
    traits: &LineupTraits,
    readings: &PieceReadings,
) -> Floats<POSITION_INPUTS> {
    let turn = &field.position.turn;
    let settings = &field.lineup.settings;
    let mover = turn.side;
    let own = readings.sides[mover];
    let enemy = readings.sides[mover.other()];
    let lead = |own: f32, enemy: f32| (own - enemy) / (own + enemy + 1.0) * 2.0;
    let general = [
        1.0,
        lead(own.strength, enemy.strength),
        lead(own.health, enemy.health),
        lead(own.force, enemy.force),
        own.strength / traits.first_strength[mover],
        enemy.strength / traits.first_strength[mover.other()],
        one_if(turn.orders_left == 1),
        one_if(turn.orders_left.is_multiple_of(2)),
        1.0 / turn.orders_left as f32,
        1.0 / settings.orders_in_a_row() as f32,
        one_if(settings.orders_in_a_row() == 3),
    ];
    let mut inputs = Floats::ZERO;
    let mut filled = append(&mut inputs, 0, general);
    filled = append(&mut inputs, filled, closing_inputs(field));
    filled = append(&mut inputs, filled, hero_inputs(field, traits, readings, mover));
    filled = append(&mut inputs, filled, hero_inputs(field, traits, readings, mover.other()));
    debug_assert_eq!(filled, POSITION_INPUTS);
    inputs
}

/// Puts `part` after the first `filled` inputs, and returns how many are filled then.
#[inline(always)]
fn append<const N: usize>(inputs: &mut Floats<POSITION_INPUTS>, filled: usize, part: [f32; N]) -> usize {
    for index in 0..N {
        inputs[filled + index] = part[index];
    }
    filled + N
}

/// How near the round limit is, and who would win by it.
#[inline(always)]
fn closing_inputs(field: Field<'_>) -> [f32; 5] {
    /// With so many turns left, the limit is half as imminent as it gets.
    const HALF_IMMINENT: f32 = 3.0;
    /// A lead of this share of both armies' worth counts as much as any.
    const FULL_LEAD: f32 = 0.25;
    let turn = &field.position.turn;
    let settings = &field.lineup.settings;
    let rounds_left = settings.max_rounds - turn.round;
    if rounds_left >= CLOSING_ROUNDS {
        return [0.0; 5];
    }
    let turns_left = (2 * rounds_left + u32::from(turn.side == Side::One)) as f32;
    let nearness = 1.0 - turns_left / (2 * CLOSING_ROUNDS) as f32;
    let imminence = HALF_IMMINENT / (HALF_IMMINENT + turns_left);
    let own = field.worth(turn.side) as f32;
    let enemy = field.worth(turn.side.other()) as f32;
    let margin = 1.0 + settings.limit_margin_percent as f32 / 100.0;
    let verdict = one_if(own > margin * enemy) - one_if(enemy > margin * own);
    let lead = ((own - enemy) / FULL_LEAD / larger(own + enemy, 1.0)).clamp(-1.0, 1.0);
    [nearness, imminence, verdict * nearness, verdict * imminence, lead * nearness]
}

/// Which spells a side's hero can cast, and how long its mana would last.
#[inline(always)]
fn hero_inputs(field: Field<'_>, traits: &LineupTraits, readings: &PieceReadings, side: Side) -> [f32; 8] {
    const AMPLE_CASTS: f32 = 3.0;
    if field.caster(side).is_none() {
        return [0.0; 8];
    }
    let book = &traits.spell_books[side];
    let is_castable = |spell_use| one_if(book.best(spell_use).mana <= readings.sides[side].usable_mana);
    let mana = field.position.mana[side] as f32;
    let casts = |spell_use| smaller((mana + 1.0) / (book.best(spell_use).mana + 1.0), AMPLE_CASTS);
    let harm_in_store = casts(SpellUse::Harm) * book.best(SpellUse::Harm).potency;
    [
        is_castable(SpellUse::Harm),
        is_castable(SpellUse::Freeze),
        is_castable(SpellUse::Stun),
        is_castable(SpellUse::Shield),
        is_castable(SpellUse::Heal),
        2.0 * harm_in_store / (harm_in_store + readings.sides[side.other()].health),
        casts(SpellUse::Stun) / 2.0,
        larger(casts(SpellUse::Freeze), larger(casts(SpellUse::Shield), casts(SpellUse::Heal))) / 2.0,
    ]
}
