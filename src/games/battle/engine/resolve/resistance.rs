//! Whether a piece resists a spell, a reaction or poison.

use super::{Chance, Resolver};
use crate::games::battle::engine::Event;
use crate::games::battle::engine::clash::Clash;
use crate::games::battle::engine::language::vocabulary::Figure;
use crate::games::battle::engine::lineup::PieceSet;

/// A partial resistance is rolled once for each target, however many clauses act on that.
#[derive(Default)]
pub(super) struct ResistanceRolls {
    rolled: PieceSet,
    resisting: PieceSet,
}

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    /// What is sure either way leaves the dice alone.
    pub(super) fn comes_about(&mut self, percent: i64) -> bool {
        percent >= 100 || (percent > 0 && self.chance.succeeds(percent as u16))
    }

    /// Whether the defender's resistance keeps off a built-in spell or poison.
    #[inline]
    pub(super) fn resists(&mut self, clash: &Clash<'_>) -> bool {
        EXTRAS && self.resists_once(clash, &mut ResistanceRolls::default())
    }

    pub(super) fn resists_once(&mut self, clash: &Clash<'_>, rolls: &mut ResistanceRolls) -> bool {
        let id = clash.defender;
        let percent = self.field().figure_in(clash, id, Figure::Resistance, 0);
        let has_resisted = rolls.resisting.contains(id);
        let is_partial = (1..100).contains(&percent);
        let resists = if is_partial && rolls.rolled.contains(id) { has_resisted } else { self.comes_about(percent) };
        rolls.rolled.insert_if(id, is_partial);
        if resists && !has_resisted {
            rolls.resisting.insert(id);
            self.emit(Event::Resisted { piece: self.piece(id), by: self.piece(clash.attacker) });
        }
        resists
    }
}
