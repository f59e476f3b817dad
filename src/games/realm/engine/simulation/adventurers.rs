//! An adventurer's turn. It keeps to an activity until that is done or has failed, so it cannot waver between two.

use super::adventurer_plans::{AdventurerPlan, AdventurerPlanner};
use super::routes::Area;
use super::walker_context::WalkerContext;
use super::{Activity, BountyId, OpinionContext, QuitReason, Walker, WalkerId, WalkerIndex};
use crate::core::game::Dice;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::AdventurerFigures;
use crate::games::realm::engine::rules::simulation::{AdventurerClass, AdventurerClassId, BountyKind, SupportEffect};

pub(super) struct AdventurerTurn<'a> {
    pub(super) context: WalkerContext<'a>,
    pub(super) class: AdventurerClassId,
    pub(super) dice: &'a mut Dice,
}

impl AdventurerTurn<'_> {
    /// Drinking a potion, helping a friend and fighting each take the whole turn, and come first in that order.
    pub(super) fn play(&mut self) {
        if self.drink_potion() {
            return;
        }
        self.flee_if_badly_hurt();
        if !self.is_fleeing() && !self.context.walker().is_indoors && (self.help_friend() || self.fight()) {
            return;
        }
        // The id spreads the adventurers' planning over the ticks.
        let think_ticks = self.figures().think_ticks as u32;
        if (self.context.now() + self.context.walker().id.0).is_multiple_of(think_ticks) {
            self.plan();
        }
        self.carry_on();
    }

    fn figures(&self) -> &AdventurerFigures {
        &self.context.rules.simulation.adventurers
    }

    fn opinions(&self) -> OpinionContext<'_> {
        OpinionContext { rules: self.context.rules, simulation: self.context.simulation, map: self.context.map }
    }

    fn has_potion_to_hand(&self) -> bool {
        let walker = self.context.walker();
        walker.profile.potions > 0 && walker.is_under_attack(self.context.now())
    }

    /// Returns whether it drank one. Potions are only for fights.
    fn drink_potion(&mut self) -> bool {
        if !self.has_potion_to_hand() || self.context.walker().health_percent() >= self.figures().potion_percent {
            return false;
        }
        let health = self.figures().potion_health;
        let walker = self.context.walker_mut();
        walker.profile.potions -= 1;
        walker.heal(health);
        true
    }

    fn is_badly_hurt(&self) -> bool {
        self.context.walker().health_percent() < self.figures().flight_percent
    }

    fn is_going_to_rest(&self) -> bool {
        matches!(self.context.walker().activity, Activity::Rest(_))
    }

    fn is_fleeing(&self) -> bool {
        self.is_going_to_rest() && self.is_badly_hurt()
    }

    fn flee_if_badly_hurt(&mut self) {
        if self.is_going_to_rest() || !self.is_badly_hurt() || self.has_potion_to_hand() {
            return;
        }
        let context = &mut self.context;
        context.simulation.quit_bounty(
            context.rules,
            context.map.grid,
            context.index,
            QuitReason::Wounds,
            context.on_event,
        );
        let rest_site = context.simulation.nearest_rest_site(context.map, context.walker());
        context.walker_mut().activity = Activity::Rest(rest_site);
    }

    /// Heals or shields a friend, and returns whether it did.
    fn help_friend(&mut self) -> bool {
        let rules = self.context.rules;
        let class = &rules.simulation.classes[self.class];
        let now = self.context.now();
        let helper = self.context.walker();
        if class.heals + class.shields == 0 || now < helper.next_action {
            return false;
        }
        let Some(friend) = self.friend_most_in_need(class) else { return false };
        let support = SupportEffect {
            heals: helper.scale_by_level(rules, class.heals),
            shields: helper.scale_by_level(rules, class.shields),
        };
        self.context.simulation.walkers[friend].receive(support);
        let helper = self.context.walker_mut();
        helper.profile.helped = Some(now);
        helper.next_action = now + rules.simulation.adventurers.help_ticks as u32;
        true
    }

    fn friend_most_in_need(&self, class: &AdventurerClass) -> Option<WalkerIndex> {
        let figures = self.figures();
        let walkers = &self.context.simulation.walkers;
        let helper = self.context.walker();
        let is_in_reach = |friend: &Walker| {
            helper.distance(friend.at) <= figures.help_range && friend.id != helper.id && friend.is_exposed()
        };
        let can_be_helped = |friend: &Walker| {
            (class.heals > 0 && friend.health_percent() < figures.help_percent)
                || (class.shields > 0 && friend.shield == 0 && friend.is_under_attack(self.context.now()))
        };
        let in_need = self.context.tick_index.in_need[self.context.lord()].iter().copied();
        in_need
            .filter(|&friend| is_in_reach(&walkers[friend]) && can_be_helped(&walkers[friend]))
            .min_by_key(|&friend| walkers[friend].health_percent())
    }

    /// Attacks an enemy that has just struck it or is in range, and returns whether there was one.
    fn fight(&mut self) -> bool {
        let enemies = self.context.enemies();
        let Some(enemy) = enemies.attacker().or_else(|| enemies.nearest_in_range()) else { return false };
        self.context.attack(enemy);
        true
    }

    fn plan(&mut self) {
        let context = &mut self.context;
        if context.walker().is_busy() {
            return;
        }
        match AdventurerPlanner::new(context).decide(self.dice) {
            AdventurerPlan::TakeBounty(bounty) => {
                context.simulation.take_bounty(context.rules, context.map, context.index, bounty, context.on_event);
            }
            AdventurerPlan::Start(activity) => context.walker_mut().activity = activity,
            AdventurerPlan::CarryOn => {}
        }
    }

    /// Resting and shopping come before a bounty, and a bounty before any other activity.
    fn carry_on(&mut self) {
        let walker = self.context.walker();
        let is_over = match (walker.activity, walker.profile.bounty) {
            (Activity::Rest(rest_site), _) => self.context.walk_towards(rest_site) && self.context.rest(),
            (Activity::Shop { at, potions }, _) => self.go_shopping(at, potions),
            (_, Some(bounty)) => return self.work_on(bounty),
            (Activity::Roam(goal), None) => {
                self.is_warned_off(self.context.map.grid.spot(goal)) || self.context.walk_towards(goal)
            }
            (Activity::Chase { enemy, .. } | Activity::Assault(enemy), None) => self.attack_unpaid(enemy),
            (Activity::Idle | Activity::Outward(_) | Activity::Stay(_) | Activity::Homeward, None) => false,
        };
        if is_over {
            self.context.walker_mut().activity = Activity::Idle;
        }
    }

    fn is_warned_off(&self, at: Spot) -> bool {
        self.context.simulation.is_warned_off(self.context.rules, self.context.walker(), at)
    }

    /// Returns whether the shopping is done.
    fn go_shopping(&mut self, rest_site: CellId, potions: i64) -> bool {
        let has_arrived = self.context.walk_towards(rest_site);
        if has_arrived {
            self.context.shop(potions);
        }
        has_arrived
    }

    /// Returns whether the attack is over, because the enemy is gone or the adventurer has given up.
    fn attack_unpaid(&mut self, enemy: WalkerId) -> bool {
        let now = self.context.now();
        let walker = self.context.walker();
        let Some(index) = self.context.simulation.index_of(enemy) else { return true };
        let enemy = &self.context.simulation.walkers[index];
        if !enemy.is_exposed() || !enemy.is_enemy_of(walker) {
            return true;
        }
        let gives_up = if let Activity::Chase { until, .. } = walker.activity {
            now >= until || self.is_warned_off(enemy.at)
        } else {
            self.opinions().gives_up_assault(walker, enemy)
        };
        if gives_up {
            let shaken_ticks = self.context.rules.simulation.danger.shaken_ticks as u32;
            self.context.walker_mut().profile.shaken_until = now + shaken_ticks;
        } else {
            self.context.attack(index);
        }
        gives_up
    }

    fn work_on(&mut self, id: BountyId) {
        let grid = self.context.map.grid;
        let bounty = &self.context.simulation.bounties[id];
        let work_area = bounty.work_area(self.context.rules);
        let is_on_guard = matches!(bounty.kind, BountyKind::Defend | BountyKind::Rescue)
            && work_area.contains(self.context.walker().at);
        if is_on_guard && let Some(enemy) = self.context.enemies().approachable_in(grid, work_area) {
            return self.context.attack(enemy);
        }
        let flag = grid.cell_at(bounty.at);
        let goal = if let Some(rally) = bounty.gathering_rally() {
            rally.cell
        } else if bounty.kind == BountyKind::Kill
            && let Some(target) = bounty.target.walker()
            && let Some(enemy) = self.context.simulation.index_of(target.id)
        {
            return self.context.attack(enemy);
        } else if bounty.kind == BountyKind::Defend && is_on_guard {
            self.patrol_goal(work_area, bounty.progress).unwrap_or(flag)
        } else if bounty.kind == BountyKind::Defend {
            self.context.walker_mut().activity = Activity::Idle;
            flag
        } else {
            flag
        };
        self.context.walk_towards(goal);
    }

    /// The end of the present leg of a patrol. A new leg is drawn at regular times of the watch.
    fn patrol_goal(&mut self, watched_area: Area, ticks_watched: u32) -> Option<CellId> {
        if ticks_watched.is_multiple_of(self.context.rules.simulation.bounties.patrol_ticks as u32) {
            // Within half the radius, the route from one goal to the next is unlikely to leave the area.
            let inner_area = Area { radius: watched_area.radius / 2, ..watched_area };
            let goal = AdventurerPlanner::new(&self.context).random_goal_in(inner_area, self.dice);
            self.context.walker_mut().activity = goal.map_or(Activity::Idle, Activity::Roam);
        }
        if let Activity::Roam(goal) = self.context.walker().activity { Some(goal) } else { None }
    }
}
