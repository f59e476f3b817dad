//! A TOML tree in which every value knows the place it came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::text::quoted;
use crate::core::error::{Error, Fault, Result};

/// How deep tables and lists may nest. Trees are walked by recursion, so this keeps the stack from overflowing.
const MOST_DEPTH: usize = 100;
/// In a longer text only the first syntax error is reported, since millions of them would fill the memory.
const MOST_BYTES_TO_RECOVER: usize = 256 << 10;

/// A file or a flag that values come from.
#[derive(Debug)]
pub(crate) struct InputSource {
    pub(crate) name: String,
    /// Where paths inside it start from. Built-in files have no folder.
    pub(crate) folder: Option<PathBuf>,
    /// The length of its text, if it was read from a file.
    pub(super) bytes: u64,
}

/// Where a value was written. A command-line argument has no line.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) source: Arc<InputSource>,
    pub(crate) line: Option<usize>,
    /// In a spreadsheet, the row or the cell.
    pub(crate) in_sheet: Option<Arc<SheetPlace>>,
}

/// A row of a spreadsheet, or one cell of it.
#[derive(Debug)]
pub(crate) struct SheetPlace {
    /// From 1, as a spreadsheet numbers it.
    pub(crate) row: usize,
    /// From 0.
    pub(crate) column: Option<usize>,
    /// Such as `row 7, column E (gold)`.
    pub(crate) label: String,
}

impl Place {
    /// The first line of a text that is no file of its own.
    pub(crate) fn start_of(name: impl Into<String>) -> Self {
        Self::start_of_source(InputSource { name: name.into(), folder: None, bytes: 0 })
    }

    pub(super) fn start_of_source(source: InputSource) -> Self {
        Self { source: Arc::new(source), line: Some(1), in_sheet: None }
    }

    /// A command-line argument, whose paths start from the working folder.
    pub(crate) fn argument(name: String) -> Self {
        Self {
            source: Arc::new(InputSource { name, folder: Some(PathBuf::new()), bytes: 0 }),
            line: None,
            in_sheet: None,
        }
    }

    /// Whether it is in a file on disk or on the command line, and not in a built-in text.
    pub(crate) fn is_from_user(&self) -> bool {
        self.source.folder.is_some()
    }

    pub(crate) fn at_line(&self, line: usize) -> Self {
        Self { source: Arc::clone(&self.source), line: Some(line), in_sheet: None }
    }

    pub(crate) fn fault(&self, message: impl Into<String>) -> Fault {
        let message = match &self.in_sheet {
            Some(in_sheet) => format!("{}: {}", in_sheet.label, message.into()),
            None => message.into(),
        };
        Fault { source: self.source.name.clone(), line: self.line, message }
    }
}

pub(crate) type NodeTable = BTreeMap<String, Node>;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Integer(i128),
    Flag(bool),
    Text(String),
    List(Vec<Node>),
    Table(NodeTable),
    /// A fraction or a date, which no setting of muster's own takes, as it was written.
    Other(String),
    /// What is wrong with a spreadsheet's cell. It is reported when the tree is checked, with all other faults.
    Unreadable(String),
}

/// A TOML document, or one value in it, that remembers the line it came from.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) value: Value,
    pub(crate) place: Place,
}

/// Keys ignore letter case, and take a hyphen or a blank for an underscore.
pub(crate) fn fold_key(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_")
}

impl Node {
    /// Parses a document whose first line is at `start`.
    pub(crate) fn parse(text: &str, start: &Place) -> Result<Self> {
        let text = &lower_flags(text);
        let mut builder = NodeBuilder::new(text, start);
        let (table, errors) = match DeTable::parse(text) {
            Ok(table) => (table.into_inner(), Vec::new()),
            Err(first) if text.len() > MOST_BYTES_TO_RECOVER => (DeTable::new(), vec![first]),
            Err(_) => {
                let (table, errors) = DeTable::parse_recoverable(text);
                (table.into_inner(), errors)
            }
        };
        for error in errors {
            let offset = error.span().map_or(0, |span| span.start);
            let line = quoted(builder.line_around(offset));
            let hint =
                if line.contains('\u{a0}') { "; the line has a no-break space, so type a plain one" } else { "" };
            builder.faults.push(builder.place(offset).fault(format!("{} in {line}{hint}", error.message())));
        }
        let node = builder.node(DeValue::Table(table), 0);
        let mut faults = builder.faults;
        faults.sort_by_key(|fault| fault.line);
        faults.dedup_by_key(|fault| fault.line);
        if faults.is_empty() { Ok(node) } else { Err(Error::Faults(faults)) }
    }

