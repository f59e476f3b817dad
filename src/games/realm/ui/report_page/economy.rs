//! The part of a realm's report that follows each bot's gold through the weeks.

use maud::{Markup, html};

use crate::core::prose::counted;
use crate::core::rows::decimal;
use crate::games::realm::statistics::economy::{EconomySums, LedgerColumn, WeekSums};
use crate::harness::tournament::Standings;
use crate::ui::html::trend::{MOST_SERIES, Series, legend, trend};
use crate::ui::report::bots::{cut_remark, shown_places};
use crate::ui::report::section;

const CHARTS: [(LedgerColumn, &str); 4] = [
    (LedgerColumn::GoldEnd, "Gold at the week's end"),
    (LedgerColumn::Income, "Income"),
    (LedgerColumn::Upkeep, "Upkeep paid"),
    (LedgerColumn::ArmyWorth, "Army worth at the week's end"),
];

pub(crate) fn charts(standings: &Standings, economy: &EconomySums) -> Markup {
    let places = shown_places(standings, MOST_SERIES);
    let sums_of_bot = |&place: &usize| economy.iter().find(|(name, _)| *name == standings.bots[place].bot);
    let bots: Vec<_> = places.iter().filter_map(sums_of_bot).collect();
    let chart = |column: LedgerColumn, title: &str| {
        let lines: Vec<Series> = bots.iter().map(|(name, weeks)| series(name, weeks, column)).collect();
        trend(title, "Week", &lines)
    };
    let content = html! {
        (legend(bots.iter().map(|(name, _)| name.as_str())))
        div.trends { @for (column, title) in CHARTS { (chart(column, title)) } }
        (cut_remark(standings, &places, "economy.csv"))
    };
    let remark =
        "Each bot's mean, in gold, over its games that reached the week. A game's last week may be a short one.";
    section("economy", "Economy by week", remark, content)
}

fn series(bot: &str, weeks: &[WeekSums], column: LedgerColumn) -> Series {
    let point = |(week, sums): (u32, &WeekSums)| {
        let mean = sums.mean(column);
        (mean, format!("{bot}, week {week}: {} over {}", decimal(mean, 0), counted(sums.games, "game")))
    };
    (1..).zip(weeks).map(point).collect()
}
