//! The whole games of the realm's balance report.

use std::collections::BTreeMap;

use crate::support::short_realm::SHORT;
use crate::support::{Output, Sandbox, assert_holds};

type Row = BTreeMap<String, String>;

/// With next to no battles for the prices.
fn report(sandbox: &Sandbox, options: &str) -> Output {
    sandbox.run(&format!("balance report --games 24 --out run --force {options}"))
}

#[track_caller]
fn row_of(sandbox: &Sandbox, file: &str, cells: &[(&str, &str)]) -> Row {
    let mut rows = sandbox.csv(&format!("run/{file}")).into_iter();
    rows.find(|row| cells.iter().all(|&(column, cell)| row[column] == cell)).unwrap()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn in_the_released_realm_the_source_is_dead_and_its_extreme_has_no_drawback() {
    let sandbox = Sandbox::with_short_realm();
    let output = report(&sandbox, &format!("{SHORT} --topics source --whole-games 200 --check"));
    let out = output.fails(1, &["2 findings: source (barred) and source (extreme)"]).out.replace('\n', " ");
    assert_holds(&out, &["1. Keeping the Source at 10%", "dead", "2. Keeping the Source at 80% has no drawback"]);
    let verdicts: Vec<String> = sandbox.csv("run/findings.csv").iter().map(|row| row["verdict"].clone()).collect();
    assert_eq!(verdicts, ["dead", "no drawback"]);
    assert_holds(&sandbox.read("run/report.html"), &["has no drawback", "The best tax rate"]);
}

#[test]
fn in_the_released_realm_upkeep_changes_no_game_and_much_goes_unused() {
    let sandbox = Sandbox::with_short_realm();
    let out = report(&sandbox, &format!("{SHORT} --set realm.max_days=22 --topics seat --whole-games 8")).ok().out;
    assert_holds(&out, &["ruins the people at the end of week 3", "The median game", "Never visited"]);
    let shares: Vec<f64> = sandbox.csv("run/upkeep.csv").iter().map(|week| number(week, "share")).collect();
    assert!(shares[0] == 0.0 && shares[1] > 0.0, "{shares:?}");
    assert_eq!(number(&row_of(&sandbox, "habits.csv", &[("habit", "hunt")]), "lords"), 0.0);
    assert!(number(&row_of(&sandbox, "habits.csv", &[("habit", "train")]), "lords") > 0.5);
    assert_eq!(number(&row_of(&sandbox, "projects.csv", &[("project", "Necromancy")]), "lords"), 0.0);
    let kinds = sandbox.csv("run/object_use.csv");
    assert!(kinds.iter().all(|kind| number(kind, "used") <= number(kind, "placed")));
    assert!(kinds.iter().any(|kind| kind["used"] == "0") && kinds.iter().any(|kind| kind["used"] != "0"));

    report(&sandbox, &format!("{SHORT} --topics upkeep --whole-games 70 --check --allow upkeep")).ok();
    let ignored = row_of(&sandbox, "choices.csv", &[("subject", "barred")]);
    assert_eq!(ignored["verdict"], "dead");
    assert_eq!([number(&ignored, "score"), number(&ignored, "swung")], [0.5, 0.0]);
    assert!(!sandbox.path("run/habits.csv").exists(), "an earlier report's file was left");
}

#[test]
fn in_the_released_realm_a_bank_is_a_trap() {
    let sandbox = Sandbox::with_short_realm();
    let output = report(&sandbox, &format!("{SHORT} --topics banks --whole-games 400 --check --allow Crypt"));
    assert_holds(&output.fails(1, &["banks (Griffin Conservatory)"]).out, &["is a trap: it pays 649"]);
    assert_eq!(row_of(&sandbox, "banks.csv", &[("bank", "Dragon Utopia")])["verdict"], "ok");
}

#[test]
fn a_race_that_is_too_strong_is_found_in_few_games_and_may_be_allowed_by_its_name() {
    let sandbox = Sandbox::with_short_realm();
    let options = format!("{SHORT} --set units.Imp.growth=2000 --topics race --whole-games 120 --check");
    assert_holds(&report(&sandbox, &options).fails(1, &["race (Heaven)"]).out, &["Heaven is weak"]);
    assert!(number(&sandbox.csv("run/scores.csv")[0], "games") < 120.0);
    report(&sandbox, &format!("{options} --allow Inferno")).ok();
}

#[test]
fn a_finding_under_both_rulers_is_laid_to_the_rules() {
    let sandbox = Sandbox::with_short_realm();
    let out = report(&sandbox, "--rules short.toml --ruler raider --topics upkeep --whole-games 100").ok().out;
    assert_holds(&out.replace('\n', " "), &["The cause is the rules: greedy finds it too"]);
    let barred = row_of(&sandbox, "choices.csv", &[("subject", "barred")]);
    assert_eq!([&barred["verdict"], &barred["simple_verdict"], &barred["cause"]], ["dead", "dead", "rules"]);
}

#[test]
fn a_hero_that_beats_only_the_simple_ruler_is_laid_to_the_ruler() {
    let sandbox = Sandbox::with_short_realm();
    // Only Agility gets a hero anywhere. This ruler knows that, and `greedy` does not.
    let rules = "--rules short.toml --set attributes.movement_per_agility=300 --set travel.movement=100";
    let ruler = "--ruler greedy:realm.attributes=[\"agility\"]";
    let out = report(&sandbox, &format!("{rules} {ruler} --topics attributes --whole-games 100")).ok().out;
    assert_holds(&out, &["Out of bounds under greedy alone"]);
    let hero = row_of(&sandbox, "choices.csv", &[("simple_verdict", "dominant"), ("verdict", "ok")]);
    assert!(hero["subject"].contains("Agility") && hero["cause"] == "ruler", "{hero:?}");
    assert!(sandbox.csv("run/findings.csv").iter().all(|finding| finding["subject"] != hero["subject"]));
}

#[test]
fn a_choice_that_the_ruler_loses_by_is_misplayed_and_fails_the_check() {
    let sandbox = Sandbox::with_short_realm();
    let options = "--rules short.toml --ruler greedy:realm.training=extreme --topics training --whole-games 60 --check";
    let output = report(&sandbox, options).fails(1, &["training (barred)"]);
    assert_holds(&output.out.replace('\n', " "), &["The ruler may be at fault"]);
    let barred = row_of(&sandbox, "choices.csv", &[("subject", "barred")]);
    assert_eq!([&barred["verdict"], &barred["cause"]], ["dead", "misplayed"]);
}

#[test]
fn every_trial_is_played_alike_on_any_number_of_threads() {
    let sandbox = Sandbox::with_short_realm();
    let topics = "tax,upkeep,magic,source,attributes,training,skills,studies,buildings,objects,bounties,tactics,race,\
                  class,seat,style";
    let files = |threads: u32| {
        let options = format!("--rules short.toml --set realm.max_days=2 --whole-games 2 --topics {topics}");
        let output = report(&sandbox, &format!("{options} --threads {threads}")).ok();
        assert!(!output.err.contains("forfeit"), "{}", output.err);
        sandbox.files("run")
    };
    assert!(files(1) == files(3));
    assert_eq!(
        ["choices", "screening", "scores"].map(|file| sandbox.csv(&format!("run/{file}.csv")).len()),
        // The best hero under `greedy` is not among the three best under the ruler, so it gets a trial too.
        [27, 21, 6]
    );
    let best = &sandbox.csv("run/screening.csv")[0]["attributes"];
    assert_eq!(row_of(&sandbox, "choices.csv", &[("subject", best)])["verdict"], "unsure");
}

#[test]
fn a_choice_that_the_rules_do_not_offer_has_no_trial() {
    let sandbox = Sandbox::with_short_realm();
    report(&sandbox, &format!("{SHORT} --map ford --set living=false --topics bounties,source --whole-games 2")).ok();
    assert!(sandbox.csv("run/choices.csv").iter().all(|row| row["topic"] == "source"));
}

#[test]
fn a_brief_or_a_small_report_plays_no_whole_games() {
    let sandbox = Sandbox::new();
    assert_holds(&report(&sandbox, "--mode realm").ok().err, &["--whole-games N plays them"]);
    assert!(!report(&sandbox, "--mode realm --brief").ok().err.contains("--whole-games"));
    assert!(sandbox.path("run/units.csv").exists() && !sandbox.path("run/findings.csv").exists());
}

#[test]
fn a_report_refuses_what_it_cannot_do() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("--mode realm --topics taxes", "tax"),
        ("--mode realm --check --allow Atlantis", "--allow"),
        ("--mode realm --brief --check", "--brief plays no whole games"),
        ("--mode realm --ruler random", "cannot be barred"),
        ("--mode realm --ruler nobody", "nobody"),
        ("--mode realm --whole-games 1", "--whole-games"),
        ("--mode realm --thorough", "for the battle"),
        ("--ruler greedy", "for the realm"),
        ("--rules classic --map ford", "for the battle"),
    ] {
        report(&sandbox, options).fails(2, &[cause]);
    }
}
