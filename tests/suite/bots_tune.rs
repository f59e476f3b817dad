//! `muster bots tune`.

use crate::support::{Sandbox, assert_holds};

/// The value that the tuned bot's file gives a key of this name.
fn tuned(sandbox: &Sandbox, file: &str, key: &str) -> f64 {
    let text = sandbox.read(file);
    let (_, after) = text.split_once(&format!("{key} = ")).unwrap();
    after.split([' ', ',', '\n']).next().unwrap().parse().unwrap()
}

#[test]
fn it_finds_what_helps_and_shows_that_on_fresh_seeds() {
    let sandbox = Sandbox::new();
    let tune = "bots tune greedy:gold=2000 --vary gold=1000..4000 --vary army.max_stacks=2..7 --games 1000";
    let done = sandbox.run(&format!("{tune} --out bots/rich.toml --threads 1")).ok();
    assert_holds(&done.out, &["gold", "2000", "Tuning helped", "250 fresh games"]);
    assert!(tuned(&sandbox, "bots/rich.toml", "gold") > 3800.0);
    assert!(sandbox.score("bots/rich.toml,greedy:gold=2000", "--games 100") > 0.8);
    assert_eq!(sandbox.run(&format!("{tune} --out again/rich.toml --threads 3")).ok().out, done.out);
    assert_eq!(sandbox.read("again/rich.toml"), sandbox.read("bots/rich.toml"));
}

#[test]
fn it_tunes_against_another_bot() {
    let sandbox = Sandbox::new();
    let done = sandbox
        .run("bots tune greedy:gold=1000 --vary gold=500..6000 --against greedy --games 1000 --out rich.toml")
        .ok();
    assert_holds(&done.out.replace('\n', " "), &["Tuning helped", "against greedy, where the bot as it was scores"]);
    assert!(tuned(&sandbox, "rich.toml", "gold") > 4000.0);
}

#[test]
fn a_setting_that_makes_no_difference_is_not_said_to_help() {
    let sandbox = Sandbox::new();
    // Only a hero's level counts, and these heroes gain nothing by it.
    let no_gain = "--set progress.crit_per_point=0 --set progress.mana_per_point=0";
    let done = sandbox.run(&format!("bots tune greedy --vary level=1..9 --games 100 {no_gain} --out tuned.toml")).ok();
    assert_holds(&done.out, &["no clear difference", "default"]);
}

#[test]
fn it_tunes_a_lord_of_the_realm_and_a_file_in_another_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("bots/lord.toml", "extends = 'greedy'\n[realm]\nheroes = 1");
    let realm = "--mode realm --map ford --set realm.max_days=7";
    sandbox
        .run(&format!(
            "bots tune bots/lord.toml --vary realm.upkeep_percent=20..90 --games 4 {realm} --out new/lord.toml"
        ))
        .ok();
    assert!((20.0..=90.0).contains(&tuned(&sandbox, "new/lord.toml", "upkeep_percent")));
    sandbox.run(&format!("match new/lord.toml bots/lord.toml {realm}")).ok();
}

#[cfg(unix)]
#[test]
fn it_tunes_the_options_of_an_external_bot() {
    let sandbox = Sandbox::new();
    // It gives up unless its nerve is at least 5.
    let script = r#"heard() { case $line in *'"nerve":'[0-4]'}'*) order=Resign ;; *'"nerve":'*) order=Pass ;; esac; }
        battle() { say $order; }"#;
    sandbox.shell_bot("bot", script);
    sandbox.write("bot.toml", sandbox.read("bot.toml") + "\n[options]\nnerve = 3\n");
    let tune =
        "bots tune bot.toml --vary options.nerve=0..9 --set battle.max_rounds=1 --games 160 --out new/brave.toml";
    assert_holds(&sandbox.run(tune).ok().out, &["Tuning helped"]);
    assert!(tuned(&sandbox, "new/brave.toml", "nerve") >= 5.0);
    sandbox.run("match new/brave.toml random --set battle.max_rounds=1").ok();
    sandbox.run("bots tune bot.toml --vary options.nerv=0..9 --out x.toml").fails(2, &["no number options.nerv"]);
}

