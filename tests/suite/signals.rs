//! Signals, suspension and closed pipes: each has its usual effect, and none changes a result.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::shell_bot::send;
use crate::support::{Output, Sandbox};

const RUN: &str = "tournament --bots bot.toml,random --games 2 --threads 1 --out run";

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "battle() { pause; say Resign; }");
    let child = sandbox.start_shell(&format!("trap '' INT QUIT TERM; exec nohup muster {RUN}"));
    sandbox.wait_for("paused");
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM] {
        send(signal, child.id());
    }
    sandbox.write("go", "");
    Output::of(child).ok();
    assert_eq!(sandbox.csv("run/games.csv").len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_is_not_ignored_still_stops_a_run() {
    for (prefix, signal) in [("nohup", Signal::TERM), ("", Signal::HUP)] {
        let sandbox = Sandbox::new();
        sandbox.shell_bot("bot", "battle() { hang; }");
        let child = sandbox.start_shell(&format!("exec {prefix} muster {RUN}"));
        sandbox.wait_for("hanging");
        send(signal, child.id());
        Output::of(child).fails(130, &["--resume"]);
    }
}

#[test]
fn no_signal_leaves_a_busy_bot_or_makes_it_forfeit() {
    for signal in [Signal::QUIT, Signal::USR1, Signal::ALARM, Signal::XCPU, Signal::KILL] {
        let sandbox = Sandbox::new();
        sandbox.shell_bot("bot", "battle() { hang; }");
        let mut child = sandbox.start_shell("ulimit -c 0; exec muster play --json --p1 bot.toml --p2 random --log log");
        sandbox.wait_for("hanging");
        send(signal, child.id());
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        sandbox.assert_no_process_is_left();
        assert!(!sandbox.read("log").contains("Forfeit"));
    }
}

#[test]
fn a_suspended_job_loses_no_game_on_time() {
    let sandbox = Sandbox::new();
    // The second answer, since the first has extra time.
    sandbox.shell_bot("bot", "heard() { case $line in *'\"phase\":\"hero\"'*) pause ;; esac; }");
    let child = sandbox.command(&format!("{RUN} --timeout-ms 3000")).spawn().unwrap();
    sandbox.wait_for("paused");
    let job = [child.id(), sandbox.pids()[0] as u32];
    job.iter().for_each(|&pid| send(Signal::STOP, pid));
    sandbox.write("go", "");
    std::thread::sleep(Duration::from_millis(3200));
    for pid in job {
        send(Signal::CONT, pid);
        std::thread::sleep(Duration::from_millis(50));
    }
    Output::of(child).ok();
    assert!(sandbox.csv("run/games.csv").iter().all(|game| game["reason"] == "resignation"));
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_check() {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy random --rules reference.toml --log good.log").ok();
    let log = sandbox.read("good.log");
    sandbox.write("changed.log", format!("{}Hash 0123456789abcdef\n", &log[..log.rfind("Hash").unwrap()]));
    sandbox.shell_bot("bad", "battle() { say Nonsense; }");
    for (arguments, status) in [
        ("replay changed.log --verify --json", 1),
        ("replay changed.log --verify", 1),
        ("bots check bad.toml", 1),
        ("sprt random greedy --max-pairs 4", 1),
        ("balance report --pilot greedy --games 400 --check --set units.Imp.price=5", 1),
        ("replay good.log --verify --json", 0),
        ("replay changed.log --json", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Output::of(sandbox.command(arguments).stdout(writer).spawn().unwrap());
        assert_eq!(output.status, Some(status), "{arguments}: {}", output.err);
    }
}
