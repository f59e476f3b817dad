//! `muster balance sweep`

use std::sync::Arc;

use super::out::{OutOptions, point_to};
use super::{LabOptions, games_parser};
use crate::balance::armies::Written;
use crate::balance::sweep::{Axis, Grid, Subject};
use crate::balance::tables;
use crate::cli::options::RulesOption;
use crate::error::Result;
use crate::input::overrides;
use crate::output::print;
use crate::rulesets::RULESETS;
use crate::view::balance::sweep::{heading, overview};
use crate::view::html::balance::sweep_page;
use crate::view::prose::paragraph;

const TABLE: &str = "sweep.csv";
const PAGE: &str = "sweep.html";

/// Follow a score as one or two numbers of the ruleset go through a range
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster balance sweep units.Archer.price=30..70:5\n  \
                        muster balance sweep units.Imp.attack=6..12 units.Imp.health=20,25,30 --score Inferno")]
pub(super) struct Args {
    /// A path as --set takes it, with FROM..TO, FROM..TO:STEP or a list A,B,C
    #[arg(value_name = "PATH=RANGE", num_args = 1..=2, required = true)]
    axes: Vec<String>,
    /// Whose score: a creature, a hero, a race or first-seat [default: the owner of the number]
    #[arg(long, value_name = "NAME")]
    score: Option<String>,
    /// Follow the score of one given army against another instead
    #[arg(long, num_args = 2, value_names = ["A", "B"], conflicts_with = "score")]
    duel: Vec<String>,
    #[command(flatten)]
    rules: RulesOption,
    /// Games at each point [default: 400, or 100 with two numbers]
    #[arg(long, value_name = "N", value_parser = games_parser())]
    games: Option<usize>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let mut ruleset = RULESETS.load(self.rules.reference())?;
        overrides::apply_all(&mut ruleset, "--set ", overrides)?;
        let grid = Grid::new(ruleset, self.axes.iter().map(|axis| Axis::parse(axis)).collect::<Result<_>>()?)?;
        let rules = Arc::new(grid.rules(0)?);
        let subject = match (&self.score, &self.duel[..]) {
            (Some(name), _) => Subject::named(name, &rules)?,
            (_, [.., first, second]) => {
                Subject::Duel([Written::parse(first, &rules)?, Written::parse(second, &rules)?])
            }
            _ => grid.usual_subject()?,
        };
        let (lab, games) = (self.lab.lab(&rules)?, self.games.unwrap_or(if grid.axes.len() == 1 { 400 } else { 100 }));
        let folder = self.out.prepare(&[TABLE, PAGE])?;
        let sweep = grid.run(&lab, &subject, games);
        lab.finish();
        let sweep = sweep?;
        folder.write(TABLE, &tables::sweep(&sweep)?)?;
        folder.write(PAGE, sweep_page(&sweep, rules.name(), &lab.pilot).as_bytes())?;
        print(&format!("{}\n{}", paragraph(&heading(&sweep, &lab.pilot)), overview(&sweep).text()))?;
        point_to(&folder, PAGE);
        Ok(())
    }
}
