//! Grounds, which change magic and fights around them.

use super::{SHIPPED, TestGame, entry, yard};
use crate::core::game::Side;
use crate::games::battle::engine::lineup::KnownSpell;

const SPELLS: [&str; 5] = ["Magic Arrow", "Lightning Bolt", "Ice Lance", "Implosion", "Fireball"];

/// A fight at 3 1 against a neutral Necromancer, for a hero with a spell of each school.
fn fight(objects: &[(&str, &str)], army: &[&str], prepare: fn(&mut TestGame)) -> TestGame {
    let guard = |at: &str| if at == "3 1" { "guard = ['1 Necromancer']" } else { "" };
    let plain = objects.iter().all(|object| object.1 != "3 1").then_some(&("Sawmill", "3 1"));
    let entries: Vec<_> = objects.iter().chain(plain).map(|(kind, at)| entry(kind, at, guard(at))).collect();
    let mut game = yard(&entries, &[]);
    game.station(Side::One, "2 1", army);
    for spell in &SPELLS[1..] {
        game.learn(spell);
    }
    prepare(&mut game);
    game.go("3 1");
    game
}

fn on(kind: &str, army: &[&str]) -> TestGame {
    fight(&[(kind, "4 1")], army, |_| {})
}

fn hero_spell(game: &TestGame, name: &str) -> Option<KnownSpell> {
    let caster = game.battle().field().lineup.casters[0].as_ref()?;
    caster.spells.iter().copied().find(|spell| game.rules().battle[spell.id].name == name)
}

fn creature_spells(game: &TestGame) -> Vec<KnownSpell> {
    game.battle().field().lineup.conjurers.iter().map(|conjurer| conjurer.spell).collect()
}

#[test]
fn magic_ground_makes_an_expert_of_a_hero_and_only_the_plains_of_a_creature() {
    let plain = fight(&[], &["1 Peasant"], |_| {});
    let expert = fight(&[], &["1 Peasant"], |game| {
        for skill in ["Air Magic", "Water Magic", "Earth Magic", "Fire Magic"] {
            game.give_skill(skill, 3);
        }
    });
    for (kind, raised) in [
        ("Magic Clouds", &SPELLS[1..2]),
        ("Lucid Pools", &SPELLS[2..3]),
        ("Rockland", &SPELLS[3..4]),
        ("Fiery Fields", &SPELLS[4..]),
        ("Magic Plains", &SPELLS[1..]),
    ] {
        let game = on(kind, &["1 Peasant"]);
        for spell in &SPELLS[1..] {
            assert_ne!(hero_spell(&plain, spell), hero_spell(&expert, spell));
            let like = if raised.contains(spell) { &expert } else { &plain };
            assert_eq!(hero_spell(&game, spell), hero_spell(like, spell), "{kind}: {spell}");
        }
        assert_eq!(creature_spells(&game) != creature_spells(&plain), kind == "Magic Plains", "{kind}");
    }
}

#[test]
fn ground_sways_each_alignment_but_not_the_undead() {
    // Second attack, lost turn and double force, in 24ths, for the good, the evil, the neutral and the undead.
    for (kind, expected) in [
        ("Holy Ground", [[1, 0, 0], [0, 2, 0], [0, 0, 0], [0, 0, 0]]),
        ("Evil Fog", [[0, 2, 0], [1, 0, 0], [0, 0, 0], [0, 0, 0]]),
        ("Clover Field", [[0, 0, 0], [0, 0, 0], [0, 0, 2], [0, 0, 0]]),
    ] {
        let found = ["1 Peasant", "1 Imp", "1 Goblin", "1 Skeleton"].map(|stack| {
            let chances = on(kind, &[stack]).fighter(0).sway_chances;
            [chances.second_attack, chances.lost_turn, chances.double_force]
        });
        assert_eq!(found, expected, "{kind}");
    }
}

#[test]
fn cursed_ground_allows_only_the_first_level_and_voids_morale_luck_and_native_terrain() {
    let lucky: fn(&mut TestGame) = |game| game.give_artifact("Still Eye of the Dragon");
    let army = ["1 Zombie", "1 Peasant", "1 Imp"];
    let plain = fight(&[], &army, lucky);
    let cursed = fight(&[("Cursed Ground", "4 1")], &army, lucky);
    assert_eq!(SPELLS.map(|spell| hero_spell(&cursed, spell).is_some()), [true, false, false, false, false]);
    assert!(plain.fighter(1).sway_chances.lost_turn > 0 && plain.fighter(1).sway_chances.double_force > 0);
    assert_eq!(cursed.fighter(1).sway_chances, Default::default());
    assert_eq!(plain.fighter(0).stats.stamina, cursed.fighter(0).stats.stamina + 1);
}

#[test]
fn an_anti_magic_garrison_bars_all_spells_and_other_grounds_but_not_native_terrain() {
    let garrison = |ground| fight(&[("Anti-magic Garrison", "3 1"), (ground, "4 1")], &["1 Peasant"], |_| {});
    let plain = fight(&[], &["1 Peasant"], |_| {});
    assert_eq!(creature_spells(&plain).len(), 1);
    for game in ["Magic Plains", "Holy Ground", "Cursed Ground"].map(garrison) {
        assert!(game.battle().field().lineup.casters[0].as_ref().unwrap().spells.is_empty());
        assert!(creature_spells(&game).is_empty());
        assert_eq!([0, 2].map(|piece| game.fighter(piece)), [0, 2].map(|piece| plain.fighter(piece)));
    }
}

#[test]
fn adventure_spells_feel_the_ground_too() {
    for (kind, level_one, level_four) in
        [("Cursed Ground", true, false), ("Anti-magic Garrison", false, false), ("Rockland", true, true)]
    {
        let mut game = super::beside(kind);
        game.visit();
        for (spell, is_allowed) in [("View Air", level_one), ("Town Portal", level_four)] {
            game.learn(spell);
            match is_allowed {
                true => _ = game.say(&format!("Cast {spell}")),
                false => game.refuses(&format!("Cast {spell}"), "on this ground"),
            }
        }
        assert_eq!(game.hero().mana_spent, 10 * i64::from(level_one) + 30 * i64::from(level_four), "{kind}");
    }
}

#[test]
fn each_race_has_its_native_terrain_and_alignment() {
    let rules = &SHIPPED.public;
    for (race, terrain, alignment) in [
        ("Castle", "Grass", "good"),
        ("Rampart", "Grass", "good"),
        ("Tower", "Snow", "good"),
        ("Inferno", "Lava", "evil"),
        ("Necropolis", "Dirt", "evil"),
        ("Dungeon", "Cave", "evil"),
        ("Stronghold", "Rough", "neutral"),
        ("Fortress", "Swamp", "neutral"),
        ("Conflux", "Grass", "neutral"),
    ] {
        let own = rules.race(rules.battle.race_named(race).unwrap());
        assert_eq!((own.terrain, own.alignment), (rules.terrains.find(terrain), alignment), "{race}");
    }
}
