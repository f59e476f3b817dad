//! Checking where a definition is used: an ability of a kind or a class, or the effect of a spell.

use std::collections::BTreeSet;

use super::read::{Category, NamedThings};
use super::tag::TagKey;
use super::{Argument, Definition, Definitions, WordSource, library};
use crate::core::input::fields::Fields;
use crate::core::input::names::unknown;
use crate::games::battle::engine::rules::MOST_STAT;

/// What an ability's `kind` or a spell's `effect` names.
pub(crate) enum Usage {
    BuiltIn(&'static str),
    /// A definition, by its index in its list, with an argument for each parameter.
    Defined(usize, Vec<Argument>),
}

#[derive(Clone, Copy)]
pub(crate) struct UsageReader<'a> {
    pub(crate) definitions: &'a Definitions,
    pub(crate) things: &'a NamedThings,
}

impl UsageReader<'_> {
    pub(crate) fn ability(self, fields: &mut Fields<'_>) -> Option<Usage> {
        self.read(fields, "kind", Category::Ability, self.definitions.abilities.iter())
    }

    /// The spell's other keys must have been read, since all that are left are taken for arguments.
    pub(crate) fn effect(self, fields: &mut Fields<'_>) -> Option<Usage> {
        self.read(fields, "effect", Category::Effect, self.definitions.effects.iter().map(|effect| &effect.definition))
    }

    fn read<'d>(
        self,
        fields: &mut Fields<'_>,
        key: &'static str,
        category: Category,
        defined: impl Iterator<Item = &'d Definition> + Clone,
    ) -> Option<Usage> {
        let Some(name) = fields.required(key).and_then(|node| fields.as_text(key, node)) else {
            fields.ignore_keys(&["percent", "power", "turns"]);
            return None;
        };
        let wanted = TagKey::of(name);
        if let Some(built_in) = category.built_in().iter().find(|built_in| TagKey::of(built_in) == wanted) {
            return Some(Usage::BuiltIn(built_in));
        }
        if let Some((index, definition)) = defined.clone().enumerate().find(|(_, known)| known.tags[0] == wanted) {
            return Some(Usage::Defined(index, self.arguments(fields, key, definition)));
        }
        let others: BTreeSet<&str> = defined.map(|known| known.name.as_str()).chain(library::names(category)).collect();
        let mut fault = unknown(category.noun(), name, category.built_in().iter().copied().chain(others));
        if fields.place(key).in_sheet.is_some() {
            fault += " (a word of your own goes under [roster.abilities])";
        }
        fields.refuse(key, fault);
        fields.other_entries();
        None
    }

    fn arguments(self, fields: &mut Fields<'_>, key: &str, definition: &Definition) -> Vec<Argument> {
        let parameters = &definition.parameters;
        let mut arguments: Vec<Argument> = parameters.iter().map(|parameter| parameter.default.clone()).collect();
        for (name, node) in fields.other_entries() {
            // `false` unsets a key that is inherited.
            if !fields.has(name) {
                continue;
            }
            let Some(index) = parameters.iter().position(|parameter| parameter.name == name) else {
                let fault = unknown("parameter", name, parameters.iter().map(|parameter| parameter.name.as_str()));
                fields.refuse(name, format!("{}: {fault}", definition.name));
                continue;
            };
            match &mut arguments[index] {
                Argument::Number(number) => {
                    *number = fields.as_number(name, node, -MOST_STAT..=MOST_STAT).unwrap_or(*number);
                }
                Argument::Word(word) => *word = self.things.word(fields.as_name(name, node).unwrap_or_default()),
            }
        }
        for (index, argument) in arguments.iter().enumerate() {
            if let Some(fault) = self.misfit(definition, index, argument)
                && fields.are_sound(&[key])
            {
                fields.fault(&parameters[index].name, fault);
            }
        }
        arguments
    }

    /// Why an argument does not do for the parameter at `index`, if it does not.
    fn misfit(self, definition: &Definition, index: usize, argument: &Argument) -> Option<String> {
        let name = &definition.parameters[index].name;
        match argument {
            Argument::Number(..0) if matches!(name.as_str(), "power" | "turns") => {
                Some(format!("{name} of {} cannot be below 0", definition.name))
            }
            Argument::Number(_) => None,
            Argument::Word(word) if word.tag.text.is_empty() => {
                Some(format!("{} needs a value for {name}", definition.name))
            }
            Argument::Word(word) => {
                let subject = Some(WordSource::Parameter(index));
                let mut users = definition.reactions.iter().filter(|reaction| reaction.subject == subject);
                users.find_map(|reaction| self.things.misuse(word, reaction.operation))
            }
        }
    }
}
