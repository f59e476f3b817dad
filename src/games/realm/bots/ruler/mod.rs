//! What the greedy and the expert strategy share. A ruler does whatever is worth most just now: with bounties first,
//! then at the castle, then with each hero. It puts a price in gold on everything, and its [`Advisor`] names the prices.

pub(super) mod advisor;
mod bounties;
pub(super) mod castle;
mod development;
pub(super) mod heroes;

use self::advisor::Advisor;
use self::bounties::BountyPlanner;
use self::castle::{CastleDecision, CastlePlanner, HeroBudget};
use self::development::HeroDevelopment;
use self::heroes::HeroPlanner;
use super::MapStrategy;
use super::settings::StrategySettings;
use crate::core::game::Dice;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::{HeroId, RaceId};
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::Resources;
use crate::games::realm::engine::{Command, Lord, Phase, View};

pub(super) struct Ruler<A> {
    settings: StrategySettings,
    advisor: A,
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

impl<A: Advisor + Default + Send> MapStrategy for Ruler<A> {
    fn command(&mut self, view: View<'_>, dice: &mut Dice) -> Command {
        self.advisor.observe(view, &self.settings);
        self.set_up(view, dice)
            .or_else(|| self.development(view).level_up())
            .or_else(|| self.development(view).train_before_travel())
            .or_else(|| self.ask_planners(view, dice))
            .or_else(|| self.development(view).use_rest_of_day())
            .or_else(|| self.advisor.evening_command(view, &self.settings))
            .unwrap_or(Command::Pass)
    }

    fn lets_hero_cast(&self, field: Field<'_>) -> bool {
        !self.settings.magic.is_barred() && self.advisor.is_worth_mana(field)
    }

    /// Deciding again leaves the same plans. If someone else played the seat, they were never carried out.
    fn recall(&mut self, view: View<'_>, dice: &mut Dice, given: Command) {
        if self.command(view, dice) != given {
            *self = Self::new(self.settings.clone());
        }
    }
}

impl<A: Advisor + Default> Ruler<A> {
    pub(super) fn new(settings: StrategySettings) -> Self {
        Self {
            settings,
            advisor: A::default(),
            hero_planner: HeroPlanner::default(),
            bounty_planner: BountyPlanner::default(),
            idle_castle: None,
        }
    }

    fn development<'a>(&'a self, view: View<'a>) -> HeroDevelopment<'a> {
        HeroDevelopment { view, settings: &self.settings, advisor: &self.advisor }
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
            Phase::Attributes => self.development(view).spread_points(),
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
            _ => match self.advisor.castle_decision(&CastlePlanner::new(view, settings)) {
                CastleDecision::Command(command) => return Some(command),
                CastleDecision::Idle(budget) => budget,
            },
        };
        self.idle_castle = Some(IdleCastle { situation, budget });
        self.hero_planner.command(view, settings, &self.advisor, &budget, dice)
    }
}

/// The hero that leads the army. The others are scouts, which explore and gather.
pub(super) fn main_hero(lord: Lord<'_>) -> Option<HeroIndex> {
    lord.heroes.entries().min_by_key(|(_, hero)| hero.number).map(|(index, _)| index)
}

/// Whether two cells are on one level, and at most so many steps apart.
pub(super) fn is_within(view: View<'_>, cell: CellId, other: CellId, steps: u32) -> bool {
    let [at, there] = [cell, other].map(|cell| view.grid().spot(cell));
    at.level == there.level && at.distance(there) <= steps
}

/// Today counts too.
pub(super) fn days_left_in_week(view: View<'_>) -> i64 {
    i64::from(week_of(view.day()) * DAYS_IN_A_WEEK + 1 - view.day())
}

pub(super) fn days_to_limit(view: View<'_>) -> i64 {
    view.rules().general.max_days - i64::from(view.day())
}

/// For an amount that is not negative.
pub(super) fn hundredths_rounded_up(amount: i64) -> i64 {
    (amount + 99) / 100
}
