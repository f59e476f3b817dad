//! Turning a TOML tree into checked values, collecting every fault on the way.
//!
//! A getter that meets a fault records it and returns a stand-in, so reading goes on. The caller's
//! result is thrown away if there was any fault. What a caller then finds wrong with a stand-in is no fault of the
//! file's, and is left out.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::merge::{NEAR_MISS, is_removal};
use super::names::{fold, name_fault, nearest, unknown};
use super::node::{Node, Place, Value, fold_key};
use super::text::quoted;
use crate::core::error::{Error, Fault, Result};
use crate::core::prose::listed;

/// A key that no file can have. In a table that was made of a spreadsheet's row, it holds for each absent key the fault
/// to report if that key is required, with its place.
pub(crate) const IF_MISSING: &str = "If missing";

/// The keys of one table. A key that is faulty, missing or never asked for is reported by [`read`], with its line.
#[derive(Debug)]
pub struct Fields<'a> {
    node: &'a Node,
    /// What the table is, such as "unit Archer".
    what: String,
    faults: &'a RefCell<FaultLog>,
    /// How many faults the document had before this table.
    earlier_faults: usize,
    is_document: bool,
    /// The keys whose values have been refused.
    faulty: RefCell<Vec<String>>,
    /// The keys that have been asked for.
    known: Vec<&'static str>,
    /// The required keys that it lacks.
    missing: Vec<&'static str>,
    /// Whether the caller has taken on the keys that were not asked for.
    has_given_others: bool,
}

/// The faults of one document.
#[derive(Debug, Default)]
struct FaultLog {
    /// In a key or a value by itself: it is unknown, missing, of the wrong type or out of range.
    of_form: Vec<Fault>,
    /// Those that callers have found, mostly between values.
    of_sense: Vec<Fault>,
    /// Whether one of the document's lists of tables could not be read at all. Whatever names an entry then seems wrong.
    has_lost_list: bool,
}

impl FaultLog {
    fn count(&self) -> usize {
        self.of_form.len() + self.of_sense.len()
    }

    fn into_sorted(self) -> Vec<Fault> {
        let mut faults = self.of_form;
        if !self.has_lost_list {
            faults.extend(self.of_sense);
        }
        faults.sort();
        faults.dedup();
        faults
    }
}

