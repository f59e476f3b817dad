//! The lines that a bot reads.

use std::io::Write;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::core::game::{Outcome, Recorded};
use crate::harness::bots::Seat;

pub(super) struct Messages<G: Recorded> {
    pub(super) rules: Arc<G::Rules>,
    /// Spelled once, for every game.
    rules_json: String,
    lists_legal: bool,
}

impl<G: Recorded> Messages<G> {
    pub(super) fn new(rules: &Arc<G::Rules>, lists_legal: bool) -> Self {
        Self { rules: Arc::clone(rules), rules_json: G::open_rules(rules).to_string(), lists_legal }
    }

    pub(super) fn start(&self, Seat { side, seed }: Seat, out: &mut Vec<u8>) {
        let _ = writeln!(out, r#"{{"type":"start","side":{side},"seed":{seed},"rules":{}}}"#, self.rules_json);
    }

    pub(super) fn turn(&self, view: G::View<'_>, events: &[G::Event], out: &mut Vec<u8>) {
        out.extend(br#"{"type":"turn","state":"#);
        write_json(&G::view_json(view), out);
        out.extend(br#","events":"#);
        write_json(&self.events(events), out);
        if self.lists_legal {
            out.extend(br#","legal":"#);
            self.write_commands(&G::legal_in(view), out);
        }
        out.extend(b"}\n");
    }

    pub(super) fn end(&self, outcome: Outcome, events: &[G::Event], out: &mut Vec<u8>) {
        let (winner, reason) = (outcome.winner_json(), outcome.reason.name());
        write_json(&json!({ "type": "end", "winner": winner, "reason": reason, "events": self.events(events) }), out);
        out.push(b'\n');
    }

    /// Escaping hundreds of commands one by one is the dearest part of a turn, and only an odd name needs it.
    fn write_commands(&self, commands: &[G::Command], out: &mut Vec<u8>) {
        let mut list = String::with_capacity(24 * commands.len());
        for &command in commands {
            list.push('"');
            G::write_command(&self.rules, command, &mut list);
            list.push_str("\",");
        }
        let is_special = |byte: u8| (byte == b'"') | (byte == b'\\') | (byte < b' ');
        if list.bytes().map(|byte| u32::from(is_special(byte))).sum::<u32>() as usize == 2 * commands.len() {
            out.push(b'[');
            out.extend(list.trim_end_matches(',').as_bytes());
            out.push(b']');
        } else {
            let spell = |&command| {
                let mut text = String::new();
                G::write_command(&self.rules, command, &mut text);
                text
            };
            write_json(&commands.iter().map(spell).collect::<Vec<_>>(), out);
        }
    }

    fn events(&self, events: &[G::Event]) -> Vec<Value> {
        events.iter().map(|&event| G::event_json(&self.rules, event)).collect()
    }
}

fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    // Writing to memory cannot fail, and every key is text.
    let _ = serde_json::to_writer(out, value);
}
