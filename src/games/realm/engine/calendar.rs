//! The units of time. Days and weeks count from 1.

pub(crate) const HOURS_IN_A_DAY: i64 = 24;
pub(crate) const DAYS_IN_A_WEEK: u32 = 7;

pub(crate) fn week_of(day: u32) -> u32 {
    day.div_ceil(DAYS_IN_A_WEEK)
}

/// From 1 to 7.
pub(super) fn weekday_of(day: u32) -> u32 {
    (day + DAYS_IN_A_WEEK - 1) % DAYS_IN_A_WEEK + 1
}
