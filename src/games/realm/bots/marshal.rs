//! A greedy ruler on the map: each hero goes for what is worth most for the way to it.

use std::collections::BTreeMap;

use super::atlas::{Atlas, Leg};
use super::errands;
use super::needs::Needs;
use super::prizes::{Appraiser, Prize};
use super::steward::Means;
use super::style::Style;
use super::trials::Trials;
use super::ways::Survey;
use crate::core::game::Dice;
use crate::games::realm::engine::calendar::week_of;
use crate::games::realm::engine::heroes::HeroNumber;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::{Command, View};

/// Added to every way, so that a trifle next door does not outweigh all else.
const SETTING_OUT: i64 = 700;
/// Finding nothing to do takes a search of the whole map, so a hero then rests for so many days.
const RESTING_DAYS: u32 = 3;
/// A hero's day ends after so many orders that take it nowhere, whatever an object would go on offering.
const MOST_ERRANDS: u32 = 20;

#[derive(Clone, Copy)]
struct Goal {
    cell: CellId,
    leg: Leg,
}

#[derive(Default)]
struct March {
    goal: Option<Goal>,
    /// The day, cell and movement of its last move. One that changed none of them has failed.
    last: (u32, CellId, i64),
    day: u32,
    errands: u32,
    is_done: bool,
    rests_until: u32,
    /// The objects that it has gone to this week. None is its goal twice in one.
    called_at: Vec<CellId>,
    /// The prizes that were much further than they looked. For some days no survey goes on just to find them.
    elusive: Vec<CellId>,
}

#[derive(Default)]
pub(super) struct Marshal {
    /// By the hero's number.
    marches: BTreeMap<HeroNumber, March>,
    dug: Vec<CellId>,
    trials: Trials,
    atlas: Atlas,
}

impl March {
    /// Takes note of the day, and of where its last move has led.
    fn update(&mut self, view: View<'_>, cell: CellId, movement: i64) {
        if self.day != view.day() {
            if week_of(self.day) != week_of(view.day()) {
                self.called_at.clear();
            }
            if view.day().is_multiple_of(RESTING_DAYS) {
                self.elusive.clear();
            }
            (self.day, self.errands, self.is_done) = (view.day(), 0, false);
        }
        let Some(goal) = self.goal else { return };
        let has_failed = self.last == (view.day(), cell, movement);
        let site = view.site(goal.leg.cell()).filter(|site| site.kind.is_some());
        let is_visited = site.is_some_and(|site| view.last_visit(site) >= Some(self.last.0.max(1)));
        if has_failed || is_visited || cell == goal.leg.cell() {
            self.called_at.extend(site.filter(|site| site.cell == goal.cell).map(|site| site.cell));
            self.errands += if has_failed { MOST_ERRANDS / 3 } else { 0 };
            self.goal = None;
        }
    }
}

impl Marshal {
    pub(super) fn command(&mut self, view: View<'_>, style: &Style, means: &Means, dice: &mut Dice) -> Option<Command> {
        view.lord().heroes.entries().find_map(|(index, hero)| {
            let march = self.marches.entry(hero.number).or_default();
            march.update(view, hero.cell, hero.movement);
            if march.is_done || march.errands >= MOST_ERRANDS {
                return None;
            }
            let mut march = std::mem::take(march);
            let command = self.lead(&Needs::new(view, style, means, index), &mut march, dice);
            match command {
                Some(Command::Move(..)) => march.last = (view.day(), hero.cell, hero.movement),
                Some(_) => (march.errands, march.last.2) = (march.errands + 1, -1),
                None => march.is_done = true,
            }
            self.marches.insert(hero.number, march);
            command
        })
    }

