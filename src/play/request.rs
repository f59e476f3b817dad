//! Turning what was asked for into a sitting: a new game, a resumed one, or one taken over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Playable, Sitting};
use crate::bots::Entrant;
use crate::bots::external::ProcessOptions;
use crate::bots::file;
use crate::bots::file::{BotReference, is_shipped};
use crate::error::{Error, Result};
use crate::game::{Game, Side};
use crate::input::text::{counted, quoted};
use crate::output::is_same_file;
use crate::record::header::{Header, Participant, Role, Ruleset};
use crate::record::journal::Games;
use crate::record::log::{Log, check_log_target};
use crate::record::profile::{Profiles, file_stem, player_name};
use crate::record::replay::{Verdict, walk};
use crate::record::transcript::Entry;

pub(crate) const HUMAN: &str = "human";

/// The options of `muster play`.
pub(crate) struct Request<G: Game> {
    /// For each seat, `human` or a bot, if it was given.
    pub(crate) seats: [Option<String>; 2],
    pub(crate) names: [Option<String>; 2],
    pub(crate) seed: Option<u64>,
    pub(crate) rules: Arc<G::Rules>,
    /// Whether `rules` were asked for, and are not just the default.
    pub(crate) rules_given: bool,
    pub(crate) saves: PathBuf,
    pub(crate) log: Option<PathBuf>,
    /// Whether a program is driving, and not a person.
    pub(crate) json: bool,
    pub(crate) processes: ProcessOptions,
}

/// Who sits in one seat.
pub(crate) struct Occupant<G: Game> {
    pub(super) player: Arc<Participant<G>>,
    pub(super) entrant: Option<Entrant<G>>,
}

fn is_human(seat: &str) -> bool {
    seat.trim().eq_ignore_ascii_case(HUMAN)
}

/// A recorded game has the bot's `career` already.
fn load_bot<G: Playable>(
    reference: &str,
    rules: &Arc<G::Rules>,
    career: Option<G::Career>,
    processes: ProcessOptions,
) -> Result<Occupant<G>> {
    let entrant = file::load::<G>(reference, rules, processes)?;
    let career = career.unwrap_or(G::handicapped(rules, entrant.handicap));
    if let Some(fault) = G::career_fault(rules, &career) {
        return Err(Error::Input(format!("{} cannot play: {fault}", entrant.name)));
    }
    let lasting = BotReference::parse(reference).lasting();
    let role = Role::Bot((lasting != entrant.name).then_some(lasting));
    Ok(Occupant { player: Participant::new(entrant.name.clone(), career, role), entrant: Some(entrant) })
}

pub(super) fn guest<G: Playable>(side: Side, name: Option<&str>, career: G::Career) -> Result<Occupant<G>> {
    let name = name.map_or(Ok(format!("Guest {side}")), player_name)?;
    Ok(Occupant { player: Participant::new(name, career, Role::Guest), entrant: None })
}

pub(super) fn same_name(first: &str, second: &str) -> Result<()> {
    if file_stem(first) == file_stem(second) {
        return Err(Error::Input(format!(
            "{} cannot take both seats; the players need different names",
            quoted(first)
        )));
    }
    Ok(())
}

impl<G: Playable> Request<G> {
    /// The bot in a seat of a new game, or `None` for a person.
    pub(super) fn bot(&self, side: Side) -> Result<Option<Occupant<G>>> {
        let meets_person = self.seats[Side::One].as_deref().is_none_or(is_human) && self.names[Side::Two].is_none();
        let default = if side == Side::Two && meets_person && !self.json { G::DEFAULT_BOT } else { HUMAN };
        let seat = self.seats[side].as_deref().unwrap_or(default);
        if is_human(seat) {
            return Ok(None);
        }
        if self.names[side].is_some() {
            return Err(Error::Input(format!("--name{side} is for a person, but --p{side} is a bot")));
        }
        load_bot(seat, &self.rules, None, self.processes).map(Some)
    }

    /// A new game that asks no questions.
    pub(crate) fn start_unasked(&self) -> Result<Sitting<G>> {
        let occupant = |side| self.bot(side)?.map_or_else(|| G::person(self, side, self.names[side].as_deref()), Ok);
        self.start([occupant(Side::One)?, occupant(Side::Two)?])
    }

    pub(super) fn start(&self, occupants: [Occupant<G>; 2]) -> Result<Sitting<G>> {
        let seed = self.seed.unwrap_or_else(|| rand::random::<u64>() >> 1);
        self.open(seed, Ruleset::new(Arc::clone(&self.rules)), occupants, &[])
    }

