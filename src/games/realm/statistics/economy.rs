//! The realm's ledgers in a run: their cells of `games.csv`, `economy.csv`, and each bot's mean week.

use super::read_numbers;
use crate::games::realm::engine::economy::LedgerWeek;
use crate::harness::tournament::finished::{LongFile, PlayerRow};

pub(super) const FILE: &str = "economy.csv";
pub(super) const COLUMNS: [&str; 10] =
    ["game", "player", "week", "gold_start", "income", "upkeep", "other_spending", "gold_end", "bot", "army_worth"];

const FIGURES_IN_A_WEEK: usize = 6;

/// One lord's week: the numbers among [`COLUMNS`], from `gold_start` on.
pub(super) type WeekFigures = [i64; FIGURES_IN_A_WEEK];

/// The figures that are charted, each with its index in [`WeekFigures`].
#[derive(Clone, Copy)]
pub(crate) enum LedgerColumn {
    Income = 1,
    Upkeep = 2,
    GoldEnd = 4,
    ArmyWorth = 5,
}

/// One week of one bot, over the games that reached it.
#[derive(Clone, Copy, Default)]
pub(crate) struct WeekSums {
    pub(crate) games: u64,
    sums: [i128; FIGURES_IN_A_WEEK],
}

impl WeekSums {
    pub(crate) fn mean(&self, column: LedgerColumn) -> f64 {
        self.sums[column as usize] as f64 / self.games as f64
    }

    fn add(&mut self, figures: WeekFigures) {
        self.games += 1;
        for (sum, figure) in self.sums.iter_mut().zip(figures) {
            *sum += i128::from(figure);
        }
    }
}

/// Each bot's name and weeks.
pub(crate) type EconomySums = Vec<(String, Vec<WeekSums>)>;

pub(super) fn weeks_cell(ledger: &[LedgerWeek]) -> String {
    let week_text = |week: &LedgerWeek| {
        let figures: WeekFigures = [
            week.gold_start,
            week.total_income(),
            week.upkeep(),
            week.other_spending(),
            week.gold_end,
            week.army_worth,
        ];
        figures.map(|figure| figure.to_string()).join("/")
    };
    ledger.iter().map(week_text).collect::<Vec<_>>().join(" ")
}

/// `None` means that the cell is damaged.
pub(super) fn read_weeks(cell: &str) -> Option<Vec<WeekFigures>> {
    cell.split(' ').map(read_numbers).collect()
}

/// Adds one player's weeks to its bot's sums and to the file. `None` means that the cell is damaged.
pub(super) fn add_weeks(
    economy: &mut EconomySums,
    player: PlayerRow<'_>,
    cell: &str,
    file: &mut LongFile,
) -> Option<()> {
    let (bot, sums) = &mut economy[player.bot];
    let weeks = read_weeks(cell)?;
    sums.resize(sums.len().max(weeks.len()), WeekSums::default());
    for (index, figures) in weeks.into_iter().enumerate() {
        sums[index].add(figures);
        let [gold @ .., army_worth] = figures;
        let row = file.new_row().number(player.game).number(player.side.number()).number(index + 1);
        for figure in gold {
            row.number(figure);
        }
        row.text(bot).number(army_worth);
    }
    Some(())
}
