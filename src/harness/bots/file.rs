//! Bots from TOML files, shipped or the user's own.

use std::path::Path;
use std::sync::Arc;

use super::external::{self, MOST_TIMEOUT_MS, ProcessOptions};
use super::{Entrant, Handicap};
use crate::core::error::{Error, Result};
use crate::core::game::Recorded;
use crate::core::input::catalog::{Catalog, default_name};
use crate::core::input::fields::{self, Fields};
use crate::core::input::node::{Node, Place};
use crate::core::input::text::quoted;
use crate::core::input::{catalog, overrides};
use crate::core::output::warn;
use crate::games::battle::bots as built_in;
use crate::games::battle::engine::career::MOST_LEVEL;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::{Battle, Rules};
use crate::games::realm::engine::{Realm, RealmRules};

pub(crate) const BOTS: Catalog = Catalog { noun: "bot", newest_format: 1, shipped: built_in::SHIPPED };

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
    pub(crate) fn lasting(&self) -> String {
        let path = std::path::absolute(self.source).ok().filter(|_| !BOTS.has(self.source));
        let source = path.map_or(self.source.into(), |path| path.display().to_string());
        [&[source.as_str()], &self.overrides[..]].concat().join(":")
    }
}

/// Whether a reference is to a shipped bot just as it is.
pub(crate) fn is_shipped(reference: &str) -> bool {
    BOTS.has(reference)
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

    pub(crate) fn load<G: Manned>(&self, rules: &Arc<G::Rules>, options: ProcessOptions) -> Result<Entrant<G>> {
        let (source, place) = match &self.origin {
            Origin::Named(source, place) => (source, place),
            Origin::Recorded(entry) => return self.load_recorded(entry, rules, options),
        };
        let mut node = BOTS.load_at(source, place).map_err(|error| mistaken(source, place).unwrap_or(error))?;
        overrides::apply_all(&mut node, &format!("{source}:"), &self.overrides)?;
        let mut entrant = read::<G>(&node, rules, options)?;
        entrant.variant = self.overrides.iter().map(|change| format!(":{change}")).collect();
        let path = place.source.folder.clone().unwrap_or_default().join(source);
        entrant.file = entrant.program.is_some().then(|| format!("{}{}", path.display(), entrant.variant));
        Ok(entrant)
    }

    /// A built-in bot is all in its entry. An external one is loaded from its file, with the run's time limit.
    fn load_recorded<G: Manned>(
        &self,
        entry: &Node,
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
                let entrant: Entrant<G> = source.load(rules, ProcessOptions { timeout_ms, fresh_process })?;
                if entrant.settings["files"] != recorded["files"] {
                    warn(&format!("the files of {} have changed since the run was recorded", entrant.name));
                }
                entrant
            }
            None => {
                catalog::merge(&mut entry, settings);
                overrides::apply_all(&mut entry, "--", &self.overrides)?;
                read::<G>(&entry, rules, options)?
            }
        };
        entrant.label = label;
        Ok(entrant)
    }
}

/// The error for a bot's program, or the bare name of its file, where the path of that file belongs.
fn mistaken(source: &str, place: &Place) -> Option<Error> {
    let (folder, path) = (place.source.folder.clone().unwrap_or_default(), Path::new(source));
    let is_script = external::is_script(source);
    if !is_script && (BOTS.has(source) || folder.join(path).exists()) {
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

impl Entrant {
    /// Loads a shipped bot by name, or a TOML file by path, to play by `rules` and no others.
    /// `greedy:gold=500` overrides a setting, as on the command line.
    ///
    /// A file with a `command` runs that program, with the caller's rights. Its processes end when the entrant
    /// and its clones are dropped.
    pub fn load(reference: &str, rules: &Arc<Rules>) -> Result<Self> {
        load(reference, rules, ProcessOptions::default())
    }
}

/// A game that has built-in bots.
pub(crate) trait Manned: Recorded {
    /// The table of a bot's file that is for the other game.
    const FOREIGN_TABLE: &'static str;

    fn built_in(fields: &mut Fields<'_>, rules: &Arc<Self::Rules>, name: String) -> Entrant<Self>;
}

impl Manned for Battle {
    const FOREIGN_TABLE: &'static str = "realm";

    fn built_in(fields: &mut Fields<'_>, rules: &Arc<Rules>, name: String) -> Entrant {
        built_in::read(fields, rules, name)
    }
}

impl Manned for Realm {
    const FOREIGN_TABLE: &'static str = "army";

    fn built_in(fields: &mut Fields<'_>, rules: &Arc<RealmRules>, name: String) -> Entrant<Self> {
        crate::games::realm::bots::read(fields, &rules.public, name)
    }
}

/// A shipped name or a path, as the command line gives it.
pub(crate) fn load<G: Manned>(reference: &str, rules: &Arc<G::Rules>, options: ProcessOptions) -> Result<Entrant<G>> {
    BotSource::named(reference, &Place::argument("the bot".into())).load(rules, options)
}

fn read<G: Manned>(node: &Node, rules: &Arc<G::Rules>, options: ProcessOptions) -> Result<Entrant<G>> {
    fields::read(node, "the bot", |fields| {
        fields.skip_rest(&["format", "extends"]);
        let name = fields.optional_name("name").map_or_else(|| default_name(node), str::to_owned);
        let about = fields.optional_text("about").unwrap_or_default().to_owned();
        let mut entrant = if external::describes_one(node) {
            external::read(fields, rules, name, options)
        } else {
            let mut entrant = G::built_in(fields, rules, name);
            entrant.settings = node.to_json(&["name", "about", "gold", "level", G::FOREIGN_TABLE]);
            entrant
        };
        (entrant.about, entrant.rules) = (about, Some(Arc::clone(rules)));
        entrant.handicap = Handicap {
            gold: fields.optional_number("gold", 1..=MOST_GOLD),
            level: fields.optional_number("level", 1..=MOST_LEVEL),
        };
        entrant
    })
}
