//! Web pages that stand alone: each holds its own styles, scripts and data.

pub(crate) mod charts;
pub(crate) mod curve;
pub(crate) mod scatter;
pub(crate) mod trend;

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use crate::core::error::Result;

/// Forbids the browser to fetch anything, whatever text ends up in a page.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A whole page. `styles` follow the base stylesheet and `scripts` the body; both go in as they are, so they
/// must never hold a user's text.
pub(crate) fn page(title: &str, body: Markup, styles: &[&'static str], scripts: &[&'static str]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                // Without an icon, a browser asks the server for one.
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("base.css"))) }
                @for style in styles { style { (PreEscaped(style)) } }
            }
            body {
                (body)
                @for script in scripts { script { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string() + "\n"
}

/// Data for a script, which reads it with `JSON.parse(document.getElementById(id).textContent)`.
pub(crate) fn embedded_json(id: &str, data: &impl Serialize) -> Result<Markup> {
    // Only `</script` and `<!--` mean anything inside a script, and JSON has a `<` only within strings.
    let json = serde_json::to_string(data).map_err(io::Error::from)?.replace('<', "\\u003c");
    Ok(html! { script type="application/json" id=(id) { (PreEscaped(json)) } })
}
