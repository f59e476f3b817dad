//! Logs: edited, changed, cut off, and from the first format.

use crate::support::{Sandbox, assert_holds};

/// A sandbox, and the text of a log in it.
fn logged() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy random --rules reference.toml --seed 11 --log game.log").ok();
    let log = sandbox.read("game.log");
    (sandbox, log)
}

fn line_of(log: &str, start: &str) -> usize {
    1 + log.lines().position(|line| line.starts_with(start)).unwrap()
}

#[test]
fn a_log_that_went_through_an_editor_replays_the_same() {
    let (sandbox, log) = logged();
    let expected = sandbox.run("replay game.log --verify --json").ok().out.to_lowercase();
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{log}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let texts = [
        format!("\u{feff}{}", log.replace('\n', "\r\n")),
        format!("Look at this game!\n\n{}", log.replace('\n', "  # note\n\n  ")),
        log.to_uppercase(),
        log.to_lowercase().trim_end().to_owned(),
    ];
    for variant in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        sandbox.write("edited.log", variant);
        assert_eq!(sandbox.run("replay edited.log --verify --json").ok().out.to_lowercase(), expected);
    }
}

#[test]
fn a_change_is_found_at_its_line() {
    let (sandbox, log) = logged();
    let line = |start| log.lines().find(|line| line.starts_with(start)).unwrap();
    for (old, new, blamed) in [
        (line("Move"), "Pass", line_of(&log, "Move")),
        (line("Attack"), "Attack 5 5 At 5 5", line_of(&log, "Attack")),
        (line("Hero"), "Herro Mage", line_of(&log, "Hero")),
        ("price = 375", "price = 376", line_of(&log, "rules =")),
        ("price = 375", "price = 0", line_of(&log, "price = 375")),
        ("seed = 11", "seed = 12", line_of(&log, "seed")),
        (line("Result"), "Result draw annihilation", line_of(&log, "Result")),
        (line("Hash"), "Hash 0123456789abcdef", line_of(&log, "Hash")),
    ] {
        sandbox.write("changed.log", log.replacen(old, new, 1));
        sandbox.run("replay changed.log --verify").fails(1, &[&format!("changed.log:{blamed}:")]);
    }
}

#[test]
fn a_log_cut_anywhere_replays_as_far_as_it_goes() {
    let (sandbox, log) = logged();
    let commands = log.find("--- commands\n").unwrap() + 13;
    for length in (commands..log.len() - 1).step_by(23).chain([log.len() - 5]) {
        sandbox.write("cut.log", &log[..length]);
        assert_holds(&sandbox.run("replay cut.log --json").ok().err, &["cut off"]);
        sandbox.run("replay cut.log --verify").fails(1, &["cut off"]);
    }
    sandbox.write("cut.log", &log[..commands / 2]);
    sandbox.run("replay cut.log").fails(2, &["cut off in its header"]);
}

#[test]
fn other_files_are_named_for_what_they_are_and_never_replaced() {
    let (sandbox, log) = logged();
    sandbox.run("replay reference.toml").fails(2, &["not a muster log"]);
    sandbox.run("match greedy random --log reference.toml").fails(2, &["is not a log"]);
    sandbox.write("two.log", log.repeat(2));
    sandbox.run("replay two.log --verify").fails(1, &[&format!("two.log:{}:", log.lines().count() + 1), "one game"]);
    sandbox.write("new.log", log.replace("muster log 1", "muster log 2"));
    sandbox.run("replay new.log").fails(2, &["newer muster"]);
}
