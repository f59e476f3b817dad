//! All of a realm game but its dice: the rooms, and whose turn it is.

mod check;
mod contexts;
mod day;
mod dispatch;

use std::sync::Arc;

use super::economy::{Economy, WeeklyIncome};
use super::fights::Fight;
use super::heroes::Roster;
use super::map::{CellId, MapState};
use super::objects::Objects;
use super::rules::PublicRules;
use super::simulation::{Building, Simulation, Walker};
use super::{Career, Phase, RealmRules};
use crate::core::game::{Outcome, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct World {
    pub(super) rules: Arc<RealmRules>,
    pub(crate) phase: Phase,
    /// From 1; 0 in the set-up.
    pub(crate) day: u32,
    /// Whose day it is. In a battle the other lord may be the one to move.
    pub(crate) turn: Side,
    /// How many commands each lord has given on the map today.
    pub(super) commands_today: [i64; 2],
    pub(crate) outcome: Option<Outcome>,

    pub(crate) economies: [Economy; 2],
    pub(crate) heroes: [Roster; 2],
    pub(crate) map: MapState,
    pub(crate) objects: Objects,
    pub(crate) simulation: Simulation,
    /// The fight under way, or else the last one.
    pub(crate) fight: Option<Box<Fight>>,
}

impl World {
    pub(super) fn new(realm_rules: Arc<RealmRules>, seed: u64, careers: [Career; 2]) -> Self {
        let rules = &*realm_rules.public;
        let mut map = MapState::new(rules, realm_rules.map_for(seed));
        let objects = Objects::new(rules, &mut map, seed);
        let mut economies = careers.map(|career| Economy::new(rules, career.gold));
        let mut heroes = Side::BOTH.map(|side| Roster::new(side, careers[side].level));
        for side in Side::BOTH {
            objects.update_holding_benefits(rules, &mut economies[side], &mut heroes[side]);
        }
        let simulation = Simulation::new(rules, &mut map, &objects, seed);
        Self {
            rules: realm_rules,
            phase: Phase::Race,
            day: 0,
            turn: Side::One,
            commands_today: [0; 2],
            outcome: None,
            economies,
            heroes,
            map,
            objects,
            simulation,
            fight: None,
        }
    }

    pub(crate) fn rules(&self) -> &PublicRules {
        &self.rules.public
    }

    pub(crate) fn to_move(&self) -> Option<Side> {
        match self.phase {
            Phase::Race | Phase::Hero | Phase::Attributes | Phase::Map => Some(self.turn),
            Phase::Battle => self.fight_under_way()?.lord_to_move(),
            Phase::Over => None,
        }
    }

    pub(crate) fn fight_under_way(&self) -> Option<&Fight> {
        self.fight.as_deref().filter(|_| self.phase == Phase::Battle)
    }

    /// What decides the game at the day limit.
    pub(crate) fn worth(&self, side: Side) -> i64 {
        self.accounts(side).worth(self.simulation.pledged_gold(side))
    }

    /// What the start of next week would bring, as things stand.
    pub(crate) fn weekly_income(&self, side: Side) -> WeeklyIncome {
        let income = self.accounts(side).weekly_income();
        let carried = self.simulation.outposts[side].gold_to_carry(self.rules(), &self.economies[side], &income);
        WeeklyIncome { carried, ..income }
    }

    /// A lord's buildings on the surface.
    pub(crate) fn buildings(&self, side: Side) -> impl Iterator<Item = (CellId, Building)> {
        self.simulation.buildings(&self.objects, self.map.grid, side)
    }

    pub(crate) fn walkers_in_sight(&self, side: Side) -> impl Iterator<Item = &Walker> {
        self.sight_context(side).walkers_in_sight()
    }
}
