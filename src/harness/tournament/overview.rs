//! The lengths and endings of a run's games.

use std::collections::BTreeMap;

use crate::core::game::{Reason, Side};

/// How a run's games went, whoever won them.
#[derive(Default)]
pub(crate) struct Overview {
    /// The number of games of each length in rounds.
    pub(crate) lengths: BTreeMap<u64, u64>,
    /// The games that ended for each reason.
    pub(crate) endings: BTreeMap<Reason, EndingCounts>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct EndingCounts {
    pub(crate) won: u64,
    pub(crate) drawn: u64,
}

impl Overview {
    pub(crate) fn games(&self) -> u64 {
        self.lengths.values().sum()
    }

    pub(crate) fn draws(&self) -> u64 {
        self.endings.values().map(|counts| counts.drawn).sum()
    }

    pub(crate) fn add(&mut self, rounds: u64, reason: Reason, winner: Option<Side>) {
        *self.lengths.entry(rounds).or_default() += 1;
        let counts = self.endings.entry(reason).or_default();
        match winner {
            Some(_) => counts.won += 1,
            None => counts.drawn += 1,
        }
    }
}
