//! What `balance report`, `duel`, `counter`, `sweep` and `compare` measure.

use crate::support::mirror::{MIRROR, mirror_text, number};
use crate::support::{Sandbox, assert_holds, repo};

#[test]
fn a_planted_price_is_the_worst_finding_and_its_fair_price_is_that_of_its_twins() {
    let sandbox = Sandbox::with_mirror();
    for (price, verdict) in [(32, "cheap"), (50, "dear")] {
        let run = format!("balance report {MIRROR} --set units.Bee.price={price} --games 3000 --out {verdict}");
        assert_holds(&sandbox.run(&run).ok().out, &[&format!("Bee is {verdict} at {price}")]);
        let units = sandbox.csv(&format!("{verdict}/units.csv"));
        let findings = sandbox.csv(&format!("{verdict}/findings.csv"));
        assert_eq!(findings.iter().find(|row| row["topic"] == "price").unwrap()["subject"], "Bee");
        assert_eq!(units[1]["verdict"], verdict);
        let ratios: f64 = units.iter().map(|row| number(row, "fair_price") / number(row, "price")).sum();
        assert!((ratios / 6.0 - 1.0).abs() < 1e-4);
        assert!(
            units.iter().all(|row| (number(row, "fair_price") / number(&units[1], "fair_price") - 1.0).abs() < 0.04)
        );
        for finding in findings {
            sandbox.run(&format!("replay {verdict}/{} --verify", finding["replay"])).ok();
        }
    }
}

#[test]
fn intervals_cover_the_known_fair_price() {
    let sandbox = Sandbox::with_mirror();
    let covered = (0..40).map(|seed| {
        sandbox.run(&format!("balance report {MIRROR} --games 400 --seed {seed} --out run --force")).ok();
        let units = sandbox.csv("run/units.csv");
        units.iter().filter(|row| (number(row, "fair_low")..=number(row, "fair_high")).contains(&40.0)).count()
    });
    let covered: usize = covered.sum();
    assert!((218..240).contains(&covered), "{covered} of 240");
}

#[test]
fn with_few_games_intervals_still_cover_and_findings_are_rarely_false() {
    let sandbox = Sandbox::new();
    sandbox.write("same.toml", std::fs::read(repo("benches/identical-kinds.toml")).unwrap());
    let mut covered = 0;
    let mut false_reports = 0;
    for seed in 0..40 {
        sandbox
            .run(&format!("balance report --rules same.toml --pilot greedy --games 200 --seed {seed} --out {seed}"))
            .ok();
        let units = sandbox.csv(&format!("{seed}/units.csv"));
        covered +=
            units.iter().filter(|row| (number(row, "fair_low")..=number(row, "fair_high")).contains(&30.0)).count();
        false_reports +=
            usize::from(sandbox.csv(&format!("{seed}/findings.csv")).iter().any(|row| row["topic"] == "price"));
    }
    assert!(covered >= 446 && false_reports <= 2, "{covered} of 480, and {false_reports} of 40");
}

#[test]
fn a_roster_with_more_kinds_than_its_games_can_price_is_unsure_throughout() {
    let sandbox = Sandbox::with_mirror();
    let kind = |number: u32| {
        let health = 20 + number % 50;
        format!(
            "[[units]]\nname='K{number}'\nrace='Red'\nprice=40\nhealth={health}\nattack=12\narmor=0\nrange=9\nstamina=2\n"
        )
    };
    sandbox.write("mirror.toml", mirror_text() + &(0..1000).map(kind).collect::<String>());
    let out = sandbox.run(&format!("balance report {MIRROR} --games 600 --out run")).ok().out;
    assert_holds(&out, &["too few games", "--games 301800"]);
    assert!(sandbox.csv("run/units.csv").iter().all(|row| row["verdict"] == "unsure"));
    assert!(sandbox.csv("run/findings.csv").iter().all(|row| !["price", "seat"].contains(&&*row["topic"])));
    assert!(sandbox.files("run").len() < 40);
}

