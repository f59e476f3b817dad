//! `muster balance`: its subcommands, as typed or as a folder records them.

mod bounties;
mod compare;
mod counter;
mod duel;
mod invocation;
pub(super) mod merge;
mod objects;
mod options;
mod out;
mod report;
mod sweep;
mod tune;

use std::ffi::OsString;
use std::path::Path;

use clap::FromArgMatches;

pub(super) use self::invocation::Invocation;
use self::invocation::MergedShards;
use self::out::OutOptions;
use crate::core::error::{Error, Result};
use crate::core::output::note;
use crate::harness::lab::folder::ExperimentFiles;

/// Find out what is mispriced in a ruleset, by how much, and what to change
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance report --rules tactical --set units.Archer.price=35")]
pub(super) struct Args {
    #[command(subcommand)]
    experiment: Experiment,
}

#[derive(clap::Subcommand)]
enum Experiment {
    Report(report::Args),
    Duel(duel::Args),
    Counter(counter::Args),
    Sweep(sweep::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    Objects(objects::Args),
    Bounties(bounties::Args),
}

impl Args {
    pub(super) fn run(self, invocation: &Invocation) -> Result<()> {
        let out = match &self.experiment {
            Experiment::Report(args) => &args.out,
            Experiment::Tune(args) => &args.out,
            Experiment::Objects(args) => &args.out,
            Experiment::Bounties(args) => &args.out,
            // The others cannot be given without settings.
            _ => return self.run_as_given(invocation),
        };
        match arguments_to_resume(out, invocation)? {
            Some((arguments, folder)) => run_recorded(arguments, folder, None),
            None => self.run_as_given(invocation),
        }
    }

    fn run_as_given(self, invocation: &Invocation) -> Result<()> {
        match self.experiment {
            Experiment::Report(args) => args.run(invocation),
            Experiment::Duel(args) => args.run(invocation),
            Experiment::Counter(args) => args.run(invocation),
            Experiment::Sweep(args) => args.run(invocation),
            Experiment::Compare(args) => args.run(invocation),
            Experiment::Tune(args) => args.run(invocation),
            Experiment::Objects(args) => args.run(invocation),
            Experiment::Bounties(args) => args.run(invocation),
        }
    }
}

/// For a `--resume` without settings: those in its folder's manifest, with the options that a manifest leaves out.
fn arguments_to_resume<'a>(out: &'a OutOptions, given: &Invocation) -> Result<Option<(Vec<OsString>, &'a Path)>> {
    let Some(folder) = out.out.as_deref().filter(|_| out.resume && given.arguments.len() == 1) else { return Ok(None) };
    let Some(manifest) = ExperimentFiles::of(&given.arguments[0]).latest_manifest(folder)? else {
        note(&format!("There is nothing to resume in {}, so this starts with the default settings.", folder.display()));
        return Ok(None);
    };
    let shard = manifest.shard.filter(|_| out.shard.is_none()).map(|shard| format!("--shard={shard}"));
    let arguments = manifest.arguments.into_iter().chain(given.unrecorded_arguments.iter().cloned()).chain(shard);
    Ok(Some((arguments.map(OsString::from).collect(), folder)))
}

/// Runs `muster balance` with arguments that come from a manifest.
fn run_recorded(arguments: Vec<OsString>, out: &Path, merged: Option<MergedShards>) -> Result<()> {
    let mut out_option = OsString::from("--out=");
    out_option.push(out);
    let line = ["muster".into(), "balance".into()].into_iter().chain(arguments).chain([out_option]);
    let unreadable = |error: clap::Error| {
        Error::Input(format!(
            "the arguments in the experiment's manifest are damaged, or need a newer muster: {}",
            error.kind()
        ))
    };
    let matches = super::command().try_get_matches_from(line).map_err(unreadable)?;
    let of_balance = matches.subcommand_matches("balance").expect("the line names this command");
    let invocation = Invocation { merged, ..Invocation::new(of_balance, super::overrides::given(&matches)?) };
    Args::from_arg_matches(of_balance).map_err(unreadable)?.run_as_given(&invocation)
}
