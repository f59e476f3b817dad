//! Going on from a log: resuming its game, or taking it over.

use std::path::Path;
use std::sync::Arc;

use super::options::PlayOptions;
use super::player_names::file_stem;
use super::seated_player::{SeatedPlayer, guest, is_human};
use super::{Playable, Session};
use crate::core::error::{Error, Result};
use crate::core::game::Side;
use crate::core::input::text::{counted, quoted};
use crate::core::output::is_same_file;

use crate::harness::logs::header::{Role, Ruleset};
use crate::harness::logs::journal::SavedGames;
use crate::harness::logs::log::Log;
use crate::harness::logs::replay::{Verdict, walk};

impl<G: Playable> PlayOptions<G> {
    /// Goes on with a game where its log stops, in the same log unless another is given.
    pub(crate) fn resume(&self, path: &Path) -> Result<Session<G>> {
        let log = self.open_recorded(path)?;
        let replay = log.replay();
        if let Verdict::Changed(fault) | Verdict::Broken(fault) = &replay.verdict {
            return Err(Error::Check(format!("cannot resume a damaged log: {fault}")));
        }
        let commands = replay.entries.len();
        // A game that is over can be taken over only before its end.
        let at = match replay.game.to_move() {
            Some(_) => format!("--at {commands}"),
            None => format!("--at N, for an N below {commands}"),
        };
        let mut entrants = [None, None];
        for side in Side::BOTH {
            let player = &log.header.players[side];
            let (seat, name) = (self.seats[side].as_deref(), self.names[side].as_deref());
            let changes_hands = seat.is_some_and(|seat| is_human(seat) == matches!(player.role, Role::Bot(_)));
            let stranger = name.is_some_and(|name| !log.header.names().map(file_stem).contains(&file_stem(name)));
            if changes_hands || stranger {
                let name = &player.name;
                return Err(Error::Input(format!("seat {side} belongs to {name}; to take the game over, add {at}")));
            }
            let is_from_here =
                || SavedGames(&self.saves).is_unfinished(path) || G::has_profile(&self.saves, &player.name);
            if player.role == Role::Profile && !is_from_here() {
                let (name, saves) = (&player.name, self.saves.display());
                return Err(Error::Input(format!(
                    "this game pays {name}, who has no profile in {saves}; give its --saves, or take the game over with {at}"
                )));
            }
            if replay.game.to_move().is_some() {
                entrants[side] = self.recorded_bot(&log, path, side)?.and_then(|occupant| occupant.entrant);
            }
        }
        let (mut session, respelled) = Session::new(log.header.clone(), entrants, &replay.entries, &self.saves)?;
        let mut text = log.pieces(&replay);
        if replay.game.to_move().is_none() && replay.verdict != Verdict::Verified {
            // Cut off within its ending, which the last respelled piece has whole.
            text.pop();
            text.extend(respelled.last().cloned());
        }
        let target = self.log.as_deref().filter(|target| !is_same_file(target, path));
        target.map_or(Ok(()), |target| self.check_new_log(target))?;
        let listed = log.header.id.is_some() || !self.json;
        session.keep_in(target.unwrap_or(path), &text, listed)?;
        target.map_or(Ok(()), |_| SavedGames(&self.saves).mark_finished(path))?;
        Ok(session)
    }

    /// Plays on from the first `commands` of a log, in a new log that pays nobody.
    pub(crate) fn take_over(&self, path: &Path, commands: usize) -> Result<Session<G>> {
        let log = self.open_recorded(path)?;
        let replay = log.replay();
        let entries = replay.entries.get(..commands).ok_or_else(|| {
            Error::Input(format!("{} has only {} to play", path.display(), counted(replay.entries.len(), "command")))
        })?;
        if self.log.as_deref().is_some_and(|target| is_same_file(target, path)) {
            return Err(Error::Input("a game that is taken over needs a new --log".into()));
        }
        let mut game = log.header.start();
        walk(&mut game, entries, |_, _, _| Ok(()))?;
        let mover = game
            .to_move()
            .ok_or_else(|| Error::Input(format!("the game is over after command {commands}; choose an earlier one")))?;
        let given = |side: Side| self.seats[side].as_deref();
        let person_given = Side::BOTH.into_iter().any(|side| given(side).is_some_and(is_human));
        let taken = [mover, mover.other()].into_iter().find(|&side| !person_given && given(side).is_none());
        let occupant = |side: Side| {
            let career = log.header.players[side].career.clone();
            let by_person = given(side).map_or(self.json || taken == Some(side), is_human);
            let bot = if by_person { None } else { self.recorded_bot(&log, path, side)? };
            bot.map_or_else(|| guest(side, self.names[side].as_deref(), career), Ok)
        };
        self.open(log.header.seed, log.header.ruleset.clone(), [occupant(Side::One)?, occupant(Side::Two)?], entries)
    }

    fn open_recorded(&self, path: &Path) -> Result<Log<G>> {
        let log = Log::<G>::open(path)?;
        let other_rules = self.rules_given
            && Ruleset::<G>::new(Arc::clone(&self.rules)).fingerprint != log.header.ruleset.fingerprint;
        if other_rules || self.seed.is_some_and(|seed| seed != log.header.seed) {
            return Err(Error::Input(format!(
                "a recorded game keeps its rules and seed; drop {}, --set and --seed",
                G::PROMPT.rules_flags
            )));
        }
        Ok(log)
    }

    /// The bot for a seat of a recorded game: the one given, or else the one that sat there.
    fn recorded_bot(&self, log: &Log<G>, path: &Path, side: Side) -> Result<Option<SeatedPlayer<G>>> {
        let player = &log.header.players[side];
        let recorded = player.role.bot_reference().unwrap_or(player.name.split('#').next().unwrap_or_default());
        let reference = match self.seats[side].as_deref() {
            Some(seat) if is_human(seat) => return Ok(None),
            Some(seat) => seat,
            None if !matches!(player.role, Role::Bot(_)) => return Ok(None),
            // A bot's file can run a program, so a log from elsewhere does not get to name one.
            None if self.bots.catalog.has(recorded) || SavedGames(&self.saves).is_unfinished(path) => recorded,
            None => {
                let message = format!(
                    "seat {side} was played by the bot {}; say who plays it now, with --p{side}",
                    quoted(recorded)
                );
                return Err(Error::Input(message));
            }
        };
        self.load_bot(reference, &log.header.ruleset.rules, Some(player.career.clone())).map(Some)
    }
}
