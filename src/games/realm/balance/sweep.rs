//! A sweep of the realm: whole games between two bots at each point.

use std::sync::Arc;

use crate::core::error::{Error, Result};
use crate::core::game::{Reason, Side};
use crate::core::input::node::Place;
use crate::core::input::toml_out::inline;
use crate::games::battle::engine::RaceId;
use crate::games::realm::LISTING;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::{Realm, RealmRules};
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotSource;
use crate::harness::lab::Lab;
use crate::harness::lab::seat_in;
use crate::harness::lab::sweep::{Sweep, SweepColumn, SweepGrid, means_first_seat};
use crate::harness::logs::header::Ruleset;
use crate::harness::tournament::roster::Roster;
use crate::stats::estimate::Estimate;

/// For a figure that belongs to no race: does it favour building or attacking?
const STYLES: [&str; 2] = ["economist", "raider"];

const COLUMNS: &[SweepColumn] = &[
    SweepColumn { key: "days", heading: Some("Days"), is_share: false },
    SweepColumn { key: "conquest", heading: Some("Castle taken"), is_share: true },
    SweepColumn { key: "army_worth", heading: Some("Army"), is_share: false },
    SweepColumn { key: "upkeep_share", heading: Some("Upkeep"), is_share: true },
];

pub(crate) struct SweepOpponents {
    bots: [BotSource; 2],
    /// Whose score it is, in words.
    text: String,
    keeps_seats: bool,
}

impl SweepOpponents {
    fn of(bots: [&str; 2], text: String) -> Self {
        Self {
            bots: bots.map(|bot| BotSource::named(bot, &Place::argument("--bots".into()))),
            text,
            keeps_seats: false,
        }
    }

    fn of_race(rules: &PublicRules, race: RaceId, pilot: &str) -> Option<Self> {
        let other = rules
            .battle
            .races()
            .find(|&other| other != race && rules.race(other).is_playable)
            .filter(|_| rules.race(race).is_playable)?;
        let names = [race, other].map(|race| rules.battle.race_name(race));
        let mut rivalry = Self::of([pilot; 2], format!("{} against {}, both led by {pilot}", names[0], names[1]));
        rivalry
            .bots
            .iter_mut()
            .zip(names)
            .for_each(|(bot, name)| bot.overrides.push(format!("realm.race={}", inline(&name.into()))));
        Some(rivalry)
    }

    /// The given bots, or the race or seat that `score` names, or the race whose creature changes, or the two styles.
    pub(crate) fn new(grid: &SweepGrid<RealmRules>, bots: &[&str], score: Option<&str>, pilot: &str) -> Result<Self> {
        let (first, last) = (grid.rules(0)?, grid.rules(grid.size() - 1)?);
        let (rules, other) = (&*first.public, &*last.public);
        let rivalry = match (bots, score) {
            ([first, second], _) => Self::of([first, second], format!("{first} against {second}")),
            ([_, ..], _) => return Err(Error::Input("--bots takes two bots, such as economist,raider".into())),
            (_, Some(name)) if means_first_seat(name) => {
                Self { keeps_seats: true, ..Self::of([pilot; 2], format!("the first seat, with {pilot} in both")) }
            }
            (_, Some(name)) => {
                let race =
                    rules.battle.race_named(name).map_err(|error| Error::Input(format!("--score: {}", error.0)))?;
                Self::of_race(rules, race, pilot)
                    .ok_or(Error::Input(format!("{name} is not one of two or more playable races")))?
            }
            _ => {
                let changed = rules.battle.units().find(|&unit| {
                    rules.battle[unit] != other.battle[unit] || rules.creature(unit) != other.creature(unit)
                });
                let of_race = changed.and_then(|unit| Self::of_race(rules, rules.battle[unit].race, pilot));
                of_race.unwrap_or_else(|| Self::of(STYLES, STYLES.join(" against ")))
            }
        };
        rivalry.roster(first).map(|_| rivalry)
    }

    fn roster(&self, rules: Arc<RealmRules>) -> Result<Roster<Realm>> {
        let entrants: Vec<Entrant<Realm>> = self
            .bots
            .iter()
            .map(|bot| bot.load(&LISTING.bot_reader(), &rules, ProcessOptions::default()))
            .collect::<Result<_>>()?;
        // Only a log needs the fingerprint.
        Roster::new(Ruleset { rules, fingerprint: 0 }, &entrants)
    }

    /// Each seed, and so each map, is played from both seats.
    pub(crate) fn sweep(&self, grid: SweepGrid<RealmRules>, lab: &Lab, games: usize) -> Result<Sweep> {
        grid.run(lab, self.text.clone(), COLUMNS, games, |lab, rules, games| {
            let roster = self.roster(rules)?;
            let played = lab.play_games(games, |game| {
                let (seat, seed) = if self.keeps_seats { (Side::One, game) } else { (seat_in(game), game / 2) };
                let mut referee =
                    roster.start_game([seat as usize, seat.other() as usize], lab.seed_of("game", seed), None);
                referee.let_bots_play(&mut |_| {})?;
                let (world, weeks) =
                    (&referee.game.world, referee.game.world.economies.iter().flat_map(|economy| &economy.ledger));
                let (upkeep, income) = weeks.fold((0.0, 0.0), |sums, week| {
                    (sums.0 + week.upkeep() as f64, sums.1 + week.total_income() as f64)
                });
                Ok([
                    world.outcome.and_then(|outcome| outcome.winner).map_or(0.5, |winner| f64::from(winner == seat)),
                    world.day.into(),
                    world.outcome.is_some_and(|outcome| outcome.reason == Reason::Conquest).into(),
                    (world.accounts(Side::One).army_worth() + world.accounts(Side::Two).army_worth()) as f64 / 2.0,
                    upkeep / income.max(1.0),
                ])
            })?;
            let sum = |figure: usize| played.iter().map(|game| game[figure]).sum::<f64>();
            Ok((Estimate::share(sum(0), games), (1..=COLUMNS.len()).map(|figure| sum(figure) / games as f64).collect()))
        })
    }
}
