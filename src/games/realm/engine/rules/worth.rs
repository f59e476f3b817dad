//! What a script is worth in gold, by the rates of `[worth]`. The generator, the bots and the lab share it.

use super::script::{Script, ScriptCondition, ScriptEffect, Until};
use super::{Bonus, Bonuses, PublicRules, Resources};

/// Far above any price, and far below an overflow.
const MOST_WORTH: i64 = 1_000_000_000_000;

/// The share of its full mana that a visiting hero is expected to have left.
const USUAL_MANA_PERCENT: i64 = 50;
/// The share of its day that a halted hero is expected to lose.
const HALTED_DAY_PERCENT: i64 = 50;
/// Uncovering the land within this radius is worth `tidings`, the ruleset's rate for information.
const USUAL_REVEAL_RADIUS: i64 = 20;
/// A chart of terrains is worth this many times that rate.
const CHART_FACTOR: i64 = 4;
/// A rumour, or news from spies, is worth this share of that rate.
const NEWS_PERCENT: i64 = 25;
/// This many percent of a bonus are worth as much as a point of another.
const PERCENT_PER_POINT: i64 = 5;
/// On average half of a week is left, so a blessing for the week is worth this many for a battle.
const WEEK_BLESSING_FACTOR: i64 = 4;

/// Puts a price in gold on the parts of a script.
pub(crate) trait EffectPricer {
    fn effect_worth(&self, effect: &ScriptEffect) -> i64;
    fn cost_worth(&self, cost: &Resources) -> i64;
    /// Whether a script with these conditions would happen.
    fn allows(&self, when: &[ScriptCondition]) -> bool;
}

/// Prices keepers, and nothing else.
struct KeepersPricer<'r> {
    rules: &'r PublicRules,
}

impl EffectPricer for KeepersPricer<'_> {
    fn effect_worth(&self, effect: &ScriptEffect) -> i64 {
        let ScriptEffect::Keepers(stacks) = effect else { return 0 };
        stacks.iter().map(|&(unit, count)| self.rules.battle[unit].price * count.mean()).sum()
    }

    fn cost_worth(&self, _: &Resources) -> i64 {
        0
    }

    fn allows(&self, _: &[ScriptCondition]) -> bool {
        true
    }
}

impl Script {
    /// On average, to someone who takes the best offer, and none that is not worth its cost. Keepers are not counted.
    pub(crate) fn worth(&self, pricer: &impl EffectPricer) -> i64 {
        let of_otherwise = || self.otherwise.as_ref().map_or(0, |script| script.worth(pricer));
        if !pricer.allows(&self.when) {
            return of_otherwise();
        }
        let of_effects: i64 = self.effects.iter().map(|effect| pricer.effect_worth(effect).min(MOST_WORTH)).sum();
        let of_steps: i64 = self.steps.iter().map(|step| step.worth(pricer)).sum();
        let of_best_offer = self.offers.iter().map(|offer| offer.worth(pricer)).fold(0, i64::max);
        match (of_effects + self.mean_outcome_worth(pricer) + of_steps + of_best_offer).min(MOST_WORTH) {
            0 => of_otherwise(),
            worth if self.has_cost() => (worth - pricer.cost_worth(&self.cost)).max(0),
            worth => worth,
        }
    }

    fn mean_outcome_worth(&self, pricer: &impl EffectPricer) -> i64 {
        let mut total_weight = 0;
        let mut weighted_worth = 0;
        for outcome in &self.outcomes {
            total_weight += i128::from(outcome.weight);
            weighted_worth += i128::from(outcome.weight) * i128::from(outcome.worth(pricer));
        }
        (weighted_worth / total_weight.max(1)) as i64
    }

    /// The price of its keepers, on average.
    pub(crate) fn keepers_worth(&self, rules: &PublicRules) -> i64 {
        self.worth(&KeepersPricer { rules })
    }
}

