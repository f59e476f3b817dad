//! The battle orders that the computer gives in the realm, as logs record them.

use std::fs;

use crate::support::{Sandbox, assert_holds, repo};

/// A sandbox, and the text of `game.log` in it.
fn logged() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy greedy --map ford --set realm.max_days=6 --seed 3 --log game.log").ok();
    let log = sandbox.read("game.log");
    (sandbox, log)
}

/// The lines of a log, and the index of its first `Auto`, which has at least three orders.
fn lines_and_first_auto(log: &str) -> (Vec<&str>, usize) {
    let lines: Vec<&str> = log.lines().collect();
    let auto = lines.iter().position(|&line| line == "Auto").unwrap();
    assert!(lines[auto + 1..=auto + 3].iter().all(|line| line.starts_with("> ")));
    (lines, auto)
}

#[test]
fn they_follow_their_command_and_survive_an_editor() {
    let (sandbox, log) = logged();
    assert!(log.starts_with("muster log 2\n"));
    let expected = sandbox.run("replay game.log --verify").ok().out.to_lowercase();
    let commands = log.split_once("--- commands\n").unwrap().1.split_once("Result").unwrap().0;
    let count = commands.lines().filter(|line| !line.starts_with('>')).count();
    assert_holds(&expected, &[&format!("verified: {count} commands")]);
    for edited in [log.replace("\n> ", "  # note\r\n\r\n  >"), log.replace("> Move", "> MOVE")] {
        sandbox.write("edited.log", edited);
        assert_eq!(sandbox.run("replay edited.log --verify").ok().out.to_lowercase(), expected);
    }
}

#[test]
fn a_changed_added_or_missing_one_is_found() {
    let (sandbox, log) = logged();
    let (lines, auto) = lines_and_first_auto(&log);
    let end = auto + 1 + lines[auto + 1..].iter().take_while(|line| line.starts_with('>')).count();
    for (replaced, new_lines, blamed, cause) in [
        (auto + 1..auto + 2, &["> Move 0 0 To 0 0"][..], auto + 2, "cannot be given here"),
        (auto + 1..auto + 2, &["> Mvoe 1 1 To 2 2"], auto + 2, "Mvoe"),
        (end..end, &["> Pass"], end + 1, "cannot be given here"),
        (end - 1..end, &[], end - 1, "are missing"),
        (auto + 1..end, &[], auto + 1, "was changed"),
    ] {
        let mut changed = lines.clone();
        changed.splice(replaced, new_lines.iter().copied());
        sandbox.write("changed.log", changed.join("\n"));
        sandbox.run("replay changed.log --verify").fails(1, &[&format!("changed.log:{blamed}:"), cause]);
    }
}

#[test]
fn a_log_cut_among_them_resumes_and_then_verifies() {
    let (sandbox, log) = logged();
    let after_auto = log.find("\nAuto\n").unwrap() + "\nAuto\n".len();
    let first_line = log[after_auto..].find('\n').unwrap() + 1;
    for kept in [0, 1, first_line - 2, first_line, first_line + 5] {
        sandbox.write("cut.log", &log[..after_auto + kept]);
        sandbox.run("replay cut.log --verify").fails(1, &["cut off"]);
        sandbox.run("play --resume cut.log --json").ok();
        sandbox.run("replay cut.log --verify").ok();
    }
}

#[test]
fn a_log_that_has_lost_its_mode_is_not_taken_for_a_newer_one() {
    let (sandbox, log) = logged();
    sandbox.write("cut.log", &log[..log.find("realm").unwrap() + 1]);
    sandbox.run("replay cut.log").fails(2, &["cut.log:2:", "cut off in its header"]);
    sandbox.write("edited.log", log.replacen("realm", "relm", 1));
    sandbox.run("replay edited.log").fails(1, &["edited.log:2:", "a log of the game \"relm\""]);
}

#[test]
fn a_game_of_format_1_resumes_in_that_format_and_is_taken_over_in_the_newest() {
    let sandbox = Sandbox::new();
    let log = fs::read_to_string(repo("tests/stored/format-1/realm.log")).unwrap();
    let before_auto = &log[..log.find("\nAuto\n").unwrap() + 1];
    let commands = before_auto.split_once("--- commands\n").unwrap().1.lines().count();
    sandbox.write("old.log", before_auto);
    let bots = "--p1 greedy --p2 economist --json";
    sandbox.run(&format!("play --resume old.log --at {commands} --log new.log {bots}")).ok();
    sandbox.run(&format!("play --resume old.log {bots}")).ok();
    for (name, first_line, records_orders) in
        [("old.log", "muster log 1\n", false), ("new.log", "muster log 2\n", true)]
    {
        let text = sandbox.read(name);
        assert!(text.starts_with(first_line) && text.contains("\nAuto\n"), "{name}");
        assert_eq!(text.contains("\n> "), records_orders, "{name}");
        sandbox.run(&format!("replay {name} --verify")).ok();
    }
}
