//! Where a hero could get to in several moves: through guards and barriers, gates and teleporters, and over the sea.

use std::cell::OnceCell;

use super::destinations::DestinationAppraiser;
use super::forecasts::{Defender, ForecastCache};
use super::itinerary::{Itinerary, ItineraryQueue, Leg, MOST_TOLL_DELAY, STOP_DELAY};
use super::spells::boat_spell;
use super::values::{HeroValues, UNAFFORDABLE};
use crate::core::game::Dice;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, HeroPathfinder};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::script::ScriptEffect;

/// Movement points added to an itinerary for each fight on it.
const FIGHT_DELAY: i64 = 500;
/// The share of its army that a hero would lose to get past a guard.
const MOST_LOSS_PERCENT: i64 = 40;
/// A boat serves many voyages, so this share of its price counts as movement points, and none as a toll.
const BOAT_PRICE_DELAY_PERCENT: i64 = 50;

/// Where a gate or a teleporter is known to lead.
pub(super) struct KnownExits {
    pub(super) cells: Vec<CellId>,
    /// The share of the weakest stack that is lost on the way.
    drowned_percent: i64,
}

impl KnownExits {
    /// `None` for a site that does not move every visitor for free.
    pub(super) fn of(view: View<'_>, site: &Site) -> Option<Self> {
        if site.is(view.rules(), |object| object.is_passage) {
            let other_end = view.grid().opposite(site.cell).filter(|&exit| view.site(exit).is_some());
            return Some(Self { cells: Vec::from_iter(other_end), drowned_percent: 0 });
        }
        let script = view.script(site);
        if script.has_cost() || !script.when.is_empty() {
            return None;
        }
        script.effects.iter().find_map(|effect| {
            let &ScriptEffect::Teleports { to, toll } = effect else { return None };
            let is_exit = |exit: &&Site| exit.kind == Some(to) && exit.colour == site.colour && exit.cell != site.cell;
            Some(Self { cells: view.sites().filter(is_exit).map(|exit| exit.cell).collect(), drowned_percent: toll })
        })
    }
}

/// A hero's pathfinders, each built when it is first needed.
struct Pathfinders<'s> {
    values: &'s HeroValues<'s>,
    on_land: OnceCell<HeroPathfinder<'s>>,
    afloat: OnceCell<HeroPathfinder<'s>>,
}

impl<'s> Pathfinders<'s> {
    #[inline]
    fn get(&self, is_afloat: bool) -> &HeroPathfinder<'s> {
        let pathfinder = if is_afloat { &self.afloat } else { &self.on_land };
        pathfinder.get_or_init(|| {
            let HeroValues { view, hero, .. } = *self.values;
            if hero.is_afloat == is_afloat {
                return view.pathfinder(hero);
            }
            let mut future_hero = hero.clone();
            future_hero.is_afloat = is_afloat;
            view.pathfinder(&future_hero)
        })
    }
}

/// Yields an itinerary to each explored cell that a hero can get to, the nearest first.
pub(super) struct ItinerarySearch<'s> {
    queue: &'s mut ItineraryQueue,
    appraiser: &'s DestinationAppraiser<'s>,
    values: &'s HeroValues<'s>,
    pathfinders: Pathfinders<'s>,
    can_summon_boat: bool,
}

impl<'s> ItinerarySearch<'s> {
    pub(super) fn new(queue: &'s mut ItineraryQueue, appraiser: &'s DestinationAppraiser<'s>) -> Self {
        let values = appraiser.values;
        queue.restart(values.view.grid().size(), values.hero);
        Self {
            queue,
            appraiser,
            values,
            pathfinders: Pathfinders { values, on_land: OnceCell::new(), afloat: OnceCell::new() },
            can_summon_boat: boat_spell(values).is_some(),
        }
    }

    #[inline]
    pub(super) fn next(&mut self, forecasts: &mut ForecastCache, dice: &mut Dice) -> Option<Itinerary> {
        // This ends, since `resume` never queues an itinerary that is itself resuming.
        while let Some(itinerary) = self.queue.pop() {
            if itinerary.is_resuming {
                self.resume(Itinerary { is_resuming: false, ..itinerary }, forecasts, dice);
                continue;
            }
            let cell = itinerary.cell;
            if cell == self.values.hero.cell || !self.pathfinders.get(itinerary.is_afloat).ends_path(cell) {
                self.extend(itinerary);
            } else if self.appraiser.has_no_other_hero(cell) {
                self.stop_and_resume_later(itinerary);
            }
            return Some(itinerary);
        }
        None
    }

    /// The most movement that the hero's next step can cost.
    pub(super) fn longest_step(&self) -> i64 {
        self.pathfinders.get(self.values.hero.is_afloat).longest_step()
    }

    /// The search often ends before it gets back to a stop, which saves forecasting the fight there.
    fn stop_and_resume_later(&mut self, itinerary: Itinerary) {
        let HeroValues { view, rules, .. } = *self.values;
        let cell = itinerary.cell;
        let is_afloat = rules.is_water(view.lord().fog[cell]);
        let mut delay = 0;
        if is_afloat != itinerary.is_afloat {
            delay += rules.travel.boarding;
        }
        if view.site(cell).is_some_and(|site| site.is_defended_against(view.side())) {
            delay += FIGHT_DELAY;
        }
        self.queue.push(Itinerary { is_afloat, is_resuming: true, ..itinerary.after_stop(Leg::Move(cell), delay, 0) });
    }

