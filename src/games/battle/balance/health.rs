//! Whether battles are worth playing: they end, creatures fight them, and mixed armies have a chance.

use super::battle_record::BattleRecord;
use super::matches::{MatchResult, MatchSpec};
use super::pace::{FLIGHT_WINDOW, RUNNING_FLIGHTS, STAND_OFF_ROUNDS};
use super::question::SeriesDesign;
use crate::core::game::Reason;
use crate::harness::tournament::overview::Overview;
use crate::stats::estimate::Estimate;

/// A share is in order only if its interval reaches no farther past the bound than this.
pub(super) const NEAR_THE_BOUND: f64 = 0.05;

/// A share that must stay within a bound for the game to be worth playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HealthMeasure {
    Annihilation,
    HeroDamage,
    StandOffs,
    Running,
    IdleTurns,
    IdleStacks,
    BigStack,
}

impl HealthMeasure {
    /// All but [`HealthMeasure::BigStack`], which needs games of its own.
    pub(super) const OF_ANY_GAMES: [Self; 6] =
        [Self::Annihilation, Self::HeroDamage, Self::StandOffs, Self::Running, Self::IdleTurns, Self::IdleStacks];

    /// The word in CSV files and for `--allow`.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Annihilation => "annihilation",
            Self::HeroDamage => "hero-damage",
            Self::StandOffs => "stand-offs",
            Self::Running => "running",
            Self::IdleTurns => "idle-turns",
            Self::IdleStacks => "idle-stacks",
            Self::BigStack => "big-stack",
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Annihilation => "Games ended by annihilation",
            Self::HeroDamage => "Heroes' share of the damage",
            Self::StandOffs => "Games with a stand-off",
            Self::Running => "Games with endless running away",
            Self::IdleTurns => "Idle turns",
            Self::IdleStacks => "Stacks that never get an order",
            Self::BigStack => "One big stack against the best mix",
        }
    }

    pub(crate) fn bound(self) -> f64 {
        match self {
            Self::Annihilation => 0.85,
            Self::HeroDamage => 0.60,
            Self::StandOffs | Self::Running => 0.15,
            Self::IdleTurns => 0.20,
            Self::IdleStacks => 0.40,
            Self::BigStack => 0.50,
        }
    }

    /// Whether the bound is the least that will do, and not the most.
    pub(crate) fn is_floor(self) -> bool {
        self == Self::Annihilation
    }

    /// How far a share is past the bound.
    pub(super) fn excess(self, share: Estimate) -> Estimate {
        share.map(|share| if self.is_floor() { self.bound() - share } else { share - self.bound() })
    }

    pub(crate) fn definitions() -> String {
        format!(
            "A stand-off is {STAND_OFF_ROUNDS} rounds without a wound. Running away is stepping out of an enemy's \
             reach, and striking nobody, in {RUNNING_FLIGHTS} turns of {FLIGHT_WINDOW}. A turn is idle if no \
             piece strikes, casts, draws nearer to the enemy or flees."
        )
    }

    /// What one game adds to the measure: a part, and the whole that it is a part of.
    fn part_and_whole(self, game: &BattleRecord) -> (f64, f64) {
        let one_game = |counts: bool| (f64::from(counts), 1.0);
        match self {
            Self::Annihilation => one_game(game.outcome.reason == Reason::Annihilation),
            Self::HeroDamage => (game.hero_damage as f64, game.damage() as f64),
            Self::StandOffs => one_game(game.pace.waiting_rounds > 0),
            Self::Running => one_game(game.pace.running_rounds > 0),
            Self::IdleTurns => (game.pace.idle_turns.into(), game.pace.turns.into()),
            Self::IdleStacks => (game.idle_stacks() as f64, game.all_stacks().count() as f64),
            Self::BigStack => unreachable!("the big stack is not read from ordinary games"),
        }
    }

    /// For one of [`HealthMeasure::OF_ANY_GAMES`].
    pub(super) fn share_in(self, games: &[MatchResult]) -> Estimate {
        let parts = games.iter().map(|game| self.part_and_whole(&game.record));
        match self {
            Self::Annihilation | Self::StandOffs | Self::Running => {
                Estimate::share(parts.map(|(part, _)| part).sum(), games.len())
            }
            _ => Estimate::bounded_ratio(parts),
        }
    }

    /// How well a game shows what the measure guards against, with 0 for not at all.
    fn trouble_in(self, game: &BattleRecord) -> f64 {
        match self {
            Self::Annihilation => f64::from(game.outcome.reason == Reason::RoundLimit),
            Self::StandOffs => game.pace.waiting_rounds.into(),
            Self::Running => game.pace.running_rounds.into(),
            _ => self.part_and_whole(game).0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HealthVerdict {
    Ok,
    /// It may well be on either side of the bound.
    Unsure,
    OutOfBounds,
}

impl HealthVerdict {
    /// `widening` is [`PriceExperiment::widening`](super::price_experiment::PriceExperiment::widening).
    pub(super) fn of(measure: HealthMeasure, share: Estimate, widening: f64) -> Self {
        let excess = measure.excess(share);
        if excess.value <= 0.0 && excess.high <= NEAR_THE_BOUND {
            Self::Ok
        } else if excess.widened(widening).low > 0.0 {
            Self::OutOfBounds
        } else {
            Self::Unsure
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unsure => "unsure",
            Self::OutOfBounds => "out of bounds",
        }
    }
}

pub(crate) struct HealthReading {
    pub(crate) measure: HealthMeasure,
    pub(crate) share: Estimate,
    pub(crate) verdict: HealthVerdict,
    /// The armies that it speaks of, if any.
    pub(crate) detail: String,
    /// A game that shows the trouble, if any does.
    pub(crate) example: Option<MatchSpec>,
    /// For a measure that has games of its own.
    pub(super) design: Option<SeriesDesign>,
}

impl HealthReading {
    fn new(measure: HealthMeasure, games: &[MatchResult], widening: f64) -> Self {
        let share = measure.share_in(games);
        let troubles = games.iter().map(|game| (measure.trouble_in(&game.record), game));
        let worst = troubles.filter(|&(trouble, _)| trouble > 0.0).max_by(|(a, _), (b, _)| a.total_cmp(b));
        Self {
            measure,
            share,
            verdict: HealthVerdict::of(measure, share, widening),
            detail: String::new(),
            example: worst.map(|(_, game)| game.spec.clone()),
            design: None,
        }
    }

    /// Whatever the verdict. The big stack has so few games that it gets the benefit of the doubt.
    pub(super) fn is_within_bound(&self) -> bool {
        let excess = self.measure.excess(self.share);
        if self.measure == HealthMeasure::BigStack { excess.low <= 0.0 } else { excess.value <= 0.0 }
    }
}

pub(super) fn mean_rounds(games: &[MatchResult]) -> Estimate {
    Estimate::mean(games.iter().map(|game| game.record.rounds.into()))
}

pub(crate) struct GameHealth {
    pub(crate) readings: Vec<HealthReading>,
    pub(crate) overview: Overview,
    pub(crate) mean_rounds: Estimate,
}

impl GameHealth {
    pub(super) fn of(games: &[MatchResult], widening: f64) -> Self {
        let mut overview = Overview::default();
        for MatchResult { record, .. } in games {
            overview.add(record.rounds.into(), record.outcome.reason, record.outcome.winner);
        }
        let readings = HealthMeasure::OF_ANY_GAMES.map(|measure| HealthReading::new(measure, games, widening));
        Self { readings: readings.into(), overview, mean_rounds: mean_rounds(games) }
    }

    pub(super) fn reading(&self, measure: HealthMeasure) -> Option<&HealthReading> {
        self.readings.iter().find(|reading| reading.measure == measure)
    }

    /// The rounds within which this share of the games was over.
    pub(crate) fn rounds_of(&self, share: f64) -> u64 {
        let wanted = share * self.overview.games() as f64;
        let mut over = 0;
        for (&rounds, games) in &self.overview.lengths {
            over += games;
            if over as f64 >= wanted {
                return rounds;
            }
        }
        0
    }
}
