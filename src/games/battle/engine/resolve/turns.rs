//! The flow of turns and rounds, by sides or by speed.

use super::{Chance, Resolver};
use crate::core::game::{Outcome, Reason, Side};
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::clash::{Clash, Manner};
use crate::games::battle::engine::extras::RoundState;
use crate::games::battle::engine::language::evaluate::Scope;
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::language::vocabulary::Trigger;
use crate::games::battle::engine::lineup::{PieceId, PieceSet};
use crate::games::battle::engine::position::Turn;
use crate::games::battle::engine::{Cause, Command, Event, Sway, TurnRule};

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    pub(super) fn is_over(&self) -> bool {
        self.position.outcome.is_some()
    }

    pub(super) fn goes_by_speed(&self) -> bool {
        EXTRAS && self.lineup.settings.turns == TurnRule::Speed
    }

    pub(super) fn open_battle(&mut self) {
        self.reactions.is_before_turn = true;
        self.trigger_each(Trigger::BattleStart, self.position.alive);
        if self.is_over() {
            return;
        }
        if self.goes_by_speed() {
            // As if player 2 had just ended a round 0, so that the first tie goes to player 1.
            self.position.turn.side = Side::Two;
            self.begin_next_round();
            self.pass_to_next_piece();
        } else {
            self.begin_turn_of_side(Side::One, 1);
        }
    }

    #[inline]
    pub(super) fn end_turn(&mut self) {
        if self.goes_by_speed() {
            return self.pass_to_next_piece();
        }
        let Turn { side, round, .. } = self.position.turn;
        self.close_turn(self.lineup.sides[side]);
        self.wear_down_shields(self.lineup.sides[side.other()]);
        if EXTRAS && self.is_over() {
            return;
        }
        if round == self.lineup.settings.max_rounds && side == Side::Two {
            self.judge_by_worth();
        } else {
            self.begin_turn_of_side(side.other(), if side == Side::Two { round + 1 } else { round });
        }
    }

    #[inline]
    fn begin_turn_of_side(&mut self, side: Side, round: u32) {
        self.position.turn = Turn::new(side, round, self.lineup.settings.orders_in(side, round));
        self.emit(Event::TurnBegan { side, round, piece: None });
        if EXTRAS && side == Side::One {
            self.open_round();
        }
        self.open_turn(self.lineup.sides[side]);
        if !self.is_over() {
            self.regain_mana(side);
            self.test_morale();
        }
    }

    /// Goes on to the next piece that can take an order. The round limit ends the loop.
    fn pass_to_next_piece(&mut self) {
        while !self.is_over() {
            if let Some(active) = self.position.active()
                && !self.position.round_state.waiting.contains(active)
            {
                self.position.turn.acted.insert(active);
                self.close_turn(PieceSet::only(active));
            }
            self.position.round_state.active = None;
            if self.is_over() {
                return;
            }
            match self.take_next_piece() {
                Some(next) => self.begin_turn_of_piece(next),
                None => self.begin_next_round(),
            }
            if self.position.active().is_some() && !self.field().ready().is_empty() {
                return;
            }
        }
    }

    fn take_next_piece(&mut self) -> Option<PieceId> {
        let position = &mut *self.position;
        if let Some(id) = (position.round_state.owed_extra_turn & position.turn.acted & position.alive).next() {
            position.round_state.owed_extra_turn.remove(id);
            position.turn.acted.remove(id);
            return Some(id);
        }
        self.field().next_to_act(self.position.alive - self.position.turn.acted, self.position.turn.side)
    }

    fn begin_next_round(&mut self) {
        let Turn { side, round, .. } = self.position.turn;
        if round == self.lineup.settings.max_rounds {
            return self.judge_by_worth();
        }
        self.position.turn = Turn::new(side, round + 1, 0);
        Side::BOTH.into_iter().for_each(|side| self.regain_mana(side));
        self.open_round();
    }

    fn begin_turn_of_piece(&mut self, id: PieceId) {
        let Turn { round, acted, .. } = self.position.turn;
        let side = self.field().side(id);
        self.position.turn = Turn { acted, ..Turn::new(side, round, self.lineup.settings.orders_in_a_row()) };
        self.position.round_state.active = Some(id.number());
        self.emit(Event::TurnBegan { side, round, piece: Some(self.piece(id)) });
        if self.position.round_state.waiting.contains(id) {
            // Its turn began before it waited.
            return self.position.round_state.waiting.remove(id);
        }
        self.position.round_state.defending.remove(id);
        self.wear_down_shields(PieceSet::only(id));
        self.open_turn(PieceSet::only(id));
        if !self.is_over() {
            self.test_morale();
        }
    }

    fn open_round(&mut self) {
        let RoundState { defending, owed_extra_turn, .. } = self.position.round_state;
        // An extra turn that could not be taken yet is this round's.
        let owed_extra_turn = owed_extra_turn & self.position.alive;
        self.position.round_state =
            RoundState { defending, owed_extra_turn, given_extra_turn: owed_extra_turn, ..RoundState::default() };
        self.reactions.is_before_turn = true;
        self.position.extras.iter_mut().for_each(|extras| extras.retaliations = 0);
        self.trigger_each(Trigger::RoundStart, self.position.alive);
    }

    #[inline]
    fn open_turn(&mut self, pieces: PieceSet) {
        self.reactions.is_before_turn = true;
        let afflicted = self.position.afflicted & pieces;
        if !afflicted.is_empty() && !self.is_over() {
            self.suffer_poison(afflicted);
        }
        self.trigger_each(Trigger::TurnStart, pieces);
    }

    #[inline]
    fn close_turn(&mut self, pieces: PieceSet) {
        self.reactions.is_before_turn = false;
        self.trigger_each(Trigger::TurnEnd, pieces);
        for id in self.position.afflicted & pieces {
            let state = &mut self.position.pieces[id];
            state.frozen = state.frozen.saturating_sub(1);
            state.stunned = state.stunned.saturating_sub(1);
            self.note_conditions(id);
        }
        if EXTRAS {
            for id in pieces {
                self.position.extras[id].steps = 0;
                self.remove_statuses(id, |held| !held.outlasts_turn());
            }
        }
    }

    #[inline]
    fn wear_down_shields(&mut self, pieces: PieceSet) {
        for id in self.position.afflicted & pieces {
            self.position.pieces[id].shield = self.position.pieces[id].shield.saturating_sub(1);
            self.note_conditions(id);
        }
    }

    #[inline]
    fn regain_mana(&mut self, side: Side) {
        if let Some(caster) = self.field().caster(side) {
            self.position.mana[side] = (self.position.mana[side] + caster.mana_regen).min(caster.full_mana);
        }
    }

    #[inline]
    fn test_morale(&mut self) {
        if EXTRAS || !self.lineup.low_morale.is_empty() {
            for id in self.field().ready() {
                if self.is_swayed(id, Sway::LostTurn, self.sway_chances(id).lost_turn) {
                    self.position.turn.acted.insert(id);
                }
            }
        }
    }

    pub(super) fn wait(&mut self) {
        let Some(id) = self.position.active() else { return };
        self.position.round_state.waiting.insert(id);
        self.position.round_state.waited.insert(id);
        self.emit(Event::Waited { piece: self.piece(id) });
        self.trigger(Trigger::Wait, &Scope::of(id));
    }

    pub(super) fn defend(&mut self) {
        let Some(id) = self.position.active() else { return };
        self.position.round_state.defending.insert(id);
        self.emit(Event::Defended { piece: self.piece(id) });
        self.trigger(Trigger::Defend, &Scope::of(id));
    }

    /// Under the optional rules, an order may cost more than one of the turn's, or none.
    pub(super) fn recount_orders_left(&mut self, order: Command) {
        let Some(active) = self.position.active() else { return self.grant_extra_orders() };
        let field = self.field();
        let is_by_hero = matches!(order, Command::Cast(..) | Command::CastTo(_, None, ..));
        let can_strike = || !field.aims(active, field.exposed(field.side(active).other())).is_empty();
        self.position.turn.orders_left = match order {
            _ if field.ready().is_empty() => 0,
            _ if is_by_hero => field.position.turn.orders_left + 1,
            Command::Move(..) if can_strike() => 1,
            _ => 0,
        };
    }

    /// Under turns by sides, an extra turn is one more order, which the piece is free to take.
    fn grant_extra_orders(&mut self) {
        let position = &mut *self.position;
        for id in position.round_state.owed_extra_turn & (position.turn.acted | position.turn.moved) & position.alive {
            position.round_state.owed_extra_turn.remove(id);
            position.turn.acted.remove(id);
            position.turn.moved.remove(id);
            position.turn.orders_left += 1;
        }
    }

    #[cold]
    fn judge_by_worth(&mut self) {
        let margin = 100 + self.lineup.settings.limit_margin_percent;
        let worth = |side| self.field().worth(side);
        let winner = Side::BOTH.into_iter().find(|&side| 100 * worth(side) > margin * worth(side.other()));
        self.position.outcome = Some(Outcome { winner, reason: Reason::RoundLimit });
    }

    /// Poison works in the board's reading order, not in the order of the pieces' numbers.
    fn suffer_poison(&mut self, afflicted: PieceSet) {
        let mut poisoned = CellSet::EMPTY;
        for id in afflicted.filter(|&id| self.position.pieces[id].poison_turns > 0) {
            poisoned.insert(self.position.pieces[id].cell);
        }
        for cell in poisoned.cells() {
            let id = self.position.occupant(cell);
            let state = &mut self.position.pieces[id];
            // A reaction to an earlier wound may have cured or moved it.
            if state.poison_turns == 0 || !afflicted.contains(id) {
                continue;
            }
            let amount = state.poison;
            let poisoner = PieceId::from(state.poisoner);
            state.poison_turns -= 1;
            if state.poison_turns == 0 {
                state.poison = 0;
            }
            self.note_conditions(id);
            let clash = Clash { result_tags: &[TagKey::POISON], ..Clash::new(poisoner, id, Manner::Indirect) };
            self.wound_in(&clash, amount, Cause::Poison);
        }
        self.settle_deaths();
    }
}
