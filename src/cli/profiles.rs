//! `muster profiles`: listing the players' profiles.

use super::options::SavesOption;
use crate::core::error::Result;
use crate::core::output::{note, print, warn};
use crate::games::battle::profile::Profiles;
use crate::ui::table::Table;

/// List the players' profiles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster profiles --saves saves")]
pub(super) struct Args {
    #[command(flatten)]
    saves: SavesOption,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let profiles = Profiles::in_folder(&self.saves.saves).all()?;
        if profiles.is_empty() {
            note(&format!("There are no profiles in {} yet; muster play makes one.", self.saves.saves.display()));
            return Ok(());
        }
        let mut table =
            Table::new(["Player", ">Gold", ">Level", ">Experience", ">Next", ">Crit", ">Mana", ">Unspent", ">Battles"]);
        for profile in profiles {
            match profile {
                Ok(profile) => {
                    let figures = profile.career.fields().map(|(_, figure)| figure.to_string());
                    let battles = profile.paid_battles.len().to_string();
                    table.row([profile.name].into_iter().chain(figures).chain([battles]));
                }
                Err(error) => warn(&error.to_string()),
            }
        }
        print(&table.to_string())
    }
}
