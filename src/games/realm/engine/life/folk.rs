//! A lord's guards, and the tax collector and caravan that carry its takings.

use super::combat::Scene;
use super::news::News;
use super::walker::{Aim, Breed};
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::bounty::Mark;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::income::Takings;
use crate::games::realm::engine::ledger::Income;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::life::Task;
use crate::games::realm::engine::rules::{PublicRules, Ware, Wares};
use crate::games::realm::engine::world::World;

impl World {
    /// The parts of a week's takings that must be carried: each village's tax, and then the exports.
    fn loads(&self, rules: &PublicRules, side: Side, takings: &Takings) -> (Vec<Wares>, Wares) {
        let (estate, lord) = (&self.life.estates[side], &self.lords[side]);
        let ware = if takings.is_in_kind { Ware::Goods } else { Ware::Gold };
        let villages = lord.populace.settlements.iter().skip(1).take(estate.villages.len());
        let taxes = villages.map(|village| Wares::of(ware, village.people * village.wealth * lord.populace.tax / 100));
        let mut exports = Wares::default();
        if estate.post.is_some() {
            (exports[Ware::Gold], exports[Ware::Goods]) = (takings.exports, lord.own_exports(rules));
        }
        (taxes.collect(), exports)
    }

    /// The gold of a week's takings that is not in hand when the week begins.
    pub(in crate::games::realm::engine) fn gold_to_carry(
        &self,
        rules: &PublicRules,
        side: Side,
        takings: &Takings,
    ) -> i64 {
        let (taxes, exports) = self.loads(rules, side, takings);
        taxes.iter().map(|tax| tax[Ware::Gold]).sum::<i64>() + exports[Ware::Gold]
    }

    /// Leaves for the carriers what they must bring, and returns the rest.
    pub(in crate::games::realm::engine) fn set_aside(
        &mut self,
        rules: &PublicRules,
        side: Side,
        mut takings: Takings,
    ) -> Takings {
        let ((taxes, exports), estate) = (self.loads(rules, side, &takings), &mut self.life.estates[side]);
        for ((_, coffer), tax) in estate.villages.iter_mut().zip(&taxes) {
            *coffer += tax;
            (takings.tax, takings.goods) = (takings.tax - tax[Ware::Gold], takings.goods - tax[Ware::Goods]);
        }
        estate.exports += &exports;
        Takings {
            exports: takings.exports - exports[Ware::Gold],
            goods: takings.goods - exports[Ware::Goods],
            ..takings
        }
    }

    pub(super) fn keep_watch(
        &mut self,
        rules: &PublicRules,
        index: usize,
        scene: &Scene,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (guard, folk) = (&self.life.walkers[index], &rules.life.folk);
        let is_near_home =
            |&foe: &usize| self.life.walkers[foe].distance(self.grid.spot(guard.home)) <= folk.guard_radius;
        let foe = self
            .assailant(index)
            .or_else(|| self.foe_at_hand(index, scene, guard.at, guard.body.sight).filter(is_near_home));
        let (home, side) = (guard.home, guard.lord.unwrap_or(Side::One));
        let aim = match (guard.aim, foe.filter(|_| !guard.is_indoors)) {
            (_, Some(foe)) => return self.engage(rules, index, foe, scene, on_event),
            (Aim::Rest(_), _) if self.head_for(rules, index, home) && self.lodge(rules, index) => Aim::Idle,
            (Aim::Roam(goal), _) if self.head_for(rules, index, goal) => Aim::Rest(home),
            (Aim::Idle, _) => {
                let villages = self.life.estates[side].villages.iter().map(|village| village.0).collect::<Vec<_>>();
                Aim::Roam(dice.pick(&villages).copied().unwrap_or(home))
            }
            (aim, _) => aim,
        };
        self.life.walkers[index].aim = aim;
    }

    /// Whether an adventurer who holds a carrier's Rescue is beside a spot.
    fn has_escort_at(&self, rules: &PublicRules, index: usize, at: Spot) -> bool {
        let mark = Mark::Walker(self.life.walkers[index].figure());
        let mut rescues = self.life.open_bounties().filter(|bounty| bounty.task == Task::Rescue && bounty.mark == mark);
        rescues.any(|bounty| self.takers_near(bounty, at, rules.life.task(Task::Rescue).radius).next().is_some())
    }

    fn is_escorted(&self, rules: &PublicRules, index: usize) -> bool {
        self.has_escort_at(rules, index, self.life.walkers[index].at)
    }

