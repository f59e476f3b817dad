//! Finding a TOML file by shipped name or by path, and merging it onto what it `extends`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fields::check_format;
use super::names::{NameIndex, fold, nearest, unknown};
use super::node::{Node, Place, Source, Value};
use super::text::{MEGABYTE, read_text};
use crate::core::error::{Error, Result};

/// For a file, and also for a file together with all that it extends and includes.
pub(crate) const MOST_FILE_BYTES: u64 = 4 * MEGABYTE;
const MOST_ANCESTORS: usize = 16;
/// A key that no file can have. It holds the inherited name that a new entry may have meant.
pub(crate) const NEAR_MISS: &str = "Near miss";

/// One kind of file, and those of that kind that are built into the program.
pub(crate) struct Catalog {
    pub(crate) noun: &'static str,
    pub(crate) newest_format: i128,
    pub(crate) shipped: &'static [(&'static str, &'static str)],
}

/// A file as it was written, and what it comes to with all that it extends.
pub(crate) struct Original {
    pub(crate) text: String,
    pub(crate) folder: PathBuf,
    pub(crate) node: Node,
    /// The names or paths of all that it extends.
    pub(crate) ancestors: Vec<String>,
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

    pub(crate) fn original(&self, reference: &str) -> Result<Original> {
        let (node, path) = (self.load(reference)?, Path::new(reference));
        let text = match self.text_of(reference) {
            Some((_, text)) => (*text).into(),
            None => read_text(path, MOST_FILE_BYTES)?,
        };
        let (mut ancestors, mut child) = (Vec::new(), self.open(reference, Path::new(""))?);
        while let Some(extends) = child.take("extends") {
            child = self.open_parent(&extends)?;
            ancestors.push(child.place.source.name.clone());
        }
        Ok(Original { ancestors, text, folder: path.parent().map(PathBuf::from).unwrap_or_default(), node })
    }

    /// As [`Catalog::load`], for a reference that stands at `place`, from whose folder a path starts.
    pub(crate) fn load_at(&self, reference: &str, place: &Place) -> Result<Node> {
        self.resolve(self.open_at(reference, place)?)
    }

    /// Merges a parsed file onto its ancestors.
    pub(crate) fn resolve(&self, mut node: Node) -> Result<Node> {
        let (mut layers, mut ancestors, mut bytes) = (Vec::new(), 0, 0);
        loop {
            weigh(&node, &mut bytes)?;
            check_format(&node, self.newest_format)?;
            node.take("format");
            let (extends, parts) = (node.take("extends"), self.parts_of(&mut node, &mut bytes)?);
            layers.push(node);
            layers.extend(parts.into_iter().rev());
            let Some(extends) = extends else { break };
            ancestors += 1;
            if ancestors > MOST_ANCESTORS {
                let message = format!("extends goes in a circle, or through more than {MOST_ANCESTORS} files");
                return Err(extends.place.fault(message).into());
            }
            node = self.open_parent(&extends)?;
            node.take("name");
        }
        let mut whole = Node::empty_table(&layers[0].place);
        layers.into_iter().rev().for_each(|layer| merge(&mut whole, layer));
        Ok(whole)
    }

    /// The files that one `include`s, which lie between it and what it extends.
    fn parts_of(&self, node: &mut Node, bytes: &mut u64) -> Result<Vec<Node>> {
        let Some(include) = node.take("include") else { return Ok(Vec::new()) };
        let misuse =
            || include.place.fault(format!("include is a list of up to {MOST_ANCESTORS} paths, each in quotes"));
        let open = |entry: &Node| {
            let path = entry.text().ok_or_else(misuse)?;
            let mut part = match (&entry.place.source.folder, self.shipped.iter().find(|(name, _)| *name == path)) {
                (None, Some((name, text))) => built_in(name, text),
                _ => self.open_at(path, &entry.place),
            }?;
            weigh(&part, bytes)?;
            check_format(&part, self.newest_format)?;
            part.take("format");
            match ["extends", "include", "name"].into_iter().find_map(|key| Some((key, part.get(key)?))) {
                Some((key, own)) => Err(own.place.fault(format!("an included file cannot have its own {key}")).into()),
                None => Ok(part),
            }
        };
        match &include.value {
            Value::List(paths) if paths.len() <= MOST_ANCESTORS => paths.iter().map(open).collect(),
            _ => Err(misuse().into()),
        }
    }

