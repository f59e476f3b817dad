//! A run's folder and the files in it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::manifest::RUN_FORMAT;
use crate::core::error::{Error, OnFile, Result};
use crate::core::game::Recorded;
use crate::core::input::catalog::{MOST_FILE_BYTES, read_file};
use crate::core::input::fields::check_format;
use crate::core::input::file::require_ordinary_file;
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Place};
use crate::core::input::text::{printable, read_text};
use crate::core::output::{check_free, replace_file};
use crate::harness::logs::archive::Archive;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;

pub(crate) const MANIFEST: &str = "run.toml";
pub(crate) const RULES: &str = "rules.toml";
pub(crate) const GAMES: &str = "games.csv";
pub(crate) const LOGS: &str = "logs.zst";
pub(crate) const STANDINGS: &str = "standings.csv";
pub(crate) const PAIRS: &str = "pairs.csv";
pub(crate) const REPORT: &str = "report.html";
/// The files that a run of any game has.
const COMMON_FILES: [&str; 7] = [MANIFEST, RULES, GAMES, LOGS, STANDINGS, PAIRS, REPORT];
/// The numbers to try for a new folder. The first is free, unless other programs are making folders too.
const MOST_NUMBERS_TRIED: u64 = 100_000;

/// The name of every file that a run's folder may hold, the manifest first.
///
/// A new run replaces them all, since the run before it may have been of another game.
#[derive(Clone)]
pub(crate) struct RunFiles {
    names: Vec<&'static str>,
}

impl RunFiles {
    /// The files of every run, and those that games add.
    pub(crate) fn with(own_files: impl IntoIterator<Item = &'static str>) -> Self {
        let mut names = COMMON_FILES.to_vec();
        for name in own_files {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Self { names }
    }

    pub(crate) fn names(&self) -> &[&'static str] {
        &self.names
    }
}

/// The folder that one run writes its files into.
#[derive(Clone)]
pub(crate) struct RunFolder {
    pub(crate) path: PathBuf,
}

impl RunFolder {
    /// Makes `parent/stem-N` with the first N past those in use.
    pub(crate) fn numbered(parent: &Path, stem: &str) -> Result<Self> {
        fs::create_dir_all(parent).on_file("create", parent)?;
        let first_number = Self::last_number(parent, stem).unwrap_or(0) + 1;
        for number in first_number..first_number + MOST_NUMBERS_TRIED {
            let path = parent.join(format!("{stem}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Ok(Self { path }),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error).on_file("create", &path),
            }
        }
        Err(Error::Input(format!("{} has no free name for a run; name one with --out", parent.display())))
    }

    /// The `parent/stem-N` with the highest N.
    pub(crate) fn latest(parent: &Path, stem: &str) -> Result<Self> {
        match Self::last_number(parent, stem) {
            Some(number) => Self::existing(&parent.join(format!("{stem}-{number}"))),
            None => {
                Err(Error::Input(format!("there is no run in {} to resume; name one with --out", parent.display())))
            }
        }
    }

    fn last_number(parent: &Path, stem: &str) -> Option<u64> {
        let number_in = |name: &str| name.strip_prefix(stem)?.strip_prefix('-')?.parse::<u32>().ok();
        let entries = fs::read_dir(parent).ok()?.flatten();
        entries.filter_map(|entry| number_in(entry.file_name().to_str()?)).max().map(u64::from)
    }

    /// A folder that a new run may have. Only with `overwrite` may it hold an earlier run, which is not touched yet.
    pub(crate) fn fresh(path: &Path, files: &RunFiles, overwrite: bool) -> Result<Self> {
        fs::create_dir_all(path).on_file("create", path)?;
        let folder = Self { path: path.to_owned() };
        folder.check_not_running()?;
        let has_manifest = folder.file(MANIFEST).exists();
        if !has_manifest && folder.file(RULES).exists() && !folder.has_generated_rules() {
            let rules = folder.file(RULES);
            return Err(Error::Input(format!("{} is no part of a run; choose another --out", rules.display())));
        }
        if has_manifest && !overwrite {
            return Err(Error::Input(format!(
                "{} holds a run; choose another --out, go on with muster tournament --resume, or replace it with --force",
                path.display()
            )));
        }
        check_free(path, files.names(), overwrite)?;
        if let Some(inner) = files.names().iter().map(|name| path.join(name)).find(|file| file.is_dir()) {
            return Err(Error::Input(format!("{} is a folder; choose another --out", inner.display())));
        }
        Ok(folder)
    }

    /// As [`RunFolder::fresh`], for a run that may have been stopped between writing its rules and its manifest.
    pub(crate) fn restarted(path: &Path, files: &RunFiles) -> Result<Self> {
        let has_only_rules = files.names().iter().all(|&name| name == RULES || !path.join(name).exists());
        Self::fresh(path, files, has_only_rules)
    }

    /// A run that is going on holds the lock of its `games.csv`.
    fn check_not_running(&self) -> Result<()> {
        if self.file(GAMES).exists() {
            self.open_growing(GAMES)?;
        }
        Ok(())
    }

    /// Whether `rules.toml` looks as muster writes it, and not as a person does.
    fn has_generated_rules(&self) -> bool {
        let Ok(text) = read_text(&self.file(RULES), MOST_FILE_BYTES) else { return false };
        let starts_as_generated =
            text.starts_with("format = ") && text.lines().nth(1).is_some_and(|line| line.starts_with("name = "));
        starts_as_generated && !text.contains("\n#") && !text.contains("\nextends")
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
        replace_file(&self.file(name), bytes)
    }

    /// Opens a file that grows as the run goes on, and locks it against other programs.
    pub(crate) fn open_growing(&self, name: &str) -> Result<GrowingFile> {
        let path = self.file(name);
        let file = require_ordinary_file(&path)
            .and_then(|path| File::options().append(true).create(true).open(path))
            .on_file("write", &path)?;
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                Err(Error::Input(format!("the run in {} is still going on", self.path.display())))
            }
            // Some network file systems have no locks.
            _ => Ok(GrowingFile { file, path }),
        }
    }

