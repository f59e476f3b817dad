//! The abilities that experiments count and withhold.

use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Abilities, Cause, Condition, Event};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AbilityKind {
    Splash,
    Pierce,
    Poison,
    Volley,
    DoubleStrike,
    Resurrect,
    DeathBlast,
    Swap,
    Flying,
}

impl AbilityKind {
    pub(super) const ALL: [Self; 9] = [
        Self::Splash,
        Self::Pierce,
        Self::Poison,
        Self::Volley,
        Self::DoubleStrike,
        Self::Resurrect,
        Self::DeathBlast,
        Self::Swap,
        Self::Flying,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Splash => "splash",
            Self::Pierce => "pierce",
            Self::Poison => "poison",
            Self::Volley => "volley",
            Self::DoubleStrike => "double_strike",
            Self::Resurrect => "resurrect",
            Self::DeathBlast => "death_blast",
            Self::Swap => "swap",
            Self::Flying => "flying",
        }
    }

    pub(super) fn all_of(abilities: Abilities) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |ability| ability.taken_from(abilities) != abilities)
    }

    pub(super) fn taken_from(self, mut abilities: Abilities) -> Abilities {
        match self {
            Self::Splash => abilities.splash = None,
            Self::Pierce => abilities.pierce = None,
            Self::Poison => abilities.poison = None,
            Self::Volley => abilities.volley = false,
            Self::DoubleStrike => abilities.double_strike = None,
            Self::Resurrect => abilities.resurrect = false,
            Self::DeathBlast => abilities.death_blast = None,
            Self::Swap => abilities.swap = false,
            Self::Flying => abilities.flying = false,
        }
        abilities
    }

    /// The ability that an event shows to have made a difference, and its owner. `earlier` are the same command's
    /// events before it, and `field` is as that command left it.
    pub(super) fn fired_in(event: Event, earlier: &[Event], field: Field<'_>) -> Option<(Self, PieceId)> {
        let (ability, owner) = match event {
            Event::Wounded { cause: Cause::Splash, by, .. } => (Self::Splash, by),
            Event::Wounded { cause: Cause::Pierce, by, .. } => (Self::Pierce, by),
            Event::Wounded { cause: Cause::Blast, by, .. } => (Self::DeathBlast, by),
            Event::Afflicted { condition: Condition::Poisoned(_), piece, .. } => {
                return Some((Self::Poison, field.position.pieces[PieceId::from(piece.id)].poisoner.into()));
            }
            Event::Struck { piece, again: true, .. } => (Self::DoubleStrike, piece),
            Event::Struck { piece, target, .. } => {
                let is_aimed_elsewhere =
                    |event: &Event| matches!(*event, Event::Volley { at, .. } if at != target.cell);
                earlier.iter().any(is_aimed_elsewhere).then_some((Self::Volley, piece))?
            }
            Event::Resurrected { piece, count: 1.. } => (Self::Resurrect, piece),
            Event::Swapped { piece, .. } => (Self::Swap, piece),
            Event::Moved { piece, to } => {
                let mover = &field.lineup.fighters[PieceId::from(piece.id)];
                let has_flown = mover.abilities.flying && !field.walked(to, mover.stats.stamina).contains(piece.cell);
                has_flown.then_some((Self::Flying, piece))?
            }
            _ => return None,
        };
        Some((ability, owner.id.into()))
    }
}
