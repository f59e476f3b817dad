//! A ladder in the terminal.

use crate::core::input::text::printable;
use crate::core::prose::{counted, indented, listed, paragraph};
use crate::core::rows::decimal;
use crate::harness::ladder::admission::Admission;
use crate::harness::ladder::entries::LadderEntry;
use crate::harness::ladder::registry::{SetAside, Status};
use crate::harness::ladder::results::LadderResults;
use crate::ui::percent::percent;
use crate::ui::standings::interval;
use crate::ui::table::Table;

/// What became of each entry. Those that change nothing share a line.
pub(crate) fn admissions_text(entries: &[LadderEntry], admissions: &[Admission]) -> String {
    let mut text = String::new();
    let mut unchanged = Vec::new();
    let mut retired = Vec::new();
    for (LadderEntry { name, .. }, admission) in entries.iter().zip(admissions) {
        match admission {
            Admission::Added { label, replaced, remarks } => {
                text += &paragraph(&match replaced {
                    Some(replaced) => format!("Added {label}, in place of {replaced}."),
                    None => format!("Added {label}."),
                });
                text.extend(remarks.iter().map(|remark| indented(&format!("Note: {remark}."), "  ", "  ")));
            }
            Admission::Returned => text += &paragraph(&format!("{name} is no longer retired.")),
            Admission::Unreadable(entry) | Admission::Failed(entry) => text += &set_aside_text(entry),
            Admission::Unchanged => unchanged.push(name),
            Admission::StillRetired => retired.push(name),
        }
    }
    if !unchanged.is_empty() {
        text += &paragraph(&format!("Unchanged: {}.", listed(unchanged, "and")));
    }
    if !retired.is_empty() {
        text += &paragraph(&format!("Retired, and left out unless added one by one: {}.", listed(retired, "and")));
    }
    text
}

fn set_aside_text(entry: &SetAside) -> String {
    let errors = entry.error_output.lines().map(|line| format!("  | {line}\n"));
    printable(&format!("Set aside {}: {}\n{}", entry.name, entry.cause, errors.collect::<String>()))
}

/// The bots that play, and what a reader must know of them.
pub(crate) fn table_text(results: &LadderResults) -> String {
    let mut table = Table::new([">#", "Bot", ">Games", ">Score", ">Elo", ">95% interval", ">Forfeits"]);
    for rated in results.with_status(Status::Playing) {
        let mut cells = vec![rated.rank.map(|rank| rank.to_string()).unwrap_or_default(), rated.version.label()];
        match rated.standing {
            Some(bot) => cells.extend([
                bot.games.to_string(),
                percent(bot.score),
                decimal(bot.elo, 0),
                interval(bot.elo_low, bot.elo_high),
                bot.forfeits.to_string(),
            ]),
            None => cells.push("0".into()),
        }
        table.row(cells);
    }
    let mut remarks = vec![format!("{} in all.", counted(results.store.games.len(), "game"))];
    remarks.extend_from_slice(&results.standings.notices);
    if let set_aside @ [_, ..] = &results.registry.set_aside[..] {
        let names = listed(set_aside.iter().map(|entry| &entry.name), "and");
        remarks.push(format!("Set aside: the latest entry of {names}. The site gives each cause."));
    }
    format!("{table}\n{}", remarks.iter().map(|remark| paragraph(remark)).collect::<String>())
}
