//! `muster balance tune`

use std::sync::Arc;

use super::compare::TABLE;
use super::out::{OutOptions, point_to};
use super::{LabOptions, games_parser, race_under_study};
use crate::cli::options::{RulesOption, of_the_battle};
use crate::core::error::{Error, Result};
use crate::core::input::catalog::Original;
use crate::core::input::text::counted;
use crate::core::output::{is_same_file, print, warn};
use crate::core::prose::paragraph;
use crate::games::battle::balance::compare::Comparison;
use crate::games::battle::balance::factor::Stat;
use crate::games::battle::balance::lab::MOST_GAMES;
use crate::games::battle::balance::survey::usual_games;
use crate::games::battle::balance::tables;
use crate::games::battle::balance::tune::limits::{Knob, Limits};
use crate::games::battle::balance::tune::{Tuner, USUAL_EFFORT, file};
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_pages::sheets_page;
use crate::games::battle::ui::balance_tables::changes;
use crate::games::shipped::RULESETS;
use crate::harness::tournament::folder::RunFolder;
use crate::ui::result_table::ResultTable;

const TUNED: &str = "tuned.toml";
const EDITS: &str = "changes.csv";
const PAGE: &str = "tune.html";

/// Make every price fair, by as little as will do, and write tuned.toml
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster balance tune --rules mine.toml --only Undead\n  \
                        muster balance tune --lock Peasant.price --bound price=20% --stats health,attack")]
#[command(mut_args(of_the_battle))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Tune this race alone, with the others as the anchor
    #[arg(long, value_name = "RACE")]
    only: Option<String>,
    /// Leave as it is: Archer, Heaven, Mage, Archer.price, or every price [repeatable]
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    lock: Vec<String>,
    /// Keep within a range or a share: Archer.price=40..60, Heaven=15%, price=20% [repeatable]
    #[arg(long, value_name = "WHAT=ROOM", value_delimiter = ',')]
    bound: Vec<String>,
    /// Let stats make up for prices that are held, and even the heroes: of health, attack and armor
    #[arg(long, value_name = "STATS", num_args = 0.., value_delimiter = ',', value_parser = read_stat)]
    #[arg(default_missing_values = ["health", "attack"])]
    stats: Vec<Stat>,
    /// Let kinds change places in the order of price; an upgrade still costs more than its base
    #[arg(long)]
    free_tiers: bool,
    /// A price that is within so many percent of fair stays
    #[arg(long, value_name = "PERCENT", default_value_t = 3, value_parser = clap::value_parser!(u8).range(0..=50))]
    tolerance: u8,
    /// Games for the search; before and after take an eighth as many each [default: 2,400 for each kind]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

fn read_stat(name: &str) -> Result<Stat, String> {
    match Knob::named(name)? {
        Knob::Stat(stat) => Ok(stat),
        Knob::Price => Err("prices move unless they are locked; name health, attack or armor".into()),
    }
}

impl Args {
    pub(super) fn run(mut self, overrides: &[String]) -> Result<()> {
        let original = RULESETS.original(self.rules.reference())?;
        let rules = Arc::new(Rules::overridden(self.rules.applied_to(original.node.clone())?, overrides)?);
        let (only, lab) = (race_under_study(self.only.as_deref(), &rules)?, self.lab.lab(&rules)?);
        self.stats.sort();
        self.stats.dedup();
        let mut limits = Limits::new(&rules, &self.lock, &self.bound, only)?;
        limits.keeps_tiers = !self.free_tiers;
        let moves_stats = !self.stats.is_empty();
        let tuner = Tuner::new(limits, self.stats, only, f64::from(self.tolerance) / 100.0)?;
        let games = self.games.unwrap_or((USUAL_EFFORT * usual_games(&rules)).min(MOST_GAMES));
        let checking = games.div_ceil(USUAL_EFFORT);
        let folder = self.out.prepare(&[TUNED, EDITS, TABLE, PAGE])?;
        if let Some(parent) =
            original.ancestors.iter().find(|parent| is_same_file(parent.as_ref(), &folder.file(TUNED)))
        {
            return Err(Error::Input(format!(
                "the ruleset extends {parent}, which would be replaced; choose another --out"
            )));
        }
        lab.expect(games + 2 * checking);
        let outcome = tuner.run(&lab, games).and_then(|tuned| {
            // Written at once, so that stopping the check loses nothing.
            write_tuned(&folder, &original, &tuned.rules)?;
            Ok((Comparison::run(&lab.branch("check", 0), [(&rules, only), (&tuned.rules, only)], checking)?, tuned))
        });
        lab.finish();
        let (comparison, tuned) = outcome?;
        let title =
            format!("{}: tuned in {} by {}, seed {}", rules.name(), counted(games, "game"), lab.pilot, lab.seed);
        let mut sheets = vec![changes::edits(&tuned, moves_stats)];
        sheets[0].conclusions.push(format!(
            "Before and after, in {} each on seeds that the search never used:",
            counted(checking, "game")
        ));
        sheets.extend(changes::comparison(&comparison));
        folder.write(EDITS, &tables::edits(&tuned)?)?;
        folder.write(TABLE, &tables::changes([("tuned", &comparison)])?)?;
        folder.write(PAGE, sheets_page("tune", &title, &sheets).as_bytes())?;
        let tables: String = sheets.iter().map(ResultTable::text).collect();
        print(&format!(
            "{}\n{tables}{}",
            paragraph(&title),
            paragraph(&format!("The tuned ruleset is {}", folder.file(TUNED).display()))
        ))?;
        point_to(&folder, PAGE);
        Ok(())
    }
}

/// The edited file stays only if it loads as just the tuned rules.
fn write_tuned(folder: &RunFolder, original: &Original, tuned: &Rules) -> Result<()> {
    if let Some(text) = file::edited(original, tuned, &folder.path) {
        folder.write(TUNED, text.as_bytes())?;
        if Rules::load(&folder.file(TUNED).to_string_lossy()).is_ok_and(|loaded| loaded == *tuned) {
            return Ok(());
        }
    }
    warn(&format!("the changes do not fit into the ruleset's own text, so {TUNED} has it whole, without its comments"));
    folder.write(TUNED, tuned.to_toml().as_bytes())
}
