//! The bots that have learned the game: their strength, their armies, and where they are the default.

use std::collections::BTreeSet;

use muster::battle::Rules;

use crate::support::{Sandbox, assert_holds, invented, lines};

/// Enough to play well, and quick in a debug build.
const QUICK: &str = "expert-fast:tactics.nodes=40";

#[test]
fn an_expert_beats_search_with_the_same_armies_on_known_and_unseen_rules() {
    let sandbox = Sandbox::new();
    for (rules, least) in [("classic", 0.75), ("tactical", 0.8), ("reference.toml", 0.65)] {
        let score =
            sandbox.score(&format!("{QUICK},search-fast"), &format!("--same-armies --games 60 --rules {rules}"));
        assert!(score > least, "{rules}: {score}");
    }
}

#[test]
fn an_expert_buys_and_fights_on_any_ruleset() {
    let sandbox = Sandbox::new();
    for seed in 0..40 {
        sandbox.write("rules.toml", invented::ruleset(seed));
        // Finding armies takes longer than a game.
        let bot = if seed % 10 < 2 { "hard" } else { "hard:army.strategy=random" };
        sandbox.score(&format!("{bot},greedy"), "--games 2 --rules rules.toml");
        assert!(sandbox.csv("run/games.csv").iter().all(|game| game["cause"].is_empty()), "seed {seed}");
    }
}

#[test]
fn an_expert_fights_the_realms_battles() {
    let sandbox = Sandbox::new();
    sandbox.score("hard,greedy", "--games 2 --mode realm --map ford");
    let games = sandbox.csv("run/games.csv");
    assert!(games.iter().all(|game| game["cause"].is_empty()));
    sandbox.run("match hard hard --mode realm --map ford --log game.log").ok();
    let log = sandbox.read("game.log");
    assert!(log.lines().any(|line| line.starts_with("Attack ")) && !log.lines().any(|line| line == "Auto"));
}

/// The army and the hero of player 1 in each game that a bot begins.
fn armies_of(sandbox: &Sandbox, bot: &str, options: &str) -> Vec<(String, String)> {
    sandbox.score(&format!("{bot},random"), &format!("--games 60 {options}"));
    let games = sandbox.csv("run/games.csv");
    games.iter().step_by(2).map(|game| (game["army1"].clone(), game["hero1"].clone())).collect()
}

#[test]
fn an_expert_mixes_its_armies_and_spends_its_purse() {
    let sandbox = Sandbox::new();
    for (name, changes) in [("classic", &[][..]), ("tactical", &[]), ("tactical", &["battle.gold=2500"])] {
        let rules = Rules::load_with(name, changes).unwrap();
        let sets: String = changes.iter().map(|change| format!(" --set {change}")).collect();
        let armies = armies_of(&sandbox, "hard", &format!("--rules {name}{sets}"));
        assert!(armies.iter().collect::<BTreeSet<_>>().len() > 1, "{name}");
        for (army, _) in armies {
            let stacks = army.split(", ").map(|stack| stack.split_once(' ').unwrap());
            let stacks: Vec<_> =
                stacks.map(|(count, kind)| (rules.find_unit(kind).unwrap(), count.parse().unwrap())).collect();
            let cost: i64 = stacks.iter().map(|&(unit, count): &(_, u32)| rules[unit].price * i64::from(count)).sum();
            let is_in_stock = |unit| !stacks.contains(&(unit, rules[unit].stock));
            let mut kinds = rules.units_of(rules[stacks[0].0].race).iter();
            assert!(kinds.all(|&unit| !is_in_stock(unit) || cost + rules[unit].price > rules.battle().gold), "{army}");
        }
    }
}

#[test]
fn an_expert_finds_the_bargain_of_rules_that_it_was_not_trained_on() {
    let sandbox = Sandbox::new();
    for bargain in ["Vermin", "Archangel"] {
        let armies = armies_of(
            &sandbox,
            "hard",
            &format!("--rules reference.toml --set battle.orders_per_turn=2 --set units.{bargain}.price=8"),
        );
        assert!(armies.iter().all(|(army, _)| army.contains(bargain)), "{armies:?}");
    }
}

