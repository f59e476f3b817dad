//! A host is a program, such as Python, that has muster run a command inside the host's process. On the threads that run
//! that command, the host takes the place of the terminal and of signals.

use std::cell::RefCell;
use std::sync::Arc;

use crate::core::error::Result;

pub(crate) trait Host: Send + Sync {
    /// Takes what the program would write to standard output.
    fn print(&self, text: &str);

    fn note(&self, message: &str);

    fn warn(&self, message: &str);

    /// It is asked only after `interrupt::expect_host_requests`.
    fn is_interrupted(&self) -> bool;

    /// The host's own bot that a command names so, if it has one.
    fn bot(&self, reference: &str) -> Option<Arc<dyn HostedEntrant>>;
}

/// A bot that lives in the host. It reads the messages of an external bot, without a process or a time limit.
pub(crate) trait HostedEntrant: Send + Sync {
    fn name(&self) -> &str;

    fn begin_game(&self) -> Conversation;
}

/// Given the lines that a bot reads up to its next turn, returns its answer. An error stops the run.
pub(crate) type Conversation = Box<dyn FnMut(Vec<u8>) -> Result<String> + Send>;

thread_local! {
    static HOST: RefCell<Option<Arc<dyn Host>>> = const { RefCell::new(None) };
}

/// The host that this thread works for.
pub(crate) fn current() -> Option<Arc<dyn Host>> {
    HOST.with_borrow(Clone::clone)
}

/// Call it at the start of a thread.
pub(crate) fn work_for(host: Option<Arc<dyn Host>>) {
    HOST.set(host);
}

pub(super) fn is_interrupted() -> bool {
    HOST.with_borrow(|host| host.as_ref().is_some_and(|host| host.is_interrupted()))
}
