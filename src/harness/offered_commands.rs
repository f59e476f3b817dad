//! The commands that a program is offered, as JSON.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::Contest;
use crate::core::game::Side;

/// A list of spellings. A turn has hundreds, so they share one buffer.
pub(crate) struct OfferedCommands<'a, G: Contest> {
    rules: &'a G::Rules,
    commands: Vec<G::Command>,
}

impl<'a, G: Contest> OfferedCommands<'a, G> {
    pub(crate) fn in_view(rules: &'a G::Rules, view: G::View<'_>) -> Self {
        Self { rules, commands: G::offered_commands(view) }
    }

    /// Those of the player to move. A `viewer` who is not that player gets none.
    pub(crate) fn in_game(game: &'a G, viewer: Option<Side>) -> Self {
        let mover = game.to_move().filter(|&mover| viewer.is_none_or(|viewer| viewer == mover));
        let commands = mover.map(|mover| G::offered_commands(game.view(mover)));
        Self { rules: game.rules(), commands: commands.unwrap_or_default() }
    }

    pub(crate) fn try_for_each<E>(&self, mut visit: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let mut spelling = String::new();
        self.commands.iter().try_for_each(|&command| {
            spelling.clear();
            G::write_command(self.rules, command, &mut spelling);
            visit(&spelling)
        })
    }
}

impl<G: Contest> Serialize for OfferedCommands<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.commands.len()))?;
        self.try_for_each(|spelling| list.serialize_element(spelling))?;
        list.end()
    }
}
