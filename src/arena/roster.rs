//! The bots of one run, each under a name of its own.

use crate::bots::{Entrant, Seat};
use crate::error::{Error, Result};
use crate::game::{Game, Recorded, Side};
use crate::input::names::{fold, name_fault};
use crate::input::text::quoted;
use crate::record::header::{Header, Participant, RulesText, Ruleset};

use super::referee::Referee;

const MOST_BOTS: usize = 1000;

pub(crate) struct Member<G: Game> {
    pub(crate) entrant: Entrant<G>,
    /// The entrant's name, with `#2` and so on where it is entered again.
    pub(crate) label: String,
    pub(crate) career: G::Career,
    copy: u64,
}

pub(crate) struct Roster<G: Game> {
    pub(crate) members: Vec<Member<G>>,
    pub(crate) ruleset: Ruleset<G>,
}

impl<G: Recorded> Roster<G> {
    pub(crate) fn new(ruleset: Ruleset<G>, entrants: &[Entrant<G>]) -> Result<Self> {
        if !(2..=MOST_BOTS).contains(&entrants.len()) {
            let message =
                format!("it takes from 2 to {MOST_BOTS} bots, not {}; a bot may be named twice", entrants.len());
            return Err(Error::Input(message));
        }
        let mut members: Vec<Member<G>> = Vec::new();
        for entrant in entrants {
            let copy = members.iter().filter(|member| member.entrant.is_same_as(entrant)).count() as u64;
            let label = if copy == 0 { entrant.name.clone() } else { format!("{}#{}", entrant.name, copy + 1) };
            if let Some(fault) = name_fault(&label) {
                return Err(Error::Input(fault));
            }
            if members.iter().any(|member| fold(&member.label) == fold(&label)) {
                return Err(Error::Input(format!("two different bots are named {}; rename one", quoted(&label))));
            }
            members.push(Member { entrant: entrant.clone(), label, career: G::new_career(&ruleset.rules), copy });
        }
        Ok(Self { members, ruleset })
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        self.members.iter().map(|member| member.label.clone()).collect()
    }

    /// Sets up the game of a seed between two members. Nothing else has a say in how it goes.
    pub(crate) fn start_game(&self, seats: [usize; 2], seed: u64, log: Option<RulesText>) -> Referee<G> {
        let members = seats.map(|index| &self.members[index]);
        let players = members.map(|member| Participant { name: member.label.clone(), career: member.career.clone() });
        let bots = Side::BOTH.map(|side| Some(members[side].entrant.bot(Seat::new(seed, side, members[side].copy))));
        Referee::new(&Header { seed, players, ruleset: self.ruleset.clone() }, bots, log)
    }
}
