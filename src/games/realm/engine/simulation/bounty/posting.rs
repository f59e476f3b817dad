//! Turning a request into a bounty, and putting it up.

use super::state::{Escrow, Rally};
use super::{Bounty, BountyRequest, BountyTarget, TargetRef};
use crate::core::game::Side;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::{CellId, Grid, Spot};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::refusal::WantedTarget;
use crate::games::realm::engine::simulation::{
    SightContext, Simulation, SimulationEvent, SimulationRefusal, Walker, WalkerKind, WalkerLabel,
};

/// Who pays for a bounty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::games::realm::engine) enum Sponsor {
    Lord,
    /// A trigger of the map. It may name a target that the lord does not see.
    Map,
}

impl Bounty {
    /// The bounty that a request would make for a lord, whether or not the lord can pay for it.
    pub(in crate::games::realm::engine) fn draft(
        sight: SightContext<'_>,
        request: BountyRequest,
        sponsor: Sponsor,
    ) -> Result<Self, SimulationRefusal> {
        let rules = sight.surroundings.rules;
        if !rules.simulation.is_on {
            return Err(SimulationRefusal::SimulationOff);
        }
        let kind = request.kind;
        let now = sight.simulation.tick;
        let (target, at) = resolve_target(sight, request, sponsor)?;
        let cell = check_flag(sight, kind, at)?;
        let escrow = check_reward(rules, request, sponsor)?;
        let expires = request.days.map(|days| check_deadline(rules, kind, days, now)).transpose()?;
        let rally = match target {
            // The rally moves out from the castle when the bounty is posted.
            BountyTarget::Walker(WalkerLabel { kind: WalkerKind::Stronghold(stronghold), .. }) => Some(Rally {
                cell: sight.castle(),
                party: rules.simulation.strongholds[stronghold].figures.party as usize,
                leaves_at: None,
                has_set_out: false,
            }),
            BountyTarget::Walker(_) | BountyTarget::Ground => None,
        };
        Ok(Self {
            side: sight.side,
            number: sight.simulation.bounties_posted[sight.side] + 1,
            kind,
            target,
            at,
            escrow,
            posted: now,
            expires,
            first_taken: None,
            ended: None,
            takers: Vec::new(),
            setbacks: Vec::new(),
            target_last_travelled: now,
            progress: 0,
            earns_fame: kind == BountyKind::Kill || (kind == BountyKind::Explore && !sight.is_explored(cell)),
            rally,
        })
    }
}

/// Returns the target and where it is.
fn resolve_target(
    sight: SightContext<'_>,
    request: BountyRequest,
    sponsor: Sponsor,
) -> Result<(BountyTarget, Spot), SimulationRefusal> {
    let known = || -> Vec<&Walker> {
        match sponsor {
            Sponsor::Lord => sight.walkers_in_sight().collect(),
            Sponsor::Map => sight.simulation.walkers.iter().collect(),
        }
    };
    let is_carrier_of = |walker: &Walker, side: Side| walker.is_carrier() && walker.lord == Some(side);
    let walker = match request.kind {
        BountyKind::Kill => {
            let enemies = known().into_iter().filter(|walker| {
                walker.lord.is_none() || (is_carrier_of(walker, sight.side.other()) && walker.is_exposed())
            });
            sight.resolve_walker(request.target, enemies, WantedTarget::Enemy)?
        }
        BountyKind::Rescue => {
            let carriers = known().into_iter().filter(|walker| is_carrier_of(walker, sight.side));
            sight.resolve_walker(request.target, carriers, WantedTarget::OwnCarrier)?
        }
        BountyKind::Explore | BountyKind::Defend | BountyKind::Warning => {
            return match request.target {
                TargetRef::At(at) => Ok((BountyTarget::Ground, at)),
                TargetRef::On(_) => Err(SimulationRefusal::NeedsPlace { kind: request.kind }),
            };
        }
    };
    Ok((BountyTarget::Walker(walker.label()), walker.at))
}

