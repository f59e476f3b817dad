//! Who is whose enemy, and blows by the battle's strike rule: force less armor, or backlash.

use super::news::News;
use super::walker::{Breed, Walker};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::ledger::Income;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::{PublicRules, Ware, Wares};
use crate::games::realm::engine::world::World;

/// A blow is answered for so many ticks.
const GRUDGE_TICKS: u32 = 2;

/// Walkers by their indices, sorted once a tick so that no adventurer has to look at every other.
#[derive(Default)]
pub(crate) struct Scene {
    /// Raiders and poachers.
    menaces: Vec<usize>,
    /// The lords' people who are out of doors.
    people: Vec<usize>,
    /// Each lord's who need healing or are under attack.
    pub(super) troubled: [Vec<usize>; 2],
}

impl Scene {
    pub(super) fn survey(&mut self, rules: &PublicRules, walkers: &[Walker], now: u32) {
        [&mut self.menaces, &mut self.people].into_iter().chain(&mut self.troubled).for_each(Vec::clear);
        for (index, walker) in walkers.iter().enumerate().filter(|(_, walker)| !walker.is_indoors) {
            if walker.is_menace() {
                self.menaces.push(index);
            }
            let Some(lord) = walker.lord else { continue };
            self.people.push(index);
            if 100 * walker.health < rules.life.habits.help_percent * walker.body.health || walker.is_under_attack(now)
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
        self.mind.is_poaching || matches!(self.breed, Breed::Raider(_))
    }

    /// The two lords' people are at peace, but for a poacher.
    pub(super) fn is_at_war_with(&self, other: &Walker) -> bool {
        self.lord != other.lord && [self, other].iter().any(|one| one.lord.is_none() || one.mind.is_poaching)
    }
}

impl World {
    /// The nearest enemy of a walker within some distance of a spot. Strongholds are not sought out, and a
    /// poacher seeks only its quarry.
    pub(in crate::games::realm::engine) fn foe_near(
        &self,
        index: usize,
        scene: &Scene,
        at: Spot,
        radius: i64,
    ) -> Option<usize> {
        let (walkers, lord) = (&self.life.walkers, self.life.walkers[index].lord);
        let others = if lord.is_some() { &scene.menaces } else { &scene.people };
        let near = others.iter().map(|&other| (walkers[other].distance(at), other)).filter(|near| near.0 <= radius);
        near.filter(|&(_, other)| walkers[other].lord != lord && walkers[other].is_exposed()).min().map(|near| near.1)
    }

    pub(super) fn foe_in_sight(&self, index: usize, scene: &Scene) -> Option<usize> {
        self.foe_near(index, scene, self.life.walkers[index].at, self.life.walkers[index].body.sight)
    }

    /// That enemy, unless something lies between them. The way round would lead out of sight, and so back again.
    pub(super) fn foe_at_hand(&self, index: usize, scene: &Scene, at: Spot, radius: i64) -> Option<usize> {
        let walker = &self.life.walkers[index];
        self.foe_near(index, scene, at, radius).filter(|&foe| {
            let there = self.life.walkers[foe].at;
            walker.distance(there) <= walker.body.range || self.life.ways.is_straight(self.grid, walker.at, there)
        })
    }

    /// Who has just struck a walker, unless that was a stronghold.
    pub(super) fn assailant(&self, index: usize) -> Option<usize> {
        let walker = &self.life.walkers[index];
        let assailant = self.life.index_of(walker.struck.filter(|_| walker.is_under_attack(self.life.tick))?.0)?;
        let other = &self.life.walkers[assailant];
        (other.is_exposed() && !other.is_stronghold() && other.is_at_war_with(walker)).then_some(assailant)
    }

    /// Strikes if it can, and otherwise closes in.
    pub(super) fn engage(
        &mut self,
        rules: &PublicRules,
        index: usize,
        foe: usize,
        scene: &Scene,
        on_event: OnEvent<'_>,
    ) {
        let (walker, target) = (&self.life.walkers[index], &self.life.walkers[foe]);
        if walker.distance(target.at) > walker.body.range {
            self.head_for(rules, index, target.cell);
        } else if target.is_exposed() {
            self.life.walkers[index].is_indoors = false;
            let foe = self.screen_of(rules, foe, scene).unwrap_or(foe);
            self.strike(rules, index, foe, on_event);
        }
    }

