//! Logistic regression of game scores on any smooth function of some parameters.

use nalgebra::{DMatrix, DVector};

use super::estimate::Estimate;
use super::logistic;

/// A sparse gradient. A parameter may be listed more than once.
pub(crate) type Slopes = Vec<(usize, f64)>;

/// What is believed of a parameter before any game. It keeps every figure finite.
#[derive(Clone, Copy)]
pub(crate) struct Prior {
    pub(crate) mean: f64,
    pub(crate) spread: f64,
}

#[derive(Clone)]
pub(crate) struct Fit {
    pub(crate) parameters: Vec<f64>,
    covariance: DMatrix<f64>,
}

impl Fit {
    /// `predict` gives a game's log-odds, and adds its slopes. `score` is 0, a half or 1. Games are independent.
    ///
    /// The errors are the sandwich kind, so they hold with draws, and where the function is only roughly right.
    pub(crate) fn new<T>(
        priors: &[Prior],
        games: &[T],
        score: impl Fn(&T) -> f64,
        predict: impl Fn(&[f64], &T, &mut Slopes) -> f64,
    ) -> Self {
        let parameters = Self::rough(priors, games, &score, &predict, 100).parameters;
        Self { covariance: Problem { priors, games, score, predict }.covariance(&parameters), parameters }
    }

    /// At most so many steps towards the fit, and no intervals. With many parameters it is far quicker.
    pub(crate) fn rough<T>(
        priors: &[Prior],
        games: &[T],
        score: impl Fn(&T) -> f64,
        predict: impl Fn(&[f64], &T, &mut Slopes) -> f64,
        steps: usize,
    ) -> Self {
        let problem = Problem { priors, games, score, predict };
        let mut parameters: Vec<f64> = priors.iter().map(|prior| prior.mean).collect();
        let mut loss = problem.loss(&parameters);
        for _ in 0..if games.is_empty() { 0 } else { steps } {
            let (gradient, information) = problem.sums(&parameters, |chance, _| chance * (1.0 - chance));
            let Some(step) = information.cholesky().map(|factors| factors.solve(&gradient)) else { break };
            let longest = step.amax().max(1.0);
            let tried = (0..20).map(|halvings| {
                let length = 1.0 / longest / f64::from(1 << halvings);
                let moved: Vec<f64> = parameters.iter().zip(&step).map(|(at, step)| at + length * step).collect();
                (problem.loss(&moved), moved)
            });
            let Some((less, better)) = tried.into_iter().find(|(tried, _)| *tried < loss) else { break };
            let gain = loss - less;
            (loss, parameters) = (less, better);
            if gain < 1e-3 {
                break;
            }
        }
        Self { parameters, covariance: DMatrix::zeros(0, 0) }
    }

    /// The interval of a figure that has these slopes.
    pub(crate) fn estimate(&self, value: f64, slopes: &[(usize, f64)]) -> Estimate {
        let row = |&(a, first): &(usize, f64)| -> f64 {
            slopes.iter().map(|&(b, second)| first * second * self.covariance[(b, a)]).sum()
        };
        Estimate::normal(value, slopes.iter().map(row).sum::<f64>().max(0.0).sqrt())
    }

    pub(crate) fn parameter(&self, index: usize) -> Estimate {
        self.estimate(self.parameters[index], &[(index, 1.0)])
    }
}

struct Problem<'a, T, S, P> {
    priors: &'a [Prior],
    games: &'a [T],
    score: S,
    predict: P,
}

