//! The tactician that looks ahead: alpha-beta over single orders, deepened until its nodes run out.
//!
//! Scores are `f32`, made only by the operations that IEEE 754 fixes to the bit, so games are the
//! same on every machine.

mod candidates;
mod evaluation;
mod moves;
mod transpositions;
mod weights;

use self::candidates::{Lookahead, ScoredOrder};
use self::evaluation::Evaluator;
use self::transpositions::{ScoreBound, Transposition, TranspositionTable, position_key};
pub(super) use self::weights::SearchWeights;
use super::Tactician;
use super::one_sided_chance::OneSidedChance;
use crate::core::game::Dice;
use crate::games::battle::engine::Command;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::Lineup;
use crate::games::battle::engine::orders::UnaimedOrder;
use crate::games::battle::engine::position::Position;
use crate::games::battle::engine::resolve::{Chance, Resolver, TypicalChance};

const MOST_DEPTH: usize = 24;
const VICTORY: f32 = 1000.0;
/// About the most that a position can score while the battle is undecided.
const BEST_UNDECIDED: f32 = 4.0;
/// Scores closer than this count as equal.
const EPSILON: f32 = 1e-5;
/// So many orders from the root, both a lucky and an unlucky roll are tried. Deeper, only the typical one.
const CHANCE_PLIES: usize = 2;
/// From this budget on, a first look at every legal move is worth its nodes.
const WIDE_BUDGET: u32 = 3000;
/// For each unit of impatience, the share of a root order's immediate score that is added to its searched one.
const IMMEDIATE_BONUS: f32 = 0.1;
/// Orders after the first few are unlikely to be best, so they are first searched one order less deep.
const FULL_DEPTH_ORDERS: usize = 3;
const FULL_DEPTH_ORDERS_AT_ROOT: usize = 4;
const LEAST_DEPTH_TO_REDUCE: usize = 3;
/// Equal scores at the root are told apart by a roll of this die, scaled to less than [`EPSILON`].
const TIE_BREAK_DIE: u32 = 1000;
/// Beyond the selected moves, the best other one is searched, and two more for each doubling of the budget from this.
const BASE_BUDGET: u32 = 1024;

pub(super) struct SearchTactician {
    /// The nodes for each decision.
    budget: u32,
    weights: SearchWeights,
    /// Made at the first order, when the lineup is known.
    evaluator: Option<Evaluator>,
    table: TranspositionTable,
    frames: Vec<SearchFrame>,
    nodes: u64,
}

/// The working memory of one level of the search, so that it allocates nothing as it goes.
struct SearchFrame {
    child: Position,
    candidates: Vec<ScoredOrder>,
}

impl SearchTactician {
    pub(super) fn new(budget: u32, weights: SearchWeights) -> Self {
        let frames =
            (0..=MOST_DEPTH).map(|_| SearchFrame { child: Position::empty(), candidates: Vec::new() }).collect();
        Self { budget, weights, evaluator: None, table: TranspositionTable::new(budget), frames, nodes: 0 }
    }
}

impl Tactician for SearchTactician {
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        let evaluator = self.evaluator.get_or_insert_with(|| Evaluator::new(field, &self.weights));
        evaluator.begin_decision(field);
        // A decision must not depend on earlier ones, or a resumed game would go differently.
        self.table.clear();
        let mut search =
            AlphaBeta { lineup: field.lineup, evaluator, table: &mut self.table, nodes: 0, budget: u32::MAX };
        let order = search.best_order(field.position, &mut self.frames, self.budget, dice);
        self.nodes += u64::from(search.nodes);
        order
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// The scores that matter to the caller, known as alpha and beta. A score outside them need only be a bound.
#[derive(Clone, Copy)]
struct Window {
    floor: f32,
    ceiling: f32,
}

impl Window {
    const FULL: Self = Self { floor: f32::NEG_INFINITY, ceiling: f32::INFINITY };

    fn for_opponent(self) -> Self {
        Self { floor: -self.ceiling, ceiling: -self.floor }
    }
}

/// The groups in which a position's orders are tried. Each is listed only if those before did not end the search.
#[derive(Clone, Copy, PartialEq)]
enum OrderStage {
    /// The best order of an earlier search of this position.
    Stored,
    AttacksAndCasts,
    Moves,
}

impl OrderStage {
    /// How many of this stage's best orders are searched. A deeper search looks wider too.
    fn most_tried(self, depth: usize) -> usize {
        if self == Self::AttacksAndCasts { 2 + 2 * depth } else { 2 + 3 * depth }
    }
}

/// How many orders less deep an order is first searched, when `tried` others came before it.
#[inline]
fn late_order_reduction(tried: usize, full_depth_orders: usize, depth: usize) -> usize {
    if tried >= full_depth_orders && depth >= LEAST_DEPTH_TO_REDUCE { 1 } else { 0 }
}

/// The search for one order. Its methods return `None` once the budget is spent.
struct AlphaBeta<'a> {
    lineup: &'a Lineup,
    evaluator: &'a Evaluator,
    table: &'a mut TranspositionTable,
    nodes: u32,
    budget: u32,
}

