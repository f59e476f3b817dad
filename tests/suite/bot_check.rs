//! `muster bots` and `muster bots check`.

use std::fs;

use crate::support::{Output, Sandbox, assert_holds, repo};

fn check(changes: &str, options: &str) -> Output {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", changes);
    sandbox.run(&format!("bots check bot.toml{options} --rules reference.toml"))
}

#[test]
fn the_list_has_the_shipped_bots_and_those_in_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("bots/random.toml", fs::read(repo("bots/random.toml")).unwrap());
    sandbox.write("bots/mine.toml", "command = ['not-built-yet']\nabout = \"Bold\\u001b[2J\"");
    sandbox.write("bots/torn.toml", "about = ");
    let listed = sandbox.run("bots").ok().out;
    assert_holds(&listed, &["greedy", "Any legal order", "bots/mine.toml", r"Bold\u{1b}[2J", "bots/torn.toml:1"]);
    assert!(!listed.contains("bots/random.toml"));
}

#[test]
fn a_sound_bot_passes_with_its_times() {
    let report = check("", "").ok().out;
    assert_holds(&report, &["No faults", "median", "the limit is 120000 ms", "the limit is 130000 ms"]);
    assert!(!report.contains("Warning"));
    assert_holds(&check("ended() { exit; }", "").ok().out, &["restarted between games"]);
    assert_holds(&Sandbox::new().run("bots check greedy").ok().out, &["No faults"]);
}

#[test]
fn a_fault_comes_with_the_error_output_and_a_remedy() {
    let second_seat = r#"heard() { case $line in *'"start","side":2'*) echo 'KeyError: 2' >&2; exit 1;; esac; }"#;
    for (changes, options, parts) in [
        (second_seat, "", ["seat 2", "crash: exit status 1", "KeyError: 2"]),
        ("echo Loading", "", ["illegal command", "\"Loading\"", "standard error"]),
        ("battle() { say 'Move 5 5 To 5 6'; }", "", ["no piece at 5 5", "\"Move 5 5 To 5 6\"", "the rules refuse it"]),
        ("battle() { hang; }", " --timeout-ms 200", ["timeout", "flush", "no error output"]),
    ] {
        assert_holds(&check(changes, options).fails(1, &["did not pass"]).out, &parts);
    }
}

#[test]
fn play_that_changes_is_a_fault() {
    let by_chance = "battle() { [ -e seen ] || { : > seen; say Pass; return; }; say Resign; }";
    assert_holds(&check(by_chance, "").fails(1, &[]).out, &["changes from run to run", "\"Pass\" became \"Resign\""]);
    let by_history = "battle() { [ $games = 2 ] && [ ! $passed ] && passed=yes && say Pass || say Resign; }";
    assert_holds(&check(by_history, "").fails(1, &[]).out, &["depends on earlier games", "reset"]);
    check(by_history, ":fresh_process=true").ok();
}

#[test]
fn a_program_or_a_bare_name_leads_to_the_bots_file() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bots/mine", "");
    for mistaken in ["bots/mine.sh", "bots/mine", "mine"] {
        sandbox.run(&format!("bots check {mistaken}")).fails(2, &["did you mean bots/mine.toml?"]);
    }
    sandbox.shell_bot("ann/bot", "");
    sandbox.run("bots check ann").fails(2, &["did you mean ann/bot.toml?"]);
    sandbox.write("lone.py", "import sys");
    sandbox.run("match lone.py greedy").fails(2, &["is a program", "write lone.toml", "command = ["]);
    sandbox.run("match gredy greedy").fails(2, &["did you mean greedy?"]);
}
