//! An adventurer's tick. It keeps to an aim until that is reached or lost, so it cannot waver between two.

use super::combat::Scene;
use super::walker::{Aim, Breed, Walker};
use crate::core::game::Dice;
use crate::games::realm::engine::bounty::choice::{Stance, Wish};
use crate::games::realm::engine::bounty::{Bounty, Excuse, Mark};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::lord::UNEXPLORED;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::life::{Boon, Task};
use crate::games::realm::engine::world::World;

/// The spots that are tried for a stroll.
const TRIES: usize = 6;
/// A Warning can leave so little room that a few tries would keep missing it.
const TRIES_BESIDE_A_WARNING: usize = 60;

impl World {
    pub(super) fn live(
        &mut self,
        rules: &PublicRules,
        index: usize,
        scene: &Scene,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (habits, now) = (&rules.life.habits, self.life.tick);
        let walker = &mut self.life.walkers[index];
        let is_pressed = walker.is_under_attack(now);
        if is_pressed && walker.mind.potions > 0 && walker.health_percent() < habits.potion_percent {
            walker.mind.potions -= 1;
            return walker.heal(habits.potion_health);
        }
        let is_spent = walker.health_percent() < habits.flight_percent && (walker.mind.potions == 0 || !is_pressed);
        if is_spent && !matches!(walker.aim, Aim::Rest(_)) {
            self.quit(rules, index, Excuse::Wounds, on_event);
            self.life.walkers[index].aim = Aim::Rest(self.haven_of(&self.life.walkers[index]));
        }
        let walker = &self.life.walkers[index];
        let is_fleeing = matches!(walker.aim, Aim::Rest(_)) && walker.health_percent() < habits.flight_percent;
        if !is_fleeing && !walker.is_indoors {
            if self.help(rules, index, scene) {
                return;
            }
            let walker = &self.life.walkers[index];
            if let Some(foe) =
                self.assailant(index).or_else(|| self.foe_near(index, scene, walker.at, walker.body.range))
            {
                return self.engage(rules, index, foe, scene, on_event);
            }
        }
        if (now + self.life.walkers[index].id).is_multiple_of(habits.think_ticks as u32) {
            self.think(rules, index, scene, dice, on_event);
        }
        self.pursue(rules, index, scene, dice, on_event);
    }

    /// Heals or shields a friend, if it can and one needs it.
    fn help(&mut self, rules: &PublicRules, index: usize, scene: &Scene) -> bool {
        let (habits, now, walkers) = (&rules.life.habits, self.life.tick, &mut self.life.walkers);
        let (Breed::Adventurer(calling), Some(lord)) = (walkers[index].breed, walkers[index].lord) else {
            return false;
        };
        let (calling, helper) = (&rules.life.callings[calling], &walkers[index]);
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
        let needy = scene.troubled[lord]
            .iter()
            .copied()
            .filter(|&other| is_friend(&walkers[other]) && is_in_need(&walkers[other]));
        let Some(friend) = needy.min_by_key(|&other| walkers[other].health_percent()) else { return false };
        let percent = 100 + habits.level_percent * (helper.mind.level - 1);
        walkers[friend]
            .receive(Boon { heals: calling.heals * percent / 100, shields: calling.shields * percent / 100 });
        (walkers[index].mind.helped, walkers[index].next_deed) = (Some(now), now + habits.help_ticks as u32);
        true
    }

    /// Takes a bounty, or else finds something to do if it has nothing better than a stroll.
    fn think(&mut self, rules: &PublicRules, index: usize, scene: &Scene, dice: &mut Dice, on_event: OnEvent<'_>) {
        let (habits, now, walker) = (&rules.life.habits, self.life.tick, &self.life.walkers[index]);
        if walker.mind.job.is_some() || matches!(walker.aim, Aim::Storm(_)) {
            return;
        }
        let (mut best, mut potions, mut needs_rest) = (None, None, walker.health_percent() < habits.rest_percent);
        // A bounty whose target has fallen in this tick is still open, but it is too late to earn a share.
        let is_on_offer = |bounty: &Bounty| {
            Some(bounty.side) == walker.lord
                && !matches!(bounty.mark, Mark::Walker(target) if self.life.index_of(target.id).is_none())
        };
        for &place in self.life.open.iter().filter(|&&place| is_on_offer(&self.life.bounties[place])) {
            let opinion = self.opinion(walker, &self.life.bounties[place]);
            match opinion.stance {
                Stance::Willing => best = best.max(Some((opinion.appeal.total(), std::cmp::Reverse(place)))),
                Stance::Wary(Wish::Potions { more, can_pay: true })
                    if opinion.appeal.total() >= rules.life.choice.least_appeal =>
                {
                    potions = potions.max(Some(walker.mind.potions + more))
                }
                Stance::Wary(Wish::Rest) => {
                    needs_rest |= opinion.appeal.total() + opinion.appeal.wounds >= rules.life.choice.least_appeal
                }
                _ => {}
            }
        }
        if let Some((_, place)) = best {
            return self.take_bounty(rules, index, place.0, on_event);
        }
        let prey = || self.foe_in_sight(index, scene).filter(|&foe| self.dares(rules, walker, &self.life.walkers[foe]));
        let aim = match walker.aim {
            Aim::Idle | Aim::Roam(_) if needs_rest => Aim::Rest(self.haven_of(walker)),
            Aim::Idle | Aim::Roam(_) if let Some(potions) = potions => Aim::Shop(self.haven_of(walker), potions),
            Aim::Idle | Aim::Roam(_)
                if now >= walker.mind.shaken_until
                    && let Some(foe) = prey() =>
            {
                Aim::Chase(self.life.walkers[foe].id, now + habits.chase_ticks as u32)
            }
            Aim::Idle if walker.wants_to_shop(rules) => Aim::Shop(self.haven_of(walker), habits.usual_potions),
            Aim::Idle if let Some(stronghold) = self.stronghold_to_storm(rules, walker) => Aim::Storm(stronghold.id),
            Aim::Idle => {
                let (home, reach) = (self.grid.spot(walker.home), habits.roam_radius);
                let curiosity = rules.life.personalities[walker.mind.personality].temper.curiosity;
                let spot = self.stroll(rules, walker, home, reach + reach * curiosity / 200, dice);
                // With nowhere to go it stays at home.
                spot.map_or(Aim::Rest(self.haven_of(walker)), Aim::Roam)
            }
            aim => aim,
        };
        self.life.walkers[index].aim = aim;
    }

