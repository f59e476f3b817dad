//! A person's `Auto` in the realm: how it differs from a program's, and that it goes on after a break.

use std::fs;

use crate::support::{Sandbox, lines, repo};

const MAP: &str = r#"
surface = '1BN....2'
legend = [
    { symbol = "B", kind = "Sign", does = { joins = ["30 Archer", "6 Griffin"] } },
    { symbol = "N", kind = "Sign", guard = ["25 Wolf", "15 Gog"] },
]"#;
const PLAY: &str = "play --map field.toml --seed 1 --set living=false --log game.log";
const TO_THE_NEUTRALS: &str = "Race Heaven; Hero Mage; Done; Choose 1; Move 0 0 To 1 0; Move 1 0 To 2 0";

fn field() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("field.toml", MAP);
    sandbox
}

/// The orders that follow the log's first `Auto`.
fn auto_orders(log: &str) -> Vec<String> {
    let after_auto = log.split_once("\nAuto\n").unwrap().1;
    after_auto.lines().take_while(|line| line.starts_with("> ")).map(String::from).collect()
}

fn commands_in(log: &str) -> usize {
    log.split_once("--- commands\n").unwrap().1.lines().filter(|line| !line.starts_with('>')).count()
}

/// Resumes the game with commands that end it, since only a finished log verifies.
fn assert_verifies_when_finished(sandbox: &Sandbox, options: &str, last_commands: &str) {
    sandbox.feed(&format!("play --resume game.log {options}"), lines(last_commands)).ok();
    sandbox.run("replay game.log --verify").ok();
}

#[test]
fn it_is_the_same_after_a_break_and_a_program_gets_a_bots() {
    let orders_with = |options: &str, before_break: &str, after_break: &str| {
        let sandbox = field();
        sandbox
            .feed(&format!("{PLAY} --p2 greedy {options}"), lines(&format!("{TO_THE_NEUTRALS}; {before_break}")))
            .ok();
        assert_verifies_when_finished(&sandbox, options, after_break);
        auto_orders(&sandbox.read("game.log"))
    };
    let finish = "Improve Strength; Choose 1; Improve Strength; Choose 1; Resign";
    let at_the_prompt = orders_with("", "Auto; Quit", finish);
    assert_eq!(orders_with("", "Quit", &format!("Auto; {finish}")), at_the_prompt);

    let sandbox = field();
    sandbox.feed(&format!("{PLAY} --p2 greedy --json --set realm.max_days=1"), lines(TO_THE_NEUTRALS)).ok();
    let commands = commands_in(&sandbox.read("game.log"));
    sandbox.run(&format!("play --resume game.log --at {commands} --p1 greedy --p2 greedy --json --log bot.log")).ok();
    let by_the_bot = auto_orders(&sandbox.read("bot.log"));
    assert!(!by_the_bot.is_empty() && by_the_bot != at_the_prompt);
    assert_eq!(orders_with("--json", "Auto", finish), by_the_bot);
}

#[test]
fn a_program_gets_one_line_for_it() {
    let answers = field().feed(&format!("{PLAY} --p2 greedy --json"), lines(&format!("{TO_THE_NEUTRALS}; Auto")));
    let [.., attack, auto] = &answers.ok().json_lines()[..] else { panic!("too few lines") };
    assert_eq!([&attack["state"]["phase"], &auto["command"], &auto["state"]["phase"]], ["battle", "Auto", "map"]);
}

#[test]
fn it_goes_on_against_the_other_lord_after_a_break() {
    let to_the_castle = "Race Heaven; Race Inferno; Hero Mage; Hero Mage; Done; Done; Choose 1; Move 0 0 To 3 0; Auto";
    let rest = "Pass; Pass; Auto";
    let log_of = |before_break: &str, after_break: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("field.toml", "surface = '1..2'");
        sandbox
            .feed(&format!("{PLAY} --p2 human --name1 Ann --name2 Bob"), lines(&format!("{before_break}; Quit")))
            .ok();
        assert_verifies_when_finished(&sandbox, "", &format!("{after_break}; Resign"));
        sandbox.read("game.log")
    };
    let unbroken = log_of(&format!("{to_the_castle}; {rest}"), "");
    assert!(unbroken.contains("\nPass\n> "), "the first lord's orders follow the second's turns");
    assert_eq!(log_of(to_the_castle, rest), unbroken);
}

#[test]
fn a_log_of_format_1_keeps_the_autopilot_that_replays_it() {
    let sandbox = Sandbox::new();
    let log = fs::read_to_string(repo("tests/stored/format-1/realm-unfinished.log")).unwrap();
    sandbox.write("game.log", &log[..log.find("\nAuto\n").unwrap() + 1]);
    assert_verifies_when_finished(&sandbox, "", "Auto; Resign");
    assert!(auto_orders(&sandbox.read("game.log")).is_empty());
}
