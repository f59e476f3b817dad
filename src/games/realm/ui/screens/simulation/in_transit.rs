//! What a lord owns outside its treasury: the gold in its bounties, and the loads on their way.

use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::{Resource, Resources};

pub(crate) fn gold_in_transit(view: View<'_>) -> i64 {
    view.in_transit().iter().map(|load| load[Resource::Gold]).sum()
}

/// `None` if the ruleset has no simulation.
pub(crate) fn gold_outside_treasury(view: View<'_>) -> Option<String> {
    if !view.rules().simulation.is_on {
        return None;
    }
    let in_bounties: i64 = view.bounties().map(|bounty| bounty.escrow.own()).sum();
    let places = ["in the villages", "waiting for the caravan", "on the road"];
    let mut loads = Vec::new();
    for (place, load) in places.into_iter().zip(view.in_transit()) {
        if load != Resources::default() {
            loads.push(format!("{} {place}", load.text()));
        }
    }
    let in_transit = if loads.is_empty() { "nothing".into() } else { loads.join("; ") };
    Some(format!("Held in bounties: {in_bounties} gold. In transit: {in_transit}."))
}
