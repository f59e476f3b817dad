//! What each place that a greedy ruler knows of is worth to one of its heroes, in gold.

use super::needs::{LOSS_WEIGHT, Needs};
use super::trials::{Foe, Trials};
use super::valuation::Valuation;
use super::ways::exits;
use crate::core::game::Dice;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{Object, PublicRules, Revisit};

/// Above every other prize.
const VICTORY: i64 = 2_000_000;
/// A stronger hero that is this near could strike tomorrow.
const STRIKING_DISTANCE: u32 = 16;
const EXPLORING: i64 = 400;
/// For a way whose other end is unknown.
const FIRST_PASSAGE: i64 = 600;
/// For a site that none of the lord's heroes has been to: to the champion, and to a scout.
const FIRST_LOOK: [i64; 2] = [50, 250];
/// The share of its army that a hero would lose for a prize, and for the enemy's castle.
const MOST_LOSS_PERCENT: [i64; 2] = [25, 80];
/// The champion goes home for troops that add more than this to its army.
const FETCHED_PERCENT: i64 = 25;

#[derive(Clone, Copy)]
pub(super) struct Prize {
    pub(super) cell: CellId,
    pub(super) gold: i64,
    /// Whether it is a castle.
    pub(super) is_vital: bool,
    /// The worth of the armies that must be beaten for it, outside and inside.
    guard: i64,
    pub(super) keepers: i64,
}

impl Prize {
    fn foes(self) -> impl Iterator<Item = Foe> {
        let foes = [(false, self.guard), (true, self.keepers)].into_iter().filter(|foe| foe.1 > 0);
        foes.map(move |(is_inside, worth)| Foe { cell: self.cell, is_inside, worth })
    }

    /// What is left of it after the losses of its fights, or 0 if one is not won.
    fn less(self, needs: &Needs<'_>, losses: impl FnMut(Foe) -> Option<i64>) -> i64 {
        // A trial is one roll of the dice, so a narrow win is not trusted.
        let most = needs.army * MOST_LOSS_PERCENT[usize::from(self.gold >= VICTORY)] / 100;
        let losses = self.foes().map(losses).sum::<Option<i64>>();
        losses.filter(|&losses| losses <= most).map_or(0, |losses| (self.gold - LOSS_WEIGHT * losses).max(0))
    }
}

