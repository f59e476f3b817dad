//! A stronghold's turn. It strikes whoever is in range, mends when left alone, and sends out raiders.

use super::walker_context::WalkerContext;
use super::{Activity, Building, WalkerKind};
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::simulation::StrongholdKindId;

pub(super) struct StrongholdTurn<'a> {
    pub(super) context: WalkerContext<'a>,
    pub(super) kind: StrongholdKindId,
    pub(super) objects: &'a Objects,
    pub(super) dice: &'a mut Dice,
}

impl StrongholdTurn<'_> {
    pub(super) fn play(&mut self) {
        let now = self.context.now();
        let figures = &self.context.rules.simulation.strongholds[self.kind].figures;
        if let Some(enemy) = self.context.enemies().nearest_in_range() {
            self.context.attack(enemy);
        } else if !self.context.walker().is_under_attack(now) {
            self.context.walker_mut().heal(figures.mending);
        }

        // Its own blow can kill it, if the target's armor is greater than its attack.
        let stronghold = self.context.walker_mut();
        if stronghold.is_alive() && now >= stronghold.next_action {
            stronghold.next_action = now + figures.raid_ticks as u32;
            if self.raiders_abroad() < figures.raiders {
                self.send_raider();
            }
        }
    }

    fn raiders_abroad(&self) -> i64 {
        let home = self.context.walker().cell;
        self.context.simulation.walkers.iter().filter(|walker| walker.home == home && walker.is_raider()).count() as i64
    }

    fn send_raider(&mut self) {
        let targets = self.buildings_to_raid();
        let Some(&goal) = self.dice.pick(&targets) else { return };
        let context = &mut self.context;
        let home = context.walker().cell;
        let raider =
            context.simulation.spawn(context.rules, context.map.grid, None, WalkerKind::Raider(self.kind), home);
        raider.activity = Activity::Outward(goal);
    }

    /// The buildings of the lord whose castle is nearer, or of both if neither is. Castles are never raided.
    fn buildings_to_raid(&self) -> Vec<CellId> {
        let grid = self.context.map.grid;
        let simulation = &*self.context.simulation;
        let stronghold = self.context.walker();
        let distance = |side: Side| stronghold.distance(grid.spot(self.objects.castle(side).cell));
        Side::BOTH
            .into_iter()
            .filter(|&side| distance(side) <= distance(side.other()))
            .flat_map(|side| simulation.buildings(self.objects, grid, side))
            .filter(|&(cell, building)| {
                building != Building::Castle && simulation.routes.connects(stronghold.cell, cell)
            })
            .map(|(cell, _)| cell)
            .collect()
    }
}
