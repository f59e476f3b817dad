//! Checking a script.

use std::ops::RangeInclusive;

use super::check_script::{check_parts, require_beside};
use super::script::{AmountRange, Effect, Pool, Script, ScriptCondition, Trade, Until};
use super::{
    ALIGNMENTS, AnySpell, ArtifactClass, ArtifactId, Bonus, Bonuses, MOST_DAYS, PublicRules, Resource, Resources,
    SkillId,
};
use crate::core::input::fields::Fields;
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Value};
use crate::games::battle::engine::UnitId;
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::setup::MOST_STACKS;

const MOST_PARTS: usize = 100;
/// A site notes in one word which offers are taken.
const MOST_OFFERS: usize = 32;
const MOST_DEPTH: u32 = 6;
/// By [`Script::size`].
const MOST_SIZE: usize = 1000;
const ANY: &str = "any";

pub(in crate::games::realm::engine) struct ScriptReader<'l> {
    rules: &'l PublicRules,
    /// The texts that it has met, which will follow the rules' own.
    pub(in crate::games::realm::engine) messages: Vec<String>,
    depth: u32,
    is_in_offer: bool,
}

/// Each name of a list that `find` knows.
fn each<T>(fields: &mut Fields<'_>, key: &'static str, find: impl Fn(&str) -> Result<T, String>) -> Vec<T> {
    let names = fields.names(key, MOST_PARTS).into_iter();
    names.filter_map(|(name, place)| find(name).map_err(|fault| fields.fault_at(place, fault)).ok()).collect()
}

fn one<T>(fields: &mut Fields<'_>, key: &'static str, find: impl Fn(&str) -> Result<T, String>) -> Option<T> {
    find(fields.optional_name(key)?).map_err(|fault| fields.fault(key, fault)).ok()
}

fn numbers(fields: &mut Fields<'_>, key: &'static str, range: RangeInclusive<u32>) -> Vec<u32> {
    fields.list(key, MOST_PARTS).iter().filter_map(|node| fields.as_number(key, node, range.clone())).collect()
}

/// A number, or the least and the most.
fn as_span(fields: &Fields<'_>, key: &str, node: &Node) -> Option<AmountRange> {
    let number = |node| fields.as_number(key, node, 0..=MOST_GOLD);
    let Value::List(ends) = &node.value else { return number(node).map(AmountRange::exactly) };
    let span = if let [least, most] = &ends[..] {
        Some(AmountRange { least: number(least)?, most: number(most)? })
    } else {
        None
    };
    if span.is_none_or(|span| span.least > span.most) {
        fields.fault_at(&node.place, format!("a range of {key} is its least and its most, such as [3, 6]"));
        return None;
    }
    span
}

fn filled<T>(pool: Pool<T>, what: impl Fn() -> String) -> Result<Pool<T>, String> {
    if pool.is_empty() { Err(format!("the ruleset has no {}", what())) } else { Ok(pool) }
}

impl<'l> ScriptReader<'l> {
    pub(in crate::games::realm::engine) fn new(rules: &'l PublicRules) -> Self {
        Self { rules, messages: Vec::new(), depth: 0, is_in_offer: false }
    }

    pub(in crate::games::realm::engine) fn script(&mut self, fields: &mut Fields<'_>) -> Script {
        let mut script = Script {
            when: self.conditions(fields),
            cost: Resources::read(fields, "cost", &Resource::ALL),
            effects: self.effects(fields),
            ..Script::default()
        };
        if self.depth == MOST_DEPTH {
            fields.fault("steps", format!("the parts of a script lie at most {MOST_DEPTH} deep"));
            return script;
        }
        self.depth += 1;
        script.outcomes = fields.tables("outcomes", "outcome", MOST_PARTS, |fields| Script {
            weight: fields.optional_number("weight", 1..=1_000_000).unwrap_or(1),
            ..self.script(fields)
        });
        script.steps = fields.tables("steps", "step", MOST_PARTS, |fields| self.script(fields));
        script.otherwise = fields.optional_table("otherwise", |fields| Box::new(self.script(fields)));
        let was_in_offer = std::mem::replace(&mut self.is_in_offer, true);
        script.offers = fields.tables("offers", "offer", MOST_OFFERS, |fields| self.script(fields));
        (self.is_in_offer, self.depth) = (was_in_offer, self.depth - 1);
        check_parts(fields, &script, was_in_offer);
        if self.depth == 0 && script.size() > MOST_SIZE {
            fields.fault("steps", format!("a script has at most {MOST_SIZE} parts, conditions and effects in all"));
        }
        script
    }

