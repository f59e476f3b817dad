//! What one lord may know: all of its own, the map that it has explored, and the heroes in its sight.

use super::army::Army;
use super::fight::Forecast;
use super::hero::{Figures, Hero};
use super::income::Takings;
use super::lord::{Lord, UNEXPLORED};
use super::map::Grid;
use super::path::Chart;
use super::rules::{GearId, Laws, Service, Wares};
use super::site::Site;
use super::upkeep::Bill;
use super::world::World;
use super::{Command, Phase, Refusal};
use crate::battle::{self, UnitId};
use crate::game::{Game, Side};

/// It has no way to the dice, the unexplored map or the other lord's affairs.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) world: &'a World,
    side: Side,
}

/// What a thieves' guild tells of the other lord.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Intelligence {
    pub(crate) gold: i64,
    pub(crate) army_worth: i64,
    pub(crate) worth: i64,
    pub(crate) heroes: usize,
    pub(crate) mines: usize,
    pub(crate) buildings: usize,
}

impl<'a> View<'a> {
    pub(super) fn new(world: &'a World, side: Side) -> Self {
        Self { world, side }
    }

    pub(crate) fn side(self) -> Side {
        self.side
    }

    pub(crate) fn laws(self) -> &'a Laws {
        self.world.laws()
    }

    pub(crate) fn grid(self) -> Grid {
        self.world.grid
    }

    /// A battle that this lord has no part in is just the other's day.
    pub(crate) fn phase(self) -> Phase {
        if self.world.phase == Phase::Battle && self.fight().is_none() { Phase::Map } else { self.world.phase }
    }

    pub(crate) fn day(self) -> u32 {
        self.world.day
    }

    pub(crate) fn lord(self) -> &'a Lord {
        &self.world.lords[self.side]
    }

    pub(crate) fn castle(self) -> &'a Site {
        self.world.castle(self.side)
    }

    pub(crate) fn home_army(self) -> &'a Army {
        self.world.home_army(self.side)
    }

    /// An explored site shows its present owner and guard.
    #[inline]
    pub(crate) fn site(self, cell: usize) -> Option<&'a Site> {
        self.world.site(cell).filter(|_| self.lord().known[cell] != UNEXPLORED)
    }

    pub(crate) fn sites(self) -> impl Iterator<Item = &'a Site> + Clone {
        self.world.sites().filter(move |site| self.lord().known[site.cell] != UNEXPLORED)
    }

    /// The other lord's heroes in sight, each with its figures.
    pub(crate) fn rivals(self) -> impl Iterator<Item = (&'a Hero, Figures)> {
        let other = &self.world.lords[self.side.other()];
        self.world.rivals_in_sight(self.side).map(move |hero| (hero, other.figures(self.laws(), hero)))
    }

    pub(crate) fn intelligence(self) -> Option<Intelligence> {
        let (side, world) = (self.side.other(), self.world);
        self.lord().offers(self.laws(), Service::Guild).then(|| Intelligence {
            gold: world.lords[side].gold(),
            army_worth: world.army_worth(side),
            worth: world.worth(side),
            heroes: world.lords[side].heroes.len(),
            mines: world.sites().filter(|site| site.owner == Some(side) && site.kind.is_some()).count(),
            buildings: world.lords[side].projects.len(),
        })
    }

    /// The battle under way, whose player 1 is the attacker.
    pub(crate) fn fight(self) -> Option<battle::View<'a>> {
        let fight = self.world.fight.as_ref().filter(|_| self.world.phase == Phase::Battle)?;
        let own = Side::BOTH.into_iter().find(|&side| fight.lords()[side] == Some(self.side))?;
        Some(fight.battle.view(own))
    }

    pub(crate) fn chart(self, hero: &Hero) -> Chart<'a> {
        Chart::new(self.world, self.side, hero)
    }

    /// How an attack by the lord's hero of this index might go against what can be seen on a cell.
    pub(crate) fn forecast(self, hero: usize, cell: usize, seed: u64) -> Option<Forecast> {
        let is_seen = self.world.rivals_in_sight(self.side).any(|rival| rival.cell == cell);
        (self.lord().known[cell] != UNEXPLORED).then(|| self.world.forecast(self.side, hero, cell, is_seen, seed))
    }

    /// The next week's bill, for the armies as they are.
    pub(crate) fn bill(self) -> Bill {
        self.world.bill(self.side)
    }

    /// What the next week's start will bring, as things are.
    pub(crate) fn takings(self) -> Takings {
        self.world.takings(self.side)
    }

    /// From the castle, and from mines.
    pub(crate) fn daily_income(self) -> [Wares; 2] {
        self.world.daily_income(self.side)
    }

    pub(crate) fn army_worth(self) -> i64 {
        self.world.army_worth(self.side)
    }

    pub(crate) fn worth(self) -> i64 {
        self.world.worth(self.side)
    }

    pub(crate) fn hunting_yield(self, hero: &Hero) -> i64 {
        self.world.hunting_yield(self.side, hero)
    }

    pub(crate) fn forging_cost(self, gear: GearId, unit: UnitId) -> Wares {
        self.world.forging_cost(self.side, gear, unit)
    }

    /// What the game would answer to a command.
    pub(crate) fn check(self, command: Command) -> Result<(), Refusal> {
        super::state::require!(self.world.to_move().is_none_or(|side| side == self.side), "it is not your turn");
        self.world.check(self.side, command).map(drop)
    }

    pub(crate) fn accepts(self, command: Command) -> bool {
        self.check(command).is_ok()
    }
}
