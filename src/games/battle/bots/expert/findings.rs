//! What a finished search has found: the order to give, and for training, what it made of each option.

use super::options::Choice;
use super::tree::{NodeId, ROOT, Tree};
use super::tree_search::SearchMemory;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cell, Command};

/// What a search made of one option or cell.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    /// The network's, before the search.
    pub(crate) logit: f32,
    pub(crate) visits: f32,
    /// For the side to move. It means nothing without a visit.
    pub(crate) value: f32,
}

/// What a search made of one of a piece's listed cells.
#[derive(Clone, Copy)]
pub(crate) struct CellFinding {
    pub(crate) piece: PieceId,
    pub(crate) cell: Cell,
    /// See [`Destination::penalty`](super::destinations::Destination::penalty).
    pub(crate) penalty: f32,
    pub(crate) finding: Finding,
}

#[derive(Clone, Copy)]
pub(crate) struct Findings<'a> {
    pub(super) memory: &'a SearchMemory,
    /// What turns the tree's values into those of the side to move.
    pub(super) sign: f32,
}

impl<'a> Findings<'a> {
    fn tree(self) -> &'a Tree {
        &self.memory.tree
    }

    pub(crate) fn best_order(self) -> Command {
        let option = self.best_child(ROOT);
        let node = match self.tree().nodes[option].choice {
            Choice::Order(_) => option,
            Choice::MovePiece(_) => self.best_child(option),
        };
        let Choice::Order(order) = self.tree().nodes[node].choice else { unreachable!("a cell is an order") };
        order
    }

    /// The position's value for the side to move.
    pub(crate) fn value(self) -> f32 {
        self.sign * self.tree().nodes[self.best_child(ROOT)].value
    }

    /// A sure victory, or else the favourite.
    fn best_child(self, parent: NodeId) -> NodeId {
        let nodes = &self.tree().nodes;
        let victory = nodes[parent].tried_children().find(|&id| nodes[id].is_sure_victory(self.sign));
        victory.unwrap_or_else(|| self.tree().favourite(parent, self.sign).id)
    }

    fn finding(self, parent: NodeId, choice: Choice, logit: f32) -> Finding {
        let nodes = &self.tree().nodes;
        let node = nodes[nodes[parent].tried_children()].iter().find(|node| node.choice == choice);
        Finding {
            logit,
            visits: node.map_or(0.0, |node| node.visits),
            value: node.map_or(0.0, |node| self.sign * node.value),
        }
    }

    /// One for each option, in the order that the network lists them.
    pub(crate) fn options(self) -> impl Iterator<Item = (Choice, Finding)> + 'a {
        self.memory.root_logits.iter().map(move |&(choice, logit)| (choice, self.finding(ROOT, choice, logit)))
    }

    /// The listed cells of each piece whose moves were tried, piece by piece. `cell_of` says where a piece stands.
    pub(crate) fn cells(self, cell_of: impl Fn(PieceId) -> Cell + 'a) -> impl Iterator<Item = CellFinding> + 'a {
        let nodes = &self.tree().nodes;
        self.memory.root_cells.iter().filter_map(move |&(piece, destination)| {
            let mover =
                nodes[ROOT].tried_children().find(|&id| nodes[id].choice == Choice::MovePiece(piece.number()))?;
            let choice = Choice::Order(Command::Move(cell_of(piece), destination.cell));
            let finding = self.finding(mover, choice, destination.logit);
            Some(CellFinding { piece, cell: destination.cell, penalty: destination.penalty, finding })
        })
    }
}
