//! The shipped definitions. A ruleset gets a copy of each that it uses, so that its logs never depend on the library.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::read::Category;
use super::tag::TagKey;
use crate::core::input::node::{Node, Place, Value};

pub(crate) const TEXT: &str = include_str!("../../../../../configs/library.toml");

static LIBRARY: LazyLock<Node> =
    LazyLock::new(|| Node::parse(TEXT, &Place::start_of("library (built in)")).expect("the library is sound"));

fn name_of(entry: &Node) -> Option<&str> {
    entry.get("name")?.text()
}

pub(super) fn names<'a>(category: Category) -> impl Iterator<Item = &'a str> {
    LIBRARY.items(category.list()).iter().filter_map(name_of)
}

/// Adds the definitions that a ruleset names and lacks, and spells out the abilities that it gives by name alone.
pub(crate) fn complete(ruleset: &mut Node) {
    let mut abilities = BTreeSet::new();
    let mut effects = BTreeSet::new();
    // Any word may be the name of a status.
    let mut words = BTreeSet::new();
    for list in ["units", "heroes"] {
        for ability in ruleset.items_mut(list).iter_mut().flat_map(|owner| owner.items_mut("abilities")) {
            ability.spell_out_kind();
            abilities.extend(ability.get("kind").and_then(Node::text).map(TagKey::of));
            collect_words(ability, &mut words);
        }
    }
    for spell in ruleset.items("spells") {
        effects.extend(spell.get("effect").and_then(Node::text).map(TagKey::of));
        collect_words(spell, &mut words);
    }
    add_missing(ruleset, Category::Ability, abilities);
    add_missing(ruleset, Category::Effect, effects);
    let own_lists =
        [Category::Ability, Category::Effect, Category::Status].map(|category| ruleset.items(category.list()));
    if own_lists.iter().any(|list| !list.is_empty()) {
        own_lists.into_iter().flatten().for_each(|definition| collect_words(definition, &mut words));
        add_missing(ruleset, Category::Status, words);
    }
}

fn collect_words(node: &Node, words: &mut BTreeSet<TagKey>) {
    match &node.value {
        Value::Text(text) => _ = words.insert(TagKey::of(text)),
        Value::List(items) => items.iter().for_each(|item| collect_words(item, words)),
        Value::Table(table) => {
            let values = table.iter().filter(|(key, _)| !["name", "aliases"].contains(&key.as_str()));
            values.for_each(|(_, value)| collect_words(value, words));
        }
        _ => {}
    }
}

fn add_missing(ruleset: &mut Node, category: Category, mut wanted: BTreeSet<TagKey>) {
    for name in ruleset.items(category.list()).iter().filter_map(name_of).chain(category.built_in().iter().copied()) {
        wanted.remove(&TagKey::of(name));
    }
    // Most rulesets stop here, before the library is so much as parsed.
    if wanted.is_empty() {
        return;
    }
    let is_wanted = |entry: &&Node| name_of(entry).is_some_and(|name| wanted.contains(&TagKey::of(name)));
    let missing: Vec<Node> = LIBRARY.items(category.list()).iter().filter(is_wanted).cloned().collect();
    let empty_list = Node { value: Value::List(Vec::new()), place: ruleset.place.clone() };
    if let Value::Table(table) = &mut ruleset.value
        && let Value::List(entries) = &mut table.entry(category.list().into()).or_insert(empty_list).value
    {
        entries.extend(missing);
    }
}
