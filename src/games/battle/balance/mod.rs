//! Balance experiments on a ruleset of the battle. `docs/balance.md` is the manual, and `docs/balance-method.md` has
//! the method.
//!
//! Start at [`price_experiment`], which the report, the comparison and the tune all build on. Logarithms and
//! exponentials come from `libm`, so that the games played are the same on every machine.

pub(crate) mod abilities;
pub(crate) mod allowed;
mod armies;
pub(crate) mod battle_record;
pub(crate) mod best_army;
mod big_stack;
pub(crate) mod break_even;
pub(crate) mod commands;
pub(crate) mod compare;
pub(crate) mod confirmation;
pub(crate) mod counter;
mod csv_files;
pub(crate) mod duel;
pub(crate) mod examples;
pub(crate) mod factor;
pub(crate) mod findings;
pub(crate) mod health;
mod match_maker;
pub(crate) mod matches;
pub(crate) mod matchups;
mod model;
mod pace;
pub(crate) mod performance;
pub(crate) mod pilots;
pub(crate) mod price_experiment;
pub(crate) mod prices;
pub(crate) mod question;
pub(crate) mod repeats;
pub(crate) mod reply_search;
pub(crate) mod report;
pub(crate) mod scores;
pub(crate) mod strong_buyer;
pub(crate) mod summary;
pub(crate) mod sweep;
pub(crate) mod tune;
pub(crate) mod unused_rules;
pub(crate) mod worth;
pub(crate) mod written_army;
