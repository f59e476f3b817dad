//! An environment's battle as a game of its own.

use std::sync::Arc;

use super::{ForwardModel, LoadedRules};
use crate::core::error::Result;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Battle, Command, Improvement, Phase};
use crate::games::battle::environment::episode::Episode;
use crate::harness::bots::external::ForfeitCause;
use crate::harness::logs::transcript::Entry;

impl ForwardModel<Battle> {
    /// The battle as far as it has come, with its set-up. Once it is decided, the points are spent too.
    pub(in crate::python) fn of_episode(rules: Arc<LoadedRules<Battle>>, episode: &Episode) -> Result<Self> {
        let careers = episode.plans.each_ref().map(|plan| plan.career(&rules.ruleset.rules));
        let mut model = Self::between_guests(rules, episode.seed, careers)?;
        let entry = |command| Entry::Command(command, Vec::new());
        while let Some(command) = ArmyPlan::next_in_setup(episode.plans.each_ref(), &model.game) {
            model.play_entry(entry(command))?;
        }
        episode.orders.iter().try_for_each(|&order| model.play_entry(entry(order)))?;
        if let Some(cause) = &episode.forfeit {
            model.play_entry(Entry::Forfeit(ForfeitCause::IllegalCommand.with_detail(cause)))?;
        }
        while model.game.phase() == Phase::LevelUp {
            model.play_entry(entry(Command::Improve(Improvement::Crit)))?;
        }
        Ok(model)
    }
}
