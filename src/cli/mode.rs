//! What the commands need of a game, to serve both with one body of code.

use crate::arena::Contest;
use crate::battle::Battle;
use crate::bots::file::Manned;
use crate::realm::Realm;

pub(super) trait Served: Contest + Manned {
    /// Who brought what, and how it ended.
    fn summary(&self, names: [&str; 2]) -> String;
}

impl Served for Battle {
    fn summary(&self, names: [&str; 2]) -> String {
        crate::view::summary::summary(self, names)
    }
}

impl Served for Realm {
    fn summary(&self, names: [&str; 2]) -> String {
        crate::view::realm::summary::summary(self, names)
    }
}
