//! A battle's events as JSON.

use serde::Serialize;

use crate::core::game::Winner;
use crate::games::battle::engine::{Cell, Condition, Event, Improvement, PieceRef, Rules};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum BattleEventJson<'a> {
    Race {
        side: u8,
        name: &'a str,
    },
    Buy {
        side: u8,
        name: &'a str,
        count: u32,
        gold: i64,
    },
    Sell {
        side: u8,
        name: &'a str,
        count: u32,
        gold: i64,
    },
    Upgrade {
        side: u8,
        name: &'a str,
        count: u32,
        gold: i64,
        from: &'a str,
    },
    Hero {
        side: u8,
        name: &'a str,
    },
    Turn {
        side: u8,
        round: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        piece: Option<PieceRefJson<'a>>,
    },
    Move {
        piece: PieceRefJson<'a>,
        to: BoardCellJson,
    },
    Swap {
        piece: PieceRefJson<'a>,
        target: PieceRefJson<'a>,
    },
    Volley {
        piece: PieceRefJson<'a>,
        at: BoardCellJson,
    },
    Cast {
        piece: PieceRefJson<'a>,
        spell: &'a str,
        target: PieceRefJson<'a>,
        mana: i64,
    },
    Strike {
        piece: PieceRefJson<'a>,
        target: PieceRefJson<'a>,
        force: i64,
        armor: i64,
        again: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        retaliation: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        damage: Option<i64>,
    },
    Wound {
        piece: PieceRefJson<'a>,
        by: PieceRefJson<'a>,
        cause: &'static str,
        amount: i64,
        lost: i64,
        killed: u32,
    },
    Resurrect {
        piece: PieceRefJson<'a>,
        count: u32,
    },
    Heal {
        piece: PieceRefJson<'a>,
        by: PieceRefJson<'a>,
        restored: i64,
        raised: u32,
    },
    Fall {
        piece: PieceRefJson<'a>,
    },
    Blast {
        piece: PieceRefJson<'a>,
        amount: i64,
    },
    Condition {
        piece: PieceRefJson<'a>,
        condition: &'static str,
        turns: u32,
        /// Only for poison.
        #[serde(skip_serializing_if = "Option::is_none")]
        amount: Option<i64>,
    },
    Sway {
        piece: PieceRefJson<'a>,
        sway: &'static str,
    },
    Pass {
        side: u8,
    },
    End {
        winner: Winner,
        reason: &'static str,
    },
    Reward {
        side: u8,
        gold: i64,
        experience: i64,
        levels: u32,
    },
    Improve {
        side: u8,
        name: &'static str,
    },
    Wait {
        piece: PieceRefJson<'a>,
    },
    Defend {
        piece: PieceRefJson<'a>,
    },
    Trigger {
        piece: PieceRefJson<'a>,
        cause: &'static str,
        name: &'a str,
    },
    Resist {
        piece: PieceRefJson<'a>,
        by: PieceRefJson<'a>,
    },
    Status {
        piece: PieceRefJson<'a>,
        name: &'a str,
        strength: i64,
        turns: Option<u32>,
    },
    #[serde(rename = "status-end")]
    StatusEnd {
        piece: PieceRefJson<'a>,
        name: &'a str,
    },
    #[serde(rename = "condition-end")]
    ConditionEnd {
        piece: PieceRefJson<'a>,
        condition: &'static str,
    },
    Displace {
        piece: PieceRefJson<'a>,
        to: BoardCellJson,
    },
    Summon {
        piece: PieceRefJson<'a>,
        by: PieceRefJson<'a>,
        count: u32,
    },
    Revive {
        piece: PieceRefJson<'a>,
        count: u32,
    },
    Mana {
        piece: PieceRefJson<'a>,
        amount: i64,
    },
    Shots {
        piece: PieceRefJson<'a>,
        amount: i64,
    },
    #[serde(rename = "extra-turn")]
    ExtraTurn {
        piece: PieceRefJson<'a>,
    },
}

#[derive(Serialize)]
pub(crate) struct PieceRefJson<'a> {
    id: u8,
    side: u8,
    name: &'a str,
    x: u8,
    y: u8,
}

#[derive(Serialize)]
pub(crate) struct BoardCellJson {
    x: u8,
    y: u8,
}

impl From<Cell> for BoardCellJson {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x(), y: cell.y() }
    }
}

