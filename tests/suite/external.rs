//! External bots: their files, the protocol, and forfeits.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_holds, lines};

const RUN: &str = "tournament --bots bot.toml,random --games 4 --threads 1 --rules reference.toml --out run --force";
const RECORDS: &str = r#"heard() { printf '%s\n' "$line" >> heard; }"#;

type Game = BTreeMap<String, String>;

fn play(changes: &str, options: &str) -> (Sandbox, Vec<Game>) {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", changes);
    sandbox.run(&format!("{RUN} {options}")).ok();
    let games = sandbox.csv("run/games.csv");
    (sandbox, games)
}

fn column<'a>(games: &'a [Game], name: &str) -> Vec<&'a str> {
    games.iter().map(|game| game[name].as_str()).collect()
}

fn heard(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn types(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["type"].as_str().unwrap()).collect()
}

fn write_program(sandbox: &Sandbox, name: &str, text: &str) {
    sandbox.write(name, text);
    fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_bot_hears_all_that_its_player_may_know_and_no_more() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", RECORDS);
    sandbox.run("match greedy bot.toml --seed 987654321 --rules reference.toml").ok();
    let messages = heard(&sandbox);
    assert_eq!(types(&messages.clone().into()), ["start", "turn", "turn", "turn", "turn", "turn", "end"]);
    let [start, race, buy, done, hero, battle, end] = &messages[..] else { unreachable!() };
    assert_eq!((&start["side"], &start["rules"]["battle"]["gold"]), (&json!(2), &json!(3000)));
    assert!(start["seed"].is_u64() && !sandbox.read("heard").contains("987654321"));
    assert_eq!(race["legal"], json!(["Race Heaven", "Race Inferno"]));
    assert!(buy["legal"].as_array().unwrap().contains(&json!("Buy 12 Angel")));
    assert_eq!(done["state"]["players"][1]["army"], json!([{ "name": "Angel", "count": 9 }]));
    for (turn, events) in [(race, &[][..]), (buy, &["race"]), (done, &["buy"]), (hero, &[])] {
        assert_eq!(turn["state"]["players"][0], json!({}));
        assert_eq!(types(&turn["events"]), events);
    }
    assert_eq!(types(&battle["events"])[..2], ["hero", "turn"]);
    assert!(battle["state"]["players"][0]["full_mana"].as_i64() > Some(0));
    assert_eq!(battle["state"]["pieces"][0]["acted"], false);
    assert_eq!((&end["winner"], &end["reason"]), (&json!(1), &json!("resignation")));

    fs::remove_file(sandbox.path("heard")).unwrap();
    sandbox.run("match bot.toml:legal=false greedy --rules reference.toml").ok();
    assert!(heard(&sandbox).iter().all(|message| message.get("legal").is_none()));
}

