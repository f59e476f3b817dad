//! A hero's visit to a site: how it is met, what it claims, and using the site up.

use std::sync::Arc;

use super::effects::ScriptSource;
use super::offers::{OfferIndex, SiteAccess};
use super::script_context::ApplicableParts;
use super::site::SiteId;
use super::state::Objects;
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::{CastleContext, Economy, Expense};
use crate::games::realm::engine::event::{OnEvent, VisitResult};
use crate::games::realm::engine::heroes::{Hero, HeroContext, HeroIndex, Roster};
use crate::games::realm::engine::ids::ListIndex;
use crate::games::realm::engine::map::{MapState, Surroundings};
use crate::games::realm::engine::rules::{Object, PublicRules, Resources, Revisit};

/// One hero at an object, or casting a spell. A script can give almost anything, so this is the widest context. It
/// has both lords' rooms because a site can be taken from the rival, and spies report on it.
pub(crate) struct VisitContext<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) day: u32,
    pub(crate) side: Side,
    pub(crate) hero: HeroIndex,
    pub(crate) economies: &'a mut [Economy; 2],
    pub(crate) heroes: &'a mut [Roster; 2],
    pub(crate) map: &'a mut MapState,
    pub(crate) objects: &'a mut Objects,
    /// The gold in the rival's open bounties, which spies count.
    pub(crate) rival_pledged_gold: i64,
    pub(crate) dice: &'a mut Dice,
    pub(crate) on_event: OnEvent<'a>,
}

impl VisitContext<'_> {
    /// The hero has come to rest on a cell that is neither defended nor the rival's castle.
    pub(crate) fn visit(&mut self) {
        let Some(site) = self.hero_context().site_id() else { return };
        let Some(object) = self.objects[site].object(self.rules) else {
            let hero = self.hero;
            return self.castle_context().receive_hero(hero);
        };
        // This object only marks special ground. `TravelContext` reported the visit when the hero entered that ground.
        if object.ground.is_some() && !object.can_be_visited() {
            return;
        }
        let result = self.visit_result(site, object);
        (self.on_event)(self.objects[site].note_visit(self.map.grid, self.side, self.day, result));
        if result != VisitResult::HasKeepers {
            self.enter(site);
        } else if !object.keeper_rules.is_blind {
            self.objects[site].is_scouted[self.side] = true;
        }
    }

    fn visit_result(&self, id: SiteId, object: &Object) -> VisitResult {
        let site = &self.objects[id];
        let access = SiteAccess::new(self.hero_context(), site);
        if !site.keepers.is_empty() {
            return VisitResult::HasKeepers;
        }
        if !access.is_fresh() {
            return VisitResult::Spent;
        }
        match access.applicable().filter(|_| site.receives(self.visitor())) {
            None => VisitResult::Denied,
            Some(parts) if parts.offers.is_empty() || object.is_barrier => VisitResult::Given,
            Some(_) => VisitResult::Offers,
        }
    }

    /// Gives a hero who has beaten a site's keepers the reward. What the fight taught it counts for the site's
    /// conditions, so this waits until the hero has made the choices of its new levels.
    pub(crate) fn collect_owed_reward(&mut self) {
        if self.visitor().is_undecided() || !self.visitor().is_owed_reward {
            return;
        }
        self.visitor_mut().is_owed_reward = false;
        if let Some(site) = self.hero_context().site_id() {
            self.enter(site);
        }
    }

    /// The part of a visit that happens only once the keepers are gone.
    fn enter(&mut self, id: SiteId) {
        self.objects[id].is_seen[self.side] = true;
        let site = &self.objects[id];
        let Some(object) = site.object(self.rules).filter(|_| site.receives(self.visitor())) else { return };
        let cell = site.cell;
        let access = SiteAccess::new(self.hero_context(), site);
        let is_fresh = access.is_fresh();
        let has_offers = access.applicable().map(|parts| !parts.offers.is_empty());

        if object.is_claimed && site.owner != Some(self.side) {
            self.claim(id);
        }
        if is_fresh {
            match has_offers {
                Some(false) => self.use_site(id, None),
                // A toll is paid unasked.
                Some(true) if object.is_barrier => self.use_site(id, Some(OfferIndex::TOLL)),
                Some(true) | None => {}
            }
        } else if let Some(spent) = &object.spent {
            self.run_script(ScriptSource::Site(id), spent);
        }
        // A hero whom an effect has moved off the gate does not go through: it might come out in rock.
        if object.is_passage && self.visitor().cell == cell {
            self.pass_gate();
        }
    }

    fn claim(&mut self, id: SiteId) {
        let side = self.side;
        let site = &mut self.objects[id];
        let former_owner = site.owner;
        let at = self.map.grid.spot(site.cell);
        (self.on_event)(Event::Claimed { side, object: site.kind.unwrap_or_default(), at, from: former_owner });
        site.claim(self.rules, self.map, side);
        for lord in former_owner.into_iter().chain([side]) {
            self.objects.update_holding_benefits(self.rules, &mut self.economies[lord], &mut self.heroes[lord]);
        }
    }

    /// Uses a site up, for its effects and for those of the offer with this index.
    pub(crate) fn use_site(&mut self, id: SiteId, offer_index: Option<OfferIndex>) {
        let side = self.side;
        // The site may be rolled anew before the effects are carried out.
        let script = Arc::clone(&self.objects[id].rolled);
        let context = self.script_context(ScriptSource::Site(id));
        let Some(ApplicableParts { mut effects, offers }) = context.applicable(&script) else { return };
        let mut cost = Resources::default();
        if let Some(offer) = offer_index.and_then(|index| offers.get(index.to_index())) {
            effects.extend(context.effects_of_offer(offer).unwrap_or_default());
            cost = offer.cost;
        }

        let hero = self.visitor().number;
        let site = &mut self.objects[id];
        let Some(object) = site.kind else { return };
        (self.on_event)(Event::Used { side, object, at: self.map.grid.spot(site.cell) });
        site.note_use(self.rules, side, hero, self.day, offer_index);
        if self.rules.objects[object].revisit == Revisit::Vanishes {
            self.objects.remove_from_map(id);
        }

        self.economies[side].pay(&cost, Expense::Purchases);
        for (resource, amount) in cost.entries() {
            (self.on_event)(Event::Paid { side, resource, amount });
        }
        for effect in effects {
            self.apply(ScriptSource::Site(id), effect);
        }
    }

    pub(super) fn visitor(&self) -> &Hero {
        &self.heroes[self.side][self.hero]
    }

    pub(super) fn visitor_mut(&mut self) -> &mut Hero {
        &mut self.heroes[self.side][self.hero]
    }

    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { rules: self.rules, map: self.map, objects: self.objects, heroes: self.heroes }
    }

    pub(super) fn hero_context(&self) -> HeroContext<'_> {
        let Self { day, side, .. } = *self;
        HeroContext {
            surroundings: self.surroundings(),
            economy: &self.economies[side],
            day,
            side,
            hero: self.visitor(),
        }
    }

    pub(super) fn castle_context(&mut self) -> CastleContext<'_> {
        CastleContext {
            rules: self.rules,
            economy: &mut self.economies[self.side],
            heroes: &mut self.heroes[self.side],
            site: self.objects.castle_mut(self.side),
            map: self.map,
            dice: self.dice,
            on_event: self.on_event,
        }
    }
}
