//! Checking a realm's ruleset: its tables, and what it adds to the battle's creatures and spells.

use std::sync::Arc;

use super::list::{List, MOST_ENTRIES};
use super::simulation::SimulationRules;
use super::{
    ALIGNMENTS, AttributeRules, Bonus, CasterStats, Creature, FightRules, GeneralRules, GeneratorRules, GrowthRules,
    GuardRules, LandscapeRules, MagicRules, PeopleRules, PlacementRules, PublicRules, RaceRules, Resource, Resources,
    SpellRank, TradeRules, TravelRules, UpkeepRules, WorthRates, document, read_content,
};
use crate::core::error::Result;
use crate::core::input::fields::{self, Fields};
use crate::core::input::names::fold;
use crate::core::input::node::Node;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::{Rules, UnitId};
use crate::games::realm::engine::RealmRules;
use crate::games::realm::engine::map::{self, Map};

pub(crate) const GENERATED: &str = "generated";

impl RealmRules {
    /// Checks a ruleset whose `extends` and overrides have been applied, and whose `map` is a table or "generated".
    pub(crate) fn read(node: &Node) -> Result<Self> {
        if node.get("realm").is_none() {
            return Err(node
                .place
                .fault("this is a ruleset of the battle alone; one for the realm says extends = \"realm\"")
                .into());
        }
        let (battle, own) = document::part(node);
        let battle = Arc::new(Rules::read(&battle)?);
        let mut rules = fields::read(&own, "the ruleset", |fields| read_public_rules(fields, &own, battle))?;
        let given = own.get("map").filter(|map| map.text().is_none_or(|name| fold(name) != GENERATED));
        let (map, is_drawn) = given.map(|node| Map::read(node, &mut rules)).transpose()?.unzip();
        Ok(Self { public: Arc::new(rules), map: map.map(Arc::new), is_drawn: is_drawn.unwrap_or(false) })
    }

    pub(crate) fn map_for(&self, seed: u64) -> Arc<Map> {
        self.map.clone().unwrap_or_else(|| Arc::new(map::generate(&self.public, seed)))
    }
}

fn read_public_rules(fields: &mut Fields<'_>, own: &Node, battle: Arc<Rules>) -> PublicRules {
    fields.skip_rest(&["map"]);
    let mut rules = PublicRules {
        general: fields.table("realm", GeneralRules::read).unwrap_or_default(),
        trade: fields.table("trade", TradeRules::read).unwrap_or_default(),
        upkeep: fields.table("upkeep", UpkeepRules::read).unwrap_or_default(),
        people: fields.table("people", read_people).unwrap_or_default(),
        attributes: fields.table("attributes", read_attributes).unwrap_or_default(),
        magic: fields.table("magic", read_magic).unwrap_or_default(),
        travel: fields.table("travel", TravelRules::read).unwrap_or_default(),
        fights: fields.table("fights", FightRules::read).unwrap_or_default(),
        growth: fields.table("growth", GrowthRules::read).unwrap_or_default(),
        worth: fields.table("worth", WorthRates::read).unwrap_or_default(),
        simulation: SimulationRules::read(fields, own),
        generator: GeneratorRules::default(),
        raised: read_unit(fields, "raised", &battle),
        starting_stock: Resources::read(fields, "start", &Resource::ALL),
        castle_income: Resources::read(fields, "castle", &Resource::ALL),
        buying: Resources::read(fields, "buying", &Resource::ALL[1..]),
        selling: Resources::read(fields, "selling", &Resource::ALL[1..]),
        terrains: List::announced("terrain", fields, own, &["terrains"]),
        projects: List::announced("building or study", fields, own, &["buildings", "knowledge"]),
        gear: List::announced("gear", fields, own, &["gear"]),
        skills: List::announced("skill", fields, own, &["skills"]),
        artifacts: List::announced("artifact", fields, own, &["artifacts"]),
        objects: List::announced("object", fields, own, &["objects"]),
        machines: List::announced("machine", fields, own, &["machines"]),
        map_spells: List::announced("adventure spell", fields, own, &["adventure_spells"]),
        messages: Vec::new(),
        classes_with_spellbook: Vec::new(),
        races: vec![RaceRules::default(); battle.races().len()],
        creatures: Vec::new(),
        ranks: Vec::new(),
        document: document::join(battle.document(), own),
        battle,
    };
    for (ware, price) in rules.buying.entries().filter(|&(ware, price)| price < rules.selling[ware]) {
        fields.fault(
            "buying",
            format!("{} is bought for {price} and sold for more, which would print money", ware.key()),
        );
    }
    // A log would read a purchase at the market back as one of recruits.
    for ware in &Resource::ALL[1..] {
        if let Some(unit) = rules.battle.find_unit(&ware.title()) {
            let name = &rules.battle[unit].name;
            fields.fault("units", format!("Buy could not tell {name} from the resource {}; rename it", ware.key()));
        }
    }
    rules.ranks = fields.tables("spells", "spell", usize::MAX, |fields| {
        fields.skip_rest(&["name"]);
        read_rank(fields)
    });
    // Scripts draw spells by level, so the levels of adventure spells are needed before any script is read.
    for node in fields.list("adventure_spells", MOST_ENTRIES) {
        rules.ranks.push(fields::peek(node, read_rank));
    }
    let has_book = fields.tables("heroes", "hero", usize::MAX, |fields| {
        fields.skip_rest(&["name"]);
        fields.optional_flag("spellbook").unwrap_or(false)
    });
    rules.classes_with_spellbook = rules.battle.heroes().filter(|class| has_book[class.index()]).collect();
    read_races(fields, &mut rules);
    let mut units = rules.battle.units();
    rules.creatures = fields.tables("units", "unit", usize::MAX, |fields| {
        if let Some(unit) = units.next() {
            check_race(fields, &rules, unit);
        }
        read_creature(fields, &rules)
    });
    read_content::read(fields, &mut rules);
    rules.generator = fields.table("generator", |fields| read_generator(fields, &rules)).unwrap_or_default();
    rules
}

