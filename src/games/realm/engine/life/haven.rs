//! Castles and taverns: where adventurers come, rest and shop.

use super::news::News;
use super::walker::{Breed, Walker};
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::ledger::Income;
use crate::games::realm::engine::lord::UNEXPLORED;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::script::{Effect, Trade};
use crate::games::realm::engine::rules::{PublicRules, Ware, Wares};
use crate::games::realm::engine::state::require;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Event, Refusal};

impl Walker {
    fn next_outfit_price(&self, rules: &PublicRules) -> Option<i64> {
        rules.life.outfits.ids().nth(self.mind.outfits).map(|outfit| rules.life.outfits[outfit].price)
    }

    pub(super) fn wants_to_shop(&self, rules: &PublicRules) -> bool {
        (self.mind.potions < rules.life.habits.usual_potions.min(rules.life.habits.most_potions)
            && self.gold >= rules.life.habits.potion_price)
            || self.next_outfit_price(rules).is_some_and(|price| price <= self.gold)
    }
}

impl World {
    /// The cells of the map's own taverns.
    pub(in crate::games::realm::engine) fn find_inns(&self) -> Vec<usize> {
        let inns = self.sites().filter(|site| site.script.has(&|effect| *effect == Effect::Trades(Trade::Hires)));
        inns.map(|site| site.cell).collect()
    }

    /// The nearest of a lord's castle, its wayside taverns, and the map's taverns that it has found.
    pub(in crate::games::realm::engine) fn haven_near(&self, side: Side, at: Spot) -> usize {
        let castle = self.castle(side).cell;
        let inns = self.inns.iter().filter(|&&inn| self.lords[side].known[inn] != UNEXPLORED);
        let havens = self.life.estates[side]
            .taverns
            .iter()
            .chain(inns)
            .copied()
            .filter(|&haven| self.life.ways.joins(castle, haven));
        [castle].into_iter().chain(havens).min_by_key(|&haven| self.grid.spot(haven).distance(at)).unwrap_or(castle)
    }

    pub(in crate::games::realm::engine) fn haven_of(&self, walker: &Walker) -> usize {
        walker.lord.map_or(walker.home, |lord| self.haven_near(lord, walker.at))
    }

    /// A tick of rest. Says whether the walker is well.
    pub(super) fn lodge(&mut self, rules: &PublicRules, index: usize) -> bool {
        let walker = &mut self.life.walkers[index];
        walker.is_indoors = true;
        walker.heal((walker.body.health * rules.life.habits.healing_percent / 100).max(1));
        let is_well = walker.health == walker.body.health;
        if is_well && walker.is_adventurer() {
            self.shop(rules, index, rules.life.habits.usual_potions);
        }
        is_well
    }

    /// Buys potions up to so many, and then gear. The lord gets its share of the price.
    pub(super) fn shop(&mut self, rules: &PublicRules, index: usize, potions: i64) {
        let (habits, walker) = (&rules.life.habits, &mut self.life.walkers[index]);
        let (before, lacking) = (walker.gold, (potions.min(habits.most_potions) - walker.mind.potions).max(0));
        let bought = lacking.min(walker.gold / habits.potion_price);
        (walker.mind.potions, walker.gold) = (walker.mind.potions + bought, walker.gold - bought * habits.potion_price);
        while let Some(price) = walker.next_outfit_price(rules).filter(|&price| price <= walker.gold) {
            (walker.mind.outfits, walker.gold) = (walker.mind.outfits + 1, walker.gold - price);
            walker.refit(rules);
        }
        let share = Wares::of(Ware::Gold, (before - walker.gold) * habits.shop_percent / 100);
        walker.lord.into_iter().for_each(|lord| self.lords[lord].receive(&share, Income::Adventurers));
    }

    /// The adventurers that a lord's castle and taverns have room for.
    pub(crate) fn lodgings(&self, rules: &PublicRules, side: Side) -> i64 {
        let taverns = self.life.estates[side].taverns.len() as i64;
        rules.life.habits.room
            + self.lords[side].total(rules, |project| project.lodges)
            + taverns * rules.life.habits.tavern_room
    }

    /// At a day's start. The more fame a lord's adventurers have, the better the newcomers.
    pub(in crate::games::realm::engine) fn attract(&mut self, rules: &PublicRules, side: Side, on_event: OnEvent<'_>) {
        let (life, habits) = (&rules.life, &rules.life.habits);
        let own = || self.life.walkers.iter().filter(|walker| walker.lord == Some(side) && walker.is_adventurer());
        let (room, fame) =
            (self.lodgings(rules, side) - own().count() as i64, own().map(|walker| walker.mind.fame).sum::<i64>());
        let coming = match i64::from(self.day) {
            1 => habits.room,
            day => habits.newcomers * i64::from(day % habits.arrival_days == 0),
        };
        for _ in 0..coming.min(room) {
            // Both lords get the same people in the same order, and each calling comes in turn.
            let had = self.life.estates[side].adventurers_had;
            let first = Dice::new(self.life.seed).roll(life.callings.ids().len() as u32);
            let calling = life.callings.ids().cycle().nth((first as usize + had as usize) % life.callings.ids().len());
            let personality =
                Dice::new(derive_seed(self.life.seed, "adventurer", had)).roll(life.personalities.ids().len() as u32);
            self.life.estates[side].adventurers_had += 1;
            let index =
                self.spawn(rules, Some(side), Breed::Adventurer(calling.unwrap_or_default()), self.castle(side).cell);
            let walker = &mut self.life.walkers[index];
            (walker.mind.personality, walker.mind.level) =
                ((personality as u8).into(), (1 + fame / habits.fame_per_level).min(habits.most_level));
            walker.refit(rules);
            on_event(Event::Life { side, news: News::Came { who: walker.figure() } });
        }
    }

    /// Returns the cost.
    pub(in crate::games::realm::engine) fn check_tavern(&self, side: Side, at: Spot) -> Result<Wares, Refusal> {
        let (life, cell) = (&self.rules().life, self.flag_cell(at)?);
        require!(self.lords[side].known[cell] != UNEXPLORED, "{at} is unexplored");
        require!(self.life.ways.joins(self.castle(side).cell, cell), "no adventurer can walk to {at}");
        let is_taken = self.site(cell).is_some()
            || Side::BOTH.into_iter().any(|side| self.buildings(side).any(|building| building.0 == cell))
            || self.life.strongholds().any(|stronghold| stronghold.cell == cell)
            || self.life.awaited.iter().any(|awaited| awaited.3 == cell);
        require!(!is_taken, "something stands at {at} already");
        let most = life.habits.most_taverns;
        require!((self.life.estates[side].taverns.len() as i64) < most, "a lord has at most {most} wayside taverns");
        Ok(life.tavern)
    }
}
