//! `muster balance bounties`

use super::out::{OutOptions, point_to};
use super::{LabOptions, games_parser};
use crate::cli::options::RulesOption;
use crate::core::error::{Error, Result};
use crate::core::input::text::{counted, listed, quoted};
use crate::core::output::print;
use crate::core::prose::paragraph;
use crate::games::Mode;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm;
use crate::games::realm::balance::REALM_PILOT;
use crate::games::realm::balance::bounties::{BountyReport, MOST_TRIALS, Plan, table};
use crate::games::realm::engine::bounty_trial::Job;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::life::TemperId;
use crate::games::realm::ui::balance_pages::bounties::bounties_page;
use crate::games::realm::ui::balance_tables::bounties::{DETAILS_KEY, details, explanations, overview};
use crate::ui::result_table::ResultTable;

const PAGE: &str = "bounties.html";
const USUAL_LEVELS: [u32; 3] = [1, 5, 10];
/// With no more cases than this, the terminal gives each a line.
const MOST_DETAILS: usize = 30;

/// Find how surely and how soon adventurers take a bounty for its reward, and the least reward that does the job
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance bounties --jobs \"Explore,Ogre Den\" --levels 1,8")]
#[command(mut_arg("rules", |arg| arg.help("A ruleset of the realm: the shipped one or a TOML file [default: realm]")))]
#[command(mut_arg("pilot", |arg| arg.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Measure these alone: kinds of bounty, or targets such as a stronghold
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    jobs: Vec<String>,
    /// Measure these personalities alone
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    personalities: Vec<String>,
    /// The adventurers' levels [default: 1,5,10]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    levels: Vec<u32>,
    /// The rewards to try
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=MOST_GOLD))]
    #[arg(default_value = "20,40,60,100,150,200,250,300,400,500,700,1000,1500,2500,5000")]
    rewards: Vec<u32>,
    /// Trials of each reward, each on a map and with a target of its own
    #[arg(long, value_name = "N", value_parser = games_parser(), default_value_t = 40)]
    games: usize,
    /// A reward is enough if it does in so many percent of the trials
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(1..=100), default_value_t = 80)]
    chance: u32,
    /// The days within which a bounty must be taken
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=100), default_value_t = 2)]
    wait: u32,
    /// The days from its posting within which it must be done
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=100), default_value_t = 6)]
    days: u32,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(mut self, overrides: &[String]) -> Result<()> {
        if *self.rules.mode.get_or_insert(Mode::Realm) != Mode::Realm {
            return Err(Error::Input("only the realm has bounties; drop --mode battle".into()));
        } else if self.lab.pilot.is_some() {
            return Err(Error::Input("adventurers take no orders; drop --pilot".into()));
        }
        let rules = realm::LISTING.read_rules(self.rules.node()?, overrides)?;
        let (plan, lab) = (self.plan(&rules.public)?, self.lab.unchecked(REALM_PILOT));
        let folder = self.out.prepare(&[table::FILES[0], table::FILES[1], PAGE])?;
        let report = BountyReport::run(&lab, &rules, plan);
        lab.finish();
        let (report, name) = (report?, rules.public.battle.name());
        let maps = rules.map.as_ref().map_or("generated maps".into(), |map| format!("map {}", map.name));
        let jobs = counted(report.plan.jobs.len(), "job");
        let title = format!("{name}, {maps}: {jobs}, {} trials of each reward, seed {}", self.games, lab.seed);
        for (file, contents) in table::FILES.into_iter().zip(table::contents(&report)?) {
            folder.write(file, &contents)?;
        }
        folder.write(PAGE, bounties_page(&report, &title).as_bytes())?;
        let sheet = if report.responses.len() <= MOST_DETAILS {
            let mut conclusions = explanations(&report);
            conclusions.insert(1, DETAILS_KEY.into());
            ResultTable { conclusions, ..details(&report, report.responses.iter()) }
        } else {
            overview(&report)
        };
        print(&format!("{}\n{}", paragraph(&title), sheet.text()))?;
        point_to(&folder, PAGE);
        Ok(())
    }

    fn plan(&self, rules: &PublicRules) -> Result<Plan> {
        let (habits, Self { games: maps, wait, days, chance, .. }) = (&rules.life.habits, self);
        if !rules.life.is_on || habits.room == 0 {
            return Err(Error::Input("this ruleset has no adventurers; see living and adventurers.room".into()));
        } else if wait > days {
            return Err(Error::Input(format!("--wait is {wait} days, so --days must be at least that")));
        }
        let is_reached = |&level: &u32| i64::from(level) <= habits.most_level;
        if let Some(level) = self.levels.iter().find(|level| !is_reached(level)) {
            return Err(Error::Input(format!("--levels: {level} is past the highest, {}", habits.most_level)));
        }
        let usual = USUAL_LEVELS.into_iter().filter(is_reached).collect();
        let [levels, rewards] = [if self.levels.is_empty() { &usual } else { &self.levels }, &self.rewards]
            .map(|list: &Vec<u32>| std::collections::BTreeSet::from_iter(list).into_iter().copied().collect());
        let (jobs, personalities) = (self.jobs(rules)?, self.personalities(rules)?);
        let plan =
            Plan { jobs, personalities, levels, rewards, maps: *maps, wait: *wait, days: *days, chance: *chance };
        if plan.trials() > MOST_TRIALS {
            let trials = plan.trials();
            return Err(Error::Input(format!(
                "that is {trials} trials, and the limit is {MOST_TRIALS}; lower --games"
            )));
        }
        Ok(plan)
    }

    fn jobs(&self, rules: &PublicRules) -> Result<Vec<Job>> {
        let (all, target) = (Job::all(rules), |job: &Job| job.target().map(|target| target.name(rules)));
        let is_named = |job: &Job, name: &str| {
            let names =
                [Some(job.task().name()), target(job), Some(&job.name(rules))].map(|own| own.map(str::to_lowercase));
            names.contains(&Some(name.trim().to_lowercase()))
        };
        if let Some(name) = self.jobs.iter().find(|name| !all.iter().any(|job| is_named(job, name))) {
            let mut kinds: Vec<&str> = all.iter().map(|job| job.task().name()).collect();
            kinds.dedup();
            let choices = listed(kinds.into_iter().chain(all.iter().filter_map(target)), "or");
            return Err(Error::Input(format!("--jobs: there is no job {}; choose {choices}", quoted(name))));
        }
        Ok(all
            .into_iter()
            .filter(|job| self.jobs.is_empty() || self.jobs.iter().any(|name| is_named(job, name)))
            .collect())
    }

    fn personalities(&self, rules: &PublicRules) -> Result<Vec<TemperId>> {
        let named = self.personalities.iter().map(|name| rules.life.personalities.named(name.trim()));
        let named: Vec<TemperId> =
            named.collect::<Result<_, _>>().map_err(|fault| Error::Input(format!("--personalities: {fault}")))?;
        Ok(rules.life.personalities.ids().filter(|id| named.is_empty() || named.contains(id)).collect())
    }
}
