//! What a lord earns each day and each week.

use super::Economy;
use super::ledger::Income;
use super::market::Seller;
use crate::core::game::Side;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources, Service};

/// What comes in every morning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DailyIncome {
    /// With what the heroes' skills and artifacts add.
    pub(crate) castle: Resources,
    pub(crate) mines: Resources,
}

/// What comes in when a week begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WeeklyIncome {
    pub(crate) tax: i64,
    pub(crate) venues: i64,
    pub(crate) exports: i64,
    /// Tax that is paid in kind, and exports that the lord sells itself.
    pub(crate) goods: i64,
    /// Whether the tax is paid in goods.
    pub(crate) is_in_kind: bool,
    /// The part of the gold that carriers must first bring to the castle.
    pub(crate) carried: i64,
}

impl DailyIncome {
    pub(crate) fn gold(&self) -> i64 {
        self.castle[Resource::Gold] + self.mines[Resource::Gold]
    }
}

impl WeeklyIncome {
    pub(crate) fn gold(&self) -> i64 {
        self.tax + self.venues + self.exports
    }
}

impl Economy {
    /// The goods that the lord gets from its workshops in a week.
    pub(crate) fn own_exports(&self, rules: &PublicRules) -> i64 {
        match self.export_seller {
            Seller::Castle => self.sum_projects(rules, |project| project.export) * rules.trade.own_export_percent / 100,
            Seller::Steward => 0,
        }
    }

    /// For the week that follows `weeks_past`. `carousers` are the creatures in the castle that spend in taverns.
    pub(crate) fn weekly_income(&self, rules: &PublicRules, weeks_past: i64, carousers: i64) -> WeeklyIncome {
        let tax = self.population.tax_at(self.population.tax);
        let is_in_kind = weeks_past > rules.trade.coin_weeks && !self.has_service(rules, Service::Market);
        let venue_percent = self.sum_projects(rules, |project| project.venue_percent);
        let from_people = self.population.tax_at(rules.people.usual_tax) * venue_percent / 100;
        let from_soldiers = carousers * self.sum_projects(rules, |project| project.gold_per_soldier);
        WeeklyIncome {
            tax: if is_in_kind { 0 } else { tax },
            venues: from_people + from_soldiers,
            exports: match self.export_seller {
                Seller::Castle => 0,
                Seller::Steward => self.sum_projects(rules, |project| project.export),
            },
            goods: self.own_exports(rules) + if is_in_kind { tax } else { 0 },
            is_in_kind,
            carried: 0,
        }
    }

    pub(crate) fn receive_daily(&mut self, income: &DailyIncome) {
        self.receive(&income.castle, Income::Castle);
        self.receive(&income.mines, Income::Mines);
    }

    /// Takes in a week's income, and lets the people feel the tax.
    pub(crate) fn collect(&mut self, rules: &PublicRules, side: Side, income: WeeklyIncome, on_event: OnEvent<'_>) {
        self.receive(&Resources::of(Resource::Gold, income.tax), Income::Tax);
        self.receive(&Resources::of(Resource::Gold, income.venues), Income::Venues);
        self.receive(&Resources::of(Resource::Gold, income.exports), Income::Exports);
        self.receive(&Resources::of(Resource::Goods, income.goods), Income::Tax);
        on_event(Event::Collected { side, gold: income.gold(), goods: income.goods });

        let damage = self.population.bear_tax(rules);
        if damage.people_fled > 0 {
            on_event(Event::Fled { side, people: damage.people_fled });
        }
        if damage.settlements_ruined > 0 {
            on_event(Event::Ruined { side, settlements: damage.settlements_ruined });
        }
    }
}
