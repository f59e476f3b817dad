//! Checking the realm's lists: terrains, buildings, knowledge, gear, skills, artifacts and objects.

use super::list::MOST_ENTRIES;
use super::{
    Artifact, Bonus, Bonuses, Gear, Laws, Object, Placing, Project, Revisit, Reward, Service, Skill, Terrain, Ware,
    Wares,
};
use crate::battle::rules::{MOST_GOLD, MOST_STAT};
use crate::input::fields::Fields;
use crate::input::names::{fold, unknown};
use crate::realm::map::read_symbol;

const MOST_GEAR: usize = 32;

pub(super) fn read(fields: &mut Fields<'_>, laws: &mut Laws) {
    let mut symbols = Vec::new();
    laws.terrains.items = entries(fields, "terrains", MOST_ENTRIES, |fields| {
        let symbol = read_symbol(fields, &symbols);
        symbols.push(symbol);
        Terrain {
            symbol,
            colour: read_colour(fields),
            cost: fields.optional_number("cost", 10..=1000),
            game: fields.optional_number("game", 0..=MOST_STAT).unwrap_or(0),
            weight: fields.optional_number("weight", 0..=1000).unwrap_or(0),
        }
    });
    for (key, is_knowledge) in [("buildings", false), ("knowledge", true)] {
        let projects = entries(fields, key, MOST_ENTRIES, |fields| read_project(fields, laws, is_knowledge));
        laws.projects.items.extend(projects);
    }
    laws.gear.items = entries(fields, "gear", MOST_GEAR, |fields| Gear {
        cost: Wares::read(fields, "cost", &Ware::ALL),
        price_percent: fields.number("price_percent", 0..=1000),
        gives: Bonuses::read(fields, "gives", Bonus::WORN),
    });
    laws.skills.items = entries(fields, "skills", MOST_ENTRIES, |fields| read_skill(fields, laws));
    laws.artifacts.items = entries(fields, "artifacts", MOST_ENTRIES, |fields| Artifact {
        price: fields.number("price", 0..=MOST_STAT),
        weight: fields.number("weight", 0..=MOST_STAT),
        gives: Bonuses::read(fields, "gives", &Bonus::ALL),
        teaches: Bonuses::read(fields, "teaches", Bonus::TAUGHT),
    });
    // Objects may share a symbol with each other, but not with a terrain.
    laws.objects.items = entries(fields, "objects", MOST_ENTRIES, |fields| read_object(fields, laws, &symbols));
}

fn entries<T>(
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

fn read_project(fields: &mut Fields<'_>, laws: &Laws, is_knowledge: bool) -> Project {
    const SERVICES: [(&str, Service); 4] = [
        ("market", Service::Market),
        ("tavern", Service::Tavern),
        ("guild", Service::Guild),
        ("forge", Service::Forge),
    ];
    let needs = fields.names("needs", MOST_ENTRIES).into_iter();
    let needs = needs
        .filter_map(|(name, place)| laws.projects.named(name).map_err(|fault| fields.fault_at(place, fault)).ok())
        .collect();
    let school = fields.optional_name("school").map(|school| {
        if !laws.schools.contains(&Some(fold(school))) {
            fields.fault("school", unknown("school", school, laws.schools.iter().flatten().map(String::as_str)));
        }
        fold(school)
    });
    let commands = fields.optional_name("commands").map(|race| laws.battle.race_named(race));
    let mut number = |key, most| fields.optional_number(key, 0..=most).unwrap_or(0);
    Project {
        is_knowledge,
        market_percent: number("market_percent", 100),
        venue_percent: number("venue_percent", 1000),
        gold_per_soldier: number("gold_per_soldier", 1000),
        export: number("export", MOST_STAT),
        growth_percent: number("growth_percent", 1000),
        walls: number("walls", 1000),
        cost: Wares::read(fields, "cost", &Ware::ALL),
        needs,
        is_found: fields.optional_flag("found").unwrap_or(false),
        opens: read_word(fields, "opens", SERVICES),
        teaches: Bonuses::read(fields, "teaches", Bonus::TAUGHT),
        gives: Bonuses::read(fields, "gives", &Bonus::ALL),
        school,
        commands: commands.and_then(|race| race.map_err(|error| fields.fault("commands", error.0)).ok()),
    }
}

fn read_word<T: Copy, const N: usize>(
    fields: &mut Fields<'_>,
    key: &'static str,
    words: [(&'static str, T); N],
) -> Option<T> {
    let chosen = fields.optional_choice(key, &words.map(|word| word.0))?;
    words.into_iter().find(|word| word.0 == chosen).map(|word| word.1)
}

fn read_skill(fields: &mut Fields<'_>, laws: &Laws) -> Skill {
    let kind = fields.choice("kind", &["basic", "secondary", "common", "class"]).unwrap_or("common");
    let needs = if kind == "secondary" { laws.skills.required(fields, "needs") } else { None };
    let class = if kind == "class" { fields.name("class").map(|name| laws.battle.hero_named(name)) } else { None };
    let bonus = fields.choice("bonus", &Bonus::ALL.map(Bonus::key)).and_then(|key| Bonus::among(&Bonus::ALL, key).ok());
    let listed = fields.list("grades", 100);
    if listed.is_empty() {
        fields.fault("grades", "a skill needs its grades, such as grades = [1, 2, 3]");
    }
    Skill {
        kind,
        needs,
        class: class.and_then(|class| class.map_err(|error| fields.fault("class", error.0)).ok()),
        bonus: bonus.unwrap_or(Bonus::Attack),
        grades: listed.iter().filter_map(|grade| fields.as_number("each grade", grade, 0..=10_000)).collect(),
        then: fields.optional_number("then", 0..=100),
    }
}

fn read_object(fields: &mut Fields<'_>, laws: &Laws, terrain_symbols: &[char]) -> Object {
    const REVISITS: [(&str, Revisit); 7] = [
        ("always", Revisit::Always),
        ("vanishes", Revisit::Vanishes),
        ("once", Revisit::Once),
        ("hero", Revisit::EachHero),
        ("player", Revisit::EachPlayer),
        ("daily", Revisit::Daily),
        ("weekly", Revisit::Weekly),
    ];
    let outcomes = fields.tables("outcomes", "outcome", MOST_ENTRIES, |fields| Reward {
        weight: fields.optional_number("weight", 1..=1_000_000).unwrap_or(1),
        gives: Wares::read(fields, "gives", &Ware::ALL),
        teaches: Bonuses::read(fields, "teaches", Bonus::TAUGHT),
        experience: fields.optional_number("experience", 0..=MOST_GOLD).unwrap_or(0),
        artifact: laws.artifacts.reference(fields, "artifact"),
        building: laws.projects.reference(fields, "building"),
    });
    let placed = fields.optional_table("placed", |fields| Placing {
        count: fields.optional_number("count", 0..=100).unwrap_or(0),
        below: fields.optional_number("below", 0..=100).unwrap_or(0),
        guard: fields.optional_number("guard", 0..=MOST_GOLD).unwrap_or(0),
        is_near: fields.optional_flag("near").unwrap_or(false),
    });
    Object {
        symbol: read_symbol(fields, terrain_symbols),
        yields: Wares::read(fields, "yields", &Ware::ALL),
        revisit: read_word(fields, "revisit", REVISITS).unwrap_or(Revisit::Always),
        outcomes,
        is_passage: fields.optional_flag("passage").unwrap_or(false),
        placed: placed.unwrap_or_default(),
    }
}