impl AlphaBeta<'_> {
    fn field<'p>(&'p self, position: &'p Position) -> Field<'p> {
        Field { lineup: self.lineup, position }
    }

    fn best_order(&mut self, root: &Position, frames: &mut [SearchFrame], budget: u32, dice: &mut Dice) -> Command {
        let mut choices = self.root_choices(root, frames, budget, dice);
        // The first look is always finished, so the budget holds only from here.
        self.budget = budget;
        // Against best play a threat often comes to nothing, but a real opponent may not answer it.
        // So in a stand-off, what an order does at once counts on top of where it leads.
        let bonus_share = IMMEDIATE_BONUS * self.evaluator.impatience;
        for depth in 2..=MOST_DEPTH {
            let mut best = f32::NEG_INFINITY;
            for index in 0..choices.len() {
                let choice = choices[index];
                let bonus = bonus_share * choice.score.clamp(-BEST_UNDECIDED, BEST_UNDECIDED);
                let reduction = late_order_reduction(index, FULL_DEPTH_ORDERS_AT_ROOT, depth);
                let window = Window { floor: best - bonus, ceiling: f32::INFINITY };
                // The best of the last depth goes first, so an unfinished depth can only improve on it.
                let Some(score) = self.try_order(root, choice.order, depth, reduction, window, frames) else {
                    return choices[0].order;
                };
                if score > window.floor + EPSILON {
                    best = score + bonus;
                    choices[..=index].rotate_right(1);
                }
            }
            let is_decided = best.abs() > VICTORY / 2.0;
            if choices.len() == 1 || is_decided {
                break;
            }
        }
        choices[0].order
    }

    /// The orders worth searching, best first by the score of the position that each leads to.
    fn root_choices(
        &mut self,
        root: &Position,
        frames: &mut [SearchFrame],
        budget: u32,
        dice: &mut Dice,
    ) -> Vec<ScoredOrder> {
        let mut choices = Vec::new();
        candidates::add_attacks_and_casts(self.field(root), self.evaluator, Lookahead::Deeper, &mut choices);
        moves::add_moves(self.field(root), self.evaluator, &mut choices);
        let selected = choices.len();
        if budget >= WIDE_BUDGET {
            add_all_other_moves(self.field(root), &mut choices);
        }
        for choice in &mut choices {
            let score = self.score_order(root, choice.order, 1, Window::FULL, frames);
            // Ties are broken at random, or the board's top left would be favoured.
            choice.score = score.unwrap_or(0.0) + dice.roll(TIE_BREAK_DIE) as f32 * (EPSILON / TIE_BREAK_DIE as f32);
        }
        choices[selected..].sort_by(ScoredOrder::best_first);
        let others_kept = 2 * (budget / BASE_BUDGET).max(1).ilog2() as usize + 1;
        choices.truncate(selected + others_kept);
        choices.sort_by(ScoredOrder::best_first);
        choices
    }

    /// As [`AlphaBeta::score_order`], but first asks cheaply whether the order beats the window's floor at all.
    #[inline]
    fn try_order(
        &mut self,
        parent: &Position,
        order: Command,
        depth: usize,
        reduction: usize,
        window: Window,
        frames: &mut [SearchFrame],
    ) -> Option<f32> {
        let Window { floor, ceiling } = window;
        if depth > 1 && floor > f32::NEG_INFINITY && (reduction > 0 || ceiling > floor + 3.0 * EPSILON) {
            let null_window = Window { floor, ceiling: floor + 2.0 * EPSILON };
            let score = self.score_order(parent, order, depth - reduction, null_window, frames)?;
            if score <= floor + EPSILON {
                return Some(score);
            }
        }
        self.score_order(parent, order, depth, window, frames)
    }

    /// The score of an order for the side that gives it.
    fn score_order(
        &mut self,
        parent: &Position,
        order: Command,
        depth: usize,
        window: Window,
        frames: &mut [SearchFrame],
    ) -> Option<f32> {
        let ply = MOST_DEPTH + 1 - frames.len();
        let (frame, deeper) = frames.split_first_mut()?;
        if ply >= CHANCE_PLIES {
            self.play(parent, order, &mut frame.child, &mut TypicalChance)?;
            return self.score_child(parent, frame, depth - 1, window, deeper);
        }
        let mut low_chance = OneSidedChance::LOW;
        self.play(parent, order, &mut frame.child, &mut low_chance)?;
        let Some(low_likelihood) = low_chance.likelihood else {
            return self.score_child(parent, frame, depth - 1, window, deeper);
        };
        let low_score = self.score_child(parent, frame, depth - 1, Window::FULL, deeper)?;
        let low_part = low_likelihood * low_score.clamp(-BEST_UNDECIDED, BEST_UNDECIDED);

        let mut high_chance = OneSidedChance::HIGH;
        self.play(parent, order, &mut frame.child, &mut high_chance)?;
        let high_likelihood = 1.0 - low_likelihood;
        let high_window = Window {
            floor: (window.floor - low_part) / high_likelihood,
            ceiling: (window.ceiling - low_part) / high_likelihood,
        };
        let high_score = self.score_child(parent, frame, depth - 1, high_window, deeper)?;

        let wins_either_way = high_score > VICTORY / 2.0 && low_part == BEST_UNDECIDED * low_likelihood;
        if wins_either_way {
            return Some(high_score);
        }
        // A mere chance of victory must not outweigh every risk, so it counts only as the best undecided position.
        Some(low_part + high_likelihood * high_score.clamp(-BEST_UNDECIDED, BEST_UNDECIDED))
    }

    /// Makes `child` the position after an order. This is what counts as one node.
    #[inline]
    fn play(
        &mut self,
        parent: &Position,
        order: Command,
        child: &mut Position,
        chance: &mut impl Chance,
    ) -> Option<()> {
        if self.nodes >= self.budget {
            return None;
        }
        self.nodes += 1;
        child.reset_to(parent, self.lineup.fighters.len());
        Resolver::new(self.lineup, child, chance, &mut |_| {}).play(order);
        Some(())
    }

    /// The score of `frame.child` for the side that was to move in `parent`.
    #[inline]
    fn score_child(
        &mut self,
        parent: &Position,
        frame: &mut SearchFrame,
        depth: usize,
        window: Window,
        deeper: &mut [SearchFrame],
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
            self.search(frame, depth, window.for_opponent(), deeper).map(|score| -score)
        }
    }

    /// The score of `frame.child` for its side to move.
    fn search(
        &mut self,
        frame: &mut SearchFrame,
        depth: usize,
        window: Window,
        deeper: &mut [SearchFrame],
    ) -> Option<f32> {
        let SearchFrame { child: position, candidates } = frame;
        let key = position_key(position);
        let stored = self.table.get(key);
        if let Some(score) = stored.and_then(|stored| stored.answer(depth, window)) {
            return Some(score);
        }
        let stored_order = stored.map(|stored| stored.best_order);
        let lookahead = if depth > 1 { Lookahead::Deeper } else { Lookahead::LastOrder };
        let mut best = ScoredOrder { order: Command::Pass, score: f32::NEG_INFINITY };
        let mut tried = 0;
        'stages: for stage in [OrderStage::Stored, OrderStage::AttacksAndCasts, OrderStage::Moves] {
            candidates.clear();
            let field = self.field(position);
            match stage {
                OrderStage::Stored => candidates.extend(stored_order.map(|order| ScoredOrder { order, score: 0.0 })),
                OrderStage::AttacksAndCasts => {
                    candidates::add_attacks_and_casts(field, self.evaluator, lookahead, candidates)
                }
                OrderStage::Moves => moves::add_moves(field, self.evaluator, candidates),
            }
            candidates.sort_by(ScoredOrder::best_first);
            for &ScoredOrder { order, .. } in candidates.iter().take(stage.most_tried(depth)) {
                if stage != OrderStage::Stored && Some(order) == stored_order {
                    continue;
                }
                let reduction = late_order_reduction(tried, FULL_DEPTH_ORDERS, depth);
                let narrowed = Window { floor: window.floor.max(best.score), ..window };
                let score = self.try_order(position, order, depth, reduction, narrowed, deeper)?;
                tried += 1;
                if score > best.score {
                    best = ScoredOrder { order, score };
                    if score >= window.ceiling {
                        break 'stages;
                    }
                }
            }
        }
        let bound = ScoreBound::of(best.score, window);
        self.table.store(Transposition { key, best_order: best.order, score: best.score, depth: depth as u8, bound });
        Some(best.score)
    }
}

/// Adds every legal move that `choices` lacks.
fn add_all_other_moves(field: Field<'_>, choices: &mut Vec<ScoredOrder>) {
    let selected = choices.len();
    field.for_each_order(|unaimed, targets| {
        if let UnaimedOrder::Move(_) = unaimed {
            for order in targets.cells().map(|target| unaimed.at(target)) {
                if choices[..selected].iter().all(|choice| choice.order != order) {
                    choices.push(ScoredOrder { order, score: 0.0 });
                }
            }
        }
    });
}
