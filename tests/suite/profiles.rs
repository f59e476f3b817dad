//! Profiles: paid exactly once, whatever happens.

use std::fs;
use std::io::Write;

use crate::support::{Sandbox, assert_holds, lines};

const GAME: &str = "--rules reference.toml --set battle.width=5 --set units.Archer.attack=100";
/// Player 1 kills 60 creatures, which is one level.
const VICTORY: &str =
    "Race Heaven; Race Inferno; Buy 60 Archer; Done; Buy 60 Imp; Done; Hero Mage; Hero Mage; Attack 0 2 At 4 2";

/// Gold, level, experience, next level, crit, mana and unspent points.
fn figures(sandbox: &Sandbox, name: &str) -> Vec<i64> {
    let listing = sandbox.run("profiles").ok().out;
    let row = listing.lines().find_map(|row| row.strip_prefix(name)).unwrap();
    row.split_whitespace().take(7).map(|figure| figure.parse().unwrap()).collect()
}

#[test]
fn rewards_points_and_an_unspent_point_carry_over() {
    let sandbox = Sandbox::new();
    sandbox.feed(&format!("play --json {GAME} --name1 Alice --name2 Bob"), lines(VICTORY)).ok();
    assert_eq!(figures(&sandbox, "Alice"), [3500, 2, 10, 75, 0, 0, 1]);
    assert_eq!(figures(&sandbox, "Bob"), [3200, 1, 0, 50, 0, 0, 0]);
    let replies = sandbox
        .feed(&format!("play --json {GAME} --name1 ALICE"), lines(&format!("{VICTORY}; Improve Mana")))
        .ok()
        .json_lines();
    assert_eq!(replies[0]["state"]["players"][0]["gold"], 3500);
    assert_eq!(figures(&sandbox, "Alice"), [4000, 2, 70, 75, 0, 1, 0]);
    // The first game still waits for a point that has been spent since.
    sandbox.feed("play --resume", "Crit").ok();
    assert_eq!(figures(&sandbox, "Alice"), [4000, 2, 70, 75, 0, 1, 0]);
}

#[test]
fn a_battle_pays_once_from_any_state_that_a_crash_could_leave() {
    let sandbox = Sandbox::new();
    let commands = format!("{VICTORY}; Improve Crit");
    let mut game = sandbox.drive(&format!("{GAME} --name1 Alice --log game.log"));
    let mut states = Vec::new();
    for command in commands.split(';') {
        let profile_before = sandbox.read("saves/alice.toml");
        game.give(command);
        states.extend(
            [profile_before, sandbox.read("saves/alice.toml")].map(|profile| (sandbox.read("game.log"), profile)),
        );
    }
    drop(game);
    let finished = sandbox.read("game.log");
    states.push((finished[..finished.len() - 20].to_owned(), states[0].1.clone()));
    // An old copy of the log, played again, pays nothing more.
    states.push((states[0].0.clone(), sandbox.read("saves/alice.toml")));
    for (log, profile) in states {
        sandbox.write("game.log", log);
        sandbox.write("saves/alice.toml", profile);
        for _ in 0..2 {
            let played = sandbox.run("replay game.log --json").ok().json_lines().len() - 1;
            sandbox
                .feed(
                    "play --json --resume game.log",
                    lines(&commands).lines().skip(played).collect::<Vec<_>>().join("\n"),
                )
                .ok();
            assert_eq!(figures(&sandbox, "Alice"), [3500, 2, 10, 75, 1, 0, 0]);
            assert_eq!(sandbox.read("game.log"), finished);
        }
    }
}

#[test]
fn a_kill_around_the_last_blow_loses_nothing() {
    let sandbox = Sandbox::new();
    let (opening, blow) = VICTORY.rsplit_once(';').unwrap();
    for round in 1..=20 {
        let mut game = sandbox.drive(&format!("{GAME} --name1 Alice --name2 Bob --log {round}.log"));
        game.give(opening);
        game.child.stdin.as_ref().unwrap().write_all(lines(blow).as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(round as u64 * 150));
        drop(game);
        sandbox.feed(&format!("play --json --resume {round}.log"), lines(&format!("{blow}; Improve Crit"))).ok();
        assert_eq!(
            [figures(&sandbox, "Alice")[0], figures(&sandbox, "Bob")[0]],
            [3000 + 500 * round, 3000 + 200 * round]
        );
    }
}

#[test]
fn games_at_once_all_count() {
    let sandbox = Sandbox::new();
    let games: Vec<_> = (0..6).map(|_| sandbox.drive(&format!("{GAME} --name1 Alice"))).collect();
    std::thread::scope(|scope| {
        for mut game in games {
            scope.spawn(move || game.give(VICTORY));
        }
    });
    // 360 experience pays for levels of 50, 75 and 112.
    assert_eq!(figures(&sandbox, "Alice"), [6000, 4, 123, 168, 0, 0, 3]);
}

#[test]
fn a_damaged_profile_is_reported_and_left_alone() {
    let sandbox = Sandbox::new();
    let (opening, blow) = VICTORY.rsplit_once(';').unwrap();
    sandbox.feed(&format!("play --json {GAME} --name1 Alice --name2 Bob"), lines(opening)).ok();
    let sound = sandbox.read("saves/alice.toml");
    for damaged in [String::new(), sound.replace("3000", "lots"), sound.replace("format = 1", "format = 2")] {
        sandbox.write("saves/alice.toml", &damaged);
        sandbox.run("play --name1 Alice").fails(2, &["alice.toml:"]);
        assert_holds(&sandbox.feed("play", "Alice").ok().out, &["alice.toml:"]);
        assert_holds(&sandbox.run("profiles").ok().err, &["alice.toml:"]);
        sandbox.feed("play --json --resume", blow).fails(2, &["alice.toml:"]);
        assert_eq!(sandbox.read("saves/alice.toml"), damaged);
    }
    sandbox.write("saves/alice.toml", sound);
    sandbox.run("play --resume").ok();
    assert_eq!([figures(&sandbox, "Alice")[0], figures(&sandbox, "Bob")[0]], [3500, 3200]);
}

#[test]
fn no_name_leaves_the_saves_folder_or_breaks_a_log() {
    let sandbox = Sandbox::new();
    let names = ["../x", "CON", "/etc/x", "..", "a\"b\\#c", "李", "games", ".lock", "--- rules"];
    for name in names {
        sandbox
            .feed(
                "play --rules reference.toml --p2 random --log game.log",
                lines(&format!("{name}; Heaven; Buy 1 Angel; Done; Mage; Resign")),
            )
            .ok();
        assert_holds(&sandbox.run("replay game.log --verify").ok().out, &[name]);
        assert_eq!(figures(&sandbox, &format!("{name} "))[0], 3200);
    }
    assert_eq!(sandbox.files("saves").keys().filter(|file| file.ends_with(".toml")).count(), names.len());
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 3);
    sandbox.run("play --name1 Иван --name2 ИВАН").fails(2, &["cannot take both seats"]);
    sandbox.run("play --name1 a\u{1b}[2J").fails(2, &["control character"]);
    sandbox.run(&format!("play --name1 {}", "a".repeat(41))).fails(2, &["at most 40"]);
}