/// Returns the cell of a flag, if this kind of bounty may stand there.
fn check_flag(sight: SightContext<'_>, kind: BountyKind, at: Spot) -> Result<CellId, SimulationRefusal> {
    let cell = sight.resolve_cell(at)?;
    if kind == BountyKind::Defend && !sight.has_building_at(cell) {
        return Err(SimulationRefusal::NothingToDefend { at });
    }
    // A refusal must not tell what lies under the fog. An unreachable bounty there vanishes in its first tick.
    if kind != BountyKind::Warning && sight.is_explored(cell) && !sight.is_reachable(cell) {
        return Err(SimulationRefusal::Unreachable { at });
    }
    Ok(cell)
}

fn check_reward(rules: &PublicRules, request: BountyRequest, sponsor: Sponsor) -> Result<Escrow, SimulationRefusal> {
    let usual = rules.simulation.bounty_kind(request.kind).reward;
    let gold = request.reward.map_or(usual, i64::from);
    let granted = if sponsor == Sponsor::Map { gold } else { 0 };
    let escrow = Escrow { deposited: gold, granted, ..Escrow::default() };
    match request.kind {
        BountyKind::Warning if gold == usual => Ok(Escrow { fee: gold, ..escrow }),
        BountyKind::Warning => Err(SimulationRefusal::RewardOnWarning { fee: usual }),
        _ if (1..=MOST_GOLD).contains(&gold) => Ok(Escrow { held: gold, ..escrow }),
        _ => Err(SimulationRefusal::RewardOutOfRange),
    }
}

/// Returns the tick in which the bounty expires.
fn check_deadline(rules: &PublicRules, kind: BountyKind, days: u32, now: u32) -> Result<u32, SimulationRefusal> {
    let deadlines = &rules.simulation.deadlines;
    if deadlines.is_empty() {
        return Err(SimulationRefusal::NoDeadlines);
    }
    if !deadlines.contains(&days) {
        return Err(SimulationRefusal::NoSuchDeadline { allowed: deadlines.clone() });
    }
    let ticks = i64::from(days) * rules.simulation.bounties.day_ticks;
    let watch_ticks = rules.simulation.bounties.watch_ticks;
    if kind == BountyKind::Defend && ticks <= watch_ticks {
        return Err(SimulationRefusal::DeadlineWithinWatch { watch_ticks });
    }
    Ok(u32::try_from(i64::from(now) + ticks).unwrap_or(u32::MAX))
}

impl Simulation {
    /// Puts up a draft that has been paid for.
    pub(in crate::games::realm::engine::simulation) fn post_bounty(
        &mut self,
        rules: &PublicRules,
        grid: Grid,
        mut bounty: Bounty,
        on_event: OnEvent<'_>,
    ) {
        let Bounty { side, number, kind, at, escrow, .. } = bounty;
        if let Some(rally) = &mut bounty.rally
            && let Some(cell) = self.find_rally_cell(rules, grid, rally.cell, at)
        {
            rally.cell = cell;
        }
        if kind == BountyKind::Warning {
            // Routes that were planned before the Warning may lead through it.
            for walker in self.walkers.iter_mut().filter(|walker| walker.lord == Some(side)) {
                walker.route.clear();
            }
        }
        let is_granted = escrow.granted > 0;
        on_event(SimulationEvent::Posted { number, kind, at, reward: escrow.held, is_granted }.told_to(side));
        self.bounties_posted[side] = number;
        let id = self.bounties.add(bounty);
        self.open_bounty_ids.push(id);
    }

    /// The last cell on the way from the castle that is far enough from the flag, and in no stronghold's range.
    fn find_rally_cell(&mut self, rules: &PublicRules, grid: Grid, castle: CellId, flag: Spot) -> Option<CellId> {
        let goal = grid.cell_at(flag);
        if !self.routes.connects(castle, goal) {
            return None;
        }
        let mut route = Vec::new();
        self.routes.find(grid, castle, goal, &[], &mut route);
        route.into_iter().find(|&cell| {
            let at = grid.spot(cell);
            i64::from(at.distance(flag)) >= rules.simulation.expeditions.rally_distance
                && !self.strongholds().any(|stronghold| stronghold.area_in_range().contains(at))
        })
    }
}