pub(super) fn read_rank(fields: &mut Fields<'_>) -> SpellRank {
    SpellRank {
        level: fields.optional_number("level", 1..=5).unwrap_or(1),
        school: fields.optional_name("school").map(fold),
        is_innate: fields.optional_flag("innate").unwrap_or(false),
    }
}

pub(super) fn read_unit(fields: &mut Fields<'_>, key: &'static str, battle: &Rules) -> Option<UnitId> {
    battle.unit_named(fields.optional_name(key)?).map_err(|error| fields.fault(key, error.0)).ok()
}

fn read_people(fields: &mut Fields<'_>) -> PeopleRules {
    let people = PeopleRules::read(fields);
    if !(people.least_tax..=people.most_tax).contains(&people.usual_tax) {
        fields.fault("usual_tax", "usual_tax must be from least_tax to most_tax");
    }
    people
}

/// Points that fit nowhere would leave the set-up with no way to end.
fn read_attributes(fields: &mut Fields<'_>) -> AttributeRules {
    let attributes = AttributeRules::read(fields);
    for (key, points, spread) in
        [("points", attributes.points, Bonus::BASIC), ("hired_points", attributes.hired_points, Bonus::TRAINED)]
    {
        let (count, most) = (spread.len() as i64, attributes.most);
        if points > count * most {
            fields.fault(key, format!("{key} is {points}, more than {count} attributes hold when most is {most}"));
        }
    }
    attributes
}

fn read_magic(fields: &mut Fields<'_>) -> MagicRules {
    let magic = MagicRules::read(fields);
    if magic.source_least_percent > magic.source_most_percent {
        fields.fault("source_least_percent", "source_least_percent is above source_most_percent");
    }
    magic
}

fn read_creature(fields: &mut Fields<'_>, rules: &PublicRules) -> Creature {
    fields.skip_rest(&["name"]);
    let mut percent = |key| fields.optional_number(key, 0..=100).unwrap_or(0);
    let [equipment_percent, wages_percent, food_percent] =
        ["equipment_percent", "wages_percent", "food_percent"].map(&mut percent);
    let nature = fields.optional_choice("nature", &["living", "undead", "construct", "elemental"]).unwrap_or("living");
    if nature != "living" && food_percent > 0 {
        fields.fault("food_percent", format!("a creature whose nature is {nature} eats nothing"));
    }
    let casts = fields.optional_table("casts", |fields| {
        let spell = fields.name("spell").map(|name| rules.battle.spell_named(name));
        let spell = spell.and_then(|spell| spell.map_err(|error| fields.fault("spell", error.0)).ok());
        spell.zip(Some(CasterStats::read(fields)))
    });
    Creature {
        tier: fields.optional_number("tier", 1..=7).unwrap_or(1),
        growth: fields.optional_number("growth", 0..=MOST_STAT).unwrap_or(0),
        wild_growth: fields.optional_number("wild_growth", 0..=MOST_STAT).unwrap_or(0),
        altar: fields.optional_number("altar", 0..=MOST_STAT).unwrap_or(0),
        needs: rules.projects.reference(fields, "needs"),
        nature,
        equipment_percent,
        wages_percent,
        food_percent,
        carouses: fields.optional_flag("carouses").unwrap_or(false),
        casts: casts.flatten(),
    }
}

fn read_races(fields: &mut Fields<'_>, rules: &mut PublicRules) {
    fields.tables("races", "race", MOST_ENTRIES, |fields| {
        fields.optional_flag("remove");
        let id = fields.name("name").map(|name| rules.battle.race_named(name));
        let race = RaceRules {
            is_playable: fields.optional_flag("playable").unwrap_or(false),
            alignment: fields.choice("alignment", &ALIGNMENTS).unwrap_or("neutral"),
            terrain: rules.terrains.reference(fields, "terrain"),
        };
        if let Some(id) = id.and_then(|id| id.map_err(|error| fields.fault("name", error.0)).ok()) {
            rules.races[id.index()] = race;
        }
    });
    if !rules.races.iter().any(|race| race.is_playable) {
        fields.fault("races", "no race has playable = true");
    }
}

/// A race without an entry is told of once, at its first creature.
fn check_race(fields: &mut Fields<'_>, rules: &PublicRules, unit: UnitId) {
    let race = rules.battle[unit].race;
    if rules.race(race).alignment.is_empty() && rules.battle.units_of(race).first() == Some(&unit) {
        fields.fault("name", format!("{} needs a [[races]] entry, with its alignment", rules.battle.race_name(race)));
    }
}

fn read_generator(fields: &mut Fields<'_>, rules: &PublicRules) -> GeneratorRules {
    let mut terrain = |key: &'static str, is_walked: bool| {
        let id = rules.terrains.required(fields, key)?;
        if rules.terrains.items.get(id.index()).is_some_and(|terrain| terrain.cost.is_some() != is_walked) {
            fields.fault(key, format!("{key} must be a terrain {} a cost", if is_walked { "with" } else { "without" }));
        }
        Some(id)
    };
    let [home, cave, rock] = [("home_terrain", true), ("cave_terrain", true), ("rock_terrain", false)]
        .map(|(key, is_walked)| terrain(key, is_walked).unwrap_or_default());
    let (landscape, placement, guards) =
        (LandscapeRules::read(fields), PlacementRules::read(fields), GuardRules::read(fields));
    GeneratorRules { landscape, placement, guards, home, cave, rock }
}
