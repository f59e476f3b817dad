//! What `muster bots check` found, with remedies.

use std::fmt::Write;
use std::time::Duration;

use super::table::Table;
use crate::core::input::text::{counted, printable, quoted};
use crate::core::prose::paragraph;
use crate::harness::bots::external::{Cause, FIRST_ANSWER_EXTRA};
use crate::harness::tournament::bot_check::{Checkup, Finding, Problem, Trial};

const RESET_REMEDY: &str = "One process plays many games: reset everything at each start message, \
    or set fresh_process = true in the bot's file.";
const REFUSAL_REMEDY: &str = "That is a command, but the rules refuse it at this point. Each entry of a turn's legal \
    list is accepted. Answer each turn once, and no other message.";

pub(crate) fn checkup_text(checkup: &Checkup) -> String {
    let mut table = Table::new([">Seat", "Against", ">Seed", "Result"]);
    for &(Trial { side, opponent, seed }, outcome) in &checkup.played {
        let result = outcome.map_or(String::new(), |outcome| {
            let verdict = outcome.winner.map_or("drawn", |winner| if winner == side { "won" } else { "lost" });
            format!("{verdict} ({})", outcome.reason.name())
        });
        table.row([side.to_string(), opponent.into(), seed.to_string(), result]);
    }
    let mut text = format!("{table}\n{}", times_text(checkup));
    if checkup.restarted {
        text += &paragraph(
            "Warning: the bot had to be restarted between games, which is slow. \
            It should read on after an end message, and write nothing but one line for each turn.",
        );
    }
    match &checkup.finding {
        Some(finding) => text + &finding_text(finding),
        None => text + &paragraph("No faults: every command was legal, and each game went the same way three times."),
    }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", 1000.0 * time.as_secs_f64())
}

fn times_text(checkup: &Checkup) -> String {
    let against = |extra: Duration| {
        checkup.limit.map_or(String::new(), |limit| format!("; the limit is {} ms", (limit + extra).as_millis()))
    };
    let (mut text, mut later) = (String::new(), checkup.times.later.clone());
    later.sort();
    if let Some(&slowest) = checkup.times.first.iter().max() {
        let _ = writeln!(text, "First answers: {} at most{}.", milliseconds(slowest), against(FIRST_ANSWER_EXTRA));
    }
    if let Some(&slowest) = later.last() {
        let (count, median) = (counted(later.len(), "answer"), milliseconds(later[later.len() / 2]));
        let _ =
            writeln!(text, "{count}: median {median}, slowest {}{}.", milliseconds(slowest), against(Duration::ZERO));
        if checkup.limit.is_some_and(|limit| slowest > limit / 2) {
            text += &paragraph("Warning: that is over half the limit, so a busy machine may cost it games.");
        }
    }
    text
}

fn finding_text(Finding { trial: Trial { side, opponent, seed }, problem, after_other_games }: &Finding) -> String {
    let mut text = format!("Fault in seat {side} against {opponent}, with seed {seed}:\n");
    let remedy = match problem {
        Problem::Forfeit(forfeit) => {
            let _ = writeln!(text, "  {}", forfeit.explained());
            let silent = forfeit.error_output.is_empty();
            text += if silent { "The bot wrote no error output.\n" } else { "The bot's last error output:\n" };
            text += &textwrap::indent(&printable(&forfeit.error_output), "  ");
            text += if silent { "" } else { "\n" };
            if forfeit.refused.is_some() { REFUSAL_REMEDY } else { forfeit_remedy(Cause::of(&forfeit.cause)) }
        }
        Problem::Differs([first, second]) => {
            let what = if *after_other_games { "depends on earlier games" } else { "changes from run to run" };
            let _ = writeln!(text, "  its play {what}: {} became {}", quoted(first), quoted(second));
            if *after_other_games {
                return text + &paragraph(RESET_REMEDY);
            }
            "Draw all chance from the seed of the start message. Do not let play depend on the clock, \
            on files, or on the order of a hash set."
        }
    };
    text += &paragraph(remedy);
    if *after_other_games {
        text += &paragraph(&format!("This game went well in a fresh process. {RESET_REMEDY}"));
    }
    text
}

fn forfeit_remedy(cause: Option<Cause>) -> &'static str {
    match cause {
        Some(Cause::Timeout) => {
            "Read input line by line, answer each turn with one line, and flush it: in Python, \
            print(command, flush=True). If the bot needs longer, raise timeout_ms in its file."
        }
        Some(Cause::Crash) => {
            "The bot must keep running until its input ends. Its error output may say why it stopped."
        }
        Some(Cause::EndlessLine) => "End each answer with a line feed, and write anything else to standard error.",
        Some(Cause::NotText) => "Write answers as UTF-8, and anything else to standard error.",
        Some(Cause::IllegalCommand) | None => {
            "Answer each turn, and no other message, with one command as plain text, such as an entry of its legal \
            list. Every line on standard output counts as an answer, so write notes to standard error."
        }
    }
}
