//! A bot's name, seed and career in its seat. `muster play` and tournaments share these, so a seed gives both one game.

use crate::core::error::{Error, Result};
use crate::core::game::Game;
use crate::harness::Contest;
use crate::harness::bots::{Entrant, Handicap};

/// How many of the `earlier` entrants are the same bot. Each copy gets a name and a seed of its own.
pub(crate) fn copy_number<'a, G: Game>(entrant: &Entrant<G>, earlier: impl IntoIterator<Item = &'a Entrant<G>>) -> u64 {
    earlier.into_iter().filter(|other| other.is_same_as(entrant)).count() as u64
}

/// "name", "name#2" and so on.
pub(crate) fn copy_name(name: &str, copy: u64) -> String {
    if copy == 0 { name.into() } else { format!("{name}#{}", copy + 1) }
}

/// The number that [`copy_name`] made a name from.
pub(crate) fn copy_in_name(name: &str) -> u64 {
    let count = name.rsplit_once('#').and_then(|(_, count)| count.parse::<u16>().ok());
    count.map_or(0, |count| count.saturating_sub(1).into())
}

pub(crate) fn check_career<G: Contest>(name: &str, rules: &G::Rules, career: &G::Career) -> Result<()> {
    match G::career_fault(rules, career) {
        Some(fault) => Err(Error::Input(format!("{name} cannot play: {fault}"))),
        None => Ok(()),
    }
}

/// The career that a bot starts with, if it can play with that.
pub(crate) fn starting_career<G: Contest>(name: &str, rules: &G::Rules, handicap: Handicap) -> Result<G::Career> {
    let career = if handicap == Handicap::default() {
        G::new_career(rules)
    } else {
        let refusal = || Error::Input(format!("{name} cannot play: {} has no gold or level to set", G::NAME));
        G::career_with(rules, handicap).ok_or_else(refusal)?
    };
    check_career::<G>(name, rules, &career)?;
    Ok(career)
}
