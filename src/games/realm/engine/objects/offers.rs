//! What a site lets one hero do: take an offer, fight its keepers, or pass its barrier.

use super::refusal::ObjectRefusal;
use super::script_context::{ApplicableParts, ScriptContext};
use super::site::{Site, SiteId};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::heroes::{HeroContext, HeroRefusal};
use crate::games::realm::engine::ids::{ListIndex, list_index};
use crate::games::realm::engine::refusal::check_choice_number;
use crate::games::realm::engine::rules::script::{Script, ScriptEffect, Trade};
use crate::games::realm::engine::rules::{Bonus, PublicRules, Revisit};

/// What `Choose` can answer at a site.
#[derive(Clone, Copy)]
pub(crate) enum Offer<'a> {
    Fight,
    Take(&'a Script),
}

impl Offer<'_> {
    pub(crate) fn text(self, rules: &PublicRules) -> String {
        match self {
            Offer::Fight => "fight its keepers".into(),
            Offer::Take(script) => script.text(rules),
        }
    }
}

list_index! {
    /// An offer's position among those of a site that apply to one hero.
    OfferIndex
}

impl OfferIndex {
    /// A barrier's first offer is its toll.
    pub(super) const TOLL: Self = Self(0);
}

/// A checked `Choose` at a site.
#[derive(Clone, Copy)]
pub(crate) enum SiteChoice {
    FightKeepers(SiteId),
    TakeOffer { site: SiteId, offer: OfferIndex },
}

impl SiteChoice {
    /// The choice is made at `remote_site`, or else where the hero stands.
    pub(crate) fn check(visitor: HeroContext<'_>, remote_site: Option<SiteId>, number: u32) -> Result<Self, Refusal> {
        let site = remote_site.or(visitor.site_id()).ok_or(ObjectRefusal::NoChoice)?;
        let mut offers = SiteAccess::new(visitor, &visitor.surroundings.objects[site]).offers();
        if offers.is_empty() {
            return Err(ObjectRefusal::NoChoice.into());
        }
        let index = check_choice_number(number, offers.len())?;
        match offers.swap_remove(index) {
            (_, Some(refusal)) => Err(refusal),
            (Offer::Fight, None) => Ok(Self::FightKeepers(site)),
            (Offer::Take(_), None) => Ok(Self::TakeOffer { site, offer: OfferIndex::from_index(index) }),
        }
    }
}

/// One hero before one site. The hero need not stand on it.
#[derive(Clone, Copy)]
pub(crate) struct SiteAccess<'a> {
    visitor: HeroContext<'a>,
    site: &'a Site,
}

impl<'a> SiteAccess<'a> {
    pub(crate) fn new(visitor: HeroContext<'a>, site: &'a Site) -> Self {
        Self { visitor, site }
    }

    fn script_context(self) -> ScriptContext<'a> {
        ScriptContext::at_site(self.visitor, self.site)
    }

    /// What applies of the site's rolled script. `None` if that turns the hero away.
    pub(super) fn applicable(self) -> Option<ApplicableParts<'a>> {
        self.script_context().applicable(&self.site.rolled)
    }

    pub(super) fn is_fresh(self) -> bool {
        self.site.is_fresh(self.visitor.rules(), self.visitor.side, self.visitor.hero, self.visitor.day)
    }

    /// In the order of their numbers, each with the reason why it cannot be taken, if there is one.
    pub(crate) fn offers(self) -> Vec<(Offer<'a>, Option<Refusal>)> {
        let Self { visitor, site } = self;
        if !site.keepers.is_empty() {
            return vec![(Offer::Fight, self.check_fight().err())];
        }
        let is_turned_away = site.cell == visitor.hero.cell && !site.receives(visitor.hero);
        if is_turned_away || !site.is_seen[visitor.side] || !self.is_fresh() {
            return Vec::new();
        }
        let offers = self.applicable().unwrap_or_default().offers.into_iter().enumerate();
        offers
            .map(|(index, offer)| (Offer::Take(offer), self.check_offer(OfferIndex::from_index(index), offer).err()))
            .collect()
    }

    /// A fight with keepers takes no movement, so a hero who has not beaten them must wait a day. Otherwise it could
    /// shoot and resign, again and again, until no keeper was left.
    fn check_fight(self) -> Result<(), Refusal> {
        let HeroContext { hero, day, .. } = self.visitor;
        if hero.army.is_empty() {
            return Err(HeroRefusal::NoArmy.into());
        }
        if hero.repelled_on == day {
            return Err(ObjectRefusal::RepelledToday.into());
        }
        Ok(())
    }

    fn check_offer(self, index: OfferIndex, offer: &Script) -> Result<(), Refusal> {
        let HeroContext { hero, economy, .. } = self.visitor;
        let rules = self.visitor.rules();
        if self.site.is_offer_taken(index) {
            return Err(ObjectRefusal::OfferTaken.into());
        }
        let Some(effects) = self.script_context().effects_of_offer(offer) else {
            if self.script_context().meets(&offer.when) {
                return Err(ObjectRefusal::UselessOffer.into());
            }
            return Err(ObjectRefusal::ConditionsUnmet { conditions: offer.needs_text(rules) }.into());
        };
        economy.check_funds(&offer.cost)?;
        // A gift may be lost for want of room, but nobody pays for what it cannot keep.
        if offer.has_cost() {
            for effect in effects {
                match *effect {
                    ScriptEffect::Artifact { .. } => hero.check_pack_room(rules)?,
                    ScriptEffect::Joins(unit, count) => hero.army.check_room(rules, unit, count)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Whether a barrier lets the hero in. The hero must be able to pay its toll, if it has one.
    pub(crate) fn is_admitted(self) -> bool {
        let can_pay = |parts: ApplicableParts<'_>| {
            parts.offers.first().is_none_or(|toll| self.check_offer(OfferIndex::TOLL, toll).is_ok())
        };
        !self.is_fresh() || self.applicable().is_some_and(can_pay)
    }

    /// Whether the hero's lord knows that it can walk through a barrier without stopping.
    pub(crate) fn passes_freely(self) -> bool {
        let Self { visitor, site } = self;
        let rules = visitor.rules();
        let Some(object) = site.object(rules) else { return false };
        let script = site.known_script(rules, visitor.side);
        let is_known = site.is_seen[visitor.side] || site.script == object.script;
        let is_open = script.is_blank() && is_known && self.script_context().meets(&script.when);
        (is_open || !self.is_fresh()) && !site.is_defended_against(visitor.side) && object.revisit != Revisit::Vanishes
    }

    /// What the site trades with a hero who stands on it.
    pub(crate) fn trades(self) -> Vec<&'a Trade> {
        if !self.site.is_seen[self.visitor.side] || !self.site.receives(self.visitor.hero) {
            return Vec::new();
        }
        let effects = self.applicable().unwrap_or_default().effects.into_iter();
        effects.filter_map(|effect| if let ScriptEffect::Trades(trade) = effect { Some(trade) } else { None }).collect()
    }

    /// The gold that recruits cost the hero at the site.
    pub(crate) fn recruit_price(self, unit: UnitId, count: u32) -> i64 {
        let rules = self.visitor.rules();
        if self.site.is(rules, |object| object.is_free) {
            return 0;
        }
        let discount_percent = self.visitor.stats().bonuses[Bonus::BargainPercent].min(100);
        self.visitor.economy.price_of(rules, unit, count) * (100 - discount_percent) / 100
    }
}
