//! Giving and taking away what lasts for some turns: the built-in conditions, and statuses.

use super::{Chance, Resolver};
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::position::PieceState;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::{Condition, Event, HeldStatus, StatusId};

impl PieceState {
    /// Its conditions that `do = "remove"` with this tag would lift.
    pub(super) fn conditions_answering_to(&self, tag: TagKey) -> impl Iterator<Item = Condition> + use<> {
        let conditions = [
            (Condition::Frozen, self.frozen, TagKey::FREEZE),
            (Condition::Stunned, self.stunned, TagKey::STUN),
            (Condition::Shielded, self.shield, TagKey::SHIELD),
            (Condition::Poisoned(self.poison), self.poison_turns, TagKey::POISON),
        ];
        conditions.into_iter().filter_map(move |(condition, turns, own_tag)| {
            let tags = [own_tag, TagKey::ALL, TagKey::of_harm(condition != Condition::Shielded)];
            (turns > 0 && tags.contains(&tag)).then_some(condition)
        })
    }

    #[inline]
    fn set_condition(&mut self, condition: Condition, turns: u32) {
        match condition {
            Condition::Frozen => self.frozen = turns,
            Condition::Stunned => self.stunned = turns,
            Condition::Shielded => self.shield = turns,
            Condition::Poisoned(amount) => {
                self.poison = if turns > 0 { amount } else { 0 };
                self.poison_turns = turns;
            }
        }
    }
}

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    pub(super) fn afflict(&mut self, id: PieceId, condition: Condition, turns: u32) {
        let is_counted_at_turn_end = matches!(condition, Condition::Frozen | Condition::Stunned);
        let stored = if is_counted_at_turn_end { self.turns_to_store(id, turns) } else { turns };
        self.position.pieces[id].set_condition(condition, stored);
        self.position.afflicted.insert(id);
        self.emit(Event::Afflicted { piece: self.piece(id), condition, turns });
    }

    /// A poison of 0 leaves an earlier one at work.
    #[inline]
    pub(super) fn poison(&mut self, id: PieceId, amount: i64, turns: u32, by: PieceId) {
        if amount > 0 {
            self.position.pieces[id].poisoner = by.number();
            self.afflict(id, Condition::Poisoned(amount), turns);
        }
    }

    /// Call it when a condition may have ended.
    #[inline]
    pub(super) fn note_conditions(&mut self, id: PieceId) {
        if !self.position.pieces[id].has_condition() {
            self.position.afflicted.remove(id);
        }
    }

    /// What a piece gets in the course of its own turn lasts for its `turns` next ones, so this one is added.
    fn turns_to_store(&self, id: PieceId, turns: u32) -> u32 {
        let is_own_turn = || match self.position.active() {
            Some(active) => active == id,
            None => self.field().side(id) == self.position.turn.side,
        };
        if EXTRAS && !self.reactions.is_before_turn && is_own_turn() { turns + 1 } else { turns }
    }

    pub(super) fn give_status(&mut self, id: PieceId, status: StatusId, amount: i64, turns: Option<u32>, by: PieceId) {
        let accumulates = self.lineup.rules.definitions().status(status).accumulates;
        let earlier = self.position.extras[id].statuses.find(status).filter(|_| accumulates);
        let strength = amount.saturating_add(earlier.map_or(0, HeldStatus::strength)).clamp(-MOST_GOLD, MOST_GOLD);
        let held = HeldStatus::new(status, by, turns.map(|turns| self.turns_to_store(id, turns)), strength as i32);
        if let Some(ousted) = self.position.extras[id].statuses.put(held) {
            self.emit(Event::StatusLost { piece: self.piece(id), status: ousted.status() });
        }
        self.position.refresh_hooks(self.lineup, id);
        self.emit(Event::StatusGained { piece: self.piece(id), status, strength, turns });
    }

    /// Removes the statuses and the conditions that answer to a tag.
    pub(super) fn dispel(&mut self, id: PieceId, tag: TagKey) {
        let definitions = self.lineup.rules.definitions();
        self.remove_statuses(id, |held| definitions.status(held.status()).is_removed_by(tag));
        for condition in self.position.pieces[id].conditions_answering_to(tag) {
            self.position.pieces[id].set_condition(condition, 0);
            self.note_conditions(id);
            self.emit(Event::ConditionLifted { piece: self.piece(id), condition });
        }
    }

    #[inline]
    pub(super) fn remove_statuses(&mut self, id: PieceId, mut is_to_go: impl FnMut(&mut HeldStatus) -> bool) {
        if self.position.statuses(id).is_empty() || !self.is_alive(id) {
            return;
        }
        let piece = self.piece(id);
        self.position.extras[id].statuses.retain(|held| {
            let goes = is_to_go(held);
            if goes {
                (self.on_event)(Event::StatusLost { piece, status: held.status() });
            }
            !goes
        });
        self.position.refresh_hooks(self.lineup, id);
    }

    /// For a piece that comes onto the board.
    pub(super) fn clear_conditions_and_statuses(&mut self, id: PieceId) {
        let state = &mut self.position.pieces[id];
        *state = PieceState { mana: state.mana, ..PieceState::default() };
        self.position.extras[id].statuses = Default::default();
        self.position.round_state.defending.remove(id);
        self.position.refresh_hooks(self.lineup, id);
    }
}
