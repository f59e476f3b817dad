//! The check of one order, which says what is wrong with it.

use super::field::Field;
use super::language::vocabulary::{Figure, SpellTarget};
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
        self.check_allowed(id, Figure::CanMove, "move")?;
        match self.piece_at(to)? {
            Some(other) if other == id => return Err(Refusal::SameCell(self.named(id))),
            Some(other) if !fighter.abilities.swap => return Err(Refusal::Occupied(self.named(other))),
            Some(other) if !lineup.stacks.contains(other) => return Err(Refusal::SwapWithHero(self.named(other))),
            _ => {}
        }
        let stamina = self.field.stamina(id);
        let distance = lineup.settings.grid.distance(from, to);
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
        let field = self.field;
        self.check_allowed(id, Figure::CanAttack, "attack")?;
        if field.volleys(id) && self.piece_at(target)?.is_none() {
            if (field.exposed(field.side(id).other()) & field.near(target, 1)).is_empty() {
                return Err(Refusal::EmptyVolley(target));
            }
        } else {
            self.check_exposed_enemy(target)?;
        }
        let distance = field.lineup.settings.grid.distance(from, target);
        if distance > field.reach(id) { Err(self.out_of_reach(id, target, distance)) } else { Ok(()) }
    }

    #[cold]
    fn out_of_reach(&self, id: PieceId, target: Cell, distance: u32) -> Refusal {
        let piece = self.named(id);
        let range = self.field.range(id);
        if distance > range {
            Refusal::OutOfRange { piece, range, target, distance }
        } else if !self.field.has_shots_left(id) {
            Refusal::NoShotsLeft(piece)
        } else if self.field.has_moved_instead_of_shooting(id) {
            Refusal::OnlyMeleeAfterMove(piece)
        } else {
            Refusal::Engaged(piece)
        }
    }

    /// `from` is the cell of a stack that casts, and `to` is where the spell sends its target.
    pub(super) fn check_cast(
        &self,
        spell: SpellId,
        from: Option<Cell>,
        target: Cell,
        to: Option<Cell>,
    ) -> Result<(), Refusal> {
        let Field { lineup, position } = self.field;
        let caster = match from {
            Some(from) => self.own_piece(from)?,
            None => self.field.caster(position.turn.side).ok_or(Refusal::NoHero)?.piece,
        };
        let is_named_rightly = from.is_some() == lineup.stacks.contains(caster);
        let known = lineup.spell_of(caster, spell).filter(|_| is_named_rightly);
        let known = known.ok_or_else(|| self.unknown_spell(caster, spell))?;
        self.check_caster(caster)?;
        self.check_spell(caster, known, target)?;
        let spell = || self.rules[spell].name.clone();
        match (to, known.effect.needs_destination()) {
            (None, false) => Ok(()),
            (None, true) => Err(Refusal::NeedsDestination { spell: spell() }),
            (Some(_), false) => Err(Refusal::TakesNoDestination { spell: spell() }),
            (Some(to), true) => self.piece_at(to)?.map_or(Ok(()), |other| Err(Refusal::Occupied(self.named(other)))),
        }
    }

    pub(super) fn check_wait(&self) -> Result<(), Refusal> {
        let id = self.unmoved_active_piece()?;
        if self.field.position.round_state.waited.contains(id) {
            Err(Refusal::AlreadyWaited(self.named(id)))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_defend(&self) -> Result<(), Refusal> {
        self.unmoved_active_piece().map(|_| ())
    }

    fn unmoved_active_piece(&self) -> Result<PieceId, Refusal> {
        let position = self.field.position;
        let id = position.active().ok_or(Refusal::NoTurnsBySpeed)?;
        if position.turn.moved.contains(id) { Err(Refusal::OnlyMeleeAfterMove(self.named(id))) } else { Ok(id) }
    }

    fn check_caster(&self, caster: PieceId) -> Result<(), Refusal> {
        match self.field.position.active() {
            Some(active) if !self.field.lineup.stacks.contains(caster) => {
                if active == caster {
                    return Err(Refusal::CastInOwnTurn(self.named(caster)));
                }
                self.check_able(caster)?;
            }
            _ => self.check_ready(caster)?,
        }
        if self.field.has_moved_instead_of_shooting(caster) {
            return Err(Refusal::OnlyMeleeAfterMove(self.named(caster)));
        }
        self.check_allowed(caster, Figure::CanCast, "cast")
    }

    fn check_spell(&self, caster: PieceId, known: &KnownSpell, target: Cell) -> Result<(), Refusal> {
        let mana = self.field.mana(caster);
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
            Effect::Defined(effect) => {
                match (effect.aim, self.piece_at(target)?) {
                    (SpellTarget::Any, Some(id)) if self.is_own(id) => {}
                    (SpellTarget::Friend, _) => _ = self.own_piece(target)?,
                    (SpellTarget::Enemy | SpellTarget::Any, _) => self.check_exposed_enemy(target)?,
                }
                let id = self.field.position.occupant(target);
                if !self.field.suits_spell(caster, known, id) {
                    return Err(Refusal::UnsuitedTarget { spell: name(), target: self.named(id) });
                }
            }
            _ => self.check_exposed_enemy(target)?,
        }
        let range = known.range;
        let distance = self.field.lineup.settings.grid.distance(self.field.cell(caster), target);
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
        } else if self.field.lineup.obstacles.contains(cell) {
            Err(Refusal::Obstacle(cell))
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

    #[inline(always)]
    fn own_ready_piece(&self, cell: Cell) -> Result<PieceId, Refusal> {
        let id = self.own_piece(cell)?;
        self.check_ready(id)?;
        Ok(id)
    }

    #[inline(always)]
    fn check_ready(&self, id: PieceId) -> Result<(), Refusal> {
        self.check_able(id)?;
        match self.field.position.active() {
            Some(active) if active != id => {
                Err(Refusal::NotItsTurn { piece: self.named(id), active: self.named(active) })
            }
            _ if self.field.position.turn.acted.contains(id) => Err(Refusal::AlreadyActed(self.named(id))),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn check_able(&self, id: PieceId) -> Result<(), Refusal> {
        if self.field.position.pieces[id].stunned > 0 {
            return Err(Refusal::Stunned(self.named(id)));
        }
        self.check_allowed(id, Figure::CanAct, "act")
    }

    /// `verb` is what the switch allows.
    #[inline(always)]
    fn check_allowed(&self, id: PieceId, switch: Figure, verb: &'static str) -> Result<(), Refusal> {
        if self.field.allows(id, switch) { Ok(()) } else { Err(Refusal::Prevented { piece: self.named(id), verb }) }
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
            Some(id) => self.check_allowed(id, Figure::CanBeTargeted, "be targeted"),
        }
    }
}
