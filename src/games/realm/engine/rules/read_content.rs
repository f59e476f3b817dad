//! Checking the realm's lists: terrains, buildings, knowledge, gear, skills, artifacts and machines.

use std::collections::BTreeSet;

use super::list::MOST_ENTRIES;
use super::read::{read_rank, read_unit};
use super::read_script::ScriptReader;
use super::script::Effect;
use super::simulation::SupportEffect;
use super::{
    Artifact, ArtifactClass, Bonus, Bonuses, Gear, Machine, MapSpell, Project, PublicRules, Resource, Resources,
    Service, Skill, Terrain, object,
};
use crate::core::input::fields::Fields;
use crate::core::input::names::{fold, unknown};
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::realm::engine::map::read_symbol;

const MOST_GEAR: usize = 32;
const MOST_MACHINES: usize = 32;

pub(super) fn read(fields: &mut Fields<'_>, rules: &mut PublicRules) {
    let mut symbols = Vec::new();
    rules.terrains.items = entries(fields, "terrains", MOST_ENTRIES, |fields| {
        let symbol = read_symbol(fields, &symbols);
        symbols.push(symbol);
        let (cost, sail) = (fields.optional_number("cost", 10..=1000), fields.optional_number("sail", 10..=1000));
        if cost.is_some() && sail.is_some() {
            fields.fault("sail", "a terrain is walked, with a cost, or sailed, but not both");
        }
        Terrain {
            symbol,
            colour: read_colour(fields),
            cost,
            sail,
            hunting_food: fields.optional_number("game", 0..=MOST_STAT).unwrap_or(0),
            weight: fields.optional_number("weight", 0..=1000).unwrap_or(0),
        }
    });
    for (key, is_knowledge) in [("buildings", false), ("knowledge", true)] {
        let projects = entries(fields, key, MOST_ENTRIES, |fields| read_project(fields, rules, is_knowledge));
        rules.projects.items.extend(projects);
    }
    rules.gear.items = entries(fields, "gear", MOST_GEAR, |fields| Gear {
        cost: Resources::read(fields, "cost", &Resource::ALL),
        price_percent: fields.number("price_percent", 0..=1000),
        gives: Bonuses::read(fields, "gives", Bonus::WORN),
    });
    rules.skills.items = entries(fields, "skills", MOST_ENTRIES, |fields| read_skill(fields, rules));
    rules.artifacts.items = entries(fields, "artifacts", MOST_ENTRIES, |fields| read_artifact(fields, rules));
    rules.machines.items = entries(fields, "machines", MOST_MACHINES, |fields| Machine {
        price: fields.number("price", 0..=MOST_STAT),
        gives: Bonuses::read(fields, "gives", &Bonus::ALL),
        fights_as: read_unit(fields, "fights_as", &rules.battle),
    });
    read_scripted(fields, rules, &symbols);
}

pub(super) fn entries<T>(
    fields: &mut Fields<'_>,
    key: &'static str,
    most: usize,
    mut read: impl FnMut(&mut Fields<'_>) -> T,
) -> Vec<T> {
    fields.tables(key, key.trim_end_matches('s'), most, |fields| {
        fields.name("name");
        fields.optional_flag("remove");
        read(fields)
    })
}

fn read_colour(fields: &mut Fields<'_>) -> Option<[u8; 3]> {
    let digits = fields.optional_text("colour")?.strip_prefix('#');
    let digits = digits.filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let Some(number) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
        fields.fault("colour", "a colour is # and six hexadecimal digits, such as \"#7fae5a\"");
        return None;
    };
    let [_, red, green, blue] = number.to_be_bytes();
    Some([red, green, blue])
}

fn read_project(fields: &mut Fields<'_>, rules: &PublicRules, is_knowledge: bool) -> Project {
    const SERVICES: [(&str, Service); 4] = [
        ("market", Service::Market),
        ("tavern", Service::Tavern),
        ("guild", Service::Guild),
        ("forge", Service::Forge),
    ];
    let needs = fields.names("needs", MOST_ENTRIES).into_iter();
    let needs = needs
        .filter_map(|(name, place)| rules.projects.named(name).map_err(|fault| fields.fault_at(place, fault)).ok())
        .collect();
    let school = read_school(fields, "school", rules);
    let commands = fields.optional_name("commands").map(|race| rules.battle.race_named(race));
    let mut number = |key, most| fields.optional_number(key, 0..=most).unwrap_or(0);
    Project {
        is_knowledge,
        market_percent: number("market_percent", 100),
        venue_percent: number("venue_percent", 1000),
        gold_per_soldier: number("gold_per_soldier", 1000),
        export: number("export", MOST_STAT),
        growth_percent: number("growth_percent", 1000),
        walls: number("walls", 1000),
        lodges: number("lodges", 100),
        cost: Resources::read(fields, "cost", &Resource::ALL),
        needs,
        grows_dwellings: fields.optional_flag("grows_dwellings").unwrap_or(false),
        is_found: fields.optional_flag("found").unwrap_or(false),
        opens: read_word(fields, "opens", SERVICES),
        teaches: Bonuses::read(fields, "teaches", Bonus::TAUGHT),
        gives: Bonuses::read(fields, "gives", &Bonus::ALL),
        school,
        commands: commands.and_then(|race| race.map_err(|error| fields.fault("commands", error.0)).ok()),
    }
}

