//! A place that cannot be written to, and a disk that is full: a clear error, and nothing lost.

use std::collections::BTreeMap;

use crate::support::{Sandbox, assert_holds, lines};

const SET_UP: &str = "Race Heaven; Race Inferno; Buy 9 Archer; Done; Buy 9 Imp; Done; Hero Mage; Hero Mage";

/// The commands that write a file or folder anew, with `{}` for its name.
const REWRITERS: [&str; 13] = [
    "match greedy random --log {}/game.log",
    "replay game.log --log {}/game.log",
    "replay game.log --html {}/game.html",
    "play --json --seed 1 --log {}/game.log",
    "rate shard/games.csv --force --out {}",
    "balance report --pilot greedy --games 24 --force --out {}",
    "balance report --mode realm --games 24 --force --out {}",
    "balance duel 9~Imp 9~Imp --pilot greedy --games 2 --force --out {}",
    "balance sweep units.Imp.price=9,10 --pilot greedy --games 2 --force --out {}",
    "balance compare classic tactical --pilot greedy --games 2 --force --out {}",
    "balance tune --pilot greedy --games 2 --force --out {}",
    "balance objects --objects Crypt --only Inferno --games 2 --force --out {}",
    "balance bounties --map ford --jobs Explore --levels 1 --rewards 100 --games 2 --force --out {}",
];
const OTHER_WRITERS: [&str; 4] = [
    "init {}",
    "tournament --bots greedy,random --out {}",
    "merge shard --out {}",
    "play --json --name1 Ann --saves {}",
];

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy random --log game.log").ok();
    sandbox.run("tournament --bots greedy,random --games 64 --shard 0/1 --out shard").ok();
    sandbox
}

/// Every file under a folder, at any depth, but those that an unfinished experiment goes on from.
fn tree(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let names = sandbox.shell(&format!("find {folder} -type f -not -path '*-unfinished/*'")).ok().out;
    names.lines().map(|name| (name.into(), std::fs::read(sandbox.path(name)).unwrap())).collect()
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    // Permissions would not stop the superuser; a file in the way stops everyone.
    let sandbox = with_inputs();
    for command in REWRITERS.iter().chain(&OTHER_WRITERS) {
        sandbox.run(&command.replace("{}", "game.log/in")).fails(2, &["cannot ", "game.log/in", "Not a directory"]);
    }
    sandbox.run("replay game.log --verify").ok();
}

#[test]
fn a_full_disk_leaves_what_was_to_be_replaced() {
    let sandbox = with_inputs();
    for (index, command) in REWRITERS.iter().enumerate() {
        let folder = format!("out-{index}");
        let command = command.replace("{}", &folder);
        sandbox.run(&command).ok();
        let before = tree(&sandbox, &folder);
        sandbox.run_cramped(0, &command.replace('~', "\\ ")).fails(2, &[&format!("cannot write {folder}/")]);
        assert!(!before.is_empty() && tree(&sandbox, &folder) == before, "{command}");
    }
    sandbox.shell("ulimit -f 0; muster rules show >shown").fails(2, &["File too large"]);
}

#[test]
fn a_disk_that_fills_after_the_tables_leaves_the_earlier_ones_with_their_page() {
    let sandbox = with_inputs();
    let small_run = "tournament --bots greedy,random --games 2 --logs none --shard 0/1 --out small";
    sandbox.run(small_run).ok();
    for (earlier, later, page) in [
        (
            "balance report --pilot greedy --games 24",
            "balance report --pilot greedy --games 24 --seed 2",
            "report.html",
        ),
        ("balance tune --pilot greedy --games 2", "balance tune --pilot greedy --games 2 --seed 2", "tune.html"),
        ("merge shard", "merge small", "report.html"),
    ] {
        sandbox.shell(&format!("rm -rf out whole; muster {earlier} --out out && muster {later} --out whole")).ok();
        let before = tree(&sandbox, "out");
        let blocks = (sandbox.files("whole")[page].len() as u64 - 1) / 1024;
        sandbox.run_cramped(blocks, &format!("{later} --force --out out")).fails(2, &[&format!("write out/{page}")]);
        assert!(tree(&sandbox, "out") == before, "{later}");
        sandbox.shell(&format!("muster {later} --force --out out && diff -r out whole")).ok();
    }
}

