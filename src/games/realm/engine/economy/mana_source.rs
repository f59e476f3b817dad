//! The Source: a castle's store of mana, on which its lord's casters draw overnight.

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

    /// The mana that a day adds. The wider the Source is open, the more of that leaks away.
    pub(crate) fn daily_gain(self, rules: &PublicRules) -> i64 {
        let magic = &rules.magic;
        let leaked_percent = magic.source_leak_percent * (self.percent - magic.source_least_percent) / 100;
        HOURS_IN_A_DAY * magic.source_per_hour * (100 - leaked_percent).max(0) / 100
    }

    /// Adds a day's mana. The store may be overfull until [`ManaSource::spill`], so that casters can use the excess.
    pub(crate) fn refill(&mut self, rules: &PublicRules) {
        self.store += self.daily_gain(rules);
    }

    /// The most that it gives a caster in the castle in some hours. At 10%, an hour gives its Mental Endurance.
    pub(crate) fn flow(self, hours: i64, mental_endurance: i64) -> i64 {
        hours * mental_endurance * self.percent / 10
    }

    /// Takes out as much of this mana as it holds, and returns that.
    pub(crate) fn draw(&mut self, wanted: i64) -> i64 {
        let drawn = wanted.min(self.store);
        self.store -= drawn;
        drawn
    }

    pub(crate) fn spill(&mut self, rules: &PublicRules) {
        self.store = self.store.min(rules.magic.source_store);
    }
}
