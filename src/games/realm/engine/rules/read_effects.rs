//! Reading the effects of one script. They happen in the order in which they are read here.

use super::read_script::{MOST_PARTS, parse_stack};
use super::read_values::{each_named, flag, optional_named, or_fault, read_word};
use super::script::{AmountRange, Pool, ScriptEffect, Trade, Until};
use super::{AnySpell, ArtifactClass, ArtifactId, Bonus, Bonuses, PublicRules, Resource, Resources, SkillId, TIERS};
use crate::core::input::fields::Fields;
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Value};
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{HeroId, UnitId};

/// In place of a name, this leaves the choice to the dice.
const ANY: &str = "any";

/// `new_messages` gets the texts that the effects show, which are to follow the rules' own.
pub(super) fn read_effects(
    fields: &mut Fields<'_>,
    rules: &PublicRules,
    new_messages: &mut Vec<String>,
) -> Vec<ScriptEffect> {
    let mut reader = EffectReader { fields, rules, effects: Vec::new() };
    reader.read_keepers();
    reader.read_resources();
    reader.read_possessions();
    reader.read_learning();
    reader.read_boosts();
    reader.read_information();
    reader.read_messages(new_messages);
    reader.read_travel();
    reader.read_trades();
    reader.effects
}

struct EffectReader<'r, 'f> {
    fields: &'r mut Fields<'f>,
    rules: &'r PublicRules,
    effects: Vec<ScriptEffect>,
}

impl EffectReader<'_, '_> {
    fn add_if_flagged(&mut self, key: &'static str, effect: ScriptEffect) {
        if flag(self.fields, key) {
            self.effects.push(effect);
        }
    }

    /// Adds an effect if `key` holds a number from 1 to `most`.
    fn add_with_number(&mut self, key: &'static str, most: i64, effect: impl FnOnce(i64) -> ScriptEffect) {
        if let Some(number) = self.fields.optional_number(key, 1..=most) {
            self.effects.push(effect(number));
        }
    }

    fn read_keepers(&mut self) {
        let keepers = each_named(self.fields, "keepers", MOST_PARTS, |text| parse_keepers(self.rules, text));
        if keepers.len() > MOST_STACKS {
            self.fields.fault("keepers", format!("keepers are at most {MOST_STACKS} stacks"));
        }
        if !keepers.is_empty() {
            self.effects.push(ScriptEffect::Keepers(keepers));
        }
    }

    fn read_resources(&mut self) {
        if let Some(yields) = Resources::read(self.fields, "yields", &Resource::ALL).unless_empty() {
            self.effects.push(ScriptEffect::Yields(yields));
        }
        self.fields.optional_table("gives", |fields| {
            for resource in Resource::ALL {
                let key = resource.key();
                if let Some(amount) = fields.optional(key).and_then(|node| as_range(fields, key, node)) {
                    self.effects.push(ScriptEffect::Gives(vec![resource], amount));
                }
            }
        });
        self.fields.optional_table("finds", |fields| {
            let pool = each_named(fields, "of", MOST_PARTS, |name| Resource::among(&Resource::ALL, name));
            if pool.is_empty() {
                fields.fault("of", "finds needs what it may be, such as of = [\"wood\", \"ore\"]");
            }
            if let Some(amount) = fields.required("amount").and_then(|node| as_range(fields, "amount", node)) {
                self.effects.push(ScriptEffect::Gives(pool, amount));
            }
        });
    }

