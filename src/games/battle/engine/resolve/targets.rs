//! Which pieces a reaction acts on, and in what order.

use super::{Chance, Resolver};
use crate::games::battle::engine::Event;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::evaluate::Scope;
use crate::games::battle::engine::language::vocabulary::{Pick, TargetGroup};
use crate::games::battle::engine::language::{Reaction, Targets};
use crate::games::battle::engine::lineup::{PieceId, PieceSet};

impl Field<'_> {
    /// The pieces that a reaction could act on, however far away.
    pub(super) fn candidates(self, reaction: &Reaction, scope: &Scope<'_>) -> PieceSet {
        let Targets { whom, test, .. } = &reaction.targets;
        let mut pieces = match whom {
            TargetGroup::Other => PieceSet::only(scope.other),
            TargetGroup::Giver => PieceSet::only(scope.giver),
            TargetGroup::Behind => {
                let line = self.lineup.settings.grid.behind(self.cell(scope.other), self.cell(scope.owner));
                (line & self.position.all_occupied()).cells().map(|cell| self.position.occupant(cell)).collect()
            }
            _ => self.lineup.group(*whom, scope.owner),
        };
        if matches!(whom, TargetGroup::All | TargetGroup::Behind)
            && reaction.operation.wounds()
            && !self.lineup.settings.friendly_fire
        {
            pieces = pieces - self.lineup.sides[self.side(scope.owner)];
        }
        let may_be_fallen =
            reaction.operation.suits_the_fallen() && matches!(whom, TargetGroup::Itself | TargetGroup::Other);
        if !may_be_fallen {
            pieces = pieces & self.position.alive;
        }
        pieces.filter(|&target| self.holds(test.as_ref(), &Scope { target, ..*scope })).collect()
    }
}

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    /// The next target. Ties go by reading order.
    pub(super) fn pick(&mut self, pick: Option<Pick>, mut choices: PieceSet, centre: PieceId) -> Option<PieceId> {
        let others = (choices.count() as u32).checked_sub(1)?;
        if others == 0 {
            return choices.next();
        }
        if pick == Some(Pick::Random) {
            return choices.nth(self.chance.roll_times(others, 1) as usize);
        }
        let field = self.field();
        let rank = |id: PieceId| match pick {
            Some(Pick::Nearest | Pick::Chain) => field.distance(centre, id).into(),
            Some(Pick::Weakest) => field.position.pieces[id].health,
            Some(Pick::Strongest) => -field.position.pieces[id].health,
            Some(Pick::MostHurt) => -field.missing_health(id),
            Some(Pick::Random) | None => 0,
        };
        choices.min_by_key(|&id| (rank(id), field.cell(id)))
    }
}
