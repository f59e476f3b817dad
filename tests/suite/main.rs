//! The integration tests, in one program so that they link once.

mod ability_language;
mod ability_library;
mod automatic_orders;
mod balance;
mod balance_bounties;
mod balance_findings;
mod balance_objects;
mod balance_realm;
mod balance_realm_tune;
mod balance_runs;
mod balance_tune;
#[cfg(unix)]
mod bot_check;
mod bots;
mod bots_tune;
mod cases;
mod combat;
mod commands;
#[cfg(unix)]
mod contests;
mod damage;
#[cfg(unix)]
mod debugging;
mod experts;
#[cfg(unix)]
mod external;
#[cfg(unix)]
mod external_processes;
mod first_seat;
mod first_steps;
mod html;
mod json_options;
mod ladder;
#[cfg(unix)]
mod ladder_entries;
mod layers;
mod library;
mod limits;
#[cfg(unix)]
mod locks;
mod logs;
mod newer;
mod object_guide;
mod patches;
mod persons_auto;
mod play;
mod positions;
mod profiles;
mod properties;
mod race_guide;
mod rate;
mod rate_fits;
mod rate_layouts;
mod rate_pgn;
mod realm_bots;
mod realm_bots_objects;
mod realm_bounty_screens;
mod realm_harness;
mod realm_play;
mod realm_rulers;
mod realm_visits;
mod report;
mod resume;
mod resumed_games;
mod rosters;
mod rosters_soak;
mod rulesets;
mod saved_files;
mod search;
#[cfg(unix)]
mod signals;
mod single_faults;
mod soak;
mod spells;
mod spreadsheets;
mod sprt;
mod stored;
mod stored_commands;
mod support;
#[cfg(unix)]
mod terminal;
mod third_game;
mod tournament;
mod train;
mod unused_settings;
#[cfg(unix)]
mod writing;