    /// Artifacts, machines, buildings and troops.
    fn read_possessions(&mut self) {
        let rules = self.rules;
        for pool in each_named(self.fields, "artifacts", MOST_PARTS, |name| artifact_pool(rules, name, |_| true)) {
            self.effects.push(ScriptEffect::Artifact { pool, is_sold: false });
        }
        let can_be_sold = |id: ArtifactId| !rules.artifacts[id].is_unsold;
        if let Some(pool) = optional_named(self.fields, "sells", |name| artifact_pool(rules, name, can_be_sold)) {
            self.effects.push(ScriptEffect::Artifact { pool, is_sold: true });
        }
        if let Some(machine) = rules.machines.reference(self.fields, "machine") {
            self.effects.push(ScriptEffect::Machine(machine));
        }
        if let Some(project) = rules.projects.reference(self.fields, "building") {
            self.effects.push(ScriptEffect::Building(project));
        }
        for (unit, count) in each_named(self.fields, "joins", MOST_PARTS, |text| parse_stack(rules, text)) {
            self.effects.push(ScriptEffect::Joins(unit, count));
        }
        for unit in each_named(self.fields, "upgrades", MOST_PARTS, |name| upgradable_unit(rules, name)) {
            self.effects.push(ScriptEffect::Upgrades(unit));
        }
    }

    fn read_learning(&mut self) {
        if let Some(bonuses) = Bonuses::read(self.fields, "teaches", Bonus::TAUGHT).unless_empty() {
            self.effects.push(ScriptEffect::Teaches(bonuses));
        }
        if let Some(pool) = read_spell_pool(self.fields, self.rules) {
            self.effects.push(ScriptEffect::Spell(pool));
        }
        for (key, raises) in [("new_skill", false), ("skill", true)] {
            if let Some(pool) = optional_named(self.fields, key, |name| skill_pool(self.rules, name)) {
                self.effects.push(ScriptEffect::Skill { pool, raises });
            }
        }
        self.add_with_number("experience", MOST_GOLD, ScriptEffect::Experience);
        self.add_if_flagged("next_level", ScriptEffect::Level);
        self.add_with_number("lures", 100, ScriptEffect::Lures);
    }

    /// Mana, blessings and movement.
    fn read_boosts(&mut self) {
        self.add_with_number("mana_percent", 1000, ScriptEffect::Mana);
        let until = read_word(self.fields, "until", [("battle", Until::Battle), ("week", Until::Week)]);
        if let Some(bonuses) = Bonuses::read(self.fields, "blesses", &Bonus::ALL).unless_empty() {
            self.effects.push(ScriptEffect::Blesses(bonuses, until.unwrap_or(Until::Battle)));
        }
        self.add_with_number("movement", 100_000, ScriptEffect::Movement);
        self.add_if_flagged("halts", ScriptEffect::Halts);
    }

    fn read_information(&mut self) {
        let around = self.rules.objects.reference(self.fields, "around");
        self.add_with_number("reveals", 100, |radius| ScriptEffect::Reveals { radius, around });
        self.read_charts();
        self.add_with_number("shrouds", 100, ScriptEffect::Shrouds);
        if let Some(depth) = self.fields.optional_choice("spies", &["guild", "full"]) {
            self.effects.push(ScriptEffect::Spies { is_full: depth == "full" });
        }
        self.add_if_flagged("rumour", ScriptEffect::Rumour);
        self.add_if_flagged("clue", ScriptEffect::Clue);
        self.add_if_flagged("key", ScriptEffect::Key);
    }

    fn read_charts(&mut self) {
        let terrains = &self.rules.terrains;
        let named = each_named(self.fields, "charts", MOST_PARTS, |name| terrains.named(name));
        let exceptions = each_named(self.fields, "charts_all_but", MOST_PARTS, |name| terrains.named(name));
        let is_charted = |id: &_| named.contains(id) || (!exceptions.is_empty() && !exceptions.contains(id));
        let charted: Vec<_> = terrains.ids().filter(is_charted).collect();
        if !charted.is_empty() {
            self.effects.push(ScriptEffect::Charts(charted));
        }
    }

    fn read_messages(&mut self, new_messages: &mut Vec<String>) {
        let mut indices = Vec::new();
        for (text, _) in self.fields.names("says", MOST_PARTS) {
            indices.push((self.rules.messages.len() + new_messages.len()) as u32);
            new_messages.push(text.to_owned());
        }
        if !indices.is_empty() {
            self.effects.push(ScriptEffect::Says(indices));
        }
    }

