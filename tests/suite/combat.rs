//! The optional rules of `docs/combat.md`.

use std::collections::BTreeSet;
use std::sync::Arc;

use muster::battle::{Battle, Cell, Command, Event, Grid, Phase, Rules};
use muster::game::{Game, Side};

use crate::support::arena::Setup;
use crate::support::{Sandbox, assert_holds, lines, repo};

const STRIKE: &str = "Attack 3 3 At 4 3";

/// The columns of the pieces whose turns began, after the first.
fn turns_after(setup: &Setup, orders: &str) -> Vec<u8> {
    let column =
        |event: &Event| if let Event::TurnBegan { piece, .. } = event { Some(piece.unwrap().cell.x()) } else { None };
    setup.play(orders).events.iter().filter_map(column).collect()
}

#[test]
fn ties_alternate_between_the_sides() {
    let setup = Setup::facing("").with_friend(0, 0).with_friend(1, 0).with_foe(9, 0).set("units.Friend.stamina=6");
    assert_eq!(turns_after(&setup, "Pass; Pass; Pass; Pass; Pass"), [4, 0, 9, 1, 3]);
}

#[test]
fn those_who_wait_act_last_and_the_slowest_first() {
    let setup = Setup::facing("").with_friend(0, 0);
    assert_eq!(turns_after(&setup, "Wait; Wait; Pass; Pass; Pass"), [4, 0, 4, 3, 3]);
    assert_holds(&setup.play("Wait; Pass; Pass").refusal("Wait"), &["wait"]);
}

#[test]
fn defending_lasts_until_the_next_turn() {
    let arena = Setup::facing("").play("Defend; Attack 4 3 At 3 3");
    assert_eq!((arena.lost(3, 3), arena.at(3, 3).defending), (95, false));
    let by_armor = Setup::facing("").set("battle.formula=armor").play("Defend; Attack 4 3 At 3 3");
    assert_eq!(by_armor.lost(3, 3), 100 - 24);
}

#[test]
fn only_the_piece_in_turn_takes_orders_and_it_cannot_move_and_shoot() {
    let arena = Setup::apart("", 4).with_friend(0, 0).with_foe(3, 7).set("units.Tested.range=9").play("");
    assert_holds(&arena.refusal("Move 0 0 To 1 1"), &["Tested at 3 3"]);
    let arena = arena.then("Move 3 3 To 6 3");
    assert!(arena.battle.check(arena.battle.parse("Attack 6 3 At 3 7").unwrap()).is_err());
    assert_eq!(arena.then("Attack 6 3 At 7 3").lost(7, 3), 50);
}

#[test]
fn skill_has_its_limits_and_a_strike_deals_at_least_1() {
    let dealt = |change| Setup::facing("").set(change).play(STRIKE).lost(4, 3);
    let changes = ["attack=13", "attack=100", "attack=6", "damage=0"].map(|key| format!("units.Tested.{key}"));
    assert_eq!(changes.each_ref().map(|change| dealt(change.as_str())), [115, 400, 90, 1]);
    assert_eq!(dealt("units.Foe.defence=100"), 30);
}

#[test]
fn one_roll_counts_for_the_whole_stack() {
    let arenas = Setup::facing("").set("units.Tested.damage=[1,3]").play_seeds(40, STRIKE);
    assert_eq!(arenas.iter().map(|arena| arena.lost(4, 3)).collect::<BTreeSet<_>>(), [10, 20, 30].into());
}

#[test]
fn a_piece_hits_back_again_in_the_next_round_but_never_at_a_shot() {
    assert_eq!(Setup::facing("").play(STRIKE).then("Pass").then(STRIKE).losses(), [90 + 80, 200]);
    assert_eq!(Setup::apart("", 2).set("units.Tested.range=2").play("Attack 3 3 At 5 3").lost(3, 3), 0);
}

#[test]
fn a_shooter_needs_shots_and_room() {
    let shooter = || Setup::apart("", 3).set("units.Tested.range=9").set("units.Tested.shots=1");
    assert_holds(&shooter().play("Attack 3 3 At 6 3; Pass").refusal("Attack 3 3 At 6 3"), &["shots"]);
    assert_holds(&shooter().with_foe(2, 2).play("").refusal("Attack 3 3 At 6 3"), &["enemy"]);
}

#[test]
fn a_hex_has_six_neighbours_and_obstacles_stop_walkers() {
    let moves = |change: &str| {
        let setup = Setup::apart("", 5).set("battle.grid=hex").set("units.Tested.stamina=1").set(change);
        let legal = setup.play("Pass").battle.legal_commands();
        let cell = |order| if let Command::Move(_, to) = order { Some((to.x(), to.y())) } else { None };
        legal.into_iter().filter_map(cell).collect::<Vec<_>>()
    };
    assert_eq!(moves("battle.obstacles=0"), [(3, 2), (4, 2), (2, 3), (4, 3), (3, 4), (4, 4)]);
    assert_eq!(moves("battle.obstacles=[[3,2],[4,3]]"), [(4, 2), (2, 3), (3, 4), (4, 4)]);
}

