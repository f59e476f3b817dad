//! Bounties from tick to tick: taking and quitting them, mustering a party, and seeing that the work is done.

use super::{Bounty, BountyId, BountyTarget, Ending, Lesson, QuitReason};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::combat::TickIndex;
use crate::games::realm::engine::simulation::event::SimulationEvent;
use crate::games::realm::engine::simulation::walker::{Activity, Walker, WalkerIndex, WalkerKind};
use crate::games::realm::engine::world::World;

impl World {
    /// The indices of the living takers within some distance of a spot.
    pub(in crate::games::realm::engine) fn takers_near(
        &self,
        bounty: &Bounty,
        at: Spot,
        radius: i64,
    ) -> impl Iterator<Item = WalkerIndex> {
        let takers = bounty.takers.iter().filter_map(|&id| self.simulation.index_of(id));
        takers.filter(move |&index| self.simulation.walkers[index].distance(at) <= radius)
    }

    pub(in crate::games::realm::engine) fn mustered(
        &self,
        rules: &PublicRules,
        bounty: &Bounty,
    ) -> impl Iterator<Item = WalkerIndex> {
        let (rally, radius) =
            (bounty.rally.map(|rally| self.map.grid.spot(rally.cell)), rules.simulation.expeditions.rally_radius);
        let gathered = rally.into_iter().flat_map(move |rally| self.takers_near(bounty, rally, radius));
        gathered.filter(|&index| !matches!(self.simulation.walkers[index].activity, Activity::Shop { .. }))
    }

    pub(in crate::games::realm::engine) fn take_bounty(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        place: BountyId,
        on_event: OnEvent<'_>,
    ) {
        let (simulation, now, rest_site) =
            (&rules.simulation, self.simulation.tick, self.rest_site_of(&self.simulation.walkers[index]));
        let (walker, bounty) = (&mut self.simulation.walkers[index], &mut self.simulation.bounties[place]);
        let is_first = bounty.takers.is_empty();
        bounty.takers.push(walker.id);
        bounty.first_taken.get_or_insert(now);
        let hunts_carrier = bounty.kind == BountyKind::Kill
            && matches!(bounty.target, BountyTarget::Walker(target) if matches!(target.kind, WalkerKind::Collector | WalkerKind::Caravan));
        (walker.profile.bounty, walker.profile.hunts_carrier, walker.activity) =
            (Some(place), hunts_carrier, Activity::Idle);
        if let Some(rally) = &mut bounty.rally {
            if is_first {
                (rally.leaves_at, rally.has_set_out) = (Some(now + simulation.expeditions.muster_ticks as u32), false);
            }
            if walker.profile.potions < simulation.expeditions.potions.min(simulation.adventurers.most_potions)
                && walker.gold >= simulation.adventurers.potion_price
            {
                walker.activity = Activity::Shop { at: rest_site, potions: simulation.expeditions.potions };
            }
        }
        on_event(Event::Simulation {
            side: bounty.side,
            event: SimulationEvent::Taken { number: bounty.number, by: walker.label() },
        });
    }

    pub(super) fn release(&mut self, index: WalkerIndex) {
        let walker = &mut self.simulation.walkers[index];
        (walker.profile.bounty, walker.profile.hunts_carrier, walker.activity) = (None, false, Activity::Idle);
    }

    /// Gives up its bounty, if it has one.
    pub(in crate::games::realm::engine) fn quit(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        reason: QuitReason,
        on_event: OnEvent<'_>,
    ) {
        let Some(place) = self.simulation.walkers[index].profile.bounty else { return };
        let lesson = self.lesson(rules, &self.simulation.walkers[index], &self.simulation.bounties[place], reason);
        let (walker, bounty) = (&mut self.simulation.walkers[index], &mut self.simulation.bounties[place]);
        bounty.takers.retain(|&id| id != walker.id);
        bounty.lessons.extend(lesson.map(|lesson| (walker.id, lesson)));
        walker.profile.shaken_until = self.simulation.tick + rules.simulation.danger.shaken_ticks as u32;
        on_event(Event::Simulation {
            side: bounty.side,
            event: SimulationEvent::Quit { number: bounty.number, by: walker.label(), reason },
        });
        self.release(index);
    }

