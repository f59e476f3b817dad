//! The realm: its engine, bots, experiments and screens.

pub(crate) mod auto_tactics;
pub(crate) mod balance;
pub(crate) mod bots;
mod contest;
pub(crate) mod engine;
mod loading;
pub(crate) mod statistics;
pub(crate) mod ui;

use super::Listing;

pub(crate) const LISTING: Listing<engine::Realm> = Listing {
    default_rules: "realm",
    default_tournament: "realm-round-robin",
    ruleset_table: Some("realm"),
    load_map: Some(loading::load_map),
    unused_rules: loading::unused_rules,
    bot_tables: &["realm", "tactics"],
    bot_setup_keys: &["realm.race"],
    read_bot: bots::read,
    describe_rules: ui::screens::summary::describe_rules,
    summary: ui::screens::summary::summary,
    replay_page: ui::replay_page::replay_page,
    report_page: ui::report_page::report_page,
};
