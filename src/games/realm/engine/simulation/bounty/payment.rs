//! Ending a bounty: who is paid, and where every coin goes.

use super::state::Escrow;
use super::{Bounty, BountyEnd, BountyId, Ending};
use crate::games::realm::engine::economy::{Economy, Income};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::simulation::{Simulation, SimulationEvent, WalkerIndex};

/// How a bounty's gold is divided. What is neither paid nor refunded goes to nobody.
pub(in crate::games::realm::engine::simulation) struct Payout {
    /// Living adventurers, who each get `share`.
    pub(in crate::games::realm::engine::simulation) payees: Vec<WalkerIndex>,
    share: i64,
    pub(in crate::games::realm::engine::simulation) refund: i64,
}

impl Payout {
    /// Shares `pot` equally. What is left of `budget` after that is refunded, as far as it is the lord's own gold.
    fn new(payees: Vec<WalkerIndex>, pot: i64, budget: i64, escrow: &Escrow) -> Self {
        let share = pot.checked_div(payees.len() as i64).unwrap_or(0);
        let left = budget - share * payees.len() as i64;
        Self { payees, share, refund: left.min(escrow.own()) }
    }

    pub(in crate::games::realm::engine::simulation) fn paid(&self) -> i64 {
        self.share * self.payees.len() as i64
    }
}

impl Simulation {
    pub(in crate::games::realm::engine::simulation) fn payout(
        &self,
        rules: &PublicRules,
        bounty: &Bounty,
        ending: Ending,
    ) -> Payout {
        let escrow = &bounty.escrow;
        match ending {
            Ending::Completed => Payout::new(self.earners(rules, bounty), escrow.held, escrow.held, escrow),
            Ending::Expired | Ending::Vanished => Payout::new(Vec::new(), 0, escrow.held, escrow),
            // Once a watch has begun, cancelling it saves the lord nothing.
            Ending::Cancelled if bounty.kind == BountyKind::Defend && bounty.progress > 0 => {
                let on_watch = self.earners(rules, bounty);
                let payees = if on_watch.is_empty() { self.takers(bounty).collect() } else { on_watch };
                Payout { refund: 0, ..Payout::new(payees, escrow.held, escrow.held, escrow) }
            }
            Ending::Cancelled => {
                let travel_pay = escrow.own() * rules.simulation.bounties.travel_percent / 100;
                Payout::new(self.takers(bounty).collect(), travel_pay, escrow.own(), escrow)
            }
        }
    }

    /// The takers who are at work and, if there are any, the others there who have just helped a friend.
    fn earners(&self, rules: &PublicRules, bounty: &Bounty) -> Vec<WalkerIndex> {
        let area = bounty.work_area(rules);
        let mut earners: Vec<WalkerIndex> = self.takers_in(bounty, area).collect();
        if earners.is_empty() {
            return earners;
        }
        let is_recent = |tick: u32| i64::from(self.tick - tick) <= rules.simulation.bounties.help_ticks;
        let helpers = self.walkers.entries().filter(|(_, walker)| {
            walker.profile.helped.is_some_and(is_recent)
                && walker.lord == Some(bounty.side)
                && walker.is_alive()
                && area.contains(walker.at)
                && !bounty.takers.contains(&walker.id)
        });
        earners.extend(helpers.map(|(index, _)| index));
        earners
    }

    /// `economy` is that of the bounty's lord.
    pub(in crate::games::realm::engine::simulation) fn close_bounty(
        &mut self,
        rules: &PublicRules,
        economy: &mut Economy,
        id: BountyId,
        ending: Ending,
        on_event: OnEvent<'_>,
    ) {
        let payout = self.payout(rules, &self.bounties[id], ending);
        let ending = if ending == Ending::Completed && payout.payees.is_empty() { Ending::Vanished } else { ending };
        let paid = payout.paid();
        let refunded = payout.refund;

        self.open_bounty_ids.retain(|&open| open != id);
        let bounty = &mut self.bounties[id];
        bounty.escrow.settle(paid, refunded);
        bounty.ended = Some(BountyEnd { tick: self.tick, ending });
        economy.receive(&Resources::of(Resource::Gold, refunded), Income::Refunds);
        let Bounty { side, number, kind, earns_fame, .. } = *bounty;
        on_event(SimulationEvent::Closed { number, kind, ending, paid, refunded }.told_to(side));

        let figures = rules.simulation.bounty_kind(kind);
        let is_honoured = ending == Ending::Completed && earns_fame;
        let fame = if is_honoured { figures.fame } else { 0 };
        let experience = if is_honoured { figures.experience } else { 0 };
        for index in payout.payees {
            let payee = &mut self.walkers[index];
            payee.gold += payout.share;
            payee.profile.fame += fame;
            on_event(
                SimulationEvent::Earned { number, by: payee.label(), gold: payout.share, experience }.told_to(side),
            );
            payee.gain_experience(rules, experience, on_event);
        }

        for taker in std::mem::take(&mut self.bounties[id].takers) {
            if let Some(index) = self.index_of(taker) {
                self.walkers[index].release_from_bounty();
            }
        }
    }
}
