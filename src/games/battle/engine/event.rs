//! What commands cause. Screens, tallies and bots learn of the game only through these.

use super::{AbilityId, Cell, HeroId, Improvement, PieceKind, RaceId, Rules, SpellId, StatusId, UnitId};
use crate::core::game::{Outcome, Side};

/// A piece, and where it stood when an event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceRef {
    /// A number that stays with the piece for the whole battle.
    pub id: u8,
    /// Its owner.
    pub side: Side,
    /// What it is.
    pub kind: PieceKind,
    /// Where it stood.
    pub cell: Cell,
}

/// What caused a wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A strike with more force than its target had armour.
    Strike,
    /// The piece's own strike, with less force than its target had armour.
    Backlash,
    /// A strike at a neighbour.
    Splash,
    /// A strike at a piece in front.
    Pierce,
    /// Poison, at the start of a turn.
    Poison,
    /// The fall of a neighbouring enemy.
    Blast,
    /// A spell.
    Spell,
    /// A strike in return for one.
    Retaliation,
    /// A defined ability, which the last [`Event::Triggered`] of that piece names.
    Ability,
    /// A status, likewise.
    Status,
}

impl Cause {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Cause::Strike => "strike",
            Cause::Backlash => "backlash",
            Cause::Splash => "splash",
            Cause::Pierce => "pierce",
            Cause::Poison => "poison",
            Cause::Blast => "blast",
            Cause::Spell => "spell",
            Cause::Retaliation => "retaliation",
            Cause::Ability => "ability",
            Cause::Status => "status",
        }
    }
}

/// What a piece's reaction belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// One of its defined abilities.
    Ability(AbilityId),
    /// One of its statuses.
    Status(StatusId),
}

impl Source {
    /// The name of the ability or status.
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Source::Ability(ability) => rules.ability_name(ability),
            Source::Status(status) => rules.status_name(status),
        }
    }

    pub(crate) fn cause(self) -> Cause {
        match self {
            Source::Ability(_) => Cause::Ability,
            Source::Status(_) => Cause::Status,
        }
    }
}

/// A state that lasts some turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// Cannot move.
    Frozen,
    /// Takes no order.
    Stunned,
    /// Cannot be targeted or wounded by others.
    Shielded,
    /// Takes this wound at the start of each of its turns.
    Poisoned(i64),
}

impl Condition {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Condition::Frozen => "frozen",
            Condition::Stunned => "stunned",
            Condition::Shielded => "shielded",
            Condition::Poisoned(_) => "poisoned",
        }
    }
}

/// What a piece's morale, luck or endurance did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sway {
    /// Good morale: it attacks once more.
    SecondAttack,
    /// Bad morale: it takes no order this turn.
    LostTurn,
    /// Luck: its attack has double force.
    DoubleForce,
    /// It is not stunned.
    ShruggedOff,
}

impl Sway {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Sway::SecondAttack => "second-attack",
            Sway::LostTurn => "lost-turn",
            Sway::DoubleForce => "double-force",
            Sway::ShruggedOff => "shrugged-off",
        }
    }
}