    /// Starts a new log, of a game that has come as far as `entries`.
    fn open(
        &self,
        seed: u64,
        ruleset: Ruleset<G>,
        occupants: [Occupant<G>; 2],
        entries: &[Entry<G>],
    ) -> Result<Sitting<G>> {
        let [first, mut second] = occupants;
        if first.entrant.is_some() && second.entrant.is_some() && first.player.name == second.player.name {
            let role = Role::Bot(Some(second.player.role.bot_reference().unwrap_or(&first.player.name).into()));
            second.player = Participant::new(format!("{}#2", first.player.name), second.player.career.clone(), role);
        }
        same_name(&first.player.name, &second.player.name)?;
        let (players, entrants) = ([first.player, second.player], [first.entrant, second.entrant]);
        let pays = players.iter().any(|player| player.role == Role::Profile);
        let listed = pays || (!self.json && entrants.iter().any(Option::is_none));
        let path = match &self.log {
            Some(path) => Some(self.check_new_log(path).map(|()| path.clone())?),
            None if listed => {
                let [first, second] =
                    Side::BOTH.map(|side| file_stem(&players[side].name).chars().take(24).collect::<String>());
                Some(Games(&self.saves).new_log(&format!("{first}-v-{second}"))?)
            }
            None => None,
        };
        players.iter().try_for_each(|player| G::enrol(player, &self.saves))?;
        let id = pays.then(|| format!("{:016x}", rand::random::<u64>()));
        let (mut sitting, log) = Sitting::new(Header { id, seed, players, ruleset }, entrants, entries, &self.saves)?;
        path.map_or(Ok(()), |path| sitting.keep_in(&path, &log, listed))?;
        Ok(sitting)
    }

    fn check_new_log(&self, path: &Path) -> Result<()> {
        if Games(&self.saves).is_unfinished(path) {
            let message =
                format!("{} holds an unfinished game; go on with --resume, or choose another --log", path.display());
            return Err(Error::Input(message));
        }
        check_log_target(path)
    }

    /// Goes on with a game where its log stops, in the same log unless another is given.
    pub(crate) fn resume(&self, path: &Path) -> Result<Sitting<G>> {
        let log = self.open_recorded(path)?;
        let replay = log.replay();
        if let Verdict::Changed(fault) | Verdict::Broken(fault) = &replay.verdict {
            return Err(Error::Check(format!("cannot resume a damaged log: {fault}")));
        }
        let mut entrants = [None, None];
        for side in Side::BOTH {
            let player = &log.header.players[side];
            let (seat, name) = (self.seats[side].as_deref(), self.names[side].as_deref());
            let changes_hands = seat.is_some_and(|seat| is_human(seat) == matches!(player.role, Role::Bot(_)));
            let stranger = name.is_some_and(|name| !log.header.names().map(file_stem).contains(&file_stem(name)));
            if changes_hands || stranger {
                let (name, commands) = (&player.name, replay.entries.len());
                return Err(Error::Input(format!(
                    "seat {side} belongs to {name}; to take the game over, add --at {commands}"
                )));
            }
            let is_from_here = || {
                Games(&self.saves).is_unfinished(path) || !matches!(Profiles(&self.saves).find(&player.name), Ok(None))
            };
            if player.role == Role::Profile && !is_from_here() {
                let (name, saves, commands) = (&player.name, self.saves.display(), replay.entries.len());
                return Err(Error::Input(format!(
                    "this game pays {name}, who has no profile in {saves}; give its --saves, or take the game over with --at {commands}"
                )));
            }
            if replay.game.to_move().is_some() {
                entrants[side] = self.recorded_bot(&log, path, side)?.and_then(|occupant| occupant.entrant);
            }
        }
        let (mut sitting, respelled) = Sitting::new(log.header.clone(), entrants, &replay.entries, &self.saves)?;
        let mut text = log.pieces(&replay);
        if replay.game.to_move().is_none() && replay.verdict != Verdict::Verified {
            // Cut off within its ending, which the last respelled piece has whole.
            text.pop();
            text.extend(respelled.last().cloned());
        }
        let target = self.log.as_deref().filter(|target| !is_same_file(target, path));
        target.map_or(Ok(()), |target| self.check_new_log(target))?;
        let listed = log.header.id.is_some() || !self.json;
        sitting.keep_in(target.unwrap_or(path), &text, listed)?;
        target.map_or(Ok(()), |_| Games(&self.saves).mark_finished(path))?;
        Ok(sitting)
    }

    /// Plays on from the first `commands` of a log, in a new log that pays nobody.
    pub(crate) fn take_over(&self, path: &Path, commands: usize) -> Result<Sitting<G>> {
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
                G::RULES_FLAGS
            )));
        }
        Ok(log)
    }

    /// The bot for a seat of a recorded game: the one given, or else the one that sat there.
    fn recorded_bot(&self, log: &Log<G>, path: &Path, side: Side) -> Result<Option<Occupant<G>>> {
        let player = &log.header.players[side];
        let recorded = player.role.bot_reference().unwrap_or(player.name.split('#').next().unwrap_or_default());
        let reference = match self.seats[side].as_deref() {
            Some(seat) if is_human(seat) => return Ok(None),
            Some(seat) => seat,
            None if !matches!(player.role, Role::Bot(_)) => return Ok(None),
            // A bot's file can run a program, so a log from elsewhere does not get to name one.
            None if is_shipped(recorded) || Games(&self.saves).is_unfinished(path) => recorded,
            None => {
                let message = format!(
                    "seat {side} was played by the bot {}; say who plays it now, with --p{side}",
                    quoted(recorded)
                );
                return Err(Error::Input(message));
            }
        };
        load_bot(reference, &log.header.ruleset.rules, Some(player.career.clone()), self.processes).map(Some)
    }
}
