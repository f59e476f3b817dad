//! `muster balance compare`

use std::sync::Arc;

use super::out::{OutOptions, point_to};
use super::{LabOptions, games_parser, race_under_study};
use crate::core::error::Result;
use crate::core::input::text::counted;
use crate::core::output::print;
use crate::core::prose::paragraph;
use crate::games::battle::balance::compare::Comparison;
use crate::games::battle::balance::survey::usual_games;
use crate::games::battle::balance::tables;
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::balance_pages::sheets_page;
use crate::games::battle::ui::balance_tables::changes;
use crate::harness::tournament::differences::differences;
use crate::ui::result_table::ResultTable;

pub(super) const TABLE: &str = "compare.csv";
const PAGE: &str = "compare.html";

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
        let (old, new) = (Arc::new(Rules::load(&self.old)?), Arc::new(Rules::load_with(&self.new, overrides)?));
        let only = |rules: &Rules| race_under_study(self.only.as_deref(), rules);
        let sides = [(&old, only(&old)?), (&new, only(&new)?)];
        let (lab, games) = (self.lab.lab(&old).and(self.lab.lab(&new))?, self.games.unwrap_or(usual_games(&new)));
        let folder = self.out.prepare(&[TABLE, PAGE])?;
        lab.expect(2 * games);
        let comparison = Comparison::run(&lab, sides, games);
        lab.finish();
        let comparison = comparison?;
        let mut sheets = vec![changes::patch(&differences(&old.document(), &new.document(), &[]))];
        sheets.extend(changes::comparison(&comparison));
        let title = format!(
            "{} to {}: {} each by {}, seed {}",
            old.name(),
            new.name(),
            counted(games, "game"),
            lab.pilot,
            lab.seed
        );
        folder.write(TABLE, &tables::changes([(new.name(), &comparison)])?)?;
        folder.write(PAGE, sheets_page("compare", &title, &sheets).as_bytes())?;
        print(&format!("{}\n{}", paragraph(&title), sheets.iter().map(ResultTable::text).collect::<String>()))?;
        point_to(&folder, PAGE);
        Ok(())
    }
}
