//! The one loop of every game: it takes commands from people and bots, and keeps the log.

use super::bots::external::ForfeitCause;
use super::bots::{Bot, Failure};
use super::logs::header::{Header, LogFormat, LogLayout};
use super::logs::notes::MOST_NOTE_BYTES_IN_GAME;
use super::logs::transcript::{Entry, Transcript};
use crate::core::error::Result;
use crate::core::game::{Game, Side, ignore_event};
use crate::core::input::text::{printable, quoted};
use crate::core::process::interrupt;
use crate::harness::Contest;

const MOST_SETUP_COMMANDS: u32 = 1000;

/// A game lost by a bot's fault.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forfeit {
    pub(crate) cause: String,
    /// The command, if it was one that the rules refused.
    pub(crate) refused: Option<String>,
    /// The last that the bot wrote to its error output.
    pub(crate) error_output: String,
}

impl Forfeit {
    /// The cause, with the command that it is about.
    pub(crate) fn explained(&self) -> String {
        match &self.refused {
            Some(command) => format!("{}, in {}", self.cause, quoted(command)),
            None => self.cause.clone(),
        }
    }
}

pub(crate) struct Referee<G: Game> {
    pub(crate) game: G,
    pub(crate) transcript: Option<Transcript>,
    pub(crate) forfeit: Option<Forfeit>,
    format: LogFormat,
    /// A seat without a bot is a person's.
    bots: [Option<Box<dyn Bot<G>>>; 2],
    /// Whether each seat has a bot that wants to learn of events.
    observers: [bool; 2],
    setup_commands: [u32; 2],
    note_bytes: [usize; 2],
    /// What was played last, as the log has it. Handing it out by value would cost a quick bot a tenth of its time.
    last_entry: Option<Entry<G>>,
}

impl<G: Contest> Referee<G> {
    /// Starts a game, and its log if it is given a layout.
    pub(crate) fn new(header: &Header<G>, bots: [Option<Box<dyn Bot<G>>>; 2], log: Option<LogLayout>) -> Self {
        let game = header.start();
        let transcript = log.map(|layout| Transcript::new(header, &game, layout));
        let observers = Side::BOTH.map(|side| bots[side].as_ref().is_some_and(|bot| bot.observes()));
        Self {
            game,
            transcript,
            forfeit: None,
            format: header.format,
            bots,
            observers,
            setup_commands: [0; 2],
            note_bytes: [0; 2],
            last_entry: None,
        }
    }

    /// Plays a new command of the player to move, and returns it as the log has it.
    #[inline]
    pub(crate) fn submit(
        &mut self,
        command: G::Command,
        on_event: &mut impl FnMut(G::Event),
    ) -> Result<&Entry<G>, G::Refusal> {
        if G::GIVES_AUTOMATIC_COMMANDS && self.format < LogFormat::WithAutomaticCommands {
            // A resumed log of format 1 cannot record automatic commands, so they must be those that a replay chooses.
            return self.play_entry(Entry::Command(command, Vec::new()), on_event);
        }
        if self.observers == [false; 2] {
            self.game.apply(command, on_event)?;
        } else {
            self.observed(on_event, |game, mut on_event| game.apply(command, &mut on_event))?;
        }
        let automatic = if G::GIVES_AUTOMATIC_COMMANDS { self.game.automatic_commands().to_vec() } else { Vec::new() };
        Ok(self.record(Entry::Command(command, automatic)))
    }

    /// Plays an entry of a log that is being resumed, so that the bot in that seat goes on as if it had never stopped.
    pub(crate) fn recall_entry(
        &mut self,
        entry: &Entry<G>,
        on_event: &mut dyn FnMut(G::Event),
    ) -> Result<(), G::Refusal> {
        if let Some(side) = self.game.to_move()
            && let Some(bot) = &mut self.bots[side]
            && let Some(command) = entry.command()
        {
            bot.recall(self.game.view(side), command);
        }
        self.play_entry(entry.clone(), on_event).map(|_| ())
    }

    /// Plays an entry just as it is written.
    fn play_entry(&mut self, entry: Entry<G>, on_event: &mut dyn FnMut(G::Event)) -> Result<&Entry<G>, G::Refusal> {
        self.observed(on_event, |game, on_event| entry.apply(game, on_event))?;
        Ok(self.record(entry))
    }

