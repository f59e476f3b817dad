//! The living map and its bounties, tick by tick on a long field.

mod adventurers;
mod books;
mod choice;
mod danger;
mod escrow;
mod expeditions;
mod headway;
mod npcs;
mod payment;
mod posting;
mod raids;
mod random_lords;
mod rescue;
mod triggers;

use crate::games::realm::engine::simulation::{
    Activity, Bounty, Ending, Opinion, QuitReason, SimulationEvent, Stance, TickIndex, Walker, WalkerId, WalkerKind,
    Wish,
};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::test_game::{PINNED, TestGame, nth_object, rules_from};
use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::input::merge::merge;
use crate::core::input::node::{Node, Place};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::{Event, Realm, RealmRules};

/// The field is 80 by 9, and the castles are at the ends of this row. A lone number is a place on it.
const ROW: u16 = 4;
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

fn round_rules(map: &str, overrides: &[&str]) -> Result<Arc<RealmRules>> {
    let mut ruleset = PINNED.clone();
    ["callings", "personalities", "outfits", "strongholds"].into_iter().for_each(|list| _ = ruleset.take(list));
    merge(&mut ruleset, Node::parse(include_str!("pinned.toml"), &Place::start_of("pinned"))?);
    rules_from(ruleset, map, overrides)
}

/// A game whose ticks a test runs itself, with all that player 1 has heard in them.
#[derive(Clone)]
struct Land {
    trial: TestGame,
    news: Vec<SimulationEvent>,
}

impl Deref for Land {
    type Target = TestGame;

    fn deref(&self) -> &TestGame {
        &self.trial
    }
}

impl DerefMut for Land {
    fn deref_mut(&mut self) -> &mut TestGame {
        &mut self.trial
    }
}

impl Land {
    fn of(rules: Arc<RealmRules>, seed: u64) -> Self {
        Self { trial: TestGame(Realm::new(rules, seed)).begun(), news: Vec::new() }
    }

    fn on(map: &str, overrides: &[&str]) -> Self {
        Self::of(round_rules(map, overrides).unwrap_or_else(|error| panic!("{error}")), 1)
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

    fn add(&mut self, lord: Option<Side>, kind: WalkerKind, x: u16) -> WalkerId {
        let cell = self.map.grid.cell_at(spot(x));
        self.spawn(lord, kind, cell).id
    }

    fn adventurer(&mut self, personality: &str, calling: &str, x: u16) -> WalkerId {
        let simulation = &self.shared_rules().simulation;
        let id = self.add(Some(Side::One), WalkerKind::Adventurer(simulation.classes.named(calling).unwrap()), x);
        self.edit(id).profile.personality = simulation.personalities.named(personality).unwrap();
        id
    }

    fn fighter(&mut self, x: u16) -> WalkerId {
        self.adventurer("Steady", "Fighter", x)
    }

    /// It has no errand, and so stays where it is until it sees somebody.
    fn raider(&mut self, lair: &str, x: u16) -> WalkerId {
        self.add(None, WalkerKind::Raider(self.shared_rules().simulation.strongholds.named(lair).unwrap()), x)
    }

    fn stronghold(&mut self, lair: &str, x: u16) -> WalkerId {
        self.add(None, WalkerKind::Stronghold(self.shared_rules().simulation.strongholds.named(lair).unwrap()), x)
    }

    fn first(&self, kind: WalkerKind) -> WalkerId {
        self.simulation.walkers.iter().find(|walker| walker.kind == kind).unwrap().id
    }

    #[track_caller]
    fn who(&self, id: WalkerId) -> &Walker {
        self.simulation.walker(id).unwrap()
    }

    #[track_caller]
    fn edit(&mut self, id: WalkerId) -> &mut Walker {
        let index = self.simulation.index_of(id).unwrap();
        &mut self.simulation.walkers[index]
    }

    fn is_gone(&self, id: WalkerId) -> bool {
        self.simulation.walker(id).is_none()
    }

    fn promote(&mut self, id: WalkerId, level: i64) {
        let (rules, walker) = (self.shared_rules(), self.edit(id));
        walker.profile.level = level;
        walker.update_stats(&rules);
    }

    /// Puts a walker on a place, where it can do anything but walk.
    fn hold(&mut self, id: WalkerId, x: u16) {
        let (cell, walker) = (self.map.grid.cell_at(spot(x)), self.edit(id));
        (walker.cell, walker.at, walker.next_step, walker.is_indoors) = (cell, spot(x), u32::MAX, false);
        walker.route.clear();
    }

    fn let_go(&mut self, id: WalkerId) {
        self.edit(id).next_step = 0;
    }

    /// A Steady Fighter who cannot walk.
    fn held_fighter(&mut self, x: u16) -> WalkerId {
        let id = self.fighter(x);
        self.hold(id, x);
        id
    }

    /// Sends player 1's hero to look at a place.
    fn scout(&mut self, x: u16) {
        self.station(Side::One, &format!("{x} {}", ROW - 1), &[]);
    }

    fn post_kill(&mut self, id: WalkerId, reward: i64) {
        let x = self.who(id).at.x;
        self.scout(x);
        self.say(&format!("Post Kill On {id} Reward {reward}"));
    }

    fn tick(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        let Realm { world, dice, .. } = &mut self.trial.0;
        world.tick_context(dice, &mut |event| events.push(event)).run_tick(&mut TickIndex::default());
        events
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for event in self.tick() {
                if let Event::Simulation { side: Side::One, event: news } = event {
                    self.news.push(news);
                }
            }
        }
    }

    /// Returns the tick of the game at which it first holds.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Land) -> bool) -> u32 {
        for _ in 0..1000 {
            if holds(self) {
                return self.simulation.tick;
            }
            self.run(1);
        }
        panic!("it never came to pass: {:?}", self.news);
    }

    /// Runs until bounty 1 ends.
    #[track_caller]
    fn finish(&mut self) -> (u32, Ending) {
        self.until(|land| land.ending().is_some());
        self.bounty(1).ended.unwrap()
    }

    /// It dies by nobody's hand, and a tick passes.
    fn fell(&mut self, id: WalkerId) {
        self.edit(id).health = 0;
        self.run(1);
    }

    #[track_caller]
    fn bounty(&self, number: u32) -> &Bounty {
        self.view().all_bounties().find(|bounty| bounty.number == number).unwrap()
    }

    /// Of bounty 1, as are the next three.
    fn ending(&self) -> Option<Ending> {
        self.bounty(1).ended.map(|ended| ended.1)
    }

    /// Paid, refunded, and gone as a fee.
    fn settled(&self) -> [i64; 3] {
        let escrow = self.bounty(1).escrow;
        [escrow.paid, escrow.refunded, escrow.fee]
    }

    fn thinks(&self, id: WalkerId) -> Opinion {
        self.view().opinion(self.who(id), self.bounty(1))
    }

    fn stance(&self, id: WalkerId) -> Stance {
        self.thinks(id).stance
    }

    /// Gold, experience and fame.
    fn earnings(&self, id: WalkerId) -> [i64; 3] {
        let walker = self.who(id);
        [walker.gold, walker.profile.experience, walker.profile.fame]
    }

    fn excuses(&self) -> Vec<QuitReason> {
        self.news
            .iter()
            .filter_map(|news| if let SimulationEvent::Quit { reason, .. } = *news { Some(reason) } else { None })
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
