//! An adventurer's tick. It keeps to an aim until that is reached or lost, so it cannot waver between two.

use super::bounty::choice::{Stance, Wish};
use super::bounty::{Bounty, BountyId, BountyTarget, QuitReason};
use super::combat::TickIndex;
use super::walker::{Activity, Walker, WalkerIndex, WalkerKind};
use crate::core::game::Dice;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::{BountyKind, SupportEffect};
use crate::games::realm::engine::world::World;

/// The spots that are tried for a stroll.
const TRIES: usize = 6;
/// A Warning can leave so little room that a few tries would keep missing it.
const TRIES_BESIDE_A_WARNING: usize = 60;

impl World {
    pub(super) fn live(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        tick_index: &TickIndex,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (habits, now) = (&rules.simulation.adventurers, self.simulation.tick);
        let walker = &mut self.simulation.walkers[index];
        let is_pressed = walker.is_under_attack(now);
        if is_pressed && walker.profile.potions > 0 && walker.health_percent() < habits.potion_percent {
            walker.profile.potions -= 1;
            return walker.heal(habits.potion_health);
        }
        let is_spent = walker.health_percent() < habits.flight_percent && (walker.profile.potions == 0 || !is_pressed);
        if is_spent && !matches!(walker.activity, Activity::Rest(_)) {
            self.quit(rules, index, QuitReason::Wounds, on_event);
            self.simulation.walkers[index].activity =
                Activity::Rest(self.rest_site_of(&self.simulation.walkers[index]));
        }
        let walker = &self.simulation.walkers[index];
        let is_fleeing =
            matches!(walker.activity, Activity::Rest(_)) && walker.health_percent() < habits.flight_percent;
        if !is_fleeing && !walker.is_indoors {
            if self.help(rules, index, tick_index) {
                return;
            }
            let walker = &self.simulation.walkers[index];
            if let Some(foe) =
                self.assailant(index).or_else(|| self.foe_near(index, tick_index, walker.at, walker.stats.range))
            {
                return self.engage(rules, index, foe, tick_index, on_event);
            }
        }
        if (now + self.simulation.walkers[index].id.0).is_multiple_of(habits.think_ticks as u32) {
            self.think(rules, index, tick_index, dice, on_event);
        }
        self.pursue(rules, index, tick_index, dice, on_event);
    }

    /// Heals or shields a friend, if it can and one needs it.
    fn help(&mut self, rules: &PublicRules, index: WalkerIndex, tick_index: &TickIndex) -> bool {
        let (habits, now, walkers) =
            (&rules.simulation.adventurers, self.simulation.tick, &mut self.simulation.walkers);
        let (WalkerKind::Adventurer(calling), Some(lord)) = (walkers[index].kind, walkers[index].lord) else {
            return false;
        };
        let (calling, helper) = (&rules.simulation.classes[calling], &walkers[index]);
        if calling.heals + calling.shields == 0 || now < helper.next_deed {
            return false;
        }
        let is_in_need = |friend: &Walker| {
            (calling.heals > 0 && friend.health_percent() < habits.help_percent)
                || (calling.shields > 0 && friend.shield == 0 && friend.is_under_attack(now))
        };
        let is_friend = |friend: &Walker| {
            helper.distance(friend.at) <= habits.help_range && friend.id != helper.id && friend.is_exposed()
        };
        let needy = tick_index.troubled[lord]
            .iter()
            .copied()
            .filter(|&other| is_friend(&walkers[other]) && is_in_need(&walkers[other]));
        let Some(friend) = needy.min_by_key(|&other| walkers[other].health_percent()) else { return false };
        let percent = 100 + habits.level_percent * (helper.profile.level - 1);
        walkers[friend]
            .receive(SupportEffect { heals: calling.heals * percent / 100, shields: calling.shields * percent / 100 });
        (walkers[index].profile.helped, walkers[index].next_deed) = (Some(now), now + habits.help_ticks as u32);
        true
    }