#[test]
fn odd_names_stay_text_in_the_legal_list() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", RECORDS);
    sandbox.write("odd.toml", sandbox.read("reference.toml").replace("\"Inferno\"", r#"'In"fer\no'"#));
    sandbox.run("match bot.toml random --rules odd.toml").ok();
    assert_eq!(heard(&sandbox)[1]["legal"], json!(["Race Heaven", r#"Race In"fer\no"#]));
}

#[test]
fn one_process_plays_many_games_which_replay_without_it() {
    let (sandbox, games) = play("", "");
    assert_eq!(column(&games, "reason"), ["resignation"; 4]);
    assert_eq!(sandbox.pids().len(), 1);
    sandbox.run(&format!("{RUN} --fresh-process")).ok();
    assert_eq!((sandbox.pids().len(), sandbox.csv("run/games.csv")), (1 + 4, games));
    fs::remove_file(sandbox.path("bot.sh")).unwrap();
    sandbox.run("replay run --verify").ok();
}

#[test]
fn each_fault_is_a_forfeit_with_its_cause_and_the_last_error_output() {
    for (fault, cause) in [
        ("exit 3", "crash: exit status 3"),
        ("kill -9 $$", "crash: killed by signal 9"),
        ("sleep 600 & echo $! >> pids; exit 4", "crash: exit status 4"),
        ("printf Pass; exit", "crash: exit status 0"),
        ("while :; do printf xxxxxxxxxxxxxxxx; done", "endless line: no line end within 4096 bytes"),
        ("while :; do echo thinking; done", "illegal command: \"thinking\": "),
        (r"printf '\377\376'; hang", "not text: "),
        ("say 'Move 5 5 To 5 6'", "illegal command: there is no piece at 5 5"),
    ] {
        let (sandbox, games) = play(&format!(r"battle() {{ printf '=oh\033[2J\nno\n' >&2; {fault}; }}"), "");
        for (game, winner) in games.iter().zip(["2", "1", "2", "1"]) {
            assert_eq!([&game["winner"], &game["reason"]], [winner, "forfeit"], "{fault}");
            assert!(game["cause"].starts_with(cause), "{fault}: {}", game["cause"]);
            assert_eq!(game["error_output"], r"'=oh\u{1b}[2J\nno");
        }
        sandbox.assert_no_process_is_left();
        sandbox.run("replay run --verify").ok();
    }
}

#[test]
fn a_late_answer_is_a_timeout_and_stays_out_of_the_next_game() {
    let late_once = "battle() { [ -e slept ] || { : > slept; sleep 3; }; say Resign; }";
    let (sandbox, games) = play(late_once, "--timeout-ms 1000");
    assert_eq!(column(&games, "cause"), ["timeout: no answer in time", "", "", ""]);
    assert_eq!(sandbox.pids().len(), 2);
}

#[test]
fn a_first_answer_gets_time_to_start_and_a_hang_does_not() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "sleep 1; battle() { hang; }");
    let printed = sandbox.run("match bot.toml random --rules reference.toml --timeout-ms 700").ok().out;
    assert_holds(&printed, &["9 Angel, Mage", "Forfeit: timeout"]);
    sandbox.assert_no_process_is_left();
}

#[test]
fn the_limit_covers_writing_to_a_bot_that_does_not_read() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "battle() { while :; do say Pass; done; }");
    let printed = sandbox.run("match bot.toml bot.toml --rules reference.toml --timeout-ms 700").ok().out;
    assert_holds(&printed, &["Forfeit: timeout: the bot does not read its input"]);
}

#[test]
fn a_flood_of_error_output_stops_nothing_and_its_tail_is_kept() {
    let megabyte = "flood=0123456789abcdef; while [ ${#flood} -lt 1000000 ]; do flood=$flood$flood; done";
    let changes = "say() { echo $flood last words >&2; echo \"$1\"; echo $flood last words >&2; }
        battle() { [ $games = 2 ] && exit 1; say Resign; }";
    let (_, games) = play(&format!("{megabyte}\n{changes}"), "");
    assert_eq!(column(&games, "reason"), ["resignation", "forfeit", "resignation", "forfeit"]);
    let tail = &games[1]["error_output"];
    assert!(tail.len() <= 2000 && tail.ends_with("cdef last words"), "{tail}");
}

#[test]
fn what_a_bot_does_after_one_game_does_not_touch_the_next() {
    let (_, tidy) = play("", "");
    for changes in [
        "ended() { exit; }",
        "ended() { say 'Good game'; }",
        "ended() { sleep 0.1; say Pass; }",
        "ended() { sleep 0.1; exit 1; }",
        r"battle() { printf 'Resign\nRace Inferno\n'; }",
    ] {
        assert_eq!(play(changes, "").1, tidy, "{changes}");
    }
}

