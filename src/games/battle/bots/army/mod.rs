//! How a bot picks its race, army and hero.

mod equilibrium;
pub(crate) mod mix;
pub(crate) mod mix_search;
mod payoffs;
mod pool;
mod read;
pub(crate) mod replies;
mod trial;
mod variation;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::equilibrium::EquilibriumArmies;
pub(crate) use self::equilibrium::QUICK_GAMES;
use self::trial::ArmyTrials;
use crate::core::game::{Dice, Game, ignore_event};
use crate::games::battle::engine::rules::Formula;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{
    Battle, Career, Command, Effect, HeroId, Phase, Player, RaceId, Rules, Stack, Unit, UnitId, View,
};

const ANY_NUMBER_OF_STACKS: RangeInclusive<u32> = 1..=MOST_STACKS as u32;
const MOST_RANDOM_WEIGHT: u32 = 1000;
const TIE_BREAK_DIE: u32 = 1000;

/// One player's whole set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ArmyPlan {
    pub(crate) race: RaceId,
    pub(crate) army: Vec<Stack>,
    /// There is one if the ruleset has any.
    pub(crate) hero: Option<HeroId>,
}

impl ArmyPlan {
    pub(crate) fn cost(&self, rules: &Rules) -> i64 {
        self.army.iter().map(|stack| stack.cost(rules)).sum()
    }

    /// A new player whose purse holds just what the army costs.
    pub(crate) fn career(&self, rules: &Rules) -> Career {
        Career { gold: self.cost(rules), ..Career::new(rules) }
    }

    /// A battle at its first order, between players with the plans' [careers](ArmyPlan::career).
    pub(crate) fn deploy(plans: [&Self; 2], rules: &Arc<Rules>, seed: u64) -> Battle {
        let mut battle = Battle::with_careers(Arc::clone(rules), seed, plans.map(|plan| plan.career(rules)));
        while let Some(command) = Self::next_in_setup(plans, &battle) {
            battle.apply(command, &mut ignore_event).expect("a plan's commands are legal");
        }
        battle
    }

    /// The command of the player to move, until the set-up is over. Each buys a stack or ends a step of it.
    #[inline]
    pub(crate) fn next_in_setup(plans: [&Self; 2], battle: &Battle) -> Option<Command> {
        let side = battle.to_move().filter(|_| battle.phase() < Phase::Battle)?;
        Some(plans[side].next_command(battle.view(side)))
    }

    /// As the strategy `random` would buy.
    pub(crate) fn random(rules: &Rules, purse: i64, dice: &mut Dice) -> Self {
        ArmyPlanner::default().plan(rules, purse, None, dice)
    }

    pub(crate) fn has(&self, unit: UnitId) -> bool {
        self.army.iter().any(|stack| stack.unit == unit)
    }

    /// The next set-up command, whatever has been bought so far.
    pub(crate) fn next_command(&self, view: View<'_>) -> Command {
        match view.phase() {
            Phase::Race => Command::Race(self.race),
            Phase::Buy => self.next_purchase(view.rules(), view.player()).unwrap_or(Command::Done),
            _ => Command::Hero(self.hero.expect("a hero phase has heroes")),
        }
    }

    fn next_purchase(&self, rules: &Rules, player: &Player) -> Option<Command> {
        self.army.iter().find_map(|stack| {
            let missing = stack.count.saturating_sub(player.owned(stack.unit));
            let count = if missing > 0 { missing.min(player.most_buyable(rules, stack.unit)) } else { 0 };
            (count > 0).then_some(Command::Buy(count, stack.unit))
        })
    }
}

/// Makes an [`ArmyPlan`] for each game, as the `[army]` table of a bot's file says.
#[derive(Clone)]
pub(crate) struct ArmyPlanner {
    race: Option<RaceId>,
    hero: HeroPick,
    strategy: ArmyStrategy,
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
enum ArmyStrategy {
    /// So many stacks of random kinds, with random shares of the gold.
    Random(RangeInclusive<u32>),
    Fixed(Vec<Stack>),
    Shares(Vec<WeightedPick>),
    Trial(Arc<ArmyTrials>),
    Equilibrium(Arc<EquilibriumArmies>),
}

#[derive(Clone, Copy)]
enum UnitPick {
    Named(UnitId),
    /// The kind of the race that has the most of something.
    Best(UnitMeasure),
}

type UnitMeasure = fn(&Unit, Formula) -> i64;

/// A [`GoldShare`] whose kind has yet to be picked.
#[derive(Clone, Copy)]
struct WeightedPick {
    pick: UnitPick,
    weight: i64,
}

/// A kind's part of a purse, in proportion to the other kinds' weights.
#[derive(Clone, Copy)]
pub(crate) struct GoldShare {
    pub(crate) unit: UnitId,
    pub(crate) weight: i64,
}

impl Default for ArmyPlanner {
    fn default() -> Self {
        Self { race: None, hero: HeroPick::Random, strategy: ArmyStrategy::Random(ANY_NUMBER_OF_STACKS) }
    }
}

impl ArmyPlanner {
    /// A plan that suits what `player` has already chosen.
    pub(crate) fn plan_for(&self, rules: &Rules, player: &Player, seed: u64) -> ArmyPlan {
        let plan = self.plan(rules, player.career.gold, self.race, &mut Dice::new(seed));
        match player.race {
            Some(race) if race != plan.race => self.plan(rules, player.career.gold, Some(race), &mut Dice::new(seed)),
            _ => plan,
        }
    }

