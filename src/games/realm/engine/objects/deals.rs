//! Trading with the object that a hero stands on.

use super::offers::SiteAccess;
use super::refusal::ObjectRefusal;
use super::site::{Site, SiteId};
use super::visit::VisitContext;
use crate::games::battle::engine::{HeroId, UnitId};
use crate::games::realm::engine::economy::{Expense, Income};
use crate::games::realm::engine::event::OrderEcho;
use crate::games::realm::engine::heroes::HeroContext;
use crate::games::realm::engine::refusal::check_count;
use crate::games::realm::engine::rules::script::Trade;
use crate::games::realm::engine::rules::{ArtifactClass, ArtifactId, Resource, Resources};
use crate::games::realm::engine::{Event, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deal {
    Recruit(u32, UnitId),
    Upgrade(UnitId),
    Hire(HeroId),
    Buy(u32, Resource),
    /// Troops, for gold or for another resource.
    Sell(u32, UnitId, Resource),
    Sacrifice(u32, UnitId),
    SacrificeArtifact(ArtifactId),
}

/// The gold that a deal costs, and the resources and experience that it brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DealTerms {
    pub(crate) price: i64,
    pub(crate) resources: Resources,
    pub(crate) experience: i64,
}

/// A deal that a site makes, on terms that the lord can pay.
pub(crate) struct CheckedDeal {
    site: SiteId,
    deal: Deal,
    pub(crate) terms: DealTerms,
}

impl CheckedDeal {
    pub(crate) fn check(visitor: HeroContext<'_>, deal: Deal) -> Result<Self, Refusal> {
        let id = visitor.site_id().ok_or(ObjectRefusal::NoTrader)?;
        let site = &visitor.surroundings.objects[id];
        let object = site.kind.ok_or(ObjectRefusal::NoTrader)?;
        visitor.hero.check_has_moved()?;
        match deal {
            Deal::Recruit(count, _) | Deal::Buy(count, _) | Deal::Sell(count, ..) | Deal::Sacrifice(count, _) => {
                check_count(count)?;
            }
            Deal::Upgrade(_) | Deal::Hire(_) | Deal::SacrificeArtifact(_) => {}
        }
        for trade in SiteAccess::new(visitor, site).trades() {
            if let Some(terms) = terms_of(visitor, site, trade, deal)? {
                visitor.economy.check_funds(&Resources::of(Resource::Gold, terms.price))?;
                return Ok(Self { site: id, deal, terms });
            }
        }
        Err(ObjectRefusal::NotTraded { object: visitor.rules().objects.name(object).into() }.into())
    }
}

/// `None` if the trade does not cover this deal.
fn terms_of(visitor: HeroContext<'_>, site: &Site, trade: &Trade, deal: Deal) -> Result<Option<DealTerms>, Refusal> {
    let HeroContext { surroundings, economy, side, hero, .. } = visitor;
    let rules = surroundings.rules;
    let mut terms = DealTerms::default();
    match deal {
        Deal::Recruit(count, unit) => {
            let is_offered = matches!(trade, Trade::Recruits(pools) if pools.iter().any(|pool| pool.contains(&unit)));
            let Some(left) = site.recruits_left(unit).filter(|_| is_offered) else { return Ok(None) };
            if i64::from(count) > left {
                return Err(ObjectRefusal::TooFewRecruits { unit: rules.battle[unit].name.clone(), left }.into());
            }
            hero.army.check_room(rules, unit, count)?;
            terms.price = SiteAccess::new(visitor, site).recruit_price(unit, count);
        }
        Deal::Upgrade(unit) => {
            let Trade::Drills(percent_by_tier) = trade else { return Ok(None) };
            let upgrade = hero.army.check_upgrade(rules, unit)?;
            let percent = percent_by_tier[usize::from(rules.creature(unit).tier) - 1];
            terms.price =
                economy.upgrade_price(rules, unit, upgrade, hero.army.count(unit)).saturating_mul(percent) / 100;
        }
        Deal::Hire(_) => {
            let Trade::Hires = trade else { return Ok(None) };
            visitor.roster().check_vacancy(rules)?;
            if surroundings.room_beside(side, hero).is_none() {
                return Err(ObjectRefusal::NoRoomForHero.into());
            }
            terms.price = rules.general.hire_price;
        }
        Deal::Buy(amount, resource) => {
            let Trade::Resources(prices) = trade else { return Ok(None) };
            if prices[resource] <= 0 {
                return Ok(None);
            }
            terms.price = prices[resource] * i64::from(amount);
            terms.resources = Resources::of(resource, amount.into());
        }
        Deal::Sell(count, unit, resource) => {
            let Trade::BuysTroops(percent, rates) = trade else { return Ok(None) };
            if resource != Resource::Gold && rates[resource] <= 0 {
                return Ok(None);
            }
            hero.army.check_has(rules, unit, count)?;
            let amount = rules.battle[unit].price * i64::from(count) * percent / 100 / rates[resource].max(1);
            if amount <= 0 {
                return Err(
                    ObjectRefusal::FetchesNothing { unit: rules.battle[unit].name.clone(), count, resource }.into()
                );
            }
            terms.resources = Resources::of(resource, amount);
        }
        Deal::Sacrifice(count, unit) => {
            let Trade::TakesTroops = trade else { return Ok(None) };
            hero.army.check_has(rules, unit, count)?;
            terms.experience = rules.creature(unit).altar * i64::from(count);
        }
        Deal::SacrificeArtifact(artifact) => {
            let Trade::TakesArtifacts(experience_by_class) = trade else { return Ok(None) };
            let class = rules.artifacts[artifact].class;
            if class == ArtifactClass::Unique {
                return Ok(None);
            }
            hero.check_carries(rules, artifact)?;
            terms.experience = experience_by_class[class as usize];
        }
    }
    Ok(Some(terms))
}

impl VisitContext<'_> {
    pub(crate) fn make_deal(&mut self, checked: &CheckedDeal, echo: OrderEcho) {
        let Self { rules, side, .. } = *self;
        let CheckedDeal { site, deal, terms } = *checked;
        let expense = if matches!(deal, Deal::Buy(..)) { Expense::Purchases } else { Expense::Army };
        self.economies[side].pay(&Resources::of(Resource::Gold, terms.price), expense);
        self.economies[side].receive(&terms.resources, Income::Sales);
        (self.on_event)(echo.costing(terms.price - terms.resources[Resource::Gold]));
        match deal {
            Deal::Recruit(count, unit) => {
                self.visitor_mut().army.add(unit, count);
                self.objects[site].take_recruits(unit, count);
            }
            Deal::Upgrade(unit) => self.visitor_mut().army.upgrade(rules, unit),
            Deal::Hire(class) => self.enlist_here(class),
            // What was bought is in `terms.resources`, which have been received.
            Deal::Buy(..) => {}
            Deal::Sell(count, unit, resource) => {
                self.visitor_mut().army.remove(unit, count);
                if resource != Resource::Gold {
                    (self.on_event)(Event::Found { side, resource, amount: terms.resources[resource] });
                }
            }
            Deal::Sacrifice(count, unit) => {
                self.visitor_mut().army.remove(unit, count);
            }
            Deal::SacrificeArtifact(artifact) => self.visitor_mut().remove_artifact(artifact),
        }
        self.give_experience(terms.experience);
    }
}