    fn text_of(&self, reference: &str) -> Option<&(&'static str, &'static str)> {
        self.shipped.iter().find(|(name, _)| *name == fold(reference) && !is_part(name))
    }

    fn open_parent(&self, extends: &Node) -> Result<Node> {
        let reference =
            extends.text().ok_or_else(|| extends.place.fault(format!("extends must name a {}", self.noun)))?;
        self.open_at(reference, &extends.place)
    }

    fn open_at(&self, reference: &str, place: &Place) -> Result<Node> {
        self.open(reference, &place.source.folder.clone().unwrap_or_default()).map_err(|error| match error {
            Error::Faults(_) => error,
            _ if place.line.is_none() => error,
            other => place.fault(other.to_string()).into(),
        })
    }

    fn open(&self, reference: &str, folder: &Path) -> Result<Node> {
        if let Some((name, text)) = self.text_of(reference) {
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

/// Adds a file to the `bytes` that were read for one whole.
fn weigh(file: &Node, bytes: &mut u64) -> Result<()> {
    *bytes += file.place.source.bytes;
    if *bytes > MOST_FILE_BYTES {
        let limit = MOST_FILE_BYTES / MEGABYTE;
        let message =
            format!("with this one, the files that extend and include each other are over the limit of {limit} MB");
        return Err(file.place.fault(message).into());
    }
    Ok(())
}

/// A shipped file that only another shipped file includes goes by its path.
fn is_part(name: &str) -> bool {
    name.contains('/')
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
    let (text, folder) = (read_text(path, MOST_FILE_BYTES)?, path.parent().map(PathBuf::from));
    let source = Source { name: path.display().to_string(), folder, bytes: text.len() as u64 };
    Node::parse(&text, &Place { source: Arc::new(source), line: Some(1) })
}

/// What a file without a `name` is called.
pub(crate) fn default_name(node: &Node) -> String {
    Path::new(&node.place.source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn entry_name(entry: &Node) -> Option<&str> {
    entry.get("name")?.text()
}

/// Tables merge by key and lists of named tables by name. Anything else is replaced.
pub(crate) fn merge(base: &mut Node, child: Node) {
    match (&mut base.value, child.value) {
        (Value::Table(table), Value::Table(changes)) => {
            for (key, change) in changes {
                match table.get_mut(&key) {
                    Some(inherited) => merge(inherited, change),
                    None => drop(table.insert(key, change)),
                }
            }
        }
        (Value::List(entries), Value::List(changes))
            if !entries.is_empty() && entries.iter().all(|entry| entry_name(entry).is_some()) =>
        {
            merge_by_name(entries, changes);
        }
        (_, value) => base.value = value,
    }
    base.place = child.place;
}

fn merge_by_name(entries: &mut Vec<Node>, changes: Vec<Node>) {
    let mut index = NameIndex::default();
    for (position, entry) in entries.iter().enumerate() {
        index.insert(entry_name(entry).unwrap_or_default(), position);
    }
    let mut merged = vec![false; entries.len()];
    let mut removed = merged.clone();
    for mut change in changes {
        // A second entry of one name, and a removal of nothing, stay for validation to report.
        match entry_name(&change).and_then(|name| index.find(name)).filter(|&position| !merged[position]) {
            Some(position) => {
                merged[position] = true;
                removed[position] = is_removal(&change);
                change.take("name");
                merge(&mut entries[position], change);
            }
            None => {
                // Only a few are looked into, since each takes a look at every name.
                let inherited = entries[..merged.len()].iter().filter_map(entry_name);
                let meant = entry_name(&change)
                    .filter(|_| entries.len() < merged.len() + 32)
                    .and_then(|name| nearest(name, inherited));
                if let (Some(meant), Value::Table(table)) = (meant, &mut change.value) {
                    table.insert(
                        NEAR_MISS.into(),
                        Node { value: Value::Text(meant.into()), place: change.place.clone() },
                    );
                }
                entries.push(change);
            }
        }
    }
    let mut removed = removed.into_iter();
    entries.retain(|_| removed.next() != Some(true));
}

/// Whether an entry of a list says `remove = true`.
pub(crate) fn is_removal(entry: &Node) -> bool {
    matches!(entry.get("remove"), Some(Node { value: Value::Flag(true), .. }))
}
