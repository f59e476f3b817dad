//! A greedy ruler at the castle: taxes, building, and as large an army as its income keeps.

use std::ops::ControlFlow;

use super::greedy::champion;
use super::needs::merit;
use super::style::Style;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::economy::{COIN, Dues, Seller};
use crate::games::realm::engine::rules::{Project, ProjectId, PublicRules, Resource, Resources, Service};
use crate::games::realm::engine::{Command, Lord, View};

/// With less to spare, it sells wares.
const SHORT_OF_GOLD: i64 = 2000;
/// Of each it keeps enough for so many of the buildings that need most, and a few more for gear and objects.
const PROJECTS_IN_STORE: i64 = 2;
const SPARE_WARES: i64 = 3;

/// What the castle leaves for the heroes to spend.
#[derive(Clone, Copy, Default)]
pub(super) struct Means {
    pub(super) gold: i64,
    /// For more upkeep, each week.
    pub(super) room: i64,
    /// For the project that it is saving for.
    pub(super) lacking: Resources,
    pub(super) has_paydays: bool,
}

pub(super) struct Budget {
    /// What is left when the next bill is provided for.
    pub(super) gold: i64,
    /// For more upkeep, each week.
    room: i64,
    /// How much more the next bill could be, with no gold kept back for it.
    covered: i64,
}

/// For a week, rounded up.
pub(super) fn upkeep_of_a_hundred(view: View<'_>, unit: UnitId) -> i64 {
    let dues = Dues::of(view.rules(), unit, view.lord().economy.gear_percent(view.rules(), unit));
    ((100 * dues.total() + COIN - 1) / COIN) as i64
}

pub(super) struct Steward<'a> {
    view: View<'a>,
    rules: &'a PublicRules,
    lord: Lord<'a>,
    style: &'a Style,
    /// The week's beginnings that are still to come.
    paydays: i64,
}

impl<'a> Steward<'a> {
    pub(super) fn new(view: View<'a>, style: &'a Style) -> Self {
        let rules = view.rules();
        let paydays = i64::from(week_of(rules.general.max_days as u32)) - i64::from(week_of(view.day()));
        Self { view, rules, lord: view.lord(), style, paydays }
    }

    /// Its next command, or else what is left when it has none.
    pub(super) fn command(&self) -> ControlFlow<Command, Means> {
        let legal = |command: Option<Command>| command.filter(|&command| self.view.accepts(command));
        legal(self.decree()).map_or(ControlFlow::Continue(()), ControlFlow::Break)?;
        let (purchase, means) = self.spend();
        legal(purchase).or_else(|| self.share_troops()).map_or(ControlFlow::Continue(means), ControlFlow::Break)
    }

    fn decree(&self) -> Option<Command> {
        let (rules, lord, people) = (self.rules, self.lord, &self.rules.people);
        let harmless = people.usual_tax + people.mood_recovery / people.mood_per_coin.max(1);
        // What the last tax does to the people no longer matters.
        let tax =
            self.style.tax.unwrap_or(if self.paydays <= 1 { people.most_tax } else { harmless.min(people.most_tax) });
        let goods = lord.economy.stock[Resource::Goods].min(rules.trade.goods_per_day - lord.economy.today.goods_sold);
        let own_exports =
            lord.economy.sum_projects(rules, |project| project.export) * rules.trade.own_export_percent / 100;
        let sells_better = own_exports <= i64::from(DAYS_IN_A_WEEK) * rules.trade.goods_per_day
            && lord.economy.selling_price(rules, Resource::Goods, rules.trade.own_export_percent as u32) > Some(100);
        if lord.economy.population.tax != tax {
            Some(Command::Tax(tax as u32))
        } else if goods > 0 && rules.selling[Resource::Goods] > 0 {
            Some(Command::Sell(goods as u32, Resource::Goods))
        } else if sells_better != (lord.economy.export_seller == Seller::Castle) {
            Some(Command::Export(lord.economy.export_seller.other()))
        } else if lord.economy.source.percent != rules.magic.source_most_percent {
            Some(Command::Source(rules.magic.source_most_percent as u32))
        } else {
            (lord.economy.arrears.owed() > 0 && lord.economy.gold() > 0).then_some(Command::Pay)
        }
    }

