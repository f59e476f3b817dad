//! Fights on the map: who meets whom, the battle that decides it, and what it leaves behind.

mod aftermath;
mod autoplay;
mod context;
mod deployment;
mod fight;
mod formation;
mod matchup;
mod stand_in;

pub(super) use aftermath::{AftermathContext, Victory};
pub(super) use autoplay::AutomaticOrders;
pub(super) use context::FightContext;
pub(crate) use context::Forecast;
pub(super) use fight::FightOrder;
pub(crate) use fight::{Fight, FightRefusal};
pub(super) use matchup::Matchup;
pub(crate) use stand_in::{LordStandIns, StandIn};
