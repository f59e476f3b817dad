//! `muster merge`, for the shards of an experiment: it runs the experiment once more, with their games at hand.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Command, Subcommand};

use super::invocation::MergedShards;
use super::{Experiment, run_recorded};
use crate::core::error::{Error, OnFile, Result};
use crate::core::output::is_same_file;
use crate::harness::lab::folder::ExperimentFiles;
use crate::harness::lab::manifest::ExperimentManifest;
use crate::harness::tournament::shard::Shard;

/// The files of each experiment that a folder holds, finished or not.
fn experiments_in(folder: &Path) -> Vec<ExperimentFiles> {
    let commands = Experiment::augment_subcommands(Command::new("balance"));
    let all = commands.get_subcommands().map(|command| ExperimentFiles::of(command.get_name()));
    all.filter(|files| files.is_in(folder)).collect()
}

pub(in crate::cli) fn holds_experiment(folder: &Path) -> bool {
    !experiments_in(folder).is_empty()
}

pub(in crate::cli) fn merge(folders: &[PathBuf], out: &Path, force: bool) -> Result<()> {
    let manifest = check_shards(folders, out)?;
    let mut folders = folders.to_vec();
    let mut out = out.to_owned();
    // The paths among the shards' arguments start from their working folder, if this machine has it.
    let working_folder = manifest.working_folder.as_deref().map(Path::new);
    if let Some(working_folder) = working_folder.filter(|&it| it.is_dir() && !is_same_file(it, Path::new("."))) {
        for path in folders.iter_mut().chain([&mut out]) {
            *path = std::path::absolute(&path).on_file("find", path)?;
        }
        std::env::set_current_dir(working_folder).on_file("enter", working_folder)?;
    }
    let mut arguments: Vec<OsString> = manifest.arguments.iter().map(OsString::from).collect();
    arguments.extend(force.then(|| "--force".into()));
    run_recorded(arguments, &out, Some(MergedShards { folders, manifest }))
}

/// Refuses anything but each finished shard of one experiment, and returns the first one's manifest.
fn check_shards(folders: &[PathBuf], out: &Path) -> Result<ExperimentManifest> {
    let (first, first_shard) = read_shard(&folders[0])?;
    let mut found = BTreeMap::new();
    for folder in folders {
        let (manifest, shard) = read_shard(folder)?;
        let refusal = |fault: String| Err(Error::Input(format!("{} {fault}", folder.display())));
        if let Some(difference) = manifest.difference_from(&first) {
            return refusal(format!("is of another experiment than {}: it {difference}", folders[0].display()));
        } else if shard.count != first_shard.count {
            return refusal(format!("is shard {shard}, and {} is shard {first_shard}", folders[0].display()));
        } else if let Some(twin) = found.insert(shard.index, folder) {
            return refusal(format!("and {} are both shard {shard}", twin.display()));
        } else if is_same_file(folder, out) {
            return refusal("is one of the shards; choose another --out".into());
        }
    }
    Shard::check_none_missing(first_shard.count, |index| found.contains_key(&index))?;
    Ok(first)
}

fn read_shard(folder: &Path) -> Result<(ExperimentManifest, Shard)> {
    let refusal = |fault: &str| Error::Input(format!("{} {fault}", folder.display()));
    let experiments = experiments_in(folder);
    if experiments.len() > 1 {
        return Err(refusal("holds several experiments; give each shard a folder of its own"));
    }
    if experiments.iter().any(|files| files.is_unfinished(folder)) {
        return Err(refusal("is not finished; run that shard again, with --resume"));
    }
    let manifest = experiments.first().map(|files| files.finished_manifest(folder)).transpose()?.flatten();
    let manifest = manifest.ok_or_else(|| refusal("holds no experiment"))?;
    let shard = manifest.shard.as_ref().and_then(|shard| shard.parse().ok());
    let shard = shard.ok_or_else(|| refusal("holds a whole experiment, and not a shard"))?;
    Ok((manifest, shard))
}
