//! `muster rules`: showing or checking a ruleset.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::RulesOption;
use crate::core::error::{Error, Result};
use crate::core::input::file::has_extension;
use crate::core::output::{note, print, replace_file};
use crate::games::battle::engine::Rules;
use crate::games::battle::roster;
use crate::games::{Listing, Mode, with_listing};
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;

#[derive(Clone, Copy, clap::ValueEnum)]
enum RulesAction {
    /// Print it whole, as TOML that --rules accepts
    Show,
    /// List all its faults
    Check,
}

/// Show or check a ruleset, or a map
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster rules show tactical --set units.Archer.price=55 > mine.toml\n  muster rules show tactical --roster creatures.xlsx\n  muster rules check realm --map ford"
)]
pub(super) struct Args {
    #[arg(value_enum, ignore_case = true)]
    action: RulesAction,
    /// A shipped ruleset (classic, tactical, frontier, realm) or a TOML file [default: classic, or realm in that mode]
    rules: Option<String>,
    /// The same, as every other command takes it.
    #[arg(long = "rules", value_name = "RULES", conflicts_with = "rules", hide = true)]
    flagged_rules: Option<String>,
    /// Which game [default: the one that the ruleset is for]
    #[arg(long, value_enum, ignore_case = true)]
    mode: Option<Mode>,
    /// The realm's map: generated, a shipped one (ford, undermountain, showcase) or a TOML file
    #[arg(long, value_name = "MAP")]
    map: Option<String>,
    /// Show only the creatures of a battle's ruleset, as a table: in a .csv or .xlsx file, or else printed as CSV
    #[arg(long, value_name = "FILE")]
    roster: Option<Option<PathBuf>>,
    /// Replace an earlier file of --roster
    #[arg(long, requires = "roster")]
    force: bool,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let Self { action, rules, flagged_rules, mode, map, roster, force } = self;
        let ruleset = RulesOption { rules: rules.or(flagged_rules), mode, map }.node()?;
        if let Some(file) = roster {
            if let RulesAction::Check = action {
                return Err(Error::Input("--roster goes with show; to check a roster, name it in a ruleset".into()));
            }
            return show_roster(&Rules::overridden(ruleset, overrides)?, file.as_deref(), force);
        }
        with_listing!(Mode::of(&ruleset), listing => {
            let rules = listing.check_rules_with(ruleset, overrides)?;
            print(&action.text(listing, rules))
        })
    }
}

fn show_roster(rules: &Rules, file: Option<&Path>, force: bool) -> Result<()> {
    let document = rules.document();
    let Some(file) = file else { return print(&String::from_utf8_lossy(&roster::write::csv(&document)?)) };
    let bytes = if has_extension(file, "xlsx") {
        roster::write::workbook(&document)?
    } else if has_extension(file, "csv") {
        roster::write::csv(&document)?
    } else {
        return Err(Error::Input(format!(
            "--roster writes a .csv or .xlsx file, not {}; a ruleset goes before it, as in: show tactical --roster",
            file.display()
        )));
    };
    if file.exists() && !force {
        return Err(Error::Input(format!("{} exists already; replace it with --force", file.display())));
    }
    replace_file(file, &bytes)?;
    note(&format!("The roster is in {}", file.display()));
    Ok(())
}

impl RulesAction {
    fn text<G: Contest>(self, listing: &Listing<G>, rules: Arc<G::Rules>) -> String {
        match self {
            RulesAction::Show => Ruleset::<G>::new(rules).to_toml(),
            RulesAction::Check => (listing.describe_rules)(&rules),
        }
    }
}
