//! A bot as the command line names it: `BOT`, or `BOT:key=value:key=value` to change its settings.

use crate::core::input::catalog::Catalog;

pub(crate) struct BotReference<'a> {
    pub(crate) name_or_path: &'a str,
    /// Each as `key=value`.
    pub(crate) overrides: Vec<&'a str>,
}

impl<'a> BotReference<'a> {
    pub(crate) fn parse(reference: &'a str) -> Self {
        let mut rest = reference.trim();
        let mut overrides = Vec::new();
        while let Some((before, last_override)) = split_last_override(rest) {
            overrides.push(last_override);
            rest = before;
        }
        overrides.reverse();
        Self { name_or_path: rest, overrides }
    }

    /// A spelling that works from any folder: the name of a shipped bot, or else an absolute path.
    pub(crate) fn absolute(&self, shipped: &Catalog) -> String {
        let name_or_path = match std::path::absolute(self.name_or_path) {
            Ok(path) if !shipped.has(self.name_or_path) => path.display().to_string(),
            _ => self.name_or_path.to_owned(),
        };
        name_or_path + &override_suffix(&self.overrides)
    }
}

/// The overrides as they follow a bot's name, each after a colon.
pub(crate) fn override_suffix(overrides: &[impl AsRef<str>]) -> String {
    overrides.iter().map(|change| format!(":{}", change.as_ref())).collect()
}

/// Only a colon before `key=` divides, so that paths and values may hold colons.
fn split_last_override(reference: &str) -> Option<(&str, &str)> {
    let starts_with_key =
        |text: &str| text.find(['=', ':', '/', '\\']).is_some_and(|end| end > 0 && text[end..].starts_with('='));
    let mut splits = reference.rmatch_indices(':').map(|(colon, _)| (&reference[..colon], &reference[colon + 1..]));
    splits.find(|(_, after)| starts_with_key(after))
}

/// Splits a list of bots at the commas that are outside brackets and quotes, where an override may have its own.
pub(crate) fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut in_quotes = false;
    let divides = move |c: char| {
        match c {
            '"' => in_quotes = !in_quotes,
            '[' | '{' if !in_quotes => depth += 1,
            ']' | '}' if !in_quotes => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !in_quotes
    };
    list.split(divides).map(str::trim).filter(|bot| !bot.is_empty())
}
