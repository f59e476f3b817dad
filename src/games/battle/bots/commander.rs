//! A built-in bot: an army strategy for the set-up, and a tactician for the battle.

use super::army::{ArmyPlan, Recruiter};
use crate::core::game::{Dice, derive_seed};
use crate::games::battle::engine::autopilot::Autopilot;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::{Command, Improvement, Phase, View};
use crate::harness::bots::{Bot, Failure, Seat};

/// Gives the orders of one battle.
pub(crate) trait Tactician: Send {
    /// A legal order for the side to move.
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command;

    /// The positions that it has searched so far.
    fn nodes(&self) -> u64 {
        0
    }
}

impl Tactician for Autopilot {
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        Autopilot::order(self, field, dice)
    }
}

/// Its commands depend only on its seat and what it sees, so it can join a resumed game at any point.
pub(super) struct Commander<T> {
    recruiter: Recruiter,
    tactician: T,
    seed: u64,
    plan: Option<ArmyPlan>,
}

impl<T: Tactician> Commander<T> {
    pub(super) fn new(recruiter: Recruiter, tactician: T, seat: Seat) -> Self {
        Self { recruiter, tactician, seed: seat.seed, plan: None }
    }
}

impl<T: Tactician> Bot for Commander<T> {
    fn nodes(&self) -> u64 {
        self.tactician.nodes()
    }

    #[inline]
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        Ok(match view.phase() {
            Phase::Battle => {
                let moment = u64::from(view.round() << 8 | view.orders_left());
                let mut dice = Dice::new(xxhash_rust::xxh3::xxh3_64_with_seed(&moment.to_le_bytes(), self.seed));
                self.tactician.order(view.field(), &mut dice)
            }
            Phase::LevelUp | Phase::Over => Command::Improve(Improvement::Crit),
            _ => {
                let plan = self.plan.get_or_insert_with(|| {
                    self.recruiter.plan_for(view.rules(), view.player(), derive_seed(self.seed, "army", 0))
                });
                plan.next_command(view)
            }
        })
    }
}
