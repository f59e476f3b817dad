//! The heroes: each lord's roster, their armies, levels, skills and spells, and what they do where they stand.

mod actions;
mod army;
mod context;
pub(super) mod growth;
mod hero;
mod level_up;
mod refusal;
pub(crate) mod rest;
mod roster;
mod spells;
mod stats;

pub(super) use actions::{HeroAction, HeroActionContext};
pub(crate) use army::{Army, Troop};
pub(super) use context::HeroContext;
pub(crate) use hero::{Blessing, BlessingSource, Hero, HeroNumber, LearntSkill};
pub(super) use level_up::LevelUpChoice;
pub(crate) use refusal::HeroRefusal;
pub(crate) use roster::{HeroIndex, Roster};
pub(crate) use spells::Mastery;
pub(crate) use stats::HeroStats;
