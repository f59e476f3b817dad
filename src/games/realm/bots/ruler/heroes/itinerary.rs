//! Itineraries, which are ways of one or more moves, and the queue that yields the shortest next.

use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::{CellId, CellMap, HeroPathfinder};

/// Itineraries whose lengths fall in one bucket of this many movement points are taken in any order.
const BUCKET_WIDTH: i64 = 64;
/// Movement points added to an itinerary for each stop on it.
pub(super) const STOP_DELAY: i64 = 100;
/// Each coin of a toll also counts as a movement point, up to this many.
pub(super) const MOST_TOLL_DELAY: i64 = 20_000;
const UNREACHED: u32 = u32::MAX;

/// A part of an itinerary, which ends where the hero must stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    Move(CellId),
    /// A move to a cell, to get a boat there.
    Launch(CellId),
}

#[derive(Clone, Copy)]
pub(super) struct Itinerary {
    /// Where it ends.
    pub(super) cell: CellId,
    /// In movement points, with its delays.
    pub(super) length: i64,
    /// The gold that is lost on it.
    pub(super) toll: i64,
    /// `None` if one move goes all the way.
    pub(super) first_stop: Option<Leg>,
    pub(super) is_afloat: bool,
    /// Whether it has stopped on its cell, where a move must end, and waits in the queue to go on from there.
    pub(super) is_resuming: bool,
}

impl Leg {
    pub(super) fn cell(self) -> CellId {
        match self {
            Leg::Move(cell) | Leg::Launch(cell) => cell,
        }
    }
}

impl Itinerary {
    pub(super) fn first_leg(self) -> Leg {
        self.first_stop.unwrap_or(Leg::Move(self.cell))
    }

    /// The same itinerary after it stops at the end of a leg.
    pub(super) fn after_stop(self, leg: Leg, delay: i64, toll: i64) -> Self {
        Self {
            length: self.length + STOP_DELAY + delay + toll.min(MOST_TOLL_DELAY),
            toll: self.toll + toll,
            first_stop: self.first_stop.or(Some(leg)),
            ..self
        }
    }
}

/// The bucket queue of Dijkstra's algorithm.
#[derive(Default)]
pub(super) struct ItineraryQueue {
    shortest_lengths: CellMap<u32>,
    /// The cells to reset before the next search.
    reached: Vec<CellId>,
    buckets: Vec<Vec<Itinerary>>,
    current_bucket: usize,
    waiting: usize,
}

impl ItineraryQueue {
    pub(super) fn restart(&mut self, cell_count: usize, hero: &Hero) {
        self.shortest_lengths.resize(cell_count, UNREACHED);
        for cell in self.reached.drain(..) {
            self.shortest_lengths[cell] = UNREACHED;
        }
        for bucket in &mut self.buckets {
            bucket.clear();
        }
        self.current_bucket = 0;
        self.waiting = 0;
        self.push_if_shorter(Itinerary {
            cell: hero.cell,
            length: 0,
            toll: 0,
            first_stop: None,
            is_afloat: hero.is_afloat,
            is_resuming: false,
        });
    }

    #[inline]
    pub(super) fn push_steps_from(&mut self, itinerary: Itinerary, pathfinder: &HeroPathfinder<'_>) {
        for (cell, step_cost) in pathfinder.explored_steps(itinerary.cell) {
            let length = itinerary.length + i64::from(step_cost);
            if step_cost > 0 && self.is_shorter(cell, length) {
                self.push_if_shorter(Itinerary { cell, length, ..itinerary });
            }
        }
    }

    /// Whether a length beats every itinerary to a cell so far.
    #[inline]
    pub(super) fn is_shorter(&self, cell: CellId, length: i64) -> bool {
        length < self.shortest_lengths[cell].into()
    }

    #[inline]
    pub(super) fn push_if_shorter(&mut self, itinerary: Itinerary) {
        if !self.is_shorter(itinerary.cell, itinerary.length) {
            return;
        }
        let shortest = &mut self.shortest_lengths[itinerary.cell];
        if *shortest == UNREACHED {
            self.reached.push(itinerary.cell);
        }
        *shortest = itinerary.length as u32;
        self.push(itinerary);
    }

    #[inline]
    pub(super) fn push(&mut self, itinerary: Itinerary) {
        let bucket = (itinerary.length / BUCKET_WIDTH) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push(itinerary);
        self.waiting += 1;
    }

    /// Skips the itineraries that a shorter one has overtaken.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Itinerary> {
        // Each round uses up a waiting itinerary or a bucket.
        while self.waiting > 0 {
            let Some(itinerary) = self.buckets[self.current_bucket].pop() else {
                self.current_bucket += 1;
                continue;
            };
            self.waiting -= 1;
            if itinerary.is_resuming || i64::from(self.shortest_lengths[itinerary.cell]) == itinerary.length {
                return Some(itinerary);
            }
        }
        None
    }
}