pub(crate) fn mean<T: Copy>(pool: &[T], worth: impl Fn(T) -> i64) -> i64 {
    pool.iter().map(|&thing| worth(thing)).sum::<i64>() / pool.len().max(1) as i64
}

/// The worth to a hero who meets every condition and has a use for everything.
impl EffectPricer for PublicRules {
    fn effect_worth(&self, effect: &ScriptEffect) -> i64 {
        let rates = &self.worth;
        match effect {
            ScriptEffect::Keepers(_)
            | ScriptEffect::Says(_)
            | ScriptEffect::Lures(_)
            | ScriptEffect::Teleports { .. }
            | ScriptEffect::Recalls => 0,
            ScriptEffect::Yields(resources) => self.worth_of(resources).saturating_mul(rates.days_held),
            ScriptEffect::Gives(pool, amount) => {
                mean(pool, |resource| self.worth_of(&Resources::of(resource, amount.mean())).min(MOST_WORTH))
            }
            ScriptEffect::Teaches(lesson) => rates.point * lesson.entries().map(|(_, points)| points).sum::<i64>(),
            ScriptEffect::Experience(amount) => amount * rates.experience_percent / 100,
            ScriptEffect::Level => rates.level,
            // What is sold is worth its price and no more.
            ScriptEffect::Artifact { is_sold: true, .. } => 0,
            ScriptEffect::Artifact { pool, .. } => {
                mean(pool, |id| self.artifacts[id].price) * rates.artifact_percent / 100
            }
            ScriptEffect::Machine(machine) => self.machines[*machine].price,
            ScriptEffect::Building(project) => self.worth_of(&self.projects[*project].cost),
            ScriptEffect::Joins(unit, count) => self.battle[*unit].price * i64::from(*count),
            ScriptEffect::Upgrades(_) | ScriptEffect::Trades(_) => 0,
            ScriptEffect::Spell(pool) => mean(pool, |spell| rates.spell_level * i64::from(self.rank(spell).level)),
            ScriptEffect::Skill { .. } => rates.skill,
            ScriptEffect::Mana(percent) => rates.full_mana * (percent - USUAL_MANA_PERCENT).max(0) / 100,
            ScriptEffect::Blesses(gift, until) => self.worth_of_blessing(gift, *until),
            ScriptEffect::Movement(points) => rates.day * points / self.travel.movement,
            ScriptEffect::Halts => -rates.day * HALTED_DAY_PERCENT / 100,
            ScriptEffect::Reveals { radius, .. } | ScriptEffect::Shrouds(radius) => {
                rates.tidings * radius * radius / USUAL_REVEAL_RADIUS.pow(2)
            }
            ScriptEffect::Charts(_) => CHART_FACTOR * rates.tidings,
            ScriptEffect::Spies { .. } | ScriptEffect::Rumour => rates.tidings * NEWS_PERCENT / 100,
            ScriptEffect::Clue | ScriptEffect::Key => rates.tidings,
            ScriptEffect::Frees(_) => self.general.hire_price,
            ScriptEffect::Boat => rates.boat,
        }
    }

    fn cost_worth(&self, cost: &Resources) -> i64 {
        self.worth_of(cost)
    }

    fn allows(&self, _: &[ScriptCondition]) -> bool {
        true
    }
}

impl PublicRules {
    pub(crate) fn worth_of_blessing(&self, gift: &Bonuses, until: Until) -> i64 {
        let worth_of_one = |(bonus, amount): (Bonus, i64)| match bonus {
            Bonus::Movement | Bonus::SeaMovement => self.worth.day * amount / self.travel.movement,
            bonus if bonus.key().ends_with("_percent") => self.worth.blessing * amount / PERCENT_PER_POINT,
            _ => self.worth.blessing * amount,
        };
        let for_a_battle: i64 = gift.entries().map(worth_of_one).sum();
        match until {
            Until::Battle => for_a_battle,
            Until::Week => WEEK_BLESSING_FACTOR * for_a_battle,
        }
    }
}
