//! Where a hero could get to in several legs: through guards and barriers, gates and monoliths, and over the sea.

use std::cell::OnceCell;

use super::atlas::{Atlas, LONGEST_TOLL, Leg, STOP, Way};
use super::errands::boat_spell;
use super::needs::{LOSS_WEIGHT, PROHIBITIVE};
use super::prizes::Appraiser;
use super::trials::{Foe, Trials};
use super::valuation::drowned;
use crate::core::game::Dice;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, HeroPathfinder};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::script::Effect;

/// Added to a way for each fight on it.
const FIGHT: i64 = 500;

pub(super) struct Survey<'s> {
    atlas: &'s mut Atlas,
    appraiser: &'s Appraiser<'s>,
    /// On land, and afloat.
    charts: [OnceCell<HeroPathfinder<'s>>; 2],
    summons_boats: bool,
}

/// Where a site that moves its visitors is known to lead, and the percent of its toll.
pub(super) fn exits(view: View<'_>, site: &Site) -> Option<(Vec<CellId>, i64)> {
    if site.is(view.rules(), |object| object.is_passage) {
        return Some((
            view.grid().opposite(site.cell).filter(|&exit| view.site(exit).is_some()).into_iter().collect(),
            0,
        ));
    }
    let script = Some(view.script(site)).filter(|script| !script.has_cost() && script.when.is_empty())?;
    script.effects.iter().find_map(|effect| {
        let &Effect::Teleports { to, toll } = effect else { return None };
        let is_exit = |exit: &&Site| exit.kind == Some(to) && exit.colour == site.colour && exit.cell != site.cell;
        Some((view.sites().filter(is_exit).map(|exit| exit.cell).collect(), toll))
    })
}

impl<'s> Survey<'s> {
    pub(super) fn new(atlas: &'s mut Atlas, appraiser: &'s Appraiser<'s>) -> Self {
        let (view, hero) = (appraiser.needs.view, appraiser.needs.hero);
        atlas.begin(view.grid().size(), hero);
        Self { atlas, appraiser, charts: Default::default(), summons_boats: boat_spell(appraiser.needs).is_some() }
    }

    /// The way to the next nearest explored cell.
    #[inline]
    pub(super) fn next(&mut self, trials: &mut Trials, dice: &mut Dice) -> Option<Way> {
        let needs = self.appraiser.needs;
        loop {
            let way = self.atlas.pop()?;
            if way.resumes {
                self.pass(way, trials, dice);
                continue;
            }
            if way.cell == needs.hero.cell || !chart(&self.charts, self.appraiser, way.is_afloat).is_end(way.cell) {
                self.go_on(way);
            } else if self.appraiser.is_vacant(way.cell) {
                let is_afloat = needs.rules.is_water(needs.view.lord().fog[way.cell]);
                let is_guarded =
                    needs.view.site(way.cell).is_some_and(|site| site.is_defended_against(needs.view.side()));
                let delay =
                    needs.rules.travel.boarding * i64::from(is_afloat != way.is_afloat) + FIGHT * i64::from(is_guarded);
                self.atlas.push(Way { is_afloat, resumes: true, ..way.after(Leg::Move(way.cell), delay, 0) });
            }
            return Some(way);
        }
    }

