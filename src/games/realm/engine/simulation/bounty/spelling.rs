//! Reading and writing `Post`.

use std::fmt;

use super::orders::{BountyRequest, TargetRef};
use crate::core::game::ParseError;
use crate::core::game::words::Words;
use crate::core::input::names::{fold, unknown};
use crate::games::realm::engine::command::read_spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::walker::WalkerId;

impl BountyKind {
    pub(crate) fn named(name: &str) -> Result<BountyKind, String> {
        BountyKind::ALL
            .into_iter()
            .find(|kind| fold(kind.name()) == fold(name))
            .ok_or_else(|| unknown("kind of bounty", name, BountyKind::NAMES))
    }
}

impl BountyRequest {
    /// The kind, and then its parts in any order.
    pub(in crate::games::realm::engine) fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let kind = BountyKind::named(words.word("a kind of bounty")?).map_err(ParseError)?;
        let (mut pointer, mut reward, mut days) = (None, None, None);
        loop {
            if pointer.is_none() && words.takes("At") {
                pointer = Some(TargetRef::At(read_spot(words)?));
            } else if pointer.is_none() && words.takes("On") {
                pointer = Some(TargetRef::On(WalkerId(words.number("the target's number")?)));
            } else if reward.is_none() && words.takes("Reward") {
                reward = Some(words.number("the gold")?);
            } else if days.is_none() && words.takes("Days") {
                days = Some(words.number("the days")?);
            } else {
                let pointer =
                    pointer.ok_or_else(|| words.misuse("a bounty needs At and a place, or On and a number"))?;
                return Ok(Self { kind, target: pointer, reward, days });
            }
        }
    }
}

impl fmt::Display for BountyRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            TargetRef::At(at) => write!(f, "{} At {at}", self.kind.name())?,
            TargetRef::On(id) => write!(f, "{} On {id}", self.kind.name())?,
        }
        let mut parts = [("Reward", self.reward), ("Days", self.days)].into_iter();
        parts.try_for_each(|(word, number)| number.map_or(Ok(()), |number| write!(f, " {word} {number}")))
    }
}
