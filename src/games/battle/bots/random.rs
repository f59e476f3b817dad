//! The tactician that picks uniformly among all legal orders, `Pass` being one.
//!
//! Listing the legal orders would take a path search for every piece. So it numbers a wider set of candidates, which
//! is quick to count and holds each legal order exactly once, and draws until it meets a legal one.

use super::Tactician;
use crate::core::game::Dice;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Conjurer, MOST_PIECES_A_SIDE, PieceId};
use crate::games::battle::engine::{Cell, Command};

/// `Pass` is always legal and there are under 20,000 candidates, so this many draws never all miss.
const MOST_DRAWS: u32 = 1 << 24;

pub(crate) struct RandomTactician;

impl Tactician for RandomTactician {
    /// The candidates are numbered: each ready piece's moves and attacks, the hero's casts, `Pass`, and stacks' casts.
    #[inline]
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        if field.position.has_extras() {
            return any_listed_order(field, dice);
        }
        let side = field.position.turn.side;
        let ready = field.ready();
        let enemies = field.living(side.other()).count() as u32;
        // For each ready piece, its number, its moves and the count of candidates up to and including its own. The counts are
        // signed and in an array of their own, so that they are compared with vector instructions.
        let mut owners = [0; MOST_PIECES_A_SIDE];
        let mut areas = [MoveArea::default(); MOST_PIECES_A_SIDE];
        let mut ends = [i32::MAX; MOST_PIECES_A_SIDE];
        let mut piece_orders = 0;
        for (slot, id) in (0..MOST_PIECES_A_SIDE).zip(ready) {
            let fighter = &field.lineup.fighters[id];
            areas[slot] = MoveArea::around(field, id);
            piece_orders += areas[slot].size();
            piece_orders +=
                if fighter.abilities.volley { field.aims(id, field.exposed(side.other())).len() } else { enemies };
            owners[slot] = id.number();
            ends[slot] = piece_orders as i32;
        }
        // A spell has at most one target for each piece on the board.
        let targets = field.position.alive.count() as u32;
        let caster = field.ready_caster(side, ready);
        let hero_casts = caster.map_or(0, |caster| caster.spells.len() as u32 * targets);
        let stack_casts = field.lineup.conjurers.len() as u32 * targets;
        let pass = piece_orders + hero_casts;
        for _ in 0..MOST_DRAWS {
            let drawn = dice.roll(pass + 1 + stack_casts);
            let order = if drawn < piece_orders {
                let slot = ends.iter().map(|&end| u32::from(end <= drawn as i32)).sum::<u32>() as usize;
                piece_order(field, owners[slot].into(), areas[slot], ends[slot] as u32 - 1 - drawn)
            } else if drawn < pass {
                let number = drawn - piece_orders;
                hero_cast(field, number / targets, number % targets)
            } else if drawn > pass {
                let number = drawn - pass - 1;
                stack_cast(field, number / targets, number % targets)
            } else {
                Some(Command::Pass)
            };
            if let Some(order) = order {
                return order;
            }
        }
        Command::Pass
    }
}

/// Under the optional rules there is no quick wider set, so it counts the legal orders themselves.
#[inline(never)]
fn any_listed_order(field: Field<'_>, dice: &mut Dice) -> Command {
    let mut total = field.idle_orders().count() as u32;
    let mut chosen = field.idle_orders().nth(dice.roll(total) as usize);
    // Each group takes the choice over with the chance that leaves all orders so far equally likely.
    field.for_each_order(|unaimed, targets| {
        if !targets.is_empty() {
            total += targets.len();
            chosen = targets.nth_cell(dice.roll(total)).map(|target| unaimed.at(target)).or(chosen);
        }
    });
    chosen.unwrap_or(Command::Pass)
}

fn stack_cast(field: Field<'_>, stack: u32, target: u32) -> Option<Command> {
    let Conjurer { piece, spell } = field.conjurers(field.ready()).nth(stack as usize)?;
    let aims = field.spell_aims(*piece, spell, field.exposed(field.position.turn.side.other()));
    Some(Command::Conjure(spell.id, field.cell(*piece), aims.nth_cell(target)?))
}

/// A piece's candidate of this number, if it is legal: first its moves, then its attacks.
#[inline]
fn piece_order(field: Field<'_>, id: PieceId, moves: MoveArea, number: u32) -> Option<Command> {
    let from = field.cell(id);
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
fn hero_cast(field: Field<'_>, spell: u32, target: u32) -> Option<Command> {
    let side = field.position.turn.side;
    let caster = field.caster(side)?;
    let spell = caster.spells.get(spell as usize).filter(|spell| spell.mana <= field.position.mana[side])?;
    let aims = field.spell_aims(caster.piece, spell, field.exposed(side.other()));
    Some(Command::Cast(spell.id, aims.nth_cell(target)?))
}

/// The rectangle of the board's cells within a piece's stamina.
#[derive(Clone, Copy, Default)]
struct MoveArea {
    left: u8,
    top: u8,
    width: u8,
    height: u8,
}

impl MoveArea {
    #[inline]
    fn around(field: Field<'_>, id: PieceId) -> Self {
        let centre = field.cell(id);
        let settings = &field.lineup.settings;
        let radius = field.lineup.fighters[id].stats.stamina.min(Cell::LONGEST_EDGE);
        let start_and_length = |centre: u8, board_length: u8| {
            let start = u32::from(centre).saturating_sub(radius);
            let end = (u32::from(centre) + radius + 1).min(board_length.into());
            (start as u8, (end - start) as u8)
        };
        let (left, width) = start_and_length(centre.x(), settings.width);
        let (top, height) = start_and_length(centre.y(), settings.height);
        Self { left, top, width, height }
    }

    fn size(self) -> u32 {
        u32::from(self.width) * u32::from(self.height)
    }

    /// The number is below the area's size, and so fits in a byte.
    fn cell(self, number: u32) -> Cell {
        Cell::at(self.left + number as u8 % self.width, self.top + number as u8 / self.width)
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
        let setup = "Race Heaven,Race Heaven,Buy 9 Archer,Buy 3 Crossbowman,Buy 1 Angel,Done,Buy 2 Angel,Done,\
                     Hero Mage,Hero Mage";
        for line in setup.split(',') {
            battle.apply(battle.parse(line).unwrap(), &mut |_| {}).unwrap();
        }
        let mut legal = battle.legal_commands();
        legal.sort();
        let mut dice = Dice::new(5);
        let mut seen = BTreeMap::new();
        for _ in 0..legal.len() * 2000 {
            *seen.entry(RandomTactician.order(battle.field(), &mut dice)).or_insert(0) += 1;
        }
        assert!(seen.keys().eq(&legal));
        assert!(seen.values().all(|times| (1800..2200).contains(times)), "{seen:?}");
    }
}
