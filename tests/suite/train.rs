//! `muster train`, and the bots and weights that it writes.

use std::fs;

use crate::support::{Sandbox, assert_holds, invented};

const BRIEF: &str = "--rules tactical --games 20 --army-games 20 --match-games 10";

fn trained() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("train {BRIEF} --out pilot")).ok();
    sandbox
}

#[test]
fn training_from_nothing_helps_and_says_so() {
    let sandbox = Sandbox::new();
    let done = sandbox
        .run("train --rules tactical --from nothing --games 300 --army-games 0 --match-games 40 --out pilot")
        .ok();
    assert_holds(&done.out, &["Training helped on tactical", "40 fresh games"]);
    assert_holds(&done.err, &["300 of 300 games", "bot.toml"]);
    let curve = sandbox.csv("pilot/curve.csv");
    assert!(curve[0]["games"] == "300" && curve[0]["score_low"].parse::<f64>().unwrap() > 0.5);
}

#[test]
fn a_trained_bot_goes_wherever_a_bot_or_a_pilot_does() {
    let sandbox = trained();
    let bot = "pilot/bot.toml:tactics.nodes=5";
    sandbox.score(&format!("{bot},greedy"), "--games 20 --rules tactical");
    let learned: Vec<String> = sandbox.csv("pilot/armies.csv").iter().map(|row| row["army"].clone()).collect();
    for game in sandbox.csv("run/games.csv").iter().step_by(2) {
        assert!(game["player1"].starts_with("trained-tactical-"));
        assert!(learned.contains(&format!("{}, {}", game["army1"], game["hero1"])));
    }
    sandbox.run(&format!("balance duel 20~Archer 40~Imp --rules tactical --games 2 --pilot {bot}")).ok();
    sandbox.run(&format!("match {bot} random --mode realm --map ford --set realm.max_days=7")).ok();
    sandbox.write("elsewhere/mine.toml", "extends = '../pilot/bot.toml'");
    sandbox.run("match elsewhere/mine.toml:tactics.nodes=5 random --rules tactical").ok();
    for from in ["pilot/bot.toml", "pilot", "pilot/weights.bin"] {
        sandbox.run(&format!("train --rules tactical --from {from} --games 0 --army-games 0 --out copy --force")).ok();
        assert!(sandbox.files("copy")["weights.bin"] == sandbox.files("pilot")["weights.bin"]);
    }
    sandbox.run(&format!("match {bot} copy/bot.toml:tactics.nodes=5 --rules tactical")).ok();
}

#[test]
fn a_run_knows_the_weights_that_it_was_played_with() {
    let sandbox = trained();
    sandbox.run("tournament --bots pilot/bot.toml:tactics.nodes=5,greedy --games 2 --rules tactical --out run").ok();
    sandbox.run("tournament run/run.toml --out again").ok();
    assert_eq!(sandbox.read("again/games.csv"), sandbox.read("run/games.csv"));
    sandbox.write("configs/own.toml", "bots = ['hard:tactics.weights_file=pilot/weights.bin', 'random']\ngames = 2");
    sandbox.run("tournament configs/own.toml --rules tactical --out own").ok();
    sandbox.run("tournament --resume --out own").ok();
    sandbox.run(&format!("train {BRIEF} --out other --seed 2")).ok();
    fs::copy(sandbox.path("other/weights.bin"), sandbox.path("pilot/weights.bin")).unwrap();
    sandbox.run("tournament --resume --out run").fails(2, &["cannot resume", "files"]);
}

#[test]
fn training_is_the_same_on_any_threads_and_any_instructions() {
    let sandbox = Sandbox::new();
    let files = |simd: &str, threads: u32| {
        let train =
            format!("train --games 16 --invented 70 --army-games 10 --match-games 0 --threads {threads} --out {simd}");
        assert!(sandbox.command(&train).env("MUSTER_SIMD", simd).output().unwrap().status.success());
        sandbox.files(simd)
    };
    let portable = files("portable", 1);
    assert!(files("avx2", 2) == portable && files("avx512", 5) == portable);
}

/// The checksum changes with any change to how experts search or learn, and must not with the machine.
#[test]
fn training_is_the_same_on_any_machine() {
    let sandbox = Sandbox::new();
    sandbox.run("train --from nothing --rules reference.toml --invented 50 --games 12 --army-games 20 --match-games 0 --out pilot").ok();
    let weights = &sandbox.files("pilot")["weights.bin"];
    assert_eq!(u64::from_le_bytes(*weights.last_chunk().unwrap()), 0x9db2_bd37_3b1d_143f);
}

