//! Logistic regression of game scores on any smooth function of some parameters.

use nalgebra::{DMatrix, DVector};

use super::estimate::Estimate;
use super::logistic;

const MOST_STEPS: usize = 100;
/// A step that does not lower the loss is halved up to this many times.
const MOST_HALVINGS: u32 = 20;
/// The fit is done when a step lowers the loss by less than this.
const CONVERGED: f64 = 1e-3;

/// A sparse gradient: parameters by their index, each with its slope. One may be listed more than once.
pub(crate) type Slopes = Vec<(usize, f64)>;

/// What is believed of a parameter before any game. It keeps every figure finite.
#[derive(Clone, Copy)]
pub(crate) struct Prior {
    pub(crate) mean: f64,
    /// The standard deviation.
    pub(crate) spread: f64,
}

impl Prior {
    fn variance(self) -> f64 {
        self.spread * self.spread
    }
}

#[derive(Clone)]
pub(crate) struct Fit {
    pub(crate) parameters: Vec<f64>,
    covariance: DMatrix<f64>,
}

impl Fit {
    /// `predict` gives a game's log-odds under some parameters, and adds its slopes. `score` is 0, a half or 1. Games
    /// must be independent.
    ///
    /// The errors are the sandwich kind, so they hold with draws, and where the function is only roughly right.
    pub(crate) fn new<T>(
        priors: &[Prior],
        games: &[T],
        score: impl Fn(&T) -> f64,
        predict: impl Fn(&[f64], &T, &mut Slopes) -> f64,
    ) -> Self {
        let parameters = Self::rough(priors, games, &score, &predict, MOST_STEPS).parameters;
        Self { covariance: Regression { priors, games, score, predict }.covariance(&parameters), parameters }
    }

    /// At most so many steps towards the fit, and no intervals. With many parameters it is far quicker.
    pub(crate) fn rough<T>(
        priors: &[Prior],
        games: &[T],
        score: impl Fn(&T) -> f64,
        predict: impl Fn(&[f64], &T, &mut Slopes) -> f64,
        steps: usize,
    ) -> Self {
        let regression = Regression { priors, games, score, predict };
        let mut parameters: Vec<f64> = priors.iter().map(|prior| prior.mean).collect();
        let mut loss = regression.loss(&parameters);
        let steps = if games.is_empty() { 0 } else { steps };
        for _ in 0..steps {
            let Some((better, lower_loss)) = regression.newton_step(&parameters, loss) else { break };
            let gain = loss - lower_loss;
            parameters = better;
            loss = lower_loss;
            if gain < CONVERGED {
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

struct Regression<'a, T, S, P> {
    priors: &'a [Prior],
    games: &'a [T],
    score: S,
    predict: P,
}

impl<T, S: Fn(&T) -> f64, P: Fn(&[f64], &T, &mut Slopes) -> f64> Regression<'_, T, S, P> {
    /// Parameters with a loss below `loss`, and their loss, if a step finds any.
    fn newton_step(&self, parameters: &[f64], loss: f64) -> Option<(Vec<f64>, f64)> {
        let (gradient, information) = self.gradient_and_products(parameters, |chance, _| chance * (1.0 - chance));
        let step = information.cholesky()?.solve(&gradient);
        // No parameter moves by more than 1 at a time.
        let longest = step.amax().max(1.0);
        for halvings in 0..MOST_HALVINGS {
            let length = 1.0 / longest / f64::from(1 << halvings);
            let moved: Vec<f64> = parameters.iter().zip(&step).map(|(value, step)| value + length * step).collect();
            let moved_loss = self.loss(&moved);
            if moved_loss < loss {
                return Some((moved, moved_loss));
            }
        }
        None
    }

    /// The negative logarithm of the posterior.
    fn loss(&self, parameters: &[f64]) -> f64 {
        let mut slopes = Slopes::new();
        let of_game = |game| {
            slopes.clear();
            let logit = (self.predict)(parameters, game, &mut slopes);
            logit.max(0.0) + libm::log1p(libm::exp(-logit.abs())) - (self.score)(game) * logit
        };
        let of_prior = |(prior, value): (&Prior, &f64)| (value - prior.mean) * (value - prior.mean) / prior.variance();
        self.games.iter().map(of_game).sum::<f64>()
            + self.priors.iter().zip(parameters).map(of_prior).sum::<f64>() / 2.0
    }

    /// The gradient of the log-posterior, and the priors' precision plus the outer products of each game's slopes.
    /// `weight` weighs a game's product by its predicted chance and its residual.
    fn gradient_and_products(
        &self,
        parameters: &[f64],
        weight: impl Fn(f64, f64) -> f64,
    ) -> (DVector<f64>, DMatrix<f64>) {
        let size = parameters.len();
        let precision = DVector::from_fn(size, |index, _| 1.0 / self.priors[index].variance());
        let mut gradient =
            DVector::from_fn(size, |index, _| (self.priors[index].mean - parameters[index]) * precision[index]);
        let mut products = DMatrix::from_diagonal(&precision);
        let mut slopes = Slopes::new();
        for game in self.games {
            slopes.clear();
            let chance = logistic((self.predict)(parameters, game, &mut slopes));
            let residual = (self.score)(game) - chance;
            let weight = weight(chance, residual);
            for &(a, first) in &slopes {
                gradient[a] += residual * first;
                for &(b, second) in &slopes {
                    products[(b, a)] += weight * first * second;
                }
            }
        }
        (gradient, products)
    }

    fn covariance(&self, parameters: &[f64]) -> DMatrix<f64> {
        // With few games for each parameter the residuals are too small, so the model's own variance makes up for it.
        let overfit = (2.0 * parameters.len() as f64 / self.games.len().max(1) as f64).min(1.0);
        let variance = |chance: f64| chance * (1.0 - chance);
        let (_, information) = self.gradient_and_products(parameters, |chance, _| variance(chance));
        let (_, scatter) =
            self.gradient_and_products(parameters, |chance, residual| residual * residual + overfit * variance(chance));
        match information.cholesky() {
            Some(factors) => factors.solve(&factors.solve(&scatter).transpose()),
            None => DMatrix::from_fn(parameters.len(), parameters.len(), |a, b| {
                if a == b { self.priors[a].variance() } else { 0.0 }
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
            |&(_, score)| score,
            |parameters, &(x, _), slopes| {
                slopes.extend([(0, 1.0), (1, x)]);
                parameters[0] + parameters[1] * x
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
                    let drawn = 2.0 * draws * chance.min(1.0 - chance);
                    let lot = unit();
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