    /// Goes on past whatever ends a move, if that opens a better way to anywhere.
    fn pass(&mut self, way: Way, trials: &mut Trials, dice: &mut Dice) {
        let (needs, view) = (self.appraiser.needs, self.appraiser.needs.view);
        let way = Way { resumes: false, ..way };
        let Some(site) = view.site(way.cell) else { return self.go_on(way) };
        let steps = chart(&self.charts, self.appraiser, way.is_afloat).explored_steps(way.cell);
        let opens = steps.iter().any(|&(next, step)| step > 0 && self.atlas.improves(next, way.length));
        if !site.bars_way(needs.rules, view.side()) || !(opens || exits(view, site).is_some()) {
            return;
        }
        let Some(object) = site.object(needs.rules) else { return };
        let script = view.script(site);
        let fee = if object.is_barrier { needs.cost(&script.cost) } else { 0 };
        if fee >= PROHIBITIVE || (object.is_barrier && !view.script_context(needs.hero, site).meets(&script.when)) {
            return;
        }
        let worth = if site.is_defended_against(view.side()) { site.guard.worth(needs.rules) } else { 0 };
        let losses = trials.losses(needs, Foe { cell: site.cell, is_inside: false, worth }, dice);
        if let Some(losses) = losses.filter(|&losses| 5 * losses <= 2 * needs.army) {
            // The fight's experience makes up for some of them.
            self.go_on(way.after(Leg::Move(way.cell), 0, (LOSS_WEIGHT * losses - worth / 5).max(0) + fee));
        }
    }

    #[inline]
    fn go_on(&mut self, way: Way) {
        let view = self.appraiser.needs.view;
        self.atlas.step_from(way, chart(&self.charts, self.appraiser, way.is_afloat));
        if self.summons_boats || view.site(way.cell).is_some() {
            self.leap(way);
        }
    }

    /// The ways on from a cell that are no steps.
    fn leap(&mut self, way: Way) {
        let (needs, view) = (self.appraiser.needs, self.appraiser.needs.view);
        if self.summons_boats && !way.is_afloat && view.site(way.cell).is_none() {
            self.launch(way, 0);
        }
        let Some(site) = view.site(way.cell).filter(|site| needs.style.visits(needs.rules, site)) else { return };
        if let Some((exits, toll)) = exits(view, site) {
            // With several exits, it may take several tries.
            let tries = exits.len() as i64;
            let onward = way.after(Leg::Move(way.cell), STOP * tries, drowned(needs, toll) * tries);
            let is_open = |&&exit: &&CellId| {
                view.lord().heroes.index_on(exit).is_none()
                    && (site.is(needs.rules, |object| object.is_passage)
                        || !chart(&self.charts, self.appraiser, way.is_afloat).is_end(exit))
            };
            exits.iter().filter(is_open).for_each(|&cell| self.atlas.offer(Way { cell, ..onward }));
        }
        let script = view.script(site);
        if !way.is_afloat
            && script.effects.contains(&Effect::Boat)
            && view.script_context(needs.hero, site).meets(&script.when)
        {
            self.launch(way, needs.cost(&script.cost));
        }
    }

    /// A boat serves many voyages, so its price makes a way longer, but is not taken off the prize.
    fn launch(&mut self, way: Way, price: i64) {
        let (needs, view) = (self.appraiser.needs, self.appraiser.needs.view);
        let around = view.grid().around(way.cell);
        let is_berth = |&cell: &CellId| needs.rules.is_water(view.lord().fog[cell]) && view.site(cell).is_none();
        if let Some(cell) = around.into_iter().find(is_berth)
            && price <= LONGEST_TOLL
            && !view.boats().any(|boat| around.contains(&boat))
        {
            let delay = needs.rules.travel.boarding + STOP + price / 2;
            self.atlas.offer(Way { cell, is_afloat: true, ..way.after(Leg::Launch(way.cell), delay, 0) });
        }
    }

    /// The dearest step that there can be.
    pub(super) fn longest_step(&self) -> i64 {
        chart(&self.charts, self.appraiser, self.appraiser.needs.hero.is_afloat).longest_step()
    }
}

#[inline]
fn chart<'c, 's>(
    charts: &'c [OnceCell<HeroPathfinder<'s>>; 2],
    appraiser: &Appraiser<'s>,
    is_afloat: bool,
) -> &'c HeroPathfinder<'s> {
    charts[usize::from(is_afloat)].get_or_init(|| {
        let (view, hero) = (appraiser.needs.view, appraiser.needs.hero);
        if hero.is_afloat == is_afloat {
            return view.pathfinder(hero);
        }
        let mut later = hero.clone();
        later.is_afloat = is_afloat;
        view.pathfinder(&later)
    })
}
