//! A game in progress. Each command is logged before anyone is paid, so a crash loses nothing.

use std::path::{Path, PathBuf};

use super::Playable;
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side, collect_into};
use crate::harness::bots::{Entrant, Seat};
use crate::harness::logs::header::{Header, LogLayout};
use crate::harness::logs::journal::Journal;
use crate::harness::logs::saved_games::SavedGames;
use crate::harness::logs::transcript::Entry;
use crate::harness::referee::Referee;
use crate::harness::tournament::seating::copy_number;

/// Whether `muster play` offers to resume a game until it is finished.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resumption {
    Offered,
    NotOffered,
}

/// An entry of the log, with who played it and what it caused.
pub(crate) struct PlayedStep<G: Game> {
    pub(crate) side: Side,
    pub(crate) entry: Entry<G>,
    pub(crate) events: Vec<G::Event>,
}

pub(crate) struct Session<G: Playable> {
    pub(crate) header: Header<G>,
    pub(crate) steps: Vec<PlayedStep<G>>,
    /// A sentence on each profile that this game has paid.
    pub(crate) payments: Vec<String>,
    /// `None` in the seat of a person.
    pub(super) entrants: [Option<Entrant<G>>; 2],
    referee: Referee<G>,
    journal: Option<Journal>,
    pub(crate) saves: PathBuf,
    /// Whether the seats without a bot are a program's, and not people's.
    program_drives: bool,
    pub(crate) memory: G::Memory,
}

impl<G: Playable> Session<G> {
    /// A game after `entries`, not yet kept anywhere. Also returns its log, in a piece for the header and each entry.
    pub(crate) fn new(
        header: Header<G>,
        entrants: [Option<Entrant<G>>; 2],
        entries: &[Entry<G>],
        saves: &Path,
        program_drives: bool,
    ) -> Result<(Self, Vec<Vec<u8>>)> {
        let bots = Side::BOTH.map(|side| {
            let entrant = entrants[side].as_ref()?;
            let in_earlier_seats = entrants[..side as usize].iter().flatten();
            let copy = copy_number(entrant, in_earlier_seats);
            Some(entrant.bot(Seat::new(header.seed, side, copy)))
        });
        let mut referee = Referee::new(&header, bots, Some(LogLayout::Standalone));
        // A program that drives a seat gets no person's aids, so its game goes as it would for a bot or in Python.
        for side in Side::BOTH.into_iter().filter(|&side| !program_drives && entrants[side].is_none()) {
            referee.game.note_person(side);
        }
        let mut steps = Vec::new();
        let mut log_pieces = vec![referee.take_log()];
        for entry in entries {
            let side = referee.game.to_move().unwrap_or(Side::One);
            let mut events = Vec::new();
            referee
                .recall_entry(entry, &mut collect_into(&mut events))
                .map_err(|refusal| Error::Check(refusal.to_string()))?;
            steps.push(PlayedStep { side, entry: entry.clone(), events });
            log_pieces.push(referee.take_log());
        }
        let session = Self {
            header,
            steps,
            payments: Vec::new(),
            entrants,
            referee,
            journal: None,
            saves: saves.to_owned(),
            program_drives,
            memory: G::Memory::default(),
        };
        Ok((session, log_pieces))
    }

    /// Logs the game to a file, which starts with `pieces`: one for the header, and one for each entry so far.
    pub(super) fn start_log(&mut self, path: &Path, pieces: &[Vec<u8>], resumption: Resumption) -> Result<()> {
        let mut length = 0;
        let mut piece_ends = Vec::new();
        for piece in pieces {
            length += piece.len() as u64;
            piece_ends.push(length);
        }
        self.journal = Some(Journal::start(path, &pieces.concat(), piece_ends)?);
        if resumption == Resumption::Offered {
            SavedGames(&self.saves).mark_unfinished(path)?;
        }
        self.pay_and_close()
    }

    pub(crate) fn game(&self) -> &G {
        &self.referee.game
    }

