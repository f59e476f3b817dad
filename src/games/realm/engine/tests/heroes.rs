//! Attributes, levels, training and skills.

use super::test_game::{FIELD, TestGame, field_with};
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::heroes::growth::PRACTICE_PER_HOUR;
use crate::games::realm::engine::ids::ListIndex;
use crate::games::realm::engine::rules::Bonus;

#[test]
fn a_first_hero_spreads_sixty_points() {
    let mut game = TestGame::before_setup(FIELD, &[]);
    game.refuses("Race Wilds", "choose Heaven or Inferno");
    game.say("Race Heaven; Race Heaven; Hero Mage; Hero Mage");
    assert_eq!(game.hero().attributes.0[..7], [10, 10, 10, 10, 10, 10, 0]);
    game.refuses("Assign 11 Strength", "10 at most");
    game.refuses("Assign 0 Agility", "at least 1");
    game.refuses("Assign 1 Intellect", "hired");
    game.say("Assign 4 Spell Power");
    game.refuses("Done", "6 points");
    game.say("Assign 16 Strength; Done; Done");
    assert_eq!((game.stats().health(game.rules()), game.stats().full_mana(game.rules())), (360, 100));
}

#[test]
fn a_hired_hero_has_seventy_with_intellect() {
    let mut game = TestGame::new(&[]);
    game.build(&["Tavern"]);
    game.refuses("Train Intellect 1", "hired");
    game.say("Move 0 1 To 1 1; Hire Warrior; Choose 1");
    assert_eq!(game.heroes[0][HeroIndex::from_index(1)].attributes.0[..7], [10; 7]);
    game.say("Train Intellect 1");
    assert_eq!(game.heroes[0][HeroIndex::from_index(1)].trained[Bonus::Intellect], 1);
}

#[test]
fn each_attribute_moves_its_own_figures() {
    let game = TestGame::new(&[]);
    let rules = game.rules();
    let usual = game.stats();
    let raised = |attribute: Bonus| {
        let mut figures = usual;
        figures.bonuses[attribute] += 10;
        figures
    };
    let [strong, hardy, agile] = [Bonus::Strength, Bonus::Endurance, Bonus::Agility].map(raised);
    assert_eq!([usual, strong, hardy, agile].map(|figures| figures.health(rules)), [300, 400, 400, 400]);
    assert!(
        strong.battle_attack(rules) == 2 * usual.battle_attack(rules)
            && strong.carrying_capacity(rules) == 2 * usual.carrying_capacity(rules)
    );
    assert!(hardy.fresh_hours(rules) > usual.fresh_hours(rules));
    assert!(hardy.stun_resistance_percent(rules) > usual.stun_resistance_percent(rules));
    assert!(
        agile.movement(rules, 0) > usual.movement(rules, 0) && agile.battle_steps(rules) > usual.battle_steps(rules)
    );
    assert!(agile.battle_attack(rules) > usual.battle_attack(rules) && agile.stealth(rules) > usual.stealth(rules));
}

#[test]
fn a_long_day_tires_a_heavy_pack_slows_and_a_night_heals() {
    let mut game = TestGame::new(&["attributes.healing_per_endurance=10", "artifacts.Tower Shield.weight=1000"]);
    let fresh = game.hero().movement;
    game.hero_mut().wounds = 250;
    game.say("Hunt; Pass; Pass");
    assert!(game.hero().movement < fresh);
    assert_eq!(game.hero().wounds, 150);
    game.say("Pass; Pass");
    assert_eq!(game.hero().movement, fresh);
    game.give_artifact("Tower Shield");
    game.say("Pass; Pass");
    assert_eq!(game.hero().movement, fresh / 4);
}

#[test]
fn training_takes_the_worked_hours() {
    let mut game = TestGame::new(&[]);
    for (points, hundredths) in [(2, 250), (3, 475), (10, 11_300), (15, 87_250)] {
        let mut total = 0;
        for trained in 0..points {
            game.hero_mut().trained[Bonus::Strength] = trained;
            total += game.hero().practice_needed(game.rules(), Bonus::Strength);
        }
        let worked = hundredths * PRACTICE_PER_HOUR / 100;
        assert!((total - worked).abs() * 100 <= worked, "{points} points take {total}");
    }
}

