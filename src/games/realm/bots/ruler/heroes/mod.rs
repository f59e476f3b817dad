//! A ruler on the map: each hero goes for what is worth most for the length of the way to it.

mod destinations;
mod forecasts;
mod goal_search;
mod itinerary;
mod itinerary_search;
mod local_actions;
mod spells;
mod trades;
mod values;
mod visit_value;

use std::collections::BTreeMap;

use self::destinations::DestinationAppraiser;
pub(crate) use self::destinations::THREAT_DISTANCE;
use self::forecasts::ForecastCache;
use self::goal_search::{GoalSearch, HeroGoal};
use self::itinerary::{ItineraryQueue, Leg};
use self::itinerary_search::ItinerarySearch;
pub(crate) use self::values::HeroValues;
use super::advisor::Advisor;
use super::castle::HeroBudget;
use crate::core::game::Dice;
use crate::games::realm::bots::settings::StrategySettings;
use crate::games::realm::engine::calendar::week_of;
use crate::games::realm::engine::heroes::{Hero, HeroNumber};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::{Command, View};

/// Finding nothing to do takes a search of the whole map, so a hero then rests for this many days.
const RESTING_DAYS: u32 = 3;
/// The destinations that proved far away get another chance once in this many days.
const DAYS_TO_FORGET_DETOURS: u32 = 3;
/// A hero's day ends after this many commands that take it nowhere, whatever an object would go on offering.
const MOST_COMMANDS_IN_PLACE: u32 = 20;
/// A move that goes nowhere counts as this many of those.
const FAILED_MOVE_PENALTY: u32 = 6;
/// With fewer hours left, a hero that cannot move towards its goal waits for tomorrow and seeks no other.
const LEAST_HOURS_TO_REPLAN: i64 = 4;

#[derive(Default)]
pub(super) struct HeroPlanner {
    agendas: BTreeMap<HeroNumber, HeroAgenda>,
    /// Where the heroes have dug for the buried artifact.
    dug_cells: Vec<CellId>,
    forecasts: ForecastCache,
    /// Kept only so that each search reuses its memory.
    queue: ItineraryQueue,
}

/// What the planner remembers about one hero between commands.
#[derive(Default)]
struct HeroAgenda {
    goal: Option<HeroGoal>,
    last_move: MoveStart,
    /// The day that `commands_in_place` and `is_done_for_today` are about.
    day: u32,
    commands_in_place: u32,
    is_done_for_today: bool,
    rests_until_day: u32,
    /// No object is the hero's goal twice in a week.
    visited_this_week: Vec<CellId>,
    /// The destinations that were much further than they looked. No search goes on just to find them.
    detours: Vec<CellId>,
}

/// How a hero stood before a move. If it stands the same afterwards, the move has failed.
#[derive(Default, PartialEq, Eq)]
struct MoveStart {
    /// Choosing a goal also sets this, so that earlier visits do not count as reaching it.
    day: u32,
    cell: CellId,
    /// `None` once another command has followed the move.
    movement: Option<i64>,
}

impl MoveStart {
    fn of(view: View<'_>, hero: &Hero) -> Self {
        Self { day: view.day(), cell: hero.cell, movement: Some(hero.movement) }
    }
}

impl HeroAgenda {
    fn begin_day(&mut self, day: u32) {
        if week_of(self.day) != week_of(day) {
            self.visited_this_week.clear();
        }
        if day.is_multiple_of(DAYS_TO_FORGET_DETOURS) {
            self.detours.clear();
        }
        self.day = day;
        self.commands_in_place = 0;
        self.is_done_for_today = false;
    }

    /// Drops the goal once its first leg is finished or has failed.
    fn review_goal(&mut self, view: View<'_>, hero: &Hero) {
        let Some(goal) = self.goal else { return };
        let leg_end = goal.first_leg.cell();
        let has_failed = self.last_move == MoveStart::of(view, hero);
        let object = view.site(leg_end).filter(|site| site.kind.is_some());
        let has_visited = object.is_some_and(|site| view.last_visit(site) >= Some(self.last_move.day.max(1)));
        if !(has_failed || has_visited || hero.cell == leg_end) {
            return;
        }
        if object.is_some_and(|site| site.cell == goal.cell) {
            self.visited_this_week.push(goal.cell);
        }
        if has_failed {
            self.commands_in_place += FAILED_MOVE_PENALTY;
        }
        self.goal = None;
    }

    fn record(&mut self, view: View<'_>, hero: &Hero, command: Option<Command>) {
        match command {
            Some(Command::Move(..)) => self.last_move = MoveStart::of(view, hero),
            Some(_) => {
                self.commands_in_place += 1;
                self.last_move.movement = None;
            }
            None => self.is_done_for_today = true,
        }
    }
}

