//! What an order gains at once under the optional rules, found by playing it. So bots need to know no ability.

use super::clash::{Clash, Manner};
use super::field::Field;
use super::language::vocabulary::Figure;
use super::lineup::{PieceId, PieceSet};
use super::piece_worth::PieceWorth;
use super::position::Position;
use super::resolve::{Resolver, TypicalChance};
use super::{Cell, Command, Condition, Event, PieceRef};

/// What lasts longer counts only for this many turns.
const MOST_TURNS: u32 = 3;
/// The worth of a piece is divided by this for each turn of a status whose reactions are yet to come.
const REACTING_STATUS_DIVISOR: i64 = 24;
/// Blows to come are divided by this, since they may fall on another piece or not at all.
const EXPOSURE_DIVISOR: i64 = 2;

/// In the units of [`PieceWorth`], for the side that gives the order.
#[derive(Clone, Copy, Default)]
pub(crate) struct TrialResult {
    pub(crate) gain: i64,
    pub(crate) loss: i64,
}

/// Leaves `scratch` as the order left the position.
pub(crate) fn try_order(field: Field<'_>, worth: &PieceWorth, order: Command, scratch: &mut Position) -> TrialResult {
    let mut tally = Tally { field, worth, result: TrialResult::default(), altered: PieceSet::EMPTY, turns: 1 };
    scratch.reset_to(field.position, field.lineup.fighters.len());
    Resolver::new(field.lineup, scratch, &mut TypicalChance, &mut |event| tally.count(event)).carry_out(order);
    let after = Field { position: scratch, ..field };
    for id in tally.altered & field.position.alive & scratch.alive {
        // Both are taken at the count that it had, so that its wounds are not counted twice.
        let [before, after] = [field, after].map(|then| threat_balance(then, worth, id, field.count(id)));
        tally.add(id, (after - before) * i64::from(tally.turns));
    }
    tally.result
}

struct Tally<'a> {
    field: Field<'a>,
    worth: &'a PieceWorth,
    result: TrialResult,
    /// Those whose figures or place may have changed, and for how long at most.
    altered: PieceSet,
    turns: u32,
}

impl Tally<'_> {
    /// `change` is above 0 where the piece is better off.
    fn add(&mut self, id: PieceId, change: i64) {
        let is_own = self.field.side(id) == self.field.position.turn.side;
        let total = if is_own == (change > 0) { &mut self.result.gain } else { &mut self.result.loss };
        *total = total.saturating_add(change.abs());
    }

    fn add_health(&mut self, piece: PieceRef, health: i64) {
        self.add(piece.id.into(), self.worth.of_health(piece.id.into(), health));
    }

    fn note_altered(&mut self, piece: PieceRef, turns: u32) {
        self.altered.insert(piece.id.into());
        self.turns = turns.clamp(self.turns, MOST_TURNS);
    }

    fn count(&mut self, event: Event) {
        let Field { lineup, position } = self.field;
        match event {
            Event::Wounded { piece, lost, .. } => self.add_health(piece, -lost),
            Event::Healed { piece, restored, .. } => self.add_health(piece, restored),
            Event::Resurrected { piece, count }
            | Event::Revived { piece, count }
            | Event::Summoned { piece, count, .. } => {
                self.add_health(piece, i64::from(count) * lineup.fighters[PieceId::from(piece.id)].stats.health);
            }
            Event::Afflicted { piece, condition: Condition::Poisoned(amount), turns } => {
                let before = &position.pieces[PieceId::from(piece.id)];
                let to_come = |amount: i64, turns: u32| (amount * i64::from(turns.min(MOST_TURNS))).min(before.health);
                self.add_health(piece, (to_come(before.poison, before.poison_turns) - to_come(amount, turns)) / 2);
            }
            Event::Afflicted { piece, turns, .. } => self.note_altered(piece, turns),
            Event::StatusGained { piece, status, turns, .. } => {
                let id = PieceId::from(piece.id);
                let definition = lineup.rules.definitions().status(status);
                let is_new = position.extras[id].statuses.find(status).is_none();
                let turns = turns.unwrap_or(MOST_TURNS).min(MOST_TURNS);
                self.note_altered(piece, turns);
                if is_new && !definition.definition.reactions.is_empty() {
                    let share = position.pieces[id].health * i64::from(turns) / REACTING_STATUS_DIVISOR;
                    self.add_health(piece, if definition.is_harmful { -share } else { share });
                }
            }
            Event::StatusLost { piece, .. } | Event::ConditionLifted { piece, .. } => self.note_altered(piece, 2),
            Event::Displaced { piece, .. } | Event::ShotsChanged { piece, .. } => self.note_altered(piece, 1),
            Event::ExtraTurn { piece } => {
                let id = piece.id.into();
                self.add(id, threat_balance(self.field, self.worth, id, self.field.count(id)).max(0));
            }
            _ => {}
        }
    }
}

/// What a piece with `count` creatures can do to its nearest enemy in a turn, less what it has to fear from that one.
fn threat_balance(field: Field<'_>, worth: &PieceWorth, id: PieceId, count: i64) -> i64 {
    let Some(foe) = field.living(field.side(id).other()).min_by_key(|&foe| field.distance(id, foe)) else { return 0 };
    let reach = field.reach(id);
    let clash = Clash::new(id, foe, if reach > 1 { Manner::Shot } else { Manner::Melee });
    let state = &field.position.pieces[id];
    let steps = i64::from(field.distance(id, foe).saturating_sub(reach));
    let stride = if state.frozen == 0 && field.allows(id, Figure::CanMove) {
        field.stamina(id).min(Cell::LONGEST_EDGE)
    } else {
        0
    };
    let can_strike = field.can_act(id) && field.allows(id, Figure::CanAttack);
    let strike = if can_strike {
        worth.of_damage(field, foe, field.typical_damage(&clash, count) * field.strikes_in(&clash))
    } else {
        0
    };
    // A strike counts for less, the more turns away it is.
    let nearness = 2 * i64::from(stride) + 1;
    let menace = strike * nearness / (nearness + steps);
    if state.shield > 0 || !field.allows(id, Figure::CanBeTargeted) {
        return menace;
    }
    menace - worth.of_damage(field, id, field.typical_damage(&clash.retaliation(), field.count(foe))) / EXPOSURE_DIVISOR
}
