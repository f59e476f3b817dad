//! A run's folder and the files in it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::manifest::RUN_FORMAT;
use crate::core::error::{Error, OnFile, Result};
use crate::core::game::Recorded;
use crate::core::input::catalog::{MOST_FILE_BYTES, read_file};
use crate::core::input::fields::check_format;
use crate::core::input::file::ordinary;
use crate::core::input::node::Place;
use crate::core::input::text::read_text;
use crate::core::output::check_free;
use crate::games::rulesets::Mode;
use crate::harness::logs::archive::Archive;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;

pub(crate) const MANIFEST: &str = "run.toml";
pub(crate) const RULES: &str = "rules.toml";
pub(crate) const GAMES: &str = "games.csv";
pub(crate) const LOGS: &str = "logs.zst";
pub(crate) const STANDINGS: &str = "standings.csv";
pub(crate) const PAIRS: &str = "pairs.csv";
pub(crate) const UNITS: &str = "units.csv";
pub(crate) const ECONOMY: &str = "economy.csv";
pub(crate) const OBJECTS: &str = "objects.csv";
pub(crate) const BOUNTIES: &str = "bounties.csv";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const ALL_FILES: [&str; 11] =
    [MANIFEST, RULES, GAMES, LOGS, STANDINGS, PAIRS, UNITS, ECONOMY, OBJECTS, BOUNTIES, REPORT];

#[derive(Clone)]
pub(crate) struct RunFolder {
    pub(crate) path: PathBuf,
}

