//! Bots that are programs of their own, in any language. `docs/bots.md` describes the protocol.

mod answer;
mod bot;
mod launch;
mod messages;
mod pool;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;
mod program;

use std::sync::Arc;

pub(crate) use answer::Cause;
pub(crate) use launch::is_script;
pub(crate) use program::{FIRST_ANSWER_EXTRA, MOST_TIMEOUT_MS, ProcessOptions, Program};

use super::Entrant;
use crate::core::input::fields::Fields;
use crate::harness::Contest;

pub(super) fn read<G: Contest>(
    fields: &mut Fields<'_>,
    rules: &Arc<G::Rules>,
    name: String,
    options: ProcessOptions,
) -> Entrant<G> {
    let program = Arc::new(Program::read(fields, options));
    let (shared, messages) = (Arc::clone(&program), Arc::new(messages::Messages::<G>::new(rules, program.legal)));
    let mut entrant = Entrant::new(name, move |seat| bot::Relay::new(Arc::clone(&shared), Arc::clone(&messages), seat));
    entrant.settings = program.settings();
    entrant.program = Some(program);
    entrant
}
