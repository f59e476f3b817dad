//! How long the expert expects the game to go on.

use super::weights::ExpertWeights;
use crate::games::realm::bots::ruler::days_left_in_week;
use crate::games::realm::engine::View;
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};

/// It looks no further ahead.
const MOST_WEEKS: u32 = 10;
/// The chance that a week before the time to attack decides the game. Strength counts then too, against guards.
const EARLY_DECISION: f64 = 0.06;

#[derive(Clone, Default)]
pub(super) struct Horizon {
    /// For this week and each that follows, the chance that it is the last. They add up to 1.
    pub(super) last_week_chances: Vec<f64>,
    /// The days that are left, on average.
    pub(super) days: f64,
}

impl Horizon {
    pub(super) fn new(view: View<'_>, attack_day: u32, weights: &ExpertWeights) -> Self {
        let max_days = view.rules().general.max_days;
        let this_week = week_of(view.day().max(1));
        let last_week = week_of(max_days as u32).min(this_week + MOST_WEEKS);
        let mut horizon = Self::default();
        let mut goes_on = 1.0;
        for week in this_week..=last_week {
            let days = if week == week_of(view.day()) { days_left_in_week(view) } else { DAYS_IN_A_WEEK.into() } as f64;
            let in_a_week = if week >= week_of(attack_day) { weights.weekly_decision.min(1.0) } else { EARLY_DECISION };
            let is_last = if week == last_week { 1.0 } else { in_a_week * days / f64::from(DAYS_IN_A_WEEK) };
            horizon.last_week_chances.push(goes_on * is_last);
            horizon.days += goes_on * days;
            goes_on *= 1.0 - is_last;
        }
        horizon.days = horizon.days.min((max_days - i64::from(view.day())) as f64);
        horizon
    }

    pub(super) fn weeks(&self) -> f64 {
        self.days / f64::from(DAYS_IN_A_WEEK)
    }

    /// For each payday to come, the chance that the game reaches it.
    pub(super) fn payday_chances(&self) -> Vec<f64> {
        (1..self.last_week_chances.len()).map(|week| self.last_week_chances[week..].iter().sum()).collect()
    }
}
