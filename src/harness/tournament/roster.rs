//! The bots of one run, each under a name of its own.

use std::sync::Arc;

use super::seating::{copy_name, copy_number, starting_career};
use super::terms::{self, Terms};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::core::input::names::{fold, name_fault};
use crate::core::input::text::quoted;
use crate::core::prose::listed;
use crate::harness::Contest;
use crate::harness::bots::file::GENERIC_NAME;
use crate::harness::bots::{Entrant, Seat};
use crate::harness::logs::header::{Header, LogLayout, Participant, Role, Ruleset};
use crate::harness::referee::Referee;

pub(crate) const MOST_BOTS: usize = 1000;

pub(crate) struct Member<G: Game> {
    pub(crate) entrant: Entrant<G>,
    /// Its name is the one that results show.
    pub(crate) player: Arc<Participant<G>>,
    /// How many earlier members are the same bot.
    copy: u64,
}

pub(crate) struct BotRoster<G: Game> {
    pub(crate) members: Vec<Member<G>>,
    pub(crate) ruleset: Ruleset<G>,
    same_armies: bool,
}

impl<G: Contest> BotRoster<G> {
    pub(crate) fn new(ruleset: Ruleset<G>, entrants: &[Entrant<G>]) -> Result<Self> {
        if !(2..=MOST_BOTS).contains(&entrants.len()) {
            let message =
                format!("it takes from 2 to {MOST_BOTS} bots, not {}; a bot may be named twice", entrants.len());
            return Err(Error::Input(message));
        }
        let mut members: Vec<Member<G>> = Vec::new();
        for (place, entrant) in entrants.iter().enumerate() {
            let copy = copy_number(entrant, &entrants[..place]);
            let label = choose_label(place, entrants);
            if let Some(fault) = name_fault(&label) {
                return Err(Error::Input(fault));
            }
            if let Some(namesake) = members.iter().find(|member| fold(&member.player.name) == fold(&label)) {
                let paths =
                    [&namesake.entrant, entrant].map(|bot| bot.path.as_ref().map(|path| path.display().to_string()));
                let paths: Vec<String> = paths.into_iter().flatten().collect();
                let places = if paths.is_empty() { String::new() } else { format!(", in {}", listed(paths, "and")) };
                return Err(Error::Input(format!(
                    "two different bots are named {}{places}; rename one",
                    quoted(&label)
                )));
            }
            let career = starting_career::<G>(&label, &ruleset.rules, entrant.handicap)?;
            let player = Participant::new(label, career, Role::Bot(None));
            members.push(Member { entrant: entrant.clone(), player, copy });
        }
        Ok(Self { members, ruleset, same_armies: false })
    }

    pub(crate) fn with_same_armies(self, same_armies: bool) -> Result<Self> {
        check_same_armies::<G>(same_armies)?;
        Ok(Self { same_armies, ..self })
    }

    /// A copy for one thread. Counting references to shared rules would make the cores wait for each other.
    pub(crate) fn unshared(&self) -> Self {
        let members = self.members.iter().map(|member| Member {
            entrant: member.entrant.clone(),
            player: Arc::new((*member.player).clone()),
            copy: member.copy,
        });
        Self {
            members: members.collect(),
            same_armies: self.same_armies,
            ruleset: Ruleset { rules: Arc::new((*self.ruleset.rules).clone()), ..self.ruleset },
        }
    }

    /// The name in results of the member at this place.
    pub(crate) fn label(&self, bot: usize) -> &str {
        &self.members[bot].player.name
    }

    /// A notice for each way in which the members' terms differ.
    pub(crate) fn unequal_terms(&self) -> Vec<String> {
        let all: Vec<_> = self.members.iter().map(|member| Terms::of(&member.player.name, &member.entrant)).collect();
        terms::notices::<G>(&self.ruleset.rules, &all)
    }

    /// Sets up the game of a seed between two members. How it goes depends on nothing else.
    pub(crate) fn start_game(&self, seats: [usize; 2], seed: u64, log: Option<LogLayout>) -> Referee<G> {
        let members = seats.map(|index| &self.members[index]);
        let players = members.map(|member| Arc::clone(&member.player));
        let bots = Side::BOTH.map(|side| {
            let bot = members[side].entrant.bot(Seat::new(seed, side, members[side].copy));
            Some(match G::SAME_SETUP {
                Some(wrap) if self.same_armies => wrap(bot, seed),
                _ => bot,
            })
        });
        Referee::new(&Header::new(seed, players, self.ruleset.clone()), bots, log)
    }
}

/// The entrant's name, with its folder or its overrides if another bot has that name too, and with `#2` if it is
/// entered again.
fn choose_label<G: Game>(place: usize, all: &[Entrant<G>]) -> String {
    let entrant = &all[place];
    if let Some(recorded) = &entrant.label {
        return recorded.clone();
    }
    let namesakes = || all.iter().filter(|other| other.name == entrant.name);
    let is_generic = fold(&entrant.name) == GENERIC_NAME;
    let only_folders_differ = |other: &Entrant<G>| {
        (is_generic || !other.is_same_as(entrant))
            && other.override_suffix == entrant.override_suffix
            && other.folder_name() != entrant.folder_name()
    };
    let earlier = all[..place].iter();
    if let Some(folder) = entrant.folder_name()
        && namesakes().any(only_folders_differ)
    {
        let name = if is_generic { folder } else { format!("{folder}/{}", entrant.name) };
        let copy = copy_number(entrant, earlier.filter(|other| other.folder_name() == entrant.folder_name()));
        return copy_name(&format!("{name}{}", entrant.override_suffix), copy);
    }
    let suffix =
        if namesakes().any(|other| !other.is_same_as(entrant)) { entrant.override_suffix.as_str() } else { "" };
    copy_name(&format!("{}{suffix}", entrant.name), copy_number(entrant, earlier))
}

/// Refuses the same armies in a game that has no set-up to share.
pub(crate) fn check_same_armies<G: Contest>(same_armies: bool) -> Result<()> {
    if same_armies && G::SAME_SETUP.is_none() {
        return Err(Error::Input(format!("in the {}, bots raise their own armies; drop --same-armies", G::NAME)));
    }
    Ok(())
}
