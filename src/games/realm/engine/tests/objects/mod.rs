//! Every kind of map object, a file for each family. The expected figures are written out here, never read from the data.

pub(super) mod all_objects;
mod banks;
mod barriers;
mod blessings;
mod bonuses;
mod custom_objects;
mod finds;
mod grounds;
mod learning;
mod map_spells;
mod odds;
mod passages;
mod recruiting;
mod scouting;
mod scripts;
mod secrets;
mod trade;

use std::sync::{Arc, LazyLock};

use super::test_game::{TestGame, nth_object};
use crate::core::game::{Game, Side};
use crate::games::realm::engine::event::VisitResult;
use crate::games::realm::engine::heroes::{Hero, HeroIndex};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{Bonus, Resource};
use crate::games::realm::engine::{Event, RealmRules};

/// Dirt, a canal and a strip of cave, with the castles at 0 1 and 47 1.
const YARD: &str = "surface = '''
,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
1,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,2
,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
________________________________________________
'''
";
/// No new level interrupts a test that does not ask for one.
const NO_LEVELS: &str = "growth.first_level_experience=1000000";
/// The movement points of a straight step in the yard.
const STEP: i64 = 100;

/// It beats any keepers.
const HOST: &[&str] = &["1000 Azure Dragon"];

pub(super) static SHIPPED: LazyLock<Arc<RealmRules>> =
    LazyLock::new(|| super::test_game::rules::<&str>(YARD, &[]).unwrap());

/// An entry of a map's objects, with any further keys.
fn entry(kind: &str, at: &str, more: &str) -> String {
    format!("[[objects]]\nkind = {kind:?}\nat = {at:?}\n{more}\n")
}

fn yard(entries: &[String], overrides: &[&str]) -> TestGame {
    TestGame::on(&format!("{YARD}{}", entries.concat()), &[&[NO_LEVELS], overrides].concat())
}

/// Player 1's hero a step from an object, and in a boat if that floats.
fn beside_own(kind: &str, more: &str, overrides: &[&str]) -> TestGame {
    let objects = &SHIPPED.public.objects;
    let row = if objects[objects.named(kind).unwrap()].is_afloat { 3 } else { 1 };
    let mut game = yard(&[entry(kind, &format!("2 {row}"), more)], overrides);
    game.station(Side::One, &format!("1 {row}"), &[]);
    game
}

fn beside(kind: &str) -> TestGame {
    beside_own(kind, "", &[])
}

impl TestGame {
    /// The same game with every object drawn anew.
    fn redrawn(&self, seed: u64) -> TestGame {
        let mut game = self.clone();
        for placement in &self.map.layout.objects {
            let index = self.objects.id_at(placement.cell).unwrap();
            game.objects[index] = Site::placed(self.rules(), placement, placement.cell, seed);
        }
        game
    }

    /// The hero of the lord to move.
    fn mover_spot(&self) -> String {
        self.map.grid.spot(self.heroes[self.turn].current().unwrap().cell).to_string()
    }

    #[track_caller]
    fn go(&mut self, spot: &str) -> Vec<Event> {
        self.say(&format!("Move {} To {spot}", self.mover_spot()))
    }

    fn way_in(&self) -> String {
        format!("Move {} To {}", self.mover_spot(), self.map.grid.spot(self.objects[nth_object(0)].cell))
    }

    /// What the step onto the first object brings, or staying to visit it again.
    #[track_caller]
    fn visit(&mut self) -> String {
        self.gains(&self.way_in())
    }

    #[track_caller]
    fn visit_result(&mut self) -> VisitResult {
        let visit_result =
            |event| if let Event::Visited { visit_result, .. } = event { Some(visit_result) } else { None };
        self.say(&self.way_in()).into_iter().find_map(visit_result).unwrap()
    }

    /// How commands change the stores and the first hero of the lord to move, less a step for each `Move`.
    #[track_caller]
    fn gains(&mut self, lines: &str) -> String {
        let side = self.turn;
        let realm_rules = Arc::clone(&self.rules);
        let rules = &*realm_rules.public;
        let before = self.0.world.clone();
        let before = before.lord(side);
        let events = self.say(lines);
        let lord = self.lord(side);
        let mut parts = Vec::new();
        let old = &before.heroes[HeroIndex::FIRST];
        let new = &lord.heroes[HeroIndex::FIRST];
        let mut note = |change: i64, name: &str| parts.extend((change != 0).then(|| format!("{change} {name}")));
        for resource in Resource::ALL {
            note(lord.economy.stock[resource] - before.economy.stock[resource], resource.key());
        }
        // The bonuses of a new artifact are not counted.
        let unladen = Hero { pack: old.pack.clone(), ..new.clone() };
        let had = before.heroes.stats(rules, old).bonuses;
        let has = lord.heroes.stats(rules, &unladen).bonuses;
        for bonus in Bonus::ALL {
            note(has[bonus] - had[bonus], bonus.key());
        }
        note(new.movement - old.movement + STEP * lines.matches("Move").count() as i64, "MP");
        note(old.mana_spent - new.mana_spent, "mana");
        for unit in rules.battle.units() {
            note(i64::from(new.army.count(unit)) - i64::from(old.army.count(unit)), &rules.battle[unit].name);
        }
        let experience = |event: &Event| if let Event::Experienced { amount, .. } = event { *amount } else { 0 };
        note(events.iter().map(experience).sum(), "experience");
        parts.extend(new.pack.iter().skip(old.pack.len()).map(|&found| rules.artifacts[found].class.name().into()));
        let learnt = new.spells.iter().skip(old.spells.len());
        parts.extend(learnt.map(|&any_spell| format!("spell {}", rules.rank(any_spell).level)));
        if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
    }

    /// The same for beating the keepers, less what the fight itself brings and costs.
    #[track_caller]
    fn plunder(&mut self) -> String {
        let gains = self.gains("Choose 1; Auto");
        let is_loot = |part: &&str| !part.starts_with('-') && !part.ends_with("experience");
        gains.split(", ").filter(is_loot).collect::<Vec<_>>().join(", ")
    }

    fn keepers(&self) -> Vec<String> {
        self.objects[nth_object(0)].keepers.texts(self.rules())
    }

    fn is_gone(&self) -> bool {
        self.objects.site(self.objects[nth_object(0)].cell).is_none()
    }

    fn has_explored(&self, side: Side, spot: &str) -> bool {
        self.map.fog[side].is_explored(self.cell(spot))
    }

    fn grade(&self, skill: &str) -> u32 {
        self.hero().grade(self.rules().skills.named(skill).unwrap())
    }

    fn learn(&mut self, spell: &str) {
        let any_spell = self.rules().spell_named(spell).unwrap();
        self.hero_mut().spells.push(any_spell);
    }

    fn fill_pack(&mut self) {
        while self.hero().has_pack_room(self.rules()) {
            self.give_artifact("Ring of Conjuring");
        }
    }

    /// Player 2's turn, with its hero where player 1's began, and that one out of the way.
    fn hand_over(&mut self, army: &[&str]) {
        let at = self.map.grid.spot(self.objects[nth_object(0)].cell);
        let beside = Spot { x: at.x - 1, ..at }.to_string();
        let own = self.troops(Side::One);
        self.station(Side::One, "0 1", &own.iter().map(String::as_str).collect::<Vec<_>>());
        self.station(Side::Two, &beside, army);
        self.say("Pass");
    }

    /// Player 1's hero wins a fight where it stands, and has its movement back.
    fn win_a_fight(&mut self) {
        let movement = self.hero().movement;
        let here = self.hero_spot();
        let cell = self.hero().cell;
        let next = self.map.grid.spot(cell.east(1)).to_string();
        self.arm(HOST);
        self.station(Side::Two, &next, &["1 Imp"]);
        self.go(&next);
        while self.0.view(Side::One).fight().is_some() {
            self.say("Auto");
        }
        self.station(Side::One, &here, &[]);
        self.hero_mut().movement = movement;
    }
}
