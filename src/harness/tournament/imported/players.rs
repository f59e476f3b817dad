//! The players that a file names.

use std::collections::HashMap;

use crate::core::input::names::{fold, name_fault};
use crate::core::input::text::quoted;
use crate::core::rows::Row;
use crate::stats::crosstable::Played;

const MOST_PLAYERS: usize = 1000;

#[derive(Default)]
pub(super) struct Players {
    names: Vec<String>,
    keys: Vec<String>,
    by_cell: HashMap<String, u32>,
    by_key: HashMap<String, u32>,
    /// The first two spellings that were taken for one name.
    merged: Option<[String; 2]>,
}

/// A cell without the apostrophe that [`Row::text`] puts before a would-be formula.
pub(super) fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| &Row::new().text(rest).0[0] == cell.as_bytes()).unwrap_or(cell)
}

impl Players {
    pub(super) fn identify(&mut self, cell: &str) -> Result<u32, String> {
        if let Some(&id) = self.by_cell.get(cell) {
            return Ok(id);
        }
        let name = unescaped(cell);
        if let Some(fault) = name_fault(name) {
            return Err(fault);
        }
        let id = *self.by_key.entry(fold(name)).or_insert(self.names.len() as u32);
        match self.names.get(id as usize) {
            Some(known) if known != name => drop(self.merged.get_or_insert([quoted(known), quoted(name)])),
            Some(_) => {}
            None if self.names.len() == MOST_PLAYERS => {
                return Err(format!("{} is one more than the limit of {MOST_PLAYERS} players", quoted(name)));
            }
            None => {
                self.names.push(name.into());
                self.keys.push(fold(name));
            }
        }
        self.by_cell.insert(cell.into(), id);
        Ok(id)
    }

    /// A player's folded name.
    pub(super) fn key(&self, id: u32) -> &str {
        &self.keys[id as usize]
    }

    pub(super) fn notice(&self) -> Option<String> {
        let [one, other] = self.merged.as_ref()?;
        Some(format!("Names that differ only in letter case or blanks, as {one} and {other} do, are one player."))
    }

    /// Drops those who only played themselves, and renumbers `games` to match.
    pub(super) fn names_in(self, games: &mut [Played]) -> Vec<String> {
        let (mut new_ids, mut names) = (vec![None; self.names.len()], Vec::new());
        for id in games.iter_mut().flat_map(|game| [&mut game.first, &mut game.second]) {
            *id = *new_ids[*id as usize].get_or_insert_with(|| {
                names.push(self.names[*id as usize].clone());
                names.len() as u32 - 1
            });
        }
        names
    }
}