    /// Freed heroes, boats and teleporters.
    fn read_travel(&mut self) {
        if let Some(pool) = optional_named(self.fields, "frees", |name| hero_class_pool(self.rules, name)) {
            self.effects.push(ScriptEffect::Frees(pool));
        }
        self.add_if_flagged("boat", ScriptEffect::Boat);
        self.add_if_flagged("recalls", ScriptEffect::Recalls);
        let toll = self.fields.optional_number("drowns", 1..=100).unwrap_or(0);
        if let Some(to) = self.rules.objects.reference(self.fields, "teleports") {
            self.effects.push(ScriptEffect::Teleports { to, toll });
        }
    }

    fn read_trades(&mut self) {
        let fields = &mut *self.fields;
        let drills = read_drills(fields);
        let market = Resources::read(fields, "market", Resource::TRADED).unless_empty();
        let trades = [
            read_recruits(fields, self.rules).map(Trade::Recruits),
            drills.map(Trade::Drills),
            flag(fields, "hires").then_some(Trade::Hires),
            market.map(Trade::Resources),
            fields.optional_table("buys_troops", |fields| {
                Trade::BuysTroops(fields.number("percent", 1..=100), Resources::read(fields, "rates", Resource::TRADED))
            }),
            fields.optional_table("takes_artifacts", |fields| {
                let experience =
                    |class: ArtifactClass| fields.optional_number(class.name(), 0..=MOST_STAT).unwrap_or(0);
                Trade::TakesArtifacts(ArtifactClass::ALL.map(experience))
            }),
            flag(fields, "takes_troops").then_some(Trade::TakesTroops),
        ];
        self.effects.extend(trades.into_iter().flatten().map(ScriptEffect::Trades));
    }
}

/// A number, or a list of the least and the most.
fn as_range(fields: &Fields<'_>, key: &str, node: &Node) -> Option<AmountRange> {
    let number = |node| fields.as_number(key, node, 0..=MOST_GOLD);
    let Value::List(ends) = &node.value else { return number(node).map(AmountRange::exactly) };
    if let [least, most] = &ends[..] {
        let range = AmountRange { least: number(least)?, most: number(most)? };
        if range.least <= range.most {
            return Some(range);
        }
    }
    fields.fault_at(&node.place, format!("a range of {key} is its least and its most, such as [3, 6]"));
    None
}

/// "20 Wolf" or "100-249 Wolf"
fn parse_keepers(rules: &PublicRules, text: &str) -> Result<(UnitId, AmountRange), String> {
    let range = text.split_once('-').and_then(|(least, rest)| Some((least.trim().parse::<u32>().ok()?, rest)));
    let (unit, most) = parse_stack(rules, range.map_or(text, |(_, rest)| rest))?;
    let least = range.map_or(most, |(least, _)| least);
    if !(1..=most).contains(&least) {
        return Err("a range of creatures is its least and its most, such as \"100-249 Wolf\"".into());
    }
    Ok((unit, AmountRange { least: least.into(), most: most.into() }))
}

fn upgradable_unit(rules: &PublicRules, name: &str) -> Result<UnitId, String> {
    let unit = rules.battle.unit_named(name).map_err(|error| error.to_string())?;
    if rules.battle[unit].upgrade.is_none() {
        return Err(format!("{} has no upgrade", rules.battle[unit].name));
    }
    Ok(unit)
}

/// Refuses an empty pool. `what` says what it should hold.
fn pool_of<T>(things: impl Iterator<Item = T>, what: &str) -> Result<Pool<T>, String> {
    let pool: Pool<T> = things.collect();
    if pool.is_empty() { Err(format!("the ruleset has no {what}")) } else { Ok(pool) }
}

