//! What a lord owns outside its treasury: the gold in its bounties, and the loads on their way.

use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::Resources;

/// `None` if the ruleset has no simulation.
pub(crate) fn gold_outside_treasury(view: View<'_>) -> Option<String> {
    if !view.rules().simulation.is_on {
        return None;
    }
    let in_bounties: i64 = view.bounties().map(|bounty| bounty.escrow.own()).sum();
    let income = view.in_transit();
    let places = [
        ("in the villages", income.in_villages),
        ("waiting for the caravan", income.waiting_for_caravan),
        ("on the road", income.on_the_road),
    ];
    let mut loads = Vec::new();
    for (place, load) in places {
        if load != Resources::default() {
            loads.push(format!("{} {place}", load.text()));
        }
    }
    let in_transit = if loads.is_empty() { "nothing".into() } else { loads.join("; ") };
    Some(format!("Held in bounties: {in_bounties} gold. In transit: {in_transit}."))
}
