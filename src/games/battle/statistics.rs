//! What the battle adds to a tournament: its columns of `games.csv`, and `units.csv`.

use super::bots::drafted::Drafted;
use super::engine::lineup::MOST_PIECES;
use super::engine::{Battle, Career, Cause, Event, Improvement, PieceKind, Rules};
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::rows::{Cells, Row, heading, to_csv};
use crate::harness::Contest;
use crate::harness::bots::{Bot, Handicap};
use crate::harness::tournament::folder::UNITS;
use crate::stats::crosstable::Record;

/// Where the columns of player 1 stand in [`Contest::COLUMNS`]. Player 2's follow.
const WORTH: usize = 8;
const STACKS: usize = 10;

#[derive(Clone, Copy, Default)]
pub(crate) struct UnitTotals {
    /// The record of the armies that had this kind.
    fielded: Record,
    /// Bought, dealt, taken and lost.
    sums: [u128; 4],
}

impl Contest for Battle {
    const COLUMNS: &'static [&'static str] = &[
        "rounds", "orders", "race1", "race2", "hero1", "hero2", "army1", "army2", "worth1", "worth2", "stacks1",
        "stacks2",
    ];
    const CAN_DRAFT: bool = true;

    /// For each piece, the health that it took from enemies, and the health that it lost.
    type Score = [[i64; 2]; MOST_PIECES];
    type Totals = Vec<UnitTotals>;

    fn handicapped(rules: &Rules, handicap: Handicap) -> Career {
        let mut career = Career::new(rules);
        career.gold = handicap.gold.unwrap_or(career.gold);
        for improvement in
            [Improvement::Crit, Improvement::Mana].into_iter().cycle().take(handicap.level.unwrap_or(1) as usize - 1)
        {
            career.level_up(rules.progress());
            career.improve(improvement);
        }
        career
    }

    fn drafted(bot: Box<dyn Bot>, seed: u64) -> Box<dyn Bot> {
        Box::new(Drafted::new(bot, seed))
    }

    #[inline]
    fn count(score: &mut Self::Score, event: Event) {
        if let Event::Wounded { piece, by, cause, lost, .. } = event {
            score[usize::from(by.id)][0] += if by.side == piece.side || cause == Cause::Backlash { 0 } else { lost };
            score[usize::from(piece.id)][1] += lost;
        }
    }

    fn fill(&self, score: &Self::Score, row: &mut Row) {
        let (rules, field, players) = (self.rules(), self.field(), Side::BOTH.map(|side| self.player(side)));
        row.number(self.round()).number(self.orders_given());
        for player in players {
            row.text(player.race.map_or("", |race| rules.race_name(race)));
        }
        for player in players {
            row.text(player.hero.map_or("", |hero| &rules[hero].name));
        }
        let mut text = String::with_capacity(128);
        for player in players {
            for stack in &player.army {
                let joint = if text.is_empty() { "" } else { ", " };
                text.extend([joint, itoa::Buffer::new().format(stack.count), " ", &rules[stack.unit].name]);
            }
            row.text(&text);
            text.clear();
        }
        row.number(field.worth(Side::One)).number(field.worth(Side::Two));
        for side in Side::BOTH {
            for id in field.lineup.sides[side] {
                let fighter = &field.lineup.fighters[id];
                let PieceKind::Stack(unit) = fighter.kind else { continue };
                let lost = fighter.first_count - field.position.pieces[id].count;
                let figures =
                    [unit.index() as i64, fighter.first_count.into(), score[id][0], score[id][1], lost.into()];
                for (figure, joint) in figures.into_iter().zip(["/", "/", "/", "/", " "]) {
                    text.extend([itoa::Buffer::new().format(figure), joint]);
                }
            }
            row.text(text.trim_end());
            text.clear();
        }
    }

    fn add_up(rules: &Rules, totals: &mut Vec<UnitTotals>, cells: Cells<'_>, half_points: u8) -> Option<()> {
        totals.resize(rules.units().len(), UnitTotals::default());
        for (column, half_points) in [(STACKS, half_points), (STACKS + 1, 2 - half_points)] {
            for stack in cells.text(column)?.split_ascii_whitespace() {
                let mut figures = stack.split('/').map(|figure| figure.parse::<u64>().ok());
                let unit = totals.get_mut(figures.next()?? as usize)?;
                unit.fielded.count(half_points);
                for sum in &mut unit.sums {
                    *sum += u128::from(figures.next()??);
                }
            }
        }
        Some(())
    }

    fn winners_rest(cells: Cells<'_>, winner: Side) -> Option<u64> {
        cells.number(WORTH + winner as usize)
    }

    fn total_files(rules: &Rules, totals: &Vec<UnitTotals>) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let columns = ["unit", "race", "price", "fielded", "bought", "damage_dealt", "damage_taken", "losses", "score"];
        let rows = rules.units().zip(totals).map(|(unit, totals)| {
            let (unit, mut row) = (&rules[unit], Row::new());
            row.text(&unit.name).text(rules.race_name(unit.race)).number(unit.price).number(totals.fielded.games());
            for sum in totals.sums {
                row.number(sum);
            }
            if totals.fielded.games() == 0 {
                row.text("")
            } else {
                row.decimal(totals.fielded.score(), 6)
            };
            row
        });
        Ok(vec![(UNITS, to_csv([heading(&columns)].into_iter().chain(rows))?)])
    }
}