#[test]
fn an_expert_keeps_to_a_given_race_and_hero() {
    let sandbox = Sandbox::new();
    for (race, hero) in [("Heaven", "Mage"), ("Inferno", "Warrior")] {
        let armies = armies_of(&sandbox, &format!("hard:army.race={race}:army.hero={hero}"), "--rules tactical");
        assert!(armies.iter().all(|(_, led_by)| led_by == hero));
        assert!(sandbox.csv("run/games.csv").iter().step_by(2).all(|game| game["race1"] == race));
    }
}

#[test]
fn names_change_neither_what_an_expert_buys_nor_how_it_fights() {
    let sandbox = Sandbox::new();
    let renamed = |text: &str| {
        let names = ["Archer", "Vermin", "Devil", "Mage", "Fireball", "Heaven"];
        names.iter().fold(text.to_owned(), |text, name| text.replace(name, &format!("Other{name}")))
    };
    let commands = |rules: &str| -> Vec<String> {
        let lines = sandbox.run(&format!("play --json --p1 hard --p2 hard --seed 3 --rules {rules}")).ok().json_lines();
        lines.iter().filter_map(|line| line["command"].as_str().map(String::from)).collect()
    };
    sandbox.write("renamed.toml", renamed(&sandbox.run("rules show tactical").ok().out));
    assert_eq!(commands("renamed.toml").join("\n"), renamed(&commands("tactical").join("\n")));
}

#[test]
fn prices_do_not_change_how_an_expert_fights() {
    let sandbox = Sandbox::new();
    let bot = format!("{QUICK}:army.strategy=fixed:army.units=[\"20~Archer\",\"30~Peasant\",\"3~Angel\"]");
    let commands = |change: &str| -> Vec<String> {
        let play = format!("play --json --p1 {bot} --p2 {bot} --seed 3 --rules tactical {change}");
        sandbox.run(&play).ok().json_lines().iter().map(|line| line["command"].to_string()).collect()
    };
    assert_eq!(commands("--set units.Archer.price=1 --set units.Angel.price=600"), commands(""));
}

#[test]
fn games_are_the_same_on_any_threads_and_any_instructions() {
    let sandbox = Sandbox::new();
    let files = |simd: &str, threads: u32| {
        let run = format!("tournament --bots {QUICK},hard --games 4 --rules tactical --threads {threads} --out {simd}");
        assert!(sandbox.command(&run).env("MUSTER_SIMD", simd).output().unwrap().status.success());
        sandbox.files(simd)
    };
    let portable = files("portable", 1);
    assert!(files("avx2", 2) == portable && files("avx512", 3) == portable);
}

#[test]
fn the_default_opponent_and_the_hints_are_an_experts() {
    let sandbox = Sandbox::new();
    let played = sandbox.feed("play --seed 1 --log game.log", format!("\n{}", lines("Hint; Race Heaven; Quit"))).ok();
    assert_holds(&played.out, &["expert would play: Race", "easy"]);
    assert_holds(&sandbox.read("game.log"), &["expert"]);
}

#[test]
fn each_plain_word_is_a_harder_opponent_than_the_one_before() {
    let sandbox = Sandbox::new();
    for bots in ["medium,easy", "hard,medium"] {
        assert!(sandbox.score(bots, "--games 100") > 0.6, "{bots}");
    }
}

#[test]
fn the_keys_of_one_kind_of_tactics_are_refused_for_the_other() {
    let sandbox = Sandbox::new();
    sandbox.run("match expert:tactics.weights.hero=0 greedy").fails(2, &["weights has no effect"]);
    sandbox.run("match search:tactics.exploration=9 greedy").fails(2, &["exploration has no effect"]);
    sandbox.run("match expert:tactics.nodes=2000000 greedy").fails(2, &["nodes", "1000000"]);
}
