//! What an order would do, by running the real rules over the ways that chance can fall.

use super::field::Field;
use super::position::Position;
use super::resolve::{Chance, Resolver};
use super::{Command, Event};

const MOST_OUTCOMES: usize = 20_000;

/// The least and the most that a piece could be left with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spread {
    pub(crate) count: (u32, u32),
    pub(crate) health: (i64, i64),
}

pub(crate) enum Forecast {
    /// Chance plays no part, and this is what happens.
    Certain(Vec<Event>),
    /// For each piece of the lineup. It is `whole` if every outcome was tried, and not only a sample.
    Uncertain { spreads: Vec<Spread>, whole: bool },
}

/// Chance that counts through all its outcomes, like an odometer.
struct Odometer {
    /// For each roll so far: which of its values to give, and how many it has.
    wheels: Vec<(u32, u32)>,
    rolls: usize,
    /// The most values to try of one roll. The least and the greatest are always among them.
    most_values: u32,
    skipped_values: bool,
}

impl Odometer {
    fn roll(&mut self, greatest: u32) -> u32 {
        let values = self.most_values.min(greatest + 1);
        self.skipped_values |= values <= greatest;
        if self.rolls == self.wheels.len() {
            self.wheels.push((0, values));
        }
        self.rolls += 1;
        (u64::from(greatest) * u64::from(self.wheels[self.rolls - 1].0) / u64::from(values - 1)) as u32
    }

    /// Moves on to the next outcome, if there is one.
    fn advance(&mut self) -> bool {
        self.rolls = 0;
        while let Some((value, values)) = self.wheels.pop() {
            if value + 1 < values {
                self.wheels.push((value + 1, values));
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

/// The result of a legal order, up to the end of its aftermath.
pub(crate) fn forecast(field: Field<'_>, order: Command) -> Forecast {
    let mut spreads: Vec<Spread> = Vec::new();
    for most_values in [2000, 20, 2] {
        let mut odometer = Odometer { wheels: Vec::new(), rolls: 0, most_values, skipped_values: false };
        for _ in 0..MOST_OUTCOMES {
            let (mut position, mut events) = (*field.position, Vec::new());
            Resolver::new(field.lineup, &mut position, &mut odometer, &mut |event| events.push(event)).carry_out(order);
            if odometer.wheels.is_empty() {
                events.extend(position.outcome.map(|outcome| Event::Ended { outcome }));
                return Forecast::Certain(events);
            }
            widen(&mut spreads, &position, field.lineup.fighters.len());
            if !odometer.advance() {
                return Forecast::Uncertain { spreads, whole: !odometer.skipped_values };
            }
        }
    }
    Forecast::Uncertain { spreads, whole: false }
}

fn widen(spreads: &mut Vec<Spread>, position: &Position, pieces: usize) {
    spreads.resize(pieces, Spread { count: (u32::MAX, 0), health: (i64::MAX, 0) });
    for (spread, piece) in spreads.iter_mut().zip(&position.pieces) {
        spread.count = (spread.count.0.min(piece.count), spread.count.1.max(piece.count));
        spread.health = (spread.health.0.min(piece.health), spread.health.1.max(piece.health));
    }
}
