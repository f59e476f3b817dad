//! What going to each known place is worth to one hero, in gold.

use super::forecasts::{Defender, ForecastCache, expected_keepers_worth};
use super::itinerary_search::KnownExits;
use super::values::HeroValues;
use super::visit_value::VisitPricer;
use crate::core::game::Dice;
use crate::games::realm::bots::ruler::is_within;
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{Object, PublicRules, Revisit};

/// The worth of taking the enemy's castle, which is above every other.
const VICTORY_WORTH: i64 = 2_000_000;
const MOST_OBJECT_WORTH: i64 = VICTORY_WORTH / 2;
const DEFENDING_CASTLE_WORTH: i64 = VICTORY_WORTH / 4;
/// Beating an enemy hero is worth this many times its army.
const RIVAL_ARMY_FACTOR: i64 = 2;
/// A stronger hero that is this near could strike tomorrow.
const STRIKING_DISTANCE: u32 = 16;
/// A hero that is this near threatens the castle, if it is stronger than the garrison.
pub(crate) const THREAT_DISTANCE: u32 = 2 * STRIKING_DISTANCE;
/// Added to the distance by which the buried artifact's worth is divided when it draws a hero to explore.
const DIG_DISTANCE_OFFSET: i64 = 2;
/// For a gate or a teleporter whose other end is unknown.
const UNKNOWN_EXIT_WORTH: i64 = 600;
/// For a site that none of the lord's heroes has been to.
const LOW_CURIOSITY_WORTH: i64 = 50;
/// The share of its army that a hero would lose for the enemy's castle.
const MOST_LOSS_PERCENT_FOR_VICTORY: i64 = 80;

/// A cell that is worth going to.
#[derive(Clone, Copy)]
pub(super) struct HeroDestination {
    pub(super) cell: CellId,
    /// Before the losses of its fights.
    gold: i64,
    pub(super) is_castle: bool,
    /// The armies that must be beaten for it, outside and inside.
    guard_worth: i64,
    pub(super) keepers_worth: i64,
}

impl HeroDestination {
    /// What is left of its gold after its fights, or 0 if one is lost or too costly.
    fn after_losses(self, values: &HeroValues<'_>, mut losses_against: impl FnMut(Defender) -> Option<i64>) -> i64 {
        let mut losses = 0;
        for defender in [Defender::guard(self.cell, self.guard_worth), Defender::keepers(self.cell, self.keepers_worth)]
        {
            if defender.worth > 0 {
                let Some(lost) = losses_against(defender) else { return 0 };
                losses += lost;
            }
        }
        let most_percent = if self.gold >= VICTORY_WORTH {
            MOST_LOSS_PERCENT_FOR_VICTORY
        } else {
            values.temperament.most_loss_percent
        };
        if losses > values.army_worth * most_percent / 100 { 0 } else { (self.gold - values.losses(losses)).max(0) }
    }
}

/// What a cell holds for the hero, once any guard outside is beaten.
#[derive(Default)]
struct CellContents {
    gold: i64,
    keepers_worth: i64,
}

impl CellContents {
    fn without_keepers(gold: i64) -> Self {
        Self { gold, keepers_worth: 0 }
    }
}

/// A hero of the other lord that is in sight.
struct RivalHero {
    cell: CellId,
    army_worth: i64,
    strength: i64,
}

pub(super) struct DestinationAppraiser<'a> {
    pub(super) values: &'a HeroValues<'a>,
    view: View<'a>,
    rules: &'a PublicRules,
    knows_enemy_castle: bool,
    rivals: Vec<RivalHero>,
    cells_to_dig: &'a [CellId],
}

impl<'a> DestinationAppraiser<'a> {
    pub(super) fn new(values: &'a HeroValues<'a>, cells_to_dig: &'a [CellId]) -> Self {
        let HeroValues { view, rules, .. } = *values;
        let rivals = view.rivals().map(|(hero, stats)| RivalHero {
            cell: hero.cell,
            army_worth: hero.army.worth(rules),
            strength: values.advisor.rival_strength(view, hero, &stats),
        });
        let knows_enemy_castle = view.enemy_castle().is_some();
        Self { values, view, rules, knows_enemy_castle, rivals: rivals.collect(), cells_to_dig }
    }

    pub(super) fn sees_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// Every cell that may be a destination, on both levels.
    pub(super) fn cells_of_interest(&self) -> impl Iterator<Item = CellId> {
        let others = self.rivals.iter().map(|rival| rival.cell).chain(self.cells_to_dig.iter().copied());
        self.view.sites().map(|site| site.cell).chain(others.filter(|&cell| self.view.site(cell).is_none()))
    }

