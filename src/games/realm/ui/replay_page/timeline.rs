//! Replays a game and cuts it into the page's days, each with its sentences, journeys and battles.

use serde::Serialize;

use super::encoding::{PlaceNumber, lord_bits, lord_number, place_number, place_of_cell, serialize_as_array};
use super::simulation::{SimulationRecorder, SimulationSnapshot};
use super::snapshot::{WorldRecorder, WorldSnapshot};
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::games::battle::ui::replay_page::{GameData, battle_data};
use crate::games::realm::engine::fights::Fight;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Command, Event, Phase, Realm, View};
use crate::games::realm::ui::screens::events::narration::{battle_names, narrate_one};
use crate::harness::logs::header::Header;
use crate::harness::logs::notes::{Notes, note_sentence};
use crate::harness::logs::replay::{Replay, walk};
use crate::harness::logs::transcript::Entry;

/// What happened on one day, and how things stood on its evening.
#[derive(Serialize)]
pub(super) struct DayData {
    #[serde(flatten)]
    world: WorldSnapshot,
    #[serde(flatten)]
    simulation: SimulationSnapshot,
    #[serde(flatten)]
    events: DayEvents,
}

#[derive(Default, Serialize)]
struct DayEvents {
    sentences: Vec<SentenceData>,
    journeys: Vec<JourneyData>,
    /// Passages through a gate or by magic, which have only their two ends.
    jumps: Vec<JourneyData>,
    battles: Vec<BattleMarker>,
}

struct SentenceData {
    /// A bit for each lord who learns of it.
    known_to: u8,
    text: String,
}
serialize_as_array!(SentenceData: known_to, text);

struct JourneyData {
    lord: u8,
    places: Vec<PlaceNumber>,
}
serialize_as_array!(JourneyData: lord, places);

/// A battle on the map. Lords are given by their numbers, and a neutral army as 0.
#[derive(Serialize)]
struct BattleMarker {
    /// An index of [`PageTimeline::battles`].
    number: usize,
    place: PlaceNumber,
    /// The attacker, and then the defender.
    lords: [u8; 2],
    /// `None` after a draw, or if the game stops first.
    winner: Option<u8>,
}

/// Where a game stands before a command.
#[derive(Clone, Copy)]
struct Turn {
    side: Side,
    /// `None` outside a fight.
    orders_in_fight: Option<usize>,
}

impl Turn {
    fn in_game(game: &Realm) -> Self {
        let fight = game.world.fight.as_ref().filter(|fight| fight.battle.outcome().is_none());
        Self { side: game.to_move().unwrap_or(Side::One), orders_in_fight: fight.map(|fight| fight.orders.len()) }
    }
}

#[derive(Default)]
pub(super) struct PageTimeline {
    /// The set-up, and then each day.
    pub(super) days: Vec<DayData>,
    pub(super) battles: Vec<GameData>,
    today: DayEvents,
    /// Those of the fight under way, by the place of their order in it.
    fight_notes: Notes,
    world_recorder: WorldRecorder,
    simulation_recorder: SimulationRecorder,
}

impl PageTimeline {
    pub(super) fn record(header: &Header<Realm>, replay: &Replay<Realm>) -> Result<Self> {
        let entries = &replay.entries;
        let mut timeline = Self::default();
        let mut game = header.start();
        let mut later_entries = entries.iter().skip(1);
        let mut notes_in_turn = (0..).map(|place| replay.notes.get(&place));
        let mut next_turn = Turn::in_game(&game);
        walk(&mut game, entries, |entry, events, game| {
            let turn = std::mem::replace(&mut next_turn, Turn::in_game(game));
            if let Some(note) = notes_in_turn.next().flatten() {
                timeline.add_note(header, turn, entry, note);
            }
            for index in 0..events.len() {
                timeline.add_event(header, game, events, index)?;
            }
            timeline.close_day_if_over(game, later_entries.next());
            Ok(())
        })?;
        if let Some(fight) = &game.world.fight
            && fight.battle.outcome().is_none()
        {
            timeline.add_battle(header, &game.world, fight)?;
        }
        timeline.close_day(&game);
        Ok(timeline)
    }

    /// A day is closed before its last `Pass`, since that also brings the next morning's income and bills. Only the
    /// game's last day waits for its `Pass`, which brings the result.
    fn close_day_if_over(&mut self, game: &Realm, next_entry: Option<&Entry<Realm>>) {
        let world = &game.world;
        let is_last_turn = world.phase == Phase::Map && world.turn == Side::Two;
        let day_ends_next = is_last_turn && matches!(next_entry, Some(Entry::Command(Command::Pass, _)));
        let is_last_day = i64::from(world.day) >= world.rules().general.max_days;
        // The set-up counts as day 0.
        let days_over = if day_ends_next && !is_last_day { world.day + 1 } else { world.day };
        if self.days.len() < days_over as usize {
            self.close_day(game);
        }
        if day_ends_next && world.rules().simulation.is_on {
            self.simulation_recorder.record_coming_ticks(game);
        }
    }

