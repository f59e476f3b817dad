//! What `muster bots check` found, with remedies.

use std::time::Duration;

use super::table::Table;
use crate::core::game::{Outcome, Side};
use crate::core::input::text::{printable, quoted};
use crate::core::prose::{counted, paragraph};
use crate::harness::bots::external::{FIRST_ANSWER_EXTRA, ForfeitCause};
use crate::harness::referee::Forfeit;
use crate::harness::tournament::bot_check::{BotCheckReport, BotFault, CheckGame, CheckGameResult, Misbehaviour};

const RESET_REMEDY: &str = "One process plays many games: reset everything at each start message, \
    or set fresh_process = true in the bot's file.";
const REFUSAL_REMEDY: &str = "That is a command, but the rules refuse it at this point. Each entry of a turn's legal \
    list is accepted. Answer each turn once, and no other message.";
const CHANCE_REMEDY: &str = "Draw all chance from the seed of the start message. Do not let play depend on the clock, \
    on files, or on the order of a hash set.";

pub(crate) fn bot_check_text(report: &BotCheckReport) -> String {
    let mut text = format!("{}\n{}", games_table(&report.results), times_text(report));
    if report.was_restarted {
        text += &paragraph(
            "Warning: the bot had to be restarted between games, which is slow. \
            It should read on after an end message, and write nothing but one line for each turn.",
        );
    }
    if let Some(start) = &report.unusual_start {
        text += &paragraph(&format!(
            "Warning: its file asks for {start}. This check and a ladder ignore that. A tournament grants it, and \
            says so with its results."
        ));
    }
    match &report.fault {
        Some(fault) => text + &fault_text(fault),
        None => text + &paragraph("No faults: every command was legal, and each game went the same way three times."),
    }
}

fn games_table(results: &[CheckGameResult]) -> Table {
    let mut table = Table::new([">Seat", "Against", ">Seed", "Result"]);
    for CheckGameResult { game, outcome } in results {
        let result = outcome.map(|outcome| outcome_text(outcome, game.side)).unwrap_or_default();
        table.row([game.side.to_string(), game.opponent.into(), game.seed.to_string(), result]);
    }
    table
}

fn outcome_text(outcome: Outcome, side: Side) -> String {
    let verdict = match outcome.winner {
        Some(winner) if winner == side => "won",
        Some(_) => "lost",
        None => "drawn",
    };
    format!("{verdict} ({})", outcome.reason.name())
}

pub(super) fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", 1000.0 * time.as_secs_f64())
}

fn times_text(report: &BotCheckReport) -> String {
    let limit_clause = |extra: Duration| match report.time_limit {
        Some(limit) => format!("; the limit is {} ms", (limit + extra).as_millis()),
        None => String::new(),
    };
    let mut text = String::new();
    if let Some(&slowest) = report.times.first.iter().max() {
        text += &format!("First answers: {} at most{}.\n", milliseconds(slowest), limit_clause(FIRST_ANSWER_EXTRA));
    }
    let mut later = report.times.later.clone();
    later.sort();
    if let Some(&slowest) = later.last() {
        let count = counted(later.len(), "answer");
        let median = milliseconds(later[later.len() / 2]);
        text +=
            &format!("{count}: median {median}, slowest {}{}.\n", milliseconds(slowest), limit_clause(Duration::ZERO));
        if report.time_limit.is_some_and(|limit| slowest > limit / 2) {
            text += &paragraph("Warning: that is over half the limit, so a busy machine may cost it games.");
        }
    }
    text
}

fn fault_text(fault: &BotFault) -> String {
    let CheckGame { side, opponent, seed } = fault.game;
    let mut text = format!("Fault in seat {side} against {opponent}, with seed {seed}:\n");
    match &fault.misbehaviour {
        Misbehaviour::Forfeit(forfeit) => {
            text += &forfeit_text(forfeit);
            if fault.after_other_games {
                text += &paragraph(&format!("This game went well in a fresh process. {RESET_REMEDY}"));
            }
        }
        Misbehaviour::PlayedDifferently { before, after } => {
            let how = if fault.after_other_games { "depends on earlier games" } else { "changes from run to run" };
            text += &format!("  its play {how}: {} became {}\n", quoted(before), quoted(after));
            text += &paragraph(if fault.after_other_games { RESET_REMEDY } else { CHANCE_REMEDY });
        }
    }
    text
}

/// The cause, the bot's error output and the remedy.
fn forfeit_text(forfeit: &Forfeit) -> String {
    let error_output = if forfeit.error_output.is_empty() {
        "The bot wrote no error output.".into()
    } else {
        format!("The bot's last error output:\n{}", textwrap::indent(&printable(&forfeit.error_output), "  "))
    };
    let remedy =
        if forfeit.refused.is_some() { REFUSAL_REMEDY } else { forfeit_remedy(ForfeitCause::of(&forfeit.cause)) };
    format!("  {}\n{error_output}\n{}", forfeit.explained(), paragraph(remedy))
}

fn forfeit_remedy(cause: Option<ForfeitCause>) -> &'static str {
    match cause {
        Some(ForfeitCause::Timeout) => {
            "Read input line by line, answer each turn with one line, and flush it: in Python, \
            print(command, flush=True). If the bot needs longer, raise timeout_ms in its file."
        }
        Some(ForfeitCause::Crash) => {
            "The bot must keep running until its input ends. Its error output may say why it stopped."
        }
        Some(ForfeitCause::EndlessLine) => {
            "End each answer with a line feed, and write anything else to standard error."
        }
        Some(ForfeitCause::NotText) => "Write answers as UTF-8, and anything else to standard error.",
        Some(ForfeitCause::OverLimit) => {
            "The limits hold for all the bot's processes together. --memory-mb and --processes change them."
        }
        Some(ForfeitCause::IllegalCommand) | None => {
            "Answer each turn, and no other message, with one command as plain text, such as an entry of its legal \
            list. Every line on standard output counts as an answer, so write notes to standard error."
        }
    }
}
