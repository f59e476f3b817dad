//! Bots from TOML files, shipped or the user's own.

use std::path::Path;
use std::sync::Arc;

use super::external::{self, MOST_TIMEOUT_MS, ProcessOptions};
use super::overridden::OverriddenFile;
use super::reference::{BotReference, override_suffix};
use super::{Entrant, Handicap};
use crate::core::error::{Error, Result};
use crate::core::game::Game;
use crate::core::input::catalog::{Catalog, FILE_KEYS, default_name};
use crate::core::input::fields::{self, Fields};
use crate::core::input::merge::merge;
use crate::core::input::node::{Node, Place};
use crate::core::input::overrides;
use crate::core::input::text::quoted;
use crate::core::input::unused::UnusedKey;
use crate::core::output::warn;
use crate::core::process::host::{self, HostedEntrant};
use crate::harness::Contest;

/// The newest `format` of a bot's file.
pub(crate) const BOT_FORMAT: i128 = 1;
/// The name of a bot in `bot.toml`, which says less than that of its folder.
pub(crate) const GENERIC_NAME: &str = "bot";
/// The keys that name a bot and set its start, and do not change how it plays.
const KEYS_APART_FROM_PLAY: [&str; 4] = ["name", "about", "gold", "level"];
/// The key under which a run records the hashes of the files that a bot runs or reads.
const FILES: &str = "files";
/// The key by which a run records that a bot lived in the host.
const HOSTED: &str = "hosted";
/// The keys that set a bot's start.
pub(crate) const CAREER_KEYS: [&str; 2] = ["gold", "level"];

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
    /// The keys that matter only in a game's set-up.
    pub(crate) setup_keys: &'static [&'static str],
}

impl<G: Game> BuiltInBots<G> {
    /// Whether a file describes one of them, and not a program.
    fn are_described_by(&self, file: &Node) -> bool {
        let mut tables = self.own_tables.iter().chain(&self.other_tables);
        file.get("command").is_none() && tables.any(|table| file.get(table).is_some())
    }
}

/// A bot that is yet to be loaded.
pub(crate) struct BotSource {
    origin: BotOrigin,
    pub(crate) overrides: Vec<String>,
    /// As for [`OverriddenFile`].
    is_lenient: bool,
}

enum BotOrigin {
    /// A shipped bot or a file, and the place that asked for it.
    Named {
        name_or_path: String,
        place: Place,
    },
    /// An entry of a run's manifest.
    Recorded(Node),
    Hosted(Arc<dyn HostedEntrant>),
}

impl BotSource {
    pub(crate) fn named(reference: &str, place: &Place) -> Self {
        let BotReference { name_or_path, overrides } = BotReference::parse(reference);
        let origin = match host::current().and_then(|host| host.bot(name_or_path)) {
            Some(hosted) => BotOrigin::Hosted(hosted),
            None => BotOrigin::Named { name_or_path: name_or_path.into(), place: place.clone() },
        };
        Self { origin, overrides: overrides.into_iter().map(String::from).collect(), is_lenient: place.line.is_some() }
    }

    /// A shipped name or a path, as the command line gives it.
    pub(crate) fn given(reference: &str) -> Self {
        Self::named(reference, &Place::argument("the bot".into()))
    }

    /// Has an override without effect get only a warning, as for the bot of an earlier run, game or program.
    pub(crate) fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    pub(crate) fn lenient_if(self, is_earlier: bool) -> Self {
        if is_earlier { self.lenient() } else { self }
    }

    pub(crate) fn recorded(entry: &Node) -> Self {
        Self { origin: BotOrigin::Recorded(entry.clone()), overrides: Vec::new(), is_lenient: true }
    }

    /// Its file with all that it extends, and with its overrides. For a recorded bot, that is its entry as it stands.
    pub(crate) fn file(&self, catalog: &Catalog) -> Result<Node> {
        let (name_or_path, place) = match &self.origin {
            BotOrigin::Named { name_or_path, place } => (name_or_path, place),
            BotOrigin::Recorded(entry) => return Ok(entry.clone()),
            BotOrigin::Hosted(hosted) => return self.overrides_alone(hosted.name()),
        };
        let mut file = catalog
            .load_at(name_or_path, place)
            .map_err(|error| explain_wrong_path(catalog, name_or_path, place).unwrap_or(error))?;
        overrides::apply_all(&mut file, &format!("{name_or_path}:"), &self.overrides)?;
        Ok(file)
    }