    /// Takes a bounty, or else finds something to do if it has nothing better than a stroll.
    fn think(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        tick_index: &TickIndex,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (habits, now, walker) =
            (&rules.simulation.adventurers, self.simulation.tick, &self.simulation.walkers[index]);
        if walker.profile.bounty.is_some() || matches!(walker.activity, Activity::Assault(_)) {
            return;
        }
        let (mut best, mut potions, mut needs_rest) = (None, None, walker.health_percent() < habits.rest_percent);
        // A bounty whose target has fallen in this tick is still open, but it is too late to earn a share.
        let is_on_offer = |bounty: &Bounty| {
            Some(bounty.side) == walker.lord
                && !matches!(bounty.target, BountyTarget::Walker(target) if self.simulation.index_of(target.id).is_none())
        };
        for &place in self.simulation.open.iter().filter(|&&place| is_on_offer(&self.simulation.bounties[place])) {
            let opinion = self.opinion(walker, &self.simulation.bounties[place]);
            match opinion.stance {
                Stance::Willing => best = best.max(Some((opinion.appeal.total(), std::cmp::Reverse(place)))),
                Stance::Wary(Wish::Potions { more, can_pay: true })
                    if opinion.appeal.total() >= rules.simulation.choice.least_appeal =>
                {
                    potions = potions.max(Some(walker.profile.potions + more))
                }
                Stance::Wary(Wish::Rest) => {
                    needs_rest |= opinion.appeal.total() + opinion.appeal.wounds >= rules.simulation.choice.least_appeal
                }
                _ => {}
            }
        }
        if let Some((_, place)) = best {
            return self.take_bounty(rules, index, place.0, on_event);
        }
        let prey = || {
            self.foe_in_sight(index, tick_index).filter(|&foe| self.dares(rules, walker, &self.simulation.walkers[foe]))
        };
        let aim = match walker.activity {
            Activity::Idle | Activity::Roam(_) if needs_rest => Activity::Rest(self.rest_site_of(walker)),
            Activity::Idle | Activity::Roam(_) if let Some(potions) = potions => {
                Activity::Shop { at: self.rest_site_of(walker), potions }
            }
            Activity::Idle | Activity::Roam(_)
                if now >= walker.profile.shaken_until
                    && let Some(foe) = prey() =>
            {
                Activity::Chase { enemy: self.simulation.walkers[foe].id, until: now + habits.chase_ticks as u32 }
            }
            Activity::Idle if walker.wants_to_shop(rules) => {
                Activity::Shop { at: self.rest_site_of(walker), potions: habits.usual_potions }
            }
            Activity::Idle if let Some(stronghold) = self.stronghold_to_storm(rules, walker) => {
                Activity::Assault(stronghold.id)
            }
            Activity::Idle => {
                let (home, reach) = (self.map.grid.spot(walker.home), habits.roam_radius);
                let curiosity = rules.simulation.personalities[walker.profile.personality].figures.curiosity;
                let spot = self.stroll(rules, walker, home, reach + reach * curiosity / 200, dice);
                // With nowhere to go it stays at home.
                spot.map_or(Activity::Rest(self.rest_site_of(walker)), Activity::Roam)
            }
            aim => aim,
        };
        self.simulation.walkers[index].activity = aim;
    }

    fn stronghold_to_storm(&self, rules: &PublicRules, walker: &Walker) -> Option<&Walker> {
        let lord = walker.lord.filter(|_| rules.simulation.personalities[walker.profile.personality].raids)?;
        let is_known = |other: &&Walker| self.map.fog[lord].is_explored(other.cell);
        let known = self
            .simulation
            .strongholds()
            .filter(is_known)
            .filter(|_| self.simulation.tick >= walker.profile.shaken_until);
        known.filter(|other| self.dares(rules, walker, other)).min_by_key(|other| walker.distance(other.at))
    }

    /// A cell near a spot that a walker can get to, and is not warned off.
    pub(super) fn stroll(
        &self,
        rules: &PublicRules,
        walker: &Walker,
        around: Spot,
        radius: i64,
        dice: &mut Dice,
    ) -> Option<CellId> {
        let mut near =
            |at: u16| u16::try_from(i64::from(at) + i64::from(dice.roll(2 * radius as u32 + 1)) - radius).ok();
        let mut has_met_a_warning = false;
        for tried in 0..TRIES_BESIDE_A_WARNING {
            if tried == TRIES && !has_met_a_warning {
                break;
            }
            let Some(spot) = near(around.x).and_then(|x| Some(Spot { x, y: near(around.y)?, level: 0 })) else {
                continue;
            };
            let is_open = |&cell: &CellId| cell != walker.cell && self.simulation.routes.joins(walker.cell, cell);
            if self.is_warned(rules, walker, spot) {
                has_met_a_warning = true;
            } else if let Some(cell) = self.map.grid.cell(spot).filter(is_open) {
                return Some(cell);
            }
        }
        None
    }

