//! The parts of a report that tell how the games went, whoever won them.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::section;
use crate::core::input::text::counted;
use crate::stats::round_step;
use crate::ui::html::charts::{Column, bar, histogram};
use crate::ui::standings::percent;

const MOST_BINS: u64 = 40;
/// Keeps games that are all of one length from being drawn as one slab.
const FEWEST_BINS: u64 = 10;

/// `period` is what lengths are counted in: "round" or "day".
pub(crate) fn lengths(lengths: &BTreeMap<u64, u64>, games: u64, period: &str) -> Markup {
    let (Some(&shortest), Some(&longest)) = (lengths.keys().next(), lengths.keys().next_back()) else {
        return html! {};
    };
    let width = round_step((longest - shortest + 1) as f64 / MOST_BINS as f64);
    let last = longest / width;
    // Starting at a tenth bin puts the labels on round numbers.
    let first = (shortest / width).min(last.saturating_sub(FEWEST_BINS - 1)) / 10 * 10;
    let column = |bin: u64| {
        let (from, to) = (bin * width, (bin * width).saturating_add(width - 1));
        let count = lengths.range(from..=to).map(|(_, count)| count).sum();
        let span = if width == 1 { counted(from, period) } else { format!("{from} to {to} {period}s") };
        Column { label: from.to_string(), count, tooltip: format!("{span}: {}", counted(count, "game")) }
    };
    let columns: Vec<Column> = (first..=last).map(column).collect();
    let mut remark = if shortest == longest {
        format!("Every game took {}.", counted(longest, period))
    } else {
        format!(
            "From {shortest} to {}; half were over by {period} {}.",
            counted(longest, period),
            median(lengths, games)
        )
    };
    if width > 1 {
        remark += &format!(" A bar spans {width} {period}s.");
    }
    section("lengths", "Game lengths", &remark, histogram(&format!("Games by their length in {period}s"), &columns))
}

fn median(lengths: &BTreeMap<u64, u64>, games: u64) -> u64 {
    let mut over = 0;
    let middle = lengths.iter().find(|&(_, count)| {
        over += count;
        2 * over >= games
    });
    middle.map_or(0, |(&rounds, _)| rounds)
}

pub(crate) fn endings(endings: &BTreeMap<String, [u64; 2]>, games: u64, period: &str) -> Markup {
    let mut rows: Vec<(String, u64)> = endings
        .iter()
        .flat_map(|(reason, &[won, drawn])| {
            let how = match reason.as_str() {
                "round-limit" => format!("at the {period} limit"),
                "conquest" => "by taking the castle".into(),
                _ => format!("by {reason}"),
            };
            [(format!("Won {how}"), won), (format!("Drawn {how}"), drawn)]
        })
        .filter(|&(_, count)| count > 0)
        .collect();
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let drawn: u64 = endings.values().map(|[_, drawn]| drawn).sum();
    let bars = html! {
        table.bars {
            @for (ending, count) in rows {
                @let share = count as f64 / games as f64;
                tr { td { (ending) } td.drawn { (bar(share)) } td { (count) } td { (percent(share)) } }
            }
        }
    };
    section("endings", "How games ended", &format!("{} in {}.", counted(drawn, "draw"), counted(games, "game")), bars)
}
