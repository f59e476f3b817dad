//! A raider's turn. It walks to a lord's building, sacks it, and carries the gold home.

use super::walker_context::WalkerContext;
use super::{Activity, Building, SimulationEvent, Walker, WalkerIndex};
use crate::core::game::Side;
use crate::games::realm::engine::economy::Expense;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::simulation::StrongholdKindId;
use crate::games::realm::engine::rules::{Resource, Resources};

/// Raids never take a village's wealth below this, so they cannot ruin it for good.
const LEAST_WEALTH_AFTER_RAID: i64 = 1;

pub(super) struct RaiderTurn<'a> {
    pub(super) context: WalkerContext<'a>,
    pub(super) kind: StrongholdKindId,
    pub(super) objects: &'a Objects,
}

impl RaiderTurn<'_> {
    pub(super) fn play(&mut self) {
        let Walker { cell, home, activity, .. } = *self.context.walker();
        if let Some(enemy) = self.enemy_to_attack() {
            // A pillage that is disturbed must begin again.
            if let Activity::Stay(_) = activity {
                self.context.walker_mut().activity = Activity::Outward(cell);
            }
            return self.context.attack(enemy);
        }
        let now = self.context.now();
        self.context.walker_mut().activity = match activity {
            Activity::Outward(goal) if self.context.walk_towards(goal) => {
                Activity::Stay(now + self.context.rules.simulation.raids.pillage_ticks as u32)
            }
            Activity::Stay(until) if now >= until => {
                self.sack(cell);
                Activity::Homeward
            }
            Activity::Homeward if self.context.walk_towards(home) => {
                self.retire();
                Activity::Idle
            }
            unfinished => unfinished,
        };
    }

    /// On its way home it does not turn aside for an enemy that is out of range.
    fn enemy_to_attack(&self) -> Option<WalkerIndex> {
        let raider = self.context.walker();
        let area = if raider.activity == Activity::Homeward { raider.area_in_range() } else { raider.area_in_sight() };
        let enemies = self.context.enemies();
        enemies.attacker().or_else(|| enemies.approachable_in(self.context.map.grid, area))
    }

    fn sack(&mut self, cell: CellId) {
        let grid = self.context.map.grid;
        let building_of = |side| Some((side, self.context.simulation.building_at(self.objects, grid, side, cell)?));
        let Some((side, building)) = Side::BOTH.into_iter().find_map(building_of) else { return };
        let mut loot = self.rob_treasury(side, building, cell);
        loot += &self.rob_village(side, cell);

        let worth = self.context.rules.worth_of(&loot);
        let raider = self.context.walker_mut();
        raider.gold += loot[Resource::Gold];
        let event = SimulationEvent::Sacked { at: raider.at, by: raider.label(), worth };
        (self.context.on_event)(event.told_to(side));
    }

    /// Takes some gold for any building, and some days' yield for a holding, as far as the lord has them.
    fn rob_treasury(&mut self, side: Side, building: Building, cell: CellId) -> Resources {
        let figures = &self.context.rules.simulation.raids;
        let mut loot = Resources::of(Resource::Gold, figures.sack_gold);
        if building == Building::Holding
            && let Some(site) = self.objects.site(cell)
        {
            for (resource, amount) in site.yields.entries() {
                loot[resource] += amount * figures.stolen_days;
            }
        }
        let economy = &mut self.context.economies[side];
        for resource in Resource::ALL {
            loot[resource] = loot[resource].min(economy.stock[resource]);
        }
        economy.pay(&loot, Expense::Raids);
        loot
    }

    /// A village on the cell loses some wealth, and its coffer, which is returned.
    fn rob_village(&mut self, side: Side, cell: CellId) -> Resources {
        let wealth_lost = self.context.rules.simulation.raids.sack_wealth;
        let outposts = &mut self.context.simulation.outposts[side];
        let settlements = self.context.economies[side].population.villages_mut();
        for (village, settlement) in outposts.villages.iter().zip(settlements) {
            if village.cell == cell && settlement.wealth > LEAST_WEALTH_AFTER_RAID {
                settlement.wealth = (settlement.wealth - wealth_lost).max(LEAST_WEALTH_AFTER_RAID);
            }
        }
        outposts.empty_coffer(cell)
    }

    /// The raider leaves the map. Its loot goes to the hoard, if its stronghold still stands.
    fn retire(&mut self) {
        let own_gold = self.context.rules.simulation.strongholds[self.kind].figures.raider_gold;
        let raider = self.context.walker_mut();
        let loot = raider.gold - own_gold;
        let cell = raider.cell;
        // Being indoors tells a Kill on it that it got away, and was not killed.
        raider.is_indoors = true;
        raider.health = 0;
        for walker in self.context.simulation.walkers.iter_mut() {
            if walker.is_stronghold() && walker.cell == cell {
                walker.gold += loot;
            }
        }
    }
}
