//! The commands of the castle: building, recruiting, the forge, the market and the lord's decrees.

use super::army::Army;
use super::event::OnEvent;
use super::ledger::{Expense, Income};
use super::lord::Lord;
use super::rules::{Bonus, GearId, ProjectId, PublicRules, Service, Ware, Wares};
use super::state::require;
use super::world::World;
use super::{Command, Event, Refusal};
use crate::core::game::{Dice, Outcome, Reason, Side};
use crate::games::battle::engine::UnitId;

impl Lord {
    /// Whether the castle has what a kind needs, and the lord its race's obedience.
    pub(crate) fn can_raise(&self, rules: &PublicRules, unit: UnitId) -> bool {
        let race = Some(rules.battle[unit].race);
        rules.creature(rules.base_of(unit)).growth > 0
            && (self.race == race || self.finished(rules).any(|project| project.commands == race))
            && rules.creature(unit).needs.is_none_or(|project| self.has(project))
    }

    pub(crate) fn recruits(&self, rules: &PublicRules, unit: UnitId) -> i64 {
        self.recruits[rules.base_of(unit).index()]
    }

    /// The recruits that a week brings of a base kind. Each dwelling of it that the lord holds adds one.
    pub(crate) fn growth(&self, rules: &PublicRules, unit: UnitId) -> i64 {
        if rules.creature(unit).growth == 0 || !self.can_raise(rules, unit) {
            return 0;
        }
        let share =
            if self.race == Some(rules.battle[unit].race) { 100 } else { rules.growth.foreign_recruits_percent };
        let carried = self.heroes.iter().map(|hero| self.figures(rules, hero).all[Bonus::GrowthPercent]).max();
        let percent =
            self.total(rules, |project| project.growth_percent) + carried.unwrap_or(self.common[Bonus::GrowthPercent]);
        let dwellings = self.dwellings.iter().filter(|&&kind| kind == unit).count() as i64;
        (rules.creature(unit).growth * (100 + percent) * share + 9999) / 10_000
            + dwellings
                * (100 + self.total(rules, |project| project.growth_percent * i64::from(project.grows_dwellings)))
                / 100
    }

    pub(super) fn upgrade_price(&self, rules: &PublicRules, unit: UnitId, upgrade: UnitId, count: u32) -> i64 {
        (self.price_of(rules, upgrade, count) - self.price_of(rules, unit, count)).max(0)
    }

    pub(super) fn require_funds(&self, cost: &Wares) -> Result<(), Refusal> {
        match cost.entries().find(|&(ware, amount)| amount > self.stock[ware]) {
            Some((ware, _)) => {
                Err(Refusal(format!("that costs {}, and you have {} {}", cost.text(), self.stock[ware], ware.key())))
            }
            None => Ok(()),
        }
    }

    pub(super) fn require_place_for_hero(&self, rules: &PublicRules) -> Result<(), Refusal> {
        require!(
            (self.heroes.len() as i64) < rules.frame.most_heroes,
            "a lord has at most {} heroes",
            rules.frame.most_heroes
        );
        Ok(())
    }

    /// What must be built or studied first.
    pub(crate) fn lacks_for(&self, rules: &PublicRules, project: ProjectId) -> Option<ProjectId> {
        rules.projects[project].needs.iter().copied().find(|&needed| !self.has(needed))
    }

    fn market_percent(&self, rules: &PublicRules) -> i64 {
        if self.offers(rules, Service::Market) {
            self.total(rules, |project| project.market_percent).clamp(1, 100)
        } else {
            0
        }
    }

    /// The gold that the market asks, if it sells this.
    pub(crate) fn buying_price(&self, rules: &PublicRules, ware: Ware, amount: u32) -> Option<i64> {
        let (best, percent) = (rules.buying[ware], self.market_percent(rules));
        (best > 0 && percent > 0).then(|| ((best * 100 + percent - 1) / percent).saturating_mul(amount.into()))
    }

    /// The gold that it fetches, if anybody buys it. Pedlars take goods where there is no market.
    pub(crate) fn selling_price(&self, rules: &PublicRules, ware: Ware, amount: u32) -> Option<i64> {
        let percent = match (ware, self.market_percent(rules)) {
            (Ware::Goods, 0) => rules.trade.pedlar_percent,
            (Ware::Goods, _) => 100,
            (_, percent) => percent,
        };
        (rules.selling[ware] > 0 && percent > 0)
            .then(|| (rules.selling[ware] * percent).saturating_mul(amount.into()) / 100)
    }

    fn require_service(&self, rules: &PublicRules, service: Service) -> Result<(), Refusal> {
        let building = rules.projects.ids().find(|&project| rules.projects[project].opens == Some(service));
        let name = building.map_or("building that this ruleset lacks", |project| rules.projects.name(project));
        require!(self.offers(rules, service), "that needs a {name}");
        Ok(())
    }
}

impl World {
    /// Where recruits go: to the hero in the castle, or else to its garrison.
    pub(crate) fn home_army(&self, side: Side) -> &Army {
        let (lord, castle) = (&self.lords[side], self.castle(side));
        lord.hero_on(castle.cell).map_or(&castle.guard, |hero| &lord.heroes[hero].army)
    }

