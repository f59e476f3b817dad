//! The tactician that looks ahead: alpha-beta over single orders, deepened until its nodes run out.
//!
//! Scores are `f32`, made only by the operations that IEEE 754 fixes to the bit, so games are the
//! same on every machine.

mod candidates;
mod evaluation;
mod memory;
mod weights;

use candidates::Candidate;
use evaluation::Evaluator;
use memory::{Bound, Memory, Remembered};
pub(super) use weights::Weights;

use super::commander::Tactician;
use crate::core::game::Dice;
use crate::games::battle::engine::Command;
use crate::games::battle::engine::appraisal::Typical;
use crate::games::battle::engine::field::{Action, Field};
use crate::games::battle::engine::lineup::Lineup;
use crate::games::battle::engine::position::Position;
use crate::games::battle::engine::resolve::{Chance, Resolver};

const MOST_DEPTH: usize = 24;
const VICTORY: f32 = 1000.0;
/// About the most that a position can score while the battle is undecided.
const BEST: f32 = 4.0;
/// Scores closer than this count as equal.
const GRAIN: f32 = 1e-5;
/// So many orders from the root, both a lucky and an unlucky roll are tried. Deeper, only the typical one.
const CHANCE_PLIES: usize = 2;
/// From this budget on, a first look at every legal move is worth its nodes.
const WIDE_BUDGET: u32 = 3000;

pub(super) struct Search {
    budget: u32,
    weights: Weights,
    evaluator: Option<Evaluator>,
    memory: Memory,
    frames: Vec<Frame>,
    nodes: u64,
}

/// The room that one level of the search works in.
struct Frame {
    child: Position,
    candidates: Vec<Candidate>,
}

impl Search {
    pub(super) fn new(budget: u32, weights: Weights) -> Self {
        let frames = (0..=MOST_DEPTH).map(|_| Frame { child: Position::empty(), candidates: Vec::new() }).collect();
        Self { budget, weights, evaluator: None, memory: Memory::new(budget), frames, nodes: 0 }
    }
}

impl Tactician for Search {
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        let evaluator = self.evaluator.get_or_insert_with(|| Evaluator::new(field, &self.weights));
        evaluator.begin_decision(field);
        self.memory.forget();
        let mut searcher =
            Searcher { lineup: field.lineup, evaluator, memory: &mut self.memory, nodes: 0, budget: u32::MAX };
        let order = searcher.best_order(field.position, &mut self.frames, self.budget, dice);
        self.nodes += u64::from(searcher.nodes);
        order
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// One half of what chance could do, and how likely that half is.
struct Luck {
    high: bool,
    /// `None` until something is rolled.
    likelihood: Option<f32>,
}

impl Chance for Luck {
    fn strikes_again(&mut self, percent: u16) -> bool {
        if percent == 0 || percent >= 100 {
            return percent > 0;
        }
        self.likelihood = Some(f32::from(if self.high { percent } else { 100 - percent }) / 100.0);
        self.high
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        self.likelihood.get_or_insert(0.5);
        if self.high { killed - killed / 4 } else { killed / 4 }
    }
}

struct Searcher<'a> {
    lineup: &'a Lineup,
    evaluator: &'a Evaluator,
    memory: &'a mut Memory,
    nodes: u32,
    budget: u32,
}

