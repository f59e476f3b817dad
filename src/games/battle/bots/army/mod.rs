//! How a bot picks its race, army and hero.

mod read;
mod trial;

use std::sync::Arc;

use crate::core::game::Dice;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{Command, Effect, HeroId, Phase, Player, RaceId, Rules, Stack, Unit, UnitId, View};
use trial::Trials;

/// One player's whole set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) race: RaceId,
    pub(crate) army: Vec<Stack>,
    pub(crate) hero: HeroId,
}

impl Plan {
    pub(crate) fn cost(&self, rules: &Rules) -> i64 {
        self.army.iter().map(|stack| i64::from(stack.count) * rules[stack.unit].price).sum()
    }

    /// The next set-up command, whatever has been bought so far.
    pub(crate) fn next_command(&self, view: View<'_>) -> Command {
        let (rules, player) = (view.rules(), view.player());
        match view.phase() {
            Phase::Race => Command::Race(self.race),
            Phase::Buy => {
                let mut purchases = self.army.iter().filter_map(|stack| {
                    let wanted = stack.count.saturating_sub(player.owned(stack.unit));
                    let count = if wanted > 0 { wanted.min(player.most_buyable(rules, stack.unit)) } else { 0 };
                    (count > 0).then_some(Command::Buy(count, stack.unit))
                });
                purchases.next().unwrap_or(Command::Done)
            }
            _ => Command::Hero(self.hero),
        }
    }
}

/// The `[army]` table of a bot's file.
#[derive(Clone)]
pub(crate) struct Recruiter {
    race: Option<RaceId>,
    hero: HeroPick,
    strategy: Strategy,
}

#[derive(Clone, Copy)]
enum HeroPick {
    Random,
    Named(HeroId),
    /// The class whose spells deal the most damage.
    Caster,
    /// The class with the most health × attack.
    Fighter,
}

#[derive(Clone)]
enum Strategy {
    /// From so many to so many stacks, with random shares.
    Random(u32, u32),
    Fixed(Vec<Stack>),
    Shares(Vec<(UnitPick, i64)>),
    Trial(Arc<Trials>),
}

#[derive(Clone, Copy)]
enum UnitPick {
    Named(UnitId),
    /// The kind of the race that has the most of something.
    Best(fn(&Unit) -> i64),
}

impl Default for Recruiter {
    fn default() -> Self {
        Self { race: None, hero: HeroPick::Random, strategy: Strategy::Random(1, MOST_STACKS as u32) }
    }
}

impl Recruiter {
    /// A plan that suits what `player` has already chosen.
    pub(crate) fn plan_for(&self, rules: &Rules, player: &Player, seed: u64) -> Plan {
        let plan = self.plan(rules, player.career.gold, self.race, &mut Dice::new(seed));
        match player.race.filter(|&race| race != plan.race) {
            Some(race) => self.plan(rules, player.career.gold, Some(race), &mut Dice::new(seed)),
            None => plan,
        }
    }

    /// Where the strategy buys nothing with this purse in this race, the army is a random one.
    fn plan(&self, rules: &Rules, purse: i64, race: Option<RaceId>, dice: &mut Dice) -> Plan {
        let affordable: Vec<RaceId> = rules.races().filter(|&race| rules.least_price(race) <= purse).collect();
        let given = race.filter(|race| affordable.contains(race));
        let race = given.or(dice.pick(&affordable).copied()).unwrap_or(RaceId(0));
        let hero = self.pick_hero(rules, dice);
        let mut kinds: Vec<UnitId> =
            rules.units_of(race).iter().copied().filter(|&unit| rules[unit].price <= purse).collect();
        let mut army = match &self.strategy {
            Strategy::Random(least, most) => random_army(rules, purse, &mut kinds, (*least, *most), dice),
            Strategy::Fixed(stacks) => stacks.iter().copied().filter(|stack| kinds.contains(&stack.unit)).collect(),
            Strategy::Shares(shares) => spend(rules, purse, &pick_kinds(rules, shares, &mut kinds, dice)),
            Strategy::Trial(trials) => return trials.pick(self, purse, given, dice),
        };
        if army.is_empty() {
            army = random_army(rules, purse, &mut kinds, (1, MOST_STACKS as u32), dice);
        }
        Plan { race, army, hero }
    }

