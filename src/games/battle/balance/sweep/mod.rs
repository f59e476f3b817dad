//! One or two numbers of a ruleset over a range, on common seeds.

mod axis;
mod subject;

pub(crate) use axis::Axis;
use axis::MOST_POINTS;
pub(super) use axis::read_range;
pub(crate) use subject::Subject;
pub(crate) use subject::means_first_seat;

use std::sync::Arc;

use super::lab::Lab;
use crate::core::error::{Error, Result};
use crate::core::game::Recorded;
use crate::core::input::node::Node;
use crate::core::input::overrides;
use crate::stats::estimate::Estimate;

/// A sweep that is checked and not yet played.
pub(crate) struct Grid<G: Recorded> {
    pub(crate) axes: Vec<Axis>,
    ruleset: Node,
    check_rules: CheckRules<G>,
}

/// A figure that describes a point's games.
pub(crate) struct Column {
    pub(crate) key: &'static str,
    /// One without a heading is only in the CSV.
    pub(crate) heading: Option<&'static str>,
    pub(crate) is_share: bool,
}

pub(crate) struct Point {
    /// One for each axis.
    pub(crate) values: Vec<i64>,
    pub(crate) score: Estimate,
    /// By the sweep's columns.
    pub(crate) figures: Vec<f64>,
}

pub(crate) struct Sweep {
    pub(crate) axes: Vec<Axis>,
    /// Whose score it is.
    pub(crate) subject: String,
    pub(crate) games: usize,
    pub(crate) columns: &'static [Column],
    /// The first axis changes fastest.
    pub(crate) points: Vec<Point>,
}

type CheckRules<G> = fn(Node) -> Result<Arc<<G as crate::core::game::Game>::Rules>>;

impl<G: Recorded<Rules: PartialEq>> Grid<G> {
    pub(crate) fn new(check_rules: CheckRules<G>, ruleset: Node, axes: Vec<Axis>) -> Result<Self> {
        let grid = Self { axes, ruleset, check_rules };
        if grid.size() > MOST_POINTS {
            return Err(Error::Input(format!("that is {} points, and the limit is {MOST_POINTS}", grid.size())));
        }
        // Every point is checked now, so that a late one cannot waste the run.
        (0..grid.size()).try_for_each(|point| grid.rules(point).map(drop))?;
        if let ([first, second], Ok(start)) = (&grid.axes[..], grid.rules(0))
            && grid.rules(first.values.len() - 1)? == start
        {
            return Err(Error::Input(format!("{} and {} are the same number", first.path, second.path)));
        }
        Ok(grid)
    }

    pub(crate) fn size(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    fn values(&self, mut point: usize) -> Vec<i64> {
        let next = |axis: &Axis| {
            let value = axis.values[point % axis.values.len()];
            point /= axis.values.len();
            value
        };
        self.axes.iter().map(next).collect()
    }

    pub(crate) fn rules(&self, point: usize) -> Result<Arc<G::Rules>> {
        let settings = self.axes.iter().zip(self.values(point)).map(|(axis, value)| format!("{}={value}", axis.path));
        let mut ruleset = self.ruleset.clone();
        overrides::apply_all(&mut ruleset, "", &settings.collect::<Vec<_>>())?;
        (self.check_rules)(ruleset)
    }

    /// `measure` plays so many games under one point's rules, and gives their score and figures.
    pub(crate) fn run(
        self,
        lab: &Lab,
        subject: String,
        columns: &'static [Column],
        games: usize,
        measure: impl Fn(&Lab, Arc<G::Rules>, usize) -> Result<(Estimate, Vec<f64>)>,
    ) -> Result<Sweep> {
        let games = games.next_multiple_of(2);
        lab.expect(self.size() * games);
        let lab = lab.stage("sweep");
        let point = |point: usize| {
            let (score, figures) = measure(&lab, self.rules(point)?, games)?;
            Ok(Point { values: self.values(point), score, figures })
        };
        let points = (0..self.size()).map(point).collect::<Result<_>>()?;
        Ok(Sweep { subject, axes: self.axes, games, columns, points })
    }
}

impl Sweep {
    /// The points along the first axis, for each value of the second.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Point]> {
        self.points.chunks(self.axes[0].values.len())
    }

    pub(crate) fn crossings(&self, row: &[Point]) -> Vec<Estimate> {
        self.axes[0].crossings(&row.iter().map(|point| point.score).collect::<Vec<_>>())
    }
}
