//! Why a command for a hero or an army is refused.

use crate::core::prose::{counted, listed};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::Bonus;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum HeroRefusal {
    #[error("you have no hero; a tavern can Hire one")]
    NoHeroes,
    #[error("you have no hero at {at}; you have at {}", listed(.places.iter().map(Spot::to_string), "and"))]
    NoHeroAt { at: Spot, places: Vec<Spot> },
    #[error("a lord has at most {most} heroes")]
    RosterFull { most: i64 },
    #[error("a new hero must leave this place before it can visit it")]
    HasNeverMoved,

    #[error("first, the {class} at {at} has a skill to choose, with Choose")]
    SkillToChoose { class: String, at: Spot },
    #[error("first, the {class} at {at} has a point to spend, with Improve")]
    PointToSpend { class: String, at: Spot },
    #[error("no hero has a point to spend")]
    NoPointToSpend,
    #[error("only a hired hero has Intellect")]
    NoIntellect,
    #[error("only training takes {} past {most}", .attribute.title())]
    AttributeAtLimit { attribute: Bonus, most: i64 },

    #[error("training takes an hour or more")]
    ZeroHours,
    #[error("the hero has {} left today", counted(*.left, "hour"))]
    TooFewHours { left: i64 },
    #[error("there is no game here, or no time left today")]
    NothingToHunt,

    #[error("the hero has no {artifact}")]
    NoSuchArtifact { artifact: String },
    #[error("{artifact} works while it is carried")]
    NotUsable { artifact: String },
    #[error("the hero's pack is full")]
    PackFull,

    #[error("a hero without an army cannot attack")]
    NoArmy,
    #[error("there are {held} {unit} to hand")]
    TooFewTroops { unit: String, held: u32 },
    #[error("an army holds at most {stacks} stacks")]
    ArmyFull { stacks: usize },
    #[error("that stack has room for only {room} more {unit}")]
    StackFull { unit: String, room: u32 },
    #[error("{unit} has no upgrade")]
    NoUpgrade { unit: String },
    #[error("that army has no {unit}")]
    NotInArmy { unit: String },
    #[error("a stack holds at most {}", super::army::MOST_IN_A_STACK)]
    StackTooLarge,
    #[error("only a hero in your castle, your mine or your garrison can leave or take troops")]
    NoGarrison,
    #[error("this garrison gives no troops back")]
    GarrisonLocked,
    #[error("troops pass only between heroes on neighbouring cells")]
    NotNeighbours,
}
