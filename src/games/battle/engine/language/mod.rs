//! The language in which a ruleset defines abilities, statuses and spells' effects. `docs/abilities.md` describes it.
//!
//! A [`Definition`] is a list of *clauses*. A [`Modifier`] changes a figure for as long as it holds, and a [`Reaction`]
//! does something when its trigger happens. Reading resolves every name, so a battle looks nothing up by text.

pub(crate) mod evaluate;
pub(crate) mod expression;
pub(crate) mod library;
mod operation;
mod parse;
pub(super) mod read;
mod read_clause;
pub(super) mod read_usage;
pub(crate) mod tag;
mod tag_census;
pub(crate) mod vocabulary;

use self::expression::Expression;
use self::tag::{Tag, TagKey};
use self::vocabulary::{Change, Figure, Hooks, Operation, Pick, PieceRole, Quality, SpellTarget, TargetGroup, Trigger};
use super::{AbilityId, DefinedEffect, StatusId, UnitId};

/// A creature has at most so many reactions whose `uses` are counted.
pub(crate) const MOST_COUNTED_REACTIONS: usize = 8;

/// All that a ruleset defines, with what it takes from the library.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Definitions {
    pub(crate) abilities: Vec<Definition>,
    pub(crate) statuses: Vec<Status>,
    pub(crate) effects: Vec<SpellEffect>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Definition {
    pub(crate) name: String,
    /// Its name's, and then those of its `tags`.
    pub(crate) tags: Vec<TagKey>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) reactions: Vec<Reaction>,
    /// What its clauses speak of, apart from its auras.
    pub(crate) hooks: Hooks,
    /// As a ruleset's file has it.
    pub(crate) document: serde_json::Value,
}

/// Something that a piece has for a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Status {
    pub(crate) definition: Definition,
    pub(crate) is_harmful: bool,
    /// Whether applying it again adds to its strength.
    pub(crate) accumulates: bool,
}

/// What a spell does. Its reactions have no trigger, and happen when it is cast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SpellEffect {
    pub(crate) definition: Definition,
    pub(crate) aim: SpellTarget,
    /// What must hold of a piece for the spell to be cast on it.
    pub(crate) test: Option<Expression>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    /// An empty word stands for none.
    pub(crate) default: Argument,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Number(i64),
    Word(Word),
}

/// A name, with what it names in its ruleset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Word {
    pub(crate) tag: Tag,
    pub(crate) unit: Option<UnitId>,
    pub(crate) quality: Option<Quality>,
    pub(crate) status: Option<StatusId>,
}

/// Where a clause needs a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WordSource {
    Written(Word),
    /// By its index among the definition's.
    Parameter(usize),
}

impl WordSource {
    #[inline]
    pub(crate) fn word<'a>(&'a self, arguments: &'a [Argument]) -> &'a Word {
        match self {
            Self::Written(word) => word,
            Self::Parameter(index) => match &arguments[*index] {
                Argument::Word(word) => word,
                Argument::Number(_) => unreachable!("an argument has its parameter's type"),
            },
        }
    }
}

/// Which pieces a clause acts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Targets {
    pub(crate) whom: TargetGroup,
    /// How far from `around` they may stand.
    pub(crate) within: Option<Expression>,
    pub(crate) around: PieceRole,
    /// It is tested for each.
    pub(crate) test: Option<Expression>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Modifier {
    pub(crate) figure: Figure,
    pub(crate) change: Change,
    pub(crate) amount: Expression,
    pub(crate) targets: Targets,
    /// Whether it speaks of an opponent or a blow, and so holds only during a clash.
    pub(crate) needs_clash: bool,
}

impl Modifier {
    /// Whether it reaches pieces around its owner.
    pub(crate) fn is_aura(&self) -> bool {
        !matches!(self.targets.whom, TargetGroup::Itself | TargetGroup::Other)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reaction {
    /// A spell's have none.
    pub(crate) trigger: Option<Trigger>,
    pub(crate) operation: Operation,
    pub(crate) targets: Targets,
    /// Without one, targets are taken in reading order.
    pub(crate) pick: Option<Pick>,
    pub(crate) most_targets: Option<Expression>,
    /// In percent, for each target.
    pub(crate) chance: Option<Expression>,
    /// How often it may happen in a battle.
    pub(crate) uses: Option<Expression>,
    pub(crate) amount: Option<Expression>,
    /// The percentage of one target's amount that the next gets.
    pub(crate) fade: Option<Expression>,
    pub(crate) turns: Option<Expression>,
    /// The status to apply or remove, or the kind to summon.
    pub(crate) subject: Option<WordSource>,
}

/// A defined ability as one kind or class has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DefinedAbility {
    pub(crate) id: AbilityId,
    /// One for each parameter.
    pub(crate) arguments: Vec<Argument>,
}

/// What the language knows of a kind or a class.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kit {
    pub(crate) abilities: Vec<DefinedAbility>,
    /// As its `tags` key lists them.
    pub(crate) tags: Vec<Tag>,
    /// Its name, its race, and the names of the kinds that it is an upgrade of.
    pub(crate) names: Vec<TagKey>,
}

impl Definitions {
    pub(crate) fn is_empty(&self) -> bool {
        self.abilities.is_empty() && self.statuses.is_empty() && self.effects.is_empty()
    }

    #[inline]
    pub(crate) fn ability(&self, id: AbilityId) -> &Definition {
        &self.abilities[id.index()]
    }

    #[inline]
    pub(crate) fn status(&self, id: StatusId) -> &Status {
        &self.statuses[id.index()]
    }

    #[inline]
    pub(crate) fn effect(&self, effect: DefinedEffect) -> &SpellEffect {
        &self.effects[usize::from(effect.index)]
    }
}