    pub(super) fn budget(&self) -> Budget {
        let (view, lord) = (self.view, self.lord);
        if self.paydays <= 0 {
            return Budget { gold: lord.economy.gold(), room: i64::MAX / 2, covered: i64::MAX / 2 };
        }
        let daily: i64 = view.daily_income().gold();
        let (weekly_income, bill) = (view.weekly_income(), view.bill().total());
        let mornings = i64::from(week_of(view.day()) * DAYS_IN_A_WEEK + 1 - view.day());
        let (coming, income) = (
            weekly_income.gold() + mornings * daily,
            i64::from(DAYS_IN_A_WEEK) * daily + weekly_income.gold() + weekly_income.goods,
        );
        // What the carriers bring comes too late for the bill.
        let surplus = coming - weekly_income.carried - bill;
        let room = (income * self.style.upkeep_percent / 100).min(coming) - bill;
        Budget { gold: lord.economy.gold() + surplus.min(0), room, covered: surplus.max(0) }
    }

    fn spend(&self) -> (Option<Command>, Means) {
        let (lord, Budget { gold, room, covered }) = (self.lord, self.budget());
        let investment = self.investment();
        let saved = investment.map_or(0, |project| self.rules.projects[project].cost[Resource::Gold]);
        let (spare, improvement, mut lacking) = (gold - saved, self.improvement(room), Resources::default());
        for (ware, amount) in investment.or(improvement).iter().flat_map(|&id| self.rules.projects[id].cost.entries()) {
            lacking[ware] = (amount - lord.economy.stock[ware]).max(0);
        }
        let purchase = (investment.and_then(|project| self.acquire(project, gold)))
            .or_else(|| self.hire(spare))
            .or_else(|| improvement.and_then(|project| self.acquire(project, spare)))
            .or_else(|| self.recruit(spare, room, covered))
            .or_else(|| self.equip(spare, room))
            .or_else(|| self.sell_surplus(spare));
        (purchase, Means { gold: spare, room, lacking, has_paydays: self.paydays > 0 })
    }

    /// When gold is short, what no building will need goes to the market.
    fn sell_surplus(&self, gold: i64) -> Option<Command> {
        let (rules, lord) = (self.rules, self.lord);
        let is_short = gold < SHORT_OF_GOLD && self.paydays > 0 && lord.economy.has_service(rules, Service::Market);
        let mut stores = lord.economy.stock.entries().filter(|&(ware, _)| is_short && rules.buying[ware] > 0);
        stores.find_map(|(ware, held)| {
            let unbuilt =
                rules.projects.ids().filter(|&id| !lord.economy.has_finished(id) && !rules.projects[id].is_knowledge);
            let needed = unbuilt.map(|id| rules.projects[id].cost[ware]).max().unwrap_or(0);
            let surplus = (held - PROJECTS_IN_STORE * needed - SPARE_WARES).min(u32::MAX.into());
            (surplus > 0 && rules.selling[ware] > 0).then_some(Command::Sell(surplus as u32, ware))
        })
    }

    /// In gold, with what would have to be bought. `None` if something cannot be.
    fn price(&self, cost: &Resources) -> Option<i64> {
        let lacking =
            cost.entries().filter(|&(ware, amount)| ware != Resource::Gold && amount > self.lord.economy.stock[ware]);
        let bought = lacking.map(|(ware, amount)| {
            self.lord.economy.buying_price(self.rules, ware, (amount - self.lord.economy.stock[ware]) as u32)
        });
        bought.sum::<Option<i64>>().map(|bought| bought + cost[Resource::Gold])
    }