impl<T, S: Fn(&T) -> f64, P: Fn(&[f64], &T, &mut Slopes) -> f64> Problem<'_, T, S, P> {
    fn loss(&self, parameters: &[f64]) -> f64 {
        let mut slopes = Slopes::new();
        let of_game = |game| {
            slopes.clear();
            let logit = (self.predict)(parameters, game, &mut slopes);
            logit.max(0.0) + libm::log1p(libm::exp(-logit.abs())) - (self.score)(game) * logit
        };
        let strain =
            |(prior, at): (&Prior, &f64)| (at - prior.mean) * (at - prior.mean) / (prior.spread * prior.spread);
        self.games.iter().map(of_game).sum::<f64>() + self.priors.iter().zip(parameters).map(strain).sum::<f64>() / 2.0
    }

    /// The likelihood's gradient, and the slopes' outer products, weighted by each game's chance and residual.
    fn sums(&self, parameters: &[f64], weight: impl Fn(f64, f64) -> f64) -> (DVector<f64>, DMatrix<f64>) {
        let size = parameters.len();
        let precision =
            DVector::from_fn(size, |index, _| 1.0 / (self.priors[index].spread * self.priors[index].spread));
        let mut gradient =
            DVector::from_fn(size, |index, _| (self.priors[index].mean - parameters[index]) * precision[index]);
        let (mut products, mut slopes) = (DMatrix::from_diagonal(&precision), Slopes::new());
        for game in self.games {
            slopes.clear();
            let chance = logistic((self.predict)(parameters, game, &mut slopes));
            let residual = (self.score)(game) - chance;
            let weight = weight(chance, residual);
            for &(a, first) in &slopes {
                gradient[a] += residual * first;
                slopes.iter().for_each(|&(b, second)| products[(b, a)] += weight * first * second);
            }
        }
        (gradient, products)
    }

    fn covariance(&self, parameters: &[f64]) -> DMatrix<f64> {
        // With few games for each parameter the residuals are too small, so the model's own variance makes up for it.
        let overfit = (2.0 * parameters.len() as f64 / self.games.len().max(1) as f64).min(1.0);
        let variance = |chance: f64| chance * (1.0 - chance);
        let (_, information) = self.sums(parameters, |chance, _| variance(chance));
        let (_, scatter) = self.sums(parameters, |chance, residual| residual * residual + overfit * variance(chance));
        match information.cholesky() {
            Some(factors) => factors.solve(&factors.solve(&scatter).transpose()),
            None => DMatrix::from_fn(parameters.len(), parameters.len(), |a, b| {
                if a == b { self.priors[a].spread * self.priors[a].spread } else { 0.0 }
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::game::Dice;

    const PRIORS: [Prior; 2] = [Prior { mean: 0.0, spread: 5.0 }; 2];

    fn line(games: &[(f64, f64)]) -> Fit {
        Fit::new(
            &PRIORS,
            games,
            |game| game.1,
            |at, game, slopes| {
                slopes.extend([(0, 1.0), (1, game.0)]);
                at[0] + at[1] * game.0
            },
        )
    }

    #[test]
    fn intervals_cover_the_truth_with_and_without_draws() {
        let mut dice = Dice::new(1);
        let mut unit = || f64::from(dice.roll(1 << 20)) / f64::from(1 << 20);
        for draws in [0.0, 0.8] {
            let mut covers = || {
                let game = |_| {
                    let x = 2.0 * unit() - 1.0;
                    let chance = logistic(0.3 + 1.5 * x);
                    let (drawn, lot) = (2.0 * draws * chance.min(1.0 - chance), unit());
                    (x, if lot < drawn { 0.5 } else { f64::from(lot < chance + drawn / 2.0) })
                };
                !line(&(0..300).map(game).collect::<Vec<_>>()).parameter(1).excludes(1.5)
            };
            let covered = (0..600).filter(|_| covers()).count();
            assert!((555..=588).contains(&covered), "{covered}");
        }
    }

    #[test]
    fn one_sided_games_and_none_give_finite_figures() {
        for games in [vec![(1.0, 1.0); 50], Vec::new()] {
            let slope = line(&games).parameter(1);
            assert!(slope.low.is_finite() && slope.high > slope.low + 1.0, "{slope:?}");
        }
    }
}
