//! What a searching bot cares about: the `[tactics.weights]` table of its file.

use crate::core::input::fields::Fields;

/// Each is a factor: its setting, which is a percentage, divided by 100.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchWeights {
    /// How much it wants to get within reach of the enemy.
    pub(super) advance: f32,
    /// How much it fears the enemy's threats.
    pub(super) caution: f32,
    /// How much it likes an even exchange of losses.
    pub(super) trade: f32,
    /// What heroes are worth beside creatures.
    pub(super) hero: f32,
    /// What unspent mana is worth. Below zero, it casts whenever it can.
    pub(super) mana: f32,
    /// How much more a shooter is worth than its figures say.
    pub(super) shooters: f32,
}

impl SearchWeights {
    pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
        let mut weight = |key, least| f32::from(fields.optional_number(key, least..=2000i16).unwrap_or(100)) / 100.0;
        Self {
            advance: weight("advance", 0),
            caution: weight("caution", 0),
            trade: weight("trade", -2000),
            hero: weight("hero", 0),
            mana: weight("mana", -2000),
            shooters: weight("shooters", 0),
        }
    }

    pub(crate) fn standard() -> Self {
        Self { advance: 1.0, caution: 1.0, trade: 1.0, hero: 1.0, mana: 1.0, shooters: 1.0 }
    }
}
