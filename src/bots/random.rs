//! The tactician that picks uniformly among all legal orders, `Pass` being one.

use super::commander::Tactician;
use crate::battle::Command;
use crate::battle::cell_set::CellSet;
use crate::battle::field::{Action, Field};
use crate::game::Dice;

#[derive(Default)]
pub(super) struct Random {
    /// Each action with its targets and the number of orders before it. Kept to reuse its memory.
    actions: Vec<(Action, CellSet, u32)>,
}

impl Tactician for Random {
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        self.actions.clear();
        let mut orders = 0;
        field.for_each_action(|action, targets| {
            if !targets.is_empty() {
                self.actions.push((action, targets, orders));
                orders += targets.len();
            }
        });
        let drawn = dice.roll(orders + 1);
        let reached = self.actions.iter().filter(|&&(_, _, before)| before <= drawn).count();
        let chosen = self.actions[..reached].last();
        chosen
            .and_then(|&(action, targets, before)| Some(action.at(targets.nth_cell(drawn - before)?)))
            .unwrap_or(Command::Pass)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::Arc;

    use super::*;
    use crate::battle::{Battle, Rules};
    use crate::game::Game;

    #[test]
    fn every_legal_order_is_equally_likely() {
        let mut battle = Battle::new(Arc::new(Rules::load("classic").unwrap()), 1);
        for line in "Race Heaven,Race Heaven,Buy 9 Archer,Done,Buy 2 Angel,Done,Hero Mage,Hero Mage".split(',') {
            battle.apply(battle.parse(line).unwrap(), &mut |_| {}).unwrap();
        }
        let mut legal = battle.legal_commands();
        legal.sort();
        let (mut random, mut dice, mut seen) = (Random::default(), Dice::new(5), BTreeMap::new());
        for _ in 0..legal.len() * 2000 {
            *seen.entry(random.order(battle.field(), &mut dice)).or_insert(0) += 1;
        }
        assert!(seen.keys().eq(&legal));
        assert!(seen.values().all(|times| (1820..2180).contains(times)), "{seen:?}");
    }
}
