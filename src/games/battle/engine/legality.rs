//! The check of one order, which says what is wrong with it.

use super::cell_set::CellSet;
use super::field::Field;
use super::lineup::{KnownSpell, PieceId};
use super::{Cell, Effect, Named, Refusal, Rules, SpellId};

pub(super) struct OrderCheck<'a> {
    pub(super) rules: &'a Rules,
    pub(super) field: Field<'a>,
}

impl OrderCheck<'_> {
    pub(super) fn check_move(&self, from: Cell, to: Cell) -> Result<(), Refusal> {
        let Field { lineup, position } = self.field;
        let id = self.own_ready_piece(from)?;
        let fighter = &lineup.fighters[id];
        if position.pieces[id].frozen > 0 {
            return Err(Refusal::Frozen(self.named(id)));
        }
        if position.turn.moved.contains(id) {
            return Err(Refusal::AlreadyMoved(self.named(id)));
        }
        match self.piece_at(to)? {
            Some(other) if other == id => return Err(Refusal::SameCell(self.named(id))),
            Some(other) if !fighter.abilities.swap => return Err(Refusal::Occupied(self.named(other))),
            Some(other) if !lineup.stacks.contains(other) => return Err(Refusal::SwapWithHero(self.named(other))),
            _ => {}
        }
        let stamina = fighter.stats.stamina;
        let distance = from.distance(to);
        if distance > stamina {
            Err(Refusal::TooFar { piece: self.named(id), stamina, to, distance })
        } else if !self.field.can_reach(id, to) {
            Err(Refusal::NoPath { piece: self.named(id), stamina, to })
        } else {
            Ok(())
        }
    }

    pub(super) fn check_attack(&self, from: Cell, target: Cell) -> Result<(), Refusal> {
        let id = self.own_ready_piece(from)?;
        let fighter = &self.field.lineup.fighters[id];
        if fighter.abilities.volley && self.piece_at(target)?.is_none() {
            if (self.field.exposed(fighter.side.other()) & CellSet::near(target, 1)).is_empty() {
                return Err(Refusal::EmptyVolley(target));
            }
        } else {
            self.check_exposed_enemy(target)?;
        }
        let range = fighter.stats.range;
        let distance = from.distance(target);
        if distance > range {
            return Err(Refusal::OutOfRange { piece: self.named(id), range, target, distance });
        }
        Ok(())
    }

    pub(super) fn check_cast(&self, spell: SpellId, target: Cell) -> Result<(), Refusal> {
        let side = self.field.position.turn.side;
        let caster = self.field.caster(side).ok_or(Refusal::NoHero)?;
        let known = caster.spell(spell).ok_or_else(|| self.unknown_spell(caster.piece, spell))?;
        self.check_spell(caster.piece, known, self.field.position.mana[side], target)
    }

    pub(super) fn check_conjure(&self, spell: SpellId, from: Cell, target: Cell) -> Result<(), Refusal> {
        let id = self.own_piece(from)?;
        let known = self.field.lineup.spell_of(id).filter(|known| known.id == spell);
        let known = known.ok_or_else(|| self.unknown_spell(id, spell))?;
        self.check_spell(id, known, self.field.position.pieces[id].mana.into(), target)
    }

    fn check_spell(&self, caster: PieceId, known: &KnownSpell, mana: i64, target: Cell) -> Result<(), Refusal> {
        self.check_ready(caster)?;
        let name = || self.rules[known.id].name.clone();
        let round = u32::from(self.field.position.casts_from[caster]);
        if round > self.field.position.turn.round {
            return Err(Refusal::CoolingDown { caster: self.named(caster), round });
        }
        if known.mana > mana {
            return Err(Refusal::NoMana { spell: name(), cost: known.mana, mana });
        }
        match known.effect {
            Effect::Shield(_) => {
                let id = self.own_piece(target)?;
                if !self.field.lineup.stacks.contains(id) {
                    return Err(Refusal::ShieldOnHero(self.named(id)));
                }
            }
            Effect::Heal(_) => self.check_hurt_stack(target)?,
            _ => self.check_exposed_enemy(target)?,
        }
        let range = known.range;
        let distance = self.field.cell(caster).distance(target);
        if distance > range {
            return Err(Refusal::SpellOutOfRange {
                spell: name(),
                caster: self.named(caster),
                range,
                target,
                distance,
            });
        }
        Ok(())
    }

    #[cold]
    fn unknown_spell(&self, caster: PieceId, spell: SpellId) -> Refusal {
        Refusal::UnknownSpell { caster: self.named(caster).name, spell: self.rules[spell].name.clone() }
    }

    #[cold]
    fn named(&self, id: PieceId) -> Named {
        Named { name: self.field.lineup.fighters[id].kind.name(self.rules).into(), cell: self.field.cell(id) }
    }

    #[inline]
    fn piece_at(&self, cell: Cell) -> Result<Option<PieceId>, Refusal> {
        if self.field.lineup.board.contains(cell) {
            Ok(self.field.position.piece_at(cell))
        } else {
            Err(Refusal::OffBoard(cell))
        }
    }

    #[inline]
    fn is_own(&self, id: PieceId) -> bool {
        self.field.lineup.sides[self.field.position.turn.side].contains(id)
    }

    #[inline]
    fn own_piece(&self, cell: Cell) -> Result<PieceId, Refusal> {
        match self.piece_at(cell)? {
            None => Err(Refusal::NoPiece(cell)),
            Some(id) if !self.is_own(id) => Err(Refusal::NotYours(self.named(id))),
            Some(id) => Ok(id),
        }
    }

    #[inline]
    fn own_ready_piece(&self, cell: Cell) -> Result<PieceId, Refusal> {
        let id = self.own_piece(cell)?;
        self.check_ready(id)?;
        Ok(id)
    }

    #[inline]
    fn check_ready(&self, id: PieceId) -> Result<(), Refusal> {
        if self.field.position.pieces[id].stunned > 0 {
            Err(Refusal::Stunned(self.named(id)))
        } else if self.field.position.turn.acted.contains(id) {
            Err(Refusal::AlreadyActed(self.named(id)))
        } else {
            Ok(())
        }
    }

    fn check_hurt_stack(&self, cell: Cell) -> Result<(), Refusal> {
        match self.own_piece(cell)? {
            id if !self.field.lineup.stacks.contains(id) => Err(Refusal::HealOnHero(self.named(id))),
            id if self.field.missing_health(id) == 0 => Err(Refusal::Unhurt(self.named(id))),
            _ => Ok(()),
        }
    }

    fn check_exposed_enemy(&self, cell: Cell) -> Result<(), Refusal> {
        match self.piece_at(cell)? {
            None => Err(Refusal::NoPiece(cell)),
            Some(id) if self.is_own(id) => Err(Refusal::NotEnemy(self.named(id))),
            Some(id) if self.field.position.pieces[id].shield > 0 => Err(Refusal::Shielded(self.named(id))),
            Some(_) => Ok(()),
        }
    }
}
