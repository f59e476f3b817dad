//! What a script is worth in gold, by the rates of `[worth]`. The generator, the bots and the lab share it.

use super::script::{Effect, Script, ScriptCondition, Until};
use super::{Bonus, Bonuses, PublicRules, Resources};

/// Far above any price, and far below an overflow.
const MOST_WORTH: i64 = 1_000_000_000_000;

/// A way to put a price on things.
pub(crate) trait EffectPricer {
    fn effect(&self, effect: &Effect) -> i64;
    fn cost(&self, cost: &Resources) -> i64;
    fn allows(&self, when: &[ScriptCondition]) -> bool;
}

impl Script {
    /// On average, to someone who takes the best offer, and none that is not worth its cost. Keepers are not counted.
    pub(crate) fn worth(&self, valuer: &impl EffectPricer) -> i64 {
        let instead = || self.otherwise.as_ref().map_or(0, |script| script.worth(valuer));
        if !valuer.allows(&self.when) {
            return instead();
        }
        let weights: i128 = self.outcomes.iter().map(|outcome| i128::from(outcome.weight)).sum();
        let drawn = self.outcomes.iter().map(|outcome| i128::from(outcome.weight) * i128::from(outcome.worth(valuer)));
        let worth = self.effects.iter().map(|effect| valuer.effect(effect).min(MOST_WORTH)).sum::<i64>()
            + (drawn.sum::<i128>() / weights.max(1)) as i64
            + self.steps.iter().map(|step| step.worth(valuer)).sum::<i64>()
            + self.offers.iter().map(|offer| offer.worth(valuer)).fold(0, i64::max);
        match worth.min(MOST_WORTH) {
            0 => instead(),
            worth if self.has_cost() => (worth - valuer.cost(&self.cost)).max(0),
            worth => worth,
        }
    }

    /// The price of its keepers, on average.
    pub(crate) fn keepers_worth(&self, rules: &PublicRules) -> i64 {
        struct Keepers<'l>(&'l PublicRules);
        impl EffectPricer for Keepers<'_> {
            fn effect(&self, effect: &Effect) -> i64 {
                let Effect::Keepers(stacks) = effect else { return 0 };
                stacks.iter().map(|&(unit, count)| self.0.battle[unit].price * count.mean()).sum()
            }

            fn cost(&self, _: &Resources) -> i64 {
                0
            }

            fn allows(&self, _: &[ScriptCondition]) -> bool {
                true
            }
        }
        self.worth(&Keepers(rules))
    }
}

pub(crate) fn mean<T: Copy>(pool: &[T], worth: impl Fn(T) -> i64) -> i64 {
    pool.iter().map(|&thing| worth(thing)).sum::<i64>() / pool.len().max(1) as i64
}

/// To a hero who meets every condition and has a use for everything.
impl EffectPricer for PublicRules {
    fn effect(&self, effect: &Effect) -> i64 {
        let (rates, price) = (&self.worth, |unit: crate::games::battle::engine::UnitId| self.battle[unit].price);
        match effect {
            Effect::Keepers(_) | Effect::Says(_) | Effect::Lures(_) | Effect::Teleports { .. } | Effect::Recalls => 0,
            Effect::Yields(wares) => self.worth_of(wares).saturating_mul(rates.days_held),
            Effect::Gives(pool, amount) => {
                mean(pool, |ware| self.worth_of(&Resources::of(ware, amount.mean())).min(MOST_WORTH))
            }
            Effect::Teaches(lesson) => rates.point * lesson.0.iter().sum::<i64>(),
            Effect::Experience(amount) => amount * rates.experience_percent / 100,
            Effect::Level => rates.level,
            // What is sold is worth its price and no more.
            Effect::Artifact { is_sold: true, .. } => 0,
            Effect::Artifact { pool, .. } => mean(pool, |id| self.artifacts[id].price) * rates.artifact_percent / 100,
            Effect::Machine(machine) => self.machines[*machine].price,
            Effect::Building(project) => self.worth_of(&self.projects[*project].cost),
            Effect::Joins(unit, count) => price(*unit) * i64::from(*count),
            Effect::Upgrades(_) | Effect::Trades(_) => 0,
            Effect::Spell(pool) => mean(pool, |spell| rates.spell_level * i64::from(self.rank(spell).level)),
            Effect::Skill { .. } => rates.skill,
            Effect::Mana(percent) => rates.full_mana * (percent - 50).max(0) / 100,
            Effect::Blesses(gift, until) => self.worth_of_blessing(gift, *until),
            Effect::Movement(points) => rates.day * points / self.travel.movement,
            Effect::Halts => -rates.day / 2,
            Effect::Reveals { radius, .. } | Effect::Shrouds(radius) => rates.tidings * radius * radius / 400,
            Effect::Charts(_) => 4 * rates.tidings,
            Effect::Spies { .. } | Effect::Rumour => rates.tidings / 4,
            Effect::Clue | Effect::Key => rates.tidings,
            Effect::Frees(_) => self.general.hire_price,
            Effect::Boat => rates.boat,
        }
    }

    fn cost(&self, cost: &Resources) -> i64 {
        self.worth_of(cost)
    }

    fn allows(&self, _: &[ScriptCondition]) -> bool {
        true
    }
}

impl PublicRules {
    pub(crate) fn worth_of_blessing(&self, gift: &Bonuses, until: Until) -> i64 {
        let each = |(bonus, amount): (Bonus, i64)| match bonus {
            Bonus::Movement | Bonus::SeaMovement => self.worth.day * amount / self.travel.movement,
            bonus if bonus.key().ends_with("_percent") => self.worth.blessing * amount / 5,
            _ => self.worth.blessing * amount,
        };
        // On average half of a week is left.
        gift.entries().map(each).sum::<i64>() * if until == Until::Week { 4 } else { 1 }
    }
}
