//! An experiment's command line, in a form that can be recorded, compared and run again.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, Subcommand};

use super::Experiment;
use crate::core::output::shell_word;
use crate::harness::lab::manifest::ExperimentManifest;

/// These and `--out` say how an experiment is run, and not what it finds, so a manifest's arguments leave them out.
const UNRECORDED: [&str; 4] = ["force", "resume", "shard", "threads"];

pub(in crate::cli) struct Invocation {
    /// For [`ExperimentManifest::arguments`].
    pub(super) arguments: Vec<String>,
    /// The values of `--set`.
    pub(super) overrides: Vec<String>,
    /// Those of the [`UNRECORDED`] options that were given.
    pub(super) unrecorded_arguments: Vec<String>,
    pub(super) merged: Option<MergedShards>,
}

/// The finished shards that an experiment is put together from.
pub(super) struct MergedShards {
    pub(super) folders: Vec<PathBuf>,
    /// That of the first.
    pub(super) manifest: ExperimentManifest,
}

impl Invocation {
    /// `matches` are those of `muster balance`.
    pub(in crate::cli) fn new(matches: &ArgMatches, overrides: Vec<String>) -> Self {
        let (name, given) = matches.subcommand().expect("clap requires an experiment");
        let experiments = Experiment::augment_subcommands(Command::new("balance"));
        let mut known: Vec<&Arg> = experiments.find_subcommand(name).iter().flat_map(|it| it.get_arguments()).collect();
        // An option that takes several values would take those that follow it.
        known.sort_by_key(|arg| !arg.is_positional());
        let mut arguments = vec![name.to_owned()];
        let mut unrecorded_arguments = Vec::new();
        for arg in known {
            match arg.get_id().as_str() {
                "out" => {}
                id if UNRECORDED.contains(&id) => unrecorded_arguments.extend(words_for(arg, given)),
                _ => arguments.extend(words_for(arg, given)),
            }
        }
        arguments.extend(overrides.iter().map(|change| format!("--set={change}")));
        Self { arguments, overrides, unrecorded_arguments, merged: None }
    }

    /// For [`Lab::rules_options`](crate::harness::lab::Lab).
    pub(super) fn rules_options(&self) -> String {
        let mut text = String::new();
        for (option, value) in self.arguments.iter().filter_map(|word| word.split_once('=')) {
            if ["--rules", "--set"].contains(&option) {
                text += &format!(" {option} {}", shell_word(Path::new(value)));
            }
        }
        text
    }
}

/// The words that give an argument the values that it was given.
fn words_for(arg: &Arg, given: &ArgMatches) -> Vec<String> {
    let id = arg.get_id().as_str();
    if given.value_source(id) != Some(ValueSource::CommandLine) {
        return Vec::new();
    }
    let values = given.get_raw(id).into_iter().flatten().map(|value| value.to_string_lossy().into_owned());
    let values: Vec<String> = values.collect();
    let Some(option) = arg.get_long().map(|long| format!("--{long}")) else { return values };
    if values.is_empty() || !arg.get_action().takes_values() {
        vec![option]
    } else if arg.get_num_args().is_some_and(|range| range.min_values() > 1) {
        [vec![option], values].concat()
    } else {
        values.into_iter().map(|value| format!("{option}={value}")).collect()
    }
}