    /// Parses one value. What is not TOML is taken as text, so that it needs no quotes.
    pub(crate) fn parse_value(text: &str, place: &Place) -> Self {
        if let Ok(value) = DeValue::parse(text) {
            return NodeBuilder::new(text, place).node(value.into_inner(), 0);
        }
        let value = match text.to_ascii_lowercase().as_str() {
            "true" => Value::Flag(true),
            "false" => Value::Flag(false),
            _ => Value::Text(text.into()),
        };
        Self { value, place: place.clone() }
    }

    /// Makes an entry that is only a text, such as `"flying"`, into the table that it is short for: `{ kind = "flying" }`.
    pub(crate) fn spell_out_kind(&mut self) {
        if let Value::Text(_) = self.value {
            self.value = Value::Table(NodeTable::from([("kind".into(), self.clone())]));
        }
    }

    pub(crate) fn empty_table(place: &Place) -> Self {
        Self { value: Value::Table(NodeTable::new()), place: place.clone() }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Table(table) => table.get(key),
            _ => None,
        }
    }

    /// The items of the list at `key`. There are none if it is no list.
    pub(crate) fn items(&self, key: &str) -> &[Node] {
        match self.get(key) {
            Some(Node { value: Value::List(items), .. }) => items,
            _ => &[],
        }
    }

    /// As [`Node::items`].
    pub(crate) fn items_mut(&mut self, key: &str) -> &mut [Node] {
        let Value::Table(table) = &mut self.value else { return &mut [] };
        match table.get_mut(key) {
            Some(Node { value: Value::List(items), .. }) => items,
            _ => &mut [],
        }
    }

    /// The items of a list of two.
    pub(crate) fn pair(&self) -> Option<&[Node; 2]> {
        match &self.value {
            Value::List(items) => items.as_array(),
            _ => None,
        }
    }

    pub(crate) fn take(&mut self, key: &str) -> Option<Node> {
        match &mut self.value {
            Value::Table(table) => table.remove(key),
            _ => None,
        }
    }

    pub(crate) fn is_integer(&self) -> bool {
        matches!(self.value, Value::Integer(_))
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// What an entry of a list is called: its `name`, its `kind`, or the text that it is.
    pub(super) fn entry_name(&self) -> Option<&str> {
        self.get("name").or(self.get("kind")).unwrap_or(self).text()
    }

    /// The tree as JSON, without some keys of its top table.
    pub(crate) fn to_json(&self, left_out: &[&str]) -> serde_json::Value {
        match &self.value {
            Value::Integer(number) => i64::try_from(*number).map_or_else(|_| number.to_string().into(), Into::into),
            Value::Flag(flag) => (*flag).into(),
            Value::Text(text) | Value::Other(text) | Value::Unreadable(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(|item| item.to_json(&[])).collect(),
            Value::Table(table) => {
                let kept = table.iter().filter(|(key, _)| !left_out.contains(&key.as_str()));
                kept.map(|(key, node)| (key.clone(), node.to_json(&[]))).collect()
            }
        }
    }

    /// As [`Node::to_json`], but a fraction is a number and not text. JSON has no number for `inf` or `nan`.
    pub(crate) fn to_json_with_fractions(&self) -> serde_json::Value {
        match &self.value {
            Value::Other(text) => match text.replace('_', "").parse::<f64>() {
                Ok(fraction) if fraction.is_finite() => fraction.into(),
                _ => text.as_str().into(),
            },
            Value::List(items) => items.iter().map(Self::to_json_with_fractions).collect(),
            Value::Table(table) => {
                table.iter().map(|(key, node)| (key.clone(), node.to_json_with_fractions())).collect()
            }
            _ => self.to_json(&[]),
        }
    }

    /// The value in a few words, for a message.
    pub(crate) fn described(&self) -> String {
        match &self.value {
            Value::Integer(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::Text(text) => format!("the text {}", quoted(text)),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
            Value::Other(text) => quoted(text).replace('"', ""),
            Value::Unreadable(reason) => format!("a faulty cell ({reason})"),
        }
    }
}

/// Puts values such as `True` and `FALSE` in lower case. They are not TOML, but can mean only one thing.
pub(crate) fn lower_flags(text: &str) -> String {
    let mut lowered = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let value = line.split('#').next().and_then(|line| line.split_once('=')).map(|(_, value)| value.trim());
        match value.filter(|value| ["true", "false"].iter().any(|flag| flag.eq_ignore_ascii_case(value))) {
            Some(flag) => lowered.push_str(&line.replace(flag, &flag.to_ascii_lowercase())),
            None => lowered.push_str(line),
        }
    }
    lowered
}

/// Turns the toml crate's tree into [`Node`]s, and byte offsets into lines.
struct NodeBuilder<'a> {
    text: &'a str,
    start: &'a Place,
    line_ends: Vec<usize>,
    faults: Vec<Fault>,
    depth: usize,
}

