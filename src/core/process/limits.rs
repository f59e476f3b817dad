//! What a tree of processes may use.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) memory_mb: u64,
    /// Each thread counts as one.
    pub(crate) processes: u64,
}

/// The limit that a tree has gone over.
#[cfg(unix)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    Memory,
    Processes,
}
