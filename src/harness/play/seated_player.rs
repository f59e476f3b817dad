//! Who takes a seat: a guest or a bot.

use std::sync::Arc;

use super::Playable;
use super::options::PlayOptions;
use super::player_names::{file_stem, player_name};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::core::input::text::quoted;
use crate::harness::bots::Entrant;
use crate::harness::bots::file::BotReference;
use crate::harness::logs::header::{Participant, Role};
use crate::harness::tournament::seating::{check_career, starting_career};

pub(super) const HUMAN: &str = "human";

/// Who sits in one seat.
pub(crate) struct SeatedPlayer<G: Game> {
    pub(crate) player: Arc<Participant<G>>,
    pub(crate) entrant: Option<Entrant<G>>,
}

pub(super) fn is_human(seat: &str) -> bool {
    seat.trim().eq_ignore_ascii_case(HUMAN)
}

impl<G: Playable> PlayOptions<G> {
    /// A recorded game has the bot's `career` already.
    pub(super) fn load_bot(
        &self,
        reference: &str,
        rules: &Arc<G::Rules>,
        career: Option<G::Career>,
    ) -> Result<SeatedPlayer<G>> {
        let entrant = self.bots.load(reference, rules, self.processes)?;
        let career = match career {
            Some(career) => check_career::<G>(&entrant.name, rules, &career).map(|()| career)?,
            None => starting_career::<G>(&entrant.name, rules, entrant.handicap)?,
        };
        let lasting = BotReference::parse(reference).lasting(self.bots.catalog);
        let role = Role::Bot((lasting != entrant.name).then_some(lasting));
        Ok(SeatedPlayer { player: Participant::new(entrant.name.clone(), career, role), entrant: Some(entrant) })
    }
}

pub(crate) fn guest<G: Playable>(side: Side, name: Option<&str>, career: G::Career) -> Result<SeatedPlayer<G>> {
    let name = name.map_or(Ok(format!("Guest {side}")), player_name)?;
    Ok(SeatedPlayer { player: Participant::new(name, career, Role::Guest), entrant: None })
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
