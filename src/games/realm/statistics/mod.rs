//! What the realm adds to a tournament: its columns of `games.csv`, and the figures summed from them.

pub(crate) mod bounties;
pub(crate) mod economy;
pub(crate) mod visits;

use self::bounties::{Bounties, GameBounties};
use self::economy::Economy;
use self::visits::{GameVisits, Visits};
use super::engine::{Career, Event, Realm, RealmRules};
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::rows::{Cells, Row};
use crate::harness::Contest;
use crate::harness::bots::{Bot, Handicap};
use crate::harness::tournament::folder::{OBJECTS, RunFolder};
use crate::harness::tournament::manifest::Manifest;

/// Where the columns of player 1 stand in [`Contest::COLUMNS`]. Player 2's follow.
const WORTH: usize = 8;
const WEEKS: usize = 11;
const VISITS: usize = 13;
const BOUNTIES: usize = 14;

#[derive(Default)]
pub(crate) struct Counts {
    commands: u64,
    battles: u64,
    visits: GameVisits,
    bounties: GameBounties,
}

#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) economy: Economy,
    pub(crate) visits: Visits,
    pub(crate) bounties: Bounties,
}

impl Contest for Realm {
    const COLUMNS: &'static [&'static str] = &[
        "rounds",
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
    const CAN_DRAFT: bool = false;

    type Score = Counts;
    type Totals = Totals;

    fn handicapped(rules: &RealmRules, handicap: Handicap) -> Career {
        let usual = Self::new_career(rules);
        Career { gold: handicap.gold.unwrap_or(usual.gold), level: handicap.level.unwrap_or(usual.level) }
    }

    fn drafted(bot: Box<dyn Bot<Self>>, _: u64) -> Box<dyn Bot<Self>> {
        bot
    }

    fn count(counts: &mut Counts, event: Event) {
        counts.battles += u64::from(matches!(event, Event::FightBegan { .. }));
        counts.visits.count(event);
        counts.bounties.count(event);
    }

    fn count_command(counts: &mut Counts) {
        counts.commands += 1;
    }

    fn fill(&self, counts: &Counts, row: &mut Row) {
        let (world, rules) = (&self.world, self.world.rules());
        row.number(world.day).number(counts.commands);
        for lord in &world.lords {
            row.text(lord.race.map_or("", |race| rules.battle.race_name(race)));
        }
        for lord in &world.lords {
            row.text(lord.first_class.map_or("", |class| &rules.battle[class].name));
        }
        for side in Side::BOTH {
            let strongest = world.armies(side).max_by_key(|army| army.worth(rules));
            row.text(&strongest.map(|army| army.texts(rules).join(", ")).unwrap_or_default());
        }
        row.number(world.worth(Side::One)).number(world.worth(Side::Two)).number(counts.battles);
        for lord in &world.lords {
            row.text(&economy::weeks_cell(&lord.ledger));
        }
        row.text(&counts.visits.cell());
        for side in Side::BOTH {
            row.text(&counts.bounties.cell(world, side));
        }
    }

    fn add_up(rules: &RealmRules, totals: &mut Totals, cells: Cells<'_>, _: u8) -> Option<()> {
        totals.visits.add(&rules.public, cells.text(VISITS)?)?;
        // Weeks and bounties are summed when the run ends, but damage must show before more games are played.
        Side::BOTH.into_iter().try_for_each(|side| {
            economy::read_weeks(cells.text(WEEKS + side as usize)?)?;
            bounties::read(cells.text(BOUNTIES + side as usize)?).map(drop)
        })
    }

    fn winners_rest(cells: Cells<'_>, winner: Side) -> Option<u64> {
        let worth = |side: Side| cells.text(WORTH + side as usize)?.parse::<i64>().ok();
        Some(worth(winner)?.saturating_sub(worth(winner.other())?).max(0) as u64)
    }

    fn total_files(_: &RealmRules, totals: &Totals) -> Result<Vec<(&'static str, Vec<u8>)>> {
        Ok(vec![(OBJECTS, totals.visits.to_csv()?)])
    }

    fn write_long_files(run: &RunFolder, manifest: &Manifest, totals: &mut Totals) -> Result<()> {
        totals.economy = economy::write(run, manifest, WEEKS)?;
        totals.bounties = bounties::write(run, manifest, BOUNTIES)?;
        Ok(())
    }
}
