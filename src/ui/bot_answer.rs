//! What `muster bots ask` was told.

use super::bot_check::milliseconds;
use crate::core::game::Recorded;
use crate::core::input::text::printable;
use crate::core::prose::{counted, paragraph};
use crate::harness::bot_question::{BotAnswer, BotQuestion};
use crate::harness::logs::notes::NOTE_START;

/// `errors` is what the bot wrote to standard error in its last turn.
pub(crate) fn bot_answer_text<G: Recorded>(
    question: &BotQuestion<'_, G>,
    answer: &BotAnswer<G>,
    errors: &str,
) -> String {
    let BotQuestion { header, earlier, position, side, .. } = question;
    let noted = |command: String, note: Option<&str>| match note {
        Some(note) => format!("{command}{NOTE_START}{note}"),
        None => command,
    };
    let mut lines = vec![format!(
        "After {}, {} is to move, in seat {side}.",
        counted(earlier.len(), "command"),
        header.names()[*side]
    )];
    if let Some(entry) = question.logged {
        lines.push(format!("The log has: {}", noted(entry.spelled(position.rules()), question.logged_note)));
    }
    lines.push(match &answer.command {
        Ok(command) => format!("The bot says: {}", noted(position.spell(*command), answer.note.as_deref())),
        Err(forfeit) => format!("The bot forfeits: {}", forfeit.explained()),
    });
    lines.push(format!("It took {}.", milliseconds(answer.time)));
    let mut text = format!("\n{}\n", printable(&lines.join("\n")));
    if answer.at < earlier.len() {
        text += &paragraph(&format!(
            "That was at an earlier turn, after {}. --alone leaves those turns out.",
            counted(answer.at, "command")
        ));
    }
    if let Some(at) = answer.first_difference {
        text += &paragraph(&format!(
            "Its earlier answers were not all the log's: the first other one came after {}. The log's were played.",
            counted(at, "command")
        ));
    }
    if !errors.is_empty() {
        text += &format!("Its error output in that turn:\n{}\n", textwrap::indent(errors.trim_end(), "  "));
    }
    text
}
