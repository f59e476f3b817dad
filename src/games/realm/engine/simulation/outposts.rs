//! A lord's buildings on the living map, and the income that waits in them for a carrier.

use super::Simulation;
use crate::core::game::Side;
use crate::games::realm::engine::economy::{Economy, WeeklyIncome};
use crate::games::realm::engine::map::{CellId, Grid};
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Building {
    Castle,
    Village,
    /// Where the caravan sells the exports.
    TradingPost,
    Tavern,
    /// A map object that the lord holds.
    Holding,
}

impl Building {
    /// Whether it is also among the sites of the map. The others exist only in the simulation.
    pub(crate) fn is_site(self) -> bool {
        matches!(self, Building::Castle | Building::Holding)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Building::Castle => "Castle",
            Building::Village => "Village",
            Building::TradingPost => "Caravan Post",
            Building::Tavern => "Wayside Tavern",
            Building::Holding => "Holding",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Village {
    pub(crate) cell: CellId,
    /// The tax that waits for the collector.
    pub(crate) coffer: Resources,
}

/// Those of a lord's buildings that are not map objects.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outposts {
    /// In the same order as the villages of the lord's `Population`.
    pub(crate) villages: Vec<Village>,
    pub(crate) trading_post: Option<CellId>,
    /// The exports that wait in the castle for the caravan.
    pub(crate) exports: Resources,
    /// The wayside taverns that the lord has built.
    pub(crate) taverns: Vec<CellId>,
}

impl Outposts {
    /// How many adventurers the lord's castle and taverns have room for.
    pub(super) fn adventurer_capacity(&self, rules: &PublicRules, economy: &Economy) -> i64 {
        let figures = &rules.simulation.adventurers;
        let in_castle = figures.room + economy.sum_projects(rules, |project| project.lodges);
        in_castle + self.taverns.len() as i64 * figures.tavern_room
    }

    /// `None` if every coffer is empty.
    pub(super) fn village_with_most_tax(&self, rules: &PublicRules) -> Option<CellId> {
        let with_tax = self.villages.iter().filter(|village| village.coffer != Resources::default());
        with_tax.max_by_key(|village| rules.worth_of(&village.coffer)).map(|village| village.cell)
    }

    /// Takes the tax out of any village on a cell.
    pub(super) fn empty_coffer(&mut self, cell: CellId) -> Resources {
        let mut tax = Resources::default();
        for village in self.villages.iter_mut().filter(|village| village.cell == cell) {
            tax += &std::mem::take(&mut village.coffer);
        }
        tax
    }

    /// The gold of a week's income that is not in hand when the week begins.
    pub(in crate::games::realm::engine) fn gold_to_carry(
        &self,
        rules: &PublicRules,
        economy: &Economy,
        income: &WeeklyIncome,
    ) -> i64 {
        let taxes = village_taxes(economy, income).take(self.villages.len());
        taxes.map(|tax| tax[Resource::Gold]).sum::<i64>()
            + self.exports_to_carry(rules, economy, income)[Resource::Gold]
    }

    /// Keeps the part of a week's income that the carriers must bring, and returns the rest.
    pub(in crate::games::realm::engine) fn hold_for_carriers(
        &mut self,
        rules: &PublicRules,
        economy: &Economy,
        income: WeeklyIncome,
    ) -> WeeklyIncome {
        let mut in_hand = income;
        for (village, tax) in self.villages.iter_mut().zip(village_taxes(economy, &income)) {
            village.coffer += &tax;
            in_hand.tax -= tax[Resource::Gold];
            in_hand.goods -= tax[Resource::Goods];
        }
        let exports = self.exports_to_carry(rules, economy, &income);
        self.exports += &exports;
        in_hand.exports -= exports[Resource::Gold];
        in_hand.goods -= exports[Resource::Goods];
        in_hand
    }

    /// Without a trading post, exports are paid at the castle.
    fn exports_to_carry(&self, rules: &PublicRules, economy: &Economy, income: &WeeklyIncome) -> Resources {
        let mut exports = Resources::default();
        if self.trading_post.is_some() {
            exports[Resource::Gold] = income.exports;
            exports[Resource::Goods] = economy.own_exports(rules);
        }
        exports
    }
}

/// A week's tax from each village.
fn village_taxes(economy: &Economy, income: &WeeklyIncome) -> impl Iterator<Item = Resources> {
    let population = &economy.population;
    let resource = if income.is_in_kind { Resource::Goods } else { Resource::Gold };
    let villages = population.villages().iter();
    villages.map(move |village| Resources::of(resource, village.people * village.wealth * population.tax / 100))
}

impl Simulation {
    /// All of a lord's buildings on the surface: the objects that it holds, and its outposts.
    pub(in crate::games::realm::engine) fn buildings(
        &self,
        objects: &Objects,
        grid: Grid,
        side: Side,
    ) -> impl Iterator<Item = (CellId, Building)> {
        let outposts = &self.outposts[side];
        objects
            .held_by(side)
            .filter(move |site| grid.spot(site.cell).level == 0)
            .map(|site| (site.cell, if site.is_castle() { Building::Castle } else { Building::Holding }))
            .chain(outposts.villages.iter().map(|village| (village.cell, Building::Village)))
            .chain(outposts.trading_post.map(|cell| (cell, Building::TradingPost)))
            .chain(outposts.taverns.iter().map(|&cell| (cell, Building::Tavern)))
    }

    pub(super) fn building_at(&self, objects: &Objects, grid: Grid, side: Side, cell: CellId) -> Option<Building> {
        self.buildings(objects, grid, side).find(|&(at, _)| at == cell).map(|(_, building)| building)
    }
}