#[test]
fn training_spends_the_day_and_keeps_spare_hours() {
    let mut game = TestGame::new(&[]);
    game.say("Train Strength 2");
    assert_eq!(game.stats().bonuses[Bonus::Strength], 11);
    game.say("Train Strength 3");
    assert_eq!(game.stats().bonuses[Bonus::Strength], 13);
    game.refuses("Train Agility 20", "19 hours left");
}

#[test]
fn only_training_passes_ninety_nine() {
    let mut game = TestGame::new(&[]);
    game.hero_mut().attributes[Bonus::Strength] = 98;
    game.give_artifact("Elixir of Might");
    game.say("Use Elixir of Might");
    assert_eq!((game.stats().bonuses[Bonus::Strength], game.hero().pack.len()), (99, 0));
    game.hero_mut().points = 1;
    game.refuses("Improve Strength", "only training");
    game.say("Improve Agility; Train Strength 1");
    assert_eq!(game.stats().bonuses[Bonus::Strength], 100);
}

#[test]
fn a_building_teaches_each_hero_once_in_the_castle() {
    let mut game = TestGame::new(&[]);
    game.say("Move 0 1 To 1 1; Build Library");
    assert_eq!(game.stats().bonuses[Bonus::SpellPower], 10);
    game.say("Move 1 1 To 0 1; Move 0 1 To 0 1");
    assert_eq!(game.stats().bonuses[Bonus::SpellPower], 11);
}

#[test]
fn a_level_gives_a_point_and_a_skill_which_come_before_all_else() {
    let mut game = TestGame::on(&field_with("Learning Stone", "1 1", &[]), &[]);
    game.say("Move 0 1 To 1 1");
    assert_eq!((game.hero().level, game.hero().experience), (2, 0));
    game.refuses("Pass", "a skill to choose");
    game.refuses("Choose 9", "the choices run");
    game.say("Choose 1");
    game.refuses("Pass", "a point to spend");
    game.say("Improve Endurance; Move 1 1 To 1 1");
    assert_eq!((game.hero().experience, game.stats().bonuses[Bonus::Endurance]), (0, 11));
}

#[test]
fn offers_start_with_the_class_respect_basic_skills_and_fill_eight_slots() {
    let game = TestGame::new(&[]);
    let rules = game.rules();
    let mut secondaries = 0;
    for seed in 0..20 {
        let mut hero = game.hero().clone();
        hero.seed = seed;
        hero.skill_choices = 60;
        assert!(hero.skills_on_offer(rules).iter().all(|&skill| rules.skills[skill].class == Some(hero.class)));
        while hero.skill_choices > 0 {
            let offer = hero.skills_on_offer(rules);
            assert_eq!(offer, hero.skills_on_offer(rules));
            for skill in offer.iter().map(|&skill| &rules.skills[skill]) {
                assert!(skill.needs.is_none_or(|basic| hero.grade(basic) > 0));
                secondaries += u32::from(skill.needs.is_some());
            }
            hero.choose(rules, offer[0]);
        }
        assert_eq!(hero.skills.len(), 8);
        assert_eq!(hero.skills.iter().filter(|known| rules.skills[known.id].class.is_some()).count(), 1);
        assert!(hero.skills.iter().all(|known| known.grade == 3 || rules.skills[known.id].then.is_some()));
    }
    assert!(secondaries > 0);
}

#[test]
fn skills_are_auras_and_knowledge_and_gear_reach_the_troops() {
    let known = ["attributes.attack_percent=5", "skills.Archery.grades=[50]", "gear.Mail.gives.health_percent=25"];
    let mut game = TestGame::facing(&["1 Peasant", "1 Archer"], &["1 Imp"], &known);
    game.give_skill("Warfare", 1);
    game.give_skill("Archery", 1);
    game.build(&["Hall of Arms", "Drill", "Forge"]);
    game.say("Forge Mail For Archer; Move 10 1 To 11 1");
    let figures = [0, 1, 3].map(|piece| (game.fighter(piece).stats.attack, game.fighter(piece).stats.health));
    assert_eq!(figures, [(22, 100), (160, 125), (20, 100)]);
}

#[test]
fn a_dropped_artifact_weighs_nothing_and_teaches_nothing() {
    let mut game = TestGame::new(&[]);
    let strength = game.stats().bonuses[Bonus::Strength];
    game.give_artifact("Elixir of Might");
    game.say("Drop Elixir of Might");
    assert_eq!((game.stats().weight, game.stats().bonuses[Bonus::Strength]), (0, strength));
    game.refuses("Drop Elixir of Might", "has no Elixir");
}
