//! The living map and its bounties, tick by tick on a long field.

mod accounting;
mod adventurers;
mod appeal;
mod danger;
mod escrow;
mod expeditions;
mod liveness;
mod npcs;
mod payment;
mod posting;
mod raids;
mod random_lords;
mod rescue;
mod triggers;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::test_game::{PINNED, TestGame, nth_object, rules_from};
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::input::merge::merge;
use crate::core::input::node::{Node, Place};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::simulation::{
    Activity, Bounty, Ending, Opinion, QuitReason, SimulationEvent, Stance, TickIndex, Walker, WalkerId, WalkerKind,
    Wish,
};
use crate::games::realm::engine::{Event, Realm, RealmRules};

/// The map is 80 by 9, and the castles are at the ends of this row. Tests name a place on it by its x alone.
const ROW: u16 = 4;
const MOST_TICKS_AWAITED: u32 = 1000;
const VILLAGE: &str = "villages = [{ player = 1, at = '15 4' }]";

fn spot(x: u16) -> Spot {
    Spot { x, y: ROW, level: 0 }
}

/// The field has only the villages, posts and strongholds that `keys` give it.
fn field(keys: &str, is_water: impl Fn(u16, u16) -> bool) -> String {
    let symbol = |x, y| match (x, y) {
        (0, ROW) => '1',
        (79, ROW) => '2',
        _ if is_water(x, y) => '~',
        _ => ',',
    };
    let rows: String = (0..9).map(|y| (0..80).map(|x| symbol(x, y)).chain(['\n']).collect::<String>()).collect();
    let lacking = ["villages", "posts", "strongholds"].into_iter().filter(|key| !keys.contains(key));
    format!("surface = '''\n{rows}'''\n{}{keys}", lacking.map(|key| key.to_owned() + " = []\n").collect::<String>())
}

/// The rules of `pinned.toml`, whose figures make the expected results easy to work out.
fn round_number_rules(map: &str, overrides: &[&str]) -> Result<Arc<RealmRules>> {
    let mut ruleset = PINNED.clone();
    for list in ["callings", "personalities", "outfits", "strongholds"] {
        ruleset.take(list);
    }
    merge(&mut ruleset, Node::parse(include_str!("pinned.toml"), &Place::start_of("pinned"))?);
    rules_from(ruleset, map, overrides)
}

/// A game whose ticks a test runs itself, with the events that player 1 has heard in them.
#[derive(Clone)]
struct LivingGame {
    base: TestGame,
    events: Vec<SimulationEvent>,
}

impl Deref for LivingGame {
    type Target = TestGame;

    fn deref(&self) -> &TestGame {
        &self.base
    }
}

impl DerefMut for LivingGame {
    fn deref_mut(&mut self) -> &mut TestGame {
        &mut self.base
    }
}

impl LivingGame {
    fn of(rules: Arc<RealmRules>, seed: u64) -> Self {
        Self { base: TestGame(Realm::new(rules, seed)).begun(), events: Vec::new() }
    }

    fn on(map: &str, overrides: &[&str]) -> Self {
        Self::of(round_number_rules(map, overrides).unwrap_or_else(|error| panic!("{error}")), 1)
    }

    fn with(keys: &str, overrides: &[&str]) -> Self {
        Self::on(&field(keys, |_, _| false), overrides)
    }

    fn new(overrides: &[&str]) -> Self {
        Self::with("", overrides)
    }

    fn shared_rules(&self) -> Arc<PublicRules> {
        Arc::clone(&self.rules.public)
    }

    fn add_walker(&mut self, lord: Option<Side>, kind: WalkerKind, x: u16) -> WalkerId {
        let cell = self.map.grid.cell_at(spot(x));
        self.spawn(lord, kind, cell).id
    }

    fn adventurer(&mut self, personality: &str, class: &str, x: u16) -> WalkerId {
        let simulation = &self.shared_rules().simulation;
        let id = self.add_walker(Some(Side::One), WalkerKind::Adventurer(simulation.classes.named(class).unwrap()), x);
        self.walker_mut(id).profile.personality = simulation.personalities.named(personality).unwrap();
        id
    }

    fn fighter(&mut self, x: u16) -> WalkerId {
        self.adventurer("Steady", "Fighter", x)
    }

    /// A raider with no goal, which stays where it is until it sees an enemy.
    fn raider(&mut self, kind: &str, x: u16) -> WalkerId {
        self.add_walker(None, WalkerKind::Raider(self.shared_rules().simulation.strongholds.named(kind).unwrap()), x)
    }

    fn stronghold(&mut self, kind: &str, x: u16) -> WalkerId {
        self.add_walker(
            None,
            WalkerKind::Stronghold(self.shared_rules().simulation.strongholds.named(kind).unwrap()),
            x,
        )
    }

