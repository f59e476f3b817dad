//! What one lord has found out from objects, and the keys that they gave it.

use super::intelligence::Intelligence;
use super::state::Objects;
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::{CellId, MapState, Spot};
use crate::games::realm::engine::rules::COLOURS;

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

    pub(crate) fn key_colours(&self) -> Vec<&'static str> {
        (0..).zip(COLOURS).filter(|&(colour, _)| self.has_key(colour)).map(|(_, name)| name).collect()
    }

    pub(super) fn add_key(&mut self, colour: u8) {
        self.keys |= 1 << colour;
    }
}

impl Objects {
    /// Shows a lord an object that it has not found. Every tavern tells the same rumour all week.
    pub(crate) fn tell_rumour(&mut self, map: &mut MapState, side: Side, dice: &mut Dice, on_event: OnEvent<'_>) {
        if self.discoveries[side].rumour.is_none() {
            let unfound = self.sites().filter(|site| !site.is_castle() && !map.fog[side].is_explored(site.cell));
            let cells: Vec<CellId> = unfound.map(|site| site.cell).collect();
            self.discoveries[side].rumour = dice.pick(&cells).copied();
        }
        if let Some(cell) = self.discoveries[side].rumour
            && let Some(object) = self.site(cell).and_then(|site| site.kind)
        {
            map.reveal(side, cell, 1);
            on_event(Event::Rumoured { side, object, at: map.grid.spot(cell) });
        }
    }
}
