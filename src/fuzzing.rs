//! What the fuzzer in `fuzz/` does with its bytes. A refusal is a pass; a panic or a hang is a finding.

use std::io::{Cursor, Write};
use std::sync::{Arc, LazyLock};

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::core::error::Result;
use crate::core::game::{Dice, Game, Side, fingerprint};
use crate::core::input::node::{Node, Place};
use crate::core::input::toml_out::to_toml;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::autopilot::Autopilot;
use crate::games::battle::engine::{Battle, Phase, Rules};
use crate::games::battle::profile::Profile;
use crate::games::battle::roster::{self, RosterSettings, RosterSheet};
use crate::games::realm::engine::map::Map;
use crate::games::realm::engine::{Realm, RealmRules};
use crate::games::shipped::RULESETS;
use crate::games::{Listing, Mode, battle, realm, with_listing};
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::{Log, stated_mode};

/// Enough to get through a set-up and into the game.
const RANDOM_COMMANDS: usize = 40;
const GAME_SEED: u64 = 1;
const CHOICE_SEED: u64 = 2;
const WORKBOOK: &[u8] = include_bytes!("../tests/stored/format-2/roster/creatures.xlsx");
const ROSTER_SHEET: &str = "xl/worksheets/sheet2.xml";

static BATTLE: LazyLock<Ruleset<Battle>> = LazyLock::new(|| shipped(&battle::LISTING, "tactical", &[]));
static FRONTIER: LazyLock<Ruleset<Battle>> = LazyLock::new(|| shipped(&battle::LISTING, "frontier", &[]));
static REALM: LazyLock<Ruleset<Realm>> = LazyLock::new(|| shipped(&realm::LISTING, "realm", &["map=ford"]));

fn shipped<G: Contest>(listing: &Listing<G>, name: &str, overrides: &[&str]) -> Ruleset<G> {
    Ruleset::new(RULESETS.load(name).and_then(|node| listing.check_rules_with(node, overrides)).expect("it is shipped"))
}

fn input_place() -> Place {
    Place::start_of("input")
}

/// Gives `bytes` to the reader that is called `target`.
pub fn feed(target: &str, bytes: &[u8]) {
    if let Err(error) = read(target, bytes) {
        assert!(!error.to_string().is_empty());
    }
}

fn read(target: &str, bytes: &[u8]) -> Result<()> {
    let text = &String::from_utf8_lossy(bytes);
    match target {
        "commands" => fuzz_commands(text),
        "ruleset" => fuzz_ruleset(text),
        "abilities" => fuzz_abilities(text),
        "roster" => fuzz_roster(bytes),
        "map" => fuzz_map(text),
        "log" => fuzz_log(text),
        "profile" => fuzz_profile(text),
        _ => panic!("there is no target {target}"),
    }
}

fn fuzz_commands(text: &str) -> Result<()> {
    type_lines(Battle::new(Arc::clone(&BATTLE.rules), GAME_SEED), text);
    type_lines(Battle::new(Arc::clone(&FRONTIER.rules), GAME_SEED), text);
    type_lines(Realm::new(Arc::clone(&REALM.rules), GAME_SEED), text);
    Ok(())
}

