//! Joining shards into the folder that one run would have written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::differences::differences;
use super::earlier_run::EarlierRun;
use super::folder::{GAMES, LOGS, MANIFEST, RULES, RunFiles, RunFolder};
use super::games_csv::games_heading;
use super::manifest::{Manifest, without_shard};
use super::read_back::read_back;
use super::results::{RunResults, conclude};
use super::totals::Tally;
use crate::core::error::{Error, Result};
use crate::core::input::text::listed;
use crate::core::rows::to_csv;
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;

/// Nothing is written unless the shards are all there, all whole, and all of one run.
pub(crate) fn merge<G: Contest>(
    paths: &[PathBuf],
    out: &Path,
    files: &RunFiles,
    overwrite: bool,
) -> Result<RunResults<G>> {
    let (shards, ruleset) = gather::<G>(paths, out)?;
    let (first, first_manifest) = &shards[0];
    let mut tally = Tally::<G>::new(&first_manifest.schedule, 0);
    let mut wholes = Vec::new();
    for (index, (run, manifest)) in shards.iter().enumerate() {
        wholes.push(read_back(run, manifest, &*ruleset.rules, &mut tally)?);
        if tally.next_game() < manifest.games().end {
            let (path, count) = (run.path.display(), shards.len());
            return Err(Error::Input(format!(
                "shard {index}/{count} in {path} is unfinished; run it again with --resume"
            )));
        }
    }
    let text = without_shard(first)?;
    let (manifest, merged) = (Manifest::parse(&text)?, RunFolder::fresh(out, files, overwrite)?);
    let mut earlier = EarlierRun::set_aside(&merged, files)?;
    merged.write(RULES, ruleset.to_toml().as_bytes())?;
    merged.write(MANIFEST, text.as_bytes())?;
    let mut games = merged.stream(GAMES)?;
    let mut logs = manifest.keeps_logs.then(|| merged.stream(LOGS)).transpose()?;
    games.append(&to_csv([games_heading::<G>()])?)?;
    for ((run, _), whole) in shards.iter().zip(wholes).filter(|(_, whole)| whole.games_bytes > whole.heading_bytes) {
        logs.iter_mut().try_for_each(|logs| logs.copy_from(&run.file(LOGS), 0..whole.logs_bytes))?;
        games.copy_from(&run.file(GAMES), whole.heading_bytes..whole.games_bytes)?;
    }
    conclude(&merged, &manifest, ruleset, tally).inspect(|_| earlier.discard())
}

type Shards = Vec<(RunFolder, Manifest)>;

/// The shards in order, and their rules.
fn gather<G: Contest>(paths: &[PathBuf], out: &Path) -> Result<(Shards, Ruleset<G>)> {
    let mut shards: BTreeMap<u64, (RunFolder, Manifest)> = BTreeMap::new();
    let mut common: Option<(Ruleset<G>, u64)> = None;
    for path in paths {
        let (run, shown) = (RunFolder::existing(path)?, path.display());
        let (manifest, ruleset) = (Manifest::open(&run)?, run.ruleset::<G>()?);
        let shard = manifest.shard.ok_or_else(|| Error::Input(format!("{shown} is a whole run, and not a shard")))?;
        if crate::core::output::is_same_file(path, out) {
            return Err(Error::Input(format!("{shown} is one of the shards; choose another --out")));
        }
        let (rules, count) = common.get_or_insert((ruleset.clone(), shard.count));
        if let Some((other, other_manifest)) = shards.values().next() {
            let mut changes =
                other_manifest.differences(&manifest, if shard.count == *count { &["shard"] } else { &[] });
            if rules.fingerprint != ruleset.fingerprint {
                changes.extend(differences(&G::rules_document(&rules.rules), &G::rules_document(&ruleset.rules), &[]));
            }
            if !changes.is_empty() {
                return Err(Error::Input(format!(
                    "{shown} is of another run than {}: {}",
                    other.path.display(),
                    listed(changes, "and")
                )));
            }
        }
        if let Some((twin, _)) = shards.insert(shard.index, (run, manifest)) {
            return Err(Error::Input(format!("shard {shard} is given twice: {} and {shown}", twin.path.display())));
        }
    }
    let (ruleset, count) = common.ok_or(Error::Input("name the shards' folders".into()))?;
    let missing: Vec<String> =
        (0..count).filter(|index| !shards.contains_key(index)).map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        return Err(Error::Input(format!("shards are missing: {}", listed(missing, "and"))));
    }
    Ok((shards.into_values().collect(), ruleset))
}
