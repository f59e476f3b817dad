//! A page of the manual, checked against the shipped ruleset.

use std::sync::Arc;

use serde_json::Value;

use super::wording::{in_words, one_part_in, share, with_commas};
use crate::games::realm;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::shipped::RULESETS;

pub(super) struct Page {
    name: &'static str,
    text: String,
    pub(super) rules: Arc<PublicRules>,
    document: Value,
    faults: Vec<String>,
}

impl Page {
    pub(super) fn open(path: &'static str) -> Self {
        Self::with_text(path, &std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap())
    }

    pub(super) fn with_text(name: &'static str, text: &str) -> Self {
        let rules = realm::LISTING.check_rules(RULESETS.load("realm").unwrap()).unwrap();
        let document = rules.public_document();
        Self { name, text: text.into(), rules: Arc::clone(&rules.public), document, faults: Vec::new() }
    }

    /// The value at a path such as `units.Hydra.price`, as `--set` spells it.
    pub(super) fn value(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(&self.document, |value, key| match value {
            Value::Array(entries) => entries.iter().find(|entry| entry["name"] == key),
            _ => value.get(key),
        })
    }

    pub(super) fn number_or_zero(&self, path: &str) -> i64 {
        self.value(path).and_then(Value::as_i64).unwrap_or(0)
    }

    /// Those of a list's entries, or the list itself if it is one of names.
    pub(super) fn names(&self, list: &str) -> Vec<String> {
        let entries = self.value(list).and_then(Value::as_array).into_iter().flatten();
        entries.filter_map(|entry| entry.get("name").unwrap_or(entry).as_str()).map(String::from).collect()
    }

    /// Expects a phrase, whatever its letter case and line breaks. In it, `<path>` stands for the ruleset's
    /// [value](Self::value). `<path:words>` spells that out, `<path:share>` makes "a quarter" of 25, and
    /// `<path:part>` makes "a fifth" of 5.
    pub(super) fn says(&mut self, template: &str) {
        let phrase = self.filled_in(template);
        if !holds(&self.text, &phrase) {
            self.fault(format!("should say: {phrase}"));
        }
    }

    /// Expects these rows under a heading, in any order, and no row for anything else. They are templates too.
    pub(super) fn has_table(&mut self, heading: &str, rows: &[String]) {
        self.says(heading);
        rows.iter().for_each(|row| self.says(row));
        let first_cell = |row: &str| row.split('|').nth(1).map(String::from);
        let written = self.text.lines().skip_while(|&line| line != heading).skip(2).take_while(|line| !line.is_empty());
        let unknown = written.filter(|line| !rows.iter().any(|row| first_cell(row) == first_cell(line)));
        for fault in unknown.map(|line| format!("should drop: {line}")).collect::<Vec<_>>() {
            self.fault(fault);
        }
    }

    pub(super) fn fault(&mut self, fault: String) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    pub(super) fn faults(&self) -> &[String] {
        &self.faults
    }

    #[track_caller]
    pub(super) fn assert_agrees(&self) {
        assert!(self.faults.is_empty(), "{} disagrees with configs/. It\n{}\n", self.name, self.faults.join("\n"));
    }

    fn filled_in(&self, template: &str) -> String {
        let mut phrase = String::new();
        for (index, part) in template.split(['<', '>']).enumerate() {
            let (path, style) = part.split_once(':').unwrap_or((part, ""));
            phrase += &match self.value(path) {
                _ if index % 2 == 0 => part.into(),
                Some(value) => styled(value, style),
                None => format!("(the ruleset has no {path})"),
            };
        }
        phrase
    }
}

fn styled(value: &Value, style: &str) -> String {
    match (value, value.as_i64(), style) {
        (Value::Array(items), ..) => items.iter().map(|item| styled(item, style)).collect::<Vec<_>>().join(", "),
        (_, None, _) => value.as_str().unwrap_or_default().into(),
        (_, Some(number), "words") => in_words(number),
        (_, Some(percent), "share") => share(percent),
        (_, Some(parts), "part") => one_part_in(parts),
        (_, Some(number), _) => with_commas(number),
    }
}

/// A number at either end of the phrase must be whole, so that "day 5" is not found in "day 56".
fn holds(text: &str, phrase: &str) -> bool {
    let flowed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let text = flowed(text);
    let phrase = flowed(phrase);
    let is_digit = |c: char| c.is_ascii_digit();
    let separators = [',', '.'];
    text.match_indices(&phrase).any(|(start, _)| {
        let cuts_start = phrase.starts_with(is_digit) && text[..start].trim_end_matches(separators).ends_with(is_digit);
        let after = &text[start + phrase.len()..];
        let cuts_end = phrase.ends_with(is_digit) && after.trim_start_matches(separators).starts_with(is_digit);
        !cuts_start && !cuts_end
    })
}
