//! Writing a document as TOML in the layout that people use for these files.

use serde_json::Value;

use super::text::is_control;

/// A longer list of tables gets a line for each.
const MOST_TABLES_ON_A_LINE: usize = 9;

/// Plain values first, then `[tables]` and `[[lists]]`, with anything deeper on one line.
pub(crate) fn to_toml(document: &Value) -> String {
    let mut text = String::new();
    let is_section = |value: &Value| value.is_object() || value.get(0).is_some_and(Value::is_object);
    for (key, value) in entries(document).filter(|(_, value)| !is_section(value)) {
        text += &format!("{} = {}\n", key_text(key), inline(value));
    }
    for (key, value) in entries(document).filter(|(_, value)| is_section(value)) {
        let (heading, tables) = match value {
            Value::Array(tables) => (format!("[[{key}]]"), tables.as_slice()),
            table => (format!("[{key}]"), std::slice::from_ref(table)),
        };
        for table in tables {
            text += &format!("\n{heading}\n");
            for (key, value) in entries(table) {
                text += &format!("{} = {}\n", key_text(key), laid_out(value));
            }
        }
    }
    text
}

/// As [`inline`], but a text of several lines keeps them, and a long list of tables is spread out.
fn laid_out(value: &Value) -> String {
    match value {
        Value::String(rows)
            if rows.ends_with('\n') && !rows.contains(|c| c == '\'' || (c != '\n' && is_control(c))) =>
        {
            format!("'''\n{rows}'''")
        }
        Value::Array(items) if items.len() > MOST_TABLES_ON_A_LINE && items[0].is_object() => {
            format!("[\n{}]", items.iter().map(|item| format!("    {},\n", inline(item))).collect::<String>())
        }
        _ => inline(value),
    }
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
}

fn key_text(key: &str) -> String {
    let bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if bare { key.into() } else { inline(&key.into()) }
}

/// One value on one line.
pub(crate) fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(_) => {
            let pairs = entries(value).map(|(key, value)| format!("{} = {}", key_text(key), inline(value)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        // JSON's numbers, flags and strings are TOML's too, but for one character that it leaves bare.
        plain => plain.to_string().replace('\u{7f}', "\\u007F"),
    }
}
