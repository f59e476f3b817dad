//! Every order that the pieces could be given.

use super::cell_set::CellSet;
use super::field::Field;
use super::language::evaluate::Scope;
use super::language::vocabulary::{Figure, SpellTarget};
use super::lineup::{Caster, Conjurer, KnownSpell, PieceId, PieceSet};
use super::{Cell, Command, DefinedEffect, Effect, SpellId};
use crate::core::game::Side;

/// An order that lacks only its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaimedOrder {
    Move(Cell),
    Attack(Cell),
    Cast(SpellId),
    Conjure(SpellId, Cell),
    /// A spell with its caster, unless that is the hero, and its target. It lacks the cell to send the target to.
    CastTo(SpellId, Option<Cell>, Cell),
}

impl UnaimedOrder {
    #[inline]
    pub(crate) fn at(self, target: Cell) -> Command {
        match self {
            UnaimedOrder::Move(from) => Command::Move(from, target),
            UnaimedOrder::Attack(from) => Command::Attack(from, target),
            UnaimedOrder::Cast(spell) => Command::Cast(spell, target),
            UnaimedOrder::Conjure(spell, from) => Command::Conjure(spell, from, target),
            UnaimedOrder::CastTo(spell, from, at) => Command::CastTo(spell, from, at, target),
        }
    }
}

impl<'a> Field<'a> {
    /// The pieces of the player to move that can take an order.
    #[inline]
    pub(crate) fn ready(self) -> PieceSet {
        let mut ready = self.living(self.position.turn.side) - self.position.turn.acted;
        for id in ready & self.position.afflicted {
            if self.position.pieces[id].stunned > 0 {
                ready.remove(id);
            }
        }
        if self.position.has_extras() { self.ready_under_optional_rules(ready) } else { ready }
    }

    #[inline(never)]
    fn ready_under_optional_rules(self, otherwise_ready: PieceSet) -> PieceSet {
        let in_turn = self.position.active().map_or(otherwise_ready, |active| otherwise_ready & PieceSet::only(active));
        in_turn.filter(|&id| self.allows(id, Figure::CanAct)).collect()
    }

    /// Whether nothing keeps a piece from acting, when its turn comes.
    #[inline]
    pub(crate) fn can_act(self, id: PieceId) -> bool {
        self.position.pieces[id].stunned == 0 && self.allows(id, Figure::CanAct)
    }

    /// Whether a ready piece may still move.
    #[inline]
    pub(crate) fn may_move(self, id: PieceId) -> bool {
        self.position.pieces[id].frozen == 0
            && !self.position.turn.moved.contains(id)
            && self.allows(id, Figure::CanMove)
    }

    /// Where a piece could aim an attack, given the enemy's [`Field::exposed`] cells.
    #[inline(always)]
    pub(crate) fn aims(self, id: PieceId, exposed: CellSet) -> CellSet {
        if !self.allows(id, Figure::CanAttack) {
            return CellSet::EMPTY;
        }
        let in_range = self.near(self.cell(id), self.reach(id));
        if self.volleys(id) {
            in_range & (exposed | (self.lineup.settings.grid.grown(exposed) & self.free_cells()))
        } else {
            in_range & exposed
        }
    }

    /// Where a hero or a stack could aim a spell, given the enemy's [`Field::exposed`] cells.
    #[inline(always)]
    pub(crate) fn spell_aims(self, caster: PieceId, spell: &KnownSpell, exposed: CellSet) -> CellSet {
        let side = self.lineup.fighters[caster].side;
        let targets = match spell.effect {
            Effect::Shield(_) => self.without_heroes(self.position.occupied[side]),
            Effect::Heal(_) => self.hurt_stacks(side),
            Effect::Defined(effect) => self.aims_of_defined(caster, spell, effect, exposed),
            _ => exposed,
        };
        targets & self.near(self.cell(caster), spell.range)
    }

    #[inline(never)]
    fn aims_of_defined(self, caster: PieceId, spell: &KnownSpell, effect: DefinedEffect, exposed: CellSet) -> CellSet {
        let friends = self.position.occupied[self.side(caster)];
        let targets = match effect.aim {
            SpellTarget::Enemy => exposed,
            SpellTarget::Friend => friends,
            SpellTarget::Any => exposed | friends,
        };
        if self.lineup.rules.definitions().effect(effect).test.is_none() {
            return targets;
        }
        targets.cells().filter(|&cell| self.suits_spell(caster, spell, self.position.occupant(cell))).collect()
    }

    /// Whether a piece passes the test that a defined effect may have for its target.
    pub(super) fn suits_spell(self, caster: PieceId, spell: &KnownSpell, target: PieceId) -> bool {
        let rules = &self.lineup.rules;
        let Effect::Defined(effect) = spell.effect else { return true };
        let Some(test) = &rules.definitions().effect(effect).test else { return true };
        let arguments = &rules[spell.id].arguments;
        self.value(test, &Scope { other: target, target, arguments, spell: Some(spell), ..Scope::of(caster) }) != 0
    }

