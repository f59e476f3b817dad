//! The battle: its engine, bots, experiments and screens.

pub(crate) mod balance;
pub(crate) mod bots;
mod contest;
pub(crate) mod engine;
#[cfg(any(test, feature = "python"))]
pub(crate) mod environment;
mod loading;
pub(crate) mod profile;
#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod restore_tests;
pub(crate) mod roster;
pub(crate) mod statistics;
pub(crate) mod training;
pub(crate) mod ui;

use super::Listing;

pub(crate) const LISTING: Listing<engine::Battle> = Listing {
    default_rules: "classic",
    default_tournament: "round-robin",
    ruleset_table: None,
    load_map: None,
    unused_rules: loading::unused_rules,
    bot_tables: &["army", "tactics"],
    bot_setup_keys: &["army"],
    read_bot: bots::read,
    describe_rules: ui::screens::summary::describe_rules,
    summary: ui::screens::summary::summary,
    replay_page: ui::replay_page::replay_page,
    report_page: ui::report_page::report_page,
};
