//! Adventure spells.

use super::{Trial, entry, yard};
use crate::game::Side;
use crate::realm::rules::Bonus;

#[test]
fn each_adventure_spell_does_its_work_for_its_mana_once_a_day() {
    type Holds = fn(&Trial) -> bool;
    let spells: [(&str, i64, Holds); 8] = [
        ("Summon Boat", 8, |trial| trial.boats == [trial.cell("10 3")]),
        ("View Air", 10, |trial| trial.has_explored(Side::One, "19 2") && !trial.has_explored(Side::One, "20 2")),
        ("View Earth", 10, |trial| trial.has_explored(Side::One, "30 1")),
        ("Visions", 15, |trial| trial.view().intelligence().is_some_and(|report| report.secrets.is_some())),
        ("Disguise", 20, |trial| !trial.has_explored(Side::Two, "18 2") && trial.has_explored(Side::Two, "19 2")),
        ("Mirth", 20, |trial| trial.figures().all[Bonus::Morale] == 2),
        ("Town Portal", 60, |trial| trial.hero_spot() == "0 1"),
        ("Tailwind", 50, |trial| trial.hero().movement == 2800),
    ];
    let mut start = yard(&[entry("Gold Mine", "30 1", "")], &[]);
    assert_eq!(start.laws().charms.ids().len(), spells.len());
    start.station(Side::One, "10 2", &[]);
    start.lords[1].known = start.map.terrain.clone();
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
fn a_spell_that_would_do_nothing_is_refused() {
    let mut trial = yard(&[], &[]);
    trial.give_artifact("Scroll of Town Portal");
    trial.learn("Summon Boat");
    trial.refuses("Cast Town Portal", "would do nothing");
    trial.refuses("Cast Summon Boat", "would do nothing");
    trial.station(Side::One, "9 3", &[]);
    trial.refuses("Cast Summon Boat", "would do nothing");
    trial.say("Cast Town Portal");
    assert_eq!((trial.hero().is_afloat, &trial.boats[..]), (false, &[trial.cell("9 3")][..]));
}
