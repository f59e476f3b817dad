//! A game as a pickle holds it: its start and its steps, which later versions replay as they do a log.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::history::Step;
use super::{ForwardModel, LoadedRules, PythonGame, Start};
use crate::core::error::{Error, Result};
use crate::core::input::node::Place;
use crate::harness::logs::header::LogLayout;
use crate::harness::logs::log::Log;
use crate::harness::logs::transcript::Entry;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct FormatAlone {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    format: u32,
    start: SavedStart,
    steps: Vec<SavedStep>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStart {
    /// A log's, without the rules.
    Header(String),
    State {
        json: String,
        seed: u64,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    /// With the commands that the game then chose by itself.
    Command(String, Vec<String>),
    Forfeit(String),
    Reseed(u64),
}

impl<G: PythonGame> ForwardModel<G> {
    /// All but the rules.
    pub(in crate::python) fn save(&self) -> String {
        let start = match &self.origin.start {
            Start::Header(header) => {
                let mut text = String::new();
                header.write(LogLayout::Archived, &mut text);
                SavedStart::Header(text)
            }
            Start::State { json, seed } => SavedStart::State { json: json.clone(), seed: *seed },
        };
        let spell = |command: &G::Command| self.game.spell(*command);
        let steps = self.history.since(0).map(|step| match step {
            Step::Played(Entry::Command(command, automatic), _) => {
                SavedStep::Command(spell(command), automatic.iter().map(spell).collect())
            }
            Step::Played(Entry::Forfeit(cause), _) => SavedStep::Forfeit(cause.clone()),
            Step::Reseeded(seed) => SavedStep::Reseed(*seed),
        });
        serde_json::to_string(&SavedGame { format: FORMAT, start, steps: steps.collect() }).expect("it is plain data")
    }

    pub(in crate::python) fn from_saved(rules: Arc<LoadedRules<G>>, text: &str) -> Result<Self> {
        let FormatAlone { format } = serde_json::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::Input(format!(
                "this game was pickled by a newer muster, in format {format}; upgrade it"
            )));
        }
        let saved: SavedGame = serde_json::from_str(text).map_err(damaged)?;
        let start = match saved.start {
            SavedStart::Header(text) => {
                Start::Header(Log::parse(text, Place::start_of("the pickle"), Some(&rules.ruleset))?.header)
            }
            SavedStart::State { json, seed } => Start::State { json, seed },
        };
        let mut model = Self::starting(rules, start)?;
        for step in saved.steps {
            let parse = |line: &String| model.game.parse(line).map_err(damaged);
            match step {
                SavedStep::Command(command, automatic) => {
                    let entry = Entry::Command(parse(&command)?, automatic.iter().map(parse).collect::<Result<_>>()?);
                    model.play_entry(entry)?;
                }
                SavedStep::Forfeit(cause) => model.play_entry(Entry::Forfeit(cause))?,
                SavedStep::Reseed(seed) => model.reseed(seed),
            }
        }
        Ok(model)
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Check(format!("the pickled game is damaged: {cause}"))
}