#[test]
fn windows_line_ends_change_nothing() {
    let (sandbox, plain) = play("", "");
    sandbox.shell_bot("bot", r#"say() { printf '%s\r\n' "$1"; }"#);
    sandbox.write("bot.toml", sandbox.read("bot.toml").replace('\n', "\r\n"));
    sandbox.run(RUN).ok();
    assert_eq!(sandbox.csv("run/games.csv"), plain);
}

#[test]
fn a_command_is_a_list_that_runs_in_the_folder_of_its_file() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("my bots/inner", r#"printf '%s|' "$@" > arguments"#);
    write_program(&sandbox, "my bots/bin/the bot", &format!("#!/bin/sh{}", sandbox.read("my bots/inner.sh")));
    sandbox.write("my bots/bot.toml", r#"command = ["bin/the bot", "a b", "$HOME; *", ""]"#);
    sandbox.write("heir.toml", "extends = 'my bots/bot.toml'\ntimeout_ms = 120000");
    assert_holds(&sandbox.run("match heir.toml random --rules reference.toml").ok().out, &["by resignation"]);
    assert_eq!(sandbox.read("my bots/arguments"), "a b|$HOME; *||");
}

#[test]
fn a_bot_that_cannot_start_is_refused_before_anything_is_made() {
    let sandbox = Sandbox::new();
    sandbox.write("plain", "");
    write_program(&sandbox, "windows", "#!/bin/sh\r\n");
    write_program(&sandbox, "foreign", "#!/usr/bin/env no-such-interpreter\n");
    for (file, message) in [
        ("command = ['no-such-program']", "cannot find the program \"no-such-program\""),
        ("command = ['sh bot.sh']", "its own quotes"),
        ("command = 'sh bot.sh'", "not shell text"),
        ("command = []", "must name a program"),
        ("command = ['sh', 'gone.sh']", "no script \"gone.sh\""),
        ("command = ['./plain']", "chmod +x"),
        ("command = ['./windows']", "Unix line ends"),
        ("command = ['./foreign']", "no-such-interpreter"),
        ("comand = ['sh']", "did you mean command?"),
        ("timeout_ms = 0\ncommand = ['sh']", "from 1 to"),
    ] {
        sandbox.write("bot.toml", file);
        sandbox.run(RUN).fails(2, &["bot.toml:1", message]);
        assert!(!sandbox.path("run").exists());
    }
}

#[test]
fn a_run_records_the_limit_and_a_hash_of_each_file_in_the_command() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "");
    sandbox.write("bot.toml", "command = ['sh', 'bot.sh', '--book=book.txt', 'fast']");
    let settings = |book: &str| {
        sandbox.write("book.txt", book);
        sandbox.run(&format!("{RUN} --timeout-ms 99000")).ok();
        sandbox.read("run/run.toml").parse::<toml::Table>().unwrap()["bots"][0]["settings"].clone()
    };
    let (before, after) = (settings("old"), settings("new"));
    assert_eq!(before["timeout_ms"].as_integer(), Some(99000));
    assert!(
        before["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|file| file["name"].as_str().unwrap())
            .eq(["bot.sh", "--book=book.txt"])
    );
    assert_eq!(before["files"][0], after["files"][0]);
    assert_ne!(before["files"][1], after["files"][1]);
    assert!(!sandbox.read("run/run.toml").contains('/'));
}

#[test]
fn a_bot_whose_army_is_drawn_for_it_starts_in_the_battle() {
    let (sandbox, games) = play(RECORDS, "--same-armies");
    assert_eq!(column(&games, "reason"), ["resignation"; 4]);
    let first_turn = &heard(&sandbox)[1];
    assert_eq!((&first_turn["state"]["phase"], types(&first_turn["events"])[0]), (&json!("battle"), "race"));
}

#[test]
fn a_bot_that_joins_a_battle_is_told_what_has_happened() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", &format!("{RECORDS}\nbattle() {{ say Pass; }}"));
    let setup = lines("Race Inferno; Buy 5 Imps; Done; Hero Warrior; Pass");
    sandbox.feed("play --json --p2 bot.toml --rules reference.toml --log game.log", setup).ok();
    fs::remove_file(sandbox.path("heard")).unwrap();
    sandbox.feed("play --resume game.log --p2 bot.toml", lines("Pass; Undo; Pass; Resign")).ok();
    let messages = heard(&sandbox);
    assert_eq!(types(&messages.clone().into()), ["start", "turn", "start", "turn", "end"]);
    assert_eq!(messages[1], messages[3]);
    assert_eq!(messages[1]["state"]["phase"], "battle");
    let history = ["race", "buy", "hero", "turn", "pass", "turn", "pass", "turn", "pass", "turn"];
    assert_eq!(types(&messages[1]["events"]), history);
    sandbox.assert_no_process_is_left();
}

#[test]
fn a_run_records_a_bots_own_options_whatever_they_are_called() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "");
    let with_options = sandbox.read("bot.toml") + "[options]\nfile = 'a.book'\nlimits = [1.5, inf]\n";
    sandbox.write("bot.toml", &with_options);
    sandbox.run("tournament --bots bot.toml,random --games 2 --out run").ok();
    sandbox.run("tournament --resume --out run").ok();
    sandbox.write("bot.toml", with_options.replace("a.book", "b.book"));
    sandbox.run("tournament --resume --out run").fails(2, &["options.file was \"a.book\", and is \"b.book\""]);
}
