//! Trading with the object that a hero stands on.

use crate::core::game::{Dice, Side};
use crate::games::battle::engine::{HeroId, UnitId};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::hero::Hero;
use crate::games::realm::engine::ledger::{Expense, Income};
use crate::games::realm::engine::rules::script::Trade;
use crate::games::realm::engine::rules::{ArtifactId, Bonus, Class, PublicRules, Ware, Wares};
use crate::games::realm::engine::site::Site;
use crate::games::realm::engine::state::require;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Command, Event, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deal {
    Recruit(u32, UnitId),
    Upgrade(UnitId),
    Hire(HeroId),
    Buy(u32, Ware),
    /// For gold, or for another ware.
    Sell(u32, UnitId, Ware),
    Sacrifice(u32, UnitId),
    Offer(ArtifactId),
}

/// The gold that a deal costs, and the wares and experience that it brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) price: i64,
    pub(crate) wares: Wares,
    pub(crate) experience: i64,
}

impl World {
    /// What the site under a hero trades with it.
    pub(in crate::games::realm::engine) fn trades<'w>(&'w self, side: Side, hero: &'w Hero) -> Vec<&'w Trade> {
        let site = self.site(hero.cell).filter(|site| site.is_seen[side] && self.is_received(site, hero));
        site.and_then(|site| self.call(side, hero, site).plan(&site.lot))
            .map(|plan| plan.trades().collect())
            .unwrap_or_default()
    }

    pub(in crate::games::realm::engine) fn check_deal(
        &self,
        side: Side,
        hero: &Hero,
        deal: Deal,
    ) -> Result<Terms, Refusal> {
        let site = self.site(hero.cell).filter(|site| site.kind.is_some());
        let site = site.ok_or(Refusal("the hero stands on no object to trade with".into()))?;
        require!(hero.came_from.is_some(), "a new hero must leave this place before it can visit it");
        let counted = matches!(deal, Deal::Recruit(0, _) | Deal::Buy(0, _) | Deal::Sell(0, ..) | Deal::Sacrifice(0, _));
        require!(!counted, "the count must be 1 or more");
        for trade in self.trades(side, hero) {
            if let Some(terms) = self.terms(side, hero, site, trade, deal)? {
                self.lords[side].require_funds(&Wares::of(Ware::Gold, terms.price))?;
                return Ok(terms);
            }
        }
        Err(Refusal(format!(
            "the {} does not trade that with this hero",
            self.rules().objects.name(site.kind.unwrap_or_default())
        )))
    }

    /// The gold for recruits at a site.
    pub(in crate::games::realm::engine) fn wild_price(
        &self,
        side: Side,
        hero: &Hero,
        site: &Site,
        unit: UnitId,
        count: u32,
    ) -> i64 {
        let (rules, lord) = (self.rules(), &self.lords[side]);
        let off = lord.figures(rules, hero).all[Bonus::BargainPercent].min(100);
        if site.is(rules, |object| object.is_free) { 0 } else { lord.price_of(rules, unit, count) * (100 - off) / 100 }
    }

    /// `None` if the trade is not about this deal.
    fn terms(&self, side: Side, hero: &Hero, site: &Site, trade: &Trade, deal: Deal) -> Result<Option<Terms>, Refusal> {
        let (rules, lord, mut terms) = (self.rules(), &self.lords[side], Terms::default());
        let name = |unit: UnitId| &rules.battle[unit].name;
        match (deal, trade) {
            (Deal::Recruit(count, unit), Trade::Recruits(pools)) if pools.iter().any(|pool| pool.contains(&unit)) => {
                let Some(&(_, left)) = site.stock.iter().find(|kind| kind.0 == unit) else { return Ok(None) };
                require!(i64::from(count) <= left, "only {left} {} can be recruited here until next week", name(unit));
                hero.army.require_room(rules, unit, count)?;
                terms.price = self.wild_price(side, hero, site, unit, count);
            }
            (Deal::Upgrade(unit), Trade::Drills(rates)) => {
                let upgrade = hero.army.check_upgrade(rules, unit)?;
                let rate = rates[usize::from(rules.creature(unit).tier) - 1];
                terms.price =
                    lord.upgrade_price(rules, unit, upgrade, hero.army.count(unit)).saturating_mul(rate) / 100;
            }
            (Deal::Hire(_), Trade::Hires) => {
                lord.require_place_for_hero(rules)?;
                require!(self.room_beside(side, hero).is_some(), "there is no room here for another hero");
                terms.price = rules.frame.hire_price;
            }
            (Deal::Buy(amount, ware), Trade::Wares(prices)) if prices[ware] > 0 => {
                (terms.price, terms.wares) = (prices[ware] * i64::from(amount), Wares::of(ware, amount.into()));
            }
            (Deal::Sell(count, unit, ware), Trade::BuysTroops(percent, rates))
                if ware == Ware::Gold || rates[ware] > 0 =>
            {
                hero.army.require_troops(rules, unit, count)?;
                let amount = rules.battle[unit].price * i64::from(count) * percent / 100 / rates[ware].max(1);
                require!(amount > 0, "{count} {} fetch less than 1 {}", name(unit), ware.key());
                terms.wares = Wares::of(ware, amount);
            }
            (Deal::Sacrifice(count, unit), Trade::TakesTroops) => {
                hero.army.require_troops(rules, unit, count)?;
                terms.experience = rules.creature(unit).altar * i64::from(count);
            }
            (Deal::Offer(artifact), Trade::TakesArtifacts(rates))
                if rules.artifacts[artifact].class != Class::Unique =>
            {
                require!(hero.pack.contains(&artifact), "the hero has no {}", rules.artifacts.name(artifact));
                terms.experience = rates[rules.artifacts[artifact].class as usize];
            }
            _ => return Ok(None),
        }
        Ok(Some(terms))
    }

    pub(in crate::games::realm::engine) fn strike_deal(
        &mut self,
        rules: &PublicRules,
        (side, index): (Side, usize),
        command: Command,
        terms: &Terms,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (Command::Deal(deal, _), Some(site)) = (command, self.site_index(self.lords[side].heroes[index].cell))
        else {
            return;
        };
        let lord = &mut self.lords[side];
        let expense = if let Deal::Buy(..) = deal { Expense::Purchases } else { Expense::Army };
        lord.pay(&Wares::of(Ware::Gold, terms.price), expense);
        lord.receive(&terms.wares, Income::Sales);
        on_event(Event::Ordered { side, command, gold: terms.price - terms.wares[Ware::Gold] });
        let hero = &mut lord.heroes[index];
        match deal {
            Deal::Recruit(count, unit) => {
                hero.army.add(unit, count);
                self.sites[site]
                    .stock
                    .iter_mut()
                    .filter(|kind| kind.0 == unit)
                    .for_each(|kind| kind.1 -= i64::from(count));
            }
            Deal::Upgrade(unit) => hero.army = hero.army.upgraded(rules, unit).unwrap_or_default(),
            Deal::Hire(class) => self.enlist_beside(rules, side, index, class, dice),
            Deal::Buy(..) => {}
            Deal::Sell(count, unit, ware) => {
                hero.army.remove(unit, count);
                if ware != Ware::Gold {
                    on_event(Event::Found { side, ware, amount: terms.wares[ware] });
                }
            }
            Deal::Sacrifice(count, unit) => _ = hero.army.remove(unit, count),
            Deal::Offer(artifact) => hero.give_up(artifact),
        }
        self.give_experience(rules, side, index, terms.experience, on_event);
    }
}