    /// `None` if there is nothing to gain, or the defenders are plainly too strong. No fight is forecast yet.
    pub(super) fn destination(&self, cell: CellId) -> Option<HeroDestination> {
        let site = self.view.site(cell);
        let rival = self.rivals.iter().find(|rival| rival.cell == cell);
        let guard_worth = self.beatable_guard_worth(site, rival)?;
        let is_home = cell == self.view.castle().cell;
        let own_hero = self.view.lord().heroes.index_on(cell);
        let is_occupied = own_hero.is_some_and(|index| is_home || index != self.values.hero_index);
        let is_ignored = rival.is_none() && site.is_some_and(|site| !self.values.settings.visits(self.rules, site));
        if is_occupied || is_ignored {
            return None;
        }
        let CellContents { mut gold, keepers_worth } = match site {
            Some(site) => self.contents_of(site),
            None if self.cells_to_dig.contains(&cell) => CellContents::without_keepers(self.digging_worth()),
            None => CellContents::default(),
        };
        gold += self.values.fight_experience(guard_worth + keepers_worth);
        if let Some(rival) = rival {
            gold += RIVAL_ARMY_FACTOR * rival.army_worth + self.rules.general.hire_price;
        }
        let is_castle = is_home || gold >= VICTORY_WORTH;
        let is_worth_going = gold > 0 && (is_castle || self.is_safe(cell));
        is_worth_going.then_some(HeroDestination { cell, gold, is_castle, guard_worth, keepers_worth })
    }

    /// The worth of those who hold a cell against the hero. `None` if it cannot attack them, or plainly should not.
    fn beatable_guard_worth(&self, site: Option<&Site>, rival: Option<&RivalHero>) -> Option<i64> {
        let foreign_site = site.filter(|site| site.owner != Some(self.view.side()));
        let worth =
            rival.map_or(0, |rival| rival.army_worth) + foreign_site.map_or(0, |site| site.guard.worth(self.rules));
        let is_hostile = worth > 0 || rival.is_some() || foreign_site.is_some_and(Site::is_castle);
        let is_sheltered = rival.is_some() && site.is_some_and(|site| site.is(self.rules, |object| object.shelters));
        let strength = match foreign_site {
            Some(site) if site.is_castle() => self.values.advisor.castle_strength(self.view, site),
            _ => worth + rival.map_or(0, |rival| rival.strength - rival.army_worth),
        };
        let is_too_strong = strength > self.values.strength || (is_hostile && self.values.hero.army.is_empty());
        if is_too_strong || is_sheltered { None } else { Some(worth) }
    }

    /// The most that [`Self::net_worth`] could say, by the forecasts so far.
    pub(super) fn most_net_worth(&self, destination: HeroDestination, forecasts: &ForecastCache) -> i64 {
        destination.after_losses(self.values, |defender| forecasts.least_losses(self.values, defender))
    }

    /// A destination's gold, less the forecast losses of its fights.
    pub(super) fn net_worth(
        &self,
        destination: HeroDestination,
        forecasts: &mut ForecastCache,
        dice: &mut Dice,
    ) -> i64 {
        destination.after_losses(self.values, |defender| forecasts.losses(self.values, defender, dice))
    }

    pub(super) fn is_free_and_safe(&self, cell: CellId) -> bool {
        self.is_safe(cell) && cell != self.values.hero.cell && self.has_no_other_hero(cell)
    }

    /// As far as the lord knows.
    pub(super) fn has_no_other_hero(&self, cell: CellId) -> bool {
        self.view.lord().heroes.index_on(cell).is_none_or(|index| index == self.values.hero_index)
            && self.rivals.iter().all(|rival| rival.cell != cell)
    }

    fn is_safe(&self, cell: CellId) -> bool {
        self.strongest_rival_near(cell, STRIKING_DISTANCE) <= self.values.strength
    }

    fn strongest_rival_near(&self, cell: CellId, distance: u32) -> i64 {
        let near = self.rivals.iter().filter(|rival| is_within(self.view, rival.cell, cell, distance));
        near.map(|rival| rival.strength).max().unwrap_or(0)
    }

    /// The worth of a look into the fog beside a cell. When it is time to attack, that is best done far from home.
    pub(super) fn exploring_worth(&self, cell: CellId) -> i64 {
        let grid = self.view.grid();
        let at = grid.spot(cell);
        let home = grid.spot(self.view.castle().cell);
        let mut worth = self.values.temperament.exploring_worth;
        if let Some(dig_spot) = self.cells_to_dig.first().map(|&cell| grid.spot(cell))
            && dig_spot.level == at.level
        {
            worth += self.digging_worth() / (DIG_DISTANCE_OFFSET + i64::from(dig_spot.distance(at)));
        }
        if self.seeks_enemy_castle() && at.level == home.level {
            let from_home = i64::from(at.x.abs_diff(home.x)) + i64::from(at.y.abs_diff(home.y));
            worth += from_home * from_home;
        }
        worth
    }

