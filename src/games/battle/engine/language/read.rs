//! Checking a ruleset's `[[statuses]]`, `[[abilities]]` and `[[effects]]`.

use std::collections::BTreeSet;

use serde_json::{Map, Value as Json};

use super::parse::{Namespace, is_reserved};
use super::read_clause::{AvailableNames, CLAUSE_KEYS, Clause, ClauseReader};
use super::tag::{Tag, TagKey};
use super::vocabulary::{Hooks, Keyword, Operation, Quality, SpellTarget, TargetGroup};
use super::{Argument, Definition, Definitions, Parameter, SpellEffect, Status, Word, library};
use crate::core::input::fields::Fields;
use crate::core::input::names::{NameIndex, unknown};
use crate::core::input::node::{Node, Value};
use crate::core::input::text::quoted;
use crate::games::battle::engine::rules::{BUILT_IN_ABILITIES, BUILT_IN_EFFECTS, Formula, MOST_STAT};
use crate::games::battle::engine::{StatusId, UnitId};

/// Of each category. A position holds a status's number in a byte.
const MOST_DEFINITIONS: usize = 256;
const MOST_CLAUSES: usize = 16;
const MOST_PARAMETERS: usize = 8;
const MOST_TAGS: usize = 16;
/// In the order in which a ruleset is written out.
const DEFINITION_KEYS: [&str; 8] = ["name", "tags", "harmful", "accumulates", "target", "if", "parameters", "clauses"];

/// What a definition defines.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Category {
    Ability,
    Status,
    Effect,
}

impl Category {
    pub(crate) fn list(self) -> &'static str {
        match self {
            Self::Ability => "abilities",
            Self::Status => "statuses",
            Self::Effect => "effects",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Ability => "ability",
            Self::Status => "status",
            Self::Effect => "effect",
        }
    }

    /// The names that the engine has rules of its own for.
    pub(super) fn built_in(self) -> &'static [&'static str] {
        match self {
            Self::Ability => &BUILT_IN_ABILITIES,
            Self::Status => &[],
            Self::Effect => &BUILT_IN_EFFECTS,
        }
    }

    /// The keys beside which an entry gives its arguments.
    fn keys_of_user(self) -> &'static [&'static str] {
        match self {
            Self::Effect => &["name", "aliases", "effect", "mana", "range", "tags", "remove", "level", "school"],
            Self::Ability | Self::Status => &["name", "kind", "remove"],
        }
    }
}

/// The kinds and statuses of a ruleset by name, which clauses need before either has been read.
pub(crate) struct NamedThings {
    units: NameIndex<UnitId>,
    unit_names: Vec<String>,
    status_tags: Vec<Tag>,
}

impl NamedThings {
    pub(crate) fn of(ruleset: &Node) -> Self {
        let names = |list| ruleset.items(list).iter().map(|entry| entry.get("name").and_then(Node::text).unwrap_or(""));
        let mut units = NameIndex::default();
        for (number, name) in (0..=u16::MAX).zip(names("units")) {
            units.insert(name, UnitId(number));
        }
        let status_tags = names("statuses").take(MOST_DEFINITIONS).map(Tag::new).collect();
        Self { units, unit_names: names("units").map(str::to_owned).collect(), status_tags }
    }

    pub(super) fn word(&self, text: &str) -> Word {
        let tag = Tag::new(text);
        let status = self.status_tags.iter().position(|status| status.key == tag.key);
        let unit = self.units.find(text);
        let mut qualities = Quality::ALL.iter().copied();
        let quality = qualities.find(|quality| unit.is_none() && TagKey::of(quality.name()) == tag.key);
        Word { tag, unit, quality, status: status.map(|index| StatusId(index as u16)) }
    }

    /// Why a word cannot be the subject of an operation, if it cannot.
    pub(super) fn misuse(&self, word: &Word, operation: Operation) -> Option<String> {
        match operation {
            Operation::Summon if word.unit.is_none() => {
                Some(unknown("creature", &word.tag.text, self.unit_names.iter().map(String::as_str)))
            }
            Operation::Apply if word.status.is_none() => {
                let own = self.status_tags.iter().map(|status| status.text.as_str());
                let choices: BTreeSet<&str> = own.chain(library::names(Category::Status)).collect();
                Some(unknown("status", &word.tag.text, choices))
            }
            _ => None,
        }
    }
}

pub(crate) fn read_definitions(fields: &mut Fields<'_>, things: &NamedThings, formula: Formula) -> Definitions {
    let reader = |category| DefinitionReader { category, things, formula, names_so_far: BTreeSet::new() };
    let statuses = reader(Category::Status).read_all(fields, |fields, definition, _| Status {
        definition,
        is_harmful: fields.optional_flag("harmful").unwrap_or(false),
        accumulates: fields.optional_flag("accumulates").unwrap_or(false),
    });
    let abilities = reader(Category::Ability).read_all(fields, |_, definition, _| definition);
    let effects = reader(Category::Effect).read_all(fields, |fields, definition, things| {
        let names = Namespace { parameters: &definition.parameters, things, is_of_spell: true };
        fields.require_value("target");
        let mut reader =
            ClauseReader { fields, names, category: Category::Effect, available: AvailableNames::of_aiming() };
        SpellEffect { aim: reader.keyword("target").unwrap_or(SpellTarget::Enemy), test: reader.test(), definition }
    });
    Definitions { abilities, statuses, effects }
}