pub(super) struct Appraiser<'a> {
    pub(super) needs: &'a Needs<'a>,
    view: View<'a>,
    rules: &'a PublicRules,
    /// Whether the enemy's has been found.
    knows_castle: bool,
    /// The cells and armies of the other lord's heroes in sight.
    rivals: Vec<(CellId, i64)>,
    /// The cells that are worth digging.
    hoard: &'a [CellId],
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(needs: &'a Needs<'a>, hoard: &'a [CellId]) -> Self {
        let (view, rules) = (needs.view, needs.rules);
        let rivals = view.rivals().map(|(rival, _)| (rival.cell, rival.army.worth(rules))).collect();
        let knows_castle = view.sites().nth(1).is_some_and(|site| site.kind.is_none());
        Self { needs, view, rules, knows_castle, rivals, hoard }
    }

    pub(super) fn sees_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// Every cell that may hold a prize, on both levels.
    pub(super) fn places(&self) -> impl Iterator<Item = CellId> {
        let in_the_field = self.rivals.iter().map(|rival| rival.0).chain(self.hoard.iter().copied());
        self.view.sites().map(|site| site.cell).chain(in_the_field.filter(|&cell| self.view.site(cell).is_none()))
    }

    /// Foes that are plainly too strong leave none, and the rest are not yet judged.
    pub(super) fn prize(&self, cell: CellId) -> Option<Prize> {
        let (needs, side, site) = (self.needs, self.view.side(), self.view.site(cell));
        let rival = self.rivals.iter().find(|rival| rival.0 == cell).map(|rival| rival.1);
        let guard = rival.unwrap_or(0)
            + site.filter(|site| site.owner != Some(side)).map_or(0, |site| site.guard.worth(self.rules));
        let is_hostile =
            guard > 0 || rival.is_some() || site.is_some_and(|site| site.kind.is_none() && site.owner != Some(side));
        let is_sheltered = rival.is_some() && site.is_some_and(|site| site.is(self.rules, |object| object.shelters));
        let is_home = cell == self.view.castle().cell;
        let is_occupied = self.view.lord().heroes.index_on(cell).is_some_and(|index| is_home || index != needs.index);
        let is_shunned = rival.is_none() && site.is_some_and(|site| !needs.style.visits(self.rules, site));
        if guard > needs.army || (is_hostile && needs.hero.army.is_empty()) || is_sheltered || is_occupied || is_shunned
        {
            return None;
        }
        let (gold, keepers) = match site {
            Some(site) => self.worth_of(site),
            None => (if self.hoard.contains(&cell) { self.hoard_worth() } else { 0 }, 0),
        };
        // A fight also brings experience, and takes an army from the enemy.
        let gold = gold + (guard + keepers) / 5 + rival.map_or(0, |army| 2 * army + self.rules.general.hire_price);
        let is_vital = is_home || gold >= VICTORY;
        (gold > 0 && (is_vital || self.is_safe(cell))).then_some(Prize { cell, gold, is_vital, guard, keepers })
    }

    /// The most that [`Appraiser::judged`] could say, by the trials so far.
    pub(super) fn hoped(&self, prize: Prize, trials: &Trials) -> i64 {
        prize.less(self.needs, |foe| trials.least_losses(self.needs, foe))
    }

    pub(super) fn judged(&self, prize: Prize, trials: &mut Trials, dice: &mut Dice) -> i64 {
        prize.less(self.needs, |foe| trials.losses(self.needs, foe, dice))
    }

    /// Whether an empty cell is fit to go to.
    pub(super) fn is_clear(&self, cell: CellId) -> bool {
        self.is_safe(cell) && self.view.lord().heroes.index_on(cell).is_none() && self.is_vacant(cell)
    }

    /// Whether no other hero is known to stand there.
    pub(super) fn is_vacant(&self, cell: CellId) -> bool {
        self.view.lord().heroes.index_on(cell).is_none_or(|index| index == self.needs.index)
            && self.rivals.iter().all(|rival| rival.0 != cell)
    }

    fn is_safe(&self, cell: CellId) -> bool {
        let at = self.view.grid().spot(cell);
        !self.rivals.iter().any(|&(rival, army)| {
            let there = self.view.grid().spot(rival);
            army > self.needs.army && there.level == at.level && there.distance(at) <= STRIKING_DISTANCE
        })
    }

    /// A look at the unexplored beside a cell. When it is time to attack, that is best done far from home.
    pub(super) fn exploring(&self, cell: CellId) -> i64 {
        let grid = self.view.grid();
        let (at, home) = (grid.spot(cell), grid.spot(self.view.castle().cell));
        let from_home = i64::from(at.x.abs_diff(home.x)) + i64::from(at.y.abs_diff(home.y));
        let towards_hoard = self.hoard.first().map_or(0, |&hole| {
            let hole = grid.spot(hole);
            i64::from(hole.level == at.level) * self.hoard_worth() / (2 + i64::from(hole.distance(at)))
        });
        EXPLORING
            + towards_hoard
            + if self.seeks_castle() && at.level == home.level { from_home * from_home } else { 0 }
    }

    pub(super) fn most_for_exploring(&self) -> i64 {
        let (grid, home) = (self.view.grid(), self.view.grid().spot(self.view.castle().cell));
        let far = |at: u16, edge: u16| if 2 * at < edge { edge - 1 } else { 0 };
        let corner = grid.cell_at(Spot { x: far(home.x, grid.width), y: far(home.y, grid.height), ..home });
        self.hoard.iter().take(1).map(|&hole| self.exploring(hole)).fold(self.exploring(corner), i64::max)
    }

    fn seeks_castle(&self) -> bool {
        self.needs.is_champion && self.view.day() >= self.needs.style.attack_day && !self.knows_castle
    }

    /// Of one of the holes.
    fn hoard_worth(&self) -> i64 {
        let buried = self.rules.artifacts.ids().find(|&id| self.rules.artifacts[id].builds.is_some());
        buried.map_or(0, |id| self.needs.artifact(id)) / self.hoard.len().max(1) as i64
    }

    /// With the worth of the keepers who must be beaten for it.
    fn worth_of(&self, site: &'a Site) -> (i64, i64) {
        let (needs, view) = (self.needs, self.view);
        let Some(object) = site.object(self.rules) else {
            let is_due = view.day() >= needs.style.attack_day;
            return (
                if site.owner == Some(view.side()) { self.homecoming(site) } else { VICTORY * i64::from(is_due) },
                0,
            );
        };
        let is_new = view.last_visit(site).is_none();
        let is_used = !site.is_fresh(self.rules, view.side(), needs.hero, view.day());
        if !object.can_be_visited() || (is_used && !object.is_claimed) {
            return (0, 0);
        }
        let keepers = Foe::keepers(needs, site).worth;
        let look = if is_new { self.first_look(site, object) } else { 0 };
        if keepers > needs.army {
            return (look, 0);
        }
        ((Valuation::new(needs, site).visit() + look).min(VICTORY / 2), keepers)
    }

    fn first_look(&self, site: &'a Site, object: &Object) -> i64 {
        match exits(self.view, site) {
            Some((exits, _)) => FIRST_PASSAGE * i64::from(exits.is_empty()),
            // A scout does not use up out of curiosity what the champion could use.
            None if matches!(object.revisit, Revisit::Vanishes | Revisit::Once) && !self.needs.is_champion => {
                FIRST_LOOK[0] * i64::from(!object.is_shown)
            }
            None => FIRST_LOOK[usize::from(!self.needs.is_champion)],
        }
    }

    /// The champion goes home for enough fresh troops, or to meet an army that threatens the castle. Any hero
    /// goes with what can be built there.
    fn homecoming(&self, castle: &Site) -> i64 {
        let (grid, garrison) = (self.view.grid(), castle.guard.worth(self.rules));
        let is_threat = |&(cell, army): &(CellId, i64)| {
            let [there, home] = [cell, castle.cell].map(|cell| grid.spot(cell));
            army > garrison && there.level == home.level && there.distance(home) <= 2 * STRIKING_DISTANCE
        };
        let spare = garrison - (garrison + self.needs.army) * self.needs.style.garrison_percent / 100;
        let finds = self.needs.hero.pack.iter().filter(|&&id| self.rules.artifacts[id].builds.is_some());
        match self.needs.is_champion {
            true if self.rivals.iter().any(is_threat) => VICTORY / 4,
            true if 100 * spare > FETCHED_PERCENT * self.needs.army => spare,
            _ => 0,
        }
        .max(finds.map(|&id| self.needs.artifact(id)).sum())
    }
}
