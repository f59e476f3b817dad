//! Finding a mix of armies that no army beats, by the experts' own play.
//!
//! It is the double oracle method: solve the game among the armies found so far, look for the best replies to that
//! mix, add them, and repeat. Which army is best depends on how well it is led, so the search ends with the pilot at
//! its full strength, but it begins with far cheaper ones.

use std::cmp::Reverse;
use std::sync::Arc;

use super::mix::{MixedArmy, WHOLE_CHANCE};
use super::pool::{ArmyPool, Effort};
use super::{ArmyPlan, ArmyPlanner};
use crate::core::game::{Dice, Side};
use crate::games::battle::bots::expert::ExpertSettings;
use crate::games::battle::bots::expert::play_out::{expected_score, play_out};
use crate::games::battle::engine::Rules;

/// A part of the search that looks for new armies.
struct Stage {
    /// The games that look for replies to the mix. They are many, so their pilot is a cheap one.
    replies: StageGames,
    /// The games that settle the mix.
    measuring: StageGames,
}

#[derive(Clone, Copy)]
struct StageGames {
    percent_of_all: usize,
    /// What the pilot's nodes are divided by.
    divisor: u32,
}

/// In the last stage the mix is that of the full pilot, so that the replies are to the mix that will be bought.
const STAGES: [Stage; 4] = [
    Stage {
        replies: StageGames { percent_of_all: 12, divisor: 32 },
        measuring: StageGames { percent_of_all: 10, divisor: 32 },
    },
    Stage {
        replies: StageGames { percent_of_all: 12, divisor: 16 },
        measuring: StageGames { percent_of_all: 7, divisor: 8 },
    },
    Stage {
        replies: StageGames { percent_of_all: 14, divisor: 10 },
        measuring: StageGames { percent_of_all: 4, divisor: 3 },
    },
    Stage {
        replies: StageGames { percent_of_all: 30, divisor: 10 },
        measuring: StageGames { percent_of_all: 7, divisor: 1 },
    },
];
const FEWEST_NODES: u32 = 4;
/// See [`play_out`].
const MOST_ORDERS: u32 = 240;
/// A round's games are the square root of all games times this, so a longer search has both more rounds and longer ones.
const ROUND_FACTOR: usize = 6;
/// What is left of the weight of all results so far when a stage begins.
const KEPT_AT_A_STAGE: f32 = 0.25;
/// A stage starts with as much measuring as so many of its rounds have.
const FIRST_MEASURINGS: usize = 4;
/// The games that the stages leave measure the pool at full strength, in so many steps. Whatever is poorly known and
/// looks good gets a share at one step, and is put right at the next. So the result is the mean of the later half.
const LAST_STEPS: usize = 12;
/// An army with less than this chance is left out of the result.
const LEAST_CHANCE: u16 = 3;

/// One game between two armies.
pub(crate) struct ArmyGame<'a> {
    pub(super) search: &'a MixSearch<'a>,
    pub(super) army: &'a ArmyPlan,
    pub(super) rival: &'a ArmyPlan,
    pub(super) seat: Side,
    pub(super) nodes: u32,
    pub(super) seed: u64,
}

impl ArmyGame<'_> {
    /// The first army's score.
    pub(crate) fn play(&self) -> f32 {
        let mut dice = Dice::new(self.seed);
        let mut expert = self.search.expert.clone();
        expert.search.nodes = self.nodes;
        let is_first = self.seat == Side::One;
        let plans = if is_first { [self.army, self.rival] } else { [self.rival, self.army] };
        let score = play_out(
            ArmyPlan::deploy(plans, self.search.rules, dice.seed()),
            [&expert, &expert],
            MOST_ORDERS,
            &mut dice,
        );
        if is_first { score } else { 1.0 - score }
    }
}

pub(crate) struct MixSearch<'a> {
    pub(crate) rules: &'a Arc<Rules>,
    /// The pilot at its full strength.
    pub(crate) expert: &'a ExpertSettings,
    /// It draws the random armies, and so may fix their race or hero.
    pub(crate) planner: &'a ArmyPlanner,
    pub(crate) purse: i64,
    /// About how many to play.
    pub(crate) games: usize,
}

impl MixSearch<'_> {
    /// The mix, the likeliest army first. `play` gives the score of each game, and may play them side by side.
    pub(crate) fn run<E>(
        &self,
        seed: u64,
        play: impl Fn(&[ArmyGame<'_>]) -> Result<Vec<f32>, E>,
    ) -> Result<Vec<MixedArmy>, E> {
        let round_games = ROUND_FACTOR * self.games.isqrt().max(1);
        let mut pool = ArmyPool::new(self, play, seed);
        let mut games_left = self.games;
        for Stage { replies, measuring } in STAGES {
            let replies = self.effort(replies);
            let measuring = self.effort(measuring);
            let rounds = ((replies.games + measuring.games) / round_games).max(1);
            pool.payoffs.fade(KEPT_AT_A_STAGE);
            // Replies are sought only once the mix has been measured with this stage's pilot.
            let in_a_round = measuring.divided_by(rounds + FIRST_MEASURINGS);
            for _ in 0..FIRST_MEASURINGS {
                pool.measure(in_a_round, &[])?;
            }
            for _ in 0..rounds {
                pool.play_round(replies.divided_by(rounds), in_a_round)?;
            }
            games_left -= replies.games + measuring.games;
        }
        let last_step = Effort { games: games_left / LAST_STEPS, nodes: self.expert.search.nodes };
        let mut mean = vec![0.0; pool.armies.len()];
        for step in 0..LAST_STEPS {
            pool.measure(last_step, &[])?;
            if step >= LAST_STEPS / 2 {
                mean.iter_mut().zip(&pool.mix).for_each(|(mean, share)| *mean += share / (LAST_STEPS / 2) as f32);
            }
        }
        Ok(mixed(pool.armies, &mean))
    }

    fn effort(&self, StageGames { percent_of_all, divisor }: StageGames) -> Effort {
        let full = self.expert.search.nodes;
        Effort { games: self.games * percent_of_all / 100, nodes: (full / divisor).max(FEWEST_NODES).min(full) }
    }

    /// An army's score against a rival, from both seats, as the network expects it at first sight.
    pub(super) fn guess(&self, army: &ArmyPlan, rival: &ArmyPlan) -> f32 {
        let first_seat = |plans| expected_score(&ArmyPlan::deploy(plans, self.rules, 0), self.expert);
        (first_seat([army, rival]) + 1.0 - first_seat([rival, army])) / 2.0
    }
}

/// The armies whose shares are worth keeping, the likeliest first.
fn mixed(armies: Vec<ArmyPlan>, shares: &[f32]) -> Vec<MixedArmy> {
    let chances = shares.iter().map(|share| (share * f32::from(WHOLE_CHANCE)).round() as u16);
    let mut mix: Vec<MixedArmy> =
        armies.into_iter().zip(chances).map(|(plan, chance)| MixedArmy { plan, chance }).collect();
    mix.retain(|army| army.chance >= LEAST_CHANCE);
    mix.sort_by_key(|army| Reverse(army.chance));
    mix
}
