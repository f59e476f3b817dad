//! `muster balance bounties`, from its options to its files.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{BountyExperiment, BountyReport, MOST_TRIALS, csv_files};
use crate::core::error::{Error, Result};
use crate::core::input::text::quoted;
use crate::core::output::folder::OutputFolder;
use crate::core::prose::{counted, listed};
use crate::games::realm::engine::RealmRules;
use crate::games::realm::engine::bounty_trial::BountyScenario;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::PersonalityId;
use crate::games::realm::ui::balance_pages::bounties::bounties_page;
use crate::games::realm::ui::balance_tables::bounties::{DETAILS_KEY, details, explanations, overview};
use crate::harness::lab::Lab;
use crate::ui::lab::tables_text;
use crate::ui::result_table::ResultTable;

pub(crate) const PAGE: &str = "bounties.html";
pub(crate) const FILES: [&str; 3] = [csv_files::FILES[0], csv_files::FILES[1], PAGE];
const DEFAULT_LEVELS: [u32; 3] = [1, 5, 10];
/// With no more cases than this, the terminal gives each a line.
const MOST_DETAILS: usize = 30;

/// What to measure, as the user gave it. An empty list of names means all of them.
pub(crate) struct BountyOptions {
    pub(crate) jobs: Vec<String>,
    pub(crate) personalities: Vec<String>,
    pub(crate) levels: Vec<u32>,
    pub(crate) rewards: Vec<u32>,
    pub(crate) maps: usize,
    pub(crate) wait: u32,
    pub(crate) days: u32,
    pub(crate) chance: u32,
}

impl BountyOptions {
    /// Checks the options against the rules.
    pub(crate) fn experiment(&self, rules: &PublicRules) -> Result<BountyExperiment> {
        if !rules.simulation.is_on || rules.simulation.adventurers.room == 0 {
            return Err(Error::Input("this ruleset has no adventurers; see living and adventurers.room".into()));
        }
        if self.wait > self.days {
            return Err(Error::Input(format!("--wait is {} days, so --days must be at least that", self.wait)));
        }
        let experiment = BountyExperiment {
            levels: self.levels(rules)?,
            scenarios: self.scenarios(rules)?,
            personalities: self.personalities(rules)?,
            rewards: sorted_and_distinct(&self.rewards),
            maps: self.maps,
            wait: self.wait,
            days: self.days,
            chance: self.chance,
        };
        let trials = experiment.trials();
        if trials > MOST_TRIALS {
            return Err(Error::Input(format!(
                "that is {trials} trials, and the limit is {MOST_TRIALS}; lower --games"
            )));
        }
        Ok(experiment)
    }

    fn levels(&self, rules: &PublicRules) -> Result<Vec<u32>> {
        let highest = rules.simulation.adventurers.most_level;
        if self.levels.is_empty() {
            return Ok(DEFAULT_LEVELS.into_iter().filter(|&level| i64::from(level) <= highest).collect());
        }
        if let Some(level) = self.levels.iter().find(|&&level| i64::from(level) > highest) {
            return Err(Error::Input(format!("--levels: {level} is past the highest, {highest}")));
        }
        Ok(sorted_and_distinct(&self.levels))
    }

    fn scenarios(&self, rules: &PublicRules) -> Result<Vec<BountyScenario>> {
        let mut all = BountyScenario::all(rules);
        for name in &self.jobs {
            if !all.iter().any(|scenario| is_named(rules, scenario, name)) {
                let choices = scenario_choices(rules, &all);
                return Err(Error::Input(format!("--jobs: there is no job {}; choose {choices}", quoted(name))));
            }
        }
        if !self.jobs.is_empty() {
            all.retain(|scenario| self.jobs.iter().any(|name| is_named(rules, scenario, name)));
        }
        Ok(all)
    }

    fn personalities(&self, rules: &PublicRules) -> Result<Vec<PersonalityId>> {
        let named = self.personalities.iter().map(|name| rules.simulation.personalities.named(name.trim()));
        let named: Vec<PersonalityId> =
            named.collect::<Result<_, _>>().map_err(|fault| Error::Input(format!("--personalities: {fault}")))?;
        Ok(rules.simulation.personalities.ids().filter(|id| named.is_empty() || named.contains(id)).collect())
    }
}

/// A scenario answers to its kind of bounty, its target, and its full name.
fn is_named(rules: &PublicRules, scenario: &BountyScenario, name: &str) -> bool {
    let wanted = name.trim().to_lowercase();
    let is_wanted = |own: &str| own.to_lowercase() == wanted;
    is_wanted(scenario.bounty_kind().name())
        || scenario.target().is_some_and(|target| is_wanted(target.name(rules)))
        || is_wanted(&scenario.name(rules))
}

fn scenario_choices(rules: &PublicRules, scenarios: &[BountyScenario]) -> String {
    let mut names: Vec<&str> = scenarios.iter().map(|scenario| scenario.bounty_kind().name()).collect();
    names.dedup();
    names.extend(scenarios.iter().filter_map(|scenario| scenario.target()).map(|target| target.name(rules)));
    listed(names, "or")
}

fn sorted_and_distinct(numbers: &[u32]) -> Vec<u32> {
    BTreeSet::from_iter(numbers).into_iter().copied().collect()
}

/// Plays the trials, writes [`FILES`], and returns the text for the terminal.
pub(crate) fn run(
    lab: &Lab,
    rules: &Arc<RealmRules>,
    experiment: BountyExperiment,
    folder: &OutputFolder,
) -> Result<String> {
    let report = BountyReport::run(lab, rules, experiment)?;
    let name = rules.public.battle.name();
    let maps = rules.map.as_ref().map_or("generated maps".into(), |map| format!("map {}", map.name));
    let jobs = counted(report.experiment.scenarios.len(), "job");
    let title = format!("{name}, {maps}: {jobs}, {} trials of each reward, seed {}", report.experiment.maps, lab.seed);
    for (file, contents) in csv_files::FILES.into_iter().zip(csv_files::contents(&report)?) {
        folder.write(file, &contents)?;
    }
    folder.write(PAGE, bounties_page(&report, &title).as_bytes())?;
    Ok(tables_text(&title, [&terminal_table(&report)]))
}

fn terminal_table(report: &BountyReport) -> ResultTable {
    if report.curves.len() > MOST_DETAILS {
        return overview(report);
    }
    let mut conclusions = explanations(report);
    conclusions.insert(1, DETAILS_KEY.into());
    ResultTable { conclusions, ..details(report, report.curves.iter()) }
}
