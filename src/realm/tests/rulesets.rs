//! Checking a ruleset, and writing it out again.

use super::trial::{FIELD, field_with, rules};
use crate::game::{Recorded, fingerprint};
use crate::input::node::{Node, Place};
use crate::input::toml_out::to_toml;
use crate::realm::Realm;
use crate::rulesets::{RULESETS, settle};

const REFERENCE: &str = include_str!("../../../docs/realm-rules.md");

#[test]
fn figures_that_would_break_a_game_are_refused() {
    for (change, fault) in [
        ("selling.wood=501", "print money"),
        ("attributes.most=9", "more than 6 attributes hold"),
        ("people.usual_tax=41", "from least_tax to most_tax"),
        ("magic.source_least_percent=90", "above source_most_percent"),
        ("units.Skeleton.food_percent=5", "eats nothing"),
        ("generator.home_terrain=Water", "with a cost"),
        ("units.Wolf.groth=1", "did you mean growth"),
        ("gear.Mail.gives.health_percent=-1", "from 0 to"),
    ] {
        let error = rules(FIELD, &[change]).map(drop).unwrap_err().to_string();
        assert!(error.contains(fault), "{change}: {error}");
    }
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
    let examples: Vec<&str> = REFERENCE.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let ruleset = RULESETS.resolve(Node::parse(examples[0], &Place::start_of("example")).unwrap()).unwrap();
    assert!(settle::<Realm, &str>(ruleset, &[]).unwrap().laws.objects.find("Hermit").is_some());
    assert_eq!(rules::<&str>(examples[1], &[]).unwrap().map_for(0).grid.levels, 2);
}

#[test]
fn the_reference_names_every_figure() {
    let tables = include_str!("../../../configs/realm.toml").split("[realm]").nth(1).unwrap();
    let lines = tables.lines().take_while(|line| !line.starts_with("[["));
    for (key, _) in lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = ")) {
        assert!(REFERENCE.contains(&format!("`{key}`")), "{key}");
    }
}
