//! The armies of experiments: drawn at random, or as a person writes them.

use crate::core::error::{Error, Result};
use crate::core::game::Dice;
use crate::core::input::names::unknown;
use crate::core::input::text::quoted;
use crate::games::battle::bots::army::Plan;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{HeroId, RaceId, Rules, Stack, UnitId};

/// More kinds would tell less of each. An army takes more only when these run out of stock.
const MOST_KINDS: u32 = 4;

/// From 0 up to 1.
pub(super) fn uniform(dice: &mut Dice) -> f64 {
    const STEPS: u32 = 1 << 24;
    f64::from(dice.roll(STEPS)) / f64::from(STEPS)
}

/// A factor within `1 ± spread`.
pub(super) fn varied(dice: &mut Dice, spread: f64) -> f64 {
    1.0 + spread * (2.0 * uniform(dice) - 1.0)
}

/// The race of a random kind, so that every kind is drawn as often. `shunned` is left out, if there is another.
pub(super) fn draw_race(rules: &Rules, shunned: Option<RaceId>, dice: &mut Dice) -> RaceId {
    draw_race_among(rules, rules.units(), shunned, dice)
}

pub(super) fn draw_race_among(
    rules: &Rules,
    kinds: impl Iterator<Item = UnitId>,
    shunned: Option<RaceId>,
    dice: &mut Dice,
) -> RaceId {
    let kinds: Vec<UnitId> = kinds.filter(|&unit| Some(rules[unit].race) != shunned).collect();
    dice.pick(&kinds).map_or(RaceId(0), |&unit| rules[unit].race)
}

pub(super) fn draw_hero(rules: &Rules, dice: &mut Dice) -> HeroId {
    HeroId(dice.roll(rules.heroes().len() as u32) as u16)
}

/// How an army splits its gold, whatever the sum and the prices.
#[derive(Clone)]
pub(super) struct Recipe {
    pub(super) race: RaceId,
    pub(super) hero: HeroId,
    /// Those of weight 0 are bought only when the others run out of stock.
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) unit: UnitId,
    pub(super) weight: f64,
    /// Added before the count is rounded down. At random, it spends the gold exactly on average, and so
    /// takes away the staircase that whole creatures make, and the penalty of change on dear kinds.
    pub(super) rounding: f64,
}

impl Recipe {
    pub(super) fn draw(rules: &Rules, race: RaceId, dice: &mut Dice) -> Self {
        Self::draw_among(rules, race, rules.units_of(race).to_vec(), dice)
    }

    /// From some of the race's kinds.
    pub(super) fn draw_among(rules: &Rules, race: RaceId, mut kinds: Vec<UnitId>, dice: &mut Dice) -> Self {
        let (hero, chosen) = (draw_hero(rules, dice), 1 + dice.roll(MOST_KINDS.min(kinds.len() as u32)) as usize);
        let parts = (0..kinds.len().min(MOST_STACKS)).map(|index| Part {
            unit: kinds.swap_remove(dice.roll(kinds.len() as u32) as usize),
            weight: (0.1 + uniform(dice)) * f64::from(index < chosen),
            rounding: uniform(dice),
        });
        Self { race, hero, parts: parts.collect() }
    }

    /// A rival of the same race, which takes first the kinds that this one lacks or would take last. A kind on both
    /// sides cancels out, and the game says nothing of it. Seen alone, the rival is like any other draw.
    pub(super) fn opposed(&self, rules: &Rules, kinds: Vec<UnitId>, dice: &mut Dice) -> Self {
        let mut own: Vec<UnitId> = self.parts.iter().map(|part| part.unit).collect();
        let mut lacked: Vec<UnitId> = kinds.iter().copied().filter(|unit| !own.contains(unit)).collect();
        let mut rival = Self::draw_among(rules, self.race, kinds, dice);
        for part in &mut rival.parts {
            let drawn = (!lacked.is_empty()).then(|| lacked.swap_remove(dice.roll(lacked.len() as u32) as usize));
            part.unit = drawn.or_else(|| own.pop()).unwrap_or(part.unit);
        }
        rival
    }

