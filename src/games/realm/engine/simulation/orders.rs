//! Carrying out a lord's checked commands for the living map.

use super::{Bounty, BountyId, Ending, Simulation};
use crate::core::game::Side;
use crate::games::realm::engine::economy::{Economy, Expense};
use crate::games::realm::engine::event::{OnEvent, OrderEcho};
use crate::games::realm::engine::map::{CellId, Grid};
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};

pub(in crate::games::realm::engine) enum CheckedBountyOrder {
    Post(Bounty),
    Raise { id: BountyId, gold: i64 },
    Cancel(BountyId),
}

/// What a bounty order would do to the treasury at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Quote {
    pub(crate) cost: i64,
    pub(crate) refund: i64,
    /// The gold that cancelling pays to adventurers.
    pub(crate) paid: i64,
    /// How many adventurers share that gold.
    pub(crate) payees: usize,
}

impl CheckedBountyOrder {
    pub(super) fn quote(&self, rules: &PublicRules, simulation: &Simulation) -> Quote {
        match *self {
            CheckedBountyOrder::Post(ref bounty) => Quote { cost: bounty.escrow.deposited, ..Quote::default() },
            CheckedBountyOrder::Raise { gold, .. } => Quote { cost: gold, ..Quote::default() },
            CheckedBountyOrder::Cancel(id) => {
                let payout = simulation.payout(rules, &simulation.bounties[id], Ending::Cancelled);
                Quote { cost: 0, refund: payout.refund, paid: payout.paid(), payees: payout.payees.len() }
            }
        }
    }
}

pub(in crate::games::realm::engine) struct SimulationOrderContext<'a> {
    pub(in crate::games::realm::engine) rules: &'a PublicRules,
    pub(in crate::games::realm::engine) grid: Grid,
    pub(in crate::games::realm::engine) side: Side,
    pub(in crate::games::realm::engine) simulation: &'a mut Simulation,
    pub(in crate::games::realm::engine) economy: &'a mut Economy,
    pub(in crate::games::realm::engine) on_event: OnEvent<'a>,
}

impl SimulationOrderContext<'_> {
    pub(in crate::games::realm::engine) fn carry_out(&mut self, order: CheckedBountyOrder, echo: OrderEcho) {
        let quote = order.quote(self.rules, self.simulation);
        self.economy.pay(&Resources::of(Resource::Gold, quote.cost), Expense::Bounties);
        (self.on_event)(echo.costing(quote.cost - quote.refund));
        match order {
            CheckedBountyOrder::Post(bounty) => {
                self.simulation.post_bounty(self.rules, self.grid, bounty, self.on_event)
            }
            CheckedBountyOrder::Raise { id, gold } => self.simulation.bounties[id].escrow.deposit(gold),
            CheckedBountyOrder::Cancel(id) => {
                self.simulation.close_bounty(self.rules, self.economy, id, Ending::Cancelled, self.on_event);
            }
        }
    }

    pub(in crate::games::realm::engine) fn build_tavern(&mut self, cell: CellId, echo: OrderEcho) {
        let cost = &self.rules.simulation.tavern;
        self.economy.pay(cost, Expense::Building);
        self.simulation.outposts[self.side].taverns.push(cell);
        (self.on_event)(echo.costing(cost[Resource::Gold]));
    }
}
