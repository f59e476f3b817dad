//! A stand-in for a later version, with one more figure and another `Auto`. It must replay every stored game.
//!
//! The figure is `realm.welcome_gift`, which exists in every test build. `Auto` is changed inside [`with_changed_auto`].

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use crate::core::game::{Dice, Game, Side};
use crate::core::input::node::Place;
use crate::games::Mode;
use crate::games::battle::engine::{self as battle, Battle};
use crate::games::realm::LISTING;
use crate::games::realm::engine::{Career, Realm, RealmRules};
use crate::games::shipped::RULESETS;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::log::{Log, stated_mode};
use crate::harness::logs::replay::Verdict;
use crate::harness::tournament::folder::{MANIFEST, RunFolder};
use crate::harness::tournament::one_game::play_one_game;
use crate::harness::tournament::verify::verify_games;

thread_local! {
    static IS_AUTO_CHANGED: Cell<bool> = const { Cell::new(false) };
}

/// The new figure's rule: each lord starts with so much more gold.
pub(in crate::games::realm::engine) fn with_welcome_gift(rules: &RealmRules, careers: [Career; 2]) -> [Career; 2] {
    careers.map(|career| Career { gold: career.gold + rules.public.general.welcome_gift, ..career })
}

/// The changed `Auto` gives any legal order, short of resigning.
pub(in crate::games::realm::engine) fn changed_auto_order(battle: &Battle) -> Option<battle::Command> {
    let side = battle.to_move().filter(|_| IS_AUTO_CHANGED.get())?;
    let mut orders = battle.view(side).legal_commands();
    orders.retain(|&order| order != battle::Command::Resign);
    Dice::new(battle.orders_given().into()).pick(&orders).copied()
}

/// In a pool of its own, so that the change reaches all the work and no other test.
fn with_changed_auto<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(|_| IS_AUTO_CHANGED.set(true));
    pool.build().unwrap().install(work)
}

/// Every file in a folder and below it.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The log of ten days between two `greedy` bots, by the shipped rules with these overrides.
fn new_log(overrides: &[&str]) -> String {
    let overrides = [&["map=ford", "realm.max_days=10"], overrides].concat();
    let rules = LISTING.check_rules_with(RULESETS.load("realm").unwrap(), &overrides).unwrap();
    let entrants = Side::BOTH.map(|_| LISTING.bot_reader().load("greedy", &rules, &ProcessOptions::default()).unwrap());
    let mut game = play_one_game(Ruleset::new(rules), &entrants, 1).unwrap();
    String::from_utf8(game.referee.take_log()).unwrap()
}

fn parse(text: &str) -> Log<Realm> {
    Log::parse(text.into(), Place::start_of("game.log"), None).unwrap()
}

#[test]
fn every_stored_game_still_verifies() {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored"));
    let mut games = 0;
    with_changed_auto(|| {
        for path in files {
            if path.ends_with(MANIFEST) {
                let run = RunFolder::existing(path.parent().unwrap()).unwrap();
                if Mode::of_run(&run).unwrap() == Mode::Realm {
                    games += verify_games::<Realm>(&run).unwrap();
                }
            } else if path.extension().is_some_and(|ending| ending == "log") {
                let text = fs::read_to_string(&path).unwrap();
                if stated_mode(&text) == Some("realm") {
                    let verdict = parse(&text).replay().verdict;
                    let is_unfinished = path.ends_with("realm-unfinished.log") && matches!(verdict, Verdict::CutOff(_));
                    assert!(verdict == Verdict::Verified || is_unfinished, "{}: {verdict:?}", path.display());
                    games += 1;
                }
            }
        }
    });
    assert!(games >= 30, "only {games} games were found");
}

#[test]
fn the_changed_auto_plays_other_games_and_each_version_verifies_those_of_the_other() {
    let before = new_log(&[]);
    let after = with_changed_auto(|| new_log(&[]));
    let first_order = |log: &str| log.lines().find(|line| line.starts_with('>')).unwrap().to_owned();
    assert_ne!(first_order(&before), first_order(&after));
    assert_eq!(parse(&after).replay().verdict, Verdict::Verified);
    assert_eq!(with_changed_auto(|| parse(&before).replay().verdict), Verdict::Verified);
}

#[test]
fn the_new_figure_counts_and_is_logged_only_where_it_is_set() {
    let starting_gold = |log: &str| parse(log).header.start().world.lord(Side::One).economy.gold();
    let without = new_log(&[]);
    let with = new_log(&["realm.welcome_gift=700"]);
    assert!(!without.contains("welcome_gift") && with.contains("welcome_gift = 700"));
    assert_eq!(starting_gold(&with), starting_gold(&without) + 700);
    assert_eq!(parse(&with).replay().verdict, Verdict::Verified);
}
