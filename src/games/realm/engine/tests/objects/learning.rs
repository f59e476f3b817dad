//! Attributes, skills, spells, experience and mana.

use super::odds::{assert_odds, fits};
use super::{HOST, TestGame, beside, beside_own, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::event::VisitResult;
use crate::games::realm::engine::heroes::{HeroIndex, LearntSkill};
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::rules::{Bonus, Resource};
use crate::games::realm::engine::tests::test_game::nth_object;

const ANY_POINT: &str = "1 attack|defence|spell_power|mental_endurance";

#[test]
fn a_lesson_is_given_once_to_each_hero_by_each_object() {
    for (kind, choice, lesson) in [
        ("Mercenary Camp", "", "1 attack"),
        ("Marletto Tower", "", "1 defence"),
        ("Star Axis", "", "1 spell_power"),
        ("Garden of Revelation", "", "1 mental_endurance"),
        ("Learning Stone", "", "1000 experience"),
        ("School of Magic", "; Choose 1", "-1000 gold, 1 spell_power"),
        ("School of Magic", "; Choose 2", "-1000 gold, 1 mental_endurance"),
        ("School of War", "; Choose 1", "-1000 gold, 1 attack"),
        ("School of War", "; Choose 2", "-1000 gold, 1 defence"),
        ("Arena", "; Choose 1", "2 attack"),
        ("Arena", "; Choose 2", "2 defence"),
    ] {
        let mut game = yard(&[entry(kind, "1 1", ""), entry(kind, "2 1", "")], &[]);
        assert_eq!(game.gains(&format!("Move 0 1 To 1 1{choice}")), lesson, "{kind}");
        game.pass_to(8);
        assert_eq!(game.visit_result(), VisitResult::Spent, "{kind}");
        game.refuses("Choose 1", "no hero has a choice");
        assert_eq!(game.gains(&format!("Move 1 1 To 2 1{choice}")), lesson, "{kind}");
        game.station(Side::Two, "1 0", &[]);
        game.say("Pass");
        assert_eq!(game.gains(&format!("Move 1 0 To 1 1{choice}")), lesson, "{kind}");
    }
}

#[test]
fn a_visit_that_cannot_be_paid_leaves_the_object_as_it_was() {
    for (kind, price) in [("School of War", 1000), ("School of Magic", 1000), ("Cartographer", 1000)] {
        let mut game = beside(kind);
        game.economies[0].stock[Resource::Gold] = price - 1;
        assert_eq!(game.visit(), "nothing");
        game.refuses("Choose 1", "that costs 1000 gold");
        game.economies[0].stock[Resource::Gold] = price;
        assert_eq!(game.visit_result(), VisitResult::Offers);
        game.say("Choose 1");
        assert_eq!((game.economies[0].gold(), game.visit_result()), (0, VisitResult::Spent), "{kind}");
    }
}

#[test]
fn the_library_asks_two_levels_fewer_for_each_grade_of_diplomacy() {
    let library = beside("Library of Enlightenment");
    for (grade, level) in [(0, 10), (1, 8), (2, 6), (3, 4)] {
        let mut game = library.clone();
        (grade > 0).then(|| game.give_skill("Diplomacy", grade));
        game.hero_mut().level = level - 1;
        assert_eq!(game.visit_result(), VisitResult::Denied);
        game.hero_mut().level = level;
        assert_eq!(game.visit(), "2 spell_power, 2 mental_endurance, 2 attack, 2 defence");
        assert_eq!(game.visit_result(), VisitResult::Spent);
    }
}

fn fill_slots(game: &mut TestGame) {
    let eight = ["Scouting", "Hunting", "Estates", "Navigation", "First Aid", "Air Magic", "Earth Magic", "Fire Magic"];
    for skill in eight {
        game.give_skill(skill, 1);
    }
}

#[test]
fn a_scholar_teaches_an_attribute_in_place_of_what_cannot_be_learnt() {
    type Prepare = fn(&mut TestGame);
    let cases: [(&str, Prepare, &str); 11] = [
        ("skill = 'Luck'", |_| {}, "1 luck"),
        ("skill = 'Luck'", |game| game.give_skill("Luck", 2), "1 luck"),
        ("skill = 'Luck'", |game| game.give_skill("Luck", 3), ANY_POINT),
        ("skill = 'Luck'", fill_slots, ANY_POINT),
        ("skill = 'Scouting'", fill_slots, "1 sight"),
        ("skill = 'Resistance'", |_| {}, ANY_POINT),
        ("spell = 'Fireball'", |_| {}, "spell 2"),
        ("spell = 'Fireball'", |game| game.learn("Fireball"), ANY_POINT),
        ("spell = 'Fireball'", |game| game.hand_over(&[]), ANY_POINT),
        ("spell = 'Blight'", |_| {}, ANY_POINT),
        ("spell = 'Blight'", |game| game.give_skill("Wisdom", 1), "spell 3"),
    ];
    for (place, (lesson, prepare, taught)) in cases.into_iter().enumerate() {
        let mut game = beside_own("Scholar", &format!("does = {{ {lesson} }}"), &[]);
        prepare(&mut game);
        let gains = game.visit();
        assert!(fits(taught, &gains) && game.is_gone(), "case {place}: {gains}");
    }
    let mut master = beside_own("Scholar", "does = { teaches = { attack = 1 } }", &[]);
    master.hero_mut().attributes[Bonus::Attack] = 99;
    assert_eq!((master.visit().as_str(), master.is_gone()), ("nothing", true));
    assert_eq!(master.hero().attributes[Bonus::Attack], 99);
}

#[test]
fn a_scholar_is_as_likely_to_hold_a_spell_as_a_skill_or_an_attribute() {
    let scholar = beside("Scholar");
    assert_odds("Scholar", &[(1, "spell"), (1, "skill"), (1, ANY_POINT)], |seed| {
        let mut game = scholar.redrawn(seed);
        match game.objects[nth_object(0)].rolled.effects[..] {
            [ScriptEffect::Spell(_)] => "spell".into(),
            [ScriptEffect::Skill { .. }] => "skill".into(),
            _ => game.visit(),
        }
    });
}

#[test]
fn a_scholar_always_teaches_something() {
    let scholar = beside("Scholar");
    let mut seen = [0; 3];
    for mut game in (0..200).map(|seed| scholar.redrawn(seed)) {
        game.visit();
        let hero = game.hero();
        let before = scholar.hero();
        let got = [hero.spells.len(), hero.skills.len(), usize::from(hero.attributes != before.attributes)];
        assert_eq!(got.iter().sum::<usize>(), 1);
        for kind in 0..3 {
            seen[kind] += got[kind];
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn a_shrine_teaches_any_hero_a_spell_of_its_level_and_the_third_needs_wisdom() {
    for level in 1..=3 {
        let shrine = beside(&format!("Shrine {level}"));
        for mut game in (0..20).map(|seed| shrine.redrawn(seed)) {
            // The Warrior has no spellbook, and knows one spell of the second level.
            game.hand_over(&[]);
            if level == 3 {
                assert_eq!(game.visit_result(), VisitResult::Denied);
                let wisdom = game.rules().skills.named("Wisdom").unwrap();
                game.heroes[1][HeroIndex::FIRST].skills.push(LearntSkill { id: wisdom, grade: 1 });
            }
            let is_known = game.objects[nth_object(0)].rolled.text(game.rules()).contains("Stun");
            assert_eq!(game.visit(), if is_known { "nothing".into() } else { format!("spell {level}") });
            assert_eq!(game.visit(), "nothing");
        }
    }
}

#[test]
fn a_pyramid_teaches_a_fifth_level_spell_to_an_expert_and_is_then_unlucky() {
    for (wisdom, reward) in [(3, "spell 5"), (2, "")] {
        let mut game = beside("Pyramid");
        game.arm(HOST);
        game.give_skill("Wisdom", wisdom);
        assert_eq!(game.keepers(), ["40 Gold Golem", "20 Diamond Golem"]);
        game.visit();
        assert_eq!(game.plunder(), reward);
        assert_eq!([game.visit(), game.visit()], ["-2 luck", "nothing"]);
    }
}

#[test]
fn a_pyramid_teaches_nothing_without_a_spellbook() {
    let mut game = beside("Pyramid");
    game.arm(HOST);
    game.give_skill("Wisdom", 3);
    game.hero_mut().class = game.heroes[1][HeroIndex::FIRST].class;
    game.visit();
    assert_eq!([game.plunder(), game.visit()], ["", "-2 luck"]);
}

#[test]
fn wisdom_won_in_the_pyramid_s_own_fight_counts() {
    let mut game = beside_own("Pyramid", "", &["growth.first_level_experience=20000", "growth.skill_slots=1"]);
    game.arm(HOST);
    game.give_skill("Wisdom", 2);
    game.visit();
    assert_eq!(game.plunder(), "");
    game.say("Choose 1");
    assert_eq!((game.grade("Wisdom"), game.gains("Improve Strength")), (3, "1 strength, spell 5".into()));
}

#[test]
fn a_witch_hut_teaches_only_a_new_skill_that_fits_a_slot_and_the_class() {
    let hut = |skill: &str| beside_own("Witch Hut", &format!("does = {{ new_skill = '{skill}' }}"), &[]);
    let mut game = hut("Luck");
    let mut full = hut("Luck");
    assert_eq!([game.visit(), game.visit()], ["1 luck", "nothing"]);
    fill_slots(&mut full);
    assert_eq!([full.visit_result(), hut("Resistance").visit_result()], [VisitResult::Denied; 2]);
    let drawn = beside("Witch Hut");
    let taught = (0..100).map(|seed| drawn.redrawn(seed)).filter_map(|mut game| {
        game.visit();
        game.hero().skills.first().map(|known| (known.id.index(), known.grade))
    });
    let taught: std::collections::BTreeSet<_> = taught.collect();
    assert!(taught.len() > 10 && taught.iter().all(|&(_, grade)| grade == 1), "{taught:?}");
}

#[test]
fn a_university_sells_each_of_four_skills_for_2000() {
    let university = beside("University");
    let mut refused = 0;
    for mut game in (0..20).map(|seed| university.redrawn(seed)) {
        game.visit();
        game.refuses("Choose 5", "from 1 to 4");
        for line in ["Choose 1", "Choose 2", "Choose 3", "Choose 4"] {
            if game.view().accepts(crate::games::realm::engine::Command::parse(line, game.rules()).unwrap()) {
                assert!(game.gains(line).starts_with("-2000 gold"));
            }
            game.refuses(line, "would do nothing");
        }
        assert!(game.hero().skills.iter().all(|known| known.grade == 1));
        assert_eq!(game.grade("Resistance") + game.grade("Tactics"), 0, "these are not for a Mage");
        refused += 4 - game.hero().skills.len();
    }
    assert!((1..25).contains(&refused), "{refused}");
}

#[test]
fn a_tree_of_knowledge_gives_a_whole_level_s_experience_for_its_price() {
    let mut tree = beside_own("Tree of Knowledge", "", &["growth.first_level_experience=1000"]);
    tree.hero_mut().experience = 70;
    let rows = [(34, "1000 experience"), (33, "-2000 gold, 1000 experience"), (33, "-10 gems, 1000 experience")];
    assert_odds("Tree of Knowledge", &rows, |seed| {
        let mut game = tree.redrawn(seed);
        let gains = Some(game.visit()).filter(|gains| gains != "nothing").unwrap_or_else(|| game.gains("Choose 1"));
        assert_eq!((game.hero().level, game.hero().experience), (2, 70));
        game.say("Choose 1; Improve Strength");
        assert_eq!(game.visit_result(), VisitResult::Spent);
        gains
    });
    tree.hero_mut().level = 99;
    assert_eq!(tree.visit_result(), VisitResult::Denied, "nobody pays for a level that cannot be had");
}

#[test]
fn sirens_take_three_in_ten_of_each_larger_stack_once() {
    let mut game = beside("Sirens");
    game.arm(&["1 Peasant", "1 Imp"]);
    assert_eq!(game.visit(), "nothing");
    game.arm(&["100 Peasant", "1 Imp", "10 Archer"]);
    assert_eq!(game.visit(), "-30 Peasant, -3 Archer, 3300 experience");
    let mut later = game.clone();
    later.hand_over(&["100 Imp"]);
    assert_eq!(later.visit_result(), VisitResult::Spent, "they sing once in a game");
    game.win_a_fight();
    game.arm(&["100 Peasant"]);
    assert_eq!(game.visit(), "nothing");
}

#[test]
fn a_well_refills_mana_once_a_day() {
    let mut game = beside("Magic Well");
    assert_eq!(game.visit(), "nothing", "a full hero does not use it up");
    for (day, gains) in [(1, "90 mana"), (1, "nothing"), (2, "90 mana")] {
        game.pass_to(day);
        game.hero_mut().mana_spent = 90;
        assert_eq!(game.visit(), gains);
    }
    game.hand_over(&[]);
    game.heroes[1][HeroIndex::FIRST].mana_spent = 5;
    assert_eq!(game.visit(), "5 mana", "each hero has a draught of its own");
}

#[test]
fn each_cell_of_a_spring_doubles_full_mana_once_a_week() {
    let mut game = beside("Magic Spring");
    game.hero_mut().mana_spent = 30;
    assert_eq!(game.visit(), "130 mana");
    game.pass_to(7);
    assert_eq!(game.hero().mana_spent, -100, "the surplus keeps");
    game.hero_mut().mana_spent = 0;
    assert_eq!([game.visit(), game.gains("Move 2 1 To 3 1")], ["nothing", "100 mana"]);
    game.hero_mut().mana_spent = 0;
    game.pass_to(8);
    assert_eq!(game.visit(), "100 mana");
}
