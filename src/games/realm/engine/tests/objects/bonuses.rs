//! No bonus, artifact or skill is without effect.

use super::{TestGame, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::heroes::{HeroIndex, LearntSkill};
use crate::games::realm::engine::rules::{Bonus, Bonuses, Resource, Resources};

/// A Warrior, who has no spellbook, near all that a bonus could matter to.
fn stage(overrides: &[&str]) -> TestGame {
    let objects = [
        entry("Dwelling 2", "2 0", "does = { recruits = ['Wolf'] }"),
        entry("Shrine 3", "1 1", ""),
        entry("Scholar", "2 2", "does = { spell = 'Fireball' }"),
        entry("Whirlpool", "2 3", ""),
        entry("Whirlpool", "30 3", ""),
    ];
    let mut game =
        yard(&objects, &[&["people.least_tax=0", "people.usual_tax=0", "castle.gold=0"], overrides].concat());
    game.station(Side::One, "2 1", &["1000 Peasant", "10 Archer"]);
    game.station(Side::Two, "3 1", &["400 Imp"]);
    game.hero_mut().class = game.heroes[1][HeroIndex::FIRST].class;
    game.heroes[1][HeroIndex::FIRST].attributes[Bonus::Luck] = 3;
    game.heroes[1][HeroIndex::FIRST].spells = vec![game.rules().spell_named("Fireball").unwrap()];
    game
}

/// What comes of several short plays. None of it is a hero's own figure.
fn plays(start: &TestGame) -> Vec<String> {
    let play = |tick_index: &dyn Fn(&mut TestGame) -> String| tick_index(&mut start.clone());
    let lineup = |game: &mut TestGame| {
        game.go("3 1");
        format!("{:?} {}", game.battle().field().lineup, game.piece_at(0))
    };
    vec![
        play(&lineup),
        play(&|game| {
            game.hero_mut().spells = game.rules().all_spells().collect();
            lineup(game)
        }),
        play(&|game| game.gains("Move 2 1 To 3 1; Auto; Auto")),
        play(&|game| game.gains("Hunt")),
        play(&|game| game.gains("Move 2 1 To 2 0; Buy 5 Wolf At 2 0")),
        play(&|game| game.gains("Move 2 1 To 1 1") + &game.gains("Move 1 1 To 2 2")),
        play(&|game| {
            game.hero_mut().mana_spent = 1000;
            let gains = game.gains("Pass; Pass");
            game.go("9 0");
            format!("{gains} {:?} {:?}", game.map.fog[0], game.view().map_spells(game.hero()))
        }),
        play(&|game| {
            game.station(Side::One, "1 3", &["10 Imp"]);
            game.gains("Pass; Pass; Move 1 3 To 2 3")
        }),
        play(&|game| {
            game.go("0 1");
            game.economies[0].stock = Resources::of(Resource::Food, 100_000);
            game.pass_to(8);
            let lord = game.lord(Side::One);
            let peasant = game.unit("Peasant");
            format!(
                "{} {}",
                lord.economy.recruits_waiting(game.rules(), peasant),
                lord.economy.weeks_neglected(game.rules(), lord.heroes, peasant)
            )
        }),
    ]
}

#[test]
fn every_bonus_artifact_and_skill_changes_something_in_play() {
    let start = stage(&[]);
    let rules = start.rules();
    let usual = plays(&start);
    let mut idle = Vec::new();
    let mut note = |name: &str, game: &TestGame| idle.extend((plays(game) == usual).then(|| name.to_owned()));
    for bonus in Bonus::ALL {
        let mut game = start.clone();
        game.hero_mut().attributes[bonus] += 10;
        note(bonus.key(), &game);
    }
    for artifact in rules.artifacts.ids() {
        let mut game = start.clone();
        game.hero_mut().pack.push(artifact);
        if rules.artifacts[artifact].teaches != Bonuses::default() {
            game.say(&format!("Use {}", rules.artifacts.name(artifact)));
        }
        note(rules.artifacts.name(artifact), &game);
    }
    for skill in rules.skills.ids() {
        let mut game = start.clone();
        game.hero_mut().skills.push(LearntSkill { id: skill, grade: 1 });
        note(rules.skills.name(skill), &game);
    }
    // A thing that gives nothing must count as idle, or the plays would prove nothing.
    let mut blank = stage(&["artifacts.Spyglass.gives.sight=0"]);
    blank.give_artifact("Spyglass");
    note("a blank", &blank);
    assert_eq!(idle, ["a blank"]);
}
