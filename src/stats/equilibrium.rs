//! What ratings hide: players that beat each other in a circle, and the mix that nothing beats.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// The solver takes seconds beyond this.
const MOST_PLAYERS: usize = 200;
/// The solver's mix may lose to a player by this much, for rounding.
const TOLERANCE: f64 = 1e-6;

/// A mix of players that scores at least a half against each one, where `edge(a, b)` is a's score
/// against b less a half. `None` if there are too many players, or the solver's answer does not hold.
pub(crate) fn equilibrium(players: usize, edge: impl Fn(usize, usize) -> f64) -> Option<Vec<f64>> {
    if players > MOST_PLAYERS {
        return None;
    }
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let shares: Vec<_> = (0..players).map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let value = problem.add_var(1.0, (-1.0, 1.0));
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
    for rival in 0..players {
        let edges = shares.iter().enumerate().map(|(player, &share)| (share, edge(player, rival)));
        problem.add_constraint(edges.chain([(value, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let mix: Vec<f64> = shares.iter().map(|&share| solution.var_value(share).max(0.0)).collect();
    let edge_of_mix = |rival| mix.iter().enumerate().map(|(player, share)| share * edge(player, rival)).sum::<f64>();
    (0..players).all(|rival| edge_of_mix(rival) > -TOLERANCE).then_some(mix)
}

/// Players of whom each beats the next and the last beats the first, if there are any.
pub(crate) fn circle(players: usize, beats: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
    // A player who beats nobody is in no circle, so such players are dropped until none is left.
    let mut wins: Vec<usize> = (0..players).map(|a| (0..players).filter(|&b| beats(a, b)).count()).collect();
    let mut to_drop: Vec<usize> = (0..players).filter(|&player| wins[player] == 0).collect();
    while let Some(dropped) = to_drop.pop() {
        for winner in (0..players).filter(|&winner| beats(winner, dropped)) {
            wins[winner] -= 1;
            if wins[winner] == 0 {
                to_drop.push(winner);
            }
        }
    }
    // Each of the rest beats another of the rest, so a chain of wins among them must close.
    let mut chain = vec![(0..players).find(|&player| wins[player] > 0)?];
    for _ in 0..players {
        let last = *chain.last()?;
        if let Some(start) = chain.iter().rposition(|&earlier| beats(last, earlier)) {
            return Some(chain.split_off(start));
        }
        chain.push((0..players).find(|&next| wins[next] > 0 && beats(last, next))?);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rock, paper and scissors with uneven odds, and a fourth that loses to all.
    const EDGES: [[f64; 4]; 4] =
        [[0.0, 0.1, -0.2, 0.3], [-0.1, 0.0, 0.3, 0.3], [0.2, -0.3, 0.0, 0.3], [-0.3, -0.3, -0.3, 0.0]];

    #[test]
    fn a_circle_is_found_with_its_mix() {
        let mix = equilibrium(4, |a, b| EDGES[a][b]).unwrap();
        assert!(
            mix.iter().zip([3.0, 2.0, 1.0, 0.0]).all(|(share, sixths)| (share - sixths / 6.0).abs() < 1e-9),
            "{mix:?}"
        );
        assert_eq!(circle(4, |a, b| EDGES[a][b] > 0.0), Some(vec![0, 1, 2]));
        assert_eq!(circle(4, |a, b| a < b), None);
    }
}
