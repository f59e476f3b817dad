//! A fight under way: its battle, and the orders that the lords give in it.

use super::autoplay::{AutomaticOrders, apply_legal_order};
use super::matchup::{DEFENDER, Matchup};
use crate::core::game::{Game, Outcome, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Battle;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::heroes::Roster;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::{Command, Event, Refusal};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FightRefusal {
    #[error("there is no battle; to start one, Move onto the enemy")]
    NoBattle,
    #[error("a battle is on, and that is off its board")]
    OffTheBoard,
    #[error("a battle is on; give an order such as Move, Attack, Cast, Pass or Resign, or leave it to Auto")]
    NotABattleOrder,
    #[error("a hero who is attacked can resign only once a day")]
    ResignedToday,
}

/// A checked command in a fight.
#[derive(Clone, Copy)]
pub(crate) enum FightOrder {
    Manual(battle::Command),
    /// Leaves the rest of the battle to the computer.
    Auto,
    /// No lord is to move, so the battle only goes on.
    None,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fight {
    /// Its player 1 is the attacker.
    pub(crate) battle: Battle,
    pub(crate) at: Spot,
    /// The battle as it began, and all its orders since, for a viewer.
    pub(crate) start: Battle,
    pub(crate) orders: Vec<battle::Command>,
    pub(crate) matchup: Matchup,
    /// For each side of the battle, whether the computer gives its orders.
    is_auto: [bool; 2],
}

impl Fight {
    pub(super) fn new(matchup: Matchup, battle: Battle, at: Spot) -> Self {
        let is_auto = matchup.lords().map(|lord| lord.is_none());
        Self { start: battle.clone(), battle, at, orders: Vec::new(), matchup, is_auto }
    }

    /// The attacker's lord and the defender's. A neutral army has none.
    pub(crate) fn lords(&self) -> [Option<Side>; 2] {
        self.matchup.lords()
    }

    pub(crate) fn lord_to_move(&self) -> Option<Side> {
        self.lords()[self.battle.to_move()?]
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.battle.outcome()
    }

    /// `heroes` are those of the lord who gives the command.
    pub(crate) fn check(&self, heroes: &Roster, command: Command) -> Result<FightOrder, Refusal> {
        if command == Command::Auto {
            return Ok(FightOrder::Auto);
        }
        let Some(order) = command.to_battle() else {
            let is_move = matches!(command, Command::Move(..));
            return Err(if is_move { FightRefusal::OffTheBoard } else { FightRefusal::NotABattleOrder }.into());
        };
        // A hero who could always resign could never be beaten.
        if command == Command::Resign
            && let Some((lord, defender)) = self.matchup.parties[DEFENDER].leader()
            && lord == heroes.side
            && heroes[defender].has_resigned_today
        {
            return Err(FightRefusal::ResignedToday.into());
        }
        self.battle.check(order)?;
        Ok(FightOrder::Manual(order))
    }

    /// Carries out a lord's command, and then plays on until a lord must decide again or the battle is over.
    pub(crate) fn play(&mut self, order: FightOrder, automatic: &mut AutomaticOrders<'_>, on_event: OnEvent<'_>) {
        let lords = self.lords();
        let mut on_battle_event = |event| on_event(Event::Battle { lords, event });
        match order {
            FightOrder::Manual(order) => {
                apply_legal_order(&mut self.battle, order, &mut on_battle_event);
                self.orders.push(order);
            }
            FightOrder::Auto => {
                let mover = self.battle.to_move().expect("a fight under way has a side to move");
                self.is_auto[mover] = true;
            }
            FightOrder::None => {}
        }
        self.orders.extend(automatic.play(&mut self.battle, lords, self.is_auto, &mut on_battle_event));
    }
}
