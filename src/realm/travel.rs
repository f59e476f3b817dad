//! A hero's journey: step by step, until its goal, the end of its movement, or something in the way.

use super::event::OnEvent;
use super::map::Spot;
use super::path::Chart;
use super::rules::Laws;
use super::state::require;
use super::world::World;
use super::{Event, Refusal};
use crate::game::{Dice, Side};

impl World {
    /// Whether a hero of `side` that entered the cell would have to fight, or take a castle.
    pub(crate) fn is_hostile(&self, side: Side, cell: usize) -> bool {
        self.lords[side.other()].hero_on(cell).is_some()
            || cell == self.castle(side.other()).cell
            || self.site(cell).is_some_and(|site| site.is_defended_against(side))
    }

    /// Returns the hero and its route, from the end back. A move to its own cell visits that again.
    pub(super) fn check_journey(&self, side: Side, from: Spot, to: Spot) -> Result<(usize, Vec<usize>), Refusal> {
        let (index, grid) = (self.own_hero(side, Some(from))?, self.grid);
        let (lord, hero) = (&self.lords[side], &self.lords[side].heroes[index]);
        let goal = grid.cell(to).ok_or_else(|| {
            Refusal(format!("{to} is off the map, which runs from 0 0 to {} {}", grid.width - 1, grid.height - 1))
        })?;
        let chart = Chart::new(self, side, hero);
        if let Some(terrain) = super::map::terrain_id(lord.known[goal]).filter(|_| chart.step(goal, goal).is_none()) {
            return Err(Refusal(format!("{to} is {}, which cannot be walked", self.laws().terrains.name(terrain))));
        }
        let route = if goal == hero.cell {
            require!(self.site(goal).is_some(), "the hero is already there");
            vec![goal]
        } else {
            require!(
                lord.hero_on(goal).is_none(),
                "another of your heroes stands at {to}; go beside it to Give troops"
            );
            chart.route(hero.cell, goal).ok_or_else(|| Refusal(format!("no way leads from {from} to {to}")))?
        };
        let step = route.last().and_then(|&first| chart.step(hero.cell, first)).unwrap_or(0);
        require!(
            i64::from(step) <= hero.movement,
            "the next step costs {step} movement points, and the hero has {} left",
            hero.movement
        );
        let is_unarmed = hero.army.is_empty() && route.len() == 1 && self.is_hostile(side, goal);
        require!(!is_unarmed, "a hero without an army cannot attack");
        Ok((index, route))
    }

    pub(super) fn travel(
        &mut self,
        laws: &Laws,
        side: Side,
        index: usize,
        mut route: Vec<usize>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (start, goal) = (self.lords[side].heroes[index].cell, route[0]);
        self.lords[side].current_hero = self.lords[side].heroes[index].number;
        // What comes into sight on the way is not attacked unasked.
        let chart = Chart::new(self, side, &self.lords[side].heroes[index]);
        let hides_rival = self.lords[side.other()].hero_on(goal).is_some() && !chart.holds_hero(goal);
        let (costs, was_in_sight) = (chart.costs, chart.is_end(goal) && !hides_rival);
        let sight = self.lords[side].figures(laws, &self.lords[side].heroes[index]).sight(laws);
        let mut is_attack = false;
        let has_arrived = loop {
            let (hero, Some(next)) = (&self.lords[side].heroes[index], route.pop()) else { break true };
            let is_diagonal = next != hero.cell && !self.grid.around(hero.cell)[..4].contains(&next);
            let step = i64::from(costs[usize::from(self.map.terrain[next])][usize::from(is_diagonal)]);
            let is_barred =
                self.hero_at(next).is_some() || self.site(next).is_some_and(|site| site.bars_way(laws, side));
            if step == 0 || (is_barred && next != goal) {
                let detour = Some(Chart::new(self, side, hero))
                    .filter(|_| next != goal)
                    .and_then(|chart| chart.route(hero.cell, goal));
                match detour.filter(|detour| detour.last() != Some(&next)) {
                    Some(detour) => route = detour,
                    None => break false,
                }
                continue;
            }
            let is_hostile = next == goal && self.is_hostile(side, goal);
            if step > hero.movement || (is_hostile && (hero.army.is_empty() || !was_in_sight)) {
                break false;
            }
            self.lords[side].heroes[index].movement -= step;
            if is_hostile {
                is_attack = true;
                break false;
            }
            self.lords[side].heroes[index].cell = next;
            self.reveal(side, next, sight);
        };
        let [from, to] = [start, self.lords[side].heroes[index].cell].map(|cell| self.grid.spot(cell));
        if from != to {
            on_event(Event::Travelled { side, from, to });
        }
        if is_attack {
            self.attack(laws, side, index, goal, dice, on_event);
        } else if let Some(far_end) = self.gate_to_force(laws, side, index).filter(|_| start == goal) {
            self.reveal(side, far_end, 1);
            self.attack(laws, side, index, far_end, dice, on_event);
        } else if has_arrived {
            self.visit(laws, side, index, dice, on_event);
        }
    }

    /// The far end of the gate that a hero stands on, if it must be fought for. Whoever stood there could
    /// otherwise shut the gate for ever.
    fn gate_to_force(&self, laws: &Laws, side: Side, index: usize) -> Option<usize> {
        let hero = &self.lords[side].heroes[index];
        let may_force = laws.objects[self.site(hero.cell)?.kind?].is_passage && !hero.army.is_empty();
        self.grid.opposite(hero.cell).filter(|&far_end| may_force && self.is_hostile(side, far_end))
    }
}
