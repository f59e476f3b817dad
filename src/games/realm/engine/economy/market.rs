//! The prices at which a castle buys and sells resources.

use super::Economy;
use crate::games::realm::engine::rules::{PublicRules, Resource, Service};

/// Who sells the goods that a lord's workshops make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seller {
    /// The lord gets the goods, and sells them with `Sell`.
    Castle,
    /// The lord gets their price in gold.
    Steward,
}

impl Seller {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Seller::Castle => "Castle",
            Seller::Steward => "Steward",
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Seller::Castle => Seller::Steward,
            Seller::Steward => Seller::Castle,
        }
    }
}

impl Economy {
    /// How near the market's rates are to the best possible ones. `None` without a market.
    fn market_percent(&self, rules: &PublicRules) -> Option<i64> {
        self.has_service(rules, Service::Market)
            .then(|| self.sum_projects(rules, |project| project.market_percent).clamp(1, 100))
    }

    /// The gold that the market asks, if it sells this resource.
    pub(crate) fn buying_price(&self, rules: &PublicRules, resource: Resource, amount: u32) -> Option<i64> {
        let percent = self.market_percent(rules)?;
        let best_price = rules.buying[resource];
        (best_price > 0).then(|| ((best_price * 100 + percent - 1) / percent).saturating_mul(amount.into()))
    }

    /// The gold that a resource fetches, if anybody buys it. Without a market, pedlars still buy goods.
    pub(crate) fn selling_price(&self, rules: &PublicRules, resource: Resource, amount: u32) -> Option<i64> {
        let percent = match (resource, self.market_percent(rules)) {
            (Resource::Goods, None) => rules.trade.pedlar_percent,
            (Resource::Goods, Some(_)) => 100,
            (_, percent) => percent?,
        };
        let best_price = rules.selling[resource];
        (best_price > 0 && percent > 0).then(|| (best_price * percent).saturating_mul(amount.into()) / 100)
    }

    pub(crate) fn goods_sellable_today(&self, rules: &PublicRules) -> i64 {
        rules.trade.goods_per_day - self.today.goods_sold
    }
}
