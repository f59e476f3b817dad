//! A ladder's games: choosing, keeping, sharding and rating them.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Sandbox, assert_holds, files_below};

const MAKE: &str = "greedy random caster --rules reference.toml --seed 3 --no-confine";

fn with_ladders(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.run(&format!("ladder add {name} {MAKE}")).ok();
    }
    sandbox
}

fn results(sandbox: &Sandbox, ladder: &str) -> [Vec<u8>; 3] {
    ["games.csv", "logs.zst", "standings.csv"].map(|name| fs::read(sandbox.path(ladder).join(name)).unwrap())
}

fn games_by_bot(games: &[BTreeMap<String, String>]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for bot in games.iter().flat_map(|game| [&game["player1"], &game["player2"]]) {
        *counts.entry(bot.as_str()).or_default() += 1;
    }
    counts
}

#[test]
fn the_games_depend_neither_on_threads_nor_on_how_the_runs_divide_them() {
    let sandbox = with_ladders(&["whole", "parts"]);
    sandbox.run("ladder run whole --games 120 --threads 1").ok();
    for games in [2, 48, 70] {
        sandbox.run(&format!("ladder run parts --games {games} --threads 5")).ok();
    }
    assert!(results(&sandbox, "whole") == results(&sandbox, "parts"));
    assert_eq!(sandbox.run("replay whole --verify").ok().out, "Verified: 120 games.\n");
    let game = &sandbox.csv("whole/games.csv")[77];
    let [first, second] = ["player1", "player2"].map(|seat| format!("whole/bots/{}/1/bot.toml", game[seat]));
    sandbox
        .run(&format!("match {first} {second} --seed {} --rules whole/rules.toml --log again.log", game["seed"]))
        .ok();
    sandbox.run("replay whole --game 77 --log kept.log").ok();
    assert_eq!(sandbox.read("again.log"), sandbox.read("kept.log"));
}

#[test]
fn a_run_that_was_cut_off_anywhere_resumes_to_the_same_bytes() {
    let sandbox = with_ladders(&["class"]);
    sandbox.run("ladder run class --games 2").ok();
    let progress = sandbox.read("class/progress.json").replace("\"goal\": 2", "\"goal\": 40");
    let [first_rows, first_logs, _] = results(&sandbox, "class").map(|bytes| bytes.len());
    sandbox.run("ladder run class --games 38").ok();
    let whole = results(&sandbox, "class");
    let second_pair_end = whole[0].split_inclusive(|&byte| byte == b'\n').take(5).map(<[u8]>::len).sum::<usize>();
    for (rows, logs, zeros) in [
        (first_rows + 9, first_logs + 900, 0),
        (second_pair_end - 1, first_logs + 2000, 0),
        (second_pair_end, first_logs + 30, 0),
        (first_rows + 50, first_logs + 50, 4096),
    ] {
        sandbox.write("class/progress.json", &progress);
        sandbox.write("class/games.csv", [&whole[0][..rows], &vec![0; zeros]].concat());
        sandbox.write("class/logs.zst", [&whole[1][..logs], &vec![0; zeros]].concat());
        sandbox.run("ladder run class --resume").ok();
        assert!(results(&sandbox, "class") == whole, "cut at {rows} and {logs}");
    }
}

#[test]
fn games_that_were_safe_are_never_given_up_unasked() {
    let sandbox = with_ladders(&["class"]);
    sandbox.run("ladder run class --games 20").ok();
    let games = sandbox.read("class/games.csv");
    sandbox.write("class/games.csv", format!("\u{feff}{}", games.replace('\n', "\r\n")));
    sandbox.run("ladder run class --games 4").ok();
    assert_eq!(sandbox.run("replay class --verify").ok().out, "Verified: 24 games.\n");
    let edited = games.replacen("\n6,", "\n60,", 1);
    sandbox.write("class/games.csv", &edited);
    sandbox.run("ladder run class").fails(2, &["class/games.csv:8", "from 6 is missing or changed"]);
    assert_eq!(sandbox.read("class/games.csv"), edited);
    sandbox.write(
        "class/progress.json",
        sandbox.read("class/progress.json").replace("\"synced_games\": 24", "\"synced_games\": 6"),
    );
    sandbox.run("ladder run class --games 2").ok();
    assert_eq!(sandbox.csv("class/games.csv").len(), 8);
}

