//! `muster balance report`

use std::fs;
use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;

use super::out::{OutOptions, point_to};
use super::{LabOptions, games_parser, race_under_study};
use crate::cli::options::RulesOption;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::text::counted;
use crate::core::output::print;
use crate::games::Mode;
use crate::games::battle;
use crate::games::battle::balance::bout::MatchSpec;
use crate::games::battle::balance::findings::TOPICS;
use crate::games::battle::balance::lab::{Lab, MOST_GAMES};
use crate::games::battle::balance::report::{Extra, Report};
use crate::games::battle::balance::survey::games_for;
use crate::games::battle::balance::tables;
use crate::games::battle::statistics::UNITS_FILE;
use crate::games::battle::ui::balance_pages::report_page;
use crate::games::battle::ui::balance_tables::report::Presented;
use crate::games::realm;
use crate::games::realm::balance::{EFFORT, REALM_PILOT, usual_kinds};
use crate::games::realm::engine::rules::PublicRules;
use crate::harness::bots::Entrant;
use crate::harness::tournament::folder::{GAMES, REPORT, RunFolder};

const FINDINGS: &str = "findings.csv";
const REPLAYS: &str = "replays";
const TABLES: [&str; 9] = [
    UNITS_FILE,
    "scores.csv",
    "health.csv",
    "matchups.csv",
    FINDINGS,
    GAMES,
    "armies.csv",
    "worth.csv",
    "sensitivity.csv",
];

/// Find each creature's fair price, and check the races, the heroes and the game's health
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance report --rules mine.toml --only Undead --check")]
#[command(mut_arg("map", |arg| arg.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Price this race alone, with the others as the anchor
    #[arg(long, value_name = "RACE")]
    only: Option<String>,
    /// In the realm, price every creature, and not only those that a castle can recruit
    #[arg(long)]
    all_kinds: bool,
    /// Games for the prices; the other experiments grow with it [default: 200 to 600 for each kind, as needed]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    /// Go deeper, in all of these ways or in those listed; all take about 15 times as long
    #[arg(long, value_name = "PARTS", num_args = 0.., value_delimiter = ',', ignore_case = true)]
    thorough: Option<Vec<Extra>>,
    /// Exit with 1 if anything is out of bounds or unsure
    #[arg(long)]
    check: bool,
    /// Findings that --check lets pass
    #[arg(long, value_name = "TOPICS", value_delimiter = ',', requires = "check", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(TOPICS))]
    allow: Vec<String>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        if self.rules.map.is_some() {
            return Err(Error::Input("a report is of a ruleset, on no map; drop --map".into()));
        }
        let ruleset = self.rules.node()?;
        if Mode::of(&ruleset) == Mode::Realm {
            return self.in_realm(&realm::LISTING.read_rules(ruleset, overrides)?.public);
        }
        if self.all_kinds {
            return Err(Error::Input("--all-kinds is for the realm; a battle's report prices every kind".into()));
        }
        let rules = battle::LISTING.read_rules(ruleset, overrides)?;
        let (only, lab) = (race_under_study(self.only.as_deref(), &rules)?, self.lab.lab(&rules)?);
        let extras = match self.thorough.as_deref() {
            Some([]) => Extra::value_variants(),
            listed => listed.unwrap_or_default(),
        };
        let folder = self.out.prepare(&[&TABLES[..], &[REPORT, REPLAYS]].concat())?;
        let report = Report::run(&lab, &rules, only, self.games, extras);
        lab.finish();
        let presented = present(report?, &lab)?;
        let written = write(&presented, &lab, &folder);
        let printed = print(&presented.text(&lab, &folder.path));
        written?;
        point_to(&folder, REPORT);
        let is_allowed = |topic: &str| self.allow.iter().any(|allowed| allowed.eq_ignore_ascii_case(topic));
        match presented.findings.iter().filter(|(finding, _)| self.check && !is_allowed(finding.topic)).count() {
            0 => printed,
            failed => Err(Error::Check(format!("the check failed on {}", counted(failed, "finding")))),
        }
    }

    fn in_realm(&self, rules: &Arc<PublicRules>) -> Result<()> {
        if self.thorough.is_some() || self.check {
            return Err(Error::Input("--thorough and --check are for the battle's report".into()));
        }
        let (only, lab) = (race_under_study(self.only.as_deref(), &rules.battle)?, self.lab.unchecked(REALM_PILOT));
        Entrant::load(&lab.pilot, &rules.battle)?;
        let kinds = if self.all_kinds { rules.battle.units().collect() } else { usual_kinds(rules, only) };
        let effort = if lab.pilot == REALM_PILOT { EFFORT } else { 1 };
        let games = self.games.unwrap_or((effort * games_for(kinds.len())).min(MOST_GAMES));
        super::realm_report::run(&lab, rules, kinds, only, games, &self.out)
    }
}

