//! The shipped bots, and bots made through the library.

use std::sync::Arc;

use muster::arena::Tournament;
use muster::battle::{Command, Phase, Rules, View};
use muster::bots::{Bot, Entrant, Failure};

use crate::support::{Sandbox, assert_holds};

#[test]
fn greedy_beats_random_and_casts_every_spell() {
    let sandbox = Sandbox::new();
    for rules in ["classic", "tactical"] {
        sandbox.run(&format!("tournament --bots greedy,random --games 1000 --rules {rules} --out {rules}")).ok();
        let best = &sandbox.csv(&format!("{rules}/standings.csv"))[0];
        assert!(best["bot"] == "greedy" && best["score"].parse::<f64>().unwrap() >= 0.97, "{best:?}");
    }
    let game = |seed| {
        sandbox.run(&format!("play --json --p1 greedy --p2 greedy --rules reference.toml --seed {seed}")).ok().out
    };
    assert_holds(
        &(0..30).map(game).collect::<String>(),
        &["Cast Fireball", "Cast Iceball", "Cast Stun", "Cast Shield"],
    );
}

/// Buys one creature and sells it again, for ever.
struct Ditherer;

impl Bot for Ditherer {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        Ok(match view.player().army.first() {
            Some(stack) => Command::Sell(stack.count, stack.unit),
            None => view.legal_commands()[0],
        })
    }
}

/// Sets up soundly, then gives a command of the wrong phase.
struct Confused;

impl Bot for Confused {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        Ok(if view.phase() == Phase::Battle { Command::Done } else { *view.legal_commands().last().unwrap() })
    }
}

#[test]
fn an_illegal_command_or_an_endless_set_up_forfeits() {
    let (sandbox, rules) = (Sandbox::new(), Arc::new(Rules::load("classic").unwrap()));
    for (entrant, cause) in [
        (Entrant::new("a", |_| Ditherer), "more than 1000 commands"),
        (Entrant::new("b", |_| Confused), "the battle is on"),
    ] {
        let name = entrant.name().to_owned();
        let mut tournament =
            Tournament::new(Arc::clone(&rules), vec![entrant, Entrant::load("random", &rules).unwrap()]);
        tournament.games = 4;
        assert_eq!(tournament.run(sandbox.path(&name)).unwrap().bots[1].losses, 4);
        for game in sandbox.csv(&format!("{name}/games.csv")) {
            assert!(game["reason"] == "forfeit" && game["cause"].contains(cause), "{game:?}");
        }
        sandbox.run(&format!("replay {name} --verify")).ok();
    }
}

#[test]
fn a_faulty_bot_file_or_name_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = \"greedy\"\n[army]\nrace = \"Haeven\"\nmax_stack = 2");
    sandbox
        .run("match mine.toml random")
        .fails(2, &["mine.toml:3", "did you mean Heaven?", "mine.toml:4", "did you mean max_stacks?"]);
    sandbox.run("match gredy random").fails(2, &["did you mean greedy?"]);
    sandbox.write("twin.toml", "extends = \"random\"\nname = \"Greedy\"");
    sandbox.run("tournament --bots greedy,twin.toml").fails(2, &["two different bots are named"]);
}

#[test]
fn a_setting_that_would_do_nothing_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .run("match greedy:tactics.nodes=5 random")
        .fails(2, &["nodes has no effect without kind = \"search\" or \"expert\""]);
    sandbox.write("mine.toml", "extends = \"greedy\"\narmy.units = [\"40 Archer\"]");
    sandbox.run("match mine.toml random").fails(2, &["mine.toml:2", "strategy = \"fixed\""]);
    sandbox.run("match mine.toml:army.strategy=fixed rusher:tactics.kind=greedy").ok();
    let any_program = std::env::current_exe().unwrap();
    sandbox.write("lost.toml", format!("command = ['{}', '-u', 'lost.py']", any_program.display()));
    sandbox.run("match lost.toml random").fails(2, &["no script \"lost.py\""]);
}
