//! The spells that objects teach, on the map and in battle.

use std::sync::Arc;

use super::{SHIPPED, Trial, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::rules::Bonus;
use crate::games::realm::engine::simulation::WalkerKind;

/// Those cast on an adventurer, each with its mana, the health that it restores and the shield that it raises.
const BOONS: [(&str, i64, i64, i64); 2] = [("Succour", 15, 100, 0), ("Aegis", 15, 0, 80)];

#[test]
fn each_adventure_spell_does_its_work_for_its_mana_once_a_day() {
    type Holds = fn(&Trial) -> bool;
    let spells: [(&str, i64, Holds); 8] = [
        ("Summon Boat", 8, |trial| trial.map.boats == [trial.cell("10 3")]),
        ("View Air", 10, |trial| trial.has_explored(Side::One, "19 2") && !trial.has_explored(Side::One, "20 2")),
        ("View Earth", 10, |trial| trial.has_explored(Side::One, "30 1")),
        ("Visions", 15, |trial| trial.view().intelligence().is_some_and(|report| report.secrets.is_some())),
        ("Disguise", 20, |trial| !trial.has_explored(Side::Two, "18 2") && trial.has_explored(Side::Two, "19 2")),
        ("Mirth", 20, |trial| trial.figures().bonuses[Bonus::Morale] == 2),
        ("Town Portal", 60, |trial| trial.hero_spot() == "0 1"),
        ("Tailwind", 50, |trial| trial.hero().movement == 2800),
    ];
    let mut start = yard(&[entry("Gold Mine", "30 1", "")], &[]);
    assert_eq!(start.rules().map_spells.ids().len(), spells.len() + BOONS.len());
    start.station(Side::One, "10 2", &[]);
    start.reveal_all(Side::Two);
    for (name, mana, holds) in spells {
        let (mut trial, cast) = (start.clone(), format!("Cast {name}"));
        trial.refuses(&cast, "does not know");
        trial.learn(name);
        trial.hero_mut().mana_spent = 101 - mana;
        trial.refuses(&cast, &format!("costs {mana} mana"));
        trial.hero_mut().mana_spent = 0;
        assert!(!holds(&trial), "{name}");
        trial.say(&cast);
        assert!(holds(&trial) && trial.hero().mana_spent == mana, "{name}");
        trial.refuses(&cast, "once a day");
    }
}

#[test]
fn any_hero_heals_or_shields_its_own_adventurers_as_often_as_mana_allows() {
    let mut start = yard(&[entry("Anti-magic Garrison", "5 1", "")], &[]);
    let (rules, cell) = (Arc::clone(&start.rules.public), start.cell("20 1"));
    let [first, second, rival] = [Side::One, Side::One, Side::Two].map(|side| {
        let index = start.spawn(&rules, Some(side), WalkerKind::Adventurer(Default::default()), cell);
        let walker = &mut start.simulation.walkers[index];
        (walker.stats.health, walker.health) = (101, 1);
        walker.id
    });
    let state = |trial: &Trial, id| trial.simulation.walker(id).map(|walker| (walker.health, walker.shield)).unwrap();
    for (name, mana, heals, shields) in BOONS {
        let (mut trial, on) = (start.clone(), |id| format!("Cast {name} On {id}"));
        trial.refuses(&format!("Cast {name}"), "is cast on an adventurer");
        trial.refuses(&on(rival), "not an adventurer of yours");
        trial.say(&on(first));
        assert_eq!([first, second].map(|id| state(&trial, id)), [(1 + heals, shields), (1, 0)], "{name}");
        trial.refuses(&on(first), "with a use for");
        trial.say(&on(second));
        assert_eq!((state(&trial, second), trial.hero().mana_spent), ((1 + heals, shields), 2 * mana), "{name}");
        trial.hero_mut().mana_spent = 101 - mana;
        trial.refuses(&on(second), &format!("costs {mana} mana"));
        trial.station(Side::One, "5 1", &[]);
        trial.refuses(&on(second), "on this ground");
    }
}

#[test]
fn each_battle_spell_once_learnt_changes_its_target() {
    let battle = &SHIPPED.public.battle;
    let mut overrides: Vec<_> = battle.spells().map(|id| format!("spells.{}.range=20", battle[id].name)).collect();
    overrides.extend(["units.Peasant.health=1000".into(), "units.Archer.health=100000".into()]);
    let start = Trial::facing(&["9 Peasant"], &["5 Archer"], &overrides.iter().map(String::as_str).collect::<Vec<_>>());
    for spell in battle.spells().map(|id| &battle[id]) {
        let (mut trial, target) = (start.clone(), if spell.effect.is_friendly() { 0 } else { 2 });
        trial.learn(&spell.name);
        trial.go("11 1");
        // The archers leave a wound to heal.
        trial.say(&format!("Pass; Attack {} At {}; Pass", trial.piece_at(2), trial.piece_at(0)));
        let before = trial.battle().field().position.pieces[target];
        trial.say(&format!("Cast {} At {}", spell.name, trial.piece_at(target)));
        assert_ne!(trial.battle().field().position.pieces[target], before, "{}", spell.name);
    }
}

#[test]
fn a_spell_that_would_do_nothing_is_refused() {
    let mut trial = yard(&[], &[]);
    trial.give_artifact("Scroll of Town Portal");
    trial.learn("Summon Boat");
    trial.refuses("Cast Town Portal", "would do nothing");
    trial.refuses("Cast Summon Boat", "would do nothing");
    trial.station(Side::One, "9 3", &[]);
    trial.refuses("Cast Summon Boat", "would do nothing");
    trial.say("Cast Town Portal");
    assert_eq!((trial.hero().is_afloat, &trial.map.boats[..]), (false, &[trial.cell("9 3")][..]));
}
