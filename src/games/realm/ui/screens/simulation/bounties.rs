//! A lord's bounties: in one line, in a list, and one in full.

use super::bounty_text::{
    duration_text, ending_text, kind_text, offer_text, progress_text, takers_text, target_row, time_until, title,
};
use super::opinions::appeals_and_opinions;
use crate::core::prose::{WIDTH, paragraph};
use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Bounty, Rally};
use crate::games::realm::ui::screens::layout::{LabelledRow, heading, item, labelled, lines_left, row};

/// How many of the bounties that have ended the list shows.
const MOST_ENDED_SHOWN: usize = 3;

/// As many open bounties as fit one line of the day's screen. Empty if there are none.
pub(crate) fn status_line(view: View<'_>) -> String {
    let status = |bounty: &Bounty| format!("{} {}, {}", bounty.number, bounty.kind.name(), progress_text(view, bounty));
    let statuses: Vec<String> = view.bounties().map(status).collect();
    for count in (1..=statuses.len()).rev() {
        let rest = if count < statuses.len() { format!("; {} more", statuses.len() - count) } else { String::new() };
        let line = format!("Bounties: {}{rest}.", statuses[..count].join("; "));
        if line.len() <= WIDTH {
            return paragraph(&line);
        }
    }
    String::new()
}

pub(crate) fn list_screen(view: View<'_>) -> String {
    let held: i64 = view.bounties().map(|bounty| bounty.escrow.held).sum();
    let mut screen = match view.bounties().count() {
        0 => heading("You have no open bounty."),
        count => heading(&format!("Bounties: {count} open, holding {held} gold")),
    };
    screen += &labelled(view.bounties().map(|bounty| {
        row(bounty.number.to_string(), format!("{}\n{}", offer_text(view, bounty), takers_text(view, bounty)))
    }));
    let ended = lately_ended_rows(view);
    if !ended.is_empty() {
        screen += &heading("Lately ended");
        screen += &labelled(ended);
    }
    screen
        + &paragraph(
            "Adventurers choose and act when the day is over. Bounty N tells who would go, and why. Post alone lists \
             the kinds and targets.",
        )
}

fn lately_ended_rows(view: View<'_>) -> Vec<LabelledRow> {
    let mut ended: Vec<&Bounty> = view.all_bounties().filter(|bounty| bounty.ended.is_some()).collect();
    ended.sort_by_key(|bounty| bounty.ended.map(|end| end.tick));
    let latest = &ended[ended.len().saturating_sub(MOST_ENDED_SHOWN)..];
    latest.iter().filter_map(|bounty| Some(row(bounty.number.to_string(), result_text(view, bounty)?))).collect()
}

/// How a bounty ended, and where its gold went. `None` while it is open.
fn result_text(view: View<'_>, bounty: &Bounty) -> Option<String> {
    let ending = bounty.ended?.ending;
    let mut text = format!("{} {}", title(view, bounty), ending_text(bounty.kind, ending));
    let escrow = bounty.escrow;
    for (gold, fate) in [(escrow.paid, "paid"), (escrow.refunded, "refunded"), (escrow.fee, "in fees")] {
        if gold > 0 {
            text += &format!("; {gold} {fate}");
        }
    }
    Some(text)
}

pub(crate) fn bounty_screen(view: View<'_>, number: u32, max_lines: usize) -> Result<String, String> {
    let Some(bounty) = view.all_bounties().find(|bounty| bounty.number == number) else {
        return Err(format!("you have no bounty {number}; Bounties lists them"));
    };
    if let Some(result) = result_text(view, bounty) {
        return Ok(paragraph(&format!("Bounty {number} has ended. {result}.")));
    }
    let top = heading(&format!("Bounty {number}: {}", offer_text(view, bounty))) + &details(view, bounty);
    let opinions = appeals_and_opinions(view, bounty, lines_left(max_lines, &top));
    Ok(top + &opinions)
}

fn details(view: View<'_>, bounty: &Bounty) -> String {
    if bounty.kind == BountyKind::Warning {
        return item(&format!("It {}.", kind_text(view, bounty.kind)));
    }
    let mut rows = Vec::from_iter(target_row(view, bounty));
    rows.push(row("Reward", kind_text(view, bounty.kind)));
    rows.push(row("Progress", progress_text(view, bounty)));
    if let Some(rally) = bounty.gathering_rally() {
        rows.push(row("Rally", rally_text(view, rally)));
    }
    if let Some(odds) = view.party_odds(bounty) {
        rows.push(row("Odds", format!("{odds}% for the takers so far; at 100% they just win")));
    }
    labelled(rows)
}

fn rally_text(view: View<'_>, rally: Rally) -> String {
    let muster_ticks = view.rules().simulation.expeditions.muster_ticks;
    let deadline = match rally.leaves_at {
        Some(tick) => format!("in {}", time_until(view, tick)),
        None => format!("{} after the first takes it", duration_text(view, muster_ticks)),
    };
    format!("at {}; they leave when {} are there, or else {deadline}", view.grid().spot(rally.cell), rally.party)
}