pub(super) fn read_word<T: Copy, const N: usize>(
    fields: &mut Fields<'_>,
    key: &'static str,
    words: [(&'static str, T); N],
) -> Option<T> {
    let chosen = fields.optional_choice(key, &words.map(|word| word.0))?;
    words.into_iter().find(|word| word.0 == chosen).map(|word| word.1)
}

fn read_skill(fields: &mut Fields<'_>, rules: &PublicRules) -> Skill {
    let kind = fields.choice("kind", &["basic", "secondary", "common", "class"]).unwrap_or("common");
    let needs = if kind == "secondary" { rules.skills.required(fields, "needs") } else { None };
    let class = if kind == "class" { fields.name("class").map(|name| rules.battle.hero_named(name)) } else { None };
    let bonus = fields.choice("bonus", &Bonus::ALL.map(Bonus::key)).and_then(|key| Bonus::among(&Bonus::ALL, key).ok());
    let listed = fields.list("grades", 100);
    if listed.is_empty() {
        fields.fault("grades", "a skill needs its grades, such as grades = [1, 2, 3]");
    }
    let not_for = fields.names("not_for", MOST_ENTRIES).into_iter();
    let not_for = not_for
        .filter_map(|(name, place)| rules.battle.hero_named(name).map_err(|error| fields.fault_at(place, error.0)).ok())
        .collect();
    Skill {
        kind,
        not_for,
        school: read_school(fields, "school", rules),
        also: Some(Bonuses::read(fields, "also", &Bonus::ALL)).filter(|also| *also != Bonuses::default()),
        needs,
        class: class.and_then(|class| class.map_err(|error| fields.fault("class", error.0)).ok()),
        bonus: bonus.unwrap_or(Bonus::Attack),
        grades: listed.iter().filter_map(|grade| fields.as_number("each grade", grade, 0..=10_000)).collect(),
        then: fields.optional_number("then", 0..=100),
    }
}

fn read_artifact(fields: &mut Fields<'_>, rules: &PublicRules) -> Artifact {
    let (mut gives, school) = (Bonuses::read(fields, "gives", &Bonus::ALL), read_school(fields, "school", rules));
    let spell = fields.optional_name("spell").map(|name| rules.spell_named(name));
    Artifact {
        class: read_word(fields, "class", ArtifactClass::ALL.map(|class| (class.name(), class)))
            .unwrap_or(ArtifactClass::Treasure),
        price: fields.number("price", 0..=MOST_STAT),
        weight: fields.number("weight", 0..=MOST_STAT),
        masters: school.map(|school| (school, std::mem::take(&mut gives[Bonus::SpellPercent]))),
        gives,
        teaches: Bonuses::read(fields, "teaches", Bonus::TAUGHT),
        yields: Resources::read(fields, "yields", &Resource::ALL),
        spell: spell.and_then(|spell| spell.map_err(|fault| fields.fault("spell", fault)).ok()),
        builds: rules.projects.reference(fields, "builds"),
        is_unsold: fields.optional_flag("unsold").unwrap_or(false),
    }
}

pub(super) fn read_school(fields: &mut Fields<'_>, key: &'static str, rules: &PublicRules) -> Option<String> {
    let (school, schools) = (fields.optional_name(key)?, rules.ranks.iter().filter_map(|rank| rank.school.as_deref()));
    if !schools.clone().any(|known| known == fold(school)) {
        fields.fault(key, unknown("school", school, schools.collect::<BTreeSet<_>>()));
    }
    Some(fold(school))
}

/// Adventure spells and objects, which may name anything else.
fn read_scripted(fields: &mut Fields<'_>, rules: &mut PublicRules, terrain_symbols: &[char]) {
    // A list that was too long, or had an entry dropped, has no item for some name.
    let is_whole = rules.skills.is_whole()
        && rules.artifacts.is_whole()
        && rules.map_spells.ids().len() + rules.battle.spells().len() == rules.ranks.len();
    if !is_whole {
        return fields.skip_rest(&["adventure_spells", "objects"]);
    }
    let mut reader = ScriptReader::new(rules);
    let map_spells = entries(fields, "adventure_spells", MOST_ENTRIES, |fields| {
        read_rank(fields);
        if fields.name("name").is_some_and(|name| rules.battle.find_spell(name).is_some()) {
            fields.fault("name", "a spell of the battle has this name too");
        }
        let map_spell = MapSpell {
            mana: fields.number("mana", 0..=MOST_STAT),
            script: reader.script(fields),
            support: fields.optional_table("on_adventurer", SupportEffect::read),
        };
        if map_spell.script.asks() || map_spell.script.has(&Effect::is_standing) {
            fields.fault("name", "a spell acts at once, so it has no cost, offers, keepers, yields or trades");
        }
        map_spell
    });
    // Objects may share a symbol with each other, but not with a terrain.
    let objects =
        entries(fields, "objects", MOST_ENTRIES, |fields| object::read(fields, rules, &mut reader, terrain_symbols));
    (rules.messages, rules.map_spells.items, rules.objects.items) = (reader.messages, map_spells, objects);
}
