//! The number of each order. After the orders without a target come *planes*, each with a number for every cell.

use super::board::{MirroredBoard, piece_in_slot, slot_of};
use crate::core::game::Game;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::orders::UnaimedOrder;
use crate::games::battle::engine::{Battle, Cell, Command, PieceKind, Rules, SpellId};

/// The first actions.
const IDLE_ORDERS: [Command; 3] = [Command::Pass, Command::Wait, Command::Defend];
/// The action that is legal whenever any is.
pub(crate) const PASS: usize = 0;

/// The orders that differ only in the cell that they end in.
#[derive(Clone, Copy)]
pub(crate) enum Plane {
    Move {
        slot: usize,
    },
    Attack {
        slot: usize,
    },
    /// `caster` is the slot of a stack, or `None` for the hero. `spell` is a place in the caster's list. `target` is
    /// for a spell that sends a piece somewhere: its slot, counting the enemy's after the player's own.
    Cast {
        caster: Option<usize>,
        spell: usize,
        target: Option<usize>,
    },
}

pub(crate) struct ActionNumbering {
    board: MirroredBoard,
    slots: usize,
    planes: Vec<Plane>,
    /// For the hero and then each slot: the first plane of each place in the list of spells.
    first_cast_planes: Vec<Vec<usize>>,
}

impl ActionNumbering {
    pub(super) fn new(rules: &Rules, slots: usize) -> Self {
        let moves = (0..slots).map(|slot| Plane::Move { slot });
        let mut planes: Vec<Plane> = moves.chain((0..slots).map(|slot| Plane::Attack { slot })).collect();
        let of_heroes = needs_destinations(rules, rules.heroes().map(PieceKind::Hero));
        let of_stacks = needs_destinations(rules, rules.units().map(PieceKind::Stack));
        let mut first_cast_planes = Vec::new();
        for caster in [None].into_iter().chain((0..slots).map(Some)) {
            let mut first_planes = Vec::new();
            for (spell, &needs_destination) in if caster.is_some() { &of_stacks } else { &of_heroes }.iter().enumerate()
            {
                first_planes.push(planes.len());
                if needs_destination {
                    planes.extend((0..2 * slots).map(|target| Plane::Cast { caster, spell, target: Some(target) }));
                } else {
                    planes.push(Plane::Cast { caster, spell, target: None });
                }
            }
            first_cast_planes.push(first_planes);
        }
        Self { board: MirroredBoard::new(rules.battle()), slots, planes, first_cast_planes }
    }

    pub(crate) fn count(&self) -> usize {
        self.first_action_of(self.planes.len())
    }

    pub(crate) fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// Sets 1 for each legal order of the side to move, in a mask that is all 0.
    #[inline]
    pub(crate) fn mark_legal(&self, field: Field<'_>, mask: &mut [i8]) {
        let side = field.position.turn.side;
        field.for_each_order(|unaimed, targets| {
            if !targets.is_empty() {
                let plane = &mut mask[self.first_action_of(self.plane_of(field, unaimed))..];
                match unaimed {
                    UnaimedOrder::Move(_) | UnaimedOrder::CastTo(..) => self.board.mark_many(side, targets, plane),
                    _ => self.board.mark(side, targets, plane),
                }
            }
        });
        for order in field.idle_orders() {
            mask[self.action_of(field, order)] = 1;
        }
    }

    /// The number of a legal order.
    #[inline]
    pub(crate) fn action_of(&self, field: Field<'_>, order: Command) -> usize {
        let (unaimed, cell) = match order {
            Command::Move(from, to) => (UnaimedOrder::Move(from), to),
            Command::Attack(from, at) => (UnaimedOrder::Attack(from), at),
            Command::Cast(spell, at) => (UnaimedOrder::Cast(spell), at),
            Command::Conjure(spell, from, at) => (UnaimedOrder::Conjure(spell, from), at),
            Command::CastTo(spell, from, at, to) => (UnaimedOrder::CastTo(spell, from, at), to),
            _ => return IDLE_ORDERS.iter().position(|&idle| idle == order).expect("it is an order"),
        };
        self.first_action_of(self.plane_of(field, unaimed)) + self.board.number(field.position.turn.side, cell)
    }

    /// The number as an action, or a message that gives the range.
    #[inline]
    pub(crate) fn in_range(&self, action: i64) -> Result<usize, String> {
        let within = usize::try_from(action).ok().filter(|&action| action < self.count());
        within.ok_or_else(|| format!("actions run from 0 to {}, not {action}", self.count() - 1))
    }