impl HeroPlanner {
    /// The next command of the first hero that has something left to do today.
    pub(super) fn command(
        &mut self,
        view: View<'_>,
        settings: &StrategySettings,
        advisor: &dyn Advisor,
        budget: &HeroBudget,
        dice: &mut Dice,
    ) -> Option<Command> {
        for (index, hero) in view.lord().heroes.entries() {
            let agenda = self.agendas.entry(hero.number).or_default();
            if agenda.day != view.day() {
                agenda.begin_day(view.day());
            }
            agenda.review_goal(view, hero);
            if agenda.is_done_for_today || agenda.commands_in_place >= MOST_COMMANDS_IN_PLACE {
                continue;
            }
            // Taken out, since planning also reads the agendas of the other heroes.
            let mut agenda = std::mem::take(agenda);
            let command =
                self.command_hero(&HeroValues::new(view, settings, advisor, budget, index), &mut agenda, dice);
            agenda.record(view, hero, command);
            self.agendas.insert(hero.number, agenda);
            if command.is_some() {
                return command;
            }
        }
        None
    }

    fn command_hero(&mut self, values: &HeroValues<'_>, agenda: &mut HeroAgenda, dice: &mut Dice) -> Option<Command> {
        let view = values.view;
        let hero = values.hero;
        let cells_to_dig = local_actions::cells_to_dig(view, &self.dug_cells);
        let appraiser = DestinationAppraiser::new(values, &cells_to_dig);
        let local_action = local_actions::lighten_pack(values)
            .or_else(|| spells::support_adventurer(values))
            .or_else(|| local_actions::use_site(&appraiser, &mut self.forecasts, dice));
        if local_action.is_some() {
            return local_action;
        }
        if cells_to_dig.contains(&hero.cell) {
            return self.dig(values);
        }
        let is_resting = view.day() < agenda.rests_until_day && !appraiser.sees_rivals();
        if hero.movement < values.rules.travel.native_cost || is_resting {
            return None;
        }
        let travel = self.travel(&appraiser, agenda, dice)?;
        let spell = agenda.goal.and_then(|goal| spells::cast_before_travel(values, goal.cell));
        Some(spell.unwrap_or(travel))
    }

    fn dig(&mut self, values: &HeroValues<'_>) -> Option<Command> {
        let hero = values.hero;
        // Digging takes a whole day, so it may have to wait for the morning.
        if hero.movement >= hero.days_movement {
            self.dug_cells.push(hero.cell);
        }
        values.if_legal(Command::Dig(values.hero_spot()))
    }

    /// The next command towards the hero's goal, which is chosen anew if need be.
    fn travel(
        &mut self,
        appraiser: &DestinationAppraiser<'_>,
        agenda: &mut HeroAgenda,
        dice: &mut Dice,
    ) -> Option<Command> {
        let values = appraiser.values;
        let hero = values.hero;
        // Choosing on every day of a long journey would search the same map again and again.
        if let Some(goal) = agenda.goal
            && !appraiser.sees_rivals()
            && self.is_still_wanted(appraiser, goal.cell, dice)
        {
            let command = checked_command_for(values, goal.first_leg);
            if command.is_some() || hero.hours_left() < LEAST_HOURS_TO_REPLAN {
                return command;
            }
        }
        let claimed = self.goals_of_older_heroes(values);
        let goal_search = GoalSearch::new(appraiser, agenda, &claimed, &self.forecasts);
        let mut itineraries = ItinerarySearch::new(&mut self.queue, appraiser);
        agenda.goal = goal_search.run(&mut itineraries, &mut agenda.detours, &mut self.forecasts, dice);
        agenda.last_move.day = values.view.day();
        agenda.rests_until_day = if agenda.goal.is_none() { values.view.day() + RESTING_DAYS } else { 0 };
        let leg = agenda.goal?.first_leg;
        // The search has just found a path, so checking a move that can surely begin would only repeat it.
        let can_surely_begin =
            hero.movement >= itineraries.longest_step() && !hero.army.is_empty() && leg.cell() != hero.cell;
        if can_surely_begin { Some(move_along(values, leg)) } else { checked_command_for(values, leg) }
    }

    fn is_still_wanted(&mut self, appraiser: &DestinationAppraiser<'_>, goal: CellId, dice: &mut Dice) -> bool {
        let view = appraiser.values.view;
        match appraiser.destination(goal) {
            Some(destination) => appraiser.net_worth(destination, &mut self.forecasts, dice) > 0,
            None => view.site(goal).is_none() && view.borders_unexplored(goal),
        }
    }

    fn goals_of_older_heroes(&self, values: &HeroValues<'_>) -> Vec<CellId> {
        let older = values.view.lord().heroes.iter().filter(|other| other.number < values.hero.number);
        older.filter_map(|other| self.agendas.get(&other.number)?.goal).map(|goal| goal.cell).collect()
    }
}

fn move_along(values: &HeroValues<'_>, leg: Leg) -> Command {
    let grid = values.view.grid();
    Command::Move(grid.spot(values.hero.cell), grid.spot(leg.cell()))
}

/// The command that carries a leg on, if the game accepts one.
fn checked_command_for(values: &HeroValues<'_>, leg: Leg) -> Option<Command> {
    let launch = if leg == Leg::Launch(values.hero.cell) { local_actions::launch_boat(values) } else { None };
    launch.or_else(|| values.if_legal(move_along(values, leg)))
}
