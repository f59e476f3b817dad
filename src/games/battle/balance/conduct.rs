//! How a battle was fought, from its events: who dealt the damage, and who waited or ran.

use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::{Cause, Cell, Event, PieceKind, PieceRef};

/// A stand-off is this many rounds without a wound. Running away is this many flights in [`WINDOW`] turns.
pub(crate) const LONG: u32 = 10;
pub(crate) const WINDOW: u32 = 12;

#[derive(Clone, Copy, Default)]
pub(crate) struct Conduct {
    /// The health that enemies lost, and the part that heroes took from them.
    pub(crate) damage: i64,
    pub(crate) hero_damage: i64,
    /// The rounds spent in a stand-off or in running away, once it had lasted long enough to count.
    pub(crate) waiting_rounds: u32,
    pub(crate) running_rounds: u32,
    quiet_rounds: u32,
    /// For each side a bit for each turn, the latest lowest: whether it fled, and struck nobody.
    flights: [u32; 2],
    has_struck: bool,
}

impl Conduct {
    /// `field` is as the event's command left it.
    pub(super) fn observe(&mut self, event: Event, field: Field<'_>) {
        match event {
            Event::TurnBegan { side, .. } => {
                self.flights[side.other()] &= !u32::from(std::mem::take(&mut self.has_struck));
                if side.number() == 1 {
                    self.close_round();
                }
                self.flights[side] <<= 1;
            }
            Event::Moved { piece, to } => self.flights[piece.side] |= u32::from(is_flight(field, piece, to)),
            Event::Struck { .. } => self.has_struck = true,
            Event::Wounded { piece, by, cause, lost, .. } => {
                self.quiet_rounds = 0;
                if by.side != piece.side && cause != Cause::Backlash {
                    self.damage = self.damage.saturating_add(lost);
                    let by_hero = matches!(by.kind, PieceKind::Hero(_));
                    self.hero_damage = self.hero_damage.saturating_add(if by_hero { lost } else { 0 });
                }
            }
            _ => {}
        }
    }

    fn close_round(&mut self) {
        let [first, second] = self.flights.map(|turns| (turns & ((1 << WINDOW) - 1)).count_ones());
        let flights = first.max(second);
        self.running_rounds += u32::from(flights >= LONG);
        self.waiting_rounds += u32::from(self.quiet_rounds >= LONG && flights < LONG / 2);
        self.quiet_rounds += 1;
    }
}

/// Whether a move got away from an enemy that could have struck in its next turn.
fn is_flight(field: Field<'_>, piece: PieceRef, to: Cell) -> bool {
    let can_close_in = field.lineup.settings.orders_per_turn > 1;
    field.living(piece.side.other()).any(|enemy| {
        let (stats, cell) = (field.lineup.fighters[enemy].stats, field.cell(enemy));
        let reach = stats.range + if can_close_in { stats.stamina } else { 0 };
        cell.distance(piece.cell) <= reach && cell.distance(to) > reach
    })
}
