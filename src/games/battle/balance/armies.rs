//! Random armies for experiments.

use crate::core::game::Dice;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{HeroId, RaceId, Rules, Stack, UnitId};

/// An army of more kinds would tell less about each. It takes more only when these run out of stock.
const MOST_KINDS: u32 = 4;
/// A chosen kind's weight is this, plus a random number from 0 to 1.
const LEAST_WEIGHT: f64 = 0.1;
/// Purses vary by this share either way, so that no result hangs on one exact sum.
pub(super) const PURSE_SPREAD: f64 = 0.2;
/// Less than this share of the purse counts as nothing left.
const NEGLIGIBLE_GOLD: f64 = 1e-6;

/// A random number from 0 up to 1.
pub(super) fn uniform(dice: &mut Dice) -> f64 {
    const STEPS: u32 = 1 << 24;
    f64::from(dice.roll(STEPS)) / f64::from(STEPS)
}

/// A random factor within `1 ± spread`.
pub(super) fn varied(dice: &mut Dice, spread: f64) -> f64 {
    1.0 + spread * (2.0 * uniform(dice) - 1.0)
}

/// The race of a random kind, so that every kind is drawn as often. `excluded` is left out, if there is another.
pub(super) fn draw_race(rules: &Rules, excluded: Option<RaceId>, dice: &mut Dice) -> RaceId {
    let excluded_kinds = excluded.map_or(0, |race| rules.units_of(race).len());
    let mut kind = dice.roll((rules.units().len() - excluded_kinds).max(1) as u32) as usize;
    for race in rules.races().filter(|&race| Some(race) != excluded) {
        match kind.checked_sub(rules.units_of(race).len()) {
            Some(later) => kind = later,
            None => return race,
        }
    }
    RaceId(0)
}

fn take_random(kinds: &mut Vec<UnitId>, dice: &mut Dice) -> UnitId {
    kinds.swap_remove(dice.roll(kinds.len() as u32) as usize)
}

/// How an army splits its gold among kinds, whatever the sum and the prices.
#[derive(Clone)]
pub(super) struct ArmyRecipe {
    pub(super) race: RaceId,
    pub(super) hero: Option<HeroId>,
    /// Parts of weight 0 are bought, in order, only when the others run out of stock.
    pub(super) parts: Vec<RecipePart>,
}

#[derive(Clone, Copy)]
pub(super) struct RecipePart {
    pub(super) unit: UnitId,
    pub(super) weight: f64,
    /// From 0 to 1, and added to the count before it is rounded down. Being random, it spends the gold exactly on
    /// average, so that a dear kind is not handicapped by the change that it leaves.
    pub(super) rounding: f64,
}

impl ArmyRecipe {
    pub(super) fn draw(rules: &Rules, race: RaceId, dice: &mut Dice) -> Self {
        Self::draw_among(rules, race, rules.units_of(race).to_vec(), dice)
    }

    /// As [`ArmyRecipe::draw`], from some of the race's kinds.
    pub(super) fn draw_among(rules: &Rules, race: RaceId, mut kinds: Vec<UnitId>, dice: &mut Dice) -> Self {
        let hero = rules.draw_hero(dice);
        let chosen = 1 + dice.roll(MOST_KINDS.min(kinds.len() as u32)) as usize;
        let mut parts = Vec::new();
        for index in 0..kinds.len().min(MOST_STACKS) {
            let unit = take_random(&mut kinds, dice);
            let weight = LEAST_WEIGHT + uniform(dice);
            parts.push(RecipePart { unit, weight: if index < chosen { weight } else { 0.0 }, rounding: uniform(dice) });
        }
        Self { race, hero, parts }
    }

    /// A rival of the same race that shares as few kinds with this army as it can, since a kind on both sides cancels
    /// out and the game says nothing of it. Seen alone, the rival is like any other draw.
    pub(super) fn opposed(&self, rules: &Rules, kinds: Vec<UnitId>, dice: &mut Dice) -> Self {
        let mut own: Vec<UnitId> = self.parts.iter().map(|part| part.unit).collect();
        let mut unused: Vec<UnitId> = kinds.iter().copied().filter(|unit| !own.contains(unit)).collect();
        let mut rival = Self::draw_among(rules, self.race, kinds, dice);
        for part in &mut rival.parts {
            if !unused.is_empty() {
                part.unit = take_random(&mut unused, dice);
            } else if let Some(least_used) = own.pop() {
                part.unit = least_used;
            }
        }
        rival
    }

    /// An ordinary draw from `kinds`, as it is when `unit` is among the chosen.
    pub(super) fn draw_with(rules: &Rules, unit: UnitId, kinds: &[UnitId], dice: &mut Dice) -> Self {
        // The first part is always chosen, so each try succeeds at least one time in `MOST_KINDS`.
        loop {
            let mut recipe = Self::draw_among(rules, rules[unit].race, kinds.to_vec(), dice);
            let place = dice.roll(MOST_KINDS) as usize;
            if recipe.parts.get(place).is_some_and(|part| part.weight > 0.0) {
                recipe.put(unit, place);
                return recipe;
            }
        }
    }