pub(crate) fn event(rules: &Rules, event: Event) -> BattleEventJson<'_> {
    use BattleEventJson as Json;
    let who = |PieceRef { id, side, kind, cell }| PieceRefJson {
        id,
        side: side.number(),
        name: kind.name(rules),
        x: cell.x(),
        y: cell.y(),
    };
    let place = BoardCellJson::from;
    match event {
        Event::RaceChosen { side, race } => Json::Race { side: side.number(), name: rules.race_name(race) },
        Event::Bought { side, unit, count, gold } => {
            Json::Buy { side: side.number(), name: &rules[unit].name, count, gold }
        }
        Event::Sold { side, unit, count, gold } => {
            Json::Sell { side: side.number(), name: &rules[unit].name, count, gold }
        }
        Event::Upgraded { side, from, unit, count, gold } => {
            Json::Upgrade { side: side.number(), name: &rules[unit].name, count, gold, from: &rules[from].name }
        }
        Event::HeroChosen { side, hero } => Json::Hero { side: side.number(), name: &rules[hero].name },
        Event::TurnBegan { side, round, piece } => Json::Turn { side: side.number(), round, piece: piece.map(who) },
        Event::Moved { piece, to } => Json::Move { piece: who(piece), to: place(to) },
        Event::Swapped { piece, other } => Json::Swap { piece: who(piece), target: who(other) },
        Event::Volley { piece, at } => Json::Volley { piece: who(piece), at: place(at) },
        Event::Cast { piece, spell, target, mana } => {
            Json::Cast { piece: who(piece), spell: &rules[spell].name, target: who(target), mana }
        }
        Event::Struck { piece, target, force, armor, again, retaliation, damage } => {
            Json::Strike { piece: who(piece), target: who(target), force, armor, again, retaliation, damage }
        }
        Event::Wounded { piece, by, cause, amount, lost, killed } => {
            Json::Wound { piece: who(piece), by: who(by), cause: cause.name(), amount, lost, killed }
        }
        Event::Resurrected { piece, count } => Json::Resurrect { piece: who(piece), count },
        Event::Healed { piece, by, restored, raised } => {
            Json::Heal { piece: who(piece), by: who(by), restored, raised }
        }
        Event::Fell { piece } => Json::Fall { piece: who(piece) },
        Event::Blast { piece, amount } => Json::Blast { piece: who(piece), amount },
        Event::Afflicted { piece, condition, turns } => {
            let amount = if let Condition::Poisoned(amount) = condition { Some(amount) } else { None };
            Json::Condition { piece: who(piece), condition: condition.name(), turns, amount }
        }
        Event::Swayed { piece, sway } => Json::Sway { piece: who(piece), sway: sway.name() },
        Event::Passed { side } => Json::Pass { side: side.number() },
        Event::Ended { outcome } => Json::End { winner: Winner(outcome.winner), reason: outcome.reason.name() },
        Event::Rewarded { side, gold, experience, levels } => {
            Json::Reward { side: side.number(), gold, experience, levels }
        }
        Event::Improved { side, improvement: Improvement::Crit } => Json::Improve { side: side.number(), name: "crit" },
        Event::Improved { side, improvement: Improvement::Mana } => Json::Improve { side: side.number(), name: "mana" },
        Event::Waited { piece } => Json::Wait { piece: who(piece) },
        Event::Defended { piece } => Json::Defend { piece: who(piece) },
        Event::Triggered { piece, source } => {
            Json::Trigger { piece: who(piece), cause: source.cause().name(), name: source.name(rules) }
        }
        Event::Resisted { piece, by } => Json::Resist { piece: who(piece), by: who(by) },
        Event::StatusGained { piece, status, strength, turns } => {
            Json::Status { piece: who(piece), name: rules.status_name(status), strength, turns }
        }
        Event::StatusLost { piece, status } => Json::StatusEnd { piece: who(piece), name: rules.status_name(status) },
        Event::ConditionLifted { piece, condition } => {
            Json::ConditionEnd { piece: who(piece), condition: condition.name() }
        }
        Event::Displaced { piece, to } => Json::Displace { piece: who(piece), to: place(to) },
        Event::Summoned { piece, by, count } => Json::Summon { piece: who(piece), by: who(by), count },
        Event::Revived { piece, count } => Json::Revive { piece: who(piece), count },
        Event::ManaChanged { piece, amount } => Json::Mana { piece: who(piece), amount },
        Event::ShotsChanged { piece, amount } => Json::Shots { piece: who(piece), amount },
        Event::ExtraTurn { piece } => Json::ExtraTurn { piece: who(piece) },
    }
}
