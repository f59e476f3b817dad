//! Tournaments and their folders.

use crate::support::{Sandbox, assert_holds};

const RUN: &str = "tournament --bots greedy,random,greedy --games 70 --seed 5 --rules reference.toml";

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let runs = [1, 2, 7].map(|threads| {
        let printed = sandbox.run(&format!("{RUN} --threads {threads} --out on{threads}")).ok().out;
        (printed, sandbox.files(&format!("on{threads}")))
    });
    assert!(runs[0] == runs[1] && runs[0] == runs[2]);
    sandbox.run(&format!("{RUN} --logs none --out bare")).ok();
    assert_eq!(sandbox.read("bare/games.csv"), sandbox.read("on1/games.csv"));
    assert!(!sandbox.path("bare/logs.zst").exists());
}

#[test]
fn games_come_in_pairs_and_match_plays_one_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RUN} --out run")).ok();
    let games = sandbox.csv("run/games.csv");
    assert!(games.iter().map(|game| game["game"].parse::<u32>().unwrap()).eq(0..210));
    for pair in games.chunks(2) {
        assert_eq!(
            [&pair[0]["seed"], &pair[0]["player1"], &pair[0]["player2"]],
            [&pair[1]["seed"], &pair[1]["player2"], &pair[1]["player1"]]
        );
    }
    let game = &games[67];
    sandbox
        .run(&format!(
            "match {} {} --seed {} --rules reference.toml --log again.log",
            game["player1"], game["player2"], game["seed"]
        ))
        .ok();
    sandbox.run("replay run --game 67 --verify --log taken.log").ok();
    assert_eq!(sandbox.read("again.log"), sandbox.read("taken.log"));
    let is_order = |line: &&str| ["Move", "Attack", "Cast", "Pass"].iter().any(|verb| line.starts_with(verb));
    assert_eq!(sandbox.read("taken.log").lines().filter(is_order).count().to_string(), game["orders"]);
    sandbox.run("replay run --game 210").fails(2, &["no game 210"]);
}

#[test]
fn an_earlier_run_is_replaced_only_when_asked() {
    let sandbox = Sandbox::new();
    for number in [1, 2] {
        assert_holds(
            &sandbox.run("tournament --bots greedy,random --games 2").ok().err,
            &[&format!("tournament-{number}")],
        );
    }
    let first = sandbox.files("results/tournament-1");
    sandbox.run("tournament --games 4 --out results/tournament-1").fails(2, &["--force"]);
    assert_eq!(sandbox.files("results/tournament-1"), first);
    sandbox.run("tournament --bots greedy,random --games 2 --logs none --out results/tournament-1 --force").ok();
    assert!(!sandbox.path("results/tournament-1/logs.zst").exists());
    sandbox.run("tournament --games 3").fails(2, &["must be even"]);
    assert!(!sandbox.path("results/tournament-3").exists());
}

#[test]
fn verifying_a_run_finds_a_change_to_any_of_its_files() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RUN} --out run")).ok();
    let files = sandbox.files("run");
    let mut flipped = files["logs.zst"].clone();
    flipped[500] ^= 1;
    for (name, content, message) in [
        (
            "games.csv",
            sandbox.read("run/games.csv").replacen("annihilation", "forfeit", 1).into_bytes(),
            "games.csv:2: reason",
        ),
        (
            "rules.toml",
            sandbox.read("run/rules.toml").replace("price = 20", "price = 21").into_bytes(),
            "rules are not those",
        ),
        ("logs.zst", flipped, "damaged"),
        ("logs.zst", files["logs.zst"][..files["logs.zst"].len() - 9].to_vec(), "cut off"),
    ] {
        sandbox.write(&format!("run/{name}"), content);
        sandbox.run("replay run --verify").fails(1, &[message]);
        sandbox.write(&format!("run/{name}"), &files[name]);
    }
    sandbox.run("replay run --verify").ok();
}

#[test]
fn a_one_sided_result_has_finite_figures_and_a_notice() {
    let sandbox = Sandbox::new();
    sandbox.write("formula.toml", "extends = \"random\"\nname = \"=cmd()\"");
    let printed =
        sandbox.run("tournament --bots greedy,formula.toml --games 2 --rules reference.toml --out run").ok().out;
    assert_holds(&printed, &["greedy is unbeaten", "one-sided"]);
    let standings = sandbox.csv("run/standings.csv");
    assert_eq!(standings[1]["bot"], "'=cmd()");
    for bot in standings {
        let [low, elo, high] = ["elo_low", "elo", "elo_high"].map(|column| bot[column].parse::<f64>().unwrap());
        assert!(low.is_finite() && high.is_finite() && low < elo && elo < high);
    }
}