/// Plays each line. A command that parses must parse the same after it has been spelled.
fn type_lines<G: Contest>(mut game: G, text: &str) {
    for line in text.lines() {
        match game.parse(line) {
            Ok(command) => {
                assert_eq!(game.parse(&game.spell(command)).ok(), Some(command), "{line}");
                if let Err(refusal) = game.apply(command, &mut |_| {}) {
                    assert!(!refusal.to_string().is_empty());
                }
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
    serialize_view(&game);
}

fn fuzz_ruleset(text: &str) -> Result<()> {
    let node = RULESETS.resolve(Node::parse(text, &input_place())?)?;
    with_listing!(Mode::of(&node), listing => round_trip_and_play(listing, node))
}

/// Takes definitions. Every creature of `frontier` gets the abilities and the effects among them, and a battle is
/// fought to its end.
fn fuzz_abilities(text: &str) -> Result<()> {
    let definitions = Node::parse(text, &input_place())?;
    let names = |list| definitions.items(list).iter().filter_map(|entry| entry.get("name")?.text()).collect::<Vec<_>>();
    let (abilities, effects) = (names("abilities"), names("effects"));
    let spells: Vec<_> = effects.iter().map(|name| json!({ "name": name, "effect": name, "mana": 1 })).collect();
    let units: Vec<_> = (FRONTIER.rules.units())
        .map(|unit| json!({ "name": FRONTIER.rules[unit].name, "abilities": abilities, "spells": effects, "mana": 3 }))
        .collect();
    let users =
        to_toml(&json!({ "extends": "frontier", "battle": { "max_rounds": 6 }, "units": units, "spells": spells }));
    let node = RULESETS.resolve(Node::parse(&format!("{users}\n{text}"), &input_place())?)?;
    let rules = battle::LISTING.check_rules(node.clone())?;
    let mut dice = Dice::new(CHOICE_SEED);
    let army = ArmyPlan::random(&rules, rules.battle().gold, &mut dice);
    let mut fight = ArmyPlan::deploy([&army; 2], &rules, GAME_SEED);
    let mut autopilot = Autopilot::default();
    while fight.phase() == Phase::Battle {
        let order = autopilot.order(fight.field(), &mut dice);
        fight.apply(order, &mut |_| {}).unwrap_or_else(|refusal| panic!("{order:?} was chosen: {refusal}"));
    }
    round_trip_and_play(&battle::LISTING, node)
}

/// Rules that were accepted must read back the same once printed, since a log carries them so, and must be playable.
fn round_trip_and_play<G: Contest>(listing: &Listing<G>, ruleset: Node) -> Result<()> {
    let rules = listing.check_rules(ruleset)?;
    assert!(!(listing.describe_rules)(&rules).is_empty());
    let document = G::rules_document(&rules);
    let again = Node::parse(&to_toml(&document), &input_place()).and_then(|node| G::read_rules(&node));
    let again = again.unwrap_or_else(|error| panic!("the rules do not read back: {error}"));
    assert_eq!(fingerprint(&G::rules_document(&again)), fingerprint(&document));
    play_randomly::<G>(rules);
    Ok(())
}

/// Takes a workbook, the XML of one sheet, or else CSV. What is accepted must read back the same once it is written as
/// a roster, and must take new prices.
fn fuzz_roster(bytes: &[u8]) -> Result<()> {
    let (file, bytes) = match bytes {
        [b'P', b'K', ..] => ("input.xlsx", bytes.to_vec()),
        [b'<', ..] => ("input.xlsx", workbook_with_sheet(bytes).expect("it is only copied in memory")),
        _ => ("input.csv", bytes.to_vec()),
    };
    let (roster, ruleset, rules) = read_roster(file, bytes)?;
    let document = rules.document();
    let (_, _, again) = read_roster("written.csv", roster::write::csv(&document)?).expect("the roster reads back");
    assert_eq!(again.document(), document);

    let mut cheapest = document;
    for unit in cheapest["units"].as_array_mut().into_iter().flatten() {
        unit["price"] = 1.into();
    }
    let edited = read_roster(file, roster.edited(&ruleset, &cheapest)?.bytes);
    // In a workbook, a cell may be merged with others, or be given twice.
    if file.ends_with(".csv") {
        assert_eq!(edited.expect("the edited roster reads back").2.document(), cheapest);
    }
    play_randomly::<Battle>(Arc::new(rules));
    Ok(())
}

fn read_roster(file: &str, bytes: Vec<u8>) -> Result<(RosterSheet, Node, Rules)> {
    static CLASSIC: LazyLock<Node> = LazyLock::new(|| RULESETS.load("classic").expect("it is shipped"));
    let roster = RosterSheet::parse(RosterSettings::of_file(file.into()), bytes)?;
    let mut ruleset = CLASSIC.clone();
    roster.merge(&mut ruleset)?;
    let rules = Rules::read(&ruleset)?;
    Ok((roster, ruleset, rules))
}

/// Random changes to a whole workbook would hardly get past its checksums.
fn workbook_with_sheet(sheet: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut sample = ZipArchive::new(Cursor::new(WORKBOOK))?;
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..sample.len() {
        let part = sample.by_index_raw(index)?;
        if part.name()? != ROSTER_SHEET {
            writer.raw_copy_file(part)?;
        }
    }
    writer.start_file(ROSTER_SHEET, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))?;
    writer.write_all(sheet)?;
    Ok(writer.finish()?.into_inner())
}

fn fuzz_map(text: &str) -> Result<()> {
    let mut rules = (*REALM.rules.public).clone();
    let (map, is_drawn) = Map::read(&Node::parse(text, &input_place())?, &mut rules)?;
    play_randomly::<Realm>(Arc::new(RealmRules { public: Arc::new(rules), map: Some(Arc::new(map)), is_drawn }));
    Ok(())
}

fn fuzz_profile(text: &str) -> Result<()> {
    Profile::from_node(&Node::parse(text, &input_place())?)?;
    Ok(())
}

fn fuzz_log(text: &str) -> Result<()> {
    match stated_mode(text).and_then(Mode::named) {
        Some(Mode::Realm) => serialize_view(&Log::parse(text.into(), input_place(), Some(&*REALM))?.replay().game),
        _ => serialize_view(&Log::parse(text.into(), input_place(), Some(&*BATTLE))?.replay().game),
    }
    Ok(())
}

fn play_randomly<G: Contest>(rules: Arc<G::Rules>) {
    let mut game = G::new(rules, GAME_SEED);
    let mut dice = Dice::new(CHOICE_SEED);
    for _ in 0..RANDOM_COMMANDS {
        let Some(side) = game.to_move() else { break };
        let command = *dice.pick(&G::offered_commands(game.view(side))).expect("the mover has a command");
        game.apply(command, &mut |_| {}).unwrap_or_else(|refusal| panic!("{command:?} was offered: {refusal}"));
    }
    serialize_view(&game);
}

fn serialize_view<G: Contest>(game: &G) {
    serde_json::to_writer(std::io::sink(), &G::view_json(game.view(Side::One))).expect("a state is JSON");
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise the fuzzer would start from files that lead nowhere.
    #[test]
    fn sound_files_go_all_the_way_and_cut_ones_are_refused_calmly() {
        let battle_log = include_str!("../tests/stored/format-1/battle.log");
        let recipes = include_str!("../docs/abilities.md").rsplit_once("```toml\n").unwrap().1;
        for (target, text) in [
            ("commands", battle_log.split_once("--- commands").unwrap().1),
            ("ruleset", include_str!("../configs/tactical.toml")),
            ("ruleset", include_str!("../configs/frontier.toml")),
            ("abilities", recipes.split_once("```").unwrap().0),
            ("map", include_str!("../configs/maps/ford.toml")),
            ("log", battle_log),
            ("profile", include_str!("../tests/stored/format-1/profile.toml")),
        ] {
            read(target, text.as_bytes()).unwrap();
            for eighths in 1..8 {
                feed(target, &text.as_bytes()[..text.len() * eighths / 8]);
            }
        }
    }

    #[test]
    fn sound_rosters_go_all_the_way_and_changed_ones_are_taken_calmly() {
        let mut sample = ZipArchive::new(Cursor::new(WORKBOOK)).unwrap();
        let sheet = std::io::read_to_string(sample.by_name(ROSTER_SHEET).unwrap()).unwrap();
        let csv = roster::write::csv(&BATTLE.rules.document()).unwrap();
        let mut dice = Dice::new(1);
        for sound in [WORKBOOK, sheet.as_bytes(), &csv] {
            read("roster", sound).unwrap();
            for _ in 0..200 {
                let mut changed = sound.to_vec();
                changed[dice.roll(sound.len() as u32) as usize] = *dice.pick(sound).unwrap();
                feed("roster", &changed);
            }
        }
    }
}
