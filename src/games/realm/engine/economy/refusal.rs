//! Why the economy refuses a command.

use crate::games::realm::engine::rules::{Resource, Resources};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EconomyRefusal {
    #[error("that costs {}, and you have {held} {}", .cost.text(), .resource.key())]
    TooDear { cost: Resources, resource: Resource, held: i64 },
    #[error("that needs a {}", .building.as_deref().unwrap_or("building that this ruleset lacks"))]
    NoService { building: Option<String> },

    #[error("you have {project} already")]
    AlreadyFinished { project: String },
    #[error("{project} cannot be bought; it is found on the map")]
    OnlyFound { project: String },
    #[error("{project} needs {requirement} first")]
    MissingRequirement { project: String, requirement: String },
    #[error("you have studied today already")]
    StudiedToday,
    #[error("you have built today already")]
    BuiltToday,

    #[error("{unit} needs the {building}")]
    UnitNeedsBuilding { unit: String, building: String },
    #[error("{unit} belongs to {race}, which your castle does not raise")]
    ForeignUnit { unit: String, race: String },
    #[error("only {waiting} {unit} can be recruited until next week")]
    TooFewRecruits { unit: String, waiting: i64 },
    #[error("the castle's army, which is its hero's if one is there, has no {unit}")]
    NotInHomeArmy { unit: String },
    #[error("a hero stands in the castle; move it out first")]
    CastleOccupied,
    #[error("{unit} has {gear} already")]
    AlreadyForged { unit: String, gear: String },

    #[error("the market does not sell {}", .resource.key())]
    NotSold { resource: Resource },
    #[error("nobody buys {}", .resource.key())]
    NotBought { resource: Resource },
    #[error("only {left} more goods can be sold today")]
    DailyGoodsLimit { left: i64 },
    #[error("that is {amount} {key}, and you have {held} {key}", key = .resource.key())]
    TooLittleToSell { resource: Resource, amount: u32, held: i64 },

    #[error("the tax runs from {least} to {most} a head")]
    TaxOutOfRange { least: i64, most: i64 },
    #[error("the Source is set from {least} to {most} percent")]
    SourceOutOfRange { least: i64, most: i64 },
    #[error("nothing is owed")]
    NothingOwed,
    #[error("you have no gold")]
    NoGold,
}
