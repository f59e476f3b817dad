//! Reading a realm's ruleset: its tables, and what it adds to the battle's creatures and spells.

use std::sync::Arc;

use super::list::{List, MOST_ENTRIES};
use super::read_values::{flag, optional_named, required_named};
use super::simulation::SimulationRules;
use super::{
    ALIGNMENTS, AttributeFigures, Bonus, CasterStats, Creature, FightFigures, GeneralFigures, GeneratorRules,
    GrowthFigures, GuardFigures, LandscapeFigures, MagicFigures, PeopleFigures, PlacementFigures, PublicRules,
    RaceRules, Resource, Resources, SpellRank, TIERS, Terrain, TerrainId, TradeFigures, TravelFigures, UpkeepFigures,
    WorthFigures, document, read_content,
};
use crate::core::error::Result;
use crate::core::input::fields::{self, Fields};
use crate::core::input::names::fold;
use crate::core::input::node::Node;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::rules::read::Armies;
use crate::games::battle::engine::{Rules, SpellId, UnitId};
use crate::games::realm::engine::RealmRules;
use crate::games::realm::engine::map::{self, Map};

pub(crate) const GENERATED: &str = "generated";

impl RealmRules {
    /// Checks a ruleset whose `extends` and overrides have been applied, and whose `map` is a table or "generated".
    pub(crate) fn read(node: &Node) -> Result<Self> {
        if node.get("realm").is_none() {
            let fault =
                node.place.fault("this is a ruleset of the battle alone; one for the realm says extends = \"realm\"");
            return Err(fault.into());
        }
        let (battle_part, realm_part) = document::split(node);
        let battle = Arc::new(Rules::read_for(&battle_part, Armies::Placed)?);
        let mut rules =
            fields::read(&realm_part, "the ruleset", |fields| read_public_rules(fields, &realm_part, battle))?;
        let is_generated = |map: &Node| map.text().is_some_and(|name| fold(name) == GENERATED);
        let Some(map_node) = realm_part.get("map").filter(|map| !is_generated(map)) else {
            return Ok(Self { public: Arc::new(rules), map: None, is_drawn: false });
        };
        let (map, is_drawn) = Map::read(map_node, &mut rules)?;
        Ok(Self { public: Arc::new(rules), map: Some(Arc::new(map)), is_drawn })
    }

    pub(crate) fn map_for(&self, seed: u64) -> Arc<Map> {
        self.map.clone().unwrap_or_else(|| Arc::new(map::generate(&self.public, seed)))
    }
}

fn read_public_rules(fields: &mut Fields<'_>, realm_part: &Node, battle: Arc<Rules>) -> PublicRules {
    fields.ignore_keys(&["map"]);
    let mut rules = read_tables(fields, realm_part, battle);
    check_market(fields, &rules);
    rules.ranks = read_ranks(fields);
    let has_spellbook = fields.tables("heroes", "hero", usize::MAX, |fields| {
        fields.ignore_keys(&["name"]);
        flag(fields, "spellbook")
    });
    rules.classes_with_spellbook = rules.battle.heroes().filter(|class| has_spellbook[class.index()]).collect();
    read_races(fields, &mut rules);
    let mut units = rules.battle.units();
    rules.creatures = fields.tables("units", "unit", usize::MAX, |fields| {
        if let Some(unit) = units.next() {
            check_race(fields, &rules, unit);
        }
        read_creature(fields, &rules)
    });
    read_content::read(fields, &mut rules);
    // A faulty cost would make a terrain seem to have none.
    let terrains = if fields.is_sound() { &rules.terrains.items[..] } else { &[] };
    rules.generator = fields.table("generator", |fields| read_generator(fields, &rules, terrains)).unwrap_or_default();
    rules
}

