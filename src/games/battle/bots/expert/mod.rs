//! The tactician that has learned the game: a tree search, led by a small network that values positions and says what
//! to try in them. `docs/experts.md` describes it.

// Without link-time optimisation, `zip` and an array's `into_iter` stay calls, which doubles an appraisal's time.
#![allow(clippy::needless_range_loop)]

pub(crate) mod actions;
pub(crate) mod appraisal;
pub(crate) mod cell_inputs;
mod destinations;
mod guide;
pub(crate) mod layer;
pub(crate) mod lineup_traits;
pub(crate) mod network;
pub(crate) mod optional_inputs;
pub(crate) mod outcome;
pub(crate) mod piece_inputs;
pub(crate) mod piece_readings;
pub(crate) mod play_out;
pub(crate) mod position_inputs;
pub(crate) mod row_slant;
pub(crate) mod search_result;
mod settings;
mod spell_book;
#[cfg(test)]
mod tests;
mod tree;
mod tree_search;
pub(crate) mod vectors;
pub(crate) mod weights;

use std::sync::Arc;

use self::guide::Guide;
use self::lineup_traits::LineupTraits;
use self::outcome::sign_of;
use self::search_result::SearchResult;
pub(crate) use self::settings::{ExpertSettings, NODES};
use self::tree_search::{SearchMemory, TreeSearch};
use super::Tactician;
use crate::core::game::Dice;
use crate::games::battle::engine::Command;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::Lineup;

pub(crate) struct ExpertTactician {
    settings: ExpertSettings,
    /// Made at the first order, when the lineup is known.
    memory: Option<Box<SearchMemory>>,
    nodes: u64,
}

impl ExpertTactician {
    pub(crate) fn new(settings: ExpertSettings) -> Self {
        Self { settings, memory: None, nodes: 0 }
    }

    fn memory(&mut self, lineup: &Lineup) -> &mut SearchMemory {
        let ExpertSettings { weights, instructions, .. } = &self.settings;
        self.memory.get_or_insert_with(|| Box::new(SearchMemory::new(Guide::new(weights, lineup, *instructions))))
    }

    pub(crate) fn traits(&mut self, lineup: &Lineup) -> Arc<LineupTraits> {
        Arc::clone(self.memory(lineup).guide.traits())
    }

    /// Searches a position for whichever side is to move.
    pub(crate) fn search(&mut self, field: Field<'_>, dice: &mut Dice) -> SearchResult<'_> {
        let settings = self.settings.search;
        self.nodes += u64::from(TreeSearch::run(field, settings, self.memory(field.lineup), dice));
        SearchResult { memory: self.memory(field.lineup), sign: sign_of(field.position.turn.side) }
    }
}

impl Tactician for ExpertTactician {
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        self.search(field, dice).best_order()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