/// Plays again the games that show the findings.
fn present(report: Report, lab: &Lab) -> Result<Presented> {
    let mut replays = Vec::new();
    let mut replay = |topic: &str, bout: &Option<MatchSpec>| -> Result<Option<usize>> {
        let Some(bout) = bout else { return Ok(None) };
        let path = format!("{REPLAYS}/{}-{topic}.log", replays.len() + 1);
        replays.push((path, lab.replay(&report.summary.survey.rules, bout)?));
        Ok(Some(replays.len() - 1))
    };
    let findings = report.findings().into_iter().map(|finding| Ok((replay(finding.topic, &finding.example)?, finding)));
    let findings: Vec<_> =
        findings.map(|pair| pair.map(|(replay, finding)| (finding, replay))).collect::<Result<_>>()?;
    let reading_replays = report.summary.health.readings.iter().map(|reading| {
        let found = findings.iter().find(|(finding, _)| finding.topic == reading.vital.key());
        found.map_or_else(|| replay(reading.vital.key(), &reading.example), |found| Ok(found.1))
    });
    let reading_replays = reading_replays.collect::<Result<_>>()?;
    let exploit_replay = report.market.as_ref().map_or(Ok(None), |market| replay("exploit", &market.exploit_win))?;
    Ok(Presented { report, findings, replays, reading_replays, exploit_replay })
}

fn write(presented: &Presented, lab: &Lab, folder: &RunFolder) -> Result<()> {
    let Presented { report, findings, replays, .. } = presented;
    let survey = &report.summary.survey;
    let findings = findings.iter().map(|(finding, replay)| (finding, replay.map_or("", |replay| &replays[replay].0)));
    let variants = report.variants.iter().map(|(title, comparison)| (&**title, comparison));
    let contents = [
        Some(tables::units(report)),
        Some(tables::scores(report)),
        Some(tables::health(report)),
        Some(tables::matchups(report)),
        Some(tables::findings(findings)),
        Some(tables::games(&survey.games, &survey.rules)),
        report.market.as_ref().map(|market| tables::armies(market, &survey.rules)),
        (report.stats.len() + report.powers.len() > 0).then(|| tables::worth(report)),
        (!report.variants.is_empty()).then(|| tables::changes(variants)),
    ];
    for (name, content) in TABLES.into_iter().zip(contents) {
        match content {
            Some(bytes) => folder.write(name, &bytes?)?,
            // An earlier report's table would pass for this one's.
            None if folder.file(name).exists() => {
                fs::remove_file(folder.file(name)).on_file("remove", &folder.file(name))?
            }
            None => {}
        }
    }
    remove_stale_replays(folder)?;
    replays.iter().try_for_each(|(path, replay)| folder.write(path, &replay.text))?;
    folder.write(REPORT, report_page(presented, lab)?.as_bytes())
}

/// Removes the logs that an earlier report named, and no others.
fn remove_stale_replays(folder: &RunFolder) -> Result<()> {
    let is_ours = |name: &str| {
        let parts = name.strip_suffix(".log").and_then(|stem| stem.split_once('-'));
        parts.is_some_and(|(number, topic)| {
            number.parse::<u32>().is_ok() && (TOPICS.contains(&topic) || topic == "exploit")
        })
    };
    let entries = fs::read_dir(folder.file(REPLAYS)).into_iter().flatten().flatten();
    let mut stale = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_ours));
    stale.try_for_each(|entry| fs::remove_file(entry.path()).on_file("remove", &entry.path()))
}
