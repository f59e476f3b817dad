//! A run's folder and the files in it.

use std::fs::File;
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
use crate::core::output::folder::OutputFolder;
use crate::harness::logs::archive::Archive;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::Log;

pub(crate) const MANIFEST: &str = "run.toml";
/// What a ladder has in place of a manifest.
pub(crate) const LADDER_SETTINGS: &str = "ladder.toml";
pub(crate) const LADDER_FORMAT: i128 = 1;
pub(crate) const RULES: &str = "rules.toml";
pub(crate) const GAMES: &str = "games.csv";
pub(crate) const LOGS: &str = "logs.zst";
pub(crate) const STANDINGS: &str = "standings.csv";
pub(crate) const PAIRS: &str = "pairs.csv";
pub(crate) const REPORT: &str = "report.html";
/// The files that a run of any game has.
const COMMON_FILES: [&str; 7] = [MANIFEST, RULES, GAMES, LOGS, STANDINGS, PAIRS, REPORT];

/// The name of every file that a run's folder may hold, the manifest first.
///
/// A new run replaces them all, since the run before it may have been of another game.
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

    /// Claims a folder for a run. An earlier run in it is not touched yet.
    pub(crate) fn claim(&self, path: &Path, if_exists: IfRunExists) -> Result<OutputFolder> {
        refuse_ladder(path)?;
        let folder = OutputFolder::claim(path, &self.names)?;
        let has_manifest = folder.file(MANIFEST).exists();
        let rules = folder.file(RULES);
        if !has_manifest && rules.exists() && !looks_generated(&rules) {
            return Err(Error::Input(format!("{} is no part of a run; choose another --out", rules.display())));
        }
        if has_manifest && if_exists == IfRunExists::Refuse {
            return Err(Error::Input(format!(
                "{} holds a run; choose another --out, go on with muster tournament --resume, or replace it with --force",
                path.display()
            )));
        }
        // A run may have been stopped between writing its rules and its manifest.
        let has_only_rules = || self.names.iter().all(|&name| name == RULES || !folder.file(name).exists());
        let may_replace = match if_exists {
            IfRunExists::Refuse => false,
            IfRunExists::Replace => true,
            IfRunExists::Resume => has_manifest || has_only_rules(),
        };
        folder.replacing_if(may_replace)
    }

    /// Refuses to let another command write `names` into a run's folder, if any of them is one of the run's files.
    pub(crate) fn check_spared(&self, folder: &OutputFolder, names: &[&str]) -> Result<()> {
        refuse_ladder(&folder.path)?;
        if folder.file(MANIFEST).exists() && names.iter().any(|name| self.names.contains(name)) {
            return Err(Error::Input(format!("{} holds a tournament; choose another --out", folder.path.display())));
        }
        Ok(())
    }
}

/// A ladder has files of the same names as other results, and no flag replaces it.
pub(crate) fn refuse_ladder(out: &Path) -> Result<()> {
    if out.join(LADDER_SETTINGS).exists() {
        return Err(Error::Input(format!("{} holds a ladder; choose another --out", out.display())));
    }
    Ok(())
}

/// What to do about a run that is in the folder already.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IfRunExists {
    Refuse,
    Replace,
    Resume,
}

impl IfRunExists {
    pub(crate) fn from_flags(resume: bool, replace: bool) -> Self {
        match (resume, replace) {
            (true, _) => Self::Resume,
            (false, true) => Self::Replace,
            (false, false) => Self::Refuse,
        }
    }
}

/// Whether a ruleset looks as muster writes one, and not as a person does.
pub(crate) fn looks_generated(rules: &Path) -> bool {
    let Ok(text) = read_text(rules, MOST_FILE_BYTES) else { return false };
    let starts_as_generated =
        text.starts_with("format = ") && text.lines().nth(1).is_some_and(|line| line.starts_with("name = "));
    starts_as_generated && !text.contains("\n#") && !text.contains("\nextends")
}

/// The folder of a run, to read from.
pub(crate) struct RunFolder {
    pub(crate) path: PathBuf,
}

impl RunFolder {
    pub(crate) fn existing(path: &Path) -> Result<Self> {
        if !path.join(MANIFEST).exists() {
            return Err(Error::Input(format!("{} holds no run: it has no {MANIFEST}", path.display())));
        }
        Ok(Self { path: path.to_owned() })
    }

    /// For reading games, which a ladder keeps as a run does.
    pub(crate) fn of_run_or_ladder(path: &Path) -> Result<Self> {
        let folder = Self { path: path.to_owned() };
        if folder.is_ladder() { Ok(folder) } else { Self::existing(path) }
    }

    pub(crate) fn is_ladder(&self) -> bool {
        self.file(LADDER_SETTINGS).exists()
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Opens a file that is too long to read whole.
    pub(crate) fn open(&self, name: &str) -> Result<File> {
        let path = self.file(name);
        require_ordinary_file(&path).and_then(File::open).on_file("read", &path)
    }

    /// The name of the game that the run is of, with its place, unless the manifest leaves that out.
    pub(crate) fn stated_game(&self) -> Result<Option<Node>> {
        let (name, format) = if self.is_ladder() { (LADDER_SETTINGS, LADDER_FORMAT) } else { (MANIFEST, RUN_FORMAT) };
        let mut manifest = read_file(&self.file(name))?;
        check_format(&manifest, format)?;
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
