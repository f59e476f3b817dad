//! What a bot's author gets to see: traces, notes, and one position asked again.

use crate::support::{Output, Sandbox, assert_holds};

const RULES: &str = "--rules reference.toml";
/// It counts its turns of the battle, passes three times, and then breaks a rule.
const COUNTER: &str = r#"battle() {
    turns=$((turns + 1)); echo "turn $turns" >&2
    if [ $turns -le 3 ]; then say "Pass # plan $turns"; else say 'Move 5 5 To 5 6 # oops'; fi
}"#;

fn with_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", COUNTER);
    sandbox.run(&format!("match bot.toml random --log game.log --trace trace {RULES}")).ok();
    sandbox
}

/// How many commands the log has before the line that starts so.
fn commands_before(log: &str, start: &str) -> usize {
    log.lines().skip_while(|line| *line != "--- commands").skip(1).position(|line| line.starts_with(start)).unwrap()
}

#[test]
fn a_trace_has_all_three_streams_in_turn_and_the_input_by_itself() {
    let sandbox = with_game();
    assert_eq!(Vec::from_iter(sandbox.files("trace").into_keys()), ["player1-1.jsonl", "player1-1.txt"]);
    let dialogue = sandbox.read("trace/player1-1.txt");
    let lines: Vec<&str> = dialogue.lines().map(|line| line.trim_start().split_once(' ').unwrap().1).collect();
    let of = |mark: &str| lines.iter().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<_>>();
    assert_eq!(of("> "), sandbox.read("trace/player1-1.jsonl").lines().collect::<Vec<_>>());
    assert_eq!(of("> ").len(), of("< ").len() + 1);
    assert_eq!(of("! "), ["turn 1", "turn 2", "turn 3", "turn 4"]);
    assert_eq!(of("< ").last(), Some(&"Move 5 5 To 5 6 # oops"));

    sandbox.shell_bot("bot", "printf 'half\\033[2J' >&2");
    let check = sandbox.run(&format!("bots check bot.toml --games 2 --trace trace {RULES}")).ok();
    assert_holds(&check.err, &["trace/process-5.txt"]);
    assert_holds(&sandbox.read("trace/process-5.txt"), &["! half\\u{1b}[2J", "\"type\":\"end\""]);
    sandbox
        .run(&format!("bots check bot.toml:fresh_process=true:command=['false'] --trace trace {RULES}"))
        .fails(1, &["process-1.txt"]);
    assert!(!sandbox.path("trace/process-2.txt").exists());
    assert_holds(&sandbox.run("match greedy random --trace trace").ok().err, &["kept nothing"]);
}

#[test]
fn notes_are_kept_shown_at_their_move_and_no_part_of_the_hash() {
    let sandbox = with_game();
    let log = sandbox.read("game.log");
    assert_holds(&log, &["\nPass # plan 1\n", "\nPass # plan 3\n"]);
    let at = commands_before(&log, "Pass # plan 2");
    assert_holds(&sandbox.run(&format!("replay game.log --at {}", at + 1)).ok().out, &["bot notes: “plan 2”"]);
    assert!(!sandbox.run(&format!("replay game.log --at {at}")).ok().out.contains("plan 2"));
    assert_eq!(sandbox.run("replay game.log").ok().out.matches("bot notes: ").count(), 3);
    sandbox.write("bare.log", log.replace(" # plan 2", ""));
    sandbox.run("replay bare.log --verify").ok();
    sandbox.run(&format!("tournament --bots bot.toml,random --games 2 --fresh-process --out run {RULES}")).ok();
    sandbox.run("replay run --verify").ok();
    sandbox.run("replay run --game 1 --log 1.log").ok();
    assert_holds(&sandbox.read("1.log"), &["\nPass # plan 3\n"]);
}

#[test]
fn notes_have_limits_and_stay_text() {
    let sandbox = Sandbox::new();
    let long = "é".repeat(300);
    sandbox.shell_bot("bot", &format!(r#"battle() {{ printf 'Pass #\t\033[2J $$ {long}\n'; }}"#));
    sandbox.run(&format!("match bot.toml bot.toml --set battle.max_rounds=400 --log game.log {RULES}")).ok();
    let log = sandbox.read("game.log");
    let notes: Vec<&str> = log.lines().filter_map(|line| line.strip_prefix("Pass # ")).collect();
    assert!(notes.iter().all(|note| note.starts_with("\\u{1b}[2J ") && note.chars().count() == 200));
    assert_eq!(notes.len(), 2 * (100_000 / notes[0].len()));
    assert_holds(&log, &["\nPass\n"]);
    sandbox.shell_bot("bot", r#"race() { say "Race Heaven # process $$"; }"#);
    assert_holds(&sandbox.run(&format!("bots check bot.toml {RULES}")).ok().out, &["No faults"]);
}

#[test]
fn a_bot_is_asked_again_with_its_memory_or_without() {
    let sandbox = with_game();
    let at = commands_before(&sandbox.read("game.log"), "Pass # plan 3");
    let asked = sandbox.run(&format!("bots ask bot.toml game.log --at {at} --trace again")).ok().out;
    assert_holds(&asked, &["The log has: Pass # plan 3", "The bot says: Pass # plan 3", "  turn 3"]);
    assert!(!asked.contains("turn 2") && !asked.contains("earlier answers"));
    assert!(sandbox.read("trace/player1-1.jsonl").starts_with(&sandbox.read("again/process-1.jsonl")));
    assert_holds(
        &sandbox.run(&format!("bots ask bot.toml game.log --at {at} --alone")).ok().out,
        &["says: Pass # plan 1"],
    );
    let last = sandbox.run("bots ask bot.toml game.log").fails(1, &["would forfeit"]).out;
    assert_holds(&last, &["The log has: Forfeit", "The bot forfeits: illegal command", "  turn 4"]);
    sandbox.shell_bot("bot", "");
    assert_holds(
        &sandbox.run("bots ask bot.toml game.log").ok().out,
        &["says: Resign", "earlier answers were not all"],
    );
    sandbox.shell_bot("bot", "race() { exit 1; }");
    assert_holds(
        &sandbox.run("bots ask bot.toml game.log").fails(1, &[]).out,
        &["at an earlier turn, after 0 commands"],
    );
    sandbox.run("bots ask bot.toml game.log --at 999").fails(2, &["--at goes from 0 to"]);
}

#[test]
fn a_built_in_bot_says_what_it_said_in_either_game() {
    let sandbox = Sandbox::new();
    for rules in [RULES, "--map ford --set realm.max_days=4"] {
        sandbox.run(&format!("tournament --bots greedy,greedy --games 2 --out run --force {rules}")).ok();
        for at in [1, 14, 25] {
            let asked = sandbox.run(&format!("bots ask greedy run --game 0 --at {at}")).ok().out;
            let after = |start| asked.lines().find_map(|line| line.strip_prefix(start)).unwrap();
            assert_eq!(after("The log has: "), after("The bot says: "));
        }
    }
}

#[test]
fn a_check_does_not_let_the_authors_shell_flush_for_the_bot() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "[ \"$PYTHONUNBUFFERED\" ] || exit 7");
    let run = |command| {
        Output::of(sandbox.command(&format!("{command} {RULES}")).env("PYTHONUNBUFFERED", "1").spawn().unwrap())
    };
    assert_holds(&run("match bot.toml random").ok().out, &["resignation"]);
    assert_holds(&run("bots check bot.toml").fails(1, &[]).out, &["exit status 7"]);
}
