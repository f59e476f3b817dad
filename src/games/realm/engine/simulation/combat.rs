//! Who is whose enemy, and blows by the battle's strike rule: force less armor, or backlash.

use super::event::SimulationEvent;
use super::walker::{Walker, WalkerIndex, WalkerKind};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::Income;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::ids::IdVec;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::world::World;

/// A blow is answered for so many ticks.
const GRUDGE_TICKS: u32 = 2;

/// Walkers by their indices, sorted once a tick so that no adventurer has to look at every other.
#[derive(Default)]
pub(crate) struct TickIndex {
    /// Raiders and poachers.
    menaces: Vec<WalkerIndex>,
    /// The lords' people who are out of doors.
    people: Vec<WalkerIndex>,
    /// Each lord's who need healing or are under attack.
    pub(super) troubled: [Vec<WalkerIndex>; 2],
}

impl TickIndex {
    pub(super) fn survey(&mut self, rules: &PublicRules, walkers: &IdVec<WalkerIndex, Walker>, now: u32) {
        [&mut self.menaces, &mut self.people].into_iter().chain(&mut self.troubled).for_each(Vec::clear);
        for (index, walker) in walkers.entries().filter(|(_, walker)| !walker.is_indoors) {
            if walker.is_menace() {
                self.menaces.push(index);
            }
            let Some(lord) = walker.lord else { continue };
            self.people.push(index);
            if 100 * walker.health < rules.simulation.adventurers.help_percent * walker.stats.health
                || walker.is_under_attack(now)
            {
                self.troubled[lord].push(index);
            }
        }
    }
}

impl Walker {
    pub(super) fn is_under_attack(&self, now: u32) -> bool {
        self.struck.is_some_and(|(_, tick)| now <= tick + GRUDGE_TICKS)
    }

    pub(in crate::games::realm::engine) fn is_exposed(&self) -> bool {
        self.is_alive() && !self.is_indoors
    }

    fn is_menace(&self) -> bool {
        self.profile.hunts_carrier || matches!(self.kind, WalkerKind::Raider(_))
    }

    /// The two lords' people are at peace, but for a poacher.
    pub(super) fn is_at_war_with(&self, other: &Walker) -> bool {
        self.lord != other.lord && [self, other].iter().any(|one| one.lord.is_none() || one.profile.hunts_carrier)
    }
}

impl World {
    /// The nearest enemy of a walker within some distance of a spot. Strongholds are not sought out, and a
    /// poacher seeks only its quarry.
    pub(in crate::games::realm::engine) fn foe_near(
        &self,
        index: WalkerIndex,
        tick_index: &TickIndex,
        at: Spot,
        radius: i64,
    ) -> Option<WalkerIndex> {
        let (walkers, lord) = (&self.simulation.walkers, self.simulation.walkers[index].lord);
        let others = if lord.is_some() { &tick_index.menaces } else { &tick_index.people };
        let near = others.iter().map(|&other| (walkers[other].distance(at), other)).filter(|near| near.0 <= radius);
        near.filter(|&(_, other)| walkers[other].lord != lord && walkers[other].is_exposed()).min().map(|near| near.1)
    }

    pub(super) fn foe_in_sight(&self, index: WalkerIndex, tick_index: &TickIndex) -> Option<WalkerIndex> {
        self.foe_near(index, tick_index, self.simulation.walkers[index].at, self.simulation.walkers[index].stats.sight)
    }

    /// That enemy, unless something lies between them. The way round would lead out of sight, and so back again.
    pub(super) fn foe_at_hand(
        &self,
        index: WalkerIndex,
        tick_index: &TickIndex,
        at: Spot,
        radius: i64,
    ) -> Option<WalkerIndex> {
        let walker = &self.simulation.walkers[index];
        self.foe_near(index, tick_index, at, radius).filter(|&foe| {
            let there = self.simulation.walkers[foe].at;
            walker.distance(there) <= walker.stats.range
                || self.simulation.routes.is_straight(self.map.grid, walker.at, there)
        })
    }

    /// Who has just struck a walker, unless that was a stronghold.
    pub(super) fn assailant(&self, index: WalkerIndex) -> Option<WalkerIndex> {
        let walker = &self.simulation.walkers[index];
        let assailant =
            self.simulation.index_of(walker.struck.filter(|_| walker.is_under_attack(self.simulation.tick))?.0)?;
        let other = &self.simulation.walkers[assailant];
        (other.is_exposed() && !other.is_stronghold() && other.is_at_war_with(walker)).then_some(assailant)
    }

    /// Strikes if it can, and otherwise closes in.
    pub(super) fn engage(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        foe: WalkerIndex,
        tick_index: &TickIndex,
        on_event: OnEvent<'_>,
    ) {
        let (walker, target) = (&self.simulation.walkers[index], &self.simulation.walkers[foe]);
        if walker.distance(target.at) > walker.stats.range {
            self.head_for(rules, index, target.cell);
        } else if target.is_exposed() {
            self.simulation.walkers[index].is_indoors = false;
            let foe = self.screen_of(rules, foe, tick_index).unwrap_or(foe);
            self.strike(rules, index, foe, on_event);
        }
    }

