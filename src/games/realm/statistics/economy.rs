//! The realm's ledgers in a run: their cells of `games.csv`, `economy.csv`, and each bot's mean week.

use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::rows::Row;
use crate::games::realm::engine::ledger::Week;
use crate::harness::tournament::folder::{ECONOMY, RunFolder};
use crate::harness::tournament::long_file::{self, Seated};
use crate::harness::tournament::manifest::Manifest;

const COLUMNS: [&str; 10] =
    ["game", "player", "week", "gold_start", "income", "upkeep", "other_spending", "gold_end", "bot", "army_worth"];

/// One lord's week, in the order of [`Figure`].
pub(super) type Figures = [i64; 6];

/// The place in [`Figures`] of each that is charted. The gold at the start is at 0, and other spending at 3.
#[derive(Clone, Copy)]
pub(crate) enum Figure {
    Income = 1,
    Upkeep = 2,
    GoldEnd = 4,
    ArmyWorth = 5,
}

/// One week of one bot, over the games that reached it.
#[derive(Clone, Copy, Default)]
pub(crate) struct WeekSums {
    pub(crate) games: u64,
    sums: [i128; 6],
}

impl WeekSums {
    pub(crate) fn mean(&self, figure: Figure) -> f64 {
        self.sums[figure as usize] as f64 / self.games as f64
    }

    fn add(&mut self, figures: Figures) {
        self.games += 1;
        self.sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += i128::from(figure));
    }
}

/// Each bot's name and weeks.
pub(crate) type Economy = Vec<(String, Vec<WeekSums>)>;

pub(super) fn weeks_cell(ledger: &[Week]) -> String {
    let spelled = |week: &Week| {
        let figures: Figures = [
            week.gold_start,
            week.total_income(),
            week.upkeep(),
            week.other_spending(),
            week.gold_end,
            week.army_worth,
        ];
        figures.map(|figure| figure.to_string()).join("/")
    };
    ledger.iter().map(spelled).collect::<Vec<_>>().join(" ")
}

/// `None` means that the cell is damaged.
pub(super) fn read_weeks(cell: &str) -> Option<Vec<Figures>> {
    let week =
        |text: &str| text.split('/').map(|figure| figure.parse().ok()).collect::<Option<Vec<i64>>>()?.try_into().ok();
    cell.split(' ').map(week).collect()
}

/// Writes `economy.csv`. Player 1's cell is in `column` of the realm's own, and player 2's follows.
pub(super) fn write(run: &RunFolder, manifest: &Manifest, column: usize) -> Result<Economy> {
    let mut economy: Economy = manifest.names.iter().map(|name| (name.clone(), Vec::new())).collect();
    long_file::write(run, manifest, ECONOMY, &COLUMNS, |Seated { game, side, bot, cells }, rows| {
        let ((bot, sums), ledger) = (&mut economy[bot], read_weeks(cells.text(column + side as usize)?)?);
        sums.resize(sums.len().max(ledger.len()), WeekSums::default());
        for (index, figures) in ledger.into_iter().enumerate() {
            sums[index].add(figures);
            rows.push(week_row(game, side, index + 1, bot, figures));
        }
        Some(())
    })?;
    Ok(economy)
}

fn week_row(game: u64, side: Side, week: usize, bot: &str, [gold @ .., army_worth]: Figures) -> Row {
    let mut row = Row::new();
    row.number(game).number(side.number()).number(week);
    for figure in gold {
        row.number(figure);
    }
    row.text(bot).number(army_worth);
    row
}