/// One thing that happened. `docs/protocol.md` lists them with their fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    /// A player chose a race.
    #[non_exhaustive]
    RaceChosen { side: Side, race: RaceId },
    /// A player bought creatures.
    #[non_exhaustive]
    Bought { side: Side, unit: UnitId, count: u32, gold: i64 },
    /// A player sold creatures.
    #[non_exhaustive]
    Sold { side: Side, unit: UnitId, count: u32, gold: i64 },
    /// A stack of `from` became `unit`, for `gold`, which is negative for a refund.
    #[non_exhaustive]
    Upgraded { side: Side, from: UnitId, unit: UnitId, count: u32, gold: i64 },
    /// A player chose a hero.
    #[non_exhaustive]
    HeroChosen { side: Side, hero: HeroId },
    /// A player's turn began, or under turns by speed the turn of `piece`.
    #[non_exhaustive]
    TurnBegan { side: Side, round: u32, piece: Option<PieceRef> },
    /// A piece moved.
    #[non_exhaustive]
    Moved { piece: PieceRef, to: Cell },
    /// A piece traded cells with another.
    #[non_exhaustive]
    Swapped { piece: PieceRef, other: PieceRef },
    /// A piece aimed a volley; its strikes follow.
    #[non_exhaustive]
    Volley { piece: PieceRef, at: Cell },
    /// A hero or a stack cast a spell; its effect follows.
    #[non_exhaustive]
    Cast { piece: PieceRef, spell: SpellId, target: PieceRef, mana: i64 },
    /// A piece struck. `again` marks a further strike of the same attack. Under the optional rules `damage` says
    /// what came of it, and is below 0 for a backlash; otherwise that is `force` less `armor`.
    #[non_exhaustive]
    Struck {
        piece: PieceRef,
        target: PieceRef,
        force: i64,
        armor: i64,
        again: bool,
        retaliation: bool,
        damage: Option<i64>,
    },
    /// A piece took a wound of `amount`, which cost it `lost` health and `killed` creatures.
    #[non_exhaustive]
    Wounded { piece: PieceRef, by: PieceRef, cause: Cause, amount: i64, lost: i64, killed: u32 },
    /// Of the creatures just killed, `count` returned.
    #[non_exhaustive]
    Resurrected { piece: PieceRef, count: u32 },
    /// A spell or an ability gave a piece `restored` health, which brought back `raised` creatures.
    #[non_exhaustive]
    Healed { piece: PieceRef, by: PieceRef, restored: i64, raised: u32 },
    /// A piece left the board.
    #[non_exhaustive]
    Fell { piece: PieceRef },
    /// A fallen stack's blast went off; its wounds follow.
    #[non_exhaustive]
    Blast { piece: PieceRef, amount: i64 },
    /// A piece got a condition.
    #[non_exhaustive]
    Afflicted { piece: PieceRef, condition: Condition, turns: u32 },
    /// Morale, luck or endurance came into play.
    #[non_exhaustive]
    Swayed { piece: PieceRef, sway: Sway },
    /// A player ended the turn early.
    #[non_exhaustive]
    Passed { side: Side },
    /// The battle was decided.
    #[non_exhaustive]
    Ended { outcome: Outcome },
    /// A player was paid.
    #[non_exhaustive]
    Rewarded { side: Side, gold: i64, experience: i64, levels: u32 },
    /// A player spent a point.
    #[non_exhaustive]
    Improved { side: Side, improvement: Improvement },
    /// A piece put off its turn.
    #[non_exhaustive]
    Waited { piece: PieceRef },
    /// A piece spent its turn on its guard.
    #[non_exhaustive]
    Defended { piece: PieceRef },
    /// An ability or a status of a piece came into play; what it does follows.
    #[non_exhaustive]
    Triggered { piece: PieceRef, source: Source },
    /// A piece was not touched by a spell or an ability of `by`.
    #[non_exhaustive]
    Resisted { piece: PieceRef, by: PieceRef },
    /// A piece got a status, for so many of its turns or for the whole battle.
    #[non_exhaustive]
    StatusGained { piece: PieceRef, status: StatusId, strength: i64, turns: Option<u32> },
    /// A piece's status ran out, or was removed.
    #[non_exhaustive]
    StatusLost { piece: PieceRef, status: StatusId },
    /// A piece's condition was removed before its time.
    #[non_exhaustive]
    ConditionLifted { piece: PieceRef, condition: Condition },
    /// A piece was pushed, pulled, sent back or teleported.
    #[non_exhaustive]
    Displaced { piece: PieceRef, to: Cell },
    /// `count` new creatures joined a stack. One that was off the board has now come onto it.
    #[non_exhaustive]
    Summoned { piece: PieceRef, by: PieceRef, count: u32 },
    /// A fallen piece came back onto the board, with `count` creatures.
    #[non_exhaustive]
    Revived { piece: PieceRef, count: u32 },
    /// A piece gained mana, or below 0 lost some.
    #[non_exhaustive]
    ManaChanged { piece: PieceRef, amount: i64 },
    /// A piece gained shots, or below 0 lost some.
    #[non_exhaustive]
    ShotsChanged { piece: PieceRef, amount: i64 },
    /// A piece was given another turn in this round.
    #[non_exhaustive]
    ExtraTurn { piece: PieceRef },
}

impl Event {
    /// The player whose secret this event is, if it is one.
    pub(crate) fn secret_of(self) -> Option<Side> {
        match self {
            Event::RaceChosen { side, .. }
            | Event::Bought { side, .. }
            | Event::Sold { side, .. }
            | Event::Upgraded { side, .. }
            | Event::HeroChosen { side, .. } => Some(side),
            _ => None,
        }
    }
}
