//! What the realm adds to a tournament: its columns of `games.csv`, and the figures summed from them.

use super::Contest;
use super::rows::{Cells, Row};
use crate::bots::{Bot, Handicap};
use crate::error::Result;
use crate::game::{Game, Side};
use crate::realm::{Career, Event, Realm, RealmRules};

/// Where the columns of player 1 stand in [`Contest::COLUMNS`]. Player 2's follow.
const WORTH: usize = 8;

#[derive(Default)]
pub(crate) struct Counts {
    /// Of the map's commands and the battles' orders.
    orders: u64,
    battles: u64,
}

impl Contest for Realm {
    const COLUMNS: &'static [&'static str] = &[
        "rounds", "orders", "race1", "race2", "hero1", "hero2", "army1", "army2", "worth1", "worth2", "battles",
        "weeks1", "weeks2",
    ];

    type Score = Counts;
    type Totals = ();

    fn handicapped(rules: &RealmRules, handicap: Handicap) -> Career {
        let usual = Self::new_career(rules);
        Career { gold: handicap.gold.unwrap_or(usual.gold), level: handicap.level.unwrap_or(usual.level) }
    }

    fn drafted(bot: Box<dyn Bot<Self>>, _: u64) -> Box<dyn Bot<Self>> {
        bot
    }

    fn count(counts: &mut Counts, event: Event) {
        use crate::battle::Event::{Cast, Moved, Passed, Struck};
        counts.battles += u64::from(matches!(event, Event::FightBegan { .. }));
        counts.orders += u64::from(matches!(
            event,
            Event::Ordered { .. }
                | Event::Travelled { .. }
                | Event::TurnBegan { .. }
                | Event::Battle { event: Moved { .. } | Struck { .. } | Cast { .. } | Passed { .. }, .. }
        ));
    }

    fn fill(&self, counts: &Counts, row: &mut Row) {
        let (world, laws) = (&self.world, self.world.laws());
        row.number(world.day).number(counts.orders);
        for lord in &world.lords {
            row.text(lord.race.map_or("", |race| laws.battle.race_name(race)));
        }
        for lord in &world.lords {
            row.text(lord.first_class.map_or("", |class| &laws.battle[class].name));
        }
        for side in Side::BOTH {
            let strongest = world.armies(side).max_by_key(|army| army.worth(laws));
            row.text(&strongest.map(|army| army.texts(laws).join(", ")).unwrap_or_default());
        }
        row.number(world.worth(Side::One)).number(world.worth(Side::Two)).number(counts.battles);
        for lord in &world.lords {
            let weeks = lord.ledger.iter().map(|week| {
                let figures = [
                    week.gold_start,
                    week.total_income(),
                    week.upkeep(),
                    week.other_spending(),
                    week.gold_end,
                    week.army_worth,
                ];
                figures.map(|figure| figure.to_string()).join("/")
            });
            row.text(&weeks.collect::<Vec<_>>().join(" "));
        }
    }

    fn add_up(_: &RealmRules, (): &mut (), _: Cells<'_>, _: u8) -> Option<()> {
        Some(())
    }

    fn winners_rest(cells: Cells<'_>, winner: Side) -> Option<u64> {
        cells.number(WORTH + winner as usize)
    }

    fn total_files(_: &RealmRules, (): &()) -> Result<Vec<(&'static str, Vec<u8>)>> {
        Ok(Vec::new())
    }
}