    fn lesson(&self, rules: &PublicRules, walker: &Walker, bounty: &Bounty, reason: QuitReason) -> Option<Lesson> {
        let is_unhurt = |walker: &Walker| walker.health == walker.stats.health;
        let is_foe_unhurt =
            matches!(bounty.target, BountyTarget::Walker(foe) if self.simulation.walker(foe.id).is_some_and(is_unhurt));
        match reason {
            QuitReason::Warned => self.warning_over(rules, walker, bounty).map(Lesson::CalledOff),
            QuitReason::Alone => Some(Lesson::LetDown),
            QuitReason::Odds if bounty.rally.is_some() && (is_unhurt(walker) || is_foe_unhurt) => Some(Lesson::LetDown),
            QuitReason::Odds | QuitReason::Wounds => Some(Lesson::Beaten(walker.profile.level)),
        }
    }

    /// After everyone has acted, and before the dead are taken away. Work done in its last tick still counts.
    pub(in crate::games::realm::engine) fn tend_bounties(
        &mut self,
        rules: &PublicRules,
        tick_index: &TickIndex,
        on_event: OnEvent<'_>,
    ) {
        let mut next = 0;
        while let Some(&place) = self.simulation.open.get(next) {
            let ending = self.follow(rules, place).or_else(|| self.advance(rules, place, tick_index));
            let is_late = self.simulation.bounties[place].expires.is_some_and(|tick| self.simulation.tick >= tick);
            match ending.or(is_late.then_some(Ending::Expired)) {
                Some(ending) => self.close(rules, place, ending, on_event),
                None => {
                    self.weigh_again(rules, place, on_event);
                    self.muster(rules, place, on_event);
                    next += 1;
                }
            }
        }
    }

    /// Drops the dead from a bounty and moves its flag. It ends if its target has.
    fn follow(&mut self, rules: &PublicRules, place: BountyId) -> Option<Ending> {
        let mut takers = std::mem::take(&mut self.simulation.bounties[place].takers);
        takers.retain(|&id| self.simulation.index_of(id).is_some());
        self.simulation.bounties[place].takers = takers;
        let Bounty { side, kind, target: mark, at, stirred, .. } = self.simulation.bounties[place];
        let cell = self.map.grid.cell_at(at);
        if kind != BountyKind::Warning && !self.simulation.routes.joins(self.objects.castle(side).cell, cell) {
            return Some(Ending::Vanished);
        }
        let BountyTarget::Walker(target) = mark else {
            let is_held = || {
                self.objects.site(cell).is_none_or(|site| site.owner == Some(side))
                    || self.buildings(side).any(|building| building.0 == cell)
            };
            return (kind == BountyKind::Defend && !is_held()).then_some(Ending::Vanished);
        };
        let Some(index) = self.simulation.index_of_any(target.id) else {
            return Some(Ending::Vanished);
        };
        let (target, now) = (&self.simulation.walkers[index], self.simulation.tick);
        // A carrier is sent out every week, if there is anything to carry.
        let is_idle = i64::from(now - stirred) > i64::from(DAYS_IN_A_WEEK + 1) * rules.simulation.bounties.day_ticks;
        let ending = match kind {
            BountyKind::Kill if target.is_indoors => return Some(Ending::Vanished),
            BountyKind::Kill => (!target.is_alive()).then_some(Ending::Completed),
            _ => (!target.is_alive() || is_idle).then_some(Ending::Vanished),
        };
        // A flag must not give away where the other lord's people are.
        let is_hidden = target.lord == Some(side.other())
            && target.at != at
            && target.is_alive()
            && !self.is_in_sight(side, target);
        let (there, is_under_way) = (target.at, target.is_under_way());
        let bounty = &mut self.simulation.bounties[place];
        (bounty.at, bounty.stirred) = (if is_hidden { at } else { there }, if is_under_way { now } else { stirred });
        ending
    }