    /// Goes on past whatever ended a move, if that opens a shorter way to anywhere.
    fn resume(&mut self, itinerary: Itinerary, forecasts: &mut ForecastCache, dice: &mut Dice) {
        let HeroValues { view, rules, .. } = *self.values;
        let Some(site) = view.site(itinerary.cell) else { return self.extend(itinerary) };
        if !site.bars_way(rules, view.side()) {
            return;
        }
        let steps = self.pathfinders.get(itinerary.is_afloat).explored_steps(itinerary.cell);
        let is_shortcut = steps.iter().any(|&(next, cost)| cost > 0 && self.queue.is_shorter(next, itinerary.length));
        if (is_shortcut || KnownExits::of(view, site).is_some())
            && let Some(toll) = self.toll_to_pass(site, forecasts, dice)
        {
            self.extend(itinerary.after_stop(Leg::Move(itinerary.cell), 0, toll));
        }
    }

    /// A barrier's fee and the losses against a guard. `None` if the hero cannot or should not pass.
    fn toll_to_pass(&self, site: &'s Site, forecasts: &mut ForecastCache, dice: &mut Dice) -> Option<i64> {
        let values = self.values;
        let HeroValues { view, rules, hero, .. } = *values;
        let mut fee = 0;
        if site.object(rules)?.is_barrier {
            let script = view.script(site);
            fee = values.cost(&script.cost);
            if fee >= UNAFFORDABLE || !view.script_context(hero, site).meets(&script.when) {
                return None;
            }
        }
        let guard_worth = if site.is_defended_against(view.side()) { site.guard.worth(rules) } else { 0 };
        let losses = forecasts.losses(values, Defender::guard(site.cell, guard_worth), dice)?;
        if 100 * losses > MOST_LOSS_PERCENT * values.army_worth {
            return None;
        }
        Some(fee + (values.losses(losses) - values.fight_experience(guard_worth)).max(0))
    }

    /// Queues every way on from the end of an itinerary.
    #[inline]
    fn extend(&mut self, itinerary: Itinerary) {
        self.queue.push_steps_from(itinerary, self.pathfinders.get(itinerary.is_afloat));
        match self.values.view.site(itinerary.cell) {
            Some(site) => self.extend_through_site(itinerary, site),
            None if self.can_summon_boat && !itinerary.is_afloat => self.extend_by_boat(itinerary, 0),
            None => {}
        }
    }

    fn extend_through_site(&mut self, itinerary: Itinerary, site: &'s Site) {
        let values = self.values;
        let view = values.view;
        if !values.settings.visits(values.rules, site) {
            return;
        }
        if let Some(exits) = KnownExits::of(view, site) {
            self.extend_to_exits(itinerary, site, &exits);
        }
        let script = view.script(site);
        if !itinerary.is_afloat
            && script.effects.contains(&ScriptEffect::Boat)
            && view.script_context(values.hero, site).meets(&script.when)
        {
            self.extend_by_boat(itinerary, values.cost(&script.cost));
        }
    }

    fn extend_to_exits(&mut self, itinerary: Itinerary, entrance: &Site, exits: &KnownExits) {
        let values = self.values;
        // With several exits, it may take several tries to come out at the right one.
        let tries = exits.cells.len() as i64;
        let toll = values.drowning_loss(exits.drowned_percent) * tries;
        let onward = itinerary.after_stop(Leg::Move(itinerary.cell), STOP_DELAY * tries, toll);
        let is_gate = entrance.is(values.rules, |object| object.is_passage);
        for &cell in &exits.cells {
            let is_open = values.view.lord().heroes.index_on(cell).is_none()
                && (is_gate || !self.pathfinders.get(itinerary.is_afloat).ends_path(cell));
            if is_open {
                self.queue.push_if_shorter(Itinerary { cell, ..onward });
            }
        }
    }

    /// With a new boat, on the water beside the end of the itinerary.
    fn extend_by_boat(&mut self, itinerary: Itinerary, price: i64) {
        let HeroValues { view, rules, .. } = *self.values;
        let neighbours = view.grid().around(itinerary.cell);
        let is_open_water = |&cell: &CellId| rules.is_water(view.lord().fog[cell]) && view.site(cell).is_none();
        if let Some(cell) = neighbours.into_iter().find(is_open_water)
            && price <= MOST_TOLL_DELAY
            && !view.boats().any(|boat| neighbours.contains(&boat))
        {
            let delay = rules.travel.boarding + STOP_DELAY + price * BOAT_PRICE_DELAY_PERCENT / 100;
            let launched = itinerary.after_stop(Leg::Launch(itinerary.cell), delay, 0);
            self.queue.push_if_shorter(Itinerary { cell, is_afloat: true, ..launched });
        }
    }
}