    fn first_walker(&self, kind: WalkerKind) -> WalkerId {
        self.simulation.walkers.iter().find(|walker| walker.kind == kind).unwrap().id
    }

    #[track_caller]
    fn walker(&self, id: WalkerId) -> &Walker {
        self.simulation.walker(id).unwrap()
    }

    #[track_caller]
    fn walker_mut(&mut self, id: WalkerId) -> &mut Walker {
        let index = self.simulation.index_of(id).unwrap();
        &mut self.simulation.walkers[index]
    }

    fn is_gone(&self, id: WalkerId) -> bool {
        self.simulation.walker(id).is_none()
    }

    fn promote(&mut self, id: WalkerId, level: i64) {
        let rules = self.shared_rules();
        let walker = self.walker_mut(id);
        walker.profile.level = level;
        walker.update_stats(&rules);
    }

    /// Moves a walker, and stops it from walking. It can still do anything else.
    fn pin(&mut self, id: WalkerId, x: u16) {
        let grid = self.map.grid;
        let walker = self.walker_mut(id);
        walker.move_to(grid, grid.cell_at(spot(x)));
        walker.next_step = u32::MAX;
        walker.route.clear();
    }

    fn unpin(&mut self, id: WalkerId) {
        self.walker_mut(id).next_step = 0;
    }

    /// A Steady Fighter who cannot walk.
    fn pinned_fighter(&mut self, x: u16) -> WalkerId {
        let id = self.fighter(x);
        self.pin(id, x);
        id
    }

    /// Sends player 1's hero to look at a place.
    fn scout(&mut self, x: u16) {
        self.station(Side::One, &format!("{x} {}", ROW - 1), &[]);
    }

    fn post_kill(&mut self, id: WalkerId, reward: i64) {
        let x = self.walker(id).at.x;
        self.scout(x);
        self.say(&format!("Post Kill On {id} Reward {reward}"));
    }

    fn tick(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        let Realm { world, dice, .. } = &mut self.base.0;
        world.tick_context(dice, &mut |event| events.push(event)).run_tick(&mut TickIndex::default());
        events
    }

    fn run_ticks(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for event in self.tick() {
                if let Event::Simulation { side: Side::One, event } = event {
                    self.events.push(event);
                }
            }
        }
    }

    /// Runs ticks until a condition holds, and returns the tick of the game in which it first does.
    #[track_caller]
    fn run_until(&mut self, holds: impl Fn(&LivingGame) -> bool) -> u32 {
        for _ in 0..MOST_TICKS_AWAITED {
            if holds(self) {
                return self.simulation.tick;
            }
            self.run_ticks(1);
        }
        panic!("the condition never held: {:?}", self.events);
    }

    /// Runs until bounty 1 ends.
    #[track_caller]
    fn run_until_ended(&mut self) -> (u32, Ending) {
        self.run_until(|game| game.ending().is_some());
        let end = self.bounty(1).ended.unwrap();
        (end.tick, end.ending)
    }

    /// The walker dies with no killer, and a tick passes.
    fn kill(&mut self, id: WalkerId) {
        self.walker_mut(id).health = 0;
        self.run_ticks(1);
    }

    #[track_caller]
    fn bounty(&self, number: u32) -> &Bounty {
        self.view().all_bounties().find(|bounty| bounty.number == number).unwrap()
    }

    /// How bounty 1 ended.
    fn ending(&self) -> Option<Ending> {
        self.bounty(1).ended.map(|end| end.ending)
    }

    /// The gold of bounty 1 that was paid, refunded, and lost as a fee.
    fn settlement(&self) -> [i64; 3] {
        let escrow = self.bounty(1).escrow;
        [escrow.paid, escrow.refunded, escrow.fee]
    }

    /// What an adventurer thinks of bounty 1.
    fn opinion(&self, id: WalkerId) -> Opinion {
        self.view().opinion(self.walker(id), self.bounty(1))
    }

    fn stance(&self, id: WalkerId) -> Stance {
        self.opinion(id).stance
    }

    /// Gold, experience and fame.
    fn earnings(&self, id: WalkerId) -> [i64; 3] {
        let walker = self.walker(id);
        [walker.gold, walker.profile.experience, walker.profile.fame]
    }

    fn quit_reasons(&self) -> Vec<QuitReason> {
        self.events
            .iter()
            .filter_map(|event| if let SimulationEvent::Quit { reason, .. } = *event { Some(reason) } else { None })
            .collect()
    }

    fn gold(&self) -> i64 {
        self.economies[0].gold()
    }

    fn has_explored(&self, side: Side, x: u16) -> bool {
        self.map.fog[side].is_explored(self.map.grid.cell_at(spot(x)))
    }
}

fn coins(gold: i64) -> Resources {
    Resources::of(Resource::Gold, gold)
}
