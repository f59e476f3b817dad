//! A game that a test can talk to, and reach into.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use crate::core::error::Result;
use crate::core::game::{Game, Side};
use crate::core::input::node::{Node, Place, Value};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::lineup::Fighter;
use crate::games::battle::engine::{Battle, UnitId};
use crate::games::realm;
use crate::games::realm::engine::command::parse_spot;
use crate::games::realm::engine::heroes::{Army, Hero, HeroIndex, HeroStats, LearntSkill};
use crate::games::realm::engine::ids::ListIndex;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::SiteId;
use crate::games::realm::engine::simulation::{Walker, WalkerKind};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Event, Realm, RealmRules, View};
use crate::games::shipped::RULESETS;

/// Dirt, to which neither lord is native, with the castles at 0 1 and 29 1.
pub(super) const FIELD: &str = "surface = '''
,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
1,,,,,,,,,,,,,,,,,,,,,,,,,,,,2
,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
'''
";

/// The site of one of a map's objects, which count from 0 in the order of their cells.
pub(super) fn nth_object(index: usize) -> SiteId {
    SiteId::from_index(Side::BOTH.len() + index)
}

/// The field with one object.
pub(super) fn field_with(kind: &str, at: &str, guard: &[&str]) -> String {
    format!("{FIELD}objects = [{{ kind = {kind:?}, at = {at:?}, guard = {guard:?} }}]")
}

pub(super) static PINNED: LazyLock<Node> = LazyLock::new(|| {
    RULESETS.resolve(Node::parse(include_str!("pinned.toml"), &Place::start_of("pinned")).unwrap()).unwrap()
});

/// An empty `map` leaves it to the generator.
pub(super) fn rules<S: AsRef<str>>(map: &str, overrides: &[S]) -> Result<Arc<RealmRules>> {
    rules_from(PINNED.clone(), map, overrides)
}

pub(super) fn rules_from<S: AsRef<str>>(mut ruleset: Node, map: &str, overrides: &[S]) -> Result<Arc<RealmRules>> {
    if let Value::Table(table) = &mut ruleset.value
        && !map.is_empty()
    {
        table.insert("map".into(), Node::parse(map, &Place::start_of("map"))?);
    }
    realm::LISTING.check_rules_with(ruleset, overrides)
}

#[derive(Clone)]
pub(super) struct TestGame(pub(super) Realm);

impl Deref for TestGame {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0.world
    }
}

impl DerefMut for TestGame {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0.world
    }
}

impl TestGame {
    pub(super) fn before_setup(map: &str, overrides: &[&str]) -> Self {
        Self(Realm::new(rules(map, overrides).unwrap_or_else(|error| panic!("{error}")), 1))
    }

    /// Day 1: a Mage of Heaven against a Warrior of Inferno, with no armies and no skills.
    pub(super) fn on(map: &str, overrides: &[&str]) -> Self {
        Self::before_setup(map, overrides).begun()
    }

    pub(super) fn begun(mut self) -> Self {
        self.say("Race Heaven; Race Inferno; Hero Mage; Hero Warrior; Done; Done");
        for heroes in &mut self.heroes {
            heroes[HeroIndex::FIRST].skill_choices = 0;
        }
        self
    }

    pub(super) fn new(overrides: &[&str]) -> Self {
        Self::on(FIELD, overrides)
    }

    /// The heroes side by side at 10 1 and 11 1, with these armies.
    pub(super) fn facing(attackers: &[&str], defenders: &[&str], overrides: &[&str]) -> Self {
        let mut game = Self::new(overrides);
        game.station(Side::One, "10 1", attackers);
        game.station(Side::Two, "11 1", defenders);
        game
    }

    /// Commands, parted by semicolons.
    #[track_caller]
    pub(super) fn say(&mut self, lines: &str) -> Vec<Event> {
        let mut events = Vec::new();
        for line in lines.split(';') {
            let command = self.0.parse(line.trim()).unwrap();
            if let Err(refusal) = self.0.apply(command, &mut |event| events.push(event)) {
                panic!("{line}: {refusal}");
            }
        }
        events
    }

    #[track_caller]
    pub(super) fn refuses(&mut self, line: &str, because: &str) {
        let before = self.0.clone();
        let refusal = self.0.apply(before.parse(line).unwrap(), &mut |_| {}).expect_err(line);
        assert!(refusal.to_string().contains(because), "{line}: {refusal}");
        assert!(self.0 == before, "{line} changed the game");
    }

    /// Both lords pass until player 1 is to move on `day`.
    pub(super) fn pass_to(&mut self, day: u32) -> Vec<Event> {
        let mut events = Vec::new();
        while self.day < day {
            events.extend(self.say("Pass"));
        }
        events
    }

    /// One building a day, with no day lost after the last.
    pub(super) fn build(&mut self, names: &[&str]) {
        for name in names {
            self.economies[0].today = Default::default();
            self.say(&format!("Build {name}"));
        }
    }

    pub(super) fn view(&self) -> View<'_> {
        self.0.view(Side::One)
    }

    pub(super) fn hero(&self) -> &Hero {
        &self.heroes[0][HeroIndex::FIRST]
    }

    pub(super) fn hero_mut(&mut self) -> &mut Hero {
        &mut self.heroes[0][HeroIndex::FIRST]
    }

    pub(super) fn stats(&self) -> HeroStats {
        self.heroes[0].stats(self.rules(), self.hero())
    }

    pub(super) fn hero_spot(&self) -> String {
        self.map.grid.spot(self.hero().cell).to_string()
    }

    pub(super) fn troops(&self, side: Side) -> Vec<String> {
        self.heroes[side][HeroIndex::FIRST].army.texts(self.rules())
    }

    pub(super) fn cell(&self, spot: &str) -> CellId {
        self.map.grid.cell_at(parse_spot(spot).unwrap())
    }

    pub(super) fn unit(&self, name: &str) -> UnitId {
        self.rules().battle.unit_named(name).unwrap()
    }

    pub(super) fn army_of(&self, stacks: &[&str]) -> Army {
        let mut army = Army::default();
        for stack in stacks.iter().map(|text| self.rules().battle.read_stack(text).unwrap()) {
            army.add(stack.unit, stack.count);
        }
        army
    }

    pub(super) fn arm(&mut self, stacks: &[&str]) {
        self.hero_mut().army = self.army_of(stacks);
    }

    /// Puts a lord's first hero on a spot, with an army.
    pub(super) fn station(&mut self, side: Side, spot: &str, stacks: &[&str]) {
        let rules = Arc::clone(&self.0.rules().public);
        let cell = self.cell(spot);
        self.heroes[side][HeroIndex::FIRST].army = self.army_of(stacks);
        let world = &mut self.0.world;
        world.map.place_hero(&rules, &mut world.heroes[side], HeroIndex::FIRST, cell);
    }

    /// Adds a walker outdoors on any cell, or indoors in its lord's castle.
    pub(super) fn spawn(&mut self, lord: Option<Side>, kind: WalkerKind, cell: CellId) -> &mut Walker {
        let World { rules, simulation, map, objects, .. } = &mut self.0.world;
        let home = lord.map_or(cell, |lord| objects.castle(lord).cell);
        let walker = simulation.spawn(&rules.public, map.grid, lord, kind, home);
        if cell != home {
            walker.move_to(map.grid, cell);
        }
        walker
    }

    pub(super) fn reveal_all(&mut self, side: Side) {
        let terrains: Vec<_> = self.rules().terrains.ids().collect();
        self.map.reveal_terrains(side, &terrains);
    }

    pub(super) fn give_skill(&mut self, name: &str, grade: u32) {
        let skill = self.rules().skills.named(name).unwrap();
        self.hero_mut().skills.push(LearntSkill { id: skill, grade });
    }

    pub(super) fn give_artifact(&mut self, name: &str) {
        let artifact = self.rules().artifacts.named(name).unwrap();
        self.hero_mut().pack.push(artifact);
    }

    pub(super) fn battle(&self) -> &Battle {
        &self.fight.as_ref().unwrap().battle
    }

    /// The attacker's stacks and hero come first, and then the defender's.
    pub(super) fn fighter(&self, piece: usize) -> Fighter {
        self.battle().field().lineup.fighters.as_slice()[piece]
    }

    /// Where a piece stands, as a command spells it.
    pub(super) fn piece_at(&self, piece: usize) -> String {
        let cell = self.battle().field().position.pieces.as_slice()[piece].cell;
        format!("{} {}", cell.x(), cell.y())
    }
}

pub(super) fn battle_events(events: Vec<Event>) -> impl Iterator<Item = battle::Event> {
    events.into_iter().filter_map(|event| if let Event::Battle { event, .. } = event { Some(event) } else { None })
}