    fn close_day(&mut self, game: &Realm) {
        self.days.push(DayData {
            world: self.world_recorder.snapshot(&game.world),
            simulation: self.simulation_recorder.snapshot(game),
            events: std::mem::take(&mut self.today),
        });
    }

    /// A note on an order of a battle is shown in that battle, and any other in the day's story.
    fn add_note(&mut self, header: &Header<Realm>, turn: Turn, entry: &Entry<Realm>, note: &str) {
        let Some(command) = entry.command() else { return };
        match turn.orders_in_fight {
            Some(place) if command != Command::Auto => {
                self.fight_notes.insert(place, note.to_owned());
            }
            _ => {
                let noted = format!("{}: {note}", entry.spelled(&header.ruleset.rules));
                let text = note_sentence(header.names()[turn.side], &noted);
                self.today.sentences.push(SentenceData { known_to: lord_bits(|side| side == turn.side), text });
            }
        }
    }

    /// Adds one of a command's events to the day.
    fn add_event(&mut self, header: &Header<Realm>, game: &Realm, events: &[Event], index: usize) -> Result<()> {
        let world = &game.world;
        let event = events[index];
        if let Some(text) = narrate_one(world.rules(), header.names(), events, index) {
            self.today.sentences.push(SentenceData { known_to: lord_bits(|side| event.is_known_to(side)), text });
        }
        match event {
            Event::Travelled { side, from, to } => {
                let places = journey_places(game.view(side), from, to);
                self.today.journeys.push(JourneyData { lord: side.number(), places });
            }
            Event::Passed { side, at, to: Some(to) } => {
                let places = vec![place_number(world.map.grid, at), place_number(world.map.grid, to)];
                self.today.jumps.push(JourneyData { lord: side.number(), places });
            }
            Event::FightEnded { .. } if let Some(fight) = &world.fight => self.add_battle(header, world, fight)?,
            _ => {}
        }
        Ok(())
    }

    fn add_battle(&mut self, header: &Header<Realm>, world: &World, fight: &Fight) -> Result<()> {
        let lords = fight.lords().map(lord_number);
        self.today.battles.push(BattleMarker {
            number: self.battles.len(),
            place: place_number(world.map.grid, fight.at),
            lords,
            winner: fight.battle.outcome().and_then(|outcome| outcome.winner).map(|side| lords[side]),
        });
        let orders: Vec<_> = fight.orders.iter().map(|&order| Entry::Command(order, Vec::new())).collect();
        let names = battle_names(fight.lords(), header.names());
        let notes = std::mem::take(&mut self.fight_notes);
        self.battles.push(battle_data(&fight.start, &orders, &notes, names, header.seed)?);
        Ok(())
    }
}

/// An event tells only where a journey began and ended. This is the best way between the two that the lord knows
/// afterwards, so it leaves out any dead end that the hero tried in the fog.
fn journey_places(view: View<'_>, from: Spot, to: Spot) -> Vec<PlaceNumber> {
    let grid = view.grid();
    let start = grid.cell_at(from);
    let end = grid.cell_at(to);
    let mut cells = likely_route(view, start, end).unwrap_or_else(|| vec![end]);
    cells.push(start);
    cells.into_iter().rev().map(|cell| place_of_cell(grid, cell)).collect()
}

/// For the hero who has just moved. Like every route, it runs backwards from `end` and leaves out `start`.
fn likely_route(view: View<'_>, start: CellId, end: CellId) -> Option<Vec<CellId>> {
    let lord = view.lord();
    let mut hero_at_start = lord.heroes.iter().find(|hero| hero.number == lord.heroes.current_number)?.clone();
    hero_at_start.is_afloat = view.rules().is_water(lord.fog[start]);
    let pathfinder = view.pathfinder(&hero_at_start);
    if let Some(route) = pathfinder.route(start, end) {
        return Some(route);
    }
    // No route leads to a boat that the hero has boarded, so find one to the shore beside it.
    let shores = view.grid().around(end).into_iter().filter(|&shore| pathfinder.step(end, shore).is_some());
    let mut route = shores.filter_map(|shore| pathfinder.route(start, shore)).min_by_key(Vec::len)?;
    route.insert(0, end);
    Some(route)
}
