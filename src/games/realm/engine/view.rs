//! What one lord may know: all of its own, the map that it has explored, and the heroes in its sight.

use super::army::Army;
use super::fight::Forecast;
use super::hero::{Figures, Hero};
use super::income::Takings;
use super::lord::{Lord, UNEXPLORED};
use super::map::Grid;
use super::objects::deals::{Deal, Terms};
use super::objects::plan::Call;
use super::objects::scouting::Intelligence;
use super::objects::visit::Offer;
use super::path::Chart;
use super::rules::script::{Script, Trade};
use super::rules::{CharmId, GearId, Lore, PublicRules, Service, Wares};
use super::site::Site;
use super::upkeep::Bill;
use super::world::World;
use super::{Command, Phase, Refusal};
use crate::core::game::{Game, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::UnitId;
use crate::games::battle::engine::lineup::KnownSpell;

/// It has no way to the dice, the unexplored map or the other lord's affairs.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) world: &'a World,
    side: Side,
}

impl<'a> View<'a> {
    pub(super) fn new(world: &'a World, side: Side) -> Self {
        Self { world, side }
    }

    pub(crate) fn side(self) -> Side {
        self.side
    }

    pub(crate) fn rules(self) -> &'a PublicRules {
        self.world.rules()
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
        self.world.rivals_in_sight(self.side).map(move |hero| (hero, other.figures(self.rules(), hero)))
    }

    /// Today's from the castle's guild, or else the last from the map. A full report holds for its day.
    pub(crate) fn intelligence(self) -> Option<Intelligence> {
        let report = self.lord().report.clone();
        let is_current = report.as_ref().is_some_and(|report| report.secrets.is_some() && report.day == self.day());
        let has_guild = self.lord().offers(self.rules(), Service::Guild);
        if has_guild && !is_current { Some(self.world.intelligence(self.side.other(), false)) } else { report }
    }

    /// The empty ones on explored water.
    pub(crate) fn boats(self) -> impl Iterator<Item = usize> + 'a {
        self.world.boats.iter().copied().filter(move |&boat| self.lord().known[boat] != UNEXPLORED)
    }

    /// The site whose ground an explored cell is.
    pub(crate) fn ground(self, cell: usize) -> Option<&'a Site> {
        self.world
            .ground_site(cell)
            .filter(|_| self.lord().known[cell] != UNEXPLORED)
            .map(|site| &self.world.sites[site])
    }

    /// What a site is known to hold: what was drawn for it, once that is seen, and until then its kind's script.
    pub(crate) fn script(self, site: &'a Site) -> &'a Script {
        site.known_script(self.rules(), self.side)
    }

    pub(crate) fn has_seen(self, site: &Site) -> bool {
        site.is_seen[self.side]
    }

    /// What a site that the lord holds brings each day.
    pub(crate) fn yields(self, site: &'a Site) -> Option<&'a Wares> {
        (site.owner == Some(self.side)).then_some(&site.yields)
    }

    /// The day when one of the lord's heroes was last there.
    pub(crate) fn last_visit(self, site: &Site) -> Option<u32> {
        site.visited[self.side]
    }

    /// A site's keepers, if the lord has counted them or knows that there are none.
    pub(crate) fn keepers(self, site: &'a Site) -> Option<&'a Army> {
        let is_gone = site.keepers.is_empty() && (site.is_seen[self.side] || site.last_use.is_some());
        (is_gone || site.is_scouted[self.side] || site.is(self.rules(), |object| object.is_shown))
            .then_some(&site.keepers)
    }

    /// The recruits that a site is known to have left.
    pub(crate) fn stock(self, site: &'a Site) -> &'a [(UnitId, i64)] {
        if site.is_seen[self.side] { &site.stock } else { &[] }
    }

    /// What `Choose` would answer at a site, for a hero who stands there or would.
    pub(crate) fn offers(self, hero: &'a Hero, site: &'a Site) -> Vec<(Offer<'a>, Option<Refusal>)> {
        if site.cell == hero.cell || self.keepers(site).is_some() {
            self.world.offers(self.side, hero, site)
        } else {
            Vec::new()
        }
    }

    /// What the object under a hero trades.
    pub(crate) fn trades(self, hero: &'a Hero) -> Vec<&'a Trade> {
        self.world.trades(self.side, hero)
    }

    pub(crate) fn terms(self, hero: &Hero, deal: Deal) -> Result<Terms, Refusal> {
        self.world.check_deal(self.side, hero, deal)
    }

    /// For asking which conditions a hero would meet at a site, and what would be of use to it.
    pub(crate) fn call(self, hero: &'a Hero, site: &'a Site) -> Call<'a> {
        self.world.call(self.side, hero, site)
    }

    /// The spells of the battle that a hero could cast where it stands.
    pub(crate) fn spells(self, hero: &Hero) -> Vec<KnownSpell> {
        let (rules, lord) = (self.rules(), self.lord());
        lord.spells_of(rules, hero, &lord.figures(rules, hero), self.world.ground(hero.cell), 0)
    }

    /// The adventure spells that a hero knows, each with its mana where it stands.
    pub(crate) fn charms(self, hero: &Hero) -> Vec<(CharmId, i64)> {
        let known = self.rules().charms.ids().filter(|&charm| self.lord().knows(self.rules(), hero, Lore::Map(charm)));
        known.map(|charm| (charm, self.world.charm_mana(hero, charm))).collect()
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
        (self.lord().known[cell] != UNEXPLORED)
            .then(|| self.world.forecast(&self.world.clash_in_mind(self.side, hero, cell), seed))
    }

    /// The same against keepers in an explored site: those counted there, or some that the caller imagines.
    pub(crate) fn forecast_inside(self, hero: usize, cell: usize, keepers: &Army, seed: u64) -> Option<Forecast> {
        let site = self.site(cell).and(self.world.site_index(cell))?;
        Some(self.world.forecast(&self.world.clash_inside(self.side, hero, site, keepers), seed))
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
