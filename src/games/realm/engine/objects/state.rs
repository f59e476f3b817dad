//! All the sites of a game, and what each lord has found out from them.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::discoveries::Discoveries;
use super::site::{Site, SiteId};
use super::treasure::Treasure;
use crate::core::game::{Side, derive_seed};
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::heroes::Roster;
use crate::games::realm::engine::ids::IdVec;
use crate::games::realm::engine::map::{CellId, CellMap, Grid, MapState};
use crate::games::realm::engine::rules::{Ground, PublicRules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Objects {
    /// The two castles, and then the objects. A site that has vanished keeps its place here.
    sites: IdVec<SiteId, Site>,
    /// The sites that are still on the map.
    site_at: CellMap<Option<SiteId>>,
    barriers: Vec<SiteId>,
    /// For each cell, the site whose special ground it lies in.
    ground_at: Arc<CellMap<Option<SiteId>>>,
    pub(crate) treasure: Option<Treasure>,
    pub(crate) discoveries: [Discoveries; 2],
}

/// The ground of a cell that lies in no site's.
static PLAIN_GROUND: Ground = Ground {
    radius: 0,
    school: None,
    masters_all: false,
    bars_level: None,
    is_cursed: false,
    morale: [0; 3],
    luck: [0; 3],
};

/// A smaller ground lies on top of a larger one.
fn lay_grounds(rules: &PublicRules, grid: Grid, sites: &IdVec<SiteId, Site>) -> CellMap<Option<SiteId>> {
    let radius = |site: &Site| Some(site.object(rules)?.ground.as_ref()?.radius);
    let mut grounds: Vec<(SiteId, i64)> = sites.entries().filter_map(|(id, site)| Some((id, radius(site)?))).collect();
    grounds.sort_unstable_by_key(|&(id, radius)| (-radius, id));
    let mut ground_at = grid.filled(None);
    for (id, radius) in grounds {
        for row in grid.disc(sites[id].cell, radius) {
            ground_at.row_mut(&row).fill(Some(id));
        }
    }
    ground_at
}

impl Objects {
    /// A lord who holds a site from the start sees around it, which is why this changes the map.
    pub(crate) fn new(rules: &PublicRules, map: &mut MapState, seed: u64) -> Self {
        let layout = Arc::clone(&map.layout);
        let grid = map.grid;
        let mut sites: IdVec<SiteId, Site> =
            Side::BOTH.into_iter().map(|side| Site::castle(side, layout.castles[side])).collect();
        for placement in &layout.objects {
            for cell in placement.cells(rules) {
                // Two sites that a half turn swaps roll alike, so a symmetric map is fair in what it hides too.
                let site_seed = derive_seed(seed, "site", cell.min(grid.turned(cell)).number().into());
                let mut site = Site::placed(rules, placement, cell, site_seed);
                if let Some(owner) = placement.owner {
                    site.claim(rules, map, owner);
                }
                sites.add(site);
            }
        }
        let mut site_at = grid.filled(None);
        for (id, site) in sites.entries() {
            site_at[site.cell] = Some(id);
        }
        let mut objects = Self {
            barriers: sites.ids().filter(|&id| sites[id].is(rules, |object| object.is_barrier)).collect(),
            ground_at: Arc::new(lay_grounds(rules, grid, &sites)),
            sites,
            site_at,
            treasure: None,
            discoveries: Default::default(),
        };
        objects.treasure = Treasure::bury(rules, &layout, &objects, seed);
        objects
    }

    #[inline]
    pub(crate) fn id_at(&self, cell: CellId) -> Option<SiteId> {
        self.site_at[cell]
    }

    #[inline]
    pub(crate) fn site(&self, cell: CellId) -> Option<&Site> {
        self.id_at(cell).map(|id| &self[id])
    }

    /// The sites that are still on the map.
    pub(crate) fn sites(&self) -> impl Iterator<Item = &Site> + Clone {
        self.sites.iter().filter(|site| self.site_at[site.cell].is_some())
    }

    /// Every site that the game began with.
    pub(crate) fn all_sites(&self) -> &[Site] {
        &self.sites
    }

    pub(crate) fn castle(&self, side: Side) -> &Site {
        &self[SiteId::castle(side)]
    }

    pub(crate) fn castle_mut(&mut self, side: Side) -> &mut Site {
        &mut self[SiteId::castle(side)]
    }

    /// A lord's castle, and then the objects that it has claimed.
    pub(crate) fn held_by(&self, side: Side) -> impl Iterator<Item = &Site> {
        self.sites.iter().filter(move |site| site.owner == Some(side))
    }

    pub(crate) fn held_by_mut(&mut self, side: Side) -> impl Iterator<Item = &mut Site> {
        self.sites.iter_mut().filter(move |site| site.owner == Some(side))
    }

    pub(crate) fn barriers(&self) -> impl Iterator<Item = &Site> {
        self.barriers.iter().map(|&id| &self[id])
    }

    /// The site whose special ground a cell lies in.
    pub(crate) fn ground_site(&self, cell: CellId) -> Option<SiteId> {
        self.ground_at[cell]
    }

    pub(crate) fn ground<'r>(&self, rules: &'r PublicRules, cell: CellId) -> &'r Ground {
        self.ground_site(cell).and_then(|id| self[id].object(rules)?.ground.as_ref()).unwrap_or(&PLAIN_GROUND)
    }

    pub(super) fn remove_from_map(&mut self, id: SiteId) {
        self.site_at[self.sites[id].cell] = None;
    }

    /// Works out again the bonuses and the dwellings that a lord has, after a site has changed hands.
    pub(crate) fn update_holding_benefits(&self, rules: &PublicRules, economy: &mut Economy, heroes: &mut Roster) {
        heroes.common = economy.project_bonuses(rules);
        economy.dwellings.clear();
        for site in self.held_by(heroes.side) {
            if let Some(object) = site.object(rules) {
                heroes.common += &object.grants;
            }
            if let Some(unit) = site.rolled.recruits().next() {
                economy.dwellings.push(rules.base_of(unit));
            }
        }
    }

    pub(crate) fn begin_week(&mut self, rules: &PublicRules, week: u32) {
        for site in self.sites.iter_mut() {
            site.begin_week(rules, week);
        }
    }
}

impl Index<SiteId> for Objects {
    type Output = Site;

    #[inline]
    fn index(&self, id: SiteId) -> &Site {
        &self.sites[id]
    }
}

impl IndexMut<SiteId> for Objects {
    fn index_mut(&mut self, id: SiteId) -> &mut Site {
        &mut self.sites[id]
    }
}
