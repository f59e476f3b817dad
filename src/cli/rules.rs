//! `muster rules`

use crate::battle::Rules;
use crate::error::Result;
use crate::output::print;
use crate::rulesets::DEFAULT_RULES;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Print it whole, as TOML that --rules accepts
    Show,
    /// List all its faults
    Check,
}

/// Show or check a ruleset
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster rules show tactical --set units.Archer.price=55 > mine.toml")]
pub(super) struct Args {
    #[arg(value_enum, ignore_case = true)]
    action: Action,
    /// A shipped ruleset (classic, tactical) or a TOML file
    #[arg(default_value = DEFAULT_RULES)]
    rules: String,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let rules = Rules::load_with(&self.rules, overrides)?;
        print(&match self.action {
            Action::Show => rules.to_toml(),
            Action::Check => format!(
                "{} is valid. Races: {}, creatures: {}, heroes: {}, spells: {}.\n",
                rules.name(),
                rules.races().len(),
                rules.units().len(),
                rules.heroes().len(),
                rules.spells().len(),
            ),
        })
    }
}
