//! An experiment's manifest; stopping and resuming it; shards and their merge.

use std::path::Path;

use crate::support::mirror::MIRROR;
use crate::support::{Sandbox, assert_holds, files_below, repo};

/// One of each kind, less `--out`.
const EXPERIMENTS: [&str; 12] = [
    "report --games 700 --thorough stats,budgets --set units.Ant.price=25 --confirm greedy",
    "tune --games 2000 --set units.Ant.price=25 --lock Bee --stats",
    "sweep units.Ant.price=30,50 --duel 60~Ant 60~Dog --games 100",
    "duel 60~Ant 70~Dog --games 100",
    "counter 60~Ant --games 300",
    "compare mirror.toml mirror.toml --pilot greedy --set units.Ant.price=25 --games 300",
    "report --mode realm --games 200",
    "report --mode realm --map ford --set realm.max_days=2 --games 24 --ruler raider --topics attributes,seat",
    "tune --mode realm --map ford --set realm.max_days=2 --ruler greedy --goals source --games 60 \
     --vary magic.source_store=1,2",
    "sweep --mode realm --map ford realm.max_days=1,2 --games 2",
    "objects --objects Crypt,Gold~Mine --games 4",
    "bounties --jobs Explore --levels 1 --rewards 100 --games 3",
];

fn commands() -> impl Iterator<Item = String> {
    let has_own_rules = |line: &str| ["compare", "realm", "objects", "bounties"].iter().any(|word| line.contains(word));
    EXPERIMENTS.into_iter().map(move |line| format!("balance {line} {}", if has_own_rules(line) { "" } else { MIRROR }))
}

/// How the names of its manifest and its journal start.
fn stem_of(command: &str) -> String {
    format!("{}-experiment", command.split(' ').nth(1).unwrap())
}

#[test]
fn a_journal_changes_no_result() {
    let sandbox = Sandbox::new();
    for command in ["duel 40~Archer,Mage 40~Archer,Warrior", "counter 40~Archer"] {
        let command = format!("balance {command} --rules reference.toml --pilot greedy --games 100");
        assert_eq!(sandbox.run(&format!("{command} --out run")).ok().out, sandbox.run(&command).ok().out);
    }
    // Different experiments share a folder.
    assert!(sandbox.path("run/duel-experiment.toml").exists() && sandbox.path("run/counter-experiment.toml").exists());
}

#[test]
fn a_resumed_experiment_takes_no_game_from_the_one_that_it_replaces() {
    let sandbox = Sandbox::with_mirror();
    let report = "balance report --rules mirror.toml --pilot pilot.toml --games 100";
    sandbox.write("pilot.toml", "extends = 'random'");
    sandbox.run(&format!("{report} --out run")).ok();
    sandbox.write("pilot.toml", "extends = 'greedy'");
    sandbox.run(&format!("{report} --out whole")).ok();
    sandbox
        .write("run/report-experiment-unfinished/report-experiment.toml", sandbox.read("whole/report-experiment.toml"));
    sandbox.run(&format!("{report} --resume --out run")).ok();
    assert!(sandbox.files("run") == sandbox.files("whole"));
}

#[test]
fn a_merge_that_was_stopped_goes_on_by_itself() {
    let sandbox = Sandbox::with_mirror();
    sandbox.run(&format!("balance report {MIRROR} --games 100 --shard 0/1 --out shard")).ok();
    sandbox.run("merge shard --out whole").ok();
    sandbox
        .write("cut/report-experiment-unfinished/report-experiment.toml", sandbox.read("whole/report-experiment.toml"));
    sandbox.run("merge shard --out cut").ok();
    assert!(sandbox.files("cut") == sandbox.files("whole"));
}

