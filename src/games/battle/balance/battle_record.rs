//! What an experiment keeps of one battle: its result, and what each stack did.

use serde::{Deserialize, Serialize};

use super::abilities::{AbilityKind, FIRING_COUNTERS};
use super::pace::{Pace, PaceWatcher};
use crate::core::game::{Outcome, Reason, Side, StateHash};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{MOST_PIECES, PieceId};
use crate::games::battle::engine::{Cause, Event, PieceKind, PieceRef, UnitId};
use crate::harness::lab::{outcome_serde, score_of};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BattleRecord {
    #[serde(with = "outcome_serde")]
    pub(crate) outcome: Outcome,
    /// Player 1's score as the price model takes it: see [`pricing_winner`].
    pub(super) pricing_score: f32,
    pub(crate) rounds: u32,
    /// A hash of the pieces, their moves and their wounds. Two battles that went alike have the same.
    pub(crate) play_hash: u64,
    pub(crate) pace: Pace,
    /// The health that heroes took from their enemies.
    pub(crate) hero_damage: i64,
    pub(crate) hero_fell: [bool; 2],
    /// For each side, in the order of its army.
    pub(crate) stacks: [Vec<StackRecord>; 2],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct StackRecord {
    unit: u16,
    pub(crate) first_count: u32,
    pub(crate) survivors: u32,
    /// The health that it took from its enemies.
    pub(crate) dealt: i64,
    /// The health that it lost, to anyone.
    pub(crate) taken: i64,
    /// The round in which it fell, or else the battle's last.
    pub(crate) rounds_lived: u16,
    pub(crate) was_given_an_order: bool,
    /// By [`AbilityKind::counter`], the orders in which an ability made a difference.
    pub(super) firings: [u16; FIRING_COUNTERS],
}

impl StackRecord {
    pub(super) fn unit(&self) -> UnitId {
        UnitId(self.unit)
    }

    pub(super) fn lost(&self) -> u32 {
        self.first_count.saturating_sub(self.survivors)
    }
}

impl BattleRecord {
    pub(crate) fn score(&self, side: Side) -> f64 {
        score_of(side, self.outcome.winner)
    }

    pub(super) fn all_stacks(&self) -> impl Iterator<Item = &StackRecord> {
        self.stacks.iter().flatten()
    }

    /// How many stacks never got an order.
    pub(super) fn idle_stacks(&self) -> usize {
        self.all_stacks().filter(|stack| !stack.was_given_an_order).count()
    }

    /// The health that pieces lost to their enemies.
    pub(crate) fn damage(&self) -> i64 {
        self.all_stacks().fold(self.hero_damage, |sum, stack| sum.saturating_add(stack.dealt))
    }
}

/// Makes a [`BattleRecord`] from a battle's events.
pub(super) struct BattleWatcher {
    pace: PaceWatcher,
    play_hash: StateHash,
    /// By [`PieceId`], the heroes too.
    pieces: [StackRecord; MOST_PIECES],
    /// For a summoned stack, the bought piece that its damage is put down to.
    summoners: [Option<PieceId>; MOST_PIECES],
}

impl BattleWatcher {
    pub(super) fn new() -> Self {
        Self {
            pace: PaceWatcher::default(),
            play_hash: StateHash::new(0),
            pieces: Default::default(),
            summoners: Default::default(),
        }
    }

    fn record_of(&mut self, piece: PieceRef) -> &mut StackRecord {
        &mut self.pieces[PieceId::from(piece.id)]
    }

    fn credited_for(&self, piece: PieceRef) -> PieceId {
        self.summoners[PieceId::from(piece.id)].unwrap_or(piece.id.into())
    }

    /// `events` are those of one command, and `field` is as that left it.
    pub(super) fn observe(&mut self, events: &[Event], field: Field<'_>) {
        let mut fired = Vec::new();
        for (index, &event) in events.iter().enumerate() {
            self.pace.observe(event, field);
            self.count(event, field);
            if let Some(firing @ (ability, owner)) = AbilityKind::fired_in(event, &events[..index], field)
                && !fired.contains(&firing)
                && let Some(counter) = ability.counter(&field.lineup.rules, field.lineup.fighters[owner].kind)
            {
                fired.push(firing);
                let firings = &mut self.pieces[owner].firings[counter];
                *firings = firings.saturating_add(1);
            }
        }
    }

    fn count(&mut self, event: Event, field: Field<'_>) {
        match event {
            Event::Moved { piece, to } => {
                self.play_hash.word(u64::from(piece.id) << 8 | to.index() as u64);
                self.record_of(piece).was_given_an_order = true;
            }
            Event::Swapped { piece, .. }
            | Event::Struck { piece, retaliation: false, .. }
            | Event::Cast { piece, .. } => {
                self.record_of(piece).was_given_an_order = true;
            }
            Event::Wounded { piece, by, cause, lost, .. } => {
                self.play_hash.word(u64::from(piece.id) << 56 ^ lost as u64);
                let victim = self.record_of(piece);
                victim.taken = victim.taken.saturating_add(lost);
                if by.side != piece.side && cause != Cause::Backlash {
                    let credited = self.credited_for(by);
                    let dealer = &mut self.pieces[credited];
                    dealer.dealt = dealer.dealt.saturating_add(lost);
                }
            }
            Event::Summoned { piece, by, .. } if field.lineup.summoned.contains(piece.id.into()) => {
                self.summoners[PieceId::from(piece.id)] = Some(self.credited_for(by));
            }
            Event::Fell { piece } => self.record_of(piece).rounds_lived = field.position.turn.round as u16,
            _ => {}
        }
    }

    pub(super) fn finish(mut self, field: Field<'_>, outcome: Outcome) -> BattleRecord {
        let rounds = field.position.turn.round;
        let mut record = BattleRecord {
            outcome,
            pricing_score: score_of(Side::One, pricing_winner(field, outcome)) as f32,
            rounds,
            play_hash: 0,
            pace: self.pace.pace,
            hero_damage: 0,
            hero_fell: [false; 2],
            stacks: Side::BOTH.map(|side| Vec::with_capacity(field.lineup.army(side).count())),
        };
        for id in Side::BOTH.into_iter().flat_map(|side| field.lineup.sides[side] - field.lineup.summoned) {
            let fighter = &field.lineup.fighters[id];
            let survivors = field.position.pieces[id].count;
            let mut piece = StackRecord { first_count: fighter.first_count, survivors, ..self.pieces[id] };
            if survivors > 0 {
                piece.rounds_lived = rounds as u16;
            }
            match fighter.kind {
                PieceKind::Stack(unit) => {
                    self.play_hash.word((unit.index() as u64) << 32 | u64::from(fighter.first_count));
                    record.stacks[fighter.side].push(StackRecord { unit: unit.0, ..piece });
                }
                PieceKind::Hero(hero) => {
                    self.play_hash.word(hero.index() as u64);
                    record.hero_damage = record.hero_damage.saturating_add(piece.dealt);
                    record.hero_fell[fighter.side] = survivors == 0;
                }
            }
        }
        record.play_hash = self.play_hash.seal();
        record
    }
}

/// The winner, but at the round limit the side with the larger share of its army left. The game's own rule there goes
/// by listed gold, and so would only confirm the listed prices.
fn pricing_winner(field: Field<'_>, outcome: Outcome) -> Option<Side> {
    if outcome.reason != Reason::RoundLimit {
        return outcome.winner;
    }
    let share_left = Side::BOTH.map(|side| {
        let fighters = field.lineup.sides[side].map(|id| &field.lineup.fighters[id]);
        let cost: i64 = fighters.map(|fighter| i64::from(fighter.first_count) * fighter.price).sum();
        field.worth(side) as f64 / cost as f64
    });
    let margin = 1.0 + field.lineup.settings.limit_margin_percent as f64 / 100.0;
    Side::BOTH.into_iter().find(|&side| share_left[side] > margin * share_left[side.other()])
}