#[test]
fn an_update_is_rated_apart_and_plays_first_and_the_old_version_never_again() {
    let sandbox = with_ladders(&["class"]);
    sandbox.write("ann/bot.toml", "extends = 'random'");
    sandbox.run("ladder add class ann").ok();
    sandbox.run("ladder run class --games 200").ok();
    sandbox.write("ann/bot.toml", "extends = 'caster'");
    assert_holds(&sandbox.run("ladder add class ann/bot.toml").ok().out, &["Added ann@2, in place of ann."]);
    let line = &sandbox.run("ladder run class --games 400 --json").ok().json_lines()[0];
    let games = sandbox.csv("class/games.csv");
    assert_eq!(games_by_bot(&games[200..500])["ann@2"], 300);
    assert!(games_by_bot(&games[500..]).get("ann@2") < Some(&100));
    assert!(!games_by_bot(&games[200..]).contains_key("ann"));

    let standings = sandbox.csv("class/standings.csv");
    let figure = |bot: &str, column: &str| {
        standings.iter().find(|row| row["bot"] == bot).unwrap()[column].parse::<f64>().unwrap()
    };
    assert!(figure("ann@2", "elo_low") > figure("ann", "elo_high"));
    let playing = ["ann@2", "greedy", "random", "caster"];
    assert!(playing.iter().map(|bot| figure(bot, "elo")).sum::<f64>().abs() < 0.01);
    for (row, bot) in standings.iter().zip(line["standings"].as_array().unwrap()) {
        assert_eq!(bot["bot"], row["bot"]);
        assert_eq!(bot["status"], if playing.contains(&&*row["bot"]) { "playing" } else { "replaced" });
        assert_eq!(bot["rank"].as_u64(), row["rank"].parse().ok());
    }
    let history = sandbox.csv("class/history.csv");
    let of_ann: Vec<_> = history.iter().filter(|row| row["name"] == "ann").collect();
    assert_eq!([&of_ann[0]["bot"], &of_ann[of_ann.len() - 1]["bot"]], ["ann", "ann@2"]);
    assert!((of_ann[of_ann.len() - 1]["elo"].parse::<f64>().unwrap() - figure("ann@2", "elo")).abs() < 0.1);
}

#[test]
fn shards_merge_into_the_games_of_one_and_only_when_all_are_there() {
    let sandbox = with_ladders(&["one", "many"]);
    for command in ["plan one --games 40 --shards 1", "run one --shard 0/1", "merge one"] {
        sandbox.run(&format!("ladder {command}")).ok();
    }
    sandbox.run("ladder run many --shard 0/3").fails(2, &["muster ladder plan"]);
    sandbox.run("ladder plan many --games 10 --shards 30").ok();
    sandbox.run("ladder run many --shard 29/30").ok();
    sandbox.run("ladder plan many --games 40 --shards 3").fails(2, &["10 games are planned", "--cancel"]);
    sandbox.run("ladder plan many --cancel").ok();
    sandbox.run("ladder plan many --games 40 --shards 3").ok();
    sandbox.run("ladder run many").fails(2, &["muster ladder merge many"]);
    sandbox.run("ladder run many --timeout-ms 5").fails(2, &["are planned"]);
    assert_holds(&sandbox.read("many/ladder.toml"), &["timeout_ms = 1000"]);
    sandbox.run("ladder run many --shard 0/2").fails(2, &["--shard I/3"]);
    sandbox.run("ladder run many --shard 0/3 --timeout-ms 5").fails(2, &["a shard cannot change"]);
    sandbox.run("ladder run many --shard 2/3").ok();
    sandbox.run("ladder run many --shard 0/3").ok();
    sandbox.write("many/shards/0/games.csv", &sandbox.read("many/shards/0/games.csv")[..1000]);
    sandbox.run("ladder merge many").fails(2, &["missing or unfinished: 0/3 and 1/3"]);
    sandbox.run("ladder plan many --games 40 --shards 3").ok();
    sandbox.run("ladder run many --shard 0/3").ok();
    sandbox.run("ladder run many --shard 1/3").ok();
    // As a merge that was killed leaves them.
    let [rows, logs, _] = results(&sandbox, "one");
    sandbox.write("many/games.csv", &rows[..rows.len() / 2]);
    sandbox.write("many/logs.zst", &logs[..logs.len() / 2]);
    sandbox.run("ladder merge many").ok();
    assert!(results(&sandbox, "one") == results(&sandbox, "many"));
    sandbox.run("ladder run many --games 2").ok();
}

