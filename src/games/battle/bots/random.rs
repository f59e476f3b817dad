//! The tactician that picks uniformly among all legal orders, `Pass` being one.
//!
//! Listing the legal orders takes a path search for every piece. So it numbers a wider set that is
//! quick to count, in which each legal order stands exactly once, and draws until it meets one.

use super::commander::Tactician;
use crate::core::game::Dice;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{MOST_PIECES_A_SIDE, PieceId};
use crate::games::battle::engine::{Cell, Command};

pub(super) struct Random;

impl Tactician for Random {
    #[inline]
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        let side = field.position.turn.side;
        let (ready, enemies) = (field.ready(), field.living(side.other()).count() as u32);
        // For each ready piece: the number of candidates up to and including its own.
        let (mut owners, mut ends) = ([0; MOST_PIECES_A_SIDE], [i32::MAX; MOST_PIECES_A_SIDE]);
        let mut of_pieces = 0;
        for (slot, id) in (0..MOST_PIECES_A_SIDE).zip(ready) {
            let fighter = &field.lineup.fighters[id];
            of_pieces += Area::around(field, id).size();
            of_pieces +=
                if fighter.abilities.volley { field.aims(id, field.exposed(side.other())).len() } else { enemies };
            (owners[slot], ends[slot]) = (id as u8, of_pieces as i32);
        }
        // A spell has at most one aim for each piece, as a plain attack has for each enemy.
        let caster = field.caster(side).filter(|caster| field.may_cast(caster.piece, ready));
        let pieces = field.position.alive.count() as u32;
        let casts = caster.map_or(0, |caster| caster.spells.len() as u32 * pieces);
        let conjurings = field.lineup.conjurers.len() as u32 * pieces;
        loop {
            let drawn = dice.roll(of_pieces + casts + conjurings + 1);
            let order = if drawn < of_pieces {
                let slot = ends.iter().map(|&end| u32::from(end <= drawn as i32)).sum::<u32>() as usize;
                piece_order(field, owners[slot].into(), ends[slot] as u32 - 1 - drawn)
            } else if drawn < of_pieces + casts {
                cast(field, (drawn - of_pieces) / pieces, (drawn - of_pieces) % pieces)
            } else if let Some(number) = (drawn - of_pieces - casts).checked_sub(1) {
                conjure(field, number / pieces, number % pieces)
            } else {
                Some(Command::Pass)
            };
            if let Some(order) = order {
                return order;
            }
        }
    }
}

fn conjure(field: Field<'_>, stack: u32, aim: u32) -> Option<Command> {
    let (id, spell) = field.conjurers(field.ready()).nth(stack as usize)?;
    let aims = field.spell_aims(*id, spell, field.exposed(field.position.turn.side.other()));
    Some(Command::Conjure(spell.id, field.cell(*id), aims.cells().nth(aim as usize)?))
}

/// A piece's candidate of this number, if it is legal: first its moves, then its attacks.
#[inline]
fn piece_order(field: Field<'_>, id: PieceId, number: u32) -> Option<Command> {
    let (from, moves) = (field.cell(id), Area::around(field, id));
    match number.checked_sub(moves.size()) {
        None => {
            let to = moves.cell(number);
            (field.may_move(id) && field.can_reach(id, to)).then_some(Command::Move(from, to))
        }
        Some(number) => attack(field, id, number),
    }
}

#[inline(never)]
fn attack(field: Field<'_>, id: PieceId, number: u32) -> Option<Command> {
    let aims = field.aims(id, field.exposed(field.position.turn.side.other()));
    Some(Command::Attack(field.cell(id), aims.nth_cell(number)?))
}

#[inline(never)]
fn cast(field: Field<'_>, spell: u32, number: u32) -> Option<Command> {
    let side = field.position.turn.side;
    let caster = field.caster(side)?;
    let spell = caster.spells.get(spell as usize).filter(|spell| spell.mana <= field.position.mana[side])?;
    let aims = field.spell_aims(caster.piece, spell, field.exposed(side.other()));
    Some(Command::Cast(spell.id, aims.nth_cell(number)?))
}

/// The rectangle of the board's cells within a piece's stamina.
struct Area {
    left: u32,
    top: u32,
    width: u32,
    height: u32,
}

impl Area {
    #[inline]
    fn around(field: Field<'_>, id: PieceId) -> Self {
        let (centre, settings, radius) =
            (field.cell(id), &field.lineup.settings, field.lineup.fighters[id].stats.stamina.min(16));
        let span = |centre: u8, length: u8| {
            let first = u32::from(centre).saturating_sub(radius);
            (first, (u32::from(centre) + radius + 1).min(length.into()) - first)
        };
        let ((left, width), (top, height)) = (span(centre.x(), settings.width), span(centre.y(), settings.height));
        Self { left, top, width, height }
    }

    fn size(&self) -> u32 {
        self.width * self.height
    }

    fn cell(&self, number: u32) -> Cell {
        Cell::at((self.left + number % self.width) as u8, (self.top + number / self.width) as u8)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::Arc;

    use super::*;
    use crate::core::game::Game;
    use crate::games::battle::engine::{Battle, Rules};

    #[test]
    fn every_legal_order_is_equally_likely() {
        let mut battle = Battle::new(Arc::new(Rules::load_with("classic", &["battle.width=6"]).unwrap()), 1);
        for line in "Race Heaven,Race Heaven,Buy 9 Archer,Buy 3 Crossbowman,Buy 1 Angel,Done,Buy 2 Angel,Done,Hero Mage,Hero Mage".split(',') {
            battle.apply(battle.parse(line).unwrap(), &mut |_| {}).unwrap();
        }
        let mut legal = battle.legal_commands();
        legal.sort();
        let (mut random, mut dice, mut seen) = (Random, Dice::new(5), BTreeMap::new());
        for _ in 0..legal.len() * 2000 {
            *seen.entry(random.order(battle.field(), &mut dice)).or_insert(0) += 1;
        }
        assert!(seen.keys().eq(&legal));
        assert!(seen.values().all(|times| (1800..2200).contains(times)), "{seen:?}");
    }
}
