//! A player's choices before the battle: race, army and hero.

use super::{Career, HeroId, RaceId, Refusal, Rules, UnitId};

pub(crate) const MOST_STACKS: usize = 7;

/// Creatures of one kind in an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Stack {
    /// Their kind.
    pub unit: UnitId,
    /// How many.
    pub count: u32,
}

impl Stack {
    /// At the listed price.
    pub(crate) fn cost(&self, rules: &Rules) -> i64 {
        i64::from(self.count) * rules[self.unit].price
    }
}

/// One player's career and choices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// Gold, level and points. The reward is added when the battle ends.
    pub career: Career,
    /// Gold not yet spent on this battle.
    pub purse: i64,
    /// The race, once chosen.
    pub race: Option<RaceId>,
    /// The stacks as bought, in army order.
    pub army: Vec<Stack>,
    /// The hero's class, once chosen.
    pub hero: Option<HeroId>,
}

impl Player {
    pub(crate) fn new(career: Career) -> Self {
        Self { career, purse: career.gold, race: None, army: Vec::new(), hero: None }
    }

    /// How many creatures of a kind the army holds.
    pub fn owned(&self, unit: UnitId) -> u32 {
        self.army.iter().find(|stack| stack.unit == unit).map_or(0, |stack| stack.count)
    }

    /// The largest count of a kind that `Buy` would accept, or 0.
    pub fn most_buyable(&self, rules: &Rules, unit: UnitId) -> u32 {
        let kind = &rules[unit];
        let owned = self.owned(unit);
        if self.race != Some(kind.race) || (owned == 0 && self.army.len() == MOST_STACKS) {
            return 0;
        }
        (self.purse / kind.price).min((kind.stock - owned).into()) as u32
    }

    /// A player who could buy nothing could never finish the set-up.
    pub(crate) fn check_race(&self, rules: &Rules, race: RaceId) -> Result<(), Refusal> {
        if rules.least_price(race) > self.purse {
            return Err(Refusal::RaceTooDear { race: rules.race_name(race).into(), purse: self.purse });
        }
        Ok(())
    }

    pub(crate) fn check_buy(&self, rules: &Rules, count: u32, unit: UnitId) -> Result<(), Refusal> {
        let kind = &rules[unit];
        if count == 0 {
            return Err(Refusal::ZeroCount);
        }
        if self.race != Some(kind.race) {
            return Err(Refusal::OtherRace { unit: kind.name.clone(), race: rules.race_name(kind.race).into() });
        }
        if self.owned(unit) == 0 && self.army.len() == MOST_STACKS {
            return Err(Refusal::TooManyStacks { most: MOST_STACKS });
        }
        self.check_gain(rules, count, unit, i64::from(count) * kind.price)
    }

    pub(crate) fn check_sell(&self, rules: &Rules, count: u32, unit: UnitId) -> Result<(), Refusal> {
        let owned = self.owned(unit);
        if count == 0 {
            Err(Refusal::ZeroCount)
        } else if owned < count {
            Err(Refusal::NotOwned { unit: rules[unit].name.clone(), owned })
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_upgrade(&self, rules: &Rules, unit: UnitId) -> Result<(), Refusal> {
        self.check_sell(rules, 1, unit)?;
        let upgrade = rules[unit].upgrade.ok_or_else(|| Refusal::NoUpgrade { unit: rules[unit].name.clone() })?;
        let count = self.owned(unit);
        self.check_gain(rules, count, upgrade, i64::from(count) * (rules[upgrade].price - rules[unit].price))
    }

    /// Whether the purse and the kind's stock allow `count` more creatures, at this cost.
    fn check_gain(&self, rules: &Rules, count: u32, unit: UnitId, cost: i64) -> Result<(), Refusal> {
        let kind = &rules[unit];
        let wanted = u64::from(self.owned(unit)) + u64::from(count);
        if cost > self.purse {
            Err(Refusal::TooDear { cost, purse: self.purse })
        } else if wanted > kind.stock.into() {
            Err(Refusal::OverStock { unit: kind.name.clone(), stock: kind.stock, wanted })
        } else {
            Ok(())
        }
    }

    /// Returns the gold paid.
    pub(crate) fn buy(&mut self, rules: &Rules, count: u32, unit: UnitId) -> i64 {
        match self.army.iter_mut().find(|stack| stack.unit == unit) {
            Some(stack) => stack.count += count,
            None => self.army.push(Stack { unit, count }),
        }
        let gold = i64::from(count) * rules[unit].price;
        self.purse -= gold;
        gold
    }

    /// Returns the gold received.
    pub(crate) fn sell(&mut self, rules: &Rules, count: u32, unit: UnitId) -> i64 {
        if let Some(stack) = self.army.iter_mut().find(|stack| stack.unit == unit) {
            stack.count -= count;
        }
        self.army.retain(|stack| stack.count > 0);
        let gold = i64::from(count) * rules[unit].price;
        self.purse += gold;
        gold
    }

    /// Returns the gold paid.
    pub(crate) fn upgrade(&mut self, rules: &Rules, unit: UnitId, upgrade: UnitId) -> i64 {
        let count = self.owned(unit);
        // A new stack takes the old one's place in the army, and so its starting cell.
        if self.owned(upgrade) == 0
            && let Some(place) = self.army.iter().position(|stack| stack.unit == unit)
        {
            self.army.insert(place, Stack { unit: upgrade, count: 0 });
        }
        self.buy(rules, count, upgrade) - self.sell(rules, count, unit)
    }
}
