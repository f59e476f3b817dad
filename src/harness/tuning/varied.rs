//! A bot's setting that is to be tuned, as `tactics.nodes=100..900` gives it.

use serde_json::Number;

use crate::core::input::node::{Node, Place, fold_key};
use crate::core::input::text::quoted;

const LARGEST_END: f64 = 1e9;
const LEAST_WIDTH: f64 = 1e-9;
/// A fraction gets as many decimal places as give its range at least so many steps.
const FEWEST_STEPS: f64 = 200.0;

#[derive(Clone)]
pub(crate) struct VariedKey {
    pub(crate) key: String,
    /// Its value in the bot's file, if that gives one.
    pub(crate) first_value: Option<Number>,
    low: f64,
    high: f64,
    takes_fractions: bool,
}

impl VariedKey {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let advice = "write it as KEY=LOW..HIGH, such as tactics.weights.hero=0..200";
        let (key, range) = text.split_once('=').ok_or(advice)?;
        let (from, to) = range.split_once("..").ok_or(advice)?;
        let ends = [read_end(from)?, read_end(to.trim_start_matches('='))?];
        let [from, to] = ends.each_ref().map(as_float);
        if (from - to).abs() < LEAST_WIDTH {
            return Err("the range holds only one value".into());
        }
        Ok(Self {
            key: key.split('.').map(fold_key).collect::<Vec<_>>().join("."),
            first_value: None,
            low: from.min(to),
            high: from.max(to),
            takes_fractions: ends.iter().any(Number::is_f64),
        })
    }

    /// Takes its first value from a bot's file. If that is a fraction, so are the others.
    pub(crate) fn starting_from(&self, file: &Node) -> Self {
        let first_value = self.key.split('.').try_fold(file, Node::get).and_then(number_in);
        let takes_fractions = self.takes_fractions || first_value.as_ref().is_some_and(Number::is_f64);
        Self { first_value, takes_fractions, ..self.clone() }
    }

    /// As an override of a bot.
    pub(super) fn set_to(&self, value: &Number) -> String {
        format!("{}={value}", self.key)
    }

    fn width(&self) -> f64 {
        self.high - self.low
    }

    /// How far along the range the search starts, from 0 to 1.
    pub(super) fn first_share(&self) -> f64 {
        const MIDDLE: f64 = 0.5;
        self.first_value.as_ref().map_or(MIDDLE, |first| ((as_float(first) - self.low) / self.width()).clamp(0.0, 1.0))
    }

    pub(crate) fn value_at(&self, share: f64) -> Number {
        let steps = self.steps_in_one();
        let value = (((self.low + share * self.width()) * steps).round() / steps).clamp(self.low, self.high);
        Number::from_f64(value).filter(|_| self.takes_fractions).unwrap_or_else(|| (value as i64).into())
    }

    /// A power of ten.
    fn steps_in_one(&self) -> f64 {
        let mut steps = 1.0;
        while self.takes_fractions && steps * self.width() < FEWEST_STEPS {
            steps *= 10.0;
        }
        steps
    }

    /// The least share that, added and taken away, leads to two different values.
    pub(super) fn least_probe(&self) -> f64 {
        const OVER_HALF_A_STEP: f64 = 0.6;
        OVER_HALF_A_STEP / (self.steps_in_one() * self.width())
    }
}

fn read_end(text: &str) -> Result<Number, String> {
    let text = text.trim();
    let number = number_in(&Node::parse_value(text, &Place::argument("--vary".into())));
    let advice = || format!("{} is not a number such as 40 or 0.25, of at most {LARGEST_END}", quoted(text));
    number.filter(|number| as_float(number).abs() <= LARGEST_END).ok_or_else(advice)
}

fn number_in(node: &Node) -> Option<Number> {
    node.to_json_with_fractions().as_number().cloned()
}

fn as_float(number: &Number) -> f64 {
    number.as_f64().unwrap_or_default()
}
