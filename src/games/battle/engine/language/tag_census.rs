//! Which tags a ruleset gives, and which it only asks about.

use std::collections::BTreeSet;

use super::expression::Expression;
use super::read::Category;
use super::tag::{Tag, TagKey};
use super::vocabulary::{Keyword, Operation, Quality};
use super::{Argument, Definition, WordSource, library};
use crate::games::battle::engine::Rules;
use crate::games::battle::engine::rules::{BUILT_IN_ABILITIES, BuiltInAbility};

impl Rules {
    /// Whether a tag is the name of an ability that is built in, defined here or in the library.
    pub(crate) fn is_ability_name(&self, tag: TagKey) -> bool {
        let defined = self.definitions().abilities.iter().map(|ability| ability.name.as_str());
        BuiltInAbility::with_tag(tag).is_some()
            || defined.chain(library::names(Category::Ability)).any(|name| TagKey::of(name) == tag)
    }

    /// The words that the designer's clauses and arguments ask about, and that nothing has. Most are misspelt.
    pub(crate) fn unmatched_tags(&self) -> BTreeSet<&str> {
        let given = self.given_tags();
        let asked = self.tags_asked_about().into_iter();
        asked.filter(|tag| !given.contains(&tag.key)).map(|tag| tag.text.as_str()).collect()
    }

    fn given_tags(&self) -> BTreeSet<TagKey> {
        let mut tags = BTreeSet::from([TagKey::ALL, TagKey::STUN, TagKey::FREEZE, TagKey::SHIELD, TagKey::SPELL]);
        tags.extend([true, false].map(TagKey::of_harm));
        tags.extend(BUILT_IN_ABILITIES.iter().chain(Quality::NAMES).map(|name| TagKey::of(name)));
        for kit in self.piece_kinds().map(|kind| self.kit(kind)) {
            tags.extend(kit.names.iter().chain(kit.tags.iter().map(|tag| &tag.key)));
        }
        tags.extend(self.spells().flat_map(|spell| &self[spell].all_tags));
        tags.extend(self.all_definitions().flat_map(|(_, definition)| &definition.tags));
        tags
    }

    /// The library's clauses may ask about tags that a ruleset has no use for, so they are left out.
    fn tags_asked_about(&self) -> Vec<&Tag> {
        let of_abilities =
            self.piece_kinds().flat_map(|kind| &self.kit(kind).abilities).flat_map(|used| &used.arguments);
        let arguments = of_abilities.chain(self.spells().flat_map(|spell| &self[spell].arguments));
        let mut tags: Vec<&Tag> = arguments
            .filter_map(|argument| if let Argument::Word(word) = argument { Some(&word.tag) } else { None })
            .collect();
        for (category, definition) in self.all_definitions() {
            if !library::names(category).any(|name| name == definition.name) {
                tags.extend(written_tags(definition));
            }
        }
        tags
    }

    fn all_definitions(&self) -> impl Iterator<Item = (Category, &Definition)> {
        let definitions = self.definitions();
        let abilities = definitions.abilities.iter().map(|ability| (Category::Ability, ability));
        let statuses = definitions.statuses.iter().map(|status| (Category::Status, &status.definition));
        abilities.chain(statuses).chain(definitions.effects.iter().map(|effect| (Category::Effect, &effect.definition)))
    }
}

/// Those in a definition's conditions, and those that it removes.
fn written_tags(definition: &Definition) -> impl Iterator<Item = &Tag> {
    let removals = definition.reactions.iter().filter(|reaction| reaction.operation == Operation::Remove);
    let mut sources: Vec<&WordSource> = removals.flat_map(|reaction| &reaction.subject).collect();
    let of_modifiers = definition.modifiers.iter().map(|modifier| &modifier.targets);
    let all_targets = of_modifiers.chain(definition.reactions.iter().map(|reaction| &reaction.targets));
    for test in all_targets.flat_map(|targets| &targets.test) {
        test.for_each_part(&mut |part| {
            if let Expression::HasTag(_, source) | Expression::CauseHasTag(source) = part {
                sources.push(source);
            }
        });
    }
    sources.into_iter().filter_map(|source| if let WordSource::Written(word) = source { Some(&word.tag) } else { None })
}
