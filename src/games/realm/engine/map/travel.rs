//! A hero's journey: step by step, until its goal, the end of its movement, or something in the way.

use super::pathfinder::Mobility;
use super::{CellId, HeroPathfinder, MapRefusal, MapState, Spot, Surroundings, terrain_id};
use crate::core::game::Side;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::event::{OnEvent, VisitResult};
use crate::games::realm::engine::heroes::{Hero, HeroContext, HeroIndex, HeroRefusal, Roster};
use crate::games::realm::engine::objects::{Objects, SiteAccess, SiteId};
use crate::games::realm::engine::rules::{Object, PublicRules};
use crate::games::realm::engine::{Event, Refusal};

/// A checked `Move` on the map. A move to the hero's own cell visits that cell again.
pub(crate) struct Route {
    goal: CellId,
    /// From the goal back to the first step.
    steps: Vec<CellId>,
}

impl Route {
    pub(crate) fn check(context: HeroContext<'_>, to: Spot) -> Result<Self, Refusal> {
        let HeroContext { surroundings, side, hero, .. } = context;
        let grid = surroundings.map.grid;
        let goal = grid.cell(to).ok_or(MapRefusal::OffTheMap { to, grid })?;
        let pathfinder = HeroPathfinder::of(context);
        check_terrain(context, &pathfinder, goal)?;
        let steps = if goal == hero.cell {
            check_revisit(context)?;
            vec![goal]
        } else {
            check_path(context, &pathfinder, goal)?
        };
        let cost = steps.last().and_then(|&first| pathfinder.step(hero.cell, first)).unwrap_or(0);
        if i64::from(cost) > hero.movement {
            return Err(MapRefusal::TooLittleMovement { cost, left: hero.movement }.into());
        }
        if hero.army.is_empty() && steps.len() == 1 && surroundings.is_hostile(side, goal) {
            return Err(HeroRefusal::NoArmy.into());
        }
        Ok(Self { goal, steps })
    }
}

fn check_terrain(context: HeroContext<'_>, pathfinder: &HeroPathfinder<'_>, goal: CellId) -> Result<(), MapRefusal> {
    let Surroundings { rules, map, .. } = context.surroundings;
    let Some(id) = terrain_id(map.fog[context.side][goal]) else { return Ok(()) };
    if pathfinder.step(goal, goal).is_some() {
        return Ok(());
    }
    let to = map.grid.spot(goal);
    let terrain = rules.terrains.name(id).to_owned();
    if rules.terrains[id].sail.is_some() {
        Err(MapRefusal::NeedsBoat { to, terrain })
    } else {
        Err(MapRefusal::Impassable { to, terrain })
    }
}

fn check_revisit(context: HeroContext<'_>) -> Result<(), Refusal> {
    let site = context.site_id().ok_or(MapRefusal::AlreadyThere)?;
    if site == SiteId::castle(context.side) { Ok(()) } else { context.hero.check_has_moved() }
}

fn check_path(
    context: HeroContext<'_>,
    pathfinder: &HeroPathfinder<'_>,
    goal: CellId,
) -> Result<Vec<CellId>, MapRefusal> {
    let to = context.surroundings.map.grid.spot(goal);
    if context.roster().hero_on(goal).is_some() {
        return Err(MapRefusal::OwnHeroThere { to });
    }
    if pathfinder.sees_hero_on(goal) && context.surroundings.is_sheltered(goal) {
        return Err(MapRefusal::Sheltered { to });
    }
    pathfinder.route(context.hero.cell, goal).ok_or(MapRefusal::NoPath { from: context.spot(), to })
}

/// What another room must do when a hero gets to its goal.
pub(crate) enum Arrival {
    /// The hero visits whatever is on its cell.
    Visit,
    /// The hero attacks this cell, which it has not entered.
    Attack(CellId),
}

/// How a walk ends.
enum WalkEnd {
    /// Out of movement, or stopped by something that the hero did not know of.
    Short,
    TurnedAway {
        barrier: SiteId,
    },
    Attacks,
    Arrives,
}

/// Moves one hero. That changes the fog and the boats, and the sites that it passes note the visit.
pub(crate) struct TravelContext<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) day: u32,
    pub(crate) side: Side,
    pub(crate) hero: HeroIndex,
    /// Barriers may ask for a toll.
    pub(crate) economy: &'a Economy,
    pub(crate) heroes: &'a mut [Roster; 2],
    pub(crate) map: &'a mut MapState,
    pub(crate) objects: &'a mut Objects,
    pub(crate) on_event: OnEvent<'a>,
}

