//! Working out a clause's numbers and tests in a battle.
//!
//! They read a piece's figures without its modifiers, so no figure can depend on itself.

use super::expression::{Expression, Operator};
use super::tag::TagKey;
use super::vocabulary::{Fact, PieceRole, Property, Quality};
use super::{Argument, Status};
use crate::core::game::Side;
use crate::games::battle::engine::clash::{Clash, Manner, WoundSize};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{KnownSpell, PieceId};
use crate::games::battle::engine::rules::{BuiltInAbility, MOST_STAT};
use crate::games::battle::engine::{Effect, HeldStatus};

/// What the names in a clause stand for, at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) owner: PieceId,
    /// The owner, where there is no other.
    pub(crate) other: PieceId,
    pub(crate) target: PieceId,
    /// Who gave the status that has the clause. Elsewhere it is the owner.
    pub(crate) giver: PieceId,
    pub(crate) arguments: &'a [Argument],
    pub(crate) strength: i64,
    pub(crate) clash: Option<&'a Clash<'a>>,
    pub(crate) wound: WoundSize,
    /// The one that is being cast.
    pub(crate) spell: Option<&'a KnownSpell>,
}

impl<'a> Scope<'a> {
    #[inline]
    pub(crate) fn of(owner: PieceId) -> Self {
        let wound = WoundSize::default();
        Self {
            owner,
            other: owner,
            target: owner,
            giver: owner,
            arguments: &[],
            strength: 0,
            clash: None,
            wound,
            spell: None,
        }
    }

    /// For one of the two pieces in a clash.
    #[inline]
    pub(crate) fn in_clash(owner: PieceId, clash: &'a Clash<'a>) -> Self {
        Self { other: clash.opponent_of(owner), clash: Some(clash), ..Self::of(owner) }
    }

    /// For the clauses of a status that the owner holds.
    #[inline]
    pub(crate) fn of_status(self, held: HeldStatus) -> Self {
        Self { strength: held.strength(), giver: held.giver(), ..self }
    }

    #[inline]
    pub(crate) fn piece(&self, who: PieceRole) -> PieceId {
        match who {
            PieceRole::Itself => self.owner,
            PieceRole::Other => self.other,
            PieceRole::Target => self.target,
            PieceRole::Giver => self.giver,
        }
    }
}