    /// The legal order that an action stands for, or why there is none.
    #[inline]
    pub(crate) fn legal_order(&self, battle: &Battle, action: usize) -> Result<Command, String> {
        let Some(order) = self.order_of(battle.field(), action) else {
            return Err(format!("action {action} is for a piece or a spell that is not there"));
        };
        battle
            .check(order)
            .map_err(|refusal| format!("action {action} is \"{}\", but {refusal}", battle.spell(order)))?;
        Ok(order)
    }

    /// The order of a number, which the rules may yet refuse. There is none for a piece or a spell that is not there.
    #[inline]
    pub(super) fn order_of(&self, field: Field<'_>, action: usize) -> Option<Command> {
        let Some(in_planes) = action.checked_sub(IDLE_ORDERS.len()) else { return Some(IDLE_ORDERS[action]) };
        let cells = self.board.cell_count();
        let unaimed = match *self.planes.get(in_planes / cells)? {
            Plane::Move { slot } => UnaimedOrder::Move(field.cell(self.living_piece(field, slot)?)),
            Plane::Attack { slot } => UnaimedOrder::Attack(field.cell(self.living_piece(field, slot)?)),
            Plane::Cast { caster, spell, target } => self.unaimed_cast(field, caster, spell, target.unwrap_or(0))?,
        };
        Some(unaimed.at(self.board.cell(field.position.turn.side, in_planes % cells)))
    }

    #[inline]
    fn first_action_of(&self, plane: usize) -> usize {
        IDLE_ORDERS.len() + plane * self.board.cell_count()
    }

    #[inline(always)]
    fn plane_of(&self, field: Field<'_>, unaimed: UnaimedOrder) -> usize {
        match unaimed {
            UnaimedOrder::Move(from) => self.slot_at(field, from),
            UnaimedOrder::Attack(from) => self.slots + self.slot_at(field, from),
            UnaimedOrder::Cast(spell) => self.first_cast_plane(field, None, spell),
            UnaimedOrder::Conjure(spell, from) => self.first_cast_plane(field, Some(from), spell),
            UnaimedOrder::CastTo(spell, from, at) => {
                self.first_cast_plane(field, from, spell) + self.slot_at(field, at)
            }
        }
    }

    /// `from` is the cell of a stack that casts.
    fn first_cast_plane(&self, field: Field<'_>, from: Option<Cell>, spell: SpellId) -> usize {
        let hero = || field.caster(field.position.turn.side).expect("a legal cast has a caster").piece;
        let caster = from.map_or_else(hero, |from| field.position.occupant(from));
        let place = field.lineup.spells_of(caster).position(|known| known.id == spell);
        let first_planes = &self.first_cast_planes[from.map_or(0, |from| 1 + self.slot_at(field, from))];
        first_planes[place.expect("a legal cast is of a known spell")]
    }

    fn unaimed_cast(
        &self,
        field: Field<'_>,
        stack: Option<usize>,
        place: usize,
        target: usize,
    ) -> Option<UnaimedOrder> {
        let caster = match stack {
            Some(slot) => self.living_piece(field, slot)?,
            None => field.caster(field.position.turn.side)?.piece,
        };
        let spell = field.lineup.spells_of(caster).nth(place)?.id;
        let from = stack.map(|_| field.cell(caster));
        if field.lineup.rules[spell].effect.needs_destination() {
            return Some(UnaimedOrder::CastTo(spell, from, field.cell(self.living_piece(field, target)?)));
        }
        (target == 0).then_some(from.map_or(UnaimedOrder::Cast(spell), |from| UnaimedOrder::Conjure(spell, from)))
    }

    /// The slot of the piece on a cell, counting the enemy's after those of the side to move.
    #[inline]
    fn slot_at(&self, field: Field<'_>, cell: Cell) -> usize {
        let id = field.position.occupant(cell);
        let first_slot = if field.side(id) == field.position.turn.side { 0 } else { self.slots };
        first_slot + slot_of(field.lineup, id)
    }

    /// The piece on the board that has this [`ActionNumbering::slot_at`].
    #[inline]
    fn living_piece(&self, field: Field<'_>, slot: usize) -> Option<PieceId> {
        let mover = field.position.turn.side;
        let piece = match slot.checked_sub(self.slots) {
            None => piece_in_slot(field.lineup, mover, slot),
            Some(slot) => piece_in_slot(field.lineup, mover.other(), slot),
        };
        piece.filter(|&id| field.position.alive.contains(id))
    }
}

/// For each place in these kinds' lists of spells, whether any has a spell there that sends its target somewhere.
fn needs_destinations(rules: &Rules, kinds: impl Iterator<Item = PieceKind>) -> Vec<bool> {
    let mut places = Vec::new();
    for spells in kinds.map(|kind| rules.spells_of(kind)) {
        places.resize(places.len().max(spells.len()), false);
        for (needs_destination, &spell) in places.iter_mut().zip(spells) {
            *needs_destination |= rules[spell].effect.needs_destination();
        }
    }
    places
}
