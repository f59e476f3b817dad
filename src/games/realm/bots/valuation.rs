//! What a visit to one site would bring one hero, from the site's data alone.

use super::needs::{Needs, grade_merit, merit};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::objects::{Deal, Offer, ScriptContext, Site};
use crate::games::realm::engine::rules::script::{Effect, ScriptCondition, Trade, Until};
use crate::games::realm::engine::rules::worth::{EffectPricer, mean};
use crate::games::realm::engine::rules::{ArtifactClass, ArtifactId, Bonus, Resource, Resources, Revisit, SkillId};

pub(super) struct Valuation<'n, 'a> {
    needs: &'n Needs<'a>,
    site: &'a Site,
    call: ScriptContext<'a>,
}

impl<'n, 'a> Valuation<'n, 'a> {
    pub(super) fn new(needs: &'n Needs<'a>, site: &'a Site) -> Self {
        Self { needs, site, call: needs.view.script_context(needs.hero, site) }
    }

    /// Once any keepers are beaten.
    pub(super) fn visit(&self) -> i64 {
        let (view, rules, site) = (self.needs.view, self.needs.rules, self.site);
        let Some(object) = site.object(rules) else { return 0 };
        let is_claimed = object.is_claimed && site.owner != Some(view.side());
        let holding = if is_claimed { self.needs.bonuses(&object.grants) } else { 0 };
        holding
            + if !site.is_fresh(rules, view.side(), self.needs.hero, view.day()) {
                object.spent.as_ref().map_or(0, |spent| spent.worth(self))
            } else if object.revisit == Revisit::EachOffer && view.has_seen(site) {
                self.best_offer().map_or(0, |offer| offer.1)
            } else {
                view.script(site).worth(self)
            }
    }

    /// The number and the worth of the best that can be taken.
    pub(super) fn best_offer(&self) -> Option<(u32, i64)> {
        let offers = (1..).zip(self.needs.view.offers(self.needs.hero, self.site));
        let open = offers.filter_map(|(number, offer)| match offer {
            (Offer::Take(script), None) if !script.has_cost() => Some((number, script.worth(self))),
            (Offer::Take(script), None) => Some((number, script.worth(self))).filter(|offer| offer.1 > 0),
            _ => None,
        });
        open.max_by_key(|offer| offer.1)
    }

