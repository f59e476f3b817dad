//! `muster balance compare`

use std::sync::Arc;

use super::LabOptions;
use super::out::{OutOptions, show};
use crate::cli::options::games_parser;
use crate::core::error::Result;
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
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let old_rules = Arc::new(Rules::load(&self.old)?);
        let new_rules = LISTING.check_rules_for_job(RULESETS.load(&self.new)?, overrides, &unused_in_battles())?;
        let old = PricingScope::named(&old_rules, self.only.as_deref())?;
        let new = PricingScope::named(&new_rules, self.only.as_deref())?;
        // The pilot must load under both rulesets.
        self.lab.battle_lab(&old_rules)?;
        let lab = self.lab.battle_lab(&new_rules)?;
        let folder = self.out.claim(&compare::FILES)?;
        let text = compare::run(&lab, old, new, self.games, &folder)?;
        show(&text, &folder, compare::PAGE)
    }
}