/// One artifact, or those of a class that are allowed.
fn artifact_pool(
    rules: &PublicRules,
    name: &str,
    is_allowed: impl Fn(ArtifactId) -> bool,
) -> Result<Pool<ArtifactId>, String> {
    let artifacts = &rules.artifacts;
    let Some(class) = ArtifactClass::ALL.into_iter().find(|class| class.name() == fold(name)) else {
        return artifacts.named(name).map(|artifact| vec![artifact]);
    };
    let of_class = artifacts.ids().filter(|&id| artifacts[id].class == class && is_allowed(id));
    pool_of(of_class, &format!("such artifact of the class {}", class.name()))
}

/// One skill, or all that need no other skill and belong to no class.
fn skill_pool(rules: &PublicRules, name: &str) -> Result<Pool<SkillId>, String> {
    let skills = &rules.skills;
    if fold(name) != ANY {
        return skills.named(name).map(|skill| vec![skill]);
    }
    pool_of(skills.ids().filter(|&id| skills[id].needs.is_none() && skills[id].class.is_none()), "skill")
}

fn hero_class_pool(rules: &PublicRules, name: &str) -> Result<Pool<HeroId>, String> {
    if fold(name) == ANY {
        return Ok(rules.battle.heroes().collect());
    }
    rules.battle.hero_named(name).map(|class| vec![class]).map_err(|error| error.to_string())
}

/// One spell, all spells, or those of a level.
fn read_spell_pool(fields: &mut Fields<'_>, rules: &PublicRules) -> Option<Pool<AnySpell>> {
    let node = fields.optional("spell")?;
    let learnable = rules.all_spells().filter(|&spell| !rules.rank(spell).is_innate);
    let pool = match node.text() {
        Some(name) if fold(name) == ANY => pool_of(learnable, "spell"),
        Some(name) => rules.spell_named(name).map(|spell| vec![spell]),
        None => {
            let level = fields.as_number("spell", node, 1..=5)?;
            pool_of(learnable.filter(|&spell| rules.rank(spell).level == level), &format!("spell of level {level}"))
        }
    };
    or_fault(fields, "spell", pool)
}

/// A list names each kind on offer. A table describes one kind, which is drawn.
fn read_recruits(fields: &mut Fields<'_>, rules: &PublicRules) -> Option<Vec<Pool<UnitId>>> {
    let find_unit = |name: &str| rules.battle.unit_named(name);
    if let Value::List(_) = fields.optional("recruits")?.value {
        let units = each_named(fields, "recruits", MOST_PARTS, find_unit);
        return Some(units.into_iter().map(|unit| vec![unit]).collect());
    }
    fields.optional_table("recruits", |fields| {
        let tier = fields.optional_number("tier", 1..=TIERS as u8);
        let exceptions = each_named(fields, "except", MOST_PARTS, find_unit);
        let allows_upgrades = flag(fields, "upgraded");
        let fits = |&unit: &UnitId| {
            rules.creature(unit).wild_growth > 0
                && tier.is_none_or(|tier| tier == rules.creature(unit).tier)
                && (allows_upgrades || rules.battle[unit].upgrade_of.is_none())
                && !exceptions.contains(&unit)
        };
        let pool = pool_of(rules.battle.units().filter(fits), "such creature with a wild_growth");
        Vec::from_iter(or_fault(fields, "tier", pool))
    })
}

fn read_drills(fields: &mut Fields<'_>) -> Option<[i64; TIERS]> {
    let percents: Vec<u32> = fields.numbers("drills", MOST_PARTS, 0..=1000);
    let by_tier = <[u32; TIERS]>::try_from(&percents[..]).ok();
    if by_tier.is_none() && !percents.is_empty() {
        fields.fault("drills", format!("drills has a percent for each of the {TIERS} tiers"));
    }
    by_tier.map(|percents| percents.map(i64::from))
}