#[test]
fn a_report_says_what_each_kind_does_and_what_the_best_army_is() {
    let sandbox = Sandbox::with_mirror();
    let changes =
        r#"--set units.Ant.abilities=[{kind="double_strike",percent=100},{kind="swap"}] --set units.Fox.attack=3"#;
    sandbox.run(&format!("balance report {MIRROR} {changes} --games 2000 --out run")).ok();
    let [ant, bee, .., fox] = &sandbox.csv("run/performance.csv")[..] else { panic!("a row for each kind") };
    assert!(
        number(ant, "dealt_low") > number(bee, "dealt_high") && number(bee, "dealt_low") > number(fox, "dealt_high")
    );
    // 100 gold buys 150 health.
    assert!((30.0..150.0).contains(&number(bee, "taken")) && number(bee, "rounds_lived") > 1.0);
    assert_eq!([&bee["best_against"], &bee["worst_against"]], ["Fox", "Ant"]);
    let [double_strike, swap] = &sandbox.csv("run/abilities.csv")[..] else { panic!("a row for each ability") };
    assert!(number(double_strike, "firings_low") > 1.0 && number(swap, "firings") == 0.0);
    assert!(number(&sandbox.csv("run/matchups.csv")[0], "games") >= 50.0);
    let best = &sandbox.csv("run/best_army.csv")[0];
    assert!(
        best["army"].contains(" Ant") && number(best, "score_low") > 0.8 && number(best, "lead_low") > 1.2,
        "{best:?}"
    );
    sandbox.run(&format!("balance report {MIRROR} {changes} --games 2000 --brief --out brief")).ok();
    assert!(sandbox.csv("brief/best_army.csv").is_empty() && sandbox.csv("brief/matchups.csv").is_empty());
    assert_eq!(sandbox.read("brief/findings.csv"), sandbox.read("run/findings.csv"));
}

#[test]
fn idle_turns_and_stacks_are_counted() {
    let sandbox = Sandbox::with_mirror();
    let share = |pilot: &str, measure: &str| {
        sandbox
            .run(&format!(
                "balance sweep battle.max_rounds=3,20 --rules mirror.toml --pilot {pilot} --games 20 --out run --force"
            ))
            .ok();
        number(&sandbox.csv("run/sweep.csv")[1], measure)
    };
    assert!(share("greedy", "idle_turns") < 0.05 && (0.05..0.7).contains(&share("greedy", "idle_stacks")));
    #[cfg(unix)]
    {
        sandbox.shell_bot("passer", "battle() { say Pass; }");
        assert_eq!([share("passer.toml", "idle_turns"), share("passer.toml", "idle_stacks")], [1.0; 2]);
    }
}

#[test]
fn with_only_the_other_races_are_the_anchor() {
    let sandbox = Sandbox::with_mirror();
    let cheap = ["Ant", "Bee", "Cat"].map(|name| format!("--set units.{name}.price=30")).join(" ");
    let out = sandbox.run(&format!("balance report {MIRROR} {cheap} --only red --out run")).ok().out;
    assert!(out.contains("Red is strong") && !out.contains("Dog is"), "{out}");
    for row in sandbox.csv("run/units.csv") {
        assert!((number(&row, "fair_price") - 40.0).abs() < 2.0, "{row:?}");
        assert_eq!(row["anchor"] == "yes", row["race"] == "Blue");
    }
}

#[test]
fn every_file_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::with_mirror();
    let jobs =
        ["report --games 200 --thorough armies,stats,budgets", "tune --games 400", "sweep units.Ant.price=30,50"];
    for (job, arguments) in jobs.into_iter().enumerate() {
        let [one, many] = [1, 5].map(|threads| {
            sandbox.run(&format!("balance {arguments} {MIRROR} --threads {threads} --out {job}-{threads}")).ok();
            sandbox.files(&format!("{job}-{threads}"))
        });
        assert!(one == many && one.len() > 1, "{arguments}");
    }
}

#[test]
fn a_game_that_nobody_can_win_is_named_as_such_in_finite_figures() {
    let sandbox = Sandbox::with_mirror();
    let harmless = mirror_text().replace("attack = 12", "attack = 0").replace("attack = 900", "attack = 0");
    sandbox.write("mirror.toml", harmless.replace("armor = 1", "armor = 0"));
    let out = sandbox.run(&format!("balance report {MIRROR} --games 200 --out run")).ok().out;
    assert_holds(&out, &["end by annihilation", "stand and wait", "were undecided"]);
    for row in sandbox.csv("run/units.csv") {
        assert!(row["verdict"] == "unsure" && number(&row, "fair_high").is_finite(), "{row:?}");
    }
}

