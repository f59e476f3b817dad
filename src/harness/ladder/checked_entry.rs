//! Reading an entry: checking it, and working out what its frozen copy holds.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::Ladder;
use super::entries::{BOT_FILE, EntrySource, LadderEntry, command_paths, is_called_bot_toml};
use super::frozen_copy::FileList;
use super::registry::bot_name_fault;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::catalog::read_file;
use crate::core::input::file::{has_extension, stays_within};
use crate::core::input::node::{Node, Value};
use crate::core::input::text::quoted;
use crate::core::input::toml_out::to_toml;
use crate::core::output::{folder_of, is_same_file};
use crate::core::prose::listed;
use crate::harness::Contest;
use crate::harness::bots::external::{ProcessOptions, is_script};
use crate::harness::bots::file::{BOT_FORMAT, BotSource, CAREER_KEYS};

/// How many files an entry may extend and include.
const MOST_FILES: usize = 16;

/// An entry that has been found sound.
pub(super) struct CheckedEntry {
    pub(super) about: String,
    /// What the organiser should know of it.
    pub(super) remarks: Vec<String>,
    /// Its settings, with all that they extend.
    bot_file: String,
    files: FileList,
}

impl CheckedEntry {
    pub(super) fn write_into(&self, folder: &Path) -> Result<()> {
        self.files.copy_into(folder)?;
        fs::write(folder.join(BOT_FILE), &self.bot_file).on_file("write", &folder.join(BOT_FILE))
    }
}

impl<G: Contest> Ladder<G> {
    /// Any error is the entry's fault.
    pub(super) fn read_entry(&self, entry: &LadderEntry, options: &ProcessOptions) -> Result<CheckedEntry> {
        if let Some(fault) = bot_name_fault(&entry.name) {
            return Err(Error::Input(fault));
        }
        let mut file = match &entry.source {
            EntrySource::Reference(reference) => BotSource::given(reference).file(self.reader.catalog)?,
            EntrySource::Submitted(path) => self.read_submitted(path)?,
        };
        let mut remarks = Vec::from_iter(self.take_overruled_keys(&mut file));
        file.take("name");
        let about = self.reader.read(&file, &self.ruleset.rules, options)?.about;
        let files = if file.get("command").is_some() {
            self.program_files(entry, &mut file, &mut remarks)?
        } else {
            take_data_files(&mut file)
        };
        // In one spelling, so that renaming a folder from `Ann` to `ann` makes no new version.
        let mut document = serde_json::json!({ "format": BOT_FORMAT as i64, "name": entry.name.to_lowercase() });
        if let (Json::Object(document), Json::Object(keys)) = (&mut document, file.to_json_with_fractions()) {
            document.extend(keys);
        }
        Ok(CheckedEntry { about, remarks, bot_file: to_toml(&document), files })
    }

    /// A stranger's file may draw only on the shipped bots and on its own folder. One that lies loose among the
    /// entries may draw on the files beside it, but not on the folders, which are other entries.
    fn read_submitted(&self, path: &Path) -> Result<Node> {
        let own_folder = if path.is_dir() { path } else { folder_of(path) };
        let real_folder = own_folder.canonicalize().on_file("read", own_folder)?;
        let is_own =
            |real: &Path| if path.is_dir() { real.starts_with(&real_folder) } else { folder_of(real) == real_folder };
        let check_own = |file: &Path| match file.canonicalize() {
            Ok(real) if !is_own(&real) => {
                Err(Error::Input(format!("{} is outside the entry's folder", file.display())))
            }
            _ => Ok(()),
        };
        let bot_file = self.submitted_file(path)?;
        let mut files = vec![bot_file.clone()];
        // Loading refuses a file that is missing, and a circle of them.
        for place in 0..=MOST_FILES {
            let Some(path) = files.get(place).filter(|path| path.exists()).cloned() else { continue };
            check_own(&path)?;
            let file = read_file(&path)?;
            let named = file.get("extends").into_iter().chain(file.items("include")).filter_map(Node::text);
            files.extend(named.filter(|name| !self.reader.catalog.has(name)).map(|name| folder_of(&path).join(name)));
        }
        if files.len() > MOST_FILES + 1 {
            return Err(Error::Input(format!("{} draws on over {MOST_FILES} files, or on itself", bot_file.display())));
        }
        let mut file = self.reader.catalog.resolve(read_file(&bot_file)?)?;
        if file.get("command").is_none() {
            data_files(&mut file).into_iter().try_for_each(|(_, path)| check_own(&path))?;
            self.check_nodes(&file)?;
        } else if !path.is_dir() {
            let named = command_paths(&file)
                .into_iter()
                .filter(|named| named.is_relative())
                .map(|named| own_folder.join(named));
            named.filter(|named| named.is_file()).try_for_each(|named| check_own(&named))?;
        }
        Ok(file)
    }

    fn check_nodes(&self, node: &Node) -> Result<()> {
        let most = self.settings.entry_nodes;
        if let Some(Node { value: Value::Integer(nodes), place }) = node.get("nodes")
            && *nodes > most.into()
        {
            let message = format!(
                "a built-in bot has no time limit, so its nodes may be at most {most}, the ladder's entry_nodes"
            );
            return Err(place.fault(message).into());
        }
        match &node.value {
            Value::Table(table) => table.values().try_for_each(|inner| self.check_nodes(inner)),
            _ => Ok(()),
        }
    }

