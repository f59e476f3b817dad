//! The JSON files in which a ladder keeps its state. Each is replaced whole, so a reader needs no lock.

use std::path::Path;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::core::error::{Error, Fault, Result};
use crate::core::input::text::{MEGABYTE, read_text};
use crate::core::output::replace_file;
use crate::harness::tournament::folder::LADDER_FORMAT;

const MOST_BYTES: u64 = 64 * MEGABYTE;

#[derive(Serialize, Deserialize)]
struct WithFormat<State> {
    format: i64,
    #[serde(flatten)]
    state: State,
}

/// `None` if the file has not been written yet.
pub(super) fn read<State: DeserializeOwned>(path: &Path) -> Result<Option<State>> {
    if !path.exists() {
        return Ok(None);
    }
    let text = read_text(path, MOST_BYTES)?;
    let unreadable = |error: serde_json::Error| damaged(path, &error.to_string());
    let WithFormat { format, state: () } = serde_json::from_str(&text).map_err(unreadable)?;
    if i128::from(format) > LADDER_FORMAT {
        let path = path.display();
        return Err(Error::Input(format!("{path}: format {format} comes from a newer muster, so upgrade this one")));
    }
    serde_json::from_str(&text).map(Some).map_err(unreadable)
}

pub(super) fn write(path: &Path, state: &impl Serialize) -> Result<()> {
    let file = WithFormat { format: LADDER_FORMAT as i64, state };
    replace_file(path, (serde_json::to_string_pretty(&file).expect("a ladder's state is JSON") + "\n").as_bytes())
}

pub(super) fn damaged(path: &Path, cause: &str) -> Error {
    let message = format!("the file is damaged ({cause}); put back a copy from before it was changed");
    Fault { source: path.display().to_string(), line: None, message }.into()
}

/// Such as "2027-01-31", in UTC. Dates are only ever shown, and decide no game.
pub(super) fn today() -> String {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    now.split('T').next().unwrap_or_default().into()
}
