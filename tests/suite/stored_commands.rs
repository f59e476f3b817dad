//! The stored games use every command, so that a change to what any command does makes one of them fail to verify.

use std::collections::BTreeSet;
use std::fs;

use serde::Deserialize;

use crate::support::{Sandbox, assert_holds, repo};

/// The battle's commands. In each of these lists, `#` stands for a number.
const BATTLE_FORMS: &[&str] = &[
    "Race Heaven",
    "Race Inferno",
    "Buy # Peasant",
    "Sell # Peasant",
    "Upgrade Peasant",
    "Done",
    "Hero Mage",
    "Hero Warrior",
    "Move # # To # #",
    "Attack # # At # #",
    "Cast Fireball At # #",
    "Cast Iceball At # #",
    "Cast Shield At # #",
    "Cast Stun At # #",
    "Cast Mire From # # At # #",
    "Cast Fen Gate At # # To # #",
    "Wait",
    "Defend",
    "Pass",
    "Resign",
    "Improve Crit",
    "Improve Mana",
];

const REALM_FIGHT_FORMS: &[&str] = &[
    "Move # # To # #",
    "Attack # # At # #",
    "Cast Magic Arrow At # #",
    "Cast Magic Arrow From # # At # #",
    "Wait",
    "Defend",
    "Pass",
    "Auto",
    "Resign",
];

const REALM_MAP_FORMS: &[&str] = &[
    "Move # # To # #",
    "Pass",
    "Resign",
    "Improve Strength",
    "Give # Peasant From # # To # #",
    // The castle.
    "Build Market",
    "Study Fire Magic",
    "Buy # Peasant",
    "Upgrade Imp",
    "Hire Warrior",
    "Forge Mail For Imp",
    "Buy # Crystal",
    "Sell # Wood",
    "Sell # Goods",
    "Tax #",
    "Source #",
    "Export Castle",
    "Export Steward",
    "Pay",
    // Trades with an object.
    "Buy # Mage At # #",
    "Buy # Gems At # #",
    "Upgrade Mage At # #",
    "Hire Warrior At # #",
    "Sell # Peasant For Gold",
    "Sell # Peasant For Ore At # #",
    "Sacrifice # Imp",
    "Sacrifice # Imp At # #",
    "Sacrifice Rib Cage",
    "Sacrifice Scales of the Greater Basilisk At # #",
    // A hero's orders, to the hero that last moved and to one named by its place.
    "Choose #",
    "Choose # At # #",
    "Train Strength #",
    "Train Agility # At # #",
    "Hunt",
    "Hunt At # #",
    "Dig",
    "Dig At # #",
    "Use Tome of Power",
    "Use Elixir of Might At # #",
    "Drop Tower Shield",
    "Drop Shield of the Yawning Dead At # #",
    "Take # Peasant",
    "Take # Peasant At # #",
    "Leave # Peasant",
    "Leave # Peasant At # #",
    "Dismiss # Peasant",
    "Dismiss # Peasant At # #",
    // Adventure spells.
    "Cast Summon Boat",
    "Cast View Air At # #",
    "Cast View Earth",
    "Cast Visions",
    "Cast Disguise",
    "Cast Mirth",
    "Cast Town Portal",
    "Cast Tailwind",
    "Cast Aegis On #",
    "Cast Aegis On # At # #",
    "Cast Succour On # #",
    "Cast Succour On # # At # #",
    // The living map.
    "Post Explore At # #",
    "Post Explore At # # Reward #",
    "Post Kill At # #",
    "Post Kill At # # Reward # Days #",
    "Post Kill On # Reward # Days #",
    "Post Defend At # # Days #",
    "Post Rescue At # # Reward # Days #",
    "Post Rescue On #",
    "Post Warning At # #",
    "Post Warning At # # Days #",
    "Raise # By #",
    "Cancel #",
    "Lodge At # #",
];

const REALM_SETUP_FORMS: &[&str] =
    &["Race Heaven", "Race Inferno", "Hero Mage", "Hero Warrior", "Assign # Spell Power", "Done"];

/// What these tests need of a line of `--json`.
#[derive(Deserialize)]
struct Reply {
    command: Option<String>,
    error: Option<String>,
    state: ReplyState,
}