#[test]
fn a_searching_pilot_shows_the_running_away_that_greedy_hides() {
    let sandbox = Sandbox::new();
    let [hidden, shown] = ["greedy", "search-fast:tactics.nodes=150"].map(|pilot| {
        let few_kinds = ["Brute", "Crossbowman", "Archangel", "Vermin", "HornedGrunt", "ArchDemon"]
            .map(|name| format!("--set units.{name}.remove=true"));
        let run = format!("balance report --rules reference.toml --pilot {pilot} --games 60 --out run --force");
        sandbox.run(&format!("{run} {}", few_kinds.join(" "))).ok();
        number(sandbox.csv("run/health.csv").iter().find(|row| row["measure"] == "running").unwrap(), "share")
    });
    assert!(hidden < 0.1 && shown > 0.25, "{hidden} {shown}");
}

#[test]
fn stock_ends_the_rule_of_one_big_stack() {
    let sandbox = Sandbox::with_mirror();
    let report = format!("balance report {MIRROR} --games 1000 --thorough armies --out run --force");
    assert_holds(&sandbox.run(&report).ok().out, &["One big stack beat every mix"]);
    sandbox.write("mirror.toml", mirror_text().replace("stock = 1000", "stock = 40"));
    let out = sandbox.run(&format!("{report} --set units.Fox.attack=3 --set units.Fox.health=9")).ok().out;
    assert!(!out.contains("beat every mix"), "{out}");
    let mix: Vec<_> = sandbox.csv("run/armies.csv").into_iter().filter(|row| row["role"] == "mix").collect();
    assert!((mix.iter().map(|row| number(row, "share")).sum::<f64>() - 1.0).abs() < 1e-2);
    assert!(mix.iter().all(|row| row["army"].matches(',').count() == 3), "{mix:?}");
    assert_eq!(number(&sandbox.csv("run/units.csv")[5], "pick_rate"), 0.0);
}

#[test]
fn what_matters_is_worth_gold_and_what_does_not_is_not() {
    let sandbox = Sandbox::with_mirror();
    let abilities = r#"--set units.Ant.abilities=[{kind="double_strike",percent=100},{kind="flying"}]"#;
    sandbox.run(&format!("balance report {MIRROR} {abilities} --games 4000 --thorough stats,abilities --out run")).ok();
    let worths = sandbox.csv("run/worth.csv");
    let share = |name: &str, feature: &str| {
        number(worths.iter().find(|row| row["name"] == name && row["feature"] == feature).unwrap(), "share")
    };
    // By the square law, worth grows with the root of attack and of health.
    assert!((0.2..0.4).contains(&share("Ant", "double_strike")) && share("Ant", "flying").abs() < 0.05);
    assert!(
        (0.35..0.7).contains(&(12.0 * share("Dog", "attack")))
            && (0.35..0.7).contains(&(60.0 * share("Dog", "health")))
    );
    assert!(share("Dog", "stamina").abs() < 0.04);
}

#[test]
fn a_duel_of_like_armies_breaks_even_at_like_counts() {
    let sandbox = Sandbox::with_mirror();
    let out = sandbox.run(&format!("balance duel 60~ants,~sage 90~Dog;Seer {MIRROR} --out run")).ok().out;
    assert_holds(&out, &["A: 60 Ant, Sage (2400 gold)", "0 won, 0 drawn and 400 lost"]);
    let figures = sandbox.csv("run/duel.csv");
    let figure = |army: &str, name: &str| {
        number(figures.iter().find(|row| row["army"] == army && row["figure"] == name).unwrap(), "value")
    };
    assert_eq!((figure("1", "lost"), figure("1", "gold_lost")), (60.0, 2400.0));
    assert!((1.0..90.0).contains(&figure("2", "lost")));
    assert!((figure("1", "break_even") - 90.0).abs() < 12.0 && (figure("2", "break_even") - 60.0).abs() < 9.0, "{out}");
    sandbox.run("replay run/duel.log --verify").ok();
}

