//! The advantage of moving first, beyond what the players' ratings explain.

use super::crosstable::{Crosstable, Played};
use super::{ELO_PER_LOGIT, logistic, t_95};

/// In Elo, with half the width of its 95% interval. `games` have each cluster's next to each other.
pub(crate) fn first_seat_advantage(table: &Crosstable, elo: &[f64], games: impl Iterator<Item = Played>) -> (f64, f64) {
    let players = table.players();
    let seatings: Vec<(usize, usize)> = (0..players)
        .flat_map(|a| (0..players).map(move |b| (a, b)))
        .filter(|&(a, b)| table.seated(a, b).games() > 0)
        .collect();
    let expected = |(a, b): (usize, usize), advantage: f64| logistic((elo[a] - elo[b]) / ELO_PER_LOGIT + advantage);
    let (mut advantage, mut information) = (0.0, 1.0);
    for _ in 0..50 {
        // One imagined draw between equals keeps it finite when the first seat wins every game.
        let mut surplus = 0.5 - logistic(advantage);
        information = logistic(advantage) * logistic(-advantage);
        for &seating in &seatings {
            let (record, expected) = (table.seated(seating.0, seating.1), expected(seating, advantage));
            surplus += record.points() - record.games() as f64 * expected;
            information += record.games() as f64 * expected * (1.0 - expected);
        }
        advantage += (surplus / information).clamp(-1.0, 1.0);
        if surplus.abs() < 1e-9 * information {
            break;
        }
    }
    let chances: Vec<f64> =
        (0..players * players).map(|cell| expected((cell / players, cell % players), advantage)).collect();
    let (mut scatter, mut clusters, mut residual) = ((0.5 - logistic(advantage)).powi(2), 0.0_f64, 0.0);
    let mut games = games.peekable();
    while let Some(game) = games.next() {
        residual += f64::from(game.half_points) / 2.0 - chances[game.first as usize * players + game.second as usize];
        if games.peek().is_none_or(|next| next.cluster != game.cluster) {
            (scatter, clusters, residual) = (scatter + residual * residual, clusters + 1.0, 0.0);
        }
    }
    let error = (scatter + information / clusters.max(1.0)).sqrt() / information;
    (advantage * ELO_PER_LOGIT, error * t_95(clusters) * ELO_PER_LOGIT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::game::Dice;

    #[test]
    fn the_interval_covers_a_planted_advantage() {
        let (elo, mut dice) = ([100.0, -100.0], Dice::new(3));
        let mut covers = || {
            let game = |number: u64| {
                let (first, second) = (number as usize % 2, 1 - number as usize % 2);
                let chance = logistic((elo[first] - elo[second] + 60.0) / ELO_PER_LOGIT);
                let half_points = 2 * u8::from(f64::from(dice.roll(1 << 20)) < chance * f64::from(1 << 20));
                Played { first: first as u32, second: second as u32, half_points, cluster: number / 2 }
            };
            let games: Vec<Played> = (0..400).map(game).collect();
            let (advantage, margin) =
                first_seat_advantage(&Crosstable::new(2, games.iter().copied()), &elo, games.into_iter());
            (advantage - 60.0).abs() < margin
        };
        assert!((1860..=1940).contains(&(0..2000).filter(|_| covers()).count()));
    }
}