/// Reads a document, which messages call `what`, and fails with all its faults in the order of their lines.
pub fn read<T>(node: &Node, what: &str, read: impl FnOnce(&mut Fields<'_>) -> T) -> Result<T> {
    let faults = RefCell::default();
    let value = Fields::visit(node, what.into(), &faults, |fields| {
        fields.is_document = true;
        read(fields)
    });
    let faults = faults.into_inner().into_sorted();
    if faults.is_empty() { Ok(value) } else { Err(Error::Faults(faults)) }
}

/// Reads some keys of a table early. Faults are ignored, since the table is to be read in full later.
pub(crate) fn peek<T>(node: &Node, read: impl FnOnce(&mut Fields<'_>) -> T) -> T {
    Fields::visit(node, String::new(), &RefCell::default(), read)
}

/// Refuses a file from a later version before its new keys are reported as faults.
pub(crate) fn check_format(node: &Node, newest: i128) -> Result<()> {
    let Some(format) = node.get("format") else { return Ok(()) };
    let message = match format.value {
        Value::Integer(number) if (1..=newest).contains(&number) => return Ok(()),
        Value::Integer(number) if number > newest => {
            format!("format {number} comes from a newer muster; this one reads up to {newest}, so upgrade it")
        }
        _ => format!("format must be {newest}, not {}", format.described()),
    };
    Err(format.place.fault(message).into())
}

impl<'a> Fields<'a> {
    fn visit<T>(
        node: &'a Node,
        what: String,
        faults: &'a RefCell<FaultLog>,
        read: impl FnOnce(&mut Fields<'a>) -> T,
    ) -> T {
        let earlier_faults = faults.borrow().count();
        let mut fields = Fields {
            node,
            what,
            faults,
            earlier_faults,
            is_document: false,
            faulty: RefCell::default(),
            known: Vec::new(),
            missing: Vec::new(),
            has_given_others: false,
        };
        let value = read(&mut fields);
        fields.finish();
        value
    }

    /// Reports the keys that nobody asked for, and the required ones that are missing.
    fn finish(mut self) {
        let Value::Table(table) = &self.node.value else {
            let found = self.node.described();
            return self.fault_of_form(&self.node.place, format!("{} must be a table, not {found}", self.what));
        };
        for (key, node) in self.other_entries() {
            if let Value::Unreadable(reason) = &node.value {
                self.fault_of_form(&node.place, reason.clone());
                continue;
            }
            let help = match nearest(key, self.known.iter().copied()) {
                Some(meant) => {
                    self.missing.retain(|&missing| missing != meant);
                    format!("did you mean {meant}?")
                }
                None => format!("its keys are {}", listed(self.known.iter().collect::<BTreeSet<_>>(), "and")),
            };
            self.fault_of_form(&node.place, format!("{} has no key {}; {help}", self.what, quoted(key)));
        }
        let mut unexplained = Vec::new();
        for &key in &self.missing {
            match table.get(IF_MISSING).and_then(|faults| faults.get(key)) {
                Some(Node { value: Value::Text(fault), place }) => self.fault_of_form(place, fault.clone()),
                _ => unexplained.push(key),
            }
        }
        if !unexplained.is_empty() {
            let mut message = format!("{} lacks {}", self.what, listed(unexplained, "and"));
            if let Some(name) = table.get(NEAR_MISS).and_then(Node::text) {
                message += &format!("; did you mean {name}?");
            }
            self.fault_of_form(&self.node.place, message);
        }
    }

    fn fault_of_form(&self, place: &Place, message: String) {
        self.faults.borrow_mut().of_form.push(place.fault(message));
    }

    fn refuse_value(&self, key: &str, node: &Node, message: String) {
        self.faulty.borrow_mut().push(key.into());
        self.fault_of_form(&node.place, message);
    }

    /// Records that the value of `key` is of no use at all, as a getter does.
    pub(crate) fn refuse(&self, key: &str, message: String) {
        self.refuse_value(key, self.node.get(key).unwrap_or(self.node), message);
    }

    pub(crate) fn fault_at(&self, place: &Place, message: impl Into<String>) {
        self.faults.borrow_mut().of_sense.push(place.fault(message));
    }

    /// Records a fault at `key`, or at the table if it lacks the key. It is left out if a getter has found that key
    /// missing or faulty.
    pub fn fault(&self, key: &str, message: impl Into<String>) {
        if self.are_sound(&[key]) {
            self.fault_at(self.place(key), message);
        }
    }

    /// Whether the getters have returned the table's own values for these keys, and no stand-ins.
    pub(crate) fn are_sound(&self, keys: &[&str]) -> bool {
        let faulty = self.faulty.borrow();
        let is_sound = |key: &&str| !self.missing.contains(key) && !faulty.iter().any(|faulty| faulty == key);
        matches!(self.node.value, Value::Table(_)) && keys.iter().all(is_sound)
    }

    /// Whether nothing that has been read of this table, or of those within it, had a fault.
    pub(crate) fn is_sound(&self) -> bool {
        self.faults.borrow().count() == self.earlier_faults && self.missing.is_empty()
    }

    pub(crate) fn place(&self, key: &str) -> &'a Place {
        &self.node.get(key).unwrap_or(self.node).place
    }

    pub(crate) fn node(&self) -> &'a Node {
        self.node
    }

    /// Whether an optional key is given. This does not count as reading it.
    pub(crate) fn has(&self, key: &str) -> bool {
        self.node.get(key).is_some_and(|node| !matches!(node.value, Value::Flag(false)))
    }

    /// The entries that have not been asked for, which are then the caller's to check. They are given only once.
    pub(crate) fn other_entries(&mut self) -> Vec<(&'a str, &'a Node)> {
        let Value::Table(table) = &self.node.value else { return Vec::new() };
        if std::mem::replace(&mut self.has_given_others, true) {
            return Vec::new();
        }
        let entries = table.iter().map(|(key, node)| (key.as_str(), node));
        entries.filter(|(key, _)| ![NEAR_MISS, IF_MISSING].contains(key) && !self.known.contains(key)).collect()
    }

    /// Lets these keys pass unread.
    pub(crate) fn ignore_keys(&mut self, keys: &[&'static str]) {
        self.known.extend(keys);
    }

    /// Skips keys that would apply only if `selector` were one of `choices`.
    ///
    /// They are harmless where they are left over from an inherited choice. They are reported where the user plainly
    /// expects them to work: on the command line, or in a file that leaves the choice to a built-in one.
    pub(crate) fn not_applicable(&mut self, keys: &[&'static str], selector: &str, choices: &[&str]) {
        self.ignore_keys(keys);
        let user_chose = self.node.get(selector).is_some_and(|chosen| chosen.place.is_from_user());
        for &key in keys {
            let Some(node) = self.node.get(key) else { continue };
            let is_argument = node.place.line.is_none();
            if is_argument || (node.place.is_from_user() && !user_chose) {
                let choices = listed(choices.iter().map(|choice| quoted(choice)), "or");
                self.fault_at(&node.place, format!("{key} has no effect without {selector} = {choices}"));
            }
        }
    }

    /// An optional key. `false` stands for its absence, so that a file can unset what it inherits.
    pub(crate) fn optional(&mut self, key: &'static str) -> Option<&'a Node> {
        self.known.push(key);
        self.node.get(key).filter(|node| !matches!(node.value, Value::Flag(false)))
    }

    pub(crate) fn required(&mut self, key: &'static str) -> Option<&'a Node> {
        self.known.push(key);
        let node = self.node.get(key);
        if node.is_none() {
            self.missing.push(key);
        }
        node
    }

    /// For a key that is read as an optional one, but is needed here.
    pub(crate) fn require_value(&mut self, key: &'static str) {
        if self.required(key).is_some() && !self.has(key) {
            self.refuse(key, format!("{key} of {} is needed here, so it cannot be false", self.what));
        }
    }

    /// Records that a value is not what was `wanted`, and returns `None`.
    fn wrong<T>(&self, key: &str, node: &Node, wanted: &str) -> Option<T> {
        let message = match &node.value {
            Value::Unreadable(reason) => format!("{key} of {}: {reason}", self.what),
            _ => format!("{key} of {} must be {wanted}, not {}", self.what, node.described()),
        };
        self.refuse_value(key, node, message);
        None
    }

    pub(crate) fn as_number<N: Number>(&self, key: &str, node: &Node, range: RangeInclusive<N>) -> Option<N> {
        let number = match node.value {
            Value::Integer(number) => N::try_from(number).ok().filter(|number| range.contains(number)),
            _ => None,
        };
        number.or_else(|| self.wrong(key, node, &format!("a whole number from {} to {}", range.start(), range.end())))
    }

    pub(crate) fn as_text(&self, key: &str, node: &'a Node) -> Option<&'a str> {
        node.text().or_else(|| self.wrong(key, node, "text in quotes"))
    }

    pub(crate) fn as_name(&self, key: &str, node: &'a Node) -> Option<&'a str> {
        let name = self.as_text(key, node)?;
        match name_fault(name) {
            Some(fault) => {
                self.refuse_value(key, node, fault);
                None
            }
            None => Some(name.trim()),
        }
    }

    fn as_flag(&self, key: &str, node: &Node) -> Option<bool> {
        match node.value {
            Value::Flag(flag) => Some(flag),
            _ => self.wrong(key, node, "true or false"),
        }
    }

    /// One of a fixed set of words.
    pub(crate) fn as_choice(&self, key: &str, node: &'a Node, choices: &[&'static str]) -> Option<&'static str> {
        let word = self.as_text(key, node)?;
        let plain = |word: &str| fold(&fold_key(word)).replace('_', "");
        let choice = choices.iter().copied().find(|choice| plain(choice) == plain(word));
        if choice.is_none() {
            self.refuse_value(key, node, unknown(key, word, choices.iter().copied()));
        }
        choice
    }

    /// A required number, or `None` if it is missing or faulty.
    pub(crate) fn sound_number<N: Number>(&mut self, key: &'static str, range: RangeInclusive<N>) -> Option<N> {
        let node = self.required(key)?;
        self.as_number(key, node, range)
    }

    /// A required whole number. A faulty one is reported, and the start of `range` stands in for it.
    pub fn number<N: Number>(&mut self, key: &'static str, range: RangeInclusive<N>) -> N {
        let least = *range.start();
        self.sound_number(key, range).unwrap_or(least)
    }

    /// A whole number, if it is given and within `range`.
    pub fn optional_number<N: Number>(&mut self, key: &'static str, range: RangeInclusive<N>) -> Option<N> {
        let node = self.optional(key)?;
        self.as_number(key, node, range)
    }

    /// `true` or `false`, if it is given.
    pub fn optional_flag(&mut self, key: &'static str) -> Option<bool> {
        self.known.push(key);
        self.as_flag(key, self.node.get(key)?)
    }

    pub(crate) fn name(&mut self, key: &'static str) -> Option<&'a str> {
        let node = self.required(key)?;
        self.as_name(key, node)
    }

    pub(crate) fn optional_name(&mut self, key: &'static str) -> Option<&'a str> {
        let node = self.optional(key)?;
        self.as_name(key, node)
    }

    /// A text, if it is given.
    pub fn optional_text(&mut self, key: &'static str) -> Option<&'a str> {
        let node = self.optional(key)?;
        self.as_text(key, node)
    }

    pub(crate) fn choice(&mut self, key: &'static str, choices: &[&'static str]) -> Option<&'static str> {
        let node = self.required(key)?;
        self.as_choice(key, node, choices)
    }

    pub(crate) fn optional_choice(&mut self, key: &'static str, choices: &[&'static str]) -> Option<&'static str> {
        let node = self.optional(key)?;
        self.as_choice(key, node, choices)
    }

    /// A list that is empty unless given.
    pub(crate) fn list(&mut self, key: &'static str, most: usize) -> &'a [Node] {
        let items = self.optional(key).and_then(|node| match &node.value {
            Value::List(items) if items.len() <= most => Some(items.as_slice()),
            Value::Table(_) => self.wrong(key, node, &format!("a list, such as [[{key}]] entries")),
            Value::List(items) => {
                self.refuse_value(key, node, format!("{} has {} {key}; the limit is {most}", self.what, items.len()));
                None
            }
            _ => self.wrong(key, node, "a list"),
        });
        items.unwrap_or_default()
    }

    /// A list of up to `most` whole numbers, which is empty unless given. A faulty one is reported and left out.
    pub fn numbers<N: Number>(&mut self, key: &'static str, most: usize, range: RangeInclusive<N>) -> Vec<N> {
        self.list(key, most).iter().filter_map(|node| self.as_number(key, node, range.clone())).collect()
    }

    /// A list of up to `most` texts, which is empty unless given. A faulty one is reported and left out.
    pub fn texts(&mut self, key: &'static str, most: usize) -> Vec<&'a str> {
        self.list(key, most).iter().filter_map(|node| self.as_text(key, node)).collect()
    }

    /// A list of names, each with its place.
    pub(crate) fn names(&mut self, key: &'static str, most: usize) -> Vec<(&'a str, &'a Place)> {
        let items = self.list(key, most).iter();
        items.filter_map(|node| Some((self.as_name(key, node)?, &node.place))).collect()
    }

    /// A required table, which `read` reads. `None` means that it is missing, which is reported.
    pub fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Fields<'a>) -> T) -> Option<T> {
        let node = self.required(key)?;
        Some(Fields::visit(node, format!("[{key}]"), self.faults, read))
    }

    /// A table, if it is given, which `read` reads.
    pub fn optional_table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Fields<'a>) -> T) -> Option<T> {
        let node = self.optional(key)?;
        Some(Fields::visit(node, format!("[{key}]"), self.faults, read))
    }

    /// Reads each table of a list of up to `most`, which is empty unless given.
    /// Messages call one by `noun` and its name.
    pub fn tables<T>(
        &mut self,
        key: &'static str,
        noun: &str,
        most: usize,
        mut read: impl FnMut(&mut Fields<'a>) -> T,
    ) -> Vec<T> {
        let mut values = Vec::new();
        let nodes = self.list(key, most);
        if self.is_document && !self.are_sound(&[key]) {
            self.faults.borrow_mut().has_lost_list = true;
        }
        for node in nodes {
            let what = match node.entry_name() {
                Some(name) => format!("{noun} {}", quoted(name)),
                None => format!("this {noun}"),
            };
            if is_removal(node) {
                self.fault_of_form(&node.place, format!("cannot remove {what}: no such {noun} is inherited"));
            } else {
                values.push(Fields::visit(node, what, self.faults, &mut read));
            }
        }
        values
    }
}

/// An integer type that a setting can have.
pub trait Number: Copy + PartialOrd + std::fmt::Display + TryFrom<i128> {}
impl<N: Copy + PartialOrd + std::fmt::Display + TryFrom<i128>> Number for N {}
