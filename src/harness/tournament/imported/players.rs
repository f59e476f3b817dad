//! The players that a file names.

use std::collections::HashMap;

use crate::core::input::names::{fold, name_fault};
use crate::core::input::text::quoted;
use crate::core::rows::unescaped;
use crate::stats::crosstable::RatedGame;

/// Gives each player a number. Names that differ only in letter case or blanks are one player's.
#[derive(Default)]
pub(super) struct PlayerIds {
    most_players: usize,
    /// Each player's name as it was first spelled, by id.
    names: Vec<String>,
    folded_names: Vec<String>,
    /// Saves folding the same cell in row after row.
    by_cell: HashMap<String, u32>,
    by_folded_name: HashMap<String, u32>,
    /// The first two spellings that were taken for one name.
    merged_spellings: Option<[String; 2]>,
}

impl PlayerIds {
    pub(super) fn new(most_players: usize) -> Self {
        Self { most_players, ..Self::default() }
    }

    /// The id of the player that a cell names, or what is wrong with the name.
    pub(super) fn identify(&mut self, cell: &str) -> Result<u32, String> {
        if let Some(&id) = self.by_cell.get(cell) {
            return Ok(id);
        }
        let name = &*unescaped(cell);
        if let Some(fault) = name_fault(name) {
            return Err(fault);
        }
        let id = match self.by_folded_name.get(&fold(name)) {
            Some(&id) => id,
            None => self.add(name)?,
        };
        let first_spelling = &self.names[id as usize];
        if first_spelling != name && self.merged_spellings.is_none() {
            self.merged_spellings = Some([quoted(first_spelling), quoted(name)]);
        }
        self.by_cell.insert(cell.into(), id);
        Ok(id)
    }

    fn add(&mut self, name: &str) -> Result<u32, String> {
        if self.names.len() == self.most_players {
            return Err(format!(
                "{} is one more than the limit of {} players; rate fewer games, or the most active with --min-games",
                quoted(name),
                self.most_players
            ));
        }
        let id = self.names.len() as u32;
        self.names.push(name.into());
        self.folded_names.push(fold(name));
        self.by_folded_name.insert(fold(name), id);
        Ok(id)
    }

    /// By id.
    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn folded_name(&self, id: u32) -> &str {
        &self.folded_names[id as usize]
    }

    pub(super) fn notice(&self) -> Option<String> {
        let [one, other] = self.merged_spellings.as_ref()?;
        Some(format!("Names that differ only in letter case or blanks, as {one} and {other} do, are one player."))
    }

    /// Numbers the players of `games` anew, without those who have none. Returns their names, and each old id's new one.
    pub(super) fn renumber(self, games: &mut [RatedGame]) -> (Vec<String>, Vec<Option<u32>>) {
        let mut new_ids = vec![None; self.names.len()];
        let mut names = Vec::new();
        for id in games.iter_mut().flat_map(|game| [&mut game.first, &mut game.second]) {
            let old_id = *id as usize;
            *id = *new_ids[old_id].get_or_insert_with(|| {
                names.push(self.names[old_id].clone());
                names.len() as u32 - 1
            });
        }
        (names, new_ids)
    }
}
