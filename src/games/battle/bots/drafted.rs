//! A bot whose set-up is made for it, so that only its tactics count.

use super::army::{ArmyPlan, ArmyPlanner};
use crate::core::game::{Outcome, derive_seed};
use crate::games::battle::engine::{Command, Event, Phase, View};
use crate::harness::bots::{Bot, Failure};

pub(crate) struct DraftedBot {
    bot: Box<dyn Bot>,
    game_seed: u64,
    plan: Option<ArmyPlan>,
}

impl DraftedBot {
    /// The army comes from the game's seed, so both seats get the same one.
    pub(crate) fn new(bot: Box<dyn Bot>, game_seed: u64) -> Self {
        Self { bot, game_seed, plan: None }
    }

    pub(crate) fn with_plan(bot: Box<dyn Bot>, plan: ArmyPlan) -> Self {
        Self { bot, game_seed: 0, plan: Some(plan) }
    }
}

impl Bot for DraftedBot {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        if view.phase() >= Phase::Battle {
            return self.bot.decide(view);
        }
        let draw =
            || ArmyPlanner::default().plan_for(view.rules(), view.player(), derive_seed(self.game_seed, "draft", 0));
        Ok(self.plan.get_or_insert_with(draw).next_command(view))
    }

    fn observes(&self) -> bool {
        self.bot.observes()
    }

    fn observe(&mut self, event: Event) {
        self.bot.observe(event);
    }

    fn take_note(&mut self) -> Option<String> {
        self.bot.take_note()
    }

    fn forfeited(&mut self) -> String {
        self.bot.forfeited()
    }

    fn nodes(&self) -> u64 {
        self.bot.nodes()
    }

    fn finish(&mut self, outcome: Outcome) {
        self.bot.finish(outcome);
    }
}
