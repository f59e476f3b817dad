//! The armies that a search for a mix has found so far, and how it finds more.
//!
//! Most battles between two given armies end alike every time, so a few armies are easily beaten by one that happens
//! to suit them all. Hence the pool is large, and each race with each hero keeps being improved.

use super::ArmyPlan;
use super::mix_search::{ArmyGame, MixSearch};
use super::payoffs::Payoffs;
use super::replies::{ReplyCandidate, army_at, bring_forward_another};
use crate::core::game::{Dice, Side};
use crate::games::battle::bots::floats::random_share;

const FIRST_ARMIES: usize = 6;
const MOST_ARMIES: usize = 80;
const ADDED_IN_A_ROUND: usize = 3;
/// The search for the best replies has so many heats, and one in so many candidates goes on from each.
const HEATS: usize = 3;
const ENTRIES_FOR_A_PLACE: usize = 3;
/// Each candidate is the most promising of so many draws, by the network's guess against so many of the mix.
const DRAWS_FOR_A_CANDIDATE: usize = 3;
const RIVALS_FOR_A_GUESS: usize = 3;
const VARIED_TWICE_ONE_IN: u32 = 2;
const REORDERED_ONE_IN: u32 = 3;
/// See [`Payoffs::mix`]. Armies that are within the wider tolerance of the best are still worth measuring.
const TOLERANCE: f32 = 0.03;
const WIDE_TOLERANCE: f32 = 0.08;

/// The army that a candidate is a variation of.
enum Parent {
    AmongTheBest,
    /// A race and a hero are drawn, and it is one of the best armies that have both.
    AmongTheBestAlike,
    Random,
}

/// Each entry is as likely as the next.
const PARENTS: [Parent; 4] =
    [Parent::AmongTheBest, Parent::AmongTheBestAlike, Parent::AmongTheBestAlike, Parent::Random];

/// About so many games, by a pilot with so many nodes.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) games: usize,
    pub(super) nodes: u32,
}

impl Effort {
    pub(super) fn divided_by(self, parts: usize) -> Self {
        Self { games: self.games / parts, ..self }
    }
}

pub(super) struct ArmyPool<'a, P> {
    search: &'a MixSearch<'a>,
    play: P,
    pub(super) armies: Vec<ArmyPlan>,
    pub(super) payoffs: Payoffs,
    /// Each army's share.
    pub(super) mix: Vec<f32>,
    dice: Dice,
}

