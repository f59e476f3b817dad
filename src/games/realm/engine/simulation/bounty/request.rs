//! The arguments of `Post`, and how they are read and written.

use std::fmt;

use crate::core::game::ParseError;
use crate::core::game::words::Words;
use crate::core::input::names::{fold, unknown};
use crate::games::realm::engine::command::read_spot;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::WalkerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BountyRequest {
    pub(crate) kind: BountyKind,
    pub(crate) target: TargetRef,
    /// `None` means the usual reward for the kind.
    pub(crate) reward: Option<u32>,
    /// `None` means no deadline.
    pub(crate) days: Option<u32>,
}

/// How a command names a target: by a place, or by a walker's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetRef {
    At(Spot),
    On(WalkerId),
}

impl BountyRequest {
    /// The target, the reward and the days.
    const MOST_PARTS: usize = 3;

    /// The kind comes first, and then the parts in any order.
    pub(in crate::games::realm::engine) fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let kind = BountyKind::named(words.word("a kind of bounty")?).map_err(ParseError)?;
        let mut target = None;
        let mut reward = None;
        let mut days = None;
        for _ in 0..Self::MOST_PARTS {
            if target.is_none() && words.takes("At") {
                target = Some(TargetRef::At(read_spot(words)?));
            } else if target.is_none() && words.takes("On") {
                target = Some(TargetRef::On(WalkerId(words.number("the target's number")?)));
            } else if reward.is_none() && words.takes("Reward") {
                reward = Some(words.number("the gold")?);
            } else if days.is_none() && words.takes("Days") {
                days = Some(words.number("the days")?);
            } else {
                break;
            }
        }
        let target = target.ok_or_else(|| words.misuse("a bounty needs At and a place, or On and a number"))?;
        Ok(Self { kind, target, reward, days })
    }
}

impl fmt::Display for BountyRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            TargetRef::At(at) => write!(f, "{} At {at}", self.kind.name())?,
            TargetRef::On(id) => write!(f, "{} On {id}", self.kind.name())?,
        }
        if let Some(reward) = self.reward {
            write!(f, " Reward {reward}")?;
        }
        if let Some(days) = self.days {
            write!(f, " Days {days}")?;
        }
        Ok(())
    }
}

impl BountyKind {
    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|kind| fold(kind.name()) == fold(name));
        found.ok_or_else(|| unknown("kind of bounty", name, Self::NAMES))
    }
}
