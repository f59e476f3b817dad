//! `muster balance sweep`

use super::out::{OutOptions, point_to};
use super::{LabOptions, games_parser};
use crate::cli::options::RulesOption;
use crate::core::error::{Error, Result};
use crate::core::input::overrides;
use crate::core::output::print;
use crate::core::prose::paragraph;
use crate::games::Mode;
use crate::games::battle;
use crate::games::battle::balance::armies::Written;
use crate::games::battle::balance::lab::Lab;
use crate::games::battle::balance::sweep::{Axis, Grid, Subject, Sweep};
use crate::games::battle::balance::tables;
use crate::games::battle::engine::Battle;
use crate::games::battle::ui::balance_pages::sweep_page;
use crate::games::battle::ui::balance_tables::sweep::{heading, overview};
use crate::games::realm;
use crate::games::realm::balance::REALM_PILOT;
use crate::games::realm::balance::sweep::Rivalry;
use crate::games::realm::engine::Realm;
use crate::harness::bots::file::split_list;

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
    /// In the realm, follow the first of two bots [default: economist,raider, or a changed creature's race]
    #[arg(long, value_name = "A,B", conflicts_with_all = ["score", "pilot"])]
    bots: Option<String>,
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
        let mut ruleset = self.rules.node()?;
        overrides::apply_all(&mut ruleset, "--set ", overrides)?;
        let axes: Vec<Axis> = self.axes.iter().map(|axis| Axis::parse(axis)).collect::<Result<_>>()?;
        let games = self.games.unwrap_or(if axes.len() == 1 { 400 } else { 100 });
        if Mode::of(&ruleset) == Mode::Realm {
            return self.in_realm(Grid::new(|ruleset| realm::LISTING.check_rules(ruleset), ruleset, axes)?, games);
        }
        if self.bots.is_some() {
            return Err(Error::Input("--bots is for the realm; in a battle, --pilot plays both sides".into()));
        }
        let grid = Grid::<Battle>::new(|ruleset| battle::LISTING.check_rules(ruleset), ruleset, axes)?;
        let rules = grid.rules(0)?;
        let subject = match (&self.score, &self.duel[..]) {
            (Some(name), _) => Subject::named(name, &rules)?,
            (_, [.., first, second]) => {
                Subject::Duel([Written::parse(first, &rules)?, Written::parse(second, &rules)?])
            }
            _ => Subject::usual(&grid)?,
        };
        let lab = self.lab.lab(&rules)?;
        self.show(&lab, rules.name(), || subject.sweep(grid, &lab, games))
    }

    fn in_realm(&self, grid: Grid<Realm>, games: usize) -> Result<()> {
        if !self.duel.is_empty() {
            return Err(Error::Input("--duel is for the battle; in the realm, name two --bots".into()));
        }
        let (lab, rules) = (self.lab.unchecked(REALM_PILOT), grid.rules(0)?);
        let bots: Vec<&str> = self.bots.iter().flat_map(|list| split_list(list)).collect();
        let rivalry = Rivalry::new(&grid, &bots, self.score.as_deref(), &lab.pilot)?;
        self.show(&lab, rules.public.battle.name(), || rivalry.sweep(grid, &lab, games))
    }

    fn show(&self, lab: &Lab, rules: &str, play: impl FnOnce() -> Result<Sweep>) -> Result<()> {
        let folder = self.out.prepare(&[TABLE, PAGE])?;
        let sweep = play();
        lab.finish();
        let sweep = sweep?;
        folder.write(TABLE, &tables::sweep(&sweep)?)?;
        folder.write(PAGE, sweep_page(&sweep, rules).as_bytes())?;
        print(&format!("{}\n{}", paragraph(&heading(&sweep)), overview(&sweep).text()))?;
        point_to(&folder, PAGE);
        Ok(())
    }
}
