//! Bots from TOML files, shipped or the user's own.

use std::path::Path;
use std::sync::Arc;

use super::external::{self, MOST_TIMEOUT_MS, ProcessOptions};
use super::{Entrant, Handicap};
use crate::core::error::{Error, Result};
use crate::core::game::Game;
use crate::core::input::catalog::{Catalog, default_name};
use crate::core::input::fields::{self, Fields};
use crate::core::input::node::{Node, Place};
use crate::core::input::text::quoted;
use crate::core::input::{catalog, overrides};
use crate::core::output::warn;
use crate::harness::Contest;

/// The newest `format` of a bot's file.
pub(crate) const BOT_FORMAT: i128 = 1;

/// Reads the tables of a built-in bot's file, and makes the entrant of this name.
pub(crate) type ReadBuiltIn<G> = fn(&mut Fields<'_>, &Arc<<G as Game>::Rules>, String) -> Entrant<G>;

/// How one game finds and reads bots' files.
pub(crate) struct BotReader<G: Game> {
    pub(crate) catalog: &'static Catalog,
    /// `None` for a game whose files can only name a program.
    pub(crate) built_in: Option<BuiltInBots<G>>,
}

/// A game's own bots. One file may describe a bot for several games, each of which reads only its tables.
pub(crate) struct BuiltInBots<G: Game> {
    pub(crate) read: ReadBuiltIn<G>,
    pub(crate) own_tables: &'static [&'static str],
    /// The tables that only other games read.
    pub(crate) other_tables: Vec<&'static str>,
}

impl<G: Game> BuiltInBots<G> {
    /// Whether a file describes one of them, and not a program.
    fn include(&self, file: &Node) -> bool {
        let mut tables = self.own_tables.iter().chain(&self.other_tables);
        file.get("command").is_none() && tables.any(|table| file.get(table).is_some())
    }
}

/// A bot as the command line names it: `BOT`, or `BOT:key=value:key=value` to change its settings.
pub(crate) struct BotReference<'a> {
    source: &'a str,
    overrides: Vec<&'a str>,
}

impl<'a> BotReference<'a> {
    pub(crate) fn parse(reference: &'a str) -> Self {
        // Only a colon before `key=` divides, so that paths and values may hold colons.
        let starts_override =
            |rest: &str| rest.find(['=', ':', '/', '\\']).is_some_and(|end| end > 0 && rest[end..].starts_with('='));
        let (mut source, mut overrides) = (reference.trim(), Vec::new());
        while let Some((colon, _)) =
            source.rmatch_indices(':').find(|&(colon, _)| starts_override(&source[colon + 1..]))
        {
            overrides.push(&source[colon + 1..]);
            source = &source[..colon];
        }
        overrides.reverse();
        Self { source, overrides }
    }

    /// A spelling that works from any folder.
    pub(crate) fn lasting(&self, catalog: &Catalog) -> String {
        let path = std::path::absolute(self.source).ok().filter(|_| !catalog.has(self.source));
        let source = path.map_or(self.source.into(), |path| path.display().to_string());
        [&[source.as_str()], &self.overrides[..]].concat().join(":")
    }
}

/// Splits at the commas that are outside brackets and quotes, where an override may have its own.
pub(crate) fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    let divides = move |c: char| {
        quoted ^= c == '"';
        depth += i32::from(!quoted && "[{".contains(c)) - i32::from(!quoted && "]}".contains(c));
        c == ',' && depth == 0 && !quoted
    };
    list.split(divides).map(str::trim).filter(|bot| !bot.is_empty())
}

/// A bot that is yet to be loaded.
pub(crate) struct BotSource {
    origin: Origin,
    pub(crate) overrides: Vec<String>,
}

enum Origin {
    /// A shipped name or a path, and where that was written.
    Named(String, Place),
    /// An entry of a run's manifest.
    Recorded(Node),
}

impl BotSource {
    pub(crate) fn named(reference: &str, place: &Place) -> Self {
        let BotReference { source, overrides } = BotReference::parse(reference);
        Self {
            origin: Origin::Named(source.into(), place.clone()),
            overrides: overrides.into_iter().map(String::from).collect(),
        }
    }

    pub(crate) fn recorded(entry: &Node) -> Self {
        Self { origin: Origin::Recorded(entry.clone()), overrides: Vec::new() }
    }

    pub(crate) fn load<G: Contest>(
        &self,
        reader: &BotReader<G>,
        rules: &Arc<G::Rules>,
        options: ProcessOptions,
    ) -> Result<Entrant<G>> {
        let (source, place) = match &self.origin {
            Origin::Named(source, place) => (source, place),
            Origin::Recorded(entry) => return self.load_recorded(entry, reader, rules, options),
        };
        let mut node = reader
            .catalog
            .load_at(source, place)
            .map_err(|error| mistaken(reader.catalog, source, place).unwrap_or(error))?;
        overrides::apply_all(&mut node, &format!("{source}:"), &self.overrides)?;
        let mut entrant = reader.read(&node, rules, options)?;
        entrant.variant = self.overrides.iter().map(|change| format!(":{change}")).collect();
        let path = place.source.folder.clone().unwrap_or_default().join(source);
        entrant.file = entrant.program.is_some().then(|| format!("{}{}", path.display(), entrant.variant));
        Ok(entrant)
    }

