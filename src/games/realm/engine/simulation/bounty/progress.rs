//! Updating the open bounties at the end of a tick: flags move, work is counted, takers quit and parties set out.

use super::state::Rally;
use super::{Bounty, BountyId, BountyTarget, Ending, OpinionContext, QuitReason};
use crate::core::game::Side;
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::{CellId, Grid, Spot, Surroundings};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::enemies::EnemyFinder;
use crate::games::realm::engine::simulation::routes::Area;
use crate::games::realm::engine::simulation::{
    SightContext, Simulation, SimulationEvent, TickIndex, Walker, WalkerId, WalkerIndex, WalkerKind,
};

/// A Rescue vanishes when its carrier has not travelled for longer than this. One with anything to carry travels
/// every week.
const MOST_IDLE_DAYS: i64 = DAYS_IN_A_WEEK as i64 + 1;

pub(in crate::games::realm::engine::simulation) struct BountyProgressContext<'a> {
    pub(in crate::games::realm::engine::simulation) rules: &'a PublicRules,
    pub(in crate::games::realm::engine::simulation) simulation: &'a mut Simulation,
    pub(in crate::games::realm::engine::simulation) economies: &'a mut [Economy; 2],
    pub(in crate::games::realm::engine::simulation) surroundings: Surroundings<'a>,
    pub(in crate::games::realm::engine::simulation) tick_index: &'a TickIndex,
    pub(in crate::games::realm::engine::simulation) on_event: OnEvent<'a>,
}

/// What the takers of a bounty did in one tick.
#[derive(Default)]
struct TickOfWork {
    /// Whether it was a tick of watch or of escort.
    makes_progress: bool,
    met_danger: bool,
    is_complete: bool,
}