    /// Counts a tick of work.
    fn advance(&mut self, rules: &PublicRules, place: BountyId, tick_index: &TickIndex) -> Option<Ending> {
        let (bounty_rules, bounty) = (&rules.simulation.bounties, &self.simulation.bounties[place]);
        let on_duty = || self.takers_near(bounty, bounty.at, rules.simulation.bounty_kind(bounty.kind).radius);
        let sees_foe = |index: WalkerIndex| {
            self.foe_near(
                index,
                tick_index,
                self.simulation.walkers[index].at,
                self.simulation.walkers[index].stats.sight,
            )
            .is_some()
        };
        let (works, earns_fame, is_done) = match (bounty.kind, bounty.target) {
            (BountyKind::Explore, _) => (false, false, self.takers_near(bounty, bounty.at, 0).next().is_some()),
            (BountyKind::Defend, _) if on_duty().next().is_some() => {
                (true, on_duty().any(sees_foe), i64::from(bounty.progress) + 1 >= bounty_rules.watch_ticks)
            }
            (BountyKind::Rescue, BountyTarget::Walker(target)) => {
                let index = self.simulation.index_of(target.id)?;
                let (carrier, is_escorted) = (&self.simulation.walkers[index], on_duty().next().is_some());
                let goal = if carrier.kind == WalkerKind::Caravan {
                    self.simulation.outposts[bounty.side].post
                } else {
                    Some(carrier.home)
                };
                let is_safe = || {
                    let mut monsters = self
                        .simulation
                        .walkers
                        .iter()
                        .filter(|other| other.lord.is_none() && other.is_alive() && !other.is_stronghold());
                    monsters.all(|monster| monster.distance(carrier.at) > bounty_rules.clear_radius)
                };
                let works = is_escorted && carrier.is_under_way();
                let is_done = is_escorted
                    && i64::from(bounty.progress) + i64::from(works) >= bounty_rules.escort_ticks
                    && goal == Some(carrier.cell)
                    && is_safe();
                let is_in_peril = carrier.health < carrier.stats.health || sees_foe(index) || on_duty().any(sees_foe);
                (works, is_in_peril && !carrier.is_indoors, is_done)
            }
            _ => return None,
        };
        let bounty = &mut self.simulation.bounties[place];
        (bounty.progress, bounty.earns_fame) = (bounty.progress + u32::from(works), bounty.earns_fame || earns_fame);
        is_done.then_some(Ending::Completed)
    }

    /// Takers leave a job that a Warning now covers, or whose odds have collapsed.
    fn weigh_again(&mut self, rules: &PublicRules, place: BountyId, on_event: OnEvent<'_>) {
        if !self.simulation.tick.is_multiple_of(rules.simulation.adventurers.think_ticks as u32) {
            return;
        }
        let bounty = &self.simulation.bounties[place];
        let is_mustering = bounty.rally.is_some_and(|rally| !rally.has_set_out);
        let odds = (!is_mustering).then(|| self.party_odds(bounty)).flatten();
        let reason = |index: WalkerIndex| match &self.simulation.walkers[index] {
            taker if self.warning_over(rules, taker, bounty).is_some() => Some((index, QuitReason::Warned)),
            taker => odds.filter(|&odds| taker.despairs_at(rules, odds)).map(|_| (index, QuitReason::Odds)),
        };
        let leaving: Vec<_> = self.takers_near(bounty, bounty.at, i64::MAX).filter_map(reason).collect();
        leaving.into_iter().for_each(|(index, reason)| self.quit(rules, index, reason, on_event));
    }

    fn muster(&mut self, rules: &PublicRules, place: BountyId, on_event: OnEvent<'_>) {
        let bounty = &self.simulation.bounties[place];
        let Some(mut rally) = bounty.rally else { return };
        let is_time = rally.leaves_at.is_some_and(|tick| self.simulation.tick >= tick);
        if !rally.has_set_out
            && !bounty.takers.is_empty()
            && (is_time || self.mustered(rules, bounty).count() >= rally.party)
        {
            let lone = if let [only] = bounty.takers[..] { self.simulation.index_of(only) } else { None };
            match lone.filter(|&index| self.party_odds(bounty) < Some(self.simulation.walkers[index].least_odds(rules)))
            {
                Some(index) => self.quit(rules, index, QuitReason::Alone, on_event),
                None => {
                    rally.has_set_out = true;
                    on_event(Event::Simulation {
                        side: bounty.side,
                        event: SimulationEvent::SetOut { number: bounty.number, party: bounty.takers.len() as u32 },
                    });
                }
            }
        }
        let bounty = &mut self.simulation.bounties[place];
        // A party that has all fallen or gone home musters anew.
        if bounty.takers.is_empty() {
            (rally.has_set_out, rally.leaves_at) = (false, None);
        }
        bounty.rally = Some(rally);
    }
}
