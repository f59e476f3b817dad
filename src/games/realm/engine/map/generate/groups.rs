//! Placing an object with all that it needs: a boat, an exit, a key, a nook.

use super::Generator;
use super::guards::guard_on;
use super::room::Zone;
use crate::games::realm::engine::map::layout::{MOST_OBJECTS, MOST_SCRIPT_SIZE};
use crate::games::realm::engine::map::{CellId, Placement, terrain_id};
use crate::games::realm::engine::rules::{COLOURS, ObjectId};

/// For the first lord's objects, and for their images. They differ, so that no teleporter leads to the other's land.
type Colours = [u8; 2];
const PLAIN: Colours = [0; 2];
/// More placements than any group has.
const GROUP_ROOM: usize = 1000;

impl Generator<'_> {
    /// All of it, or nothing but a harbour.
    pub(super) fn place_group(&mut self, kind: ObjectId, zone: Zone) -> Option<()> {
        // A log's map must read back.
        if self.map.objects.len() + GROUP_ROOM > MOST_OBJECTS || self.script_size > MOST_SCRIPT_SIZE {
            return None;
        }
        if self.rules.objects[kind].is_afloat {
            self.open_harbour()?;
        }
        let before = self.map.objects.len();
        let placed = self.try_group(kind, zone).filter(|()| {
            self.script_size +=
                self.map.objects[before..].iter().map(|object| object.script_size(self.rules)).sum::<usize>();
            self.script_size <= MOST_SCRIPT_SIZE
        });
        if placed.is_none() {
            self.map.objects.truncate(before);
        }
        placed
    }

    /// The object itself comes last, since a tunnel or a nook is not taken back.
    fn try_group(&mut self, drawn: ObjectId, zone: Zone) -> Option<()> {
        let (rules, kinds) = (self.rules, self.kinds);
        let (id, key) = match &kinds[drawn.index()] {
            kind if kind.needs_key => (drawn, Some(self.draw_partner(|kind| kind.gives_key && !kind.needs_key)?)),
            kind if kind.gives_key => (self.draw_partner(|kind| kind.needs_key)?, Some(drawn)),
            _ => (drawn, None),
        };
        let (kind, object) = (&kinds[id.index()], &rules.objects[id]);
        // A nook has a mouth of one cell of land, and a gate leads from open land to open land.
        let is_misfit = (kind.is_door && (object.cells > 1 || object.is_passage))
            || (object.is_afloat && (kind.is_door || object.is_passage || !self.has_harbour));
        if is_misfit {
            return None;
        }
        let taken = key.map(|_| self.key_colours).max(kind.exit.map(|_| self.exit_colours));
        let colours = taken.map_or(PLAIN, |taken| [taken, taken + 1]);
        if usize::from(colours[1]) >= COLOURS.len() {
            return None;
        }
        let prize = if kind.is_door { Some(self.draw_partner(|kind| kind.is_prize)?) } else { None };
        // The prize's guard stands in a garrison, or by the key.
        let mut prize_guard = prize.map_or(0, |prize| rules.guard_worth(prize));
        if let Some(key) = key {
            let guard = rules.objects[key].placed.guard.unwrap_or(rules.guard_worth(key).max(prize_guard));
            self.place_partner(key, guard, colours)?;
            prize_guard = 0;
        }
        self.place_fellows(id, colours)?;
        match prize {
            Some(prize) => {
                let (inside, mouth) = self.wall_nook(prize)?;
                let held = if object.is_barrier { 0 } else { std::mem::take(&mut prize_guard) };
                self.put(prize, inside, prize_guard, PLAIN);
                self.put(id, mouth, object.placed.guard.unwrap_or(held), colours);
            }
            None => self.place(id, zone, rules.guard_worth(id), colours)?,
        }
        self.key_colours = key.map_or(self.key_colours, |_| colours[1] + 1);
        self.exit_colours = kind.exit.map_or(self.exit_colours, |_| colours[1] + 1);
        self.has_harbour |= kind.is_harbour && prize.is_none();
        self.has_clues |= kind.gives_clue;
        Some(())
    }

    /// Its exit and the exits of that, its lookouts, and its fellow clue-givers.
    fn place_fellows(&mut self, id: ObjectId, colours: Colours) -> Option<()> {
        let (rules, kinds, stocking) = (self.rules, self.kinds, self.rules.generator.placement);
        let (kind, mut chain) = (&kinds[id.index()], vec![id]);
        while let Some(exit) = chain.last().and_then(|last| kinds[last.index()].exit) {
            let is_loop = chain.contains(&exit);
            // A kind that leads to itself needs a second one.
            if !is_loop || chain.last() == Some(&exit) {
                (rules.objects[exit].is_afloat == rules.objects[id].is_afloat).then_some(())?;
                // A guard would shut it.
                self.place_partner(exit, 0, colours)?;
            }
            if is_loop {
                break;
            }
            chain.push(exit);
        }
        for lookout in
            kind.lookout.into_iter().flat_map(|lookout| std::iter::repeat_n(lookout, stocking.lookouts as usize))
        {
            self.place_partner(lookout, rules.guard_worth(lookout), PLAIN)?;
        }
        if kind.gives_clue {
            // Each one more would only make the others tell less.
            (!self.has_clues || rules.objects[id].placed.count + rules.objects[id].placed.below > 0).then_some(())?;
            for _ in 1..if self.has_clues { 1 } else { stocking.clues } {
                self.place_partner(id, rules.guard_worth(id), colours)?;
            }
        }
        Some(())
    }

    fn place_partner(&mut self, id: ObjectId, guard: i64, colours: Colours) -> Option<()> {
        let (kind, object) = (&self.kinds[id.index()], &self.rules.objects[id]);
        let can_stand = !kind.is_door && !object.is_passage && (self.has_harbour || !object.is_afloat);
        (kind.is_allowed && can_stand).then_some(())?;
        let zone = self.draw_zone(id);
        self.place(id, zone, guard, colours)
    }

    /// Something that builds boats, or else a boat.
    fn open_harbour(&mut self) -> Option<()> {
        if self.has_harbour {
            return Some(());
        }
        let builder = self.draw_partner(|kind| kind.is_harbour && !kind.is_door && !kind.needs_key && !kind.gives_key);
        if let Some(builder) = builder {
            return self.place_group(builder, Zone::Surface);
        }
        let berth = self.find_berth()?;
        self.crowd(berth, 1);
        self.map.boats.extend([berth, self.grid.turned(berth)]);
        self.has_harbour = true;
        Some(())
    }

    fn place(&mut self, kind: ObjectId, zone: Zone, guard: i64, colours: Colours) -> Option<()> {
        let (rules, cell) = (self.rules, self.find_cell(kind, zone)?);
        self.put(kind, cell, guard, colours);
        if let Some(below) = self.grid.opposite(cell).filter(|_| rules.objects[kind].is_passage) {
            let gates = rules.objects.ids().map(|id| &rules.objects[id]).filter(|object| object.is_passage);
            let gates: u32 = gates.map(|gate| self.scaled(gate.placed.count)).sum();
            below.span(rules.objects[kind].cells).for_each(|cell| self.paint(cell, rules.generator.cave.0 as u8));
            self.put(kind, below, 0, colours);
            let share = self.area() * rules.generator.landscape.cave_percent as u32 / 200 / gates.max(1);
            // Once the caves have their share of the map, a gate adds only a small one.
            let is_dug = self.room.caves.len() as u32 > gates.max(1) * (share / 2);
            self.dig(below, if is_dug { share.min(100) } else { share });
        }
        Some(())
    }

    /// With its image, which starts at the image of its last cell.
    fn put(&mut self, kind: ObjectId, cell: CellId, guard: i64, colours: Colours) {
        let (object, terrain) = (&self.rules.objects[kind], terrain_id(self.map.terrain[cell]));
        let guard = guard_on(self.rules, guard, terrain, &mut self.dice);
        cell.span(object.cells).for_each(|cell| self.crowd(cell, 1));
        object.ground.iter().for_each(|ground| self.cover(cell, ground.radius));
        for (cell, colour) in [cell, self.grid.turned(cell.east(object.cells - 1))].into_iter().zip(colours) {
            self.map.objects.push(Placement { kind, cell, guard: guard.clone(), colour, ..Placement::default() });
        }
    }
}
