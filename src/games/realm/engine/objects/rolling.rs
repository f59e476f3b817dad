//! Settling a script's chances with dice.

use std::ops::Deref;

use crate::core::game::Dice;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::heroes::{Army, Troop};
use crate::games::realm::engine::rules::script::{AmountRange, Pool, Script, ScriptEffect, Trade};
use crate::games::realm::engine::rules::{ArtifactId, KeeperRules, PublicRules, Resource, Resources, SkillId};

/// A bank's keepers stand in so many stacks, if they are all of one kind.
const BANK_STACKS: u32 = 5;
/// Which of those stacks may be of the upgraded kind. It stands in the lower left corner.
const UPGRADED_STACK: usize = 2;

/// A script with no chance left in it: no outcomes, one amount in each range, and one thing in each pool.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RolledScript(Script);

impl Deref for RolledScript {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.0
    }
}

impl Script {
    pub(crate) fn roll(&self, rules: &PublicRules, dice: &mut Dice) -> RolledScript {
        RolledScript(ScriptRoller { rules, dice, artifacts: Vec::new(), skills: Vec::new() }.script(self))
    }

    /// Its own effects and those of its steps, whatever their conditions.
    pub(crate) fn own_and_step_effects(&self) -> Vec<&ScriptEffect> {
        self.effects.iter().chain(self.steps.iter().flat_map(Script::own_and_step_effects)).collect()
    }

    /// The kinds of creature that it offers to recruit.
    pub(crate) fn recruits(&self) -> impl Iterator<Item = UnitId> {
        let pools = self.own_and_step_effects().into_iter().filter_map(|effect| match effect {
            ScriptEffect::Trades(Trade::Recruits(pools)) => Some(pools),
            _ => None,
        });
        pools.flatten().flatten().copied()
    }
}

impl RolledScript {
    pub(super) fn daily_yield(&self) -> Resources {
        let mut total = Resources::default();
        for effect in self.own_and_step_effects() {
            if let ScriptEffect::Yields(resources) = effect {
                total += resources;
            }
        }
        total
    }

    /// In the stacks that they fight in.
    pub(crate) fn keepers(&self, rules: &PublicRules, keeper_rules: KeeperRules, dice: &mut Dice) -> Army {
        let mut army = Army::default();
        for effect in self.own_and_step_effects() {
            if let ScriptEffect::Keepers(stacks) = effect {
                for &(unit, AmountRange { least: count, .. }) in stacks {
                    army.add(unit, count as u32);
                }
            }
        }
        for unit in self.recruits() {
            army.add(unit, (rules.creature(unit).wild_growth * keeper_rules.weeks) as u32);
        }
        match army.troops[..] {
            [only] if keeper_rules.is_bank => split_for_bank(rules, only, keeper_rules, dice),
            _ => army,
        }
    }
}

fn split_for_bank(rules: &PublicRules, whole: Troop, keeper_rules: KeeperRules, dice: &mut Dice) -> Army {
    let share = |slot: u32| Troop { count: (whole.count + BANK_STACKS - 1 - slot) / BANK_STACKS, ..whole };
    let mut troops: Vec<Troop> = (0..BANK_STACKS).map(share).filter(|troop| troop.count > 0).collect();
    if let Some(troop) = troops.get_mut(UPGRADED_STACK)
        && dice.roll(100) < keeper_rules.upgraded_percent
    {
        troop.unit = rules.battle[troop.unit].upgrade.unwrap_or(troop.unit);
    }
    Army { troops }
}

struct ScriptRoller<'a> {
    rules: &'a PublicRules,
    dice: &'a mut Dice,
    /// Those that have been picked so far.
    artifacts: Vec<ArtifactId>,
    skills: Vec<SkillId>,
}

fn pick<T: Copy>(dice: &mut Dice, pool: &[T]) -> Pool<T> {
    Vec::from_iter(dice.pick(pool).copied())
}

/// Nothing is picked twice while there is anything else to pick.
fn pick_new<T: Copy + PartialEq>(dice: &mut Dice, pool: &[T], picked_before: &mut Vec<T>) -> Pool<T> {
    let new: Vec<T> = pool.iter().copied().filter(|thing| !picked_before.contains(thing)).collect();
    let picked = pick(dice, if new.is_empty() { pool } else { &new });
    picked_before.extend(&picked);
    picked
}

impl ScriptRoller<'_> {
    fn script(&mut self, script: &Script) -> Script {
        let mut rolled = Script {
            when: script.when.clone(),
            cost: script.cost,
            effects: script.effects.iter().map(|effect| self.effect(effect)).collect(),
            ..Script::default()
        };
        for effect in &rolled.effects {
            if let ScriptEffect::Artifact { pool, is_sold: true } = effect {
                rolled.cost[Resource::Gold] += self.rules.artifacts[pool[0]].price;
            }
        }
        if let Some(chosen) = self.dice.weighted(script.outcomes.iter().map(|outcome| outcome.weight)) {
            let outcome = self.script(&script.outcomes[chosen]);
            if outcome.is_conditional() {
                rolled.steps.push(outcome);
            } else {
                rolled.cost += &outcome.cost;
                rolled.effects.extend(outcome.effects);
                rolled.steps = outcome.steps;
                rolled.offers = outcome.offers;
            }
        }
        rolled.steps.extend(script.steps.iter().map(|step| self.script(step)));
        rolled.offers.extend(script.offers.iter().map(|offer| self.script(offer)));
        rolled.otherwise = script.otherwise.as_ref().map(|instead| Box::new(self.script(instead)));
        // The cost of a script with offers is paid with whichever offer is taken.
        if !rolled.offers.is_empty() {
            let cost = std::mem::take(&mut rolled.cost);
            for offer in &mut rolled.offers {
                offer.cost += &cost;
            }
        }
        rolled
    }

    fn amount(&mut self, AmountRange { least, most }: AmountRange) -> AmountRange {
        let amount = least + i64::from(self.dice.roll((most - least + 1) as u32));
        AmountRange::exactly(amount)
    }

    fn effect(&mut self, effect: &ScriptEffect) -> ScriptEffect {
        match effect {
            ScriptEffect::Keepers(stacks) => {
                ScriptEffect::Keepers(stacks.iter().map(|&(unit, count)| (unit, self.amount(count))).collect())
            }
            ScriptEffect::Gives(pool, amount) => ScriptEffect::Gives(pick(self.dice, pool), self.amount(*amount)),
            ScriptEffect::Artifact { pool, is_sold } => {
                ScriptEffect::Artifact { pool: pick_new(self.dice, pool, &mut self.artifacts), is_sold: *is_sold }
            }
            ScriptEffect::Skill { pool, raises } => {
                ScriptEffect::Skill { pool: pick_new(self.dice, pool, &mut self.skills), raises: *raises }
            }
            ScriptEffect::Spell(pool) => ScriptEffect::Spell(pick(self.dice, pool)),
            ScriptEffect::Says(pool) => ScriptEffect::Says(pick(self.dice, pool)),
            ScriptEffect::Frees(pool) => ScriptEffect::Frees(pick(self.dice, pool)),
            ScriptEffect::Trades(Trade::Recruits(pools)) => {
                ScriptEffect::Trades(Trade::Recruits(pools.iter().map(|pool| pick(self.dice, pool)).collect()))
            }
            fixed => fixed.clone(),
        }
    }
}
