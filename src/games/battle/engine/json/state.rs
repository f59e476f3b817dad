//! A battle's state as JSON: all of it, or what one player may know.

use serde::Serialize;

use super::events::BoardCellJson;
use crate::core::game::{Side, Winner};
use crate::games::battle::engine::language::MOST_COUNTED_REACTIONS;
use crate::games::battle::engine::lineup::{PieceId, PieceSet};
use crate::games::battle::engine::state::BattleState;
use crate::games::battle::engine::{Battle, Phase, Piece, PieceKind};

#[derive(Serialize)]
struct StateJson<'a> {
    phase: &'static str,
    to_move: Option<u8>,
    round: u32,
    orders_left: u32,
    winner: Option<Winner>,
    reason: Option<&'static str>,
    players: [PlayerOrHidden<'a>; 2],
    pieces: Vec<PieceJson<'a>>,
    /// Only under turns by speed: the pieces yet to act in this round, from the one whose turn it is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    turn_order: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    obstacles: Vec<BoardCellJson>,
    last_wound_round: u32,
    /// The pieces that have fallen or have yet to be summoned, as far as they can still matter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    off_board: Vec<PieceJson<'a>>,
}

/// A hidden player shows as `{}`.
#[derive(Serialize)]
#[serde(untagged)]
enum PlayerOrHidden<'a> {
    Known(PlayerJson<'a>),
    Hidden {},
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    gold: i64,
    mana: i64,
    level: u32,
    experience: i64,
    next_level: i64,
    points: u32,
    crit: i64,
    full_mana: i64,
    race: Option<&'a str>,
    hero: Option<&'a str>,
    army: Vec<StackJson<'a>>,
    crit_points: u32,
    mana_points: u32,
}

#[derive(Serialize)]
struct StackJson<'a> {
    name: &'a str,
    count: u32,
}

#[derive(Serialize)]
struct PieceJson<'a> {
    side: u8,
    name: &'a str,
    x: u8,
    y: u8,
    count: u32,
    health: i64,
    frozen: u32,
    stunned: u32,
    shield: u32,
    poison: i64,
    poison_turns: u32,
    id: u8,
    hero: bool,
    moved: bool,
    acted: bool,
    /// Only for a stack that casts, or that an ability has given some.
    #[serde(skip_serializing_if = "Option::is_none")]
    mana: Option<u16>,
    /// Only for a piece that has cast a spell with a cooldown.
    #[serde(skip_serializing_if = "Option::is_none")]
    casts_from: Option<u16>,
    /// Only for a poisoned piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    poisoner: Option<u8>,
    /// Only under the optional rules.
    #[serde(flatten)]
    extras: Option<ExtrasJson<'a>>,
}

#[derive(Serialize)]
struct ExtrasJson<'a> {
    stamina: u32,
    range: u32,
    shots: Option<u32>,
    retaliations: u32,
    active: bool,
    waiting: bool,
    defending: bool,
    summoned: bool,
    statuses: Vec<StatusJson<'a>>,
    full_count: u32,
    waited: bool,
    extra_turn_given: bool,
    extra_turn_owed: bool,
    steps: u8,
    /// Only after some steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<BoardCellJson>,
    /// Only once a counted reaction has happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    uses: Option<[u16; MOST_COUNTED_REACTIONS]>,
}

#[derive(Serialize)]
struct StatusJson<'a> {
    name: &'a str,
    strength: i64,
    turns: Option<u32>,
    giver: u8,
}

impl Battle {
    /// The whole state, secrets included.
    pub(crate) fn json(&self) -> impl Serialize {
        self.state.json(None)
    }
}

impl BattleState {
    /// What `viewer` may know, or without one, everything.
    pub(in crate::games::battle::engine) fn json(&self, viewer: Option<Side>) -> impl Serialize {
        let outcome = self.position.outcome;
        let player = |side: Side| {
            let is_known = viewer.is_none_or(|viewer| viewer == side) || self.phase >= Phase::Battle;
            if is_known { PlayerOrHidden::Known(player_json(self, side)) } else { PlayerOrHidden::Hidden {} }
        };
        StateJson {
            phase: self.phase.name(),
            to_move: self.to_move().map(Side::number),
            round: self.position.turn.round,
            orders_left: self.position.turn.orders_left,
            winner: outcome.map(|outcome| Winner(outcome.winner)),
            reason: outcome.map(|outcome| outcome.reason.name()),
            players: Side::BOTH.map(player),
            pieces: self.field().pieces().map(|piece| piece_json(self, piece)).collect(),
            turn_order: self.field().turn_order().map(PieceId::number).collect(),
            obstacles: self.lineup.obstacles.cells().map(BoardCellJson::from).collect(),
            last_wound_round: self.position.last_wound_round,
            off_board: self.relevant_off_board().map(|id| piece_json(self, self.field().piece(id))).collect(),
        }
    }

