//! Reading a battlefield: its pieces, and every order that they could be given.

use super::cell_set::CellSet;
use super::lineup::{Caster, Conjurer, KnownSpell, Lineup, PieceId, PieceSet};
use super::position::Position;
use super::{Abilities, Cell, Command, Effect, PieceKind, PieceRef, SpellId, Stats};
use crate::core::game::Side;

/// Within so many steps, checking whether a path search has stopped spreading costs more than it saves.
const SHORT_WALK: u32 = 8;

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// A number that stays with the piece for the whole battle.
    pub id: u8,
    /// Its owner.
    pub side: Side,
    /// What it is.
    pub kind: PieceKind,
    /// Where it stands.
    pub cell: Cell,
    /// How many creatures it has; 1 for a hero.
    pub count: u32,
    /// Its pool of health.
    pub health: i64,
    /// The figures of each creature in this battle. A hero's `attack` includes its crit.
    pub stats: Stats,
    /// Its abilities.
    pub abilities: Abilities,
    /// Its turns left in which it cannot move.
    pub frozen: u32,
    /// Its turns left in which it takes no order.
    pub stunned: u32,
    /// Enemy turns left in which it is shielded.
    pub shield: u32,
    /// The wound that it takes at the start of its turn.
    pub poison: i64,
    /// Its turns left of poison.
    pub poison_turns: u32,
    /// Whether it has moved this turn.
    pub moved: bool,
    /// Whether it has attacked or cast this turn.
    pub acted: bool,
}

/// An order that lacks only its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaimedOrder {
    Move(Cell),
    Attack(Cell),
    Cast(SpellId),
    Conjure(SpellId, Cell),
}

impl UnaimedOrder {
    #[inline]
    pub(crate) fn at(self, target: Cell) -> Command {
        match self {
            UnaimedOrder::Move(from) => Command::Move(from, target),
            UnaimedOrder::Attack(from) => Command::Attack(from, target),
            UnaimedOrder::Cast(spell) => Command::Cast(spell, target),
            UnaimedOrder::Conjure(spell, from) => Command::Conjure(spell, from, target),
        }
    }
}

/// A position with its lineup. It holds no dice.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) lineup: &'a Lineup,
    pub(crate) position: &'a Position,
}

impl<'a> Field<'a> {
    #[inline]
    pub(crate) fn living(self, side: Side) -> PieceSet {
        self.position.alive & self.lineup.sides[side]
    }

    #[inline]
    pub(crate) fn cell(self, id: PieceId) -> Cell {
        self.position.pieces[id].cell
    }

    #[inline]
    pub(crate) fn force(self, id: PieceId) -> i64 {
        i64::from(self.position.pieces[id].count) * self.lineup.fighters[id].stats.attack
    }

    #[inline]
    pub(crate) fn armor(self, id: PieceId) -> i64 {
        i64::from(self.position.pieces[id].count) * self.lineup.fighters[id].stats.armor
    }

    /// The health that a piece has lost since the battle began, its dead creatures included.
    pub(crate) fn missing_health(self, id: PieceId) -> i64 {
        let fighter = &self.lineup.fighters[id];
        i64::from(fighter.first_count) * fighter.stats.health - self.position.pieces[id].health
    }

    /// What a side's living creatures cost.
    pub(crate) fn worth(self, side: Side) -> i64 {
        self.living(side).map(|id| i64::from(self.position.pieces[id].count) * self.lineup.fighters[id].price).sum()
    }

    /// How many creatures a side has lost.
    pub(crate) fn losses(self, side: Side) -> i64 {
        let lost = |id: PieceId| self.lineup.fighters[id].first_count - self.position.pieces[id].count;
        (self.lineup.sides[side] & self.lineup.stacks).map(|id| i64::from(lost(id))).sum()
    }

    #[inline]
    pub(crate) fn piece_ref(self, id: PieceId) -> PieceRef {
        let fighter = &self.lineup.fighters[id];
        PieceRef { id: id.number(), side: fighter.side, kind: fighter.kind, cell: self.cell(id) }
    }

