//! The processes of external bots: how many there are, how they end, and what they can read of a run.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;

use muster::arena::Tournament;
use muster::battle::Rules;
use muster::bots::Entrant;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::support::shell_bot::{eventually, is_running};
use crate::support::{Sandbox, assert_holds};

const RUN: &str = "tournament --rules reference.toml --threads 1 --out run";
/// A grandchild that ignores polite signals and, where that can be traced, one outside the bot's process group.
const BREEDS: &str = "(trap '' INT TERM HUP; exec sleep 600) & echo $! >> pids
    if [ -e /proc/$$/task/$$/children ] && command -v setsid >&2; then setsid sleep 600 & echo $! >> pids; fi";

fn start_until_a_bot_hangs(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut command = sandbox.command(arguments);
    let child = command.env("XDG_STATE_HOME", sandbox.path("state")).process_group(0).spawn().unwrap();
    eventually("the bot hangs", || sandbox.path("hanging").exists());
    child
}

/// Signals the whole group, as a terminal does, and returns the error output.
fn interrupt(child: Child, signal: Signal) -> String {
    kill_process_group(Pid::from_child(&child), signal).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn no_descendant_outlives_a_run() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("leaves", BREEDS);
    sandbox.shell_bot("stays", &format!("{BREEDS}\ntrap hang EXIT"));
    sandbox.run(&format!("{RUN} --bots leaves.toml,stays.toml --games 2")).ok();
    sandbox.assert_no_process_is_left();
}

#[test]
fn an_interrupt_leaves_no_descendant_and_adds_no_forfeit() {
    for signal in [Signal::INT, Signal::TERM] {
        let sandbox = Sandbox::new();
        sandbox.shell_bot("idle", BREEDS);
        sandbox.shell_bot("bot", &format!("{BREEDS}\nbattle() {{ [ $games = 23 ] && hang; say Resign; }}"));
        interrupt(start_until_a_bot_hangs(&sandbox, &format!("{RUN} --bots bot.toml,random,idle.toml")), signal);
        sandbox.assert_no_process_is_left();
        let games = sandbox.csv("run/games.csv");
        assert!(!games.is_empty() && games.iter().all(|game| game["reason"] == "resignation"));
    }
}

#[test]
fn a_signal_that_reaches_the_bot_first_is_no_forfeit_either() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "battle() { : > hanging; read -r never; }");
    let child = start_until_a_bot_hangs(&sandbox, "play --json --p1 bot.toml --p2 random --log game.log");
    let bot = sandbox.pids()[0];
    kill_process(Pid::from_raw(bot).unwrap(), Signal::TERM).unwrap();
    eventually("the bot is gone", || !is_running(bot));
    interrupt(child, Signal::TERM);
    assert!(!sandbox.read("game.log").contains("Forfeit"));
}

#[test]
fn dropping_an_entrant_ends_its_processes() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", BREEDS);
    let rules = Arc::new(Rules::load(sandbox.path("reference.toml").to_str().unwrap()).unwrap());
    let entrant = Entrant::load(sandbox.path("bot.toml").to_str().unwrap(), &rules).unwrap();
    let mut tournament = Tournament::new(rules, vec![entrant.clone(), entrant]);
    tournament.games = 4;
    tournament.run(sandbox.path("run")).unwrap();
    assert!(sandbox.pids().into_iter().any(is_running));
    drop(tournament);
    sandbox.assert_no_process_is_left();
}

#[test]
fn idle_processes_do_not_pile_up() {
    let sandbox = Sandbox::new();
    let counts = "live=0; while read -r pid; do kill -0 $pid && live=$((live + 1)); done < pids; echo $live >> live";
    let bots: Vec<_> = (0..12).map(|number| format!("bot{number}")).collect();
    bots.iter().for_each(|bot| sandbox.shell_bot(bot, counts));
    sandbox.run(&format!("{RUN} --games 2 --bots {}.toml", bots.join(".toml,"))).ok();
    assert_eq!(sandbox.read("live").lines().map(|count| count.parse::<u32>().unwrap()).max(), Some(2 + 8));
    assert!(sandbox.csv("run/games.csv").iter().all(|game| game["reason"] == "resignation"));
}

#[test]
fn running_out_of_descriptors_stops_the_run_and_is_no_loss() {
    let sandbox = Sandbox::new();
    let bots = ["a", "b", "c", "d", "e", "f"];
    bots.iter().for_each(|bot| sandbox.shell_bot(bot, ""));
    let output = Command::new("sh")
        .args(["-c", "ulimit -n 20 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_muster")])
        .args(format!("{RUN} --bots {}.toml", bots.join(".toml,")).split(' '))
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_holds(&String::from_utf8_lossy(&output.stderr), &["cannot start", "Too many open files"]);
    assert!(sandbox.csv("run/games.csv").is_empty());
    sandbox.assert_no_process_is_left();
}

fn shown_seed(error_output: &str) -> &str {
    error_output.lines().find_map(|line| line.strip_prefix("The secret seed was ")).unwrap()
}

#[test]
fn a_secret_seed_is_shown_at_the_end_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    let run = "tournament --bots greedy,random,random --games 40 --rules reference.toml";
    let mut command = sandbox.command(&format!("{run} --seed secret --out secret"));
    let output = command.env("XDG_STATE_HOME", sandbox.path("state")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    sandbox.run(&format!("{run} --seed {} --out open", shown_seed(&said))).ok();
    assert_eq!(sandbox.files("secret"), sandbox.files("open"));
    assert!(sandbox.files("state/muster/seeds").is_empty());
}

#[test]
fn a_folder_holds_no_secret_seed_that_is_still_to_be_played() {
    let sandbox = Sandbox::new();
    // Each seed has 30 games, and the bot has the first 10. So it hangs in game 64, when two blocks have been played.
    sandbox.shell_bot("bot", "race() { [ $games = 25 ] && hang; say 'Race Heaven'; }");
    let run = format!("{RUN} --bots bot.toml,random,random,random,random,random --games 6");
    let child = start_until_a_bot_hangs(&sandbox, &format!("{run} --seed secret"));
    let (manifest, written) = (sandbox.read("run/run.toml"), sandbox.csv("run/games.csv"));
    let said = interrupt(child, Signal::INT);
    let seed = shown_seed(&said);
    assert!(!manifest.contains(seed));
    let mark = manifest.parse::<toml::Table>().unwrap()["seed"].as_str().unwrap().to_owned();
    assert_eq!(fs::read_to_string(sandbox.path("state/muster/seeds").join(mark)).unwrap().trim(), seed);

    sandbox.shell_bot("bot", "");
    sandbox.run(&format!("{run} --seed {seed} --force")).ok();
    let all = sandbox.csv("run/games.csv");
    assert_eq!(all[63]["seed"], all[64]["seed"]);
    assert_eq!(written, all[..32]);
}
