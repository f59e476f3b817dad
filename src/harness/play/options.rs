//! What `muster play` was asked for, and starting a new log from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::player_names::file_stem;
use super::seated_player::{HUMAN, SeatedPlayer, check_different_names, is_human};
use super::session::Resumption;
use super::{Playable, Session};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::harness::bots::external::ProcessOptions;
use crate::harness::bots::file::BotReader;
use crate::harness::logs::header::{Header, Participant, Role, Ruleset};
use crate::harness::logs::log::check_log_target;
use crate::harness::logs::saved_games::SavedGames;
use crate::harness::logs::transcript::Entry;
use crate::harness::tournament::seating::copy_name;
use crate::harness::tournament::secret_seed::random_seed;

/// Of each player's name, in the name of a log.
const MOST_NAME_CHARS_IN_FILE_NAME: usize = 24;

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
        let seat = self.seats[side].as_deref().unwrap_or(self.default_seat(side));
        if is_human(seat) {
            return Ok(None);
        }
        if self.names[side].is_some() {
            return Err(Error::Input(format!("--name{side} is for a person, but --p{side} is a bot")));
        }
        self.load_bot(seat).map(Some)
    }

    /// A person who plays alone meets the game's default bot. Any other open seat is a person's.
    fn default_seat(&self, side: Side) -> &'static str {
        let first_is_person = self.seats[Side::One].as_deref().is_none_or(is_human);
        let plays_alone = first_is_person && self.names[Side::Two].is_none() && !self.json;
        if side == Side::Two && plays_alone { G::PROMPT.default_bot } else { HUMAN }
    }

    /// A new game that asks no questions.
    pub(crate) fn start_without_lobby(&self) -> Result<Session<G>> {
        let seat = |side| match self.bot(side)? {
            Some(bot) => Ok(bot),
            None => G::seat_person(self, side, self.names[side].as_deref()),
        };
        self.start([seat(Side::One)?, seat(Side::Two)?])
    }

    /// A new game between the players of an earlier one. After `--seed`, the seeds count up unless one is given.
    pub(super) fn start_again(&self, earlier: &Session<G>, seed: Option<u64>) -> Result<Session<G>> {
        let seat = |side: Side| match earlier.entrants[side].clone() {
            // A profile may have gained by the earlier game.
            None => G::seat_person(self, side, self.names[side].as_deref()),
            entrant => Ok(SeatedPlayer { player: Arc::clone(&earlier.header.players[side]), entrant }),
        };
        let following = self.seed.map(|_| earlier.header.seed.wrapping_add(1));
        let seed = seed.or(following).unwrap_or_else(random_seed);
        self.start_after(&[], seed, earlier.header.ruleset.clone(), [seat(Side::One)?, seat(Side::Two)?])
    }

    pub(super) fn start(&self, seated: [SeatedPlayer<G>; 2]) -> Result<Session<G>> {
        let seed = self.seed.unwrap_or_else(random_seed);
        self.start_after(&[], seed, Ruleset::new(Arc::clone(&self.rules)), seated)
    }

    /// Starts a new log, of a game that has come as far as `entries`.
    pub(super) fn start_after(
        &self,
        entries: &[Entry<G>],
        seed: u64,
        ruleset: Ruleset<G>,
        [first, mut second]: [SeatedPlayer<G>; 2],
    ) -> Result<Session<G>> {
        if first.entrant.is_some() && second.entrant.is_some() && first.player.name == second.player.name {
            second.player = as_second_copy(&second.player);
        }
        check_different_names(&first.player.name, &second.player.name)?;
        let players = [first.player, second.player];
        let entrants = [first.entrant, second.entrant];
        let pays_a_profile = players.iter().any(|player| player.role == Role::Profile);
        let has_person = !self.json && entrants.iter().any(Option::is_none);
        let resumption = if pays_a_profile || has_person { Resumption::Offered } else { Resumption::NotOffered };
        let path = self.new_log_path(&players, resumption)?;
        for player in &players {
            G::create_profile(player, &self.saves)?;
        }
        // A profile notes the id of each game that has paid it, so that none pays twice.
        let id = pays_a_profile.then(|| format!("{:016x}", rand::random::<u64>()));
        let header = Header { id, ..Header::new(seed, players, ruleset) };
        let (mut session, log_pieces) = Session::new(header, entrants, entries, &self.saves, self.json)?;
        if let Some(path) = path {
            session.start_log(&path, &log_pieces, resumption)?;
        }
        Ok(session)
    }

    /// `--log`, or else a file in the saves folder for a game that will be offered again.
    fn new_log_path(&self, players: &[Arc<Participant<G>>; 2], resumption: Resumption) -> Result<Option<PathBuf>> {
        if let Some(path) = &self.log {
            self.check_new_log(path)?;
            return Ok(Some(path.clone()));
        }
        if resumption == Resumption::NotOffered {
            return Ok(None);
        }
        let short_stem =
            |side: Side| file_stem(&players[side].name).chars().take(MOST_NAME_CHARS_IN_FILE_NAME).collect::<String>();
        let stem = format!("{}-v-{}", short_stem(Side::One), short_stem(Side::Two));
        SavedGames(&self.saves).new_log(&stem).map(Some)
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

/// A bot that meets itself, as `name#2`.
fn as_second_copy<G: Playable>(bot: &Participant<G>) -> Arc<Participant<G>> {
    let reference = bot.role.bot_reference().unwrap_or(&bot.name);
    Participant::new(copy_name(&bot.name, 1), bot.career.clone(), Role::Bot(Some(reference.into())))
}