impl BountyProgressContext<'_> {
    /// It runs after every walker has acted, and before the dead are removed.
    pub(in crate::games::realm::engine::simulation) fn update_open_bounties(&mut self) {
        // Closing a bounty takes it out of the list, and the next one moves into its position.
        let mut position = 0;
        for _ in 0..self.simulation.open_bounty_ids.len() {
            let id = self.simulation.open_bounty_ids[position];
            self.drop_dead_takers(id);
            // The deadline comes last, so that work done in the last tick still counts.
            let ending = self.follow_target(id).or_else(|| self.count_work(id)).or_else(|| self.expiry(id));
            if let Some(ending) = ending {
                let economy = &mut self.economies[self.simulation.bounties[id].side];
                self.simulation.close_bounty(self.rules, economy, id, ending, self.on_event);
            } else {
                self.let_takers_reconsider(id);
                self.update_rally(id);
                position += 1;
            }
        }
    }

    fn grid(&self) -> Grid {
        self.surroundings.map.grid
    }

    fn sight(&self, side: Side) -> SightContext<'_> {
        SightContext { surroundings: self.surroundings, simulation: self.simulation, side }
    }

    fn opinions(&self) -> OpinionContext<'_> {
        OpinionContext { rules: self.rules, simulation: self.simulation, map: self.surroundings.map }
    }

    fn drop_dead_takers(&mut self, id: BountyId) {
        let mut takers = std::mem::take(&mut self.simulation.bounties[id].takers);
        takers.retain(|&taker| self.simulation.walker(taker).is_some());
        self.simulation.bounties[id].takers = takers;
    }

    fn expiry(&self, id: BountyId) -> Option<Ending> {
        let deadline = self.simulation.bounties[id].expires?;
        (self.simulation.tick >= deadline).then_some(Ending::Expired)
    }

    /// Returns an ending if the target is dead, lost or out of reach.
    fn follow_target(&mut self, id: BountyId) -> Option<Ending> {
        let Bounty { side, kind, target, at, .. } = self.simulation.bounties[id];
        let cell = self.grid().cell_at(at);
        if kind != BountyKind::Warning && !self.sight(side).is_reachable(cell) {
            return Some(Ending::Vanished);
        }
        match target {
            BountyTarget::Walker(target) => self.follow_walker(id, target.id),
            BountyTarget::Ground if kind == BountyKind::Defend && self.has_lost_building(side, cell) => {
                Some(Ending::Vanished)
            }
            BountyTarget::Ground => None,
        }
    }

    /// Only a map object can change hands.
    fn has_lost_building(&self, side: Side, cell: CellId) -> bool {
        self.surroundings.objects.site(cell).is_some_and(|site| site.owner != Some(side))
            && !self.sight(side).has_building_at(cell)
    }

    /// Moves the flag of a Kill or a Rescue to its target.
    fn follow_walker(&mut self, id: BountyId, target: WalkerId) -> Option<Ending> {
        let now = self.simulation.tick;
        let Bounty { side, kind, at, target_last_travelled, .. } = self.simulation.bounties[id];
        let Some(index) = self.simulation.index_of_dead_or_alive(target) else { return Some(Ending::Vanished) };
        let target = &self.simulation.walkers[index];
        if kind == BountyKind::Kill && target.is_indoors {
            return Some(Ending::Vanished);
        }

        // A flag must not give away where the other lord's walkers are.
        let has_moved_unseen =
            target.lord == Some(side.other()) && target.at != at && target.is_alive() && !self.sight(side).sees(target);
        let bounty = &mut self.simulation.bounties[id];
        if !has_moved_unseen {
            bounty.at = target.at;
        }
        if target.is_travelling() {
            bounty.target_last_travelled = now;
        }

        if kind == BountyKind::Kill {
            return (!target.is_alive()).then_some(Ending::Completed);
        }
        let idle_ticks = i64::from(now - target_last_travelled);
        let is_idle = idle_ticks > MOST_IDLE_DAYS * self.rules.simulation.bounties.day_ticks;
        (!target.is_alive() || is_idle).then_some(Ending::Vanished)
    }

    /// Returns an ending if the work is complete.
    fn count_work(&mut self, id: BountyId) -> Option<Ending> {
        let bounty = &self.simulation.bounties[id];
        let work = match bounty.kind {
            BountyKind::Explore => self.exploring(bounty),
            BountyKind::Defend => self.watching(bounty),
            BountyKind::Rescue => self.escorting(bounty, self.simulation.walker(bounty.target.walker()?.id)?),
            BountyKind::Kill | BountyKind::Warning => return None,
        };
        let bounty = &mut self.simulation.bounties[id];
        if work.makes_progress {
            bounty.progress += 1;
        }
        if work.met_danger {
            bounty.earns_fame = true;
        }
        work.is_complete.then_some(Ending::Completed)
    }

    fn exploring(&self, bounty: &Bounty) -> TickOfWork {
        let flag = Area { centre: bounty.at, radius: 0 };
        TickOfWork { is_complete: self.simulation.has_taker_in(bounty, flag), ..TickOfWork::default() }
    }

    fn watching(&self, bounty: &Bounty) -> TickOfWork {
        if !self.simulation.has_taker_in(bounty, bounty.work_area(self.rules)) {
            return TickOfWork::default();
        }
        TickOfWork {
            makes_progress: true,
            met_danger: self.taker_at_work_sees_enemy(bounty),
            is_complete: i64::from(bounty.progress) + 1 >= self.rules.simulation.bounties.watch_ticks,
        }
    }

    fn escorting(&self, bounty: &Bounty, carrier: &Walker) -> TickOfWork {
        let is_escorted = self.simulation.has_taker_in(bounty, bounty.work_area(self.rules));
        let makes_progress = is_escorted && carrier.is_travelling();
        let progress = if makes_progress { bounty.progress + 1 } else { bounty.progress };
        let destination = if carrier.kind == WalkerKind::Caravan {
            self.simulation.outposts[bounty.side].trading_post
        } else {
            Some(carrier.home)
        };
        TickOfWork {
            makes_progress,
            met_danger: !carrier.is_indoors
                && (carrier.is_hurt() || self.sees_enemy(carrier) || self.taker_at_work_sees_enemy(bounty)),
            is_complete: is_escorted
                && i64::from(progress) >= self.rules.simulation.bounties.escort_ticks
                && destination == Some(carrier.cell)
                && !self.is_raider_near(carrier.at),
        }
    }

    fn sees_enemy(&self, walker: &Walker) -> bool {
        EnemyFinder { simulation: self.simulation, tick_index: self.tick_index, walker }.nearest_in_sight().is_some()
    }

    fn taker_at_work_sees_enemy(&self, bounty: &Bounty) -> bool {
        let mut at_work = self.simulation.takers_in(bounty, bounty.work_area(self.rules));
        at_work.any(|taker| self.sees_enemy(&self.simulation.walkers[taker]))
    }

    fn is_raider_near(&self, at: Spot) -> bool {
        let area = Area { centre: at, radius: self.rules.simulation.bounties.clear_radius };
        self.simulation.walkers.iter().any(|walker| walker.is_raider() && walker.is_alive() && area.contains(walker.at))
    }

    /// Now and then, takers leave a bounty that a Warning covers or whose odds have collapsed. All of them decide
    /// before any of them leaves.
    fn let_takers_reconsider(&mut self, id: BountyId) {
        if !self.simulation.tick.is_multiple_of(self.rules.simulation.adventurers.think_ticks as u32) {
            return;
        }
        let bounty = &self.simulation.bounties[id];
        // The odds of a party that is still gathering may yet improve.
        let odds = if bounty.gathering_rally().is_some() { None } else { self.opinions().party_odds(bounty) };
        let mut leaving = Vec::new();
        for index in self.simulation.takers(bounty) {
            let taker = &self.simulation.walkers[index];
            if self.simulation.warning_against(self.rules, self.grid(), taker, bounty).is_some() {
                leaving.push((index, QuitReason::Warned));
            } else if odds.is_some_and(|odds| taker.gives_up_at(self.rules, odds)) {
                leaving.push((index, QuitReason::Odds));
            }
        }
        for (index, reason) in leaving {
            self.quit(index, reason);
        }
    }

    fn quit(&mut self, taker: WalkerIndex, reason: QuitReason) {
        let grid = self.grid();
        self.simulation.quit_bounty(self.rules, grid, taker, reason, self.on_event);
    }

    fn update_rally(&mut self, id: BountyId) {
        let bounty = &self.simulation.bounties[id];
        let Some(mut rally) = bounty.rally else { return };
        if self.is_time_to_set_out(bounty, rally) {
            if let Some(taker) = self.lone_taker_who_dares_not(bounty) {
                self.quit(taker, QuitReason::Alone);
            } else {
                rally.has_set_out = true;
                let event = SimulationEvent::SetOut { number: bounty.number, party: bounty.takers.len() as u32 };
                (self.on_event)(event.told_to(bounty.side));
            }
        }
        let bounty = &mut self.simulation.bounties[id];
        // When the whole party has died or quit, a new one gathers.
        if bounty.takers.is_empty() {
            rally.has_set_out = false;
            rally.leaves_at = None;
        }
        bounty.rally = Some(rally);
    }

    fn is_time_to_set_out(&self, bounty: &Bounty, rally: Rally) -> bool {
        if rally.has_set_out || bounty.takers.is_empty() {
            return false;
        }
        rally.leaves_at.is_some_and(|tick| self.simulation.tick >= tick)
            || self.simulation.takers_at_rally(self.rules, self.grid(), bounty).count() >= rally.party
    }

    fn lone_taker_who_dares_not(&self, bounty: &Bounty) -> Option<WalkerIndex> {
        let [only] = bounty.takers[..] else { return None };
        let index = self.simulation.index_of(only)?;
        let least_odds = self.simulation.walkers[index].least_odds(self.rules);
        self.opinions().party_odds(bounty).is_none_or(|odds| odds < least_odds).then_some(index)
    }
}
