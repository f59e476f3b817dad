//! What the realm adds to a tournament: its columns of `games.csv`, and the figures summed from them.

pub(crate) mod bounties;
pub(crate) mod economy;
pub(crate) mod visits;

use std::str::FromStr;

use self::bounties::{BountySums, GameBounties};
use self::economy::EconomySums;
use self::visits::{GameVisits, VisitSums};
use super::engine::{Event, Realm, RealmRules};
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::rows::{Cells, Row};
use crate::harness::Statistics;
use crate::harness::tournament::FinishedRun;

/// Where the columns of player 1 stand in [`Statistics::COLUMNS`]. Player 2's follow.
const WORTH_COLUMN: usize = 7;
const WEEKS_COLUMN: usize = 10;
const VISITS_COLUMN: usize = 12;
const BOUNTIES_COLUMN: usize = 13;

/// What is counted in one game.
#[derive(Default)]
pub(crate) struct EventCounts {
    battles: u64,
    visits: GameVisits,
    bounties: GameBounties,
}

/// The sums of a run of realm games.
#[derive(Default)]
pub(crate) struct RealmStatistics {
    pub(crate) economy: EconomySums,
    pub(crate) visits: VisitSums,
    pub(crate) bounties: BountySums,
}

impl Statistics<Realm> for RealmStatistics {
    type Counts = EventCounts;

    const ROWS_TELL_GAMES_APART: bool = true;
    const COLUMNS: &'static [&'static str] = &[
        "orders",
        "race1",
        "race2",
        "hero1",
        "hero2",
        "army1",
        "army2",
        "worth1",
        "worth2",
        "battles",
        "weeks1",
        "weeks2",
        "objects",
        "bounties1",
        "bounties2",
    ];
    const FILES: &'static [&'static str] = &[economy::FILE, visits::FILE, bounties::FILE];

    fn count(counts: &mut EventCounts, event: Event) {
        if let Event::FightBegan { .. } = event {
            counts.battles += 1;
        }
        counts.visits.count(event);
        counts.bounties.count(event);
    }

    fn fill_row(realm: &Realm, counts: &EventCounts, commands: u64, row: &mut Row) {
        let world = &realm.world;
        let rules = world.rules();
        row.number(commands);
        for lord in Side::BOTH.map(|side| world.lord(side)) {
            row.text(lord.economy.race.map_or("", |race| rules.battle.race_name(race)));
        }
        for lord in Side::BOTH.map(|side| world.lord(side)) {
            row.text(lord.heroes.first_class.map_or("", |class| &rules.battle[class].name));
        }
        for side in Side::BOTH {
            let strongest = world.accounts(side).armies().max_by_key(|army| army.worth(rules));
            row.text(&strongest.map(|army| army.text(rules)).unwrap_or_default());
        }
        row.number(world.worth(Side::One)).number(world.worth(Side::Two)).number(counts.battles);
        for lord in Side::BOTH.map(|side| world.lord(side)) {
            row.text(&economy::weeks_cell(&lord.economy.ledger));
        }
        row.text(&counts.visits.cell());
        for side in Side::BOTH {
            row.text(&counts.bounties.cell(world, side));
        }
    }

    fn add_row(&mut self, rules: &RealmRules, cells: Cells<'_>, _: Option<Side>) -> Option<()> {
        self.visits.add(&rules.public, cells.text(VISITS_COLUMN)?)?;
        // Weeks and bounties are summed when the run ends, but damage must show before more games are played.
        for side in Side::BOTH {
            economy::read_weeks(cells.text(WEEKS_COLUMN + side as usize)?)?;
            bounties::read(cells.text(BOUNTIES_COLUMN + side as usize)?)?;
        }
        Some(())
    }

    fn winning_margin(cells: Cells<'_>, winner: Side) -> Option<u64> {
        let worth = |side: Side| cells.text(WORTH_COLUMN + side as usize)?.parse::<i64>().ok();
        Some(worth(winner)?.saturating_sub(worth(winner.other())?).max(0) as u64)
    }

    fn write_files(&mut self, run: &FinishedRun<'_, Realm>) -> Result<()> {
        self.visits.write(run)?;
        self.economy = run.bot_names().iter().map(|name| (name.clone(), Vec::new())).collect();
        self.bounties = run.bot_names().iter().map(|name| (name.clone(), Default::default())).collect();
        let files = [
            run.start_long_file(economy::FILE, &economy::COLUMNS)?,
            run.start_long_file(bounties::FILE, bounties::COLUMNS)?,
        ];
        run.fill_long_files(files, |player, [economy_file, bounties_file]| {
            let cell = |column: usize| player.cells.text(column + player.side as usize);
            economy::add_weeks(&mut self.economy, player, cell(WEEKS_COLUMN)?, economy_file)?;
            bounties::add_bounties(&mut self.bounties, player, cell(BOUNTIES_COLUMN)?, bounties_file)
        })
    }
}

/// Exactly `N` numbers with slashes between them.
fn read_numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let numbers: Vec<T> = text.split('/').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    numbers.try_into().ok()
}
