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
pub(in crate::games::realm::engine) struct HeroContext<'a> {
    pub(in crate::games::realm::engine) surroundings: Surroundings<'a>,
    pub(in crate::games::realm::engine) economy: &'a Economy,
    pub(in crate::games::realm::engine) day: u32,
    pub(in crate::games::realm::engine) side: Side,
    pub(in crate::games::realm::engine) hero: &'a Hero,
}

impl<'a> HeroContext<'a> {
    pub(in crate::games::realm::engine) fn rules(self) -> &'a PublicRules {
        self.surroundings.rules
    }

    pub(in crate::games::realm::engine) fn roster(self) -> &'a Roster {
        &self.surroundings.heroes[self.side]
    }

    pub(in crate::games::realm::engine) fn stats(self) -> HeroStats {
        self.roster().stats(self.rules(), self.hero)
    }

    pub(in crate::games::realm::engine) fn spot(self) -> Spot {
        self.surroundings.map.grid.spot(self.hero.cell)
    }

    /// The site that the hero stands on.
    pub(in crate::games::realm::engine) fn site_id(self) -> Option<SiteId> {
        self.surroundings.objects.id_at(self.hero.cell)
    }

    pub(in crate::games::realm::engine) fn ground(self) -> &'a Ground {
        self.surroundings.objects.ground(self.rules(), self.hero.cell)
    }

    /// The food that the rest of the hero's day would bring.
    pub(in crate::games::realm::engine) fn hunting_yield(self) -> i64 {
        let terrain = self.surroundings.map.terrain(self.hero.cell);
        let game = terrain.map_or(0, |terrain| self.rules().terrains[terrain].hunting_food);
        let percent = 100 + self.stats().bonuses[Bonus::HuntingPercent];
        game * percent * self.hero.hours_left() / (100 * HOURS_IN_A_DAY)
    }
}
