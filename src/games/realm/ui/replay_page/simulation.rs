//! The living map for the page: who is where at a day's end, how they came there, and the flags.

use std::collections::BTreeMap;

use serde::Serialize;

use super::static_map::place;
use crate::core::game::{Game, Side};
use crate::games::realm::engine::Realm;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Bounty, Building, Walker, WalkerId};
use crate::games::realm::engine::world::World;
use crate::games::realm::ui::screens::simulation::bounties::{offer, prospect};

/// The moments of a day's ticks that are kept. The page moves its walkers in straight lines between them.
pub(super) const FRAMES: i64 = 12;

/// A walker's place × 8, plus the numbers of the lords who see it, plus 4 if it is indoors.
type Sighting = i64;

#[derive(Serialize)]
pub(super) struct Census {
    /// Those whom the page has not met: the number, name, role, and lord's number or 0.
    newcomers: Vec<(WalkerId, String, &'static str, u8)>,
    /// The number, sighting, percent of health, and level.
    walkers: Vec<(WalkerId, Sighting, i64, i64)>,
    /// For each who stirred in the ticks before this day: its number, its first frame, and the change of its
    /// sighting in each frame from then on.
    tracks: Vec<Vec<i64>>,
    /// The place, name and lord's number, on a day when they change.
    #[serde(skip_serializing_if = "Option::is_none")]
    buildings: Option<Vec<(usize, &'static str, u8)>>,
    flags: Vec<Flag>,
}

#[derive(Serialize)]
struct Flag {
    side: u8,
    number: u32,
    place: usize,
    offer: String,
    /// Who has it, or what holds the likeliest back.
    prospect: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rally: Option<usize>,
    /// Of a Warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<i64>,
}

/// Remembers what the page has been told.
#[derive(Default)]
pub(super) struct CensusTaker {
    last_met: WalkerId,
    newcomers: Vec<(WalkerId, String, &'static str, u8)>,
    buildings: Vec<(usize, &'static str, u8)>,
    /// Each with its first frame.
    tracks: BTreeMap<WalkerId, (i64, Vec<Sighting>)>,
}

impl CensusTaker {
    fn sightings<'w>(&mut self, world: &'w World) -> Vec<(&'w Walker, Sighting)> {
        let seen = Side::BOTH.map(|side| world.walkers_in_sight(side).map(|walker| walker.id).collect::<Vec<_>>());
        for walker in world.simulation.walkers.iter().filter(|walker| walker.id > self.last_met) {
            let (name, side) = (walker.kind.name(world.rules()).into(), walker.lord.map_or(0, Side::number));
            self.newcomers.push((walker.id, name, walker.kind.role(), side));
        }
        self.last_met = self.newcomers.last().map_or(self.last_met, |newcomer| newcomer.0);
        let sighting = |walker: &'w Walker| {
            let watchers = Side::BOTH.into_iter().filter(|&side| seen[side].binary_search(&walker.id).is_ok());
            let marks = watchers.map(Side::number).sum::<u8>() + 4 * u8::from(walker.is_indoors);
            (walker, place(world.map.grid, walker.at) as i64 * 8 + i64::from(marks))
        };
        world.simulation.walkers.iter().map(sighting).collect()
    }

    /// Follows everyone through the ticks that the next `Pass` will run.
    pub(super) fn follow(&mut self, game: &Realm) {
        let (ticks, mut frame) = (game.world.rules().simulation.bounties.day_ticks, 0);
        self.tracks.clear();
        game.preview_ticks(|tick, world| {
            while frame <= FRAMES && frame * ticks <= tick * FRAMES {
                for (walker, sighting) in self.sightings(world) {
                    self.tracks.entry(walker.id).or_insert((frame, Vec::new())).1.push(sighting);
                }
                frame += 1;
            }
        });
    }

    /// Tracks that were followed for this day are given with it.
    pub(super) fn take(&mut self, game: &Realm) -> Census {
        let (world, grid) = (&game.world, game.world.map.grid);
        let walkers = self.sightings(world).into_iter();
        let walkers =
            walkers.map(|(walker, sighting)| (walker.id, sighting, walker.health_percent(), walker.profile.level));
        let stirred = std::mem::take(&mut self.tracks).into_iter().filter(|(_, (_, sightings))| {
            sightings.len() as i64 <= FRAMES || sightings.iter().any(|&sighting| sighting != sightings[0])
        });
        let tracks = stirred.map(|(id, (first, sightings))| {
            let changes = sightings.windows(2).map(|pair| pair[1] - pair[0]);
            [id.0.into(), first, sightings[0]].into_iter().chain(changes).collect()
        });
        let buildings = Side::BOTH.into_iter().flat_map(|side| {
            let own =
                world.buildings(side).filter(|building| !matches!(building.1, Building::Castle | Building::Holding));
            own.map(move |(cell, building)| (place(grid, grid.spot(cell)), building.name(), side.number()))
        });
        let before = std::mem::replace(&mut self.buildings, buildings.collect());
        Census {
            walkers: walkers.collect(),
            tracks: tracks.collect(),
            newcomers: std::mem::take(&mut self.newcomers),
            buildings: (before != self.buildings).then(|| self.buildings.clone()),
            flags: world.simulation.open_bounties().map(|bounty| flag(game, bounty)).collect(),
        }
    }
}

fn flag(game: &Realm, bounty: &Bounty) -> Flag {
    let (view, grid) = (game.view(bounty.side), game.world.map.grid);
    Flag {
        side: bounty.side.number(),
        number: bounty.number,
        place: place(grid, bounty.at),
        offer: offer(view, bounty),
        prospect: prospect(view, bounty),
        rally: bounty.rally.filter(|rally| !rally.has_set_out).map(|rally| place(grid, grid.spot(rally.cell))),
        radius: (bounty.kind == BountyKind::Warning).then(|| view.rules().simulation.warning_radius()),
    }
}
