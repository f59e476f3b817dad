//! No bonus, artifact or skill is without effect.

use super::{Trial, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::rules::{Bonus, Bonuses, Ware, Wares};

/// A Warrior, who has no spellbook, near all that a bonus could matter to.
fn stage(overrides: &[&str]) -> Trial {
    let objects = [
        entry("Dwelling 2", "2 0", "does = { recruits = ['Wolf'] }"),
        entry("Shrine 3", "1 1", ""),
        entry("Scholar", "2 2", "does = { spell = 'Fireball' }"),
        entry("Whirlpool", "2 3", ""),
        entry("Whirlpool", "30 3", ""),
    ];
    let mut trial =
        yard(&objects, &[&["people.least_tax=0", "people.usual_tax=0", "castle.gold=0"], overrides].concat());
    trial.station(Side::One, "2 1", &["1000 Peasant", "10 Archer"]);
    trial.station(Side::Two, "3 1", &["400 Imp"]);
    trial.hero_mut().class = trial.lords[1].heroes[0].class;
    trial.lords[1].heroes[0].attributes[Bonus::Luck] = 3;
    trial.lords[1].heroes[0].spells = vec![trial.rules().lore_named("Fireball").unwrap()];
    trial
}

/// What comes of several short plays. None of it is a hero's own figure.
fn plays(start: &Trial) -> Vec<String> {
    let play = |scene: &dyn Fn(&mut Trial) -> String| scene(&mut start.clone());
    let lineup = |trial: &mut Trial| {
        trial.go("3 1");
        format!("{:?} {}", trial.battle().field().lineup, trial.piece_at(0))
    };
    vec![
        play(&lineup),
        play(&|trial| {
            trial.hero_mut().spells = trial.rules().lores().collect();
            lineup(trial)
        }),
        play(&|trial| trial.gains("Move 2 1 To 3 1; Auto; Auto")),
        play(&|trial| trial.gains("Hunt")),
        play(&|trial| trial.gains("Move 2 1 To 2 0; Buy 5 Wolf At 2 0")),
        play(&|trial| trial.gains("Move 2 1 To 1 1") + &trial.gains("Move 1 1 To 2 2")),
        play(&|trial| {
            trial.hero_mut().mana_spent = 1000;
            let gains = trial.gains("Pass; Pass");
            trial.go("9 0");
            format!("{gains} {:?} {:?}", trial.lords[0].known, trial.view().charms(trial.hero()))
        }),
        play(&|trial| {
            trial.station(Side::One, "1 3", &["10 Imp"]);
            trial.gains("Pass; Pass; Move 1 3 To 2 3")
        }),
        play(&|trial| {
            trial.go("0 1");
            trial.lords[0].stock = Wares::of(Ware::Food, 100_000);
            trial.pass_to(8);
            let (lord, peasant) = (&trial.lords[0], trial.unit("Peasant"));
            format!("{} {}", lord.recruits(trial.rules(), peasant), lord.grievance(trial.rules(), peasant))
        }),
    ]
}

#[test]
fn every_bonus_artifact_and_skill_changes_something_in_play() {
    let start = stage(&[]);
    let (rules, usual, mut idle) = (start.rules(), plays(&start), Vec::new());
    let mut note = |name: &str, trial: &Trial| idle.extend((plays(trial) == usual).then(|| name.to_owned()));
    for bonus in Bonus::ALL {
        let mut trial = start.clone();
        trial.hero_mut().attributes[bonus] += 10;
        note(bonus.key(), &trial);
    }
    for artifact in rules.artifacts.ids() {
        let mut trial = start.clone();
        trial.hero_mut().pack.push(artifact);
        if rules.artifacts[artifact].teaches != Bonuses::default() {
            trial.say(&format!("Use {}", rules.artifacts.name(artifact)));
        }
        note(rules.artifacts.name(artifact), &trial);
    }
    for skill in rules.skills.ids() {
        let mut trial = start.clone();
        trial.hero_mut().skills.push((skill, 1));
        note(rules.skills.name(skill), &trial);
    }
    // A thing that gives nothing must count as idle, or the plays would prove nothing.
    let mut blank = stage(&["artifacts.Spyglass.gives.sight=0"]);
    blank.give_artifact("Spyglass");
    note("a blank", &blank);
    assert_eq!(idle, ["a blank"]);
}
