//! How a battle was fought, from its events: who dealt the damage, and who waited or ran.

use crate::core::game::Side;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::{Cause, Cell, Event, PieceKind, PieceRef};

/// A stand-off is this many rounds without a wound.
pub(super) const STAND_OFF_ROUNDS: u32 = 10;
/// A side is running away if it fled in this many of its last [`FLIGHT_WINDOW`] turns.
pub(super) const RUNNING_FLIGHTS: u32 = 10;
pub(super) const FLIGHT_WINDOW: u32 = 12;

#[derive(Clone, Copy, Default)]
pub(crate) struct BattleMetrics {
    /// The health that pieces lost to their enemies.
    pub(crate) damage: i64,
    /// The part of `damage` that heroes dealt.
    pub(crate) hero_damage: i64,
    /// The rounds spent in a stand-off, once it had lasted long enough to count as one.
    pub(crate) waiting_rounds: u32,
    /// Likewise for running away.
    pub(crate) running_rounds: u32,
    rounds_without_a_wound: u32,
    /// For each side, a bit for each of its turns, the latest lowest: whether it fled and struck nobody.
    flights: [u32; 2],
    has_struck_this_turn: bool,
}

impl BattleMetrics {
    /// `field` is as the event's command left it.
    pub(super) fn observe(&mut self, event: Event, field: Field<'_>) {
        match event {
            Event::TurnBegan { side, .. } => self.begin_turn(side),
            Event::Moved { piece, to } if is_flight(field, piece, to) => self.flights[piece.side] |= 1,
            Event::Struck { .. } => self.has_struck_this_turn = true,
            Event::Wounded { piece, by, cause, lost, .. } => {
                self.rounds_without_a_wound = 0;
                if by.side != piece.side && cause != Cause::Backlash {
                    self.damage = self.damage.saturating_add(lost);
                    if let PieceKind::Hero(_) = by.kind {
                        self.hero_damage = self.hero_damage.saturating_add(lost);
                    }
                }
            }
            _ => {}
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
    }

    fn close_round(&mut self) {
        let [first, second] = self.flights.map(|turns| (turns & ((1 << FLIGHT_WINDOW) - 1)).count_ones());
        let flights = first.max(second);
        if flights >= RUNNING_FLIGHTS {
            self.running_rounds += 1;
        }
        if self.rounds_without_a_wound >= STAND_OFF_ROUNDS && flights < RUNNING_FLIGHTS / 2 {
            self.waiting_rounds += 1;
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
