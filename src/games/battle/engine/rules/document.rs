//! A ruleset in the shape of its file, from which its TOML, JSON and fingerprint are made.

use serde_json::{Value, json};

use super::read::MOST_COUNT;
use super::{Abilities, Effect, FORMAT, HeroClass, Rules, Spell, Stats, Unit};

impl Rules {
    pub(crate) fn document(&self) -> Value {
        let (battle, progress) = (&self.battle, &self.progress);
        json!({
            "format": FORMAT as i64,
            "name": self.name,
            "battle": {
                "width": battle.width,
                "height": battle.height,
                "gold": battle.gold,
                "orders_per_turn": battle.orders_per_turn,
                "max_rounds": battle.max_rounds,
                "limit_margin_percent": battle.limit_margin_percent,
                "friendly_fire": battle.friendly_fire,
            },
            "progress": {
                "win_gold": progress.win_gold,
                "loss_gold": progress.loss_gold,
                "first_level_experience": progress.first_level_experience,
                "level_growth_percent": progress.level_growth_percent,
                "crit_per_point": progress.crit_per_point,
                "mana_per_point": progress.mana_per_point,
            },
            "units": self.units.iter().map(|unit| self.unit_document(unit)).collect::<Value>(),
            "heroes": self.heroes.iter().map(|hero| self.hero_document(hero)).collect::<Value>(),
            "spells": self.spells.iter().map(spell_document).collect::<Value>(),
        })
    }

    fn unit_document(&self, unit: &Unit) -> Value {
        let mut entry = named(&unit.name, &unit.aliases);
        entry["race"] = self.race_name(unit.race).into();
        if let Some(base) = unit.upgrade_of {
            entry["upgrade_of"] = self[base].name.as_str().into();
        }
        entry["price"] = unit.price.into();
        if unit.stock != MOST_COUNT {
            entry["stock"] = unit.stock.into();
        }
        add_stats(&mut entry, unit.stats);
        if unit.abilities != Abilities::default() {
            entry["abilities"] = abilities_document(unit.abilities);
        }
        entry
    }

    fn hero_document(&self, hero: &HeroClass) -> Value {
        let mut entry = named(&hero.name, &hero.aliases);
        add_stats(&mut entry, hero.stats);
        entry["mana"] = hero.mana.into();
        entry["mana_regen_percent"] = hero.mana_regen_percent.into();
        entry["crit_percent"] = hero.crit_percent.into();
        entry["spells"] = hero.spells.iter().map(|&spell| self[spell].name.as_str()).collect();
        entry
    }
}

fn named(name: &str, aliases: &[String]) -> Value {
    if aliases.is_empty() { json!({ "name": name }) } else { json!({ "name": name, "aliases": aliases }) }
}

fn add_stats(entry: &mut Value, stats: Stats) {
    entry["health"] = stats.health.into();
    entry["attack"] = stats.attack.into();
    entry["armor"] = stats.armor.into();
    entry["range"] = stats.range.into();
    entry["stamina"] = stats.stamina.into();
}

fn abilities_document(abilities: Abilities) -> Value {
    let share = |kind: &str, percent: Option<u16>| percent.map(|percent| json!({ "kind": kind, "percent": percent }));
    let plain = |kind: &str, present: bool| present.then(|| json!({ "kind": kind }));
    let listed = [
        plain("resurrect", abilities.resurrect),
        share("splash", abilities.splash),
        share("pierce", abilities.pierce),
        abilities.poison.map(|poison| json!({ "kind": "poison", "percent": poison.percent, "turns": poison.turns })),
        plain("volley", abilities.volley),
        share("double_strike", abilities.double_strike),
        share("death_blast", abilities.death_blast),
        plain("swap", abilities.swap),
        plain("flying", abilities.flying),
    ];
    listed.into_iter().flatten().collect()
}

fn spell_document(spell: &Spell) -> Value {
    let mut entry = named(&spell.name, &spell.aliases);
    let (effect, power, turns) = match spell.effect {
        Effect::Damage(power) => ("damage", Some(power), None),
        Effect::Freeze(turns) => ("freeze", None, Some(turns)),
        Effect::Stun(turns) => ("stun", None, Some(turns)),
        Effect::Shield(turns) => ("shield", None, Some(turns)),
        Effect::Burst(power) => ("burst", Some(power), None),
        Effect::Heal(power) => ("heal", Some(power), None),
        Effect::Poison(power, turns) => ("poison", Some(power), Some(turns)),
    };
    entry["effect"] = effect.into();
    entry["mana"] = spell.mana.into();
    if let Some(power) = power {
        entry["power"] = power.into();
    }
    if let Some(turns) = turns {
        entry["turns"] = turns.into();
    }
    if let Some(range) = spell.range {
        entry["range"] = range.into();
    }
    entry
}
