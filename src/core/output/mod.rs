//! Writing results to standard output, messages to standard error, and files.

mod earlier_files;
mod files;
pub(crate) mod folder;
mod folder_lock;
pub(crate) mod growing_file;
pub(crate) mod lock;
mod streams;

pub(crate) use files::{check_free, check_target, folder_of, is_same_file, replace_file, sync_folder};
pub(crate) use streams::{note, print, report_error, shell_word, warn};
