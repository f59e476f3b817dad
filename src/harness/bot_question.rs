//! `muster bots ask`: what does a bot answer in one position of a log?

use std::time::{Duration, Instant};

use super::tournament::seating::copy_in_name;
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side, ignore_event};
use crate::core::prose::counted;
use crate::harness::Contest;
use crate::harness::bots::external::ForfeitCause;
use crate::harness::bots::{Bot, Entrant, Failure, Seat};
use crate::harness::logs::header::Header;
use crate::harness::logs::replay::{Replay, walk};
use crate::harness::logs::transcript::Entry;
use crate::harness::referee::Forfeit;

/// What a bot learns of its seat's turns before the one in question.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EarlierTurns {
    /// It answers each, which leaves its memory and its random numbers as they were. The log's command is played.
    Asked,
    /// It gets only their events.
    Skipped,
}

pub(crate) struct BotQuestion<'a, G: Game> {
    pub(crate) header: &'a Header<G>,
    /// The entries that lead to the position.
    pub(crate) earlier: &'a [Entry<G>],
    pub(crate) position: G,
    pub(crate) side: Side,
    /// What the log has next, and its note.
    pub(crate) logged: Option<&'a Entry<G>>,
    pub(crate) logged_note: Option<&'a str>,
    earlier_turns: EarlierTurns,
}

pub(crate) struct BotAnswer<G: Game> {
    /// How many commands came before. That is fewer than in the question if the bot failed at an earlier turn.
    pub(crate) at: usize,
    pub(crate) command: Result<G::Command, Forfeit>,
    pub(crate) note: Option<String>,
    pub(crate) time: Duration,
    /// The first earlier position in which it did not answer as the log has it.
    pub(crate) first_difference: Option<usize>,
}

impl<'a, G: Contest> BotQuestion<'a, G> {
    /// About the position after `at` commands, or else the last one that has a player to move.
    pub(crate) fn new(
        header: &'a Header<G>,
        replay: &'a Replay<G>,
        at: Option<usize>,
        earlier_turns: EarlierTurns,
    ) -> Result<Self> {
        let last = replay.entries.len() - usize::from(replay.game.to_move().is_none());
        let at = at.unwrap_or(last);
        let earlier = &replay.entries[..at.min(replay.entries.len())];
        let mut position = header.start();
        walk(&mut position, earlier, |_, _, _| Ok(()))?;
        let Some(side) = position.to_move().filter(|_| at <= last) else {
            let commands = counted(replay.entries.len(), "command");
            return Err(Error::Input(format!("the log has {commands}, so --at goes from 0 to {last}")));
        };
        let logged_note = replay.notes.get(&at).map(String::as_str);
        Ok(Self { header, earlier, position, side, logged: replay.entries.get(at), logged_note, earlier_turns })
    }

    pub(crate) fn put_to(&self, entrant: &Entrant<G>) -> Result<BotAnswer<G>> {
        let side = self.side;
        let mut bot = entrant.bot(Seat::new(self.header.seed, side, copy_in_name(self.header.names()[side])));
        let mut game = self.header.start();
        let mut first_difference = None;
        for (at, entry) in self.earlier.iter().enumerate() {
            if game.to_move() == Some(side)
                && let Some(logged) = entry.command()
            {
                if self.earlier_turns == EarlierTurns::Asked && entrant.program.is_some() {
                    let answer = BotAnswer { first_difference, ..ask(&mut *bot, &game, side, at)? };
                    match answer.command {
                        Ok(command) => first_difference = first_difference.or((command != logged).then_some(at)),
                        Err(_) => return Ok(answer),
                    }
                } else {
                    bot.recall(game.view(side), logged);
                }
            }
            let mut tell = |event| {
                if bot.observes() && G::reveals(event, side) {
                    bot.observe(event);
                }
            };
            entry.apply(&mut game, &mut tell).map_err(|refusal| Error::Check(refusal.to_string()))?;
        }
        Ok(BotAnswer { first_difference, ..ask(&mut *bot, &game, side, self.earlier.len())? })
    }
}

fn ask<G: Contest>(bot: &mut dyn Bot<G>, game: &G, side: Side, at: usize) -> Result<BotAnswer<G>> {
    let asked = Instant::now();
    let decision = bot.decide(game.view(side));
    let time = asked.elapsed();
    let command = match decision {
        Ok(command) => game.clone().apply(command, &mut ignore_event).map(|()| command).map_err(|refusal| Forfeit {
            cause: ForfeitCause::IllegalCommand.with_detail(refusal),
            refused: Some(game.spell(command)),
            ..Forfeit::default()
        }),
        Err(Failure::Forfeit(cause)) => Err(Forfeit { cause, ..Forfeit::default() }),
        Err(Failure::Abort(error)) => return Err(error),
    };
    Ok(BotAnswer { at, command, note: bot.take_note(), time, first_difference: None })
}
