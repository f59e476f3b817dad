//! A tournament's results as one page.

use maud::html;

use super::page;
use crate::arena::results::Results;
use crate::battle::Battle;
use crate::error::Result;
use crate::view::standings::standings_text;

pub(crate) fn report_page(results: &Results<Battle>) -> Result<String> {
    let text = anstream::adapter::strip_str(&standings_text(&results.standings)).to_string();
    Ok(page("Tournament", html! { pre { (text) } }, &[], &[]))
}