    #[cold]
    fn hurt_stacks(self, side: Side) -> CellSet {
        let hurt = (self.living(side) & self.lineup.stacks).filter(|&id| self.missing_health(id) > 0);
        hurt.fold(CellSet::EMPTY, |cells, id| cells | CellSet::only(self.cell(id)))
    }

    /// Gives each legal attack and cast with all its targets, of which there may be none.
    #[inline]
    pub(crate) fn for_each_attack_or_cast(self, mut visit: impl FnMut(UnaimedOrder, CellSet)) {
        let side = self.position.turn.side;
        let ready = self.ready();
        let exposed = self.exposed(side.other());
        for id in ready {
            visit(UnaimedOrder::Attack(self.cell(id)), self.aims(id, exposed));
        }
        if let Some(caster) = self.ready_caster(side, ready) {
            for spell in caster.spells.iter().filter(|spell| spell.mana <= self.position.mana[side]) {
                self.visit_cast(spell, None, self.spell_aims(caster.piece, spell, exposed), &mut visit);
            }
        }
        for Conjurer { piece, spell } in self.conjurers(ready) {
            self.visit_cast(spell, Some(self.cell(*piece)), self.spell_aims(*piece, spell, exposed), &mut visit);
        }
    }

    /// `from` is the cell of a stack that casts.
    #[inline(always)]
    fn visit_cast(
        self,
        spell: &KnownSpell,
        from: Option<Cell>,
        aims: CellSet,
        visit: &mut impl FnMut(UnaimedOrder, CellSet),
    ) {
        if spell.effect.needs_destination() {
            aims.cells().for_each(|at| visit(UnaimedOrder::CastTo(spell.id, from, at), self.free_cells()));
        } else {
            visit(from.map_or(UnaimedOrder::Cast(spell.id), |from| UnaimedOrder::Conjure(spell.id, from)), aims);
        }
    }

    /// The side's hero, if it could cast now. Under turns by speed, that is in the turn of any of its stacks.
    #[inline(always)]
    pub(crate) fn ready_caster(self, side: Side, ready: PieceSet) -> Option<&'a Caster> {
        let caster = self.caster(side)?;
        let is_ready = match self.position.active() {
            None => ready.contains(caster.piece),
            Some(_) => !(ready & self.lineup.stacks & self.lineup.sides[side]).is_empty() && self.can_act(caster.piece),
        };
        (is_ready && self.may_cast(caster.piece)).then_some(caster)
    }

    /// Whether a ready piece has no spell cooling down, and nothing else against it.
    #[inline(always)]
    fn may_cast(self, id: PieceId) -> bool {
        u32::from(self.position.casts_from[id]) <= self.position.turn.round
            && self.allows(id, Figure::CanCast)
            && !self.has_moved_instead_of_shooting(id)
    }

    /// The stacks that could cast now.
    #[inline]
    pub(crate) fn conjurers(self, ready: PieceSet) -> impl Iterator<Item = &'a Conjurer> {
        let is_able = move |Conjurer { piece, spell }: &&Conjurer| {
            ready.contains(*piece) && self.may_cast(*piece) && spell.mana <= self.position.pieces[*piece].mana.into()
        };
        self.lineup.conjurers.iter().filter(is_able)
    }

    /// Gives each legal Move, Attack and Cast with all its targets, of which there may be none.
    #[inline]
    pub(crate) fn for_each_order(self, mut visit: impl FnMut(UnaimedOrder, CellSet)) {
        for id in self.ready().filter(|&id| self.may_move(id)) {
            visit(UnaimedOrder::Move(self.cell(id)), self.destinations(id));
        }
        self.for_each_attack_or_cast(visit);
    }

    /// The legal orders without a target: `Wait` and `Defend` where they are allowed, and `Pass`.
    pub(crate) fn idle_orders(self) -> impl Iterator<Item = Command> {
        self.idle_orders_where_allowed().into_iter().flatten()
    }

    #[inline(always)]
    pub(super) fn idle_orders_where_allowed(self) -> [Option<Command>; 3] {
        let unmoved = self.position.active().filter(|&id| !self.position.turn.moved.contains(id));
        let wait = unmoved.filter(|&id| !self.position.round_state.waited.contains(id)).map(|_| Command::Wait);
        [wait, unmoved.map(|_| Command::Defend), Some(Command::Pass)]
    }

    /// A number that tells this order's moment from the others of the battle, for a bot to seed its dice with.
    pub(crate) fn moment(self) -> u64 {
        let turn = &self.position.turn;
        let piece = self.position.active().map_or(0, |active| 1 + active.index() as u64);
        u64::from(turn.round << 8 | turn.orders_left) | piece << 32
    }
}