    /// Changes the game, and passes each event to `on_event` and to the bots that observe and may know of it.
    #[inline(never)]
    fn observed<T>(
        &mut self,
        on_event: &mut dyn FnMut(G::Event),
        change: impl FnOnce(&mut G, &mut dyn FnMut(G::Event)) -> T,
    ) -> T {
        change(&mut self.game, &mut |event| {
            on_event(event);
            for side in Side::BOTH {
                if self.observers[side]
                    && G::reveals(event, side)
                    && let Some(bot) = &mut self.bots[side]
                {
                    bot.observe(event);
                }
            }
        })
    }

    /// Logs an entry that has just been played, and tells the bots the result if it was the last.
    #[inline(always)]
    fn record(&mut self, entry: Entry<G>) -> &Entry<G> {
        let entry = self.last_entry.insert(entry);
        if let Some(transcript) = &mut self.transcript {
            transcript.add(entry, &self.game);
        }
        if self.game.to_move().is_none()
            && let Some(outcome) = self.game.outcome()
        {
            for bot in self.bots.iter_mut().flatten() {
                bot.finish(outcome);
            }
        }
        entry
    }

    /// Plays one entry if a bot is to move, and returns it.
    #[inline]
    pub(crate) fn let_bot_move(&mut self, on_event: &mut impl FnMut(G::Event)) -> Result<Option<&Entry<G>>> {
        let Some(side) = self.game.to_move() else { return Ok(None) };
        let Some(bot) = &mut self.bots[side] else { return Ok(None) };
        interrupt::check()?;
        let in_setup = self.game.in_setup();
        if in_setup {
            self.setup_commands[side] += 1;
        }
        let mut refused = None;
        let decision = bot.decide(self.game.view(side));
        if self.observers[side] {
            self.keep_note(side);
        }
        let cause = match decision {
            Ok(_) if in_setup && self.setup_commands[side] > MOST_SETUP_COMMANDS => ForfeitCause::IllegalCommand
                .with_detail(format!("more than {MOST_SETUP_COMMANDS} commands in the set-up")),
            Ok(command) => match self.submit(command, on_event) {
                Ok(_) => return Ok(self.last_entry.as_ref()),
                Err(refusal) => {
                    refused = Some(command);
                    ForfeitCause::IllegalCommand.with_detail(refusal)
                }
            },
            Err(Failure::Forfeit(cause)) => cause,
            Err(Failure::Abort(error)) => return Err(error),
        };
        self.declare_forfeit(side, &cause, refused, on_event);
        Ok(self.last_entry.as_ref())
    }

    /// Has the log keep the note that came with a bot's command, if there is one and the bot has room left.
    #[inline(never)]
    fn keep_note(&mut self, side: Side) {
        if let Some(transcript) = &mut self.transcript
            && let Some(note) = self.bots[side].as_mut().and_then(|bot| bot.take_note())
        {
            self.note_bytes[side] += note.len();
            transcript.note = (self.note_bytes[side] <= MOST_NOTE_BYTES_IN_GAME).then_some(note);
        }
    }

    #[cold]
    fn declare_forfeit(
        &mut self,
        side: Side,
        cause: &str,
        refused: Option<G::Command>,
        on_event: &mut impl FnMut(G::Event),
    ) {
        const MOST_CAUSE_CHARS: usize = 500;
        let cause = printable(&cause.chars().take(MOST_CAUSE_CHARS).collect::<String>().replace('\n', " "));
        let error_output = self.bots[side].as_mut().map(|bot| bot.forfeited()).unwrap_or_default();
        let refused = refused.map(|command| self.game.spell(command));
        self.forfeit.get_or_insert(Forfeit { cause: cause.clone(), refused, error_output });
        self.play_entry(Entry::Forfeit(cause), on_event).expect("a forfeit is never refused");
    }

    /// Plays until the game is over or a person is to move.
    pub(crate) fn let_bots_play(&mut self) -> Result<()> {
        // The rules bound a game's length, and `MOST_SETUP_COMMANDS` its set-up.
        while self.let_bot_move(&mut ignore_event)?.is_some() {}
        Ok(())
    }

    /// The positions that each seat's bot has searched.
    pub(crate) fn nodes(&self) -> [u64; 2] {
        Side::BOTH.map(|side| self.bots[side].as_ref().map_or(0, |bot| bot.nodes()))
    }

    /// The part of the log that has not been taken yet.
    pub(crate) fn take_log(&mut self) -> Vec<u8> {
        self.transcript.as_mut().map(Transcript::take).unwrap_or_default()
    }
}
