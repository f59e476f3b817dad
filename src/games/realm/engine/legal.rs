//! The commands that a program is offered. There are far more legal ones: any count, any rate and any goal.

use std::ops::ControlFlow;

use super::bounty::orders::{Notice, Pointer};
use super::hero::Hero;
use super::lord::UNEXPLORED;
use super::objects::deals::Deal;
use super::path::Search;
use super::rules::life::Task;
use super::rules::script::Trade;
use super::rules::{Bonus, Ware};
use super::{Command, Phase, View};
use crate::games::battle::engine::UnitId;

/// A hero is offered so many of the nearest sites, and of the nearest cells beside the unexplored.
const NEAREST: usize = 8;

impl View<'_> {
    /// The most of a kind that the castle could recruit now.
    pub(crate) fn most_recruits(self, unit: UnitId, gold: i64) -> u32 {
        let (rules, lord) = (self.rules(), self.lord());
        let affordable =
            gold.max(0).saturating_mul(100) / (rules.battle[unit].price * (100 + lord.gear_percent(rules, unit)));
        let most = affordable.min(lord.recruits(rules, unit)).min(self.home_army().room_for(unit).into());
        if lord.can_raise(rules, unit) { most as u32 } else { 0 }
    }

    pub(crate) fn borders_unexplored(self, cell: usize) -> bool {
        self.grid().around(cell)[..4].iter().any(|&next| self.lord().known[next] == UNEXPLORED)
    }

    /// Each count is the largest allowed. `Resign`, `Dismiss` and `Assign` are left out.
    pub(crate) fn legal_commands(self) -> Vec<Command> {
        let mut commands = self.candidates();
        commands.retain(|&command| self.accepts(command));
        commands
    }

    /// The commands to offer, some of which may not be legal.
    pub(crate) fn candidates(self) -> Vec<Command> {
        let (rules, lord) = (self.rules(), self.lord());
        match (self.phase(), self.fight()) {
            (_, Some(fight)) => {
                [Command::Auto].into_iter().chain(fight.legal_commands().into_iter().map(Command::of_battle)).collect()
            }
            (Phase::Race, _) => rules.battle.races().map(Command::Race).collect(),
            (Phase::Hero, _) => rules.battle.heroes().map(Command::Hero).collect(),
            (Phase::Attributes, _) => {
                let spent = |hero: &Hero, attribute: Bonus| {
                    (hero.attributes[attribute] + i64::from(hero.points)).min(rules.attributes.most)
                };
                let undone = lord.heroes.iter().filter(|hero| hero.points > 0);
                let assigned = undone.flat_map(|hero| {
                    Bonus::BASIC.iter().map(|&attribute| Command::Assign(spent(hero, attribute) as u32, attribute))
                });
                [Command::Done].into_iter().chain(assigned).collect()
            }
            _ if lord.undecided().is_some() => (1..=9)
                .map(|number| Command::Choose(number, None))
                .chain(Bonus::TRAINED.iter().copied().map(Command::Improve))
                .collect(),
            _ => {
                let mut commands = self.at_castle();
                lord.heroes.iter().for_each(|hero| self.add_errands(hero, &mut commands));
                self.add_bounties(&mut commands);
                commands.push(Command::Pass);
                commands
            }
        }
    }

    fn at_castle(self) -> Vec<Command> {
        let (rules, lord) = (self.rules(), self.lord());
        let mut commands: Vec<Command> =
            rules.projects.ids().filter(|&project| !lord.has(project)).map(Command::Build).collect();
        let recruits = rules.battle.units().map(|unit| (self.most_recruits(unit, lord.gold()), unit));
        commands.extend(recruits.filter(|recruit| recruit.0 > 0).map(|(count, unit)| Command::Recruit(count, unit)));
        for troop in &self.home_army().0 {
            commands.push(Command::Upgrade(troop.unit));
            commands.extend(rules.gear.ids().map(|gear| Command::Forge(gear, troop.unit)));
        }
        commands.extend(rules.battle.heroes().map(Command::Hire));
        commands.extend(rules.buying.entries().map(|(ware, _)| Command::Buy(1, ware)));
        for (ware, held) in lord.stock.entries().filter(|entry| entry.0 != Ware::Gold) {
            let most =
                if ware == Ware::Goods { rules.trade.goods_per_day - lord.today.goods_sold } else { u32::MAX.into() };
            commands.push(Command::Sell(held.min(most) as u32, ware));
        }
        let rates = [lord.populace.tax - 1, lord.populace.tax + 1].map(|rate| Command::Tax(rate.max(0) as u32));
        let source = [rules.magic.source_least_percent, rules.magic.source_most_percent]
            .into_iter()
            .filter(|&percent| percent != lord.source.percent);
        commands.extend(rates.into_iter().chain(source.map(|percent| Command::Source(percent as u32))));
        commands.extend([Command::Export(!lord.sells_own_exports), Command::Pay]);
        commands
    }

    /// At their usual rewards and the longest deadline: each Kill and Rescue, and a Defend of each building.
    fn add_bounties(self, commands: &mut Vec<Command>) {
        let (life, side) = (&self.rules().life, Some(self.side()));
        let post = |task, pointer| {
            Command::Post(Notice { task, pointer, reward: None, days: life.deadlines.iter().copied().max() })
        };
        for walker in self.walkers().filter(|walker| walker.lord.is_none() || walker.is_carrier()) {
            commands.push(post(if walker.lord == side { Task::Rescue } else { Task::Kill }, Pointer::On(walker.id)));
        }
        let buildings = self.buildings(self.side()).filter(|_| life.is_on);
        commands.extend(buildings.map(|(cell, _)| post(Task::Defend, Pointer::At(self.grid().spot(cell)))));
        for bounty in self.bounties() {
            commands.extend(
                life.raises
                    .iter()
                    .map(|&gold| Command::Raise(bounty.number, gold))
                    .chain([Command::Cancel(bounty.number)]),
            );
        }
    }

    /// The most of a kind that a hero could recruit where it stands.
    pub(crate) fn most_wild_recruits(self, hero: &Hero, unit: UnitId, gold: i64) -> u32 {
        let Some(site) = self.site(hero.cell) else { return 0 };
        let left = self.stock(site).iter().find(|kind| kind.0 == unit).map_or(0, |kind| kind.1);
        let most = left.min(hero.army.room_for(unit).into()) as u32;
        match self.world.wild_price(self.side(), hero, site, unit, most) {
            price if price <= gold.max(0) => most,
            price => (i64::from(most) * gold.max(0) / (price + 1)) as u32,
        }
    }

    /// Every deal that the object under a hero might make, at its largest.
    pub(crate) fn deals(self, hero: &Hero) -> Vec<Deal> {
        let (troops, mut deals) = (|| hero.army.0.iter(), Vec::new());
        for trade in self.trades(hero) {
            match trade {
                Trade::Recruits(pools) => {
                    let most =
                        |&unit: &UnitId| Deal::Recruit(self.most_wild_recruits(hero, unit, self.lord().gold()), unit);
                    deals.extend(pools.iter().flatten().map(most))
                }
                Trade::Drills(_) => deals.extend(troops().map(|troop| Deal::Upgrade(troop.unit))),
                Trade::Hires => deals.extend(self.rules().battle.heroes().map(Deal::Hire)),
                Trade::Wares(prices) => deals.extend(prices.entries().map(|(ware, _)| Deal::Buy(1, ware))),
                Trade::BuysTroops(..) => {
                    deals.extend(troops().map(|troop| Deal::Sell(troop.count, troop.unit, Ware::Gold)))
                }
                Trade::TakesArtifacts(_) => deals.extend(hero.pack.iter().copied().map(Deal::Offer)),
                Trade::TakesTroops => deals.extend(troops().map(|troop| Deal::Sacrifice(troop.count, troop.unit))),
            }
        }
        deals
    }

    fn add_dealings(self, hero: &Hero, commands: &mut Vec<Command>) {
        let at = Some(self.grid().spot(hero.cell));
        let offers = self.site(hero.cell).map_or(0, |site| self.offers(hero, site).len() as u32);
        commands.extend((1..=offers).map(|number| Command::Choose(number, at)));
        commands.extend(self.deals(hero).into_iter().map(|deal| Command::Deal(deal, at)));
        commands.extend(self.charms(hero).into_iter().map(|(charm, _)| Command::Invoke(charm, at)));
        commands.extend(self.lord().dig_area.map(|_| Command::Dig(at)));
    }

    fn add_errands(self, hero: &Hero, commands: &mut Vec<Command>) {
        let (grid, at) = (self.grid(), self.grid().spot(hero.cell));
        let (mut sites, mut borders, chart) = (0, 0, self.chart(hero));
        let can_step = grid
            .around(hero.cell)
            .into_iter()
            .filter_map(|next| chart.step(hero.cell, next))
            .any(|step| i64::from(step) <= hero.movement);
        chart.spread(&mut Search::default(), hero.cell, |cell, _| {
            let is_site = self.site(cell).is_some() || chart.is_end(cell);
            let count = if is_site { &mut sites } else { &mut borders };
            if (is_site || self.borders_unexplored(cell)) && *count < NEAREST {
                *count += 1;
                commands.push(Command::Move(at, grid.spot(cell)));
                let notice =
                    Notice { task: Task::Explore, pointer: Pointer::At(grid.spot(cell)), reward: None, days: None };
                commands.extend((!is_site && *count == 1).then_some(Command::Post(notice)));
            }
            if can_step && sites + borders < 2 * NEAREST { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.add_dealings(hero, commands);
        let hours = hero.hours_left() as u32;
        commands.extend(hero.own_attributes().iter().map(|&attribute| Command::Train(attribute, hours, Some(at))));
        commands.push(Command::Hunt(Some(at)));
        commands.extend(
            hero.pack.iter().flat_map(|&artifact| [Command::Use, Command::Drop].map(|verb| verb(artifact, Some(at)))),
        );
        if let Some(site) = self.site(hero.cell).filter(|site| site.owner == Some(self.side())) {
            commands.extend(site.guard.0.iter().map(|troop| Command::Take(troop.count, troop.unit, Some(at))));
            commands.extend(hero.army.0.iter().map(|troop| Command::Leave(troop.count, troop.unit, Some(at))));
        }
        for other in self.lord().heroes.iter().filter(|other| grid.around(hero.cell).contains(&other.cell)) {
            commands.extend(
                hero.army.0.iter().map(|troop| Command::Give(troop.count, troop.unit, at, grid.spot(other.cell))),
            );
        }
    }
}
