//! Orders that take the best immediate exchange, and advance when there is none.
//!
//! This is the `greedy` bot. A realm log of format 1 leaves out the computer's battle orders and means these, so
//! what it chooses must never change. Better tactics go beside it.

mod optional_rules;

use self::optional_rules::OptionalRulesChoice;
use super::cell_set::CellSet;
use super::field::Field;
use super::lineup::{PieceId, PieceSet};
use super::orders::UnaimedOrder;
use super::piece_worth::PieceWorth;
use super::position::Position;
use super::resolve::{Resolver, TypicalChance};
use super::{Abilities, Cell, Command, Condition, Effect, Event, PieceRef};
use crate::core::game::Dice;

const VICTORY: i64 = i64::MAX / 4;

// A strike that a spell prevents is divided by one of these, since the enemy has other orders to give.
const SHIELD_DIVISOR: i64 = 3;
const FREEZE_DIVISOR: i64 = 8;
const STUN_DIVISOR: i64 = 2;
/// Damage that poison has yet to deal is divided by this.
const POISON_DIVISOR: i64 = 2;

pub(crate) struct Autopilot {
    /// Worked out at the first order, when the lineup is known.
    worth: Option<PieceWorth>,
    /// Where orders are tried out.
    scratch: Position,
}

impl Default for Autopilot {
    fn default() -> Self {
        Self { worth: None, scratch: Position::empty() }
    }
}

impl Autopilot {
    /// A legal order for the side to move. One autopilot serves one battle.
    pub(crate) fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        let worth = self.worth.get_or_insert_with(|| PieceWorth::new(field.lineup));
        if field.position.has_extras() {
            return OptionalRulesChoice { field, worth, scratch: &mut self.scratch }.order(dice);
        }
        let choice = GreedyChoice { field, worth };
        choice.best_attack_or_cast(&mut self.scratch).or_else(|| choice.advance(dice)).unwrap_or(Command::Pass)
    }
}

/// A piece, and the enemy that it walks towards.
struct Pursuit {
    mover: PieceId,
    target: PieceId,
}

/// The choice of one order, in a battle without optional rules.
struct GreedyChoice<'a> {
    field: Field<'a>,
    worth: &'a PieceWorth,
}