    /// Makes `unit` the kind of one part. If another part had it, the two change kinds.
    pub(super) fn put(&mut self, unit: UnitId, place: usize) {
        let displaced = self.parts[place].unit;
        if let Some(same) = self.parts.iter_mut().find(|part| part.unit == unit) {
            same.unit = displaced;
        }
        self.parts[place].unit = unit;
    }

    /// One stack of one kind.
    pub(super) fn single(rules: &Rules, unit: UnitId, hero: Option<HeroId>, dice: &mut Dice) -> Self {
        Self { race: rules[unit].race, hero, parts: vec![RecipePart { unit, weight: 1.0, rounding: uniform(dice) }] }
    }

    /// Gives a rival the same weights. Fewer stacks fight better, which must not pass for a better race or kind.
    pub(super) fn split_alike(&mut self, rival: &mut Self) {
        for part in self.parts.iter_mut().skip(rival.parts.len()) {
            part.weight = 0.0;
        }
        for (index, part) in rival.parts.iter_mut().enumerate() {
            part.weight = self.parts.get(index).map_or(0.0, |own| own.weight);
        }
    }

    pub(super) fn at_listed_prices(&self, rules: &Rules, gold: f64) -> ArmyPlan {
        self.at_prices(rules, gold, |unit| rules[unit].price as f64)
    }

    /// The army that `gold` buys. It has at least one creature of the first kind, whatever that costs.
    pub(super) fn at_prices(&self, rules: &Rules, gold: f64, price: impl Fn(UnitId) -> f64) -> ArmyPlan {
        let whole_stocks: Vec<f64> =
            self.parts.iter().map(|part| f64::from(rules[part.unit].stock) * price(part.unit)).collect();
        let mut army = Vec::new();
        for (index, (part, spent)) in self.parts.iter().zip(self.split_gold(gold, &whole_stocks)).enumerate() {
            let least = if index == 0 { 1 } else { 0 };
            let count = ((spent / price(part.unit) + part.rounding) as u32).clamp(least, rules[part.unit].stock);
            if count > 0 {
                army.push(Stack { unit: part.unit, count });
            }
        }
        ArmyPlan { race: self.race, hero: self.hero, army }
    }

    /// The gold for each part, by weight. What a part cannot take within its limit goes to the others.
    fn split_gold(&self, gold: f64, limits: &[f64]) -> Vec<f64> {
        let mut spent = vec![0.0; self.parts.len()];
        let mut left = gold;
        // Each pass spends the rest or fills a part.
        for _ in 0..self.parts.len() {
            if left <= NEGLIGIBLE_GOLD * gold {
                break;
            }
            let open: Vec<usize> = (0..spent.len()).filter(|&index| spent[index] < limits[index]).collect();
            let weights: f64 = open.iter().map(|&index| self.parts[index].weight).sum();
            let to_share = left;
            for &index in &open {
                let share = if weights > 0.0 {
                    self.parts[index].weight / weights
                } else if index == open[0] {
                    1.0
                } else {
                    0.0
                };
                let total = limits[index].min(spent[index] + to_share * share);
                left -= total - spent[index];
                spent[index] = total;
            }
        }
        spent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recipes_spend_their_gold_on_average_and_keep_within_stock() {
        let overrides = ["units.Peasant.stock=10", "units.Angel.stock=2"];
        let rules = Rules::load_with("benches/reference.toml", &overrides).unwrap();
        let dice = &mut Dice::new(5);
        let armies: Vec<ArmyPlan> =
            (0..2000).map(|_| ArmyRecipe::draw(&rules, RaceId(0), dice).at_listed_prices(&rules, 3000.0)).collect();
        let mean = armies.iter().map(|plan| plan.cost(&rules)).sum::<i64>() / 2000;
        assert!((2985..=3015).contains(&mean), "{mean}");
        assert!(armies.iter().flat_map(|plan| &plan.army).all(|stack| stack.count <= rules[stack.unit].stock));
    }

    #[test]
    fn an_opposed_army_shares_few_kinds_and_favours_none() {
        let rules = Rules::load("benches/reference.toml").unwrap();
        let dice = &mut Dice::new(5);
        let kinds = rules.units_of(RaceId(0));
        let mut led = [0; 6];
        for _ in 0..6000 {
            let own = ArmyRecipe::draw(&rules, RaceId(0), dice);
            let rival = own.opposed(&rules, kinds.to_vec(), dice);
            let bought = |recipe: &ArmyRecipe| -> Vec<UnitId> {
                recipe.parts.iter().filter(|part| part.weight > 0.0).map(|part| part.unit).collect()
            };
            let own = bought(&own);
            let rival = bought(&rival);
            let shared = rival.iter().filter(|unit| own.contains(unit)).count();
            assert_eq!(shared, (own.len() + rival.len()).saturating_sub(kinds.len()));
            led[rival[0].index()] += 1;
        }
        assert!(led.iter().all(|count| (900..1100).contains(count)), "{led:?}");
    }
}