    /// The next step to a project that `gold` pays for.
    fn acquire(&self, id: ProjectId, gold: i64) -> Option<Command> {
        let (project, today) = (&self.rules.projects[id], self.lord.economy.today);
        let is_busy = if project.is_knowledge { today.has_studied } else { today.has_built };
        self.price(&project.cost).filter(|&price| price <= gold && !is_busy)?;
        let lacking = project.cost.entries().find(|&(ware, amount)| amount > self.lord.economy.stock[ware]);
        Some(lacking.map_or(Command::Build(id), |(ware, amount)| {
            Command::Buy((amount - self.lord.economy.stock[ware]) as u32, ware)
        }))
    }

    fn open_projects(&self) -> impl Iterator<Item = (ProjectId, &'a Project, i64)> {
        let is_open = |&id: &ProjectId| {
            !self.lord.economy.has_finished(id)
                && !self.rules.projects[id].is_found
                && self.lord.economy.missing_requirement(self.rules, id).is_none()
        };
        self.rules
            .projects
            .ids()
            .filter(is_open)
            .filter_map(|id| Some((id, &self.rules.projects[id], self.price(&self.rules.projects[id].cost)?)))
    }

    /// The building that pays for itself soonest, if that is soon enough.
    fn investment(&self) -> Option<ProjectId> {
        let (rules, population) = (self.rules, &self.lord.economy.population);
        let weeks = self.style.payback_weeks.min(self.paydays - 1);
        let weekly = |project: &Project| {
            let opens_trade = project.opens == Some(Service::Market)
                && self.paydays + self.lord.economy.ledger.len() as i64 > rules.trade.coin_weeks + 1;
            let in_kind_loss = if opens_trade {
                population.tax_at(population.tax) * (100 - rules.trade.pedlar_percent) / 100
            } else {
                0
            };
            project.export + population.tax_at(rules.people.usual_tax) * project.venue_percent / 100 + in_kind_loss
        };
        let paying =
            self.open_projects().filter(|&(_, project, price)| weekly(project) > 0 && price <= weekly(project) * weeks);
        paying.min_by_key(|&(_, project, price)| 100 * price / weekly(project)).map(|(id, ..)| id)
    }

    /// The cheapest project that the army needs: one that makes it better by more than its price, or one that gives
    /// more to buy when little is left.
    fn improvement(&self, room: i64) -> Option<ProjectId> {
        let (rules, lord, army) = (self.rules, self.lord, self.view.army_worth());
        let own = || lord.economy.race.into_iter().flat_map(|race| rules.battle.units_of(race)).copied();
        let on_offer: i64 = own()
            .filter(|&unit| lord.economy.can_recruit(rules, unit) && rules.battle[unit].upgrade_of.is_none())
            .map(|unit| lord.economy.recruits_waiting(rules, unit) * rules.battle[unit].price)
            .sum();
        let is_needed = |&(id, project, price): &(ProjectId, &Project, i64)| {
            let gives_more = own().any(|unit| rules.creature(unit).needs == Some(id))
                || (project.growth_percent > 0 && self.paydays > 0);
            let percent = (merit(rules, &project.gives) + 99) / 100
                + (merit(rules, &project.teaches) + 99) / 100
                + 4 * i64::from(project.opens == Some(Service::Forge));
            (gives_more && room > 0 && on_offer + price <= lord.economy.gold()) || army * percent / 100 > price
        };
        self.open_projects().filter(is_needed).min_by_key(|&(.., price)| price).map(|(id, ..)| id)
    }

    fn hire(&self, gold: i64) -> Option<Command> {
        let (rules, lord) = (self.rules, self.lord);
        let is_wanted = lord.heroes.is_empty() || (lord.heroes.len() < self.style.heroes && self.paydays > 2);
        if !is_wanted || lord.heroes.index_on(self.view.castle().cell).is_some() {
            return None;
        }
        if lord.economy.has_service(rules, Service::Tavern) {
            let is_allowed = gold >= rules.general.hire_price && (lord.heroes.len() as i64) < rules.general.most_heroes;
            return self.style.hero.or(rules.battle.heroes().next()).filter(|_| is_allowed).map(Command::Hire);
        }
        self.acquire(self.open_projects().find(|(_, project, _)| project.opens == Some(Service::Tavern))?.0, gold)
    }

