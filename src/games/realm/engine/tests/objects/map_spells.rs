//! The spells that objects teach, on the map and in battle.

use super::{SHIPPED, TestGame, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::rules::Bonus;
use crate::games::realm::engine::simulation::WalkerKind;

/// Those cast on an adventurer, each with its mana, the health that it restores and the shield that it raises.
const BOONS: [(&str, i64, i64, i64); 2] = [("Succour", 15, 100, 0), ("Aegis", 15, 0, 80)];

#[test]
fn each_adventure_spell_does_its_work_for_its_mana_once_a_day() {
    type Holds = fn(&TestGame) -> bool;
    let spells: [(&str, i64, Holds); 9] = [
        ("Summon Boat", 8, |game| game.map.boats == [game.cell("10 3")]),
        ("View Air", 10, |game| game.has_explored(Side::One, "19 2") && !game.has_explored(Side::One, "20 2")),
        ("View Earth", 10, |game| game.has_explored(Side::One, "30 1")),
        ("Visions", 15, |game| game.view().intelligence().is_some_and(|report| report.secrets.is_some())),
        ("Disguise", 20, |game| !game.has_explored(Side::Two, "18 2") && game.has_explored(Side::Two, "19 2")),
        ("Mirth", 20, |game| game.stats().bonuses[Bonus::Morale] == 2),
        ("Town Portal", 60, |game| game.hero_spot() == "0 1"),
        ("Tailwind", 50, |game| game.hero().movement == 2800),
        ("Second Wind", 50, |game| game.hero().movement == 2300),
    ];
    let mut start = yard(&[entry("Gold Mine", "30 1", "")], &[]);
    assert_eq!(start.rules().map_spells.ids().len(), spells.len() + BOONS.len());
    start.station(Side::One, "10 2", &[]);
    start.reveal_all(Side::Two);
    for (name, mana, holds) in spells {
        let mut game = start.clone();
        let cast = format!("Cast {name}");
        // Every hero knows that one.
        if name != "Second Wind" {
            game.refuses(&cast, "does not know");
            game.learn(name);
        }
        game.hero_mut().mana_spent = 101 - mana;
        game.refuses(&cast, &format!("costs {mana} mana"));
        game.hero_mut().mana_spent = 0;
        assert!(!holds(&game), "{name}");
        game.say(&cast);
        assert!(holds(&game) && game.hero().mana_spent == mana, "{name}");
        game.refuses(&cast, "once a day");
    }
}

#[test]
fn any_hero_heals_or_shields_its_own_adventurers_as_often_as_mana_allows() {
    let mut start = yard(&[entry("Anti-magic Garrison", "5 1", "")], &[]);
    let cell = start.cell("20 1");
    let [first, second, rival] = [Side::One, Side::One, Side::Two].map(|side| {
        let walker = start.spawn(Some(side), WalkerKind::Adventurer(Default::default()), cell);
        walker.stats.health = 101;
        walker.health = 1;
        walker.id
    });
    let state = |game: &TestGame, id| game.simulation.walker(id).map(|walker| (walker.health, walker.shield)).unwrap();
    for (name, mana, heals, shields) in BOONS {
        let mut game = start.clone();
        let on = |id| format!("Cast {name} On {id}");
        game.refuses(&format!("Cast {name}"), "is cast on an adventurer");
        game.refuses(&on(rival), "not an adventurer of yours");
        game.say(&on(first));
        assert_eq!([first, second].map(|id| state(&game, id)), [(1 + heals, shields), (1, 0)], "{name}");
        game.refuses(&on(first), "with a use for");
        game.say(&on(second));
        assert_eq!((state(&game, second), game.hero().mana_spent), ((1 + heals, shields), 2 * mana), "{name}");
        game.hero_mut().mana_spent = 101 - mana;
        game.refuses(&on(second), &format!("costs {mana} mana"));
        game.station(Side::One, "5 1", &[]);
        game.refuses(&on(second), "on this ground");
    }
}

#[test]
fn each_battle_spell_once_learnt_changes_its_target() {
    let battle = &SHIPPED.public.battle;
    let mut overrides: Vec<_> = battle.spells().map(|id| format!("spells.{}.range=20", battle[id].name)).collect();
    overrides.push("magic.mana_per_point=20".into());
    overrides.extend(["units.Peasant.health=1000".into(), "units.Archer.health=100000".into()]);
    let start =
        TestGame::facing(&["9 Peasant"], &["5 Archer"], &overrides.iter().map(String::as_str).collect::<Vec<_>>());
    for spell in battle.spells().map(|id| &battle[id]) {
        let mut game = start.clone();
        let target = if spell.effect.is_friendly() { 0 } else { 2 };
        game.learn(&spell.name);
        game.go("11 1");
        // The archers leave a wound to heal.
        game.say(&format!("Pass; Attack {} At {}; Pass", game.piece_at(2), game.piece_at(0)));
        let before = game.battle().field().position.pieces[target];
        game.say(&format!("Cast {} At {}", spell.name, game.piece_at(target)));
        assert_ne!(game.battle().field().position.pieces[target], before, "{}", spell.name);
    }
}

#[test]
fn a_spell_that_would_do_nothing_is_refused() {
    let mut game = yard(&[], &[]);
    game.give_artifact("Scroll of Town Portal");
    game.learn("Summon Boat");
    game.refuses("Cast Town Portal", "would do nothing");
    game.refuses("Cast Summon Boat", "would do nothing");
    game.station(Side::One, "9 3", &[]);
    game.refuses("Cast Summon Boat", "would do nothing");
    game.say("Cast Town Portal");
    assert_eq!((game.hero().is_afloat, &game.map.boats[..]), (false, &[game.cell("9 3")][..]));
}
