//! A mix of armies for one ruleset, as a file of weights stores it. It holds no names, so renaming changes nothing.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::ArmyPlan;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{HeroId, Rules, Stack, UnitId};

/// The chances of a mix's armies sum to about this.
pub(crate) const WHOLE_CHANCE: u16 = 1000;

/// An army, and how often it is bought.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MixedArmy {
    pub(crate) plan: ArmyPlan,
    pub(crate) chance: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredMix {
    /// The [`figures_fingerprint`] of its ruleset.
    pub(crate) rules: u64,
    armies: Vec<StoredArmy>,
}

/// Kinds and heroes are places in the ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredArmy {
    chance: u16,
    hero: Option<u16>,
    stacks: Vec<StoredStack>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredStack {
    kind: u16,
    count: u32,
}

impl StoredMix {
    pub(crate) fn new(rules: &Rules, mix: &[MixedArmy]) -> Self {
        let stored = |MixedArmy { plan, chance }: &MixedArmy| StoredArmy {
            chance: *chance,
            hero: plan.hero.map(|hero| hero.0),
            stacks: plan.army.iter().map(|stack| StoredStack { kind: stack.unit.0, count: stack.count }).collect(),
        };
        Self { rules: figures_fingerprint(rules), armies: mix.iter().map(stored).collect() }
    }

    /// Those of its armies that are armies in these rules, whatever they cost there.
    pub(crate) fn armies(&self, rules: &Rules) -> Vec<MixedArmy> {
        let restored = |army: &StoredArmy| Some(MixedArmy { plan: army.plan(rules)?, chance: army.chance.max(1) });
        self.armies.iter().take(WHOLE_CHANCE.into()).filter_map(restored).collect()
    }
}

impl StoredArmy {
    fn plan(&self, rules: &Rules) -> Option<ArmyPlan> {
        let hero = rules.heroes().find(|&hero| Some(hero) == self.hero.map(HeroId));
        if hero.is_none() && rules.has_heroes() {
            return None;
        }
        let first = UnitId(self.stacks.first()?.kind);
        let race = rules.races().find(|&race| rules.units_of(race).contains(&first))?;
        let mut plan = ArmyPlan { race, army: Vec::new(), hero };
        for &StoredStack { kind, count } in self.stacks.iter().take(MOST_STACKS) {
            let unit = UnitId(kind);
            if !rules.units_of(race).contains(&unit) || plan.has(unit) || count == 0 {
                return None;
            }
            plan.army.push(Stack { unit, count: count.min(rules[unit].stock) });
        }
        Some(plan)
    }
}

/// Tells apart rulesets whose battles differ. Names, upgrades and rewards make no difference.
pub(crate) fn figures_fingerprint(rules: &Rules) -> u64 {
    let mut document = rules.document();
    for (unit, entry) in rules.units().zip(entries(&mut document["units"])) {
        entry["race"] = rules[unit].race.index().into();
    }
    for (hero, entry) in rules.heroes().zip(entries(&mut document["heroes"])) {
        entry["spells"] = rules[hero].spells.iter().map(|spell| spell.index()).collect();
    }
    let mut text = document["battle"].to_string();
    for list in ["units", "heroes", "spells"] {
        for entry in entries(&mut document[list]).filter_map(Value::as_object_mut) {
            entry.retain(|key, _| !["name", "aliases", "upgrade_of"].contains(&key.as_str()));
        }
        text += &document[list].to_string();
    }
    for definitions in ["abilities", "statuses", "effects"].into_iter().filter_map(|list| document.get(list)) {
        text += &definitions.to_string();
    }
    xxh3_64(text.as_bytes())
}

fn entries(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}
