//! Why a hero cannot set out for a place.

use super::{Grid, Spot};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MapRefusal {
    #[error("{to} is off the map, which runs from 0 0 to {} {}", .grid.width - 1, .grid.height - 1)]
    OffTheMap { to: Spot, grid: Grid },
    #[error("{to} is {terrain}, which takes a boat")]
    NeedsBoat { to: Spot, terrain: String },
    #[error("{to} is {terrain}, which cannot be walked")]
    Impassable { to: Spot, terrain: String },
    #[error("the hero is already there")]
    AlreadyThere,
    #[error("another of your heroes stands at {to}; go beside it to Give troops")]
    OwnHeroThere { to: Spot },
    #[error("the hero at {to} is in a sanctuary")]
    Sheltered { to: Spot },
    #[error("no way leads from {from} to {to}")]
    NoPath { from: Spot, to: Spot },
    #[error("the next step costs {cost} movement points, and the hero has {left} left")]
    TooLittleMovement { cost: u32, left: i64 },
}
