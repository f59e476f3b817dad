//! A finished run's `report.html`.

use crate::arena::folder::{REPORT, RunFolder};
use crate::arena::results::Results;
use crate::battle::Battle;
use crate::error::Result;
use crate::view::html::report::report_page;

pub(crate) fn write(run: &RunFolder, results: &Results<Battle>) -> Result<()> {
    run.write(REPORT, report_page(results)?.as_bytes())
}
