//! How unsure some strengths are, and how much less they would be after a measurement of the gap between two.
//!
//! The measure is the sum of the strengths' variances around their mean. Both the sum and the mean weigh each strength
//! by its importance.

pub(super) struct Uncertainty {
    /// C: the covariances of the strengths, each less the mean of all.
    covariances: Vec<Vec<f64>>,
    /// W, of which only the diagonal is not 0.
    importances: Vec<f64>,
    /// C × W × C, from which any gain can be read without a sum over the players.
    weighted_squares: Vec<Vec<f64>>,
    /// The diagonals of the two matrices, which are read too often to be gathered each time.
    own_covariances: Vec<f64>,
    own_weighted_squares: Vec<f64>,
}

impl Uncertainty {
    pub(super) fn new(mut covariances: Vec<Vec<f64>>, importances: Vec<f64>) -> Self {
        let size = covariances.len();
        let total: f64 = importances.iter().sum();
        let mean_of =
            |row: &[f64]| row.iter().zip(&importances).map(|(value, weight)| value * weight).sum::<f64>() / total;
        let means: Vec<f64> = covariances.iter().map(|row| mean_of(row)).collect();
        let mean_of_all = mean_of(&means);
        for (row, row_mean) in covariances.iter_mut().zip(&means) {
            add_multiple(row, -1.0, &means);
            row.iter_mut().for_each(|covariance| *covariance += mean_of_all - row_mean);
        }
        let mut weighted_squares = vec![vec![0.0; size]; size];
        for (row, own) in weighted_squares.iter_mut().zip(&covariances) {
            for ((covariance, importance), other) in own.iter().zip(&importances).zip(&covariances) {
                add_multiple(row, covariance * importance, other);
            }
        }
        let own_covariances = diagonal(&covariances);
        Self {
            own_covariances,
            own_weighted_squares: diagonal(&weighted_squares),
            covariances,
            importances,
            weighted_squares,
        }
    }

    #[inline]
    pub(super) fn variance_of_gap(&self, one: usize, other: usize) -> f64 {
        self.own_covariances[one] + self.own_covariances[other] - 2.0 * self.covariances[one][other]
    }

    /// How much the measure would fall with so much `information` on a gap.
    #[inline]
    pub(super) fn gain(&self, one: usize, other: usize, information: f64) -> f64 {
        let square =
            self.own_weighted_squares[one] + self.own_weighted_squares[other] - 2.0 * self.weighted_squares[one][other];
        self.update_weight(one, other, information) * square
    }

    #[inline]
    fn update_weight(&self, one: usize, other: usize, information: f64) -> f64 {
        information / (1.0 + information * self.variance_of_gap(one, other))
    }

    /// Takes that information in, by the Sherman-Morrison formula.
    pub(super) fn learn(&mut self, one: usize, other: usize, information: f64) {
        let update_weight = self.update_weight(one, other, information);
        let with_gap = |matrix: &[Vec<f64>]| -> Vec<f64> {
            matrix[one].iter().zip(&matrix[other]).map(|(one, other)| one - other).collect()
        };
        let covariance_with_gap = with_gap(&self.covariances);
        let mut square_with_gap = with_gap(&self.weighted_squares);
        let square_of_gap: f64 = covariance_with_gap
            .iter()
            .zip(&self.importances)
            .map(|(value, importance)| value * value * importance)
            .sum();
        // This folds the product's second-order term into its two first-order ones.
        add_multiple(&mut square_with_gap, -update_weight * square_of_gap / 2.0, &covariance_with_gap);
        for (place, (covariances, weighted_squares)) in
            self.covariances.iter_mut().zip(&mut self.weighted_squares).enumerate()
        {
            add_multiple(covariances, -update_weight * covariance_with_gap[place], &covariance_with_gap);
            add_multiple(weighted_squares, -update_weight * covariance_with_gap[place], &square_with_gap);
            add_multiple(weighted_squares, -update_weight * square_with_gap[place], &covariance_with_gap);
        }
        self.own_covariances = diagonal(&self.covariances);
        self.own_weighted_squares = diagonal(&self.weighted_squares);
    }
}

fn diagonal(matrix: &[Vec<f64>]) -> Vec<f64> {
    matrix.iter().enumerate().map(|(place, row)| row[place]).collect()
}

fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_is_the_fall_of_the_measure_and_stays_so_after_learning() {
        let measure = |uncertainty: &Uncertainty| -> f64 {
            uncertainty
                .own_covariances
                .iter()
                .zip(&uncertainty.importances)
                .map(|(variance, weight)| variance * weight)
                .sum()
        };
        let covariances = vec![vec![2.0, 0.3, 0.0], vec![0.3, 1.0, 0.1], vec![0.0, 0.1, 0.5]];
        let mut uncertainty = Uncertainty::new(covariances, vec![1.0, 0.5, 0.2]);
        for (one, other, information) in [(0, 1, 0.5), (1, 2, 3.0), (0, 2, 0.1), (0, 1, 1.0)] {
            let expected = measure(&uncertainty) - uncertainty.gain(one, other, information);
            uncertainty.learn(one, other, information);
            assert!((measure(&uncertainty) - expected).abs() < 1e-12);
        }
    }
}
