//! The start of a log: all that fixes a game, but for its commands.

use std::fmt::Write;
use std::sync::Arc;

use crate::error::Result;
use crate::game::{Game, Recorded, Side, fingerprint};
use crate::input::fields::{self, Fields};
use crate::input::node::{Node, Place};
use crate::input::toml_out::{inline, to_toml};

pub(crate) const LOG_FORMAT: u32 = 1;
pub(crate) const FIRST_WORDS: &str = "muster log";
pub(crate) const RULES_MARK: &str = "--- rules";
pub(crate) const COMMANDS_MARK: &str = "--- commands";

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

    pub(crate) fn to_toml(&self) -> String {
        to_toml(&G::rules_document(&self.rules))
    }
}

#[derive(Clone)]
pub(crate) struct Participant<G: Game> {
    pub(crate) name: String,
    pub(crate) career: G::Career,
}

#[derive(Clone)]
pub(crate) struct Header<G: Game> {
    pub(crate) seed: u64,
    pub(crate) players: [Participant<G>; 2],
    pub(crate) ruleset: Ruleset<G>,
}

/// Whether a log carries its rules, or leaves them to the run that it is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RulesText {
    Inside,
    Elsewhere,
}

impl<G: Recorded> Header<G> {
    pub(crate) fn start(&self) -> G {
        let careers = Side::BOTH.map(|side| self.players[side].career.clone());
        G::with_careers(Arc::clone(&self.ruleset.rules), self.seed, careers)
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.players[side].name.as_str())
    }

    pub(crate) fn write(&self, rules_text: RulesText, text: &mut String) {
        let _ = writeln!(text, "{FIRST_WORDS} {LOG_FORMAT}\nmode = \"{}\"\nseed = {}", G::MODE, self.seed);
        for (key, player) in ["player1", "player2"].into_iter().zip(&self.players) {
            text.extend([key, " = { name = ", &inline(&player.name.as_str().into())]);
            for (key, number) in G::career_fields(&player.career) {
                text.extend([", ", key, " = ", itoa::Buffer::new().format(number)]);
            }
            text.push_str(" }\n");
        }
        let _ = writeln!(text, "rules = \"{:016x}\"", self.ruleset.fingerprint);
        if rules_text == RulesText::Inside {
            text.extend([RULES_MARK, "\n", &self.ruleset.to_toml()]);
        }
        text.extend([COMMANDS_MARK, "\n"]);
    }

    /// Reads the keys. Also returns the place of the rules' fingerprint, if it is not that of `ruleset`.
    pub(crate) fn read(node: &Node, ruleset: Ruleset<G>) -> Result<(Self, Option<Place>)> {
        fields::read(node, "the log's header", |fields| {
            fields.choice("mode", &[G::MODE]);
            let players = ["player1", "player2"].map(|key| {
                let player = fields.table(key, read_participant);
                player.unwrap_or_else(|| Participant { name: String::new(), career: G::new_career(&ruleset.rules) })
            });
            let stated = fields.name("rules").and_then(|digits| u64::from_str_radix(digits, 16).ok());
            let mismatch = (stated != Some(ruleset.fingerprint)).then(|| fields.place("rules").clone());
            (Self { seed: fields.number("seed", 0..=u64::MAX), players, ruleset }, mismatch)
        })
    }
}

fn read_participant<G: Recorded>(fields: &mut Fields<'_>) -> Participant<G> {
    Participant { name: fields.name("name").unwrap_or_default().into(), career: G::read_career(fields) }
}