    fn conditions(&self, fields: &mut Fields<'_>) -> Vec<ScriptCondition> {
        let rules = self.rules;
        let read = |fields: &mut Fields<'_>| ScriptCondition {
            level: fields.optional_number("level", 1..=1000).unwrap_or(0),
            skill: (rules.skills.reference(fields, "skill")).zip(fields.optional_number("grade", 1..=100).or(Some(1))),
            weekdays: numbers(fields, "weekdays", 1..=7),
            weeks: numbers(fields, "weeks", 1..=MOST_DAYS as u32),
            alignments: (fields.list("alignments", 3).iter())
                .filter_map(|node| fields.as_choice("alignment", node, &ALIGNMENTS))
                .collect(),
            has_key: fields.optional_flag("key").unwrap_or(false),
            artifact: rules.artifacts.reference(fields, "artifact"),
            troops: each(fields, "troops", |text| self.stack(text)),
        };
        let read = |fields: &mut Fields<'_>| {
            require_beside(fields, "grade", "skill");
            read(fields)
        };
        match fields.optional("when").map(|node| &node.value) {
            Some(Value::List(_)) => fields.tables("when", "condition", MOST_PARTS, read),
            _ => Vec::from_iter(fields.optional_table("when", read)),
        }
    }

    fn unit(&self, name: &str) -> Result<UnitId, String> {
        self.rules.battle.unit_named(name).map_err(|error| error.0)
    }

    fn stack(&self, text: &str) -> Result<(UnitId, u32), String> {
        self.rules.battle.read_stack(text).map(|stack| (stack.unit, stack.count))
    }

    /// "20 Wolf" or "100-249 Wolf".
    fn keepers(&self, text: &str) -> Result<(UnitId, AmountRange), String> {
        let range = text.split_once('-').and_then(|(least, rest)| Some((least.trim().parse::<u32>().ok()?, rest)));
        let (unit, most) = self.stack(range.map_or(text, |range| range.1))?;
        match range.map_or(most, |range| range.0) {
            least if (1..=most).contains(&least) => Ok((unit, AmountRange { least: least.into(), most: most.into() })),
            _ => Err("a range of creatures is its least and its most, such as \"100-249 Wolf\"".into()),
        }
    }

    /// A class, or one artifact.
    fn artifacts(&self, name: &str, is_sold: bool) -> Result<Pool<ArtifactId>, String> {
        let all = &self.rules.artifacts;
        let Some(class) = ArtifactClass::ALL.into_iter().find(|class| class.name() == fold(name)) else {
            return all.named(name).map(|artifact| vec![artifact]);
        };
        let fits = |&id: &ArtifactId| all[id].class == class && !(is_sold && all[id].is_unsold);
        filled(all.ids().filter(fits).collect(), || format!("such artifact of the class {}", class.name()))
    }

    /// Any that has no other as its basis and belongs to no class, or one skill.
    fn skills(&self, name: &str) -> Result<Pool<SkillId>, String> {
        let all = &self.rules.skills;
        if fold(name) != ANY {
            return all.named(name).map(|skill| vec![skill]);
        }
        filled(all.ids().filter(|&id| all[id].needs.is_none() && all[id].class.is_none()).collect(), || "skill".into())
    }

    /// A level, any, or one spell.
    fn spells(&self, fields: &mut Fields<'_>) -> Option<Pool<AnySpell>> {
        let (node, rules) = (fields.optional("spell")?, self.rules);
        let pool = match node.text() {
            Some(name) if fold(name) == ANY => {
                filled(rules.all_spells().filter(|&spell| !rules.rank(spell).is_innate).collect(), || "spell".into())
            }
            Some(name) => rules.spell_named(name).map(|spell| vec![spell]),
            None => {
                let level = fields.as_number("spell", node, 1..=5)?;
                let pool = rules
                    .all_spells()
                    .filter(|&spell| rules.rank(spell).level == level && !rules.rank(spell).is_innate);
                filled(pool.collect(), || format!("spell of level {level}"))
            }
        };
        pool.map_err(|fault| fields.fault("spell", fault)).ok()
    }

    fn effects(&mut self, fields: &mut Fields<'_>) -> Vec<Effect> {
        let mut effects = Vec::new();
        let keepers = each(fields, "keepers", |text| self.keepers(text));
        if keepers.len() > MOST_STACKS {
            fields.fault("keepers", format!("keepers are at most {MOST_STACKS} stacks"));
        }
        effects.extend((!keepers.is_empty()).then_some(Effect::Keepers(keepers)));
        self.goods(fields, &mut effects);
        self.lessons(fields, &mut effects);
        self.tidings(fields, &mut effects);
        self.passages(fields, &mut effects);
        effects.extend(self.trades(fields).into_iter().flatten().map(Effect::Trades));
        effects
    }

    fn goods(&self, fields: &mut Fields<'_>, effects: &mut Vec<Effect>) {
        let (rules, yields) = (self.rules, Resources::read(fields, "yields", &Resource::ALL));
        effects.extend((yields != Resources::default()).then_some(Effect::Yields(yields)));
        fields.optional_table("gives", |fields| {
            for ware in Resource::ALL {
                let span = fields.optional(ware.key()).and_then(|node| as_span(fields, ware.key(), node));
                effects.extend(span.map(|span| Effect::Gives(vec![ware], span)));
            }
        });
        fields.optional_table("finds", |fields| {
            let pool = each(fields, "of", |name| Resource::among(&Resource::ALL, name));
            if pool.is_empty() {
                fields.fault("of", "finds needs what it may be, such as of = [\"wood\", \"ore\"]");
            }
            let span = fields.required("amount").and_then(|node| as_span(fields, "amount", node));
            effects.extend(span.map(|span| Effect::Gives(pool, span)));
        });
        let found = each(fields, "artifacts", |name| self.artifacts(name, false)).into_iter().map(|pool| (pool, false));
        let sold = one(fields, "sells", |name| self.artifacts(name, true)).map(|pool| (pool, true));
        effects.extend(found.chain(sold).map(|(pool, is_sold)| Effect::Artifact { pool, is_sold }));
        effects.extend(rules.machines.reference(fields, "machine").map(Effect::Machine));
        effects.extend(rules.projects.reference(fields, "building").map(Effect::Building));
        effects.extend(each(fields, "joins", |text| self.stack(text).map(|(unit, count)| Effect::Joins(unit, count))));
        effects.extend(each(fields, "upgrades", |name| match self.unit(name)? {
            unit if rules.battle[unit].upgrade.is_some() => Ok(Effect::Upgrades(unit)),
            unit => Err(format!("{} has no upgrade", rules.battle[unit].name)),
        }));
    }

    fn lessons(&self, fields: &mut Fields<'_>, effects: &mut Vec<Effect>) {
        let some = |bonuses: Bonuses| Some(bonuses).filter(|bonuses| *bonuses != Bonuses::default());
        effects.extend(some(Bonuses::read(fields, "teaches", Bonus::TAUGHT)).map(Effect::Teaches));
        effects.extend(self.spells(fields).map(Effect::Spell));
        for (key, raises) in [("new_skill", false), ("skill", true)] {
            effects.extend(one(fields, key, |name| self.skills(name)).map(|pool| Effect::Skill { pool, raises }));
        }
        effects.extend(fields.optional_number("experience", 1..=MOST_GOLD).map(Effect::Experience));
        effects.extend(flagged(fields, "next_level", Effect::Level));
        effects.extend(fields.optional_number("lures", 1..=100).map(Effect::Lures));
        effects.extend(fields.optional_number("mana_percent", 1..=1000).map(Effect::Mana));
        let until = match fields.optional_choice("until", &["battle", "week"]) {
            Some("week") => Until::Week,
            _ => Until::Battle,
        };
        effects.extend(some(Bonuses::read(fields, "blesses", &Bonus::ALL)).map(|gift| Effect::Blesses(gift, until)));
        effects.extend(fields.optional_number("movement", 1..=100_000).map(Effect::Movement));
        effects.extend(flagged(fields, "halts", Effect::Halts));
    }

    fn tidings(&mut self, fields: &mut Fields<'_>, effects: &mut Vec<Effect>) {
        let (rules, terrains) = (self.rules, &self.rules.terrains);
        let around = rules.objects.reference(fields, "around");
        effects.extend(fields.optional_number("reveals", 1..=100).map(|radius| Effect::Reveals { radius, around }));
        let [charted, spared] = ["charts", "charts_all_but"].map(|key| each(fields, key, |name| terrains.named(name)));
        let is_charted = |id: &_| charted.contains(id) || !(spared.is_empty() || spared.contains(id));
        let charted: Vec<_> = terrains.ids().filter(is_charted).collect();
        effects.extend((!charted.is_empty()).then_some(Effect::Charts(charted)));
        effects.extend(fields.optional_number("shrouds", 1..=100).map(Effect::Shrouds));
        let spies = fields.optional_choice("spies", &["guild", "full"]);
        effects.extend(spies.map(|depth| Effect::Spies { is_full: depth == "full" }));
        for (key, effect) in [("rumour", Effect::Rumour), ("clue", Effect::Clue), ("key", Effect::Key)] {
            effects.extend(flagged(fields, key, effect));
        }
        let first = rules.messages.len() + self.messages.len();
        self.messages.extend(each(fields, "says", |text| Ok(text.to_owned())));
        let said: Pool<u32> = (first as u32..(rules.messages.len() + self.messages.len()) as u32).collect();
        effects.extend((!said.is_empty()).then_some(Effect::Says(said)));
    }

    fn passages(&self, fields: &mut Fields<'_>, effects: &mut Vec<Effect>) {
        let battle = &self.rules.battle;
        effects.extend(one(fields, "frees", |name| match fold(name) == ANY {
            true => Ok(Effect::Frees(battle.heroes().collect())),
            false => battle.hero_named(name).map(|class| Effect::Frees(vec![class])).map_err(|error| error.0),
        }));
        effects.extend(flagged(fields, "boat", Effect::Boat));
        effects.extend(flagged(fields, "recalls", Effect::Recalls));
        let toll = fields.optional_number("drowns", 1..=100).unwrap_or(0);
        effects.extend(self.rules.objects.reference(fields, "teleports").map(|to| Effect::Teleports { to, toll }));
    }

    /// Named kinds, or one that is drawn.
    fn recruits(&self, fields: &mut Fields<'_>) -> Option<Vec<Pool<UnitId>>> {
        let rules = self.rules;
        if let Value::List(_) = fields.optional("recruits")?.value {
            return Some(each(fields, "recruits", |name| self.unit(name).map(|unit| vec![unit])));
        }
        fields.optional_table("recruits", |fields| {
            let (tier, except) =
                (fields.optional_number("tier", 1..=7), each(fields, "except", |name| self.unit(name)));
            let allows_upgrades = fields.optional_flag("upgraded").unwrap_or(false);
            let fits = |&unit: &UnitId| {
                rules.creature(unit).wild_growth > 0
                    && tier.is_none_or(|tier| tier == rules.creature(unit).tier)
                    && (allows_upgrades || rules.battle[unit].upgrade_of.is_none())
                    && !except.contains(&unit)
            };
            let pool =
                filled(rules.battle.units().filter(fits).collect(), || "such creature with a wild_growth".into());
            pool.map_err(|fault| fields.fault("tier", fault)).into_iter().collect()
        })
    }

    fn trades(&self, fields: &mut Fields<'_>) -> [Option<Trade>; 7] {
        let drills = numbers(fields, "drills", 0..=1000);
        let rates = <[u32; 7]>::try_from(&drills[..]).ok();
        if rates.is_none() && !drills.is_empty() {
            fields.fault("drills", "drills has a percent for each of the 7 tiers");
        }
        let market = Resources::read(fields, "market", &Resource::ALL[1..]);
        [
            self.recruits(fields).map(Trade::Recruits),
            rates.map(|rates| Trade::Drills(rates.map(i64::from))),
            flagged(fields, "hires", Trade::Hires),
            (market != Resources::default()).then_some(Trade::Resources(market)),
            fields.optional_table("buys_troops", |fields| {
                Trade::BuysTroops(
                    fields.number("percent", 1..=100),
                    Resources::read(fields, "rates", &Resource::ALL[1..]),
                )
            }),
            fields.optional_table("takes_artifacts", |fields| {
                let experience =
                    |class: ArtifactClass| fields.optional_number(class.name(), 0..=MOST_STAT).unwrap_or(0);
                Trade::TakesArtifacts(ArtifactClass::ALL.map(experience))
            }),
            flagged(fields, "takes_troops", Trade::TakesTroops),
        ]
    }
}

fn flagged<T>(fields: &mut Fields<'_>, key: &'static str, meaning: T) -> Option<T> {
    fields.optional_flag(key).unwrap_or(false).then_some(meaning)
}
