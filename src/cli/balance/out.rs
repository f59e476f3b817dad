//! The folder that an experiment writes to, and running the experiment there.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::invocation::Invocation;
use crate::DefaultGame;
use crate::core::error::{Error, Result};
use crate::core::game::{Game, StateHash, fingerprint};
use crate::core::input::toml_out::to_toml;
use crate::core::output::folder::OutputFolder;
use crate::core::output::{note, print, shell_word};
use crate::core::process::interrupt;
use crate::games::run_files;
use crate::harness::bots::Entrant;
use crate::harness::lab::Lab;
use crate::harness::lab::folder::{ExperimentFiles, ExperimentFolder, ExperimentStart};
use crate::harness::lab::manifest::{ExperimentManifest, FORMAT};
use crate::harness::tournament::folder::IfRunExists;
use crate::harness::tournament::shard::Shard;

#[derive(clap::Args)]
pub(super) struct OutOptions {
    /// The folder for the results [default: a new results/balance-N]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Replace earlier results in --out
    #[arg(long, requires = "out")]
    force: bool,
    /// Go on with the experiment in --out, if it has been begun
    #[arg(long, requires = "out", conflicts_with = "force")]
    pub(super) resume: bool,
    /// Play only part I of N, counted from 0, for muster merge to join
    #[arg(long, value_name = "I/N", requires = "out")]
    pub(super) shard: Option<Shard>,
}

/// An experiment that is ready to be played.
pub(super) struct PreparedExperiment<'a> {
    pub(super) invocation: &'a Invocation,
    pub(super) lab: Lab,
    /// The ruleset's document.
    pub(super) rules: Value,
    /// In a comparison, the old one's.
    pub(super) old_rules: Option<Value>,
    /// From [`pilots_hash`].
    pub(super) pilots_hash: u64,
}

/// What an experiment has to say.
pub(super) struct Conclusion {
    pub(super) text: String,
    /// The file to open in a browser.
    pub(super) page: Option<&'static str>,
    /// That of `--check`.
    pub(super) check: Result<()>,
}

impl Conclusion {
    pub(super) fn new(text: String, page: Option<&'static str>) -> Self {
        Self { text, page, check: Ok(()) }
    }
}

/// The hash for an experiment in which no bot plays.
pub(super) const NO_PILOTS: u64 = 0;

/// Tells these bots from any that would play otherwise.
pub(super) fn pilots_hash<G: Game>(pilots: &[Entrant<G>]) -> u64 {
    let mut hash = StateHash::new(0);
    for pilot in pilots {
        hash.word(fingerprint(&pilot.settings));
        hash.word(pilot.data_hash.unwrap_or(0));
    }
    hash.seal()
}

impl OutOptions {
    /// Has `play` draft `files`, publishes them, and prints its conclusion. A shard stops once it has played its part.
    pub(super) fn run(
        &self,
        mut prepared: PreparedExperiment<'_>,
        files: &[&str],
        play: impl FnOnce(&Lab, &mut OutputFolder) -> Result<Conclusion>,
    ) -> Result<()> {
        let manifest = self.manifest(&prepared)?;
        let command_line = manifest.command_line();
        let merged_shards = prepared.invocation.merged.as_ref().map_or(&[][..], |merged| &merged.folders);
        let if_exists = IfRunExists::from_flags(self.resume, self.force);
        let results = self.claim(&[files, &ExperimentFiles::of(manifest.command()).published()].concat())?;
        let start = ExperimentStart { manifest, if_exists, shard: self.shard, merged_shards };
        let mut folder = ExperimentFolder::open(results, start, &mut prepared.lab)?;
        let path = folder.results.path.clone();
        let shard = self.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
        let way_on = match merged_shards {
            [] => format!("Go on with: {command_line}{shard} --resume --out {}", shell_word(&path)),
            _ => "Run the same merge again to go on.".into(),
        };
        interrupt::set_exit_message(format!("Stopped. {way_on}"));

        let played = prepared.lab.with_progress(|| match play(&prepared.lab, &mut folder.results) {
            Err(Error::LeftToMerge) => Ok(None),
            played => played.map(Some),
        });
        let rules = to_toml(&prepared.rules);
        let old_rules = prepared.old_rules.as_ref().map(to_toml);
        let finished = played
            .and_then(|conclusion| folder.finish(&prepared.lab, &rules, old_rules.as_deref()).map(|()| conclusion));
        let conclusion = finished.inspect_err(|error| {
            if folder.abandon() && !matches!(error, Error::Interrupted) {
                note(&format!("The games so far are kept. {way_on}"));
            }
        })?;
        interrupt::set_exit_message(String::new());
        match conclusion {
            Some(conclusion) => show(conclusion, &path),
            None => {
                note(&format!("The shard is in {}; join all the shards with muster merge", path.display()));
                Ok(())
            }
        }
    }

    /// As [`OutOptions::run`], for an experiment that writes nothing without `--out`.
    pub(super) fn run_with_optional_files(
        &self,
        prepared: PreparedExperiment<'_>,
        files: &[&str],
        play: impl FnOnce(&Lab, Option<&OutputFolder>) -> Result<String>,
    ) -> Result<()> {
        if self.out.is_none() {
            return print(&prepared.lab.with_progress(|| play(&prepared.lab, None))?);
        }
        self.run(prepared, files, |lab, folder| Ok(Conclusion::new(play(lab, Some(folder))?, None)))
    }

    fn claim(&self, files: &[&str]) -> Result<OutputFolder> {
        let Some(path) = &self.out else { return OutputFolder::claim_numbered(Path::new("results"), "balance", files) };
        let folder = OutputFolder::claim(path, files)?;
        run_files::<DefaultGame>().check_spared(&folder, files)?;
        Ok(folder)
    }

    /// In a merge, it refuses an experiment that is no longer the one that the shards played.
    fn manifest(&self, prepared: &PreparedExperiment<'_>) -> Result<ExperimentManifest> {
        let working_folder = self.shard.and(std::env::current_dir().ok());
        let manifest = ExperimentManifest {
            format: FORMAT,
            muster: env!("CARGO_PKG_VERSION").into(),
            arguments: prepared.invocation.arguments.clone(),
            rules: prepared.rules["name"].as_str().unwrap_or_default().into(),
            rules_hash: format!("{:016x}", fingerprint(&json!([prepared.rules, prepared.old_rules]))),
            pilot: prepared.lab.pilot.clone(),
            confirming_pilot: prepared.lab.confirming_pilot.clone(),
            pilots_hash: format!("{:016x}", prepared.pilots_hash),
            seed: prepared.lab.seed.to_string(),
            effort: None,
            shard: self.shard.map(|shard| shard.to_string()),
            working_folder: working_folder.map(|folder| folder.to_string_lossy().into_owned()),
        };
        match prepared.invocation.merged.as_ref().and_then(|merged| merged.manifest.difference_from(&manifest)) {
            Some(difference) => Err(Error::Input(format!("cannot merge: each shard {difference}"))),
            None => Ok(manifest),
        }
    }
}

fn show(Conclusion { text, page, check }: Conclusion, folder: &Path) -> Result<()> {
    let printed = print(&text);
    let advice = page.map(|page| format!("; open {page} in a browser")).unwrap_or_default();
    note(&format!("Results are in {}{advice}", folder.display()));
    // A closed pipe must not hide a failed check.
    check.and(printed)
}
