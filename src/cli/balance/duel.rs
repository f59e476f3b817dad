//! `muster balance duel`

use super::out::OutOptions;
use super::{LabOptions, games_parser};
use crate::cli::options::{RulesOption, of_the_battle};
use crate::core::error::Result;
use crate::core::output::{note, print};
use crate::games::battle::balance::armies::Written;
use crate::games::battle::balance::duel::Duel;
use crate::games::battle::balance::tables;
use crate::games::battle::ui::balance_tables::duel::duel_text;
use crate::harness::tournament::folder::GAMES;

const DUEL: &str = "duel.csv";
const EXAMPLE: &str = "duel.log";

/// Give the odds and losses of two armies, and the counts at which they are even
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance duel \"40 Archer, Mage\" \"12 Devil, Warrior\"")]
#[command(mut_arg("out", |out| out.help("A folder to write the figures, the games and one log to")))]
#[command(mut_args(of_the_battle))]
pub(super) struct Args {
    /// Stacks and a hero, such as "40 Archer, 10 Brute, Mage"; without a hero, each game draws one
    #[arg(value_name = "A")]
    first: String,
    /// The other army
    #[arg(value_name = "B")]
    second: String,
    #[command(flatten)]
    rules: RulesOption,
    /// Games for the odds; the break-even counts take about three times as many
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = games_parser())]
    games: usize,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let rules = self.rules.load(overrides)?;
        let armies = [Written::parse(&self.first, &rules)?, Written::parse(&self.second, &rules)?];
        let lab = self.lab.lab(&rules)?;
        let folder = self.out.out.as_ref().map(|_| self.out.prepare(&[DUEL, GAMES, EXAMPLE])).transpose()?;
        for stack in armies.iter().flat_map(|army| &army.stacks).filter(|stack| stack.count > rules[stack.unit].stock) {
            let kind = &rules[stack.unit];
            note(&format!("A player could buy only {} {}; a duel sets the stock aside.", kind.stock, kind.name));
        }
        let duel = Duel::run(&lab, &rules, armies, self.games);
        lab.finish();
        let duel = duel?;
        if let Some(folder) = &folder {
            folder.write(DUEL, &tables::duel(&duel)?)?;
            folder.write(GAMES, &tables::games(&duel.games, &duel.rules)?)?;
            folder.write(EXAMPLE, &lab.replay(&duel.rules, &duel.games[0].bout)?.text)?;
        }
        print(&duel_text(&duel, &lab.pilot))?;
        folder.inspect(|folder| note(&format!("Results are in {}", folder.path.display())));
        Ok(())
    }
}
