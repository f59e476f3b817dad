//! Why a command for an object, a map spell or a dig is refused.

use crate::games::realm::engine::rules::Resource;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ObjectRefusal {
    #[error("no hero has a choice to make")]
    NoChoice,
    #[error("a hero whom keepers have held off must wait until tomorrow")]
    RepelledToday,
    #[error("that has been taken already")]
    OfferTaken,
    #[error("that needs {conditions}")]
    ConditionsUnmet { conditions: String },
    #[error("that would do nothing for this hero")]
    UselessOffer,

    #[error("the hero stands on no object to trade with")]
    NoTrader,
    #[error("the {object} does not trade that with this hero")]
    NotTraded { object: String },
    #[error("only {left} {unit} can be recruited here until next week")]
    TooFewRecruits { unit: String, left: i64 },
    #[error("there is no room here for another hero")]
    NoRoomForHero,
    #[error("{count} {unit} fetch less than 1 {}", .resource.key())]
    FetchesNothing { unit: String, count: u32, resource: Resource },

    #[error("a hero can dig only on open land")]
    CannotDigHere,
    #[error("digging takes a whole day")]
    TooLateToDig,

    #[error("the hero does not know {spell}")]
    UnknownSpell { spell: String },
    #[error("{spell} cannot be cast on this ground")]
    SpellBarred { spell: String },
    #[error("a hero casts {spell} once a day")]
    CastToday { spell: String },
    #[error("{spell} costs {cost} mana, and the hero has {mana}")]
    TooLittleMana { spell: String, cost: i64, mana: i64 },
    #[error("{spell} is cast on an adventurer, as in Cast {spell} On 7")]
    SpellNeedsTarget { spell: String },
    #[error("{spell} is not cast on anybody")]
    SpellTakesNoTarget { spell: String },
    #[error("{spell} would do nothing here")]
    UselessSpell { spell: String },
}
