//! What happens at a castle: building, recruiting, hiring, forging, trading and the lord's decrees.

use super::Economy;
use super::ledger::{Expense, Income};
use super::market::Seller;
use crate::core::game::Dice;
use crate::games::battle::engine::{HeroId, UnitId};
use crate::games::realm::engine::event::{OnEvent, OrderEcho};
use crate::games::realm::engine::heroes::{Army, HeroIndex, Roster};
use crate::games::realm::engine::map::{CellId, MapState};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{GearId, ProjectId, PublicRules, Resource, Resources};
use crate::games::realm::engine::{Event, Refusal};

/// A checked command of the castle. None can be made without a cost that the lord can pay.
pub(crate) struct CastleOrder {
    action: CastleAction,
    cost: Resources,
}

#[derive(Clone, Copy)]
pub(super) enum CastleAction {
    Build(ProjectId),
    Recruit {
        unit: UnitId,
        count: u32,
    },
    Upgrade(UnitId),
    Hire(HeroId),
    Forge {
        gear: GearId,
        unit: UnitId,
    },
    Buy {
        resource: Resource,
        amount: u32,
    },
    /// What is sold is the order's cost.
    Sell {
        gold: i64,
    },
    SetTax(i64),
    SetSource(i64),
    SetExportSeller(Seller),
    PayArrears,
}

impl CastleOrder {
    pub(super) fn new(economy: &Economy, action: CastleAction, cost: Resources) -> Result<Self, Refusal> {
        economy.check_funds(&cost)?;
        Ok(Self { action, cost })
    }
}

impl CastleAction {
    /// Where the ledger books its cost.
    fn expense(self) -> Expense {
        match self {
            Self::Build(_) => Expense::Building,
            Self::Recruit { .. } | Self::Upgrade(_) | Self::Hire(_) | Self::Forge { .. } => Expense::Army,
            Self::Buy { .. } | Self::Sell { .. } => Expense::Purchases,
            Self::SetTax(_) | Self::SetSource(_) | Self::SetExportSeller(_) | Self::PayArrears => Expense::Upkeep,
        }
    }
}

/// Changes one lord's castle, economy and heroes. It has the map because a new hero looks around.
pub(crate) struct CastleContext<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) economy: &'a mut Economy,
    pub(crate) heroes: &'a mut Roster,
    /// The castle itself.
    pub(crate) site: &'a mut Site,
    pub(crate) map: &'a mut MapState,
    pub(crate) dice: &'a mut Dice,
    pub(crate) on_event: OnEvent<'a>,
}

impl CastleContext<'_> {
    pub(crate) fn carry_out(&mut self, order: CastleOrder, echo: OrderEcho) {
        let gold_before = self.economy.gold();
        self.economy.pay(&order.cost, order.action.expense());
        self.deliver(&order);
        (self.on_event)(echo.costing(gold_before - self.economy.gold()));
        // A new building or a new hero means new lessons. They are reported after the order that caused them.
        if let CastleAction::Build(_) | CastleAction::Hire(_) = order.action {
            self.give_lessons();
        }
    }

    /// Gives the lord what an order has paid for.
    fn deliver(&mut self, order: &CastleOrder) {
        let rules = self.rules;
        match order.action {
            CastleAction::Build(project) => {
                if rules.projects[project].is_knowledge {
                    self.economy.today.has_studied = true;
                } else {
                    self.economy.today.has_built = true;
                }
                self.economy.add_project(rules, self.heroes, project);
            }
            CastleAction::Recruit { unit, count } => {
                self.economy.recruits[rules.base_of(unit).index()] -= i64::from(count);
                self.home_army().add(unit, count);
            }
            CastleAction::Upgrade(unit) => self.home_army().upgrade(rules, unit),
            CastleAction::Hire(class) => self.enlist(class, self.site.cell),
            CastleAction::Forge { gear, unit } => self.economy.fit_gear(gear, unit),
            CastleAction::Buy { resource, amount } => {
                self.economy.receive(&Resources::of(resource, amount.into()), Income::Sales)
            }
            CastleAction::Sell { gold } => {
                self.economy.today.goods_sold += order.cost[Resource::Goods];
                self.economy.receive(&Resources::of(Resource::Gold, gold), Income::Sales);
            }
            CastleAction::SetTax(rate) => self.economy.population.tax = rate,
            CastleAction::SetSource(percent) => self.economy.source.percent = percent,
            CastleAction::SetExportSeller(seller) => self.economy.export_seller = seller,
            CastleAction::PayArrears => {
                self.economy.pay_arrears();
            }
        }
    }

    /// Puts a new hero on a cell, with free troops from the castle.
    pub(crate) fn enlist(&mut self, class: HeroId, cell: CellId) {
        let general = &self.rules.general;
        let percent =
            if self.heroes.has_had_a_hero() { general.hired_army_percent } else { general.first_army_percent };
        let army = self.economy.starting_army(self.rules, percent);
        let hero = self.heroes.add(self.rules, class, cell, army, self.dice.seed());
        self.map.place_hero(self.rules, self.heroes, hero, cell);
    }

    /// A hero comes home. Its artifacts that become buildings are built, and the buildings teach it.
    pub(crate) fn receive_hero(&mut self, hero: HeroIndex) {
        for artifact in self.heroes[hero].pack.clone() {
            if let Some(project) = self.rules.artifacts[artifact].builds
                && !self.economy.has_finished(project)
            {
                self.heroes[hero].remove_artifact(artifact);
                self.grant_project(project);
            }
        }
        self.give_lessons();
    }

    /// Finishes a project that was found on the map.
    pub(crate) fn grant_project(&mut self, project: ProjectId) {
        (self.on_event)(Event::GotBuilding { side: self.heroes.side, project });
        self.economy.add_project(self.rules, self.heroes, project);
        self.give_lessons();
    }

    /// Each project teaches the hero in the castle, unless it has taught that hero before.
    fn give_lessons(&mut self) {
        let Some(hero) = self.heroes.index_on(self.site.cell) else { return };
        for &project in &self.economy.projects[self.heroes[hero].lessons_taken..] {
            self.heroes.teach(self.rules, hero, &self.rules.projects[project].teaches, self.on_event);
        }
        self.heroes[hero].lessons_taken = self.economy.projects.len();
    }

    fn home_army(&mut self) -> &mut Army {
        match self.heroes.index_on(self.site.cell) {
            Some(hero) => &mut self.heroes[hero].army,
            None => &mut self.site.guard,
        }
    }
}
