//! A built-in bot: an army strategy for the set-up, and a tactician for the battle.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Tactician;
use super::army::{ArmyPlan, ArmyPlanner};
use crate::core::game::{Dice, derive_seed};
use crate::games::battle::engine::{Command, Improvement, Phase, View};
use crate::harness::bots::{Bot, Failure, Seat};

/// Its commands depend only on its seat and what it sees, so it can join a resumed game at any point.
pub(super) struct BattleBot<T> {
    planner: ArmyPlanner,
    tactician: T,
    seed: u64,
    plan: Option<ArmyPlan>,
}

impl<T: Tactician> BattleBot<T> {
    pub(super) fn new(planner: ArmyPlanner, tactician: T, seat: Seat) -> Self {
        Self { planner, tactician, seed: seat.seed, plan: None }
    }

    #[inline(never)]
    fn command_outside_battle(&mut self, view: View<'_>) -> Command {
        if view.phase() > Phase::Battle {
            return Command::Improve(Improvement::Crit);
        }
        let plan = self.plan.get_or_insert_with(|| {
            self.planner.plan_for(view.rules(), view.player(), derive_seed(self.seed, "army", 0))
        });
        plan.next_command(view)
    }
}

impl<T: Tactician> Bot for BattleBot<T> {
    fn nodes(&self) -> u64 {
        self.tactician.nodes()
    }

    #[inline]
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        if view.phase() != Phase::Battle {
            return Ok(self.command_outside_battle(view));
        }
        // New dice for each order, seeded by its place in the battle.
        let moment = view.field().moment();
        let mut dice = Dice::new(xxh3_64_with_seed(&moment.to_le_bytes(), self.seed));
        Ok(self.tactician.order(view.field(), &mut dice))
    }
}
