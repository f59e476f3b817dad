//! Making one army from another, for the searches that look for good ones.

use super::{ArmyPlan, GoldShare, spend};
use crate::core::game::Dice;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{Rules, Stack, UnitId};

impl ArmyPlan {
    /// This army with one change: a kind replaced, added or dropped, another share for one, or a new hero.
    /// Without heroes, that last change is a new order of the stacks.
    /// `None` if the purse buys nothing of it.
    pub(crate) fn varied(&self, rules: &Rules, purse: i64, dice: &mut Dice) -> Option<Self> {
        let mut plan = self.clone();
        let mut shares = self.gold_shares(rules);
        let unused: Vec<UnitId> = rules.units_of(plan.race).iter().copied().filter(|&unit| !plan.has(unit)).collect();
        let new_kind = dice.pick(&unused).copied();
        let changed = dice.roll(shares.len() as u32) as usize;
        let weight = shares[changed].weight;
        match (dice.roll(6), new_kind) {
            (0 | 1, Some(unit)) => shares[changed].unit = unit,
            (2, Some(unit)) if shares.len() < MOST_STACKS => shares.push(GoldShare { unit, weight: 1 + weight / 2 }),
            (3, _) if shares.len() > 1 => {
                shares.remove(changed);
            }
            (4, _) => shares[changed].weight = 1 + weight * i64::from(dice.roll(300)) / 100,
            _ if rules.has_heroes() => plan.hero = rules.draw_hero(dice),
            _ => shares.rotate_left(changed),
        }
        plan.bought_in(&shares, rules, purse)
    }

    /// The same kinds in the same proportions, as far as `purse` buys any.
    pub(crate) fn fitted_to(&self, rules: &Rules, purse: i64) -> Option<Self> {
        self.clone().bought_in(&self.gold_shares(rules), rules, purse)
    }

    fn gold_shares(&self, rules: &Rules) -> Vec<GoldShare> {
        self.army.iter().map(|stack| GoldShare { unit: stack.unit, weight: stack.cost(rules) }).collect()
    }

    fn bought_in(self, shares: &[GoldShare], rules: &Rules, purse: i64) -> Option<Self> {
        let whole: i64 = shares.iter().map(|share| share.weight).sum();
        let in_thousandths: Vec<GoldShare> = shares
            .iter()
            .map(|share| GoldShare { weight: 1 + (1000.0 * share.weight as f64 / whole as f64) as i64, ..*share })
            .collect();
        let army = spend(rules, purse, &in_thousandths);
        (!army.is_empty()).then_some(Self { army, ..self })
    }

    /// Adds stacks of further kinds, at random, until the purse buys no more or the army is full.
    pub(super) fn spend_the_rest(&mut self, rules: &Rules, purse: i64, dice: &mut Dice) {
        while self.army.len() < MOST_STACKS {
            let left = purse - self.cost(rules);
            let is_on_offer = |&unit: &UnitId| !self.has(unit) && rules[unit].price <= left;
            let on_offer: Vec<UnitId> = rules.units_of(self.race).iter().copied().filter(is_on_offer).collect();
            let Some(&unit) = dice.pick(&on_offer) else { return };
            self.army.push(Stack { unit, count: (left / rules[unit].price).min(rules[unit].stock.into()) as u32 });
        }
    }
}
