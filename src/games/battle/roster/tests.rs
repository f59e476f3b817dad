//! What rows become, before the ruleset's reader sees them.

use serde_json::{Value as Json, json};

use super::*;
use crate::core::input::fields::IF_MISSING;
use crate::core::input::node::Place;

fn open(file: &str, settings: &str, bytes: &[u8]) -> Result<(RosterSheet, Node)> {
    let value = Node::parse(&format!("file = '{file}'\n{settings}"), &Place::start_of("rules"))?;
    let roster = RosterSheet::parse(RosterSettings::read(&value)?, bytes.into())?;
    let mut ruleset = Node::empty_table(&value.place);
    roster.merge(&mut ruleset)?;
    Ok((roster, ruleset))
}

fn as_json(ruleset: &Node) -> Json {
    ruleset.items(UNITS).iter().map(|unit| unit.to_json(&[IF_MISSING])).collect()
}

fn units(settings: &str, csv: &str) -> Json {
    as_json(&open("roster.csv", settings, csv.as_bytes()).unwrap().1)
}

/// What one cell becomes, or why it is unreadable.
fn cell(settings: &str, key: &str, text: &str) -> Json {
    units(settings, &format!("name,{key}\nImp,\"{}\"", text.replace('"', "\"\"")))[0][key].clone()
}

#[test]
fn a_table_with_its_own_headings_and_words_gives_every_key() {
    let words = "[abilities]\nshooter = ''\ntwo_cell = false\nJousting = 'charge(percent=5)'\n\
                 'hates devils' = 'hatred(foe=Devil); hatred(foe=Arch Devil)'\nundead = 'tag(undead), regeneration'";
    let csv = "Unit,Town,Tier,Gold,Attack,Defense,Min. Damage,Dmg (max),HP,Speed,Shots,Morale,Luck,Mana,Spells,Tags,Special\n\
               Lancer,Keep,1,60,4,5,1,3,10,4,0,-1,+2,,,,two_cell;JOUSTING;hates_devils\n\
               Lich,Crypt,5,550,13,10,11,13,30,6,12,,-,20,\"Haste, Slow\",Caster,Shooter; Undead\n";
    let hatred = |foe| json!({ "kind": "hatred", "foe": foe });
    let wanted = json!([
        { "name": "Lancer", "race": "Keep", "price": 60, "attack": 4, "defence": 5, "damage": [1, 3], "health": 10,
          "stamina": 4, "range": 1, "morale": -1, "luck": 2,
          "abilities": [{ "kind": "charge", "percent": 5 }, hatred("Devil"), hatred("Arch Devil")] },
        { "name": "Lich", "race": "Crypt", "price": 550, "attack": 13, "defence": 10, "damage": [11, 13], "health": 30,
          "stamina": 6, "range": 99, "shots": 12, "mana": 20, "spells": ["Haste", "Slow"], "tags": ["Caster", "undead"],
          "abilities": [{ "kind": "regeneration" }] },
    ]);
    assert_eq!(units(words, csv), wanted);
}

#[test]
fn a_sum_is_skipped_but_not_a_creature_beside_such_a_word() {
    let found = units("", "Difficulty,name,price\nAverage,Wolf,50\n,Total,50\nAverage,,50");
    assert_eq!(found, json!([{ "name": "Wolf", "price": 50, "range": 1, "race": "Neutral" }]));
}

#[test]
fn damage_is_a_range_or_one_number_and_never_a_date() {
    for text in ["1-3", "1–3", "1 - 3", "1..3", "1 to 3"] {
        assert_eq!(cell("", "damage", text), json!([1, 3]), "{text}");
    }
    assert_eq!(cell("", "damage", "3.0"), json!([3, 3]));
    for text in ["3-Jan", "03.01.2024", "1/3/2024", "2024-01-03", "Jan-50", "45294"] {
        assert!(cell("", "damage", text)[0].as_str().unwrap().contains("date"), "{text}");
    }
}