#[test]
fn a_ladder_of_the_realm_plays_and_publishes() {
    let sandbox = Sandbox::new();
    let add = "ladder add lords greedy random --map ford --set realm.max_days=3";
    sandbox.run(add).ok();
    assert_holds(&sandbox.run(add).ok().out, &["Unchanged: greedy and random."]);
    sandbox.run("ladder run lords --games 4 --mode realm").ok();
    assert_eq!(sandbox.run("replay lords --verify").ok().out, "Verified: 4 games.\n");
    sandbox.run("replay lords/site/games/3.log --verify").ok();
    assert_holds(&sandbox.read("lords/site/games/3.html"), &["mountRealm"]);
    sandbox.run("ladder run lords --mode battle").fails(2, &["other rules"]);
}

#[test]
fn the_site_holds_no_secret_and_only_the_games_that_it_links_to() {
    let sandbox = Sandbox::new();
    sandbox.run("ladder add class greedy random").ok();
    assert_holds(&sandbox.run("ladder publish class").ok().out, &["0 games in all"]);
    assert_holds(&sandbox.read("class/index.html"), &["Waiting for its first games", "site/bots/greedy.html"]);
    let settings =
        sandbox.read("class/ladder.toml").replace("replays = 8", "# Few.\nReplays = 2\ntitle = 'Spring <b>'");
    sandbox.write("class/ladder.toml", &settings);
    sandbox.run("ladder run class --games 40").ok();
    sandbox.run("ladder run class --games 40 --timeout-ms 70").ok();
    assert_eq!(sandbox.read("class/ladder.toml"), settings.replace("timeout_ms = 1000", "timeout_ms = 70"));
    assert_holds(&sandbox.read("class/site/index.html"), &["Spring &lt;b&gt;", "70 ms"]);
    let seed = settings.lines().find_map(|line| line.strip_prefix("seed = ")).unwrap().trim_matches('"');
    assert!(seed.len() > 9);
    assert!(
        files_below(&sandbox.path("class/site")).iter().all(|path| !fs::read_to_string(path).unwrap().contains(seed))
    );
    let pages = sandbox.read("class/site/bots/greedy.html") + &sandbox.read("class/site/bots/random.html");
    assert!(sandbox.files("class/site/games").keys().all(|name| pages.contains(&format!("../games/{name}"))));
}

#[test]
fn what_would_spoil_a_ladder_is_refused() {
    let sandbox = with_ladders(&["class"]);
    sandbox.run("ladder run class --games 4").ok();
    let before = sandbox.files("class");
    sandbox.write("work/notes.txt", "mine");
    for (command, message) in [
        ("ladder run nowhere", "holds no ladder"),
        ("ladder add work greedy", "other files, such as notes.txt"),
        ("ladder add fresh gredy", "did you mean greedy?"),
        ("ladder run class --games 7", "even number"),
        ("ladder run class --rules tactical", "other rules"),
        ("ladder run class --seed 4", "another seed"),
        ("ladder retire class greedy castor", "did you mean caster?"),
        ("ladder add class greedy random --name x", "one bot at a time"),
        ("tournament --bots greedy,random --out class --force", "holds a ladder"),
        ("rate class/games.csv --out class --force", "holds a ladder"),
        ("balance report --games 2 --out class --force", "holds a ladder"),
    ] {
        sandbox.run(command).fails(2, &[message]);
    }
    assert!(sandbox.files("class") == before && !sandbox.path("fresh").exists());
    sandbox.run("ladder retire class greedy random").ok();
    sandbox.run("ladder run class").fails(2, &["has 1 bot that can play"]);
    for (file, old, new, message) in [
        ("ladder.toml", "format = 1", "format = 2", "newer muster"),
        ("bots.json", "\"format\": 1", "\"format\": 2", "newer muster"),
        ("progress.json", "\"goal\"", "\"aim\"", "progress.json: the file is damaged"),
        ("rules.toml", "max_rounds = 100", "max_rounds = 99", "has changed since the first game"),
    ] {
        let name = format!("class/{file}");
        let text = sandbox.read(&name);
        sandbox.write(&name, text.replace(old, new));
        sandbox.run("ladder publish class").fails(2, &[message]);
        sandbox.write(&name, text);
    }
}
