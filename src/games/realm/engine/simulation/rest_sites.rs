//! Castles and taverns: where adventurers come, rest and shop.

use super::event::SimulationEvent;
use super::refusal::require;
use super::walker::{Walker, WalkerIndex, WalkerKind};
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::economy::{Expense, Income};
use crate::games::realm::engine::event::{OnEvent, OrderEcho};
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::script::{Effect, Trade};
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Event, Refusal};

impl Walker {
    fn next_outfit_price(&self, rules: &PublicRules) -> Option<i64> {
        rules.simulation.outfits.ids().nth(self.profile.outfits).map(|outfit| rules.simulation.outfits[outfit].price)
    }

    pub(super) fn wants_to_shop(&self, rules: &PublicRules) -> bool {
        (self.profile.potions
            < rules.simulation.adventurers.usual_potions.min(rules.simulation.adventurers.most_potions)
            && self.gold >= rules.simulation.adventurers.potion_price)
            || self.next_outfit_price(rules).is_some_and(|price| price <= self.gold)
    }
}

impl World {
    /// The cells of the map's own taverns.
    pub(in crate::games::realm::engine) fn find_inns(&self) -> Vec<CellId> {
        let inns =
            self.objects.sites().filter(|site| site.script.has(&|effect| *effect == Effect::Trades(Trade::Hires)));
        inns.map(|site| site.cell).collect()
    }

    /// The nearest of a lord's castle, its wayside taverns, and the map's taverns that it has found.
    pub(in crate::games::realm::engine) fn rest_site_near(&self, side: Side, at: Spot) -> CellId {
        let castle = self.objects.castle(side).cell;
        let inns = self.simulation.inns.iter().filter(|&&inn| self.map.fog[side].is_explored(inn));
        let rest_sites = self.simulation.outposts[side]
            .taverns
            .iter()
            .chain(inns)
            .copied()
            .filter(|&rest_site| self.simulation.routes.joins(castle, rest_site));
        [castle]
            .into_iter()
            .chain(rest_sites)
            .min_by_key(|&rest_site| self.map.grid.spot(rest_site).distance(at))
            .unwrap_or(castle)
    }

    pub(in crate::games::realm::engine) fn rest_site_of(&self, walker: &Walker) -> CellId {
        walker.lord.map_or(walker.home, |lord| self.rest_site_near(lord, walker.at))
    }

    /// A tick of rest. Says whether the walker is well.
    pub(super) fn lodge(&mut self, rules: &PublicRules, index: WalkerIndex) -> bool {
        let walker = &mut self.simulation.walkers[index];
        walker.is_indoors = true;
        walker.heal((walker.stats.health * rules.simulation.adventurers.healing_percent / 100).max(1));
        let is_well = walker.health == walker.stats.health;
        if is_well && walker.is_adventurer() {
            self.shop(rules, index, rules.simulation.adventurers.usual_potions);
        }
        is_well
    }

    /// Buys potions up to so many, and then gear. The lord gets its share of the price.
    pub(super) fn shop(&mut self, rules: &PublicRules, index: WalkerIndex, potions: i64) {
        let (habits, walker) = (&rules.simulation.adventurers, &mut self.simulation.walkers[index]);
        let (before, lacking) = (walker.gold, (potions.min(habits.most_potions) - walker.profile.potions).max(0));
        let bought = lacking.min(walker.gold / habits.potion_price);
        (walker.profile.potions, walker.gold) =
            (walker.profile.potions + bought, walker.gold - bought * habits.potion_price);
        while let Some(price) = walker.next_outfit_price(rules).filter(|&price| price <= walker.gold) {
            (walker.profile.outfits, walker.gold) = (walker.profile.outfits + 1, walker.gold - price);
            walker.update_stats(rules);
        }
        let share = Resources::of(Resource::Gold, (before - walker.gold) * habits.shop_percent / 100);
        walker.lord.into_iter().for_each(|lord| self.economies[lord].receive(&share, Income::Adventurers));
    }

