//! The start of a log: all that fixes a game, but for its commands.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use crate::core::error::{Error, Result};
use crate::core::game::{Game, Recorded, Side, fingerprint};
use crate::core::input::catalog::read_file;
use crate::core::input::fields::{self, Fields, check_format};
use crate::core::input::names::fold;
use crate::core::input::node::{Node, Place};
use crate::core::input::toml_out::{inline, to_toml};

pub(crate) const FIRST_WORDS: &str = "muster log";
pub(crate) const RULES_MARK: &str = "--- rules";
pub(crate) const COMMANDS_MARK: &str = "--- commands";
pub(super) const SEED_START: &str = "seed = ";

/// The number in a log's first line. A log keeps its format when its game is resumed or written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LogFormat {
    /// The players' commands alone.
    CommandsOnly = 1,
    /// Also the commands that the game chose by itself.
    WithAutomaticCommands = 2,
}

impl LogFormat {
    /// The format of a new log: the lowest that will do, so that as many versions as possible can read it.
    pub(crate) const fn newest<G: Recorded>() -> Self {
        if G::GIVES_AUTOMATIC_COMMANDS { Self::WithAutomaticCommands } else { Self::CommandsOnly }
    }

    /// The format of this number, if this version knows it.
    pub(super) fn numbered(number: u32) -> Option<Self> {
        [Self::CommandsOnly, Self::WithAutomaticCommands].into_iter().find(|format| format.number() == number)
    }

    pub(super) fn number(self) -> u32 {
        self as u32
    }
}

/// Rules with their fingerprint.
#[derive(Clone)]
pub(crate) struct Ruleset<G: Game> {
    pub(crate) rules: Arc<G::Rules>,
    pub(crate) fingerprint: u64,
}

impl<G: Recorded> Ruleset<G> {
    pub(crate) fn new(rules: Arc<G::Rules>) -> Self {
        Self { fingerprint: fingerprint(&G::rules_document(&rules)), rules }
    }

    /// Reads a file that [`Ruleset::to_toml`] could have written.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let node = read_file(path)?;
        check_format(&node, G::RULES_FORMAT.into())?;
        Ok(Self::new(Arc::new(G::read_rules(&node)?)))
    }

    pub(crate) fn to_toml(&self) -> String {
        to_toml(&G::rules_document(&self.rules))
    }

    /// Refuses rules that do not read back as they are written, since no log of them could be verified.
    pub(crate) fn check_round_trip(&self) -> Result<()> {
        let node = Node::parse(&self.to_toml(), &Place::start_of("the rules as logs store them"))?;
        if Self::new(Arc::new(G::read_rules(&node)?)).fingerprint != self.fingerprint {
            return Err(Error::Input("read_rules does not give back the rules that rules_document wrote".into()));
        }
        Ok(())
    }
}

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A person with a profile, which gains from the result.
    Profile,
    Guest,
    /// With the path and overrides that load it again, if its name alone does not.
    Bot(Option<String>),
}

impl Role {
    pub(crate) fn bot_reference(&self) -> Option<&str> {
        if let Role::Bot(reference) = self { reference.as_deref() } else { None }
    }
}

#[derive(Clone)]
pub(crate) struct Participant<G: Game> {
    pub(crate) name: String,
    pub(crate) career: G::Career,
    pub(crate) role: Role,
    /// The three fields above, as a header spells them. A tournament would otherwise spell it for every game.
    spelled: String,
}

impl<G: Recorded> Participant<G> {
    pub(crate) fn new(name: String, career: G::Career, role: Role) -> Arc<Self> {
        let role_entry = match &role {
            Role::Profile => ("person", "profile".into()),
            Role::Guest => ("person", "guest".into()),
            Role::Bot(reference) => ("bot", reference.as_deref().into()),
        };
        let career_entries = G::career_fields(&career).into_iter().map(|(key, number)| (key, number.into()));
        let entries = [("name", Value::from(name.as_str())), role_entry].into_iter().chain(career_entries);
        let spelled = inline(&entries.collect());
        Arc::new(Self { name, career, role, spelled })
    }
}

