//! What `muster bots tune` prints.

use serde_json::Number;

use super::scores::{effect_words, score_with_interval};
use super::table::Table;
use crate::core::input::text::printable;
use crate::core::prose::{counted, paragraph};
use crate::harness::tuning::TuningCheck;
use crate::harness::tuning::varied::VariedKey;

pub(crate) fn values_table(varied: &[VariedKey], values: &[Number]) -> String {
    let mut table = Table::new(["Setting", "Range", ">Was", ">Tuned"]);
    for (varied, value) in varied.iter().zip(values) {
        let range = format!("{} to {}", varied.value_at(0.0), varied.value_at(1.0));
        let was = varied.first_value.as_ref().map_or("default".into(), Number::to_string);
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
