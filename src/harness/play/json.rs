//! A game that a program drives, with a JSON line for each command.

use std::io::Write;

use super::json_lines::{write_accepted, write_refused};
use super::{Playable, Session};
use crate::core::error::Result;
use crate::core::game::words::is_blank;
use crate::core::input::lines::next_line;

pub(crate) fn play<G: Playable>(mut session: Session<G>) -> Result<()> {
    let (mut input, mut out) = (std::io::stdin().lock(), std::io::stdout().lock());
    write_accepted(&mut out, None, &[], session.game())?;
    out.flush()?;
    while session.game().to_move().is_some() {
        let mut refusal = None;
        if !session.let_bot_move()? {
            let Some(line) = next_line(&mut input)? else { break };
            if is_blank(&line) {
                continue;
            }
            refusal = match session.game().parse(&line) {
                Ok(command) => session.submit(command)?.err().map(|refusal| refusal.to_string()),
                Err(error) => Some(error.to_string()),
            };
        }
        match (refusal, session.steps.last()) {
            (None, Some(step)) => write_accepted(&mut out, Some(&step.entry), &step.events, session.game())?,
            (refusal, _) => write_refused(&mut out, &refusal.unwrap_or_default(), session.game())?,
        }
        out.flush()?;
    }
    Ok(())
}
