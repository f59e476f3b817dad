//! Bots that are programs of their own, in any language. `docs/bots.md` describes the protocol.

#[cfg_attr(not(unix), allow(dead_code, reason = "no process gives an answer"))]
mod answer;
mod bot;
#[cfg(unix)]
mod countdown;
pub(super) mod hosted;
mod launch;
mod messages;
mod pool;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;
mod program;

use std::sync::Arc;

pub(crate) use answer::ForfeitCause;
pub(crate) use launch::is_script;
pub(crate) use program::{FIRST_ANSWER_EXTRA, MOST_TIMEOUT_MS, ProcessOptions, Program};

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
    options: ProcessOptions,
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
