//! The tree of one decision: what has been tried, and how it has turned out.

use std::ops::Range;

use super::actions::Action;
use super::guide::AppraisalId;
use super::outcome::DISCOUNT;
use crate::games::battle::bots::floats::larger;
use crate::games::battle::engine::Command;

/// A place in a [`Tree`].
pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeKind {
    Untried,
    /// Its children, once it has any, are the actions of the side to move.
    Position,
    /// Its children are a piece's cells, of which some are yet to be listed.
    SomeCells,
    AllCells,
    /// An order that rolls dice. Its two children are the unlucky and the lucky outcome.
    Roll,
    /// The battle is over, or the side to move can win it by force.
    Decided,
}

/// All values are player 1's.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// What leads here from its parent.
    pub(super) action: Action,
    pub(super) kind: NodeKind,
    /// How likely it was thought to be the best choice, or to be rolled.
    pub(super) prior: f32,
    pub(super) visits: f32,
    pub(super) value: f32,
    /// What the network made of it, before any search.
    pub(super) first_value: f32,
    pub(super) appraisal: AppraisalId,
    first_child: u32,
    children: u16,
    /// The children that have been visited. They come first, and the likeliest of the others follows them.
    tried: u16,
}

impl Node {
    #[inline]
    pub(super) fn untried(action: Action, prior: f32) -> Self {
        Self {
            action,
            kind: NodeKind::Untried,
            prior,
            visits: 0.0,
            value: 0.0,
            first_value: 0.0,
            appraisal: AppraisalId::default(),
            first_child: 0,
            children: 0,
            tried: 0,
        }
    }

    #[inline]
    pub(super) fn children(&self) -> Range<NodeId> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    #[inline]
    pub(super) fn tried_children(&self) -> Range<NodeId> {
        self.first_child as usize..self.first_child as usize + usize::from(self.tried)
    }

    /// For the side whose values `sign` gives.
    #[inline]
    pub(super) fn is_sure_victory(&self, sign: f32) -> bool {
        self.kind == NodeKind::Decided && sign * self.value > 0.0
    }

    #[inline]
    pub(super) fn has_tried_all(&self) -> bool {
        self.tried == self.children
    }
}

/// How a search divides its visits between what looks best and what it knows little of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PuctSettings {
    /// The value of being unexplored, for an action that is thought sure to be the best.
    pub(crate) exploration: f32,
    /// How much worse than the position an untried action is taken to be.
    pub(crate) doubt: f32,
}

