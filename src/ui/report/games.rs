//! The parts of a report that tell how the games went, whoever won them.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::section;
use crate::core::prose::counted;
use crate::harness::tournament::overview::Overview;
use crate::stats::round_step;
use crate::ui::html::charts::{HistogramBar, bar, histogram};
use crate::ui::percent::percent;

const MOST_BINS: u64 = 40;
/// Keeps games that are all of one length from being drawn as one slab.
const FEWEST_BINS: u64 = 10;
/// The first bin is a multiple of this, which puts the labels on round numbers.
const FIRST_BIN_STEP: u64 = 10;

/// The games' lengths and endings, side by side. Their time is counted in units of `round_name`.
pub(crate) fn overview(overview: &Overview, round_name: &str) -> Markup {
    html! { div.pair { (lengths(&overview.lengths, overview.games(), round_name)) (endings(overview, round_name)) } }
}

fn lengths(lengths: &BTreeMap<u64, u64>, games: u64, round_name: &str) -> Markup {
    let (Some(&shortest), Some(&longest)) = (lengths.keys().next(), lengths.keys().next_back()) else {
        return html! {};
    };
    let width = round_step((longest - shortest + 1) as f64 / MOST_BINS as f64);
    let last = longest / width;
    let first_needed = (shortest / width).min(last.saturating_sub(FEWEST_BINS - 1));
    let first = first_needed / FIRST_BIN_STEP * FIRST_BIN_STEP;
    let column = |bin: u64| {
        let from = bin * width;
        let to = from.saturating_add(width - 1);
        let count = lengths.range(from..=to).map(|(_, count)| count).sum();
        let span = if width == 1 { counted(from, round_name) } else { format!("{from} to {to} {round_name}s") };
        HistogramBar { label: from.to_string(), count, tooltip: format!("{span}: {}", counted(count, "game")) }
    };
    let columns: Vec<HistogramBar> = (first..=last).map(column).collect();
    let mut remark = if shortest == longest {
        format!("Every game took {}.", counted(longest, round_name))
    } else {
        format!(
            "From {shortest} to {}; half were over by {round_name} {}.",
            counted(longest, round_name),
            median(lengths, games)
        )
    };
    if width > 1 {
        remark += &format!(" A bar spans {width} {round_name}s.");
    }
    section("lengths", "Game lengths", &remark, histogram(&format!("Games by their length in {round_name}s"), &columns))
}

fn median(lengths: &BTreeMap<u64, u64>, games: u64) -> u64 {
    let mut games_over = 0;
    for (&rounds, count) in lengths {
        games_over += count;
        if 2 * games_over >= games {
            return rounds;
        }
    }
    0
}

fn endings(overview: &Overview, round_name: &str) -> Markup {
    let games = overview.games();
    let mut reasons: Vec<_> = overview.endings.iter().collect();
    reasons.sort_by_key(|(reason, _)| reason.name());
    let mut rows = Vec::new();
    for (reason, counts) in reasons {
        let how = reason.phrase(round_name);
        rows.extend([(format!("Won {how}"), counts.won), (format!("Drawn {how}"), counts.drawn)]);
    }
    rows.retain(|&(_, count)| count > 0);
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let bars = html! {
        table.bars {
            @for (ending, count) in rows {
                @let share = count as f64 / games as f64;
                tr { td { (ending) } td.drawn { (bar(share)) } td { (count) } td { (percent(share)) } }
            }
        }
    };
    let remark = format!("{} in {}.", counted(overview.draws(), "draw"), counted(games, "game"));
    section("endings", "How games ended", &remark, bars)
}
