//! A sweep of the realm: whole games between two bots at each point.

use std::sync::Arc;

use super::REALM_PILOT;
use crate::core::error::{Error, Result};
use crate::core::game::{Reason, Recorded, Side, fingerprint};
use crate::core::input::node::Place;
use crate::core::input::toml_out::inline;
use crate::games::battle::engine::RaceId;
use crate::games::realm::LISTING;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Realm, RealmRules};
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotSource;
use crate::harness::lab::sweep::{Sweep, SweepColumn, SweepGrid, means_first_seat};
use crate::harness::lab::{Lab, score_of, seat_in};
use crate::harness::logs::header::Ruleset;
use crate::harness::tournament::roster::BotRoster;
use crate::stats::estimate::Estimate;

/// A figure that belongs to no race is judged by whether it favours building or attacking.
const DEFAULT_BOTS: [&str; 2] = ["economist", "raider"];

const COLUMNS: &[SweepColumn] = &[
    SweepColumn { key: "days", heading: Some("Days"), is_share: false },
    SweepColumn { key: "conquest", heading: Some("Castle taken"), is_share: true },
    SweepColumn { key: "army_worth", heading: Some("Army"), is_share: false },
    SweepColumn { key: "upkeep_share", heading: Some("Upkeep"), is_share: true },
];

/// The two bots that play each point of a sweep. The first one's score is reported.
pub(crate) struct SweepOpponents {
    bots: [BotSource; 2],
    /// Who plays whom, in words.
    description: String,
    /// Otherwise each seed, and so each map, is played from both seats.
    keeps_seats: bool,
    pilot_role: PilotRole,
}

/// What `--pilot` does in a sweep.
#[derive(PartialEq)]
enum PilotRole {
    None,
    TakesBothSeats,
    LeadsGivenRaces,
}

impl SweepOpponents {
    fn of(bots: [&str; 2], description: String) -> Self {
        let bots = bots.map(|bot| BotSource::named(bot, &Place::argument("--bots".into())));
        Self { bots, description, keeps_seats: false, pilot_role: PilotRole::None }
    }

    /// A playable race against the first other one.
    fn of_race(rules: &PublicRules, race: RaceId, pilot: &str) -> Option<Self> {
        if !rules.race(race).is_playable {
            return None;
        }
        let other = rules.playable_races().find(|&other| other != race)?;
        let [own_name, other_name] = [race, other].map(|race| rules.battle.race_name(race));
        let mut opponents = Self::of([pilot; 2], format!("{own_name} against {other_name}, both led by {pilot}"));
        for (bot, name) in opponents.bots.iter_mut().zip([own_name, other_name]) {
            bot.overrides.push(format!("realm.race={}", inline(&name.into())));
        }
        Some(Self { pilot_role: PilotRole::LeadsGivenRaces, ..opponents })
    }

    /// For `--score`, which names the first seat or a race.
    fn scoring(name: &str, rules: &PublicRules, pilot: &str) -> Result<Self> {
        if means_first_seat(name) {
            let opponents = Self::of([pilot; 2], format!("the first seat, with {pilot} in both"));
            return Ok(Self { keeps_seats: true, pilot_role: PilotRole::TakesBothSeats, ..opponents });
        }
        let race = rules.battle.race_named(name).map_err(|error| Error::Input(format!("--score: {error}")))?;
        Self::of_race(rules, race, pilot)
            .ok_or(Error::Input(format!("{name} is not one of two or more playable races")))
    }

    /// The race of a creature that differs between two rulesets, or else [`DEFAULT_BOTS`].
    fn for_change(first: &PublicRules, last: &PublicRules, pilot: &str) -> Self {
        let changed = first
            .battle
            .units()
            .find(|&unit| first.battle[unit] != last.battle[unit] || first.creature(unit) != last.creature(unit));
        let of_race = changed.and_then(|unit| Self::of_race(first, first.battle[unit].race, pilot));
        of_race.unwrap_or_else(|| Self::of(DEFAULT_BOTS, DEFAULT_BOTS.join(" against ")))
    }

