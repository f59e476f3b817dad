//! Whether battles are worth playing: they end, creatures fight them, and mixed armies have a chance.

use std::sync::Arc;

use super::armies::{army_text, draw_hero};
use super::bout::{MatchResult, MatchSpec, seat_in, series_score};
use super::conduct::{LONG, WINDOW};
use super::lab::Lab;
use super::survey::Survey;
use crate::core::error::Result;
use crate::core::game::{Dice, Reason};
use crate::games::battle::bots::army::{Plan, spend};
use crate::games::battle::engine::{RaceId, Rules, UnitId};
use crate::harness::tournament::overview::Overview;
use crate::stats::estimate::Estimate;

/// The big stack meets the best two, three and four kinds of this many races.
const RIVAL_RACES: usize = 2;
pub(super) const MIXES: usize = 3 * RIVAL_RACES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Vital {
    Annihilation,
    HeroDamage,
    StandOffs,
    Running,
    BigStack,
}

impl Vital {
    pub(crate) fn key(self) -> &'static str {
        ["annihilation", "hero-damage", "stand-offs", "running", "big-stack"][self as usize]
    }

    pub(crate) fn title(self) -> &'static str {
        [
            "Games ended by annihilation",
            "Heroes' share of the damage",
            "Games with a stand-off",
            "Games with endless running away",
            "One big stack against the best mix",
        ][self as usize]
    }

    pub(crate) fn bound(self) -> f64 {
        [0.85, 0.60, 0.15, 0.15, 0.50][self as usize]
    }

    /// Whether the bound is the least that will do, and not the most.
    pub(crate) fn is_floor(self) -> bool {
        self == Vital::Annihilation
    }

    pub(crate) fn definitions() -> String {
        format!(
            "A stand-off is {LONG} rounds without a wound. Running away is stepping out of an enemy's reach, \
             and striking nobody, in {LONG} turns of {WINDOW}."
        )
    }
}

pub(crate) struct Reading {
    pub(crate) vital: Vital,
    pub(crate) share: Estimate,
    pub(crate) is_sound: bool,
    /// The armies that it speaks of, if any.
    pub(crate) detail: String,
    /// A game that shows the trouble, if any does.
    pub(crate) example: Option<MatchSpec>,
}

pub(crate) struct Health {
    pub(crate) readings: Vec<Reading>,
    pub(crate) overview: Overview,
    pub(crate) mean_rounds: Estimate,
}

impl Health {
    pub(crate) fn of(games: &[MatchResult]) -> Self {
        let mut overview = Overview::default();
        for game in games {
            overview.add(game.rounds.into(), game.outcome.reason, game.outcome.winner);
        }
        let share = |has: fn(&MatchResult) -> bool| {
            Estimate::share(games.iter().filter(|game| has(game)).count() as f64, games.len())
        };
        let damage = games.iter().map(|game| (game.conduct.hero_damage as f64, game.conduct.damage as f64));
        let reading = |vital: Vital, share: Estimate, trouble: fn(&MatchResult) -> i64| {
            let worst = games.iter().filter(|game| trouble(game) > 0).max_by_key(|game| trouble(game));
            let is_sound = if vital.is_floor() { share.value >= vital.bound() } else { share.value <= vital.bound() };
            Reading { vital, share, is_sound, detail: String::new(), example: worst.map(|game| game.bout.clone()) }
        };
        let readings = vec![
            reading(Vital::Annihilation, share(|game| game.outcome.reason == Reason::Annihilation), |game| {
                i64::from(game.outcome.reason == Reason::RoundLimit)
            }),
            reading(Vital::HeroDamage, Estimate::ratio(damage).map(|share| share.clamp(0.0, 1.0)), |game| {
                game.conduct.hero_damage
            }),
            reading(Vital::StandOffs, share(|game| game.conduct.waiting_rounds > 0), |game| {
                game.conduct.waiting_rounds.into()
            }),
            reading(Vital::Running, share(|game| game.conduct.running_rounds > 0), |game| {
                game.conduct.running_rounds.into()
            }),
        ];
        Self { readings, overview, mean_rounds: Estimate::mean(games.iter().map(|game| game.rounds.into())) }
    }

    /// The rounds within which this share of the games was over.
    pub(crate) fn rounds_of(&self, share: f64) -> u64 {
        let (games, mut over) = (self.overview.lengths.values().sum::<u64>() as f64, 0);
        let reached = self.overview.lengths.iter().find(|&(_, count)| {
            over += count;
            over as f64 >= share * games
        });
        reached.map_or(0, |(&rounds, _)| rounds)
    }
}

impl Survey {
    /// Plays the best single stack that the purse buys against the best mixes, `games` times each.
    /// `None` where no mix can be bought.
    pub(super) fn big_stack(&self, lab: &Lab, games: usize) -> Result<Option<Reading>> {
        let rules: &Arc<Rules> = &self.rules;
        let strongest =
            |armies: &mut Vec<Plan>| armies.sort_by(|a, b| self.model.strength(b).total_cmp(&self.model.strength(a)));
        let mut singles: Vec<Plan> = rules.units().filter_map(|unit| self.even_army(&[unit])).collect();
        strongest(&mut singles);
        let mut races: Vec<RaceId> = Vec::new();
        for plan in &singles {
            races.extend(Some(plan.race).filter(|race| !races.contains(race)));
        }
        let mixes_of = |&race: &RaceId| {
            let ranked: Vec<UnitId> =
                singles.iter().filter(|plan| plan.race == race).map(|plan| plan.army[0].unit).collect();
            (2..=4).filter_map(move |kinds| self.even_army(ranked.get(..kinds)?))
        };
        let mixes: Vec<Plan> =
            races.iter().filter(|race| mixes_of(race).next().is_some()).take(RIVAL_RACES).flat_map(mixes_of).collect();
        let Some(single) = singles.first().filter(|_| !mixes.is_empty()) else { return Ok(None) };
        let played = lab.play(rules, mixes.len() * games, |game| {
            let hero = draw_hero(rules, &mut Dice::new(lab.seed_of("hero", game)));
            let armies = [single, &mixes[game / games]].map(|plan| Plan { hero, ..plan.clone() });
            MatchSpec::new(armies, seat_in(game % games), lab.seed_of("game", game))
        })?;
        let series = played.chunks(games).map(|series| (series_score(series), series));
        Ok(series.min_by(|a, b| a.0.value.total_cmp(&b.0.value)).map(|(share, series)| {
            let won = series.iter().enumerate().find(|(game, fought)| fought.score(seat_in(*game)) == 1.0);
            let [single, mix] = series[0].bout.armies.each_ref().map(|plan| army_text(plan, rules));
            Reading {
                vital: Vital::BigStack,
                share,
                // One mix that holds its own is enough.
                is_sound: share.low <= Vital::BigStack.bound(),
                detail: format!("{single} against {mix}"),
                example: won.map(|(_, fought)| fought.bout.clone()),
            }
        }))
    }

    /// The purse split evenly, if that buys some of each kind.
    fn even_army(&self, kinds: &[UnitId]) -> Option<Plan> {
        let rules = &*self.rules;
        let army = spend(rules, rules.battle().gold, &kinds.iter().map(|&unit| (unit, 1)).collect::<Vec<_>>());
        let (race, hero) = (rules[kinds[0]].race, rules.heroes().next()?);
        (army.len() == kinds.len()).then_some(Plan { race, army, hero })
    }
}
