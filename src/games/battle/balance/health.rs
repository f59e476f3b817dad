//! Whether battles are worth playing: they end, creatures fight them, and mixed armies have a chance.

use super::matches::{MatchResult, MatchSpec};
use super::metrics::{FLIGHT_WINDOW, RUNNING_FLIGHTS, STAND_OFF_ROUNDS};
use crate::core::game::Reason;
use crate::harness::tournament::overview::Overview;
use crate::stats::estimate::Estimate;

/// A share that must stay within a bound for the game to be worth playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HealthMeasure {
    Annihilation,
    HeroDamage,
    StandOffs,
    Running,
    BigStack,
}

impl HealthMeasure {
    /// The word in CSV files and for `--allow`.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Annihilation => "annihilation",
            Self::HeroDamage => "hero-damage",
            Self::StandOffs => "stand-offs",
            Self::Running => "running",
            Self::BigStack => "big-stack",
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Annihilation => "Games ended by annihilation",
            Self::HeroDamage => "Heroes' share of the damage",
            Self::StandOffs => "Games with a stand-off",
            Self::Running => "Games with endless running away",
            Self::BigStack => "One big stack against the best mix",
        }
    }

    pub(crate) fn bound(self) -> f64 {
        match self {
            Self::Annihilation => 0.85,
            Self::HeroDamage => 0.60,
            Self::StandOffs | Self::Running => 0.15,
            Self::BigStack => 0.50,
        }
    }

    /// Whether the bound is the least that will do, and not the most.
    pub(crate) fn is_floor(self) -> bool {
        self == Self::Annihilation
    }

    pub(crate) fn definitions() -> String {
        format!(
            "A stand-off is {STAND_OFF_ROUNDS} rounds without a wound. Running away is stepping out of an enemy's \
             reach, and striking nobody, in {RUNNING_FLIGHTS} turns of {FLIGHT_WINDOW}."
        )
    }
}

pub(crate) struct HealthReading {
    pub(crate) measure: HealthMeasure,
    pub(crate) share: Estimate,
    pub(crate) is_within_bound: bool,
    /// The armies that it speaks of, if any.
    pub(crate) detail: String,
    /// A game that shows the trouble, if any does.
    pub(crate) example: Option<MatchSpec>,
}

impl HealthReading {
    /// `trouble` is how well a game shows what the measure guards against, with 0 for not at all.
    fn new(measure: HealthMeasure, share: Estimate, games: &[MatchResult], trouble: fn(&MatchResult) -> i64) -> Self {
        let worst = games.iter().filter(|game| trouble(game) > 0).max_by_key(|game| trouble(game));
        let is_within_bound =
            if measure.is_floor() { share.value >= measure.bound() } else { share.value <= measure.bound() };
        Self { measure, share, is_within_bound, detail: String::new(), example: worst.map(|game| game.spec.clone()) }
    }
}

pub(crate) struct GameHealth {
    pub(crate) readings: Vec<HealthReading>,
    pub(crate) overview: Overview,
    pub(crate) mean_rounds: Estimate,
}

impl GameHealth {
    /// Reads every measure but [`HealthMeasure::BigStack`], which needs games of its own.
    pub(crate) fn of(games: &[MatchResult]) -> Self {
        let mut overview = Overview::default();
        for game in games {
            overview.add(game.rounds.into(), game.outcome.reason, game.outcome.winner);
        }
        let share_of_games = |counts: fn(&MatchResult) -> bool| {
            Estimate::share(games.iter().filter(|game| counts(game)).count() as f64, games.len())
        };
        let annihilations = share_of_games(|game| game.outcome.reason == Reason::Annihilation);
        let stand_offs = share_of_games(|game| game.metrics.waiting_rounds > 0);
        let running = share_of_games(|game| game.metrics.running_rounds > 0);
        let damages = games.iter().map(|game| (game.metrics.hero_damage as f64, game.metrics.damage as f64));
        let hero_damage = Estimate::ratio(damages).map(|share| share.clamp(0.0, 1.0));
        let reached_the_limit = |game: &MatchResult| i64::from(game.outcome.reason == Reason::RoundLimit);
        let readings = vec![
            HealthReading::new(HealthMeasure::Annihilation, annihilations, games, reached_the_limit),
            HealthReading::new(HealthMeasure::HeroDamage, hero_damage, games, |game| game.metrics.hero_damage),
            HealthReading::new(HealthMeasure::StandOffs, stand_offs, games, |game| game.metrics.waiting_rounds.into()),
            HealthReading::new(HealthMeasure::Running, running, games, |game| game.metrics.running_rounds.into()),
        ];
        Self { readings, overview, mean_rounds: Estimate::mean(games.iter().map(|game| game.rounds.into())) }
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
