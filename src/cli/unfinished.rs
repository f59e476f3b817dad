//! The games that wait to be resumed, whichever of the two they are.

use std::path::{Path, PathBuf};

use crate::core::error::Result;
use crate::core::input::text::read_text;
use crate::games::{Mode, with_listing};
use crate::harness::logs::journal::SavedGames;
use crate::harness::logs::log::{MOST_LOG_BYTES, stated_mode};
use crate::harness::play::Playable;
use crate::harness::play::player_names::file_stem;

/// The game that a log's header names, if the file can be read and has one.
pub(crate) fn mode_of_log(path: &Path) -> Option<Mode> {
    stated_mode(&read_text(path, MOST_LOG_BYTES).ok()?).and_then(Mode::named)
}

/// The latest first, of these players and this game if they are given. A damaged log is kept, to be reported.
pub(crate) fn logs(saves: &Path, names: &[Option<String>; 2], wanted: Option<Mode>) -> Vec<PathBuf> {
    let fits = |path: &PathBuf| {
        let Some(mode) = mode_of_log(path) else { return true };
        let has_player = |name: &String| {
            let players =
                with_listing!(mode, listing => listing.open_log(path).map(|log| log.header.names().map(file_stem)));
            players.ok().is_none_or(|players| players.contains(&file_stem(name)))
        };
        wanted.is_none_or(|wanted| wanted == mode) && names.iter().flatten().all(has_player)
    };
    SavedGames(saves).unfinished().into_iter().filter(fits).collect()
}

/// Who plays, and how far they have come.
pub(crate) fn progress(path: &Path) -> Result<String> {
    with_listing!(mode_of_log(path).unwrap_or(Mode::DEFAULT), listing => {
        let log = listing.open_log(path)?;
        let [first, second] = log.header.names();
        Ok(format!("{first} v {second}, {}", log.replay().game.progress_text()))
    })
}