impl Searcher<'_> {
    fn field<'p>(&'p self, position: &'p Position) -> Field<'p> {
        Field { lineup: self.lineup, position }
    }

    fn best_order(&mut self, root: &Position, frames: &mut [Frame], budget: u32, dice: &mut Dice) -> Command {
        let choices = self.root_choices(root, frames, budget, dice);
        // Against best play a threat often comes to nothing, but a real opponent may not answer it.
        // So in a stand-off, what an order does at once counts on top of where it leads.
        let hope = 0.1 * self.evaluator.impatience;
        let mut choices: Vec<(Command, f32)> =
            choices.iter().map(|choice| (choice.order, hope * choice.score.clamp(-BEST, BEST))).collect();
        self.budget = budget;
        for depth in 2..=MOST_DEPTH {
            let mut best = f32::NEG_INFINITY;
            for index in 0..choices.len() {
                let ((order, bonus), late) = (choices[index], usize::from(index > 3 && depth > 2));
                // The last round's best goes first, so an unfinished round can only improve on it.
                let Some(score) = self.try_order(root, order, depth, late, (best - bonus, f32::INFINITY), frames)
                else {
                    return choices[0].0;
                };
                if score > best - bonus + GRAIN {
                    best = score + bonus;
                    choices[..=index].rotate_right(1);
                }
            }
            if choices.len() == 1 || best.abs() > VICTORY / 2.0 {
                break;
            }
        }
        choices[0].0
    }

    /// The orders worth a look, best first by the position that each leads to.
    fn root_choices(&mut self, root: &Position, frames: &mut [Frame], budget: u32, dice: &mut Dice) -> Vec<Candidate> {
        let mut choices = Vec::new();
        candidates::blows(self.field(root), self.evaluator, true, &mut choices);
        candidates::moves(self.field(root), self.evaluator, &mut choices);
        let selected = choices.len();
        if budget >= WIDE_BUDGET {
            self.field(root).for_each_action(|action, targets| {
                let orders =
                    targets.cells().map(|target| action.at(target)).filter(|_| matches!(action, Action::Move(_)));
                for order in orders {
                    if choices[..selected].iter().all(|choice| choice.order != order) {
                        choices.push(Candidate { order, score: 0.0 });
                    }
                }
            });
        }
        for choice in &mut choices {
            let score = self.score_of(root, choice.order, 1, (f32::NEG_INFINITY, f32::INFINITY), frames);
            // Ties fall by lot, or the board's top left would be favoured.
            choice.score = score.unwrap_or(0.0) + dice.roll(1000) as f32 * (GRAIN / 1000.0);
        }
        let best_first = |a: &Candidate, b: &Candidate| b.score.total_cmp(&a.score);
        choices[selected..].sort_by(best_first);
        // The best of the other moves stay: two more each time the budget doubles.
        choices.truncate(selected + 2 * (budget / 1024).max(1).ilog2() as usize + 1);
        choices.sort_by(best_first);
        choices
    }

    /// As [`Searcher::score_of`], but first asks cheaply whether the order beats `window.0` at all.
    #[inline]
    fn try_order(
        &mut self,
        parent: &Position,
        order: Command,
        depth: usize,
        reduction: usize,
        window: (f32, f32),
        frames: &mut [Frame],
    ) -> Option<f32> {
        if depth > 1 && window.0 > f32::NEG_INFINITY && (reduction > 0 || window.1 > window.0 + 3.0 * GRAIN) {
            let score = self.score_of(parent, order, depth - reduction, (window.0, window.0 + 2.0 * GRAIN), frames)?;
            if score <= window.0 + GRAIN {
                return Some(score);
            }
        }
        self.score_of(parent, order, depth, window, frames)
    }

    /// The score of an order for the side that gives it, or `None` when the budget is spent.
    fn score_of(
        &mut self,
        parent: &Position,
        order: Command,
        depth: usize,
        window: (f32, f32),
        frames: &mut [Frame],
    ) -> Option<f32> {
        let ply = MOST_DEPTH + 1 - frames.len();
        let (frame, deeper) = frames.split_first_mut()?;
        if ply >= CHANCE_PLIES {
            self.play(parent, order, &mut frame.child, &mut Typical)?;
            return self.score_after(parent, frame, depth - 1, window, deeper);
        }
        let mut unlucky = Luck { high: false, likelihood: None };
        self.play(parent, order, &mut frame.child, &mut unlucky)?;
        let Some(likelihood) = unlucky.likelihood else {
            return self.score_after(parent, frame, depth - 1, window, deeper);
        };
        let low = likelihood
            * self
                .score_after(parent, frame, depth - 1, (f32::NEG_INFINITY, f32::INFINITY), deeper)?
                .clamp(-BEST, BEST);
        self.play(parent, order, &mut frame.child, &mut Luck { high: true, likelihood: None })?;
        let rest = 1.0 - likelihood;
        let high =
            self.score_after(parent, frame, depth - 1, ((window.0 - low) / rest, (window.1 - low) / rest), deeper)?;
        // A mere chance of victory must not outweigh every risk, so it counts as just past the best position.
        Some(if high > VICTORY / 2.0 && low == BEST * likelihood { high } else { low + rest * high.clamp(-BEST, BEST) })
    }

    #[inline]
    fn play(
        &mut self,
        parent: &Position,
        order: Command,
        child: &mut Position,
        chance: &mut impl Chance,
    ) -> Option<()> {
        (self.nodes < self.budget).then(|| {
            self.nodes += 1;
            child.reset_to(parent, self.lineup.fighters.len());
            Resolver::new(self.lineup, child, chance, &mut |_| {}).play(order);
        })
    }

    /// The score of `frame.child` for the side that was to move in `parent`.
    #[inline]
    fn score_after(
        &mut self,
        parent: &Position,
        frame: &mut Frame,
        depth: usize,
        window: (f32, f32),
        deeper: &mut [Frame],
    ) -> Option<f32> {
        let side = parent.turn.side;
        if let Some(outcome) = frame.child.outcome {
            // A sooner victory is better, and a later defeat.
            let decided = VICTORY + deeper.len() as f32;
            return Some(outcome.winner.map_or(0.0, |winner| if winner == side { decided } else { -decided }));
        }
        if depth == 0 {
            Some(self.evaluator.score(self.field(&frame.child), side))
        } else if frame.child.turn.side == side {
            self.search(frame, depth, window, deeper)
        } else {
            self.search(frame, depth, (-window.1, -window.0), deeper).map(|score| -score)
        }
    }

    /// The score of `frame.child` for its side to move.
    fn search(
        &mut self,
        frame: &mut Frame,
        depth: usize,
        (floor, ceiling): (f32, f32),
        deeper: &mut [Frame],
    ) -> Option<f32> {
        let Frame { child: position, candidates } = frame;
        let key = self.memory.key(position);
        let remembered = self.memory.recall(key);
        if let Some(score) = remembered.and_then(|remembered| remembered.settles(depth, floor, ceiling)) {
            return Some(score);
        }
        let first = remembered.map(|remembered| remembered.order);
        let (mut best, mut tried) = (Candidate { order: Command::Pass, score: f32::NEG_INFINITY }, 0);
        // Each stage is listed only if the ones before did not refute the position.
        'stages: for stage in 0..3 {
            candidates.clear();
            match stage {
                0 => candidates.extend(first.map(|order| Candidate { order, score: 0.0 })),
                1 => candidates::blows(self.field(position), self.evaluator, depth > 1, candidates),
                _ => candidates::moves(self.field(position), self.evaluator, candidates),
            }
            candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
            let worth_trying = candidates.iter().take(if stage == 1 { 2 + 2 * depth } else { 2 + 3 * depth });
            for &Candidate { order, .. } in
                worth_trying.filter(|candidate| stage == 0 || Some(candidate.order) != first)
            {
                let reduction = usize::from(tried >= 3 && depth >= 3);
                let score =
                    self.try_order(position, order, depth, reduction, (floor.max(best.score), ceiling), deeper)?;
                tried += 1;
                if score > best.score {
                    best = Candidate { order, score };
                    if score >= ceiling {
                        break 'stages;
                    }
                }
            }
        }
        let bound = if best.score >= ceiling {
            Bound::AtLeast
        } else if best.score <= floor {
            Bound::AtMost
        } else {
            Bound::Exact
        };
        self.memory.store(Remembered { key, order: best.order, score: best.score, depth: depth as u8, bound });
        Some(best.score)
    }
}