#[derive(Deserialize)]
struct ReplyState {
    phase: String,
}

struct UsedCommand {
    /// The phase in which it was given.
    phase: String,
    /// Its spelling, with `#` for each number.
    form: String,
}

/// The logs and runs whose names start and end so, in the `every-command` folder of each format.
fn stored_games(prefix: &str, suffix: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for format in fs::read_dir(repo("tests/stored")).unwrap() {
        let Ok(entries) = fs::read_dir(format.unwrap().path().join("every-command")) else { continue };
        for entry in entries.map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name.starts_with(prefix) && name.ends_with(suffix) {
                paths.push(entry.path().display().to_string());
            }
        }
    }
    assert!(!paths.is_empty(), "no {prefix}*{suffix} is stored");
    paths.sort();
    paths
}

/// What `replay` prints. The path is an argument of its own, since it may hold blanks.
fn replay(path: &str, flags: &str) -> String {
    let sandbox = Sandbox::new();
    let output = sandbox.command(&format!("replay {flags}")).arg(path).output().unwrap();
    assert!(output.status.success(), "{path}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn form_of(command: &str) -> String {
    let words: Vec<&str> = command.split(' ').map(|word| word.parse::<u32>().map_or(word, |_| "#")).collect();
    words.join(" ")
}

/// Runs are left out: the logs alone must have every command, and are quicker to read.
fn used_commands(mode: &str) -> Vec<UsedCommand> {
    let mut used = Vec::new();
    for log in stored_games(mode, ".log") {
        let mut phase = String::new();
        for line in replay(&log, "--json").lines() {
            let reply: Reply = serde_json::from_str(line).unwrap();
            if let Some(command) = reply.command {
                used.push(UsedCommand { phase, form: form_of(&command) });
            }
            phase = reply.state.phase;
        }
    }
    used
}

#[track_caller]
fn assert_forms_are_used(forms: &[&str], used: &[UsedCommand], phases: &[&str]) {
    let is_used = |form: &str| used.iter().any(|command| command.form == form && phases.contains(&&*command.phase));
    let unused: Vec<_> = forms.iter().filter(|form| !is_used(form)).collect();
    assert!(unused.is_empty(), "no stored log has {unused:?} in the phases {phases:?}");
}

/// Asserts that each word that the program takes after `start` is used there. Its refusal of an unknown word lists
/// them, but a long list ends in "or 22 more", so they are compared by number.
#[track_caller]
fn assert_every_word_is_used(mode: &str, start: &str, used: &[UsedCommand]) {
    let output = Sandbox::new().feed(&format!("play --json --mode {mode}"), format!("{start}Xyzzyq\n")).ok();
    let reply: Reply = serde_json::from_str(output.out.lines().last().unwrap()).unwrap();
    let refusal = reply.error.unwrap();
    let (_, choices) = refusal.split_once("; choose ").unwrap();
    let (named, last) = choices.rsplit_once(" or ").unwrap();
    let further = last.strip_suffix(" more").map_or(1, |count| count.parse().unwrap());
    let words: BTreeSet<&str> =
        used.iter().filter_map(|command| command.form.strip_prefix(start)?.split(' ').next()).collect();
    assert_eq!(words.len(), named.split(", ").count() + further, "the {mode} takes {choices}; its logs use {words:?}");
}

#[test]
fn every_stored_game_verifies() {
    for path in [stored_games("", ".log"), stored_games("", "-run")].concat() {
        assert_holds(&replay(&path, "--verify"), &["Verified"]);
    }
}

#[test]
fn every_command_is_used_by_a_stored_game() {
    let battle = used_commands("battle");
    assert_every_word_is_used("battle", "", &battle);
    assert_forms_are_used(BATTLE_FORMS, &battle, &["race", "buy", "hero", "battle", "level-up"]);

    let realm = used_commands("realm");
    for start in ["", "Post ", "Export "] {
        assert_every_word_is_used("realm", start, &realm);
    }
    assert_forms_are_used(REALM_SETUP_FORMS, &realm, &["race", "hero", "attributes"]);
    assert_forms_are_used(REALM_MAP_FORMS, &realm, &["map"]);
    assert_forms_are_used(REALM_FIGHT_FORMS, &realm, &["battle"]);
}
