//! How a bot picks its race, army and hero.

use crate::battle::setup::MOST_STACKS;
use crate::battle::{Command, HeroId, Phase, Player, RaceId, Rules, Stack, UnitId, View};
use crate::game::Dice;
use crate::input::fields::Fields;
use crate::input::names::fold;

/// One player's whole set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) race: RaceId,
    pub(crate) army: Vec<Stack>,
    pub(crate) hero: HeroId,
}

impl Plan {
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
#[derive(Clone, Debug)]
pub(crate) struct Recruiter {
    race: Option<RaceId>,
    hero: Option<HeroId>,
    least_stacks: u32,
    most_stacks: u32,
}

impl Default for Recruiter {
    fn default() -> Self {
        Self { race: None, hero: None, least_stacks: 1, most_stacks: MOST_STACKS as u32 }
    }
}

impl Recruiter {
    pub(crate) fn read(fields: &mut Fields<'_>, rules: &Rules) -> Self {
        let mut named = |key| fields.optional_name(key).filter(|name| fold(name) != "random");
        let (race, hero) = (named("race"), named("hero"));
        fields.optional_choice("strategy", &["random"]);
        let least_stacks = fields.optional_number("min_stacks", 1..=MOST_STACKS as u32).unwrap_or(1);
        Self {
            race: race.and_then(|name| rules.race_named(name).map_err(|error| fields.fault("race", error.0)).ok()),
            hero: hero.and_then(|name| rules.hero_named(name).map_err(|error| fields.fault("hero", error.0)).ok()),
            least_stacks,
            most_stacks: fields
                .optional_number("max_stacks", least_stacks..=MOST_STACKS as u32)
                .unwrap_or(MOST_STACKS as u32),
        }
    }

    /// A plan that suits what `player` has already chosen.
    pub(crate) fn plan_for(&self, rules: &Rules, player: &Player, seed: u64) -> Plan {
        let (purse, dice) = (player.career.gold, &mut Dice::new(seed));
        let affordable: Vec<RaceId> = rules.races().filter(|&race| rules.least_price(race) <= purse).collect();
        let drawn = dice.pick(&affordable).copied().unwrap_or(RaceId(0));
        let race = player.race.or(self.race.filter(|race| affordable.contains(race))).unwrap_or(drawn);
        let hero = HeroId(dice.roll(rules.heroes().len() as u32) as u16);
        let mut kinds: Vec<UnitId> =
            rules.units_of(race).iter().copied().filter(|&unit| rules[unit].price <= purse).collect();
        let most = self.most_stacks.min(kinds.len() as u32);
        let least = self.least_stacks.min(most);
        let shares: Vec<(UnitId, i64)> = (0..least + dice.roll(most - least + 1))
            .map(|_| (kinds.swap_remove(dice.roll(kinds.len() as u32) as usize), 1 + i64::from(dice.roll(1000))))
            .collect();
        Plan { race, army: spend(rules, purse, &shares), hero: self.hero.unwrap_or(hero) }
    }
}

/// Splits a purse by weight, then spends the change on the same kinds, dearest first.
fn spend(rules: &Rules, purse: i64, shares: &[(UnitId, i64)]) -> Vec<Stack> {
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
