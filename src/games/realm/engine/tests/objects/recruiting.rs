//! Dwellings, camps, machines, the Hill Fort, and new heroes.

use super::{HOST, SHIPPED, TestGame, beside, beside_own, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::event::VisitResult;
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::ids::ListIndex;
use crate::games::realm::engine::objects::RecruitStock;
use crate::games::realm::engine::tests::test_game::nth_object;

/// Name, tier and count of the first kind in stock.
fn stocked(game: &TestGame) -> (String, u8, i64) {
    let RecruitStock { unit, left } = game.objects[nth_object(0)].stock[0];
    (game.rules().battle[unit].name.clone(), game.rules().creature(unit).tier, left)
}

#[test]
fn a_dwelling_sells_a_week_s_growth_and_from_the_fifth_tier_three_weeks_keep_it() {
    for tier in 1..=7 {
        let dwelling = beside(&format!("Dwelling {tier}"));
        for mut game in (0..12).map(|seed| dwelling.redrawn(seed)) {
            let (name, its_tier, growth) = stocked(&game);
            assert_eq!(its_tier, tier);
            game.arm(&["9000 Crystal Dragon"]);
            game.visit();
            if tier >= 5 {
                assert_eq!(
                    (game.keepers(), game.objects[nth_object(0)].owner),
                    (vec![format!("{} {name}", 3 * growth)], None)
                );
                game.refuses(&format!("Buy 1 {name} At 2 1"), "does not trade");
                game.plunder();
            }
            assert_eq!(game.objects[nth_object(0)].owner, Some(Side::One));
            let price = if tier == 1 { 0 } else { game.rules().battle[game.unit(&name)].price };
            game.arm(&[]);
            game.say(&format!("Buy {growth} {name} At 2 1"));
            assert_eq!(game.economies[0].gold(), 100_000 - price * growth);
            game.pass_to(7);
            game.refuses(&format!("Buy 1 {name} At 2 1"), "only 0");
            game.pass_to(15);
            assert_eq!(stocked(&game).2, growth);
        }
    }
}

#[test]
fn the_three_highest_tiers_grow_by_three_two_and_one_but_for_two_lines() {
    let rules = &SHIPPED.public;
    for unit in rules.battle.units().filter(|&unit| rules.creature(unit).tier >= 5) {
        let name = &*rules.battle[unit].name;
        let creature = rules.creature(unit);
        let growth = match name {
            "Earth Elemental" | "Magma Elemental" => 4,
            "Firebird" | "Phoenix" => 2,
            _ => 8 - i64::from(creature.tier),
        };
        assert_eq!(creature.wild_growth, growth, "{name}");
    }
}

#[test]
fn creatures_of_no_town_have_their_tiers() {
    let rules = &SHIPPED.public;
    for (tier, names) in [
        (1, &["Peasant", "Halfling"][..]),
        (6, &["Enchanter"]),
        (7, &["Azure Dragon", "Crystal Dragon", "Rust Dragon", "Faerie Dragon"]),
    ] {
        for name in names {
            assert_eq!(rules.creature(rules.battle.unit_named(name).unwrap()).tier, tier, "{name}");
        }
    }
}

#[test]
fn each_dwelling_adds_one_to_the_castle_s_growth_which_only_the_grail_raises() {
    let huts = ["1 1", "2 1", "3 1"].map(|at| entry("Dwelling 1", at, "does = { recruits = ['Peasant'] }"));
    let mut game = yard(&huts, &[]);
    let growth =
        |game: &TestGame| game.economies[0].weekly_recruits(game.rules(), &game.heroes[0], game.unit("Peasant"));
    game.say("Move 0 1 To 1 1; Move 1 1 To 2 1; Move 2 1 To 3 1");
    assert_eq!(growth(&game), 100 + 3);
    game.build(&["Citadel", "Keep"]);
    assert_eq!(growth(&game), 200 + 3);
    game.give_artifact("Grail");
    game.go("0 1");
    assert_eq!(growth(&game), 250 + 4);
    game.station(Side::Two, "4 1", &[]);
    game.say("Pass; Move 4 1 To 3 1");
    assert_eq!(growth(&game), 250 + 3);
}

#[test]
fn the_conflux_and_the_golem_factory_sell_four_kinds_and_grow_the_first() {
    let elementals = ["Air Elemental", "Fire Elemental", "Water Elemental", "Earth Elemental"];
    let golems = ["Stone Golem", "Iron Golem", "Gold Golem", "Diamond Golem"];
    for (kind, keepers, kinds) in [
        ("Elemental Conflux", "12 Earth Elemental", elementals),
        ("Golem Factory", "9 Gold Golem, 6 Diamond Golem", golems),
    ] {
        let mut game = beside(kind);
        game.arm(HOST);
        game.build(&["Library", "Summoning", "Artifice"]);
        let growth = |game: &TestGame| {
            kinds.map(|name| game.economies[0].weekly_recruits(game.rules(), &game.heroes[0], game.unit(name)))
        };
        let mut expected = growth(&game);
        expected[0] += 1;
        assert_eq!(game.keepers().join(", "), keepers);
        game.visit();
        game.plunder();
        for name in &kinds {
            game.say(&format!("Buy 1 {name} At 2 1"));
        }
        assert_eq!((game.troops(Side::One).len(), growth(&game)), (5, expected));
    }
}

#[test]
fn a_refugee_camp_has_a_new_kind_each_week_but_never_the_rarest() {
    let mut camp = beside("Refugee Camp");
    let kinds: std::collections::BTreeSet<String> = (0..1500).map(|seed| stocked(&camp.redrawn(seed)).0).collect();
    let never =
        ["Sharpshooter", "Enchanter", "Azure Dragon", "Rust Dragon", "Crystal Dragon", "Faerie Dragon", "Ballista"];
    assert!(kinds.len() > 120 && kinds.contains("Archangel") && never.iter().all(|name| !kinds.contains(*name)));
    let weeks = [1, 8, 15].map(|day| {
        camp.pass_to(day);
        camp.visit();
        let (name, _, count) = stocked(&camp);
        assert_eq!(count, camp.rules().creature(camp.unit(&name)).wild_growth, "{name}");
        assert!(camp.gains(&format!("Buy {count} {name} At 2 1")).ends_with(&format!(" gold, {count} {name}")));
        name
    });
    assert!(weeks[0] != weeks[1] && weeks[1] != weeks[2]);
}

#[test]
fn a_factory_sells_each_machine_once_to_a_hero_and_each_does_its_work() {
    let mut factory = beside("War Machine Factory");
    factory.arm(&["1000 Peasant", "1 Archer"]);
    factory.station(Side::Two, "3 1", &["800 Imp"]);
    factory.visit();
    let fight = |choice: Option<(&str, &str)>| {
        let mut game = factory.clone();
        if let Some((line, price)) = choice {
            assert_eq!(game.gains(line), price);
            game.refuses(line, "would do nothing");
        }
        game.go("3 1");
        game
    };
    let mut plain = fight(None);
    let [mut tent, cart, ballista] =
        [("Choose 1", "-750 gold"), ("Choose 2", "-1000 gold"), ("Choose 3", "-2500 gold")].map(|own| fight(Some(own)));
    assert_eq!([&plain, &cart].map(|game| game.fighter(1).stats.attack), [100, 110]);
    assert_eq!((ballista.fighter(2).price, ballista.fighter(2).stats.range), (2500, 12));
    let [lost, lost_with_tent] = [&mut plain, &mut tent].map(|game| {
        game.say("Auto; Auto");
        1000 - game.hero().army.count(game.unit("Peasant"))
    });
    assert!(lost >= 10 && lost_with_tent == lost - lost / 10, "{lost} {lost_with_tent}");
}

#[test]
fn a_hill_fort_charges_by_tier() {
    let mut game = beside("Hill Fort");
    game.visit();
    for (name, upgrade, percent) in [
        ("Centaur", "Centaur Captain", 0),
        ("Dwarf", "Battle Dwarf", 25),
        ("Wood Elf", "Grand Elf", 50),
        ("Pegasus", "Silver Pegasus", 75),
        ("Dendroid Guard", "Dendroid Soldier", 100),
        ("Unicorn", "War Unicorn", 100),
        ("Green Dragon", "Gold Dragon", 100),
    ] {
        game.arm(&[&format!("4 {name}")]);
        let [cheap, dear] = [name, upgrade].map(|name| game.rules().battle[game.unit(name)].price);
        let gold = game.economies[0].gold();
        game.say(&format!("Upgrade {name} At 2 1"));
        assert_eq!(gold - game.economies[0].gold(), 4 * (dear - cheap) * percent / 100, "{name}");
        assert_eq!(game.troops(Side::One), [format!("4 {upgrade}")]);
    }
    game.refuses("Upgrade Gold Dragon At 2 1", "has no upgrade");
}

#[test]
fn a_tavern_hires_a_hero_who_must_leave_before_visiting_it() {
    let mut game = yard(&[entry("Tavern", "1 1", ""), entry("Sawmill", "30 1", "")], &["realm.hire_price=2500"]);
    game.visit();
    assert!(game.has_explored(Side::One, "30 1"), "the rumour");
    assert!(game.view().intelligence().is_some_and(|report| report.secrets.is_none()));
    game.say("Hire Warrior At 1 1; Choose 1");
    assert_eq!(
        (game.economies[0].gold(), game.heroes[0].index_on(game.cell("1 1"))),
        (97_500, Some(HeroIndex::from_index(1)))
    );
    game.refuses("Move 1 1 To 1 1", "must leave");
    game.refuses("Hire Mage At 1 1", "must leave");
    game.say("Move 1 1 To 2 1; Move 2 1 To 1 1; Hire Mage At 1 1");
    assert_eq!(game.heroes[0].len(), 3);
}

#[test]
fn a_prison_frees_a_hero_with_a_hired_one_s_army_unless_the_lord_has_too_many() {
    let mut game = beside_own("Prison", "does = { frees = 'Warrior' }", &["realm.hired_army_percent=10"]);
    game.visit();
    let freed = &game.heroes[0][HeroIndex::from_index(1)];
    assert_eq!((freed.cell, &*game.rules().battle[freed.class].name), (game.cell("2 1"), "Warrior"));
    assert!(freed.army.texts(game.rules()) == ["10 Peasant"] && game.is_gone());
    let mut full = beside_own("Prison", "", &["realm.most_heroes=1"]);
    assert_eq!((full.visit_result(), full.is_gone(), full.heroes[0].len()), (VisitResult::Denied, false, 1));
}
