//! Placing an object with all that it needs: a boat, an exit, a key, a nook. `None` means that it did not fit.

use super::MapGenerator;
use super::guards::guard_on;
use super::places::Zone;
use super::terrain::CELLS_PER_TUNNEL_STEP;
use crate::games::realm::engine::map::layout::{MOST_OBJECTS, MOST_SCRIPT_SIZE};
use crate::games::realm::engine::map::{CellId, Placement, terrain_id};
use crate::games::realm::engine::rules::{COLOURS, ObjectId};

/// More placements than any group has.
const LARGEST_GROUP: usize = 1000;
/// No other object stands within this radius of an object or a boat.
const OBJECT_CLEARANCE: i64 = 1;
/// Once the caves have their share of the map, a further gate opens at most this many cells.
const SMALL_CAVE_SIZE: u32 = 100;

/// Indices of [`COLOURS`]. An object and its mirror differ, so that no teleporter leads to the other lord's land.
#[derive(Clone, Copy)]
struct ColourPair {
    own: u8,
    mirror: u8,
}

impl ColourPair {
    const PLAIN: Self = Self { own: 0, mirror: 0 };

    /// The next two after those that are used, if there are two more.
    fn after(used: u8) -> Option<Self> {
        let pair = Self { own: used, mirror: used + 1 };
        (usize::from(pair.mirror) < COLOURS.len()).then_some(pair)
    }
}

