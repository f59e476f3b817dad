//! What any walker can do in its turn: walk, attack and rest.

use super::combat::CombatContext;
use super::enemies::EnemyFinder;
use super::routes::Area;
use super::{Simulation, TickIndex, Walker, WalkerIndex};
use crate::core::game::Side;
use crate::games::realm::engine::economy::{Economy, Income};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::{CellId, MapState};
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};

/// A route is kept when its goal has moved, as long as it has more than this many steps left for each step that
/// the goal has moved.
const STEPS_LEFT_PER_STEP_OFF: u32 = 4;

/// One walker during its turn. The turn of each kind of walker decides what to do, and does it through this.
pub(super) struct WalkerContext<'a> {
    pub(super) rules: &'a PublicRules,
    pub(super) simulation: &'a mut Simulation,
    pub(super) economies: &'a mut [Economy; 2],
    pub(super) map: &'a mut MapState,
    pub(super) tick_index: &'a TickIndex,
    pub(super) index: WalkerIndex,
    pub(super) on_event: OnEvent<'a>,
}

impl WalkerContext<'_> {
    #[inline]
    pub(super) fn now(&self) -> u32 {
        self.simulation.tick
    }

    #[inline]
    pub(super) fn walker(&self) -> &Walker {
        &self.simulation.walkers[self.index]
    }

    #[inline]
    pub(super) fn walker_mut(&mut self) -> &mut Walker {
        &mut self.simulation.walkers[self.index]
    }

    /// The lord of a walker that is not a monster.
    #[inline]
    pub(super) fn lord(&self) -> Side {
        self.walker().lord.expect("only monsters have no lord")
    }

    #[inline]
    pub(super) fn enemies(&self) -> EnemyFinder<'_> {
        EnemyFinder { simulation: self.simulation, tick_index: self.tick_index, walker: self.walker() }
    }

    /// Takes a step if the walker's pace allows one. Returns whether it is at the goal, or can never get there.
    pub(super) fn walk_towards(&mut self, goal: CellId) -> bool {
        let now = self.now();
        let grid = self.map.grid;
        let walker = self.walker();
        if walker.cell == goal || !self.simulation.routes.connects(walker.cell, goal) {
            return true;
        }
        if now < walker.next_step {
            return false;
        }
        if !self.has_route_towards(goal) {
            self.plan_route(goal);
        }
        let walker = &mut self.simulation.walkers[self.index];
        let next = walker.route.pop().unwrap_or(goal);
        walker.move_to(grid, next);
        walker.next_step = now + walker.stats.pace as u32;
        if let Some(lord) = walker.lord {
            self.map.reveal(lord, next, walker.stats.sight);
        }
        next == goal
    }

    fn has_route_towards(&self, goal: CellId) -> bool {
        let grid = self.map.grid;
        let route = &self.walker().route;
        route.first().is_some_and(|&end| {
            end == goal || STEPS_LEFT_PER_STEP_OFF * grid.spot(end).distance(grid.spot(goal)) < route.len() as u32
        })
    }

    /// A lord's walkers avoid the areas that strongholds guard, and its adventurers also those under a Warning.
    fn plan_route(&mut self, goal: CellId) {
        let grid = self.map.grid;
        let warnings = self.simulation.warnings_for(self.rules, self.walker());
        let mut avoided: Vec<Area> = warnings.map(|warning| warning.warned_area(self.rules)).collect();
        if self.walker().lord.is_some() {
            avoided.extend(self.simulation.strongholds().map(Walker::area_in_range));
        }
        // There is no way round an area that the goal is in.
        avoided.retain(|area| !area.contains(grid.spot(goal)));
        let walker = &mut self.simulation.walkers[self.index];
        self.simulation.routes.find(grid, walker.cell, goal, &avoided, &mut walker.route);
    }

    /// Strikes an enemy that is in range, and otherwise walks towards it.
    pub(super) fn attack(&mut self, enemy: WalkerIndex) {
        let target = &self.simulation.walkers[enemy];
        if !self.walker().area_in_range().contains(target.at) {
            self.walk_towards(target.cell);
        } else if target.is_exposed() {
            self.walker_mut().is_indoors = false;
            let mut combat = CombatContext {
                rules: self.rules,
                simulation: self.simulation,
                economies: self.economies,
                on_event: self.on_event,
            };
            combat.strike_or_hit_screen(self.index, enemy, self.tick_index);
        }
    }

    /// Spends the tick healing indoors, and returns whether the walker is well. An adventurer who is well shops.
    pub(super) fn rest(&mut self) -> bool {
        let figures = &self.rules.simulation.adventurers;
        let walker = self.walker_mut();
        walker.is_indoors = true;
        walker.heal((walker.stats.health * figures.healing_percent / 100).max(1));
        if walker.is_hurt() {
            return false;
        }
        if walker.is_adventurer() {
            self.shop(figures.usual_potions);
        }
        true
    }

    /// The lord gets a share of what its adventurer spends.
    pub(super) fn shop(&mut self, potions_wanted: i64) {
        let rules = self.rules;
        let spent = self.walker_mut().buy_potions_and_gear(rules, potions_wanted);
        let share = Resources::of(Resource::Gold, spent * rules.simulation.adventurers.shop_percent / 100);
        let lord = self.lord();
        self.economies[lord].receive(&share, Income::Adventurers);
    }
}
