//! The armies of an environment's battles, which begin after the set-up.

use crate::core::error::{Error, Result};
use crate::core::game::{Dice, derive_seed};
use crate::core::input::text::quoted;
use crate::games::battle::balance::written_army::WrittenArmy;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Refusal, Rules};

pub(crate) enum Armies {
    /// One drawn army, which both players get.
    Same,
    /// The agent's and its opponent's. One that is not given is drawn.
    Each([Option<WrittenArmy>; 2]),
}

impl Armies {
    /// From two armies as a person writes them.
    pub(crate) fn given(texts: [Option<&str>; 2], rules: &Rules) -> Result<Self> {
        let [agents, opponents] = texts.map(|text| text.map(|text| read_army(text, rules)).transpose());
        Ok(Self::Each([agents?, opponents?]))
    }

    /// The agent's and its opponent's, in the game of a seed.
    pub(super) fn plans(&self, rules: &Rules, game_seed: u64) -> [ArmyPlan; 2] {
        [0, 1].map(|player| {
            let (given, draw) = match self {
                Self::Same => (None, 0),
                Self::Each(given) => (given[player].as_ref(), player as u64),
            };
            let mut dice = Dice::new(derive_seed(game_seed, "armies", draw));
            match given {
                Some(army) => army.plan(rules, &mut dice),
                None => ArmyPlan::random(rules, rules.battle().gold, &mut dice),
            }
        })
    }
}

/// It may cost more than the purse, which is then raised, but the stock holds.
fn read_army(text: &str, rules: &Rules) -> Result<WrittenArmy> {
    let army = WrittenArmy::parse(text, rules)?;
    if let Some(stack) = army.stacks.iter().find(|stack| stack.count > rules[stack.unit].stock) {
        let kind = &rules[stack.unit];
        let refusal = Refusal::OverStock { unit: kind.name.clone(), stock: kind.stock, wanted: stack.count.into() };
        return Err(Error::Input(format!("the army {}: {refusal}", quoted(text))));
    }
    Ok(army)
}
