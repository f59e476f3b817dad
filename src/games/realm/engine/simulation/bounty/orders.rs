//! A lord's commands for bounties: posting, raising and cancelling. And the bounties that a map grants.

use super::{Bounty, BountyId, BountyTarget, Ending, Escrow, Rally};
use crate::core::game::Side;
use crate::core::input::text::listed;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::economy::Expense;
use crate::games::realm::engine::event::{OnEvent, OrderEcho};
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::{BountyKind, SupportEffect};
use crate::games::realm::engine::rules::{MapSpellId, PublicRules, Resource, Resources};
use crate::games::realm::engine::simulation::event::SimulationEvent;
use crate::games::realm::engine::simulation::refusal::require;
use crate::games::realm::engine::simulation::walker::{Walker, WalkerId, WalkerIndex, WalkerKind};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Event, Refusal};

/// A place, or a walker by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetRef {
    At(Spot),
    On(WalkerId),
}

/// What a `Post` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BountyRequest {
    pub(crate) kind: BountyKind,
    pub(crate) target: TargetRef,
    /// Without one, its kind's.
    pub(crate) reward: Option<u32>,
    pub(crate) days: Option<u32>,
}

/// An order that has passed its check. A bounty goes by its place among all.
pub(in crate::games::realm::engine) enum CheckedBountyOrder {
    Post(Bounty),
    Raise(BountyId, i64),
    Cancel(BountyId),
}

/// What an order does to the treasury now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Quote {
    pub(crate) cost: i64,
    pub(crate) refund: i64,
    /// What a cancelling pays to adventurers, and to how many.
    pub(crate) paid: i64,
    pub(crate) payees: usize,
}

impl World {
    pub(in crate::games::realm::engine) fn flag_cell(&self, at: Spot) -> Result<CellId, Refusal> {
        require!(self.rules().simulation.is_on, "this ruleset has no adventurers");
        require!(at.level == 0, "adventurers keep to the surface");
        self.map.grid.cell(at).ok_or_else(|| Refusal::text(format!("{at} is off the map")))
    }