/// The tables of plain numbers. The lists get only their names, and the rest is left empty.
fn read_tables(fields: &mut Fields<'_>, realm_part: &Node, battle: Arc<Rules>) -> PublicRules {
    PublicRules {
        general: fields.table("realm", GeneralFigures::read).unwrap_or_default(),
        trade: fields.table("trade", TradeFigures::read).unwrap_or_default(),
        upkeep: fields.table("upkeep", UpkeepFigures::read).unwrap_or_default(),
        people: fields.table("people", read_people).unwrap_or_default(),
        attributes: fields.table("attributes", read_attributes).unwrap_or_default(),
        magic: fields.table("magic", read_magic).unwrap_or_default(),
        travel: fields.table("travel", TravelFigures::read).unwrap_or_default(),
        fights: fields.table("fights", FightFigures::read).unwrap_or_default(),
        growth: fields.table("growth", GrowthFigures::read).unwrap_or_default(),
        worth: fields.table("worth", WorthFigures::read).unwrap_or_default(),
        simulation: SimulationRules::read(fields, realm_part),
        generator: GeneratorRules::default(),
        raised: optional_named(fields, "raised", |name| battle.unit_named(name)),
        starting_stock: Resources::read(fields, "start", &Resource::ALL),
        castle_income: Resources::read(fields, "castle", &Resource::ALL),
        buying: Resources::read(fields, "buying", Resource::TRADED),
        selling: Resources::read(fields, "selling", Resource::TRADED),
        terrains: List::with_names("terrain", fields, realm_part, &["terrains"]),
        projects: List::with_names("building or study", fields, realm_part, &["buildings", "knowledge"]),
        gear: List::with_names("gear", fields, realm_part, &["gear"]),
        skills: List::with_names("skill", fields, realm_part, &["skills"]),
        artifacts: List::with_names("artifact", fields, realm_part, &["artifacts"]),
        objects: List::with_names("object", fields, realm_part, &["objects"]),
        machines: List::with_names("machine", fields, realm_part, &["machines"]),
        map_spells: List::with_names("adventure spell", fields, realm_part, &["adventure_spells"]),
        messages: Vec::new(),
        classes_with_spellbook: Vec::new(),
        races: vec![RaceRules::default(); battle.races().len()],
        creatures: Vec::new(),
        ranks: Vec::new(),
        document: document::join(battle.document(), realm_part),
        battle,
    }
}

fn check_market(fields: &Fields<'_>, rules: &PublicRules) {
    for (resource, price) in rules.buying.entries() {
        if price < rules.selling[resource] {
            let key = resource.key();
            fields.fault("buying", format!("{key} is bought for {price} and sold for more, which would print money"));
        }
    }
    // A log would read a purchase at the market back as one of recruits.
    for resource in Resource::TRADED {
        if let Some(unit) = rules.battle.find_unit(&resource.title()) {
            let name = &rules.battle[unit].name;
            let key = resource.key();
            fields.fault("units", format!("Buy could not tell {name} from the resource {key}; rename it"));
        }
    }
}

fn read_ranks(fields: &mut Fields<'_>) -> Vec<SpellRank> {
    let mut ranks = fields.tables("spells", "spell", usize::MAX, |fields| {
        fields.ignore_keys(&["name"]);
        read_rank(fields)
    });
    // Scripts draw spells by level, so the levels of adventure spells are needed before any script is read.
    for node in fields.list("adventure_spells", MOST_ENTRIES) {
        ranks.push(fields::peek(node, read_rank));
    }
    ranks
}

pub(super) fn read_rank(fields: &mut Fields<'_>) -> SpellRank {
    SpellRank {
        level: fields.optional_number("level", 1..=5).unwrap_or(1),
        school: fields.optional_name("school").map(fold),
        is_innate: flag(fields, "innate"),
    }
}

fn read_people(fields: &mut Fields<'_>) -> PeopleFigures {
    let people = PeopleFigures::read(fields);
    if fields.are_sound(&["least_tax", "most_tax"]) && !(people.least_tax..=people.most_tax).contains(&people.usual_tax)
    {
        fields.fault("usual_tax", "usual_tax must be from least_tax to most_tax");
    }
    people
}

/// Points that fit nowhere would leave the set-up with no way to end.
fn read_attributes(fields: &mut Fields<'_>) -> AttributeFigures {
    let attributes = AttributeFigures::read(fields);
    for (key, points, spread) in
        [("points", attributes.points, Bonus::BASIC), ("hired_points", attributes.hired_points, Bonus::TRAINED)]
    {
        let count = spread.len() as i64;
        let most = attributes.most;
        if fields.are_sound(&["most"]) && points > count * most {
            fields.fault(key, format!("{key} is {points}, more than {count} attributes hold when most is {most}"));
        }
    }
    attributes
}

