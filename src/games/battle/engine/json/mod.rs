//! States and events as programs read them. `docs/protocol.md` describes the fields, whose order is part of the output.

mod events;
mod state;

pub(crate) use events::event;
