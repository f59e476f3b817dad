//! Finding a TOML file by shipped name or by path, and merging it onto what it `extends`.

use std::path::{Path, PathBuf};

use super::fields::check_format;
use super::merge::merge;
use super::names::{fold, unknown};
use super::node::{InputSource, Node, Place, Value};
use super::text::{MEGABYTE, read_text};
use crate::core::error::{Error, Result};

/// For a file, and also for a file together with all that it extends and includes.
pub(crate) const MOST_FILE_BYTES: u64 = 4 * MEGABYTE;
/// The keys that have done their work once a file is loaded, so that an override comes too late.
pub(crate) const FILE_KEYS: [&str; 2] = ["format", "extends"];
const MOST_ANCESTORS: usize = 16;

/// One kind of file, and those of that kind that are built into the program.
pub(crate) struct Catalog {
    pub(crate) noun: &'static str,
    pub(crate) newest_format: i128,
    /// Each built-in file's name and text.
    pub(crate) shipped: &'static [(&'static str, &'static str)],
    pub(crate) sheet_key: Option<SheetKey>,
}

/// A top-level key with which a file takes some of its content from a spreadsheet.
pub(crate) struct SheetKey {
    pub(crate) key: &'static str,
    /// Merges the spreadsheet that the key's value names onto what the file inherits.
    pub(crate) merge: fn(inherited: &mut Node, value: &Node) -> Result<()>,
}

/// One step of putting a file together.
enum Layer<'c> {
    Toml(Node),
    Sheet(&'c SheetKey, Node),
}

/// A file as it was written, and what it comes to with all that it extends.
pub(crate) struct OriginalFile {
    pub(crate) text: String,
    pub(crate) folder: PathBuf,
    pub(crate) node: Node,
    /// The names or paths of all that it extends.
    pub(crate) ancestors: Vec<String>,
    /// The values of the [`SheetKey`] in it and in all that it extends, the nearest first.
    pub(crate) sheets: Vec<Node>,
}

