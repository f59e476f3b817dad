//! The best replies to an army, in the terminal.

use crate::core::prose::{counted, indented, paragraph};
use crate::games::battle::balance::counter::{Counters, Reply};
use crate::games::battle::balance::repeats::distinct_games;
use crate::games::battle::balance::written_army::army_text;
use crate::ui::lab::numbers::{rounded_percent, share_text};

pub(crate) fn counters_text(title: &str, counters: &Counters) -> String {
    let rules = &*counters.rules;
    let target = format!("{} ({} gold)", counters.target.text(rules), counters.target.cost(rules));
    let mut text = paragraph(title) + "\n";
    text += &paragraph(&format!("The best replies to {target}, for at most {} gold, on fresh seeds:", counters.purse));
    for (number, reply) in (1..).zip(&counters.replies) {
        text += &indented(&army_text(&reply.plan, rules), &format!("{number:>2}. "), "    ");
        text += &indented(&reply_figures(reply), "    ", "    ");
    }
    if counters.replies.iter().all(|reply| reply.score.low <= 0.5) {
        text += &format!("\n{}", paragraph("None of them is shown to beat it."));
    }
    text
}

fn reply_figures(reply: &Reply) -> String {
    format!(
        "It scores {} in {}, and loses {} of its gold.",
        share_text(reply.score),
        counted(distinct_games(&reply.games), "distinct game"),
        rounded_percent(reply.losses.value)
    )
}
