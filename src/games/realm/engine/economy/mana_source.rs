//! The Source: a castle's store of mana, on which the casters in the castle draw overnight.

use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::rules::PublicRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ManaSource {
    pub(crate) store: i64,
    /// How fast it gives mana out, as the lord has set it.
    pub(crate) percent: i64,
}

impl ManaSource {
    pub(super) fn new(rules: &PublicRules) -> Self {
        Self { store: rules.magic.source_store, percent: rules.magic.source_least_percent }
    }

    /// Adds a day's mana. The store may be overfull until [`ManaSource::spill`], so that casters can use the excess.
    pub(crate) fn refill(&mut self, rules: &PublicRules) {
        self.store += HOURS_IN_A_DAY * rules.magic.source_per_hour;
    }

    /// Takes out one caster's mana for some hours, and returns it. At 10%, an hour gives its Mental Endurance.
    pub(crate) fn draw(&mut self, wanted: i64, hours: i64, mental_endurance: i64) -> i64 {
        let drawn = (hours * mental_endurance * self.percent / 10).min(self.store).min(wanted);
        self.store -= drawn;
        drawn
    }

    pub(crate) fn spill(&mut self, rules: &PublicRules) {
        self.store = self.store.min(rules.magic.source_store);
    }
}
