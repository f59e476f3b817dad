//! Finding a mix of armies that no army beats, by the experts' own play.
//!
//! It is the double oracle method: solve the game among the armies found so far, look for the best replies to that
//! mix, add them, and repeat. The network's first sight of a battle sifts the candidates, so that games go only to
//! likely ones.

use std::sync::Arc;

use super::mix::{MixedArmy, WHOLE_CHANCE};
use super::payoffs::Payoffs;
use super::{ArmyPlan, ArmyPlanner};
use crate::core::game::{Dice, Side};
use crate::games::battle::bots::expert::ExpertSettings;
use crate::games::battle::bots::expert::play_out::{expected_score, play_out};
use crate::games::battle::bots::floats::random_share;
use crate::games::battle::engine::Rules;

const FIRST_ARMIES: usize = 6;
const MOST_ARMIES: usize = 30;
const ADDED_IN_A_ROUND: usize = 2;
/// A race for the best replies halves its candidates so many times.
const HALVINGS: usize = 3;
/// Each candidate is the most promising of so many draws, by the network's guess against so many of the mix.
const DRAWS_FOR_A_CANDIDATE: usize = 6;
const RIVALS_FOR_A_GUESS: usize = 3;
/// Of a round's games, so many in ten go to the race. The others measure the armies against each other.
const TENTHS_FOR_THE_RACE: usize = 5;
/// The last so many rounds' games only measure.
const MEASURING_ROUNDS: usize = 2;
/// See [`Payoffs::mix`]. Armies that are within the wider tolerance of the best are still worth measuring.
const TOLERANCE: f32 = 0.02;
const WIDE_TOLERANCE: f32 = 0.07;
/// An army with less than this chance is left out of the result.
const LEAST_CHANCE: u16 = 8;

/// One game between two armies.
pub(crate) struct ArmyGame<'a> {
    search: &'a MixSearch<'a>,
    army: &'a ArmyPlan,
    rival: &'a ArmyPlan,
    seat: Side,
    seed: u64,
}

impl ArmyGame<'_> {
    /// The first army's score.
    pub(crate) fn play(&self) -> f32 {
        let MixSearch { rules, expert, .. } = *self.search;
        let mut dice = Dice::new(self.seed);
        let is_first = self.seat == Side::One;
        let plans = if is_first { [self.army, self.rival] } else { [self.rival, self.army] };
        let score = play_out(ArmyPlan::deploy(plans, rules, dice.seed()), [expert, expert], &mut dice);
        if is_first { score } else { 1.0 - score }
    }
}

pub(crate) struct MixSearch<'a> {
    pub(crate) rules: &'a Arc<Rules>,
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
        let rounds = (self.games.isqrt() / 6).max(1);
        let round_games = self.games / (rounds + MEASURING_ROUNDS);
        let race_games = round_games * TENTHS_FOR_THE_RACE / 10;
        let mut pool = ArmyPool {
            search: self,
            play,
            armies: Vec::new(),
            payoffs: Payoffs::default(),
            mix: Vec::new(),
            dice: Dice::new(seed),
        };
        pool.fill();
        for _ in 0..rounds {
            let replies = pool.best_replies(race_games)?;
            pool.make_room();
            let newcomers = replies.into_iter().filter_map(|reply| pool.admit(reply)).collect::<Vec<_>>();
            pool.measure(round_games - race_games, &newcomers)?;
        }
        for _ in 0..MEASURING_ROUNDS {
            pool.measure(round_games, &[])?;
        }
        Ok(pool.into_mix())
    }

    /// An army's score against a rival, from both seats, as the network expects it.
    fn guess(&self, army: &ArmyPlan, rival: &ArmyPlan) -> f32 {
        let first_seat = |plans| expected_score(&ArmyPlan::deploy(plans, self.rules, 0), self.expert);
        (first_seat([army, rival]) + 1.0 - first_seat([rival, army])) / 2.0
    }
}

struct ArmyPool<'a, P> {
    search: &'a MixSearch<'a>,
    play: P,
    armies: Vec<ArmyPlan>,
    payoffs: Payoffs,
    /// Each army's share.
    mix: Vec<f32>,
    dice: Dice,
}

