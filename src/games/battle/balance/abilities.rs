//! The abilities that experiments count and withhold.

use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::rules::BuiltInAbility;
use crate::games::battle::engine::{AbilityId, Cause, Condition, Event, PieceKind, Rules, Source};

/// A stack's record counts the firings of so many abilities.
pub(super) const FIRING_COUNTERS: usize = BuiltInAbility::ALL.len();

/// An ability, whatever its numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AbilityKind {
    BuiltIn(BuiltInAbility),
    Defined(AbilityId),
}

impl AbilityKind {
    pub(crate) fn name(self, rules: &Rules) -> &str {
        match self {
            Self::BuiltIn(ability) => ability.name(),
            Self::Defined(ability) => rules.ability_name(ability),
        }
    }

    /// One that a piece has twice, with different words, comes once.
    pub(super) fn all_of(rules: &Rules, piece: PieceKind) -> Vec<Self> {
        let built_in =
            BuiltInAbility::ALL.into_iter().filter(|ability| ability.is_among(rules.built_in_abilities(piece)));
        let mut all: Vec<Self> = built_in.map(Self::BuiltIn).collect();
        for ability in rules.defined_abilities(piece).map(Self::Defined) {
            if !all.contains(&ability) {
                all.push(ability);
            }
        }
        all
    }

    pub(super) fn take_from(self, rules: &mut Rules, piece: PieceKind) {
        match (self, piece) {
            (Self::Defined(ability), _) => rules.kit_mut(piece).abilities.retain(|own| own.id != ability),
            (Self::BuiltIn(ability), PieceKind::Stack(unit)) => {
                rules.unit_mut(unit).abilities = ability.taken_from(rules[unit].abilities);
            }
            (Self::BuiltIn(_), PieceKind::Hero(_)) => {}
        }
    }

    /// Which of a record's counters holds its firings. Stored experiments fix those of the built-in abilities, so a
    /// piece's defined ones take those that it has no use for. One that only changes figures never fires, and has none.
    pub(super) fn counter(self, rules: &Rules, piece: PieceKind) -> Option<usize> {
        match self {
            Self::BuiltIn(ability) => ability.is_among(rules.built_in_abilities(piece)).then_some(ability as usize),
            Self::Defined(ability) => {
                let mut firing = rules
                    .defined_abilities(piece)
                    .filter(|&own| !rules.definitions().ability(own).reactions.is_empty());
                let mut unused =
                    BuiltInAbility::ALL.into_iter().filter(|other| !other.is_among(rules.built_in_abilities(piece)));
                unused.nth(firing.position(|own| own == ability)?).map(|other| other as usize)
            }
        }
    }

    /// The ability that an event shows to have made a difference, and its owner. `earlier` are the same command's
    /// events before it, and `field` is as that command left it.
    pub(super) fn fired_in(event: Event, earlier: &[Event], field: Field<'_>) -> Option<(Self, PieceId)> {
        if let Event::Triggered { piece, source: Source::Ability(ability) } = event {
            return Some((Self::Defined(ability), piece.id.into()));
        }
        BuiltInAbility::fired_in(event, earlier, field).map(|(ability, owner)| (Self::BuiltIn(ability), owner))
    }
}

impl BuiltInAbility {
    fn fired_in(event: Event, earlier: &[Event], field: Field<'_>) -> Option<(Self, PieceId)> {
        let (ability, owner) = match event {
            Event::Wounded { cause: Cause::Splash, by, .. } => (Self::Splash, by),
            Event::Wounded { cause: Cause::Pierce, by, .. } => (Self::Pierce, by),
            Event::Wounded { cause: Cause::Blast, by, .. } => (Self::DeathBlast, by),
            Event::Afflicted { condition: Condition::Poisoned(_), piece, .. } => {
                return Some((Self::Poison, field.position.pieces[PieceId::from(piece.id)].poisoner.into()));
            }
            Event::Struck { piece, target, again: true, .. } => {
                let is_further = |event: &&Event| matches!(event, Event::Struck { again: true, .. });
                let earlier_strikes = 1 + earlier.iter().filter(is_further).count() as i64;
                let sure_strikes = field.strikes_in(&field.strike_clash(piece.id.into(), target.id.into()));
                (earlier_strikes >= sure_strikes).then_some((Self::DoubleStrike, piece))?
            }
            Event::Struck { piece, target, .. } => {
                let is_aimed_elsewhere =
                    |event: &Event| matches!(*event, Event::Volley { at, .. } if at != target.cell);
                earlier.iter().any(is_aimed_elsewhere).then_some((Self::Volley, piece))?
            }
            Event::Resurrected { piece, count: 1.. } => (Self::Resurrect, piece),
            Event::Swapped { piece, .. } => (Self::Swap, piece),
            Event::Moved { piece, to } => {
                let id = PieceId::from(piece.id);
                let has_flown = field.lineup.fighters[id].abilities.flying
                    && !field.walked(to, field.stamina(id)).contains(piece.cell);
                has_flown.then_some((Self::Flying, piece))?
            }
            _ => return None,
        };
        Some((ability, owner.id.into()))
    }
}