    /// The dearest kinds first, since orders are few and one large stack does more than two halves.
    fn recruit(&self, gold: i64, room: i64, covered: i64) -> Option<Command> {
        let (rules, lord, at_home) = (self.rules, self.lord, self.lord.heroes.index_on(self.view.castle().cell));
        let for_a_hero = if lord.heroes.is_empty() { rules.general.hire_price } else { 0 };
        let purchase = |unit: UnitId| {
            let upkeep = upkeep_of_a_hundred(self.view, unit).max(1);
            let kept = room.max(0).saturating_mul(100) / upkeep;
            // New recruits must not raise the next bill past what will be there to pay it.
            let paid = (gold + covered).max(0).saturating_mul(100) / (lord.economy.price_of(rules, unit, 100) + upkeep);
            let count = i64::from(self.view.most_recruits(unit, gold - for_a_hero)).min(kept).min(paid);
            let is_outdone = rules.battle[unit].upgrade.is_some_and(|upgrade| lord.economy.can_recruit(rules, upgrade));
            // Small change is kept for tomorrow.
            let is_worth_while =
                count * rules.battle[unit].price >= 500 || count == lord.economy.recruits_waiting(rules, unit);
            (count > 0 && is_worth_while && !is_outdone).then_some((unit, count as u32))
        };
        let own = lord
            .economy
            .race
            .into_iter()
            .flat_map(|race| rules.battle.units_of(race))
            .filter(|_| at_home.is_none() || at_home == champion(lord));
        let best = own.filter_map(|&unit| purchase(unit)).max_by_key(|&(unit, _)| rules.battle[unit].price);
        best.map(|(unit, count)| Command::Recruit(count, unit))
    }

    /// Upgrades and gear, for the army in the castle.
    fn equip(&self, gold: i64, room: i64) -> Option<Command> {
        let (rules, lord) = (self.rules, self.lord);
        self.view.home_army().troops.iter().find_map(|troop| {
            let (unit, count) = (troop.unit, troop.count);
            let upgrade = rules.battle[unit].upgrade.filter(|&upgrade| {
                lord.economy.can_recruit(rules, upgrade)
                    && lord.economy.price_of(rules, upgrade, count) - lord.economy.price_of(rules, unit, count) <= gold
                    && (upkeep_of_a_hundred(self.view, upgrade) - upkeep_of_a_hundred(self.view, unit))
                        * i64::from(count)
                        / 100
                        <= room
            });
            let is_lasting = rules.battle[unit].upgrade.is_none() && lord.economy.has_service(rules, Service::Forge);
            let fitting = rules.gear.ids().filter(|_| is_lasting).find(|&gear| {
                let cost = self.view.forging_cost(gear, unit);
                lord.economy.gear_of(rules, unit).all(|fitted| fitted != gear)
                    && lord.economy.can_pay(&cost)
                    && cost[Resource::Gold] <= gold
            });
            upgrade.map(|_| Command::Upgrade(unit)).or(fitting.map(|gear| Command::Forge(gear, unit)))
        })
    }

    /// The champion takes all but the garrison's share of each kind.
    fn share_troops(&self) -> Option<Command> {
        let castle = self.view.castle();
        let hero =
            &self.lord.heroes[champion(self.lord).filter(|&index| self.lord.heroes[index].cell == castle.cell)?];
        let at = Some(self.view.grid().spot(castle.cell));
        let transfers = castle.guard.troops.iter().chain(&hero.army.troops).filter_map(|troop| {
            let (held, left) = (hero.army.count(troop.unit), castle.guard.count(troop.unit));
            match (i64::from(held + left) * self.style.garrison_percent / 100) as u32 {
                wanted if wanted < left => Some(Command::Take(left - wanted, troop.unit, at)),
                wanted if wanted > left => Some(Command::Leave(wanted - left, troop.unit, at)),
                _ => None,
            }
        });
        transfers.into_iter().find(|&command| self.view.accepts(command))
    }
}