impl RunFolder {
    /// Makes `parent/stem-N` with the first N past those in use.
    pub(crate) fn numbered(parent: &Path, stem: &str) -> Result<Self> {
        fs::create_dir_all(parent).on_file("create", parent)?;
        let mut number = Self::last_number(parent, stem).unwrap_or(0);
        loop {
            number += 1;
            let path = parent.join(format!("{stem}-{number}"));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.on_file("create", &path).map(|()| Self { path }),
            }
        }
    }

    /// The `parent/stem-N` with the highest N.
    pub(crate) fn latest(parent: &Path, stem: &str) -> Result<Self> {
        let number = Self::last_number(parent, stem);
        let number = number.ok_or_else(|| {
            Error::Input(format!("there is no run in {} to resume; name one with --out", parent.display()))
        })?;
        Self::existing(&parent.join(format!("{stem}-{number}")))
    }

    fn last_number(parent: &Path, stem: &str) -> Option<u64> {
        let names = fs::read_dir(parent).ok()?.flatten().map(|entry| entry.file_name());
        names
            .filter_map(|name| name.to_str()?.strip_prefix(stem)?.strip_prefix('-')?.parse::<u32>().ok())
            .max()
            .map(u64::from)
    }

    /// A folder that a new run may have. Only with `overwrite` may it hold an earlier run, which is not touched yet.
    pub(crate) fn fresh(path: &Path, overwrite: bool) -> Result<Self> {
        fs::create_dir_all(path).on_file("create", path)?;
        let folder = Self { path: path.to_owned() };
        if folder.file(GAMES).exists() {
            // Refuses a run that is still going on.
            folder.stream(GAMES)?;
        }
        if folder.file(RULES).exists() && !folder.file(MANIFEST).exists() && !folder.has_written_rules() {
            return Err(Error::Input(format!(
                "{} is no part of a run; choose another --out",
                folder.file(RULES).display()
            )));
        }
        if !overwrite && folder.file(MANIFEST).exists() {
            return Err(Error::Input(format!(
                "{} holds a run; choose another --out, go on with muster tournament --resume, or replace it with --force",
                path.display()
            )));
        }
        check_free(path, &ALL_FILES, overwrite)?;
        if let Some(inner) = ALL_FILES.map(|name| path.join(name)).iter().find(|file| file.is_dir()) {
            return Err(Error::Input(format!("{} is a folder; choose another --out", inner.display())));
        }
        Ok(folder)
    }

    /// As [`RunFolder::fresh`], for a run that may have been stopped between writing its rules and its manifest.
    pub(crate) fn unbegun(path: &Path) -> Result<Self> {
        let has_only_rules = ALL_FILES.iter().all(|&name| name == RULES || !path.join(name).exists());
        Self::fresh(path, has_only_rules)
    }

    /// Whether `rules.toml` looks as muster writes it, and not as a person does.
    fn has_written_rules(&self) -> bool {
        let is_plain = |text: String| {
            text.starts_with("format = 1\nname = ") && !text.contains("\n#") && !text.contains("\nextends")
        };
        read_text(&self.file(RULES), MOST_FILE_BYTES).is_ok_and(is_plain)
    }

    pub(crate) fn existing(path: &Path) -> Result<Self> {
        if !path.join(MANIFEST).exists() {
            return Err(Error::Input(format!("{} holds no run: it has no {MANIFEST}", path.display())));
        }
        Ok(Self { path: path.to_owned() })
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        crate::core::output::replace_file(&self.file(name), bytes)
    }

    /// Opens a file that grows as the run goes on, and holds it against other programs.
    pub(crate) fn stream(&self, name: &str) -> Result<Stream> {
        let path = self.file(name);
        let file = ordinary(&path).and_then(|path| File::options().append(true).create(true).open(path));
        let file = file.on_file("write", &path)?;
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                Err(Error::Input(format!("the run in {} is still going on", self.path.display())))
            }
            // Some network file systems have no locks.
            _ => Ok(Stream { file, path }),
        }
    }

    /// Opens a file that is too long to read whole.
    pub(crate) fn open(&self, name: &str) -> Result<File> {
        let path = self.file(name);
        ordinary(&path).and_then(File::open).on_file("read", &path)
    }

    /// The game that the run is of.
    pub(crate) fn mode(&self) -> Result<Mode> {
        let manifest = read_file(&self.file(MANIFEST))?;
        check_format(&manifest, RUN_FORMAT)?;
        let Some(stated) = manifest.get("mode") else { return Ok(Mode::Battle) };
        stated
            .text()
            .and_then(Mode::named)
            .ok_or_else(|| stated.place.fault("the run's mode must be battle or realm").into())
    }

    pub(crate) fn ruleset<G: Recorded>(&self) -> Result<Ruleset<G>> {
        let mode = self.mode()?.name();
        if mode != G::MODE {
            return Err(Error::Input(format!(
                "the run in {} is of the {mode}, not of the {}",
                self.path.display(),
                G::MODE
            )));
        }
        let node = read_file(&self.file(RULES))?;
        check_format(&node, G::RULES_FORMAT)?;
        Ok(Ruleset::new(Arc::new(G::read_rules(&node)?)))
    }

    pub(crate) fn archive(&self) -> Result<Archive> {
        if !self.file(LOGS).exists() {
            return Err(Error::Input(format!(
                "the run in {} has no {LOGS}; it was made with --logs none",
                self.path.display()
            )));
        }
        Archive::open(&self.file(LOGS))
    }

    pub(crate) fn parse_log<G: Recorded>(&self, game: u64, text: String, ruleset: &Ruleset<G>) -> Result<Log<G>> {
        Log::parse(text, Place::start_of(format!("{} (game {game})", self.file(LOGS).display())), Some(ruleset))
    }

    pub(crate) fn log<G: Recorded>(&self, game: u64) -> Result<Log<G>> {
        let missing =
            || Error::Input(format!("the run in {} has no game {game}; see its {GAMES}", self.path.display()));
        let ruleset: Ruleset<G> = self.ruleset()?;
        self.parse_log(game, self.archive()?.find::<G>(game, &ruleset.rules)?.ok_or_else(missing)?, &ruleset)
    }
}

pub(crate) struct Stream {
    path: PathBuf,
    file: File,
}

impl Stream {
    pub(crate) fn cut(&mut self, length: u64) -> Result<()> {
        self.file.set_len(length).on_file("write", &self.path)
    }

    pub(crate) fn copy_from(&mut self, source: &Path, bytes: Range<u64>) -> Result<()> {
        let mut file = File::open(source).on_file("read", source)?;
        file.seek(SeekFrom::Start(bytes.start)).on_file("read", source)?;
        io::copy(&mut file.take(bytes.end - bytes.start), &mut self.file).on_file("write", &self.path).map(drop)
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).on_file("write", &self.path)
    }
}
