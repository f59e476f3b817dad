//! A game that a program drives, with a JSON line for each command.

use std::io::Write;

use super::{Playable, Sitting};
use crate::error::Result;
use crate::game::words::is_blank;
use crate::input::lines::next_line;
use crate::record::json_lines::{write_accepted, write_refused};

pub(crate) fn play<G: Playable>(mut sitting: Sitting<G>) -> Result<()> {
    let (mut input, mut out) = (std::io::stdin().lock(), std::io::stdout().lock());
    write_accepted(&mut out, None, &[], sitting.game())?;
    out.flush()?;
    while sitting.game().to_move().is_some() {
        let mut refusal = None;
        if !sitting.let_bot_move()? {
            let Some(line) = next_line(&mut input)? else { break };
            if is_blank(&line) {
                continue;
            }
            refusal = match sitting.game().parse(&line) {
                Ok(command) => sitting.submit(command)?.err().map(|refusal| refusal.to_string()),
                Err(error) => Some(error.to_string()),
            };
        }
        match (refusal, sitting.steps.last()) {
            (None, Some(step)) => write_accepted(&mut out, Some(&step.entry), &step.events, sitting.game())?,
            (refusal, _) => write_refused(&mut out, &refusal.unwrap_or_default(), sitting.game())?,
        }
        out.flush()?;
    }
    Ok(())
}
