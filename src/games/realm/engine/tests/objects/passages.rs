//! Monoliths, whirlpools, gates and boats.

use super::odds::assert_odds;
use super::{TestGame, YARD, entry, yard};
use crate::core::game::Side;

#[test]
fn a_monolith_leads_to_any_free_exit_of_its_colour() {
    for (kind, exit, is_two_way) in
        [("Two-way Monolith", "Two-way Monolith", true), ("One-way Monolith", "Monolith Exit", false)]
    {
        let exits = [entry(exit, "20 1", ""), entry(exit, "30 1", ""), entry(exit, "40 1", "colour = 'red'")];
        let mut game = yard(&[entry(kind, "1 1", ""), exits.concat()], &[]);
        assert_odds(kind, &[(50, "20 1"), (50, "30 1")], |seed| {
            let mut game = game.clone();
            game.0.dice = crate::core::game::Dice::new(seed);
            game.visit();
            game.hero_spot()
        });
        game.station(Side::Two, "20 1", &[]);
        game.visit();
        assert_eq!(game.hero_spot(), "30 1");
        game.go("30 1");
        assert_eq!(game.hero_spot(), if is_two_way { "1 1" } else { "30 1" });
    }
}

#[test]
fn a_whirlpool_drowns_half_of_the_weakest_stack_rounded_up() {
    let mut pools = yard(&[entry("Whirlpool", "2 3", ""), entry("Whirlpool", "30 3", "")], &[]);
    pools.station(Side::One, "1 3", &[]);
    let cases: [(&[&str], &str); 7] = [
        (&["1 Angel", "101 Imp"], "-51 Imp"),
        (&["1 Angel", "200 Imp"], "-1 Angel"),
        (&["100 Griffin", "1 Imp"], "-1 Imp"),
        (&["1000 Peasant", "1 Imp"], "-1 Imp"),
        (&["2 Angel"], "-1 Angel"),
        (&["1 Angel"], "nothing"),
        (&[], "nothing"),
    ];
    for (army, losses) in cases {
        let mut game = pools.clone();
        game.arm(army);
        assert_eq!((game.visit().as_str(), game.hero_spot().as_str()), (losses, "30 3"), "{army:?}");
        assert!(game.hero().is_afloat);
    }
    pools.arm(&["100 Imp"]);
    let mut blocked = pools.clone();
    blocked.station(Side::Two, "30 3", &[]);
    assert_eq!([blocked.visit(), blocked.hero_spot()], ["nothing", "2 3"]);
    pools.give_artifact("Sea Captain's Hat");
    assert_eq!([pools.visit(), pools.hero_spot()], ["nothing", "30 3"]);
}

#[test]
fn a_subterranean_gate_leads_down_and_up() {
    let gates = ["1 0", "1 0 Below"].map(|at| entry("Subterranean Gate", at, "")).concat();
    let mut game = TestGame::on(&format!("surface = '1,,2'\nunderground = '____'\n{gates}"), &[]);
    game.go("1 0");
    assert_eq!(game.hero_spot(), "1 0 Below");
    game.go("1 0 Below");
    assert_eq!(game.hero_spot(), "1 0");
}

#[test]
fn a_shipyard_builds_one_boat_at_a_time_and_for_its_holder_from_afar() {
    let mut game = yard(&[entry("Shipyard", "0 2", "")], &[]);
    game.refuses("Choose 1 At 0 2", "no hero at 0 2");
    game.visit();
    assert_eq!(game.gains("Choose 1"), "-1000 gold, -10 wood");
    game.refuses("Choose 1", "no hero has a choice");
    assert_eq!(game.map.boats, [game.cell("0 3")]);
    game.say("Move 0 2 To 0 3; Move 0 3 To 5 3");
    assert_eq!(game.gains("Choose 1 At 0 2"), "-1000 gold, -10 wood");
    assert_eq!(game.map.boats, [game.cell("0 3")]);
}

#[test]
fn water_takes_a_boat_which_stays_where_the_hero_lands() {
    let mut game = TestGame::on(&format!("boats = ['0 3']\n{YARD}"), &["travel.boarding=500"]);
    game.reveal_all(Side::One);
    game.refuses("Move 0 1 To 3 3", "takes a boat");
    game.refuses("Move 0 1 To 3 4", "no way");
    game.go("0 3");
    assert!(game.hero().is_afloat && game.map.boats.is_empty() && game.hero().movement <= 1800 - 500);
    game.pass_to(2);
    game.refuses("Dig", "open land");
    game.say("Move 0 3 To 3 3; Move 3 3 To 3 4");
    assert_eq!((game.hero().is_afloat, &game.map.boats[..]), (false, &[game.cell("3 3")][..]));
}
