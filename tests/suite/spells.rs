//! Spells that burst, heal and poison.

use std::sync::Arc;

use muster::battle::{Battle, Event, Placed, Rules};
use muster::game::Side;

use crate::positions::{give, health_at, place, rules};
use crate::support::{Sandbox, repo};

/// A Mage at 0 0 with 50% crit, whose Fireball is free and has this effect, among stacks of 5 Imps of 100 health.
fn battle(effect: &[&str], stacks: &[(Side, (u8, u8))]) -> Battle {
    let changes: Vec<String> = effect.iter().chain(&["mana=0"]).map(|key| format!("spells.Fireball.{key}")).collect();
    let fixed = ["battle.orders_per_turn=1", "units.Imp.health=100", "heroes.Mage.crit_percent=50"];
    let rules = rules(&changes.iter().map(String::as_str).chain(fixed).collect::<Vec<_>>());
    let mut pieces: Vec<Placed> = stacks.iter().map(|&(side, cell)| place(&rules, side, cell, 5, "Imp")).collect();
    pieces.extend([place(&rules, Side::One, (0, 0), 0, "Mage"), place(&rules, Side::Two, (9, 7), 0, "Mage")]);
    let enemy = pieces.last_mut().unwrap();
    (enemy.spells, enemy.stats.attack, enemy.stats.range) = (rules.spells().collect(), 200, 20);
    Battle::from_pieces(Arc::clone(&rules), 1, &pieces).unwrap()
}

#[test]
fn a_burst_wounds_the_unshielded_enemies_around_its_target() {
    let enemies = [(5, 5), (4, 4), (6, 5), (7, 5)].map(|cell| (Side::Two, cell));
    let stacks = [&enemies[..], &[(Side::One, (5, 4))]].concat();
    let mut battle = battle(&["effect=burst", "power=100"], &stacks);
    for line in ["Pass", "Cast Shield At 6 5", "Cast Fireball At 5 5"] {
        give(&mut battle, line).unwrap();
    }
    let health: Vec<_> = stacks.iter().map(|&(_, (x, y))| health_at(&battle, x, y).unwrap()).collect();
    assert_eq!(health, [350, 350, 500, 500, 500]);
}

#[test]
fn healing_raises_the_dead_up_to_the_first_count() {
    let mut battle = battle(&["effect=heal", "power=140"], &[(Side::One, (1, 1)), (Side::Two, (5, 5))]);
    for (cell, expected) in [
        ("1 1", "Imp at 1 1 is unhurt"),
        ("0 0", "Mage at 0 0 is a hero, and only stacks can be healed"),
        ("5 5", "Imp at 5 5 is the enemy's"),
    ] {
        assert_eq!(give(&mut battle, &format!("Cast Fireball At {cell}")).unwrap_err().to_string(), expected);
    }
    give(&mut battle, "Pass").unwrap();
    give(&mut battle, "Attack 9 7 At 1 1").unwrap();
    let hurt = health_at(&battle, 1, 1).unwrap();
    assert!((200..290).contains(&hurt));
    for expected in [(210, 2), (290 - hurt, 0)] {
        let events = give(&mut battle, "Cast Fireball At 1 1").unwrap();
        assert!(matches!(events[1], Event::Healed { restored, raised, .. } if (restored, raised) == expected));
        give(&mut battle, "Pass").unwrap();
    }
    assert_eq!(health_at(&battle, 1, 1), Some(500));
}

#[test]
fn poison_wounds_at_the_start_of_so_many_turns() {
    let mut battle = battle(&["effect=poison", "power=40", "turns=2"], &[(Side::One, (1, 1)), (Side::Two, (5, 5))]);
    let health = ["Cast Fireball At 5 5", "Pass", "Pass", "Pass", "Pass"].map(|line| {
        give(&mut battle, line).unwrap();
        health_at(&battle, 5, 5).unwrap()
    });
    assert_eq!(health, [440, 440, 380, 380, 380]);
}

#[test]
fn an_effect_takes_just_its_own_figures() {
    let fault = |changes: &[&str]| Rules::load_with(&repo("benches/reference.toml"), changes).unwrap_err().to_string();
    assert!(fault(&["spells.Iceball.effect=heal"]).contains("a heal spell takes no turns"));
    assert!(fault(&["spells.Fireball.effect=poison"]).contains("turns"));
}

#[test]
fn bots_cast_each_effect_and_the_replay_tells_it() {
    let sandbox = Sandbox::new();
    for bot in ["greedy", "search-fast:tactics.nodes=100"] {
        for (effect, told) in [
            ("effect = 'burst'", "spell damage"),
            ("effect = 'heal'", " regains "),
            ("effect = 'poison'\nturns = 2", "is poisoned: 77 a turn for 2 turns"),
        ] {
            let heroes = ["Mage", "Warrior"].map(|hero| {
                format!("[[heroes]]\nname = '{hero}'\nattack = 0\ncrit_percent = 0\nspells = ['Fireball']\n")
            });
            let spell = format!("[[spells]]\nname = 'Fireball'\nmana = 1\npower = 77\nrange = false\n{effect}\n");
            sandbox.write("rules.toml", format!("extends = 'tactical'\n{}{spell}", heroes.concat()));
            let run = format!("run-{}-{}", bot.len(), told.len());
            sandbox.run(&format!("tournament --bots {bot},{bot} --games 2 --rules rules.toml --out {run}")).ok();
            assert!(sandbox.run(&format!("replay {run} --game 1")).ok().out.contains(told), "{bot}: {effect}");
        }
    }
}
