//! What `muster train` says: a line after each phase, and a summary at the end.

use std::sync::Arc;

use crate::core::input::text::printable;
use crate::core::prose::{counted, paragraph};
use crate::games::battle::engine::Rules;
use crate::games::battle::training::trainer::{Trainer, TrainingPhase};
use crate::stats::estimate::Estimate;
use crate::ui::percent::{percent, whole_percent};
use crate::ui::scores::{effect_words, score_with_interval};
use crate::ui::table::Table;

/// Of each ruleset's armies, so many are shown.
const MOST_ARMIES_SHOWN: usize = 5;

/// `None` for a phase that is not worth a line.
pub(crate) fn progress_line(trainer: &Trainer, phase: TrainingPhase) -> Option<String> {
    let checkpoint = &trainer.checkpoint;
    match phase {
        TrainingPhase::Round => {
            let point = checkpoint.curve.last()?;
            let score = point.score.map(|score| format!(": {} against the start", percent(score.value.into())));
            Some(format!("{} of {} games{}", point.games, checkpoint.plan.games, score.unwrap_or_default()))
        }
        TrainingPhase::Armies => {
            Some(format!("Found the armies for {}", printable(trainer.learned_armies().last()?.rules.name())))
        }
        TrainingPhase::Match => None,
    }
}

pub(crate) fn summary(trainer: &Trainer) -> String {
    let parts = [curve_text(trainer), armies_text(trainer), verdicts(trainer)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn curve_text(trainer: &Trainer) -> String {
    /// The width of a bar for a score of 100%.
    const FULL_BAR: f64 = 30.0;
    let mut table = Table::new([">Games", ">Score against the start", ""]);
    let mut has_scores = false;
    for point in &trainer.checkpoint.curve {
        let Some(score) = point.score.map(Estimate::from) else { continue };
        let bar = "#".repeat((FULL_BAR * score.value.clamp(0.0, 1.0)).round() as usize);
        table.row([point.games.to_string(), score_with_interval(score), bar]);
        has_scores = true;
    }
    if has_scores { table.to_string() } else { String::new() }
}

fn armies_text(trainer: &Trainer) -> String {
    let armies = trainer.learned_armies();
    let mut text = String::new();
    for mix in armies.chunk_by(|a, b| std::ptr::eq(a.rules, b.rules)) {
        let mut table = Table::new([">Share", &format!("Armies that it buys on {}", mix[0].rules.name())]);
        for army in mix.iter().take(MOST_ARMIES_SHOWN) {
            table.row([whole_percent(army.share), army.text.clone()]);
        }
        if let Some(rest) = mix.get(MOST_ARMIES_SHOWN..).filter(|rest| !rest.is_empty()) {
            let share = rest.iter().map(|army| army.share).sum();
            table.row([whole_percent(share), format!("{} more, in armies.csv", rest.len())]);
        }
        text += &table.to_string();
    }
    text
}

fn verdicts(trainer: &Trainer) -> String {
    let games = counted(trainer.checkpoint.plan.match_games, "fresh game");
    let verdict = |(rules, score): (&Arc<Rules>, Estimate)| {
        let effect = effect_words(score.map(|score| score - 0.5));
        let name = printable(rules.name());
        let score = score_with_interval(score);
        paragraph(&format!(
            "Training {effect} on {name}: it scores {score} against the weights that it started from, in {games} with the same armies."
        ))
    };
    trainer.rulesets.iter().zip(trainer.checkpoint.matches.iter().map(|&score| score.into())).map(verdict).collect()
}