    /// Opens a file that is too long to read whole.
    pub(crate) fn open(&self, name: &str) -> Result<File> {
        let path = self.file(name);
        require_ordinary_file(&path).and_then(File::open).on_file("read", &path)
    }

    /// The name of the game that the run is of, with its place, unless the manifest leaves that out.
    pub(crate) fn stated_game(&self) -> Result<Option<Node>> {
        let mut manifest = read_file(&self.file(MANIFEST))?;
        check_format(&manifest, RUN_FORMAT)?;
        Ok(manifest.take("mode"))
    }

    pub(crate) fn ruleset<G: Recorded>(&self) -> Result<Ruleset<G>> {
        if let Some(stated) = self.stated_game()?.as_ref().and_then(Node::text).map(fold)
            && stated != fold(G::NAME)
        {
            let path = self.path.display();
            return Err(Error::Input(format!(
                "the run in {path} is of the {}, not of the {}",
                printable(&stated),
                G::NAME
            )));
        }
        Ruleset::open(&self.file(RULES))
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
        let place = Place::start_of(format!("{} (game {game})", self.file(LOGS).display()));
        Log::parse(text, place, Some(ruleset))
    }

    pub(crate) fn log<G: Recorded>(&self, game: u64) -> Result<Log<G>> {
        let ruleset: Ruleset<G> = self.ruleset()?;
        match self.archive()?.find::<G>(game, &ruleset.rules)? {
            Some(text) => self.parse_log(game, text, &ruleset),
            None => {
                Err(Error::Input(format!("the run in {} has no game {game}; see its {GAMES}", self.path.display())))
            }
        }
    }
}

/// A locked file that is written at its end.
pub(crate) struct GrowingFile {
    path: PathBuf,
    file: File,
}

impl GrowingFile {
    pub(crate) fn truncate(&mut self, length: u64) -> Result<()> {
        self.file.set_len(length).on_file("write", &self.path)
    }

    pub(crate) fn copy_from(&mut self, source: &Path, bytes: Range<u64>) -> Result<()> {
        let mut file = File::open(source).on_file("read", source)?;
        file.seek(SeekFrom::Start(bytes.start)).on_file("read", source)?;
        io::copy(&mut file.take(bytes.end - bytes.start), &mut self.file).on_file("write", &self.path)?;
        Ok(())
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).on_file("write", &self.path)
    }
}
