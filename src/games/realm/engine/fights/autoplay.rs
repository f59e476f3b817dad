//! Playing a battle without a player.

use crate::core::game::{Dice, Game};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Battle;
use crate::games::battle::engine::autopilot::Autopilot;
use crate::games::realm::engine::Command;

/// How the computer fights: for `Auto`, for neutral armies and in forecasts. It remembers the pieces,
/// so each battle needs a new one.
///
/// Logs record its orders, so it can be made to play differently without breaking any.
#[derive(Default)]
pub(crate) struct AutoTactics(Autopilot);

impl AutoTactics {
    /// A legal order for the side to move.
    pub(crate) fn order(&mut self, battle: &Battle) -> battle::Command {
        #[cfg(test)]
        if let Some(order) = crate::games::realm::engine::tests::next_version::changed_auto_order(battle) {
            return order;
        }
        autopilot_order(&mut self.0, battle)
    }
}

/// Where the computer's orders come from while one command is carried out.
pub(crate) struct AutomaticOrders<'a> {
    /// `None` in a game that is being played, and not replayed.
    recorded: Option<std::slice::Iter<'a, Command>>,
    /// Those given so far, for the log.
    given: &'a mut Vec<Command>,
}

impl<'a> AutomaticOrders<'a> {
    pub(crate) fn new(recorded: Option<&'a [Command]>, given: &'a mut Vec<Command>) -> Self {
        given.clear();
        Self { recorded: recorded.map(<[Command]>::iter), given }
    }

    /// Gives the orders of each side that `is_auto`, until another is to move. Returns them.
    pub(super) fn play(
        &mut self,
        battle: &mut Battle,
        is_auto: [bool; 2],
        on_event: &mut dyn FnMut(battle::Event),
    ) -> Vec<battle::Command> {
        let mut orders = Vec::new();
        let mut tactics = AutoTactics::default();
        let mut autopilot = Autopilot::default();
        play_sides(battle, is_auto, on_event, |battle| {
            let order = match &mut self.recorded {
                None => tactics.order(battle),
                Some(recorded) => {
                    let legal = recorded
                        .next()
                        .and_then(|command| command.to_battle())
                        .filter(|&order| battle.check(order).is_ok());
                    // A log of format 1 records no orders, and means the autopilot's. An illegal order is replaced
                    // too: the replay then finds that the orders given differ from the log's, and reports that.
                    legal.unwrap_or_else(|| autopilot_order(&mut autopilot, battle))
                }
            };
            orders.push(order);
            order
        });
        self.given.extend(orders.iter().map(|&order| Command::of_battle(order)));
        orders
    }
}

/// The autopilot's dice depend only on how far the battle has gone, so it takes nothing from the game's dice.
fn autopilot_order(autopilot: &mut Autopilot, battle: &Battle) -> battle::Command {
    autopilot.order(battle.field(), &mut Dice::new(battle.orders_given().into()))
}

/// Gives the orders that `next_order` chooses, for as long as a side that `is_auto` is to move.
pub(super) fn play_sides(
    battle: &mut Battle,
    is_auto: [bool; 2],
    on_event: &mut dyn FnMut(battle::Event),
    mut next_order: impl FnMut(&Battle) -> battle::Command,
) {
    for _ in 0..=battle.rules().battle().most_orders() {
        if !battle.to_move().is_some_and(|side| is_auto[side]) {
            return;
        }
        let order = next_order(battle);
        apply_legal_order(battle, order, on_event);
    }
    unreachable!("a battle went on past its last round")
}

/// For an order that has been checked, or that the computer chose. A refusal is then a bug.
pub(super) fn apply_legal_order(
    battle: &mut Battle,
    order: battle::Command,
    mut on_event: &mut dyn FnMut(battle::Event),
) {
    if let Err(refusal) = battle.apply(order, &mut on_event) {
        panic!("the battle refused {order:?}, which should be legal: {refusal}");
    }
}