    /// From `--bots`, or else from `--score`, or else from what the sweep changes.
    pub(crate) fn new(
        grid: &SweepGrid<RealmRules>,
        bots: &[&str],
        score: Option<&str>,
        given_pilot: Option<&str>,
    ) -> Result<Self> {
        let pilot = given_pilot.unwrap_or(REALM_PILOT);
        let first_rules = grid.rules(0)?;
        let last_rules = grid.rules(grid.size() - 1)?;
        let opponents = match (bots, score) {
            ([first, second], _) => Self::of([first, second], format!("{first} against {second}")),
            ([_, ..], _) => return Err(Error::Input("--bots takes two bots, such as economist,raider".into())),
            ([], Some(name)) => Self::scoring(name, &first_rules.public, pilot)?,
            ([], None) => Self::for_change(&first_rules.public, &last_rules.public, pilot),
        };
        if given_pilot.is_some() && opponents.pilot_role == PilotRole::None {
            let bots = &opponents.description;
            return Err(Error::Input(format!("this sweep plays {bots}, and no pilot; name two --bots, or a --score")));
        }
        if opponents.pilot_role == PilotRole::LeadsGivenRaces {
            let reader = LISTING.bot_reader();
            let pilot = reader.load(pilot, &first_rules, &ProcessOptions::default())?;
            pilot.check_overrides(&reader.setup_keys("the sweep chooses both races"))?;
        }
        // A bot that cannot be loaded is reported before any game is played.
        opponents.roster(first_rules)?;
        Ok(opponents)
    }

    pub(crate) fn entrants(&self, rules: &Arc<RealmRules>) -> Result<Vec<Entrant<Realm>>> {
        self.bots.iter().map(|bot| bot.load(&LISTING.bot_reader(), rules, &ProcessOptions::default())).collect()
    }

    fn roster(&self, rules: Arc<RealmRules>) -> Result<BotRoster<Realm>> {
        let entrants = self.entrants(&rules)?;
        // Only a log needs the fingerprint.
        BotRoster::new(Ruleset { rules, fingerprint: 0 }, &entrants)
    }

    pub(crate) fn sweep(&self, grid: SweepGrid<RealmRules>, lab: &Lab, games: usize) -> Result<Sweep> {
        grid.run(lab, self.description.clone(), COLUMNS, games, |lab, rules, games| {
            let contents = fingerprint(&Realm::rules_document(&rules));
            let roster = self.roster(rules)?;
            let mut results = Vec::new();
            lab.play_series(contents, games, |game| self.play(&roster, lab, game), |result| results.push(result))?;
            let score: f64 = results.iter().map(|result| result.score).sum();
            let mean = |column: usize| results.iter().map(|result| result.columns[column]).sum::<f64>() / games as f64;
            Ok((Estimate::share(score, games), (0..COLUMNS.len()).map(mean).collect()))
        })
    }

    fn play(&self, roster: &BotRoster<Realm>, lab: &Lab, game: usize) -> Result<SweptGame> {
        let seat = if self.keeps_seats { Side::One } else { seat_in(game) };
        let seed_number = if self.keeps_seats { game } else { game / 2 };
        let mut referee =
            roster.start_game([seat as usize, seat.other() as usize], lab.seed_of("game", seed_number), None);
        referee.let_bots_play()?;
        Ok(SweptGame::of(&referee.game.world, seat))
    }
}

/// What one finished game adds to a point of the sweep.
#[derive(serde::Serialize, serde::Deserialize)]
struct SweptGame {
    score: f64,
    /// By [`COLUMNS`].
    columns: [f64; COLUMNS.len()],
}

impl SweptGame {
    fn of(world: &World, scored_seat: Side) -> Self {
        let mut upkeep = 0.0;
        let mut income = 0.0;
        for week in world.economies.iter().flat_map(|economy| &economy.ledger) {
            upkeep += week.upkeep() as f64;
            income += week.total_income() as f64;
        }
        let winner = world.outcome.and_then(|outcome| outcome.winner);
        let is_conquest = world.outcome.is_some_and(|outcome| outcome.reason == Reason::Conquest);
        let both_armies = world.accounts(Side::One).army_worth() + world.accounts(Side::Two).army_worth();
        Self {
            score: score_of(scored_seat, winner),
            columns: [world.day.into(), is_conquest.into(), both_armies as f64 / 2.0, upkeep / f64::max(income, 1.0)],
        }
    }
}
