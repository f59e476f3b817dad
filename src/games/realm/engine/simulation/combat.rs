//! Blows between walkers, and what follows a death.

use super::state::Respawn;
use super::walker::Hit;
use super::{Simulation, SimulationEvent, TickIndex, Walker, WalkerIndex, WalkerKind};
use crate::games::realm::engine::economy::{Economy, Income};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};

/// An adventurer screens only the friends within this many steps.
const SCREEN_RADIUS: i64 = 1;

pub(in crate::games::realm::engine) struct CombatContext<'a> {
    pub(in crate::games::realm::engine) rules: &'a PublicRules,
    pub(in crate::games::realm::engine) simulation: &'a mut Simulation,
    pub(in crate::games::realm::engine) economies: &'a mut [Economy; 2],
    pub(in crate::games::realm::engine) on_event: OnEvent<'a>,
}

impl CombatContext<'_> {
    /// Strikes the target, or else the friend who steps in to take the blow for it.
    pub(super) fn strike_or_hit_screen(&mut self, attacker: WalkerIndex, target: WalkerIndex, tick_index: &TickIndex) {
        let screen = self.screen_for(&self.simulation.walkers[target], tick_index);
        if let Some(screen) = screen {
            self.simulation.walkers[screen].profile.helped = Some(self.simulation.tick);
        }
        self.strike(attacker, screen.unwrap_or(target));
    }

    /// A friend beside the target who is of a class that screens, and has more health.
    fn screen_for(&self, target: &Walker, tick_index: &TickIndex) -> Option<WalkerIndex> {
        let classes = &self.rules.simulation.classes;
        let screens = |walker: &Walker| matches!(walker.kind, WalkerKind::Adventurer(class) if classes[class].screens);
        if target.lord.is_none() || screens(target) {
            return None;
        }
        tick_index.lords_walkers.iter().copied().find(|&index| {
            let friend = &self.simulation.walkers[index];
            friend.distance(target.at) <= SCREEN_RADIUS
                && friend.lord == target.lord
                && friend.health > target.health
                && screens(friend)
                && friend.is_exposed()
        })
    }

    /// As in a battle, the damage is attack less armor. If the armor is greater, the attacker takes the difference.
    pub(in crate::games::realm::engine) fn strike(&mut self, attacker: WalkerIndex, target: WalkerIndex) {
        let walkers = &mut self.simulation.walkers;
        walkers[target].last_hit = Some(Hit { by: walkers[attacker].id, tick: self.simulation.tick });
        let damage = walkers[attacker].stats.attack - walkers[target].stats.armor;
        if damage > 0 {
            let absorbed = damage.min(walkers[target].shield);
            walkers[target].shield -= absorbed;
            self.wound(target, damage - absorbed, attacker);
        } else {
            self.wound(attacker, -damage, target);
        }
    }

    fn wound(&mut self, victim: WalkerIndex, damage: i64, by: WalkerIndex) {
        self.simulation.walkers[victim].health -= damage;
        if !self.simulation.walkers[victim].is_alive() {
            self.schedule_replacement(victim);
            self.settle_death(victim, by);
        }
    }

    fn schedule_replacement(&mut self, victim: WalkerIndex) {
        let rules = &self.rules.simulation;
        let Walker { lord, kind, home, .. } = self.simulation.walkers[victim];
        let delay = match kind {
            WalkerKind::Guard | WalkerKind::Collector | WalkerKind::Caravan => rules.npcs.replacement_ticks,
            WalkerKind::Stronghold(_) if rules.raids.rebuild_ticks > 0 => rules.raids.rebuild_ticks,
            WalkerKind::Stronghold(_) | WalkerKind::Adventurer(_) | WalkerKind::Raider(_) => return,
        };
        self.simulation.respawns.push(Respawn { tick: self.simulation.tick + delay as u32, lord, kind, home });
    }

    /// The killer and its lord share the victim's gold. Any goods that it carried are lost.
    fn settle_death(&mut self, victim: WalkerIndex, killer: WalkerIndex) {
        let victim = &mut self.simulation.walkers[victim];
        let carried_gold = std::mem::take(&mut victim.load)[Resource::Gold];
        let spoils = carried_gold + std::mem::take(&mut victim.gold);
        let Walker { lord: victim_lord, at, .. } = *victim;
        let who = victim.label();
        self.simulation.strongholds.retain(|&id| id != who.id);

        let killer = &mut self.simulation.walkers[killer];
        let by = killer.label();
        if let Some(side) = killer.lord {
            let percent = if killer.is_adventurer() { self.rules.simulation.adventurers.spoils_percent } else { 100 };
            let lords_share = spoils * percent / 100;
            killer.gold += spoils - lords_share;
            self.economies[side].receive(&Resources::of(Resource::Gold, lords_share), Income::Adventurers);
            (self.on_event)(SimulationEvent::Killed { who, at, by, gold: lords_share }.told_to(side));
            killer.gain_experience(self.rules, experience_for_killing(self.rules, who.kind), self.on_event);
        } else {
            killer.gold += spoils;
        }
        if let Some(side) = victim_lord {
            (self.on_event)(SimulationEvent::Died { who, at, by, gold: carried_gold }.told_to(side));
        }
    }
}

fn experience_for_killing(rules: &PublicRules, victim: WalkerKind) -> i64 {
    match victim {
        WalkerKind::Raider(kind) => rules.simulation.strongholds[kind].figures.raider_experience,
        WalkerKind::Stronghold(kind) => rules.simulation.strongholds[kind].figures.experience,
        WalkerKind::Adventurer(_) | WalkerKind::Guard | WalkerKind::Collector | WalkerKind::Caravan => 0,
    }
}
