//! Simultaneous perturbation stochastic approximation (SPSA): climbing to the best settings by noisy comparisons.
//!
//! Each step moves all settings at once, one way and the opposite way, and goes towards the one that did better.
//! Every setting runs from 0 to 1 here.

use crate::core::game::Dice;

/// How far each way the first and the last step look.
const FIRST_PROBE: f64 = 0.25;
const LAST_PROBE: f64 = 0.12;
/// If no setting matters, chance alone takes each about this far in a whole run. More would reach a distant best
/// sooner, and settle less.
const WANDERING: f64 = 0.3;
/// The last step's size, as a share of the first's.
const LAST_STEP_SHARE: f64 = 0.25;
/// The result is the mean of this last share of the steps, which is steadier than the last alone.
const AVERAGED_SHARE: f64 = 0.35;

pub(crate) struct Spsa {
    point: Vec<f64>,
    /// For each setting, the least probe that changes it at all.
    least_probes: Vec<f64>,
    steps: usize,
    steps_taken: usize,
    /// How far the first step goes for each game of lead.
    gain: f64,
    sum: Vec<f64>,
    summed: f64,
}

/// Two points to compare.
pub(crate) struct Probe {
    pub(crate) ahead: Vec<f64>,
    pub(crate) behind: Vec<f64>,
    /// For each setting, 1 if it is larger ahead, and else -1.
    directions: Vec<f64>,
}

impl Spsa {
    /// For a run of so many steps, which have so many games in all.
    pub(crate) fn new(start: Vec<f64>, least_probes: Vec<f64>, steps: usize, games: usize) -> Self {
        let gain = 2.0 * WANDERING / (games as f64).sqrt() / ((1.0 + LAST_STEP_SHARE) / 2.0);
        Self { sum: vec![0.0; start.len()], point: start, least_probes, steps, steps_taken: 0, gain, summed: 0.0 }
    }

    fn progress(&self) -> f64 {
        self.steps_taken as f64 / self.steps as f64
    }

    pub(crate) fn probe(&self, dice: &mut Dice) -> Probe {
        let size = FIRST_PROBE + (LAST_PROBE - FIRST_PROBE) * self.progress();
        let directions: Vec<f64> = self.point.iter().map(|_| if dice.roll(2) == 0 { 1.0 } else { -1.0 }).collect();
        let moved = |way: f64| {
            let offsets =
                directions.iter().zip(&self.least_probes).map(|(direction, least)| direction * size.max(*least));
            self.point.iter().zip(offsets).map(|(at, offset)| (at + way * offset).clamp(0.0, 1.0)).collect()
        };
        Probe { ahead: moved(1.0), behind: moved(-1.0), directions }
    }

    /// Takes a step. `lead` is by how many games the settings ahead did better than an even score.
    pub(crate) fn learn(&mut self, probe: &Probe, lead: f64) {
        let step = self.gain * (1.0 + (LAST_STEP_SHARE - 1.0) * self.progress()) * lead;
        for (at, direction) in self.point.iter_mut().zip(&probe.directions) {
            *at = (*at + direction * step).clamp(0.0, 1.0);
        }
        self.steps_taken += 1;
        if self.progress() > 1.0 - AVERAGED_SHARE {
            self.sum.iter_mut().zip(&self.point).for_each(|(sum, at)| *sum += at);
            self.summed += 1.0;
        }
    }

    /// The best point, as far as is known so far.
    pub(crate) fn best(&self) -> Vec<f64> {
        if self.summed == 0.0 { self.point.clone() } else { self.sum.iter().map(|sum| sum / self.summed).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_peak_and_an_edge_through_the_noise_of_games() {
        const STEPS: usize = 200;
        const GAMES_IN_A_STEP: usize = 40;
        let strength = |at: &[f64]| -(at[0] - 0.7).powi(2) - 0.3 * at[1];
        for seed in 0..10 {
            let mut dice = Dice::new(seed);
            let mut spsa = Spsa::new(vec![0.1, 0.9, 0.5], vec![0.0; 3], STEPS, STEPS * GAMES_IN_A_STEP);
            for _ in 0..STEPS {
                let probe = spsa.probe(&mut dice);
                let chance = 0.5 + strength(&probe.ahead) - strength(&probe.behind);
                let wins = (0..GAMES_IN_A_STEP).filter(|_| f64::from(dice.roll(10_000)) < 10_000.0 * chance).count();
                spsa.learn(&probe, wins as f64 - GAMES_IN_A_STEP as f64 / 2.0);
            }
            let best = spsa.best();
            assert!((best[0] - 0.7).abs() < 0.1 && best[1] < 0.1, "seed {seed}: {best:?}");
        }
    }
}