pub(crate) fn read_tags(fields: &mut Fields<'_>) -> Vec<Tag> {
    fields.names("tags", MOST_TAGS).into_iter().map(|(text, _)| Tag::new(text)).collect()
}

struct DefinitionReader<'t> {
    category: Category,
    things: &'t NamedThings,
    formula: Formula,
    names_so_far: BTreeSet<TagKey>,
}

impl DefinitionReader<'_> {
    /// `finish` reads the keys that only this category has.
    fn read_all<T>(
        mut self,
        fields: &mut Fields<'_>,
        finish: impl Fn(&mut Fields<'_>, Definition, &NamedThings) -> T,
    ) -> Vec<T> {
        fields.tables(self.category.list(), self.category.noun(), MOST_DEFINITIONS, |fields| {
            let definition = self.read(fields);
            finish(fields, definition, self.things)
        })
    }

    fn read(&mut self, fields: &mut Fields<'_>) -> Definition {
        fields.optional_flag("remove");
        let name = self.read_name(fields);
        let tags = [TagKey::of(name)].into_iter().chain(read_tags(fields).iter().map(|tag| tag.key)).collect();
        let parameters = if self.category == Category::Status { Vec::new() } else { self.read_parameters(fields) };
        let names =
            Namespace { parameters: &parameters, things: self.things, is_of_spell: self.category == Category::Effect };
        let clauses = fields.tables("clauses", "clause", MOST_CLAUSES, |fields| {
            let formula = fields.optional_choice("formula", &Formula::NAMES);
            let clause =
                ClauseReader { fields, names, category: self.category, available: AvailableNames::default() }.clause();
            clause.filter(|_| formula.is_none_or(|formula| formula == self.formula.name()))
        });
        let document = document_of(fields.node());
        let mut definition = Definition { name: name.into(), tags, parameters, document, ..Definition::default() };
        for clause in clauses.into_iter().flatten() {
            definition.add(clause);
        }
        definition
    }

    fn read_name<'a>(&mut self, fields: &mut Fields<'a>) -> &'a str {
        let Some(name) = fields.name("name") else { return "" };
        let key = TagKey::of(name);
        let noun = self.category.noun();
        if self.category.built_in().iter().any(|built_in| TagKey::of(built_in) == key) {
            fields.fault("name", format!("the {noun} {name} is built in, and cannot be changed; choose another name"));
        } else if !self.names_so_far.insert(key) {
            fields.fault("name", format!("the {noun} {name} is defined twice"));
        }
        name
    }

    fn read_parameters(&self, fields: &mut Fields<'_>) -> Vec<Parameter> {
        let read_each = |fields: &mut Fields<'_>| {
            let entries = fields.other_entries();
            if entries.len() > MOST_PARAMETERS {
                fields.fault("", format!("there are {} parameters; the limit is {MOST_PARAMETERS}", entries.len()));
            }
            let kept = entries.into_iter().take(MOST_PARAMETERS);
            kept.map(|(name, node)| self.read_parameter(fields, name, node)).collect()
        };
        fields.optional_table("parameters", read_each).unwrap_or_default()
    }

    fn read_parameter(&self, fields: &Fields<'_>, name: &str, node: &Node) -> Parameter {
        let is_of_spell_figure = matches!(name, "power" | "turns");
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_plain {
            fields.fault(name, format!("{} cannot name a parameter; use letters a to z, digits and _", quoted(name)));
        } else if (is_reserved(name) && !is_of_spell_figure) || self.category.keys_of_user().contains(&name) {
            fields.fault(name, format!("{name} already has a meaning, so a parameter needs another name"));
        }
        let default = match node.text() {
            Some("") if !is_of_spell_figure => Argument::Word(self.things.word("")),
            Some(_) if !is_of_spell_figure => {
                Argument::Word(self.things.word(fields.as_name(name, node).unwrap_or("?")))
            }
            _ => Argument::Number(fields.as_number(name, node, -MOST_STAT..=MOST_STAT).unwrap_or(1)),
        };
        Parameter { name: name.into(), default }
    }
}

impl Definition {
    fn add(&mut self, clause: Clause) {
        match clause {
            Clause::Modifier(modifier) => {
                self.hooks = self.hooks.with(match modifier.targets.whom {
                    TargetGroup::Itself => Hooks::of_figure(modifier.figure),
                    TargetGroup::Other if modifier.figure.bears_on_clashes() => {
                        Hooks::of_opponents_figure(modifier.figure)
                    }
                    _ => Hooks::default(),
                });
                self.modifiers.push(modifier);
            }
            Clause::Reaction(reaction) => {
                self.hooks = self.hooks.with(reaction.trigger.map(Hooks::of_trigger).unwrap_or_default());
                self.reactions.push(reaction);
            }
        }
    }
}

fn document_of(definition: &Node) -> Json {
    let in_order = |node: &Node, keys: &[&str]| {
        let given = keys.iter().filter_map(|&key| Some((key, node.get(key)?)));
        let set = given.filter(|(_, value)| !matches!(value.value, Value::Flag(false)));
        Json::Object(set.map(|(key, value)| (key.to_owned(), value.to_json(&[]))).collect::<Map<_, _>>())
    };
    let mut document = in_order(definition, &DEFINITION_KEYS);
    document["clauses"] = definition.items("clauses").iter().map(|clause| in_order(clause, &CLAUSE_KEYS)).collect();
    document
}
