//! A battle made again from its JSON state, with new dice. The state may come from anywhere, so all of it is checked.

mod document;
mod pieces;
mod players;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use self::document::{CellDocument, StateDocument};
use super::cell_set::CellSet;
use super::lineup::MOST_PIECES;
use super::position::Turn;
use super::preparation::prepare;
use super::state::BattleState;
use super::{Battle, BattleSettings, Cell, Phase, Player, Rules};
use crate::core::game::{Game, Outcome, Reason, Side};
use crate::core::input::names::unknown;

/// The error says what is wrong with the state.
type OrFault<T> = Result<T, String>;

impl Battle {
    /// Reads the whole state, or a player's view. Where that hides the other player, `stand_in` takes their place: a
    /// player who has made every choice, of which those are kept that the set-up has come to.
    pub(crate) fn from_json(rules: Arc<Rules>, json: &str, seed: u64, stand_in: &Player) -> OrFault<Self> {
        // By way of a value, so that a fault does not name a column of a text that the caller never saw.
        let document: StateDocument =
            serde_json::from_str(json).and_then(serde_json::from_value).map_err(|error| error.to_string())?;
        let mut battle = Self::new(rules, seed);
        let state = &mut battle.state;
        state.restore_stage(&document)?;
        state.restore_obstacles(&document.obstacles)?;
        let players = state.restore_players(&document, stand_in)?;
        if state.phase >= Phase::Battle && !document.is_forfeited_in_setup() {
            state.deploy();
            prepare(&state.rules, Arc::make_mut(&mut state.lineup), &mut state.position);
            state.restore_heroes(&players)?;
            state.restore_turn(&document)?;
            state.restore_pieces(&document)?;
        }
        Ok(battle)
    }
}

impl BattleState {
    fn restore_stage(&mut self, document: &StateDocument) -> OrFault<()> {
        let phases = [Phase::Race, Phase::Buy, Phase::Hero, Phase::Battle, Phase::LevelUp, Phase::Over];
        let named = phases.into_iter().find(|phase| phase.name() == document.phase);
        self.phase = named.ok_or_else(|| unknown("phase", &document.phase, phases.map(Phase::name)))?;
        if matches!(self.phase, Phase::Hero | Phase::LevelUp) && !self.rules.has_heroes() {
            return Err(format!("these rules have no heroes, and so no phase {}", self.phase.name()));
        }
        if self.phase != Phase::Over {
            self.chooser = Side::numbered(document.to_move.unwrap_or(0).into()).ok_or("to_move must be 1 or 2")?;
        }
        if self.phase > Phase::Battle {
            self.position.outcome = Some(read_outcome(document).ok_or("winner and reason do not give a result")?);
        }
        Ok(())
    }

    fn restore_obstacles(&mut self, obstacles: &[CellDocument]) -> OrFault<()> {
        let lineup = Arc::make_mut(&mut self.lineup);
        lineup.obstacles = obstacles.iter().map(|cell| cell.on_board(&lineup.settings)).collect::<OrFault<_>>()?;
        lineup.board = CellSet::board(lineup.settings.width, lineup.settings.height) - lineup.obstacles;
        Ok(())
    }

    fn restore_turn(&mut self, document: &StateDocument) -> OrFault<()> {
        let settings = &self.lineup.settings;
        let is_under_way = u32::from(self.phase == Phase::Battle);
        // Each piece may add an order, by an extra turn.
        let most_orders = settings.orders_in_a_row() + MOST_PIECES as u32;
        let round = within("round", document.round, is_under_way..=settings.max_rounds)?;
        let orders_left = within("orders_left", document.orders_left, is_under_way..=most_orders)?;
        self.position.turn = Turn::new(self.chooser, round, orders_left);
        self.position.last_wound_round = within("last_wound_round", document.last_wound_round, 0..=round)?;
        Ok(())
    }
}

fn read_outcome(document: &StateDocument) -> Option<Outcome> {
    let stated = document.winner.as_ref()?;
    let winner = if stated == "draw" { None } else { Some(Side::numbered(stated.as_i64()?)?) };
    Some(Outcome::new(winner, Reason::named(document.reason.as_deref()?)?))
}

impl CellDocument {
    fn on_board(self, settings: &BattleSettings) -> OrFault<Cell> {
        let Self { x, y } = self;
        if x < settings.width && y < settings.height {
            Ok(Cell::at(x, y))
        } else {
            Err(format!("{x} {y} is off the board"))
        }
    }
}

fn within<T: PartialOrd + Display>(field: &str, value: T, limits: RangeInclusive<T>) -> OrFault<T> {
    if limits.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{field} must be from {} to {}, not {value}", limits.start(), limits.end()))
    }
}
