//! A recorded game as the command line names it: a log, or a folder and a game's number.

use std::path::Path;

use crate::core::error::{Error, Result};
use crate::core::game::Recorded;
use crate::core::input::node::Place;
use crate::core::input::text::read_text;
use crate::games::Mode;
use crate::harness::logs::log::{Log, MOST_LOG_BYTES, stated_mode};
use crate::harness::tournament::folder::RunFolder;

pub(super) enum LogSource {
    File { text: String, place: Place },
    Folder { folder: RunFolder, game: Option<u64> },
}

impl LogSource {
    pub(super) fn open(path: &Path, game: Option<u64>) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::Folder { folder: RunFolder::of_run_or_ladder(path)?, game });
        }
        if game.is_some() {
            return Err(Error::Input("--game picks from a run; give the run's folder".into()));
        }
        Ok(Self::File { text: read_text(path, MOST_LOG_BYTES)?, place: Place::start_of(path.display().to_string()) })
    }

    pub(super) fn mode(&self) -> Result<Mode> {
        match self {
            // A log that names no game is read as the default game's, whose reader says what is wrong with it.
            Self::File { text, .. } => Ok(stated_mode(text).and_then(Mode::named).unwrap_or(Mode::DEFAULT)),
            Self::Folder { folder, .. } => Mode::of_run(folder),
        }
    }

    pub(super) fn into_log<G: Recorded>(self) -> Result<Log<G>> {
        match self {
            Self::File { text, place } => Log::parse(text, place, None),
            Self::Folder { folder, game: Some(game) } => folder.log(game),
            Self::Folder { game: None, .. } => Err(Error::Input("pick one game of the folder with --game N".into())),
        }
    }
}
