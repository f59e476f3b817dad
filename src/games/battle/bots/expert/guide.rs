//! A network at work in one battle: it gives the search the value of a position, and what to try there.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::actions::{ActionList, ListedAction};
use super::appraisal::{Appraisal, Appraiser, FixedParts, ForwardTrace};
use super::destinations::{Destination, Destinations};
use super::lineup_traits::LineupTraits;
use super::network::{Network, TurnSort};
use super::vectors::{InstructionSet, vectorized};
use super::weights::LearnedWeights;
use crate::core::game::Dice;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Lineup, MOST_PIECES, PieceId};

/// The latest so many appraisals are kept. An older one is made again if it is needed.
const KEPT_APPRAISALS: u32 = 512;

/// Names an appraisal for as long as it is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct AppraisalId(u32);

impl AppraisalId {
    #[inline]
    fn place(self) -> usize {
        (self.0 % KEPT_APPRAISALS) as usize
    }
}

pub(super) struct Guide {
    instructions: InstructionSet,
    network: Arc<Network>,
    traits: Arc<LineupTraits>,
    fixed_parts: Box<[FixedParts; MOST_PIECES]>,
    appraisals: Vec<Appraisal>,
    next: AppraisalId,
    trace: Box<ForwardTrace>,
    actions: Box<ActionList>,
    destinations: Box<Destinations>,
}

/// The empty lists of guides whose battles are over. The allocator reuses large aligned blocks so badly that a long
/// experiment would otherwise grow by tens of kilobytes with each game.
fn spare_appraisals() -> MutexGuard<'static, Vec<Vec<Appraisal>>> {
    static SPARE: Mutex<Vec<Vec<Appraisal>>> = Mutex::new(Vec::new());
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Guide {
    fn drop(&mut self) {
        self.appraisals.clear();
        spare_appraisals().push(std::mem::take(&mut self.appraisals));
    }
}

impl Guide {
    pub(super) fn new(weights: &LearnedWeights, lineup: &Lineup, instructions: InstructionSet) -> Self {
        let network = Arc::clone(weights.network(TurnSort::of(&lineup.settings)));
        let traits = Arc::new(LineupTraits::new(lineup));
        let mut fixed_parts = Box::<[FixedParts; MOST_PIECES]>::default();
        for (number, parts) in (0..lineup.fighters.len() as u8).zip(fixed_parts.iter_mut()) {
            for (role, part) in parts.iter_mut().enumerate() {
                *part = vectorized!(instructions, simd => network.fixed_part(simd, &traits, number.into(), role));
            }
        }
        Self {
            instructions,
            network,
            traits,
            fixed_parts,
            appraisals: spare_appraisals().pop().unwrap_or_default(),
            next: AppraisalId::default(),
            trace: Box::default(),
            actions: Box::default(),
            destinations: Box::default(),
        }
    }

    pub(super) fn traits(&self) -> &Arc<LineupTraits> {
        &self.traits
    }

    /// Forgets all appraisals, so that their numbers never run out.
    pub(super) fn forget(&mut self) {
        self.next = AppraisalId::default();
    }

    /// The value of an undecided position for the side to move. `id` comes to name the appraisal.
    pub(super) fn value(&mut self, field: Field<'_>, id: &mut AppraisalId) -> f32 {
        *id = self.next;
        self.next.0 += 1;
        let appraiser = Appraiser { network: &self.network, traits: &self.traits, fixed_parts: &self.fixed_parts };
        if id.place() == self.appraisals.len() {
            self.appraisals.push(Appraisal::default());
        }
        let appraisal = &mut self.appraisals[id.place()];
        vectorized!(self.instructions, simd => appraiser.appraise(simd, field, appraisal, &mut self.trace))
    }

    /// The place of a position's appraisal, which is made again if it is no longer kept.
    fn recall(&mut self, field: Field<'_>, id: &mut AppraisalId) -> usize {
        if self.next.0 - id.0 > KEPT_APPRAISALS {
            self.value(field, id);
        }
        id.place()
    }

    /// The actions of an appraised position. `logits` gets one for each.
    pub(super) fn actions(&mut self, field: Field<'_>, id: &mut AppraisalId, logits: &mut Vec<f32>) -> &[ListedAction] {
        let place = self.recall(field, id);
        let appraisal = &self.appraisals[place];
        self.actions.relist(field, &self.traits, &appraisal.readings);
        vectorized!(self.instructions, simd => self.actions.rate(simd, &self.network, appraisal, logits));
        &self.actions.list
    }

    /// Scores a piece's cells in an appraised position, and returns how many there are.
    pub(super) fn score_cells(&mut self, field: Field<'_>, id: &mut AppraisalId, piece: PieceId) -> usize {
        let place = self.recall(field, id);
        let Self { instructions, network, traits, appraisals, destinations, .. } = self;
        vectorized!(*instructions, simd => destinations.score(simd, field, network, traits, &appraisals[place], piece));
        destinations.count()
    }

    pub(super) fn shake_cells(&mut self, most: f32, dice: &mut Dice) {
        self.destinations.shake(most, dice);
    }

    /// Replaces `picked` with the first `count` of the cells that were scored last.
    pub(super) fn pick_cells(&mut self, count: usize, picked: &mut Vec<Destination>) {
        picked.clear();
        vectorized!(self.instructions, simd => for _ in 0..count {
            picked.push(self.destinations.pick(simd));
        });
    }
}
