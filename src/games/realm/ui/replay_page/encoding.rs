//! How the page's data stays small: a number for a place or a lord, and an array for a record.

use crate::core::game::Side;
use crate::games::realm::engine::map::{CellId, Grid, Spot};

/// A cell as the page numbers it: row by row and level by level, without the engine's border.
pub(super) type PlaceNumber = usize;

pub(super) fn place_number(grid: Grid, Spot { level, y, x }: Spot) -> PlaceNumber {
    let row = usize::from(level) * usize::from(grid.height) + usize::from(y);
    row * usize::from(grid.width) + usize::from(x)
}

pub(super) fn place_of_cell(grid: Grid, cell: CellId) -> PlaceNumber {
    place_number(grid, grid.spot(cell))
}

/// Every cell, in the order of their place numbers.
pub(super) fn cells_by_place(grid: Grid) -> impl Iterator<Item = CellId> {
    (0..grid.levels).flat_map(move |level| grid.rows(level)).flatten()
}

/// A lord's player number, or 0 for none.
pub(super) fn lord_number(lord: Option<Side>) -> u8 {
    lord.map_or(0, Side::number)
}

/// The lords who pass a test, as a bit for each: the sum of their player numbers.
pub(super) fn lord_bits(test: impl Fn(Side) -> bool) -> u8 {
    Side::BOTH.into_iter().filter(|&side| test(side)).map(Side::number).sum()
}

/// Serializes a struct as an array of these fields, which the page's scripts read by position.
macro_rules! serialize_as_array {
    ($name:ident: $($field:ident),+) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Self { $($field),+ } = self;
                serde::Serialize::serialize(&($($field),+), serializer)
            }
        }
    };
}
pub(super) use serialize_as_array;