    pub(crate) fn load<G: Contest>(
        &self,
        reader: &BotReader<G>,
        rules: &Arc<G::Rules>,
        options: &ProcessOptions,
    ) -> Result<Entrant<G>> {
        let (name_or_path, place) = match &self.origin {
            BotOrigin::Named { name_or_path, place } => (name_or_path, place),
            BotOrigin::Recorded(entry) => return self.load_recorded(entry, reader, rules, options),
            BotOrigin::Hosted(hosted) => return self.load_hosted(hosted, rules),
        };
        let file = self.file(reader.catalog)?;
        let mut entrant = reader.read(&file, rules, options)?;
        entrant.path = file.place.is_from_user().then(|| file.place.source.name.clone().into());
        entrant.overridden = Some(OverriddenFile { node: Arc::new(file), is_lenient: self.is_lenient });
        entrant.check_overrides(&entrant.unused_keys)?;
        entrant.override_suffix = override_suffix(&self.overrides);
        if entrant.program.is_some() || entrant.data_hash.is_some() {
            let folder = place.source.folder.clone().filter(|_| !reader.catalog.has(name_or_path));
            let path = folder.unwrap_or_default().join(name_or_path);
            entrant.file = Some(format!("{}{}", path.display(), entrant.override_suffix));
        }
        Ok(entrant)
    }

    /// What stands for the file of a bot that has none.
    fn overrides_alone(&self, name: &str) -> Result<Node> {
        let mut file = Node::empty_table(&Place::argument(name.into()));
        overrides::apply_all(&mut file, &format!("{name}:"), &self.overrides)?;
        Ok(file)
    }

    fn load_hosted<G: Contest>(&self, hosted: &Arc<dyn HostedEntrant>, rules: &Arc<G::Rules>) -> Result<Entrant<G>> {
        let mut entrant = external::hosted::entrant(Arc::clone(hosted), rules);
        entrant.handicap = fields::read(&self.overrides_alone(hosted.name())?, "the bot", read_handicap)?;
        entrant.override_suffix = override_suffix(&self.overrides);
        // So that it is known as the same bot where it is entered twice.
        entrant.settings = serde_json::json!({ HOSTED: true });
        Ok(entrant)
    }

    /// A built-in bot is all in its entry of the manifest. One with a program or with data is loaded from its file.
    fn load_recorded<G: Contest>(
        &self,
        entry: &Node,
        reader: &BotReader<G>,
        rules: &Arc<G::Rules>,
        options: &ProcessOptions,
    ) -> Result<Entrant<G>> {
        let mut entry = entry.clone();
        let label = entry.take("label").and_then(|label| label.text().map(String::from));
        let Some(settings) = entry.take("settings").filter(|settings| settings.get(HOSTED).is_none()) else {
            return Err(entry.place.fault("this bot was made in code; run its program again").into());
        };
        let mut entrant = match entry.get("file").and_then(Node::text) {
            Some(reference) => self.reload_from_file(reference, &settings, reader, rules, options)?,
            None => {
                merge(&mut entry, settings);
                overrides::apply_all(&mut entry, "--", &self.overrides)?;
                reader.read(&entry, rules, options)?
            }
        };
        entrant.label = label;
        Ok(entrant)
    }

    /// Loads a bot of a recorded run. The run's process settings hold, unless `options` give others.
    fn reload_from_file<G: Contest>(
        &self,
        reference: &str,
        recorded_settings: &Node,
        reader: &BotReader<G>,
        rules: &Arc<G::Rules>,
        options: &ProcessOptions,
    ) -> Result<Entrant<G>> {
        let recorded = recorded_settings.to_json(&[]);
        let recorded_options = ProcessOptions {
            timeout_ms: recorded["timeout_ms"].as_u64().map(|limit| limit.clamp(1, MOST_TIMEOUT_MS)),
            fresh_process: recorded["fresh_process"].as_bool(),
            ..ProcessOptions::default()
        };
        let mut source = Self::named(reference, &Place::argument("the run's bot".into())).lenient();
        source.overrides.extend_from_slice(&self.overrides);
        let entrant = source.load(reader, rules, &options.or(&recorded_options))?;
        if entrant.settings[FILES] != recorded[FILES] {
            warn(&format!("the files of {} have changed since the run was recorded", entrant.name));
        }
        Ok(entrant)
    }
}

