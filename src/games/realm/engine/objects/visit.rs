//! A hero's visit to an object, and its answer to what the object offers.

use std::sync::Arc;

use super::effects::Occasion;
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::command::Who;
use crate::games::realm::engine::event::{OnEvent, Welcome};
use crate::games::realm::engine::hero::{Hero, Origin};
use crate::games::realm::engine::ledger::Expense;
use crate::games::realm::engine::rules::script::{Effect, Script};
use crate::games::realm::engine::rules::{PublicRules, Redraw, Revisit};
use crate::games::realm::engine::site::Site;
use crate::games::realm::engine::state::require;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Event, Refusal};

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

impl World {
    /// Whether a hero has business with a site: it came there on its own feet, and nothing keeps it out.
    pub(super) fn is_received(&self, site: &Site, hero: &Hero) -> bool {
        hero.came_from.is_some()
            && site.keepers.is_empty()
            && !(site.was_kept && site.last_use.is_none() && hero.army.is_empty())
    }

    /// It takes no movement, so without the wait a hero could shoot and run until no keeper was left.
    fn check_storm(&self, hero: &Hero) -> Result<(), Refusal> {
        require!(!hero.army.is_empty(), "a hero without an army cannot attack");
        require!(hero.repelled_on != self.day, "a hero whom keepers have held off must wait until tomorrow");
        Ok(())
    }