    /// The one among some walkers that a pointer means. Those on the very cell come before those beside it.
    pub(in crate::games::realm::engine) fn pointed<'w>(
        &self,
        walkers: impl Iterator<Item = &'w Walker>,
        pointer: TargetRef,
        what: &str,
    ) -> Result<&'w Walker, Refusal> {
        let (rules, mut fitting): (_, Vec<&Walker>) = (self.rules(), walkers.collect());
        let at = match pointer {
            TargetRef::On(id) => {
                return fitting
                    .into_iter()
                    .find(|walker| walker.id == id)
                    .ok_or_else(|| Refusal::text(format!("{id} is not {what} in sight")));
            }
            TargetRef::At(at) => self.flag_cell(at).map(|_| at)?,
        };
        let radius =
            if fitting.iter().any(|walker| walker.at == at) { 0 } else { rules.simulation.bounties.aim_radius };
        fitting.retain(|walker| walker.distance(at) <= radius);
        match fitting[..] {
            [] => Err(Refusal::text(format!("{at} is not at or beside {what} in sight"))),
            [only] => Ok(only),
            [first, ..] => {
                let names = listed(fitting.iter().map(|walker| walker.label().name(rules)), "or");
                Err(Refusal::text(format!("{at} may mean {names}; say which, as in On {}", first.id)))
            }
        }
    }

    /// The map grants a bounty on whatever is there, seen or not.
    fn target(
        &self,
        side: Side,
        BountyRequest { kind, target: pointer, .. }: BountyRequest,
        is_granted: bool,
    ) -> Result<(BountyTarget, Spot), Refusal> {
        let walkers: Vec<&Walker> = match kind {
            BountyKind::Kill | BountyKind::Rescue if is_granted => self.simulation.walkers.iter().collect(),
            BountyKind::Kill | BountyKind::Rescue => self.walkers_in_sight(side).collect(),
            _ => Vec::new(),
        };
        let (castle, is_own) = (self.objects.castle(side).cell, |walker: &Walker| walker.lord == Some(side));
        let (mark, at) = match (kind, pointer) {
            (BountyKind::Kill, _) => {
                let prey = walkers.into_iter().filter(|walker| {
                    walker.lord.is_none() || (walker.is_carrier() && walker.is_exposed() && !is_own(walker))
                });
                self.pointed(prey, pointer, "a monster, a stronghold or an enemy carrier")
                    .map(|prey| (BountyTarget::Walker(prey.label()), prey.at))?
            }
            (BountyKind::Rescue, _) => {
                let carriers = walkers.into_iter().filter(|walker| walker.is_carrier() && is_own(walker));
                self.pointed(carriers, pointer, "a tax collector or caravan of yours")
                    .map(|own| (BountyTarget::Walker(own.label()), own.at))?
            }
            (_, TargetRef::On(_)) => return Err(Refusal::text(format!("{} takes a place, as in At 3 4", kind.name()))),
            (_, TargetRef::At(at)) => (BountyTarget::Ground, at),
        };
        let cell = self.flag_cell(at)?;
        let is_building = self.buildings(side).any(|building| building.0 == cell);
        require!(kind != BountyKind::Defend || is_building, "you have no building at {at}");
        // What lies under the fog is no reason to refuse. Such a bounty vanishes in its first tick.
        let may_be_reached = !self.map.fog[side].is_explored(cell) || self.simulation.routes.joins(castle, cell);
        require!(kind == BountyKind::Warning || may_be_reached, "no adventurer can walk to {at}");
        Ok((mark, at))
    }

    pub(in crate::games::realm::engine) fn draft(
        &self,
        side: Side,
        request: BountyRequest,
        is_granted: bool,
    ) -> Result<Bounty, Refusal> {
        let (simulation, now, kind) = (&self.rules().simulation, self.simulation.tick, request.kind);
        require!(simulation.is_on, "this ruleset has no adventurers");
        let (mark, at) = self.target(side, request, is_granted)?;
        let (usual, ticks) = (
            simulation.bounty_kind(kind).reward,
            request.days.map(|days| i64::from(days) * simulation.bounties.day_ticks),
        );
        let gold = request.reward.map_or(usual, i64::from);
        require!(kind != BountyKind::Warning || gold == usual, "a Warning has no reward, only its fee of {usual}");
        require!(
            kind == BountyKind::Warning || (1..=MOST_GOLD).contains(&gold),
            "a reward is from 1 to {MOST_GOLD} gold"
        );
        let deadlines = || listed(simulation.deadlines.iter().map(u32::to_string), "or");
        require!(request.days.is_none() || !simulation.deadlines.is_empty(), "this ruleset has no deadlines");
        require!(
            request.days.is_none_or(|days| simulation.deadlines.contains(&days)),
            "a deadline is {} days",
            deadlines()
        );
        let watch = simulation.bounties.watch_ticks;
        require!(
            kind != BountyKind::Defend || ticks.is_none_or(|ticks| ticks > watch),
            "the watch alone takes {watch} ticks, so it needs a later deadline"
        );
        let (fee, held) = if kind == BountyKind::Warning { (gold, 0) } else { (0, gold) };
        let lair = match mark {
            BountyTarget::Walker(target) if let WalkerKind::Stronghold(lair) = target.kind => {
                Some(&simulation.strongholds[lair])
            }
            _ => None,
        };
        Ok(Bounty {
            side,
            number: self.simulation.outposts[side].bounties_posted + 1,
            kind,
            target: mark,
            at,
            escrow: Escrow { deposited: gold, fee, held, granted: gold * i64::from(is_granted), ..Escrow::default() },
            posted: now,
            expires: ticks.map(|ticks| (i64::from(now) + ticks).min(u32::MAX.into()) as u32),
            first_taken: None,
            ended: None,
            takers: Vec::new(),
            lessons: Vec::new(),
            stirred: now,
            progress: 0,
            earns_fame: kind == BountyKind::Kill
                || (kind == BountyKind::Explore && !self.map.fog[side].is_explored(self.map.grid.cell_at(at))),
            // Its place is found when it is posted.
            rally: lair.map(|lair| Rally {
                cell: self.objects.castle(side).cell,
                party: lair.figures.party as usize,
                leaves_at: None,
                has_set_out: false,
            }),
        })
    }

    fn own_open_bounties(&self, side: Side) -> impl Iterator<Item = BountyId> {
        self.simulation.open.iter().copied().filter(move |&place| self.simulation.bounties[place].side == side)
    }

    fn numbered_bounty(&self, side: Side, number: u32) -> Result<BountyId, Refusal> {
        self.own_open_bounties(side)
            .find(|&place| self.simulation.bounties[place].number == number)
            .ok_or_else(|| Refusal::text(format!("you have no open bounty {number}")))
    }

    fn funded(&self, side: Side, order: CheckedBountyOrder) -> Result<CheckedBountyOrder, Refusal> {
        self.economies[side].check_funds(&Resources::of(Resource::Gold, self.quote(&order).cost))?;
        Ok(order)
    }

    pub(in crate::games::realm::engine) fn check_post(
        &self,
        side: Side,
        request: BountyRequest,
    ) -> Result<CheckedBountyOrder, Refusal> {
        let most = self.rules().simulation.bounties.most_open;
        require!((self.own_open_bounties(side).count() as i64) < most, "a lord has at most {most} bounties open");
        self.funded(side, CheckedBountyOrder::Post(self.draft(side, request, false)?))
    }

    pub(in crate::games::realm::engine) fn check_raise(
        &self,
        side: Side,
        number: u32,
        gold: u32,
    ) -> Result<CheckedBountyOrder, Refusal> {
        let raises = &self.rules().simulation.raises;
        let place = self.numbered_bounty(side, number)?;
        require!(self.simulation.bounties[place].kind != BountyKind::Warning, "a Warning has no reward to raise");
        require!(!raises.is_empty(), "this ruleset has no raises");
        require!(raises.contains(&gold), "a reward is raised by {}", listed(raises.iter().map(u32::to_string), "or"));
        self.funded(side, CheckedBountyOrder::Raise(place, gold.into()))
    }

    pub(in crate::games::realm::engine) fn check_cancel(
        &self,
        side: Side,
        number: u32,
    ) -> Result<CheckedBountyOrder, Refusal> {
        self.numbered_bounty(side, number).map(CheckedBountyOrder::Cancel)
    }

    /// The adventurer that a healing or shielding spell is cast on.
    pub(in crate::games::realm::engine) fn check_support_target(
        &self,
        side: Side,
        spell: MapSpellId,
        boon: SupportEffect,
        target: TargetRef,
    ) -> Result<WalkerIndex, Refusal> {
        let own = self.simulation.walkers.iter().filter(|walker| walker.lord == Some(side) && walker.is_adventurer());
        let needy = own
            .filter(|walker| (boon.heals > 0 && walker.health < walker.stats.health) || walker.shield < boon.shields);
        let name = self.rules().map_spells.name(spell);
        let target = self.pointed(needy, target, &format!("an adventurer of yours with a use for {name}"))?;
        Ok(self.simulation.index_of_any(target.id).expect("the target is one of the walkers"))
    }

    pub(in crate::games::realm::engine) fn quote(&self, order: &CheckedBountyOrder) -> Quote {
        match *order {
            CheckedBountyOrder::Post(ref bounty) => Quote { cost: bounty.escrow.deposited, ..Quote::default() },
            CheckedBountyOrder::Raise(_, cost) => Quote { cost, ..Quote::default() },
            CheckedBountyOrder::Cancel(place) => {
                let split = self.split(self.rules(), &self.simulation.bounties[place], Ending::Cancelled);
                Quote {
                    cost: 0,
                    refund: split.refund,
                    paid: split.each * split.payees.len() as i64,
                    payees: split.payees.len(),
                }
            }
        }
    }

    pub(in crate::games::realm::engine) fn give_bounty_order(
        &mut self,
        rules: &PublicRules,
        side: Side,
        echo: OrderEcho,
        order: CheckedBountyOrder,
        on_event: OnEvent<'_>,
    ) {
        let quote = self.quote(&order);
        self.economies[side].pay(&Resources::of(Resource::Gold, quote.cost), Expense::Bounties);
        on_event(echo.costing(quote.cost - quote.refund));
        match order {
            CheckedBountyOrder::Post(bounty) => self.post(rules, bounty, on_event),
            CheckedBountyOrder::Raise(place, gold) => {
                let escrow = &mut self.simulation.bounties[place].escrow;
                (escrow.deposited, escrow.held) = (escrow.deposited + gold, escrow.held + gold);
            }
            CheckedBountyOrder::Cancel(place) => self.close(rules, place, Ending::Cancelled, on_event),
        }
    }

    fn post(&mut self, rules: &PublicRules, mut bounty: Bounty, on_event: OnEvent<'_>) {
        let (grid, side, flag) = (self.map.grid, bounty.side, bounty.at);
        if let Some(rally) =
            bounty.rally.as_mut().filter(|rally| self.simulation.routes.joins(rally.cell, grid.cell_at(flag)))
        {
            let mut way = Vec::new();
            self.simulation.routes.route(grid, rally.cell, grid.cell_at(flag), |_| false, &mut way);
            let serves = |&cell: &CellId| {
                i64::from(grid.spot(cell).distance(flag)) >= rules.simulation.expeditions.rally_distance
                    && self.simulation.strongholds().all(|lair| lair.distance(grid.spot(cell)) > lair.stats.range)
            };
            rally.cell = way.into_iter().find(serves).unwrap_or(rally.cell);
        }
        if bounty.kind == BountyKind::Warning {
            // Ways that were chosen before it may lead through it.
            self.simulation
                .walkers
                .iter_mut()
                .filter(|walker| walker.lord == Some(side))
                .for_each(|own| own.route.clear());
        }
        let Bounty { number, kind, escrow, .. } = bounty;
        on_event(Event::Simulation {
            side,
            event: SimulationEvent::Posted {
                number,
                kind,
                at: flag,
                reward: escrow.held,
                is_granted: escrow.granted > 0,
            },
        });
        self.simulation.outposts[side].bounties_posted = number;
        let id = self.simulation.bounties.add(bounty);
        self.simulation.open.push(id);
    }

    /// Posts what the map's triggers grant. One whose target is not there waits for it.
    pub(in crate::games::realm::engine) fn fire_triggers(&mut self, rules: &PublicRules, on_event: OnEvent<'_>) {
        for (place, side) in (0..self.simulation.fired.len()).flat_map(|place| Side::BOTH.map(|side| (place, side))) {
            let trigger = self.map.layout.simulation.triggers[place];
            let is_due = !self.simulation.fired[place][side]
                && self.day >= trigger.day
                && trigger.player.is_none_or(|player| player == side)
                && trigger.explored.is_none_or(|cell| self.map.fog[side].is_explored(cell));
            if let Some(bounty) = is_due.then(|| self.draft(side, trigger.request, true).ok()).flatten() {
                self.simulation.fired[place][side] = true;
                self.post(rules, bounty, on_event);
            }
        }
    }
}