    fn pick_hero(&self, rules: &Rules, dice: &mut Dice) -> HeroId {
        let drawn = HeroId(dice.roll(rules.heroes().len() as u32) as u16);
        let spell_damage = |&hero: &HeroId| {
            let powers = rules[hero].spells.iter().map(|&spell| {
                let damage = match rules[spell].effect {
                    Effect::Damage(power) | Effect::Burst(power) => power,
                    Effect::Poison(power, turns) => power * i64::from(turns.min(rules.battle().max_rounds)),
                    _ => 0,
                };
                damage * (rules[hero].mana / rules[spell].mana.max(1))
            });
            (powers.max(), rules[hero].mana)
        };
        match self.hero {
            HeroPick::Random => drawn,
            HeroPick::Named(hero) => hero,
            HeroPick::Caster => rules.heroes().max_by_key(spell_damage).unwrap_or(drawn),
            HeroPick::Fighter => {
                rules.heroes().max_by_key(|&hero| rules[hero].stats.health * rules[hero].stats.attack).unwrap_or(drawn)
            }
        }
    }
}

fn random_army(
    rules: &Rules,
    purse: i64,
    kinds: &mut Vec<UnitId>,
    (least, most): (u32, u32),
    dice: &mut Dice,
) -> Vec<Stack> {
    let most = most.min(kinds.len() as u32);
    let least = least.min(most);
    let shares: Vec<(UnitId, i64)> = (0..least + dice.roll(most - least + 1))
        .map(|_| (kinds.swap_remove(dice.roll(kinds.len() as u32) as usize), 1 + i64::from(dice.roll(1000))))
        .collect();
    spend(rules, purse, &shares)
}

/// Each share's kind, taken out of `kinds` so that none is picked twice. Ties fall by lot.
fn pick_kinds(
    rules: &Rules,
    shares: &[(UnitPick, i64)],
    kinds: &mut Vec<UnitId>,
    dice: &mut Dice,
) -> Vec<(UnitId, i64)> {
    let picks = shares.iter().filter_map(|&(pick, share)| {
        let index = match pick {
            UnitPick::Named(unit) => kinds.iter().position(|&kind| kind == unit)?,
            UnitPick::Best(measure) => {
                (0..kinds.len()).max_by_key(|&index| (measure(&rules[kinds[index]]), dice.roll(1000)))?
            }
        };
        Some((kinds.remove(index), share))
    });
    picks.collect()
}

/// Splits a purse by weight, then spends the change on the same kinds, dearest first.
pub(crate) fn spend(rules: &Rules, purse: i64, shares: &[(UnitId, i64)]) -> Vec<Stack> {
    let total: i64 = shares.iter().map(|&(_, weight)| weight).sum();
    let mut left = purse;
    let mut buy = |stack: &mut Stack, gold: i64| {
        let unit = &rules[stack.unit];
        let count = (gold.min(left) / unit.price).min((unit.stock - stack.count).into());
        stack.count += count as u32;
        left -= count * unit.price;
    };
    let mut army: Vec<Stack> = shares.iter().map(|&(unit, _)| Stack { unit, count: 0 }).collect();
    for (stack, &(_, weight)) in army.iter_mut().zip(shares) {
        buy(stack, purse * weight / total);
    }
    let mut by_price: Vec<&mut Stack> = army.iter_mut().collect();
    by_price.sort_by_key(|stack| -rules[stack.unit].price);
    for stack in by_price {
        buy(stack, purse);
    }
    army.retain(|stack| stack.count > 0);
    army
}
