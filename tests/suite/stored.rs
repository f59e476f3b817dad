//! What users stored with each format version still opens, whole.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Sandbox, assert_holds, files_below, repo};

/// A copy of each version's files. A later version's folder has only those whose format changed.
fn versions() -> Vec<Sandbox> {
    let mut folders: Vec<PathBuf> =
        fs::read_dir(repo("tests/stored")).unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    assert!(folders.len() >= 2);
    let copy_up_to = |last: usize| {
        let sandbox = Sandbox::new();
        for folder in &folders[..=last] {
            copy_into(&sandbox, folder);
        }
        sandbox
    };
    (0..folders.len()).map(copy_up_to).collect()
}

fn copy_into(sandbox: &Sandbox, folder: &Path) {
    for path in files_below(folder) {
        sandbox.write(path.strip_prefix(folder).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
}

#[test]
fn logs_verify() {
    for sandbox in versions() {
        for log in ["battle.log", "realm.log"] {
            assert_holds(&sandbox.run(&format!("replay {log} --verify")).ok().out, &["Verified"]);
        }
    }
}

#[test]
fn an_unfinished_battle_ends_and_pays_its_profile() {
    for sandbox in versions() {
        sandbox.write("saves/alice.toml", sandbox.read("profile.toml"));
        assert_holds(&sandbox.run("profiles").ok().out, &["Alice", "3200"]);
        sandbox.feed("play --resume battle-unfinished.log", "Resign").ok();
        assert_holds(&sandbox.run("profiles").ok().out, &["Alice", "3400"]);
    }
}

#[test]
fn an_unfinished_realm_goes_on_with_its_bounties() {
    for sandbox in versions() {
        let before = sandbox.read("realm-unfinished.log");
        sandbox.feed("play --resume realm-unfinished.log", "Raise 1 By 100\nPass\nResign\nyes\n").ok();
        assert_holds(&sandbox.read("realm-unfinished.log"), &[&before, "Raise 1 By 100\nPass\n"]);
        sandbox.run("replay realm-unfinished.log --verify").ok();
    }
}

#[test]
fn runs_verify_and_give_their_results() {
    for sandbox in versions() {
        for (run, games, bots) in [("battle-run", 6, 3), ("realm-run", 4, 2)] {
            assert_eq!(sandbox.run(&format!("replay {run} --verify")).ok().out, format!("Verified: {games} games.\n"));
            sandbox.run(&format!("tournament --resume --out {run}")).ok();
            assert_eq!(sandbox.csv(&format!("{run}/standings.csv")).len(), bots);
        }
    }
}

#[test]
fn a_ruleset_a_bot_and_a_tournament_still_play() {
    for sandbox in versions() {
        assert_holds(&sandbox.run("rules show battle-ruleset.toml").ok().out, &["Sylvan", "price = 55", "Pixie"]);
        sandbox.run("tournament tournament.toml --out run").ok();
        assert_eq!(sandbox.csv("run/games.csv").len(), 4);
    }
}

/// `realm.log` was played on them.
#[test]
fn a_ruleset_of_the_realm_and_its_map_mean_what_they_did() {
    for sandbox in versions() {
        sandbox.run("match greedy random --rules realm-ruleset.toml --log new.log").ok();
        let fingerprint = |log| sandbox.read(log).lines().find(|line| line.starts_with("rules = ")).unwrap().to_owned();
        assert_eq!(fingerprint("new.log"), fingerprint("realm.log"));
    }
}

#[test]
fn a_trained_bot_still_buys_the_armies_that_it_learned() {
    for sandbox in versions().into_iter().filter(|sandbox| sandbox.path("trained").exists()) {
        sandbox.score("trained/bot.toml:tactics.nodes=1,random", "--rules battle-run/rules.toml --games 20");
        let learned: Vec<String> = sandbox.csv("trained/armies.csv").iter().map(|row| row["army"].clone()).collect();
        for game in sandbox.csv("run/games.csv").iter().step_by(2) {
            assert!(learned.contains(&format!("{}, {}", game["army1"], game["hero1"])), "{game:?}");
        }
    }
}

#[test]
fn a_roster_gives_the_same_creatures_as_csv_and_as_a_workbook() {
    let sandbox = versions().pop().unwrap();
    let rules = sandbox.run("rules show roster/csv.toml").ok().out;
    assert_holds(&rules, &["Reed Sprite", "price = 1200", "{ kind = \"flying\" }", "upgrade_of = \"Bog Slinger\""]);
    assert_eq!(sandbox.run("rules show roster/xlsx.toml").ok().out, rules);
}

/// It has an update, a retired bot, an entry that was set aside, notes, and a plan of which one shard is played.
#[cfg(unix)]
#[test]
fn a_ladder_goes_on_with_its_versions_its_games_and_its_plan() {
    let sandbox = versions().pop().unwrap();
    let before = sandbox.read("ladder/games.csv");
    for command in ["run ladder --shard 1/2", "merge ladder", "run ladder --games 4"] {
        assert!(!sandbox.run(&format!("ladder {command}")).ok().err.contains("sits this run out"));
    }
    assert!(sandbox.read("ladder/games.csv").starts_with(&before));
    assert_eq!(sandbox.run("replay ladder --verify").ok().out, "Verified: 28 games.\n");
    let standings = sandbox.csv("ladder/standings.csv");
    let mut statuses: Vec<String> = standings.iter().map(|row| format!("{} {}", row["bot"], row["status"])).collect();
    statuses.sort();
    assert_eq!(statuses, ["ann replaced", "ann@2 playing", "caster retired", "greedy playing", "random playing"]);
    assert_holds(&sandbox.read("ladder/site/index.html"), &["torn/bot.toml:1"]);
    assert_holds(&sandbox.run("replay ladder --game 12").ok().out, &["ann@2 notes: “second try”"]);
}
