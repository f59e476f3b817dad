//! Results on standard output, and messages on standard error.

use std::io::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};

use crate::core::error::Result;
use crate::core::input::text::printable;
use crate::core::process::host;

/// Writes a result to standard output, in colour only where that is wanted.
pub(crate) fn print(text: &str) -> Result<()> {
    if let Some(host) = host::current() {
        host.print(text);
        return Ok(());
    }
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

pub(crate) fn warn(message: &str) {
    match host::current() {
        Some(host) => host.warn(&printable(message)),
        None => labelled_note(AnsiColor::Yellow, "warning", message),
    }
}

pub(crate) fn report_error(message: &str) {
    labelled_note(AnsiColor::Red, "error", message);
}

fn labelled_note(colour: AnsiColor, label: &str, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // If even this fails, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

/// Says something on standard error, so that standard output holds results alone.
pub(crate) fn note(message: &str) {
    match host::current() {
        Some(host) => host.note(&printable(message)),
        None => _ = writeln!(anstream::stderr(), "{}", printable(message)),
    }
}

/// A path as it must be typed in a shell, for a command that a message suggests.
pub(crate) fn shell_word(path: &Path) -> String {
    // Only a NUL cannot be quoted, and `printable` has replaced any.
    shlex::try_quote(&printable(&path.to_string_lossy())).map(String::from).unwrap_or_default()
}
