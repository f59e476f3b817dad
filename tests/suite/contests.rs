//! Strangers' bots in a tournament: their names and terms, and wrappers around them.

use crate::support::{Output, Sandbox, assert_holds};

const RULES: &str = "--rules reference.toml";

#[test]
fn what_a_bots_own_file_gives_it_is_told() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("fair", "");
    sandbox.write("rich.toml", "command = ['sh', 'fair.sh']\ngold = 40000\ntimeout_ms = 99000");
    let notice = "rich has gold 40000 in place of 3000";
    let printed = sandbox.run(&format!("tournament --bots rich.toml,fair.toml --games 2 --out run {RULES}")).ok().out;
    assert_holds(&printed, &[notice, "rich has 99000 ms and fair has 120000 ms"]);
    assert_holds(&sandbox.read("run/report.html"), &[notice]);
    assert_holds(&sandbox.run(&format!("match rich.toml greedy {RULES}")).ok().out, &[notice]);
    assert_holds(&sandbox.run(&format!("sprt rich.toml greedy --max-pairs 1 {RULES}")).err, &[notice]);
    assert_holds(&sandbox.run(&format!("bots check rich.toml {RULES}")).ok().out, &["asks for gold 40000"]);
    let alike = format!("tournament --bots rich.toml,fair.toml --games 2 --gold 5000 --timeout-ms 99000 {RULES}");
    assert!(!sandbox.run(&alike).ok().out.contains("The bots"));
}

#[test]
fn namesakes_are_named_for_their_folders() {
    let sandbox = Sandbox::new();
    for (bot, changes) in [
        ("ann/bot", ""),
        ("dan/bot", "# other"),
        ("eve/bot", ""),
        ("v1/mine", ""),
        ("v2/mine", "# other"),
        ("late/ann/bot", "# late"),
    ] {
        sandbox.shell_bot(bot, changes);
    }
    let bots = "ann/bot.toml,dan/bot.toml,eve/bot.toml,ann/bot.toml,v1/mine.toml,v2/mine.toml";
    sandbox.run(&format!("tournament --bots {bots} --games 2 --out run {RULES}")).ok();
    sandbox.run("tournament --resume --out run").ok();
    let mut names: Vec<String> = sandbox.csv("run/standings.csv").iter().map(|row| row["bot"].clone()).collect();
    names.sort();
    assert_eq!(names, ["ann", "ann#2", "dan", "eve", "v1/mine", "v2/mine"]);
    sandbox.run("match ann/bot.toml late/ann/bot.toml").fails(2, &["in ann/bot.toml and late/ann/bot.toml"]);
}

#[test]
fn a_bot_that_does_not_flush_is_found_out_once() {
    let sandbox = Sandbox::new();
    // Only a process that is given its 10 seconds lives to write the line.
    sandbox.write("slow.sh", "(sleep 5; echo >> waited) &\ncat > /dev/null\necho Race Heaven");
    sandbox.write("slow.toml", "command = ['sh', 'slow.sh']");
    sandbox
        .run(&format!("tournament --bots slow.toml,random --games 6 --timeout-ms 100 --threads 1 --out run {RULES}"))
        .ok();
    assert_eq!(sandbox.read("waited"), "\n");
    assert!(sandbox.csv("run/games.csv").iter().all(|game| game["cause"].ends_with("flush each answer")));
}

#[test]
fn the_standings_count_forfeits_in_csv_and_in_json() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("frail", r#"heard() { case $line in *'"start","side":2'*) exit 1;; esac; }"#);
    let run = sandbox.run(&format!("tournament --bots frail.toml,random --games 6 --json --out run {RULES}")).ok();
    let [line] = &run.json_lines()[..] else { panic!("{}", run.out) };
    assert_eq!((&line["games"], &line["folder"]), (&6.into(), &"run".into()));
    let rows = sandbox.csv("run/standings.csv");
    assert_eq!([&rows[0]["forfeits"], &rows[1]["forfeits"], &rows[1]["losses"]], ["0", "3", "6"]);
    for (row, bot) in rows.iter().zip(line["standings"].as_array().unwrap()) {
        assert_eq!(bot["bot"], row["bot"]);
        for (column, cell) in row.iter().filter(|(column, _)| *column != "bot") {
            assert!((bot[column].as_f64().unwrap() - cell.parse::<f64>().unwrap()).abs() < 0.001, "{column}");
        }
    }
    sandbox.run("rate run/games.csv --out rated").ok();
    assert_eq!(sandbox.csv("rated/standings.csv"), rows);
}

#[test]
fn a_wrapper_gets_the_bots_folder_and_command() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("ann/bot", "");
    sandbox.write("ann/wrap.sh", "exit 1");
    sandbox.write("wrap.sh", "echo \"$@\" >> \"$(dirname \"$0\")/calls\"; shift; exec \"$@\"");
    let run = format!("tournament --bots ann/bot.toml,random --games 2 --threads 1 --out run {RULES}");
    sandbox.run(&format!("{run} --wrapper sh~wrap.sh~at={{folder}}")).ok();
    assert!(sandbox.csv("run/games.csv").iter().all(|game| game["reason"] == "resignation"));
    assert!(sandbox.read("calls").ends_with("/ann sh bot.sh\n"));
    sandbox.write("calls", "");
    sandbox.run("tournament run/run.toml").ok();
    assert_holds(&sandbox.read("calls"), &["sh bot.sh"]);
    sandbox.run("match ann/bot.toml:command=['--privileged'] random --wrapper env").fails(2, &["an option of its own"]);
    sandbox.run("match ann/bot.toml:confine=false random --wrapper env").fails(2, &["confine"]);
}

#[test]
fn confinement_that_cannot_be_had_runs_nothing() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "");
    for command in [
        "match bot.toml random",
        "bots check bot.toml",
        "tournament --bots bot.toml,random --out run",
        "ladder add run bot.toml",
    ] {
        for wrapper in ["false", "true", "no-such-wrapper"] {
            sandbox.run(&format!("{command} --wrapper {wrapper}")).fails(2, &["bots cannot be confined here"]);
        }
        let without_bubblewrap = sandbox.command(&format!("{command} --confine")).env("PATH", sandbox.path("")).spawn();
        Output::of(without_bubblewrap.unwrap()).fails(2, &["bwrap is not on PATH"]);
    }
    assert!(sandbox.pids().is_empty() && !sandbox.path("run").exists());
}

#[test]
fn a_wrapper_that_stops_working_costs_no_bot_a_game() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "");
    sandbox.write("wrap.sh", "[ -s \"$(dirname \"$0\")/pids\" ] && echo 'no daemon' >&2 && exit 1; exec \"$@\"");
    let run =
        format!("tournament --bots bot.toml,random --games 2 --fresh-process --out run --wrapper sh~wrap.sh {RULES}");
    sandbox.run(&run).fails(2, &["the wrapper says: no daemon"]);
}
