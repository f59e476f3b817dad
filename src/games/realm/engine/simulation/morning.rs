//! The start of a day: adventurers arrive, and the map's triggers grant bounties.

use super::{Bounty, SightContext, Simulation, SimulationEvent, Sponsor, WalkerKind};
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::Surroundings;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::{AdventurerClassId, PersonalityId};

pub(in crate::games::realm::engine) struct MorningContext<'a> {
    pub(in crate::games::realm::engine) rules: &'a PublicRules,
    pub(in crate::games::realm::engine) day: u32,
    pub(in crate::games::realm::engine) simulation: &'a mut Simulation,
    pub(in crate::games::realm::engine) economies: &'a [Economy; 2],
    pub(in crate::games::realm::engine) surroundings: Surroundings<'a>,
    pub(in crate::games::realm::engine) on_event: OnEvent<'a>,
}

impl MorningContext<'_> {
    pub(in crate::games::realm::engine) fn begin_day(&mut self) {
        for side in Side::BOTH {
            self.welcome_adventurers(side);
        }
        self.fire_triggers();
    }

    /// The more fame a lord's adventurers have, the higher the level of the newcomers.
    pub(in crate::games::realm::engine) fn welcome_adventurers(&mut self, side: Side) {
        let figures = &self.rules.simulation.adventurers;
        let coming = match i64::from(self.day) {
            1 => figures.room,
            day if day % figures.arrival_days == 0 => figures.newcomers,
            _ => 0,
        };
        let capacity = self.simulation.outposts[side].adventurer_capacity(self.rules, &self.economies[side]);
        let vacancies = capacity - self.simulation.adventurers_of(side).count() as i64;
        let fame: i64 = self.simulation.adventurers_of(side).map(|adventurer| adventurer.profile.fame).sum();
        let level = (1 + fame / figures.fame_per_level).min(figures.most_level);
        for _ in 0..coming.min(vacancies) {
            self.add_adventurer(side, level);
        }
    }

    fn add_adventurer(&mut self, side: Side, level: i64) {
        let number = self.simulation.adventurers_arrived[side];
        self.simulation.adventurers_arrived[side] += 1;
        let (class, personality) = nth_adventurer(self.rules, self.simulation.adventurer_seed, number);
        let grid = self.surroundings.map.grid;
        let castle = self.surroundings.objects.castle(side).cell;
        let adventurer = self.simulation.spawn(self.rules, grid, Some(side), WalkerKind::Adventurer(class), castle);
        adventurer.profile.personality = personality;
        adventurer.profile.level = level;
        adventurer.update_stats(self.rules);
        (self.on_event)(SimulationEvent::Arrived { who: adventurer.label() }.told_to(side));
    }

    /// A trigger whose target is not there is tried again the next day.
    fn fire_triggers(&mut self) {
        let map = self.surroundings.map;
        for (position, trigger) in map.layout.simulation.triggers.iter().enumerate() {
            for side in Side::BOTH {
                let is_due = !self.simulation.triggers_fired[position][side]
                    && self.day >= trigger.day
                    && trigger.player.is_none_or(|player| player == side)
                    && trigger.explored.is_none_or(|cell| map.fog[side].is_explored(cell));
                let sight = SightContext { surroundings: self.surroundings, simulation: self.simulation, side };
                if is_due && let Ok(bounty) = Bounty::draft(sight, trigger.request, Sponsor::Map) {
                    self.simulation.triggers_fired[position][side] = true;
                    self.simulation.post_bounty(self.rules, map.grid, bounty, self.on_event);
                }
            }
        }
    }
}

/// Both lords get the same adventurers in the same order. The classes come in turn, from a random first one.
fn nth_adventurer(rules: &PublicRules, seed: u64, number: u64) -> (AdventurerClassId, PersonalityId) {
    let mut classes = rules.simulation.classes.ids();
    let first_class = Dice::new(seed).roll(classes.len() as u32) as usize;
    let class = classes.nth((first_class + number as usize) % classes.len());

    let mut personalities = rules.simulation.personalities.ids();
    let rolled = Dice::new(derive_seed(seed, "adventurer", number)).roll(personalities.len() as u32);
    class.zip(personalities.nth(rolled as usize)).expect("a living map has classes and personalities")
}
