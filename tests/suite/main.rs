//! The integration tests, in one program so that they link once.

mod bots;
mod cases;
mod commands;
mod html;
mod logs;
mod positions;
mod properties;
mod rulesets;
mod support;
mod tournament;
