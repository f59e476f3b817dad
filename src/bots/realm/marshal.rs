//! A greedy ruler on the map: each hero goes for what is worth most for the way to it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::prizes::{Appraiser, Prize};
use super::style::Style;
use crate::game::Dice;
use crate::realm::lord::UNEXPLORED;
use crate::realm::path::{Chart, Search};
use crate::realm::{Command, View};

/// Added to every way, so that a trifle next door does not outweigh all else.
const SETTING_OUT: i64 = 700;
/// A gate that led to nothing is not tried again for so many days.
const GATE_DAYS: u32 = 5;
/// Finding nothing to do takes a search of the whole map, so a hero then rests for so many days.
const RESTING_DAYS: u32 = 3;

#[derive(Clone, Copy, Default)]
struct March {
    goal: Option<usize>,
    /// The day, cell and movement of its last order. An order that changed none of them is not repeated.
    last: (u32, usize, i64),
    rests_until: u32,
}

#[derive(Default)]
pub(super) struct Marshal {
    /// By the hero's number.
    marches: BTreeMap<u32, March>,
    /// For each gate's cell, the day when a hero last came out of it.
    emerged: BTreeMap<usize, u32>,
    search: Search,
}

/// Choosing again on every day of a long march would search the same map again and again.
fn is_still_wanted(view: View<'_>, appraiser: &Appraiser<'_>, from: usize, goal: usize, dice: &mut Dice) -> bool {
    match view.site(goal).map(|site| site.kind.is_some_and(|kind| view.laws().objects[kind].is_passage)) {
        Some(true) => goal != from && view.grid().opposite(goal) != Some(from),
        Some(false) => appraiser.prize(goal).is_some_and(|prize| appraiser.judged(prize, dice) > 0),
        None => goal != from && view.borders_unexplored(goal),
    }
}

impl Marshal {
    pub(super) fn command(&mut self, view: View<'_>, style: &Style, dice: &mut Dice) -> Option<Command> {
        (0..view.lord().heroes.len()).find_map(|index| self.march(view, style, index, dice))
    }

    fn march(&mut self, view: View<'_>, style: &Style, index: usize, dice: &mut Dice) -> Option<Command> {
        let (hero, grid) = (&view.lord().heroes[index], view.grid());
        let (march, now) =
            (self.marches.get(&hero.number).copied().unwrap_or_default(), (view.day(), hero.cell, hero.movement));
        let is_spent = hero.movement < view.laws().travel.native_cost;
        if is_spent || march.last == now {
            return None;
        }
        if march.goal.and_then(|goal| grid.opposite(goal)) == Some(hero.cell) {
            self.emerged.insert(hero.cell, view.day());
        }
        let appraiser = Appraiser::new(view, style, index);
        if view.day() < march.rests_until && !appraiser.sees_rivals() {
            return None;
        }
        let kept = march
            .goal
            .filter(|&goal| !appraiser.sees_rivals() && is_still_wanted(view, &appraiser, hero.cell, goal, dice));
        let journey = |goal: usize| Command::Move(grid.spot(hero.cell), grid.spot(goal));
        let order = |goal: usize| Some(journey(goal)).filter(|&order| view.accepts(order));
        // A goal that only lacks today's movement stays.
        let is_out_of_breath = hero.hours_left() < 4;
        let (goal, command) = match kept.map(order) {
            Some(command) if command.is_some() || is_out_of_breath => (kept, command),
            _ => {
                let chart = view.chart(hero);
                let goal = self.choose_goal(view, &appraiser, &chart, index, dice);
                // The search has just found a way there, so asking the game would only repeat it.
                let is_sure = hero.movement >= chart.longest_step() && !hero.army.is_empty();
                (goal, if is_sure { goal.map(journey) } else { goal.and_then(order) })
            }
        };
        let rests_until = if goal.is_none() { view.day() + RESTING_DAYS } else { 0 };
        self.marches.insert(hero.number, March { goal, last: now, rests_until });
        command
    }

