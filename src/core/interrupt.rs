//! Ctrl-C and SIGTERM. The program exits at once, unless a job has asked to wind down by itself.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::{Error, Result};

pub(crate) const EXIT_STATUS: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static WINDS_DOWN: AtomicBool = AtomicBool::new(false);
static LAST_WORDS: Mutex<String> = Mutex::new(String::new());

/// Only the program calls this; a user of the library keeps its own signals.
pub(crate) fn install() {
    // Without a handler the signal ends the process, which loses nothing either.
    let _ = ctrlc::set_handler(|| {
        let repeated = REQUESTED.swap(true, Ordering::SeqCst);
        if repeated || !WINDS_DOWN.load(Ordering::SeqCst) {
            #[cfg(unix)]
            crate::core::process_tree::kill_all_for_exit();
            print_exit_message();
            std::process::exit(EXIT_STATUS.into());
        }
    });
}

/// From now on, the first interrupt only makes [`check`] fail.
pub(crate) fn stop_gracefully() {
    WINDS_DOWN.store(true, Ordering::SeqCst);
}

#[inline]
pub(crate) fn check() -> Result<()> {
    if REQUESTED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}

/// Sets what to tell the user on an interrupt, such as how to resume.
pub(crate) fn set_exit_message(words: String) {
    if let Ok(mut last_words) = LAST_WORDS.lock() {
        *last_words = words;
    }
}

pub(crate) fn print_exit_message() {
    // Locked until they are said, so that the handler cannot exit while another thread is at it.
    if let Ok(mut words) = LAST_WORDS.lock()
        && !words.is_empty()
    {
        crate::core::output::note(&std::mem::take(&mut *words));
    }
}
