//! The pace of a battle, from its events: who waited, who ran, and how many turns went unused.
//!
//! Under turns by speed, all that a side's pieces do in a round counts as one turn of that side.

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
    /// For each side, in its latest turn.
    has_struck: [bool; 2],
    is_turn_idle: [bool; 2],
    round: u32,
}

impl PaceWatcher {
    /// `field` is as the event's command left it.
    pub(super) fn observe(&mut self, event: Event, field: Field<'_>) {
        match event {
            Event::TurnBegan { side, piece: None, .. } => self.begin_turn(side),
            Event::TurnBegan { round, .. } if round > self.round => {
                self.round = round;
                Side::BOTH.into_iter().for_each(|side| self.begin_turn(side));
            }
            Event::Moved { piece, to } if is_flight(field, piece, to) => {
                self.flights[piece.side] |= 1;
                self.mark_turn_used(piece.side);
            }
            Event::Moved { piece, to } if self.is_turn_idle[piece.side] && is_advance(field, piece, to) => {
                self.mark_turn_used(piece.side);
            }
            Event::Cast { piece, .. } | Event::Swapped { piece, .. } => self.mark_turn_used(piece.side),
            Event::Struck { piece, retaliation: false, .. } => {
                self.has_struck[piece.side] = true;
                self.mark_turn_used(piece.side);
            }
            Event::Wounded { .. } => self.rounds_without_a_wound = 0,
            _ => {}
        }
    }

    fn mark_turn_used(&mut self, side: Side) {
        if std::mem::take(&mut self.is_turn_idle[side]) {
            self.pace.idle_turns -= 1;
        }
    }

    fn begin_turn(&mut self, side: Side) {
        // A turn that has just ended was no flight if it also held a strike.
        for striker in Side::BOTH {
            if std::mem::take(&mut self.has_struck[striker]) {
                self.flights[striker] &= !1;
            }
        }
        if side == Side::One {
            self.close_round();
        }
        self.flights[side] <<= 1;
        self.is_turn_idle[side] = true;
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
    let can_move_and_strike = field.lineup.settings.allows_move_and_strike();
    let grid = field.lineup.settings.grid;
    field.living(piece.side.other()).any(|enemy| {
        let stats = field.lineup.fighters[enemy].stats;
        let reach = if can_move_and_strike { stats.range + stats.stamina } else { stats.range };
        let cell = field.cell(enemy);
        grid.distance(cell, piece.cell) <= reach && grid.distance(cell, to) > reach
    })
}

/// Whether a move left the piece nearer to its nearest enemy.
fn is_advance(field: Field<'_>, piece: PieceRef, to: Cell) -> bool {
    let grid = field.lineup.settings.grid;
    let gap_at = |cell| field.living(piece.side.other()).map(|enemy| grid.distance(field.cell(enemy), cell)).min();
    gap_at(to) < gap_at(piece.cell)
}