    pub(crate) fn piece(self, id: PieceId) -> Piece {
        let fighter = &self.lineup.fighters[id];
        let state = &self.position.pieces[id];
        Piece {
            id: id.number(),
            side: fighter.side,
            kind: fighter.kind,
            cell: state.cell,
            count: state.count,
            health: state.health,
            stats: fighter.stats,
            abilities: fighter.abilities,
            frozen: state.frozen,
            stunned: state.stunned,
            shield: state.shield,
            poison: state.poison,
            poison_turns: state.poison_turns,
            moved: self.position.turn.moved.contains(id),
            acted: self.position.turn.acted.contains(id),
        }
    }

    /// The pieces on the board, in reading order.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> + 'a {
        self.position.all_occupied().cells().map(move |cell| self.piece(self.position.occupant(cell)))
    }

    /// A side's hero, if it is alive.
    #[inline]
    pub(crate) fn caster(self, side: Side) -> Option<&'a Caster> {
        self.lineup.casters[side].as_ref().filter(|caster| self.position.alive.contains(caster.piece))
    }

    fn without_heroes(self, cells: CellSet) -> CellSet {
        (self.position.alive - self.lineup.stacks).fold(cells, |cells, id| cells - CellSet::only(self.cell(id)))
    }

    /// The cells of a side's unshielded pieces.
    #[inline]
    pub(crate) fn exposed(self, side: Side) -> CellSet {
        let mut cells = self.position.occupied[side];
        for id in self.position.afflicted & self.lineup.sides[side] {
            if self.position.pieces[id].shield > 0 {
                cells.remove(self.cell(id));
            }
        }
        cells
    }

    /// The pieces of the player to move that can take an order.
    #[inline]
    pub(crate) fn ready(self) -> PieceSet {
        let mut ready = self.living(self.position.turn.side) - self.position.turn.acted;
        for id in ready & self.position.afflicted {
            if self.position.pieces[id].stunned > 0 {
                ready.remove(id);
            }
        }
        ready
    }

    /// Whether a ready piece may still move.
    #[inline]
    pub(crate) fn may_move(self, id: PieceId) -> bool {
        self.position.pieces[id].frozen == 0 && !self.position.turn.moved.contains(id)
    }

    /// Where a piece could move, were it free to.
    pub(crate) fn destinations(self, id: PieceId) -> CellSet {
        let fighter = &self.lineup.fighters[id];
        let from = self.cell(id);
        let occupied = self.position.all_occupied();
        let free = self.lineup.board - occupied;
        let stamina = fighter.stats.stamina;
        let touched = if fighter.abilities.flying { CellSet::near(from, stamina) } else { self.walked(from, stamina) };
        if fighter.abilities.swap {
            touched & ((free | self.without_heroes(occupied)) - CellSet::only(from))
        } else {
            touched & free
        }
    }

    /// The cells that the last step of a walk could enter, whether or not they are free. The walker stands on `from`.
    #[inline(always)]
    pub(crate) fn walked(self, from: Cell, stamina: u32) -> CellSet {
        let occupied = self.position.all_occupied();
        // Only a piece that stands short of the last step can be in the way.
        if CellSet::near(from, stamina - 1) & occupied == CellSet::only(from) {
            return CellSet::near(from, stamina);
        }
        let free = self.lineup.board - occupied;
        let mut touched = CellSet::near(from, 1);
        for step in 1..stamina {
            let further = touched | (touched & free).grown();
            if step > SHORT_WALK && further == touched {
                break;
            }
            touched = further;
        }
        touched
    }

    /// Whether [`Field::destinations`] holds any cell. Nearly always a free one is adjacent.
    #[inline]
    pub(crate) fn has_destination(self, id: PieceId) -> bool {
        let free = self.lineup.board - self.position.all_occupied();
        !(CellSet::near(self.cell(id), 1) & free).is_empty() || !self.destinations(id).is_empty()
    }

    /// Whether [`Field::destinations`] holds `to`, which must be on the board and within the piece's stamina.
    ///
    /// Most moves have a free shortest path, which is quicker to see than all paths.
    #[inline(always)]
    pub(crate) fn can_reach(self, id: PieceId, to: Cell) -> bool {
        let from = self.cell(id);
        let occupied = self.position.all_occupied();
        if self.position.piece_at(to).is_some() {
            return self.lineup.fighters[id].abilities.swap && self.destinations(id).contains(to);
        }
        // Every shortest path runs through cells that are nearer to both ends than the ends are to each other.
        let inner = from.distance(to) - 1;
        let blockers = CellSet::near(from, inner) & CellSet::near(to, inner) & occupied;
        // Only a diagonal has a single shortest path, which one piece can block.
        let diagonal = from.x().abs_diff(to.x()) == from.y().abs_diff(to.y());
        // `|` and `&` spare the processor two branches that it could not predict.
        (blockers.is_empty() | (!diagonal & blockers.is_single())) || self.destinations(id).contains(to)
    }

    /// Where a piece could aim an attack, given the enemy's [`Field::exposed`] cells.
    #[inline(always)]
    pub(crate) fn aims(self, id: PieceId, exposed: CellSet) -> CellSet {
        let fighter = &self.lineup.fighters[id];
        let in_range = CellSet::near(self.cell(id), fighter.stats.range);
        if fighter.abilities.volley {
            in_range & (exposed | ((exposed.grown() & self.lineup.board) - self.position.all_occupied()))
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
            _ => exposed,
        };
        targets & CellSet::near(self.cell(caster), spell.range)
    }

    #[cold]
    fn hurt_stacks(self, side: Side) -> CellSet {
        let hurt = (self.living(side) & self.lineup.stacks).filter(|&id| self.missing_health(id) > 0);
        hurt.fold(CellSet::EMPTY, |cells, id| cells | CellSet::only(self.cell(id)))
    }

    /// The pieces that an attacker's splash, volley and pierce can hit.
    #[inline]
    pub(crate) fn bystanders(self, id: PieceId) -> CellSet {
        if self.lineup.settings.friendly_fire {
            self.position.all_occupied() - CellSet::only(self.cell(id))
        } else {
            self.position.occupied[self.lineup.fighters[id].side.other()]
        }
    }

    /// The target of a burst, and its unshielded friends next to it.
    pub(crate) fn burst_victims(self, target: PieceId) -> CellSet {
        self.exposed(self.lineup.fighters[target].side) & CellSet::near(self.cell(target), 1)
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
                visit(UnaimedOrder::Cast(spell.id), self.spell_aims(caster.piece, spell, exposed));
            }
        }
        for Conjurer { piece, spell } in self.conjurers(ready) {
            visit(UnaimedOrder::Conjure(spell.id, self.cell(*piece)), self.spell_aims(*piece, spell, exposed));
        }
    }

    /// The side's hero, if it could cast now.
    #[inline]
    pub(crate) fn ready_caster(self, side: Side, ready: PieceSet) -> Option<&'a Caster> {
        self.caster(side).filter(|caster| self.may_cast(caster.piece, ready))
    }

    /// Whether a piece is among the `ready`, and has no spell cooling down.
    #[inline]
    fn may_cast(self, id: PieceId, ready: PieceSet) -> bool {
        ready.contains(id) && u32::from(self.position.casts_from[id]) <= self.position.turn.round
    }

    /// The stacks that could cast now.
    #[inline]
    pub(crate) fn conjurers(self, ready: PieceSet) -> impl Iterator<Item = &'a Conjurer> {
        let is_able = move |Conjurer { piece, spell }: &&Conjurer| {
            self.may_cast(*piece, ready) && spell.mana <= self.position.pieces[*piece].mana.into()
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
}
