//! Wounds and healing, and what follows a piece's fall.

use super::{Chance, Resolver};
use crate::core::game::{Outcome, Reason, Side};
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::clash::{Clash, Manner, WoundSize};
use crate::games::battle::engine::language::vocabulary::Figure;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cause, Event};

pub(super) fn share(amount: i64, percent: u16) -> i64 {
    amount * i64::from(percent) / 100
}

/// A fallen stack whose death blast has yet to go off.
#[derive(Clone, Copy, Default)]
pub(super) struct PendingBlast {
    piece: u8,
    /// Before the fatal wound.
    count: u32,
}

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    pub(super) fn wound_all(&mut self, cells: CellSet, amount: i64, cause: Cause, by: PieceId) {
        for cell in cells.cells() {
            self.wound(self.position.occupant(cell), amount, cause, by);
        }
    }

    #[inline(never)]
    pub(super) fn wound(&mut self, id: PieceId, amount: i64, cause: Cause, by: PieceId) {
        self.wound_in(&Clash::new(by, id, Manner::Indirect), amount, cause);
    }

    /// A wound from a spell or a clause, which the defender's `damage_taken` bears on.
    #[inline]
    pub(super) fn damage_in(&mut self, clash: &Clash<'_>, amount: i64, cause: Cause) {
        if EXTRAS {
            self.wound_in(clash, self.field().figure_in(clash, clash.defender, Figure::DamageTaken, amount), cause);
        } else {
            self.wound(clash.defender, amount, cause, clash.attacker);
        }
    }

    #[inline(always)]
    pub(super) fn wound_in(&mut self, clash: &Clash<'_>, amount: i64, cause: Cause) -> WoundSize {
        let id = clash.defender;
        let wound = self.take_health(id, amount, cause, clash.attacker);
        if EXTRAS && wound.lost > 0 {
            if self.is_alive(id) {
                self.react_to_wound(clash, wound);
            } else {
                self.note_death(id, clash.attacker, wound);
            }
        }
        wound
    }

    #[inline(always)]
    fn take_health(&mut self, id: PieceId, amount: i64, cause: Cause, by: PieceId) -> WoundSize {
        let fighter = &self.lineup.fighters[id];
        let before = &self.position.pieces[id];
        let is_shielded = before.shield > 0 && !matches!(cause, Cause::Backlash | Cause::Poison);
        if amount == 0 || is_shielded || (EXTRAS && before.count == 0) {
            return WoundSize::default();
        }
        let count_before = before.count;
        let lost = amount.min(before.health);
        let mut health = before.health - lost;
        let mut count = fighter.count_at(health);
        let killed = count_before - count;
        self.emit(Event::Wounded { piece: self.piece(id), by: self.piece(by), cause, amount, lost, killed });
        if fighter.abilities.resurrect && killed > 0 {
            let returned = self.chance.resurrected(killed);
            count += returned;
            health += i64::from(returned) * fighter.stats.health;
            self.emit(Event::Resurrected { piece: self.piece(id), count: returned });
        }
        self.position.pieces[id].health = health;
        self.position.pieces[id].count = count;
        self.position.last_wound_round = self.position.turn.round;
        if count == 0 {
            self.position.lift(id, fighter.side);
            self.position.alive.remove(id);
            self.position.afflicted.remove(id);
            self.emit(Event::Fell { piece: self.piece(id) });
            if fighter.abilities.death_blast.is_some() && !(EXTRAS && self.reactions.fallen.contains(id)) {
                self.blasts.get_or_insert_default()[self.blasts_waiting] =
                    PendingBlast { piece: id.number(), count: count_before };
                self.blasts_waiting += 1;
            }
        }
        WoundSize { dealt: amount, lost, killed }
    }

    pub(super) fn heal(&mut self, id: PieceId, amount: i64, by: PieceId) {
        let restored = amount.min(self.field().missing_health(id));
        let state = &mut self.position.pieces[id];
        let count_before = state.count;
        state.health += restored;
        state.count = self.lineup.fighters[id].count_at(state.health);
        let raised = state.count - count_before;
        self.emit(Event::Healed { piece: self.piece(id), by: self.piece(by), restored, raised });
    }

    /// Sets off the waiting blasts and the reactions to deaths, and ends the battle if a side has no stack left.
    #[inline]
    pub(super) fn settle_deaths(&mut self) {
        if self.blasts_waiting > 0 {
            self.set_off_blasts();
        }
        if EXTRAS {
            self.react_to_deaths();
        }
        let has_army = |side| !(self.field().living(side) & self.lineup.stacks).is_empty();
        let winner = match (has_army(Side::One), has_army(Side::Two)) {
            (true, true) => return,
            (true, false) => Some(Side::One),
            (false, true) => Some(Side::Two),
            (false, false) => None,
        };
        self.position.outcome = Some(Outcome { winner, reason: Reason::Annihilation });
    }

    /// A blast may fell a stack that blasts in its turn. Each blasts only once, so this ends.
    pub(super) fn set_off_blasts(&mut self) {
        let mut next = 0;
        while next < self.blasts_waiting {
            let blast = self.blasts.get_or_insert_default()[next];
            let id = PieceId::from(blast.piece);
            let piece = self.piece(id);
            let fighter = &self.lineup.fighters[id];
            let amount = share(
                self.lineup.force_of_each(id) * i64::from(blast.count),
                fighter.abilities.death_blast.unwrap_or(0),
            );
            self.emit(Event::Blast { piece, amount });
            let enemies = self.position.occupied[piece.side.other()];
            self.wound_all(enemies & self.field().near(piece.cell, 1), amount, Cause::Blast, id);
            next += 1;
        }
        self.blasts_waiting = 0;
    }
}
