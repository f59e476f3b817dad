//! The map: its terrain, each lord's fog, the boats, and how heroes find their way and travel.

mod document;
mod fog;
mod generate;
mod grid;
mod layout;
mod pathfinder;
mod read;
mod refusal;
mod search;
pub(crate) mod simulation;
mod state;
mod surroundings;
mod travel;

pub(crate) use fog::{Fog, UNEXPLORED};
pub(super) use generate::generate;
pub(crate) use generate::guard_for;
pub(crate) use grid::{CellId, CellMap, CellRange, Grid, Spot};
pub(crate) use layout::{Map, OUTSIDE, Placement, terrain_id};
pub(crate) use pathfinder::HeroPathfinder;
pub(super) use read::read_symbol;
pub(crate) use refusal::MapRefusal;
pub(crate) use search::PathSearch;
pub(crate) use state::MapState;
pub(crate) use surroundings::Surroundings;
pub(super) use travel::{Arrival, Route, TravelContext};
