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
        rules.simulation.outfits.ids().nth(self.mind.outfits).map(|outfit| rules.simulation.outfits[outfit].price)
    }

    pub(super) fn wants_to_shop(&self, rules: &PublicRules) -> bool {
        (self.mind.potions < rules.simulation.habits.usual_potions.min(rules.simulation.habits.most_potions)
            && self.gold >= rules.simulation.habits.potion_price)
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
        let rest_sites = self.simulation.estates[side]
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
        walker.heal((walker.body.health * rules.simulation.habits.healing_percent / 100).max(1));
        let is_well = walker.health == walker.body.health;
        if is_well && walker.is_adventurer() {
            self.shop(rules, index, rules.simulation.habits.usual_potions);
        }
        is_well
    }

    /// Buys potions up to so many, and then gear. The lord gets its share of the price.
    pub(super) fn shop(&mut self, rules: &PublicRules, index: WalkerIndex, potions: i64) {
        let (habits, walker) = (&rules.simulation.habits, &mut self.simulation.walkers[index]);
        let (before, lacking) = (walker.gold, (potions.min(habits.most_potions) - walker.mind.potions).max(0));
        let bought = lacking.min(walker.gold / habits.potion_price);
        (walker.mind.potions, walker.gold) = (walker.mind.potions + bought, walker.gold - bought * habits.potion_price);
        while let Some(price) = walker.next_outfit_price(rules).filter(|&price| price <= walker.gold) {
            (walker.mind.outfits, walker.gold) = (walker.mind.outfits + 1, walker.gold - price);
            walker.refit(rules);
        }
        let share = Resources::of(Resource::Gold, (before - walker.gold) * habits.shop_percent / 100);
        walker.lord.into_iter().for_each(|lord| self.economies[lord].receive(&share, Income::Adventurers));
    }

    /// The adventurers that a lord's castle and taverns have room for.
    pub(crate) fn lodgings(&self, rules: &PublicRules, side: Side) -> i64 {
        let taverns = self.simulation.estates[side].taverns.len() as i64;
        rules.simulation.habits.room
            + self.economies[side].sum_projects(rules, |project| project.lodges)
            + taverns * rules.simulation.habits.tavern_room
    }

    /// At a day's start. The more fame a lord's adventurers have, the better the newcomers.
    pub(in crate::games::realm::engine) fn attract(&mut self, rules: &PublicRules, side: Side, on_event: OnEvent<'_>) {
        let (simulation, habits) = (&rules.simulation, &rules.simulation.habits);
        let own =
            || self.simulation.walkers.iter().filter(|walker| walker.lord == Some(side) && walker.is_adventurer());
        let (room, fame) =
            (self.lodgings(rules, side) - own().count() as i64, own().map(|walker| walker.mind.fame).sum::<i64>());
        let coming = match i64::from(self.day) {
            1 => habits.room,
            day => habits.newcomers * i64::from(day % habits.arrival_days == 0),
        };
        for _ in 0..coming.min(room) {
            // Both lords get the same people in the same order, and each calling comes in turn.
            let had = self.simulation.estates[side].adventurers_had;
            let first = Dice::new(self.simulation.seed).roll(simulation.callings.ids().len() as u32);
            let calling = simulation
                .callings
                .ids()
                .cycle()
                .nth((first as usize + had as usize) % simulation.callings.ids().len());
            let personality = Dice::new(derive_seed(self.simulation.seed, "adventurer", had))
                .roll(simulation.personalities.ids().len() as u32);
            self.simulation.estates[side].adventurers_had += 1;
            let index = self.spawn(
                rules,
                Some(side),
                WalkerKind::Adventurer(calling.unwrap_or_default()),
                self.objects.castle(side).cell,
            );
            let walker = &mut self.simulation.walkers[index];
            (walker.mind.personality, walker.mind.level) =
                ((personality as u8).into(), (1 + fame / habits.fame_per_level).min(habits.most_level));
            walker.refit(rules);
            on_event(Event::Simulation { side, news: SimulationEvent::Came { who: walker.label() } });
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
        let most = simulation.habits.most_taverns;
        require!(
            (self.simulation.estates[side].taverns.len() as i64) < most,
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
        self.simulation.estates[side].taverns.push(cell);
        on_event(echo.costing(cost[Resource::Gold]));
    }
}
