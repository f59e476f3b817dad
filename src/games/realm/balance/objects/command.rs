//! `muster balance objects`, from its options to its files.

use std::sync::Arc;

use super::pilot::AttackPilot;
use super::{ObjectReport, attackers, csv_files};
use crate::core::error::{Error, Result};
use crate::core::output::folder::OutputFolder;
use crate::core::prose::{counted, listed};
use crate::games::battle::engine::RaceId;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::games::realm::ui::balance_pages::objects::objects_page;
use crate::games::realm::ui::balance_tables::objects::{findings, object_tables};
use crate::harness::lab::Lab;
use crate::ui::lab::tables_text;

const CSV: &str = "objects.csv";
pub(crate) const PAGE: &str = "objects.html";
pub(crate) const FILES: [&str; 2] = [CSV, PAGE];

/// The kinds that `--objects` names, or all.
pub(crate) fn chosen_kinds(rules: &PublicRules, names: &[String]) -> Result<Vec<ObjectId>> {
    let named = names.iter().map(|name| rules.objects.named(name.trim()));
    let named: Vec<ObjectId> =
        named.collect::<Result<_, _>>().map_err(|fault| Error::Input(format!("--objects: {fault}")))?;
    Ok(rules.objects.ids().filter(|kind| named.is_empty() || named.contains(kind)).collect())
}

/// The race that `--only` names, or all that can attack.
pub(crate) fn chosen_races(rules: &PublicRules, only: Option<&str>) -> Result<Vec<RaceId>> {
    let all = attackers(rules);
    if all.is_empty() {
        return Err(Error::Input("no playable race has recruits to attack with; give a creature a growth".into()));
    }
    let Some(name) = only else { return Ok(all) };
    let race = rules.battle.race_named(name).map_err(|error| Error::Input(format!("--only: {error}")))?;
    if !all.contains(&race) {
        let name = rules.battle.race_name(race);
        let choices = listed(all.iter().map(|&race| rules.battle.race_name(race)), "or");
        return Err(Error::Input(format!("--only: no lord raises an army of {name}; choose {choices}")));
    }
    Ok(vec![race])
}

/// Plays the fights, writes [`FILES`], and returns the text for the terminal.
pub(crate) fn run(
    lab: &Lab,
    rules: &Arc<PublicRules>,
    kinds: &[ObjectId],
    races: Vec<RaceId>,
    pilot: &AttackPilot,
    games: usize,
    folder: &OutputFolder,
) -> Result<String> {
    let report = ObjectReport::run(lab, rules, kinds, races, pilot, games)?;
    let objects = counted(kinds.len(), "object");
    let title = format!(
        "{}: {objects}, {games} fights for each army, led by {}, seed {}",
        rules.battle.name(),
        lab.pilot,
        lab.seed
    );
    folder.write(CSV, &csv_files::contents(&report)?)?;
    folder.write(PAGE, objects_page(&report, &title).as_bytes())?;
    // What matters most comes last, where a terminal still shows it.
    Ok(tables_text(&title, object_tables(&report).iter().rev().chain([&findings(&report)])))
}