#[cfg(unix)]
#[test]
fn an_interrupted_training_has_a_bot_and_resumes_to_the_same_bytes() {
    use std::io::{BufRead, BufReader};

    use rustix::process::Signal;

    use crate::support::shell_bot::send;

    let sandbox = Sandbox::new();
    // Two rounds, of games that are over at once.
    let train = "train --rules tactical --set battle.max_rounds=1 --games 1002 --army-games 200 --match-games 10";
    sandbox.run(&format!("{train} --out whole")).ok();
    for (out, signal) in [("stopped", Signal::INT), ("killed", Signal::KILL)] {
        let mut child = sandbox.command(&format!("{train} --out {out}")).spawn().unwrap();
        let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert_holds(&progress.next().unwrap(), &["501 of 1002 games"]);
        send(signal, child.id());
        let last_words: String = progress.collect();
        if signal == Signal::INT {
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert_holds(&last_words, &["muster train --resume --out stopped"]);
        }
        child.wait().unwrap();
        sandbox.run(&format!("match {out}/bot.toml:tactics.nodes=5 random --rules tactical")).ok();
        sandbox.run(&format!("train --resume --out {out}")).ok();
        assert!(sandbox.files(out) == sandbox.files("whole"));
    }
}

#[test]
fn an_earlier_training_is_neither_replaced_nor_resumed_with_other_settings() {
    let sandbox = trained();
    sandbox.write("pilot/bot.toml", sandbox.read("pilot/bot.toml").replace("trained-tactical", "mine"));
    let before = sandbox.files("pilot");
    sandbox.run(&format!("train {BRIEF} --out pilot")).fails(2, &["--resume", "--force"]);
    sandbox
        .run("train --resume --out pilot --games 30")
        .fails(2, &["--games was 20, and is 30", "--from pilot/bot.toml"]);
    sandbox.run("train --resume --out pilot --rules classic").fails(2, &["rules"]);
    assert_holds(&sandbox.run(&format!("train {BRIEF} --resume --out pilot")).ok().out, &["fresh games"]);
    assert!(sandbox.files("pilot") == before);
    sandbox.write("pilot/checkpoint.json", &before["checkpoint.json"][..1000]);
    sandbox.run("train --resume --out pilot").fails(2, &["checkpoint.json is damaged", "--force"]);
    sandbox.run(&format!("train {BRIEF} --out pilot --force")).ok();
}

#[test]
fn damaged_weights_are_refused_with_the_cause() {
    let sandbox = trained();
    let sound = sandbox.files("pilot")["weights.bin"].clone();
    let changed = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] += 1;
        bytes
    };
    let format_place = b"muster weights\n".len();
    let cases = [
        (Vec::new(), "does not start"),
        (b"name = 'bot'".to_vec(), "does not start"),
        (sound[..format_place + 5].to_vec(), "cut short"),
        (sound[..sound.len() / 2].to_vec(), "checksum"),
        ([&sound[..], b"\n"].concat(), "checksum"),
        (changed(format_place + 100), "checksum"),
        (changed(format_place), "format 3"),
        (vec![0; 5 << 20], "limit"),
    ];
    for (bytes, cause) in cases {
        sandbox.write("pilot/weights.bin", bytes);
        sandbox.run("match pilot/bot.toml greedy").fails(2, &["pilot/bot.toml:", "pilot/weights.bin", cause]);
    }
    fs::remove_file(sandbox.path("pilot/weights.bin")).unwrap();
    sandbox.run("train --from pilot/bot.toml --out next").fails(2, &["pilot/weights.bin"]);
}

#[test]
fn what_cannot_be_trained_is_refused_before_a_folder_is_made() {
    let sandbox = Sandbox::new();
    sandbox.run("train --rules realm --out pilot").fails(2, &["a ruleset of the realm"]);
    sandbox.run("train --from search --out pilot").fails(2, &["has no learned weights"]);
    sandbox.run("train --match-games 7 --out pilot").fails(2, &["an even number"]);
    sandbox.run("train --games 0 --invented 50 --out pilot").fails(2, &["no effect"]);
    assert!(!sandbox.path("pilot").exists());
}

#[test]
fn any_ruleset_can_be_trained_on() {
    let sandbox = Sandbox::new();
    for seed in 0..12 {
        sandbox.write("rules.toml", invented::ruleset(seed));
        sandbox.run("train --rules rules.toml --games 4 --army-games 0 --match-games 0 --out pilot --force").ok();
        let error: f64 = sandbox.csv("pilot/curve.csv")[0]["value_error"].parse().unwrap();
        assert!(error.is_finite(), "seed {seed}");
        sandbox.score("pilot/bot.toml:tactics.nodes=9:army.strategy=random,random", "--rules rules.toml --games 2");
        assert!(sandbox.csv("run/games.csv").iter().all(|game| game["cause"].is_empty()), "seed {seed}");
    }
}

#[test]
fn resuming_at_the_very_start_keeps_an_edited_bot() {
    let sandbox = Sandbox::new();
    sandbox.run("train --games 0 --army-games 0 --out pilot").ok();
    sandbox.write("pilot/bot.toml", "extends = 'hard'");
    sandbox.run("train --resume --out pilot").ok();
    assert_eq!(sandbox.read("pilot/bot.toml"), "extends = 'hard'");
    fs::remove_file(sandbox.path("pilot/bot.toml")).unwrap();
    sandbox.run("train --resume --out pilot").ok();
    assert_holds(&sandbox.read("pilot/bot.toml"), &["weights.bin"]);
}