impl GreedyChoice<'_> {
    /// `None` if none gains anything.
    fn best_attack_or_cast(&self, scratch: &mut Position) -> Option<Command> {
        let mut best = None;
        let mut best_gain = 0;
        self.field.for_each_attack_or_cast(|unaimed, targets| {
            for target in targets.cells() {
                let gain = self.gain(unaimed, target, scratch);
                if gain > best_gain {
                    best = Some(unaimed.at(target));
                    best_gain = gain;
                }
            }
        });
        best
    }

    /// What an order gains at once, and for a hero's spell also what it prevents.
    fn gain(&self, unaimed: UnaimedOrder, cell: Cell, scratch: &mut Position) -> i64 {
        let field = self.field;
        let side = field.position.turn.side;
        let effect = match unaimed {
            UnaimedOrder::Cast(spell) => {
                field.caster(side).and_then(|caster| caster.spell(spell)).map(|spell| spell.effect)
            }
            _ => None,
        };
        let target = field.position.occupant(cell);
        let state = &field.position.pieces[target];
        match effect {
            Some(Effect::Shield(_)) if state.shield == 0 => {
                let in_range = field.living(side.other()).filter(|&enemy| self.steps_to_range(enemy, target) == 0);
                in_range.map(|enemy| self.worth.of_strike(field, enemy, target)).max().unwrap_or(0) / SHIELD_DIVISOR
            }
            Some(Effect::Freeze(_)) if state.frozen == 0 => {
                let [in_place, after_move] = self.worst_strikes(target);
                (after_move - in_place) / FREEZE_DIVISOR
            }
            Some(Effect::Shield(_) | Effect::Freeze(_)) => 0,
            Some(Effect::Stun(_)) if state.stunned == 0 => {
                let [in_place, _] = self.worst_strikes(target);
                self.immediate_gain(unaimed, effect, cell, scratch) + in_place / STUN_DIVISOR
            }
            _ => self.immediate_gain(unaimed, effect, cell, scratch),
        }
    }

    /// `effect` is that of a hero's spell.
    #[inline(always)]
    fn immediate_gain(&self, unaimed: UnaimedOrder, effect: Option<Effect>, cell: Cell, scratch: &mut Position) -> i64 {
        self.gain_of_mere_wound(unaimed, effect, cell).unwrap_or_else(|| self.tried_gain(unaimed.at(cell), scratch))
    }

    /// As [`GreedyChoice::tried_gain`], for the many orders that only wound their target, and need not be played.
    #[inline(always)]
    fn gain_of_mere_wound(&self, unaimed: UnaimedOrder, effect: Option<Effect>, cell: Cell) -> Option<i64> {
        let field = self.field;
        let target = field.position.occupant(cell);
        let dealt_by = |id: PieceId| {
            let Abilities { splash, pierce, poison, volley, double_strike, .. } = field.lineup.fighters[id].abilities;
            let is_plain =
                splash.is_none() && pierce.is_none() && poison.is_none() && !volley && double_strike.is_none();
            is_plain.then(|| field.force(id) - field.armor(target))
        };
        let dealt = match (unaimed, effect) {
            (UnaimedOrder::Attack(from), _) => dealt_by(field.position.occupant(from))?,
            (_, Some(Effect::Stun(_))) => dealt_by(field.caster(field.position.turn.side)?.piece)?,
            (_, Some(Effect::Damage(power))) => power,
            _ => return None,
        };
        let is_survived = (0..field.position.pieces[target].health).contains(&dealt);
        (is_survived && !field.lineup.fighters[target].abilities.resurrect).then(|| self.worth.of_health(target, dealt))
    }

    /// The worth that an order takes from the enemy, less what it costs, found by playing it on `scratch`.
    fn tried_gain(&self, order: Command, scratch: &mut Position) -> i64 {
        let Field { lineup, position } = self.field;
        let side = position.turn.side;
        let gain_from_loss = |piece: PieceRef, health: i64| {
            let worth = self.worth.of_health(piece.id.into(), health);
            if piece.side == side { -worth } else { worth }
        };
        let mut gain = 0;
        let mut count_event = |event| match event {
            Event::Wounded { piece, lost, .. } => gain += gain_from_loss(piece, lost),
            Event::Healed { piece, restored, .. } => gain -= gain_from_loss(piece, restored),
            Event::Resurrected { piece, count } => {
                gain -= gain_from_loss(piece, i64::from(count) * lineup.fighters[PieceId::from(piece.id)].stats.health);
            }
            Event::Afflicted { piece, condition: Condition::Poisoned(amount), turns } => {
                let before = &position.pieces[PieceId::from(piece.id)];
                let to_come = |amount: i64, turns: u32| amount.saturating_mul(turns.into()).min(before.health);
                let added = to_come(amount, turns) - to_come(before.poison, before.poison_turns);
                gain += gain_from_loss(piece, added) / POISON_DIVISOR;
            }
            _ => {}
        };
        scratch.reset_to(position, lineup.fighters.len());
        Resolver::new(lineup, scratch, &mut TypicalChance, &mut count_event).carry_out(order);
        match scratch.outcome.and_then(|outcome| outcome.winner) {
            Some(winner) if winner == side => VICTORY,
            Some(_) => -VICTORY,
            None => gain,
        }
    }

    /// The steps that a piece must take to have another in range, on an empty board.
    fn steps_to_range(&self, id: PieceId, target: PieceId) -> u32 {
        self.field.cell(id).distance(self.field.cell(target)).saturating_sub(self.field.lineup.fighters[id].stats.range)
    }

    /// The worth of the best strike that an enemy could make from where it stands, and after a move.
    #[inline]
    fn worst_strikes(&self, enemy: PieceId) -> [i64; 2] {
        let stamina = self.field.lineup.fighters[enemy].stats.stamina;
        let mut in_place = 0;
        let mut after_move = 0;
        for victim in self.field.living(self.field.position.turn.side) {
            let steps = self.steps_to_range(enemy, victim);
            let worth = self.worth.of_strike(self.field, enemy, victim);
            in_place = in_place.max(if steps == 0 { worth } else { 0 });
            after_move = after_move.max(if steps <= stamina { worth } else { 0 });
        }
        [in_place, after_move]
    }

    /// Moves the piece with the best pursuit, or if that one is blocked, the next best.
    fn advance(&self, dice: &mut Dice) -> Option<Command> {
        let mut movers = self.field.ready();
        while let Some(Pursuit { mover, target }) = self.best_pursuit(movers) {
            if let Some(to) = self.approach(mover, target, dice) {
                return Some(Command::Move(self.field.cell(mover), to));
            }
            movers.remove(mover);
        }
        None
    }

    /// The strike out of range that gains the most for each turn that it takes.
    fn best_pursuit(&self, movers: PieceSet) -> Option<Pursuit> {
        let field = self.field;
        let mut best = None;
        let mut best_gain = 0;
        let mut best_turns = 1;
        for mover in movers.filter(|&id| field.may_move(id)) {
            let stamina = field.lineup.fighters[mover].stats.stamina;
            for target in field.living(field.position.turn.side.other()) {
                let steps = self.steps_to_range(mover, target);
                let gain = self.worth.of_strike(field, mover, target);
                let turns = i64::from(steps.div_ceil(stamina)) + 1;
                // `&` spares the processor a branch that it could not predict.
                if (steps > 0) & (gain * best_turns > best_gain * turns) {
                    best = Some(Pursuit { mover, target });
                    best_gain = gain;
                    best_turns = turns;
                }
            }
        }
        best
    }

    /// A cell as near to having the target in range as the piece can get, and no nearer than it needs.
    fn approach(&self, id: PieceId, target: PieceId, dice: &mut Dice) -> Option<Cell> {
        let stats = &self.field.lineup.fighters[id].stats;
        let goal = self.field.cell(target);
        let free = self.field.destinations(id) - self.field.position.all_occupied();
        let distance = self.field.cell(id).distance(goal);
        let least = distance.saturating_sub(stats.stamina).max(stats.range);
        let cells =
            (least..distance).map(|radius| free & CellSet::near(goal, radius)).find(|cells| !cells.is_empty())?;
        cells.nth_cell(dice.roll(cells.len()))
    }
}
