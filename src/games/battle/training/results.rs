//! The files of a training's folder.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::checkpoint::{CHECKPOINT, Checkpoint, RoundResult};
use super::trainer::Trainer;
use crate::core::error::Result;
use crate::core::input::names::name_fault;
use crate::core::input::toml_out::to_toml;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::listed;
use crate::games::battle::balance::written_army::army_text;
use crate::games::battle::bots::army::mix::MixedArmy;
use crate::games::battle::engine::Rules;
use crate::harness::bots::file::BOT_FORMAT;
use crate::harness::lab::csv_table::{PLACES, table};

pub(crate) const BOT: &str = "bot.toml";
pub(crate) const WEIGHTS: &str = "weights.bin";
const CURVE: &str = "curve.csv";
const ARMIES: &str = "armies.csv";
pub(crate) const FILES: [&str; 5] = [WEIGHTS, BOT, CURVE, ARMIES, CHECKPOINT];

#[derive(Serialize)]
struct BotFile {
    format: i64,
    name: String,
    about: String,
    extends: &'static str,
    tactics: TacticsTable,
}

#[derive(Serialize)]
struct TacticsTable {
    weights_file: &'static str,
}

/// An army that the trained bot buys.
pub(crate) struct LearnedArmy<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) share: f64,
    pub(crate) text: String,
}

impl Trainer {
    /// Drafts the files that change as a training goes on. The checkpoint goes last, so that it is never ahead of the others.
    pub(crate) fn draft(&self, folder: &OutputFolder) -> Result<()> {
        folder.write(WEIGHTS, &self.checkpoint.weights.to_bytes())?;
        folder.write(CURVE, &curve_csv(&self.checkpoint.curve)?)?;
        let armies = table("rules,share,army", self.learned_armies(), |row, army| {
            row.text(army.rules.name()).decimal(army.share, PLACES).text(&army.text);
        });
        folder.write(ARMIES, &armies?)?;
        folder.write(CHECKPOINT, &self.checkpoint.to_bytes())
    }

    pub(crate) fn draft_bot(&self, folder: &OutputFolder) -> Result<()> {
        folder.write(BOT, self.bot_file().as_bytes())
    }

    fn bot_file(&self) -> String {
        let Checkpoint { plan, first_weights, .. } = &self.checkpoint;
        let names = || self.rulesets.iter().map(|rules| rules.name());
        // Different trainings get different names, so that their bots can meet.
        let settings = serde_json::to_vec(plan).expect("a plan is JSON");
        let mark = xxh3_64_with_seed(&settings, first_weights.fingerprint()) as u16;
        let full_name = format!("trained-{}-{mark:04x}", names().collect::<Vec<_>>().join("-"));
        let file = BotFile {
            format: BOT_FORMAT as i64,
            name: if name_fault(&full_name).is_none() { full_name } else { format!("trained-{mark:04x}") },
            about: format!("expert-fast, trained on {}.", listed(names(), "and")),
            extends: "expert-fast",
            tactics: TacticsTable { weights_file: WEIGHTS },
        };
        to_toml(&serde_json::to_value(file).expect("a bot's file is JSON"))
    }

    /// Those of each ruleset whose armies this training has found, the likeliest first.
    pub(crate) fn learned_armies(&self) -> Vec<LearnedArmy<'_>> {
        let mut armies = Vec::new();
        for rules in self.rulesets.iter().take(self.checkpoint.mixes_found) {
            let mix = self.checkpoint.weights.mix_for(rules).unwrap_or_default();
            let whole: f64 = mix.iter().map(|army| f64::from(army.chance)).sum();
            armies.extend(mix.iter().map(|MixedArmy { plan, chance }| LearnedArmy {
                rules,
                share: f64::from(*chance) / whole,
                text: army_text(plan, rules),
            }));
        }
        armies
    }
}

fn curve_csv(curve: &[RoundResult]) -> Result<Vec<u8>> {
    table("games,positions,value_error,choice_error,score,score_low,score_high", curve, |row, point| {
        row.number(point.games).number(point.positions);
        row.decimal(point.value_error.into(), PLACES).decimal(point.choice_error.into(), PLACES);
        match point.score {
            Some(score) => row.estimate(score.into()),
            None => row.text("").text("").text(""),
        };
    })
}
