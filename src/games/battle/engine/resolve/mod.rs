//! Carrying out legal orders, and the flow of turns. The real game, previews and bots' look-ahead all
//! run this same code, each with its own [`Chance`].

mod damage;
mod spells;

use super::cell_set::CellSet;
use super::field::Field;
use super::lineup::{Lineup, MOST_PIECES, PieceId, PieceSet};
use super::position::{Position, Turn};
use super::{Cause, Cell, Command, Condition, Event, PieceRef, Sway};
use crate::core::game::{Dice, Outcome, Reason, Side};

/// Morale and luck are chances out of this many.
pub(crate) const MORALE_DIE: u32 = 24;

/// What the rules leave to chance.
pub(crate) trait Chance {
    fn strikes_again(&mut self, percent: u16) -> bool;
    /// How many of `killed` creatures return.
    fn resurrected(&mut self, killed: u32) -> u32;
    /// Whether a piece's morale, luck or endurance comes into play. `chances` is above 0.
    fn happens(&mut self, chances: u8, out_of: u32) -> bool;
}

impl Chance for Dice {
    fn strikes_again(&mut self, percent: u16) -> bool {
        self.roll(100) < percent.into()
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        self.roll(killed + 1)
    }

    fn happens(&mut self, chances: u8, out_of: u32) -> bool {
        self.roll(out_of) < chances.into()
    }
}

/// Chance that always gives the middle outcome, and leaves out morale, luck and endurance.
pub(crate) struct TypicalChance;

impl Chance for TypicalChance {
    fn strikes_again(&mut self, percent: u16) -> bool {
        percent >= 50
    }

    fn resurrected(&mut self, killed: u32) -> u32 {
        killed / 2
    }

    fn happens(&mut self, _chances: u8, _out_of: u32) -> bool {
        false
    }
}

/// A fallen stack whose death blast has yet to go off.
#[derive(Clone, Copy, Default)]
struct PendingBlast {
    piece: u8,
    /// Before the fatal wound.
    count: u32,
}

pub(crate) struct Resolver<'a, C, E> {
    lineup: &'a Lineup,
    position: &'a mut Position,
    chance: &'a mut C,
    on_event: &'a mut E,
    /// The first `blasts_waiting` of these count, oldest first.
    blasts: [PendingBlast; MOST_PIECES],
    blasts_waiting: usize,
}

impl<'a, C: Chance, E: FnMut(Event)> Resolver<'a, C, E> {
    #[inline]
    pub(crate) fn new(lineup: &'a Lineup, position: &'a mut Position, chance: &'a mut C, on_event: &'a mut E) -> Self {
        Self { lineup, position, chance, on_event, blasts: [PendingBlast::default(); MOST_PIECES], blasts_waiting: 0 }
    }