    /// A built-in bot is all in its entry. An external one is loaded from its file, with the run's time limit.
    fn load_recorded<G: Contest>(
        &self,
        entry: &Node,
        reader: &BotReader<G>,
        rules: &Arc<G::Rules>,
        options: ProcessOptions,
    ) -> Result<Entrant<G>> {
        let mut entry = entry.clone();
        let label = entry.take("label").and_then(|label| label.text().map(String::from));
        let settings =
            entry.take("settings").ok_or(entry.place.fault("this bot was made in code; run its program again"))?;
        let mut entrant = match entry.get("file").and_then(Node::text) {
            Some(reference) => {
                let recorded = settings.to_json(&[]);
                let timeout_ms =
                    options.timeout_ms.or(recorded["timeout_ms"].as_u64().map(|limit| limit.clamp(1, MOST_TIMEOUT_MS)));
                let fresh_process = options.fresh_process.or(recorded["fresh_process"].as_bool());
                let mut source = Self::named(reference, &Place::argument("the run's bot".into()));
                source.overrides.extend_from_slice(&self.overrides);
                let entrant: Entrant<G> = source.load(reader, rules, ProcessOptions { timeout_ms, fresh_process })?;
                if entrant.settings["files"] != recorded["files"] {
                    warn(&format!("the files of {} have changed since the run was recorded", entrant.name));
                }
                entrant
            }
            None => {
                catalog::merge(&mut entry, settings);
                overrides::apply_all(&mut entry, "--", &self.overrides)?;
                reader.read(&entry, rules, options)?
            }
        };
        entrant.label = label;
        Ok(entrant)
    }
}

/// The error for a bot's program, or the bare name of its file, where the path of that file belongs.
fn mistaken(catalog: &Catalog, source: &str, place: &Place) -> Option<Error> {
    let (folder, path) = (place.source.folder.clone().unwrap_or_default(), Path::new(source));
    let is_script = external::is_script(source);
    if !is_script && (catalog.has(source) || folder.join(path).exists()) {
        return None;
    }
    let file = path.with_extension("toml");
    let meant = [file.clone(), Path::new("bots").join(&file)].into_iter().find(|file| folder.join(file).is_file());
    let fault = if is_script {
        format!("{} is a program, and a bot is a TOML file that says how to run one", quoted(source))
    } else {
        format!("there is no bot {}", quoted(source))
    };
    let message = match meant {
        Some(meant) => format!("{fault}; did you mean {}?", meant.display()),
        None if is_script => {
            format!("{fault}; write {} with a line such as command = [\"python3\", \"bot.py\"]", file.display())
        }
        None => return None,
    };
    Some(if place.line.is_some() { place.fault(message).into() } else { Error::Input(message) })
}

impl<G: Contest> Entrant<G> {
    /// Loads a TOML file whose `command` runs a bot as a program of its own, with the caller's rights.
    /// `bot.toml:timeout_ms=50` overrides a setting, as on the command line.
    ///
    /// Its processes end when the entrant and its clones are dropped.
    pub fn external(path: &str, rules: &Arc<G::Rules>) -> Result<Self> {
        const FILES_ONLY: Catalog = Catalog { noun: "bot", newest_format: BOT_FORMAT, shipped: &[] };
        BotReader { catalog: &FILES_ONLY, built_in: None }.load(path, rules, ProcessOptions::default())
    }
}

impl<G: Contest> BotReader<G> {
    /// Loads a shipped name or a path, as the command line gives it.
    pub(crate) fn load(&self, reference: &str, rules: &Arc<G::Rules>, options: ProcessOptions) -> Result<Entrant<G>> {
        BotSource::named(reference, &Place::argument("the bot".into())).load(self, rules, options)
    }

    fn read(&self, file: &Node, rules: &Arc<G::Rules>, options: ProcessOptions) -> Result<Entrant<G>> {
        fields::read(file, "the bot", |fields| {
            fields.skip_rest(&["format", "extends"]);
            let name = fields.optional_name("name").map_or_else(|| default_name(file), str::to_owned);
            let about = fields.optional_text("about").unwrap_or_default().to_owned();
            let mut entrant = match &self.built_in {
                Some(built_in) if built_in.include(file) => {
                    fields.skip_rest(&built_in.other_tables);
                    let mut entrant = (built_in.read)(fields, rules, name);
                    let no_part_of_its_play =
                        [&["name", "about", "gold", "level"], &built_in.other_tables[..]].concat();
                    entrant.settings = file.to_json(&no_part_of_its_play);
                    entrant
                }
                _ => external::read(fields, rules, name, options),
            };
            entrant.about = about;
            entrant.rules = Some(Arc::clone(rules));
            entrant.handicap = Handicap {
                gold: fields.optional_number("gold", 1..=Handicap::MOST_GOLD),
                level: fields.optional_number("level", 1..=Handicap::MOST_LEVEL),
            };
            entrant
        })
    }
}
