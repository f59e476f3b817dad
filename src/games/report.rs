//! A finished run's `report.html`.

use super::battle::engine::Battle;
use super::realm::engine::Realm;
use crate::core::error::Result;
use crate::harness::Contest;
use crate::harness::tournament::folder::{REPORT, RunFolder};
use crate::harness::tournament::results::Results;
use crate::ui::report::{battle_page, realm_page};

/// A game whose runs have a report.
pub(crate) trait Reported: Contest {
    fn report_page(results: &Results<Self>) -> Result<String>;
}

impl Reported for Battle {
    fn report_page(results: &Results<Self>) -> Result<String> {
        battle_page(results)
    }
}

impl Reported for Realm {
    fn report_page(results: &Results<Self>) -> Result<String> {
        Ok(realm_page(results))
    }
}

pub(crate) fn write<G: Reported>(run: &RunFolder, results: &Results<G>) -> Result<()> {
    run.write(REPORT, G::report_page(results)?.as_bytes())
}
