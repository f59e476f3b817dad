//! The experts' search. Each visit walks down the tree by what looks best, and appraises one new position.

use super::actions::Action;
use super::destinations::Destination;
use super::guide::Guide;
use super::outcome::{outcome_value, sign_of};
use super::tree::{NodeId, NodeKind, PuctSettings, ROOT, Tree};
use crate::core::game::Dice;
use crate::games::battle::bots::floats::{random_share, softmax};
use crate::games::battle::bots::one_sided_chance::OneSidedChance;
use crate::games::battle::engine::Command;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Lineup, PieceId};
use crate::games::battle::engine::position::Position;
use crate::games::battle::engine::resolve::Resolver;

/// No line is followed further, so that the stack stays small.
const MOST_DEPTH: u32 = 96;
/// A search stops at this size of tree, which is some hundred megabytes, however many actions a position has.
const MOST_TREE_NODES: usize = 6_000_000;
/// Of a piece's cells, so many are listed at first. Once all have been tried often enough, the list grows.
const FIRST_CELLS: usize = 4;
const CELL_GROWTH: usize = 3;
const VISITS_FOR_A_CELL: f32 = 6.0;
/// The root lists further cells at once: the square root of the nodes, divided by this.
const ROOT_CELLS_DIVISOR: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchSettings {
    /// The most positions for one decision.
    pub(crate) nodes: u32,
    pub(crate) puct: PuctSettings,
    /// The most that chance adds to a logit at the root, so that equal games do not all go alike.
    pub(crate) variety: f32,
}

#[derive(Clone, Copy)]
pub(super) struct RootCell {
    pub(super) piece: PieceId,
    pub(super) destination: Destination,
}

#[derive(Clone, Copy)]
pub(super) struct RootLogit {
    pub(super) action: Action,
    pub(super) logit: f32,
}

/// The working memory of a search, which is kept so that it allocates nothing as it goes.
pub(super) struct SearchMemory {
    pub(super) guide: Guide,
    pub(super) tree: Tree,
    /// Each listed cell of the root's pieces.
    pub(super) root_cells: Vec<RootCell>,
    /// One for each action of the root, in the order of the network's list.
    pub(super) root_logits: Vec<RootLogit>,
    position: Position,
    before_roll: Position,
    logits: Vec<f32>,
    cells: Vec<Destination>,
}

impl SearchMemory {
    pub(super) fn new(guide: Guide) -> Self {
        Self {
            guide,
            tree: Tree::default(),
            root_cells: Vec::new(),
            root_logits: Vec::new(),
            position: Position::empty(),
            before_roll: Position::empty(),
            logits: Vec::new(),
            cells: Vec::new(),
        }
    }
}

/// The search for one order.
pub(super) struct TreeSearch<'a> {
    lineup: &'a Lineup,
    root: &'a Position,
    settings: SearchSettings,
    memory: &'a mut SearchMemory,
    dice: &'a mut Dice,
    positions_seen: u32,
}

impl<'a> TreeSearch<'a> {
    /// Grows the tree of `memory` from nothing, and returns the positions that it looked at.
    pub(super) fn run(
        field: Field<'a>,
        settings: SearchSettings,
        memory: &'a mut SearchMemory,
        dice: &'a mut Dice,
    ) -> u32 {
        // A decision must not depend on earlier ones, or a resumed game would go differently.
        memory.tree.clear();
        memory.guide.forget();
        memory.root_cells.clear();
        let mut search = Self { lineup: field.lineup, root: field.position, settings, memory, dice, positions_seen: 0 };
        search.return_to_root();
        search.appraise(ROOT);
        // Each visit counts as at least one position.
        loop {
            search.visit_position(ROOT, 0);
            if search.positions_seen >= settings.nodes || search.is_settled() {
                return search.positions_seen;
            }
            search.return_to_root();
        }
    }

    fn return_to_root(&mut self) {
        self.memory.position.reset_to(self.root, self.lineup.fighters.len());
    }

    /// Whether to stop early, as when the positions that are left are unlikely to change the choice.
    fn is_settled(&self) -> bool {
        /// It is worked out only after each so many positions.
        const INTERVAL: u32 = 8;
        /// A rival to the favourite action is taken to get at most this share of the visits to come, and a rival to
        /// its favourite cell half of that.
        const RIVALS_SHARE: f32 = 0.5;
        let tree = &self.memory.tree;
        if tree.nodes[ROOT].kind == NodeKind::Decided || tree.nodes.len() > MOST_TREE_NODES {
            return true;
        }
        if !self.positions_seen.is_multiple_of(INTERVAL) {
            return false;
        }
        let sign = sign_of(self.root.turn.side);
        let safe_lead = RIVALS_SHARE * (self.settings.nodes - self.positions_seen) as f32;
        let action = tree.favourite(ROOT, sign);
        let is_move = matches!(tree.nodes[action.id].action, Action::MovePiece(_));
        action.lead > safe_lead && (!is_move || tree.favourite(action.id, sign).lead > safe_lead / 2.0)
    }

    /// Gives a new node its value, from the position at hand.
    #[inline]
    fn appraise(&mut self, id: NodeId) {
        let SearchMemory { guide, tree, position, .. } = self.memory;
        let field = Field { lineup: self.lineup, position };
        let node = &mut tree.nodes[id];
        if let Some(outcome) = position.outcome {
            node.kind = NodeKind::Decided;
            node.value = outcome_value(field, guide.traits(), outcome);
        } else {
            node.kind = NodeKind::Position;
            node.value = sign_of(position.turn.side) * guide.value(field, &mut node.appraisal);
        }
        node.first_value = node.value;
        node.visits = 1.0;
        self.positions_seen += 1;
    }

