//! The optional rules of `[battle]`: their settings, and reading them. `docs/combat.md` has the rules.

use super::{BattleSettings, MOST_PERCENT};
use crate::core::input::fields::Fields;
use crate::core::input::node::{Node, Value};
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::obstacles::Obstacles;
use crate::games::battle::engine::rules::read::MOST_COUNT;
use crate::games::battle::engine::{Cell, Grid};

const MOST_CELLS: u32 = Cell::LONGEST_EDGE * Cell::LONGEST_EDGE;

/// Who gives orders when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TurnRule {
    /// The players take turns, and order any of their pieces.
    #[default]
    Sides,
    /// Each piece has a turn in each round, the fastest first.
    Speed,
}

/// How a strike's damage is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Formula {
    #[default]
    Armor,
    Skill,
}

impl Formula {
    pub(crate) const NAMES: [&str; 2] = ["armor", "skill"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What the difference between attack and defence does under [`Formula::Skill`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SkillScale {
    pub(crate) attack_permille: u16,
    pub(crate) most_attack_percent: u16,
    pub(crate) defence_permille: u16,
    pub(crate) most_defence_percent: u16,
}

impl Default for SkillScale {
    fn default() -> Self {
        Self { attack_permille: 50, most_attack_percent: 300, defence_permille: 25, most_defence_percent: 70 }
    }
}

impl SkillScale {
    /// The thousandths of its damage that a strike deals, with an attack that is `lead` above the defence.
    #[inline]
    pub(crate) fn permille(self, lead: i64) -> i64 {
        if lead >= 0 {
            1000 + (lead * i64::from(self.attack_permille)).min(10 * i64::from(self.most_attack_percent))
        } else {
            1000 - (-lead * i64::from(self.defence_permille)).min(10 * i64::from(self.most_defence_percent))
        }
    }

    fn read(fields: &mut Fields<'_>) -> Self {
        let usual = Self::default();
        let mut figure = |key, most, usual| fields.optional_number(key, 0..=most).unwrap_or(usual);
        Self {
            attack_permille: figure("attack_permille", 1000, usual.attack_permille),
            most_attack_percent: figure("most_attack_percent", MOST_PERCENT as u16, usual.most_attack_percent),
            defence_permille: figure("defence_permille", 1000, usual.defence_permille),
            most_defence_percent: figure("most_defence_percent", 100, usual.most_defence_percent),
        }
    }
}

/// A shot from farther than `beyond` does `percent` of its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FarShot {
    pub(crate) beyond: u32,
    pub(crate) percent: u16,
}

impl BattleSettings {
    /// Whether a piece can move and then strike before the enemy acts.
    #[inline]
    pub(crate) fn allows_move_and_strike(&self) -> bool {
        self.orders_in_a_row() > 1
    }

    /// The orders that a turn starts with. Under turns by speed they are a move and a strike.
    #[inline]
    pub(crate) fn orders_in_a_row(&self) -> u32 {
        if self.turns == TurnRule::Speed { 2 } else { self.orders_per_turn }
    }

    pub(super) fn has_optional_rules(&self) -> bool {
        self.turns != TurnRule::Sides
            || self.grid != Grid::Square
            || self.formula != Formula::Armor
            || self.obstacles != Obstacles::None
            || self.retaliations > 0
            || self.far_shot.is_some()
            || self.close_shot_percent.is_some()
    }

    /// The board's size must have been read.
    pub(super) fn read_optional_rules(&mut self, fields: &mut Fields<'_>) {
        let percent = |fields: &mut Fields<'_>| fields.number("percent", 0..=MOST_PERCENT as u16);
        if fields.optional_choice("turns", &["sides", "speed"]) == Some("speed") {
            self.turns = TurnRule::Speed;
        }
        if fields.optional_choice("grid", &["square", "hex"]) == Some("hex") {
            self.grid = Grid::Hex;
        }
        if fields.optional_choice("formula", &Formula::NAMES) == Some("skill") {
            self.formula = Formula::Skill;
        }
        self.skill = SkillScale::read(fields);
        self.retaliations = fields.optional_number("retaliations", 0..=MOST_COUNT).unwrap_or(0);
        self.far_shot = fields.optional_table("far_shot", |fields| FarShot {
            beyond: fields.number("beyond", 1..=MOST_COUNT),
            percent: percent(fields),
        });
        self.close_shot_percent = fields.optional_table("close_shot", percent);
        self.obstacles = self.read_obstacles(fields);
    }

    fn read_obstacles(&self, fields: &mut Fields<'_>) -> Obstacles {
        const KEY: &str = "obstacles";
        let Some(node) = fields.optional(KEY) else { return Obstacles::None };
        match &node.value {
            Value::Integer(_) => match fields.as_number(KEY, node, 0..=MOST_CELLS) {
                None | Some(0) => Obstacles::None,
                Some(count) => Obstacles::Drawn(count),
            },
            Value::List(_) => {
                let listed = fields.list(KEY, MOST_CELLS as usize).iter();
                let cells: CellSet = listed.filter_map(|cell| self.read_obstacle(fields, cell)).collect();
                if cells.is_empty() { Obstacles::None } else { Obstacles::Listed(cells) }
            }
            _ => {
                fields.refuse(KEY, "obstacles is how many to draw, or a list of cells such as [[5, 3], [6, 3]]".into());
                Obstacles::None
            }
        }
    }

    fn read_obstacle(&self, fields: &Fields<'_>, node: &Node) -> Option<Cell> {
        let Some([x, y]) = node.pair() else {
            fields.fault_at(&node.place, "an obstacle is a column and a row, such as [5, 3]");
            return None;
        };
        if !fields.are_sound(&["width", "height"]) {
            return None;
        }
        // The armies start in the outer columns.
        let x = fields.as_number("an obstacle's column", x, 1..=self.width - 2);
        let y = fields.as_number("an obstacle's row", y, 0..=self.height - 1);
        Some(Cell::at(x?, y?))
    }
}