    /// Where the strategy buys nothing with this purse in this race, the army is a random one.
    fn plan(&self, rules: &Rules, purse: i64, race: Option<RaceId>, dice: &mut Dice) -> ArmyPlan {
        let affordable: Vec<RaceId> = rules.races().filter(|&race| rules.least_price(race) <= purse).collect();
        let given_race = race.filter(|race| affordable.contains(race));
        // Drawn even where a race is given, so that the later rolls do not depend on that.
        let drawn_race = dice.pick(&affordable).copied();
        let race = given_race.or(drawn_race).unwrap_or(RaceId(0));
        let hero = self.pick_hero(rules, dice);
        let mut kinds: Vec<UnitId> =
            rules.units_of(race).iter().copied().filter(|&unit| rules[unit].price <= purse).collect();
        let mut army = match &self.strategy {
            ArmyStrategy::Random(stacks) => random_army(rules, purse, &mut kinds, stacks, dice),
            ArmyStrategy::Fixed(stacks) => stacks.iter().copied().filter(|stack| kinds.contains(&stack.unit)).collect(),
            ArmyStrategy::Shares(picks) => spend(rules, purse, &pick_kinds(rules, picks, &mut kinds, dice)),
            ArmyStrategy::Trial(trials) => return trials.pick(self.hero, purse, given_race, dice),
            ArmyStrategy::Equilibrium(armies) => return armies.pick(self.hero, purse, given_race, dice),
        };
        if army.is_empty() {
            army = random_army(rules, purse, &mut kinds, &ANY_NUMBER_OF_STACKS, dice);
        }
        ArmyPlan { race, army, hero }
    }

    fn pick_hero(&self, rules: &Rules, dice: &mut Dice) -> Option<HeroId> {
        let drawn = rules.draw_hero(dice);
        self.given_hero(rules).or(drawn)
    }

    fn given_hero(&self, rules: &Rules) -> Option<HeroId> {
        match self.hero {
            HeroPick::Random => None,
            HeroPick::Named(hero) => Some(hero),
            HeroPick::Caster => rules.heroes().max_by_key(|&hero| (most_spell_damage(rules, hero), rules[hero].mana)),
            HeroPick::Fighter => rules
                .heroes()
                .max_by_key(|&hero| rules[hero].stats.health * rules[hero].stats.force(rules.battle().formula)),
        }
    }

    /// Whether a plan has the race and the hero that are given, if any are.
    fn allows(&self, rules: &Rules, plan: &ArmyPlan) -> bool {
        self.race.is_none_or(|race| race == plan.race)
            && self.given_hero(rules).is_none_or(|hero| Some(hero) == plan.hero)
    }
}

/// The most damage that a hero's full mana deals through one spell, if it knows any spell.
fn most_spell_damage(rules: &Rules, hero: HeroId) -> Option<i64> {
    let damages = rules[hero].spells.iter().map(|&spell| {
        let damage = match rules[spell].effect {
            Effect::Damage(power) | Effect::Burst(power) => power,
            Effect::Poison(power, turns) => power * i64::from(turns.min(rules.battle().max_rounds)),
            Effect::Defined(effect) if !rules[spell].effect.is_friendly() => effect.power,
            _ => 0,
        };
        let casts = rules[hero].mana / rules[spell].mana.max(1);
        damage * casts
    });
    damages.max()
}

/// Takes its kinds out of `kinds`.
fn random_army(
    rules: &Rules,
    purse: i64,
    kinds: &mut Vec<UnitId>,
    stacks: &RangeInclusive<u32>,
    dice: &mut Dice,
) -> Vec<Stack> {
    let most = (kinds.len() as u32).min(*stacks.end());
    let least = most.min(*stacks.start());
    let count = least + dice.roll(most - least + 1);
    let mut shares = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let unit = kinds.swap_remove(dice.roll(kinds.len() as u32) as usize);
        shares.push(GoldShare { unit, weight: 1 + i64::from(dice.roll(MOST_RANDOM_WEIGHT)) });
    }
    spend(rules, purse, &shares)
}

/// Each pick's kind, taken out of `kinds` so that none is picked twice. Ties are broken at random.
fn pick_kinds(rules: &Rules, picks: &[WeightedPick], kinds: &mut Vec<UnitId>, dice: &mut Dice) -> Vec<GoldShare> {
    let mut shares = Vec::new();
    for &WeightedPick { pick, weight } in picks {
        let index = match pick {
            UnitPick::Named(unit) => kinds.iter().position(|&kind| kind == unit),
            UnitPick::Best(measure) => (0..kinds.len())
                .max_by_key(|&index| (measure(&rules[kinds[index]], rules.battle().formula), dice.roll(TIE_BREAK_DIE))),
        };
        if let Some(index) = index {
            shares.push(GoldShare { unit: kinds.remove(index), weight });
        }
    }
    shares
}

/// Splits a purse by weight, then spends the change on the same kinds, dearest first.
pub(crate) fn spend(rules: &Rules, purse: i64, shares: &[GoldShare]) -> Vec<Stack> {
    let total_weight: i64 = shares.iter().map(|share| share.weight).sum();
    let mut left = purse;
    let mut buy = |stack: &mut Stack, gold: i64| {
        let unit = &rules[stack.unit];
        let count = (gold.min(left) / unit.price).min((unit.stock - stack.count).into());
        stack.count += count as u32;
        left -= count * unit.price;
    };
    let mut army: Vec<Stack> = shares.iter().map(|share| Stack { unit: share.unit, count: 0 }).collect();
    for (stack, share) in army.iter_mut().zip(shares) {
        buy(stack, purse * share.weight / total_weight);
    }
    let mut by_price: Vec<&mut Stack> = army.iter_mut().collect();
    by_price.sort_by_key(|stack| -rules[stack.unit].price);
    for stack in by_price {
        buy(stack, purse);
    }
    army.retain(|stack| stack.count > 0);
    army
}