    /// Visits a node whose position is the one at hand.
    fn visit_position(&mut self, id: NodeId, depth: u32) {
        let node = &mut self.memory.tree.nodes[id];
        if node.kind == NodeKind::Decided || depth == MOST_DEPTH {
            node.visits += 1.0;
            self.positions_seen += 1;
            return;
        }
        if node.children().is_empty() {
            self.list_actions(id);
        }
        let sign = sign_of(self.memory.position.turn.side);
        let child = self.memory.tree.select(id, sign, self.settings.puct);
        match self.memory.tree.nodes[child].action {
            Action::Order(order) => self.visit_order(child, order, depth),
            Action::MovePiece(piece) => {
                self.list_cells_if_needed(id, child, piece.into());
                let cell = self.memory.tree.select(child, sign, self.settings.puct);
                let Action::Order(order) = self.memory.tree.nodes[cell].action else {
                    unreachable!("a cell is an order")
                };
                self.visit_order(cell, order, depth);
                self.memory.tree.update(child, cell, sign);
            }
        }
        self.memory.tree.update(id, child, sign);
    }

    /// Visits the node that an order leads to from the position at hand.
    #[inline]
    fn visit_order(&mut self, id: NodeId, order: Command, depth: u32) {
        match self.memory.tree.nodes[id].kind {
            NodeKind::Untried => self.try_order(id, order),
            NodeKind::Roll => {
                let outcome = self.memory.tree.select_outcome(id);
                let is_unlucky = outcome == self.memory.tree.nodes[id].children().start;
                self.play(order, if is_unlucky { OneSidedChance::LOW } else { OneSidedChance::HIGH });
                self.visit_position(outcome, depth + 1);
                self.memory.tree.update_roll(id);
            }
            _ => {
                self.play(order, OneSidedChance::LOW);
                self.visit_position(id, depth + 1);
            }
        }
    }

    fn try_order(&mut self, id: NodeId, order: Command) {
        let pieces = self.lineup.fighters.len();
        self.memory.before_roll.reset_to(&self.memory.position, pieces);
        let Some(likelihood) = self.play(order, OneSidedChance::LOW) else { return self.appraise(id) };
        self.memory.tree.set_outcomes(id, likelihood);
        let unlucky = self.memory.tree.nodes[id].children().start;
        self.appraise(unlucky);
        self.memory.position.reset_to(&self.memory.before_roll, pieces);
        self.play(order, OneSidedChance::HIGH);
        self.appraise(unlucky + 1);
        self.memory.tree.update_roll(id);
    }

    /// Returns how likely the dice were to fall as they did, if any were rolled.
    fn play(&mut self, order: Command, mut chance: OneSidedChance) -> Option<f32> {
        Resolver::new(self.lineup, &mut self.memory.position, &mut chance, &mut |_| {}).play(order);
        chance.likelihood
    }

    fn list_actions(&mut self, id: NodeId) {
        let SearchMemory { guide, tree, position, logits, root_logits, .. } = self.memory;
        let field = Field { lineup: self.lineup, position };
        let actions = guide.actions(field, &mut tree.nodes[id].appraisal, logits);
        if id == ROOT {
            root_logits.clear();
            for (listed, logit) in actions.iter().zip(logits.iter_mut()) {
                root_logits.push(RootLogit { action: listed.action, logit: *logit });
                *logit += self.settings.variety * random_share(self.dice);
            }
        }
        softmax(logits);
        tree.set_children(id, logits, |index| actions[index].action);
    }

    /// Lists the cells of a piece, whose node is `id`, when it is first visited and when it has outgrown its list.
    #[inline]
    fn list_cells_if_needed(&mut self, parent: NodeId, id: NodeId, piece: PieceId) {
        let node = &self.memory.tree.nodes[id];
        let listed = node.children().len();
        let wanted = match node.kind {
            NodeKind::Untried if parent == ROOT => {
                FIRST_CELLS + (self.settings.nodes.isqrt() / ROOT_CELLS_DIVISOR) as usize
            }
            NodeKind::Untried => FIRST_CELLS,
            NodeKind::SomeCells if node.has_tried_all() && node.visits > VISITS_FOR_A_CELL * listed as f32 => {
                CELL_GROWTH * listed
            }
            _ => return,
        };
        self.list_cells(parent, id, piece, wanted);
    }

    fn list_cells(&mut self, parent: NodeId, id: NodeId, piece: PieceId, wanted: usize) {
        let SearchMemory { guide, tree, position, logits, cells, root_cells, .. } = self.memory;
        let field = Field { lineup: self.lineup, position };
        let count = guide.score_cells(field, &mut tree.nodes[parent].appraisal, piece);
        if parent == ROOT {
            guide.shake_cells(self.settings.variety, self.dice);
        }
        guide.pick_cells(wanted.min(count), cells);
        if parent == ROOT {
            root_cells.extend(cells.iter().map(|&destination| RootCell { piece, destination }));
        }
        // The root's list was made by chance, so it could not be made again to be lengthened.
        tree.nodes[id].kind = if count <= wanted || parent == ROOT { NodeKind::AllCells } else { NodeKind::SomeCells };
        logits.clear();
        for cell in &*cells {
            logits.push(cell.logit);
        }
        softmax(logits);
        let from = field.cell(piece);
        tree.set_children(id, logits, |index| Action::Order(Command::Move(from, cells[index].cell)));
    }
}
