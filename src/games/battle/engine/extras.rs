//! What a position holds besides the basics, in a battle with optional rules or defined abilities.

use super::language::MOST_COUNTED_REACTIONS;
use super::language::vocabulary::Hooks;
use super::lineup::{Fighter, Lineup, PieceId, PieceSet};
use super::position::Position;
use super::{Cell, StatusId};

/// A piece has at most so many at once.
pub(crate) const MOST_STATUSES: usize = 6;
/// No battle has so many rounds.
const WHOLE_BATTLE: u16 = u16::MAX;

/// A status that a piece has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeldStatus {
    status: u8,
    giver: u8,
    turns: u16,
    strength: i32,
}

impl HeldStatus {
    pub(super) fn new(status: StatusId, giver: PieceId, turns: Option<u32>, strength: i32) -> Self {
        let turns = turns.and_then(|turns| turns.try_into().ok()).unwrap_or(WHOLE_BATTLE);
        Self { status: status.0 as u8, giver: giver.number(), turns, strength }
    }

    /// Which status it is.
    #[inline]
    pub fn status(self) -> StatusId {
        StatusId(self.status.into())
    }

    /// How many more of its holder's turns it lasts, unless it lasts for the whole battle.
    pub fn turns(self) -> Option<u32> {
        (self.turns != WHOLE_BATTLE).then_some(self.turns.into())
    }

    /// The amount that it was applied with.
    #[inline]
    pub fn strength(self) -> i64 {
        self.strength.into()
    }

    pub(super) fn giver(self) -> PieceId {
        self.giver.into()
    }

    /// Counts one turn, and says whether it has any left.
    pub(super) fn outlasts_turn(&mut self) -> bool {
        if self.turns != WHOLE_BATTLE {
            self.turns -= 1;
        }
        self.turns > 0
    }
}

/// One piece's statuses, oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statuses {
    slots: [HeldStatus; MOST_STATUSES],
    count: u8,
}

impl Statuses {
    #[inline]
    pub(crate) fn as_slice(&self) -> &[HeldStatus] {
        &self.slots[..self.count.into()]
    }

    pub(crate) fn find(&self, status: StatusId) -> Option<HeldStatus> {
        self.as_slice().iter().copied().find(|held| held.status() == status)
    }

    /// It replaces one of the same status. With no room left, the one nearest its end gives way, and is returned.
    pub(super) fn put(&mut self, new: HeldStatus) -> Option<HeldStatus> {
        self.retain(|held| held.status != new.status);
        let is_full = usize::from(self.count) == MOST_STATUSES;
        let ousted = self.slots.into_iter().min_by_key(|held| held.turns).filter(|_| is_full);
        self.retain(|held| Some(*held) != ousted);
        self.push(new);
        ousted
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(&mut HeldStatus) -> bool) {
        for mut held in std::mem::take(self).as_slice().iter().copied() {
            if keep(&mut held) {
                self.push(held);
            }
        }
    }

    fn push(&mut self, held: HeldStatus) {
        self.slots[usize::from(self.count)] = held;
        self.count += 1;
    }
}

/// What changes about one piece, besides its [`PieceState`](super::position::PieceState).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    pub(crate) statuses: Statuses,
    /// Its fighter's, and its statuses'.
    pub(crate) hooks: Hooks,
    /// How often each of its reactions with `uses` has happened.
    pub(crate) uses: [u16; MOST_COUNTED_REACTIONS],
    /// Those that it has left, if there is a limit.
    pub(crate) shots: Option<u32>,
    /// The most creatures that it has had, which is as far as healing goes.
    pub(crate) full_count: u32,
    /// Those made in this round.
    pub(crate) retaliations: u32,
    /// Those taken in this turn.
    pub(crate) steps: u8,
    /// Where it stood before them.
    pub(crate) origin: Cell,
}

impl Extras {
    pub(super) fn at_start(fighter: &Fighter) -> Self {
        Self { hooks: fighter.hooks, shots: fighter.stats.shots, full_count: fighter.first_count, ..Self::default() }
    }
}

/// How far the round has got, beyond what its [`Turn`](super::position::Turn) says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RoundState {
    /// Under turns by speed, the number of the piece whose turn it is.
    pub(super) active: Option<u8>,
    /// Those that have put off their turn, and have not had it yet.
    pub(crate) waiting: PieceSet,
    /// Those that have put it off in this round.
    pub(crate) waited: PieceSet,
    pub(crate) defending: PieceSet,
    /// Those that have an extra turn to come, and those that were given one in this round.
    pub(super) owed_extra_turn: PieceSet,
    pub(super) given_extra_turn: PieceSet,
}

impl Position {
    /// Call it whenever a piece's statuses have changed.
    pub(super) fn refresh_hooks(&mut self, lineup: &Lineup, id: PieceId) {
        let definitions = lineup.rules.definitions();
        let of_statuses = self.statuses(id).iter().map(|held| definitions.status(held.status()).definition.hooks);
        self.extras[id].hooks = of_statuses.fold(lineup.fighters[id].hooks, Hooks::with);
    }

    /// A position with nobody on the board, in which the pieces have their figures as the battle finds them.
    pub(crate) fn before_placement(lineup: &Lineup) -> Self {
        let mut position = Self::empty();
        position.extras = lineup.fighters.iter().map(Extras::at_start).collect();
        position
    }

    /// Its callers are compiled to be quickest without.
    #[inline(always)]
    pub(crate) fn has_extras(&self) -> bool {
        if self.extras.is_empty() {
            return false;
        }
        std::hint::cold_path();
        true
    }

    /// Under turns by speed, the piece whose turn it is.
    #[inline]
    pub(crate) fn active(&self) -> Option<PieceId> {
        self.round_state.active.map(PieceId::from)
    }

    #[inline]
    pub(crate) fn hooks(&self, id: PieceId) -> Hooks {
        self.extras.get(id.index()).map_or(Hooks::default(), |extras| extras.hooks)
    }

    #[inline]
    pub(crate) fn statuses(&self, id: PieceId) -> &[HeldStatus] {
        self.extras.get(id.index()).map_or(&[], |extras| extras.statuses.as_slice())
    }

    #[inline]
    pub(crate) fn shots(&self, id: PieceId) -> Option<u32> {
        self.extras.get(id.index())?.shots
    }
}
