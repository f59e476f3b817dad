//! Many games on random rulesets: none may panic or overflow, no bot may forfeit, and every log must verify.

use std::fs;

use rayon::prelude::*;

use crate::support::warped::Figures;
use crate::support::{Sandbox, invented, invented_language};

/// Plays and verifies a tournament, and returns the number of its games.
fn soak(sandbox: &Sandbox, seed: u64, arguments: &str) -> usize {
    let expect_ok = |command: &str| {
        let output = sandbox.run(command);
        assert_eq!(output.status, Some(0), "seed {seed}: {arguments}\n{}", output.err);
        output.out
    };
    expect_ok(&format!("tournament {arguments} --seed {seed} --threads 1 --out run"));
    let games = sandbox.csv("run/games.csv");
    assert_eq!(games.iter().find(|game| !game["cause"].is_empty()), None, "seed {seed}: {arguments}");
    assert_eq!(expect_ok("replay run --verify"), format!("Verified: {} games.\n", games.len()), "seed {seed}");
    fs::remove_dir_all(sandbox.path("run")).unwrap();
    games.len()
}

/// `games` is for each of three pairs of quick bots. The searching bots play a few more.
fn battles(invent: fn(u64) -> String, rulesets: u64, games: u64) -> usize {
    let play = |seed| {
        let sandbox = Sandbox::new();
        sandbox.write("rules.toml", invent(seed));
        soak(&sandbox, seed, &format!("--rules rules.toml --bots random,greedy,greedy --games {games}"))
            + soak(
                &sandbox,
                seed,
                "--rules rules.toml --bots search:tactics.nodes=100,caster:tactics.nodes=50 --games 2",
            )
            + soak(&sandbox, seed, "--rules rules.toml --bots medium:tactics.nodes=20,random --games 2")
    };
    (0..rulesets).into_par_iter().map(play).sum()
}

fn realms(rulesets: u64, games: u64, changes: &str) -> usize {
    let figures = Figures::shipped(&Sandbox::new());
    let play = |seed| {
        let sandbox = Sandbox::new();
        let bots = ["greedy,random", "greedy,economist", "raider,greedy", "hard,greedy"][seed as usize % 4];
        soak(&sandbox, seed, &format!("{} {changes} --bots {bots} --games {games}", figures.warp(&sandbox, seed)))
    };
    (0..rulesets).into_par_iter().map(play).sum()
}

#[test]
fn a_short_soak() {
    assert_eq!(battles(invented::ruleset, 8, 40), 8 * 124);
    assert_eq!(battles(invented_language::ruleset, 30, 10), 30 * 34);
    assert_eq!(realms(6, 2, "--set realm.max_days=12"), 12);
}

#[test]
#[ignore = "it is long; `cargo soak` runs it"]
fn the_long_soak_of_battles() {
    let played = battles(invented::ruleset, 2000, 1668);
    println!("{played} battles verified");
    assert!(played >= 10_000_000);
}

#[test]
#[ignore = "it is long; `cargo soak` runs it"]
fn the_long_soak_of_abilities() {
    let played = battles(invented_language::ruleset, 2000, 50);
    println!("{played} battles with invented abilities verified");
    assert!(played >= 300_000);
}

#[test]
#[ignore = "it is long; `cargo soak` runs it"]
fn the_long_soak_of_realms() {
    let played = realms(1000, 10, "");
    println!("{played} realm games verified");
    assert!(played >= 10_000);
}
