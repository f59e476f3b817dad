//! What one lord has found out from objects, and the keys that they gave it.

use super::intelligence::Intelligence;
use crate::games::realm::engine::map::{CellId, Spot};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Discoveries {
    /// The cell that this week's rumour told of.
    pub(crate) rumour: Option<CellId>,
    /// The last report on the rival that an object gave.
    pub(crate) report: Option<Intelligence>,
    /// A bit for each colour.
    keys: u8,
    /// How many clues to the buried artifact it has.
    pub(crate) clues: u32,
    /// The corners of the area that those clues point to.
    pub(crate) dig_area: Option<[Spot; 2]>,
    /// Whether it has dug in the right place, whether or not the artifact was still there.
    pub(crate) has_dug_there: bool,
}

impl Discoveries {
    pub(crate) fn has_key(&self, colour: u8) -> bool {
        self.keys >> colour & 1 != 0
    }

    pub(super) fn add_key(&mut self, colour: u8) {
        self.keys |= 1 << colour;
    }
}