    /// Under the optional rules any piece may come back. Without them, one matters only while its poison works.
    fn relevant_off_board(&self) -> PieceSet {
        let position = &self.position;
        let relevant = if position.has_extras() {
            self.lineup.sides[0] | self.lineup.sides[1]
        } else {
            let poisoned = position.afflicted.map(|id| &position.pieces[id]).filter(|piece| piece.poison_turns > 0);
            poisoned.map(|piece| piece.poisoner.into()).collect()
        };
        relevant - position.alive
    }
}

fn player_json(state: &BattleState, side: Side) -> PlayerJson<'_> {
    let rules = &*state.rules;
    let player = &state.players[side];
    let caster = state.lineup.casters[side].as_ref();
    PlayerJson {
        gold: if state.position.outcome.is_some() { player.career.gold } else { player.purse },
        mana: state.position.mana[side],
        level: player.career.level,
        experience: player.career.experience,
        next_level: player.career.next_level,
        points: player.career.unspent_points,
        crit: caster.map_or(0, |caster| caster.crit_percent),
        full_mana: caster.map_or(0, |caster| caster.full_mana),
        race: player.race.map(|race| rules.race_name(race)),
        hero: player.hero.map(|hero| &*rules[hero].name),
        army: player.army.iter().map(|stack| StackJson { name: &rules[stack.unit].name, count: stack.count }).collect(),
        crit_points: player.career.crit_points,
        mana_points: player.career.mana_points,
    }
}

fn piece_json(state: &BattleState, piece: Piece) -> PieceJson<'_> {
    let id = PieceId::from(piece.id);
    let casts_from = state.position.casts_from[id];
    let mana = state.position.pieces[id].mana;
    PieceJson {
        side: piece.side.number(),
        name: piece.kind.name(&state.rules),
        x: piece.cell.x(),
        y: piece.cell.y(),
        count: piece.count,
        health: piece.health,
        frozen: piece.frozen,
        stunned: piece.stunned,
        shield: piece.shield,
        poison: piece.poison,
        poison_turns: piece.poison_turns,
        id: piece.id,
        hero: matches!(piece.kind, PieceKind::Hero(_)),
        moved: piece.moved,
        acted: piece.acted,
        mana: (mana > 0 || state.lineup.is_conjurer(id)).then_some(mana),
        casts_from: (casts_from > 0).then_some(casts_from),
        poisoner: (piece.poison_turns > 0).then_some(state.position.pieces[id].poisoner),
        extras: state.position.has_extras().then(|| extras_json(state, &piece)),
    }
}

fn extras_json<'a>(state: &'a BattleState, piece: &Piece) -> ExtrasJson<'a> {
    let id = PieceId::from(piece.id);
    let statuses = piece.statuses().iter().map(|held| StatusJson {
        name: state.rules.status_name(held.status()),
        strength: held.strength(),
        turns: held.turns(),
        giver: held.giver().number(),
    });
    let extras = &state.position.extras[id];
    let round = &state.position.round_state;
    ExtrasJson {
        stamina: state.field().stamina(id),
        range: state.field().reach(id),
        shots: piece.shots,
        retaliations: piece.retaliations,
        active: piece.active,
        waiting: piece.waiting,
        defending: piece.defending,
        summoned: piece.summoned,
        statuses: statuses.collect(),
        full_count: extras.full_count,
        waited: round.waited.contains(id),
        extra_turn_given: round.given_extra_turn.contains(id),
        extra_turn_owed: round.owed_extra_turn.contains(id),
        steps: extras.steps,
        origin: (extras.steps > 0).then(|| extras.origin.into()),
        uses: extras.uses.iter().any(|&used| used > 0).then_some(extras.uses),
    }
}