pub(super) struct Favourite {
    pub(super) id: NodeId,
    /// How many more visits it has than any other.
    pub(super) lead: f32,
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::untried(Action::Order(Command::Pass), 1.0));
    }

    /// Gives a node a child for each prior. Those of its earlier ones that were tried must be among them, and keep all that is
    /// known of them.
    #[inline]
    pub(super) fn set_children(&mut self, parent: NodeId, priors: &[f32], action_at: impl Fn(usize) -> Action) {
        let first = self.nodes.len();
        for index in 0..priors.len() {
            self.nodes.push(Node::untried(action_at(index), priors[index]));
        }
        let tried = self.nodes[parent].tried_children();
        for earlier in tried.clone() {
            let place = first + earlier - tried.start;
            let earlier = self.nodes[earlier];
            let later = self.nodes[place..].iter().position(|child| child.action == earlier.action);
            self.nodes.swap(place, place + later.expect("a longer list starts with the shorter one"));
            self.nodes[place] = Node { prior: self.nodes[place].prior, ..earlier };
        }
        self.nodes[parent].first_child = first as u32;
        self.nodes[parent].children = (self.nodes.len() - first) as u16;
        self.bring_likeliest_forward(parent);
    }

    /// Gives a node the two outcomes of its roll.
    pub(super) fn set_outcomes(&mut self, parent: NodeId, unlucky_likelihood: f32) {
        let action = self.nodes[parent].action;
        let first = self.nodes.len() as u32;
        self.nodes.extend([unlucky_likelihood, 1.0 - unlucky_likelihood].map(|prior| Node::untried(action, prior)));
        self.nodes[parent] =
            Node { kind: NodeKind::Roll, first_child: first, children: 2, tried: 2, ..self.nodes[parent] };
    }

    #[inline]
    fn bring_likeliest_forward(&mut self, parent: NodeId) {
        let parent = self.nodes[parent];
        let untried = &mut self.nodes[parent.tried_children().end..parent.children().end];
        let mut likeliest = 0;
        let mut best_prior = 0.0;
        for place in 0..untried.len() {
            let child = &untried[place];
            likeliest = std::hint::select_unpredictable(child.prior > best_prior, place, likeliest);
            best_prior = larger(child.prior, best_prior);
        }
        if likeliest > 0 {
            untried.swap(0, likeliest);
        }
    }

    /// The child to visit, by the rule known as PUCT. `sign` turns player 1's values into those of the side to move.
    #[inline]
    pub(super) fn select(&mut self, parent_id: NodeId, sign: f32, puct: PuctSettings) -> NodeId {
        let parent = self.nodes[parent_id];
        let exploration = puct.exploration * parent.visits.sqrt();
        let tried = parent.tried_children();
        let mut best = tried.end;
        let mut best_score = f32::MIN;
        let mut tried_prior = 0.0;
        for id in tried.clone() {
            let child = &self.nodes[id];
            let score = sign * child.value + exploration * child.prior / (1.0 + child.visits);
            best = std::hint::select_unpredictable(score > best_score, id, best);
            best_score = larger(score, best_score);
            tried_prior += child.prior;
        }
        if parent.has_tried_all() {
            return best;
        }
        let guess = sign * parent.value - puct.doubt * tried_prior.sqrt();
        if guess + exploration * self.nodes[tried.end].prior < best_score {
            return best;
        }
        self.nodes[parent_id].tried += 1;
        self.bring_likeliest_forward(parent_id);
        tried.end
    }

    /// The child with the most visits, of a node that has been visited.
    pub(super) fn favourite(&self, parent: NodeId, sign: f32) -> Favourite {
        let tried = self.nodes[parent].tried_children();
        let mut favourite = tried.start;
        let mut second_most = 0.0;
        for id in tried.start + 1..tried.end {
            // Values are within ±1, so they only break ties.
            let rank = |node: &Node| 2.0 * node.visits + sign * node.value;
            let loser = if rank(&self.nodes[id]) > rank(&self.nodes[favourite]) {
                std::mem::replace(&mut favourite, id)
            } else {
                id
            };
            second_most = larger(second_most, self.nodes[loser].visits);
        }
        Favourite { id: favourite, lead: self.nodes[favourite].visits - second_most }
    }

    /// The outcome of a roll that has had less than its share of the visits.
    #[inline]
    pub(super) fn select_outcome(&self, parent: NodeId) -> NodeId {
        let unlucky = self.nodes[parent].children().start;
        let [low, high] = [&self.nodes[unlucky], &self.nodes[unlucky + 1]];
        if low.visits * high.prior <= high.visits * low.prior { unlucky } else { unlucky + 1 }
    }

    /// Counts a visit to a roll, and takes the mean of its outcomes.
    #[inline]
    pub(super) fn update_roll(&mut self, id: NodeId) {
        let outcomes = &self.nodes[self.nodes[id].children()];
        self.nodes[id].value = outcomes.iter().map(|outcome| outcome.prior * outcome.value).sum();
        self.nodes[id].visits += 1.0;
    }

    /// Counts a visit to a node that went on to `visited`, and takes the mean of its children by their visits.
    #[inline]
    pub(super) fn update(&mut self, id: NodeId, visited: NodeId, sign: f32) {
        let node = self.nodes[id];
        let visited = self.nodes[visited];
        self.nodes[id].visits += 1.0;
        if visited.is_sure_victory(sign) {
            self.nodes[id].kind = NodeKind::Decided;
            self.nodes[id].value = DISCOUNT * visited.value;
            return;
        }
        let mut visits = if node.kind == NodeKind::Position { 1.0 } else { 0.0 };
        let mut sum = visits * node.first_value;
        for child in &self.nodes[node.tried_children()] {
            visits += child.visits;
            sum += child.visits * child.value;
        }
        self.nodes[id].value = DISCOUNT * sum / visits;
    }
}
