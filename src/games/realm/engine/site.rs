//! A castle or an object in play.

use std::sync::Arc;

use super::army::Army;
use super::hero::{Hero, Origin};
use super::rules::script::Script;
use super::rules::{Object, ObjectId, PublicRules, Revisit, Wares};
use super::world::week_of;
use crate::core::game::Side;
use crate::games::battle::engine::UnitId;

/// What is private to the realm is a secret from the players. `View` tells what each has found out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Site {
    pub(crate) cell: usize,
    /// A castle has none.
    pub(crate) kind: Option<ObjectId>,
    pub(crate) owner: Option<Side>,
    /// Its owner's garrison, or else neutral. It bars the way.
    pub(crate) guard: Army,
    /// An index of `COLOURS`.
    pub(crate) colour: u8,
    /// Whether troops cannot be taken out of its garrison.
    pub(crate) is_locked: bool,
    /// Its kind's script, with whatever the map changes.
    pub(super) script: Arc<Script>,
    /// That script with its chances drawn.
    pub(super) lot: Arc<Script>,
    pub(super) seed: u64,
    pub(super) draws: u64,
    /// Those inside, who fight only when a visitor chooses to. A kind may stand in several stacks.
    pub(super) keepers: Army,
    pub(super) was_kept: bool,
    /// For each lord, whether it knows the lot, and whether it has counted the keepers.
    pub(super) is_seen: [bool; 2],
    pub(super) is_scouted: [bool; 2],
    /// For each lord, the day of its last visit.
    pub(super) visited: [Option<u32>; 2],
    /// The recruits that are left this week.
    pub(super) stock: Vec<(UnitId, i64)>,
    pub(super) yields: Wares,
    pub(super) last_use: Option<u32>,
    /// Lords, their heroes' numbers, and the day.
    pub(super) users: Vec<(Side, u32, u32)>,
    /// A bit for each offer that is gone.
    pub(super) taken: u32,
}

impl Site {
    pub(crate) fn object<'l>(&self, rules: &'l PublicRules) -> Option<&'l Object> {
        self.kind.map(|kind| &rules.objects[kind])
    }

    pub(crate) fn is(&self, rules: &PublicRules, test: impl FnOnce(&Object) -> bool) -> bool {
        self.object(rules).is_some_and(test)
    }

    /// Whether it is not used up for this hero on this day.
    pub(crate) fn is_fresh(&self, rules: &PublicRules, side: Side, hero: &Hero, day: u32) -> bool {
        let Some(kind) = self.kind else { return false };
        let mut own = self.users.iter().filter(|user| user.0 == side);
        match rules.objects[kind].revisit {
            Revisit::Always | Revisit::Vanishes | Revisit::EachOffer => true,
            Revisit::Once => self.last_use.is_none(),
            Revisit::EachHero => own.all(|user| user.1 != hero.number),
            Revisit::EachPlayer => own.next().is_none(),
            Revisit::Daily => own.all(|user| (user.1, user.2) != (hero.number, day)),
            Revisit::Weekly => self.last_use.map(week_of) != Some(week_of(day)),
            Revisit::Battle => !hero.is_blessed_by(Origin::Object(kind)),
        }
    }

    pub(crate) fn is_defended_against(&self, side: Side) -> bool {
        self.owner != Some(side) && !self.guard.is_empty()
    }

    /// Whether a way can only end here, unless it is a barrier that opens. A hero walks past any other site.
    pub(crate) fn bars_way(&self, rules: &PublicRules, side: Side) -> bool {
        match self.object(rules) {
            None => self.owner != Some(side),
            Some(object) => self.is_defended_against(side) || object.revisit == Revisit::Vanishes || object.is_barrier,
        }
    }
}