    /// Equal parts of kinds of one race, with counts rounded to the nearest.
    pub(super) fn even(rules: &Rules, kinds: &[UnitId], hero: HeroId) -> Self {
        let parts = kinds.iter().map(|&unit| Part { unit, weight: 1.0, rounding: 0.5 }).collect();
        Self { race: rules[kinds[0]].race, hero, parts }
    }

    /// Gives a rival the same split. Fewer stacks fight better, which must not pass for a better race or kind.
    pub(super) fn split_alike(&mut self, rival: &mut Self) {
        self.parts.iter_mut().skip(rival.parts.len()).for_each(|part| part.weight = 0.0);
        for (index, part) in rival.parts.iter_mut().enumerate() {
            part.weight = self.parts.get(index).map_or(0.0, |own| own.weight);
        }
    }

    pub(super) fn at_listed_prices(&self, rules: &Rules, gold: f64) -> Plan {
        self.army(rules, gold, |unit| rules[unit].price as f64)
    }

    /// The army that `gold` buys when a creature costs `cost`. It has one of the first kind, whatever that costs.
    pub(super) fn army(&self, rules: &Rules, gold: f64, cost: impl Fn(UnitId) -> f64) -> Plan {
        let room: Vec<f64> =
            self.parts.iter().map(|part| f64::from(rules[part.unit].stock) * cost(part.unit)).collect();
        let (mut spent, mut left) = (vec![0.0; self.parts.len()], gold);
        // Each pass spends the rest or fills a stack.
        for _ in 0..self.parts.len() {
            let open: Vec<usize> = (0..spent.len()).filter(|&index| spent[index] < room[index]).collect();
            let (weights, rest) = (open.iter().map(|&index| self.parts[index].weight).sum::<f64>(), left);
            for &index in open.iter().filter(|_| rest > 1e-6 * gold) {
                let share =
                    if weights > 0.0 { self.parts[index].weight / weights } else { f64::from(index == open[0]) };
                let now = room[index].min(spent[index] + rest * share);
                left -= now - std::mem::replace(&mut spent[index], now);
            }
        }
        let stacks = self.parts.iter().zip(spent).enumerate().map(|(index, (part, spent))| {
            let count = (spent / cost(part.unit) + part.rounding) as u32;
            Stack { unit: part.unit, count: count.clamp(u32::from(index == 0), rules[part.unit].stock) }
        });
        Plan { race: self.race, hero: self.hero, army: stacks.filter(|stack| stack.count > 0).collect() }
    }
}

/// An army as a person writes it: "40 Archer, 10 Brute, Mage".
#[derive(Clone)]
pub(crate) struct Written {
    pub(crate) stacks: Vec<Stack>,
    /// Without one, each game draws a hero.
    pub(crate) hero: Option<HeroId>,
}

impl Written {
    pub(crate) fn parse(text: &str, rules: &Rules) -> Result<Self> {
        let mut army = Self { stacks: Vec::new(), hero: None };
        // Semicolons serve where a name holds a comma.
        let entries =
            text.split(if text.contains(';') { ';' } else { ',' }).map(str::trim).filter(|entry| !entry.is_empty());
        let read = entries.into_iter().try_for_each(|entry| army.add(entry, rules)).and_then(|()| army.check(rules));
        read.map_err(|fault| Error::Input(format!("the army {}: {fault}", quoted(text))))?;
        Ok(army)
    }

