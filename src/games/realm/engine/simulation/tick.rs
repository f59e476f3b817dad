//! The order of a tick: replacements arrive, each walker takes a turn, bounties are updated, and the dead are removed.

use super::adventurers::AdventurerTurn;
use super::bounty::BountyProgressContext;
use super::carriers::CarrierTurn;
use super::guards::GuardTurn;
use super::raiders::RaiderTurn;
use super::strongholds::StrongholdTurn;
use super::walker_context::WalkerContext;
use super::{Simulation, TickIndex, Walker, WalkerIndex, WalkerKind};
use crate::core::game::Dice;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::heroes::Roster;
use crate::games::realm::engine::ids::ListIndex;
use crate::games::realm::engine::map::{MapState, Surroundings};
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::PublicRules;

/// Runs ticks. It does none of their work itself, and lends each step only the state that the step needs.
pub(in crate::games::realm::engine) struct TickContext<'a> {
    pub(in crate::games::realm::engine) rules: &'a PublicRules,
    pub(in crate::games::realm::engine) simulation: &'a mut Simulation,
    pub(in crate::games::realm::engine) economies: &'a mut [Economy; 2],
    /// Walkers lift the fog.
    pub(in crate::games::realm::engine) map: &'a mut MapState,
    pub(in crate::games::realm::engine) objects: &'a Objects,
    pub(in crate::games::realm::engine) heroes: &'a [Roster; 2],
    pub(in crate::games::realm::engine) dice: &'a mut Dice,
    pub(in crate::games::realm::engine) on_event: OnEvent<'a>,
}

impl TickContext<'_> {
    pub(in crate::games::realm::engine) fn run_day(&mut self) {
        let mut tick_index = TickIndex::default();
        for _ in 0..self.rules.simulation.bounties.day_ticks {
            self.run_tick(&mut tick_index);
        }
    }

    /// `tick_index` is rebuilt here. The caller keeps it only so that its memory is reused.
    pub(in crate::games::realm::engine) fn run_tick(&mut self, tick_index: &mut TickIndex) {
        self.simulation.tick += 1;
        self.simulation.spawn_due_replacements(self.rules, self.map.grid);
        tick_index.rebuild(self.rules, self.simulation);

        // The order is reversed in every other tick, so that neither lord's walkers always strike first.
        let is_reversed = self.simulation.tick.is_multiple_of(2);
        let count = self.simulation.walkers.len();
        for turn in 0..count {
            let index = WalkerIndex::from_index(if is_reversed { count - 1 - turn } else { turn });
            if self.simulation.walkers[index].is_alive() {
                self.take_turn(index, tick_index);
            }
        }

        self.bounty_progress(tick_index).update_open_bounties();
        self.simulation.walkers.retain(Walker::is_alive);
    }

    fn take_turn(&mut self, index: WalkerIndex, tick_index: &TickIndex) {
        let objects = self.objects;
        let dice = &mut *self.dice;
        let context = WalkerContext {
            rules: self.rules,
            simulation: self.simulation,
            economies: self.economies,
            map: self.map,
            tick_index,
            index,
            on_event: self.on_event,
        };
        match context.walker().kind {
            WalkerKind::Adventurer(class) => AdventurerTurn { context, class, dice }.play(),
            WalkerKind::Guard => GuardTurn { context, dice }.play(),
            WalkerKind::Collector | WalkerKind::Caravan => CarrierTurn { context }.play(),
            WalkerKind::Raider(kind) => RaiderTurn { context, kind, objects }.play(),
            WalkerKind::Stronghold(kind) => StrongholdTurn { context, kind, objects, dice }.play(),
        }
    }

    fn bounty_progress<'a>(&'a mut self, tick_index: &'a TickIndex) -> BountyProgressContext<'a> {
        BountyProgressContext {
            rules: self.rules,
            simulation: self.simulation,
            economies: self.economies,
            surroundings: Surroundings { rules: self.rules, map: self.map, objects: self.objects, heroes: self.heroes },
            tick_index,
            on_event: self.on_event,
        }
    }
}
