//! What the battle adds to a tournament: its columns of `games.csv`, and `units.csv`.

#![expect(unnameable_types, reason = "a public trait's associated types must be public, though no user needs these")]

use super::engine::lineup::{MOST_PIECES, PieceId};
use super::engine::{Battle, Cause, Event, PieceKind, Rules};
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::rows::{Cells, Row};
use crate::harness::Statistics;
use crate::harness::tournament::FinishedRun;
use crate::harness::tournament::half_points;
use crate::stats::crosstable::Record;

pub(crate) const UNITS_FILE: &str = "units.csv";

/// Where the columns of player 1 stand in [`Statistics::COLUMNS`]. Player 2's follow.
const WORTH_COLUMN: usize = 7;
const STACKS_COLUMN: usize = 9;
const USUAL_CELL_BYTES: usize = 128;
const SCORE_PLACES: usize = 6;

/// The sums of a run of battles.
#[derive(Default)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct BattleStatistics {
    /// In the ruleset's order.
    units: Vec<UnitTotals>,
}

#[derive(Clone, Copy, Default)]
struct UnitTotals {
    /// The record of the armies that had this kind.
    fielded: Record,
    bought: u128,
    damage_dealt: u128,
    damage_taken: u128,
    losses: u128,
}

/// The health that each piece of one battle took from enemies, and lost.
#[derive(Debug, Default)]
pub struct DamageCounts {
    dealt: [i64; MOST_PIECES],
    taken: [i64; MOST_PIECES],
    /// For a summoned stack, the bought piece that its damage is put down to.
    summoners: [Option<PieceId>; MOST_PIECES],
}

impl BattleStatistics {
    /// Adds one entry of a [`stacks_cell`]. `None` means that it is damaged.
    fn add_stack(&mut self, stack: &str, half_points: u8) -> Option<()> {
        let mut figures = stack.split('/');
        let mut next_figure = || figures.next()?.parse::<u64>().ok();
        let unit = self.units.get_mut(next_figure()? as usize)?;
        unit.fielded.count(half_points);
        unit.bought += u128::from(next_figure()?);
        unit.damage_dealt += u128::from(next_figure()?);
        unit.damage_taken += u128::from(next_figure()?);
        unit.losses += u128::from(next_figure()?);
        Some(())
    }
}

impl Statistics<Battle> for BattleStatistics {
    type Counts = DamageCounts;

    const ROWS_TELL_GAMES_APART: bool = true;
    const COLUMNS: &'static [&'static str] =
        &["orders", "race1", "race2", "hero1", "hero2", "army1", "army2", "worth1", "worth2", "stacks1", "stacks2"];
    const FILES: &'static [&'static str] = &[UNITS_FILE];

    #[inline]
    fn count(damage: &mut DamageCounts, event: Event) {
        if let Event::Wounded { piece, by, cause, lost, .. } = event {
            damage.taken[PieceId::from(piece.id)] += lost;
            if by.side != piece.side && cause != Cause::Backlash {
                damage.dealt[PieceId::from(by.id)] += lost;
            }
        } else if let Event::Summoned { piece, by, .. } = event {
            let by = PieceId::from(by.id);
            damage.summoners[PieceId::from(piece.id)] = damage.summoners[by].or(Some(by));
        }
    }

    fn fill_row(battle: &Battle, damage: &DamageCounts, _: u64, row: &mut Row) {
        let rules = battle.rules();
        let players = Side::BOTH.map(|side| battle.player(side));
        row.number(battle.orders_given());
        for player in players {
            row.text(player.race.map_or("", |race| rules.race_name(race)));
        }
        for player in players {
            row.text(player.hero.map_or("", |hero| &rules[hero].name));
        }
        // Four cells share one buffer, since filling a row takes a good part of a quick game's time.
        let mut cell = String::with_capacity(USUAL_CELL_BYTES);
        for side in Side::BOTH {
            row.text(army_cell(battle, side, &mut cell));
        }
        for side in Side::BOTH {
            row.number(battle.field().worth(side));
        }
        for side in Side::BOTH {
            row.text(stacks_cell(battle, side, damage, &mut cell));
        }
    }

    fn add_row(&mut self, rules: &Rules, cells: Cells<'_>, winner: Option<Side>) -> Option<()> {
        self.units.resize(rules.units().len(), UnitTotals::default());
        for side in Side::BOTH {
            for stack in cells.text(STACKS_COLUMN + side as usize)?.split_ascii_whitespace() {
                self.add_stack(stack, half_points::scored_by(side, winner))?;
            }
        }
        Some(())
    }

    fn winning_margin(cells: Cells<'_>, winner: Side) -> Option<u64> {
        cells.number(WORTH_COLUMN + winner as usize)
    }

    fn write_files(&mut self, run: &FinishedRun<'_, Battle>) -> Result<()> {
        let rules = run.rules();
        let columns = ["unit", "race", "price", "fielded", "bought", "damage_dealt", "damage_taken", "losses", "score"];
        let rows = rules.units().zip(&self.units).map(|(unit, totals)| {
            let unit = &rules[unit];
            let mut row = Row::new();
            row.text(&unit.name).text(rules.race_name(unit.race)).number(unit.price).number(totals.fielded.games());
            row.number(totals.bought).number(totals.damage_dealt).number(totals.damage_taken).number(totals.losses);
            if totals.fielded.games() == 0 {
                row.text("");
            } else {
                row.decimal(totals.fielded.score(), SCORE_PLACES);
            }
            row
        });
        run.write_csv(UNITS_FILE, &columns, rows)
    }
}

/// Such as "20 Archer, 3 Angel".
fn army_cell<'a>(battle: &Battle, side: Side, cell: &'a mut String) -> &'a str {
    cell.clear();
    for stack in &battle.player(side).army {
        let separator = if cell.is_empty() { "" } else { ", " };
        cell.extend([separator, itoa::Buffer::new().format(stack.count), " ", &battle.rules()[stack.unit].name]);
    }
    cell
}

/// For each stack, `unit/bought/dealt/taken/losses`, where `unit` is its place in the ruleset.
fn stacks_cell<'a>(battle: &Battle, side: Side, damage: &DamageCounts, cell: &'a mut String) -> &'a str {
    let field = battle.field();
    cell.clear();
    for id in field.lineup.army(side) {
        let fighter = &field.lineup.fighters[id];
        let PieceKind::Stack(unit) = fighter.kind else { continue };
        let losses = fighter.first_count.saturating_sub(field.position.pieces[id].count);
        let summoned = field.lineup.summoned.filter(|&stack| damage.summoners[stack] == Some(id));
        let dealt = damage.dealt[id] + summoned.map(|stack| damage.dealt[stack]).sum::<i64>();
        for figure in [unit.index() as i64, fighter.first_count.into(), dealt, damage.taken[id]] {
            cell.extend([itoa::Buffer::new().format(figure), "/"]);
        }
        cell.extend([itoa::Buffer::new().format(losses), " "]);
    }
    cell.trim_end()
}
