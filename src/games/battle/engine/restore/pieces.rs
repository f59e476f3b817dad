//! The pieces of a restored battle.

use serde::Deserialize;

use super::document::{CellDocument, PieceDocument, StateDocument, StatusDocument};
use super::{OrFault, within};
use crate::core::game::Side;
use crate::core::input::text::quoted;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::extras::{MOST_STATUSES, Statuses};
use crate::games::battle::engine::lineup::{PieceId, PieceSet};
use crate::games::battle::engine::position::PieceState;
use crate::games::battle::engine::rules::{MOST_DAMAGE, MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::state::BattleState;
use crate::games::battle::engine::{HeldStatus, Phase, StatusId, TurnRule};

/// No count of turns, shots or creatures is larger.
const MOST_COUNTED: u32 = MOST_GOLD as u32;

impl BattleState {
    /// Replaces the pieces as they were deployed with the stated ones. Any other has fallen.
    pub(super) fn restore_pieces(&mut self, document: &StateDocument) -> OrFault<()> {
        self.position.pieces.fill(PieceState::default());
        self.position.occupied = [CellSet::EMPTY; 2];
        self.position.alive = PieceSet::EMPTY;
        let mut restored = PieceSet::EMPTY;
        for (name, list, is_on_board) in [("pieces", &document.pieces, true), ("off_board", &document.off_board, false)]
        {
            for (place, fields) in list.iter().enumerate() {
                let stated =
                    &PieceDocument::deserialize(fields).map_err(|error| format!("{name}[{place}]: {error}"))?;
                let id = self.identify(stated)?;
                let in_piece = |fault: String| format!("piece {}: {fault}", stated.id);
                if restored.contains(id) {
                    return Err(in_piece("it is listed twice".into()));
                }
                restored.insert(id);
                self.restore_piece(id, stated, is_on_board).map_err(in_piece)?;
            }
        }
        if self.phase == Phase::Battle { self.check_battle_goes_on() } else { Ok(()) }
    }

    fn piece_numbered(&self, field: &str, number: u8) -> OrFault<PieceId> {
        within(field, number, 0..=self.lineup.fighters.len() as u8 - 1).map(PieceId::from)
    }

    fn identify(&self, stated: &PieceDocument) -> OrFault<PieceId> {
        let id = self.piece_numbered("a piece's id", stated.id)?;
        let fighter = &self.lineup.fighters[id];
        let name = fighter.kind.name(&self.rules);
        if name != stated.name || fighter.side.number() != stated.side {
            return Err(format!("by the players' armies, piece {} is player {}'s {name}", stated.id, fighter.side));
        }
        Ok(id)
    }

    fn restore_piece(&mut self, id: PieceId, stated: &PieceDocument, is_on_board: bool) -> OrFault<()> {
        if self.position.has_extras() {
            self.restore_extras(id, stated)?;
        }
        let state = self.read_piece_state(id, stated, is_on_board)?;
        let position = &mut self.position;
        position.pieces[id] = state;
        position.casts_from[id] = stated.casts_from.unwrap_or(0);
        position.turn.moved.insert_if(id, stated.moved);
        position.turn.acted.insert_if(id, stated.acted);
        if is_on_board {
            if !(self.lineup.board - position.all_occupied()).contains(state.cell) {
                return Err(format!("{} is taken", state.cell));
            }
            position.put(id, self.lineup.fighters[id].side, state.cell);
            position.alive.insert(id);
            position.afflicted.insert_if(id, state.has_condition());
        }
        Ok(())
    }

    fn read_piece_state(&self, id: PieceId, stated: &PieceDocument, is_on_board: bool) -> OrFault<PieceState> {
        let counts = if is_on_board { 1..=self.field().full_count(id) } else { 0..=0 };
        let count = within("count", stated.count, counts)?;
        let health_of_each = self.lineup.fighters[id].stats.health;
        let most_health = i64::from(count) * health_of_each;
        let turns = |field, turns| within(field, turns, 0..=MOST_COUNTED);
        Ok(PieceState {
            count,
            health: within(
                "health, at that count,",
                stated.health,
                (most_health - health_of_each + 1).max(0)..=most_health,
            )?,
            poison: within("poison", stated.poison, 0..=MOST_DAMAGE)?,
            poison_turns: turns("poison_turns", stated.poison_turns)?,
            frozen: turns("frozen", stated.frozen)?,
            stunned: turns("stunned", stated.stunned)?,
            shield: turns("shield", stated.shield)?,
            mana: stated.mana.unwrap_or(0),
            cell: CellDocument { x: stated.x, y: stated.y }.on_board(&self.lineup.settings)?,
            poisoner: self.piece_numbered("poisoner", stated.poisoner.unwrap_or(stated.id))?.number(),
        })
    }

    fn restore_extras(&mut self, id: PieceId, stated: &PieceDocument) -> OrFault<()> {
        let stated = &stated.extras;
        let statuses = self.read_statuses(&stated.statuses)?;
        let most_creatures = if self.lineup.stacks.contains(id) { MOST_STAT as u32 } else { 1 };
        let extras = &mut self.position.extras[id];
        extras.statuses = statuses;
        extras.uses = stated.uses;
        extras.shots = stated.shots.map(|shots| within("shots", shots, 0..=MOST_COUNTED)).transpose()?;
        extras.full_count = within("full_count", stated.full_count.unwrap_or(extras.full_count), 0..=most_creatures)?;
        extras.retaliations = within("retaliations", stated.retaliations, 0..=MOST_COUNTED)?;
        extras.steps = stated.steps;
        extras.origin = stated.origin.map(|cell| cell.on_board(&self.lineup.settings)).transpose()?.unwrap_or_default();
        self.position.refresh_hooks(&self.lineup, id);

        let round = &mut self.position.round_state;
        if stated.active && round.active.replace(id.number()).is_some() {
            return Err("another piece is active too".into());
        }
        round.waiting.insert_if(id, stated.waiting);
        round.waited.insert_if(id, stated.waited);
        round.defending.insert_if(id, stated.defending);
        round.given_extra_turn.insert_if(id, stated.extra_turn_given);
        round.owed_extra_turn.insert_if(id, stated.extra_turn_owed);
        Ok(())
    }

    fn read_statuses(&self, stated: &[StatusDocument]) -> OrFault<Statuses> {
        within("the number of statuses", stated.len(), 0..=MOST_STATUSES)?;
        let known = &self.rules.definitions().statuses;
        let mut statuses = Statuses::default();
        for status in stated {
            let place = known.iter().position(|known| known.definition.name == status.name);
            let place = place.ok_or_else(|| format!("these rules have no status {}", quoted(&status.name)))?;
            let turns = status.turns.map(|turns| within("a status's turns", turns, 1..=MOST_COUNTED)).transpose()?;
            let giver = self.piece_numbered("a status's giver", status.giver)?;
            statuses.put(HeldStatus::new(StatusId(place as u16), giver, turns, status.strength));
        }
        Ok(statuses)
    }

    fn check_battle_goes_on(&self) -> OrFault<()> {
        let field = self.field();
        if let Some(side) = Side::BOTH.into_iter().find(|&side| (field.living(side) & self.lineup.stacks).is_empty()) {
            return Err(format!("player {side} has no stack on the board"));
        }
        let mover = self.position.turn.side;
        match (self.lineup.settings.turns, self.position.active()) {
            (TurnRule::Sides, None) => Ok(()),
            (TurnRule::Sides, Some(_)) => Err("no piece is active under turns by sides".into()),
            (TurnRule::Speed, Some(active)) if field.living(mover).contains(active) => Ok(()),
            (TurnRule::Speed, _) => Err(format!("one of player {mover}'s pieces on the board must be active")),
        }
    }
}
