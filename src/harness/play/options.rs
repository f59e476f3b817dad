//! What `muster play` was asked for, and starting a new log from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::player_names::file_stem;
use super::seated_player::{HUMAN, SeatedPlayer, is_human, same_name};
use super::{Playable, Session};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotReader;
use crate::harness::logs::header::{Header, Participant, Role, Ruleset};
use crate::harness::logs::journal::SavedGames;
use crate::harness::logs::log::check_log_target;
use crate::harness::logs::transcript::Entry;
use crate::harness::tournament::seating::copy_name;

/// The options of `muster play`.
pub(crate) struct PlayOptions<G: Game> {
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
    pub(crate) bots: BotReader<G>,
    pub(crate) processes: ProcessOptions,
}

impl<G: Playable> PlayOptions<G> {
    /// The bot in a seat of a new game, or `None` for a person.
    pub(super) fn bot(&self, side: Side) -> Result<Option<SeatedPlayer<G>>> {
        let meets_person = self.seats[Side::One].as_deref().is_none_or(is_human) && self.names[Side::Two].is_none();
        let default = if side == Side::Two && meets_person && !self.json { G::PROMPT.default_bot } else { HUMAN };
        let seat = self.seats[side].as_deref().unwrap_or(default);
        if is_human(seat) {
            return Ok(None);
        }
        if self.names[side].is_some() {
            return Err(Error::Input(format!("--name{side} is for a person, but --p{side} is a bot")));
        }
        self.load_bot(seat, &self.rules, None).map(Some)
    }

    /// A new game that asks no questions.
    pub(crate) fn start_unasked(&self) -> Result<Session<G>> {
        let occupant =
            |side| self.bot(side)?.map_or_else(|| G::seat_person(self, side, self.names[side].as_deref()), Ok);
        self.start([occupant(Side::One)?, occupant(Side::Two)?])
    }

    pub(super) fn start(&self, occupants: [SeatedPlayer<G>; 2]) -> Result<Session<G>> {
        let seed = self.seed.unwrap_or_else(|| rand::random::<u64>() >> 1);
        self.open(seed, Ruleset::new(Arc::clone(&self.rules)), occupants, &[])
    }

    /// Starts a new log, of a game that has come as far as `entries`.
    pub(super) fn open(
        &self,
        seed: u64,
        ruleset: Ruleset<G>,
        occupants: [SeatedPlayer<G>; 2],
        entries: &[Entry<G>],
    ) -> Result<Session<G>> {
        let [first, mut second] = occupants;
        if first.entrant.is_some() && second.entrant.is_some() && first.player.name == second.player.name {
            let role = Role::Bot(Some(second.player.role.bot_reference().unwrap_or(&first.player.name).into()));
            second.player = Participant::new(copy_name(&first.player.name, 1), second.player.career.clone(), role);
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
                Some(SavedGames(&self.saves).new_log(&format!("{first}-v-{second}"))?)
            }
            None => None,
        };
        players.iter().try_for_each(|player| G::create_profile(player, &self.saves))?;
        let id = pays.then(|| format!("{:016x}", rand::random::<u64>()));
        let (mut session, log) =
            Session::new(Header { id, ..Header::new(seed, players, ruleset) }, entrants, entries, &self.saves)?;
        path.map_or(Ok(()), |path| session.keep_in(&path, &log, listed))?;
        Ok(session)
    }

    pub(super) fn check_new_log(&self, path: &Path) -> Result<()> {
        if SavedGames(&self.saves).is_unfinished(path) {
            let message =
                format!("{} holds an unfinished game; go on with --resume, or choose another --log", path.display());
            return Err(Error::Input(message));
        }
        check_log_target(path)
    }
}
