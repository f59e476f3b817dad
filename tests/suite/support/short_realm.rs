//! A realm whose numbers no balancing changes, and whose games are short.

use super::{Sandbox, repo};

/// The options for whole games of it, under a quick ruler.
pub const SHORT: &str = "--rules short.toml --ruler greedy";

impl Sandbox {
    /// It also holds `released.toml`, the realm of the first release, and `short.toml`, a week of that on a small map.
    pub fn with_short_realm() -> Self {
        let sandbox = Self::new();
        let released = repo("tests/stored/format-1/every-command/realm-generated-run/rules.toml");
        sandbox.write("released.toml", std::fs::read(released).unwrap());
        let short = "extends = 'released.toml'\nrealm = { max_days = 8 }\ngenerator = { width = 24, height = 24 }";
        sandbox.write("short.toml", short);
        sandbox
    }
}
