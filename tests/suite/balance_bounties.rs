//! `muster balance bounties`

use std::collections::BTreeMap;

use crate::support::{Sandbox, assert_holds};

type Row = BTreeMap<String, String>;

const RUN: &str = "balance bounties --set generator.width=40 --set generator.height=40";

fn figure(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn halving_greed_raises_the_least_reward_beyond_its_interval() {
    let sandbox = Sandbox::new();
    let least = |greed: u32| {
        let case = "--jobs Defend --personalities Cautious --levels 1 --rewards 20,60,100,150,200,300,400,600,900";
        let planted = format!("--set personalities.Cautious.greed={greed} --games 20 --chance 50");
        sandbox.run(&format!("{RUN} {case} {planted} --out greed-{greed}")).ok();
        sandbox.csv(&format!("greed-{greed}/least_rewards.csv")).remove(0)
    };
    let (usual, halved) = (least(90), least(45));
    assert!(figure(&halved, "taken_above") >= figure(&usual, "taken_at_most"), "{usual:?} {halved:?}");
    assert!(figure(&halved, "done_reward") > figure(&usual, "done_reward"));

    let curve = sandbox.csv("greed-90/bounties.csv");
    let (poor, rich) = (&curve[0], &curve[8]);
    assert_eq!((figure(poor, "taken"), &*poor["delay"], &*poor["obstacle"]), (0.0, "", "reward"));
    assert!(figure(rich, "done") >= 0.9 && figure(rich, "delay") < 10.0, "{rich:?}");
    // The watch alone takes 60 ticks.
    assert!(figure(rich, "duration") >= 60.0);
}

#[test]
fn a_reward_beneath_the_level_is_never_taken() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("{RUN} --jobs explore --personalities Bold --levels 10 --rewards 200,199 --games 6 --out run"))
        .ok();
    let curve = sandbox.csv("run/bounties.csv");
    assert_eq!((&*curve[0]["reward"], figure(&curve[0], "taken")), ("199", 0.0));
    assert!(figure(&curve[1], "done") > 0.5);
}

#[test]
fn poor_odds_are_named_where_no_reward_is_enough() {
    let sandbox = Sandbox::new();
    let case = "--jobs Barrow --personalities Steady,Bold --levels 1,20 --rewards 100,100000 --games 4 --chance 50";
    let printed = sandbox.run(&format!("{RUN} {case} --out run")).ok().out.replace('\n', " ");
    assert_holds(&printed, &["no reward up to 100000", "weak: the odds are too poor"]);
    for row in sandbox.csv("run/least_rewards.csv") {
        let expected = if row["level"] == "1" { ["", "weak", ""] } else { ["100000", "", "100000"] };
        assert_eq!(["taken_reward", "taken_obstacle", "done_reward"].map(|column| &*row[column]), expected, "{row:?}");
    }
}

#[test]
fn the_bytes_follow_the_seed_and_not_the_threads_or_the_other_jobs() {
    let sandbox = Sandbox::new();
    let odd = r#"{ name = "=<b>Odd", greed = 100, glory = 100, safety = 50, curiosity = 100, least_odds = 90 }"#;
    sandbox.write("odd.toml", format!("extends = \"realm\"\npersonalities = [{odd}]\n"));
    let run = |out: &str, options: &str| {
        let case = "--rules odd.toml --personalities =<b>Odd --levels 5 --rewards 150,900 --games 3";
        (sandbox.run(&format!("{RUN} {case} --out {out} {options}")).ok().out, sandbox.files(out))
    };
    let one = run("one", "--threads 1");
    assert!(run("three", "--threads 3") == one);
    assert!(run("other", "--seed 2").1["bounties.csv"] != one.1["bounties.csv"]);
    run("part", "--jobs Rescue");
    let all = sandbox.csv("one/bounties.csv");
    assert!(all.ends_with(&sandbox.csv("part/bounties.csv")));
    for kind in ["Explore", "Kill", "Defend", "Rescue"] {
        assert!(all.iter().any(|row| row["kind"] == kind && figure(row, "done") > 0.0), "{kind}");
    }
    assert_eq!(all[0]["personality"], "'=<b>Odd");
    let page = sandbox.read("one/bounties.html");
    assert!(page.contains("&lt;b&gt;Odd, 900 gold") && !page.contains("<b>Odd") && !page.contains("NaN"));
}

#[test]
fn a_job_without_a_target_is_said_to_have_none() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.toml", "posts = []\nsurface = '''\n1.......\n........\n.......2\n'''\n");
    let printed =
        sandbox.run("balance bounties --map bare.toml --jobs Caravan --rewards 100 --games 2 --out run").ok().out;
    assert_holds(&printed, &["No map had a target for Rescue Caravan"]);
    assert!(sandbox.csv("run/bounties.csv").is_empty());
}

#[test]
fn what_makes_no_sense_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("--jobs Warning", "choose Explore, Kill, Defend, Rescue, Bandit"),
        ("--personalities Gredy", "Greedy"),
        ("--levels 21", "past the highest, 20"),
        ("--rewards 0", "--rewards"),
        ("--wait 7", "--days must be at least"),
        ("--games 100000", "the limit is 10000000"),
        ("--set living=false", "no adventurers"),
        ("--mode battle", "only the realm"),
        ("--pilot search", "drop --pilot"),
    ] {
        sandbox.run(&format!("balance bounties {options} --out run")).fails(2, &[cause]);
    }
    assert!(!sandbox.path("run").exists());
}

#[test]
fn a_sweep_varies_the_keys_of_the_living_map() {
    let sandbox = Sandbox::new();
    let small = "--set realm.max_days=6 --set generator.width=24 --set generator.height=24 --set raids.peace_ticks=1";
    sandbox.run(&format!("balance sweep --mode realm {small} raids.sack_gold=0,5000 --games 2 --out run")).ok();
    let mut points = sandbox.csv("run/sweep.csv");
    points.iter_mut().for_each(|point| _ = point.remove("raids.sack_gold").unwrap());
    assert_ne!(points[0], points[1]);
}

#[test]
fn the_table_explains_its_columns_and_an_open_interval() {
    let run = format!("{RUN} --jobs Explore --personalities Bold --levels 1 --rewards 500 --games 2");
    let out = Sandbox::new().run(&run).ok().out.replace('\n', " ");
    assert_holds(&out, &["over 0", "Delay and Ticks are", "no reward was surely enough"]);
}
