//! Why a command is not accepted.

use std::fmt;

use super::{Cell, Phase};
use crate::core::prose::counted;

/// A piece as a refusal speaks of it: "Archer at 0 4".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Named {
    /// Its kind or class.
    pub name: String,
    /// Where it stands.
    pub cell: Cell,
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.name, self.cell)
    }
}

/// What is wrong with a command in the present state. Each variant's message explains its fields.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("{}", match .0 {
        Phase::Race => "it is time to choose a race, with Race",
        Phase::Buy => "it is time to buy an army, with Buy, Sell, Upgrade and Done",
        Phase::Hero => "it is time to choose a hero, with Hero",
        Phase::Battle => "the battle is on; give Move, Attack, Cast, Pass or Resign",
        Phase::LevelUp => "the battle is over; spend your point with Improve Crit or Improve Mana",
        Phase::Over => "the game is over",
    })]
    WrongPhase(Phase),
    #[error("the command names something from another ruleset")]
    ForeignId,
    #[error("{purse} gold buys nothing in {race}")]
    #[non_exhaustive]
    RaceTooDear { race: String, purse: i64 },
    #[error("the count must be 1 or more")]
    ZeroCount,
    #[error("{unit} belongs to {race}, which is not your race")]
    #[non_exhaustive]
    OtherRace { unit: String, race: String },
    #[error("that costs {cost} gold, and you have {purse}")]
    #[non_exhaustive]
    TooDear { cost: i64, purse: i64 },
    #[error("an army holds at most {most} stacks")]
    #[non_exhaustive]
    TooManyStacks { most: usize },
    #[error("a stack of {unit} holds at most {stock}, and this would make {wanted}")]
    #[non_exhaustive]
    OverStock { unit: String, stock: u32, wanted: u64 },
    #[error("you have {} {unit}", if *.owned == 0 { "no".into() } else { format!("only {}", .owned) })]
    #[non_exhaustive]
    NotOwned { unit: String, owned: u32 },
    #[error("{unit} has no upgrade")]
    #[non_exhaustive]
    NoUpgrade { unit: String },
    #[error("buy at least one creature first")]
    EmptyArmy,
    #[error("{0} is off the board")]
    OffBoard(Cell),
    #[error("there is no piece at {0}")]
    NoPiece(Cell),
    #[error("{0} is the enemy's")]
    NotYours(Named),
    #[error("{0} is on your side")]
    NotEnemy(Named),
    #[error("{0} is stunned and takes no order")]
    Stunned(Named),
    #[error("{0} is frozen and cannot move")]
    Frozen(Named),
    #[error("{0} has already moved this turn")]
    AlreadyMoved(Named),
    #[error("{0} has already attacked or cast this turn")]
    AlreadyActed(Named),
    #[error("{0} is already there")]
    SameCell(Named),
    #[error("{0} is in the way; a move ends on an empty cell")]
    Occupied(Named),
    #[error("{0} is a hero, and only stacks can be swapped")]
    SwapWithHero(Named),
    #[error("{piece} moves {}; {to} is {distance} away", counted(*.stamina, "cell"))]
    #[non_exhaustive]
    TooFar { piece: Named, stamina: u32, to: Cell, distance: u32 },
    #[error("{piece} has no free path to {to} within {}", counted(*.stamina, "step"))]
    #[non_exhaustive]
    NoPath { piece: Named, stamina: u32, to: Cell },
    #[error("{piece} reaches {}; {target} is {distance} away", counted(*.range, "cell"))]
    #[non_exhaustive]
    OutOfRange { piece: Named, range: u32, target: Cell, distance: u32 },
    #[error("{0} is shielded")]
    Shielded(Named),
    #[error("no unshielded enemy stands on or next to {0}")]
    EmptyVolley(Cell),
    #[error("you have no living hero to cast it")]
    NoHero,
    #[error("{caster} does not know {spell}")]
    #[non_exhaustive]
    UnknownSpell { caster: String, spell: String },
    #[error("{spell} needs {cost} mana, and you have {mana}")]
    #[non_exhaustive]
    NoMana { spell: String, cost: i64, mana: i64 },
    #[error("{spell} reaches {} from {caster}; {target} is {distance} away", counted(*.range, "cell"))]
    #[non_exhaustive]
    SpellOutOfRange { spell: String, caster: Named, range: u32, target: Cell, distance: u32 },
    #[error("{0} is a hero, and only stacks can be shielded")]
    ShieldOnHero(Named),
    #[error("{caster} can cast again in round {round}")]
    #[non_exhaustive]
    CoolingDown { caster: Named, round: u32 },
    #[error("{0} is a hero, and only stacks can be healed")]
    HealOnHero(Named),
    #[error("{0} is unhurt")]
    Unhurt(Named),
    #[error("{0} is an obstacle")]
    Obstacle(Cell),
    #[error("it is the turn of {active}, not of {piece}")]
    #[non_exhaustive]
    NotItsTurn { piece: Named, active: Named },
    #[error("Wait and Defend need a ruleset with turns by speed; to end your turn, Pass")]
    NoTurnsBySpeed,
    #[error("{0} has already waited in this round")]
    AlreadyWaited(Named),
    #[error("{0} has moved, and can now only strike in melee or Pass")]
    OnlyMeleeAfterMove(Named),
    #[error("{0} has no shots left, and can only strike in melee")]
    NoShotsLeft(Named),
    #[error("{0} cannot shoot with an enemy beside it")]
    Engaged(Named),
    #[error("{0} casts in the turn of one of its stacks, not in its own")]
    CastInOwnTurn(Named),
    #[error("{piece} cannot {verb} now, because of an ability or a status")]
    #[non_exhaustive]
    Prevented { piece: Named, verb: &'static str },
    #[error("{spell} cannot be cast on {target}")]
    #[non_exhaustive]
    UnsuitedTarget { spell: String, target: Named },
    #[error("{spell} needs a cell to send its target to, as in Cast {spell} At 2 3 To 5 6")]
    #[non_exhaustive]
    NeedsDestination { spell: String },
    #[error("{spell} sends nobody anywhere, so it takes no To")]
    #[non_exhaustive]
    TakesNoDestination { spell: String },
}