#[test]
fn a_date_in_a_workbook_is_explained() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let date = rust_xlsxwriter::Format::new().set_num_format("d-mmm");
    let sheet = book.add_worksheet().write_row(0, 0, ["name", "damage"]).unwrap();
    sheet.write(1, 0, "Imp").unwrap().write_with_format(1, 1, 45_294, &date).unwrap();
    let (_, ruleset) = open("roster.xlsx", "", &book.save_to_buffer().unwrap()).unwrap();
    assert!(as_json(&ruleset)[0]["damage"][0].as_str().unwrap().contains("turned a range such as 1-3 into a date"));
}

#[test]
fn two_ways_of_giving_the_damage_need_a_choice() {
    let csv = "name,damage,min damage,max damage\nImp,2,1,3";
    let error = open("roster.csv", "", csv.as_bytes()).err().unwrap().to_string();
    assert!(error.contains("B (damage) and C (min damage) both give the damage"), "{error}");
    assert_eq!(units("columns.damage = false", csv)[0]["damage"], json!([1, 3]));
    assert_eq!(units("columns.damage = 'damage'", csv)[0]["damage"], json!([2, 2]));
}

#[test]
fn abilities_are_read_leniently() {
    let wanted = json!([{ "kind": "no_retaliation" }, { "kind": "poison", "percent": 25, "turns": 2 }]);
    for text in [
        "no_retaliation; poison(percent=25, turns=2)",
        "No  Retaliation, Poison ( Percent = 25% ; turns: 2 ),",
        "No-retaliation.\nPoison(percent=25,turns=2).",
    ] {
        assert_eq!(cell("", "abilities", text), wanted, "{text}");
    }
    for text in ["splash(25)", "splash(percent=25", "splash(percent=1) flying", "splash(percent=1, Percent=2)"] {
        assert!(cell("", "abilities", text).is_string(), "{text}");
    }
}

#[test]
fn a_designers_word_can_take_figures_and_can_be_an_abilitys_name() {
    let words = "abilities = { venom = 'poison(percent=10, turns=2)', splash = 'splash(percent=25)' }";
    let wanted = json!([{ "kind": "poison", "percent": 10, "turns": 5 }, { "kind": "splash", "percent": 25 }]);
    assert_eq!(cell(words, "abilities", "venom(turns=5); splash"), wanted);
}

#[test]
fn every_key_and_any_text_reads_back_from_a_written_roster() {
    let document = json!({ "units": [
        { "name": "=1+1", "race": "007", "price": 1, "damage": [1, 3], "range": 1 },
        { "name": "12", "aliases": ["a;b", "\"", "-1", "(x"], "race": "'twas", "price": 2, "defence": 0, "damage": [5, 5],
          "range": 2, "shots": 3, "morale": -1, "luck": 1, "mana": 0, "spells": ["Ice, Greater"], "tags": ["@home"],
          "abilities": [{ "kind": "hatred", "foe": "St. (A), \"B\"", "percent": -5 }, { "kind": "hatred", "foe": "12" }] },
    ] });
    for (file, bytes) in [("roster.csv", write::csv(&document)), ("roster.xlsx", write::workbook(&document))] {
        assert_eq!(as_json(&open(file, "", &bytes.unwrap()).unwrap().1), document[UNITS], "{file}");
    }
}

#[test]
fn a_shooter_without_shots_is_not_written_as_one_with_no_limit() {
    let document = json!({ "units": [{ "name": "Archer", "range": 9, "shots": 0 }] });
    assert!(write::csv(&document).unwrap_err().to_string().contains("\"Archer\" has shots = 0"));
}

#[test]
fn new_damage_goes_into_one_cell_or_two() {
    let new = json!({ "units": [{ "name": "Imp", "damage": [1, 4] }] });
    for (old, wanted) in [
        ("name,dmg\nImp,1 - 3", "name,dmg\nImp,1-4"),
        ("name,min dmg,max dmg\nImp,1.0,3", "name,min dmg,max dmg\nImp,1.0,4"),
    ] {
        let (roster, ruleset) = open("roster.csv", "", old.as_bytes()).unwrap();
        assert_eq!(roster.edited(&ruleset, &new).unwrap().bytes, wanted.as_bytes());
    }
}
