//! Playing a battle without a player.

use super::stand_in::{LordStandIns, StandIn};
use crate::core::game::{Dice, Game, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Battle;
use crate::games::battle::engine::autopilot::Autopilot;
use crate::games::realm::engine::Command;

/// How the computer fights: for `Auto`, for neutral armies and in forecasts. It remembers the pieces,
/// so each battle needs a new one.
///
/// Logs record its orders, so it can be made to play differently without breaking any.
pub(crate) struct AutoTactics {
    /// For each side of the battle. The autopilot fights for one that has none.
    stand_ins: [Option<StandIn>; 2],
    autopilot: Autopilot,
}

impl AutoTactics {
    pub(super) fn new(stand_ins: [Option<StandIn>; 2]) -> Self {
        Self { stand_ins, autopilot: Autopilot::default() }
    }

    /// A legal order for the side to move.
    pub(crate) fn order(&mut self, battle: &Battle) -> battle::Command {
        #[cfg(test)]
        if let Some(order) = crate::games::realm::engine::tests::next_version::changed_auto_order(battle) {
            return order;
        }
        match &mut self.stand_ins[battle.field().position.turn.side] {
            Some(stand_in) => stand_in(battle.field(), &mut dice_for_order(battle)),
            None => autopilot_order(&mut self.autopilot, battle),
        }
    }
}

/// Where the computer's orders come from while one command is carried out.
pub(crate) struct AutomaticOrders<'a> {
    /// `None` in a game that is being played, and not replayed.
    recorded: Option<std::slice::Iter<'a, Command>>,
    stand_ins: LordStandIns,
    /// Those given so far, for the log.
    given: &'a mut Vec<Command>,
}

impl<'a> AutomaticOrders<'a> {
    pub(crate) fn new(recorded: Option<&'a [Command]>, stand_ins: LordStandIns, given: &'a mut Vec<Command>) -> Self {
        given.clear();
        Self { recorded: recorded.map(<[Command]>::iter), stand_ins, given }
    }

    /// Gives the orders of each side that `is_auto`, until another is to move. Returns them.
    pub(super) fn play(
        &mut self,
        battle: &mut Battle,
        lords: [Option<Side>; 2],
        is_auto: [bool; 2],
        on_event: &mut dyn FnMut(battle::Event),
    ) -> Vec<battle::Command> {
        let mut orders = Vec::new();
        let mut tactics = AutoTactics::new(self.stand_ins.for_battle(lords));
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

fn autopilot_order(autopilot: &mut Autopilot, battle: &Battle) -> battle::Command {
    autopilot.order(battle.field(), &mut dice_for_order(battle))
}

/// They depend only on how far the battle has gone, so choosing an order takes nothing from the game's dice.
fn dice_for_order(battle: &Battle) -> Dice {
    Dice::new(battle.orders_given().into())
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