    fn home_army_mut(&mut self, side: Side) -> &mut Army {
        let (lord, castle) = (&mut self.lords[side], &mut self.sites[side as usize]);
        lord.hero_on(castle.cell).map_or(&mut castle.guard, |hero| &mut lord.heroes[hero].army)
    }

    /// What fitting gear to every creature of a kind would cost.
    pub(crate) fn forging_cost(&self, side: Side, gear: GearId, unit: UnitId) -> Wares {
        let rules = self.rules();
        let owned: i64 = self.armies(side).map(|army| i64::from(army.count(unit))).sum();
        let mut cost = rules.gear[gear].cost;
        cost[Ware::Gold] += (owned * rules.battle[unit].price).saturating_mul(rules.gear[gear].price_percent) / 100;
        cost
    }

    /// Returns the cost.
    pub(super) fn check_at_castle(&self, side: Side, command: Command) -> Result<Wares, Refusal> {
        let (cost, lord) = (self.cost_at_castle(side, command)?, &self.lords[side]);
        if let Command::Sell(amount, ware) = command {
            require!(lord.can_pay(&cost), "that is {amount} {0}, and you have {1} {0}", ware.key(), lord.stock[ware]);
        }
        lord.require_funds(&cost)?;
        Ok(cost)
    }

    fn cost_at_castle(&self, side: Side, command: Command) -> Result<Wares, Refusal> {
        let (rules, lord, gold) = (self.rules(), &self.lords[side], |gold: i64| Wares::of(Ware::Gold, gold));
        require!(
            !matches!(command, Command::Recruit(0, _) | Command::Buy(0, _) | Command::Sell(0, _)),
            "the count must be 1 or more"
        );
        Ok(match command {
            Command::Build(project) => self.check_project(side, project)?,
            Command::Lodge(at) => self.check_tavern(side, at)?,
            Command::Recruit(count, unit) => {
                self.check_kind(side, unit)?;
                let waiting = lord.recruits(rules, unit);
                require!(
                    i64::from(count) <= waiting,
                    "only {waiting} {} can be recruited until next week",
                    rules.battle[unit].name
                );
                self.home_army(side).require_room(rules, unit, count)?;
                gold(lord.price_of(rules, unit, count))
            }
            Command::Upgrade(unit) => {
                let (army, name) = (self.home_army(side), &rules.battle[unit].name);
                let is_there = army.count(unit) > 0 || rules.battle[unit].upgrade.is_none();
                require!(is_there, "the castle's army, which is its hero's if one is there, has no {name}");
                let upgrade = army.check_upgrade(rules, unit)?;
                self.check_kind(side, upgrade)?;
                gold(lord.upgrade_price(rules, unit, upgrade, army.count(unit)))
            }
            Command::Hire(_) => {
                lord.require_service(rules, Service::Tavern)?;
                lord.require_place_for_hero(rules)?;
                require!(
                    lord.hero_on(self.castle(side).cell).is_none(),
                    "a hero stands in the castle; move it out first"
                );
                gold(rules.frame.hire_price)
            }
            Command::Forge(gear, unit) => {
                lord.require_service(rules, Service::Forge)?;
                require!(
                    lord.gear_of(rules, unit).all(|fitted| fitted != gear),
                    "{} has {} already",
                    rules.battle[unit].name,
                    rules.gear.name(gear)
                );
                self.forging_cost(side, gear, unit)
            }
            Command::Buy(amount, ware) => {
                lord.require_service(rules, Service::Market)?;
                gold(
                    lord.buying_price(rules, ware, amount)
                        .ok_or_else(|| Refusal(format!("the market does not sell {}", ware.key())))?,
                )
            }
            Command::Sell(amount, ware) => {
                if ware == Ware::Goods {
                    let left = rules.trade.goods_per_day - lord.today.goods_sold;
                    require!(i64::from(amount) <= left, "only {left} more goods can be sold today");
                } else {
                    lord.require_service(rules, Service::Market)?;
                }
                require!(lord.selling_price(rules, ware, amount).is_some(), "nobody buys {}", ware.key());
                Wares::of(ware, amount.into())
            }
            Command::Tax(rate) => {
                let (least, most) = (rules.people.least_tax, rules.people.most_tax);
                require!((least..=most).contains(&rate.into()), "the tax runs from {least} to {most} a head");
                gold(0)
            }
            Command::Source(percent) => {
                let (least, most) = (rules.magic.source_least_percent, rules.magic.source_most_percent);
                require!((least..=most).contains(&percent.into()), "the Source is set from {least} to {most} percent");
                gold(0)
            }
            Command::Pay => {
                require!(lord.arrears.owed() > 0, "nothing is owed");
                require!(lord.gold() > 0, "you have no gold");
                gold(0)
            }
            _ => gold(0),
        })
    }

