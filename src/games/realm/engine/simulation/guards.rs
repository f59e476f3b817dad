//! A guard's turn. It patrols between the castle and the villages, and attacks enemies near the castle.

use super::walker_context::WalkerContext;
use super::{Activity, Walker, WalkerIndex};
use crate::core::game::Dice;

pub(super) struct GuardTurn<'a> {
    pub(super) context: WalkerContext<'a>,
    pub(super) dice: &'a mut Dice,
}

impl GuardTurn<'_> {
    pub(super) fn play(&mut self) {
        match self.enemy_to_attack() {
            Some(enemy) => self.context.attack(enemy),
            None => self.patrol(),
        }
    }

    fn enemy_to_attack(&self) -> Option<WalkerIndex> {
        let guard = self.context.walker();
        if guard.is_indoors {
            return None;
        }
        let grid = self.context.map.grid;
        let enemies = self.context.enemies();
        enemies.attacker().or_else(|| {
            let enemy = enemies.approachable_in(grid, guard.area_in_sight())?;
            let from_castle = self.context.simulation.walkers[enemy].distance(grid.spot(guard.home));
            (from_castle <= self.context.rules.simulation.npcs.guard_radius).then_some(enemy)
        })
    }

    fn patrol(&mut self) {
        let context = &mut self.context;
        let Walker { home, activity, .. } = *context.walker();
        context.walker_mut().activity = match activity {
            Activity::Idle => {
                let villages = &context.simulation.outposts[context.lord()].villages;
                Activity::Roam(self.dice.pick(villages).map_or(home, |village| village.cell))
            }
            Activity::Roam(village) if context.walk_towards(village) => Activity::Rest(home),
            Activity::Rest(_) if context.walk_towards(home) && context.rest() => Activity::Idle,
            unfinished => unfinished,
        };
    }
}
