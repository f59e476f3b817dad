//! Attacks, strikes and wounds, with the abilities that act on them.

use super::{Chance, PendingBlast, Resolver};
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cause, Cell, Condition, Event, Sway};

fn share(amount: i64, percent: u16) -> i64 {
    amount * i64::from(percent) / 100
}

/// Which strike of an attack it is. Only a double strike has a second.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StrikeNumber {
    First,
    Second,
}

impl<C: Chance, E: FnMut(Event)> Resolver<'_, C, E> {
    #[inline]
    pub(super) fn attack(&mut self, id: PieceId, aim: Cell) {
        self.position.turn.acted.insert(id);
        let fighter = &self.lineup.fighters[id];
        for is_morale_attack in [false, true] {
            if is_morale_attack && !self.attacks_again(id, aim) {
                break;
            }
            let force_factor =
                if self.is_swayed(id, Sway::DoubleForce, fighter.sway_chances.double_force) { 2 } else { 1 };
            if fighter.abilities.volley {
                self.volley(id, aim, force_factor);
                continue;
            }
            let target = self.position.occupant(aim);
            self.strike(id, target, force_factor * self.field().force(id), StrikeNumber::First);
            if let Some(percent) = fighter.abilities.double_strike
                && self.position.alive.contains(id)
                && self.position.alive.contains(target)
                && self.chance.strikes_again(percent)
            {
                self.strike(id, target, force_factor * self.field().force(id), StrikeNumber::Second);
            }
        }
    }

    /// Morale is rolled only where the same attack could be made again.
    #[inline]
    fn attacks_again(&mut self, id: PieceId, aim: Cell) -> bool {
        let fighter = &self.lineup.fighters[id];
        fighter.sway_chances.second_attack > 0
            && self.position.alive.contains(id)
            && self.field().aims(id, self.field().exposed(fighter.side.other())).contains(aim)
            && self.is_swayed(id, Sway::SecondAttack, fighter.sway_chances.second_attack)
    }

    fn volley(&mut self, id: PieceId, aim: Cell, force_factor: i64) {
        self.emit(Event::Volley { piece: self.piece(id), at: aim });
        let force = force_factor * self.field().force(id);
        for cell in (self.field().bystanders(id) & CellSet::near(aim, 1)).cells() {
            let target = self.position.occupant(cell);
            if !self.position.alive.contains(id) {
                break;
            }
            if self.position.alive.contains(target) && self.position.pieces[target].shield == 0 {
                self.strike(id, target, force, StrikeNumber::First);
            }
        }
    }

    #[inline]
    pub(super) fn strike(&mut self, id: PieceId, target: PieceId, force: i64, number: StrikeNumber) {
        let again = number == StrikeNumber::Second;
        let armor = self.field().armor(target);
        self.emit(Event::Struck { piece: self.piece(id), target: self.piece(target), force, armor, again });
        let dealt = force - armor;
        if dealt <= 0 {
            return self.wound(id, -dealt, Cause::Backlash, target);
        }
        self.wound(target, dealt, Cause::Strike, id);
        let abilities = &self.lineup.fighters[id].abilities;
        let centre = self.position.pieces[target].cell;
        if let Some(percent) = abilities.splash {
            let around = CellSet::near(centre, 1) - CellSet::only(centre);
            self.wound_all(around & self.field().bystanders(id), share(dealt, percent), Cause::Splash, id);
        }
        if let Some(percent) = abilities.pierce {
            let behind = CellSet::behind(centre, self.position.pieces[id].cell);
            self.wound_all(behind & self.field().bystanders(id), share(dealt, percent), Cause::Pierce, id);
        }
        if let Some(poison) = abilities.poison
            && self.position.alive.contains(target)
        {
            self.poison(target, share(dealt, poison.percent), poison.turns, id);
        }
    }

    /// A poison of 0 leaves an earlier one at work.
    #[inline]
    pub(super) fn poison(&mut self, id: PieceId, amount: i64, turns: u32, by: PieceId) {
        if amount > 0 {
            self.position.pieces[id].poisoner = by.number();
            self.afflict(id, Condition::Poisoned(amount), turns);
        }
    }

    pub(super) fn wound_all(&mut self, cells: CellSet, amount: i64, cause: Cause, by: PieceId) {
        for cell in cells.cells() {
            self.wound(self.position.occupant(cell), amount, cause, by);
        }
    }

    #[inline]
    pub(super) fn wound(&mut self, id: PieceId, amount: i64, cause: Cause, by: PieceId) {
        let fighter = &self.lineup.fighters[id];
        let before = &self.position.pieces[id];
        if amount == 0 || (before.shield > 0 && !matches!(cause, Cause::Backlash | Cause::Poison)) {
            return;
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
            if fighter.abilities.death_blast.is_some() {
                self.blasts[self.blasts_waiting] = PendingBlast { piece: id.number(), count: count_before };
                self.blasts_waiting += 1;
            }
        }
    }

    /// A blast may fell a stack that blasts in its turn. Each falls only once, so this ends.
    pub(super) fn set_off_blasts(&mut self) {
        let mut next = 0;
        while next < self.blasts_waiting {
            let blast = self.blasts[next];
            let id = PieceId::from(blast.piece);
            let piece = self.piece(id);
            let fighter = &self.lineup.fighters[id];
            let amount =
                share(fighter.stats.attack * i64::from(blast.count), fighter.abilities.death_blast.unwrap_or(0));
            self.emit(Event::Blast { piece, amount });
            let enemies = self.position.occupied[piece.side.other()];
            self.wound_all(enemies & CellSet::near(piece.cell, 1), amount, Cause::Blast, id);
            next += 1;
        }
        self.blasts_waiting = 0;
    }
}
