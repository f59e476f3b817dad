//! Checking a ruleset's spells, and the lists of those that a hero or a creature knows.

use super::read::{MOST_COUNT, NameReader};
use super::{DefinedEffect, Effect, MOST_STAT, Spell, SpellId};
use crate::core::input::fields::Fields;
use crate::core::input::names::{NameIndex, unknown};
use crate::games::battle::engine::language::read::read_tags;
use crate::games::battle::engine::language::read_usage::{Usage, UsageReader};
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::language::vocabulary::Operation;
use crate::games::battle::engine::language::{Argument, SpellEffect};

const MOST_SPELLS: usize = 256;

pub(super) fn read_spells(
    fields: &mut Fields<'_>,
    names: &mut NameIndex<SpellId>,
    usages: UsageReader<'_>,
) -> Vec<Spell> {
    let mut name_reader = NameReader::new(names, SpellId);
    fields.tables("spells", "spell", MOST_SPELLS, |fields| {
        let (name, aliases) = name_reader.read_next(fields);
        let mana = fields.number("mana", 0..=MOST_STAT);
        let range = fields.optional_number("range", 1..=MOST_COUNT);
        let tags = read_tags(fields);
        let mut all_tags: Vec<TagKey> = tags.iter().map(|tag| tag.key).collect();
        all_tags.extend([TagKey::SPELL, TagKey::of(&name)]);
        let (effect, arguments) = match usages.effect(fields) {
            Some(Usage::BuiltIn(effect)) => {
                all_tags.push(TagKey::of(effect));
                (read_built_in(fields, effect), Vec::new())
            }
            Some(Usage::Defined(index, arguments)) => {
                let effect = &usages.definitions.effects[index];
                all_tags.extend(&effect.definition.tags);
                (defined_effect(index, effect, &arguments), arguments)
            }
            None => (Effect::Damage(0), Vec::new()),
        };
        Spell { name, aliases, effect, mana, range, tags, all_tags, arguments }
    })
}

fn defined_effect(index: usize, effect: &SpellEffect, arguments: &[Argument]) -> Effect {
    let definition = &effect.definition;
    let argument = |name: &str| {
        let index = definition.parameters.iter().position(|parameter| parameter.name == name);
        index.map_or(0, |index| arguments[index].number())
    };
    Effect::Defined(DefinedEffect {
        index: index as u8,
        aim: effect.aim,
        needs_destination: definition.reactions.iter().any(|reaction| reaction.operation == Operation::Teleport),
        power: argument("power"),
        turns: argument("turns") as u32,
    })
}

fn read_built_in(fields: &mut Fields<'_>, effect: &str) -> Effect {
    let unused = match effect {
        "damage" | "burst" | "heal" => Some("turns"),
        "poison" => None,
        _ => Some("power"),
    };
    if let Some(unused) = unused
        && fields.optional(unused).is_some()
    {
        fields.fault(unused, format!("a {effect} spell takes no {unused}; drop the key, or set it to false"));
    }
    let power = |fields: &mut Fields<'_>| fields.number("power", 0..=MOST_STAT);
    let turns = |fields: &mut Fields<'_>| fields.number("turns", 1..=MOST_COUNT);
    match effect {
        "damage" => Effect::Damage(power(fields)),
        "freeze" => Effect::Freeze(turns(fields)),
        "stun" => Effect::Stun(turns(fields)),
        "shield" => Effect::Shield(turns(fields)),
        "burst" => Effect::Burst(power(fields)),
        "heal" => Effect::Heal(power(fields)),
        "poison" => Effect::Poison(power(fields), turns(fields)),
        _ => unreachable!("{effect} is among the effects, but has no reader"),
    }
}

/// The spells of a ruleset, for entries that name some.
#[derive(Clone, Copy)]
pub(super) struct SpellList<'a> {
    pub(super) spells: &'a [Spell],
    pub(super) names: &'a NameIndex<SpellId>,
}

impl SpellList<'_> {
    pub(super) fn read_known(self, fields: &mut Fields<'_>) -> Vec<SpellId> {
        let mut known = Vec::new();
        for (spell, place) in fields.names("spells", MOST_SPELLS) {
            match self.names.find(spell) {
                Some(spell) if known.contains(&spell) => {}
                Some(spell) => known.push(spell),
                None => fields.fault_at(place, unknown("spell", spell, self.spells.iter().map(|spell| &*spell.name))),
            }
        }
        known
    }
}
