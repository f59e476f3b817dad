//! Who takes a seat: a person or a bot.

use std::sync::Arc;

use super::Playable;
use super::options::PlayOptions;
use super::player_names::{file_stem, player_name};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::core::input::text::quoted;
use crate::harness::bots::Entrant;
use crate::harness::bots::reference::BotReference;
use crate::harness::logs::header::{Participant, Role};
use crate::harness::tournament::seating::starting_career;

pub(super) const HUMAN: &str = "human";

/// Who sits in one seat.
pub(crate) struct SeatedPlayer<G: Game> {
    pub(crate) player: Arc<Participant<G>>,
    /// `None` for a person.
    pub(crate) entrant: Option<Entrant<G>>,
}

pub(super) fn is_human(seat: &str) -> bool {
    seat.trim().eq_ignore_ascii_case(HUMAN)
}

impl<G: Playable> PlayOptions<G> {
    /// Seats a bot in a new game.
    pub(super) fn load_bot(&self, reference: &str) -> Result<SeatedPlayer<G>> {
        let entrant = self.bots.load(reference, &self.rules, &self.processes)?;
        let career = starting_career::<G>(&entrant.name, &self.rules, entrant.handicap)?;
        Ok(self.seat_bot(reference, entrant, career))
    }

    pub(super) fn seat_bot(&self, reference: &str, entrant: Entrant<G>, career: G::Career) -> SeatedPlayer<G> {
        // The log says how to load the bot again, unless its name does.
        let absolute = BotReference::parse(reference).absolute(self.bots.catalog);
        let role = Role::Bot((absolute != entrant.name).then_some(absolute));
        SeatedPlayer { player: Participant::new(entrant.name.clone(), career, role), entrant: Some(entrant) }
    }
}

/// A person without a profile.
pub(crate) fn guest<G: Playable>(side: Side, name: Option<&str>, career: G::Career) -> Result<SeatedPlayer<G>> {
    let name = match name {
        Some(name) => player_name(name)?,
        None => format!("Guest {side}"),
    };
    Ok(SeatedPlayer { player: Participant::new(name, career, Role::Guest), entrant: None })
}

pub(super) fn check_different_names(first: &str, second: &str) -> Result<()> {
    if file_stem(first) == file_stem(second) {
        return Err(Error::Input(format!(
            "{} cannot take both seats; the players need different names",
            quoted(first)
        )));
    }
    Ok(())
}
