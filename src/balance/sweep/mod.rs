//! One or two numbers of a ruleset over a range, on common seeds.

mod axis;
mod subject;

pub(crate) use axis::Axis;
use axis::MOST_POINTS;
pub(super) use axis::read_range;
pub(crate) use subject::Subject;

use super::health::Health;
use super::lab::Lab;
use crate::battle::Rules;
use crate::error::{Error, Result};
use crate::input::node::Node;
use crate::input::overrides;
use crate::stats::estimate::Estimate;

/// A sweep that is checked and not yet played.
pub(crate) struct Grid {
    pub(crate) axes: Vec<Axis>,
    ruleset: Node,
}

pub(crate) struct Point {
    /// One for each axis.
    pub(crate) values: Vec<i64>,
    pub(crate) score: Estimate,
    pub(crate) health: Health,
}

pub(crate) struct Sweep {
    pub(crate) axes: Vec<Axis>,
    /// Whose score it is.
    pub(crate) subject: String,
    pub(crate) games: usize,
    /// The first axis changes fastest.
    pub(crate) points: Vec<Point>,
}

impl Grid {
    pub(crate) fn new(ruleset: Node, axes: Vec<Axis>) -> Result<Self> {
        let grid = Self { axes, ruleset };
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

    fn size(&self) -> usize {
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

    pub(crate) fn rules(&self, point: usize) -> Result<Rules> {
        let settings = self.axes.iter().zip(self.values(point)).map(|(axis, value)| format!("{}={value}", axis.path));
        let mut ruleset = self.ruleset.clone();
        overrides::apply_all(&mut ruleset, "", &settings.collect::<Vec<_>>())?;
        Rules::read(&ruleset)
    }

    /// What the first axis belongs to, or else the second, or else the first seat.
    pub(crate) fn usual_subject(&self) -> Result<Subject> {
        let (start, along_first, end) = (self.rules(0)?, self.rules(1)?, self.rules(self.size() - 1)?);
        Ok(Subject::changed(&start, &along_first).or(Subject::changed(&start, &end)).unwrap_or(Subject::FirstSeat))
    }

    /// `games` are for each point.
    pub(crate) fn run(self, lab: &Lab, subject: &Subject, games: usize) -> Result<Sweep> {
        let games = games.next_multiple_of(2);
        lab.expect(self.size() * games);
        let lab = lab.stage("sweep");
        let point = |point: usize| {
            let rules = subject.rules(self.rules(point)?);
            let played = lab.play(&rules, games, |game| subject.bout(&lab, &rules, game))?;
            let points = played.iter().enumerate().map(|(game, fought)| fought.score(subject.seat(game))).sum();
            Ok(Point { values: self.values(point), score: Estimate::share(points, games), health: Health::of(&played) })
        };
        let points = (0..self.size()).map(point).collect::<Result<_>>()?;
        Ok(Sweep { subject: subject.text(&self.rules(0)?), axes: self.axes, games, points })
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
