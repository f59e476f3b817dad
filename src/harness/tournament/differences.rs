//! Where two documents differ.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::core::input::text::listed;
use crate::core::input::toml_out::inline;

/// The places of the `names` that are among the `others`, and of those that are not.
fn shared_with(names: &[String], others: &[String]) -> (Vec<usize>, Vec<usize>) {
    let others: BTreeSet<&String> = others.iter().collect();
    (0..names.len()).partition(|&place| others.contains(&names[place]))
}

/// Where two documents differ, as "units.Archer.price was 50, and is 55".
pub(crate) fn differences(old: &Value, new: &Value, ignored: &[&str]) -> Vec<String> {
    fn compare(path: &str, old: &Value, new: &Value, ignored: &[&str], found: &mut Vec<String>) {
        let name =
            |entry: &Value| ["label", "name", "kind"].iter().find_map(|key| entry[key].as_str().map(String::from));
        let names = |entries: &[Value]| entries.iter().map(name).collect::<Option<Vec<_>>>();
        let within = |key: &str| if path.is_empty() { key.into() } else { format!("{path}.{key}") };
        let shown = |value: &Value| if value.is_null() { "not set".into() } else { inline(value) };
        match (old, new) {
            (Value::Object(before), Value::Object(after)) => {
                let keys = before.keys().chain(after.keys().filter(|key| !before.contains_key(*key)));
                keys.filter(|key| !ignored.contains(&key.as_str()))
                    .for_each(|key| compare(&within(key), &old[key], &new[key], ignored, found));
            }
            (Value::Array(before), Value::Array(after))
                if let (Some(old_names), Some(new_names)) = (names(before), names(after)) =>
            {
                let (kept, lost) = shared_with(&old_names, &new_names);
                let (still_there, gained) = shared_with(&new_names, &old_names);
                let mut pairs = kept.iter().zip(&still_there);
                if kept.len() != still_there.len() || pairs.any(|(&was, &is)| old_names[was] != new_names[is]) {
                    return compare(path, &old_names.into(), &new_names.into(), ignored, found);
                }
                for (verb, names, places) in [("lost", &old_names, lost), ("gained", &new_names, gained)] {
                    let changed = listed(places.iter().map(|&place| &names[place]), "and");
                    found.extend((!places.is_empty()).then(|| format!("{path} {verb} {changed}")));
                }
                for (&was, &is) in kept.iter().zip(&still_there) {
                    compare(&within(&old_names[was]), &before[was], &after[is], ignored, found);
                }
            }
            _ if old != new => found.push(format!("{path} was {}, and is {}", shown(old), shown(new))),
            _ => {}
        }
    }
    let mut found = Vec::new();
    compare("", old, new, ignored, &mut found);
    found
}
