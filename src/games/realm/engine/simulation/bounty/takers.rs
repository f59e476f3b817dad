//! Taking a bounty, giving it up, and where its takers are.

use super::state::Setback;
use super::{Bounty, BountyId, QuitReason};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::{Grid, MapState};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::routes::Area;
use crate::games::realm::engine::simulation::{Activity, Simulation, SimulationEvent, Walker, WalkerIndex};

impl Simulation {
    /// The takers who are alive.
    pub(super) fn takers(&self, bounty: &Bounty) -> impl Iterator<Item = WalkerIndex> {
        bounty.takers.iter().filter_map(|&id| self.index_of(id))
    }

    pub(super) fn takers_in(&self, bounty: &Bounty, area: Area) -> impl Iterator<Item = WalkerIndex> {
        self.takers(bounty).filter(move |&index| area.contains(self.walkers[index].at))
    }

    pub(in crate::games::realm::engine::simulation) fn has_taker_in(&self, bounty: &Bounty, area: Area) -> bool {
        self.takers_in(bounty, area).next().is_some()
    }

    /// A taker who passes the rally on its way to buy potions does not count.
    pub(in crate::games::realm::engine::simulation) fn takers_at_rally(
        &self,
        rules: &PublicRules,
        grid: Grid,
        bounty: &Bounty,
    ) -> impl Iterator<Item = &Walker> {
        let radius = rules.simulation.expeditions.rally_radius;
        let area = bounty.rally.map(|rally| Area { centre: grid.spot(rally.cell), radius });
        self.takers(bounty).map(|index| &self.walkers[index]).filter(move |taker| {
            area.is_some_and(|area| area.contains(taker.at)) && !matches!(taker.activity, Activity::Shop { .. })
        })
    }

    pub(in crate::games::realm::engine::simulation) fn take_bounty(
        &mut self,
        rules: &PublicRules,
        map: &MapState,
        index: WalkerIndex,
        id: BountyId,
        on_event: OnEvent<'_>,
    ) {
        let expeditions = &rules.simulation.expeditions;
        let taker = &self.walkers[index];
        let activity = if self.bounties[id].rally.is_some() && taker.would_buy_potion(rules, expeditions.potions) {
            Activity::Shop { at: self.nearest_rest_site(map, taker), potions: expeditions.potions }
        } else {
            Activity::Idle
        };

        let bounty = &mut self.bounties[id];
        if bounty.takers.is_empty()
            && let Some(rally) = &mut bounty.rally
        {
            rally.leaves_at = Some(self.tick + expeditions.muster_ticks as u32);
            rally.has_set_out = false;
        }
        bounty.takers.push(taker.id);
        bounty.first_taken.get_or_insert(self.tick);

        let taker = &mut self.walkers[index];
        taker.activity = activity;
        taker.profile.bounty = Some(id);
        taker.profile.hunts_carrier =
            bounty.kind == BountyKind::Kill && bounty.target.walker().is_some_and(|target| target.kind.is_carrier());
        on_event(SimulationEvent::Taken { number: bounty.number, by: taker.label() }.told_to(bounty.side));
    }

    /// An adventurer gives up its bounty, if it has one.
    pub(in crate::games::realm::engine::simulation) fn quit_bounty(
        &mut self,
        rules: &PublicRules,
        grid: Grid,
        index: WalkerIndex,
        reason: QuitReason,
        on_event: OnEvent<'_>,
    ) {
        let Some(id) = self.walkers[index].profile.bounty else { return };
        let setback = self.setback(rules, grid, &self.walkers[index], &self.bounties[id], reason);
        let taker = &mut self.walkers[index];
        let bounty = &mut self.bounties[id];
        bounty.takers.retain(|&other| other != taker.id);
        if let Some(setback) = setback {
            bounty.setbacks.push((taker.id, setback));
        }
        taker.profile.shaken_until = self.tick + rules.simulation.danger.shaken_ticks as u32;
        taker.release_from_bounty();
        on_event(SimulationEvent::Quit { number: bounty.number, by: taker.label(), reason }.told_to(bounty.side));
    }

    fn setback(
        &self,
        rules: &PublicRules,
        grid: Grid,
        taker: &Walker,
        bounty: &Bounty,
        reason: QuitReason,
    ) -> Option<Setback> {
        let target = bounty.target.walker().and_then(|target| self.walker(target.id));
        let is_before_the_fight = !taker.is_hurt() || target.is_some_and(|target| !target.is_hurt());
        match reason {
            QuitReason::Warned => {
                let warning = self.warning_against(rules, grid, taker, bounty)?;
                Some(Setback::CalledOff { warning: warning.number })
            }
            QuitReason::Alone => Some(Setback::LetDown),
            QuitReason::Odds if bounty.rally.is_some() && is_before_the_fight => Some(Setback::LetDown),
            QuitReason::Odds | QuitReason::Wounds => Some(Setback::Beaten { level: taker.profile.level }),
        }
    }
}

impl Walker {
    pub(super) fn release_from_bounty(&mut self) {
        self.profile.bounty = None;
        self.profile.hunts_carrier = false;
        self.activity = Activity::Idle;
    }
}
