//! The integration tests, in one program so that they link once.

mod bots;
mod cases;
mod commands;
mod html;
mod logs;
mod play;
mod positions;
mod profiles;
mod properties;
mod rulesets;
mod search;
mod support;
#[cfg(unix)]
mod terminal;
mod tournament;
