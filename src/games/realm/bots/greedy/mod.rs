//! The strategy that does whatever is worth most just now: with bounties first, then at the castle, then with each
//! hero. It puts a price in gold on everything.

mod bounties;
mod castle;
mod heroes;
mod merit;
mod training;

use self::bounties::BountyPlanner;
use self::castle::{CastleDecision, CastlePlanner, HeroBudget};
use self::heroes::HeroPlanner;
use super::MapStrategy;
use super::settings::StrategySettings;
use crate::core::game::Dice;
use crate::games::battle::engine::{HeroId, RaceId};
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::rules::Resources;
use crate::games::realm::engine::{Command, Lord, Phase, View};

pub(super) struct GreedyStrategy {
    settings: StrategySettings,
    hero_planner: HeroPlanner,
    bounty_planner: BountyPlanner,
    /// Saves planning for the castle again while nothing has changed there.
    idle_castle: Option<IdleCastle>,
}

/// The last time that the castle had nothing to do.
struct IdleCastle {
    situation: CastleSituation,
    budget: HeroBudget,
}

/// All that can give the castle something new to do.
#[derive(PartialEq, Eq)]
struct CastleSituation {
    day: u32,
    stock: Resources,
    hero_count: usize,
    hero_at_home: Option<HeroIndex>,
}

impl CastleSituation {
    fn of(view: View<'_>) -> Self {
        let lord = view.lord();
        Self {
            day: view.day(),
            stock: lord.economy.stock,
            hero_count: lord.heroes.len(),
            hero_at_home: lord.heroes.index_on(view.castle().cell),
        }
    }
}

impl MapStrategy for GreedyStrategy {
    fn command(&mut self, view: View<'_>, dice: &mut Dice) -> Command {
        self.set_up(view, dice)
            .or_else(|| training::level_up(view, &self.settings))
            .or_else(|| training::train_all_morning(view, &self.settings))
            .or_else(|| self.ask_planners(view, dice))
            .or_else(|| {
                view.lord().heroes.iter().find_map(|hero| training::use_rest_of_day(view, &self.settings, hero))
            })
            .unwrap_or(Command::Pass)
    }

    /// Deciding again leaves the same plans. If someone else played the seat, they were never carried out.
    fn recall(&mut self, view: View<'_>, dice: &mut Dice, given: Command) {
        if self.command(view, dice) != given {
            *self = Self::new(self.settings.clone());
        }
    }
}

impl GreedyStrategy {
    pub(super) fn new(settings: StrategySettings) -> Self {
        Self {
            settings,
            hero_planner: HeroPlanner::default(),
            bounty_planner: BountyPlanner::default(),
            idle_castle: None,
        }
    }

    fn set_up(&self, view: View<'_>, dice: &mut Dice) -> Option<Command> {
        let rules = view.rules();
        match view.phase() {
            Phase::Race => {
                let playable: Vec<RaceId> = rules.playable_races().collect();
                self.settings.race.or(dice.pick(&playable).copied()).map(Command::Race)
            }
            Phase::Hero => {
                // These dice have the seed that drew the race. Skipping a roll keeps the class independent of it.
                dice.roll(1);
                let classes: Vec<HeroId> = rules.battle.heroes().collect();
                self.settings.hero_class.or(dice.pick(&classes).copied()).map(Command::Hero)
            }
            Phase::Attributes => training::spread_points(view, &self.settings),
            _ => None,
        }
    }

    fn ask_planners(&mut self, view: View<'_>, dice: &mut Dice) -> Option<Command> {
        let settings = &self.settings;
        if let Some(command) = self.bounty_planner.command(view, settings) {
            return Some(command);
        }
        let situation = CastleSituation::of(view);
        let budget = match self.idle_castle.take() {
            Some(idle) if idle.situation == situation => idle.budget,
            _ => match CastlePlanner::new(view, settings).decide() {
                CastleDecision::Command(command) => return Some(command),
                CastleDecision::Idle(budget) => budget,
            },
        };
        self.idle_castle = Some(IdleCastle { situation, budget });
        self.hero_planner.command(view, settings, &budget, dice)
    }
}

/// The hero that leads the army. The others are scouts, which explore and gather.
fn main_hero(lord: Lord<'_>) -> Option<HeroIndex> {
    lord.heroes.entries().min_by_key(|(_, hero)| hero.number).map(|(index, _)| index)
}

/// Today counts too.
fn days_left_in_week(view: View<'_>) -> i64 {
    i64::from(week_of(view.day()) * DAYS_IN_A_WEEK + 1 - view.day())
}

fn days_to_limit(view: View<'_>) -> i64 {
    view.rules().general.max_days - i64::from(view.day())
}

/// For an amount that is not negative.
fn hundredths_rounded_up(amount: i64) -> i64 {
    (amount + 99) / 100
}
