//! The battle as bots and tournaments see it.

use serde::Serialize;

use super::bots::drafted::DraftedBot;
use super::engine::{Battle, Career, Command, Event, Improvement, Phase, Rules, View, json};
use super::statistics::BattleStatistics;
use crate::core::game::Side;
use crate::harness::bots::Handicap;
use crate::harness::{Contest, SetupWrapper};

impl Contest for Battle {
    type Statistics = BattleStatistics;

    const SAME_SETUP: Option<SetupWrapper<Self>> = Some(|bot, seed| Box::new(DraftedBot::new(bot, seed)));

    fn round_number(&self) -> u32 {
        self.round()
    }

    fn offered_commands(view: View<'_>) -> Vec<Command> {
        view.legal_commands()
    }

    fn view_json(view: Self::View<'_>) -> impl Serialize {
        view.json()
    }

    fn event_json(rules: &Rules, event: Event) -> impl Serialize {
        json::event(rules, event)
    }

    fn accepts(view: View<'_>, command: Command) -> bool {
        view.check(command).is_some_and(|verdict| verdict.is_ok())
    }

    fn reveals(event: Event, side: Side) -> bool {
        event.secret_of().is_none_or(|owner| owner == side)
    }

    #[inline]
    fn in_setup(&self) -> bool {
        self.phase() < Phase::Battle
    }

    fn career_with(rules: &Rules, handicap: Handicap) -> Option<Career> {
        let mut career = Career::new(rules);
        career.gold = handicap.gold.unwrap_or(career.gold);
        let levels_gained = handicap.level.map_or(0, |level| level.saturating_sub(1));
        // The levels go to the two improvements in turn.
        for improvement in [Improvement::Crit, Improvement::Mana].into_iter().cycle().take(levels_gained as usize) {
            career.level_up(rules.progress());
            career.improve(improvement);
        }
        Some(career)
    }

    fn career_fault(rules: &Rules, career: &Career) -> Option<String> {
        let least = rules.races().map(|race| rules.least_price(race)).min()?;
        (career.gold < least).then(|| format!("{} gold buys nothing; the cheapest creature costs {least}", career.gold))
    }
}
