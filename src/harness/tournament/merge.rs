//! Joining shards into the folder that one run would have written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Standings;
use super::differences::differences;
use super::folder::{GAMES, IfRunExists, LOGS, MANIFEST, RULES, RunFiles, RunFolder};
use super::games_csv::games_heading;
use super::manifest::{Manifest, without_shard};
use super::read_back::{IntactPart, read_back};
use super::results::{ReportPage, write_results};
use super::shard::Shard;
use super::totals::RunTotals;
use crate::core::error::{Error, Result};
use crate::core::output::folder::OutputFolder;
use crate::core::output::is_same_file;
use crate::core::prose::listed;
use crate::core::rows::to_csv;
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;

/// Nothing is written unless the shards are all there, all finished, undamaged and of one run.
pub(crate) fn merge<G: Contest>(
    paths: &[PathBuf],
    out: &Path,
    files: &RunFiles,
    if_exists: IfRunExists,
    report_page: ReportPage<G>,
) -> Result<Standings> {
    let AllShards { shards, ruleset } = AllShards::<G>::gather(paths, out)?;
    let mut totals = RunTotals::<G>::new(&shards[0].manifest.schedule, 0);
    let mut intact_parts = Vec::new();
    for shard in &shards {
        intact_parts.push(shard.add_to(&mut totals, &ruleset.rules)?);
    }
    let manifest_text = without_shard(&shards[0].folder)?;
    let manifest = Manifest::parse(&manifest_text)?;

    let out = files.claim(out, if_exists)?;
    join_games::<G>(&shards, &intact_parts, &out)?;
    out.write(RULES, ruleset.to_toml().as_bytes())?;
    out.write(MANIFEST, manifest_text.as_bytes())?;
    let merged = RunFolder { path: out.drafts().to_owned() };
    let standings = write_results(&merged, &out, &manifest, ruleset, totals, report_page)?;
    out.publish()?;
    Ok(standings)
}

/// Drafts `games.csv` and `logs.zst`.
fn join_games<G: Contest>(shards: &[ShardFolder], intact_parts: &[IntactPart], out: &OutputFolder) -> Result<()> {
    let mut games = out.write_growing(GAMES)?;
    let mut logs = shards[0].manifest.keeps_logs.then(|| out.write_growing(LOGS)).transpose()?;
    games.append(&to_csv([games_heading::<G>()])?)?;
    for (shard, intact) in shards.iter().zip(intact_parts) {
        let rows = intact.heading_bytes..intact.games_bytes;
        if rows.is_empty() {
            continue;
        }
        if let Some(logs) = &mut logs {
            logs.append_from(&shard.folder.file(LOGS), 0..intact.logs_bytes)?;
        }
        games.append_from(&shard.folder.file(GAMES), rows)?;
    }
    if let Some(logs) = &logs {
        logs.sync()?;
    }
    games.sync()
}

struct ShardFolder {
    shard: Shard,
    folder: RunFolder,
    manifest: Manifest,
}

impl ShardFolder {
    /// Sums its games, which must all be there.
    fn add_to<G: Contest>(&self, totals: &mut RunTotals<G>, rules: &G::Rules) -> Result<IntactPart> {
        let intact = read_back(&self.folder, &self.manifest, rules, totals)?;
        if totals.next_game() < self.manifest.games().end {
            let path = self.folder.path.display();
            let fault = match intact.damaged_file {
                Some(file) => format!("has a damaged {file}, in the block from game {}", totals.next_game()),
                None => "is unfinished".into(),
            };
            return Err(Error::Input(format!("shard {} in {path} {fault}; run it again with --resume", self.shard)));
        }
        Ok(intact)
    }

    /// Refuses a shard whose settings or rules are not those of `other`.
    fn check_same_run<G: Contest>(&self, ruleset: &Ruleset<G>, other: &Self, other_ruleset: &Ruleset<G>) -> Result<()> {
        let ignored: &[&str] = if self.shard.count == other.shard.count { &["shard"] } else { &[] };
        let mut changes = other.manifest.differences(&self.manifest, ignored);
        if ruleset.fingerprint != other_ruleset.fingerprint {
            changes.extend(differences(&G::rules_document(&other_ruleset.rules), &G::rules_document(&ruleset.rules)));
        }
        if changes.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!(
            "{} is of another run than {}: {}",
            self.folder.path.display(),
            other.folder.path.display(),
            listed(changes, "and")
        )))
    }
}

/// Every shard of one run, in order.
struct AllShards<G: Contest> {
    shards: Vec<ShardFolder>,
    ruleset: Ruleset<G>,
}

impl<G: Contest> AllShards<G> {
    fn gather(paths: &[PathBuf], out: &Path) -> Result<Self> {
        let mut by_index: BTreeMap<u64, ShardFolder> = BTreeMap::new();
        let mut first_ruleset = None;
        for path in paths {
            let shown = path.display();
            let folder = RunFolder::existing(path)?;
            let manifest = Manifest::open(&folder)?;
            let ruleset = folder.ruleset::<G>()?;
            let shard =
                manifest.shard.ok_or_else(|| Error::Input(format!("{shown} is a whole run, and not a shard")))?;
            if is_same_file(path, out) {
                return Err(Error::Input(format!("{shown} is one of the shards; choose another --out")));
            }
            let found = ShardFolder { shard, folder, manifest };
            let common_ruleset = first_ruleset.get_or_insert_with(|| ruleset.clone());
            if let Some(other) = by_index.values().next() {
                found.check_same_run(&ruleset, other, common_ruleset)?;
            }
            if let Some(twin) = by_index.insert(shard.index, found) {
                let twin = twin.folder.path.display();
                return Err(Error::Input(format!("shard {shard} is given twice: {twin} and {shown}")));
            }
        }
        let ruleset = first_ruleset.ok_or_else(|| Error::Input("name the shards' folders".into()))?;
        let count = by_index.values().next().map_or(0, |found| found.shard.count);
        Shard::check_none_missing(count, |index| by_index.contains_key(&index))?;
        Ok(Self { shards: by_index.into_values().collect(), ruleset })
    }
}
