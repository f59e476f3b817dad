//! The searching bots, their styles, and army strategies.

use std::collections::BTreeSet;
use std::sync::Arc;

use muster::arena::Tournament;
use muster::battle::{Command, Phase, Rules, View};
use muster::bots::{Bot, Entrant, Failure};
use serde_json::Value;

use crate::support::{Sandbox, invented};

fn game(sandbox: &Sandbox, first: &str, second: &str, options: &str) -> Vec<Value> {
    sandbox.run(&format!("play --json --p1 {first} --p2 {second} --rules reference.toml {options}")).ok().json_lines()
}

#[test]
fn search_beats_greedy_with_the_same_armies() {
    let sandbox = Sandbox::new();
    for rules in ["classic", "tactical"] {
        assert!(sandbox.score("search-fast,greedy", &format!("--same-armies --games 60 --rules {rules}")) > 0.8);
        let games = sandbox.csv("run/games.csv");
        assert!(games.iter().all(|game| (&game["army1"], &game["hero1"]) == (&game["army2"], &game["hero2"])));
        assert!(games.iter().map(|game| &game["army1"]).collect::<BTreeSet<_>>().len() > 20);
    }
}

/// They are the yardstick of strength. The sums are those of the first release.
#[test]
fn the_search_bots_play_as_they_were_released() {
    let sandbox = Sandbox::new();
    sandbox.score(
        "search-fast,rusher,skirmisher,caster",
        "--rules reference.toml --set battle.orders_per_turn=2 --games 4",
    );
    let sum = |column: &str| {
        sandbox.csv("run/games.csv").iter().map(|game| game[column].parse::<u64>().unwrap()).sum::<u64>()
    };
    assert_eq!([sum("orders"), sum("nodes1") + sum("nodes2")], [997, 642_034]);
}

#[test]
fn search_and_every_army_strategy_play_any_ruleset() {
    let sandbox = Sandbox::new();
    let bots =
        "search:tactics.nodes=60:army.candidates=8:army.battles=2,rusher:tactics.nodes=1,caster:tactics.nodes=150";
    for seed in 0..40 {
        sandbox.write("rules.toml", invented::ruleset(seed));
        sandbox.score(bots, "--games 2 --rules rules.toml");
        assert!(sandbox.csv("run/games.csv").iter().all(|game| game["cause"].is_empty()), "seed {seed}");
    }
}

#[test]
fn search_uses_every_spell_and_ability() {
    assert_uses_every_spell_and_ability("search-fast:tactics.nodes=400");
}

#[test]
fn an_expert_uses_every_spell_and_ability() {
    assert_uses_every_spell_and_ability("expert-fast:tactics.nodes=30");
}

fn assert_uses_every_spell_and_ability(bot: &str) {
    let sandbox = Sandbox::new();
    let mut seen = BTreeSet::new();
    let bot = &format!("{bot}:army.strategy=random:army.min_stacks=4");
    for seed in 0..30 {
        for line in game(&sandbox, bot, bot, &format!("--seed {seed} --set battle.orders_per_turn=2")) {
            let words = line["events"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|event| ["type", "spell", "cause"].map(|key| event[key].as_str()));
            seen.extend(words.flatten().map(String::from));
        }
    }
    for word in ["Fireball", "Iceball", "Stun", "Shield", "swap", "volley", "splash", "pierce", "poison", "blast"] {
        assert!(seen.contains(word), "{word}");
    }
}

struct Idler;

impl Bot for Idler {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        Ok(if view.phase() == Phase::Battle { Command::Pass } else { view.legal_commands()[0] })
    }
}

#[test]
fn search_presses_on_against_a_bot_that_only_waits() {
    assert_presses_on("search-fast");
}

#[test]
fn an_expert_presses_on_against_a_bot_that_only_waits() {
    assert_presses_on("expert-fast");
}