impl<'a> NodeBuilder<'a> {
    fn new(text: &'a str, start: &'a Place) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { text, start, line_ends, faults: Vec::new(), depth: 0 }
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset)
    }

    fn line_around(&self, offset: usize) -> &str {
        let index = self.line_index(offset);
        let from = index.checked_sub(1).map_or(0, |before| self.line_ends[before] + 1);
        self.text[from..self.line_ends.get(index).copied().unwrap_or(self.text.len())].trim()
    }

    fn place(&self, offset: usize) -> Place {
        let line = self.start.line.map(|first| first + self.line_index(offset));
        Place { source: Arc::clone(&self.start.source), line, in_sheet: None }
    }

    fn node(&mut self, value: DeValue<'_>, offset: usize) -> Node {
        self.depth += 1;
        let value = match value {
            _ if self.depth > MOST_DEPTH => {
                let message = format!("tables and lists nest more than {MOST_DEPTH} deep");
                self.faults.push(self.place(offset).fault(message));
                Value::Other("...".into())
            }
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| Value::Other(number.as_str().into()), Value::Integer),
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Float(number) => Value::Other(number.as_str().into()),
            DeValue::Datetime(date) => Value::Other(date.to_string()),
            DeValue::Array(items) => {
                let mut nodes = Vec::new();
                for item in items {
                    let offset = item.span().start;
                    nodes.push(self.node(item.into_inner(), offset));
                }
                Value::List(nodes)
            }
            DeValue::Table(entries) => Value::Table(self.table(entries)),
        };
        self.depth -= 1;
        Node { value, place: self.place(offset) }
    }

    fn table(&mut self, entries: DeTable<'_>) -> NodeTable {
        let mut table = NodeTable::new();
        let mut joined = BTreeSet::new();
        for (key, value) in entries {
            let mut node = self.node(value.into_inner(), key.span().start);
            let key = fold_key(key.get_ref());
            // `[[units]]` and `[[Units]]` are one list, in the order of the file.
            match (table.remove(&key).map(|earlier| earlier.value), &mut node.value) {
                (None, _) => {}
                (Some(Value::List(mut earlier)), Value::List(items))
                    if items.iter().all(|item| matches!(item.value, Value::Table(_))) =>
                {
                    earlier.append(items);
                    *items = earlier;
                    joined.insert(key.clone());
                }
                _ => self.faults.push(node.place.fault(format!("{} is given twice", quoted(&key)))),
            }
            table.insert(key, node);
        }
        for key in joined {
            if let Some(Node { value: Value::List(items), .. }) = table.get_mut(&key) {
                items.sort_by_key(|item| item.place.line);
            }
        }
        table
    }
}
