//! `--legal`, `--view` and `--many-games`, for a program that drives games through JSON.

use serde_json::{Value, json};

use crate::patches::assert_rebuilds;
use crate::support::{Sandbox, lines};

const OWN_SETUP: &str = "Race Heaven\nBuy 10 Archers\nDone\nHero Mage\n";

#[test]
fn each_line_lists_the_legal_commands_of_the_player_to_move() {
    let answers =
        Sandbox::new().feed("play --json --legal --seed 7", "Race Heaven\nFly\nRace Inferno\n").ok().json_lines();
    assert_eq!(answers[0]["legal"], json!(["Race Heaven", "Race Inferno"]));
    assert_eq!((&answers[2]["ok"], &answers[2]["legal"]), (&json!(false), &answers[1]["legal"]));
    assert!(
        answers[3]["legal"].as_array().unwrap().iter().all(|command| command.as_str().unwrap().starts_with("Buy "))
    );

    let sandbox = Sandbox::new();
    sandbox.run("match random greedy --log game.log").ok();
    let replayed = sandbox.run("replay game.log --json --legal").ok().json_lines();
    for pair in replayed.windows(2).filter(|pair| pair[0]["state"]["phase"] == "battle") {
        assert!(pair[0]["legal"].as_array().unwrap().contains(&pair[1]["command"]));
    }
    assert_eq!(replayed.last().unwrap()["legal"], json!([]));
    assert!(sandbox.run("replay game.log --json").ok().json_lines()[0].get("legal").is_none());
}

#[test]
fn a_view_of_the_set_up_is_the_same_whatever_the_other_player_buys() {
    let sandbox = Sandbox::new();
    let [first, second] =
        ["race = 'Heaven'\nunits = ['9 Angel']", "race = 'Inferno'\nunits = ['9 Imp', '2 Devil', '5 Vermin']"].map(
            |army| {
                sandbox.write("bot.toml", format!("[tactics]\nkind = 'greedy'\n[army]\nstrategy = 'fixed'\n{army}"));
                sandbox.feed("play --json --view 1 --legal --p2 bot.toml --seed 7", OWN_SETUP).ok().json_lines()
            },
        );
    let in_setup = |answers: &[Value]| {
        answers.iter().take_while(|line| line["state"]["phase"] != "battle").cloned().collect::<Vec<_>>()
    };
    assert_eq!(in_setup(&first), in_setup(&second));
    let commands: Value = second.iter().map(|line| line["command"].clone()).collect();
    assert_eq!(commands, json!([null, "Race Heaven", null, "Buy 10 Archer", "Done", null, "Hero Mage", null]));
    assert_eq!((&second[1]["legal"], &second[5]["state"]["players"][1]), (&json!([]), &json!({})));
    assert_eq!(second[7]["state"]["players"][1]["army"].as_array().unwrap().len(), 3);
}

#[test]
fn a_program_that_drives_both_seats_gets_an_answer_to_each_command() {
    let commands = lines("Race Heaven; Race Inferno; Buy 9 Archer; Done; Buy 9 Imp; Buy 1 Devil; Done");
    let answers = Sandbox::new().feed("play --json --view 1", commands).ok();
    assert_eq!(answers.json_lines().len(), 8);
    assert!(!answers.out.contains("Imp") && !answers.out.contains("Inferno"));
}

#[test]
fn a_view_of_the_realm_has_only_the_battles_of_its_lord_and_takes_patches() {
    let sandbox = Sandbox::new();
    sandbox.run("match greedy search-fast:tactics.nodes=20 --mode realm --set realm.max_days=6 --log game.log").ok();
    assert!(sandbox.run("replay game.log --json --view 2").ok().out.contains("\"command\":\"Attack"));
    let seen = sandbox.run("replay game.log --json --view 1").ok().json_lines();
    for pair in seen.windows(2).filter(|pair| pair[0]["state"]["to_move"] == 2) {
        assert_eq!((&pair[1]["command"], &pair[0]["state"]["battle"]), (&Value::Null, &Value::Null));
        assert_ne!(pair[1]["state"]["to_move"], 2);
    }
    assert!(assert_rebuilds(sandbox.run("replay game.log --json --view 1 --patch").ok().json_lines(), seen) > 10);
}

#[test]
fn a_new_game_is_that_of_a_new_process() {
    let sandbox = Sandbox::new();
    let game = format!("{OWN_SETUP}Pass\nResign\n");
    let alone = |seed: u64, commands: &str| {
        sandbox.feed(&format!("play --json --patch --p2 greedy --seed {seed}"), commands).ok().out
    };
    let input = format!("{game}New\n{OWN_SETUP} new  40 # a comment\r\n{game}NEW\n");
    let together = sandbox.feed("play --json --patch --p2 greedy --seed 7 --many-games", input).ok();
    assert_eq!(together.out, [alone(7, &game), alone(8, OWN_SETUP), alone(40, &game), alone(41, "")].concat());
}

#[test]
fn a_faulty_new_game_is_refused_and_the_old_one_goes_on() {
    let sandbox = Sandbox::new();
    let answers = sandbox.feed("play --json --many-games", "Race Heaven\nNew soon\nRace Heaven\n").ok().json_lines();
    assert!(answers[2]["error"].as_str().unwrap().contains("the seed of New"));
    assert_eq!(answers[3]["state"]["phase"], "buy");
    assert_eq!(sandbox.feed("play --json", "New\n").ok().json_lines()[1]["ok"], false);
    sandbox.run("play --json --many-games --log game.log").fails(2, &["--log"]);
    sandbox.run("play --json --view 3").fails(2, &["1..=2"]);
}
