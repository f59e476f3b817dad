//! A game cut into days, each with its sentences, journeys and battles.

use serde::Serialize;

use super::simulation::{Census, CensusTaker};
use super::snapshot::{Survey, Surveyor};
use super::static_map::place;
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::games::battle::ui::replay_page::{GameData, battle_data};
use crate::games::realm::engine::fights::Fight;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Command, Event, Phase, Realm};
use crate::games::realm::ui::screens::events::narration::{battle_names, narrate_one};
use crate::harness::logs::header::Header;
use crate::harness::logs::replay::walk;
use crate::harness::logs::transcript::Entry;

#[derive(Serialize)]
pub(super) struct Day {
    #[serde(flatten)]
    evening: Survey,
    #[serde(flatten)]
    life: Census,
    #[serde(flatten)]
    deeds: Deeds,
}

#[derive(Default, Serialize)]
struct Deeds {
    /// Each with the sum of the numbers of the lords who learn of it.
    sentences: Vec<(u8, String)>,
    /// A lord's number, and the places on its hero's way.
    journeys: Vec<(u8, Vec<usize>)>,
    /// The same for a passage through a gate or by magic, which has only its two ends.
    jumps: Vec<(u8, [usize; 2])>,
    battles: Vec<Clash>,
}

/// Lords are given by their numbers, and a neutral army as 0.
#[derive(Serialize)]
struct Clash {
    number: usize,
    place: usize,
    /// The attacker, and then the defender.
    lords: [u8; 2],
    /// None after a draw, or if the game stops first.
    winner: Option<u8>,
}

#[derive(Default)]
pub(super) struct Chronicle {
    pub(super) days: Vec<Day>,
    pub(super) battles: Vec<GameData>,
    today: Deeds,
    surveyor: Surveyor,
    census_taker: CensusTaker,
}

impl Chronicle {
    pub(super) fn of(header: &Header<Realm>, entries: &[Entry<Realm>]) -> Result<Self> {
        let (mut chronicle, mut game, mut coming) = (Self::default(), header.start(), entries.iter().skip(1));
        walk(&mut game, entries, |_, events, game| {
            (0..events.len()).try_for_each(|next| chronicle.note(header, game, events, next))?;
            // A day is shown before its last Pass, which also brings the next morning's income and bills.
            let ends_day =
                matches!(coming.next(), Some(Entry::Command(Command::Pass, _))) && pass_ends_day(&game.world);
            let is_evening = ends_day && i64::from(game.world.day) < game.world.rules().general.max_days;
            if game.world.day as usize + usize::from(is_evening) > chronicle.days.len() {
                chronicle.close_day(game);
            }
            if ends_day && game.world.rules().simulation.is_on {
                chronicle.census_taker.follow(game);
            }
            Ok(())
        })?;
        if let Some(unfinished) = game.world.fight.as_deref().filter(|fight| fight.battle.outcome().is_none()) {
            chronicle.add_battle(header, &game.world, unfinished)?;
        }
        chronicle.close_day(&game);
        Ok(chronicle)
    }

    /// Notes one of a command's events.
    fn note(&mut self, header: &Header<Realm>, game: &Realm, events: &[Event], next: usize) -> Result<()> {
        let (world, event) = (&game.world, events[next]);
        let audience = Side::BOTH.into_iter().filter(|&side| event.is_known_to(side)).map(Side::number).sum();
        let sentence = narrate_one(world.rules(), header.names(), events, next);
        self.today.sentences.extend(sentence.map(|sentence| (audience, sentence)));
        match (event, &world.fight) {
            (Event::Travelled { side, from, to }, _) => {
                self.today.journeys.push((side.number(), way(game, side, from, to)))
            }
            (Event::Passed { side, at, to: Some(to) }, _) => {
                self.today.jumps.push((side.number(), [at, to].map(|spot| place(world.map.grid, spot))))
            }
            (Event::FightEnded { .. }, Some(fight)) => self.add_battle(header, world, fight)?,
            _ => {}
        }
        Ok(())
    }

    fn add_battle(&mut self, header: &Header<Realm>, world: &World, fight: &Fight) -> Result<()> {
        let lords = fight.lords().map(|lord| lord.map_or(0, Side::number));
        let winner = fight.battle.outcome().and_then(|outcome| outcome.winner).map(|side| lords[side]);
        self.today.battles.push(Clash {
            number: self.battles.len(),
            place: place(world.map.grid, fight.at),
            lords,
            winner,
        });
        let orders: Vec<_> = fight.orders.iter().map(|&order| Entry::Command(order, Vec::new())).collect();
        self.battles.push(battle_data(
            &fight.start,
            &orders,
            battle_names(fight.lords(), header.names()),
            header.seed,
        )?);
        Ok(())
    }

    fn close_day(&mut self, game: &Realm) {
        let (evening, life) = (self.surveyor.survey(&game.world), self.census_taker.take(game));
        self.days.push(Day { evening, life, deeds: std::mem::take(&mut self.today) });
    }
}

fn pass_ends_day(world: &World) -> bool {
    world.phase == Phase::Map && world.turn == Side::Two
}

/// An event tells only where a journey began and ended. This is the best way between the two that the lord now
/// knows, which leaves out any dead end that the hero tried in the fog.
fn way(game: &Realm, side: Side, from: Spot, to: Spot) -> Vec<usize> {
    let (grid, lord, view) = (game.world.map.grid, game.world.lord(side), game.view(side));
    let [start, end] = [from, to].map(|spot| grid.cell_at(spot));
    let hero = lord.heroes.iter().find(|hero| hero.number == lord.heroes.current_number);
    let route = hero.and_then(|hero| {
        let mut as_it_left = hero.clone();
        as_it_left.is_afloat = view.rules().is_water(lord.fog[start]);
        let chart = view.pathfinder(&as_it_left);
        // A boat that was boarded is no longer there to be walked to.
        let by_shore = || {
            let shores = grid.around(end).into_iter().filter(|&shore| chart.step(end, shore).is_some());
            let way = shores.filter_map(|shore| chart.route(start, shore)).min_by_key(Vec::len)?;
            Some([vec![end], way].concat())
        };
        chart.route(start, end).or_else(by_shore)
    });
    route
        .unwrap_or_else(|| vec![end])
        .into_iter()
        .chain([start])
        .rev()
        .map(|cell| place(grid, grid.spot(cell)))
        .collect()
}