    fn add(&mut self, entry: &str, rules: &Rules) -> Result<(), String> {
        if let Some(hero) = rules.find_hero(entry) {
            return self.hero.replace(hero).map_or(Ok(()), |_| Err("it has two heroes".into()));
        }
        if !entry.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            return Err(match rules.find_unit(entry) {
                Some(unit) => format!("say how many, as in \"10 {}\"", rules[unit].name),
                None => unknown("hero", entry, rules.heroes().map(|hero| &*rules[hero].name)),
            });
        }
        let Stack { unit, count } = rules.read_stack(entry)?;
        if self.stacks.iter().any(|stack| stack.unit == unit) {
            return Err(format!("{} is listed twice", rules[unit].name));
        }
        self.stacks.push(Stack { unit, count });
        Ok(())
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let first = &rules[self.stacks.first().ok_or("it needs a stack, as in \"40 Archer, Mage\"")?.unit];
        if let Some(other) = self.stacks.iter().map(|stack| &rules[stack.unit]).find(|unit| unit.race != first.race) {
            Err(format!("{} and {} are of different races, and an army has one", first.name, other.name))
        } else if self.stacks.len() > MOST_STACKS {
            Err(format!("it has more than {MOST_STACKS} stacks"))
        } else if self.cost(rules) > MOST_GOLD {
            Err(format!("it costs more than the largest purse, {MOST_GOLD} gold"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn cost(&self, rules: &Rules) -> i64 {
        self.stacks.iter().map(|stack| i64::from(stack.count) * rules[stack.unit].price).sum()
    }

    pub(super) fn plan(&self, rules: &Rules, dice: &mut Dice) -> Plan {
        let drawn = draw_hero(rules, dice);
        Plan { race: rules[self.stacks[0].unit].race, army: self.stacks.clone(), hero: self.hero.unwrap_or(drawn) }
    }

    pub(crate) fn text(&self, rules: &Rules) -> String {
        let stacks = self.stacks.iter().map(|stack| format!("{} {}", stack.count, rules[stack.unit].name));
        stacks.chain(self.hero.map(|hero| rules[hero].name.clone())).collect::<Vec<_>>().join(", ")
    }
}

/// An army as [`Written::parse`] reads it.
pub(crate) fn army_text(plan: &Plan, rules: &Rules) -> String {
    Written { stacks: plan.army.clone(), hero: Some(plan.hero) }.text(rules)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recipes_spend_their_gold_on_average_and_keep_within_stock() {
        let overrides = ["units.Peasant.stock=10", "units.Angel.stock=2"];
        let rules = Rules::load_with("benches/reference.toml", &overrides).unwrap();
        let dice = &mut Dice::new(5);
        let armies: Vec<Plan> =
            (0..2000).map(|_| Recipe::draw(&rules, RaceId(0), dice).at_listed_prices(&rules, 3000.0)).collect();
        let mean = armies.iter().map(|plan| plan.cost(&rules)).sum::<i64>() / 2000;
        assert!((2985..=3015).contains(&mean), "{mean}");
        assert!(armies.iter().flat_map(|plan| &plan.army).all(|stack| stack.count <= rules[stack.unit].stock));
    }

    #[test]
    fn an_opposed_army_shares_few_kinds_and_favours_none() {
        let (rules, dice) = (Rules::load("benches/reference.toml").unwrap(), &mut Dice::new(5));
        let (kinds, mut led) = (rules.units_of(RaceId(0)), [0; 6]);
        for _ in 0..6000 {
            let own = Recipe::draw(&rules, RaceId(0), dice);
            let rival = own.opposed(&rules, kinds.to_vec(), dice);
            let bought = |recipe: &Recipe| -> Vec<UnitId> {
                recipe.parts.iter().filter(|part| part.weight > 0.0).map(|part| part.unit).collect()
            };
            let (own, rival) = (bought(&own), bought(&rival));
            let shared = rival.iter().filter(|unit| own.contains(unit)).count();
            assert_eq!(shared, (own.len() + rival.len()).saturating_sub(kinds.len()));
            led[rival[0].index()] += 1;
        }
        assert!(led.iter().all(|count| (900..1100).contains(count)), "{led:?}");
    }
}