#[test]
fn a_stored_experiment_is_resumed() {
    const STORED: &str = "tests/stored/format-2/experiment";
    const JOURNAL: &str = "report-experiment-games.bin";
    let sandbox = Sandbox::new();
    for path in files_below(Path::new(&repo(STORED))) {
        let name = path.file_name().unwrap().to_str().unwrap();
        sandbox.write(&format!("run/report-experiment-unfinished/{name}"), std::fs::read(&path).unwrap());
    }
    let resumed = sandbox.run("balance report --resume --out run").ok().out;
    assert_holds(&resumed, &["reference: 100 games by greedy, seed 5"]);
    // Had the stored games been played again, they would follow the stored ones, and the journal be longer.
    let journal_of = |folder: &str| std::fs::read(sandbox.path(&format!("{folder}/{JOURNAL}"))).unwrap();
    let manifest = sandbox.read("run/report-experiment.toml");
    sandbox.write("anew/report-experiment-unfinished/report-experiment.toml", manifest);
    sandbox.run("balance report --resume --out anew").ok();
    let stored = std::fs::read(repo(&format!("{STORED}/{JOURNAL}"))).unwrap();
    assert!(journal_of("run").starts_with(&stored) && journal_of("run") == journal_of("anew"));
}

#[test]
fn merged_shards_give_the_bytes_of_one_run() {
    for command in commands() {
        let sandbox = Sandbox::with_mirror();
        let whole = sandbox.run(&format!("{command} --out whole")).ok().out;
        for shard in 0..3 {
            assert_eq!(sandbox.run(&format!("{command} --shard {shard}/3 --resume --out {shard}")).ok().out, "");
        }
        let merged = sandbox.run("merge 2 0 1 --out merge").ok().out;
        assert_eq!(merged.replace("merge/", "whole/"), whole);
        assert!(sandbox.files("merge") == sandbox.files("whole"), "{command}");
    }
}

#[test]
fn each_shard_plays_its_part_of_a_long_experiment() {
    let sandbox = Sandbox::with_mirror();
    for shard in 0..4 {
        sandbox.run(&format!("balance report {MIRROR} --games 20000 --shard {shard}/4 --out {shard}")).ok();
        let manifest: toml::Table = sandbox.read(&format!("{shard}/report-experiment.toml")).parse().unwrap();
        // Each plays the first 900, which settle how the rest are matched.
        assert!((manifest["effort"].as_integer().unwrap() - 900 - 19100 / 4).abs() <= 32, "{manifest}");
    }
}

#[test]
fn an_experiment_that_was_cut_off_anywhere_resumes_to_the_same_bytes() {
    for command in commands() {
        let sandbox = Sandbox::with_mirror();
        sandbox.run(&format!("{command} --out whole")).ok();
        let whole = sandbox.files("whole");
        let stem = stem_of(&command);
        let journal = &whole[&format!("{stem}-games.bin")];
        // A crash may also leave zeros at the end.
        let cuts = [journal[..journal.len() / 3].to_vec(), [&journal[..journal.len() - 9], &[0; 40]].concat()];
        for (number, cut) in cuts.into_iter().enumerate() {
            sandbox.write(&format!("{number}/{stem}-unfinished/{stem}.toml"), &whole[&format!("{stem}.toml")]);
            sandbox.write(&format!("{number}/{stem}-unfinished/{stem}-games.bin"), cut);
            sandbox.run(&format!("{command} --out {number}")).fails(2, &["unfinished", "--resume"]);
            sandbox.run(&format!("{command} --resume --threads 3 --out {number}")).ok();
            assert!(sandbox.files(&number.to_string()) == whole, "{command}");
        }
    }
}

#[test]
fn every_output_says_what_it_is_of() {
    for command in commands() {
        let sandbox = Sandbox::with_mirror();
        let out = sandbox.run(&format!("{command} --seed 77 --out run")).ok().out;
        let manifest: toml::Table = sandbox.read(&format!("run/{}.toml", stem_of(&command))).parse().unwrap();
        let title = out.split("\n\n").next().unwrap().replace('\n', " ");
        assert_holds(&title, &[manifest["rules"].as_str().unwrap(), "seed 77"]);
        let pilot = if command.starts_with("balance objects") { "expert-fast" } else { "greedy" };
        assert!(manifest["effort"].as_integer() > Some(0) && manifest["pilot"].as_str() == Some(pilot), "{manifest}");
        sandbox.run(&format!("rules check run/{}-rules.toml", stem_of(&command))).ok();
    }
}