impl Catalog {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.shipped.iter().map(|&(name, _)| name).filter(|name| !is_part(name))
    }

    pub(crate) fn has(&self, reference: &str) -> bool {
        self.names().any(|name| name == fold(reference))
    }

    /// Loads a shipped name or a path, with all that it extends.
    pub(crate) fn load(&self, reference: &str) -> Result<Node> {
        self.resolve(self.open(reference, Path::new(""))?)
    }

    /// As [`Catalog::load`], with what it takes to edit the file.
    pub(crate) fn load_original(&self, reference: &str) -> Result<OriginalFile> {
        let node = self.load(reference)?;
        let path = Path::new(reference);
        let text = match self.shipped_file(reference) {
            Some((_, text)) => (*text).into(),
            None => read_text(path, MOST_FILE_BYTES)?,
        };
        let mut ancestors = Vec::new();
        let mut file = self.open(reference, Path::new(""))?;
        let mut sheets = Vec::from_iter(self.take_sheet(&mut file));
        // Loading has shown that the chain of files ends.
        while let Some(extends) = file.take("extends") {
            file = self.open_parent(&extends)?;
            ancestors.push(file.place.source.name.clone());
            sheets.extend(self.take_sheet(&mut file));
        }
        let folder = path.parent().map(PathBuf::from).unwrap_or_default();
        Ok(OriginalFile { ancestors, sheets, text, folder, node })
    }

    fn take_sheet(&self, file: &mut Node) -> Option<Node> {
        file.take(self.sheet_key.as_ref()?.key)
    }

    /// As [`Catalog::load`], for a reference that stands at `place`, from whose folder a path starts.
    pub(crate) fn load_at(&self, reference: &str, place: &Place) -> Result<Node> {
        self.resolve(self.open_at(reference, place)?)
    }

    /// Merges a parsed file onto its ancestors.
    pub(crate) fn resolve(&self, mut node: Node) -> Result<Node> {
        let mut whole = Node::empty_table(&node.place);
        // The topmost first. A file's includes lie below it, then its spreadsheet, then what it extends.
        let mut layers = Vec::new();
        let mut bytes = 0;
        for ancestors in 0..=MOST_ANCESTORS {
            self.admit(&mut node, &mut bytes)?;
            let extends = node.take("extends");
            let includes = self.open_includes(&mut node, &mut bytes)?;
            let sheet = self.sheet_key.as_ref().zip(self.take_sheet(&mut node));
            layers.push(Layer::Toml(node));
            layers.extend(includes.into_iter().rev().map(Layer::Toml));
            layers.extend(sheet.map(|(key, value)| Layer::Sheet(key, value)));
            let Some(extends) = extends else { break };
            if ancestors == MOST_ANCESTORS {
                let message = format!("extends goes in a circle, or through more than {MOST_ANCESTORS} files");
                return Err(extends.place.fault(message).into());
            }
            node = self.open_parent(&extends)?;
            node.take("name");
        }
        for layer in layers.into_iter().rev() {
            match layer {
                Layer::Toml(file) => merge(&mut whole, file),
                Layer::Sheet(key, value) => (key.merge)(&mut whole, &value)?,
            }
        }
        Ok(whole)
    }

    /// Adds a file to the `bytes` read so far, checks that sum and the file's `format`, and takes that key out.
    fn admit(&self, file: &mut Node, bytes: &mut u64) -> Result<()> {
        *bytes += file.place.source.bytes;
        if *bytes > MOST_FILE_BYTES {
            let limit = MOST_FILE_BYTES / MEGABYTE;
            let message =
                format!("with this one, the files that extend and include each other are over the limit of {limit} MB");
            return Err(file.place.fault(message).into());
        }
        check_format(file, self.newest_format)?;
        file.take("format");
        Ok(())
    }

    /// Takes `include` out of a file, and opens the files that it lists.
    fn open_includes(&self, node: &mut Node, bytes: &mut u64) -> Result<Vec<Node>> {
        let Some(include) = node.take("include") else { return Ok(Vec::new()) };
        let misuse =
            || include.place.fault(format!("include is a list of up to {MOST_ANCESTORS} paths, each in quotes"));
        let entries = match &include.value {
            Value::List(entries) if entries.len() <= MOST_ANCESTORS => entries,
            _ => return Err(misuse().into()),
        };
        let mut files = Vec::new();
        for entry in entries {
            let path = entry.text().ok_or_else(misuse)?;
            let mut file = match self.shipped.iter().find(|(name, _)| *name == path) {
                Some((name, text)) if !entry.place.is_from_user() => built_in(name, text)?,
                _ => self.open_at(path, &entry.place)?,
            };
            self.admit(&mut file, bytes)?;
            let sheet_key = self.sheet_key.as_ref().map(|sheet| sheet.key);
            for key in ["extends", "include", "name"].into_iter().chain(sheet_key) {
                if let Some(value) = file.get(key) {
                    return Err(value.place.fault(format!("an included file cannot have its own {key}")).into());
                }
            }
            files.push(file);
        }
        Ok(files)
    }

    fn shipped_file(&self, reference: &str) -> Option<&(&'static str, &'static str)> {
        self.shipped.iter().find(|(name, _)| *name == fold(reference) && !is_part(name))
    }

    fn open_parent(&self, extends: &Node) -> Result<Node> {
        let reference =
            extends.text().ok_or_else(|| extends.place.fault(format!("extends must name a {}", self.noun)))?;
        self.open_at(reference, &extends.place)
    }

    /// An error that has no line of its own is put at `place`.
    fn open_at(&self, reference: &str, place: &Place) -> Result<Node> {
        self.open(reference, &place.source.folder.clone().unwrap_or_default()).map_err(|error| match error {
            Error::Faults(_) => error,
            _ if place.line.is_none() => error,
            other => place.fault(other.to_string()).into(),
        })
    }

    fn open(&self, reference: &str, folder: &Path) -> Result<Node> {
        if let Some((name, text)) = self.shipped_file(reference) {
            return built_in(name, text);
        }
        let path = folder.join(reference);
        if !path.exists() && !reference.contains(['/', '\\', '.']) {
            let message = unknown(self.noun, reference, self.names());
            return Err(Error::Input(format!("{message} (or give the path of a TOML file)")));
        }
        read_file(&path).map_err(|error| match error {
            Error::Faults(faults) if path.extension().is_some_and(|ending| ending != "toml") => {
                Error::Input(format!("a {} is a TOML file, and this does not read as one: {}", self.noun, faults[0]))
            }
            other => other,
        })
    }
}

/// Whether a shipped file is only there to be included by another. Such a file is named by a path.
fn is_part(name: &str) -> bool {
    name.ends_with(".toml")
}

fn built_in(name: &str, text: &str) -> Result<Node> {
    Node::parse(text, &Place::start_of(format!("{name} (built in)")))
}

/// Whether a file is a copy of a shipped `text`, with any line ends.
pub(crate) fn is_copy_of(text: &str, path: &Path) -> bool {
    path.is_file() && read_text(path, MOST_FILE_BYTES).is_ok_and(|held| held.lines().eq(text.lines()))
}

/// Parses one TOML file as it stands.
pub(crate) fn read_file(path: &Path) -> Result<Node> {
    parse_file(&read_text(path, MOST_FILE_BYTES)?, path)
}

/// Parses `text` as the file at `path`, which need not be there.
pub(crate) fn parse_file(text: &str, path: &Path) -> Result<Node> {
    let folder = path.parent().map(PathBuf::from);
    let source = InputSource { name: path.display().to_string(), folder, bytes: text.len() as u64 };
    Node::parse(text, &Place::start_of_source(source))
}

/// What a file in `folder` writes after `extends` to name the file at `target`. Both must exist.
pub(crate) fn path_from(folder: &Path, target: &Path) -> Option<String> {
    let mut path = pathdiff::diff_paths(target.canonicalize().ok()?, folder.canonicalize().ok()?)?;
    // A bare name could be taken for a shipped one.
    if path.extension().is_none() {
        path = Path::new(".").join(path);
    }
    path.into_os_string().into_string().ok()
}

/// What a file without a `name` is called.
pub(crate) fn default_name(node: &Node) -> String {
    Path::new(&node.place.source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