#[cfg(unix)]
#[test]
fn it_tunes_fractions_and_keeps_those_that_it_is_given() {
    let sandbox = Sandbox::new();
    // It gives up unless its nerve is at least 0.5.
    let script = r#"heard() { case $line in *'"nerve":0.'[0-4]*) order=Resign ;; *'"nerve":'*) order=Pass ;; esac; }
        battle() { say $order; }"#;
    sandbox.shell_bot("bot", script);
    sandbox.write("bot.toml", sandbox.read("bot.toml") + "\n[options]\nnerve = 0.35\n");
    let tune = "bots tune bot.toml:options.rate=0.25 --vary options.nerve=0..1 --set battle.max_rounds=1 --games 160";
    assert_holds(&sandbox.run(&format!("{tune} --out brave.toml")).ok().out, &["0.0 to 1.0", "0.35", "Tuning helped"]);
    assert!((0.5..1.0).contains(&tuned(&sandbox, "brave.toml", "nerve")));
    assert_eq!(tuned(&sandbox, "brave.toml", "rate"), 0.25);
}

#[cfg(unix)]
#[test]
fn values_that_forfeit_are_avoided_and_a_broken_bot_is_refused() {
    let sandbox = Sandbox::new();
    let script = r#"heard() { case $line in *'"depth":'[0-4]',"rate":0.5}'*) order=Pass ;; *'"depth":'*) order=Oops ;; esac; }
        battle() { say $order; }"#;
    sandbox.shell_bot("bot", script);
    sandbox.write("bot.toml", sandbox.read("bot.toml") + "\n[options]\nDepth = 4\nrate = 0.5\n");
    let options = "--vary options.depth=0..9 --set battle.max_rounds=1 --games 80 --force --out tuned.toml";
    assert_holds(&sandbox.run(&format!("bots tune bot.toml {options}")).ok().err, &["ended in a forfeit", "Oops"]);
    assert!(tuned(&sandbox, "tuned.toml", "depth") <= 4.0);
    sandbox.run(&format!("bots tune bot.toml:options.depth=7 {options}")).fails(1, &["trial games", "Oops"]);
}

#[test]
fn what_cannot_be_tuned_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = 'search-fast'");
    sandbox.write("taken.toml", "name = 'taken'");
    let cases = [
        ("search --vary tactics.nodes", "KEY=LOW..HIGH"),
        ("search --vary tactics.nodes=5..5", "only one value"),
        ("search --vary tactics.nodes=0..50", "nodes"),
        ("search --vary tactics.nodes=1.5..50", "whole number"),
        ("search --vary tactics.nodes=1..inf", "not a number"),
        ("search --vary tactics.nods=1..50", "nodes"),
        ("search --vary tactics.nodes=1..50 Tactics.Nodes=2..9", "tactics.nodes twice"),
        ("search --vary army.keep=1..5 --same-armies", "same drawn army"),
        ("search --vary realm.heroes=1..3", "another game"),
        ("greedy --vary tactics.nodes=1..50", "no effect"),
        ("greedy --vary gold=1..50", "buys nothing"),
        ("greedy --vary realm.heroes=1..3 --mode realm --same-armies", "drop --same-armies"),
    ];
    for (arguments, cause) in cases {
        sandbox.run(&format!("bots tune {arguments} --out new/tuned.toml")).fails(2, &[cause]);
        assert!(!sandbox.path("new").exists());
    }
    sandbox
        .run("bots tune mine.toml --vary level=1..3 --rules reference.toml --out reference.toml --force")
        .fails(2, &["reads"]);
    sandbox.run("bots tune mine.toml --vary level=1..3 --out taken.toml").fails(2, &["--force"]);
    sandbox.run("bots tune mine.toml --vary level=1..3 --out mine.toml --force").fails(2, &["cannot replace it"]);
    sandbox.write("heir.toml", "extends = 'mine.toml'");
    sandbox.run("bots tune easy --vary level=1..3 --against heir.toml --out mine.toml --force").fails(2, &["reads"]);
}

#[test]
fn a_trained_bot_keeps_its_weights_and_each_tuning_gets_another_name() {
    let sandbox = Sandbox::new();
    sandbox.run("train --games 0 --army-games 0 --out pilot").ok();
    let options = "--vary tactics.nodes=1..3 --games 2 --match-games 0 --force";
    sandbox.run(&format!("bots tune pilot/bot.toml {options} --out pilot/weights.bin")).fails(2, &["no .toml file"]);
    let with_a_path = format!("bots tune hard:tactics.weights_file=pilot/weights.bin {options}");
    sandbox.run(&format!("{with_a_path} --out new/tuned.toml")).fails(2, &["would lead elsewhere from new"]);
    sandbox.run(&format!("{with_a_path} --out tuned.toml")).ok();
    sandbox.run(&format!("bots tune tuned.toml {options} --out new/tuned.toml")).ok();
    assert_holds(&sandbox.run("match tuned.toml new/tuned.toml").ok().out, &["tuned-tuned"]);
}