    fn pursue(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        tick_index: &TickIndex,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (now, walker) = (self.simulation.tick, &self.simulation.walkers[index]);
        let is_done = match (walker.activity, walker.profile.bounty) {
            (Activity::Rest(rest_site), _) => self.head_for(rules, index, rest_site) && self.lodge(rules, index),
            (Activity::Shop { at: rest_site, potions }, _) => {
                let is_there = self.head_for(rules, index, rest_site);
                is_there.then(|| self.shop(rules, index, potions));
                is_there
            }
            (_, Some(job)) => return self.work(rules, index, job, tick_index, dice, on_event),
            (Activity::Roam(goal), _) => {
                self.is_warned(rules, walker, self.map.grid.spot(goal)) || self.head_for(rules, index, goal)
            }
            (Activity::Chase { enemy: id, .. } | Activity::Assault(id), _) => {
                let is_foe = |other: &Walker| other.is_exposed() && other.is_at_war_with(walker);
                let foe = self.simulation.index_of(id).filter(|&foe| is_foe(&self.simulation.walkers[foe]));
                let gives_up = foe.is_some_and(|foe| match walker.activity {
                    Activity::Chase { until, .. } => {
                        now >= until || self.is_warned(rules, walker, self.simulation.walkers[foe].at)
                    }
                    _ => self.loses_heart(rules, walker, &self.simulation.walkers[foe]),
                });
                match foe {
                    Some(foe) if !gives_up => self.engage(rules, index, foe, tick_index, on_event),
                    Some(_) => {
                        self.simulation.walkers[index].profile.shaken_until =
                            now + rules.simulation.danger.shaken_ticks as u32
                    }
                    None => {}
                }
                foe.is_none() || gives_up
            }
            _ => false,
        };
        if is_done {
            self.simulation.walkers[index].activity = Activity::Idle;
        }
    }

    fn work(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        job: BountyId,
        tick_index: &TickIndex,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (bounty, walker) = (&self.simulation.bounties[job], &self.simulation.walkers[index]);
        let (flag, cell, radius) =
            (bounty.at, self.map.grid.cell_at(bounty.at), rules.simulation.bounty_kind(bounty.kind).radius);
        let is_on_duty =
            matches!(bounty.kind, BountyKind::Defend | BountyKind::Rescue) && walker.distance(flag) <= radius;
        if let Some(foe) = is_on_duty.then(|| self.foe_at_hand(index, tick_index, flag, radius)).flatten() {
            return self.engage(rules, index, foe, tick_index, on_event);
        }
        let goal = match (bounty.kind, bounty.target, bounty.rally) {
            (_, _, Some(rally)) if !rally.has_set_out => rally.cell,
            (BountyKind::Kill, BountyTarget::Walker(figure), _)
                if let Some(foe) = self.simulation.index_of(figure.id) =>
            {
                return self.engage(rules, index, foe, tick_index, on_event);
            }
            (BountyKind::Defend, ..) if is_on_duty => {
                if bounty.progress % rules.simulation.bounties.patrol_ticks as u32 == 0 {
                    // Half the radius, so that no way between two such points is likely to leave the post.
                    let leg = self.stroll(rules, walker, flag, radius / 2, dice);
                    self.simulation.walkers[index].activity = leg.map_or(Activity::Idle, Activity::Roam);
                }
                if let Activity::Roam(leg) = self.simulation.walkers[index].activity { leg } else { cell }
            }
            (BountyKind::Defend, ..) => {
                self.simulation.walkers[index].activity = Activity::Idle;
                cell
            }
            _ => cell,
        };
        self.head_for(rules, index, goal);
    }
}