impl<'a, E, P: Fn(&[ArmyGame<'_>]) -> Result<Vec<f32>, E>> ArmyPool<'a, P> {
    pub(super) fn new(search: &'a MixSearch<'a>, play: P, seed: u64) -> Self {
        let dice = Dice::new(seed);
        let mut pool = Self { search, play, armies: Vec::new(), payoffs: Payoffs::default(), mix: Vec::new(), dice };
        pool.fill();
        pool
    }

    /// Adds the best replies to the mix, and measures first them and then the whole pool.
    pub(super) fn play_round(&mut self, for_replies: Effort, for_measuring: Effort) -> Result<(), E> {
        let replies = self.best_replies(for_replies)?;
        self.make_room();
        let newcomers: Vec<usize> = replies.into_iter().filter_map(|reply| self.admit(reply)).collect();
        self.measure(for_measuring.divided_by(2), &newcomers)?;
        self.measure(for_measuring.divided_by(2), &[])
    }

    /// Starts with the likeliest armies of the mixes that the expert knows, as far as they fit, and some others.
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
        for plan in self.likeliest_single_kinds() {
            self.admit(plan);
        }
        self.mix = self.payoffs.mix(WIDE_TOLERANCE);
    }

    /// Armies that have all they can of one kind, which is how a bargain shows. Small changes would take long to get there.
    fn likeliest_single_kinds(&mut self) -> Vec<ArmyPlan> {
        const DRAWS: usize = 64;
        let MixSearch { rules, purse, .. } = *self.search;
        let rivals = self.rivals(RIVALS_FOR_A_GUESS);
        let mut candidates: Vec<ReplyCandidate<f32>> = Vec::new();
        for _ in 0..DRAWS {
            let mut plan = self.random_army();
            plan.army.truncate(1);
            let Some(mut plan) = plan.fitted_to(rules, purse) else { continue };
            if candidates.iter().all(|other| other.plan.army[0] != plan.army[0]) {
                plan.spend_the_rest(rules, purse, &mut self.dice);
                candidates.push(ReplyCandidate { points: self.promise(&plan, &rivals), plan });
            }
        }
        candidates.sort_by(|a, b| b.points.total_cmp(&a.points));
        candidates.into_iter().take(ADDED_IN_A_ROUND).map(|candidate| candidate.plan).collect()
    }

    /// The points that the network expects an army to take from these armies of the pool.
    fn promise(&self, plan: &ArmyPlan, rivals: &[usize]) -> f32 {
        rivals.iter().map(|&rival| self.search.guess(plan, &self.armies[rival])).sum()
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
        const MOST_KEPT: usize = MOST_ARMIES - ADDED_IN_A_ROUND;
        if self.armies.len() <= MOST_KEPT {
            return;
        }
        let mut wide_shares = self.payoffs.mix(WIDE_TOLERANCE);
        while self.armies.len() > MOST_KEPT {
            // The best of each race and hero goes last.
            let is_outdone = |army: usize| self.armies_like(army).any(|other| wide_shares[other] > wide_shares[army]);
            let order = |&a: &usize, &b: &usize| {
                is_outdone(b).cmp(&is_outdone(a)).then(wide_shares[a].total_cmp(&wide_shares[b]))
            };
            let worst = (0..wide_shares.len()).min_by(order).unwrap_or(0);
            wide_shares.remove(worst);
            self.mix.remove(worst);
            self.armies.remove(worst);
            self.payoffs.remove_army(worst);
        }
    }

    /// The armies of the pool that have this one's race and hero.
    fn armies_like(&self, army: usize) -> impl Iterator<Item = usize> {
        (0..self.armies.len()).filter(move |&other| has_same_race_and_hero(&self.armies[other], &self.armies[army]))
    }

    /// Plays games between the mix and the armies that might be in it, and solves the game again.
    pub(super) fn measure(&mut self, effort: Effort, newcomers: &[usize]) -> Result<(), E> {
        const WIDER_MIX_WEIGHT: f32 = 0.5;
        let mut contenders = self.payoffs.mix(WIDE_TOLERANCE);
        // An army that is not quite in the mix may be next.
        let likely_mix: Vec<f32> =
            self.mix.iter().zip(&contenders).map(|(share, wider)| share + WIDER_MIX_WEIGHT * wider).collect();
        for &newcomer in newcomers {
            contenders[newcomer] = 1.0;
        }
        let least_known = self.payoffs.least_known(&contenders, &likely_mix, effort.games.div_ceil(2));
        let mut games = Vec::new();
        for &[army, rival] in &least_known {
            games.extend(Side::BOTH.map(|seat| ArmyGame {
                search: self.search,
                army: &self.armies[army],
                rival: &self.armies[rival],
                seat,
                nodes: effort.nodes,
                seed: self.dice.seed(),
            }));
        }
        for (game, score) in (self.play)(&games)?.into_iter().enumerate() {
            let [army, rival] = least_known[game / 2];
            self.payoffs.add_game(army, rival, score);
        }
        self.mix = self.payoffs.mix(TOLERANCE);
        Ok(())
    }

    /// New armies that do well against the mix.
    fn best_replies(&mut self, effort: Effort) -> Result<Vec<ArmyPlan>, E> {
        const FIRST_GAMES: usize = 4;
        let heat_games = effort.games / HEATS;
        let entries = (heat_games / FIRST_GAMES).max(ENTRIES_FOR_A_PLACE * ADDED_IN_A_ROUND);
        let wide_shares = self.payoffs.mix(WIDE_TOLERANCE);
        let mut candidates: Vec<ReplyCandidate<f32>> = (0..entries).map(|_| self.candidate(&wide_shares)).collect();
        for _ in 0..HEATS {
            let rivals = self.rivals((heat_games / candidates.len() / 2).max(1));
            let mut games = Vec::new();
            for ReplyCandidate { plan, .. } in &candidates {
                for rival in rivals.iter().map(|&rival| &self.armies[rival]) {
                    let seed = self.dice.seed();
                    games.extend(Side::BOTH.map(|seat| ArmyGame {
                        search: self.search,
                        army: plan,
                        rival,
                        seat,
                        nodes: effort.nodes,
                        seed,
                    }));
                }
            }
            let scores = (self.play)(&games)?;
            for (candidate, scores) in candidates.iter_mut().zip(scores.chunks(2 * rivals.len())) {
                candidate.points += scores.iter().sum::<f32>();
            }
            candidates.sort_by(|a, b| b.points.total_cmp(&a.points));
            if !bring_forward_another(&mut candidates, |plan| plan.race) {
                bring_forward_another(&mut candidates, |plan| plan.hero);
            }
            candidates.truncate((candidates.len() / ENTRIES_FOR_A_PLACE).max(ADDED_IN_A_ROUND + 1));
        }
        Ok(candidates.into_iter().take(ADDED_IN_A_ROUND).map(|candidate| candidate.plan).collect())
    }

    /// So many armies of the mix, in its proportions.
    fn rivals(&mut self, count: usize) -> Vec<usize> {
        let offset = random_share(&mut self.dice);
        (0..count).map(|rival| army_at(&self.mix, (rival as f32 + offset) / count as f32)).collect()
    }

    /// The most promising of a few variations of one army.
    fn candidate(&mut self, wide_shares: &[f32]) -> ReplyCandidate<f32> {
        let random = self.random_army();
        let share_if_alike = |(army, &share)| if has_same_race_and_hero(army, &random) { share } else { 0.0 };
        let shares_of_alike: Vec<f32> = self.armies.iter().zip(wide_shares).map(share_if_alike).collect();
        let alike_share: f32 = shares_of_alike.iter().sum();
        let point = random_share(&mut self.dice);
        let parent = match self.dice.pick(&PARENTS) {
            Some(Parent::AmongTheBest) => self.armies[army_at(wide_shares, point)].clone(),
            Some(Parent::AmongTheBestAlike) if alike_share > 0.0 => {
                self.armies[army_at(&shares_of_alike, point * alike_share)].clone()
            }
            _ => random,
        };
        let rivals = self.rivals(RIVALS_FOR_A_GUESS);
        let mut best = parent.clone();
        let mut best_promise = f32::MIN;
        for _ in 0..DRAWS_FOR_A_CANDIDATE {
            let mut plan = self.variation(&parent);
            if self.dice.roll(VARIED_TWICE_ONE_IN) == 0 {
                plan = self.variation(&plan);
            }
            let promise = self.promise(&plan, &rivals);
            if promise > best_promise && !self.armies.contains(&plan) {
                best = plan;
                best_promise = promise;
            }
        }
        ReplyCandidate { plan: best, points: 0.0 }
    }

    fn variation(&mut self, parent: &ArmyPlan) -> ArmyPlan {
        let MixSearch { rules, planner, purse, .. } = *self.search;
        let varied = parent.varied(rules, purse, &mut self.dice).filter(|plan| planner.allows(rules, plan));
        let mut plan = varied.unwrap_or_else(|| parent.clone());
        plan.spend_the_rest(rules, purse, &mut self.dice);
        // The order of the stacks decides where they start.
        if self.dice.roll(REORDERED_ONE_IN) == 0 {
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
}

fn has_same_race_and_hero(first: &ArmyPlan, second: &ArmyPlan) -> bool {
    first.race == second.race && first.hero == second.hero
}
