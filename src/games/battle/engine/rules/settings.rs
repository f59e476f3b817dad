//! The figures of a ruleset that hold for the whole game.

use super::{FarShot, Formula, SkillScale, TurnRule};
use crate::core::game::Side;
use crate::games::battle::engine::Grid;
use crate::games::battle::engine::lineup::MOST_PIECES;
use crate::games::battle::engine::obstacles::Obstacles;

/// The `[battle]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BattleSettings {
    /// Columns of the board.
    pub width: u8,
    /// Rows of the board.
    pub height: u8,
    /// The purse of a new player, a guest or a bot.
    pub gold: i64,
    /// The most orders in one turn.
    pub orders_per_turn: u32,
    /// The most orders in player 1's first turn, if that turn has a limit of its own.
    pub first_turn_orders: Option<u32>,
    /// The share of its full mana that player 1's hero starts with, if not all.
    pub first_mana_percent: Option<i64>,
    /// The round after which the armies' worth decides.
    pub max_rounds: u32,
    /// By how much one army must then be worth more than the other.
    pub limit_margin_percent: i64,
    /// Whether splash, volley and pierce hit the attacker's side.
    pub friendly_fire: bool,
    /// Whether the players take turns, or the pieces.
    pub turns: TurnRule,
    /// The shape of the cells.
    pub grid: Grid,
    /// How often in a round a piece hits back.
    pub retaliations: u32,
    pub(crate) formula: Formula,
    pub(crate) skill: SkillScale,
    pub(crate) far_shot: Option<FarShot>,
    /// With this, a shooter cannot shoot while an enemy is beside it, and deals this share of its damage in melee.
    pub(crate) close_shot_percent: Option<u16>,
    pub(crate) obstacles: Obstacles,
}

impl BattleSettings {
    /// The most orders in a side's turn of a round.
    #[inline]
    pub(crate) fn orders_in(&self, side: Side, round: u32) -> u32 {
        match self.first_turn_orders {
            Some(limit) if round == 1 && side == Side::One => limit.min(self.orders_per_turn),
            _ => self.orders_per_turn,
        }
    }

    /// No battle has more.
    pub(crate) fn most_orders(&self) -> u32 {
        /// Two turns, with a wait, a hero's cast, a move and a strike in each.
        const MOST_OF_A_PIECE: u32 = 2 * 4;
        self.max_rounds * (2 * self.orders_per_turn + MOST_OF_A_PIECE * MOST_PIECES as u32)
    }

    /// What a side's hero starts a battle with.
    pub(crate) fn starting_mana(&self, side: Side, full_mana: i64) -> i64 {
        match self.first_mana_percent {
            Some(percent) if side == Side::One => full_mana * percent / 100,
            _ => full_mana,
        }
    }
}

/// The `[progress]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProgressSettings {
    /// The winner's reward.
    pub win_gold: i64,
    /// The reward for a loss or a draw.
    pub loss_gold: i64,
    /// The experience that level 2 needs.
    pub first_level_experience: i64,
    /// Each level's need, as a percentage of the one before.
    pub level_growth_percent: i64,
    /// The crit that a point adds.
    pub crit_per_point: i64,
    /// The full mana that a point adds.
    pub mana_per_point: i64,
}
