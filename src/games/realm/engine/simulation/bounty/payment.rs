//! Ending a bounty: who is paid, and where every coin goes.

use super::{Bounty, BountyId, Ending};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::Income;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::simulation::event::SimulationEvent;
use crate::games::realm::engine::simulation::walker::WalkerIndex;
use crate::games::realm::engine::world::World;

/// What is neither paid nor refunded goes to nobody.
pub(super) struct Split {
    pub(super) ending: Ending,
    /// The indices of living adventurers, who get `each`.
    pub(super) payees: Vec<WalkerIndex>,
    pub(super) each: i64,
    pub(super) refund: i64,
}

impl World {
    /// The takers at the place of work, and whoever there has just helped another.
    fn earners(&self, rules: &PublicRules, bounty: &Bounty) -> Vec<WalkerIndex> {
        let radius = rules.simulation.bounty_kind(bounty.kind).radius;
        let mut earners: Vec<WalkerIndex> = self.takers_near(bounty, bounty.at, radius).collect();
        let helpers = self.simulation.walkers.entries().filter(|(_, walker)| {
            walker
                .profile
                .helped
                .is_some_and(|tick| i64::from(self.simulation.tick - tick) <= rules.simulation.bounties.help_ticks)
                && walker.lord == Some(bounty.side)
                && walker.is_alive()
                && walker.distance(bounty.at) <= radius
                && !bounty.takers.contains(&walker.id)
        });
        let has_takers = !earners.is_empty();
        earners.extend(helpers.filter(|_| has_takers).map(|(index, _)| index));
        earners
    }

    pub(super) fn split(&self, rules: &PublicRules, bounty: &Bounty, ending: Ending) -> Split {
        let (held, own) = (bounty.escrow.held, bounty.escrow.own());
        let takers = || self.takers_near(bounty, bounty.at, i64::MAX).collect::<Vec<WalkerIndex>>();
        let is_watch_begun = bounty.kind == BountyKind::Defend && bounty.progress > 0;
        let (payees, pot) = match ending {
            Ending::Completed => (self.earners(rules, bounty), held),
            Ending::Cancelled if is_watch_begun => {
                (Some(self.earners(rules, bounty)).filter(|on_post| !on_post.is_empty()).unwrap_or_else(takers), held)
            }
            Ending::Cancelled => (takers(), own * rules.simulation.bounties.travel_percent / 100),
            Ending::Expired | Ending::Vanished => (Vec::new(), 0),
        };
        let each = pot / payees.len().max(1) as i64 * i64::from(!payees.is_empty());
        let paid = each * payees.len() as i64;
        let refund = match ending {
            Ending::Cancelled if is_watch_begun => 0,
            Ending::Cancelled => own - paid,
            _ => own.min(held - paid),
        };
        let ending = if ending == Ending::Completed && payees.is_empty() { Ending::Vanished } else { ending };
        Split { ending, payees, each, refund }
    }

    pub(super) fn close(&mut self, rules: &PublicRules, place: BountyId, ending: Ending, on_event: OnEvent<'_>) {
        let Split { ending, payees, each, refund } = self.split(rules, &self.simulation.bounties[place], ending);
        self.simulation.open.retain(|&open| open != place);
        let bounty = &mut self.simulation.bounties[place];
        let (escrow, paid) = (&mut bounty.escrow, each * payees.len() as i64);
        (escrow.paid, escrow.refunded, escrow.fee, escrow.held) =
            (paid, refund, escrow.fee + escrow.held - paid - refund, 0);
        bounty.ended = Some((self.simulation.tick, ending));
        let (side, number, kind, takers) =
            (bounty.side, bounty.number, bounty.kind, std::mem::take(&mut bounty.takers));
        let merit = i64::from(ending == Ending::Completed && bounty.earns_fame);
        self.economies[side].receive(&Resources::of(Resource::Gold, refund), Income::Refunds);
        on_event(Event::Simulation {
            side,
            event: SimulationEvent::Closed { number, kind, ending, paid, refunded: refund },
        });
        for index in payees {
            let (walker, experience) =
                (&mut self.simulation.walkers[index], merit * rules.simulation.bounty_kind(kind).experience);
            (walker.gold, walker.profile.fame) =
                (walker.gold + each, walker.profile.fame + merit * rules.simulation.bounty_kind(kind).fame);
            on_event(Event::Simulation {
                side,
                event: SimulationEvent::Earned { number, by: walker.label(), gold: each, experience },
            });
            self.season(rules, index, experience, on_event);
        }
        for id in takers {
            self.simulation.index_of(id).into_iter().for_each(|index| self.release(index));
        }
    }
}
