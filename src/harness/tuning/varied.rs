//! A bot's setting that is to be tuned, as `tactics.nodes=100..900` gives it.

use std::ops::RangeInclusive;

use crate::core::input::node::{Node, Value, fold_key};
use crate::harness::lab::axis::read_range;

#[derive(Clone)]
pub(crate) struct VariedKey {
    pub(crate) key: String,
    pub(crate) range: RangeInclusive<i64>,
}

impl VariedKey {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let (key, range) =
            text.split_once('=').ok_or("write it as KEY=LOW..HIGH, such as tactics.weights.hero=0..200")?;
        let range = read_range(range)?;
        if range.start() == range.end() {
            return Err("the range holds only one value".into());
        }
        Ok(Self { key: key.split('.').map(|part| fold_key(part.trim())).collect::<Vec<_>>().join("."), range })
    }

    /// As an override of a bot.
    pub(super) fn set_to(&self, value: i64) -> String {
        format!("{}={value}", self.key)
    }

    /// Its value in a bot's file, if that gives one.
    pub(super) fn value_in(&self, file: &Node) -> Option<i64> {
        match self.key.split('.').try_fold(file, Node::get)?.value {
            Value::Integer(value) => value.try_into().ok(),
            _ => None,
        }
    }

    fn width(&self) -> f64 {
        *self.range.end() as f64 - *self.range.start() as f64
    }

    /// How far along the range a value lies, from 0 to 1.
    pub(super) fn share_at(&self, value: i64) -> f64 {
        ((value as f64 - *self.range.start() as f64) / self.width()).clamp(0.0, 1.0)
    }

    pub(super) fn value_at(&self, share: f64) -> i64 {
        ((*self.range.start() as f64 + share * self.width()).round() as i64)
            .clamp(*self.range.start(), *self.range.end())
    }

    /// The least share that, added and taken away, leads to two different values.
    pub(super) fn least_probe(&self) -> f64 {
        const OVER_HALF_A_STEP: f64 = 0.6;
        OVER_HALF_A_STEP / self.width()
    }
}
