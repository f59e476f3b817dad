//! Going on from a log: resuming its game, or taking it over.

use std::path::Path;
use std::sync::Arc;

use super::options::PlayOptions;
use super::player_names::file_stem;
use super::seated_player::{SeatedPlayer, guest, is_human};
use super::session::Resumption;
use super::{Playable, Session};
use crate::core::error::{Error, Result};
use crate::core::game::Side;
use crate::core::input::text::quoted;
use crate::core::input::unused::UnusedKey;
use crate::core::output::is_same_file;
use crate::core::prose::counted;
use crate::harness::bots::file::{BotSource, CAREER_KEYS};
use crate::harness::bots::reference::BotReference;
use crate::harness::logs::header::{Role, Ruleset};
use crate::harness::logs::log::Log;
use crate::harness::logs::replay::{Replay, Verdict, walk};
use crate::harness::logs::saved_games::SavedGames;
use crate::harness::tournament::seating::check_career;

impl<G: Playable> PlayOptions<G> {
    /// Goes on with a game where its log stops, in the same log unless another is given.
    pub(crate) fn resume(&self, path: &Path) -> Result<Session<G>> {
        let log = self.open_recorded(path)?;
        let replay = log.replay();
        if let Verdict::Changed(fault) | Verdict::Broken(fault) = &replay.verdict {
            return Err(Error::Check(format!("cannot resume a damaged log: {fault}")));
        }
        let is_over = replay.game.to_move().is_none();
        let mut entrants = [None, None];
        for side in Side::BOTH {
            self.check_same_player(&log, path, side, &takeover_flag(&replay))?;
            if !is_over {
                entrants[side] = self.recorded_bot(&log, path, side, &replay.game)?.and_then(|bot| bot.entrant);
            }
        }
        let (mut session, respelled_pieces) =
            Session::new(log.header.clone(), entrants, &replay.entries, &self.saves, self.json)?;
        let mut pieces = log.pieces(&replay);
        if is_over && replay.verdict != Verdict::Verified {
            // The log was cut off within its closing lines. The respelled last piece has them whole.
            pieces.pop();
            pieces.extend(respelled_pieces.last().cloned());
        }
        let resumption =
            if log.header.id.is_some() || !self.json { Resumption::Offered } else { Resumption::NotOffered };
        match self.log.as_deref().filter(|new_path| !is_same_file(new_path, path)) {
            Some(new_path) => {
                self.check_new_log(new_path)?;
                session.start_log(new_path, &pieces, resumption)?;
                SavedGames(&self.saves).mark_finished(path)?;
            }
            None => session.start_log(path, &pieces, resumption)?,
        }
        Ok(session)
    }

    /// Refuses to resume with someone else in a seat, or without the profile that the game is to pay.
    fn check_same_player(&self, log: &Log<G>, path: &Path, side: Side, takeover_flag: &str) -> Result<()> {
        let player = &log.header.players[side];
        let name = &player.name;
        let was_bot = matches!(player.role, Role::Bot(_));
        let swaps_person_and_bot = self.seats[side].as_deref().is_some_and(|seat| is_human(seat) == was_bot);
        let recorded_stems = log.header.names().map(file_stem);
        let is_stranger = self.names[side].as_deref().is_some_and(|given| !recorded_stems.contains(&file_stem(given)));
        if swaps_person_and_bot || is_stranger {
            return Err(Error::Input(format!(
                "seat {side} belongs to {name}; to take the game over, add {takeover_flag}"
            )));
        }
        let is_from_these_saves = || SavedGames(&self.saves).is_unfinished(path) || G::has_profile(&self.saves, name);
        if player.role == Role::Profile && !is_from_these_saves() {
            let saves = self.saves.display();
            return Err(Error::Input(format!(
                "this game pays {name}, who has no profile in {saves}; give its --saves, or take the game over with {takeover_flag}"
            )));
        }
        Ok(())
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
        let seat = |side: Side| {
            if !self.person_takes_over(side, mover)
                && let Some(bot) = self.recorded_bot(&log, path, side, &game)?
            {
                if self.names[side].is_some() {
                    return Err(Error::Input(format!(
                        "--name{side} is for a person, but a bot keeps seat {side}; add --p{side} human"
                    )));
                }
                return Ok(bot);
            }
            guest(side, self.names[side].as_deref(), log.header.players[side].career.clone())
        };
        let seated = [seat(Side::One)?, seat(Side::Two)?];
        self.start_after(entries, log.header.seed, log.header.ruleset.clone(), seated)
    }

    /// Unless the options seat a person, one takes the seat that is to move, or else the other if that is open.
    fn person_takes_over(&self, side: Side, mover: Side) -> bool {
        if let Some(seat) = &self.seats[side] {
            return is_human(seat);
        }
        let has_person = self.seats.iter().flatten().any(|seat| is_human(seat));
        let is_first_open_seat = side == mover || self.seats[mover].is_some();
        self.json || (!has_person && is_first_open_seat)
    }

    /// Opens a log, and refuses options that ask for other rules or another seed than it has.
    fn open_recorded(&self, path: &Path) -> Result<Log<G>> {
        let log = Log::<G>::open(path)?;
        let has_other_rules = self.rules_given
            && Ruleset::<G>::new(Arc::clone(&self.rules)).fingerprint != log.header.ruleset.fingerprint;
        if has_other_rules || self.seed.is_some_and(|seed| seed != log.header.seed) {
            return Err(Error::Input(format!(
                "a recorded game keeps its rules and seed; drop {}, --set and --seed",
                G::PROMPT.rules_flags
            )));
        }
        Ok(log)
    }

    /// The bot for a seat of a recorded game, which has come as far as `game`: the one given, or else the one that sat there.
    fn recorded_bot(&self, log: &Log<G>, path: &Path, side: Side, game: &G) -> Result<Option<SeatedPlayer<G>>> {
        let player = &log.header.players[side];
        let name_without_copy_number = player.name.split('#').next().unwrap_or_default();
        let recorded = player.role.bot_reference().unwrap_or(name_without_copy_number);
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
        let rules = &log.header.ruleset.rules;
        let is_as_recorded =
            self.seats[side].is_none() || BotReference::parse(reference).absolute(self.bots.catalog) == recorded;
        let entrant =
            BotSource::given(reference).lenient_if(is_as_recorded).load(&self.bots, rules, &self.processes)?;
        check_career::<G>(&entrant.name, rules, &player.career)?;
        if !is_as_recorded {
            if G::career_with(rules, entrant.handicap).as_ref() != Some(&player.career) {
                entrant.check_overrides(&UnusedKey::all(&CAREER_KEYS, "a recorded game keeps each player's start"))?;
            }
            // The log of a match does not hold its bots' overrides, so these may be the very ones that it was played with.
            if !game.in_setup() {
                entrant.warn_of_overrides(&self.bots.setup_keys("the set-up is over"));
            }
        }
        Ok(Some(self.seat_bot(reference, entrant, player.career.clone())))
    }
}

/// The flag that a message suggests for taking a game over. One that is over can be taken over only before its end.
fn takeover_flag<G: Playable>(replay: &Replay<G>) -> String {
    let commands = replay.entries.len();
    match replay.game.to_move() {
        Some(_) => format!("--at {commands}"),
        None => format!("--at N, for an N below {commands}"),
    }
}
