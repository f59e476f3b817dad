//! One hero in its place, as the checks of its commands see it.

use super::hero::Hero;
use super::roster::Roster;
use super::stats::HeroStats;
use crate::core::game::Side;
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::map::{Spot, Surroundings};
use crate::games::realm::engine::objects::SiteId;
use crate::games::realm::engine::rules::{Bonus, Ground, PublicRules};

/// Reads a hero, what is around it, and what its lord can pay. The hero may be an imagined one.
#[derive(Clone, Copy)]
pub(crate) struct HeroContext<'a> {
    pub(crate) surroundings: Surroundings<'a>,
    pub(crate) economy: &'a Economy,
    pub(crate) day: u32,
    pub(crate) side: Side,
    pub(crate) hero: &'a Hero,
}

impl<'a> HeroContext<'a> {
    pub(crate) fn rules(self) -> &'a PublicRules {
        self.surroundings.rules
    }

    pub(crate) fn roster(self) -> &'a Roster {
        &self.surroundings.heroes[self.side]
    }

    pub(crate) fn stats(self) -> HeroStats {
        self.roster().stats(self.rules(), self.hero)
    }

    pub(crate) fn spot(self) -> Spot {
        self.surroundings.map.grid.spot(self.hero.cell)
    }

    /// The site that the hero stands on.
    pub(crate) fn site_id(self) -> Option<SiteId> {
        self.surroundings.objects.id_at(self.hero.cell)
    }

    pub(crate) fn ground(self) -> &'a Ground {
        self.surroundings.objects.ground(self.rules(), self.hero.cell)
    }

    /// The food that the rest of the hero's day would bring.
    pub(crate) fn hunting_yield(self) -> i64 {
        let terrain = self.surroundings.map.terrain(self.hero.cell);
        let food_in_a_day = terrain.map_or(0, |terrain| self.rules().terrains[terrain].hunting_food);
        let percent = 100 + self.stats().bonuses[Bonus::HuntingPercent];
        food_in_a_day * percent * self.hero.hours_left() / (100 * HOURS_IN_A_DAY)
    }
}
