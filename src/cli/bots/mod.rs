//! `muster bots`: listing the bots, and checking, asking or tuning one.

mod ask;
mod check;
mod tune;

use std::fs;
use std::path::{Path, PathBuf};

use super::overrides::refuse;
use crate::core::error::Result;
use crate::core::input::catalog::is_copy_of;
use crate::core::input::file::has_extension;
use crate::core::input::node::Node;
use crate::core::output::print;
use crate::games::shipped::BOTS;
use crate::ui::table::Table;

/// List the bots, or try, question or tune one of your own
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  muster bots\n  muster bots check bots/example.toml")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<BotsCommand>,
}

#[derive(clap::Subcommand)]
enum BotsCommand {
    Check(check::Args),
    Ask(ask::Args),
    Tune(tune::Args),
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        match self.action {
            Some(BotsCommand::Check(args)) => args.run(overrides),
            Some(BotsCommand::Ask(args)) => refuse(overrides, "bots ask").and_then(|()| args.run()),
            Some(BotsCommand::Tune(args)) => args.run(overrides),
            None => refuse(overrides, "bots").and_then(|()| list()),
        }
    }
}

/// Runs no program, and needs none to be there.
fn list() -> Result<()> {
    let mut table = Table::new(["Bot", "About"]);
    let own = own_files().into_iter().map(|path| path.display().to_string());
    for reference in BOTS.names().map(String::from).chain(own) {
        let about = match BOTS.load(&reference) {
            Ok(node) => node.get("about").and_then(Node::text).unwrap_or_default().into(),
            Err(error) => format!("Cannot be read: {error}"),
        };
        table.row([reference, about]);
    }
    print(&table.to_string())
}

/// The TOML files in `./bots`, less copies of the shipped ones.
fn own_files() -> Vec<PathBuf> {
    let is_shipped = |path: &Path| BOTS.shipped.iter().any(|(_, text)| is_copy_of(text, path));
    let is_toml = |path: &Path| path.is_file() && has_extension(path, "toml");
    let Ok(entries) = fs::read_dir("bots") else { return Vec::new() };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths.filter(|path| is_toml(path) && !is_shipped(path)).collect();
    files.sort();
    files
}