    fn check_project(&self, side: Side, id: ProjectId) -> Result<Wares, Refusal> {
        let (rules, lord) = (self.rules(), &self.lords[side]);
        let (project, name) = (&rules.projects[id], rules.projects.name(id));
        require!(!lord.has(id), "you have {name} already");
        require!(!project.is_found, "{name} cannot be bought; it is found on the map");
        if let Some(lacking) = lord.lacks_for(rules, id) {
            return Err(Refusal(format!("{name} needs {} first", rules.projects.name(lacking))));
        }
        require!(!project.is_knowledge || !lord.today.has_studied, "you have studied today already");
        require!(project.is_knowledge || !lord.today.has_built, "you have built today already");
        Ok(project.cost)
    }

    fn check_kind(&self, side: Side, unit: UnitId) -> Result<(), Refusal> {
        let (rules, lord) = (self.rules(), &self.lords[side]);
        let kind = &rules.battle[unit];
        match rules.creature(unit).needs.filter(|&project| !lord.has(project)) {
            _ if lord.can_raise(rules, unit) => Ok(()),
            Some(project) if lord.race == Some(kind.race) => {
                Err(Refusal(format!("{} needs the {}", kind.name, rules.projects.name(project))))
            }
            _ => Err(Refusal(format!(
                "{} belongs to {}, which your castle does not raise",
                kind.name,
                rules.battle.race_name(kind.race)
            ))),
        }
    }

    pub(super) fn do_at_castle(
        &mut self,
        rules: &PublicRules,
        side: Side,
        command: Command,
        cost: &Wares,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let lord = &mut self.lords[side];
        let before = lord.gold();
        let expense = match command {
            Command::Build(_) | Command::Lodge(_) => Expense::Building,
            Command::Buy(..) => Expense::Purchases,
            _ => Expense::Army,
        };
        lord.pay(cost, expense);
        match command {
            Command::Build(project) if rules.projects[project].is_knowledge => lord.today.has_studied = true,
            Command::Build(_) => lord.today.has_built = true,
            Command::Lodge(at) => self.life.estates[side].taverns.push(self.grid.cell_at(at)),
            Command::Recruit(count, unit) => {
                lord.recruits[rules.base_of(unit).index()] -= i64::from(count);
                self.home_army_mut(side).add(unit, count);
            }
            Command::Upgrade(unit) => {
                *self.home_army_mut(side) = self.home_army(side).upgraded(rules, unit).unwrap_or_default()
            }
            Command::Hire(class) => self.enlist(rules, side, class, self.castle(side).cell, dice),
            Command::Forge(gear, unit) => lord.gear[unit.index()] |= 1 << gear.0,
            Command::Buy(amount, ware) => lord.receive(&Wares::of(ware, amount.into()), Income::Sales),
            Command::Sell(amount, ware) => {
                lord.today.goods_sold += cost[Ware::Goods];
                lord.receive(
                    &Wares::of(Ware::Gold, lord.selling_price(rules, ware, amount).unwrap_or(0)),
                    Income::Sales,
                );
            }
            Command::Tax(rate) => lord.populace.tax = rate.into(),
            Command::Source(percent) => lord.source.percent = percent.into(),
            Command::Export(is_own) => lord.sells_own_exports = is_own,
            _ => _ = lord.settle_arrears(),
        }
        on_event(Event::Ordered { side, command, gold: before - self.lords[side].gold() });
        match command {
            Command::Build(project) => self.finish_project(rules, side, project, on_event),
            Command::Hire(_) => self.give_lessons(rules, side, on_event),
            _ => {}
        }
    }

    /// A kind that it opens has a week's recruits at once.
    pub(super) fn finish_project(
        &mut self,
        rules: &PublicRules,
        side: Side,
        project: ProjectId,
        on_event: OnEvent<'_>,
    ) {
        let lord = &mut self.lords[side];
        let closed: Vec<UnitId> = rules.battle.units().filter(|&unit| !lord.can_raise(rules, unit)).collect();
        lord.projects.push(project);
        lord.common += &rules.projects[project].gives;
        closed.into_iter().for_each(|unit| lord.recruits[unit.index()] += lord.growth(rules, unit));
        self.give_lessons(rules, side, on_event);
    }

    /// Each building teaches the hero in the castle, once.
    fn give_lessons(&mut self, rules: &PublicRules, side: Side, on_event: OnEvent<'_>) {
        let Some(hero) = self.lords[side].hero_on(self.castle(side).cell) else { return };
        let had = self.lords[side].heroes[hero].lessons.len();
        for index in had..self.lords[side].projects.len() {
            let project = self.lords[side].projects[index];
            self.lords[side].heroes[hero].lessons.push(project);
            self.teach(rules, side, hero, &rules.projects[project].teaches, on_event);
        }
    }

    pub(super) fn enter_castle(&mut self, rules: &PublicRules, side: Side, hero: usize, on_event: OnEvent<'_>) {
        if self.lords[side].heroes[hero].cell == self.castle(side).cell {
            self.raise_finds(rules, side, hero, on_event);
            self.give_lessons(rules, side, on_event);
        } else {
            self.conclude(Outcome { winner: Some(side), reason: Reason::Conquest }, on_event);
        }
    }
}
