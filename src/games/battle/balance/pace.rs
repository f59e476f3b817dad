//! The pace of a battle, from its events: who waited, who ran, and how many turns went unused.

use serde::{Deserialize, Serialize};

use crate::core::game::Side;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::{Cell, Event, PieceRef};

/// A stand-off is this many rounds without a wound.
pub(super) const STAND_OFF_ROUNDS: u32 = 10;
/// A side is running away if it fled in this many of its last [`FLIGHT_WINDOW`] turns.
pub(super) const RUNNING_FLIGHTS: u32 = 10;
pub(super) const FLIGHT_WINDOW: u32 = 12;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Pace {
    /// The rounds spent in a stand-off, once it had lasted long enough to count as one.
    pub(crate) waiting_rounds: u32,
    /// Likewise for running away.
    pub(crate) running_rounds: u32,
    /// Of both sides.
    pub(crate) turns: u32,
    /// Those in which no piece struck, cast, drew nearer to the enemy or fled from it.
    pub(crate) idle_turns: u32,
}

#[derive(Default)]
pub(super) struct PaceWatcher {
    pub(super) pace: Pace,
    rounds_without_a_wound: u32,
    /// For each side, a bit for each of its turns, the latest lowest: whether it fled and struck nobody.
    flights: [u32; 2],
    has_struck_this_turn: bool,
    is_turn_idle: bool,
}

impl PaceWatcher {
    /// `field` is as the event's command left it.
    pub(super) fn observe(&mut self, event: Event, field: Field<'_>) {
        match event {
            Event::TurnBegan { side, .. } => self.begin_turn(side),
            Event::Moved { piece, to } if is_flight(field, piece, to) => {
                self.flights[piece.side] |= 1;
                self.mark_turn_used();
            }
            Event::Moved { piece, to } if self.is_turn_idle && is_advance(field, piece, to) => self.mark_turn_used(),
            Event::Cast { .. } | Event::Swapped { .. } => self.mark_turn_used(),
            Event::Struck { .. } => {
                self.has_struck_this_turn = true;
                self.mark_turn_used();
            }
            Event::Wounded { .. } => self.rounds_without_a_wound = 0,
            _ => {}
        }
    }

    fn mark_turn_used(&mut self) {
        if self.is_turn_idle {
            self.is_turn_idle = false;
            self.pace.idle_turns -= 1;
        }
    }

    fn begin_turn(&mut self, side: Side) {
        // The turn that has just ended was no flight if it also held a strike.
        if self.has_struck_this_turn {
            self.flights[side.other()] &= !1;
            self.has_struck_this_turn = false;
        }
        if side == Side::One {
            self.close_round();
        }
        self.flights[side] <<= 1;
        self.is_turn_idle = true;
        self.pace.turns += 1;
        self.pace.idle_turns += 1;
    }

    fn close_round(&mut self) {
        let [first, second] = self.flights.map(|turns| (turns & ((1 << FLIGHT_WINDOW) - 1)).count_ones());
        let flights = first.max(second);
        if flights >= RUNNING_FLIGHTS {
            self.pace.running_rounds += 1;
        }
        if self.rounds_without_a_wound >= STAND_OFF_ROUNDS && flights < RUNNING_FLIGHTS / 2 {
            self.pace.waiting_rounds += 1;
        }
        self.rounds_without_a_wound += 1;
    }
}

/// Whether a move got away from an enemy that could have struck in its next turn.
fn is_flight(field: Field<'_>, piece: PieceRef, to: Cell) -> bool {
    let can_move_and_strike = field.lineup.settings.orders_per_turn > 1;
    field.living(piece.side.other()).any(|enemy| {
        let stats = field.lineup.fighters[enemy].stats;
        let reach = if can_move_and_strike { stats.range + stats.stamina } else { stats.range };
        let cell = field.cell(enemy);
        cell.distance(piece.cell) <= reach && cell.distance(to) > reach
    })
}

/// Whether a move left the piece nearer to its nearest enemy.
fn is_advance(field: Field<'_>, piece: PieceRef, to: Cell) -> bool {
    let gap_at = |cell: Cell| field.living(piece.side.other()).map(|enemy| field.cell(enemy).distance(cell)).min();
    gap_at(to) < gap_at(piece.cell)
}
