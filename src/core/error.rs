//! The one error type of everything outside a game's own refusals.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or an override is faulty, in each of these places.
    #[error("{}", FaultList(.0))]
    Faults(Vec<Fault>),
    /// The request cannot be met; the text gives the cause and the remedy.
    #[error("{0}")]
    Input(String),
    /// A file could not be read or written.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    File {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's answer.
        source: io::Error,
    },
    /// Standard input or output failed.
    #[error("cannot use the terminal or pipe: {0}")]
    Stream(#[from] io::Error),
    /// A check was made and did not pass, as when a replay diverges.
    #[error("{0}")]
    Check(String),
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// A shard of an experiment has played its part. The library never returns this.
    #[doc(hidden)]
    #[error("the rest is left to the merge")]
    LeftToMerge,
}

/// One thing that is wrong in one place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Fault {
    /// The file, or the flag, that holds the fault.
    pub source: String,
    /// The line, from 1, where the source has lines.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.source, self.message),
            None => write!(f, "{}: {}", self.source, self.message),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Error::Faults(vec![fault])
    }
}

struct FaultList<'a>(&'a [Fault]);

impl fmt::Display for FaultList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 200;
        if let [only] = self.0 {
            return only.fmt(f);
        }
        write!(f, "{} faults", self.0.len())?;
        for fault in self.0.iter().take(MOST_SHOWN) {
            write!(f, "\n  {fault}")?;
        }
        if self.0.len() > MOST_SHOWN {
            write!(f, "\n  and {} more", self.0.len() - MOST_SHOWN)?;
        }
        Ok(())
    }
}

/// Names the file in an I/O error.
pub(crate) trait OnFile<T> {
    fn on_file(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> OnFile<T> for Result<T, E> {
    fn on_file(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|source| Error::File { action, path: path.to_owned(), source: source.into() })
    }
}
