//! Checking a ruleset, and writing it out again.

use serde_json::Value;

use super::test_game::{FIELD, field_with, rules};
use crate::core::game::{Recorded, fingerprint};
use crate::core::input::node::{Node, Place};
use crate::core::input::toml_out::to_toml;
use crate::games::realm;
use crate::games::realm::engine::Realm;
use crate::games::realm::engine::rules::Bonus;
use crate::games::shipped::RULESETS;

const REFERENCE: &str = include_str!("../../../../../docs/realm-rules.md");
const OBJECTS: &str = include_str!("../../../../../docs/objects.md");

#[test]
fn figures_that_would_break_a_game_are_refused() {
    for (change, fault) in [
        ("selling.wood=501", "print money"),
        ("attributes.most=9", "more than 6 attributes hold"),
        ("people.usual_tax=41", "from least_tax to most_tax"),
        ("magic.source_least_percent=90", "above source_most_percent"),
        ("units.Stone Golem.food_percent=5", "eats nothing"),
        ("units.Air Elemental.food_percent=5", "eats nothing"),
        ("generator.home_terrain=Water", "with a cost"),
        ("units.Wolf.groth=1", "did you mean growth"),
        ("gear.Mail.gives.health_percent=-1", "from 0 to"),
    ] {
        let error = rules(FIELD, &[change]).map(drop).unwrap_err().to_string();
        assert!(error.contains(fault), "{change}: {error}");
    }
}

#[test]
fn a_race_without_an_entry_is_told_of_at_its_creature() {
    let unit = "name = 'Zprite'\nrace = 'Zylvan'\nprice = 9\nhealth = 9\nattack = 9\narmor = 0\nrange = 1\nstamina = 6";
    let node = Node::parse(&format!("extends = 'realm'\n[[units]]\n{unit}"), &Place::start_of("mine")).unwrap();
    let error = realm::LISTING.check_rules(RULESETS.resolve(node).unwrap()).map(drop).unwrap_err().to_string();
    assert!(error.starts_with("mine:3: ") && error.contains("Zylvan needs a [[races]] entry"), "{error}");
}

#[test]
fn a_logs_rules_read_back_with_their_map_and_their_fingerprint() {
    for map in [String::new(), field_with("Gold Mine", "5 1", &["3 Wolf"]), field_with("Sawmill", "5 1", &[])] {
        let first = rules(&map, &["generator.width=30", "generator.height=21"]).unwrap();
        let text = to_toml(&Realm::logged_rules(&first, 7));
        let second = Realm::read_rules(&Node::parse(&text, &Place::start_of("log")).unwrap()).unwrap();
        assert_eq!(fingerprint(&second.document()), fingerprint(&first.document()));
        assert!(second.map.is_some() && second.map_for(7) == first.map_for(7));
        assert_eq!(to_toml(&Realm::logged_rules(&second, 7)), text);
    }
}

#[test]
fn the_references_examples_are_sound() {
    let blocks = |page: &'static str| page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<&str> = blocks(REFERENCE).chain(blocks(OBJECTS).last()).collect();
    let ruleset = RULESETS.resolve(Node::parse(examples[0], &Place::start_of("example")).unwrap()).unwrap();
    assert!(realm::LISTING.check_rules(ruleset).unwrap().public.objects.find("Hermit").is_some());
    assert_eq!(rules::<&str>(examples[1], &[]).unwrap().map_for(0).grid.levels, 2);
    assert_eq!(rules::<&str>(examples[2], &[]).unwrap().map_for(0).boats.len(), 1);
}

#[test]
fn the_reference_names_every_figure() {
    let tables = include_str!("../../../../../configs/realm.toml").split("[realm]").nth(1).unwrap();
    let lines = tables.lines().take_while(|line| !line.starts_with("[["));
    for (key, _) in lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = ")) {
        assert!(REFERENCE.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn the_references_name_every_bonus_and_every_key_of_the_shipped_lists() {
    fn assert_named(value: &Value, page: &str) {
        for entry in value.as_array().into_iter().flatten() {
            assert_named(entry, page);
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            let is_named = [format!("`{key}`"), format!("{key} = ")].iter().any(|text| page.contains(text));
            assert!(is_named, "{key}");
            assert_named(inner, page);
        }
    }
    let document = rules::<&str>("", &[]).unwrap().document();
    for list in ["terrains", "races", "buildings", "knowledge", "gear", "skills", "artifacts", "machines"] {
        assert!(document[list].is_array(), "{list}");
        assert_named(&document[list], REFERENCE);
    }
    for list in ["objects", "adventure_spells"] {
        assert!(document[list].is_array(), "{list}");
        assert_named(&document[list], &[OBJECTS, REFERENCE].concat());
    }
    for bonus in &Bonus::ALL {
        assert!(REFERENCE.contains(&format!("`{}`", bonus.key())), "{bonus:?}");
    }
}