    /// A friend beside a walker who is fitter than it and takes the blow.
    fn screen_of(&mut self, rules: &PublicRules, index: usize, scene: &Scene) -> Option<usize> {
        let (walkers, screens) = (
            &self.life.walkers,
            |walker: &Walker| matches!(walker.breed, Breed::Adventurer(calling) if rules.life.callings[calling].screens),
        );
        let ward = Some(&walkers[index]).filter(|ward| ward.lord.is_some() && !screens(ward))?;
        let steps_in = |other: &Walker| {
            other.distance(ward.at) <= 1 && other.lord == ward.lord && other.health > ward.health && screens(other)
        };
        let screen =
            scene.people.iter().copied().find(|&other| steps_in(&walkers[other]) && walkers[other].is_exposed())?;
        self.life.walkers[screen].mind.helped = Some(self.life.tick);
        Some(screen)
    }

    pub(crate) fn strike(&mut self, rules: &PublicRules, index: usize, target: usize, on_event: OnEvent<'_>) {
        let walkers = &mut self.life.walkers;
        walkers[target].struck = Some((walkers[index].id, self.life.tick));
        match walkers[index].body.attack - walkers[target].body.armor {
            dealt @ 1.. => {
                let warded = dealt.min(walkers[target].shield);
                walkers[target].shield -= warded;
                self.wound(rules, target, dealt - warded, index, on_event);
            }
            backlash => self.wound(rules, index, -backlash, target, on_event),
        }
    }

    fn wound(&mut self, rules: &PublicRules, index: usize, amount: i64, by: usize, on_event: OnEvent<'_>) {
        let (life, now, victim) = (&rules.life, self.life.tick, &mut self.life.walkers[index]);
        victim.health -= amount;
        if victim.is_alive() {
            return;
        }
        let (who, at, lord, home) = (victim.figure(), victim.at, victim.lord, victim.home);
        let (borne, purse) = (std::mem::take(&mut victim.load)[Ware::Gold], std::mem::take(&mut victim.gold));
        let (experience, returns_in) = match who.breed {
            Breed::Adventurer(_) => (0, None),
            Breed::Raider(lair) => (life.lairs[lair].figures.raider_experience, None),
            Breed::Stronghold(lair) => {
                (life.lairs[lair].figures.experience, Some(life.raids.rebuild_ticks).filter(|&ticks| ticks > 0))
            }
            _ => (0, Some(life.folk.replacement_ticks)),
        };
        self.life.strongholds.retain(|&id| id != who.id);
        self.life.awaited.extend(returns_in.map(|ticks| (now + ticks as u32, lord, who.breed, home)));
        let killer = &mut self.life.walkers[by];
        // A guard keeps nothing for itself.
        let percent =
            if killer.is_adventurer() { life.habits.spoils_percent } else { 100 * i64::from(killer.lord.is_some()) };
        let (gold, figure) = ((borne + purse) * percent / 100, killer.figure());
        killer.gold += borne + purse - gold;
        if let Some(side) = killer.lord {
            self.lords[side].receive(&Wares::of(Ware::Gold, gold), Income::Adventurers);
            on_event(Event::Life { side, news: News::Slew { who, at, by: figure, gold } });
            self.season(rules, by, experience, on_event);
        }
        if let Some(side) = lord {
            on_event(Event::Life { side, news: News::Fell { who, at, by: figure, gold: borne } });
        }
    }

    /// Gives an adventurer experience.
    pub(in crate::games::realm::engine) fn season(
        &mut self,
        rules: &PublicRules,
        index: usize,
        experience: i64,
        on_event: OnEvent<'_>,
    ) {
        let (habits, walker) = (&rules.life.habits, &mut self.life.walkers[index]);
        let Some(side) = walker.lord.filter(|_| walker.is_adventurer()) else { return };
        walker.mind.experience += experience;
        while walker.mind.level < habits.most_level
            && walker.mind.experience >= habits.level_experience * walker.mind.level
        {
            walker.mind.experience -= habits.level_experience * walker.mind.level;
            walker.mind.level += 1;
            walker.refit(rules);
            on_event(Event::Life { side, news: News::Rose { who: walker.figure(), level: walker.mind.level } });
        }
    }
}