    fn lead(&mut self, needs: &Needs<'_>, march: &mut March, dice: &mut Dice) -> Option<Command> {
        let (view, hero, grid) = (needs.view, needs.hero, needs.view.grid());
        let holes = errands::holes(view, &self.dug);
        let appraiser = Appraiser::new(needs, &holes);
        if let Some(errand) = errands::lighten(needs)
            .or_else(|| errands::bless(needs))
            .or_else(|| errands::business(&appraiser, &mut self.trials, dice))
        {
            return Some(errand);
        }
        if holes.contains(&hero.cell) {
            // Digging takes a whole day, so it may have to wait for the morning.
            let dig = Some(Command::Dig(Some(grid.spot(hero.cell)))).filter(|&dig| view.accepts(dig));
            self.dug.extend((hero.movement >= hero.days_movement).then_some(hero.cell));
            return dig;
        }
        let is_resting = view.day() < march.rests_until && !appraiser.sees_rivals();
        if hero.movement < needs.rules.travel.native_cost || is_resting {
            return None;
        }
        let journey = |goal: Goal| Command::Move(grid.spot(hero.cell), grid.spot(goal.leg.cell()));
        let order = |goal: Goal| {
            let launch = (goal.leg == Leg::Launch(hero.cell)).then(|| errands::launch(needs)).flatten();
            launch.or(Some(journey(goal)).filter(|&order| view.accepts(order)))
        };
        let kept =
            march.goal.filter(|goal| !appraiser.sees_rivals() && self.is_still_wanted(&appraiser, goal.cell, dice));
        // A goal that only lacks today's movement stays.
        let is_out_of_breath = hero.hours_left() < 4;
        let command = match kept.map(order) {
            Some(command) if command.is_some() || is_out_of_breath => command,
            _ => {
                let (goal, longest_step) = self.choose_goal(&appraiser, march, dice);
                (march.goal, march.last.0) = (goal, view.day());
                march.rests_until = if goal.is_none() { view.day() + RESTING_DAYS } else { 0 };
                // The survey has just found a way there, so asking the game would only repeat it.
                let is_sure =
                    |goal: Goal| hero.movement >= longest_step && !hero.army.is_empty() && goal.leg.cell() != hero.cell;
                goal.and_then(|goal| if is_sure(goal) { Some(journey(goal)) } else { order(goal) })
            }
        }?;
        march.goal.and_then(|goal| errands::cast(needs, goal.cell)).or(Some(command))
    }

    /// Choosing again on every day of a long march would search the same map again and again.
    fn is_still_wanted(&mut self, appraiser: &Appraiser<'_>, goal: CellId, dice: &mut Dice) -> bool {
        let view = appraiser.needs.view;
        match appraiser.prize(goal) {
            Some(prize) => appraiser.judged(prize, &mut self.trials, dice) > 0,
            None => view.site(goal).is_none() && view.borders_unexplored(goal),
        }
    }

    /// Also returns the dearest step that there can be.
    fn choose_goal(&mut self, appraiser: &Appraiser<'_>, march: &mut March, dice: &mut Dice) -> (Option<Goal>, i64) {
        let (view, hero, grid) = (appraiser.needs.view, appraiser.needs.hero, appraiser.needs.view.grid());
        let seniors = view.lord().heroes.iter().filter(|other| other.number < hero.number);
        let taken: Vec<CellId> =
            seniors.filter_map(|other| Some(self.marches.get(&other.number)?.goal?.cell)).collect();
        let (here, step) = (grid.spot(hero.cell), view.rules().travel.native_cost);
        let appeal = |gold: i64, length: i64| 1000 * gold / (length + SETTING_OUT);
        // Each with the most that it may be worth, and its appeal as the crow flies.
        let mut prizes: Vec<(Prize, i64, i64)> = (appraiser.places())
            .filter(|cell| !taken.contains(cell) && !march.called_at.contains(cell))
            .filter_map(|cell| {
                let prize = appraiser.prize(cell)?;
                let gold = appraiser.hoped(prize, &self.trials);
                let is_sought = gold > 0 && (prize.is_vital || !march.elusive.contains(&cell));
                let length = step * i64::from(here.distance(grid.spot(cell)));
                (gold > 0).then(|| (prize, gold, if is_sought { appeal(gold, length) } else { 0 }))
            })
            .collect();
        let (is_in_field, exploring) =
            (prizes.iter().any(|prize| view.site(prize.0.cell).is_none()), appraiser.most_for_exploring());
        let (mut best, mut goal, mut limit) = (0, None, i64::MAX);
        let mut survey = Survey::new(&mut self.atlas, appraiser);
        while let Some(way) = survey.next(&mut self.trials, dice).filter(|way| way.length <= limit) {
            let (cell, is_site) = (way.cell, view.site(way.cell).is_some());
            let place = (is_site || is_in_field).then(|| prizes.iter().position(|prize| prize.0.cell == cell));
            let prize = place.flatten().map(|place| prizes.swap_remove(place));
            let gold = match prize {
                Some((prize, most, _)) if appeal(most - way.toll, way.length) > best => {
                    appraiser.judged(prize, &mut self.trials, dice)
                }
                None if !is_site && view.borders_unexplored(cell) && appraiser.is_clear(cell) => {
                    appraiser.exploring(cell)
                }
                None => continue,
                _ => 0,
            };
            let is_better = appeal(gold - way.toll, way.length) > best;
            if is_better {
                (best, goal) = (appeal(gold - way.toll, way.length), Some(Goal { cell, leg: way.first_leg() }));
            }
            if goal.is_some() && (is_better || prize.is_some()) {
                // The longest way on which anything could still do better.
                let hopeful = prizes.iter().filter(|prize| prize.2 > best).map(|prize| prize.1);
                limit = 1000 * hopeful.fold(exploring, i64::max) / best - SETTING_OUT;
            }
        }
        march.elusive.extend(prizes.iter().filter(|prize| prize.2 > best).map(|prize| prize.0.cell));
        (goal, survey.longest_step())
    }
}
