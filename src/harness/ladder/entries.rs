//! Finding the bots in what the organiser names: shipped bots, files, a bot's folder, or a folder of entries.

use std::fs;
use std::path::{Path, PathBuf};

use super::Ladder;
use super::registry::Registry;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::catalog::{default_name, read_file};
use crate::core::input::file::{folder_name, has_extension};
use crate::core::input::names::fold;
use crate::core::input::node::Node;
use crate::core::input::text::quoted;
use crate::core::output::{folder_of, is_same_file};
use crate::core::prose::listed;
use crate::harness::Contest;
use crate::harness::bots::external::is_script;
use crate::harness::bots::file::{BotSource, GENERIC_NAME};
use crate::harness::bots::reference::{BotReference, override_suffix};

pub(super) const BOT_FILE: &str = "bot.toml";
const ARCHIVE_ENDINGS: [&str; 5] = ["zip", "tar", "gz", "tgz", "7z"];
/// An unpacked archive often has the bot a few folders further down.
const MOST_FOLDERS_DOWN: usize = 4;

/// A bot that is offered to a ladder.
pub(crate) struct LadderEntry {
    pub(crate) name: String,
    pub(super) source: EntrySource,
    /// The real path of the folder of entries that it is in. `None` if it was given by itself.
    pub(super) found_in: Option<String>,
}

pub(super) enum EntrySource {
    /// A shipped bot or a file that the organiser names, with any overrides.
    Reference(String),
    /// A stranger's folder, or a file that lies loose among the entries.
    Submitted(PathBuf),
}

impl LadderEntry {
    pub(crate) fn is_given_by_itself(&self) -> bool {
        self.found_in.is_none()
    }

    /// What the organiser knows it by.
    pub(super) fn origin(&self) -> &Path {
        match &self.source {
            EntrySource::Reference(reference) => Path::new(BotReference::parse(reference).name_or_path),
            EntrySource::Submitted(path) => path,
        }
    }

    /// Another of `all` with the same name, for whose update this one would be taken. An entry that was given by
    /// itself keeps its name against one that was found in a folder.
    pub(super) fn namesake<'a>(&self, all: &'a [Self]) -> Option<&'a Self> {
        let name = fold(&self.name);
        let is_rival =
            |other: &&Self| !std::ptr::eq(*other, self) && (other.is_given_by_itself() || !self.is_given_by_itself());
        all.iter().filter(is_rival).find(|other| fold(&other.name) == name)
    }
}

/// Refuses two bots of one name that were each given by itself.
pub(crate) fn check_distinct(entries: &[LadderEntry]) -> Result<()> {
    for entry in entries.iter().filter(|entry| entry.is_given_by_itself()) {
        if let Some(other) = entry.namesake(entries) {
            return Err(Error::Input(format!(
                "{} and {} are both named {}; add each by itself, with --name",
                entry.origin().display(),
                other.origin().display(),
                quoted(&entry.name)
            )));
        }
    }
    Ok(())
}

impl<G: Contest> Ladder<G> {
    /// Those that one argument of `ladder add` stands for. A bot that is broken is not refused here.
    pub(crate) fn entries_of_argument(&self, reference: &str) -> Result<Vec<LadderEntry>> {
        if self.is_folder(reference) && !self.is_folder_of_one_bot(Path::new(reference))? {
            return self.entries_in(Path::new(reference));
        }
        Ok(vec![self.one_entry(reference)?])
    }

    fn is_folder(&self, reference: &str) -> bool {
        !self.reader.catalog.has(reference) && Path::new(reference).is_dir()
    }

    /// A shipped bot, a file, or a folder that is one bot's.
    pub(crate) fn one_entry(&self, reference: &str) -> Result<LadderEntry> {
        if self.is_folder(reference) {
            let name = folder_name(Path::new(reference)).unwrap_or_default();
            return Ok(LadderEntry { name, source: EntrySource::Submitted(reference.into()), found_in: None });
        }
        let BotReference { name_or_path, overrides } = BotReference::parse(reference);
        let path = Path::new(name_or_path);
        let name = match BotSource::given(reference).file(self.reader.catalog) {
            Ok(file) => file.get("name").and_then(Node::text).map_or_else(|| default_name(&file), String::from),
            Err(_) if path.is_file() && has_extension(path, "toml") => stem_of(path),
            Err(error) => return Err(error),
        };
        let is_renamed = overrides.iter().any(|change| fold(change).starts_with("name="));
        let name = match folder_name(folder_of(path)) {
            _ if is_renamed => name,
            Some(folder) if fold(&name) == GENERIC_NAME => folder + &override_suffix(&overrides),
            _ => name + &override_suffix(&overrides),
        };
        Ok(LadderEntry { name, source: EntrySource::Reference(reference.into()), found_in: None })
    }

    /// A folder that the ladder has met goes by what it was then, and any other by what it holds.
    fn is_folder_of_one_bot(&self, folder: &Path) -> Result<bool> {
        let known = Registry::open(&self.folder)?.entry_folders;
        let real_folder = folder.canonicalize().on_file("read", folder)?;
        if known.contains(&real_folder.display().to_string()) {
            return Ok(false);
        }
        if known.contains(&folder_of(&real_folder).display().to_string()) {
            return Ok(true);
        }
        let inner_bots = self.paths_in(folder)?.into_iter().filter(|path| self.holds_bot(path)).count();
        match (&self.bot_files_in(folder)?[..], inner_bots) {
            ([only], 2..) if is_called_bot_toml(only) => Err(Error::Input(format!(
                "{} has a {BOT_FILE}, and so have the folders in it; for a folder of entries, remove that file, and \
                 for one bot, give --name",
                folder.display()
            ))),
            ([only], _) => Ok(is_called_bot_toml(only) || inner_bots == 0),
            _ => Ok(false),
        }
    }

