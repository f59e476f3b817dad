//! Playing a battle without a player.

use crate::core::game::{Dice, Game};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Battle;
use crate::games::battle::engine::autopilot::Autopilot;

/// The autopilot's dice depend only on how far the battle has gone, so it takes nothing from the game's dice.
pub(super) fn autopilot_order(autopilot: &mut Autopilot, battle: &Battle) -> battle::Command {
    autopilot.order(battle.field(), &mut Dice::new(battle.orders_given().into()))
}

/// Gives the orders that `next_order` chooses, for as long as a side that `is_auto` is to move.
pub(super) fn play_sides(
    battle: &mut Battle,
    is_auto: [bool; 2],
    on_event: &mut dyn FnMut(battle::Event),
    mut next_order: impl FnMut(&Battle) -> battle::Command,
) {
    let settings = battle.rules().battle();
    let most_orders = 2 * settings.max_rounds * settings.orders_per_turn;
    for _ in 0..=most_orders {
        if !battle.to_move().is_some_and(|side| is_auto[side]) {
            return;
        }
        let order = next_order(battle);
        apply_legal_order(battle, order, on_event);
    }
    unreachable!("a battle went on past its last round")
}

/// For an order that has been checked, or that the autopilot chose. A refusal is then a bug.
pub(super) fn apply_legal_order(battle: &mut Battle, order: battle::Command, on_event: &mut dyn FnMut(battle::Event)) {
    if let Err(refusal) = battle.apply(order, &mut |event| on_event(event)) {
        panic!("the battle refused {order:?}, which should be legal: {refusal}");
    }
}
