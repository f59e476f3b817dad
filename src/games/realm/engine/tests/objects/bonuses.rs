//! No bonus, artifact or skill is without effect.

use super::{Trial, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::rules::{Bonus, Bonuses, Resource, Resources};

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
    trial.hero_mut().class = trial.heroes[1][HeroIndex::FIRST].class;
    trial.heroes[1][HeroIndex::FIRST].attributes[Bonus::Luck] = 3;
    trial.heroes[1][HeroIndex::FIRST].spells = vec![trial.rules().spell_named("Fireball").unwrap()];
    trial
}

/// What comes of several short plays. None of it is a hero's own figure.
fn plays(start: &Trial) -> Vec<String> {
    let play = |tick_index: &dyn Fn(&mut Trial) -> String| tick_index(&mut start.clone());
    let lineup = |trial: &mut Trial| {
        trial.go("3 1");
        format!("{:?} {}", trial.battle().field().lineup, trial.piece_at(0))
    };
    vec![
        play(&lineup),
        play(&|trial| {
            trial.hero_mut().spells = trial.rules().all_spells().collect();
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
            format!("{gains} {:?} {:?}", trial.map.fog[0], trial.view().map_spells(trial.hero()))
        }),
        play(&|trial| {
            trial.station(Side::One, "1 3", &["10 Imp"]);
            trial.gains("Pass; Pass; Move 1 3 To 2 3")
        }),
        play(&|trial| {
            trial.go("0 1");
            trial.economies[0].stock = Resources::of(Resource::Food, 100_000);
            trial.pass_to(8);
            let (lord, peasant) = (trial.lord(Side::One), trial.unit("Peasant"));
            format!(
                "{} {}",
                lord.economy.recruits_waiting(trial.rules(), peasant),
                lord.economy.weeks_neglected(trial.rules(), lord.heroes, peasant)
            )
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
