//! Bots that are programs of their own, in any language. `docs/bots.md` describes the protocol.

#[cfg_attr(not(unix), allow(dead_code, reason = "no process gives an answer"))]
mod answer;
mod bot;
pub(crate) mod confinement;
#[cfg(unix)]
mod countdown;
pub(super) mod hosted;
mod launch;
mod messages;
mod options;
mod pool;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;
mod program;
mod startup;
mod trace;

use std::sync::Arc;

pub(crate) use answer::ForfeitCause;
pub(crate) use launch::is_script;
pub(crate) use options::{DEFAULT_TIMEOUT_MS, MOST_TIMEOUT_MS, ProcessOptions};
pub(crate) use program::Program;
pub(crate) use startup::FIRST_ANSWER_EXTRA;
pub(crate) use trace::Trace;

use self::bot::ExternalBot;
use self::messages::MessageWriter;
use super::Entrant;
use crate::core::input::fields::Fields;
use crate::harness::Contest;

/// Makes the entrant of a bot's file that has a `command`.
pub(super) fn read<G: Contest>(
    fields: &mut Fields<'_>,
    rules: &Arc<G::Rules>,
    name: String,
    options: &ProcessOptions,
) -> Entrant<G> {
    let program = Arc::new(Program::read(fields, options));
    let messages = Arc::new(MessageWriter::<G>::new(rules, &program));
    let shared = Arc::clone(&program);
    let mut entrant =
        Entrant::new(name, move |seat| ExternalBot::new(Arc::clone(&shared), Arc::clone(&messages), seat));
    entrant.settings = program.settings();
    entrant.program = Some(program);
    entrant
}
