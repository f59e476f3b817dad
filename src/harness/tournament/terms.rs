//! What a bot's own file can give it over the others, and the notices that say so.

use crate::core::game::Game;
use crate::core::prose::listed;
use crate::harness::Contest;
use crate::harness::bots::{Entrant, Handicap};

/// The terms on which one bot plays.
pub(crate) struct Terms<'a> {
    pub(crate) name: &'a str,
    pub(crate) handicap: Handicap,
    /// Only an external bot has one.
    pub(crate) timeout_ms: Option<u64>,
}

impl<'a> Terms<'a> {
    pub(crate) fn of<G: Game>(name: &'a str, entrant: &Entrant<G>) -> Self {
        let timeout_ms = entrant.program.as_ref().map(|program| program.timeout().as_millis() as u64);
        Self { name, handicap: entrant.handicap, timeout_ms }
    }
}

/// A notice for each way in which the bots' terms differ.
pub(crate) fn notices<G: Contest>(rules: &G::Rules, all: &[Terms<'_>]) -> Vec<String> {
    let mut notices = Vec::new();
    let starts: Vec<_> = all.iter().map(|terms| unusual_start::<G>(rules, terms.handicap)).collect();
    if starts.iter().any(|start| *start != starts[0]) {
        let unusual = all
            .iter()
            .zip(&starts)
            .filter_map(|(terms, start)| Some(format!("{} has {}", terms.name, start.as_ref()?)));
        notices.push(format!("The bots do not start alike: {}.", listed(unusual, "and")));
    }
    let limits: Vec<(&str, u64)> = all.iter().filter_map(|terms| Some((terms.name, terms.timeout_ms?))).collect();
    if limits.iter().any(|(_, limit)| *limit != limits[0].1) {
        let limits = limits.iter().map(|(name, limit)| format!("{name} has {limit} ms"));
        notices
            .push(format!("The bots' time limits differ: {}. --timeout-ms sets one for all.", listed(limits, "and")));
    }
    notices
}

/// Such as "gold 40000 in place of 3000". `None` for the start that the rules give.
pub(crate) fn unusual_start<G: Contest>(rules: &G::Rules, handicap: Handicap) -> Option<String> {
    let usual_career: Vec<_> = G::career_fields(&G::new_career(rules)).into_iter().collect();
    let mut changes = Vec::new();
    for (key, figure) in [("gold", handicap.gold), ("level", handicap.level.map(i64::from))] {
        let usual = usual_career.iter().find(|(field, _)| *field == key).map(|&(_, usual)| usual);
        match (figure, usual) {
            (Some(figure), Some(usual)) if figure != usual => {
                changes.push(format!("{key} {figure} in place of {usual}"))
            }
            (Some(figure), None) => changes.push(format!("{key} {figure}")),
            _ => {}
        }
    }
    (!changes.is_empty()).then(|| changes.join(" with "))
}
