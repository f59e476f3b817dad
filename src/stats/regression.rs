//! Logistic regression of game scores on any smooth function of some parameters.

use super::estimate::Estimate;
use super::logistic;
use super::sparse::{Factors, LANES, MatrixEntry, SymmetricMatrix, triangle};

const MOST_STEPS: usize = 100;
/// A step that does not lower the loss is halved up to this many times.
const MOST_HALVINGS: u32 = 20;
/// The fit is done when a step lowers the loss by less than this.
const CONVERGED: f64 = 1e-3;
/// The variance grows by this many times the number of parameters over the number of games.
const OVERFIT_FACTOR: f64 = 4.0;
/// With no more games than this for each parameter, no game's own residual is used.
const GAMES_FOR_OWN_RESIDUALS: f64 = 100.0;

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
    pub(crate) fn variance(self) -> f64 {
        self.spread * self.spread
    }
}

/// A function of the parameters, at their fitted values.
pub(crate) struct DerivedFigure {
    pub(crate) value: f64,
    pub(crate) slopes: Slopes,
}

/// How the score of a game depends on some parameters.
pub(crate) trait ScoreModel {
    type Game;

    /// 0, a half or 1.
    fn score(&self, game: &Self::Game) -> f64;

    /// The game's log-odds, whose slopes it adds to `slopes`.
    fn predict(&self, parameters: &[f64], game: &Self::Game, slopes: &mut Slopes) -> f64;
}

pub(crate) struct Regression<'a, M: ScoreModel> {
    pub(crate) model: M,
    pub(crate) priors: &'a [Prior],
    /// They must be independent.
    pub(crate) games: &'a [M::Game],
}

/// How far fitted parameters may be off. The errors are of the sandwich kind, so they hold with draws, and where the
/// function is only roughly right.
pub(crate) struct FitErrors {
    information: Factors<'static>,
    scatter: SymmetricMatrix,
    /// A factor on every error, for a caller who has cause to doubt the model.
    pub(crate) widening: f64,
}

impl FitErrors {
    /// Each figure's interval.
    pub(crate) fn estimates(&self, figures: impl IntoIterator<Item = DerivedFigure>) -> Vec<Estimate> {
        let mut figures = figures.into_iter().peekable();
        let mut estimates = Vec::new();
        while figures.peek().is_some() {
            let batch: Vec<DerivedFigure> = figures.by_ref().take(LANES).collect();
            let mut slopes = vec![[0.0; LANES]; self.scatter.diagonal.len()];
            for (lane, figure) in batch.iter().enumerate() {
                for &(index, slope) in &figure.slopes {
                    slopes[index][lane] += slope;
                }
            }
            let variances = self.scatter.quadratic_forms(&self.information.solve_many(&slopes));
            for (figure, variance) in batch.iter().zip(variances) {
                estimates.push(Estimate::normal(figure.value, self.widening * variance.max(0.0).sqrt()));
            }
        }
        estimates
    }

    pub(crate) fn estimate(&self, figure: DerivedFigure) -> Estimate {
        self.estimates([figure])[0]
    }
}

impl DerivedFigure {
    /// One of the parameters itself.
    pub(crate) fn parameter(parameters: &[f64], index: usize) -> Self {
        Self { value: parameters[index], slopes: vec![(index, 1.0)] }
    }
}