impl Field<'_> {
    /// The value of an expression that has no roll.
    #[inline(always)]
    pub(crate) fn value(self, expression: &Expression, scope: &Scope<'_>) -> i64 {
        self.rolled_value(expression, scope, &mut i64::midpoint)
    }

    #[inline]
    pub(crate) fn holds(self, test: Option<&Expression>, scope: &Scope<'_>) -> bool {
        test.is_none_or(|test| self.value(test, scope) != 0)
    }

    /// `roll` gives a number from its first argument to its second.
    #[inline(always)]
    pub(crate) fn rolled_value(
        self,
        expression: &Expression,
        scope: &Scope<'_>,
        roll: &mut dyn FnMut(i64, i64) -> i64,
    ) -> i64 {
        // Most expressions are one of these, which need no call.
        match expression {
            Expression::Number(number) => *number,
            Expression::Parameter(index) => scope.arguments[*index].number(),
            _ => self.evaluate(expression, scope, roll),
        }
    }

    fn evaluate(self, expression: &Expression, scope: &Scope<'_>, roll: &mut dyn FnMut(i64, i64) -> i64) -> i64 {
        match expression {
            Expression::Number(number) => *number,
            Expression::Parameter(index) => scope.arguments[*index].number(),
            Expression::Fact(fact) => self.fact(*fact, scope),
            Expression::Property(who, property) => self.property(scope.piece(*who), *property),
            Expression::Is(who, quality) => self.has_quality(scope.piece(*who), *quality, scope).into(),
            Expression::HasTag(who, tag) => {
                let id = scope.piece(*who);
                let word = tag.word(scope.arguments);
                let has_quality = word.quality.is_some_and(|quality| self.has_quality(id, quality, scope));
                (has_quality || self.has_tag(id, word.tag.key)).into()
            }
            Expression::CauseHasTag(tag) => {
                let tag = &tag.word(scope.arguments).tag.key;
                scope
                    .clash
                    .is_some_and(|clash| clash.source_tags.contains(tag) || clash.result_tags.contains(tag))
                    .into()
            }
            Expression::Not(test) => (self.rolled_value(test, scope, roll) == 0).into(),
            Expression::Binary(operator, operands) => {
                let left = self.rolled_value(&operands[0], scope, roll);
                if *operator == Operator::And && left == 0 {
                    return 0;
                }
                let right = self.rolled_value(&operands[1], scope, roll);
                if *operator == Operator::Roll {
                    roll(left.min(right), left.max(right))
                } else {
                    operator.apply(left, right)
                }
            }
        }
    }

    fn fact(self, fact: Fact, scope: &Scope<'_>) -> i64 {
        let is_by = |manner| scope.clash.is_some_and(|clash| clash.manner == manner).into();
        let effect = || match scope.spell?.effect {
            Effect::Defined(effect) => Some(effect),
            _ => None,
        };
        match fact {
            Fact::Round => self.position.turn.round.max(1).into(),
            Fact::Distance => self.distance(scope.owner, scope.other).into(),
            Fact::Dealt => scope.wound.dealt,
            Fact::Lost => scope.wound.lost,
            Fact::Killed => scope.wound.killed.into(),
            Fact::Cost => scope.spell.map_or(0, |spell| spell.mana),
            Fact::Strength => scope.strength,
            // A stack's spell has its power for each creature.
            Fact::Power => effect().map_or(0, |effect| effect.power.saturating_mul(self.count(scope.owner))),
            Fact::Turns => effect().map_or(0, |effect| effect.turns.into()),
            Fact::Melee => is_by(Manner::Melee),
            Fact::Shot => is_by(Manner::Shot),
            Fact::Spell => is_by(Manner::Spell),
            Fact::Retaliation => scope.clash.is_some_and(|clash| clash.is_retaliation).into(),
            Fact::Attacking => scope.clash.is_some_and(|clash| clash.attacker != scope.other).into(),
        }
    }

    fn property(self, id: PieceId, property: Property) -> i64 {
        let fighter = &self.lineup.fighters[id];
        let stats = &fighter.stats;
        let around = |side: Side| (self.position.occupied[side] & self.neighbours(self.cell(id))).len().into();
        match property {
            Property::Count => self.count(id),
            Property::FullCount => self.full_count(id).into(),
            Property::Dead => i64::from(self.full_count(id)) - self.count(id),
            Property::Health => stats.health,
            Property::Pool => self.position.pieces[id].health,
            Property::FullPool => i64::from(self.full_count(id)) * stats.health,
            Property::Missing => self.missing_health(id),
            Property::Attack => stats.attack,
            Property::Defence => stats.defence.into(),
            Property::Armor => stats.armor,
            Property::MinDamage => stats.damage[0].into(),
            Property::MaxDamage => stats.damage[1].into(),
            Property::Stamina => stats.stamina.into(),
            Property::Range => stats.range.into(),
            Property::Shots if fighter.is_shooter() => self.position.shots(id).map_or(MOST_STAT, i64::from),
            Property::Shots => 0,
            Property::Mana => self.mana(id),
            Property::Steps => self.position.extras[id].steps.into(),
            Property::Friends => self.living(fighter.side).filter(|&friend| friend != id).count() as i64,
            Property::Enemies => self.living(fighter.side.other()).count() as i64,
            Property::AdjacentFriends => around(fighter.side),
            Property::AdjacentEnemies => around(fighter.side.other()),
        }
    }

    fn has_quality(self, id: PieceId, quality: Quality, scope: &Scope<'_>) -> bool {
        let state = &self.position.pieces[id];
        match quality {
            Quality::Itself => id == scope.owner,
            Quality::Other => id == scope.other,
            Quality::Friend => self.side(id) == self.side(scope.owner),
            Quality::Enemy => self.side(id) != self.side(scope.owner),
            Quality::Hero => !self.lineup.stacks.contains(id),
            Quality::Stack => self.lineup.stacks.contains(id),
            Quality::Alive => self.position.alive.contains(id),
            Quality::Adjacent => self.position.alive.contains(id) && self.distance(id, scope.owner) == 1,
            Quality::Flanked => {
                let behind = self.lineup.settings.grid.line(state.cell, self.cell(scope.owner), state.cell).next();
                behind.is_some_and(|cell| self.position.occupied[self.side(id).other()].contains(cell))
            }
            Quality::Shooter => self.lineup.fighters[id].is_shooter(),
            Quality::Summoned => self.lineup.summoned.contains(id),
            Quality::Stunned => state.stunned > 0,
            Quality::Frozen => state.frozen > 0,
            Quality::Poisoned => state.poison_turns > 0,
            Quality::Shielded => state.shield > 0,
            Quality::Defending => self.position.round_state.defending.contains(id),
            Quality::Waiting => self.position.round_state.waiting.contains(id),
        }
    }

    /// A piece has the tags of its kind, of its abilities and of its statuses.
    fn has_tag(self, id: PieceId, tag: TagKey) -> bool {
        let definitions = self.lineup.rules.definitions();
        let kit = self.lineup.kit(id);
        kit.names.contains(&tag)
            || kit.tags.iter().any(|own| own.key == tag)
            || kit.abilities.iter().any(|ability| definitions.ability(ability.id).tags.contains(&tag))
            || self.position.statuses(id).iter().any(|held| definitions.status(held.status()).answers_to(tag))
            || BuiltInAbility::with_tag(tag).is_some_and(|ability| ability.is_among(self.lineup.fighters[id].abilities))
    }
}

impl Status {
    fn answers_to(&self, tag: TagKey) -> bool {
        self.definition.tags.contains(&tag) || tag == TagKey::of_harm(self.is_harmful)
    }

    pub(crate) fn is_removed_by(&self, tag: TagKey) -> bool {
        tag == TagKey::ALL || self.answers_to(tag)
    }
}
