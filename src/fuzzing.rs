//! What the fuzzer in `fuzz/` does with its bytes. A refusal is a pass; a panic or a hang is a finding.

use std::sync::{Arc, LazyLock};

use crate::core::error::Result;
use crate::core::game::{Dice, Game, Side, fingerprint};
use crate::core::input::node::{Node, Place};
use crate::core::input::toml_out::to_toml;
use crate::games::battle::engine::Battle;
use crate::games::battle::profile::Profile;
use crate::games::realm::engine::map::Map;
use crate::games::realm::engine::{Realm, RealmRules};
use crate::games::shipped::RULESETS;
use crate::games::{Listing, Mode, battle, realm, with_listing};
use crate::harness::Contest;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::{Log, stated_mode};

/// Enough to get through a set-up and into the game.
const RANDOM_COMMANDS: usize = 40;

static BATTLE: LazyLock<Ruleset<Battle>> = LazyLock::new(|| shipped(&battle::LISTING, "tactical", &[]));
static REALM: LazyLock<Ruleset<Realm>> = LazyLock::new(|| shipped(&realm::LISTING, "realm", &["map=ford"]));

fn shipped<G: Contest>(listing: &Listing<G>, name: &str, overrides: &[&str]) -> Ruleset<G> {
    Ruleset::new(RULESETS.load(name).and_then(|node| listing.read_rules(node, overrides)).expect("it is shipped"))
}

fn place() -> Place {
    Place::start_of("input")
}

/// Gives `bytes` to the reader that is called `target`.
pub fn feed(target: &str, bytes: &[u8]) {
    if let Err(error) = read(target, &String::from_utf8_lossy(bytes)) {
        assert!(!error.to_string().is_empty());
    }
}

fn read(target: &str, text: &str) -> Result<()> {
    match target {
        "commands" => commands(text),
        "ruleset" => ruleset(text),
        "map" => map(text),
        "log" => log(text),
        "profile" => Node::parse(text, &place()).and_then(|node| Profile::from_node(&node)).map(drop),
        _ => panic!("there is no target {target}"),
    }
}

fn commands(text: &str) -> Result<()> {
    type_in(Battle::new(Arc::clone(&BATTLE.rules), 1), text);
    type_in(Realm::new(Arc::clone(&REALM.rules), 1), text);
    Ok(())
}

/// A line that reads must spell as one that reads the same.
fn type_in<G: Contest>(mut game: G, text: &str) {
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
    show(&game);
}

fn ruleset(text: &str) -> Result<()> {
    let node = RULESETS.resolve(Node::parse(text, &place())?)?;
    with_listing!(Mode::of(&node), listing => try_out(listing, node))
}

/// Rules that were accepted must print as themselves, since a log carries them so, and must play.
fn try_out<G: Contest>(listing: &Listing<G>, ruleset: Node) -> Result<()> {
    let rules = listing.check_rules(ruleset)?;
    let document = G::rules_document(&rules);
    let again = Node::parse(&to_toml(&document), &place()).and_then(|node| G::read_rules(&node));
    let again = again.unwrap_or_else(|error| panic!("the rules do not read back: {error}"));
    assert_eq!(fingerprint(&G::rules_document(&again)), fingerprint(&document));
    play::<G>(rules);
    Ok(())
}

fn map(text: &str) -> Result<()> {
    let mut rules = (*REALM.rules.public).clone();
    let (map, is_drawn) = Map::read(&Node::parse(text, &place())?, &mut rules)?;
    play::<Realm>(Arc::new(RealmRules { public: Arc::new(rules), map: Some(Arc::new(map)), is_drawn }));
    Ok(())
}

fn log(text: &str) -> Result<()> {
    match stated_mode(text).and_then(Mode::named) {
        Some(Mode::Realm) => show(&Log::parse(text.into(), place(), Some(&*REALM))?.replay().game),
        _ => show(&Log::parse(text.into(), place(), Some(&*BATTLE))?.replay().game),
    }
    Ok(())
}

fn play<G: Contest>(rules: Arc<G::Rules>) {
    let (mut game, mut dice) = (G::new(rules, 1), Dice::new(2));
    for _ in 0..RANDOM_COMMANDS {
        let Some(side) = game.to_move() else { break };
        let command = *dice.pick(&G::offered_commands(game.view(side))).expect("the mover has a command");
        game.apply(command, &mut |_| {}).unwrap_or_else(|refusal| panic!("{command:?} was offered: {refusal}"));
    }
    show(&game);
}

fn show<G: Contest>(game: &G) {
    serde_json::to_writer(std::io::sink(), &G::view_json(game.view(Side::One))).expect("a state is JSON");
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Or the fuzzer would start from files that lead nowhere.
    #[test]
    fn sound_files_go_all_the_way_and_cut_ones_are_refused_calmly() {
        let battle_log = include_str!("../tests/stored/format-1/battle.log");
        for (target, text) in [
            ("commands", battle_log.split_once("--- commands").unwrap().1),
            ("ruleset", include_str!("../configs/tactical.toml")),
            ("map", include_str!("../configs/maps/ford.toml")),
            ("log", battle_log),
            ("profile", include_str!("../tests/stored/format-1/profile.toml")),
        ] {
            read(target, text).unwrap();
            (1..8).for_each(|eighths| feed(target, &text.as_bytes()[..text.len() * eighths / 8]));
        }
    }
}