#[test]
fn a_forced_run_that_cannot_begin_leaves_the_earlier_one() {
    let sandbox = with_inputs();
    sandbox.run("tournament --bots random,random --games 2 --out run").ok();
    let before = tree(&sandbox, "run");
    let again = "tournament --bots greedy,random --games 64 --out run --force";
    for blocks in [0, 6] {
        for command in [again, "merge shard --out run --force"] {
            sandbox.run_cramped(blocks, command).fails(2, &["cannot write run/"]);
            assert!(tree(&sandbox, "run") == before, "{command}");
        }
    }
    sandbox.shell(&format!("XDG_STATE_HOME=$PWD/game.log muster {again} --seed secret")).fails(2, &["game.log"]);
    // It looks like a program until it is started.
    sandbox.write("inner.sh", "#!/no/such/shell\n");
    sandbox.write("outer.sh", format!("#!{}\n", sandbox.path("inner.sh").display()));
    sandbox.write("broken.toml", "command = ['./outer.sh']");
    sandbox.shell("chmod +x inner.sh outer.sh").ok();
    sandbox.run(&again.replace("greedy", "broken.toml")).fails(2, &["cannot start"]);
    assert!(tree(&sandbox, "run") == before);
    sandbox.shell(&format!("muster {again} && muster merge shard --out new && diff -r run new")).ok();
    sandbox.shell("muster merge shard --out run --force && diff -r run new").ok();
}

#[test]
fn init_and_merge_finish_once_there_is_room() {
    let sandbox = with_inputs();
    for command in ["init", "merge ../shard --out ."] {
        sandbox.shell(&format!("rm -rf whole cut; mkdir whole cut; cd whole; muster {command}")).ok();
        sandbox.shell(&format!("cd cut; ulimit -f 6; muster {command}")).fails(2, &["cannot write"]);
        sandbox.shell(&format!("cd cut; muster {command} && diff -r . ../whole")).ok();
    }
}

#[test]
fn a_game_keeps_each_command_that_was_accepted() {
    let sandbox = Sandbox::new();
    let begun = sandbox.feed("play --json --set battle.max_rounds=999 --log game.log", lines(SET_UP)).ok();
    sandbox.write("passes", "Pass\n".repeat(1000));
    let blocks = sandbox.read("game.log").len() as u64 / 1024 + 1;
    let cut = sandbox.run_cramped(blocks, "play --json --resume game.log <passes").fails(2, &["cannot write game.log"]);
    let replayed = sandbox.run("replay game.log --json").ok().json_lines();
    assert_eq!(replayed.len(), begun.json_lines().len() + cut.json_lines().len() - 1);
    assert_eq!(replayed.last().unwrap()["state"], cut.json_lines().last().unwrap()["state"]);
}

#[test]
fn a_reward_that_could_not_be_saved_is_paid_on_resuming() {
    let sandbox = Sandbox::new();
    sandbox.feed("play --json --rules reference.toml --name1 Ann", lines(SET_UP)).ok();
    // A long past makes the profile the one file that does not fit.
    let past: String = (0..2000).map(|battle| format!("\"{battle:016x}/0\",")).collect();
    let profile = sandbox.read("saves/ann.toml").replace("paid = [", &format!("paid = [{past}"));
    sandbox.write("saves/ann.toml", &profile);
    sandbox.run_cramped(20, "play --json --resume <<<Resign").fails(2, &["cannot write saves/ann.toml"]);
    assert_eq!(sandbox.read("saves/ann.toml"), profile);
    sandbox.run("play --json --resume").ok();
    assert_holds(&sandbox.run("profiles").ok().out, &["3200", "2001"]);
}
