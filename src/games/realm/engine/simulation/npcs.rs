//! A lord's guards, and the tax collector and caravan that carry its takings.

use super::bounty::BountyTarget;
use super::combat::TickIndex;
use super::event::SimulationEvent;
use super::walker::{Activity, WalkerIndex, WalkerKind};
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::{Income, WeeklyIncome};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::world::World;

impl World {
    /// The parts of a week's takings that must be carried: each village's tax, and then the exports.
    fn loads(&self, rules: &PublicRules, side: Side, weekly_income: &WeeklyIncome) -> (Vec<Resources>, Resources) {
        let (estate, lord) = (&self.simulation.outposts[side], self.lord(side));
        let ware = if weekly_income.is_in_kind { Resource::Goods } else { Resource::Gold };
        let villages = lord.economy.population.settlements.iter().skip(1).take(estate.villages.len());
        let taxes = villages
            .map(|village| Resources::of(ware, village.people * village.wealth * lord.economy.population.tax / 100));
        let mut exports = Resources::default();
        if estate.post.is_some() {
            (exports[Resource::Gold], exports[Resource::Goods]) =
                (weekly_income.exports, lord.economy.own_exports(rules));
        }
        (taxes.collect(), exports)
    }

    /// The gold of a week's takings that is not in hand when the week begins.
    pub(in crate::games::realm::engine) fn gold_to_carry(
        &self,
        rules: &PublicRules,
        side: Side,
        weekly_income: &WeeklyIncome,
    ) -> i64 {
        let (taxes, exports) = self.loads(rules, side, weekly_income);
        taxes.iter().map(|tax| tax[Resource::Gold]).sum::<i64>() + exports[Resource::Gold]
    }

    /// Leaves for the carriers what they must bring, and returns the rest.
    pub(in crate::games::realm::engine) fn set_aside(
        &mut self,
        rules: &PublicRules,
        side: Side,
        mut weekly_income: WeeklyIncome,
    ) -> WeeklyIncome {
        let ((taxes, exports), estate) = (self.loads(rules, side, &weekly_income), &mut self.simulation.outposts[side]);
        for (super::Village { coffer, .. }, tax) in estate.villages.iter_mut().zip(&taxes) {
            *coffer += tax;
            (weekly_income.tax, weekly_income.goods) =
                (weekly_income.tax - tax[Resource::Gold], weekly_income.goods - tax[Resource::Goods]);
        }
        estate.exports += &exports;
        WeeklyIncome {
            exports: weekly_income.exports - exports[Resource::Gold],
            goods: weekly_income.goods - exports[Resource::Goods],
            ..weekly_income
        }
    }

    pub(super) fn keep_watch(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        tick_index: &TickIndex,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (guard, folk) = (&self.simulation.walkers[index], &rules.simulation.npcs);
        let is_near_home = |&foe: &WalkerIndex| {
            self.simulation.walkers[foe].distance(self.map.grid.spot(guard.home)) <= folk.guard_radius
        };
        let foe = self
            .assailant(index)
            .or_else(|| self.foe_at_hand(index, tick_index, guard.at, guard.stats.sight).filter(is_near_home));
        let (home, side) = (guard.home, guard.lord.unwrap_or(Side::One));
        let aim = match (guard.activity, foe.filter(|_| !guard.is_indoors)) {
            (_, Some(foe)) => return self.engage(rules, index, foe, tick_index, on_event),
            (Activity::Rest(_), _) if self.head_for(rules, index, home) && self.lodge(rules, index) => Activity::Idle,
            (Activity::Roam(goal), _) if self.head_for(rules, index, goal) => Activity::Rest(home),
            (Activity::Idle, _) => {
                let villages =
                    self.simulation.outposts[side].villages.iter().map(|village| village.cell).collect::<Vec<_>>();
                Activity::Roam(dice.pick(&villages).copied().unwrap_or(home))
            }
            (aim, _) => aim,
        };
        self.simulation.walkers[index].activity = aim;
    }

    /// Whether an adventurer who holds a carrier's Rescue is beside a spot.
    fn has_escort_at(&self, rules: &PublicRules, index: WalkerIndex, at: Spot) -> bool {
        let mark = BountyTarget::Walker(self.simulation.walkers[index].label());
        let mut rescues =
            self.simulation.open_bounties().filter(|bounty| bounty.kind == BountyKind::Rescue && bounty.target == mark);
        rescues.any(|bounty| {
            self.takers_near(bounty, at, rules.simulation.bounty_kind(BountyKind::Rescue).radius).next().is_some()
        })
    }

    fn is_escorted(&self, rules: &PublicRules, index: WalkerIndex) -> bool {
        self.has_escort_at(rules, index, self.simulation.walkers[index].at)
    }

