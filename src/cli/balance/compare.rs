//! `muster balance compare`

use std::path::Path;
use std::sync::Arc;

use super::Invocation;
use super::options::{CheckOptions, ConfirmOption, LabOptions, load_pilot};
use super::out::{Conclusion, OutOptions};
use crate::cli::options::games_parser;
use crate::core::error::Result;
use crate::core::output::shell_word;
use crate::games::battle::LISTING;
use crate::games::battle::balance::commands::compare;
use crate::games::battle::balance::price_experiment::PricingScope;
use crate::games::battle::balance::unused_rules::unused_in_battles;
use crate::games::battle::engine::Rules;
use crate::games::shipped::RULESETS;

/// Show what a patch changed, and whether by more than noise
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster balance compare classic mine.toml\n  \
                        muster balance compare tactical tactical --set units.Archer.range=4")]
#[command(mut_arg("check", |check| check.help("Exit with 1 if the patch has made something worse")))]
pub(super) struct Args {
    /// The ruleset before: a shipped one or a TOML file
    old: String,
    /// The ruleset after; --set changes only this one
    new: String,
    /// Price this race alone, with the others as the anchor
    #[arg(long, value_name = "RACE")]
    only: Option<String>,
    /// Games for each ruleset [default: 300 for each kind]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    #[command(flatten)]
    check: CheckOptions,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    confirm: ConfirmOption,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, invocation: &Invocation) -> Result<()> {
        let overrides = &invocation.overrides[..];
        let old_rules = Arc::new(Rules::load(&self.old)?);
        let new_rules = LISTING.check_rules_for_job(RULESETS.load(&self.new)?, overrides, &unused_in_battles())?;
        let old = PricingScope::named(&old_rules, self.only.as_deref())?;
        let new = PricingScope::named(&new_rules, self.only.as_deref())?;
        let allowed = self.check.allowed(&new_rules)?;
        let mut prepared = self.lab.prepare_battles(invocation, &new_rules, Some(&self.confirm))?;
        // The pilot must load under both rulesets.
        load_pilot(&prepared.lab.pilot, &old_rules)?;
        prepared.lab.rules_options.insert_str(0, &format!(" --rules {}", shell_word(Path::new(&self.new))));
        prepared.old_rules = Some(old_rules.document());
        self.out.run(prepared, &compare::FILES, |lab, folder| {
            let compare::PatchResult { text, made_worse } = compare::run(lab, [old, new], self.games, folder)?;
            let check = allowed.map_or(Ok(()), |allowed| allowed.check(&made_worse, &new_rules));
            Ok(Conclusion { text, page: Some(compare::PAGE), check })
        })
    }
}