#[test]
fn drawn_obstacles_are_alike_for_both_sides_and_never_cut_the_board() {
    for (grid, name) in [(Grid::Square, "square"), (Grid::Hex, "hex")] {
        let rules = Setup::facing("").set(&format!("battle.grid={name}")).set("battle.obstacles=50").rules().unwrap();
        let rules = Arc::new(rules);
        let mut boards = BTreeSet::new();
        for seed in 0..30 {
            let battle = Battle::new(Arc::clone(&rules), seed);
            let obstacles: Vec<Cell> = battle.view(Side::One).obstacles().collect();
            let on_the_left = obstacles.iter().filter(|cell| cell.x() < 5).count();
            assert!(on_the_left > 5 && on_the_left <= obstacles.len() / 2 + 9, "{name} {seed}");
            let cells = (0..9).flat_map(|y| (0..12).filter_map(move |x| Cell::new(x, y)));
            let mut unreached: Vec<Cell> = cells.filter(|cell| !obstacles.contains(cell)).collect();
            let mut frontier = vec![unreached.remove(0)];
            while let Some(from) = frontier.pop() {
                frontier.extend(unreached.extract_if(.., |&mut cell| grid.distance(from, cell) == 1));
            }
            assert_eq!(unreached, [], "{name} {seed}");
            boards.insert(obstacles);
        }
        assert_eq!(boards.len(), 30);
    }
}

#[test]
fn a_hero_casts_once_a_round_in_a_stacks_turn() {
    let rules = Arc::new(Rules::load("frontier").unwrap());
    let mut battle = Battle::new(rules, 1);
    let script = "Race Fenfolk; Race Kilnborn; Buy 1 Heron Lancer; Done; Buy 1 Clay Sentry; Done; Hero Wayfinder; Hero Wayfinder";
    for line in script.split(';') {
        battle.apply(battle.parse(line).unwrap(), &mut |_| {}).unwrap();
    }
    let casts = |battle: &Battle| battle.legal_commands().into_iter().find(|order| matches!(order, Command::Cast(..)));
    battle.apply(casts(&battle).unwrap(), &mut |_| {}).unwrap();
    assert_eq!((battle.to_move(), casts(&battle)), (Some(Side::One), None));
    while battle.round() == 1 {
        battle.apply(Command::Pass, &mut |_| {}).unwrap();
    }
    assert!(battle.phase() == Phase::Battle && casts(&battle).is_some());
}

#[test]
fn a_game_without_heroes_goes_from_buying_to_a_battle_on_hexes() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", Setup::default().toml());
    let script = "Race; Race; Buy 10 Tested; Done; Buy 10 Foe; Done; Help; Show Foe; Preview Defend; Defend; Resign";
    let flags = "--set battle.grid=hex --set battle.obstacles=[[5,1]] --set units.Foe.abilities=['regeneration']";
    let arguments = format!("play --rules rules.toml --p1 human --p2 human --name1 A --name2 B --log game.log {flags}");
    let shown = sandbox.feed(&arguments, lines(&script.replace("Race;", "Race Race;"))).ok().out;
    let parts =
        ["Step 8 of 8", "To act: TE fo", "▒▒▒", "Wait ", "Regeneration: at the start of its turn", "=defending"];
    assert_holds(&shown, &parts);
    assert!(!shown.contains("hero"), "{shown}");
    sandbox.run("replay game.log --verify").ok();
}

#[test]
fn the_realms_fights_follow_the_optional_rules() {
    let sandbox = Sandbox::new();
    let rules = "extends = 'realm'\n[battle]\nturns = 'speed'\ngrid = 'hex'\nretaliations = 1\nobstacles = 8\n\
                 [[units]]\nname = 'Peasant'\nabilities = [{ kind = 'summoning', creature = 'Peasant' }, 'life_drain']";
    sandbox.write("rules.toml", rules);
    sandbox.run("tournament --mode realm --rules rules.toml --set realm.max_days=12 --games 4 --out run").ok();
    assert!(sandbox.csv("run/games.csv").iter().all(|game| game["cause"].is_empty()));
    sandbox.run("replay run --verify").ok();
}

#[test]
fn duels_of_a_real_roster_break_even_near_their_published_ratios() {
    let sandbox = Sandbox::new();
    let rules = repo("tests/cases/heroes3/rules.toml");
    for (number, duel) in sandbox.csv(&repo("tests/cases/heroes3/duels.csv")).iter().enumerate() {
        let published = 1000.0 * duel["a_for_each_b"].parse::<f64>().unwrap();
        let armies = [format!("{published:.0} {}", duel["a"]), format!("1000 {}", duel["b"])];
        let mut command = sandbox.command(&format!("balance duel --pilot greedy --out {number}"));
        assert!(command.args(armies).args(["--rules", &rules]).output().unwrap().status.success());
        let figures = sandbox.csv(&format!("{number}/duel.csv"));
        let even: f64 = figures.iter().find(|row| row["figure"] == "break_even").unwrap()["value"].parse().unwrap();
        assert!((even / published - 1.0).abs() <= 0.12, "{duel:?}: {even}");
    }
}
