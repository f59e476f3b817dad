//! The ways that a survey has found, kept so that the shortest comes next.

use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::map::{CellId, CellMap, HeroPathfinder};

/// The ways that differ by less are taken in any order.
const BAND: i64 = 64;
/// Added to a way for each stop on it.
pub(super) const STOP: i64 = 100;
/// Losses count towards a way's length up to this.
pub(super) const LONGEST_TOLL: i64 = 20_000;

/// The first order on a way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    Move(CellId),
    /// To get a boat there.
    Launch(CellId),
}

/// A way to a cell.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) cell: CellId,
    /// In movement points.
    pub(super) length: i64,
    /// The gold that is lost on it.
    pub(super) toll: i64,
    /// `None` if one move goes all the way.
    pub(super) first: Option<Leg>,
    pub(super) is_afloat: bool,
    /// Whether it goes on from a cell where a move must end.
    pub(super) resumes: bool,
}

/// The ways found so far, in room that is kept for the next survey.
#[derive(Default)]
pub(super) struct Atlas {
    /// For each cell, the length of the best way.
    best: CellMap<u32>,
    touched: Vec<CellId>,
    bands: Vec<Vec<Way>>,
    band: usize,
    waiting: usize,
}

impl Leg {
    pub(super) fn cell(self) -> CellId {
        let (Leg::Move(cell) | Leg::Launch(cell)) = self;
        cell
    }
}

impl Way {
    pub(super) fn first_leg(self) -> Leg {
        self.first.unwrap_or(Leg::Move(self.cell))
    }

    /// The same after a stop.
    pub(super) fn after(self, leg: Leg, delay: i64, toll: i64) -> Self {
        let length = self.length + STOP + delay + toll.min(LONGEST_TOLL);
        Self { length, toll: self.toll + toll, first: self.first.or(Some(leg)), ..self }
    }
}

impl Atlas {
    pub(super) fn begin(&mut self, cells: usize, hero: &Hero) {
        self.best.resize(cells, u32::MAX);
        self.touched.drain(..).for_each(|cell| self.best[cell] = u32::MAX);
        self.bands.iter_mut().for_each(Vec::clear);
        (self.band, self.waiting) = (0, 0);
        self.offer(Way { cell: hero.cell, length: 0, toll: 0, first: None, is_afloat: hero.is_afloat, resumes: false });
    }

    #[inline]
    pub(super) fn step_from(&mut self, way: Way, chart: &HeroPathfinder<'_>) {
        for (cell, step) in chart.explored_steps(way.cell) {
            let length = way.length + i64::from(step);
            if step > 0 && self.improves(cell, length) {
                self.offer(Way { cell, length, ..way });
            }
        }
    }

    #[inline]
    pub(super) fn improves(&self, cell: CellId, length: i64) -> bool {
        length < self.best[cell].into()
    }

    #[inline]
    pub(super) fn offer(&mut self, way: Way) {
        if self.improves(way.cell, way.length) {
            if std::mem::replace(&mut self.best[way.cell], way.length as u32) == u32::MAX {
                self.touched.push(way.cell);
            }
            self.push(way);
        }
    }

    #[inline]
    pub(super) fn push(&mut self, way: Way) {
        let band = (way.length / BAND) as usize;
        if band >= self.bands.len() {
            self.bands.resize_with(band + 1, Vec::new);
        }
        self.bands[band].push(way);
        self.waiting += 1;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Way> {
        while self.waiting > 0 {
            let Some(way) = self.bands[self.band].pop() else {
                self.band += 1;
                continue;
            };
            self.waiting -= 1;
            if way.resumes || i64::from(self.best[way.cell]) == way.length {
                return Some(way);
            }
        }
        None
    }
}