impl<M: ScoreModel> Regression<'_, M> {
    /// The likeliest parameters.
    pub(crate) fn fit(&self) -> Vec<f64> {
        self.fit_from(self.priors.iter().map(|prior| prior.mean).collect())
    }

    /// As [`Regression::fit`], which is quicker from a good guess.
    pub(crate) fn fit_from(&self, guess: Vec<f64>) -> Vec<f64> {
        self.improve(guess, MOST_STEPS)
    }

    /// Takes at most so many steps from these parameters towards the likeliest.
    pub(crate) fn improve(&self, mut parameters: Vec<f64>, steps: usize) -> Vec<f64> {
        let mut loss = self.loss(&parameters);
        for _ in 0..steps {
            let Some((better, lower_loss)) = self.newton_step(&parameters, loss) else { break };
            let gain = loss - lower_loss;
            parameters = better;
            loss = lower_loss;
            if gain < CONVERGED {
                break;
            }
        }
        parameters
    }

    /// `parameters` are those of [`Regression::fit`].
    pub(crate) fn errors(&self, parameters: &[f64]) -> FitErrors {
        let variance = |chance: f64| chance * (1.0 - chance);
        let (_, information) = self.gradient_and_products(parameters, |chance, _| variance(chance));
        let Some(information) = information.factor() else { return self.errors_without_games() };
        // With few games for each parameter, the residuals that bear on one are too small, and too few to go by. The
        // model's own variance makes up for both.
        let parameters_for_a_game = parameters.len() as f64 / self.games.len().max(1) as f64;
        let overfit = OVERFIT_FACTOR * parameters_for_a_game;
        let pooled = (GAMES_FOR_OWN_RESIDUALS * parameters_for_a_game).min(1.0);
        let dispersion = self.dispersion(parameters);
        let (_, scatter) = self.gradient_and_products(parameters, |chance, residual| {
            (1.0 - pooled) * residual * residual + (pooled * dispersion + overfit) * variance(chance)
        });
        FitErrors { information, scatter, widening: 1.0 }
    }

    /// The squared residuals over what wins and losses alone would give. Draws make it less than 1.
    fn dispersion(&self, parameters: &[f64]) -> f64 {
        let mut squares = 0.0;
        let mut expected = 0.0;
        for game in self.games {
            let chance = logistic(self.model.predict(parameters, game, &mut Slopes::new()));
            squares += (self.model.score(game) - chance) * (self.model.score(game) - chance);
            expected += chance * (1.0 - chance);
        }
        if expected > 0.0 { squares / expected } else { 1.0 }
    }

    /// Those of the priors alone.
    pub(crate) fn errors_without_games(&self) -> FitErrors {
        let scatter = SymmetricMatrix { diagonal: self.precisions(), entries: Vec::new() };
        FitErrors { information: scatter.factor().expect("a prior's precision is positive"), scatter, widening: 1.0 }
    }

    fn precisions(&self) -> Vec<f64> {
        self.priors.iter().map(|prior| 1.0 / prior.variance()).collect()
    }

    /// Parameters with a loss below `loss`, and their loss, if a step finds any.
    fn newton_step(&self, parameters: &[f64], loss: f64) -> Option<(Vec<f64>, f64)> {
        let (gradient, information) = self.gradient_and_products(parameters, |chance, _| chance * (1.0 - chance));
        let step = information.factor()?.solve(&gradient);
        // No parameter moves by more than 1 at a time.
        let longest = step.iter().map(|step| step.abs()).fold(1.0, f64::max);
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
            let logit = self.model.predict(parameters, game, &mut slopes);
            logit.max(0.0) + libm::log1p(libm::exp(-logit.abs())) - self.model.score(game) * logit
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
    ) -> (Vec<f64>, SymmetricMatrix) {
        let mut diagonal = self.precisions();
        let pull_of_prior = |(prior, value): (&Prior, &f64)| (prior.mean - value) / prior.variance();
        let mut gradient: Vec<f64> = self.priors.iter().zip(parameters).map(pull_of_prior).collect();
        let mut below_diagonal = vec![0.0; triangle(parameters.len())];
        let mut slopes = Slopes::new();
        for game in self.games {
            slopes.clear();
            let chance = logistic(self.model.predict(parameters, game, &mut slopes));
            let residual = self.model.score(game) - chance;
            let weight = weight(chance, residual);
            for &(row, first) in &slopes {
                gradient[row] += residual * first;
                for &(column, second) in &slopes {
                    if column < row {
                        below_diagonal[triangle(row) + column] += weight * first * second;
                    } else if column == row {
                        diagonal[row] += weight * first * second;
                    }
                }
            }
        }
        let places = (0..parameters.len()).flat_map(|row| (0..row).map(move |column| [row, column]));
        let entries = places.zip(below_diagonal).map(|(unknowns, value)| MatrixEntry { unknowns, value });
        (gradient, SymmetricMatrix { diagonal, entries: entries.filter(|entry| entry.value != 0.0).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::game::Dice;

    const PRIORS: [Prior; 2] = [Prior { mean: 0.0, spread: 5.0 }; 2];

    struct Line;

    impl ScoreModel for Line {
        /// A place on the line, and a score.
        type Game = (f64, f64);

        fn score(&self, &(_, score): &(f64, f64)) -> f64 {
            score
        }

        fn predict(&self, parameters: &[f64], &(x, _): &(f64, f64), slopes: &mut Slopes) -> f64 {
            slopes.extend([(0, 1.0), (1, x)]);
            parameters[0] + parameters[1] * x
        }
    }

    fn slope_of_line(games: &[(f64, f64)]) -> Estimate {
        let regression = Regression { model: Line, priors: &PRIORS, games };
        let parameters = regression.fit();
        regression.errors(&parameters).estimate(DerivedFigure::parameter(&parameters, 1))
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
                !slope_of_line(&(0..300).map(game).collect::<Vec<_>>()).excludes(1.5)
            };
            let covered = (0..600).filter(|_| covers()).count();
            assert!((555..=588).contains(&covered), "{covered}");
        }
    }

    #[test]
    fn one_sided_games_and_none_give_finite_figures() {
        for games in [vec![(1.0, 1.0); 50], Vec::new()] {
            let slope = slope_of_line(&games);
            assert!(slope.low.is_finite() && slope.high > slope.low + 1.0, "{slope:?}");
        }
    }
}