    pub(crate) fn log_path(&self) -> Option<&Path> {
        self.journal.as_ref().map(|journal| journal.path.as_path())
    }

    pub(crate) fn entrants(&self) -> impl Iterator<Item = &Entrant<G>> {
        self.entrants.iter().flatten()
    }

    pub(crate) fn is_person(&self, side: Side) -> bool {
        self.entrants[side].is_none()
    }

    /// The last step of `side`, and all that followed it.
    pub(crate) fn steps_since(&self, side: Side) -> &[PlayedStep<G>] {
        let last_own = self.steps.iter().rposition(|step| step.side == side);
        &self.steps[last_own.unwrap_or(0)..]
    }

    /// The person who gave a command last.
    pub(crate) fn last_person(&self) -> Option<Side> {
        self.steps.iter().map(|step| step.side).rfind(|&side| self.is_person(side))
    }

    /// What a bot that forfeited last wrote to its error output.
    pub(crate) fn error_output(&self) -> Option<&str> {
        let output = &self.referee.forfeit.as_ref()?.error_output;
        (!output.is_empty()).then_some(output)
    }

    /// Plays one command if a bot is to move, and returns whether it did.
    pub(crate) fn let_bot_move(&mut self) -> Result<bool> {
        let Some(side) = self.game().to_move() else { return Ok(false) };
        let mut events = Vec::new();
        let Some(entry) = self.referee.let_bot_move(&mut collect_into(&mut events))?.cloned() else { return Ok(false) };
        self.record(PlayedStep { side, entry, events })?;
        Ok(true)
    }

    /// Plays a person's command. The outer error is a failure to log it.
    pub(crate) fn submit(&mut self, command: G::Command) -> Result<Result<(), G::Refusal>> {
        let side = self.game().to_move().unwrap_or(Side::One);
        let mut events = Vec::new();
        let submitted = self.referee.submit(command, &mut collect_into(&mut events)).cloned();
        match submitted {
            Ok(entry) => self.record(PlayedStep { side, entry, events }).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn record(&mut self, step: PlayedStep<G>) -> Result<()> {
        self.steps.push(step);
        let text = self.referee.take_log();
        if let Some(journal) = &mut self.journal {
            journal.append(&text)?;
        }
        self.pay_and_close()
    }

    /// Pays the profiles once the game is decided, and marks it finished once it is over.
    /// Doing so again changes nothing, so it does not matter where a process died.
    fn pay_and_close(&mut self) -> Result<()> {
        let Some(journal) = &self.journal else { return Ok(()) };
        if self.game().outcome().is_none() {
            return Ok(());
        }
        if let Some(id) = &self.header.id {
            journal.sync()?;
            self.payments = G::pay_profiles(self, id)?;
        }
        if self.game().to_move().is_none() {
            SavedGames(&self.saves).mark_finished(&journal.path)?;
        }
        Ok(())
    }

    /// Takes back a person's last command and all after it. Returns that command, or why not.
    pub(crate) fn undo(&mut self) -> Result<Result<String, &'static str>> {
        if let Some(reason) = G::PROMPT.why_no_undo {
            return Ok(Err(reason));
        }
        if self.header.id.is_some() {
            return Ok(Err("Undo is only for games that pay no profile; play as a guest to have it"));
        }
        let Some(kept) = self.steps.iter().rposition(|step| self.is_person(step.side)) else {
            return Ok(Err("there is no command of yours to take back"));
        };
        let undone = self.steps[kept].entry.spelled(self.game().rules());
        if let Some(journal) = &mut self.journal {
            journal.cut(kept)?;
        }
        let entries: Vec<_> = self.steps[..kept].iter().map(|step| step.entry.clone()).collect();
        let (earlier, _) =
            Self::new(self.header.clone(), self.entrants.clone(), &entries, &self.saves, self.program_drives)?;
        *self = Self { journal: self.journal.take(), ..earlier };
        Ok(Ok(undone))
    }
}