    /// [`Self::exploring_worth`] peaks in the corner furthest from home, and at the place to dig.
    pub(super) fn most_exploring_worth(&self) -> i64 {
        let grid = self.view.grid();
        let home = grid.spot(self.view.castle().cell);
        let far_end = |at: u16, edge: u16| if 2 * at < edge { edge - 1 } else { 0 };
        let corner = grid.cell_at(Spot { x: far_end(home.x, grid.width), y: far_end(home.y, grid.height), ..home });
        let in_corner = self.exploring_worth(corner);
        self.cells_to_dig.first().map_or(in_corner, |&cell| self.exploring_worth(cell).max(in_corner))
    }

    fn is_time_to_attack(&self) -> bool {
        self.view.day() >= self.values.settings.style.attack_day
    }

    fn seeks_enemy_castle(&self) -> bool {
        (self.values.is_main_hero || self.values.temperament.scouts_seek_castle)
            && self.is_time_to_attack()
            && !self.knows_enemy_castle
    }

    /// The buried artifact's worth, shared among the cells where it may lie.
    fn digging_worth(&self) -> i64 {
        let buried = self.rules.artifacts.ids().find(|&id| self.rules.artifacts[id].builds.is_some());
        buried.map_or(0, |id| self.values.artifact(id)) / self.cells_to_dig.len().max(1) as i64
    }

    fn contents_of(&self, site: &'a Site) -> CellContents {
        match site.object(self.rules) {
            Some(object) => self.contents_of_object(site, object),
            None if site.owner == Some(self.view.side()) => CellContents::without_keepers(self.going_home_worth()),
            None if self.is_time_to_attack() => CellContents::without_keepers(VICTORY_WORTH),
            None => CellContents::default(),
        }
    }

    fn contents_of_object(&self, site: &'a Site, object: &Object) -> CellContents {
        let values = self.values;
        let view = self.view;
        let is_used_up = !site.is_fresh(self.rules, view.side(), values.hero, view.day());
        if !object.can_be_visited() || (is_used_up && !object.is_claimed) {
            return CellContents::default();
        }
        let keepers_worth = expected_keepers_worth(values, site);
        let curiosity = if view.last_visit(site).is_none() { self.first_visit_worth(site, object) } else { 0 };
        if keepers_worth > values.strength {
            return CellContents::without_keepers(curiosity);
        }
        let factor = if object.is_mine { 1 } else { values.settings.objects.factor().max(1) };
        let gold = (VisitPricer::new(values, site).visit_worth() + curiosity).saturating_mul(factor);
        CellContents { gold: gold.min(MOST_OBJECT_WORTH), keepers_worth }
    }

    /// The worth of finding out what a site holds.
    fn first_visit_worth(&self, site: &'a Site, object: &Object) -> i64 {
        if let Some(exits) = KnownExits::of(self.view, site) {
            return if exits.cells.is_empty() { UNKNOWN_EXIT_WORTH } else { 0 };
        }
        if self.values.is_main_hero {
            return LOW_CURIOSITY_WORTH;
        }
        // A scout should not use up out of curiosity what the main hero could use.
        match object.revisit {
            Revisit::Vanishes | Revisit::Once if object.is_shown => 0,
            Revisit::Vanishes | Revisit::Once => LOW_CURIOSITY_WORTH,
            _ => self.values.temperament.scout_curiosity_worth,
        }
    }

    /// Any hero goes home with an artifact that becomes a building. The main hero also goes for the army's sake.
    fn going_home_worth(&self) -> i64 {
        let values = self.values;
        let buildings = values.hero.pack.iter().filter(|&&id| self.rules.artifacts[id].builds.is_some());
        let for_buildings: i64 = buildings.map(|&id| values.artifact(id)).sum();
        let for_army = if !values.is_main_hero {
            0
        } else if self.threat_to_castle() > values.advisor.garrison_strength(self.view) {
            DEFENDING_CASTLE_WORTH
        } else {
            values.advisor.homecoming_worth(values)
        };
        for_army.max(for_buildings)
    }

    /// The strength of the strongest hero in sight that could soon be at the castle.
    fn threat_to_castle(&self) -> i64 {
        self.strongest_rival_near(self.view.castle().cell, THREAT_DISTANCE)
    }
}