    /// In the order of their numbers, each with the reason why it cannot be taken.
    pub(in crate::games::realm::engine) fn offers<'w>(
        &'w self,
        side: Side,
        hero: &'w Hero,
        site: &'w Site,
    ) -> Vec<(Offer<'w>, Option<Refusal>)> {
        if !site.keepers.is_empty() {
            return vec![(Offer::Fight, self.check_storm(hero).err())];
        }
        let is_open = (site.cell != hero.cell || self.is_received(site, hero)) && site.is_seen[side];
        let call = self.call(side, hero, site);
        let plan =
            (is_open && site.is_fresh(self.rules(), side, hero, self.day)).then(|| call.plan(&site.lot)).flatten();
        let offers = plan.into_iter().flat_map(|plan| plan.offers).enumerate();
        offers.map(|(place, offer)| (Offer::Take(offer), call.check_offer(place, offer).err())).collect()
    }

    /// Returns the hero and the site.
    pub(in crate::games::realm::engine) fn check_choice(
        &self,
        side: Side,
        number: u32,
        who: Who,
    ) -> Result<(usize, usize), Refusal> {
        let (rules, lord) = (self.rules(), &self.lords[side]);
        let is_remote = |&site: &usize| {
            let site = &self.sites[site];
            let is_open = site.owner == Some(side) && site.keepers.is_empty();
            is_open && site.is(rules, |object| object.is_remote) && lord.hero_on(site.cell).is_none()
        };
        let remote = who.and_then(|spot| self.site_index(self.grid.cell(spot)?)).filter(is_remote);
        let hero = self.own_hero(side, who.filter(|_| remote.is_none()))?;
        let site = remote.or(self.site_index(lord.heroes[hero].cell));
        let mut offers = site.map(|site| self.offers(side, &lord.heroes[hero], &self.sites[site])).unwrap_or_default();
        require!(!offers.is_empty(), "no hero has a choice to make");
        require!((1..=offers.len()).contains(&(number as usize)), "the choices run from 1 to {}", offers.len());
        offers.swap_remove(number as usize - 1).1.map_or(Ok((hero, site.unwrap_or(0))), Err)
    }

    pub(in crate::games::realm::engine) fn choose(
        &mut self,
        rules: &PublicRules,
        at: Occasion,
        number: u32,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let Some(site) = at.site else { return };
        if self.sites[site].keepers.is_empty() {
            self.partake(rules, at, Some(number as usize - 1), dice, on_event);
        } else {
            self.sites[site].is_scouted[at.side] = true;
            self.storm(rules, at.side, at.hero, site, dice, on_event);
        }
    }

    pub(in crate::games::realm::engine) fn occasion(&self, side: Side, hero: usize, site: usize) -> Occasion {
        Occasion { side, hero, site: Some(site), origin: Origin::Object(self.sites[site].kind.unwrap_or_default()) }
    }

    /// A hero has come to rest on a cell, whose guard is gone.
    pub(in crate::games::realm::engine) fn visit(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let Some(index) = self.site_index(self.lords[side].heroes[hero].cell) else { return };
        let Some(object) = self.sites[index].object(rules) else {
            return self.enter_castle(rules, side, hero, on_event);
        };
        let (site, visitor) = (&self.sites[index], &self.lords[side].heroes[hero]);
        let welcome = match self.call(side, visitor, site).plan(&site.lot) {
            // Its ground has told of the visit.
            _ if object.ground.is_some() && !object.can_be_visited() => return,
            _ if !site.keepers.is_empty() => Welcome::Kept,
            _ if !site.is_fresh(rules, side, visitor, self.day) => Welcome::Spent,
            Some(plan) if self.is_received(site, visitor) => {
                if plan.offers.is_empty() || object.is_barrier {
                    Welcome::Given
                } else {
                    Welcome::Offers
                }
            }
            _ => Welcome::Denied,
        };
        self.greet(side, index, welcome, on_event);
        if welcome == Welcome::Kept {
            self.sites[index].is_scouted[side] |= !object.keeping.is_blind;
        } else {
            self.enter(rules, self.occasion(side, hero, index), dice, on_event);
        }
    }

    pub(in crate::games::realm::engine) fn greet(
        &mut self,
        side: Side,
        index: usize,
        welcome: Welcome,
        on_event: OnEvent<'_>,
    ) {
        let site = &mut self.sites[index];
        site.visited[side] = Some(self.day);
        site.is_seen[side] |= site.keepers.is_empty();
        on_event(Event::Visited {
            side,
            object: site.kind.unwrap_or_default(),
            at: self.grid.spot(site.cell),
            welcome,
        });
    }

    /// All of a visit that waits for the keepers to be gone.
    pub(in crate::games::realm::engine) fn enter(
        &mut self,
        rules: &PublicRules,
        at: Occasion,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let Occasion { side, hero, site: Some(index), .. } = at else { return };
        self.sites[index].is_seen[side] = true;
        let (site, visitor) = (&self.sites[index], &self.lords[side].heroes[hero]);
        let Some(object) = site.object(rules).filter(|_| self.is_received(site, visitor)) else { return };
        let (is_fresh, cell) = (site.is_fresh(rules, side, visitor, self.day), site.cell);
        let has_offers = self.call(side, visitor, site).plan(&site.lot).map(|plan| !plan.offers.is_empty());
        if object.is_claimed && site.owner != Some(side) {
            on_event(Event::Claimed {
                side,
                object: site.kind.unwrap_or_default(),
                at: self.grid.spot(cell),
                from: site.owner,
            });
            let loser = self.claim(rules, side, index);
            loser.into_iter().chain([side]).for_each(|side| self.take_stock(rules, side));
        }
        match (has_offers, &object.spent) {
            (_, Some(spent)) if !is_fresh => self.perform(rules, at, spent, dice, on_event),
            (Some(has_offers), _) if is_fresh && (!has_offers || object.is_barrier) => {
                self.partake(rules, at, has_offers.then_some(0), dice, on_event)
            }
            _ => {}
        }
        // Its effects may have moved the hero, and under any other cell there may be rock.
        if object.is_passage && self.lords[side].heroes[hero].cell == cell {
            self.descend(rules, side, hero, on_event);
        }
    }

    /// Returns its former holder. Both lords must then take stock.
    pub(in crate::games::realm::engine) fn claim(
        &mut self,
        rules: &PublicRules,
        side: Side,
        index: usize,
    ) -> Option<Side> {
        let site = &mut self.sites[index];
        let (loser, cell) = (site.owner.replace(side), site.cell);
        site.is_seen[side] = true;
        site.yields = Default::default();
        for effect in site.lot.standing() {
            if let Effect::Yields(wares) = effect {
                site.yields += wares;
            }
        }
        self.reveal(side, cell, rules.travel.site_sight);
        loser
    }

    /// Works out again what a lord's buildings and holdings give it.
    pub(in crate::games::realm::engine) fn take_stock(&mut self, rules: &PublicRules, side: Side) {
        let lord = &mut self.lords[side];
        (lord.common, lord.dwellings) = Default::default();
        lord.projects.iter().for_each(|&project| lord.common += &rules.projects[project].gives);
        for site in self.sites.iter().filter(|site| site.owner == Some(side)) {
            site.object(rules).into_iter().for_each(|object| lord.common += &object.grants);
            lord.dwellings.extend(site.lot.recruits().next().map(|unit| rules.base_of(unit)));
        }
    }

    /// Uses a site up, for its effects and those of the offer in this place.
    fn partake(
        &mut self,
        rules: &PublicRules,
        at: Occasion,
        offer: Option<usize>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let Occasion { side, hero, site: Some(index), .. } = at else { return };
        let (lot, visitor) = (Arc::clone(&self.sites[index].lot), &self.lords[side].heroes[hero]);
        let (call, number) = (self.call(side, visitor, &self.sites[index]), visitor.number);
        let Some(mut plan) = call.plan(&lot) else { return };
        let chosen = offer.and_then(|place| plan.offers.get(place).copied());
        plan.effects.extend(chosen.and_then(|offer| call.accepted(offer)).into_iter().flatten());
        let (site, cost) = (&mut self.sites[index], chosen.map(|offer| offer.cost).unwrap_or_default());
        let Some(object) = site.object(rules) else { return };
        on_event(Event::Used { side, object: site.kind.unwrap_or_default(), at: self.grid.spot(site.cell) });
        site.last_use = Some(self.day);
        match object.revisit {
            Revisit::Vanishes => self.site_at[site.cell] = 0,
            Revisit::EachOffer => site.taken |= 1 << (offer.unwrap_or(0) % 32),
            Revisit::EachHero | Revisit::EachPlayer | Revisit::Daily => {
                site.users.retain(|user| (user.0, user.1) != (side, number));
                site.users.push((side, number, self.day));
            }
            _ => {}
        }
        if object.redraw == Redraw::EachUse {
            site.redraw(rules);
        }
        self.lords[side].pay(&cost, Expense::Purchases);
        cost.entries().for_each(|(ware, amount)| on_event(Event::Paid { side, ware, amount }));
        plan.effects.into_iter().for_each(|effect| self.apply(rules, at, effect, dice, on_event));
    }
}
