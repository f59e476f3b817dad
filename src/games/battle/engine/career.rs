//! What a player carries from battle to battle, and how it grows.

use super::rules::MOST_GOLD;
use super::{Improvement, ProgressSettings, Rules};
use crate::core::input::fields::Fields;

pub(crate) const MOST_LEVEL: u32 = 1000;
/// Far beyond what play can earn, and small enough to multiply by any percentage.
const MOST_EXPERIENCE: i64 = 1_000_000_000_000_000;

/// A player's gold, level and points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Career {
    /// The purse that each battle starts with.
    pub gold: i64,
    /// From 1 to 1,000.
    pub level: u32,
    /// Experience towards the next level.
    pub experience: i64,
    /// The experience that the next level needs.
    pub next_level: i64,
    /// Points spent on crit.
    pub crit_points: u32,
    /// Points spent on mana.
    pub mana_points: u32,
    /// Points still to spend.
    pub unspent_points: u32,
}

impl Career {
    /// The career of a new player, a guest or a bot.
    pub fn new(rules: &Rules) -> Self {
        Self {
            gold: rules.battle().gold,
            level: 1,
            experience: 0,
            next_level: rules.progress().first_level_experience,
            crit_points: 0,
            mana_points: 0,
            unspent_points: 0,
        }
    }

    /// Adds a battle's reward, and returns the levels gained.
    pub(crate) fn reward(&mut self, gold: i64, experience: i64, progress: &ProgressSettings) -> u32 {
        let before = self.level;
        self.gold = (self.gold + gold).min(MOST_GOLD);
        self.experience = (self.experience + experience).min(MOST_EXPERIENCE);
        while self.level < MOST_LEVEL && self.experience >= self.next_level {
            self.experience -= self.next_level;
            self.level_up(progress);
        }
        self.level - before
    }

    pub(crate) fn level_up(&mut self, progress: &ProgressSettings) {
        self.level += 1;
        self.next_level = (self.next_level * progress.level_growth_percent / 100).min(MOST_EXPERIENCE);
        self.unspent_points = (self.unspent_points + 1).min(MOST_LEVEL);
    }

    /// Spends a point, if there is one.
    pub(crate) fn improve(&mut self, improvement: Improvement) {
        let Some(left) = self.unspent_points.checked_sub(1) else { return };
        self.unspent_points = left;
        let points = match improvement {
            Improvement::Crit => &mut self.crit_points,
            Improvement::Mana => &mut self.mana_points,
        };
        *points = (*points + 1).min(MOST_LEVEL);
    }

    /// The same career with every figure inside its limits.
    pub(crate) fn clamped(self) -> Self {
        Self {
            gold: self.gold.clamp(0, MOST_GOLD),
            level: self.level.clamp(1, MOST_LEVEL),
            experience: self.experience.clamp(0, MOST_EXPERIENCE),
            next_level: self.next_level.clamp(1, MOST_EXPERIENCE),
            crit_points: self.crit_points.min(MOST_LEVEL),
            mana_points: self.mana_points.min(MOST_LEVEL),
            unspent_points: self.unspent_points.min(MOST_LEVEL),
        }
    }

    pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            gold: fields.number("gold", 0..=MOST_GOLD),
            level: fields.number("level", 1..=MOST_LEVEL),
            experience: fields.number("experience", 0..=MOST_EXPERIENCE),
            next_level: fields.number("next_level", 1..=MOST_EXPERIENCE),
            crit_points: fields.number("crit_points", 0..=MOST_LEVEL),
            mana_points: fields.number("mana_points", 0..=MOST_LEVEL),
            unspent_points: fields.number("unspent_points", 0..=MOST_LEVEL),
        }
    }

    pub(crate) fn fields(&self) -> [(&'static str, i64); 7] {
        [
            ("gold", self.gold),
            ("level", self.level.into()),
            ("experience", self.experience),
            ("next_level", self.next_level),
            ("crit_points", self.crit_points.into()),
            ("mana_points", self.mana_points.into()),
            ("unspent_points", self.unspent_points.into()),
        ]
    }
}
