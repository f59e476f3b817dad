//! A request to stop, such as Ctrl-C. The program exits at once, unless a command has asked to stop by itself.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{cleanup, host};
use crate::core::error::{Error, Result};

/// What a shell gives for Ctrl-C.
pub(crate) const EXIT_STATUS: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);
/// Whether the program or any host has been interrupted. Until then, [`check`] need read nothing else.
static MAY_BE_REQUESTED: AtomicBool = AtomicBool::new(false);
static STOPS_GRACEFULLY: AtomicBool = AtomicBool::new(false);
static EXIT_MESSAGE: Mutex<String> = Mutex::new(String::new());

/// Only the program calls this; a user of the library keeps its own signals.
pub(crate) fn install() {
    // Without a handler the signal ends the process, which loses nothing either.
    #[cfg(unix)]
    let _ = super::signals::listen();
    #[cfg(windows)]
    let _ = ctrlc::set_handler(request);
}

pub(super) fn request() {
    let is_second_interrupt = REQUESTED.swap(true, Ordering::SeqCst);
    MAY_BE_REQUESTED.store(true, Ordering::SeqCst);
    if is_second_interrupt || !STOPS_GRACEFULLY.load(Ordering::SeqCst) {
        prepare_exit();
        std::process::exit(EXIT_STATUS.into());
    }
}

/// Does what must not be left undone by a program that is about to end without unwinding.
pub(super) fn prepare_exit() {
    #[cfg(unix)]
    super::tree::kill_all_for_exit();
    cleanup::run_all_for_exit();
    print_exit_message();
}

/// From now on, the first interrupt only makes [`check`] fail.
pub(crate) fn stop_gracefully() {
    STOPS_GRACEFULLY.store(true, Ordering::SeqCst);
}

/// Fails once an interrupt has come. Long loops call it.
#[inline]
pub(crate) fn check() -> Result<()> {
    if MAY_BE_REQUESTED.load(Ordering::Relaxed) && is_requested() { Err(Error::Interrupted) } else { Ok(()) }
}

#[cold]
fn is_requested() -> bool {
    REQUESTED.load(Ordering::SeqCst) || host::is_interrupted()
}

/// From now on, [`check`] also asks its thread's host.
#[cfg(feature = "python")]
pub(crate) fn expect_host_requests() {
    MAY_BE_REQUESTED.store(true, Ordering::SeqCst);
}

/// Sets what to tell the user on an interrupt, such as how to resume.
pub(crate) fn set_exit_message(message: String) {
    if let Ok(mut exit_message) = EXIT_MESSAGE.lock() {
        *exit_message = message;
    }
}

/// Prints the message, if there is one that has not been printed yet.
pub(crate) fn print_exit_message() {
    // Locked until it is printed, so that the handler cannot exit while another thread is printing it.
    if let Ok(mut message) = EXIT_MESSAGE.lock()
        && !message.is_empty()
    {
        crate::core::output::note(&std::mem::take(&mut *message));
    }
}