    /// It does not fear an enemy that its escort has stayed behind to fight.
    fn is_frightened(&self, rules: &PublicRules, index: WalkerIndex, tick_index: &TickIndex) -> bool {
        self.foe_in_sight(index, tick_index).is_some_and(|foe| {
            !self.is_escorted(rules, index) && !self.has_escort_at(rules, index, self.simulation.walkers[foe].at)
        })
    }

    /// A collector fetches the fullest coffer to the castle, and a caravan takes the exports to the post.
    pub(super) fn carry(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        tick_index: &TickIndex,
        on_event: OnEvent<'_>,
    ) {
        let (carrier, now) = (&self.simulation.walkers[index], self.simulation.tick);
        let Some(side) = carrier.lord else { return };
        let (home, is_caravan, aim) = (carrier.home, carrier.kind == WalkerKind::Caravan, carrier.activity);
        let is_frightened = !carrier.is_indoors && self.is_frightened(rules, index, tick_index);
        let aim = match aim {
            Activity::Outward(_) | Activity::Stay(_) | Activity::Homeward if is_frightened => Activity::Rest(home),
            // It takes up its way again as soon as it has an escort.
            Activity::Rest(_) if !carrier.is_indoors && self.is_escorted(rules, index) => {
                self.errand_of(rules, index, side).unwrap_or(Activity::Homeward)
            }
            Activity::Rest(_) | Activity::Homeward if self.head_for(rules, index, home) => {
                let carrier = &mut self.simulation.walkers[index];
                (carrier.is_indoors, carrier.next_deed) = (true, now + rules.simulation.npcs.stay_ticks as u32);
                if !is_caravan {
                    self.deliver(index, side, Income::Tax, on_event);
                }
                Activity::Idle
            }
            Activity::Idle if self.lodge(rules, index) && now >= self.simulation.walkers[index].next_deed => {
                let is_clear = !self.is_frightened(rules, index, tick_index);
                is_clear.then(|| self.errand_of(rules, index, side)).flatten().unwrap_or(Activity::Idle)
            }
            Activity::Outward(goal) if self.head_for(rules, index, goal) => {
                if is_caravan {
                    self.deliver(index, side, Income::Exports, on_event);
                }
                for super::Village { coffer, .. } in self.simulation.outposts[side]
                    .villages
                    .iter_mut()
                    .filter(|village| village.cell == goal && !is_caravan)
                {
                    self.simulation.walkers[index].load += &std::mem::take(coffer);
                }
                Activity::Stay(now + rules.simulation.npcs.stay_ticks as u32)
            }
            Activity::Stay(until) if now >= until && !self.waits_for_calm(rules, index, until, tick_index) => {
                Activity::Homeward
            }
            aim => aim,
        };
        self.simulation.walkers[index].activity = aim;
    }

    /// An escorted caravan stays up to a day longer for its post to be clear, so that its escort can be paid.
    fn waits_for_calm(&self, rules: &PublicRules, index: WalkerIndex, since: u32, tick_index: &TickIndex) -> bool {
        let carrier = &self.simulation.walkers[index];
        carrier.kind == WalkerKind::Caravan
            && i64::from(self.simulation.tick - since) < rules.simulation.bounties.day_ticks
            && self.is_escorted(rules, index)
            && self.foe_near(index, tick_index, carrier.at, rules.simulation.bounties.clear_radius).is_some()
    }

    /// The way out that a carrier has to make, if any. A caravan at home loads up for it.
    fn errand_of(&mut self, rules: &PublicRules, index: WalkerIndex, side: Side) -> Option<Activity> {
        let (carrier, estate) = (&mut self.simulation.walkers[index], &mut self.simulation.outposts[side]);
        if carrier.kind == WalkerKind::Caravan {
            if carrier.cell == carrier.home {
                carrier.load += &std::mem::take(&mut estate.exports);
            }
            return estate.post.filter(|_| carrier.load != Resources::default()).map(Activity::Outward);
        }
        let full = estate
            .villages
            .iter()
            .filter(|village| village.coffer != Resources::default() && carrier.load == Resources::default());
        full.max_by_key(|village| rules.worth_of(&village.coffer)).map(|village| Activity::Outward(village.cell))
    }

    fn deliver(&mut self, index: WalkerIndex, side: Side, income: Income, on_event: OnEvent<'_>) {
        let (by, load) =
            (self.simulation.walkers[index].label(), std::mem::take(&mut self.simulation.walkers[index].load));
        if load != Resources::default() {
            self.economies[side].receive(&load, income);
            on_event(Event::Simulation {
                side,
                event: SimulationEvent::Delivered { by, gold: load[Resource::Gold], goods: load[Resource::Goods] },
            });
        }
    }
}