    /// One for each folder, TOML file and archive in `folder`, and for each script that no such file runs.
    pub(crate) fn entries_in(&self, folder: &Path) -> Result<Vec<LadderEntry>> {
        let found_in = Some(folder.canonicalize().on_file("read", folder)?.display().to_string());
        let paths = self.paths_in(folder)?;
        let loose_files =
            paths.iter().filter(|path| has_extension(path, "toml")).filter_map(|path| read_file(path).ok());
        let run_by_loose: Vec<PathBuf> =
            loose_files.flat_map(|file| command_paths(&file)).map(|path| folder.join(path)).collect();
        let mut entries = Vec::new();
        for path in paths {
            let has_twin = || [stem_of(&path), stem_of(&path) + ".toml"].iter().any(|name| folder.join(name).exists());
            let is_stray =
                || (is_archive(&path) || is_script(&path.to_string_lossy())) && !run_by_loose.contains(&path);
            let name = if path.is_dir() {
                folder_name(&path).unwrap_or_default()
            } else if has_extension(&path, "toml") || (is_stray() && !has_twin()) {
                stem_of(&path)
            } else {
                continue;
            };
            entries.push(LadderEntry { name, source: EntrySource::Submitted(path), found_in: found_in.clone() });
        }
        if entries.is_empty() {
            let folder = folder.display();
            return Err(Error::Input(format!("{folder} holds no entries; give each a folder with a {BOT_FILE} in it")));
        }
        Ok(entries)
    }

    /// The bot's file of an [`EntrySource::Submitted`].
    pub(super) fn submitted_file(&self, path: &Path) -> Result<PathBuf> {
        let shown = path.display();
        let needed = format!("a {BOT_FILE} with a line such as command = [\"python3\", \"bot.py\"]");
        let fault = if path.is_dir() {
            match &self.nearest_bot_files(path)?[..] {
                [only] => return Ok(only.clone()),
                [] => {
                    let held = self.paths_in(path)?;
                    let names = held.iter().filter_map(|held| held.file_name()).map(|name| name.to_string_lossy());
                    format!("{shown} needs {needed}; its files are {}", listed(names, "and"))
                }
                several => {
                    let files = listed(several.iter().map(|file| file.display().to_string()), "and");
                    format!("each of {files} is a bot's file; only the one to play may be called {BOT_FILE}")
                }
            }
        } else if is_archive(path) {
            format!("{shown} is an archive; unpack it into a folder")
        } else if has_extension(path, "toml") {
            return Ok(path.into());
        } else {
            format!("{shown} is only a program; put it in a folder, with {needed}")
        };
        Err(Error::Input(fault))
    }

    pub(super) fn holds_bot(&self, path: &Path) -> bool {
        path.is_dir() && self.nearest_bot_files(path).is_ok_and(|files| !files.is_empty())
    }

    /// The bots' files that lie the fewest folders down.
    fn nearest_bot_files(&self, top: &Path) -> Result<Vec<PathBuf>> {
        let mut folders = vec![top.to_owned()];
        let mut files = Vec::new();
        for _ in 0..=MOST_FOLDERS_DOWN {
            let mut inner_folders = Vec::new();
            for folder in &folders {
                files.extend(self.bot_files_in(folder)?);
                inner_folders
                    .extend(self.paths_in(folder)?.into_iter().filter(|path| path.is_dir() && !path.is_symlink()));
            }
            if !files.is_empty() {
                break;
            }
            folders = inner_folders;
        }
        Ok(files)
    }

    /// A folder's `bot.toml`, or else each TOML file that may be a bot's.
    fn bot_files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = self.paths_in(folder)?;
        files.retain(|path| path.is_file() && has_extension(path, "toml"));
        if let Some(named) = files.iter().find(|path| is_called_bot_toml(path)) {
            return Ok(vec![named.clone()]);
        }
        files.retain(|path| read_file(path).map_or(true, |file| self.reader.describes_bot(&file)));
        Ok(files)
    }

    /// In order, without the ladder itself, hidden files, and those that tools leave, such as `__MACOSX`.
    pub(super) fn paths_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder).on_file("read", folder)? {
            let path = entry.on_file("read", folder)?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_ladder = path.is_dir() && is_same_file(&path, &self.folder.path);
            if !name.starts_with('.') && !name.starts_with("__") && !is_ladder {
                paths.push(path);
            }
        }
        paths.sort();
        Ok(paths)
    }
}

/// The arguments of a file's `command`, as paths within its folder.
pub(super) fn command_paths(file: &Node) -> Vec<PathBuf> {
    let arguments = file.items("command").iter().filter_map(Node::text);
    let paths = arguments.map(|argument| Path::new(argument.split_once('=').map_or(argument, |(_, value)| value)));
    paths.map(|path| path.strip_prefix(".").unwrap_or(path).to_owned()).collect()
}

pub(super) fn is_called_bot_toml(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(BOT_FILE))
}

fn is_archive(path: &Path) -> bool {
    ARCHIVE_ENDINGS.iter().any(|ending| has_extension(path, ending))
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches(".tar").into()
}