/// An army in the race for a best reply, with its points against the mix so far.
struct Candidate {
    plan: ArmyPlan,
    points: f32,
}

impl<E, P: Fn(&[ArmyGame<'_>]) -> Result<Vec<f32>, E>> ArmyPool<'_, P> {
    /// Starts with the likeliest armies of the mixes that the expert knows, as far as they fit, and random ones.
    fn fill(&mut self) {
        let MixSearch { rules, expert, planner, purse, .. } = *self.search;
        let known = expert.weights.mixes.iter().rev().flat_map(|mix| mix.armies(rules).into_iter().take(FIRST_ARMIES));
        let fitting = known.filter_map(|army| army.plan.fitted_to(rules, purse));
        for mut plan in fitting.filter(|plan| planner.allows(rules, plan)).take(2 * FIRST_ARMIES) {
            plan.spend_the_rest(rules, purse, &mut self.dice);
            self.admit(plan);
        }
        for _ in 0..FIRST_ARMIES {
            let plan = self.random_army();
            self.admit(plan);
        }
        self.mix = self.payoffs.mix(WIDE_TOLERANCE);
    }

    /// Returns the army's place, unless it was in the pool already.
    fn admit(&mut self, plan: ArmyPlan) -> Option<usize> {
        if self.armies.contains(&plan) {
            return None;
        }
        let guesses: Vec<f32> = self.armies.iter().map(|rival| self.search.guess(&plan, rival)).collect();
        self.payoffs.add_army(&guesses);
        self.armies.push(plan);
        self.mix.push(0.0);
        Some(self.armies.len() - 1)
    }

    /// Drops the worst armies, until a round's newcomers fit.
    fn make_room(&mut self) {
        let mut standing = self.payoffs.mix(WIDE_TOLERANCE);
        while self.armies.len() > MOST_ARMIES - ADDED_IN_A_ROUND {
            let worst = (0..standing.len()).min_by(|&a, &b| standing[a].total_cmp(&standing[b])).unwrap_or(0);
            standing.remove(worst);
            self.mix.remove(worst);
            self.armies.remove(worst);
            self.payoffs.remove_army(worst);
        }
    }

    /// Plays about so many games between the mix and the armies that might be in it, and solves the game again.
    fn measure(&mut self, games: usize, newcomers: &[usize]) -> Result<(), E> {
        let contenders = self.payoffs.mix(WIDE_TOLERANCE);
        let mut pairs = Vec::new();
        for pair in 0..games / 2 {
            let newcomer = self.dice.pick(newcomers).copied().filter(|_| pair % 2 == 0);
            let army = newcomer.unwrap_or_else(|| army_at(&contenders, random_share(&mut self.dice)));
            let rival = army_at(if pair % 3 == 0 { &contenders } else { &self.mix }, random_share(&mut self.dice));
            if army != rival {
                pairs.extend(Side::BOTH.map(|seat| (army, rival, seat)));
            }
        }
        let game = |&(army, rival, seat): &(usize, usize, Side)| ArmyGame {
            search: self.search,
            army: &self.armies[army],
            rival: &self.armies[rival],
            seat,
            seed: self.dice.seed(),
        };
        let scores = (self.play)(&pairs.iter().map(game).collect::<Vec<_>>())?;
        for (&(army, rival, _), score) in pairs.iter().zip(scores) {
            self.payoffs.add_game(army, rival, score);
        }
        self.mix = self.payoffs.mix(TOLERANCE);
        Ok(())
    }

    /// New armies that do well against the mix, found in about so many games by successive halving.
    fn best_replies(&mut self, games: usize) -> Result<Vec<ArmyPlan>, E> {
        const FIRST_GAMES: usize = 6;
        let stage_games = games / HALVINGS;
        let entries = (stage_games / FIRST_GAMES).max(ADDED_IN_A_ROUND << (HALVINGS - 1));
        let mut candidates: Vec<Candidate> = (0..entries).map(|entry| self.candidate(entry % 3 != 0)).collect();
        for _ in 0..HALVINGS {
            let rivals = self.rivals((stage_games / candidates.len() / 2).max(1));
            let mut games = Vec::new();
            for Candidate { plan, .. } in &candidates {
                for rival in rivals.iter().map(|&rival| &self.armies[rival]) {
                    let seed = self.dice.seed();
                    games.extend(Side::BOTH.map(|seat| ArmyGame {
                        search: self.search,
                        army: plan,
                        rival,
                        seat,
                        seed,
                    }));
                }
            }
            let scores = (self.play)(&games)?;
            for (candidate, scores) in candidates.iter_mut().zip(scores.chunks(2 * rivals.len())) {
                candidate.points += scores.iter().sum::<f32>();
            }
            candidates.sort_by(|a, b| b.points.total_cmp(&a.points));
            candidates.truncate((candidates.len() / 2).max(ADDED_IN_A_ROUND));
        }
        Ok(candidates.into_iter().take(ADDED_IN_A_ROUND).map(|candidate| candidate.plan).collect())
    }

    /// So many armies of the mix, in its proportions.
    fn rivals(&mut self, count: usize) -> Vec<usize> {
        let offset = random_share(&mut self.dice);
        (0..count).map(|rival| army_at(&self.mix, (rival as f32 + offset) / count as f32)).collect()
    }

    /// The most promising of a few variations of one army, which is of the pool or else a random one.
    fn candidate(&mut self, is_of_the_pool: bool) -> Candidate {
        let mut best = if is_of_the_pool { self.army_to_vary() } else { self.random_army() };
        let rivals = self.rivals(RIVALS_FOR_A_GUESS);
        let parent = best.clone();
        let mut best_promise = f32::MIN;
        for _ in 0..DRAWS_FOR_A_CANDIDATE {
            // A random army has far to go, so its variations build on each other.
            let plan = self.variation(if is_of_the_pool { &parent } else { &best });
            let promise = rivals.iter().map(|&rival| self.search.guess(&plan, &self.armies[rival])).sum();
            if promise > best_promise && !self.armies.contains(&plan) {
                best = plan;
                best_promise = promise;
            }
        }
        Candidate { plan: best, points: 0.0 }
    }

    fn army_to_vary(&mut self) -> ArmyPlan {
        let of_the_mix = army_at(&self.mix, random_share(&mut self.dice));
        let any = self.dice.roll(self.armies.len() as u32) as usize;
        self.armies[if self.dice.roll(2) == 0 { of_the_mix } else { any }].clone()
    }

    fn variation(&mut self, parent: &ArmyPlan) -> ArmyPlan {
        let MixSearch { rules, planner, purse, .. } = *self.search;
        let varied = parent.varied(rules, purse, &mut self.dice).filter(|plan| planner.allows(rules, plan));
        let mut plan = varied.unwrap_or_else(|| parent.clone());
        plan.spend_the_rest(rules, purse, &mut self.dice);
        // The order of the stacks decides where they start.
        if self.dice.roll(3) == 0 {
            let [a, b] = [(); 2].map(|()| self.dice.roll(plan.army.len() as u32) as usize);
            plan.army.swap(a, b);
        }
        plan
    }

    fn random_army(&mut self) -> ArmyPlan {
        let MixSearch { rules, planner, purse, .. } = *self.search;
        let mut plan = planner.plan(rules, purse, planner.race, &mut self.dice);
        plan.spend_the_rest(rules, purse, &mut self.dice);
        plan
    }

    fn into_mix(self) -> Vec<MixedArmy> {
        let mixed = |(plan, share): (ArmyPlan, f32)| MixedArmy {
            plan,
            chance: (share * f32::from(WHOLE_CHANCE)).round() as u16,
        };
        let mut mix: Vec<MixedArmy> = self.armies.into_iter().zip(self.mix).map(mixed).collect();
        mix.retain(|army| army.chance >= LEAST_CHANCE);
        mix.sort_by_key(|army| std::cmp::Reverse(army.chance));
        mix
    }
}

/// The army that `point`, from 0 to 1, falls on when the shares are laid end to end.
fn army_at(shares: &[f32], mut point: f32) -> usize {
    let is_reached = |share: &f32| {
        point -= share;
        point < 0.0
    };
    shares.iter().position(is_reached).unwrap_or(0)
}
