//! The page's data about the simulation: where its walkers are at a day's end, how they got there, and the bounties.

use std::collections::BTreeMap;

use serde::Serialize;

use super::encoding::{PlaceNumber, lord_bits, lord_number, place_number, place_of_cell, serialize_as_array};
use crate::core::game::{Game, Side};
use crate::games::realm::engine::Realm;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Bounty, Walker, WalkerId};
use crate::games::realm::engine::world::World;
use crate::games::realm::ui::screens::simulation::bounty_text::{offer_text, takers_text};

/// A day's ticks are kept as a starting frame and this many more. The page moves walkers straight between frames.
pub(super) const FRAMES: i64 = 12;

/// A walker's place and flags in one number. The two lowest bits tell which lords see it.
type PackedPosition = i64;
const INDOORS_BIT: PackedPosition = 1 << 2;
const PLACE_SHIFT: u32 = 3;

#[derive(Serialize)]
pub(super) struct SimulationSnapshot {
    /// The walkers that no earlier snapshot has named.
    newcomers: Vec<WalkerIdentity>,
    walkers: Vec<WalkerSnapshot>,
    /// The ways of the walkers who moved, came or went in the ticks before this day. See [`WalkerTrack::encode`].
    tracks: Vec<Vec<i64>>,
    /// Only on a day when they have changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    buildings: Option<Vec<BuildingSnapshot>>,
    flags: Vec<BountySnapshot>,
}

struct WalkerIdentity {
    id: WalkerId,
    name: String,
    role: &'static str,
    lord: u8,
}
serialize_as_array!(WalkerIdentity: id, name, role, lord);

struct WalkerSnapshot {
    id: WalkerId,
    position: PackedPosition,
    health_percent: i64,
    level: i64,
}
serialize_as_array!(WalkerSnapshot: id, position, health_percent, level);

#[derive(Clone, PartialEq)]
struct BuildingSnapshot {
    place: PlaceNumber,
    name: &'static str,
    lord: u8,
}
serialize_as_array!(BuildingSnapshot: place, name, lord);

#[derive(Serialize)]
struct BountySnapshot {
    side: u8,
    number: u32,
    place: PlaceNumber,
    offer: String,
    /// Who has taken it, or what keeps the likeliest adventurer from it.
    prospect: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rally: Option<PlaceNumber>,
    /// Of a Warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<i64>,
}

/// One walker's position in each frame of a day, for as long as it lived.
struct WalkerTrack {
    first_frame: i64,
    positions: Vec<PackedPosition>,
}

impl WalkerTrack {
    fn is_still_all_day(&self) -> bool {
        let has_every_frame = self.positions.len() as i64 > FRAMES;
        has_every_frame && self.positions.iter().all(|&position| position == self.positions[0])
    }

    /// The walker's id, its first frame, its position then, and the change of its position in each later frame.
    fn encode(&self, id: WalkerId) -> Vec<i64> {
        let mut numbers = vec![id.0.into(), self.first_frame, self.positions[0]];
        numbers.extend(self.positions.windows(2).map(|pair| pair[1] - pair[0]));
        numbers
    }
}

/// Gathers what the next snapshot must tell, and remembers what earlier ones have told.
#[derive(Default)]
pub(super) struct SimulationRecorder {
    /// Ids only grow, so every walker with a higher one is new.
    newest_walker: WalkerId,
    newcomers: Vec<WalkerIdentity>,
    buildings: Vec<BuildingSnapshot>,
    tracks: BTreeMap<WalkerId, WalkerTrack>,
}

impl SimulationRecorder {
    /// Follows every walker through the ticks that the next `Pass` will run. The next snapshot has their tracks.
    pub(super) fn record_coming_ticks(&mut self, game: &Realm) {
        let day_ticks = game.world.rules().simulation.bounties.day_ticks;
        let mut next_frame = 0;
        self.tracks.clear();
        game.preview_ticks(|tick, world| {
            // A day with fewer ticks than frames has several frames for one tick.
            let last_frame_due = tick * FRAMES / day_ticks;
            for frame in next_frame..=last_frame_due {
                self.record_frame(world, frame);
            }
            next_frame = last_frame_due + 1;
        });
    }