fn read_handicap(fields: &mut Fields<'_>) -> Handicap {
    Handicap {
        gold: fields.optional_number("gold", 1..=Handicap::MOST_GOLD),
        level: fields.optional_number("level", 1..=Handicap::MOST_LEVEL),
    }
}

/// A more helpful error for someone who gave a bot's program, or its file's bare name, in place of that file's path.
fn explain_wrong_path(catalog: &Catalog, given: &str, place: &Place) -> Option<Error> {
    let folder = place.source.folder.clone().unwrap_or_default();
    let inner_file = Path::new(given).join(GENERIC_NAME).with_extension("toml");
    if !catalog.has(given) && folder.join(&inner_file).is_file() {
        return Some(Error::Input(format!("{} is a folder; did you mean {}?", quoted(given), inner_file.display())));
    }
    let is_script = external::is_script(given);
    if !is_script && (catalog.has(given) || folder.join(given).exists()) {
        return None;
    }
    let file = Path::new(given).with_extension("toml");
    let meant = [file.clone(), Path::new("bots").join(&file)].into_iter().find(|file| folder.join(file).is_file());
    let fault = if is_script {
        format!("{} is a program, and a bot is a TOML file that says how to run one", quoted(given))
    } else {
        format!("there is no bot {}", quoted(given))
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
        const FILES_ONLY: Catalog = Catalog { noun: "bot", newest_format: BOT_FORMAT, shipped: &[], sheet_key: None };
        let reader = BotReader { catalog: &FILES_ONLY, built_in: None };
        BotSource::given(path).lenient().load(&reader, rules, &ProcessOptions::default())
    }
}

impl<G: Contest> BotReader<G> {
    /// Loads a shipped name or a path, as the command line gives it.
    pub(crate) fn load(&self, reference: &str, rules: &Arc<G::Rules>, options: &ProcessOptions) -> Result<Entrant<G>> {
        BotSource::given(reference).load(self, rules, options)
    }

    /// Whether a TOML file, as it stands, is a bot's and not some other program's.
    pub(crate) fn describes_bot(&self, file: &Node) -> bool {
        ["command", "extends"].iter().any(|key| file.get(key).is_some())
            || self.built_in.as_ref().is_some_and(|built_in| built_in.are_described_by(file))
    }

    /// The keys that have no effect where, for this `reason`, a bot does not choose its set-up.
    pub(crate) fn setup_keys(&self, reason: &str) -> Vec<UnusedKey> {
        UnusedKey::all(self.built_in.as_ref().map_or(&[], |built_in| built_in.setup_keys), reason)
    }

    /// The same, where it does not choose its gold and its level either.
    pub(crate) fn setup_and_career_keys(&self, reason: &str) -> Vec<UnusedKey> {
        [self.setup_keys(reason), UnusedKey::all(&CAREER_KEYS, reason)].concat()
    }

    pub(crate) fn read(&self, file: &Node, rules: &Arc<G::Rules>, options: &ProcessOptions) -> Result<Entrant<G>> {
        fields::read(file, "the bot", |fields| {
            fields.ignore_keys(&FILE_KEYS);
            let name = fields.optional_name("name").map_or_else(|| default_name(file), str::to_owned);
            let about = fields.optional_text("about").unwrap_or_default().to_owned();
            let mut entrant = match &self.built_in {
                Some(built_in) if built_in.are_described_by(file) => {
                    fields.ignore_keys(&built_in.other_tables);
                    let mut entrant = (built_in.read)(fields, rules, name);
                    entrant.settings = file.to_json(&[&KEYS_APART_FROM_PLAY, &built_in.other_tables[..]].concat());
                    if let Some(hash) = entrant.data_hash {
                        entrant.settings[FILES] = format!("{hash:016x}").into();
                    }
                    let reason = format!("that table is for another game than the {}", G::NAME);
                    entrant.unused_keys.extend(UnusedKey::all(&built_in.other_tables, &reason));
                    entrant
                }
                _ => external::read(fields, rules, name, options),
            };
            entrant.about = about;
            entrant.rules = Some(Arc::clone(rules));
            entrant.handicap = read_handicap(fields);
            entrant
        })
    }
}
