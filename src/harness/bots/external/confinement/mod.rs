//! Keeping an external bot from the rest of the machine. `docs/confinement.md` says how far that goes.

mod sandbox;
mod settings;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) use self::sandbox::Sandbox;
pub(crate) use self::settings::{ConfinementSettings, MEMORY_MB, PROCESSES, wrapper_from};
use crate::core::error::{Error, OnFile, Result};
use crate::core::process::limits::Limits;

/// Stands for the bot's folder in a wrapper's arguments.
const FOLDER_PLACEHOLDER: &str = "{folder}";

const SANDBOX_REMEDY: &str = "it takes Linux, and bubblewrap 0.8 or later with user namespaces";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Confinement {
    Sandbox(Sandbox),
    /// The organiser's command, which is given the bot's as further arguments.
    Wrapper(Vec<String>),
}

impl Confinement {
    /// What runs `program` confined, with `folder` as its own. The bot's arguments are yet to be added.
    pub(super) fn command(&self, program: &Path, folder: &Path) -> Command {
        let mut command = match self {
            Self::Sandbox(sandbox) => sandbox.command(folder),
            Self::Wrapper(wrapper) => {
                let shown_folder = folder.to_string_lossy();
                let mut command = Command::new(find_program(&wrapper[0]).unwrap_or_else(|| PathBuf::from(&wrapper[0])));
                command.args(wrapper[1..].iter().map(|argument| argument.replace(FOLDER_PLACEHOLDER, &shown_folder)));
                command.current_dir(folder);
                command
            }
        };
        command.arg(program);
        command
    }

    /// A wrapper sees to its own.
    pub(super) fn limits(&self) -> Option<Limits> {
        match self {
            Self::Sandbox(sandbox) => Some(sandbox.limits_with_helpers()),
            Self::Wrapper(_) => None,
        }
    }

    /// Fails unless a confined program can run on this machine now.
    pub(crate) fn check(&self) -> Result<()> {
        const WORD: &str = "confined";
        let (tool, remedy) = match self {
            Self::Sandbox(_) => ("bubblewrap", SANDBOX_REMEDY),
            Self::Wrapper(_) => ("the wrapper", "it must run the command that follows it, such as echo"),
        };
        let folder = tempfile::tempdir().on_file("create", &std::env::temp_dir())?;
        let output = self.command(Path::new("echo"), folder.path()).arg(WORD).stdin(Stdio::null()).output();
        let cause = match output {
            Ok(output) if output.status.success() && output.stdout.trim_ascii() == WORD.as_bytes() => return Ok(()),
            Ok(output) => match String::from_utf8_lossy(&output.stderr).lines().next() {
                Some(complaint) => format!("{tool} says: {complaint}"),
                None => format!("{tool} did not pass on a program's output alone ({})", output.status),
            },
            Err(error) => format!("{tool} does not start: {error}"),
        };
        Err(unavailable(&cause, remedy))
    }
}

/// By its full path, so that no file in a bot's folder can pass for it.
fn find_program(name: &str) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

fn unavailable(cause: &str, remedy: &str) -> Error {
    Error::Input(format!("bots cannot be confined here, since {cause}; {remedy}"))
}