    fn record_frame(&mut self, world: &World, frame: i64) {
        self.note_newcomers(world);
        for (walker, position) in walker_positions(world) {
            let track =
                self.tracks.entry(walker.id).or_insert(WalkerTrack { first_frame: frame, positions: Vec::new() });
            track.positions.push(position);
        }
    }

    fn note_newcomers(&mut self, world: &World) {
        for walker in world.simulation.walkers.iter().filter(|walker| walker.id > self.newest_walker) {
            self.newcomers.push(WalkerIdentity {
                id: walker.id,
                name: walker.kind.name(world.rules()).into(),
                role: walker.kind.role(),
                lord: lord_number(walker.lord),
            });
        }
        if let Some(newcomer) = self.newcomers.last() {
            self.newest_walker = newcomer.id;
        }
    }

    pub(super) fn snapshot(&mut self, game: &Realm) -> SimulationSnapshot {
        let world = &game.world;
        self.note_newcomers(world);
        let walkers = walker_positions(world).map(|(walker, position)| WalkerSnapshot {
            id: walker.id,
            position,
            health_percent: walker.health_percent(),
            level: walker.profile.level,
        });
        let tracks = std::mem::take(&mut self.tracks);
        let eventful_tracks = tracks.iter().filter(|(_, track)| !track.is_still_all_day());
        SimulationSnapshot {
            newcomers: std::mem::take(&mut self.newcomers),
            walkers: walkers.collect(),
            tracks: eventful_tracks.map(|(&id, track)| track.encode(id)).collect(),
            buildings: self.buildings_if_changed(world),
            flags: world.simulation.open_bounties().map(|bounty| bounty_snapshot(game, bounty)).collect(),
        }
    }

    fn buildings_if_changed(&mut self, world: &World) -> Option<Vec<BuildingSnapshot>> {
        let mut buildings = Vec::new();
        for side in Side::BOTH {
            for (cell, building) in world.buildings(side) {
                // Castles and holdings are drawn as sites.
                if !building.is_site() {
                    let place = place_of_cell(world.map.grid, cell);
                    buildings.push(BuildingSnapshot { place, name: building.name(), lord: side.number() });
                }
            }
        }
        if buildings == self.buildings {
            return None;
        }
        self.buildings.clone_from(&buildings);
        Some(buildings)
    }
}

fn walker_positions(world: &World) -> impl Iterator<Item = (&Walker, PackedPosition)> {
    // Walkers are kept in the order of their ids, so these lists are sorted.
    let seen_by: [Vec<WalkerId>; 2] =
        Side::BOTH.map(|side| world.walkers_in_sight(side).map(|walker| walker.id).collect());
    world.simulation.walkers.iter().map(move |walker| {
        let mut position = (place_number(world.map.grid, walker.at) as i64) << PLACE_SHIFT;
        position |= i64::from(lord_bits(|side| seen_by[side].binary_search(&walker.id).is_ok()));
        if walker.is_indoors {
            position |= INDOORS_BIT;
        }
        (walker, position)
    })
}

fn bounty_snapshot(game: &Realm, bounty: &Bounty) -> BountySnapshot {
    let view = game.view(bounty.side);
    BountySnapshot {
        side: bounty.side.number(),
        number: bounty.number,
        place: place_number(view.grid(), bounty.at),
        offer: offer_text(view, bounty),
        prospect: takers_text(view, bounty),
        rally: bounty.gathering_rally().map(|rally| place_of_cell(view.grid(), rally.cell)),
        radius: (bounty.kind == BountyKind::Warning).then(|| view.rules().simulation.warning_radius()),
    }
}
