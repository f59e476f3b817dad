//! How mana returns.

use super::rules::{Bonus, Bonuses, PublicRules};

impl PublicRules {
    /// Anywhere. The skill replaces the base rate, and artifacts add to it.
    pub(crate) fn mana_per_hour(&self, bonuses: &Bonuses) -> i64 {
        self.magic.mana_per_hour.max(bonuses[Bonus::ManaRecovery]) + bonuses[Bonus::ManaPerHour]
    }
}

/// A castle's store of mana.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub(crate) store: i64,
    pub(crate) percent: i64,
}

/// One caster's recovery over some hours. The Source, if it is at one, adds what is still missing.
pub(super) fn recover(spent: &mut i64, hours: i64, rate: i64, mental_endurance: i64, source: Option<&mut Source>) {
    // Mana above the full stays.
    if *spent <= 0 {
        return;
    }
    *spent = (*spent - hours * rate).max(0);
    if let Some(source) = source {
        let drawn = (hours * mental_endurance * source.percent / 10).min(source.store).min(*spent);
        (*spent, source.store) = (*spent - drawn, source.store - drawn);
    }
}
