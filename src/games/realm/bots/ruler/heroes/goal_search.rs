//! Choosing a hero's goal: the cell with the most appeal, which is gold for the length of the way to it.

use super::HeroAgenda;
use super::destinations::{DestinationAppraiser, HeroDestination};
use super::forecasts::ForecastCache;
use super::itinerary::{Itinerary, Leg};
use super::itinerary_search::ItinerarySearch;
use crate::core::game::Dice;
use crate::games::realm::engine::map::CellId;

/// Movement points added to every itinerary, so that a trifle next door does not outweigh all else.
const SETTING_OUT_LENGTH: i64 = 700;
/// Appeal is gold for this many movement points.
const APPEAL_SCALE: i64 = 1000;

#[derive(Clone, Copy)]
pub(super) struct HeroGoal {
    pub(super) cell: CellId,
    pub(super) first_leg: Leg,
}

/// A destination that the search has not reached yet.
struct UnreachedDestination {
    destination: HeroDestination,
    most_gold: i64,
    /// Its appeal if the way there were straight, or 0 if the search is not to go on for its sake.
    most_appeal: i64,
}

pub(super) struct GoalSearch<'a> {
    appraiser: &'a DestinationAppraiser<'a>,
    unreached: Vec<UnreachedDestination>,
    /// Without any, only the cells of sites need to be looked up in `unreached`.
    has_destinations_off_sites: bool,
    most_gold_for_exploring: i64,
    best: Option<HeroGoal>,
    best_appeal: i64,
    /// Nothing at the end of a longer itinerary can beat the best.
    longest_useful: i64,
}

fn appeal(gold: i64, length: i64) -> i64 {
    APPEAL_SCALE * gold / (length + SETTING_OUT_LENGTH)
}

fn appeal_after_toll(gold: i64, itinerary: Itinerary) -> i64 {
    appeal(gold - itinerary.toll, itinerary.length)
}

impl<'a> GoalSearch<'a> {
    /// `claimed` are the goals of other heroes.
    pub(super) fn new(
        appraiser: &'a DestinationAppraiser<'a>,
        agenda: &HeroAgenda,
        claimed: &[CellId],
        forecasts: &ForecastCache,
    ) -> Self {
        let view = appraiser.values.view;
        let grid = view.grid();
        let here = grid.spot(appraiser.values.hero.cell);
        let unreached: Vec<UnreachedDestination> = appraiser
            .cells_of_interest()
            .filter(|cell| !claimed.contains(cell) && !agenda.visited_this_week.contains(cell))
            .filter_map(|cell| {
                let destination = appraiser.destination(cell)?;
                let most_gold = appraiser.most_net_worth(destination, forecasts);
                if most_gold <= 0 {
                    return None;
                }
                let is_sought = destination.is_castle || !agenda.detours.contains(&cell);
                let straight_length = view.rules().travel.native_cost * i64::from(here.distance(grid.spot(cell)));
                let most_appeal = if is_sought { appeal(most_gold, straight_length) } else { 0 };
                Some(UnreachedDestination { destination, most_gold, most_appeal })
            })
            .collect();
        Self {
            appraiser,
            has_destinations_off_sites: unreached.iter().any(|entry| view.site(entry.destination.cell).is_none()),
            unreached,
            most_gold_for_exploring: appraiser.most_exploring_worth(),
            best: None,
            best_appeal: 0,
            longest_useful: i64::MAX,
        }
    }

    /// Adds to `detours` the destinations that looked better than the goal, but were not reached in time.
    pub(super) fn run(
        mut self,
        itineraries: &mut ItinerarySearch<'_>,
        detours: &mut Vec<CellId>,
        forecasts: &mut ForecastCache,
        dice: &mut Dice,
    ) -> Option<HeroGoal> {
        // A cell comes again only by a shorter itinerary, so the search runs out.
        while let Some(itinerary) = itineraries.next(forecasts, dice) {
            if itinerary.length > self.longest_useful {
                break;
            }
            self.consider(itinerary, forecasts, dice);
        }
        detours.extend(self.promising().map(|entry| entry.destination.cell));
        self.best
    }

    #[inline]
    fn consider(&mut self, itinerary: Itinerary, forecasts: &mut ForecastCache, dice: &mut Dice) {
        let appraiser = self.appraiser;
        let view = appraiser.values.view;
        let cell = itinerary.cell;
        let is_site = view.site(cell).is_some();
        let reached = if is_site || self.has_destinations_off_sites { self.take_destination_on(cell) } else { None };
        let gold = match &reached {
            // Forecasting a fight is slow, so it is done only for a destination that could be the best.
            Some(entry) if appeal_after_toll(entry.most_gold, itinerary) > self.best_appeal => {
                appraiser.net_worth(entry.destination, forecasts, dice)
            }
            Some(_) => 0,
            None if !is_site && view.borders_unexplored(cell) && appraiser.is_free_and_safe(cell) => {
                appraiser.exploring_worth(cell)
            }
            None => return,
        };
        let appeal = appeal_after_toll(gold, itinerary);
        let is_better = appeal > self.best_appeal;
        if is_better {
            self.best_appeal = appeal;
            self.best = Some(HeroGoal { cell, first_leg: itinerary.first_leg() });
        }
        if self.best.is_some() && (is_better || reached.is_some()) {
            let most_gold = self.promising().map(|entry| entry.most_gold).fold(self.most_gold_for_exploring, i64::max);
            self.longest_useful = APPEAL_SCALE * most_gold / self.best_appeal - SETTING_OUT_LENGTH;
        }
    }

    fn take_destination_on(&mut self, cell: CellId) -> Option<UnreachedDestination> {
        let index = self.unreached.iter().position(|entry| entry.destination.cell == cell)?;
        Some(self.unreached.swap_remove(index))
    }

    /// Those that could still beat the best.
    fn promising(&self) -> impl Iterator<Item = &UnreachedDestination> {
        self.unreached.iter().filter(|entry| entry.most_appeal > self.best_appeal)
    }
}