    /// A friend beside a walker who is fitter than it and takes the blow.
    fn screen_of(&mut self, rules: &PublicRules, index: WalkerIndex, tick_index: &TickIndex) -> Option<WalkerIndex> {
        let (walkers, screens) = (
            &self.simulation.walkers,
            |walker: &Walker| matches!(walker.kind, WalkerKind::Adventurer(calling) if rules.simulation.classes[calling].screens),
        );
        let ward = Some(&walkers[index]).filter(|ward| ward.lord.is_some() && !screens(ward))?;
        let steps_in = |other: &Walker| {
            other.distance(ward.at) <= 1 && other.lord == ward.lord && other.health > ward.health && screens(other)
        };
        let screen = tick_index
            .people
            .iter()
            .copied()
            .find(|&other| steps_in(&walkers[other]) && walkers[other].is_exposed())?;
        self.simulation.walkers[screen].profile.helped = Some(self.simulation.tick);
        Some(screen)
    }

    pub(crate) fn strike(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        target: WalkerIndex,
        on_event: OnEvent<'_>,
    ) {
        let walkers = &mut self.simulation.walkers;
        walkers[target].struck = Some((walkers[index].id, self.simulation.tick));
        match walkers[index].stats.attack - walkers[target].stats.armor {
            dealt @ 1.. => {
                let warded = dealt.min(walkers[target].shield);
                walkers[target].shield -= warded;
                self.wound(rules, target, dealt - warded, index, on_event);
            }
            backlash => self.wound(rules, index, -backlash, target, on_event),
        }
    }

    fn wound(&mut self, rules: &PublicRules, index: WalkerIndex, amount: i64, by: WalkerIndex, on_event: OnEvent<'_>) {
        let (simulation, now, victim) = (&rules.simulation, self.simulation.tick, &mut self.simulation.walkers[index]);
        victim.health -= amount;
        if victim.is_alive() {
            return;
        }
        let (who, at, lord, home) = (victim.label(), victim.at, victim.lord, victim.home);
        let (borne, purse) = (std::mem::take(&mut victim.load)[Resource::Gold], std::mem::take(&mut victim.gold));
        let (experience, returns_in) = match who.kind {
            WalkerKind::Adventurer(_) => (0, None),
            WalkerKind::Raider(lair) => (simulation.strongholds[lair].figures.raider_experience, None),
            WalkerKind::Stronghold(lair) => (
                simulation.strongholds[lair].figures.experience,
                Some(simulation.raids.rebuild_ticks).filter(|&ticks| ticks > 0),
            ),
            _ => (0, Some(simulation.npcs.replacement_ticks)),
        };
        self.simulation.strongholds.retain(|&id| id != who.id);
        self.simulation.awaited.extend(returns_in.map(|ticks| (now + ticks as u32, lord, who.kind, home)));
        let killer = &mut self.simulation.walkers[by];
        // A guard keeps nothing for itself.
        let percent = if killer.is_adventurer() {
            simulation.adventurers.spoils_percent
        } else {
            100 * i64::from(killer.lord.is_some())
        };
        let (gold, figure) = ((borne + purse) * percent / 100, killer.label());
        killer.gold += borne + purse - gold;
        if let Some(side) = killer.lord {
            self.economies[side].receive(&Resources::of(Resource::Gold, gold), Income::Adventurers);
            on_event(Event::Simulation { side, event: SimulationEvent::Killed { who, at, by: figure, gold } });
            self.season(rules, by, experience, on_event);
        }
        if let Some(side) = lord {
            on_event(Event::Simulation { side, event: SimulationEvent::Died { who, at, by: figure, gold: borne } });
        }
    }

    /// Gives an adventurer experience.
    pub(in crate::games::realm::engine) fn season(
        &mut self,
        rules: &PublicRules,
        index: WalkerIndex,
        experience: i64,
        on_event: OnEvent<'_>,
    ) {
        let (habits, walker) = (&rules.simulation.adventurers, &mut self.simulation.walkers[index]);
        let Some(side) = walker.lord.filter(|_| walker.is_adventurer()) else { return };
        walker.profile.experience += experience;
        while walker.profile.level < habits.most_level
            && walker.profile.experience >= habits.level_experience * walker.profile.level
        {
            walker.profile.experience -= habits.level_experience * walker.profile.level;
            walker.profile.level += 1;
            walker.update_stats(rules);
            on_event(Event::Simulation {
                side,
                event: SimulationEvent::GainedLevel { who: walker.label(), level: walker.profile.level },
            });
        }
    }
}
