//! Strongholds, and the raiders that they send against the nearest lord's buildings.

use super::combat::TickIndex;
use super::event::SimulationEvent;
use super::places::Building;
use super::walker::{Activity, WalkerIndex, WalkerKind};
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::Expense;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::simulation::StrongholdKindId;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::world::World;

impl World {
    pub(super) fn brood(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        lair: StrongholdKindId,
        tick_index: &TickIndex,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (now, figures, stronghold) =
            (self.simulation.tick, &rules.simulation.strongholds[lair].figures, &self.simulation.walkers[index]);
        let (cell, at, is_due) = (stronghold.cell, stronghold.at, now >= stronghold.next_deed);
        match self.foe_near(index, tick_index, at, stronghold.stats.range) {
            Some(foe) => self.engage(rules, index, foe, tick_index, on_event),
            None if !stronghold.is_under_attack(now) => self.simulation.walkers[index].heal(figures.mending),
            None => {}
        }
        if !is_due || !self.simulation.walkers[index].is_alive() {
            return;
        }
        self.simulation.walkers[index].next_deed = now + figures.raid_ticks as u32;
        let abroad = self
            .simulation
            .walkers
            .iter()
            .filter(|walker| walker.home == cell && matches!(walker.kind, WalkerKind::Raider(_)));
        let distance = |side: Side| self.map.grid.spot(self.objects.castle(side).cell).distance(at);
        let victims = Side::BOTH.into_iter().filter(|&side| distance(side) <= distance(side.other()));
        let is_prey = |&(there, building): &(CellId, Building)| {
            building != Building::Castle && self.simulation.routes.joins(cell, there)
        };
        let prey: Vec<CellId> =
            victims.flat_map(|side| self.buildings(side)).filter(is_prey).map(|building| building.0).collect();
        if (abroad.count() as i64) < figures.raiders
            && let Some(&goal) = dice.pick(&prey)
        {
            let raider = self.spawn(rules, None, WalkerKind::Raider(lair), cell);
            self.simulation.walkers[raider].activity = Activity::Outward(goal);
        }
    }

    pub(super) fn raid(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        tick_index: &TickIndex,
        on_event: OnEvent<'_>,
    ) {
        let (now, raids, raider) = (self.simulation.tick, &rules.simulation.raids, &self.simulation.walkers[index]);
        let (home, aim) = (raider.home, raider.activity);
        // Going home, it fights only what is in its way.
        let reach = if aim == Activity::Homeward { raider.stats.range } else { raider.stats.sight };
        if let Some(foe) = self.assailant(index).or_else(|| self.foe_at_hand(index, tick_index, raider.at, reach)) {
            // A pillage that is disturbed must begin again.
            if let Activity::Stay(_) = aim {
                self.simulation.walkers[index].activity = Activity::Outward(self.simulation.walkers[index].cell);
            }
            return self.engage(rules, index, foe, tick_index, on_event);
        }
        self.simulation.walkers[index].activity = match aim {
            Activity::Outward(goal) if self.head_for(rules, index, goal) => {
                Activity::Stay(now + raids.pillage_ticks as u32)
            }
            Activity::Stay(until) if now >= until => {
                self.sack(rules, index, on_event);
                Activity::Homeward
            }
            Activity::Homeward if self.head_for(rules, index, home) => self.come_home(rules, index),
            aim => aim,
        };
    }

    /// A raider adds its loot to the hoard and goes in. One whose stronghold is razed slinks away.
    fn come_home(&mut self, rules: &PublicRules, index: WalkerIndex) -> Activity {
        let raider = &mut self.simulation.walkers[index];
        let own = if let WalkerKind::Raider(lair) = raider.kind {
            rules.simulation.strongholds[lair].figures.raider_gold
        } else {
            0
        };
        let (cell, loot) = (raider.cell, raider.gold - own);
        (raider.health, raider.is_indoors) = (0, true);
        self.simulation
            .walkers
            .iter_mut()
            .filter(|walker| walker.is_stronghold() && walker.cell == cell)
            .for_each(|walker| walker.gold += loot);
        Activity::Idle
    }

    /// A village loses its coffer and some wealth. For any other building the lord's own stores suffer.
    fn sack(&mut self, rules: &PublicRules, index: WalkerIndex, on_event: OnEvent<'_>) {
        let (raids, cell) = (&rules.simulation.raids, self.simulation.walkers[index].cell);
        let stands_there = |side: Side| Some((side, self.buildings(side).find(|building| building.0 == cell)?.1));
        let Some((side, building)) = Side::BOTH.into_iter().find_map(stands_there) else { return };
        let mut loot = Resources::of(Resource::Gold, raids.sack_gold);
        if let Some(site) = self.objects.site(cell).filter(|_| building == Building::Holding) {
            site.yields.entries().for_each(|(ware, amount)| loot[ware] += amount * raids.stolen_days);
        }
        let economy = &mut self.economies[side];
        Resource::ALL.into_iter().for_each(|ware| loot[ware] = loot[ware].min(economy.stock[ware]));
        economy.pay(&loot, Expense::Raids);
        let villages =
            self.simulation.outposts[side].villages.iter_mut().zip(economy.population.settlements.iter_mut().skip(1));
        for (super::Village { coffer, .. }, village) in villages.filter(|(village, _)| village.cell == cell) {
            loot += &std::mem::take(coffer);
            village.wealth = (village.wealth - raids.sack_wealth).max(village.wealth.min(1));
        }
        let raider = &mut self.simulation.walkers[index];
        raider.gold += loot[Resource::Gold];
        on_event(Event::Simulation {
            side,
            event: SimulationEvent::Sacked { at: raider.at, by: raider.label(), worth: rules.worth_of(&loot) },
        });
    }
}
