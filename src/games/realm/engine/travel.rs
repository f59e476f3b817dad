//! A hero's journey: step by step, until its goal, the end of its movement, or something in the way.

use super::event::{OnEvent, Welcome};
use super::map::Spot;
use super::path::Chart;
use super::rules::{Object, PublicRules};
use super::state::require;
use super::world::World;
use super::{Event, Refusal};
use crate::core::game::{Dice, Side};

/// How a walk ends.
enum Halt {
    Short,
    /// By the barrier of this number.
    TurnedAway(usize),
    Attacks,
    Arrives,
}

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
            let fault = if self.rules().terrains[terrain].sail.is_some() {
                "which takes a boat"
            } else {
                "which cannot be walked"
            };
            return Err(Refusal(format!("{to} is {}, {fault}", self.rules().terrains.name(terrain))));
        }
        let route = if goal == hero.cell {
            require!(self.site(goal).is_some(), "the hero is already there");
            let is_castle = goal == self.castle(side).cell;
            require!(is_castle || hero.came_from.is_some(), "a new hero must leave this place before it can visit it");
            vec![goal]
        } else {
            require!(
                lord.hero_on(goal).is_none(),
                "another of your heroes stands at {to}; go beside it to Give troops"
            );
            require!(!chart.holds_hero(goal) || !self.is_sheltered(goal), "the hero at {to} is in a sanctuary");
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
        rules: &PublicRules,
        side: Side,
        index: usize,
        route: Vec<usize>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (start, goal) = (self.lords[side].heroes[index].cell, route[0]);
        self.lords[side].current_hero = self.lords[side].heroes[index].number;
        let ground = self.ground_site(start);
        let halt = self.walk(rules, side, index, route, on_event);
        let end = self.lords[side].heroes[index].cell;
        if start != end {
            on_event(Event::Travelled { side, from: self.grid.spot(start), to: self.grid.spot(end) });
        }
        if let Some(site) = self
            .ground_site(end)
            .filter(|&site| Some(site) != ground && !self.sites[site].is(rules, Object::can_be_visited))
        {
            self.greet(side, site, Welcome::Given, on_event);
        }
        match (halt, self.gate_to_force(rules, side, index).filter(|_| start == goal)) {
            (Halt::Short, _) => {}
            (Halt::TurnedAway(site), _) => self.greet(side, site, Welcome::Denied, on_event),
            (Halt::Attacks, _) => self.attack(rules, side, index, goal, dice, on_event),
            (Halt::Arrives, Some(far_end)) => {
                self.reveal(side, far_end, 1);
                self.attack(rules, side, index, far_end, dice, on_event);
            }
            (Halt::Arrives, None) => self.visit(rules, side, index, dice, on_event),
        }
    }

    fn walk(
        &mut self,
        rules: &PublicRules,
        side: Side,
        index: usize,
        mut route: Vec<usize>,
        on_event: OnEvent<'_>,
    ) -> Halt {
        let (hero, goal) = (&self.lords[side].heroes[index], route[0]);
        if goal == hero.cell {
            let step = Chart::new(self, side, hero).step(goal, goal).unwrap_or(0);
            self.lords[side].heroes[index].movement -= i64::from(step);
            return Halt::Arrives;
        }
        // What comes into sight on the way is not attacked unasked.
        let (chart, sight) = (Chart::new(self, side, hero), self.lords[side].figures(rules, hero).sight(rules));
        let was_in_sight =
            chart.is_end(goal) && (chart.holds_hero(goal) || self.lords[side.other()].hero_on(goal).is_none());
        let mut gait = chart.gait;
        while let Some(next) = route.pop() {
            let (hero, site) = (&self.lords[side].heroes[index], self.site_index(next));
            let step = gait.step(self.grid, hero.cell, next, self.map.terrain[next]).map(i64::from);
            let is_shore = self.is_water(next) != hero.is_afloat;
            let bars = |site: usize| self.sites[site].bars_way(rules, side) && !gait.gates.contains(&next);
            let is_barred = is_shore || self.hero_at(next).is_some() || site.is_some_and(bars);
            let Some(step) = step.filter(|_| !is_barred || next == goal) else {
                let chart = Chart::new(self, side, hero);
                match (next != goal)
                    .then(|| chart.route(hero.cell, goal))
                    .flatten()
                    .filter(|way| way.last() != Some(&next))
                {
                    Some(detour) => (route, gait) = (detour, chart.gait),
                    None => return Halt::Short,
                }
                continue;
            };
            let is_hostile = next == goal && self.is_hostile(side, goal);
            if step > hero.movement
                || (is_hostile && (hero.army.is_empty() || !was_in_sight || self.is_sheltered(goal)))
            {
                return Halt::Short;
            }
            let barrier = site.filter(|&site| self.sites[site].is(rules, |object| object.is_barrier));
            if let Some(site) = barrier.filter(|&site| !self.call(side, hero, &self.sites[site]).is_admitted()) {
                return Halt::TurnedAway(site);
            }
            let hero = &mut self.lords[side].heroes[index];
            hero.movement = (hero.movement - step - rules.travel.boarding * i64::from(is_shore)).max(0);
            if is_hostile {
                return Halt::Attacks;
            }
            self.shift_hero(side, index, next);
            self.reveal(side, next, sight);
            barrier
                .into_iter()
                .filter(|_| next != goal)
                .for_each(|site| self.greet(side, site, Welcome::Given, on_event));
        }
        Halt::Arrives
    }

    /// Whether a hero stands there who cannot be attacked.
    fn is_sheltered(&self, cell: usize) -> bool {
        self.hero_at(cell).is_some()
            && self.site(cell).is_some_and(|site| site.is(self.rules(), |object| object.shelters))
    }

    /// The far end of the gate that a hero stands on, if it must be fought for. Whoever stood there could
    /// otherwise shut the gate for ever.
    fn gate_to_force(&self, rules: &PublicRules, side: Side, index: usize) -> Option<usize> {
        let hero = &self.lords[side].heroes[index];
        let may_force = self.site(hero.cell)?.is(rules, |object| object.is_passage) && !hero.army.is_empty();
        self.grid.opposite(hero.cell).filter(|&far_end| may_force && self.is_hostile(side, far_end))
    }
}
