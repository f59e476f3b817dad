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
use crate::harness::tournament::seating::{check_career, starting_career};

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
    /// Seats a bot. It starts with its own career, unless a recorded game gives one.
    pub(super) fn load_bot(
        &self,
        reference: &str,
        rules: &Arc<G::Rules>,
        career: Option<G::Career>,
    ) -> Result<SeatedPlayer<G>> {
        let entrant = self.bots.load(reference, rules, self.processes)?;
        let career = match career {
            Some(career) => {
                check_career::<G>(&entrant.name, rules, &career)?;
                career
            }
            None => starting_career::<G>(&entrant.name, rules, entrant.handicap)?,
        };
        // The log says how to load the bot again, unless its name does.
        let absolute = BotReference::parse(reference).absolute(self.bots.catalog);
        let role = Role::Bot((absolute != entrant.name).then_some(absolute));
        Ok(SeatedPlayer { player: Participant::new(entrant.name.clone(), career, role), entrant: Some(entrant) })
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
