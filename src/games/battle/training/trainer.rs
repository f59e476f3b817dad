//! The phases of a training: rounds of self-play and fitting, then the armies, and last a match that judges it.
//!
//! Each phase depends only on the checkpoint before it, so a training that is resumed ends with the same bytes.

use std::sync::Arc;

use super::checkpoint::{Checkpoint, MatchScore, RoundResult};
use super::fitting::{fit, untrained};
use super::gradient::FitErrors;
use super::invented::invented_rules;
use super::plan::FAST_NODES;
use super::sample::Sample;
use super::self_play;
use crate::core::error::Result;
use crate::core::game::{Dice, derive_seed};
use crate::games::battle::bots::army::mix::StoredMix;
use crate::games::battle::bots::army::mix_search::{ArmyGame, MixSearch};
use crate::games::battle::bots::army::{ArmyPlan, ArmyPlanner};
use crate::games::battle::bots::expert::ExpertSettings;
use crate::games::battle::bots::expert::network::{Network, TurnSort};
use crate::games::battle::bots::expert::play_out::play_out;
use crate::games::battle::bots::expert::vectors::InstructionSet;
use crate::games::battle::bots::expert::weights::LearnedWeights;
use crate::games::battle::engine::Rules;
use crate::harness::lab::Lab;
use crate::harness::pipeline::thread_pool;
use crate::stats::estimate::Estimate;

/// The learning curve has about so many scores, each from a match of up to so many games and positions a decision.
const CURVE_SCORES: u64 = 6;
const CURVE_GAMES: u64 = 300;
const CURVE_NODES: u32 = 60;
/// See [`play_out`].
const MOST_MATCH_ORDERS: u32 = 600;
/// The learning rates of fitting, in the first round and in the last.
const FIRST_RATE_FROM_NOTHING: f32 = 0.008;
const FIRST_RATE: f32 = 0.003;
const LAST_RATE: f32 = 0.0003;

/// A part of a training that ends with a checkpoint.
pub(crate) enum TrainingPhase {
    Round,
    Armies,
    Match,
}

pub(crate) struct Trainer {
    pub(crate) checkpoint: Checkpoint,
    pub(crate) rulesets: Vec<Arc<Rules>>,
    lab: Lab,
    fitting_threads: rayon::ThreadPool,
}

/// Networks that have learned nothing, and no armies.
pub(crate) fn untrained_weights(seed: u64) -> LearnedWeights {
    let mut dice = Dice::new(derive_seed(seed, "untrained", 0));
    let mut weights = LearnedWeights::default();
    for turn_sort in TurnSort::ALL {
        weights.set_network(turn_sort, untrained(&mut dice));
    }
    weights
}

impl Trainer {
    pub(crate) fn new(checkpoint: Checkpoint, threads: usize) -> Result<Self> {
        let trainer = Self {
            rulesets: checkpoint.plan.rules()?,
            lab: Lab::new("expert".into(), checkpoint.plan.seed, threads),
            fitting_threads: thread_pool(threads)?,
            checkpoint,
        };
        trainer.lab.expect_games(trainer.games_to_come() as usize);
        Ok(trainer)
    }

    pub(crate) fn lab(&self) -> &Lab {
        &self.lab
    }

    fn games_to_come(&self) -> u64 {
        let Checkpoint { plan, curve, mixes_found, matches, .. } = &self.checkpoint;
        let rounds = curve.len() as u64..plan.rounds();
        let of_rounds = plan.games - plan.games_in(rounds.start.min(rounds.end));
        let of_the_curve = rounds.filter(|&round| self.is_scored(round)).count() as u64 * self.curve_games();
        let rulesets_left = |done: usize| self.rulesets.len().saturating_sub(done) as u64;
        of_rounds
            + of_the_curve
            + rulesets_left(*mixes_found) * plan.army_games
            + rulesets_left(matches.len()) * plan.match_games
    }

    /// Runs the next phase and says which it was, unless the training is over.
    pub(crate) fn run_next_phase(&mut self) -> Result<Option<TrainingPhase>> {
        let Checkpoint { plan, curve, mixes_found, matches, .. } = &self.checkpoint;
        if (curve.len() as u64) < plan.rounds() {
            self.play_round(curve.len() as u64)?;
            Ok(Some(TrainingPhase::Round))
        } else if plan.army_games > 0 && *mixes_found < self.rulesets.len() {
            self.find_armies(*mixes_found)?;
            Ok(Some(TrainingPhase::Armies))
        } else if plan.match_games > 0 && matches.len() < self.rulesets.len() {
            let lab = self.lab.stage("closing match").branch("ruleset", matches.len());
            let rules = &self.rulesets[matches.len()];
            let score = self.score_against_first(&lab, plan.match_games, FAST_NODES, |_| Arc::clone(rules))?;
            self.checkpoint.matches.push(score);
            Ok(Some(TrainingPhase::Match))
        } else {
            Ok(None)
        }
    }

