//! What a network is to learn from one searched position.

use std::sync::Arc;

use crate::games::battle::bots::expert::lineup_traits::LineupTraits;
use crate::games::battle::bots::expert::search_result::{CellStats, SearchResult, VisitStats};
use crate::games::battle::bots::floats::softmax;
use crate::games::battle::engine::Cell;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Lineup, PieceId};
use crate::games::battle::engine::position::Position;

/// What the samples of one battle share.
pub(super) struct SampleBattle {
    pub(super) lineup: Lineup,
    pub(super) traits: Arc<LineupTraits>,
}

pub(super) struct Sample {
    pub(super) battle: Arc<SampleBattle>,
    pub(super) position: Position,
    /// For the side to move.
    pub(super) value: f32,
    /// The share that each action should get, in the order that the network lists them.
    pub(super) action_shares: Vec<f32>,
    pub(super) moves: Vec<MoveSample>,
}

/// Where one piece should move, if it does.
pub(super) struct MoveSample {
    pub(super) piece: PieceId,
    /// How much it counts: more, the more of the search went to this piece.
    pub(super) weight: f32,
    pub(super) cells: Vec<CellShare>,
}

#[derive(Clone, Copy)]
pub(super) struct CellShare {
    pub(super) cell: Cell,
    pub(super) penalty: f32,
    pub(super) share: f32,
}

impl Sample {
    /// Its value is the search's, until the rest of the game is known.
    pub(super) fn new(battle: &Arc<SampleBattle>, field: Field<'_>, result: SearchResult<'_>) -> Self {
        let actions: Vec<VisitStats> = result.actions().map(|(_, stats)| stats).collect();
        let all_visits: f32 = actions.iter().map(|action| action.visits).sum();
        let cells: Vec<CellStats> = result.cells(|piece| field.cell(piece)).collect();
        let moves = cells.chunk_by(|a, b| a.piece == b.piece).filter_map(|cells| MoveSample::new(cells, all_visits));
        Self {
            battle: Arc::clone(battle),
            position: field.position.clone(),
            value: result.value(),
            action_shares: improved_shares(&actions),
            moves: moves.collect(),
        }
    }

    #[inline]
    pub(super) fn field(&self) -> Field<'_> {
        Field { lineup: &self.battle.lineup, position: &self.position }
    }
}

impl MoveSample {
    /// `None` unless two cells were tried, since only a comparison teaches anything.
    fn new(cells: &[CellStats], all_visits: f32) -> Option<Self> {
        let all_stats: Vec<VisitStats> = cells.iter().map(|cell| cell.stats).collect();
        let visits: f32 = all_stats.iter().map(|stats| stats.visits).sum();
        all_stats.iter().filter(|stats| stats.visits > 0.0).nth(1)?;
        let shares = cells.iter().zip(improved_shares(&all_stats));
        Some(Self {
            piece: cells[0].piece,
            weight: (visits / all_visits).sqrt(),
            cells: shares.map(|(cell, share)| CellShare { cell: cell.cell, penalty: cell.penalty, share }).collect(),
        })
    }
}

/// The network's own shares, moved towards what the search found better than its mean. They are also flattened, so
/// that what was not tried rises until it is. With so few positions, that teaches far more than counting visits.
fn improved_shares(all_stats: &[VisitStats]) -> Vec<f32> {
    /// Repeated, this settles where an action that is worse by (1 - kept) / gain has 1/e of the share.
    const LOGIT_KEPT: f32 = 0.65;
    const GAIN: f32 = 30.0;
    let visits: f32 = all_stats.iter().map(|stats| stats.visits).sum();
    let mean = all_stats.iter().map(|stats| stats.visits * stats.value).sum::<f32>() / visits;
    let logit = |stats: &VisitStats| {
        let advantage = if stats.visits > 0.0 { stats.value - mean } else { 0.0 };
        LOGIT_KEPT * stats.logit + GAIN * advantage
    };
    let mut shares: Vec<f32> = all_stats.iter().map(logit).collect();
    softmax(&mut shares);
    shares
}