    /// It does not fear an enemy that its escort has stayed behind to fight.
    fn is_frightened(&self, rules: &PublicRules, index: usize, scene: &Scene) -> bool {
        self.foe_in_sight(index, scene).is_some_and(|foe| {
            !self.is_escorted(rules, index) && !self.has_escort_at(rules, index, self.life.walkers[foe].at)
        })
    }

    /// A collector fetches the fullest coffer to the castle, and a caravan takes the exports to the post.
    pub(super) fn carry(&mut self, rules: &PublicRules, index: usize, scene: &Scene, on_event: OnEvent<'_>) {
        let (carrier, now) = (&self.life.walkers[index], self.life.tick);
        let Some(side) = carrier.lord else { return };
        let (home, is_caravan, aim) = (carrier.home, carrier.breed == Breed::Caravan, carrier.aim);
        let is_frightened = !carrier.is_indoors && self.is_frightened(rules, index, scene);
        let aim = match aim {
            Aim::Outward(_) | Aim::Stay(_) | Aim::Homeward if is_frightened => Aim::Rest(home),
            // It takes up its way again as soon as it has an escort.
            Aim::Rest(_) if !carrier.is_indoors && self.is_escorted(rules, index) => {
                self.errand_of(rules, index, side).unwrap_or(Aim::Homeward)
            }
            Aim::Rest(_) | Aim::Homeward if self.head_for(rules, index, home) => {
                let carrier = &mut self.life.walkers[index];
                (carrier.is_indoors, carrier.next_deed) = (true, now + rules.life.folk.stay_ticks as u32);
                if !is_caravan {
                    self.deliver(index, side, Income::Tax, on_event);
                }
                Aim::Idle
            }
            Aim::Idle if self.lodge(rules, index) && now >= self.life.walkers[index].next_deed => {
                let is_clear = !self.is_frightened(rules, index, scene);
                is_clear.then(|| self.errand_of(rules, index, side)).flatten().unwrap_or(Aim::Idle)
            }
            Aim::Outward(goal) if self.head_for(rules, index, goal) => {
                if is_caravan {
                    self.deliver(index, side, Income::Exports, on_event);
                }
                for (_, coffer) in
                    self.life.estates[side].villages.iter_mut().filter(|village| village.0 == goal && !is_caravan)
                {
                    self.life.walkers[index].load += &std::mem::take(coffer);
                }
                Aim::Stay(now + rules.life.folk.stay_ticks as u32)
            }
            Aim::Stay(until) if now >= until && !self.waits_for_calm(rules, index, until, scene) => Aim::Homeward,
            aim => aim,
        };
        self.life.walkers[index].aim = aim;
    }

    /// An escorted caravan stays up to a day longer for its post to be clear, so that its escort can be paid.
    fn waits_for_calm(&self, rules: &PublicRules, index: usize, since: u32, scene: &Scene) -> bool {
        let carrier = &self.life.walkers[index];
        carrier.breed == Breed::Caravan
            && i64::from(self.life.tick - since) < rules.life.bounties.day_ticks
            && self.is_escorted(rules, index)
            && self.foe_near(index, scene, carrier.at, rules.life.bounties.clear_radius).is_some()
    }

    /// The way out that a carrier has to make, if any. A caravan at home loads up for it.
    fn errand_of(&mut self, rules: &PublicRules, index: usize, side: Side) -> Option<Aim> {
        let (carrier, estate) = (&mut self.life.walkers[index], &mut self.life.estates[side]);
        if carrier.breed == Breed::Caravan {
            if carrier.cell == carrier.home {
                carrier.load += &std::mem::take(&mut estate.exports);
            }
            return estate.post.filter(|_| carrier.load != Wares::default()).map(Aim::Outward);
        }
        let full =
            estate.villages.iter().filter(|village| village.1 != Wares::default() && carrier.load == Wares::default());
        full.max_by_key(|village| rules.worth_of(&village.1)).map(|village| Aim::Outward(village.0))
    }

    fn deliver(&mut self, index: usize, side: Side, income: Income, on_event: OnEvent<'_>) {
        let (by, load) = (self.life.walkers[index].figure(), std::mem::take(&mut self.life.walkers[index].load));
        if load != Wares::default() {
            self.lords[side].receive(&load, income);
            on_event(Event::Life {
                side,
                news: News::Delivered { by, gold: load[Ware::Gold], goods: load[Ware::Goods] },
            });
        }
    }
}
