//! Finding the bots in what the organiser names: shipped bots, files, a bot's folder, or a folder of entries.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::Ladder;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::catalog::{default_name, read_file};
use crate::core::input::file::{folder_name, has_extension};
use crate::core::input::names::fold;
use crate::core::input::node::Node;
use crate::core::input::text::quoted;
use crate::core::output::folder_of;
use crate::core::prose::listed;
use crate::harness::Contest;
use crate::harness::bots::file::{BotSource, GENERIC_NAME};
use crate::harness::bots::reference::{BotReference, override_suffix};
use crate::harness::tournament::folder::LADDER_SETTINGS;

pub(super) const BOT_FILE: &str = "bot.toml";
const ARCHIVE_ENDINGS: [&str; 5] = ["zip", "tar", "gz", "tgz", "7z"];
/// An unpacked archive often has the bot a folder or two further down.
const MOST_LONE_FOLDERS: usize = 3;

/// A bot that is offered to a ladder.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(super) source: EntrySource,
    /// Whether it was named by itself, and not found in a folder of entries.
    pub(crate) is_named: bool,
}

pub(super) enum EntrySource {
    /// A shipped bot or a file that the organiser names, with any overrides.
    Reference(String),
    /// A stranger's folder, or a file that lies loose among the entries.
    Submitted(PathBuf),
}

impl Entry {
    /// What the organiser knows it by.
    pub(super) fn origin(&self) -> &Path {
        match &self.source {
            EntrySource::Reference(reference) => Path::new(BotReference::parse(reference).name_or_path),
            EntrySource::Submitted(path) => path,
        }
    }
}

/// Refuses two entries of one name, of which the second would pass for an update of the first.
pub(crate) fn check_distinct(entries: &[Entry]) -> Result<()> {
    let mut seen = BTreeMap::new();
    for entry in entries {
        if let Some(other) = seen.insert(fold(&entry.name), entry) {
            return Err(Error::Input(format!(
                "{} and {} are both named {}; give their folders, which then name them, or add each with --name",
                other.origin().display(),
                entry.origin().display(),
                quoted(&entry.name)
            )));
        }
    }
    Ok(())
}

impl<G: Contest> Ladder<G> {
    /// Those that one argument of `ladder add` stands for. Only one that is not there at all is refused here.
    pub(crate) fn entries_named(&self, reference: &str) -> Result<Vec<Entry>> {
        let BotReference { name_or_path, overrides } = BotReference::parse(reference);
        let path = Path::new(name_or_path);
        if !self.reader.catalog.has(name_or_path) && Path::new(reference).is_dir() {
            return self.entries_of_folder(Path::new(reference));
        }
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
        Ok(vec![Entry { name, source: EntrySource::Reference(reference.into()), is_named: true }])
    }

    /// A folder is one bot's if it has a `bot.toml`, or one bot's file and none in the folders within it.
    fn entries_of_folder(&self, folder: &Path) -> Result<Vec<Entry>> {
        let inner_folders = visible_paths(folder)?.into_iter().filter(|path| path.is_dir());
        let holds_bots = |inner: PathBuf| self.bot_files_in(&inner).is_ok_and(|files| !files.is_empty());
        let is_one_bot = match &self.bot_files_in(folder)?[..] {
            [only] => is_named_bot_file(only) || !inner_folders.into_iter().any(holds_bots),
            _ => false,
        };
        if !is_one_bot {
            return self.entries_in(folder);
        }
        let name = folder_name(folder).unwrap_or_default();
        Ok(vec![Entry { name, source: EntrySource::Submitted(folder.into()), is_named: true }])
    }

    /// One for each folder, TOML file and archive in `folder`, named for that.
    pub(crate) fn entries_in(&self, folder: &Path) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for path in visible_paths(folder)? {
            let name = if path.is_dir() && !path.join(LADDER_SETTINGS).exists() {
                folder_name(&path).unwrap_or_default()
            } else if has_extension(&path, "toml") || (is_archive(&path) && !path.with_extension("").is_dir()) {
                stem_of(&path)
            } else {
                continue;
            };
            entries.push(Entry { name, source: EntrySource::Submitted(path), is_named: false });
        }
        if entries.is_empty() {
            let folder = folder.display();
            return Err(Error::Input(format!("{folder} holds no entries; give each a folder with a {BOT_FILE} in it")));
        }
        Ok(entries)
    }

    /// The bot's file of an [`EntrySource::Submitted`].
    pub(super) fn submitted_file(&self, path: &Path) -> Result<PathBuf> {
        if is_archive(path) && !path.is_dir() {
            return Err(Error::Input(format!("{} is an archive; unpack it into a folder", path.display())));
        }
        if !path.is_dir() {
            return Ok(path.into());
        }
        let mut folder = path.to_owned();
        for _ in 0..=MOST_LONE_FOLDERS {
            match (&self.bot_files_in(&folder)?[..], &visible_paths(&folder)?[..]) {
                ([only], _) => return Ok(only.clone()),
                ([], [lone]) if lone.is_dir() => folder = lone.clone(),
                ([], _) => break,
                (several, _) => {
                    let files = listed(several.iter().map(|file| file.display().to_string()), "and");
                    return Err(Error::Input(format!("{files} are all bots; call the one to play {BOT_FILE}")));
                }
            }
        }
        let path = path.display();
        Err(Error::Input(format!(
            "{path} has no {BOT_FILE}; it needs one, with a line such as command = [\"python3\", \"bot.py\"]"
        )))
    }

    /// A folder's `bot.toml`, or else each TOML file that may be a bot's.
    pub(super) fn bot_files_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = visible_paths(folder)?;
        files.retain(|path| path.is_file() && has_extension(path, "toml"));
        if let Some(named) = files.iter().find(|path| is_named_bot_file(path)) {
            return Ok(vec![named.clone()]);
        }
        files.retain(|path| read_file(path).map_or(true, |file| self.reader.describes_bot(&file)));
        Ok(files)
    }
}

pub(super) fn is_named_bot_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(BOT_FILE))
}

fn is_archive(path: &Path) -> bool {
    ARCHIVE_ENDINGS.iter().any(|ending| has_extension(path, ending))
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// In order, without hidden ones and those that tools leave, such as `__MACOSX`.
pub(super) fn visible_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).on_file("read", folder)? {
        let entry = entry.on_file("read", folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !name.starts_with("__") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