impl MapGenerator<'_> {
    /// Places all of a group or none of it, though a harbour that was opened for it stays.
    pub(super) fn place_group(&mut self, kind: ObjectId, zone: Zone) -> Option<()> {
        // The map must stay within the limits of a map's file, so that a log of it can be read.
        if self.map.objects.len() + LARGEST_GROUP > MOST_OBJECTS || self.script_size > MOST_SCRIPT_SIZE {
            return None;
        }
        if self.rules.objects[kind].is_afloat {
            self.ensure_harbour()?;
        }
        let first_new = self.map.objects.len();
        if self.try_group(kind, zone).is_some() {
            let new_objects = &self.map.objects[first_new..];
            self.script_size += new_objects.iter().map(|object| object.script_size(self.rules)).sum::<usize>();
            if self.script_size <= MOST_SCRIPT_SIZE {
                return Some(());
            }
        }
        self.map.objects.truncate(first_new);
        None
    }

    /// The main object comes last, since a tunnel or a nook cannot be taken back.
    fn try_group(&mut self, drawn: ObjectId, zone: Zone) -> Option<()> {
        let rules = self.rules;
        let (main, key) = self.pair_with_key(drawn)?;
        if !self.can_lead_group(main) {
            return None;
        }
        let traits = self.traits_of(main);
        let colours = match (key, traits.exit) {
            (None, None) => ColourPair::PLAIN,
            (Some(_), None) => ColourPair::after(self.key_colours_used)?,
            (None, Some(_)) => ColourPair::after(self.teleporter_colours_used)?,
            (Some(_), Some(_)) => ColourPair::after(self.key_colours_used.max(self.teleporter_colours_used))?,
        };
        let treasure = if traits.is_door { Some(self.draw_partner(|other| other.is_nook_treasure)?) } else { None };
        let mut treasure_guard = treasure.map_or(0, |treasure| rules.guard_worth(treasure));
        // If the door needs a key, the treasure's guard moves to the object that gives the key.
        if let Some(key) = key {
            let guard = rules.objects[key].placed.guard.unwrap_or(rules.guard_worth(key).max(treasure_guard));
            self.place_partner(key, guard, colours)?;
            treasure_guard = 0;
        }
        self.place_exits(main, colours)?;
        self.place_lookouts(main)?;
        self.place_further_clues(main, colours)?;
        match treasure {
            Some(treasure) => self.place_nook(main, treasure, treasure_guard, colours)?,
            None => self.place_in_zone(main, zone, rules.guard_worth(main), colours)?,
        }
        if key.is_some() {
            self.key_colours_used = colours.mirror + 1;
        }
        if traits.exit.is_some() {
            self.teleporter_colours_used = colours.mirror + 1;
        }
        self.has_harbour |= traits.is_harbour && treasure.is_none();
        self.has_clues |= traits.gives_clue;
        Some(())
    }

    /// The group's main object, and what gives its key if it needs one. Either may be the one that was drawn.
    fn pair_with_key(&mut self, drawn: ObjectId) -> Option<(ObjectId, Option<ObjectId>)> {
        let traits = self.traits_of(drawn);
        if traits.needs_key {
            let key = self.draw_partner(|other| other.gives_key && !other.needs_key)?;
            Some((drawn, Some(key)))
        } else if traits.gives_key {
            let lock = self.draw_partner(|other| other.needs_key)?;
            Some((lock, Some(drawn)))
        } else {
            Some((drawn, None))
        }
    }

    /// A nook's entrance is one cell of land, and a gate leads from open land to open land.
    fn can_lead_group(&self, kind: ObjectId) -> bool {
        let object = &self.rules.objects[kind];
        if self.traits_of(kind).is_door {
            return object.cells == 1 && !object.is_passage && !object.is_afloat;
        }
        !object.is_afloat || (self.has_harbour && !object.is_passage)
    }

    /// A teleporter's exit, the exit of that, and so on.
    fn place_exits(&mut self, entrance: ObjectId, colours: ColourPair) -> Option<()> {
        let objects = &self.rules.objects;
        let mut chain = vec![entrance];
        let mut last = entrance;
        // No kind joins the chain twice.
        for _ in objects.ids() {
            let Some(exit) = self.traits_of(last).exit else { break };
            let closes_loop = chain.contains(&exit);
            // A kind that leads to itself needs a second one.
            if !closes_loop || exit == last {
                if objects[exit].is_afloat != objects[entrance].is_afloat {
                    return None;
                }
                // A guard would block the exit.
                self.place_partner(exit, 0, colours)?;
            }
            if closes_loop {
                break;
            }
            chain.push(exit);
            last = exit;
        }
        Some(())
    }

    fn place_lookouts(&mut self, kind: ObjectId) -> Option<()> {
        if let Some(lookout) = self.traits_of(kind).lookout {
            for _ in 0..self.rules.generator.placement.lookouts {
                self.place_partner(lookout, self.rules.guard_worth(lookout), ColourPair::PLAIN)?;
            }
        }
        Some(())
    }

    /// The first object that gives a clue comes with the rest of a full set.
    fn place_further_clues(&mut self, kind: ObjectId, colours: ColourPair) -> Option<()> {
        let traits = self.traits_of(kind);
        if !traits.gives_clue {
            return Some(());
        }
        if self.has_clues {
            // One more would only make each of the others tell less.
            return traits.has_fixed_count.then_some(());
        }
        for _ in 1..self.rules.generator.placement.clues {
            self.place_partner(kind, self.rules.guard_worth(kind), colours)?;
        }
        Some(())
    }

    /// The guard stands on the treasure behind a barrier, and otherwise in the door, which is then a garrison.
    fn place_nook(&mut self, door: ObjectId, treasure: ObjectId, guard_worth: i64, colours: ColourPair) -> Option<()> {
        let nook = self.build_nook(treasure)?;
        let door_object = &self.rules.objects[door];
        let in_door = if door_object.is_barrier { 0 } else { guard_worth };
        self.put(treasure, nook.inside, guard_worth - in_door, ColourPair::PLAIN);
        self.put(door, nook.entrance, door_object.placed.guard.unwrap_or(in_door), colours);
        Some(())
    }

    fn place_partner(&mut self, kind: ObjectId, guard_worth: i64, colours: ColourPair) -> Option<()> {
        let traits = self.traits_of(kind);
        let object = &self.rules.objects[kind];
        if !traits.is_allowed || traits.is_door || object.is_passage || (object.is_afloat && !self.has_harbour) {
            return None;
        }
        let zone = self.draw_zone(kind);
        self.place_in_zone(kind, zone, guard_worth, colours)
    }

    /// Places something that builds boats, or else a boat, unless there is one already.
    fn ensure_harbour(&mut self) -> Option<()> {
        if self.has_harbour {
            return Some(());
        }
        let shipyard =
            self.draw_partner(|other| other.is_harbour && !other.is_door && !other.needs_key && !other.gives_key);
        if let Some(shipyard) = shipyard {
            return self.place_group(shipyard, Zone::Surface);
        }
        let boat = self.find_cell_for_boat()?;
        self.reserve(boat, OBJECT_CLEARANCE);
        self.map.boats.extend([boat, self.grid.turned(boat)]);
        self.has_harbour = true;
        Some(())
    }

    fn place_in_zone(&mut self, kind: ObjectId, zone: Zone, guard_worth: i64, colours: ColourPair) -> Option<()> {
        let cell = self.find_free_cell(kind, zone)?;
        self.put(kind, cell, guard_worth, colours);
        if self.rules.objects[kind].is_passage
            && let Some(below) = self.grid.opposite(cell)
        {
            self.open_cave(kind, below, colours);
        }
        Some(())
    }

    /// Places the lower end of a gate, and digs its share of the caves.
    fn open_cave(&mut self, gate: ObjectId, below: CellId, colours: ColourPair) {
        let rules = self.rules;
        for cell in below.span(rules.objects[gate].cells) {
            self.paint(cell, rules.generator.cave);
        }
        self.put(gate, below, 0, colours);
        let gate_kinds = rules.objects.ids().map(|id| &rules.objects[id]).filter(|object| object.is_passage);
        let gate_count = gate_kinds.map(|object| self.scaled_to_area(object.placed.count)).sum::<u32>().max(1);
        let size = self.cells_per_player(rules.generator.landscape.cave_percent) / gate_count;
        let has_enough_caves = self.candidates.caves.len() as u32 > gate_count * (size / CELLS_PER_TUNNEL_STEP);
        self.dig_tunnel(below, if has_enough_caves { size.min(SMALL_CAVE_SIZE) } else { size });
    }

    /// Adds an object and its mirror to the map, with a guard of this worth.
    fn put(&mut self, kind: ObjectId, cell: CellId, guard_worth: i64, colours: ColourPair) {
        let object = &self.rules.objects[kind];
        let guard = guard_on(self.rules, guard_worth, terrain_id(self.map.terrain[cell]), &mut self.dice);
        for covered in cell.span(object.cells) {
            self.reserve(covered, OBJECT_CLEARANCE);
        }
        if let Some(ground) = &object.ground {
            self.mark_ground(cell, ground.radius);
        }
        // The half turn reverses the object's cells, so its last becomes the mirror's first.
        let mirror_cell = self.grid.turned(cell.east(object.cells - 1));
        let own = Placement { kind, cell, guard, colour: colours.own, ..Placement::default() };
        let mirror = Placement { cell: mirror_cell, colour: colours.mirror, ..own.clone() };
        self.map.objects.extend([own, mirror]);
    }
}
