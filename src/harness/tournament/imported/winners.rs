//! The ways in which a file says who won.

use super::players::unescaped;
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::core::input::spreadsheet::Spreadsheet;
use crate::core::input::text::quoted;

#[derive(Default)]
pub(super) struct Winners {
    /// Whether some winner could only be a name.
    uses_names: bool,
    /// The first row whose winner gives one result as a code and another as a name, and that winner.
    two_faced: Option<(usize, String)>,
}

/// The first player's half points. 0 is no code: it means a loss, a draw or the first seat, by the program.
fn decode(key: &str) -> Option<u8> {
    match key {
        "1" | "1-0" | "1:0" | "1–0" | "p1" | "player1" => Some(2),
        "2" | "0-1" | "0:1" | "0–1" | "p2" | "player2" => Some(0),
        "draw" | "drawn" | "tie" | "d" | "=" | "1/2" | "½" | "1/2-1/2" | "½-½" | "½–½" | "0.5-0.5" => Some(1),
        _ => {
            let number: f64 = key.replace(',', ".").parse().ok()?;
            [2.0, 0.5, 1.0].iter().position(|&code| code == number).map(|half_points| half_points as u8)
        }
    }
}

impl Winners {
    /// The first player's score in the current row. `players` are the folded names of its two.
    pub(super) fn half_points(&mut self, sheet: &Spreadsheet<'_>, column: usize, players: [&str; 2]) -> Result<u8> {
        let cell = sheet.cell(column);
        let key = fold(unescaped(cell));
        let as_name = players.iter().position(|&player| player == key).map(|seat| 2 - 2 * seat as u8);
        let as_code = decode(&key);
        let Some(half_points) = as_code.or(as_name) else {
            let message = format!("the winner is {}; write 1, 2, draw or the name of one of the two", quoted(cell));
            return Err(sheet.fault(message));
        };
        self.uses_names |= as_code.is_none();
        if as_name.is_some_and(|named| named != half_points) {
            self.two_faced.get_or_insert_with(|| (sheet.offset(), quoted(cell)));
        }
        match &self.two_faced {
            Some((offset, winner)) if self.uses_names => Err(sheet.fault_at(
                *offset,
                format!("the winner {winner} may be a result or a player's name; write 1, 2 or draw in every row"),
            )),
            _ => Ok(half_points),
        }
    }

    pub(super) fn notice(&self) -> Option<String> {
        let (_, winner) = self.two_faced.as_ref()?;
        Some(format!("The winner {winner} is read as a seat or a draw, though a player has that name too."))
    }
}
