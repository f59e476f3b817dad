//! Two programs that write to one folder, on file systems with locks and without.

use std::fs;
use std::process::Child;

use rustix::process::Signal;

use crate::support::shell_bot::{eventually, send};
use crate::support::{Output, Sandbox};

const SHARD: &str = "tournament --bots bot.toml,random --games 128 --shard 0/2 --threads 1 --resume --out out";
const LONG_EXPERIMENT: &str = "balance report --games 2000000 --threads 1 --force --out out";
/// The first of its processes waits in its first game.
const PAUSES_ONCE: &str = "battle() { [ -e paused ] || pause; say Resign; }";

/// Returns once the command has the folder `out`, which shows in its removing a draft that was left there.
fn start_in_out(sandbox: &Sandbox, arguments: &str) -> Child {
    let abandoned = "out/.muster-draft-abandoned";
    sandbox.write(abandoned, "");
    let child = sandbox.command(arguments).spawn().unwrap();
    eventually("the folder is claimed", || !sandbox.path(abandoned).exists());
    child
}

#[test]
fn no_command_writes_to_a_folder_that_another_has() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", PAUSES_ONCE);
    sandbox.run("tournament --bots greedy,random --games 2 --shard 0/1 --out shard").ok();
    for holder in [LONG_EXPERIMENT, SHARD] {
        let child = start_in_out(&sandbox, holder);
        for command in [
            SHARD,
            "tournament --games 2 --force --out out",
            "merge shard --force --out out",
            "rate shard/games.csv --force --out out",
            "balance report --pilot greedy --games 24 --out out",
            "balance sweep units.Imp.price=9,10 --pilot greedy --games 2 --force --out out",
        ] {
            sandbox.run(command).fails(2, &["the run in out is still going on"]);
        }
        send(Signal::KILL, child.id());
        Output::of(child);
    }
    sandbox.write("go", "");
    sandbox.run(SHARD).ok();
    assert_eq!(sandbox.files("out").keys().collect::<Vec<_>>(), ["games.csv", "logs.zst", "rules.toml", "run.toml"]);
}

#[test]
fn an_experiment_that_is_stopped_leaves_the_earlier_results_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.run("balance report --pilot greedy --games 24 --out out").ok();
    let before = sandbox.files("out");
    let entries = || fs::read_dir(sandbox.path("out")).unwrap().count();
    let entries_before = entries();
    let child = start_in_out(&sandbox, LONG_EXPERIMENT);
    send(Signal::TERM, child.id());
    Output::of(child).fails(130, &[]);
    // What there is to go on from is apart from them.
    let _ = fs::remove_dir_all(sandbox.path("out/report-experiment-unfinished"));
    assert!(sandbox.files("out") == before);
    assert_eq!(entries(), entries_before);
}

#[cfg(target_os = "linux")]
mod without_locks {
    use super::*;
    use crate::support::assert_holds;
    use crate::support::cluster_disk::MUSTER;

    /// A run that waits in its first game, until the file `go` is there.
    fn start_paused_run(sandbox: &Sandbox) -> Child {
        sandbox.shell_bot("bot", PAUSES_ONCE);
        let child = sandbox.start_shell(&format!("exec {MUSTER} {SHARD}"));
        sandbox.wait_for("paused");
        child
    }

    fn assert_as_one_run_alone(sandbox: &Sandbox) {
        sandbox.run(&SHARD.replace("--out out", "--out alone")).ok();
        assert!(sandbox.files("out") == sandbox.files("alone"));
    }

    #[test]
    fn the_second_run_of_one_shard_is_refused() {
        let sandbox = Sandbox::with_cluster_disk();
        let first = start_paused_run(&sandbox);
        sandbox.shell(&format!("{MUSTER} {SHARD}")).fails(2, &["still going on"]);
        sandbox.write("go", "");
        assert_holds(&Output::of(first).ok().err, &["warning: cannot lock out"]);
        assert_as_one_run_alone(&sandbox);
    }

    #[test]
    fn a_run_that_shows_no_life_is_taken_over_and_stops_if_it_wakes() {
        let sandbox = Sandbox::with_cluster_disk();
        let first = start_paused_run(&sandbox);
        send(Signal::STOP, first.id());
        let second = sandbox.shell(&format!("{MUSTER} {SHARD}"));
        sandbox.write("go", "");
        send(Signal::CONT, first.id());
        second.ok();
        Output::of(first).fails(2, &["another program is writing to out/"]);
        assert_as_one_run_alone(&sandbox);
    }

    #[test]
    fn a_named_player_is_warned_once_and_paid() {
        let sandbox = Sandbox::with_cluster_disk();
        let commands = "Race Heaven; Race Heaven; Buy 9 Archer; Done; Buy 9 Archer; Done; Hero Mage; Hero Mage; Resign";
        sandbox.write("commands", crate::support::lines(commands));
        let played = sandbox.shell(&format!("{MUSTER} play --json --rules reference.toml --name1 Ann <commands")).ok();
        assert_eq!(played.err.matches("warning: cannot lock").count(), 1);
        assert_holds(&sandbox.read("saves/ann.toml"), &["gold = 3200"]);
    }
}
