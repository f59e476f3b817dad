//! Reading a ruleset's keys, with each fault reported at its place. A game of your own needs this for
//! [`Recorded::read_rules`].

use std::path::Path;
use std::sync::Arc;

use crate::core::error::Result;
use crate::core::game::Recorded;
pub use crate::core::input::fields::{Fields, Number, read};
pub use crate::core::input::node::Node;
use crate::harness::logs::header::Ruleset;

/// Reads a ruleset of `G` from a TOML file that holds all of it, such as a run's `rules.toml`.
///
/// # Errors
///
/// If the file cannot be read, is of a newer format, or has faults, each of which is named with its line.
pub fn load_rules<G: Recorded>(path: impl AsRef<Path>) -> Result<Arc<G::Rules>> {
    Ok(Ruleset::<G>::open(path.as_ref())?.rules)
}
