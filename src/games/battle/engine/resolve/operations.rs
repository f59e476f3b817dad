//! What each operation of the language does to one target.

use super::attacks::StrikeOptions;
use super::reactions::Activation;
use super::{Chance, Resolver};
use crate::games::battle::engine::clash::Clash;
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::language::vocabulary::Operation;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::strikes::scaled;
use crate::games::battle::engine::{Cell, Condition, Event, PieceKind, StatusId, UnitId};

/// A reaction on one target, with its numbers worked out.
pub(super) struct TargetedOperation<'a> {
    pub(super) operation: Operation,
    pub(super) owner: PieceId,
    /// Its defender is the target.
    pub(super) clash: Clash<'a>,
    pub(super) amount: i64,
    pub(super) turns: Option<u32>,
    /// What to remove, to apply or to summon.
    pub(super) tag: TagKey,
    pub(super) status: Option<StatusId>,
    pub(super) unit: Option<UnitId>,
}

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    /// Whether the target may resist it. A strike cannot be resisted, nor what a piece does to itself.
    pub(super) fn is_hostile(&self, targeted: &TargetedOperation<'_>) -> bool {
        let target = targeted.clash.defender;
        let is_harmful = match targeted.operation {
            Operation::Strike | Operation::Summon => return false,
            Operation::Stun | Operation::Freeze => true,
            Operation::Apply => {
                targeted.status.is_some_and(|status| self.lineup.rules.definitions().status(status).is_harmful)
            }
            operation => operation.wounds(),
        };
        target != targeted.owner && (is_harmful || self.field().side(target) != self.field().side(targeted.owner))
    }

    /// One that would not is neither rolled for, nor announced, nor counted among the `uses`.
    pub(super) fn would_change_anything(&self, targeted: &TargetedOperation<'_>) -> bool {
        let TargetedOperation { operation, owner, amount, turns, .. } = *targeted;
        let target = targeted.clash.defender;
        let state = &self.position.pieces[target];
        let is_stack = self.lineup.stacks.contains(target);
        let is_out_of_reach = !self.is_alive(target) && !operation.suits_the_fallen();
        let is_shielded = state.shield > 0 && (operation.wounds() || self.is_hostile(targeted));
        if is_out_of_reach || is_shielded || turns == Some(0) {
            return false;
        }
        let outlasts = |turns_left: u32| turns.is_some_and(|turns| turns >= turns_left);
        match operation {
            Operation::Damage | Operation::Poison => amount > 0,
            Operation::Strike => amount > 0 && self.is_alive(owner) && target != owner,
            Operation::Kill => amount > 0 && is_stack,
            Operation::Adjust => amount != 0,
            Operation::Heal => amount.min(self.field().missing_health(target)) > 0,
            Operation::Mend => amount.min(self.wounds_of_last_creature(target)) > 0,
            Operation::Grow => is_stack && self.room_in(target, amount) > 0,
            Operation::Revive => amount > 0 && !self.is_alive(target) && !self.field().free_cells().is_empty(),
            Operation::Summon => self.summoned_by(targeted).is_some_and(|stack| self.room_in(stack, amount) > 0),
            Operation::Apply | Operation::Teleport => true,
            Operation::Remove => {
                let definitions = self.lineup.rules.definitions();
                self.position
                    .statuses(target)
                    .iter()
                    .any(|held| definitions.status(held.status()).is_removed_by(targeted.tag))
                    || state.conditions_answering_to(targeted.tag).next().is_some()
            }
            Operation::Stun => outlasts(state.stunned),
            Operation::Freeze => outlasts(state.frozen),
            Operation::Shield => outlasts(state.shield),
            Operation::Push => self.pushed_to(targeted).is_some(),
            Operation::Return => self.origin_of(target).is_some(),
            Operation::Mana => self.mana_change(target, amount) != 0,
            Operation::Reload => self.shots_change(target, amount) != 0,
            Operation::ExtraTurn => !self.position.round_state.given_extra_turn.contains(target),
        }
    }

    /// The operation must be one that [would change something](Self::would_change_anything).
    pub(super) fn perform(&mut self, targeted: &TargetedOperation<'_>, activation: &Activation<'_>) {
        let TargetedOperation { owner, amount, .. } = *targeted;
        let Clash { attacker: by, defender: target, .. } = targeted.clash;
        let turns = targeted.turns.unwrap_or(0);
        match targeted.operation {
            Operation::Damage => self.damage_in(&targeted.clash, amount, activation.cause()),
            Operation::Strike => {
                let clash =
                    Clash { source_tags: targeted.clash.source_tags, ..self.field().strike_clash(owner, target) };
                self.strike(&clash, StrikeOptions::at_percent(amount));
            }
            Operation::Kill => {
                let health = scaled(amount, self.lineup.fighters[target].stats.health, 1);
                self.wound_in(&targeted.clash, health, activation.cause());
            }
            Operation::Adjust => {
                let percent = self.reactions.strike_percent.get_or_insert(100);
                *percent = scaled(*percent, (100 + amount).max(0), 100);
            }
            Operation::Heal => self.heal(target, amount, by),
            Operation::Mend => self.heal(target, amount.min(self.wounds_of_last_creature(target)), by),
            Operation::Grow => self.add_creatures(target, amount, by),
            Operation::Revive => self.revive(target, amount),
            Operation::Summon => self.summon(targeted),
            Operation::Apply => {
                if let Some(status) = targeted.status {
                    self.give_status(target, status, amount, targeted.turns, by);
                }
            }
            Operation::Remove => self.dispel(target, targeted.tag),
            Operation::Stun => self.stun(target, turns),
            Operation::Freeze => self.afflict(target, Condition::Frozen, turns),
            Operation::Shield => self.afflict(target, Condition::Shielded, turns),
            Operation::Poison => self.poison(target, amount, turns, by),
            Operation::Push => self.displace(target, self.pushed_to(targeted)),
            Operation::Return => self.displace(target, self.origin_of(target)),
            Operation::Teleport => self.displace(target, activation.destination),
            Operation::Mana => self.change_mana(target, amount),
            Operation::Reload => self.change_shots(target, amount),
            Operation::ExtraTurn => {
                self.position.round_state.given_extra_turn.insert(target);
                self.position.round_state.owed_extra_turn.insert(target);
                self.emit(Event::ExtraTurn { piece: self.piece(target) });
            }
        }
    }

    fn wounds_of_last_creature(&self, id: PieceId) -> i64 {
        self.field().count(id) * self.lineup.fighters[id].stats.health - self.position.pieces[id].health
    }

    /// How many of `wanted` more creatures a stack can hold.
    fn room_in(&self, id: PieceId, wanted: i64) -> u32 {
        wanted.clamp(0, MOST_STAT - self.field().count(id)) as u32
    }

    fn add_creatures(&mut self, id: PieceId, wanted: i64, by: PieceId) {
        let count = self.room_in(id, wanted);
        self.enlarge(id, count);
        self.emit(Event::Summoned { piece: self.piece(id), by: self.piece(by), count });
    }

    fn enlarge(&mut self, id: PieceId, count: u32) {
        let state = &mut self.position.pieces[id];
        state.count += count;
        state.health += i64::from(count) * self.lineup.fighters[id].stats.health;
        let full_count = &mut self.position.extras[id].full_count;
        *full_count = state.count.max(*full_count);
    }

    /// Puts a piece without creatures on the free cell nearest to `near`, of which there must be one.
    fn bring_on(&mut self, id: PieceId, near: Cell) {
        let side = self.field().side(id);
        let cell = self.field().free_cell_near(near, side).expect("a free cell was checked for");
        self.clear_conditions_and_statuses(id);
        self.position.put(id, side, cell);
        self.position.alive.insert(id);
    }

    fn revive(&mut self, id: PieceId, wanted: i64) {
        let count = wanted.min(self.field().full_count(id).into()) as u32;
        self.bring_on(id, self.field().cell(id));
        self.enlarge(id, count);
        self.emit(Event::Revived { piece: self.piece(id), count });
    }

    /// The stack that the creatures would join. One that has just fallen cannot come back at once.
    fn summoned_by(&self, targeted: &TargetedOperation<'_>) -> Option<PieceId> {
        let stack = self.lineup.summoned_stack(self.field().side(targeted.owner), targeted.unit?)?;
        let can_come_on = || !self.reactions.fallen.contains(stack) && !self.field().free_cells().is_empty();
        (self.is_alive(stack) || can_come_on()).then_some(stack)
    }

    fn summon(&mut self, targeted: &TargetedOperation<'_>) {
        let Some(stack) = self.summoned_by(targeted) else { return };
        if !self.is_alive(stack) {
            self.bring_on(stack, self.field().cell(targeted.clash.defender));
            self.position.extras[stack].full_count = 0;
        }
        self.add_creatures(stack, targeted.amount, targeted.owner);
    }

    /// Away from the owner, or for an amount below 0 towards it, until something is in the way.
    fn pushed_to(&self, targeted: &TargetedOperation<'_>) -> Option<Cell> {
        let field = self.field();
        let start = field.cell(targeted.clash.defender);
        let owner = field.cell(targeted.owner);
        let (from, to) = if targeted.amount > 0 { (owner, start) } else { (start, owner) };
        let line = self.lineup.settings.grid.line(start, from, to);
        let cells = targeted.amount.unsigned_abs().min(u8::MAX.into()) as usize;
        line.take(cells).take_while(|&cell| field.free_cells().contains(cell)).last()
    }

    /// Where it stood before this turn's move, if it can go back there.
    fn origin_of(&self, id: PieceId) -> Option<Cell> {
        let extras = &self.position.extras[id];
        (extras.steps > 0 && self.field().free_cells().contains(extras.origin)).then_some(extras.origin)
    }

    fn displace(&mut self, id: PieceId, to: Option<Cell>) {
        let Some(to) = to.filter(|&to| self.field().free_cells().contains(to)) else { return };
        let piece = self.piece(id);
        self.position.lift(id, piece.side);
        self.position.put(id, piece.side, to);
        self.emit(Event::Displaced { piece, to });
    }

    /// As much of `wanted` as keeps its mana between none and full.
    fn mana_change(&self, id: PieceId, wanted: i64) -> i64 {
        let fighter = &self.lineup.fighters[id];
        let full = match fighter.kind {
            PieceKind::Stack(unit) => self.lineup.rules[unit].mana.into(),
            PieceKind::Hero(_) => self.lineup.casters[fighter.side].as_ref().map_or(0, |caster| caster.full_mana),
        };
        let mana = self.field().mana(id);
        wanted.clamp(-mana, (full - mana).max(0))
    }

    fn change_mana(&mut self, id: PieceId, wanted: i64) {
        let amount = self.mana_change(id, wanted);
        let mana = self.field().mana(id) + amount;
        if self.lineup.stacks.contains(id) {
            self.position.pieces[id].mana = mana as u16;
        } else {
            self.position.mana[self.lineup.fighters[id].side] = mana;
        }
        self.emit(Event::ManaChanged { piece: self.piece(id), amount });
    }

    /// As [`Self::mana_change`].
    fn shots_change(&self, id: PieceId, wanted: i64) -> i64 {
        let left_and_full = self.position.shots(id).zip(self.lineup.fighters[id].stats.shots);
        left_and_full.map_or(0, |(left, full)| wanted.clamp(-i64::from(left), (full - left).into()))
    }

    fn change_shots(&mut self, id: PieceId, wanted: i64) {
        let amount = self.shots_change(id, wanted);
        let shots = &mut self.position.extras[id].shots;
        *shots = shots.map(|left| (i64::from(left) + amount) as u32);
        self.emit(Event::ShotsChanged { piece: self.piece(id), amount });
    }
}
