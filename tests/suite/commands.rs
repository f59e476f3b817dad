//! The command parser, and the JSON lines around it.

use std::io::{BufRead, BufReader};

use muster::battle::{Battle, Rules};
use muster::game::Game;

use crate::support::{Sandbox, assert_holds, lines};

fn respelled(line: &str) -> String {
    let battle = Battle::new(Rules::load("classic").unwrap().into(), 1);
    battle.parse(line).map_or_else(|error| error.to_string(), |command| battle.spell(command))
}

#[test]
fn commands_ignore_case_blanks_plurals_and_comments() {
    assert_eq!(respelled("buy 3 horned demons"), "Buy 3 Horned Demon");
    assert_eq!(respelled("Buy 10 Peasent"), "Buy 10 Peasant");
    assert_eq!(respelled(" cast Fire Ball  at\t3 4 # burn\r"), "Cast Fireball At 3 4");
    assert_eq!(respelled("IMPROVE mana"), "Improve Mana");
}

#[test]
fn a_slip_gets_its_cause_and_a_suggestion() {
    assert_holds(&respelled("Atack 1 2 At 3 4"), &["did you mean Attack?"]);
    assert_holds(&respelled("Buy 3 Archre"), &["did you mean Archer?"]);
    assert_holds(&respelled("Move 1 2 3 4"), &["expected \"To\"", "Move 2 4 To 4 6"]);
    assert_holds(&respelled("Move 1 2 To 12 0"), &["12 0 is off the board", "11 9"]);
    assert_holds(&respelled("Buy 99999999999 Imp"), &["too large"]);
    assert_holds(&respelled("Pass now"), &["one word too many"]);
    assert_holds(&respelled("Race \u{1b}[2J"), &["\\u{1b}[2J"]);
}

#[test]
fn json_play_answers_each_command_and_survives_any_line() {
    let input = [
        b"\xef\xbb\xbfRace Heaven\r\n\n# no reply\n\xff\xfe\n".to_vec(),
        vec![b'x'; 100_000],
        b"\nRace Inferno".to_vec(),
    ];
    let replies = Sandbox::new().feed("play --json", input.concat()).ok().json_lines();
    let accepted: Vec<bool> = replies.iter().map(|reply| reply["ok"] == true).collect();
    assert_eq!(accepted, [true, true, false, false, true]);
    assert_eq!(replies[4]["state"]["phase"], "buy");
}

#[test]
fn a_bot_takes_either_seat_and_the_replay_prints_the_same_lines() {
    let sandbox = Sandbox::new();
    let input = lines("Race Heaven; Buy 0 Angel; Buy 5 Angel; Done; Hero Mage; Pass; Resign");
    for seat in ["--p1", "--p2"] {
        let mut played =
            sandbox.feed(&format!("play --json {seat} greedy --seed 3 --log g.log"), &input).ok().json_lines();
        played.retain(|line| line["ok"] == true);
        assert_eq!(played.last().unwrap()["state"]["reason"], "resignation");
        assert_eq!(sandbox.run("replay g.log --json --verify").ok().json_lines(), played);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("play --json --p1 random --p2 random --seed 1").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