#[derive(Clone)]
pub(crate) struct Header<G: Game> {
    pub(crate) format: LogFormat,
    /// Only for a game that pays a profile. The profile keeps the id, so that it is not paid twice.
    pub(crate) id: Option<String>,
    pub(crate) seed: u64,
    pub(crate) players: [Arc<Participant<G>>; 2],
    pub(crate) ruleset: Ruleset<G>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LogLayout {
    /// A file of its own.
    Standalone,
    /// Part of a run: no rules, no check digits, and frequent commands abbreviated.
    Archived,
}

impl<G: Recorded> Header<G> {
    /// The header of a new game that pays nobody.
    pub(crate) fn new(seed: u64, players: [Arc<Participant<G>>; 2], ruleset: Ruleset<G>) -> Self {
        Self { format: LogFormat::newest::<G>(), id: None, seed, players, ruleset }
    }

    pub(crate) fn start(&self) -> G {
        let careers = Side::BOTH.map(|side| self.players[side].career.clone());
        G::with_careers(Arc::clone(&self.ruleset.rules), self.seed, careers)
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.players[side].name.as_str())
    }

    pub(crate) fn write(&self, layout: LogLayout, text: &mut String) {
        let [first, second] = Side::BOTH.map(|side| self.players[side].spelled.as_str());
        text.extend([FIRST_WORDS, " ", itoa::Buffer::new().format(self.format.number()), "\nmode = \"", G::NAME]);
        text.extend(["\"\n", SEED_START, itoa::Buffer::new().format(self.seed)]);
        text.extend(["\nplayer1 = ", first, "\nplayer2 = ", second, "\nrules = \""]);
        write_hex(self.ruleset.fingerprint, text);
        text.push_str("\"\n");
        if let Some(id) = &self.id {
            text.extend(["id = ", &inline(&id.as_str().into()), "\n"]);
        }
        if layout == LogLayout::Standalone {
            text.extend([RULES_MARK, "\n", &to_toml(&G::logged_rules(&self.ruleset.rules, self.seed))]);
        }
        text.extend([COMMANDS_MARK, "\n"]);
    }

    /// Reads the keys. Also returns the place of the rules' fingerprint, if it is not that of `ruleset`.
    pub(crate) fn read(format: LogFormat, node: &Node, ruleset: Ruleset<G>) -> Result<(Self, Option<Place>)> {
        fields::read(node, "the log's header", |fields| {
            fields.choice("mode", &[G::NAME]);
            let players = ["player1", "player2"].map(|key| {
                let player = fields.table(key, |fields| read_participant(&*ruleset.rules, fields));
                player.unwrap_or_else(|| Participant::new(String::new(), G::new_career(&ruleset.rules), Role::Guest))
            });
            let stated = fields.name("rules").and_then(|digits| u64::from_str_radix(digits, 16).ok());
            let mismatch = (stated != Some(ruleset.fingerprint)).then(|| fields.place("rules").clone());
            let id = fields.optional_name("id").map(fold);
            let seed = fields.number("seed", 0..=u64::MAX);
            (Self { format, id, seed, players, ruleset }, mismatch)
        })
    }
}

fn read_participant<G: Recorded>(rules: &G::Rules, fields: &mut Fields<'_>) -> Arc<Participant<G>> {
    let bot = fields.optional_text("bot").map(String::from);
    let role = match fields.optional_choice("person", &["profile", "guest"]) {
        Some("profile") => Role::Profile,
        Some(_) => Role::Guest,
        None => Role::Bot(bot),
    };
    Participant::new(fields.name("name").unwrap_or_default().into(), G::read_career(rules, fields), role)
}

/// Appends 16 hexadecimal digits, several times faster than `format!`.
pub(super) fn write_hex(number: u64, text: &mut String) {
    text.extend((0..16).rev().map(|digit| char::from(b"0123456789abcdef"[(number >> (4 * digit) & 15) as usize])));
}
