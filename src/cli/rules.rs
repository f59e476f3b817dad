//! `muster rules`: showing or checking a ruleset.

use std::sync::Arc;

use super::options::RulesOption;
use crate::core::error::Result;
use crate::core::output::print;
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
    after_help = "Examples:\n  muster rules show tactical --set units.Archer.price=55 > mine.toml\n  muster rules check realm --map ford"
)]
pub(super) struct Args {
    #[arg(value_enum, ignore_case = true)]
    action: RulesAction,
    /// A shipped ruleset (classic, tactical, realm) or a TOML file [default: classic, or realm in that mode]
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
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let Self { action, rules, flagged_rules, mode, map } = self;
        let ruleset = RulesOption { rules: rules.or(flagged_rules), mode, map }.node()?;
        with_listing!(Mode::of(&ruleset), listing => {
            let rules = listing.check_rules_with(ruleset, overrides)?;
            print(&action.text(listing, rules))
        })
    }
}

impl RulesAction {
    fn text<G: Contest>(self, listing: &Listing<G>, rules: Arc<G::Rules>) -> String {
        match self {
            RulesAction::Show => Ruleset::<G>::new(rules).to_toml(),
            RulesAction::Check => (listing.describe_rules)(&rules),
        }
    }
}