    fn play_round(&mut self, round: u64) -> Result<()> {
        let plan = &self.checkpoint.plan;
        let games = plan.games_in(round + 1);
        let lab = self.lab.stage("self-play").branch("round", round as usize);
        let weights = Arc::new(self.checkpoint.weights.clone());
        let played = lab.play_games((games - plan.games_in(round)) as usize, |game| {
            let mut dice = Dice::new(lab.seed_of("game", game));
            Ok(self_play::play(&self.draw_rules(&mut dice), &weights, dice.seed()))
        })?;
        let errors = self.learn(&played, self.learning_rate(round), &mut Dice::new(lab.seed_of("fitting", 0)));
        let mut score = None;
        if self.is_scored(round) {
            // Every score of the curve comes from the same seeds, so that its ups and downs are less of chance.
            let lab = self.lab.stage("learning curve");
            score =
                Some(self.score_against_first(&lab, self.curve_games(), CURVE_NODES, |dice| self.draw_rules(dice))?);
        }
        self.checkpoint.curve.push(RoundResult {
            games,
            positions: errors.samples as u64,
            value_error: (errors.value / errors.samples).sqrt() as f32,
            choice_error: (errors.actions / errors.samples) as f32,
            score,
        });
        Ok(())
    }

    fn draw_rules(&self, dice: &mut Dice) -> Arc<Rules> {
        if u64::from(dice.roll(100)) < self.checkpoint.plan.invented_percent {
            Arc::new(invented_rules(dice.seed()))
        } else {
            Arc::clone(&self.rulesets[dice.roll(self.rulesets.len() as u32) as usize])
        }
    }

    /// It falls from round to round, so that the last weights rest on many rounds' games.
    fn learning_rate(&self, round: u64) -> f32 {
        let plan = &self.checkpoint.plan;
        let first = if plan.from_nothing { FIRST_RATE_FROM_NOTHING } else { FIRST_RATE };
        LAST_RATE + (first - LAST_RATE) * (plan.rounds() - 1 - round) as f32 / plan.rounds() as f32
    }

    /// Fits each network to the games that it played.
    fn learn(&mut self, played: &[Vec<Sample>], learning_rate: f32, dice: &mut Dice) -> FitErrors {
        let weights = &mut self.checkpoint.weights;
        let learn_one = |turn_sort| {
            let is_its_own = |sample: &&Sample| TurnSort::of(&sample.battle.lineup.settings) == turn_sort;
            let mut samples: Vec<&Sample> = played.iter().flatten().filter(is_its_own).collect();
            let mut network = Network::clone(weights.network(turn_sort));
            let instructions = InstructionSet::chosen();
            let errors =
                self.fitting_threads.install(|| fit(&mut network, &mut samples, learning_rate, instructions, dice));
            weights.set_network(turn_sort, network);
            errors
        };
        TurnSort::ALL.into_iter().map(learn_one).sum()
    }

    fn is_scored(&self, round: u64) -> bool {
        let rounds = self.checkpoint.plan.rounds();
        self.curve_games() > 0 && (rounds - 1 - round).is_multiple_of(rounds.div_ceil(CURVE_SCORES))
    }

    fn curve_games(&self) -> u64 {
        self.checkpoint.plan.match_games.min(CURVE_GAMES)
    }

    /// The present weights' score against the first ones. Each drawn army leads both sides, once from each seat.
    fn score_against_first(
        &self,
        lab: &Lab,
        games: u64,
        nodes: u32,
        draw_rules: impl Fn(&mut Dice) -> Arc<Rules> + Sync,
    ) -> Result<MatchScore> {
        let expert = |weights: &LearnedWeights| ExpertSettings::new(Arc::new(weights.clone()), nodes);
        let present = expert(&self.checkpoint.weights);
        let first = expert(&self.checkpoint.first_weights);
        let scores = lab.play_games(games.next_multiple_of(2) as usize, |game| {
            let mut dice = Dice::new(lab.seed_of("pair", game / 2));
            let rules = draw_rules(&mut dice);
            let army = ArmyPlan::random(&rules, rules.battle().gold, &mut dice);
            let battle = ArmyPlan::deploy([&army, &army], &rules, dice.seed());
            Ok(match game % 2 {
                0 => play_out(battle, [&present, &first], MOST_MATCH_ORDERS, &mut dice),
                _ => 1.0 - play_out(battle, [&first, &present], MOST_MATCH_ORDERS, &mut dice),
            })
        })?;
        let score = Estimate::bounded_mean(scores.chunks(2).map(|pair| f64::from(pair[0] + pair[1]) / 2.0), 0.0..=1.0);
        Ok(MatchScore { value: score.value as f32, low: score.low as f32, high: score.high as f32 })
    }

    fn find_armies(&mut self, ruleset: usize) -> Result<()> {
        let lab = self.lab.stage("armies");
        let rules = &self.rulesets[ruleset];
        // One ruleset's armies do not depend on which others are trained beside it.
        let mut weights = self.checkpoint.weights.clone();
        weights.mixes.clone_from(&self.checkpoint.first_weights.mixes);
        let search = MixSearch {
            rules,
            expert: &ExpertSettings::new(Arc::new(weights), self.checkpoint.plan.army_nodes),
            planner: &ArmyPlanner::default(),
            purse: rules.battle().gold,
            games: self.checkpoint.plan.army_games as usize,
        };
        let play = |games: &[ArmyGame<'_>]| lab.play_games(games.len(), |game| Ok(games[game].play()));
        let mix = search.run(lab.seed, play)?;
        self.checkpoint.weights.set_mix(StoredMix::new(rules, &mix));
        self.checkpoint.mixes_found += 1;
        Ok(())
    }
}