#[test]
fn only_the_same_experiment_is_resumed_or_merged() {
    let sandbox = Sandbox::with_mirror();
    let report = format!("balance report {MIRROR} --games 100");
    for (shard, seed) in [("0/2", 1), ("1/2", 1), ("1/2", 2), ("1/3", 1)] {
        sandbox.run(&format!("{report} --seed {seed} --shard {shard} --out {}-{seed}", shard.replace('/', "of"))).ok();
    }
    let first = sandbox.run(&format!("{report} --out whole")).ok().out;
    assert_eq!(sandbox.run("balance report --resume --out whole").ok().out, first);
    for (command, cause) in [
        (format!("{report} --seed 2 --resume --out whole"), "was run as muster balance report"),
        (format!("{report} --seed 1 --resume --out 0of2-1"), "is shard 0/2"),
        ("merge 0of2-1 --out merged".into(), "missing: 1/2"),
        ("merge 0of2-1 1of2-2 --out merged".into(), "another experiment"),
        ("merge 0of2-1 1of3-1 --out merged".into(), "is shard 1/3"),
        ("merge 0of2-1 0of2-1 --out merged".into(), "both shard 0/2"),
        ("merge 0of2-1 whole --out merged".into(), "not a shard"),
        ("merge nowhere 0of2-1 --out merged".into(), "nowhere holds no experiment"),
        ("merge 0of2-1 1of2-1 --out 0of2-1 --force".into(), "one of the shards"),
        ("merge 0of2-1 1of2-1 --out whole".into(), "exists already"),
    ] {
        sandbox.run(&command).fails(2, &[cause]);
    }
    sandbox.write("mirror.toml", sandbox.read("mirror.toml").replace("gold = 4000", "gold = 5000"));
    sandbox.run("merge 0of2-1 1of2-1 --out merged").fails(2, &["other rules"]);
    sandbox.run("balance report --resume --out whole").fails(2, &["other rules"]);
    sandbox.write("whole/report-experiment.toml", "format = ");
    sandbox.run("balance report --resume --out whole").fails(2, &["experiment.toml is damaged"]);
    assert!(!sandbox.path("merged").exists());
}

#[cfg(unix)]
#[test]
fn a_merge_finds_the_ruleset_from_another_working_folder() {
    let sandbox = Sandbox::with_mirror();
    sandbox.run(&format!("balance report {MIRROR} --games 100 --shard 0/1 --out deep/shard")).ok();
    sandbox.shell("cd deep && muster merge shard --out merged").ok();
    assert_eq!(sandbox.csv("deep/merged/units.csv").len(), 6);
}

#[cfg(unix)]
#[test]
fn a_tune_that_is_stopped_shows_what_it_has_and_the_way_on() {
    use crate::support::Output;
    use crate::support::shell_bot::{eventually, send};

    let sandbox = Sandbox::with_mirror();
    let tune = format!("balance tune {MIRROR} --set units.Ant.price=25 --games 60000 --threads 1");
    let child = sandbox.command(&format!("{tune} --out run")).spawn().unwrap();
    let journal = sandbox.path("run/tune-experiment-unfinished/tune-experiment-games.bin");
    eventually("some games are kept", || journal.metadata().is_ok_and(|file| file.len() > 200_000));
    send(rustix::process::Signal::INT, child.id());
    let stopped = Output::of(child).fails(130, &["Go on with: muster balance tune"]);
    assert_holds(&stopped.out, &["so far, and unconfirmed", "Ant"]);
    let so_far = sandbox.run("rules show run/tuned-so-far.toml").ok().out;
    assert!(!so_far.contains("price = 25") && !sandbox.path("run/tuned.toml").exists());

    sandbox.shell(stopped.err.rsplit("Go on with: ").next().unwrap()).ok();
    sandbox.run(&format!("{tune} --out whole")).ok();
    assert!(sandbox.files("run") == sandbox.files("whole"));
}
