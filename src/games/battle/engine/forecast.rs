//! What an order would do, by running the real rules over the ways that chance can fall.

use super::field::Field;
use super::position::PieceState;
use super::resolve::{Chance, Resolver};
use super::{Command, Event};

const MOST_OUTCOMES: usize = 20_000;
/// The most values to try of one roll. Where that gives too many outcomes, the next number is used.
const VALUES_OF_A_ROLL: [u32; 3] = [2000, 20, 2];

/// The least and the most that a piece could be left with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceForecast {
    pub(crate) least_count: u32,
    pub(crate) most_count: u32,
    pub(crate) least_health: i64,
    pub(crate) most_health: i64,
}

impl PieceForecast {
    /// Before any outcome is included.
    const EMPTY: Self = Self { least_count: u32::MAX, most_count: 0, least_health: i64::MAX, most_health: 0 };

    fn include(&mut self, piece: &PieceState) {
        self.least_count = self.least_count.min(piece.count);
        self.most_count = self.most_count.max(piece.count);
        self.least_health = self.least_health.min(piece.health);
        self.most_health = self.most_health.max(piece.health);
    }
}

pub(crate) enum OrderForecast {
    /// Chance plays no part, and this is what happens.
    Certain(Vec<Event>),
    /// For each piece of the lineup. It `is_sample` if some outcomes were not tried.
    Uncertain { pieces: Vec<PieceForecast>, is_sample: bool },
}

/// One roll of an [`Odometer`].
#[derive(Clone, Copy)]
struct Wheel {
    /// Which of its values it gives, from 0.
    current: u32,
    values: u32,
}

/// Chance that counts through all its outcomes, like an odometer.
struct Odometer {
    wheels: Vec<Wheel>,
    /// The rolls made so far in this outcome.
    rolls: usize,
    /// The most values to try of one roll. The least and the greatest are always among them.
    most_values: u32,
    has_skipped_values: bool,
}

impl Odometer {
    /// A number from 0 to `greatest`.
    fn roll(&mut self, greatest: u32) -> u32 {
        let values = self.most_values.min(greatest + 1);
        if values <= greatest {
            self.has_skipped_values = true;
        }
        if self.rolls == self.wheels.len() {
            self.wheels.push(Wheel { current: 0, values });
        }
        let current = self.wheels[self.rolls].current;
        self.rolls += 1;
        (u64::from(greatest) * u64::from(current) / u64::from(values - 1)) as u32
    }

    /// Moves on to the next outcome, if there is one.
    fn advance(&mut self) -> bool {
        self.rolls = 0;
        while let Some(Wheel { current, values }) = self.wheels.pop() {
            if current + 1 < values {
                self.wheels.push(Wheel { current: current + 1, values });
                return true;
            }
        }
        false
    }
}

impl Chance for Odometer {
    fn strikes_again(&mut self, percent: u16) -> bool {
        percent >= 100 || (percent > 0 && self.roll(1) == 1)
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        self.roll(killed)
    }
}

/// The result of a legal order, with any blasts that it sets off, and without the change of turn.
pub(crate) fn forecast(field: Field<'_>, order: Command) -> OrderForecast {
    let mut pieces = vec![PieceForecast::EMPTY; field.lineup.fighters.len()];
    for most_values in VALUES_OF_A_ROLL {
        let mut odometer = Odometer { wheels: Vec::new(), rolls: 0, most_values, has_skipped_values: false };
        for _ in 0..MOST_OUTCOMES {
            let mut position = *field.position;
            let mut events = Vec::new();
            Resolver::new(field.lineup, &mut position, &mut odometer, &mut |event| events.push(event)).carry_out(order);
            if odometer.wheels.is_empty() {
                if let Some(outcome) = position.outcome {
                    events.push(Event::Ended { outcome });
                }
                return OrderForecast::Certain(events);
            }
            for (forecast, piece) in pieces.iter_mut().zip(&position.pieces) {
                forecast.include(piece);
            }
            if !odometer.advance() {
                return OrderForecast::Uncertain { pieces, is_sample: odometer.has_skipped_values };
            }
        }
    }
    OrderForecast::Uncertain { pieces, is_sample: true }
}
