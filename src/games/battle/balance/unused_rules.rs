//! The keys of a ruleset that experiments do not use.

use crate::core::input::unused::UnusedKey;

pub(crate) fn unused_in_battles() -> Vec<UnusedKey> {
    UnusedKey::all(&["progress"], "an experiment's players are always new")
}

pub(crate) fn unused_in_duels() -> Vec<UnusedKey> {
    [unused_in_battles(), UnusedKey::all(&["battle.gold", "units.*.stock"], "a duel's armies are given")].concat()
}

pub(crate) fn unused_in_counters() -> Vec<UnusedKey> {
    [unused_in_battles(), UnusedKey::all(&["battle.gold"], "--gold is the purse of the replies")].concat()
}
