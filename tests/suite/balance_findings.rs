//! How far the lab trusts a finding: the stronger pilot, the check of the first, and `--check`.

use crate::support::mirror::{MIRROR, number};
use crate::support::{Output, Sandbox, assert_holds};

/// The mirror's kinds are alike, but its first seat and its big stack are strong.
const USUAL: &str = "seat,big-stack,hero-damage";

fn unwrapped(output: &Output) -> String {
    output.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Under `random`, few games end within the limit.
const MISJUDGED: &str = "--rules mirror.toml --pilot random --confirm greedy --set battle.max_rounds=40";

#[test]
fn a_finding_is_confirmed_or_depends_on_the_pilot_and_only_the_first_fails_the_check() {
    let sandbox = Sandbox::with_mirror();
    let report = format!("balance report {MISJUDGED} --games 1200 --check --out run --force --allow {USUAL}");
    let out = unwrapped(&sandbox.run(&report).ok());
    assert_holds(&out, &["This depends on the pilot: greedy finds"]);
    let findings = sandbox.csv("run/findings.csv");
    let endings = findings.iter().find(|row| row["topic"] == "annihilation").unwrap();
    assert_eq!(endings["confirmation"], "depends on the pilot");
    assert!(number(endings, "figure_high") < 0.85 && number(endings, "second_figure_low") > 0.85);

    let planted = sandbox.run(&format!("{report} --set units.Bee.price=20")).fails(1, &["the check failed", "Bee"]);
    assert_holds(&unwrapped(&planted), &["1. Bee is cheap at 20", "This is confirmed: greedy finds"]);
    assert_eq!(sandbox.csv("run/units.csv")[1]["confirmation"], "confirmed");
}

#[test]
fn without_a_stronger_pilot_findings_are_unconfirmed_and_still_fail_the_check() {
    let sandbox = Sandbox::with_mirror();
    let check = format!("balance report {MIRROR} --check --out run --force --allow {USUAL}");
    assert_holds(&unwrapped(&sandbox.run(&check).ok()), &["All of this is unconfirmed"]);
    sandbox.run(&format!("{check} --set units.Ant.price=34")).fails(1, &["the check failed", "Ant"]);
    assert!(sandbox.csv("run/findings.csv").iter().all(|row| row["confirmation"] == "unconfirmed"));
}

#[test]
fn what_is_unsure_is_no_finding_and_says_what_would_settle_it() {
    let sandbox = Sandbox::with_mirror();
    let output = sandbox.run(&format!("balance report {MIRROR} --games 12 --check --allow {USUAL} --out run")).ok();
    assert_holds(&unwrapped(&output), &["Ant is unsure", "too few games", "about --games 1800"]);
    assert_holds(&output.err, &["The check passes, but it could not judge"]);
    assert!(sandbox.csv("run/findings.csv").iter().all(|row| row["topic"] != "price"));
}

#[test]
fn allow_excuses_one_subject_and_no_other() {
    let sandbox = Sandbox::with_mirror();
    let two_wrong = "--set units.Ant.price=34 --set units.Bee.price=48";
    let check = format!("balance report {MIRROR} {two_wrong} --check --allow {USUAL}");
    sandbox.run(&format!("{check},ants")).fails(1, &["failed on 1 finding: Bee"]);
    sandbox.run(&format!("{check},ant --allow BEE")).ok();
    sandbox.run(&format!("{check},Price")).ok();
    // A price that is far off shifts the scale for all the others, which are not at fault.
    let far_off = format!("balance report {MIRROR} --set units.Ant.price=22 --check --allow {USUAL},race,Ant");
    assert_holds(&unwrapped(&sandbox.run(&far_off).ok()), &["Ant is cheap", "worse prices shift the scale"]);
}

#[test]
fn the_default_pilot_is_an_expert_whose_findings_a_longer_search_confirms() {
    let sandbox = Sandbox::with_mirror();
    let report = "balance report --rules mirror.toml --games 2 --force --out run";
    sandbox.run(report).ok();
    assert_holds(
        &sandbox.read("run/report-experiment.toml"),
        &["pilot = \"expert-fast\"", "confirming_pilot = \"expert\""],
    );
    sandbox.run(&format!("{report} --pilot expert:tactics.nodes=200")).ok();
    assert_holds(&sandbox.read("run/report-experiment.toml"), &["tactics.nodes=200:tactics.nodes=1800"]);
    sandbox.run(&format!("{report} --confirm None")).ok();
    assert!(!sandbox.read("run/report-experiment.toml").contains("confirming_pilot"));
}

#[test]
fn a_pilot_that_is_out_of_its_depth_is_named_before_any_finding() {
    let sandbox = Sandbox::new();
    let out = unwrapped(&sandbox.run("balance report --rules tactical --pilot greedy --games 400").ok());
    let notice = out.find("The pilot greedy is out of its depth").unwrap();
    assert!(notice < out.find("finding").unwrap());
    assert_holds(&out, &["against search-fast", "Iceball has a negative worth", "muster train --rules tactical"]);
    let able = sandbox.run("balance report --rules tactical --games 24 --confirm none").ok();
    assert!(!unwrapped(&able).contains("out of its depth"));
}

#[test]
fn a_comparison_fails_only_on_what_the_patch_made_worse() {
    let sandbox = Sandbox::with_mirror();
    sandbox.write("old.toml", "extends = 'mirror.toml'\n[[units]]\nname = 'Ant'\nprice = 34\n");
    let compare = "balance compare old.toml old.toml --pilot greedy --check --out run --force";
    for no_worse in ["units.Dog.stamina=3", "units.Ant.price=36", "units.Ant.price=40"] {
        assert_holds(
            &sandbox.run(&format!("{compare} --set {no_worse}")).ok().out,
            &["not shown to make anything worse"],
        );
    }
    for (patch, subject) in [("units.Ant.price=28", "Ant"), ("units.Fox.attack=8", "Fox")] {
        sandbox.run(&format!("{compare} --set {patch}")).fails(1, &["the check failed", subject]);
        assert!(sandbox.csv("run/worse.csv").iter().any(|row| row["subject"] == subject));
    }
    sandbox.run(&format!("{compare} --set units.Fox.attack=8 --allow Fox,Ant,race")).ok();
}

#[test]
fn mending_the_worst_price_does_not_make_another_worse() {
    let sandbox = Sandbox::with_mirror();
    let prices = "[[units]]\nname = 'Ant'\nprice = 16\n[[units]]\nname = 'Bee'\nprice = 32\n";
    sandbox.write("old.toml", format!("extends = 'mirror.toml'\n{prices}"));
    let compare = "balance compare old.toml old.toml --pilot greedy --out run --force";
    sandbox.run(&format!("{compare} --set units.Ant.price=40 --check --allow {USUAL},race")).ok();
    let bee = sandbox.csv("run/compare.csv").into_iter().find(|row| row["name"] == "Bee").unwrap();
    assert!(number(&bee, "new") > number(&bee, "old") + 0.1, "{bee:?}");
}

#[test]
fn a_second_pilot_that_agrees_does_not_blur_a_tune() {
    let sandbox = Sandbox::with_mirror();
    let wrong = "--set units.Ant.price=32 --set units.Elk.price=50 --free-tiers";
    for seed in 1..=4 {
        let changes = |confirm: &str| {
            let options = format!("{wrong} --confirm {confirm} --games 8000 --seed {seed}");
            sandbox.run(&format!("balance tune {MIRROR} {options} --out run --force")).ok();
            sandbox.read("run/changes.csv")
        };
        assert_eq!(changes("greedy"), changes("none"), "seed {seed}");
    }
}

#[test]
fn a_tune_leaves_a_price_that_only_the_weaker_pilot_finds_wrong() {
    let sandbox = Sandbox::with_mirror();
    // `random` does not know how to close in, so an Ant that cannot shoot is worth far less to it.
    let melee_ant = "--set units.Ant.range=1 --set units.Ant.stamina=10 --set units.Ant.price=26 --free-tiers";
    let edits = |pilots: &str| {
        let tune = format!("balance tune --rules mirror.toml {melee_ant} {pilots} --games 8000 --out run --force");
        let out = unwrapped(&sandbox.run(&tune).ok());
        (out, sandbox.csv("run/changes.csv"))
    };
    let (out, unconfirmed) = edits("--pilot random");
    assert!(out.contains("unconfirmed") && number(&unconfirmed[0], "new") < 8.0 && unconfirmed.len() > 1);
    // The Ant moves only as far as the stronger pilot agrees, and its race's other kinds stay.
    let (out, confirmed) = edits("--pilot random --confirm greedy");
    assert!(out.contains("depends on the pilot") && number(&confirmed[0], "new") > 16.0 && confirmed.len() == 1);
}