    /// A gate is worth the best prize beyond it, as the crow flies, or a first look.
    fn add_gates(
        &self,
        view: View<'_>,
        appraiser: &Appraiser<'_>,
        index: usize,
        prizes: &mut Vec<Prize>,
        dice: &mut Dice,
    ) {
        let (grid, laws) = (view.grid(), view.laws());
        let level = grid.spot(view.lord().heroes[index].cell).level;
        let mut beyond: Vec<Prize> = prizes.extract_if(.., |prize| grid.spot(prize.cell).level != level).collect();
        beyond.sort_by_key(|prize| -prize.gold);
        let gates = view.sites().filter(|site| {
            site.kind.is_some_and(|kind| laws.objects[kind].is_passage) && grid.spot(site.cell).level == level
        });
        let is_fresh = |cell: usize| self.emerged.get(&cell).is_none_or(|&day| day + GATE_DAYS <= view.day());
        let mut best_beyond = None;
        for gate in gates.filter(|gate| {
            !gate.is_defended_against(view.side()) && view.lord().hero_on(gate.cell).is_none_or(|other| other == index)
        }) {
            let Some(exit) = grid.opposite(gate.cell) else { continue };
            let best = *best_beyond.get_or_insert_with(|| {
                beyond
                    .iter()
                    .take(3)
                    .map(|&prize| (appraiser.judged(prize, dice), prize.cell))
                    .max()
                    .filter(|best| best.0 > 0)
            });
            let onward =
                best.map_or(0, |(gold, cell)| gold * 10 / (15 + i64::from(grid.spot(cell).distance(grid.spot(exit)))));
            let first_look = if view.lord().known[exit] == UNEXPLORED { 600 } else { 0 };
            // Whoever has nothing left to do below comes up again.
            let gold = if is_fresh(gate.cell) { onward.max(first_look) } else { 0 }.max(i64::from(level) * 20);
            prizes.extend((gold > 0).then(|| Prize::free(gate.cell, gold)));
        }
    }

    fn choose_goal(
        &mut self,
        view: View<'_>,
        appraiser: &Appraiser<'_>,
        chart: &Chart<'_>,
        index: usize,
        dice: &mut Dice,
    ) -> Option<usize> {
        let (hero, grid) = (&view.lord().heroes[index], view.grid());
        let (here, mut prizes) = (grid.spot(hero.cell), appraiser.prizes());
        self.add_gates(view, appraiser, index, &mut prizes, dice);
        let is_taken = |cell: usize| {
            view.lord().heroes.iter().any(|other| {
                other.number < hero.number
                    && self.marches.get(&other.number).is_some_and(|march| march.goal == Some(cell))
            })
        };
        prizes.retain(|prize| !is_taken(prize.cell));
        let appeal = |gold: i64, way: i64| 1000 * gold / (way + SETTING_OUT);
        let step = view.laws().travel.native_cost;
        // The longest way on which anything could still beat an appeal.
        let reach = |prizes: &[Prize], best: i64| {
            let hopeful = prizes
                .iter()
                .filter(|prize| appeal(prize.gold, step * i64::from(here.distance(grid.spot(prize.cell)))) > best);
            1000 * hopeful.map(|prize| prize.gold).fold(appraiser.most_for_exploring(), i64::max) / best.max(1)
                - SETTING_OUT
        };
        let (mut best, mut goal, mut limit) = (0, None, i64::MAX);
        chart.spread(&mut self.search, hero.cell, |cell, way| {
            let (way, mut gold) = (i64::from(way), 0);
            if way > limit {
                return ControlFlow::Break(());
            }
            let may_be_prize = view.site(cell).is_some() || appraiser.sees_rivals();
            let place = may_be_prize.then(|| prizes.iter().position(|prize| prize.cell == cell));
            let prize = place.flatten().map(|place| prizes.swap_remove(place));
            if let Some(prize) = prize.filter(|prize| appeal(prize.gold, way) > best) {
                gold = appraiser.judged(prize, dice);
            } else if cell != hero.cell
                && view.borders_unexplored(cell)
                && view.site(cell).is_none()
                && appraiser.is_clear(cell)
            {
                gold = appraiser.exploring(cell);
            }
            let is_better = appeal(gold, way) > best;
            if is_better {
                (best, goal) = (appeal(gold, way), Some(cell));
            }
            if goal.is_some() && (is_better || prize.is_some()) {
                limit = reach(&prizes, best);
            }
            ControlFlow::Continue(())
        });
        goal
    }
}
