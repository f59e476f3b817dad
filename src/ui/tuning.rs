//! What `muster bots tune` prints.

use super::scores::{effect_words, score_with_interval};
use super::table::Table;
use crate::core::input::text::printable;
use crate::core::prose::{counted, paragraph};
use crate::harness::tuning::TuningCheck;
use crate::harness::tuning::varied::VariedKey;

/// `first_values` are those that the bot's file gives.
pub(crate) fn values_table(varied: &[VariedKey], first_values: &[Option<i64>], values: &[i64]) -> String {
    let mut table = Table::new(["Setting", "Range", ">Was", ">Tuned"]);
    for ((varied, first), value) in varied.iter().zip(first_values).zip(values) {
        let range = format!("{} to {}", varied.range.start(), varied.range.end());
        let was = first.map_or("default".into(), |first| first.to_string());
        table.row([varied.key.clone(), range, was, value.to_string()]);
    }
    table.to_string()
}

pub(crate) fn check_text(check: &TuningCheck, games: usize, opponent: Option<&str>) -> String {
    let games = counted(games, "fresh game");
    let (gain, figures) = match *check {
        TuningCheck::HeadToHead { score } => {
            (score.map(|score| score - 0.5), format!("{} against the bot as it was", score_with_interval(score)))
        }
        TuningCheck::AgainstOpponent { tuned, original, gain } => {
            let [tuned, original] = [tuned, original].map(score_with_interval);
            let opponent = printable(opponent.unwrap_or_default());
            (gain, format!("{tuned} against {opponent}, where the bot as it was scores {original}"))
        }
    };
    paragraph(&format!("Tuning {}: in {games} it scores {figures}.", effect_words(gain)))
}