    fn stronghold_to_storm(&self, rules: &PublicRules, walker: &Walker) -> Option<&Walker> {
        let lord = walker.lord.filter(|_| rules.life.personalities[walker.mind.personality].raids)?;
        let is_known = |other: &&Walker| self.lords[lord].known[other.cell] != UNEXPLORED;
        let known = self.life.strongholds().filter(is_known).filter(|_| self.life.tick >= walker.mind.shaken_until);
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
    ) -> Option<usize> {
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
            let is_open = |&cell: &usize| cell != walker.cell && self.life.ways.joins(walker.cell, cell);
            if self.is_warned(rules, walker, spot) {
                has_met_a_warning = true;
            } else if let Some(cell) = self.grid.cell(spot).filter(is_open) {
                return Some(cell);
            }
        }
        None
    }

    fn pursue(&mut self, rules: &PublicRules, index: usize, scene: &Scene, dice: &mut Dice, on_event: OnEvent<'_>) {
        let (now, walker) = (self.life.tick, &self.life.walkers[index]);
        let is_done = match (walker.aim, walker.mind.job) {
            (Aim::Rest(haven), _) => self.head_for(rules, index, haven) && self.lodge(rules, index),
            (Aim::Shop(haven, potions), _) => {
                let is_there = self.head_for(rules, index, haven);
                is_there.then(|| self.shop(rules, index, potions));
                is_there
            }
            (_, Some(job)) => return self.work(rules, index, job, scene, dice, on_event),
            (Aim::Roam(goal), _) => {
                self.is_warned(rules, walker, self.grid.spot(goal)) || self.head_for(rules, index, goal)
            }
            (Aim::Chase(id, _) | Aim::Storm(id), _) => {
                let is_foe = |other: &Walker| other.is_exposed() && other.is_at_war_with(walker);
                let foe = self.life.index_of(id).filter(|&foe| is_foe(&self.life.walkers[foe]));
                let gives_up = foe.is_some_and(|foe| match walker.aim {
                    Aim::Chase(_, until) => now >= until || self.is_warned(rules, walker, self.life.walkers[foe].at),
                    _ => self.loses_heart(rules, walker, &self.life.walkers[foe]),
                });
                match foe {
                    Some(foe) if !gives_up => self.engage(rules, index, foe, scene, on_event),
                    Some(_) => self.life.walkers[index].mind.shaken_until = now + rules.life.danger.shaken_ticks as u32,
                    None => {}
                }
                foe.is_none() || gives_up
            }
            _ => false,
        };
        if is_done {
            self.life.walkers[index].aim = Aim::Idle;
        }
    }

    fn work(
        &mut self,
        rules: &PublicRules,
        index: usize,
        job: usize,
        scene: &Scene,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (bounty, walker) = (&self.life.bounties[job], &self.life.walkers[index]);
        let (flag, cell, radius) = (bounty.at, self.grid.cell_at(bounty.at), rules.life.task(bounty.task).radius);
        let is_on_duty = matches!(bounty.task, Task::Defend | Task::Rescue) && walker.distance(flag) <= radius;
        if let Some(foe) = is_on_duty.then(|| self.foe_at_hand(index, scene, flag, radius)).flatten() {
            return self.engage(rules, index, foe, scene, on_event);
        }
        let goal = match (bounty.task, bounty.mark, bounty.rally) {
            (_, _, Some(rally)) if !rally.has_set_out => rally.cell,
            (Task::Kill, Mark::Walker(figure), _) if let Some(foe) = self.life.index_of(figure.id) => {
                return self.engage(rules, index, foe, scene, on_event);
            }
            (Task::Defend, ..) if is_on_duty => {
                if bounty.progress % rules.life.bounties.patrol_ticks as u32 == 0 {
                    // Half the radius, so that no way between two such points is likely to leave the post.
                    let leg = self.stroll(rules, walker, flag, radius / 2, dice);
                    self.life.walkers[index].aim = leg.map_or(Aim::Idle, Aim::Roam);
                }
                if let Aim::Roam(leg) = self.life.walkers[index].aim { leg } else { cell }
            }
            (Task::Defend, ..) => {
                self.life.walkers[index].aim = Aim::Idle;
                cell
            }
            _ => cell,
        };
        self.head_for(rules, index, goal);
    }
}
