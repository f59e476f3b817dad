//! Checking and pricing the commands of the castle.

use super::accounts::Accounts;
use super::castle::{CastleAction, CastleOrder};
use super::market::Seller;
use super::refusal::EconomyRefusal;
use crate::games::battle::engine::{HeroId, UnitId};
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::refusal::check_count;
use crate::games::realm::engine::rules::{GearId, ProjectId, Resource, Resources, Service};

impl Accounts<'_> {
    pub(crate) fn check_build(self, id: ProjectId) -> Result<CastleOrder, Refusal> {
        let Self { rules, economy, .. } = self;
        let project = &rules.projects[id];
        let name = |id| rules.projects.name(id).to_owned();
        if economy.has_finished(id) {
            return Err(EconomyRefusal::AlreadyFinished { project: name(id) }.into());
        }
        if project.is_found {
            return Err(EconomyRefusal::OnlyFound { project: name(id) }.into());
        }
        if let Some(missing) = economy.missing_requirement(rules, id) {
            return Err(EconomyRefusal::MissingRequirement { project: name(id), requirement: name(missing) }.into());
        }
        if project.is_knowledge && economy.today.has_studied {
            return Err(EconomyRefusal::StudiedToday.into());
        }
        if !project.is_knowledge && economy.today.has_built {
            return Err(EconomyRefusal::BuiltToday.into());
        }
        CastleOrder::new(economy, CastleAction::Build(id), project.cost)
    }

    pub(crate) fn check_recruit(self, unit: UnitId, count: u32) -> Result<CastleOrder, Refusal> {
        let Self { rules, economy, .. } = self;
        check_count(count)?;
        economy.check_recruitable(rules, unit)?;
        let waiting = economy.recruits_waiting(rules, unit);
        if i64::from(count) > waiting {
            return Err(EconomyRefusal::TooFewRecruits { unit: rules.battle[unit].name.clone(), waiting }.into());
        }
        self.home_army().check_room(rules, unit, count)?;
        self.for_gold(CastleAction::Recruit { unit, count }, economy.price_of(rules, unit, count))
    }

    pub(crate) fn check_upgrade(self, unit: UnitId) -> Result<CastleOrder, Refusal> {
        let Self { rules, economy, .. } = self;
        let army = self.home_army();
        if army.count(unit) == 0 && rules.battle[unit].upgrade.is_some() {
            return Err(EconomyRefusal::NotInHomeArmy { unit: rules.battle[unit].name.clone() }.into());
        }
        let upgrade = army.check_upgrade(rules, unit)?;
        economy.check_recruitable(rules, upgrade)?;
        self.for_gold(CastleAction::Upgrade(unit), economy.upgrade_price(rules, unit, upgrade, army.count(unit)))
    }

    pub(crate) fn check_hire(self, class: HeroId) -> Result<CastleOrder, Refusal> {
        self.economy.check_service(self.rules, Service::Tavern)?;
        self.heroes.check_vacancy(self.rules)?;
        if self.heroes.hero_on(self.castle().cell).is_some() {
            return Err(EconomyRefusal::CastleOccupied.into());
        }
        self.for_gold(CastleAction::Hire(class), self.rules.general.hire_price)
    }

    pub(crate) fn check_forge(self, gear: GearId, unit: UnitId) -> Result<CastleOrder, Refusal> {
        let Self { rules, economy, .. } = self;
        economy.check_service(rules, Service::Forge)?;
        if economy.gear_of(rules, unit).any(|worn| worn == gear) {
            let unit = rules.battle[unit].name.clone();
            return Err(EconomyRefusal::AlreadyForged { unit, gear: rules.gear.name(gear).into() }.into());
        }
        CastleOrder::new(economy, CastleAction::Forge { gear, unit }, self.forging_cost(gear, unit))
    }

    pub(crate) fn check_buy(self, resource: Resource, amount: u32) -> Result<CastleOrder, Refusal> {
        check_count(amount)?;
        self.economy.check_service(self.rules, Service::Market)?;
        let price =
            self.economy.buying_price(self.rules, resource, amount).ok_or(EconomyRefusal::NotSold { resource })?;
        self.for_gold(CastleAction::Buy { resource, amount }, price)
    }

    pub(crate) fn check_sell(self, resource: Resource, amount: u32) -> Result<CastleOrder, Refusal> {
        let Self { rules, economy, .. } = self;
        check_count(amount)?;
        if resource == Resource::Goods {
            let left = economy.goods_sellable_today(rules);
            if i64::from(amount) > left {
                return Err(EconomyRefusal::DailyGoodsLimit { left }.into());
            }
        } else {
            economy.check_service(rules, Service::Market)?;
        }
        let gold = economy.selling_price(rules, resource, amount).ok_or(EconomyRefusal::NotBought { resource })?;
        let sold = Resources::of(resource, amount.into());
        if !economy.can_pay(&sold) {
            return Err(EconomyRefusal::TooLittleToSell { resource, amount, held: economy.stock[resource] }.into());
        }
        CastleOrder::new(economy, CastleAction::Sell { gold }, sold)
    }

    pub(crate) fn check_tax(self, rate: u32) -> Result<CastleOrder, Refusal> {
        let least = self.rules.people.least_tax;
        let most = self.rules.people.most_tax;
        if !(least..=most).contains(&rate.into()) {
            return Err(EconomyRefusal::TaxOutOfRange { least, most }.into());
        }
        self.for_gold(CastleAction::SetTax(rate.into()), 0)
    }

    pub(crate) fn check_source(self, percent: u32) -> Result<CastleOrder, Refusal> {
        let least = self.rules.magic.source_least_percent;
        let most = self.rules.magic.source_most_percent;
        if !(least..=most).contains(&percent.into()) {
            return Err(EconomyRefusal::SourceOutOfRange { least, most }.into());
        }
        self.for_gold(CastleAction::SetSource(percent.into()), 0)
    }

    pub(crate) fn check_export(self, seller: Seller) -> Result<CastleOrder, Refusal> {
        self.for_gold(CastleAction::SetExportSeller(seller), 0)
    }

    pub(crate) fn check_pay(self) -> Result<CastleOrder, Refusal> {
        if self.economy.arrears.owed() <= 0 {
            return Err(EconomyRefusal::NothingOwed.into());
        }
        if self.economy.gold() <= 0 {
            return Err(EconomyRefusal::NoGold.into());
        }
        self.for_gold(CastleAction::PayArrears, 0)
    }

    fn for_gold(self, action: CastleAction, gold: i64) -> Result<CastleOrder, Refusal> {
        CastleOrder::new(self.economy, action, Resources::of(Resource::Gold, gold))
    }
}
