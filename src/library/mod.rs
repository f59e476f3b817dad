//! The public paths of the crate. Whatever they show must keep working in later versions.

pub mod arena;
pub mod battle;
pub mod bots;
pub mod game;
pub mod input;
