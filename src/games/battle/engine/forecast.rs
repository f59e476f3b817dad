//! What an order would do, by running the real rules over the ways that chance can fall.

use super::field::Field;
use super::position::{PieceState, Position};
use super::resolve::{Chance, Resolver};
use super::{Command, Event};
use crate::core::game::Dice;

const MOST_OUTCOMES: usize = 20_000;
/// The most values to try of one roll. Where that gives too many outcomes, the next number is used.
const VALUES_OF_A_ROLL: [u32; 3] = [2000, 20, 2];
/// How often a [`Sampler`] gives a roll its highest value, in percent.
const LEANINGS: [u32; 5] = [0, 10, 50, 90, 100];
const SAMPLES_FOR_A_LEANING: usize = 200;

/// The least and the most of a figure, over some outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) least: i64,
    pub(crate) most: i64,
}

impl Default for Span {
    /// Before any outcome is included.
    fn default() -> Self {
        Self { least: i64::MAX, most: i64::MIN }
    }
}

impl Span {
    fn include(&mut self, value: impl Into<i64>) {
        let value = value.into();
        self.least = self.least.min(value);
        self.most = self.most.max(value);
    }

    pub(crate) fn is_always(self, value: impl Into<i64>) -> bool {
        self.least == self.most && self.least == value.into()
    }
}

/// What a piece could be left with: all of its figures that chance can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceForecast {
    pub(crate) count: Span,
    pub(crate) health: Span,
    /// In turns.
    pub(crate) stunned: Span,
    /// The damage of each turn.
    pub(crate) poison: Span,
}

impl PieceForecast {
    pub(crate) fn include(&mut self, piece: &PieceState) {
        self.count.include(piece.count);
        self.health.include(piece.health);
        self.stunned.include(piece.stunned);
        self.poison.include(piece.poison);
    }
}

/// The outcomes of an order that depends on the dice.
pub(crate) struct Possibilities {
    /// For each piece of the lineup.
    pub(crate) pieces: Vec<PieceForecast>,
    pub(crate) may_end_battle: bool,
    pub(crate) may_go_on: bool,
    /// Whether some outcomes were not tried.
    pub(crate) is_sample: bool,
}

impl Possibilities {
    fn include(&mut self, position: &Position) {
        for (forecast, piece) in self.pieces.iter_mut().zip(&position.pieces) {
            forecast.include(piece);
        }
        self.may_end_battle |= position.outcome.is_some();
        self.may_go_on |= position.outcome.is_none();
    }
}

pub(crate) enum OrderForecast {
    /// Chance plays no part, and this is what happens.
    Certain(Vec<Event>),
    Uncertain(Possibilities),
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
    fn succeeds(&mut self, percent: u16) -> bool {
        percent >= 100 || (percent > 0 && self.roll(1) == 1)
    }

    fn roll_times(&mut self, greatest: u32, count: i64) -> i64 {
        count * i64::from(self.roll(greatest))
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        self.roll(killed)
    }

    fn happens(&mut self, chances: u8, out_of: u32) -> bool {
        u32::from(chances) >= out_of || self.roll(1) == 1
    }
}

/// Chance for an order with too many outcomes to count through. An [`Odometer`] that is stopped early has never
/// turned its first wheels, and luck is the first roll of an attack.
struct Sampler<'a> {
    dice: &'a mut Dice,
    /// Each is one of [`LEANINGS`].
    attacker_percent: u32,
    resurrection_percent: u32,
}

impl Chance for Sampler<'_> {
    fn succeeds(&mut self, percent: u16) -> bool {
        percent >= 100 || (percent > 0 && self.dice.roll(100) < self.attacker_percent)
    }

    fn roll_times(&mut self, greatest: u32, count: i64) -> i64 {
        if self.dice.roll(100) < self.attacker_percent { count * i64::from(greatest) } else { 0 }
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        if self.dice.roll(100) < self.resurrection_percent { killed } else { 0 }
    }

    fn happens(&mut self, chances: u8, out_of: u32) -> bool {
        u32::from(chances) >= out_of || self.dice.roll(100) < self.attacker_percent
    }
}

/// The result of a legal order, with any blasts that it sets off, and without the change of turn.
pub(crate) fn forecast(field: Field<'_>, order: Command) -> OrderForecast {
    let pieces = vec![PieceForecast::default(); field.lineup.fighters.len()];
    let mut possible = Possibilities { pieces, may_end_battle: false, may_go_on: false, is_sample: true };
    for most_values in VALUES_OF_A_ROLL {
        let mut odometer = Odometer { wheels: Vec::new(), rolls: 0, most_values, has_skipped_values: false };
        for _ in 0..MOST_OUTCOMES {
            let mut events = Vec::new();
            let position = position_after(field, order, &mut odometer, &mut |event| events.push(event));
            if odometer.wheels.is_empty() {
                if let Some(outcome) = position.outcome {
                    events.push(Event::Ended { outcome });
                }
                return OrderForecast::Certain(events);
            }
            possible.include(&position);
            if !odometer.advance() {
                return OrderForecast::Uncertain(Possibilities { is_sample: odometer.has_skipped_values, ..possible });
            }
        }
    }
    include_samples(field, order, &mut possible);
    OrderForecast::Uncertain(possible)
}

fn include_samples(field: Field<'_>, order: Command, possible: &mut Possibilities) {
    let mut dice = Dice::new(0);
    for attacker_percent in LEANINGS {
        for resurrection_percent in LEANINGS {
            let mut sampler = Sampler { dice: &mut dice, attacker_percent, resurrection_percent };
            for _ in 0..SAMPLES_FOR_A_LEANING {
                possible.include(&position_after(field, order, &mut sampler, &mut |_| {}));
            }
        }
    }
}

pub(crate) fn position_after(
    field: Field<'_>,
    order: Command,
    chance: &mut impl Chance,
    mut on_event: &mut dyn FnMut(Event),
) -> Position {
    let mut position = field.position.clone();
    Resolver::new(field.lineup, &mut position, chance, &mut on_event).carry_out(order);
    position
}
