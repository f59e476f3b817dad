//! `--patch`: the changes of each line must rebuild the whole states.

use serde_json::{Value, json};

use crate::support::{Sandbox, lines};

/// RFC 6902's `add`, `remove` and `replace`, each of which panics where the standard says that it fails.
fn apply(state: &mut Value, operation: &Value) {
    let path = operation["path"].as_str().unwrap();
    let value = || operation.get("value").unwrap().clone();
    let (parent, last) = path.rsplit_once('/').unwrap();
    let last = last.replace("~1", "/").replace("~0", "~");
    match (operation["op"].as_str().unwrap(), state.pointer_mut(parent).unwrap()) {
        ("add", Value::Array(list)) => list.insert(last.parse().unwrap(), value()),
        ("add", Value::Object(fields)) => drop(fields.insert(last, value())),
        ("remove", Value::Array(list)) => drop(list.remove(last.parse().unwrap())),
        ("remove", Value::Object(fields)) => drop(fields.remove(&last).unwrap()),
        ("replace", _) => *state.pointer_mut(path).unwrap() = value(),
        _ => panic!("{operation}"),
    }
}

/// Asserts that messages with patches say just what those with whole states do. Returns how many had a patch.
pub fn assert_rebuilds(patched: Vec<Value>, whole: Vec<Value>) -> usize {
    assert_eq!(patched.len(), whole.len());
    let mut state = Value::Null;
    let mut patches = 0;
    for (number, (mut message, expected)) in patched.into_iter().zip(whole).enumerate() {
        if let Some(patch) = message.as_object_mut().unwrap().remove("patch") {
            assert!(message.get("state").is_none());
            patch.as_array().unwrap().iter().for_each(|operation| apply(&mut state, operation));
            message["state"] = state.clone();
            patches += 1;
        }
        state = message["state"].clone();
        assert!(message == expected, "message {number}");
    }
    patches
}

#[test]
fn the_patches_of_a_replay_rebuild_every_state() {
    let sandbox = Sandbox::new();
    for (game, most_percent) in [
        ("greedy random", 60),
        ("greedy search-fast --rules tactical --seed 2", 60),
        ("greedy search-fast:tactics.nodes=20 --mode realm --set realm.max_days=9", 10),
        ("random greedy --map undermountain --set realm.max_days=9", 10),
    ] {
        sandbox.run(&format!("match {game} --log game.log")).ok();
        let whole = sandbox.run("replay game.log --json").ok();
        let patched = sandbox.run("replay game.log --json --patch").ok();
        assert!(100 * patched.out.len() < most_percent * whole.out.len(), "{game}");
        assert_eq!(assert_rebuilds(patched.json_lines(), whole.json_lines()), whole.out.lines().count() - 1);
    }
    sandbox.run("replay game.log --patch").fails(2, &["--json"]);
}

#[test]
fn a_driven_game_gets_patches_for_its_bots_and_its_refusals_too() {
    let sandbox = Sandbox::new();
    for (options, commands) in [
        ("", "Race Heaven; Buy 900 Angel; Buy 9 Angel; Done; Hero Mage; Pass; Pass; Resign"),
        ("--mode realm", "Race Heaven; Buy 900 Angel; Hero Mage; Done; Choose 1; Pass; Pass; Resign"),
    ] {
        let play = |flag: &str| {
            sandbox
                .feed(&format!("play --json --seed 4 --p2 greedy {options} {flag}"), lines(commands))
                .ok()
                .json_lines()
        };
        let patched = play("--patch");
        assert_eq!(patched.iter().find(|line| line["ok"] == false).unwrap()["patch"], json!([]));
        assert!(assert_rebuilds(patched, play("")) > 10);
    }
}

#[test]
fn a_patch_does_not_grow_with_the_map() {
    let sandbox = Sandbox::new();
    let patch_of_a_pick_up = |chests: usize| {
        let objects: String = (1..=chests).map(|x| format!("[[objects]]\nkind = 'Campfire'\nat = '{x} 0'\n")).collect();
        sandbox.write("row.toml", format!("surface = '1{}2'\n{objects}", ".".repeat(400)));
        let commands = "Race Heaven; Race Heaven; Hero Mage; Hero Mage; Done; Done; Choose 1; Move 0 0 To 1 0";
        let replies = sandbox.feed("play --json --patch --map row.toml --seed 1", lines(commands)).ok().json_lines();
        replies.last().unwrap()["patch"].clone()
    };
    let patch = patch_of_a_pick_up(400);
    assert!(patch.as_array().unwrap().contains(&json!({"op": "remove", "path": "/sites/2"})), "{patch}");
    assert_eq!(patch, patch_of_a_pick_up(2));
}

#[cfg(unix)]
#[test]
fn an_external_bot_may_ask_for_patches() {
    const SCRIPT: &str = r#"
        while read -r line; do
            printf '%s\n' "$line" >> heard
            case $line in
            '{"type":"start"'*) exec 3< commands ;;
            '{"type":"turn"'*) read -r command <&3; echo "${command:-Resign}" ;;
            esac
        done"#;
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", SCRIPT);
    sandbox.write("bot.toml", "command = ['sh', 'bot.sh']\ntimeout_ms = 120000");
    for (options, commands) in [
        ("", "Race Heaven; Buy 9 Angel; Done; Hero Mage; Pass; Pass; Pass"),
        ("--mode realm", "Race Heaven; Hero Mage; Done; Choose 1; Pass; Pass; Pass; Pass; Pass; Pass; Pass; Pass"),
    ] {
        sandbox.write("commands", lines(commands));
        let heard = |bot: &str| -> Vec<Value> {
            sandbox.write("heard", "");
            sandbox.run(&format!("tournament --bots {bot},greedy --games 2 --threads 1 {options}")).ok();
            sandbox.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
        };
        let whole = heard("bot.toml");
        let turns = whole.iter().filter(|message| message["type"] == "turn").count();
        // The first turn of each of the two games has the whole state.
        assert!(turns > 14);
        assert_eq!(assert_rebuilds(heard("bot.toml:patch=true"), whole), turns - 2);
    }
}
