//! A battle's JSON state as it is read back. Fields that follow from others, or that a later version adds, are ignored.

#![allow(clippy::disallowed_types, reason = "the code for `flatten` names floats, though no field is one")]

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::core::game::Reason;
use crate::games::battle::engine::Phase;
use crate::games::battle::engine::language::MOST_COUNTED_REACTIONS;

#[derive(Deserialize)]
pub(super) struct StateDocument {
    pub(super) phase: String,
    pub(super) to_move: Option<u8>,
    pub(super) round: u32,
    pub(super) orders_left: u32,
    pub(super) winner: Option<Value>,
    pub(super) reason: Option<String>,
    /// A hidden one is empty.
    pub(super) players: [Map<String, Value>; 2],
    /// Each is read by itself, so that a fault can name it.
    pub(super) pieces: Vec<Value>,
    #[serde(default)]
    pub(super) off_board: Vec<Value>,
    #[serde(default)]
    pub(super) obstacles: Vec<CellDocument>,
    #[serde(default)]
    pub(super) last_wound_round: u32,
}

impl StateDocument {
    /// Such a game is decided, and has never had a board.
    pub(super) fn is_forfeited_in_setup(&self) -> bool {
        let is_decided = [Phase::LevelUp, Phase::Over].map(Phase::name).contains(&self.phase.as_str());
        is_decided && self.pieces.is_empty() && self.reason.as_deref() == Some(Reason::Forfeit.name())
    }
}

#[derive(Deserialize)]
pub(super) struct PlayerDocument {
    pub(super) gold: i64,
    pub(super) mana: i64,
    pub(super) crit: i64,
    pub(super) full_mana: i64,
    pub(super) level: u32,
    pub(super) experience: i64,
    pub(super) next_level: i64,
    pub(super) points: u32,
    #[serde(default)]
    pub(super) crit_points: u32,
    #[serde(default)]
    pub(super) mana_points: u32,
    pub(super) race: Option<String>,
    pub(super) hero: Option<String>,
    pub(super) army: Vec<StackDocument>,
}

#[derive(Deserialize)]
pub(super) struct StackDocument {
    pub(super) name: String,
    pub(super) count: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct CellDocument {
    pub(super) x: u8,
    pub(super) y: u8,
}

#[derive(Deserialize)]
pub(super) struct PieceDocument {
    pub(super) id: u8,
    pub(super) side: u8,
    pub(super) name: String,
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) count: u32,
    pub(super) health: i64,
    pub(super) frozen: u32,
    pub(super) stunned: u32,
    pub(super) shield: u32,
    pub(super) poison: i64,
    pub(super) poison_turns: u32,
    pub(super) poisoner: Option<u8>,
    pub(super) moved: bool,
    pub(super) acted: bool,
    pub(super) mana: Option<u16>,
    pub(super) casts_from: Option<u16>,
    #[serde(flatten)]
    pub(super) extras: ExtrasDocument,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ExtrasDocument {
    pub(super) shots: Option<u32>,
    pub(super) retaliations: u32,
    pub(super) active: bool,
    pub(super) waiting: bool,
    pub(super) waited: bool,
    pub(super) defending: bool,
    pub(super) extra_turn_given: bool,
    pub(super) extra_turn_owed: bool,
    pub(super) statuses: Vec<StatusDocument>,
    pub(super) full_count: Option<u32>,
    pub(super) steps: u8,
    pub(super) origin: Option<CellDocument>,
    pub(super) uses: [u16; MOST_COUNTED_REACTIONS],
}

#[derive(Deserialize)]
pub(super) struct StatusDocument {
    pub(super) name: String,
    pub(super) strength: i32,
    pub(super) turns: Option<u32>,
    pub(super) giver: u8,
}
