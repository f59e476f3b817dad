//! `muster balance sweep`

use super::Invocation;
use super::options::LabOptions;
use super::out::{Conclusion, OutOptions, PreparedExperiment, pilots_hash};
use crate::cli::options::{RulesOption, games_parser};
use crate::core::error::{Error, Result};
use crate::core::input::node::Node;
use crate::games::battle::balance::sweep::SweepSubject;
use crate::games::battle::balance::unused_rules::{unused_in_battles, unused_in_duels};
use crate::games::realm::balance::sweep::SweepOpponents;
use crate::games::{Mode, battle, realm};
use crate::harness::bots::reference::split_list;
use crate::harness::lab::Lab;
use crate::harness::lab::axis::Axis;
use crate::harness::lab::sweep::{Sweep, SweepGrid};
use crate::ui::lab::{SWEEP_CSV, SWEEP_PAGE, write_sweep};

const GAMES_WITH_ONE_AXIS: usize = 400;
const GAMES_WITH_TWO_AXES: usize = 100;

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
    pub(super) fn run(self, invocation: &Invocation) -> Result<()> {
        let ruleset = self.rules.node()?;
        let axes: Vec<Axis> = self.axes.iter().map(|axis| Axis::parse(axis)).collect::<Result<_>>()?;
        let games = self.games.unwrap_or(if axes.len() == 1 { GAMES_WITH_ONE_AXIS } else { GAMES_WITH_TWO_AXES });
        if Mode::of(&ruleset) == Mode::Realm {
            self.in_realm(ruleset, invocation, axes, games)
        } else {
            self.in_battle(ruleset, invocation, axes, games)
        }
    }

    fn in_battle(&self, mut ruleset: Node, invocation: &Invocation, axes: Vec<Axis>, games: usize) -> Result<()> {
        if self.bots.is_some() {
            return Err(Error::Input("--bots is for the realm; in a battle, --pilot plays both sides".into()));
        }
        let mut unused = if self.duel.is_empty() { unused_in_battles() } else { unused_in_duels() };
        battle::LISTING.override_rules(&mut ruleset, &invocation.overrides, &unused)?;
        unused.extend((battle::LISTING.unused_rules)(&ruleset));
        let grid = SweepGrid::new(ruleset, axes, |ruleset| battle::LISTING.check_rules(ruleset))?;
        grid.refuse_axes(&unused)?;
        let rules = grid.rules(0)?;
        let subject = match (&self.score, &self.duel[..]) {
            (Some(name), _) => SweepSubject::named(name, &rules)?,
            (None, [.., first, second]) => SweepSubject::duel(first, second, &rules)?,
            (None, _) => SweepSubject::implied_by(&grid)?,
        };
        let prepared = self.lab.prepare_battles(invocation, &rules, None)?;
        self.play_and_show(prepared, rules.name(), |lab| subject.sweep(grid, lab, games))
    }

    fn in_realm(&self, mut ruleset: Node, invocation: &Invocation, axes: Vec<Axis>, games: usize) -> Result<()> {
        realm::LISTING.override_rules(&mut ruleset, &invocation.overrides, &[])?;
        let unused = (realm::LISTING.unused_rules)(&ruleset);
        let grid = SweepGrid::new(ruleset, axes, |ruleset| realm::LISTING.check_rules(ruleset))?;
        grid.refuse_axes(&unused)?;
        if !self.duel.is_empty() {
            return Err(Error::Input("--duel is for the battle; in the realm, name two --bots".into()));
        }
        let rules = grid.rules(0)?;
        let bots: Vec<&str> = self.bots.iter().flat_map(|list| split_list(list)).collect();
        let opponents = SweepOpponents::new(&grid, &bots, self.score.as_deref(), self.lab.pilot.as_deref())?;
        let prepared = self.lab.prepare_realm(invocation, &rules, pilots_hash(&opponents.entrants(&rules)?));
        self.play_and_show(prepared, rules.public.battle.name(), |lab| opponents.sweep(grid, lab, games))
    }

    fn play_and_show(
        &self,
        prepared: PreparedExperiment<'_>,
        rules_name: &str,
        play: impl FnOnce(&Lab) -> Result<Sweep>,
    ) -> Result<()> {
        self.out.run(prepared, &[SWEEP_CSV, SWEEP_PAGE], |lab, folder| {
            Ok(Conclusion::new(write_sweep(&play(lab)?, rules_name, folder)?, Some(SWEEP_PAGE)))
        })
    }
}
