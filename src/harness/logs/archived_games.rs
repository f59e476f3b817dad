//! Reading all the games of a run's archive, without the detour through their text that a single log takes.

#![cfg_attr(not(feature = "python"), allow(dead_code, reason = "only the Python package uses it"))]

use std::collections::BTreeMap;

use super::archive::{Archive, StoredLine, take_line};
use super::header::{COMMANDS_MARK, Header, Ruleset, SEED_START};
use super::log::Log;
use super::transcript::{Checks, Entry, FORFEIT_START, HASH_START, RESULT_START};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Recorded, ignore_event};
use crate::core::input::node::Place;

/// A game that has been read, and not yet checked.
pub(crate) struct ArchivedGame<G: Game> {
    pub(crate) number: u64,
    pub(crate) entries: Vec<Entry<G>>,
    header: Header<G>,
    hash: u64,
}

impl<G: Recorded> ArchivedGame<G> {
    /// Shows each command with the game before it, and returns the game as it ended, if it leads to its hash.
    #[inline]
    pub(crate) fn replay(&self, mut show: impl FnMut(&G, G::Command)) -> Option<G> {
        let mut game = self.header.start();
        let mut checks = Checks::new(&self.header, &game);
        for entry in &self.entries {
            match entry.command() {
                Some(command) => {
                    show(&game, command);
                    game.apply(command, &mut ignore_event).ok()?;
                }
                None => game.forfeit(&mut ignore_event),
            }
            checks.add(entry, &game);
        }
        (checks.hash() == self.hash).then_some(game)
    }
}

/// It takes the logs just as a run writes them, of a game that gives no automatic commands.
pub(crate) struct ArchivedGames<G: Game> {
    archive: Archive,
    ruleset: Ruleset<G>,
    block: Vec<u8>,
    /// How much of the block has been read.
    offset: usize,
    next_number: u64,
    /// By their text without the seed. Parsing a header would take longer than playing its game.
    headers: BTreeMap<Vec<u8>, Header<G>>,
}

impl<G: Recorded> ArchivedGames<G> {
    pub(crate) fn new(archive: Archive, ruleset: Ruleset<G>) -> Self {
        const { assert!(!G::GIVES_AUTOMATIC_COMMANDS) };
        Self { archive, ruleset, block: Vec::new(), offset: 0, next_number: 0, headers: BTreeMap::new() }
    }

    /// `None` after the last whole block.
    pub(crate) fn next_game(&mut self) -> Result<Option<ArchivedGame<G>>> {
        if self.offset == self.block.len() {
            let Some(span) = self.archive.next_block()? else { return Ok(None) };
            self.block.clear();
            self.offset = 0;
            self.next_number = span.first_game;
            self.archive.unpack(span, &mut self.block)?;
        }
        let game = self.read_game().ok_or_else(|| self.damaged(self.next_number))?;
        self.next_number += 1;
        Ok(Some(game))
    }

    pub(crate) fn damaged(&self, game: u64) -> Error {
        let path = self.archive.path.display();
        Error::Check(format!("{path}: the log of game {game} is damaged; muster replay --verify says how"))
    }

    fn read_game(&mut self) -> Option<ArchivedGame<G>> {
        let mut rest = &self.block[self.offset..];
        let header = read_header(&mut rest, &self.ruleset, &mut self.headers)?;
        let rules = &*self.ruleset.rules;
        let mut entries = Vec::with_capacity(64);
        // Each pass takes a line off the block.
        let hash = loop {
            let command = match take_line(&mut rest)? {
                StoredLine::Abbreviation(bytes) => G::expand(rules, bytes)?,
                StoredLine::Text(line) if line.starts_with(RESULT_START) => continue,
                StoredLine::Text(line) if line.starts_with(FORFEIT_START) => {
                    entries.push(Entry::Forfeit(String::new()));
                    continue;
                }
                StoredLine::Text(line) => match line.strip_prefix(HASH_START) {
                    Some(digits) => break u64::from_str_radix(digits.trim_end(), 16).ok()?,
                    None => G::read_command(rules, line).ok()?,
                },
            };
            entries.push(Entry::Command(command, Vec::new()));
        };
        self.offset = self.block.len() - rest.len();
        Some(ArchivedGame { number: self.next_number, entries, header, hash })
    }
}

/// Takes a header off the start of `rest`.
fn read_header<G: Recorded>(
    rest: &mut &[u8],
    ruleset: &Ruleset<G>,
    known: &mut BTreeMap<Vec<u8>, Header<G>>,
) -> Option<Header<G>> {
    /// A run of many bots has very many pairings.
    const MOST_KNOWN: usize = 10_000;
    let start = *rest;
    let mut without_seed = Vec::with_capacity(512);
    let mut seed = None;
    // Each pass takes a line off the block.
    loop {
        let StoredLine::Text(line) = take_line(rest)? else { return None };
        match line.strip_prefix(SEED_START) {
            Some(digits) => seed = digits.trim_end().parse().ok(),
            None => without_seed.extend_from_slice(line.as_bytes()),
        }
        if line.starts_with(COMMANDS_MARK) {
            break;
        }
    }
    if let Some(header) = known.get(&without_seed) {
        return Some(Header { seed: seed?, ..header.clone() });
    }
    let text = String::from_utf8_lossy(&start[..start.len() - rest.len()]).into_owned();
    let header = Log::parse(text, Place::start_of("a header"), Some(ruleset)).ok()?.header;
    if known.len() < MOST_KNOWN {
        known.insert(without_seed, header.clone());
    }
    Some(header)
}
