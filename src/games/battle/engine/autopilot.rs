//! Orders that take the best immediate exchange, and advance when there is none.
//!
//! This is the `greedy` bot. A realm log of format 1 leaves out the computer's battle orders and means these, so
//! what it chooses must never change. Better tactics go beside it.

use super::appraisal::{Appraisal, Typical};
use super::cell_set::CellSet;
use super::field::{Action, Field};
use super::lineup::{PieceId, PieceSet};
use super::position::Position;
use super::resolve::Resolver;
use super::{Cell, Command, Condition, Effect, Event, PieceRef};
use crate::core::game::Dice;

const VICTORY: i64 = i64::MAX / 4;

pub(crate) struct Autopilot {
    appraisal: Option<Appraisal>,
    scratch: Position,
}

impl Default for Autopilot {
    fn default() -> Self {
        Self { appraisal: None, scratch: Position::empty() }
    }
}

impl Autopilot {
    /// A legal order for the side to move. One autopilot serves one battle.
    pub(crate) fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        let appraisal = self.appraisal.get_or_insert_with(|| Appraisal::new(field.lineup));
        let judge = Judge { field, appraisal };
        judge.best_exchange(&mut self.scratch).or_else(|| judge.advance(dice)).unwrap_or(Command::Pass)
    }
}

struct Judge<'a> {
    field: Field<'a>,
    appraisal: &'a Appraisal,
}

impl Judge<'_> {
    fn best_exchange(&self, scratch: &mut Position) -> Option<Command> {
        let (mut best, mut best_gain) = (None, 0);
        self.field.for_each_blow(|action, targets| {
            for target in targets.cells() {
                let gain = self.gain(action, target, scratch);
                if gain > best_gain {
                    (best, best_gain) = (Some(action.at(target)), gain);
                }
            }
        });
        best
    }

    fn gain(&self, action: Action, cell: Cell, scratch: &mut Position) -> i64 {
        let (field, side) = (self.field, self.field.position.turn.side);
        let effect = match action {
            Action::Cast(spell) => field.caster(side).and_then(|caster| caster.spell(spell)).map(|spell| spell.effect),
            _ => None,
        };
        let target = field.position.occupant(cell);
        let state = &field.position.pieces[target];
        // A threat that is fended off counts for less than a blow, since the enemy has other orders.
        match effect {
            Some(Effect::Shield(_)) if state.shield == 0 => {
                let threats = field.living(side.other()).filter(|&enemy| self.gap(enemy, target) == 0);
                threats.map(|enemy| self.appraisal.blow(field, enemy, target)).max().unwrap_or(0) / 3
            }
            Some(Effect::Freeze(_)) if state.frozen == 0 => {
                let stamina = field.lineup.fighters[target].stats.stamina;
                (self.threat(target, stamina) - self.threat(target, 0)) / 8
            }
            Some(Effect::Shield(_) | Effect::Freeze(_)) => 0,
            Some(Effect::Stun(_)) if state.stunned == 0 => {
                self.exchange(action.at(cell), scratch) + self.threat(target, 0) / 2
            }
            _ => self.exchange(action.at(cell), scratch),
        }
    }

    /// The worth that an order takes from the enemy, less what it costs, by the real rules.
    fn exchange(&self, order: Command, scratch: &mut Position) -> i64 {
        let Field { lineup, position } = self.field;
        let side = position.turn.side;
        let worth = |piece: PieceRef, health: i64| {
            let worth = health * self.appraisal.0[usize::from(piece.id)];
            if piece.side == side { -worth } else { worth }
        };
        let mut gain = 0;
        scratch.reset_to(position, lineup.fighters.len());
        let mut tally = |event| match event {
            Event::Wounded { piece, lost, .. } => gain += worth(piece, lost),
            Event::Healed { piece, restored, .. } => gain -= worth(piece, restored),
            Event::Resurrected { piece, count } => {
                gain -= worth(piece, i64::from(count) * lineup.fighters[usize::from(piece.id)].stats.health);
            }
            Event::Afflicted { piece, condition: Condition::Poisoned(amount), turns } => {
                let before = &position.pieces[usize::from(piece.id)];
                let to_come = |amount: i64, turns: u32| amount.saturating_mul(turns.into()).min(before.health);
                gain += worth(piece, to_come(amount, turns) - to_come(before.poison, before.poison_turns)) / 2;
            }
            _ => {}
        };
        Resolver::new(lineup, scratch, &mut Typical, &mut tally).carry_out(order);
        match scratch.outcome.and_then(|outcome| outcome.winner) {
            Some(winner) if winner == side => VICTORY,
            Some(_) => -VICTORY,
            None => gain,
        }
    }

    /// The steps that a piece lacks to have another in range.
    fn gap(&self, id: PieceId, target: PieceId) -> u32 {
        self.field.cell(id).distance(self.field.cell(target)).saturating_sub(self.field.lineup.fighters[id].stats.range)
    }

    /// The worst blow that an enemy could deal after `steps` steps.
    fn threat(&self, enemy: PieceId, steps: u32) -> i64 {
        let victims = self.field.living(self.field.position.turn.side).filter(|&own| self.gap(enemy, own) <= steps);
        victims.map(|own| self.appraisal.blow(self.field, enemy, own)).max().unwrap_or(0)
    }

    /// Moves the piece with the most to gain for each turn of its march.
    fn advance(&self, dice: &mut Dice) -> Option<Command> {
        let mut movers = self.field.ready();
        loop {
            let (id, target) = self.best_march(movers)?;
            if let Some(to) = self.approach(id, target, dice) {
                return Some(Command::Move(self.field.cell(id), to));
            }
            movers.remove(id);
        }
    }

    fn best_march(&self, movers: PieceSet) -> Option<(PieceId, PieceId)> {
        let field = self.field;
        let (mut best, mut best_gain, mut best_turns) = (None, 0, 1);
        for id in movers.filter(|&id| field.may_move(id)) {
            let stamina = field.lineup.fighters[id].stats.stamina;
            for target in field.living(field.position.turn.side.other()) {
                let (gap, gain) = (self.gap(id, target), self.appraisal.blow(field, id, target));
                let turns = i64::from(gap.div_ceil(stamina)) + 1;
                if gap > 0 && gain * best_turns > best_gain * turns {
                    (best, best_gain, best_turns) = (Some((id, target)), gain, turns);
                }
            }
        }
        best
    }

    /// A cell as near to having the target in range as the piece can get, and no nearer than it needs.
    fn approach(&self, id: PieceId, target: PieceId, dice: &mut Dice) -> Option<Cell> {
        let (stats, goal) = (&self.field.lineup.fighters[id].stats, self.field.cell(target));
        let open = self.field.destinations(id) - self.field.position.all_occupied();
        let distance = self.field.cell(id).distance(goal);
        let mut rings = (distance.saturating_sub(stats.stamina).max(stats.range)..distance)
            .map(|radius| open & CellSet::near(goal, radius));
        let cells = rings.find(|cells| !cells.is_empty())?;
        cells.nth_cell(dice.roll(cells.len()))
    }
}
