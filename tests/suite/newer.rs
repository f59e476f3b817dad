//! A file from a later version is named as one, and left as it is.

use crate::support::{Sandbox, assert_holds};

const NEWER: &str = "format 2 comes from a newer muster";
const SMALL_REALM: &str = "--map ford --set realm.max_days=2";

/// Raises the number that ends `version`, and adds a key that this version does not know.
fn renew(sandbox: &Sandbox, name: &str, version: &str) {
    let text = sandbox.read(name);
    assert_holds(&text, &[version]);
    let (words, number) = version.rsplit_once(' ').unwrap();
    let next = number.parse::<u32>().unwrap() + 1;
    sandbox.write(name, text.replacen(version, &format!("{words} {next}\nnovelty = true"), 1));
}

#[test]
fn a_ruleset_a_part_a_map_a_bot_and_a_tournament() {
    let sandbox = Sandbox::new();
    sandbox.write("new.toml", "format = 2\nnovelty = true");
    sandbox.write("child.toml", "extends = 'new.toml'");
    sandbox.write("whole.toml", "extends = 'realm'\ninclude = ['new.toml']");
    for command in [
        "rules check new.toml",
        "rules check child.toml",
        "rules check whole.toml",
        "rules check --map new.toml",
        "match new.toml random",
        "match new.toml random --mode realm",
        "tournament new.toml",
    ] {
        let refusal = sandbox.run(command).fails(2, &["new.toml:1", NEWER]);
        assert!(!refusal.err.contains("novelty"), "{}", refusal.err);
    }
}

#[test]
fn a_log_of_either_game_or_the_rules_in_it() {
    let sandbox = Sandbox::new();
    for (game, version, message) in [
        ("", "muster log 1", NEWER),
        ("", "format = 1", NEWER),
        (SMALL_REALM, "muster log 2", "format 3 comes from a newer muster"),
        (SMALL_REALM, "format = 1", NEWER),
    ] {
        sandbox.run(&format!("match random random {game} --log game.log")).ok();
        renew(&sandbox, "game.log", version);
        sandbox.run("replay game.log --verify").fails(2, &["game.log:", message]);
        sandbox.run("play --resume game.log --at 1").fails(2, &["game.log:", message]);
    }
}

#[test]
fn an_unfinished_game_and_a_profile() {
    let sandbox = Sandbox::new();
    sandbox.feed("play --json --name1 Ann --log game.log", "Race Heaven").ok();
    renew(&sandbox, "game.log", "muster log 1");
    renew(&sandbox, "saves/ann.toml", "format = 1");
    let before = (sandbox.read("game.log"), sandbox.read("saves/ann.toml"));
    sandbox.run("play --resume").fails(2, &["game.log:1", NEWER]);
    let lobby = sandbox.run("play").ok();
    assert_holds(&(lobby.out + &lobby.err).replace('\n', " "), &["newer"]);
    sandbox.run("play --json --name1 Ann").fails(2, &["ann.toml:1", NEWER]);
    assert_holds(&sandbox.run("profiles").ok().err, &["ann.toml:1", NEWER]);
    assert_eq!((sandbox.read("game.log"), sandbox.read("saves/ann.toml")), before);
}

#[test]
fn a_runs_folder() {
    for name in ["run/run.toml", "run/rules.toml"] {
        let sandbox = Sandbox::new();
        sandbox.run("tournament --bots greedy,random --games 2 --shard 0/1 --out run").ok();
        renew(&sandbox, name, "format = 1");
        let before = sandbox.files("run");
        for command in
            ["replay run --verify", "replay run --game 0", "tournament --resume --out run", "merge run --out merged"]
        {
            sandbox.run(command).fails(2, &[name, NEWER]);
        }
        assert!(sandbox.files("run") == before);
    }
}