    #[inline]
    fn field(&self) -> Field<'_> {
        Field { lineup: self.lineup, position: self.position }
    }

    #[inline]
    fn piece(&self, id: PieceId) -> PieceRef {
        self.field().piece_ref(id)
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        (self.on_event)(event);
    }

    /// Plays a legal Move, Attack, Cast or Pass, and goes on to the next turn if this one is spent.
    #[inline]
    pub(crate) fn play(&mut self, order: Command) {
        self.carry_out(order);
        if self.position.outcome.is_none() && self.position.turn.orders_left == 0 {
            self.end_turn();
        }
    }

    /// As [`Resolver::play`], without the change of turn.
    #[inline]
    pub(crate) fn carry_out(&mut self, order: Command) {
        self.position.turn.orders_left -= 1;
        match order {
            Command::Move(from, to) => return self.move_piece(self.position.occupant(from), to),
            Command::Attack(from, target) => self.attack(self.position.occupant(from), target),
            Command::Cast(spell, target) => self.cast(spell, self.position.occupant(target)),
            Command::Conjure(_, from, target) => {
                self.conjure(self.position.occupant(from), self.position.occupant(target))
            }
            _ => {
                self.position.turn.orders_left = 0;
                return self.emit(Event::Passed { side: self.position.turn.side });
            }
        }
        self.settle_deaths();
    }

    #[inline]
    fn move_piece(&mut self, id: PieceId, to: Cell) {
        let piece = self.piece(id);
        let displaced = self.position.piece_at(to);
        self.position.lift(id, piece.side);
        if let Some(other_id) = displaced {
            let other = self.piece(other_id);
            self.position.lift(other_id, other.side);
            self.position.put(other_id, other.side, piece.cell);
            self.emit(Event::Swapped { piece, other });
        } else {
            self.emit(Event::Moved { piece, to });
        }
        self.position.put(id, piece.side, to);
        self.position.turn.moved.insert(id);
    }

    /// Rolls for morale, luck or endurance. With no chances, it leaves the dice alone.
    #[inline]
    fn is_swayed(&mut self, id: PieceId, sway: Sway, chances: u8) -> bool {
        let out_of = if sway == Sway::ShruggedOff { 100 } else { MORALE_DIE };
        let happens = chances > 0 && self.chance.happens(chances, out_of);
        if happens {
            self.emit(Event::Swayed { piece: self.piece(id), sway });
        }
        happens
    }

    fn afflict(&mut self, id: PieceId, condition: Condition, turns: u32) {
        let state = &mut self.position.pieces[id];
        match condition {
            Condition::Frozen => state.frozen = turns,
            Condition::Stunned => state.stunned = turns,
            Condition::Shielded => state.shield = turns,
            Condition::Poisoned(amount) => {
                state.poison = amount;
                state.poison_turns = turns;
            }
        }
        self.position.afflicted.insert(id);
        self.emit(Event::Afflicted { piece: self.piece(id), condition, turns });
    }

    /// Sets off the waiting blasts, and ends the battle if a side has no stack left.
    #[inline]
    fn settle_deaths(&mut self) {
        if self.blasts_waiting > 0 {
            self.set_off_blasts();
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

    #[inline]
    fn end_turn(&mut self) {
        let Turn { side, round, .. } = self.position.turn;
        for id in self.position.afflicted {
            let state = &mut self.position.pieces[id];
            if self.lineup.sides[side].contains(id) {
                state.frozen = state.frozen.saturating_sub(1);
                state.stunned = state.stunned.saturating_sub(1);
            } else {
                state.shield = state.shield.saturating_sub(1);
            }
            if !state.has_condition() {
                self.position.afflicted.remove(id);
            }
        }
        if round == self.lineup.settings.max_rounds && side == Side::Two {
            self.judge_by_worth();
        } else {
            self.begin_turn(side.other(), if side == Side::Two { round + 1 } else { round });
        }
    }

    #[cold]
    fn judge_by_worth(&mut self) {
        let margin = 100 + self.lineup.settings.limit_margin_percent;
        let worth = |side| self.field().worth(side);
        let winner = Side::BOTH.into_iter().find(|&side| 100 * worth(side) > margin * worth(side.other()));
        self.position.outcome = Some(Outcome { winner, reason: Reason::RoundLimit });
    }

    #[inline]
    pub(crate) fn begin_turn(&mut self, side: Side, round: u32) {
        self.position.turn = Turn::new(side, round, self.lineup.settings.orders_in(side, round));
        self.emit(Event::TurnBegan { side, round });
        let afflicted = self.position.afflicted & self.lineup.sides[side];
        if !afflicted.is_empty() {
            self.suffer_poison(afflicted);
            if self.position.outcome.is_some() {
                return;
            }
        }
        if let Some(caster) = self.field().caster(side) {
            self.position.mana[side] = (self.position.mana[side] + caster.mana_regen).min(caster.full_mana);
        }
        if !self.lineup.low_morale.is_empty() {
            for id in self.field().ready() & self.lineup.low_morale {
                if self.is_swayed(id, Sway::LostTurn, self.lineup.fighters[id].sway_chances.lost_turn) {
                    self.position.turn.acted.insert(id);
                }
            }
        }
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
            let amount = state.poison;
            let poisoner = PieceId::from(state.poisoner);
            state.poison_turns -= 1;
            if state.poison_turns == 0 {
                state.poison = 0;
            }
            if !state.has_condition() {
                self.position.afflicted.remove(id);
            }
            self.wound(id, amount, Cause::Poison, poisoner);
        }
        self.settle_deaths();
    }
}
