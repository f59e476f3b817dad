//! What a network is to learn from one searched position.

use std::sync::Arc;

use crate::games::battle::bots::expert::figures::BattleFigures;
use crate::games::battle::bots::expert::findings::{CellFinding, Finding, Findings};
use crate::games::battle::bots::floats::softmax;
use crate::games::battle::engine::Cell;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Lineup, PieceId};
use crate::games::battle::engine::position::Position;

/// What the lessons of one battle share.
pub(super) struct LessonBattle {
    pub(super) lineup: Lineup,
    pub(super) figures: Arc<BattleFigures>,
}

pub(super) struct Lesson {
    pub(super) battle: Arc<LessonBattle>,
    pub(super) position: Position,
    /// For the side to move.
    pub(super) value: f32,
    /// The share that each option should get, in the order that the network lists them.
    pub(super) option_shares: Vec<f32>,
    pub(super) moves: Vec<MoveLesson>,
}

/// Where one piece should move, if it does.
pub(super) struct MoveLesson {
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

impl Lesson {
    /// Its value is the search's, until the rest of the game is known.
    pub(super) fn new(battle: &Arc<LessonBattle>, field: Field<'_>, findings: Findings<'_>) -> Self {
        let options: Vec<Finding> = findings.options().map(|(_, finding)| finding).collect();
        let all_visits: f32 = options.iter().map(|option| option.visits).sum();
        let cells: Vec<CellFinding> = findings.cells(|piece| field.cell(piece)).collect();
        let moves = cells.chunk_by(|a, b| a.piece == b.piece).filter_map(|cells| MoveLesson::new(cells, all_visits));
        Self {
            battle: Arc::clone(battle),
            position: *field.position,
            value: findings.value(),
            option_shares: improved_shares(&options),
            moves: moves.collect(),
        }
    }

    #[inline]
    pub(super) fn field(&self) -> Field<'_> {
        Field { lineup: &self.battle.lineup, position: &self.position }
    }
}

impl MoveLesson {
    /// `None` unless two cells were tried, since only a comparison teaches anything.
    fn new(cells: &[CellFinding], all_visits: f32) -> Option<Self> {
        let findings: Vec<Finding> = cells.iter().map(|cell| cell.finding).collect();
        let visits: f32 = findings.iter().map(|finding| finding.visits).sum();
        findings.iter().filter(|finding| finding.visits > 0.0).nth(1)?;
        let shares = cells.iter().zip(improved_shares(&findings));
        Some(Self {
            piece: cells[0].piece,
            weight: (visits / all_visits).sqrt(),
            cells: shares.map(|(cell, share)| CellShare { cell: cell.cell, penalty: cell.penalty, share }).collect(),
        })
    }
}

/// The network's own shares, moved towards what the search found better than its mean. They are also flattened, so
/// that what was not tried rises until it is. With so few positions, that teaches far more than counting visits.
fn improved_shares(findings: &[Finding]) -> Vec<f32> {
    /// Repeated, this settles where an option that is worse by (1 - kept) / gain has 1/e of the share.
    const LOGIT_KEPT: f32 = 0.65;
    const GAIN: f32 = 30.0;
    let visits: f32 = findings.iter().map(|finding| finding.visits).sum();
    let mean = findings.iter().map(|finding| finding.visits * finding.value).sum::<f32>() / visits;
    let logit = |finding: &Finding| {
        let advantage = if finding.visits > 0.0 { finding.value - mean } else { 0.0 };
        LOGIT_KEPT * finding.logit + GAIN * advantage
    };
    let mut shares: Vec<f32> = findings.iter().map(logit).collect();
    softmax(&mut shares);
    shares
}
