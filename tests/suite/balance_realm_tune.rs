//! `muster balance tune` on the realm's figures.

use crate::support::short_realm::SHORT;
use crate::support::{Sandbox, assert_holds};

#[test]
fn a_planted_fault_is_mended_by_the_figure_that_bears_on_it() {
    let sandbox = Sandbox::with_short_realm();
    sandbox.write("fault.toml", "extends = 'short.toml'\nunits = [{ name = 'Imp', growth = 800 }]");
    let ranges = "--vary people.mood_recovery=9,12 --vary units.Imp.growth=25,100,800";
    sandbox
        .run(&format!("balance tune --rules fault.toml --ruler greedy --goals race {ranges} --games 80 --out run"))
        .ok();

    let tuned: toml::Table = sandbox.read("run/tuned.toml").parse().unwrap();
    let expected = "extends = '../fault.toml'\nname = 'fault'\nunits = [{ name = 'Imp', growth = 100 }]";
    let expected = expected.replace('/', std::path::MAIN_SEPARATOR_STR);
    assert_eq!(tuned, expected.parse().unwrap());
    assert_eq!(sandbox.read("run/changes.csv"), "figure,old,new\nunits.Imp.growth,800,100\n");
    let goal = &sandbox.csv("run/goals.csv")[0];
    assert!(goal["verdict_before"] == "weak" && ["ok", "unsure"].contains(&&*goal["verdict_after"]), "{goal:?}");
    let report = "balance report --rules run/tuned.toml --games 24 --ruler greedy --topics race --whole-games 60";
    sandbox.run(&format!("{report} --seed 2 --check --out report")).ok();
}

#[test]
fn a_goal_that_its_usual_figures_cannot_meet_is_named_and_moves_nothing() {
    let sandbox = Sandbox::with_short_realm();
    let options = "--map ford --set realm.max_days=2 --goals source --whole-games 60 --out run";
    let out = sandbox.run(&format!("balance tune {SHORT} {options}")).ok().out.replace('\n', " ");
    assert_holds(&out, &["Nothing was changed", "No value in the range meets the goal for source (barred)"]);
    assert_holds(&out, &["magic.source_store", "Out of bounds after the tune: source (barred)"]);
    assert_holds(&sandbox.read("run/tuned.toml"), &["extends", "map = \"ford\"", "max_days = 2"]);
    sandbox.run("balance tune --rules run/tuned.toml --out run --force").fails(2, &["choose another --out"]);
}

#[test]
fn a_tune_refuses_what_it_cannot_do() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("--lock Archer", "--lock is for the battle"),
        ("--tolerance 3", "--tolerance is for the battle"),
        ("--pilot greedy", "--pilot is for the battle"),
        ("--goals luck", "luck"),
        ("--games 50000", "at most"),
        ("--vary people.town", "PATH=FROM..TO"),
        ("--vary people.towns=1..5", "towns"),
        ("--vary people.mood_recovery=50..500", "mood_recovery"),
        ("--vary battle.gold=1000,2000", "no effect"),
        ("--vary people.town=1,2 --vary People.Town=3,4", "the same number"),
    ] {
        sandbox.run(&format!("balance tune --mode realm {options}")).fails(2, &[cause]);
    }
    sandbox.run("balance tune --vary units.Archer.price=30..70").fails(2, &["for the realm"]);
    assert!(!sandbox.path("results").exists());
}