fn assert_presses_on(bot: &str) {
    let (sandbox, rules) = (Sandbox::new(), Arc::new(Rules::load("classic").unwrap()));
    let mut tournament = Tournament::new(
        Arc::clone(&rules),
        vec![Entrant::load(bot, &rules).unwrap(), Entrant::new("idler", |_| Idler)],
    );
    (tournament.games, tournament.same_armies) = (20, true);
    assert_eq!(tournament.run(sandbox.path("run")).unwrap().bots[0].wins, 20);
    let finished = sandbox.csv("run/games.csv").iter().filter(|game| game["reason"] == "annihilation").count();
    assert!(finished >= 18, "{finished}");
}

#[test]
fn styles_differ_by_their_weights_alone() {
    let sandbox = Sandbox::new();
    // The mean distance from its stacks to the nearest enemy after its first orders, and its casts.
    let habits = |style: &str| {
        let bot = format!("{style}:army.strategy=random:army.min_stacks=2:army.max_stacks=2:army.hero=Mage");
        let (mut distance, mut casts) = (0, 0);
        for seed in 0..8 {
            let lines = game(&sandbox, &bot, "random", &format!("--seed {seed} --set battle.max_rounds=20"));
            let own_cast =
                |line: &&Value| line["events"][0]["type"] == "cast" && line["events"][0]["piece"]["side"] == 1;
            casts += lines.iter().filter(own_cast).count();
            for line in lines.iter().filter(|line| (2..10).contains(&line["state"]["round"].as_u64().unwrap())) {
                let cells = |side: u8| {
                    let pieces =
                        line["state"]["pieces"].as_array().unwrap().iter().filter(move |piece| piece["side"] == side);
                    pieces.map(|piece| (piece["x"].as_i64().unwrap(), piece["y"].as_i64().unwrap()))
                };
                distance += cells(1)
                    .flat_map(|a| cells(2).map(move |b| (a.0 - b.0).abs().max((a.1 - b.1).abs())))
                    .min()
                    .unwrap_or(0);
            }
        }
        (distance, casts)
    };
    let (rusher, skirmisher, caster) = (habits("rusher"), habits("skirmisher"), habits("caster"));
    assert!(3 * skirmisher.0 > 4 * rusher.0, "{rusher:?} {skirmisher:?}");
    assert!(2 * caster.1 > 3 * rusher.1, "{rusher:?} {caster:?}");
}

#[test]
fn fixed_lists_and_shares_buy_what_they_say() {
    let sandbox = Sandbox::new();
    let army = |table: &str| {
        sandbox.write("mine.toml", format!("extends = \"random\"\n[army]\nhero = \"fighter\"\n{table}"));
        sandbox.run("match mine.toml random --rules reference.toml")
    };
    let first_line = |table| army(table).ok().out.lines().next().unwrap().to_owned();
    assert_eq!(
        first_line("strategy = 'fixed'\nunits = ['40 archers', '9 Angel']"),
        "Player 1, mine: Heaven with 40 Archer, 4 Angel, Warrior"
    );
    assert_eq!(
        first_line("strategy = 'shares'\nshares = ['50% Imp', '50% best stamina']"),
        "Player 1, mine: Inferno with 75 Imp, 4 Arch Demon, Warrior"
    );
    army("strategy = 'fixed'\nunits = ['4 Angel', '9 Imp', 'Devil']")
        .fails(2, &["Imp is not of the army's race", "a number from 1 and a name"]);
}

#[test]
fn trials_find_the_bargain_of_the_ruleset_at_hand() {
    let sandbox = Sandbox::new();
    for bargain in ["Vermin", "Archangel"] {
        sandbox.score(
            "greedy:army.strategy=trial,random",
            &format!("--games 10 --rules reference.toml --set units.{bargain}.price=8"),
        );
        assert!(sandbox.csv("run/games.csv").iter().step_by(2).all(|game| game["army1"].contains(bargain)));
    }
}
