//! How some armies do against each other, and the mix of them that is hardest to beat.

use std::collections::BinaryHeap;

use crate::games::battle::bots::floats::{larger, softmax};

/// A guess at a pair's score counts as so many games.
const GAMES_IN_A_GUESS: f32 = 1.0;
const SOLVER_STEPS: u32 = 400;
const SOLVER_STEP_SIZE: f32 = 1.0;

/// One army's results against another.
#[derive(Clone, Copy)]
struct PairResults {
    /// The sum of its scores, less a half for each game.
    lead: f32,
    games: f32,
}

/// A pair of armies that waits for games. The most urgent is the greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WaitingPair {
    /// The bits of a positive float, which keep its order.
    urgency: u32,
    pair: [usize; 2],
    games_planned: u32,
}

#[derive(Default)]
pub(super) struct Payoffs {
    /// For each army, against each.
    records: Vec<Vec<PairResults>>,
}

impl Payoffs {
    /// Adds an army, with a guess at its score against each earlier one.
    pub(super) fn add_army(&mut self, guesses: &[f32]) {
        let record = |score: f32| PairResults { lead: GAMES_IN_A_GUESS * (score - 0.5), games: GAMES_IN_A_GUESS };
        for (row, guess) in self.records.iter_mut().zip(guesses) {
            row.push(record(1.0 - guess));
        }
        self.records.push(guesses.iter().chain(&[0.5]).copied().map(record).collect());
    }

    pub(super) fn remove_army(&mut self, army: usize) {
        self.records.remove(army);
        for row in &mut self.records {
            row.remove(army);
        }
    }

    pub(super) fn add_game(&mut self, army: usize, rival: usize, score: f32) {
        for (one, other, lead) in [(army, rival, score - 0.5), (rival, army, 0.5 - score)] {
            self.records[one][other].lead += lead;
            self.records[one][other].games += 1.0;
        }
    }

    /// Keeps each pair's score, but has it count as `kept` of its games, so that new games soon outweigh it.
    pub(super) fn fade(&mut self, kept: f32) {
        for record in self.records.iter_mut().flatten() {
            let games = larger(kept * record.games, GAMES_IN_A_GUESS);
            *record = PairResults { lead: record.lead * games / record.games, games };
        }
    }

    /// So many pairs of armies to play twice, where that does most for knowing how the `contenders` do against the
    /// `mix`. Both are shares. A pair may come up more than once.
    pub(super) fn least_known(&self, contenders: &[f32], mix: &[f32], count: usize) -> Vec<[usize; 2]> {
        let mut queue = BinaryHeap::new();
        let waiting = |[a, b]: [usize; 2], games_planned: u32| {
            let weight = contenders[a] * mix[b] * mix[b] + contenders[b] * mix[a] * mix[a];
            let games = self.records[a][b].games + games_planned as f32;
            // More games narrow a score's error most where this is largest.
            let urgency = weight / (games * (games + 2.0));
            WaitingPair { urgency: urgency.to_bits(), pair: [a, b], games_planned }
        };
        for a in 0..self.records.len() {
            queue.extend((0..a).map(|b| waiting([a, b], 0)));
        }
        let mut pairs = Vec::new();
        while let Some(next) = queue.pop().filter(|_| pairs.len() < count) {
            pairs.push(next.pair);
            queue.push(waiting(next.pair, next.games_planned + 2));
        }
        pairs
    }

    /// Each army's share of a mix in which one that scores `tolerance` less against it is bought e times less often.
    ///
    /// As the tolerance goes to 0 this becomes the Nash equilibrium. That one trusts every score exactly, and would
    /// stake all on the few armies that were luckiest in their games. The method is optimistic mirror descent.
    pub(super) fn mix(&self, tolerance: f32) -> Vec<f32> {
        let leads: Vec<Vec<f32>> =
            self.records.iter().map(|row| row.iter().map(|record| record.lead / record.games).collect()).collect();
        let mut logits = vec![0.0; leads.len()];
        let mut earlier_leads = vec![0.0; leads.len()];
        let mut shares = logits.clone();
        for _ in 0..SOLVER_STEPS {
            shares.copy_from_slice(&logits);
            softmax(&mut shares);
            for ((logit, earlier), row) in logits.iter_mut().zip(&mut earlier_leads).zip(&leads) {
                let lead: f32 = row.iter().zip(&shares).map(|(lead, share)| lead * share).sum();
                *logit += SOLVER_STEP_SIZE * (2.0 * lead - *earlier - tolerance * *logit);
                *earlier = lead;
            }
        }
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mix_of_an_uneven_circle_is_its_equilibrium() {
        // Each beats the next, by 0.2, 0.1 and 0.1, and all beat the fourth. The shares go as the other two's margin.
        let mut payoffs = Payoffs::default();
        for guesses in [&[][..], &[0.3], &[0.6, 0.4], &[0.2, 0.2, 0.2]] {
            payoffs.add_army(guesses);
        }
        let mix = payoffs.mix(0.005);
        for (share, expected) in mix.iter().zip([0.25, 0.25, 0.5, 0.0]) {
            assert!((share - expected).abs() < 0.02, "{mix:?}");
        }
    }
}