    /// The deals of a trade that pay, each with its gain.
    pub(super) fn bargains(&self, trade: &Trade) -> Vec<(Deal, i64)> {
        let (needs, rules, hero, lord) = (self.needs, self.needs.rules, self.needs.hero, self.needs.view.lord());
        // It never parts with much of its army, and a soldier in the field is worth more than one for sale.
        let spare = hero.army.troops.iter().filter(|troop| {
            10 * rules.battle[troop.unit].price * i64::from(troop.count) <= needs.army
                && Some(rules.battle[troop.unit].race) != lord.economy.race
        });
        let mut deals: Vec<(Deal, i64)> = match trade {
            Trade::Recruits(_) => {
                needs.view.stock(self.site).iter().map(|&(unit, left)| self.recruits(unit, left)).collect()
            }
            Trade::Drills(rates) => (hero.army.troops.iter())
                .filter_map(|troop| {
                    let upgrade = rules.battle[troop.unit].upgrade.filter(|_| needs.means.room > 0)?;
                    let gain = lord.economy.price_of(rules, upgrade, troop.count)
                        - lord.economy.price_of(rules, troop.unit, troop.count);
                    let price = gain * rates[usize::from(rules.creature(troop.unit).tier) - 1] / 100;
                    Some((Deal::Upgrade(troop.unit), gain - needs.gold(price)))
                })
                .collect(),
            Trade::Hires => (needs.style.hero.or(rules.battle.heroes().next()))
                .filter(|_| lord.heroes.len() < needs.style.heroes && needs.means.has_paydays)
                .map(|class| {
                    (Deal::Hire(class), rules.general.hire_price * 5 / 4 - needs.gold(rules.general.hire_price))
                })
                .into_iter()
                .collect(),
            Trade::Resources(prices) => (needs.means.lacking.entries().filter(|&(ware, _)| prices[ware] > 0))
                .map(|(ware, amount)| {
                    let at_home = lord.economy.buying_price(rules, ware, amount as u32).unwrap_or(0);
                    let price = prices[ware] * amount;
                    (Deal::Buy(amount as u32, ware), if price <= needs.means.gold { at_home - price } else { 0 })
                })
                .collect(),
            Trade::BuysTroops(percent, _) => spare
                .map(|troop| {
                    let gold = rules.battle[troop.unit].price * i64::from(troop.count) * percent / 100;
                    (Deal::Sell(troop.count, troop.unit, Resource::Gold), gold - needs.troops(troop.unit, troop.count))
                })
                .collect(),
            Trade::TakesTroops => spare
                .map(|troop| {
                    let gain = needs.experience(rules.creature(troop.unit).altar * i64::from(troop.count));
                    (Deal::Sacrifice(troop.count, troop.unit), gain - needs.troops(troop.unit, troop.count))
                })
                .collect(),
            Trade::TakesArtifacts(rates) => (hero.pack.iter())
                .filter(|&&id| rules.artifacts[id].class != ArtifactClass::Unique)
                .map(|&id| {
                    (
                        Deal::SacrificeArtifact(id),
                        needs.experience(rates[rules.artifacts[id].class as usize]) - needs.carried(id),
                    )
                })
                .collect(),
        };
        deals.retain(|deal| deal.1 > 0);
        deals
    }

    /// Only the champion pays for troops.
    fn recruits(&self, unit: UnitId, left: i64) -> (Deal, i64) {
        let (needs, rules) = (self.needs, self.needs.rules);
        let off = needs.figures.bonuses[Bonus::BargainPercent].min(100);
        let is_free = self.site.is(rules, |object| object.is_free);
        let each =
            if is_free { 0 } else { (needs.view.lord().economy.price_of(rules, unit, 1) * (100 - off) + 99) / 100 };
        let affordable = (needs.means.gold.max(0) * i64::from(needs.is_champion)).checked_div(each).unwrap_or(left);
        let count = left.min(affordable).min(needs.keepable(unit));
        let gain = if count > 0 { needs.reinforcement(unit, count as u32) - needs.gold(each * count) } else { 0 };
        (Deal::Recruit(count as u32, unit), gain)
    }

    fn new_artifact(&self, id: ArtifactId) -> i64 {
        let (needs, weight) = (self.needs, self.needs.figures.weight);
        (needs.artifact(id) + needs.burden(weight) - needs.burden(weight + needs.rules.artifacts[id].weight)).max(0)
    }

    fn new_grade(&self, id: SkillId) -> i64 {
        self.needs.lasting(grade_merit(self.needs.rules, id, self.needs.hero.grade(id)))
    }

    /// What is found out once is not worth a second visit.
    fn news(&self, effect: &Effect) -> i64 {
        if self.needs.view.last_visit(self.site).is_some() { 0 } else { self.needs.rules.effect(effect) }
    }
}

