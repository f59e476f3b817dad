//! What a finished search has found: the order to give, and for training, what it made of each action.

use super::actions::Action;
use super::tree::{NodeId, ROOT, Tree};
use super::tree_search::{RootCell, RootLogit, SearchMemory};
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cell, Command};

/// What a search made of one action or cell.
#[derive(Clone, Copy)]
pub(crate) struct VisitStats {
    /// The network's, before the search.
    pub(crate) logit: f32,
    pub(crate) visits: f32,
    /// For the side to move. It means nothing without a visit.
    pub(crate) value: f32,
}

/// What a search made of one of a piece's listed cells.
#[derive(Clone, Copy)]
pub(crate) struct CellStats {
    pub(crate) piece: PieceId,
    pub(crate) cell: Cell,
    /// See [`Destination::penalty`](super::destinations::Destination::penalty).
    pub(crate) penalty: f32,
    pub(crate) stats: VisitStats,
}

#[derive(Clone, Copy)]
pub(crate) struct SearchResult<'a> {
    pub(super) memory: &'a SearchMemory,
    /// What turns the tree's values into those of the side to move.
    pub(super) sign: f32,
}

impl<'a> SearchResult<'a> {
    fn tree(self) -> &'a Tree {
        &self.memory.tree
    }

    pub(crate) fn best_order(self) -> Command {
        let action = self.best_child(ROOT);
        let node = match self.tree().nodes[action].action {
            Action::Order(_) => action,
            Action::MovePiece(_) => self.best_child(action),
        };
        let Action::Order(order) = self.tree().nodes[node].action else { unreachable!("a cell is an order") };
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

    fn stats(self, parent: NodeId, action: Action, logit: f32) -> VisitStats {
        let nodes = &self.tree().nodes;
        let node = nodes[nodes[parent].tried_children()].iter().find(|node| node.action == action);
        VisitStats {
            logit,
            visits: node.map_or(0.0, |node| node.visits),
            value: node.map_or(0.0, |node| self.sign * node.value),
        }
    }

    /// One for each action, in the order that the network lists them.
    pub(crate) fn actions(self) -> impl Iterator<Item = (Action, VisitStats)> + 'a {
        self.memory
            .root_logits
            .iter()
            .map(move |&RootLogit { action, logit }| (action, self.stats(ROOT, action, logit)))
    }

    /// The listed cells of each piece whose moves were tried, piece by piece. `cell_of` says where a piece stands.
    pub(crate) fn cells(self, cell_of: impl Fn(PieceId) -> Cell + 'a) -> impl Iterator<Item = CellStats> + 'a {
        let nodes = &self.tree().nodes;
        self.memory.root_cells.iter().filter_map(move |&RootCell { piece, destination }| {
            let mover =
                nodes[ROOT].tried_children().find(|&id| nodes[id].action == Action::MovePiece(piece.number()))?;
            let action = Action::Order(Command::Move(cell_of(piece), destination.cell));
            let stats = self.stats(mover, action, destination.logit);
            Some(CellStats { piece, cell: destination.cell, penalty: destination.penalty, stats })
        })
    }
}
