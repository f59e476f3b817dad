//! An army as a person writes it: "40 Archer, 10 Brute, Mage".

use crate::core::error::{Error, Result};
use crate::core::game::Dice;
use crate::core::input::names::unknown;
use crate::core::input::text::quoted;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{HeroId, Rules, Stack};

#[derive(Clone)]
pub(crate) struct WrittenArmy {
    pub(crate) stacks: Vec<Stack>,
    /// Without one, each game draws a hero.
    pub(crate) hero: Option<HeroId>,
}

impl WrittenArmy {
    pub(crate) fn parse(text: &str, rules: &Rules) -> Result<Self> {
        Self::read(text, rules).map_err(|fault| Error::Input(format!("the army {}: {fault}", quoted(text))))
    }

    pub(super) fn of(plan: &ArmyPlan) -> Self {
        Self { stacks: plan.army.clone(), hero: plan.hero }
    }

    pub(super) fn without_hero(plan: &ArmyPlan) -> Self {
        Self { hero: None, ..Self::of(plan) }
    }

    fn read(text: &str, rules: &Rules) -> Result<Self, String> {
        // Semicolons serve where a name holds a comma.
        let separator = if text.contains(';') { ';' } else { ',' };
        let mut army = Self { stacks: Vec::new(), hero: None };
        for entry in text.split(separator).map(str::trim).filter(|entry| !entry.is_empty()) {
            army.add(entry, rules)?;
        }
        army.check(rules)?;
        Ok(army)
    }

    fn add(&mut self, entry: &str, rules: &Rules) -> Result<(), String> {
        if let Some(hero) = rules.find_hero(entry) {
            if self.hero.is_some() {
                return Err("it has two heroes".into());
            }
            self.hero = Some(hero);
            return Ok(());
        }
        if !entry.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            return Err(match rules.find_unit(entry) {
                Some(unit) => format!("say how many, as in \"10 {}\"", rules[unit].name),
                None if !rules.has_heroes() => format!("{} is not a count and a creature", quoted(entry)),
                None => unknown("hero", entry, rules.heroes().map(|hero| &*rules[hero].name)),
            });
        }
        let stack = rules.read_stack(entry)?;
        if self.stacks.iter().any(|earlier| earlier.unit == stack.unit) {
            return Err(format!("{} is listed twice", rules[stack.unit].name));
        }
        self.stacks.push(stack);
        Ok(())
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let mut kinds = self.stacks.iter().map(|stack| &rules[stack.unit]);
        let first = kinds.next().ok_or("it needs a stack, as in \"40 Archer, Mage\"")?;
        if let Some(other) = kinds.find(|kind| kind.race != first.race) {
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
        self.stacks.iter().map(|stack| stack.cost(rules)).sum()
    }

    pub(crate) fn plan(&self, rules: &Rules, dice: &mut Dice) -> ArmyPlan {
        // Drawn even where a hero is given, so that the other army's draw does not depend on that.
        let drawn = rules.draw_hero(dice);
        ArmyPlan { race: rules[self.stacks[0].unit].race, army: self.stacks.clone(), hero: self.hero.or(drawn) }
    }

    pub(crate) fn text(&self, rules: &Rules) -> String {
        let stacks = self.stacks.iter().map(|stack| format!("{} {}", stack.count, rules[stack.unit].name));
        let hero = self.hero.map(|hero| rules[hero].name.clone());
        stacks.chain(hero).collect::<Vec<_>>().join(", ")
    }
}

/// An army as [`WrittenArmy::parse`] reads it.
pub(crate) fn army_text(plan: &ArmyPlan, rules: &Rules) -> String {
    WrittenArmy::of(plan).text(rules)
}
