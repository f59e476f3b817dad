//! Defined abilities, statuses and spells' effects in words, with their numbers filled in.

mod expressions;
mod modifiers;
mod reactions;

use crate::games::battle::engine::language::vocabulary::{Fact, PieceRole, SpellTarget, TargetGroup, Trigger};
use crate::games::battle::engine::language::{Argument, DefinedAbility, Definition, Targets};
use crate::games::battle::engine::{DefinedEffect, Rules, StatusId};

const GIVER: &str = "the one that gave it";

/// Such as "regeneration: at the start of its turn, …".
pub(crate) fn ability_text(rules: &Rules, ability: &DefinedAbility) -> String {
    let definition = rules.definitions().ability(ability.id);
    let clauses = ClauseWriter::new(rules, &ability.arguments, &[]).clauses(definition);
    if clauses.is_empty() { spoken(&definition.name) } else { format!("{}: {clauses}", spoken(&definition.name)) }
}

/// What a status of this strength does to its holder. It is empty for one that is only a mark.
pub(crate) fn status_text(rules: &Rules, status: StatusId, strength: i64) -> String {
    ClauseWriter::new(rules, &[], &[(Fact::Strength, strength)]).clauses(&rules.definitions().status(status).definition)
}

pub(crate) fn effect_text(rules: &Rules, effect: DefinedEffect, arguments: &[Argument]) -> String {
    let defined = rules.definitions().effect(effect);
    let known = [(Fact::Power, effect.power), (Fact::Turns, effect.turns.into())];
    let writer = ClauseWriter {
        owner: "the caster",
        other: "the target",
        target: "the target",
        ..ClauseWriter::new(rules, arguments, &known)
    };
    let aim = match effect.aim {
        SpellTarget::Enemy => "an enemy",
        SpellTarget::Friend => "a friend",
        SpellTarget::Any => "any piece",
    };
    format!("on {aim}{}, {}", writer.condition(defined.test.as_ref()), writer.clauses(&defined.definition))
}

/// A definition's name as it is read out: "life drain".
pub(crate) fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

#[derive(Clone, Copy)]
struct ClauseWriter<'a> {
    rules: &'a Rules,
    arguments: &'a [Argument],
    known: &'a [(Fact, i64)],
    /// What the three pieces of a clause are called.
    owner: &'static str,
    other: &'static str,
    target: &'static str,
    /// Within a status that a clause gives, further statuses are only named, since they may give each other.
    explains_statuses: bool,
}

impl<'a> ClauseWriter<'a> {
    fn new(rules: &'a Rules, arguments: &'a [Argument], known: &'a [(Fact, i64)]) -> Self {
        Self { rules, arguments, known, owner: "it", other: "its opponent", target: "it", explains_statuses: true }
    }

    fn clauses(self, definition: &Definition) -> String {
        let modifiers = definition.modifiers.iter().map(|modifier| {
            let other = if modifier.is_aura() { "that piece's opponent" } else { self.other };
            Self { other, ..self }.aimed_at(&modifier.targets).modifier(modifier)
        });
        let reactions = definition
            .reactions
            .iter()
            .map(|reaction| self.set_off_by(reaction.trigger).aimed_at(&reaction.targets).reaction(reaction));
        modifiers.chain(reactions).collect::<Vec<_>>().join("; ")
    }

    fn set_off_by(self, trigger: Option<Trigger>) -> Self {
        let other = match trigger {
            Some(Trigger::Death) => "its killer",
            Some(Trigger::FriendWounded) => "that friend",
            Some(Trigger::FriendDeath | Trigger::EnemyDeath) => "the fallen one",
            Some(Trigger::Cast) => "the spell's target",
            Some(Trigger::EnemyCast) => "the caster",
            _ => self.other,
        };
        Self { other, ..self }
    }

    fn aimed_at(self, targets: &Targets) -> Self {
        let target = match targets.whom {
            TargetGroup::Itself => self.owner,
            TargetGroup::Other => self.other,
            _ => "that piece",
        };
        Self { target, ..self }
    }

    fn piece(self, who: PieceRole) -> &'static str {
        match who {
            PieceRole::Itself => self.owner,
            PieceRole::Other => self.other,
            PieceRole::Target => self.target,
            PieceRole::Giver => GIVER,
        }
    }

    fn owner_as_object(self) -> &'static str {
        if self.owner == "it" { "itself" } else { self.owner }
    }

    /// Such as "friends within 2 cells".
    fn targets(self, targets: &Targets) -> String {
        let group = match targets.whom {
            TargetGroup::Itself => return self.owner_as_object().into(),
            TargetGroup::Other => return self.other.into(),
            TargetGroup::Giver => return GIVER.into(),
            TargetGroup::Friends => "friends".into(),
            TargetGroup::Army => format!("{} whole army", possessive(self.owner)),
            TargetGroup::Enemies => "enemies".into(),
            TargetGroup::All => format!("all pieces but {}", self.owner_as_object()),
            TargetGroup::Behind => format!("those behind {}", self.other),
        };
        let Some(within) = &targets.within else { return group };
        let centre = self.piece(targets.around);
        match (targets.whom, self.constant(within)) {
            (TargetGroup::Behind, _) => format!("{group} within {}", self.quantity(within, "cell")),
            (_, Some(1)) if targets.around == PieceRole::Other => format!("{group} at or next to {centre}"),
            (_, Some(1)) => format!("{group} next to {centre}"),
            _ => format!("{group} within {} of {centre}", self.quantity(within, "cell")),
        }
    }
}

fn possessive(piece: &str) -> String {
    if piece == "it" { "its".into() } else { format!("{piece}'s") }
}
