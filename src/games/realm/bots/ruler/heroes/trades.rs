//! What a hero would gain by each deal that a site's trade allows.

use super::values::HeroValues;
use crate::games::battle::engine::UnitId;
use crate::games::realm::bots::ruler::castle::sustainable_count;
use crate::games::realm::bots::ruler::hundredths_rounded_up;
use crate::games::realm::engine::heroes::Troop;
use crate::games::realm::engine::objects::{Deal, Site};
use crate::games::realm::engine::rules::script::Trade;
use crate::games::realm::engine::rules::{ArtifactClass, ArtifactId, Bonus, Resource};

/// A hero sells or sacrifices only a stack that is at most this share of its army.
const EXPENDABLE_STACK_PERCENT: i64 = 10;
/// The worth of a wanted hero, against its price.
const HIRED_HERO_PERCENT: i64 = 125;

pub(super) struct PricedDeal {
    pub(super) deal: Deal,
    pub(super) gain: i64,
}

pub(super) fn profitable_deals(values: &HeroValues<'_>, site: &Site, trade: &Trade) -> Vec<PricedDeal> {
    let hero = values.hero;
    let expendable = hero.army.troops.iter().filter(|troop| is_expendable(values, troop));
    let mut deals: Vec<PricedDeal> = match trade {
        Trade::Recruits(_) => {
            values.view.stock(site).iter().map(|stock| recruit(values, site, stock.unit, stock.left)).collect()
        }
        Trade::Drills(percents) => {
            hero.army.troops.iter().filter_map(|troop| upgrade(values, troop, percents)).collect()
        }
        Trade::Hires => Vec::from_iter(hire(values)),
        Trade::Resources(prices) => {
            let on_sale = values.budget.lacking.entries().filter(|&(resource, _)| prices[resource] > 0);
            on_sale.map(|(resource, amount)| buy(values, resource, amount, prices[resource])).collect()
        }
        Trade::BuysTroops(percent, _) => expendable.map(|troop| sell_stack(values, troop, *percent)).collect(),
        Trade::TakesTroops => expendable.map(|troop| sacrifice_stack(values, troop)).collect(),
        Trade::TakesArtifacts(experience) => {
            hero.pack.iter().filter_map(|&id| sacrifice_artifact(values, id, experience)).collect()
        }
    };
    deals.retain(|deal| deal.gain > 0);
    deals
}

/// A small stack of a foreign race.
fn is_expendable(values: &HeroValues<'_>, troop: &Troop) -> bool {
    let unit = &values.rules.battle[troop.unit];
    100 * unit.price * i64::from(troop.count) <= EXPENDABLE_STACK_PERCENT * values.army_worth
        && Some(unit.race) != values.view.lord().economy.race
}

fn recruit(values: &HeroValues<'_>, site: &Site, unit: UnitId, in_stock: i64) -> PricedDeal {
    let HeroValues { view, rules, budget, .. } = *values;
    let discount_percent = values.stats.bonuses[Bonus::BargainPercent].min(100);
    let price_each = if site.is(rules, |object| object.is_free) {
        0
    } else {
        hundredths_rounded_up(view.lord().economy.price_of(rules, unit, 1) * (100 - discount_percent))
    };
    // Only the main hero pays for troops.
    let gold = if values.is_main_hero { budget.gold.max(0) } else { 0 };
    let affordable = gold.checked_div(price_each).unwrap_or(in_stock);
    let count = in_stock.min(affordable).min(sustainable_count(view, unit, budget.spare_upkeep));
    let gain =
        if count > 0 { values.reinforcement(unit, count as u32) - values.gold_cost(price_each * count) } else { 0 };
    PricedDeal { deal: Deal::Recruit(count as u32, unit), gain }
}

fn upgrade(values: &HeroValues<'_>, troop: &Troop, percent_by_tier: &[i64]) -> Option<PricedDeal> {
    if values.budget.spare_upkeep <= 0 {
        return None;
    }
    let rules = values.rules;
    let economy = values.view.lord().economy;
    let upgraded = rules.battle[troop.unit].upgrade?;
    let added_worth = economy.price_of(rules, upgraded, troop.count) - economy.price_of(rules, troop.unit, troop.count);
    let price = added_worth * percent_by_tier[usize::from(rules.creature(troop.unit).tier) - 1] / 100;
    Some(PricedDeal { deal: Deal::Upgrade(troop.unit), gain: added_worth - values.gold_cost(price) })
}

fn hire(values: &HeroValues<'_>) -> Option<PricedDeal> {
    if values.view.lord().heroes.len() >= values.settings.style.wanted_heroes || !values.budget.has_paydays_left {
        return None;
    }
    let class = values.settings.class_to_hire(values.rules)?;
    let price = values.rules.general.hire_price;
    Some(PricedDeal { deal: Deal::Hire(class), gain: price * HIRED_HERO_PERCENT / 100 - values.gold_cost(price) })
}

/// It gains what the castle's own market would ask more.
fn buy(values: &HeroValues<'_>, resource: Resource, amount: i64, price_each: i64) -> PricedDeal {
    let price_at_home = values.view.lord().economy.buying_price(values.rules, resource, amount as u32).unwrap_or(0);
    let price = price_each * amount;
    let gain = if price <= values.budget.gold { price_at_home - price } else { 0 };
    PricedDeal { deal: Deal::Buy(amount as u32, resource), gain }
}

fn sell_stack(values: &HeroValues<'_>, troop: &Troop, price_percent: i64) -> PricedDeal {
    let gold = values.rules.battle[troop.unit].price * i64::from(troop.count) * price_percent / 100;
    let gain = gold - values.stack(troop.unit, troop.count);
    PricedDeal { deal: Deal::Sell(troop.count, troop.unit, Resource::Gold), gain }
}

fn sacrifice_stack(values: &HeroValues<'_>, troop: &Troop) -> PricedDeal {
    let experience = values.rules.creature(troop.unit).altar * i64::from(troop.count);
    let gain = values.experience(experience) - values.stack(troop.unit, troop.count);
    PricedDeal { deal: Deal::Sacrifice(troop.count, troop.unit), gain }
}

fn sacrifice_artifact(values: &HeroValues<'_>, id: ArtifactId, experience_by_class: &[i64]) -> Option<PricedDeal> {
    let class = values.rules.artifacts[id].class;
    if class == ArtifactClass::Unique {
        return None;
    }
    let gain = values.experience(experience_by_class[class as usize]) - values.carried_artifact(id);
    Some(PricedDeal { deal: Deal::SacrificeArtifact(id), gain })
}
