//! A game that is stopped and resumed, which must go on as the unbroken one.

use crate::support::{Sandbox, lines};

const COMMANDS: &str = "--- commands\n";

/// The offset of each command's line in a log. The computer's orders belong to the command before them.
fn command_starts(log: &str) -> Vec<usize> {
    let mut offset = log.find(COMMANDS).unwrap() + COMMANDS.len();
    let mut starts = Vec::new();
    for line in log[offset..].split_inclusive('\n').take_while(|line| !line.starts_with("Result ")) {
        if !line.starts_with('>') {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts
}

/// Cuts `whole.log` off before some of its commands from `first` on, and lets the `bots` finish it.
fn assert_resumes_alike(sandbox: &Sandbox, bots: &str, first: usize, cuts: usize) {
    let whole = sandbox.read("whole.log");
    let starts = &command_starts(&whole)[first..];
    for &cut in starts.iter().step_by(starts.len().div_ceil(cuts)) {
        sandbox.write("cut.log", &whole[..cut]);
        sandbox.run(&format!("play --resume cut.log {bots}")).ok();
        assert!(sandbox.read("cut.log") == whole, "{bots}, cut before {:?}", whole[cut..].lines().next());
    }
}

#[test]
fn every_bot_of_the_realm_goes_on_as_if_it_had_never_stopped() {
    let sandbox = Sandbox::new();
    let pairs = [
        ("greedy", "greedy"),
        ("economist", "raider"),
        ("hard", "greedy:realm.kind=expert"),
        ("random", "search-fast:tactics.nodes=60"),
    ];
    for (seed, (first, second)) in pairs.into_iter().enumerate() {
        let bots = format!("--p1 {first} --p2 {second}");
        sandbox.run(&format!("play --mode realm --set realm.max_days=12 --seed {seed} {bots} --log whole.log")).ok();
        assert_resumes_alike(&sandbox, &bots, 0, 12);
    }
}

#[test]
fn every_bot_of_the_battle_goes_on_as_if_it_had_never_stopped() {
    let sandbox = Sandbox::new();
    let pairs = [("greedy", "random"), ("rusher", "search-fast:army.strategy=trial:army.candidates=8")];
    for (seed, (first, second)) in pairs.into_iter().enumerate() {
        let bots = format!("--p1 {first} --p2 {second}");
        sandbox.run(&format!("play --rules tactical --seed {seed} {bots} --log whole.log")).ok();
        assert_resumes_alike(&sandbox, &bots, 0, 20);
    }
}

#[test]
fn a_bot_that_took_over_from_another_resumes_alike_too() {
    let sandbox = Sandbox::new();
    let bots = "--p1 greedy --p2 greedy";
    sandbox.run("match random economist --mode realm --set realm.max_days=12 --log first.log").ok();
    sandbox.run(&format!("play --resume first.log --at 60 {bots} --log whole.log")).ok();
    assert_resumes_alike(&sandbox, bots, 60, 6);
}

#[test]
fn hints_and_undoing_leave_the_opponent_as_it_was() {
    let sandbox = Sandbox::new();
    let log_of = |options: &str, commands: &str| {
        let _ = std::fs::remove_dir_all(sandbox.path("saves"));
        sandbox.feed(&format!("play --seed 3 --log game.log {options}"), lines(commands)).ok();
        sandbox.read("game.log")
    };
    let battle = |turn: &str| format!("; Heaven; Buy 20 Archer; Done; Mage; {}", turn.repeat(3));
    assert_eq!(
        log_of("--p2 search-fast", &battle("Hint; Pass; Undo; Pass;")),
        log_of("--p2 search-fast", &battle("Pass;"))
    );
    let realm = |turn: &str| format!("Race Heaven; Hero Mage; Done; Choose 1; {}", turn.repeat(6));
    let plain = log_of("--mode realm", &realm("Pass;"));
    assert!(plain.contains("\nPost "));
    assert!(log_of("--mode realm", &realm("Hint; Pass;")) == plain);
}
