//! The games that wait to be resumed, of any mode.

use std::path::{Path, PathBuf};

use crate::core::error::Result;
use crate::core::input::text::read_text;
use crate::games::{Mode, with_listing};
use crate::harness::logs::log::{MOST_LOG_BYTES, stated_mode};
use crate::harness::logs::saved_games::SavedGames;
use crate::harness::play::Playable;
use crate::harness::play::player_names::file_stem;

/// The game that a log's header names, if the file can be read and has one.
pub(crate) fn mode_of_log(path: &Path) -> Option<Mode> {
    stated_mode(&read_text(path, MOST_LOG_BYTES).ok()?).and_then(Mode::named)
}

/// The latest first, of these players and this game if they are given. A damaged log is kept, to be reported.
pub(crate) fn logs(saves: &Path, names: &[Option<String>; 2], wanted: Option<Mode>) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        let Some(mode) = mode_of_log(path) else { return true };
        wanted.is_none_or(|wanted| wanted == mode)
            && names.iter().flatten().all(|name| may_have_player(path, mode, name))
    };
    SavedGames(saves).unfinished().into_iter().filter(is_wanted).collect()
}

/// Whether a log has this player, or is too damaged to tell.
fn may_have_player(path: &Path, mode: Mode, name: &str) -> bool {
    with_listing!(mode, listing => match listing.open_log(path) {
        Ok(log) => log.header.names().map(file_stem).contains(&file_stem(name)),
        Err(_) => true,
    })
}

/// Who plays, and how far they have come.
pub(crate) fn describe(path: &Path) -> Result<String> {
    with_listing!(mode_of_log(path).unwrap_or(Mode::DEFAULT), listing => {
        let log = listing.open_log(path)?;
        let [first, second] = log.header.names();
        Ok(format!("{first} v {second}, {}", log.replay().game.progress_text()))
    })
}
