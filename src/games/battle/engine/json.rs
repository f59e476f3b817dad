//! States and events as programs read them. `docs/protocol.md` describes the fields.

use serde::Serialize;
use serde_json::{Value, json};

use super::state::State;
use super::{Cell, Condition, Event, Improvement, Phase, PieceKind, PieceRef, Rules};
use crate::core::game::Side;

#[derive(Serialize)]
pub(super) struct StateJson<'a> {
    phase: &'static str,
    to_move: Option<u8>,
    round: u32,
    orders_left: u32,
    winner: Option<Value>,
    reason: Option<&'static str>,
    players: [Seen<PlayerJson<'a>>; 2],
    pieces: Vec<PieceJson<'a>>,
}

/// What is hidden shows as `{}`.
#[derive(Serialize)]
struct Seen<T> {
    #[serde(flatten)]
    known: Option<T>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    mana: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    casts_from: Option<u16>,
}

pub(super) fn state(battle: &State, viewer: Option<Side>) -> StateJson<'_> {
    let (rules, outcome) = (&*battle.rules, battle.position.outcome);
    let is_known = |side| viewer.is_none_or(|viewer| viewer == side) || battle.phase >= Phase::Battle;
    let pieces = battle.field().pieces().map(|piece| PieceJson {
        side: piece.side.number(),
        name: piece.kind.name(rules),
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
        mana: battle.lineup.spell_of(piece.id.into()).map(|_| battle.position.pieces[usize::from(piece.id)].mana),
        casts_from: Some(battle.position.casts_from[usize::from(piece.id)]).filter(|&round| round > 0),
    });
    StateJson {
        phase: battle.phase.name(),
        to_move: battle.to_move().map(Side::number),
        round: battle.position.turn.round,
        orders_left: battle.position.turn.orders_left,
        winner: outcome.map(|outcome| outcome.winner_json()),
        reason: outcome.map(|outcome| outcome.reason.name()),
        players: Side::BOTH.map(|side| Seen { known: is_known(side).then(|| player(battle, side)) }),
        pieces: pieces.collect(),
    }
}

fn player(battle: &State, side: Side) -> PlayerJson<'_> {
    let (rules, player) = (&*battle.rules, &battle.players[side]);
    let caster = battle.lineup.casters[side].as_ref();
    PlayerJson {
        gold: if battle.position.outcome.is_some() { player.career.gold } else { player.purse },
        mana: battle.position.mana[side],
        level: player.career.level,
        experience: player.career.experience,
        next_level: player.career.next_level,
        points: player.career.unspent_points,
        crit: caster.map_or(0, |caster| caster.crit_percent),
        full_mana: caster.map_or(0, |caster| caster.full_mana),
        race: player.race.map(|race| rules.race_name(race)),
        hero: player.hero.map(|hero| &*rules[hero].name),
        army: player.army.iter().map(|stack| StackJson { name: &rules[stack.unit].name, count: stack.count }).collect(),
    }
}

pub(crate) fn event(rules: &Rules, event: Event) -> Value {
    let who = |piece: PieceRef| {
        let (x, y) = (piece.cell.x(), piece.cell.y());
        json!({ "id": piece.id, "side": piece.side.number(), "name": piece.kind.name(rules), "x": x, "y": y })
    };
    let place = |cell: Cell| json!({ "x": cell.x(), "y": cell.y() });
    let trade = |kind: &str, side: Side, unit: super::UnitId, count: u32, gold: i64| json!({ "type": kind, "side": side.number(), "name": rules[unit].name, "count": count, "gold": gold });
    match event {
        Event::RaceChosen { side, race } => {
            json!({ "type": "race", "side": side.number(), "name": rules.race_name(race) })
        }
        Event::Bought { side, unit, count, gold } => trade("buy", side, unit, count, gold),
        Event::Sold { side, unit, count, gold } => trade("sell", side, unit, count, gold),
        Event::Upgraded { side, from, unit, count, gold } => {
            let mut upgrade = trade("upgrade", side, unit, count, gold);
            upgrade["from"] = rules[from].name.as_str().into();
            upgrade
        }
        Event::HeroChosen { side, hero } => json!({ "type": "hero", "side": side.number(), "name": rules[hero].name }),
        Event::TurnBegan { side, round } => json!({ "type": "turn", "side": side.number(), "round": round }),
        Event::Moved { piece, to } => json!({ "type": "move", "piece": who(piece), "to": place(to) }),
        Event::Swapped { piece, other } => json!({ "type": "swap", "piece": who(piece), "target": who(other) }),
        Event::Volley { piece, at } => json!({ "type": "volley", "piece": who(piece), "at": place(at) }),
        Event::Cast { piece, spell, target, mana } => {
            json!({ "type": "cast", "piece": who(piece), "spell": rules[spell].name, "target": who(target), "mana": mana })
        }
        Event::Struck { piece, target, force, armor, again } => json!({
            "type": "strike", "piece": who(piece), "target": who(target), "force": force, "armor": armor, "again": again,
        }),
        Event::Wounded { piece, by, cause, amount, lost, killed } => json!({
            "type": "wound", "piece": who(piece), "by": who(by), "cause": cause.name(),
            "amount": amount, "lost": lost, "killed": killed,
        }),
        Event::Resurrected { piece, count } => json!({ "type": "resurrect", "piece": who(piece), "count": count }),
        Event::Healed { piece, by, restored, raised } => {
            json!({ "type": "heal", "piece": who(piece), "by": who(by), "restored": restored, "raised": raised })
        }
        Event::Fell { piece } => json!({ "type": "fall", "piece": who(piece) }),
        Event::Blast { piece, amount } => json!({ "type": "blast", "piece": who(piece), "amount": amount }),
        Event::Afflicted { piece, condition, turns } => {
            let mut affliction =
                json!({ "type": "condition", "piece": who(piece), "condition": condition.name(), "turns": turns });
            if let Condition::Poisoned(amount) = condition {
                affliction["amount"] = amount.into();
            }
            affliction
        }
        Event::Swayed { piece, sway } => json!({ "type": "sway", "piece": who(piece), "sway": sway.name() }),
        Event::Passed { side } => json!({ "type": "pass", "side": side.number() }),
        Event::Ended { outcome } => {
            json!({ "type": "end", "winner": outcome.winner_json(), "reason": outcome.reason.name() })
        }
        Event::Rewarded { side, gold, experience, levels } => {
            json!({ "type": "reward", "side": side.number(), "gold": gold, "experience": experience, "levels": levels })
        }
        Event::Improved { side, improvement } => {
            let name = if improvement == Improvement::Crit { "crit" } else { "mana" };
            json!({ "type": "improve", "side": side.number(), "name": name })
        }
    }
}

impl super::Battle {
    /// The whole state, secrets included.
    pub(crate) fn json(&self) -> impl Serialize {
        state(&self.state, None)
    }
}