#[test]
fn a_duel_counts_a_game_that_repeats_once() {
    let sandbox = Sandbox::with_mirror();
    let out = sandbox.run(&format!("balance duel 60~Ant,Sage 90~Dog,Seer {MIRROR} --out run")).ok().out;
    let figures = sandbox.csv("run/duel.csv");
    let figure = |name: &str| figures.iter().find(|row| row["figure"] == name).unwrap();
    assert!(number(figure("distinct_games"), "value") <= 8.0 && number(figure("score"), "high") > 0.3, "{out}");
    assert_holds(&out, &["distinct games", "mirror: 400 games by greedy, seed 1"]);
}

#[test]
fn the_army_that_a_duel_says_it_takes_scores_a_half_or_more() {
    let sandbox = Sandbox::new();
    let duel = |archers: f64, seed: u32| {
        let armies = format!("{archers}~Archer 16~Devil --rules reference.toml --pilot greedy");
        sandbox.run(&format!("balance duel {armies} --seed {seed} --out run --force")).ok();
        let figures = sandbox.csv("run/duel.csv");
        ["enough", "score"].map(|name| number(figures.iter().find(|row| row["figure"] == name).unwrap(), "value"))
    };
    for seed in 1..=4 {
        let [enough, _] = duel(80.0, seed);
        assert!(duel(enough, 99)[1] >= 0.5 && duel((0.75 * enough).floor(), 99)[1] < 0.5, "{enough}");
    }
}

#[test]
fn the_best_counter_is_the_cheap_kind_within_the_limits() {
    let sandbox = Sandbox::with_mirror();
    let counter = format!("balance counter 50~Bee,30~Cat {MIRROR} --set units.Elk.price=25 --set units.Ant.price=32");
    let best = |options: &str| {
        sandbox.run(&format!("{counter} {options} --out run --force")).ok();
        sandbox.run("replay run/counter.log --verify").ok();
        sandbox.csv("run/counter.csv").swap_remove(0)
    };
    let free = best("");
    assert!(free["army"].starts_with("128 Elk") && number(&free, "score") == 1.0, "{free:?}");
    let limited = best("--race red --hero seer --gold 3000 --set units.Ant.stock=90");
    assert!(limited["army"].contains("90 Ant") && limited["army"].ends_with("Seer"), "{limited:?}");
    assert_holds(&sandbox.run(&format!("{counter} --gold 400")).ok().out, &["None of them is shown to beat it"]);
}

