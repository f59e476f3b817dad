//! What each place that a greedy ruler knows of is worth to one of its heroes, in gold.

use super::greedy::champion;
use super::style::Style;
use crate::game::Dice;
use crate::realm::View;
use crate::realm::hero::Hero;
use crate::realm::map::Spot;
use crate::realm::rules::{Laws, Revisit};
use crate::realm::site::Site;

/// Above every other prize.
const VICTORY: i64 = 2_000_000;
/// A stronger hero that is this near could strike tomorrow.
const STRIKING_DISTANCE: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Prize {
    pub(super) cell: usize,
    pub(super) gold: i64,
    /// The worth of the army that must be beaten for it.
    guard: i64,
}

impl Prize {
    pub(super) fn free(cell: usize, gold: i64) -> Self {
        Self { cell, gold, guard: 0 }
    }
}

pub(super) struct Appraiser<'a> {
    view: View<'a>,
    laws: &'a Laws,
    style: &'a Style,
    index: usize,
    hero: &'a Hero,
    is_champion: bool,
    /// Whether the enemy's has been found.
    knows_castle: bool,
    army: i64,
    /// The cells and armies of the other lord's heroes in sight.
    rivals: Vec<(usize, i64)>,
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(view: View<'a>, style: &'a Style, index: usize) -> Self {
        let (laws, hero) = (view.laws(), &view.lord().heroes[index]);
        let rivals = view.rivals().map(|(rival, _)| (rival.cell, rival.army.worth(laws))).collect();
        let is_champion = champion(view.lord()) == Some(index);
        let knows_castle = view.sites().nth(1).is_some_and(|site| site.kind.is_none());
        Self { view, laws, style, index, hero, is_champion, knows_castle, army: hero.army.worth(laws), rivals }
    }

    pub(super) fn sees_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// On both levels. Guards that are plainly too strong are left out, and the rest are not yet judged.
    pub(super) fn prizes(&self) -> Vec<Prize> {
        let in_the_field = self.rivals.iter().filter(|(cell, _)| self.view.site(*cell).is_none());
        let sites = self.view.sites().map(|site| site.cell);
        sites.chain(in_the_field.map(|rival| rival.0)).filter_map(|cell| self.prize(cell)).collect()
    }

    pub(super) fn prize(&self, cell: usize) -> Option<Prize> {
        let (side, site) = (self.view.side(), self.view.site(cell));
        let rival = self.rivals.iter().find(|rival| rival.0 == cell).map(|rival| rival.1);
        let guard = rival.unwrap_or(0)
            + site.filter(|site| site.owner != Some(side)).map_or(0, |site| site.guard.worth(self.laws));
        let is_hostile =
            guard > 0 || rival.is_some() || site.is_some_and(|site| site.kind.is_none() && site.owner != Some(side));
        // A fight also brings experience, and takes an army from the enemy.
        let gold = site.map_or(0, |site| self.worth_of(site))
            + guard / 5
            + rival.map_or(0, |army| 2 * army + self.laws.frame.hire_price);
        let is_possible = guard <= self.army
            && !(is_hostile && self.hero.army.is_empty())
            && self.view.lord().hero_on(cell).is_none();
        let is_home = cell == self.view.castle().cell;
        (gold > 0 && is_possible && (is_home || gold >= VICTORY || self.is_safe(cell))).then_some(Prize {
            cell,
            gold,
            guard,
        })
    }

    /// Whether an empty cell is fit to go to.
    pub(super) fn is_clear(&self, cell: usize) -> bool {
        self.is_safe(cell)
            && self.view.lord().hero_on(cell).is_none()
            && self.rivals.iter().all(|rival| rival.0 != cell)
    }

    fn is_safe(&self, cell: usize) -> bool {
        let at = self.view.grid().spot(cell);
        !self.rivals.iter().any(|&(rival, army)| {
            let there = self.view.grid().spot(rival);
            army > self.army && there.level == at.level && there.distance(at) <= STRIKING_DISTANCE
        })
    }

    /// What a prize is worth after the losses that a trial of its fight shows, or 0 if that is not won.
    pub(super) fn judged(&self, prize: Prize, dice: &mut Dice) -> i64 {
        if prize.guard <= self.army / 6 {
            return prize.gold - prize.guard / 10;
        }
        let forecast = self.view.forecast(self.index, prize.cell, dice.seed()).filter(|forecast| forecast.is_won);
        // A trial is one roll of the dice, so a narrow win is not trusted.
        let most_losses = self.army * if prize.gold >= VICTORY { 4 } else { 2 } / 5;
        forecast
            .filter(|forecast| forecast.losses <= most_losses)
            .map_or(0, |forecast| (prize.gold - forecast.losses).max(0))
    }

    /// A look at the unexplored beside a cell. When it is time to attack, that is best done far from home.
    pub(super) fn exploring(&self, cell: usize) -> i64 {
        let grid = self.view.grid();
        let (at, home) = (grid.spot(cell), grid.spot(self.view.castle().cell));
        let from_home = i64::from(at.x.abs_diff(home.x)) + i64::from(at.y.abs_diff(home.y));
        400 + if self.seeks_castle() && at.level == home.level { from_home * from_home } else { 0 }
    }

    pub(super) fn most_for_exploring(&self) -> i64 {
        let (grid, home) = (self.view.grid(), self.view.grid().spot(self.view.castle().cell));
        let far = |at: u16, edge: u16| if 2 * at < edge { edge - 1 } else { 0 };
        self.exploring(grid.cell_at(Spot { x: far(home.x, grid.width), y: far(home.y, grid.height), ..home }))
    }

    fn seeks_castle(&self) -> bool {
        self.is_champion && self.view.day() >= self.style.attack_day && !self.knows_castle
    }

    fn worth_of(&self, site: &Site) -> i64 {
        let (side, day) = (self.view.side(), self.view.day());
        let Some(object) = site.kind.map(|kind| &self.laws.objects[kind]) else {
            return if site.owner == Some(side) {
                self.homecoming(site)
            } else {
                VICTORY * i64::from(day >= self.style.attack_day)
            };
        };
        let is_open = site.is_fresh(self.laws, side, self.hero, day)
            && site.owner != Some(side)
            && (object.is_mine || object.revisit != Revisit::Always);
        let script = self.view.script(site);
        if is_open && script.keepers_worth(self.laws) == 0 && script.offers.is_empty() {
            script.worth(self.laws).clamp(0, VICTORY / 2)
        } else {
            0
        }
    }

    /// The champion goes home for enough fresh troops, or to meet an army that threatens the castle.
    fn homecoming(&self, castle: &Site) -> i64 {
        let (grid, garrison) = (self.view.grid(), castle.guard.worth(self.laws));
        let is_threat = |&(cell, army): &(usize, i64)| {
            let [there, home] = [cell, castle.cell].map(|cell| grid.spot(cell));
            army > garrison && there.level == home.level && there.distance(home) <= 2 * STRIKING_DISTANCE
        };
        let spare = garrison - (garrison + self.army) * self.style.garrison_percent / 100;
        match self.is_champion {
            true if self.rivals.iter().any(is_threat) => VICTORY / 4,
            true if 2 * spare > self.army => spare / 2,
            _ => 0,
        }
    }
}