fn read_magic(fields: &mut Fields<'_>) -> MagicFigures {
    let magic = MagicFigures::read(fields);
    if fields.are_sound(&["source_most_percent"]) && magic.source_least_percent > magic.source_most_percent {
        fields.fault("source_least_percent", "source_least_percent is above source_most_percent");
    }
    magic
}

fn read_creature(fields: &mut Fields<'_>, rules: &PublicRules) -> Creature {
    fields.ignore_keys(&["name"]);
    let mut percent = |key| fields.optional_number(key, 0..=100).unwrap_or(0);
    let equipment_percent = percent("equipment_percent");
    let wages_percent = percent("wages_percent");
    let food_percent = percent("food_percent");
    let nature = fields.optional_choice("nature", &["living", "undead", "construct", "elemental"]).unwrap_or("living");
    if matches!(nature, "construct" | "elemental") && food_percent > 0 {
        fields.fault("food_percent", format!("a creature whose nature is {nature} eats nothing"));
    }
    let casts = fields.optional_table("casts", |fields| read_creature_spell(fields, &rules.battle));
    Creature {
        tier: fields.optional_number("tier", 1..=TIERS as u8).unwrap_or(1),
        growth: fields.optional_number("growth", 0..=MOST_STAT).unwrap_or(0),
        wild_growth: fields.optional_number("wild_growth", 0..=MOST_STAT).unwrap_or(0),
        altar: fields.optional_number("altar", 0..=MOST_STAT).unwrap_or(0),
        needs: rules.projects.reference(fields, "needs"),
        nature,
        equipment_percent,
        wages_percent,
        food_percent,
        carouses: flag(fields, "carouses"),
        casts: casts.flatten(),
    }
}

fn read_creature_spell(fields: &mut Fields<'_>, battle: &Rules) -> Option<(SpellId, CasterStats)> {
    let spell = required_named(fields, "spell", |name| battle.spell_named(name));
    let caster = CasterStats::read(fields);
    Some((spell?, caster))
}

fn read_races(fields: &mut Fields<'_>, rules: &mut PublicRules) {
    fields.tables("races", "race", MOST_ENTRIES, |fields| {
        fields.optional_flag("remove");
        let id = required_named(fields, "name", |name| rules.battle.race_named(name));
        let race = RaceRules {
            is_playable: flag(fields, "playable"),
            alignment: fields.choice("alignment", &ALIGNMENTS).unwrap_or("neutral"),
            terrain: rules.terrains.reference(fields, "terrain"),
        };
        if let Some(id) = id {
            rules.races[id.index()] = race;
        }
    });
    if !rules.races.iter().any(|race| race.is_playable) {
        fields.fault("races", "no race has playable = true");
    }
}

/// A race without an entry is reported once, at its first creature.
fn check_race(fields: &mut Fields<'_>, rules: &PublicRules, unit: UnitId) {
    let race = rules.battle[unit].race;
    if rules.race(race).alignment.is_empty() && rules.battle.units_of(race).first() == Some(&unit) {
        fields.fault("name", format!("{} needs a [[races]] entry, with its alignment", rules.battle.race_name(race)));
    }
}

fn read_generator(fields: &mut Fields<'_>, rules: &PublicRules, terrains: &[Terrain]) -> GeneratorRules {
    GeneratorRules {
        home: read_terrain(fields, "home_terrain", rules, terrains, Walkable::Yes),
        cave: read_terrain(fields, "cave_terrain", rules, terrains, Walkable::Yes),
        rock: read_terrain(fields, "rock_terrain", rules, terrains, Walkable::No),
        landscape: LandscapeFigures::read(fields),
        placement: PlacementFigures::read(fields),
        guards: GuardFigures::read(fields),
    }
}

enum Walkable {
    Yes,
    No,
}

fn read_terrain(
    fields: &mut Fields<'_>,
    key: &'static str,
    rules: &PublicRules,
    terrains: &[Terrain],
    wanted: Walkable,
) -> TerrainId {
    let Some(id) = rules.terrains.required(fields, key) else { return TerrainId::default() };
    if let Some(terrain) = terrains.get(id.index()) {
        match (wanted, terrain.cost) {
            (Walkable::Yes, None) => fields.fault(key, format!("{key} must be a terrain with a cost")),
            (Walkable::No, Some(_)) => fields.fault(key, format!("{key} must be a terrain without a cost")),
            _ => {}
        }
    }
    id
}