impl EffectPricer for Valuation<'_, '_> {
    fn effect(&self, effect: &Effect) -> i64 {
        let (needs, rules, hero, view) = (self.needs, self.needs.rules, self.needs.hero, self.needs.view);
        match effect {
            // A boat is a way to other prizes, and none itself.
            Effect::Boat => 0,
            _ if self.call.is_futile(effect) => 0,
            Effect::Yields(wares) => needs.income(wares) * i64::from(self.site.owner != Some(view.side())),
            Effect::Teaches(lesson) => needs.bonuses(lesson),
            Effect::Experience(amount) => needs.experience(*amount),
            Effect::Level => needs.level(),
            Effect::Artifact { .. } if !hero.has_room(rules) => 0,
            // The price of one that is drawn is in its script's cost.
            Effect::Artifact { pool, .. } if view.has_seen(self.site) => mean(pool, |id| self.new_artifact(id)),
            // A point of merit sells for about ten gold.
            Effect::Artifact { .. } => needs.lasting(rules.effect(effect) / 5),
            Effect::Machine(machine) => {
                let machine = &rules.machines[*machine];
                let fighter = machine.fights_as.map_or(0, |unit| rules.battle[unit].price);
                needs.bonuses(&machine.gives) + fighter * i64::from(needs.is_champion)
            }
            Effect::Joins(unit, count) => needs.reinforcement(*unit, *count),
            Effect::Upgrades(unit) => hero.army.upgraded(rules, *unit).map_or(0, |army| army.worth(rules) - needs.army),
            Effect::Lures(percent) => {
                let health =
                    hero.army.troops.iter().map(|troop| i64::from(troop.count) * rules.battle[troop.unit].stats.health);
                needs.experience(health.sum::<i64>() * percent / 100) - needs.army * percent / 100
            }
            Effect::Spell(pool) => mean(pool, |spell| needs.spell(rules.rank(spell).level)),
            Effect::Skill { pool, .. } if pool.len() == 1 => self.new_grade(pool[0]),
            Effect::Skill { .. } => needs.level() * 2 / 3,
            Effect::Mana(percent) => {
                let lacking = 100 * hero.mana_spent / needs.figures.full_mana(rules).max(1) + percent - 100;
                rules.worth.full_mana * lacking / 100
            }
            Effect::Blesses(gift, Until::Battle) => needs.army * merit(rules, gift) / 40_000,
            Effect::Blesses(gift, Until::Week) => {
                let days = week_of(view.day()) * DAYS_IN_A_WEEK + 1 - view.day();
                rules.worth_of_blessing(gift, Until::Battle) * i64::from(days)
            }
            // A chart that is sold once is bought with spare gold.
            Effect::Charts(_) if !self.site.is(rules, |object| object.revisit == Revisit::Always) => {
                rules.effect(effect) / 2
            }
            Effect::Teleports { toll, .. } => -drowned(needs, *toll),
            Effect::Reveals { .. } | Effect::Charts(_) | Effect::Shrouds(_) | Effect::Spies { .. } | Effect::Rumour => {
                self.news(effect)
            }
            // Each clue brings the last one nearer.
            Effect::Clue => {
                rules.effect(effect)
                    * i64::from(1 + view.lord().discoveries.clues)
                    * i64::from(!view.lord().discoveries.has_dug_there)
            }
            Effect::Key => {
                let opens = |site: &Site| site.colour == self.site.colour && site.is(rules, |object| object.is_barrier);
                rules.effect(effect) * if view.sites().any(opens) { 4 } else { 1 }
            }
            Effect::Trades(trade) => self.bargains(trade).iter().map(|deal| deal.1).max().unwrap_or(0),
            _ => rules.effect(effect),
        }
    }

    fn cost(&self, cost: &Resources) -> i64 {
        self.needs.cost(cost)
    }

    fn allows(&self, when: &[ScriptCondition]) -> bool {
        when.is_empty() || self.call.meets(when)
    }
}

/// The gold of a toll of so many percent of the weakest stack.
pub(super) fn drowned(needs: &Needs<'_>, toll: i64) -> i64 {
    let (rules, troops) = (needs.rules, needs.hero.army.troops.iter());
    let weakest = troops.min_by_key(|troop| i64::from(troop.count) * rules.creature(troop.unit).altar);
    let gold = weakest.map_or(0, |troop| i64::from(troop.count) * rules.battle[troop.unit].price);
    if needs.figures.bonuses[Bonus::Seamanship] > 0 { 0 } else { gold * toll / 100 }
}
