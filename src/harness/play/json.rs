//! A game that a program drives, with a JSON line for each command.

use std::io::StdoutLock;

use super::json_lines::{JsonLines, LineOptions};
use super::options::PlayOptions;
use super::{Playable, Session};
use crate::core::error::Result;
use crate::core::game::Side;
use crate::core::game::words::{is_blank, split_first, uncommented};
use crate::core::input::lines::next_line;
use crate::harness::seed::read_seed;

/// The line that begins another game, where that is allowed.
const NEW_GAME: &str = "New";

/// Plays until the game is over or the input ends. With the options `for_new_games`, only the input's end stops it.
pub(crate) fn play<G: Playable>(
    mut session: Session<G>,
    line_options: LineOptions,
    for_new_games: Option<&PlayOptions<G>>,
) -> Result<()> {
    let mut input = std::io::stdin().lock();
    let mut out = open_lines(&session, line_options)?;
    while session.game().to_move().is_some() || for_new_games.is_some() {
        out.flush()?;
        if session.let_bot_move()? {
            write_last_step(&session, &mut out)?;
            continue;
        }
        let Some(line) = next_line(&mut input)? else { break };
        if is_blank(&line) {
            continue;
        }
        match for_new_games.zip(read_new_game(&line)) {
            Some((options, Ok(seed))) => {
                session = options.start_again(&session, seed)?;
                out = open_lines(&session, line_options)?;
            }
            Some((_, Err(fault))) => out.write_refused(&fault, session.game())?,
            None => match submit_line(&mut session, &line)? {
                Some(refusal) => out.write_refused(&refusal, session.game())?,
                None => write_last_step(&session, &mut out)?,
            },
        }
    }
    Ok(out.flush()?)
}

fn open_lines<G: Playable>(session: &Session<G>, options: LineOptions) -> Result<JsonLines<G, StdoutLock<'static>>> {
    let has_bot = Side::BOTH.map(|side| !session.is_person(side));
    Ok(JsonLines::open(std::io::stdout().lock(), session.game(), options, has_bot)?)
}

fn write_last_step<G: Playable>(session: &Session<G>, out: &mut JsonLines<G, StdoutLock<'static>>) -> Result<()> {
    let step = session.steps.last().expect("a step has just been played");
    Ok(out.write_accepted(&step.entry, &step.events, session.game())?)
}

/// If the line asks for a new game: the seed that it may give, or what is wrong with that.
fn read_new_game(line: &str) -> Option<Result<Option<u64>, String>> {
    let (word, rest) = split_first(uncommented(line));
    let seed = Some(rest.trim()).filter(|seed| !seed.is_empty());
    let read = |seed| read_seed(seed).map_err(|fault| format!("the seed of {NEW_GAME}: {fault}"));
    word.eq_ignore_ascii_case(NEW_GAME).then(|| seed.map(read).transpose())
}

/// Plays the command on a line. Returns why not, if it is none or is refused.
fn submit_line<G: Playable>(session: &mut Session<G>, line: &str) -> Result<Option<String>> {
    Ok(match session.game().parse(line) {
        Ok(command) => session.submit(command)?.err().map(|refusal| refusal.to_string()),
        Err(error) => Some(error.to_string()),
    })
}