    /// Removes the keys that the ladder decides, and says which of them asked for something else.
    fn take_overruled_keys(&self, file: &mut Node) -> Option<String> {
        file.take("fresh_process");
        let timeout_key = "timeout_ms";
        let mut overruled = Vec::new();
        for key in CAREER_KEYS.into_iter().chain([timeout_key]) {
            if let Some(value) = file.take(key)
                && (key != timeout_key || value.to_json(&[]) != self.settings.timeout_ms)
            {
                overruled.push(format!("{key} = {}", value.described()));
            }
        }
        let remark = format!("its file sets {}, which the ladder's own settings replace", listed(&overruled, "and"));
        (!overruled.is_empty()).then_some(remark)
    }

    /// The folder in which the command runs, less what may be others' if the bot does not have it to itself.
    fn program_files(&self, entry: &LadderEntry, file: &mut Node, remarks: &mut Vec<String>) -> Result<FileList> {
        let source = &file.get("command").unwrap_or(file).place.source;
        let folder = source.folder.clone().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".into());
        if is_same_file(&folder, &self.folder.path) {
            return Err(Error::Input("a bot's files cannot lie in the ladder's own folder; give it another".into()));
        }
        for argument in file.items_mut("command") {
            remarks.extend(make_relative(argument, &folder)?);
        }
        let in_command = command_paths(file);
        let is_in_command = |within: &Path| in_command.iter().any(|own| own.starts_with(within));
        let has_own_folder =
            entry.origin().is_dir() || (entry.is_given_by_itself() && is_called_bot_toml(entry.origin()));
        let is_loose = !has_own_folder && matches!(entry.source, EntrySource::Submitted(_));
        let of_bots = if has_own_folder || is_loose { Vec::new() } else { self.files_of_all_bots(&folder)? };
        let belongs_to_entry = |within: &Path| {
            if is_loose {
                is_in_command(within) && folder.join(within).is_file()
            } else {
                is_in_command(within) || !of_bots.iter().any(|path| path == within)
            }
        };
        let is_wanted = |within: &Path| within != Path::new(BOT_FILE) && belongs_to_entry(within);
        let files = FileList::of_entry(&folder, is_wanted, self.settings.entry_mb)?;
        if !files.left_out.is_empty() {
            let paths = listed(files.left_out.iter().map(|path| path.display().to_string()), "and");
            remarks.push(format!("its copy leaves out {paths}"));
        }
        Ok(files)
    }

    /// Each bot's file in `folder`, the files that its command names, and each folder in it that holds a bot.
    fn files_of_all_bots(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for path in self.paths_in(folder)? {
            let name = PathBuf::from(path.file_name().unwrap_or_default());
            if self.holds_bot(&path) {
                paths.push(name);
            } else if has_extension(&path, "toml")
                && let Ok(file) = read_file(&path)
                && self.reader.describes_bot(&file)
            {
                paths.push(name);
                paths.extend(command_paths(&file).into_iter().filter(|named| folder.join(named).is_file()));
            }
        }
        Ok(paths)
    }
}

/// Rewrites a path to a file of the bot's `folder`, so that in the frozen copy it leads to that file's copy.
/// Returns a remark on a path to any other file that may stay.
fn make_relative(argument: &mut Node, folder: &Path) -> Result<Option<String>> {
    let Some(text) = argument.text().filter(|text| !stays_within(Path::new(text))) else { return Ok(None) };
    let Some(file) = folder.join(text).canonicalize().ok().filter(|file| file.is_file()) else { return Ok(None) };
    if let Ok(within) = file.strip_prefix(folder.canonicalize().on_file("read", folder)?) {
        argument.value = Value::Text(Path::new(".").join(within).display().to_string());
        return Ok(None);
    }
    if Path::new(text).is_relative() || is_script(text) {
        let message =
            format!("{} is outside the bot's folder, and a ladder freezes only that; move it there", quoted(text));
        return Err(argument.place.fault(message).into());
    }
    Ok(Some(format!("{text} is outside its folder, and is not frozen with it")))
}

/// The settings of a built-in bot that name a file, such as its weights, each with that file.
fn data_files(node: &mut Node) -> Vec<(&mut Node, PathBuf)> {
    let Value::Table(table) = &mut node.value else { return Vec::new() };
    let mut found = Vec::new();
    for (key, inner) in table {
        match (inner.text(), &inner.place.source.folder) {
            (Some(name), Some(folder)) if key.ends_with("_file") => {
                let path = folder.join(name);
                found.push((inner, path));
            }
            _ => found.extend(data_files(inner)),
        }
    }
    found
}

/// Lists those files, and has the settings name their copies.
fn take_data_files(file: &mut Node) -> FileList {
    let mut list = FileList::default();
    for (number, (setting, path)) in (1..).zip(data_files(file)) {
        let name = format!("data-{number}");
        setting.value = Value::Text(name.clone());
        list.files.insert(name.into(), path);
    }
    list
}