    /// The adventurers that a lord's castle and taverns have room for.
    pub(crate) fn adventurer_capacity(&self, rules: &PublicRules, side: Side) -> i64 {
        let taverns = self.simulation.outposts[side].taverns.len() as i64;
        rules.simulation.adventurers.room
            + self.economies[side].sum_projects(rules, |project| project.lodges)
            + taverns * rules.simulation.adventurers.tavern_room
    }

    /// At a day's start. The more fame a lord's adventurers have, the better the newcomers.
    pub(in crate::games::realm::engine) fn attract(&mut self, rules: &PublicRules, side: Side, on_event: OnEvent<'_>) {
        let (simulation, habits) = (&rules.simulation, &rules.simulation.adventurers);
        let own =
            || self.simulation.walkers.iter().filter(|walker| walker.lord == Some(side) && walker.is_adventurer());
        let (room, fame) = (
            self.adventurer_capacity(rules, side) - own().count() as i64,
            own().map(|walker| walker.profile.fame).sum::<i64>(),
        );
        let coming = match i64::from(self.day) {
            1 => habits.room,
            day => habits.newcomers * i64::from(day % habits.arrival_days == 0),
        };
        for _ in 0..coming.min(room) {
            // Both lords get the same people in the same order, and each calling comes in turn.
            let had = self.simulation.outposts[side].adventurers_had;
            let first = Dice::new(self.simulation.seed).roll(simulation.classes.ids().len() as u32);
            let calling =
                simulation.classes.ids().cycle().nth((first as usize + had as usize) % simulation.classes.ids().len());
            let personality = Dice::new(derive_seed(self.simulation.seed, "adventurer", had))
                .roll(simulation.personalities.ids().len() as u32);
            self.simulation.outposts[side].adventurers_had += 1;
            let index = self.spawn(
                rules,
                Some(side),
                WalkerKind::Adventurer(calling.unwrap_or_default()),
                self.objects.castle(side).cell,
            );
            let walker = &mut self.simulation.walkers[index];
            (walker.profile.personality, walker.profile.level) =
                ((personality as u8).into(), (1 + fame / habits.fame_per_level).min(habits.most_level));
            walker.update_stats(rules);
            on_event(Event::Simulation { side, event: SimulationEvent::Arrived { who: walker.label() } });
        }
    }

    /// Returns the cell of a tavern that the lord can build and pay for.
    pub(in crate::games::realm::engine) fn check_tavern(&self, side: Side, at: Spot) -> Result<CellId, Refusal> {
        let (simulation, cell) = (&self.rules().simulation, self.flag_cell(at)?);
        require!(self.map.fog[side].is_explored(cell), "{at} is unexplored");
        require!(self.simulation.routes.joins(self.objects.castle(side).cell, cell), "no adventurer can walk to {at}");
        let is_taken = self.objects.site(cell).is_some()
            || Side::BOTH.into_iter().any(|side| self.buildings(side).any(|building| building.0 == cell))
            || self.simulation.strongholds().any(|stronghold| stronghold.cell == cell)
            || self.simulation.awaited.iter().any(|awaited| awaited.3 == cell);
        require!(!is_taken, "something stands at {at} already");
        let most = simulation.adventurers.most_taverns;
        require!(
            (self.simulation.outposts[side].taverns.len() as i64) < most,
            "a lord has at most {most} wayside taverns"
        );
        self.economies[side].check_funds(&simulation.tavern)?;
        Ok(cell)
    }

    pub(in crate::games::realm::engine) fn build_tavern(
        &mut self,
        side: Side,
        cell: CellId,
        echo: OrderEcho,
        on_event: OnEvent<'_>,
    ) {
        let cost = self.rules().simulation.tavern;
        self.economies[side].pay(&cost, Expense::Building);
        self.simulation.outposts[side].taverns.push(cell);
        on_event(echo.costing(cost[Resource::Gold]));
    }
}
