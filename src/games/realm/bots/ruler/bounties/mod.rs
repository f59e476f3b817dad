//! A ruler's bounties: each morning it posts every one that is worth more than its takers would ask.

mod morning_plan;
mod opportunities;
mod scouting;

use self::morning_plan::MorningPlan;
use self::opportunities::RaidThreats;
use self::scouting::ScoutingTargets;
use super::castle::CastlePlanner;
use crate::games::realm::bots::policy::Policy;
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::{Command, View};

#[derive(Default)]
pub(super) struct BountyPlanner {
    planned_day: u32,
    /// The day's commands that are still to give.
    pending: std::vec::IntoIter<Command>,
    scouting_targets: Option<ScoutingTargets>,
}

impl BountyPlanner {
    pub(super) fn command(&mut self, view: View<'_>, settings: &StrategySettings) -> Option<Command> {
        if self.planned_day != view.day() && !settings.bounties.is_barred() && view.rules().simulation.is_on {
            self.planned_day = view.day();
            let gold = CastlePlanner::new(view, settings).budget().gold;
            self.pending = self.plan_day(view, gold, settings.bounties == Policy::Extreme).into_iter();
        }
        self.pending.find(|&command| view.accepts(command))
    }

    fn plan_day(&mut self, view: View<'_>, gold: i64, overpays: bool) -> Vec<Command> {
        let threats = RaidThreats::new(view);
        let mut plan = MorningPlan::new(view, gold, overpays);
        for opportunity in threats.opportunities() {
            plan.pursue(opportunity);
        }
        let targets = self.scouting_targets.get_or_insert_with(|| ScoutingTargets::new(view));
        targets.update(view);
        let mut flags = plan.kept_explore_flags();
        for scout in plan.unemployed_adventurers() {
            if let Some(opportunity) = targets.best_for(view, &threats, scout, &flags)
                && let Some(flag) = plan.post(opportunity, Some(scout))
            {
                targets.remove(opportunity.target);
                flags.push(flag);
            }
        }
        plan.into_commands()
    }
}