#[test]
fn a_crossing_near_the_end_of_a_sweep_is_said_to_be_cut_off() {
    let sandbox = Sandbox::with_mirror();
    let sweep = |values: &str| {
        let out = sandbox.run(&format!("balance sweep units.Cat.price={values} {MIRROR} --games 40")).ok().out;
        out.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_holds(&sweep("24,32,41"), &["to beyond 41); widen the range"]);
    assert_holds(&sweep("41,50,60"), &["at 41 is within noise of it; widen the range"]);
    assert!(!sweep("24,40,64").contains("widen"));
}

#[test]
fn a_sweep_of_a_price_crosses_a_half_at_the_fair_one() {
    let sandbox = Sandbox::with_mirror();
    let out = sandbox.run(&format!("balance sweep units.Cat.price=24..64:8 {MIRROR} --games 1000 --out run")).ok().out;
    let crossing = out.split("units.Cat.price is ").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap();
    assert!((crossing.parse::<f64>().unwrap() - 40.0).abs() < 2.0, "{out}");
    let scores: Vec<f64> = sandbox.csv("run/sweep.csv").iter().map(|row| number(row, "score")).collect();
    assert!(scores.len() == 6 && scores.is_sorted_by(|a, b| a >= b), "{scores:?}");

    // Stamina plays no part here, so on common seeds the rows are the same.
    sandbox.run(&format!("balance sweep units.Cat.price=30,50 units.Dog.stamina=1..3 {MIRROR} --out grid")).ok();
    let grid = sandbox.csv("grid/sweep.csv");
    assert!(grid.len() == 6 && grid[0]["score"] == grid[4]["score"] && grid[4]["units.Dog.stamina"] == "3");
    assert_eq!(sandbox.read("grid/sweep.html").matches("<line class=\"mark\"").count(), 3);
}

#[test]
fn a_comparison_tells_a_patch_from_noise() {
    let sandbox = Sandbox::with_mirror();
    let compare = "balance compare mirror.toml mirror.toml --pilot greedy";
    assert_holds(&sandbox.run(compare).ok().out, &["The two rulesets are the same", "None of the"]);
    let out = sandbox.run(&format!("{compare} --set units.Elk.attack=18 --out run")).ok().out;
    assert_holds(&out, &["units.Elk.attack was 12, and is 18"]);
    let changes = sandbox.csv("run/compare.csv");
    let elk = changes.iter().find(|row| row["name"] == "Elk").unwrap();
    assert_eq!([&elk["old_verdict"], &elk["new_verdict"], &elk["beyond_noise"]], ["fair", "cheap", "yes"]);
    assert_eq!(changes.iter().find(|row| row["name"] == "Sage").unwrap()["beyond_noise"], "no");
}

#[test]
fn awkward_names_stay_text() {
    let sandbox = Sandbox::with_mirror();
    sandbox.write("mirror.toml", mirror_text().replace("\"Ant\"", "\"=<script>../x\""));
    sandbox.run(&format!("balance report {MIRROR} --games 40 --out run")).ok();
    assert_eq!(sandbox.csv("run/units.csv")[0]["unit"], "'=<script>../x");
    assert!(!sandbox.read("run/report.html").contains("<script>../x"));
}

#[test]
fn bad_requests_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::with_mirror();
    for (arguments, cause) in [
        ("report --only Rde", "did you mean Red?"),
        ("duel 5~Ant,5~Dog 5~Dog", "different races"),
        ("duel Ant 5~Dog", "say how many"),
        ("duel 0~Ant 5~Dog", "not a count"),
        ("duel 5~Ant,Sage,Seer 5~Dog", "two heroes"),
        ("sweep units.Ant.price=5", "two values or more"),
        ("sweep units.Ant.price=0..9", "units.Ant.price=0"),
        ("sweep units.Ant.pirce=1..9", "did you mean price?"),
        ("sweep units.Ant.price=1..99999:1", "longer step"),
        ("sweep units.Ant.price=1..99:1 units.Bee.price=1..99:1", "the limit is 1000"),
        ("sweep units.Ant.price=1..9 units.ant.price=1..9", "the same number"),
        ("report --check --allow Aant", "did you mean Ant?"),
        ("report --confirm exprt", "did you mean expert?"),
        ("counter 5~Ant --gold 39", "buys no army"),
        ("counter 5~Ant --race Bleu", "did you mean Blue?"),
        ("tune --lock Aant", "did you mean Ant?"),
        ("tune --lock Ant --bound Ant=50..60", "leave no price"),
        ("tune --bound Sage=50..60", "a hero has no price"),
    ] {
        sandbox.run(&format!("balance {arguments} {MIRROR}")).fails(2, &[cause]);
    }
    assert!(!sandbox.path("results").exists());
    sandbox.write("run/units.csv", "mine");
    sandbox.run(&format!("balance report {MIRROR} --out run")).fails(2, &["exists already", "--force"]);
    assert_eq!(sandbox.read("run/units.csv"), "mine");
}

#[test]
fn a_finding_says_when_no_whole_price_is_nearer() {
    let sandbox = Sandbox::with_mirror();
    let twins = ["Ant", "Bee", "Cat", "Dog", "Elk", "Fox"].map(|twin| format!("--set units.{twin}.price=1")).join(" ");
    let changes = format!("{twins} --set battle.gold=100 --set units.Elk.attack=18");
    sandbox.run(&format!("balance report {MIRROR} {changes} --games 1000 --out run")).ok();
    let findings = sandbox.csv("run/findings.csv");
    let elk = findings.iter().find(|row| row["subject"] == "Elk").unwrap();
    assert_holds(&elk["finding"], &["Elk is cheap at 1", "No whole price is nearer"]);
}

#[cfg(unix)]
#[test]
fn a_report_reads_its_ruleset_once_so_that_it_may_be_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.shell("muster balance report --rules <(cat reference.toml) --pilot greedy --games 24 --out piped").ok();
    sandbox.run("balance report --rules reference.toml --pilot greedy --games 24 --out named").ok();
    assert_eq!(sandbox.read("piped/units.csv"), sandbox.read("named/units.csv"));
}