impl TravelContext<'_> {
    /// Returns `None` if the hero stops short of its goal.
    pub(crate) fn travel(&mut self, route: Route) -> Option<Arrival> {
        let start = self.traveller().cell;
        let goal = route.goal;
        self.heroes[self.side].current_number = self.traveller().number;
        let walk_end = if start == goal { self.stay() } else { self.walk(route) };
        self.report_journey(start);
        match walk_end {
            WalkEnd::Short => None,
            WalkEnd::TurnedAway { barrier } => {
                self.note_visit(barrier, VisitResult::Denied);
                None
            }
            WalkEnd::Attacks => Some(Arrival::Attack(goal)),
            WalkEnd::Arrives => match self.blocked_gate_exit() {
                Some(exit) if start == goal => {
                    self.map.reveal(self.side, exit, 1);
                    Some(Arrival::Attack(exit))
                }
                _ => Some(Arrival::Visit),
            },
        }
    }

    /// Visiting its own cell again costs a hero one step.
    fn stay(&mut self) -> WalkEnd {
        let cell = self.traveller().cell;
        let cost = HeroPathfinder::of(self.hero_context()).step(cell, cell).unwrap_or(0);
        self.heroes[self.side][self.hero].movement -= i64::from(cost);
        WalkEnd::Arrives
    }

    fn walk(&mut self, Route { goal, mut steps }: Route) -> WalkEnd {
        let sight = self.hero_context().stats().sight(self.rules);
        let pathfinder = HeroPathfinder::of(self.hero_context());
        // An enemy that comes into sight only on the way is not attacked unasked.
        let has_hidden_rival = !pathfinder.sees_hero_on(goal) && self.heroes[self.side.other()].hero_on(goal).is_some();
        let may_attack = pathfinder.ends_path(goal) && !has_hidden_rival;
        let mut mobility = pathfinder.mobility;

        // Each step costs at least a point, and at most one detour is planned before it.
        let most_attempts = 2 * (self.traveller().movement.max(0) + 1);
        for _ in 0..most_attempts {
            let Some(next) = steps.pop() else { return WalkEnd::Arrives };
            let Some(cost) = self.true_step_cost(&mobility, next, goal) else {
                let Some(detour) = self.detour(next, goal) else { return WalkEnd::Short };
                (steps, mobility) = detour;
                continue;
            };
            let is_attack = next == goal && self.surroundings().is_hostile(self.side, goal);
            if cost > self.traveller().movement || (is_attack && !(may_attack && self.can_attack(goal))) {
                return WalkEnd::Short;
            }
            let barrier = self.barrier_on(next);
            if let Some(barrier) = barrier
                && !SiteAccess::new(self.hero_context(), &self.objects[barrier]).is_admitted()
            {
                return WalkEnd::TurnedAway { barrier };
            }
            self.pay_for_step(next, cost);
            if is_attack {
                return WalkEnd::Attacks;
            }
            self.map.move_hero(self.rules, &mut self.heroes[self.side][self.hero], next);
            self.map.reveal(self.side, next, sight);
            if let Some(barrier) = barrier
                && next != goal
            {
                self.note_visit(barrier, VisitResult::Given);
            }
        }
        unreachable!("a hero walked further than its movement allows")
    }

    /// The cost of a step as the map really is, fog aside. `None` if the hero cannot take it.
    fn true_step_cost(&self, mobility: &Mobility, next: CellId, goal: CellId) -> Option<i64> {
        let cost = mobility.step(self.map.grid, self.traveller().cell, next, self.map.layout.terrain[next])?;
        let ends_walk = self.is_shore(next)
            || self.surroundings().has_hero(next)
            || self.objects.site(next).is_some_and(|site| mobility.is_stopped_by(self.rules, self.side, site));
        (next == goal || !ends_walk).then_some(cost.into())
    }

    /// A new path around a cell that has turned out to be blocked.
    fn detour(&self, blocked: CellId, goal: CellId) -> Option<(Vec<CellId>, Mobility)> {
        if blocked == goal {
            return None;
        }
        let pathfinder = HeroPathfinder::of(self.hero_context());
        let steps = pathfinder.route(self.traveller().cell, goal).filter(|steps| steps.last() != Some(&blocked))?;
        Some((steps, pathfinder.mobility))
    }

    fn pay_for_step(&mut self, next: CellId, cost: i64) {
        let boarding = if self.is_shore(next) { self.rules.travel.boarding } else { 0 };
        let hero = &mut self.heroes[self.side][self.hero];
        hero.movement = (hero.movement - cost - boarding).max(0);
    }

    /// Tells where the hero went. Entering the ground of an object that cannot be visited counts as its visit.
    fn report_journey(&mut self, start: CellId) {
        let end = self.traveller().cell;
        if start == end {
            return;
        }
        let grid = self.map.grid;
        (self.on_event)(Event::Travelled { side: self.side, from: grid.spot(start), to: grid.spot(end) });
        if let Some(site) = self.objects.ground_site(end)
            && self.objects.ground_site(start) != Some(site)
            && !self.objects[site].is(self.rules, Object::can_be_visited)
        {
            self.note_visit(site, VisitResult::Given);
        }
    }

    /// The far end of the gate that the hero stands on, if an enemy holds it. It can be attacked through the gate,
    /// or that enemy could shut the gate for ever.
    fn blocked_gate_exit(&self) -> Option<CellId> {
        let hero = self.traveller();
        let is_on_gate = self.objects.site(hero.cell)?.is(self.rules, |object| object.is_passage);
        let exit = self.map.grid.opposite(hero.cell)?;
        (is_on_gate && !hero.army.is_empty() && self.surroundings().is_hostile(self.side, exit)).then_some(exit)
    }

    fn can_attack(&self, cell: CellId) -> bool {
        !self.traveller().army.is_empty() && !self.surroundings().is_sheltered(cell)
    }

    fn is_shore(&self, next: CellId) -> bool {
        self.map.is_water(self.rules, next) != self.traveller().is_afloat
    }

    fn barrier_on(&self, cell: CellId) -> Option<SiteId> {
        self.objects.id_at(cell).filter(|&site| self.objects[site].is(self.rules, |object| object.is_barrier))
    }

    fn note_visit(&mut self, site: SiteId, result: VisitResult) {
        (self.on_event)(self.objects[site].note_visit(self.map.grid, self.side, self.day, result));
    }

    fn traveller(&self) -> &Hero {
        &self.heroes[self.side][self.hero]
    }

    fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { rules: self.rules, map: self.map, objects: self.objects, heroes: self.heroes }
    }

    fn hero_context(&self) -> HeroContext<'_> {
        let Self { economy, day, side, .. } = *self;
        HeroContext { surroundings: self.surroundings(), economy, day, side, hero: self.traveller() }
    }
}
