//! A sweep: a score at each value of one or two numbers of a ruleset, all on the same seeds.

use std::sync::Arc;

use super::Lab;
use super::axis::{Axis, Crossing, MOST_POINTS};
use super::csv_table::PLACES;
use super::series::independently;
use crate::core::error::{Error, Result};
use crate::core::input::names::fold;
use crate::core::input::node::Node;
use crate::core::input::overrides;
use crate::core::input::unused::{UnusedKey, unused_overrides};
use crate::core::rows::{Row, to_csv};
use crate::stats::estimate::Estimate;

/// What `--score` calls the player who moves first.
pub(crate) const FIRST_SEAT: &str = "first-seat";

pub(crate) fn means_first_seat(name: &str) -> bool {
    let plain = |name: &str| fold(&name.replace(['-', '_'], ""));
    plain(name) == plain(FIRST_SEAT)
}

/// The points of a sweep, checked and not yet played. `R` is the game's rules.
pub(crate) struct SweepGrid<R> {
    axes: Vec<Axis>,
    ruleset: Node,
    read_rules: fn(Node) -> Result<Arc<R>>,
}

/// A figure that describes a point's games, beside their score.
pub(crate) struct SweepColumn {
    pub(crate) key: &'static str,
    /// A column without a heading is only in the CSV file.
    pub(crate) heading: Option<&'static str>,
    pub(crate) is_share: bool,
}

pub(crate) struct SweepPoint {
    /// One for each axis.
    pub(crate) values: Vec<i64>,
    pub(crate) score: Estimate,
    /// One for each of the sweep's columns.
    pub(crate) figures: Vec<f64>,
}

pub(crate) struct Sweep {
    pub(crate) axes: Vec<Axis>,
    /// Whose score it is, in words.
    pub(crate) subject: String,
    /// At each point.
    pub(crate) games: usize,
    pub(crate) seed: u64,
    pub(crate) columns: &'static [SweepColumn],
    /// The first axis changes fastest.
    pub(crate) points: Vec<SweepPoint>,
}

impl<R: PartialEq> SweepGrid<R> {
    pub(crate) fn new(ruleset: Node, axes: Vec<Axis>, read_rules: fn(Node) -> Result<Arc<R>>) -> Result<Self> {
        let grid = Self { axes, ruleset, read_rules };
        if grid.size() > MOST_POINTS {
            return Err(Error::Input(format!("that is {} points, and the limit is {MOST_POINTS}", grid.size())));
        }
        // Every point is checked first, so that a late fault cannot waste the run.
        for point in 0..grid.size() {
            grid.rules(point)?;
        }
        // If both axes set the same number, the second overrides the first, which then changes nothing.
        if let [first, second] = &grid.axes[..]
            && grid.rules(first.values.len() - 1)? == grid.rules(0)?
        {
            return Err(Error::Input(format!("{} and {} are the same number", first.path, second.path)));
        }
        Ok(grid)
    }

    pub(crate) fn size(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    fn values(&self, mut point: usize) -> Vec<i64> {
        let mut values = Vec::new();
        for axis in &self.axes {
            values.push(axis.values[point % axis.values.len()]);
            point /= axis.values.len();
        }
        values
    }

    /// Refuses an axis that is one of these keys, since every point would play the same games.
    pub(crate) fn refuse_axes(&self, keys: &[UnusedKey]) -> Result<()> {
        let mut faults = unused_overrides(&self.ruleset_at(0)?, keys);
        faults.retain(|fault| self.axes.iter().any(|axis| fault.source.starts_with(&axis.path)));
        if faults.is_empty() { Ok(()) } else { Err(Error::Faults(faults)) }
    }

    pub(crate) fn rules(&self, point: usize) -> Result<Arc<R>> {
        (self.read_rules)(self.ruleset_at(point)?)
    }

    fn ruleset_at(&self, point: usize) -> Result<Node> {
        let settings: Vec<String> =
            self.axes.iter().zip(self.values(point)).map(|(axis, value)| format!("{}={value}", axis.path)).collect();
        let mut ruleset = self.ruleset.clone();
        overrides::apply_all(&mut ruleset, "", &settings)?;
        Ok(ruleset)
    }

    /// `measure` plays so many games under one point's rules, and returns their score and a figure for each column.
    pub(crate) fn run(
        self,
        lab: &Lab,
        subject: String,
        columns: &'static [SweepColumn],
        games: usize,
        measure: impl Fn(&Lab, Arc<R>, usize) -> Result<(Estimate, Vec<f64>)>,
    ) -> Result<Sweep> {
        let games = games.next_multiple_of(2);
        lab.expect_games(self.size() * games);
        let seed = lab.seed;
        let lab = lab.stage("sweep");
        let points = independently((0..self.size()).map(|point| {
            let (score, figures) = measure(&lab, self.rules(point)?, games)?;
            Ok(SweepPoint { values: self.values(point), score, figures })
        }))?;
        Ok(Sweep { subject, axes: self.axes, games, seed, columns, points })
    }
}

impl Sweep {
    /// The points along the first axis, for each value of the second.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[SweepPoint]> {
        self.points.chunks(self.axes[0].values.len())
    }

    /// The values of the first axis at which a row's score crosses 50%.
    pub(crate) fn crossings(&self, row: &[SweepPoint]) -> Vec<Crossing> {
        let scores: Vec<Estimate> = row.iter().map(|point| point.score).collect();
        self.axes[0].crossings(&scores)
    }

    pub(crate) fn to_csv(&self) -> Result<Vec<u8>> {
        let mut heading = Row::new();
        for axis in &self.axes {
            heading.text(&axis.path);
        }
        heading.text("games").text("score").text("score_low").text("score_high");
        for column in self.columns {
            heading.text(column.key);
        }
        let mut rows = vec![heading];
        for point in &self.points {
            let mut row = Row::new();
            for &value in &point.values {
                row.number(value);
            }
            row.number(self.games).estimate(point.score);
            for &figure in &point.figures {
                row.decimal(figure, PLACES);
            }
            rows.push(row);
        }
        to_csv(rows)
    }
}
