//! What one player may know.

use std::fmt;

use super::field::Field;
use super::state::BattleState;
use super::{Battle, Cell, Command, Improvement, Phase, Piece, Player, Refusal, Rules};
use crate::core::game::Side;

/// A game as one player sees it. It does not hold the dice, and it hides the other player's set-up
/// until the battle starts.
#[derive(Clone, Copy)]
pub struct View<'a> {
    state: &'a BattleState,
    side: Side,
}

/// Not derived, which would show what the view hides.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("side", &self.side)
            .field("phase", &self.phase())
            .field("round", &self.round())
            .finish_non_exhaustive()
    }
}

impl<'a> View<'a> {
    pub(super) fn new(state: &'a BattleState, side: Side) -> Self {
        Self { state, side }
    }

    /// Whose view this is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The rules.
    pub fn rules(&self) -> &'a Rules {
        &self.state.rules
    }

    /// The stage that the game is in.
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The round, from 1; 0 before the battle.
    pub fn round(&self) -> u32 {
        self.state.position.turn.round
    }

    /// The orders left in this turn.
    pub fn orders_left(&self) -> u32 {
        self.state.position.turn.orders_left
    }

    /// This player's career and choices.
    pub fn player(&self) -> &'a Player {
        &self.state.players[self.side]
    }

    /// The other player's, once the battle has started.
    pub fn opponent(&self) -> Option<&'a Player> {
        (self.phase() >= Phase::Battle).then(|| &self.state.players[self.side.other()])
    }

    /// The mana of a side's hero.
    pub fn mana(&self, side: Side) -> i64 {
        self.state.position.mana[side]
    }

    /// The pieces on the board, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + 'a {
        self.field().pieces()
    }

    /// The cells that nobody enters, in reading order.
    pub fn obstacles(&self) -> impl Iterator<Item = Cell> + use<> {
        self.state.lineup.obstacles.cells()
    }

    /// Under turns by speed, the ids of the pieces yet to act in this round, from the one whose turn it is. An order
    /// can change it.
    pub fn turn_order(&self) -> impl Iterator<Item = u8> + 'a {
        self.field().turn_order().map(|id| id.number())
    }

    /// What the game would answer to a command, or `None` if this player is not to move.
    pub fn check(&self, command: Command) -> Option<Result<(), Refusal>> {
        (self.state.to_move() == Some(self.side)).then(|| self.state.check(command))
    }

    /// This player's legal commands. `Buy` appears once for each kind, with the largest count;
    /// `Sell` and `Resign` are left out.
    pub fn legal_commands(&self) -> Vec<Command> {
        if self.state.to_move() != Some(self.side) {
            return Vec::new();
        }
        let rules = self.rules();
        let mut commands = Vec::new();
        match self.phase() {
            // These are generated legal. The others are checked below.
            Phase::Battle => {
                self.field()
                    .for_each_order(|unaimed, targets| commands.extend(targets.cells().map(|at| unaimed.at(at))));
                commands.extend(self.field().idle_orders());
                return commands;
            }
            Phase::Race => commands.extend(rules.races().map(Command::Race)),
            Phase::Buy => {
                let player = self.player();
                let units = player.race.map_or(&[][..], |race| rules.units_of(race));
                commands.extend(units.iter().map(|&unit| Command::Buy(player.most_buyable(rules, unit), unit)));
                commands.extend(player.army.iter().map(|stack| Command::Upgrade(stack.unit)));
                commands.push(Command::Done);
            }
            Phase::Hero => commands.extend(rules.heroes().map(Command::Hero)),
            Phase::LevelUp | Phase::Over => {
                commands.extend([Improvement::Crit, Improvement::Mana].map(Command::Improve))
            }
        }
        commands.retain(|&command| self.state.check(command).is_ok());
        commands
    }

    /// A copy of the game to try orders on, with dice of the caller's own `seed`.
    /// There is none during set-up, where it would give away the other player's choices.
    pub fn imagine(&self, seed: u64) -> Option<Battle> {
        (self.phase() >= Phase::Battle).then(|| Battle::with_dice(self.state.clone(), seed))
    }

    pub(crate) fn json(self) -> impl serde::Serialize {
        self.state.json(Some(self.side))
    }

    #[inline]
    pub(crate) fn field(&self) -> Field<'a> {
        self.state.field()
    }
}
