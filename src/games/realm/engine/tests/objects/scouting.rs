//! What uncovers and hides the map, and the way to the Grail.

use super::odds::assert_odds;
use super::{TestGame, YARD, beside, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::event::VisitResult;

fn explored<const N: usize>(game: &TestGame, side: Side, spots: [&str; N]) -> [bool; N] {
    spots.map(|spot| game.has_explored(side, spot))
}

#[test]
fn a_tower_shows_20_cells_around() {
    for kind in ["Redwood Observatory", "Pillar of Fire"] {
        let mut game = beside(kind);
        game.visit();
        assert_eq!(explored(&game, Side::One, ["22 1", "23 1"]), [true, false], "{kind}");
    }
}

#[test]
fn a_hut_shows_10_cells_around_each_eye() {
    let eyes = ["22 1", "46 1"].map(|at| entry("Eye of the Magi", at, ""));
    let mut game = yard(&[entry("Hut of the Magi", "1 1", ""), eyes.concat()], &[]);
    game.visit();
    let seen = explored(&game, Side::One, ["11 1", "12 1", "32 1", "33 1", "35 1", "36 1"]);
    assert_eq!(seen, [false, true, true, false, false, true]);
}

#[test]
fn a_cover_of_darkness_hides_20_cells_around_from_the_enemy_alone() {
    let mut game = beside("Cover of Darkness");
    game.reveal_all(Side::Two);
    game.visit();
    assert_eq!(explored(&game, Side::Two, ["0 1", "22 1", "23 1"]), [false, false, true]);
    assert!(game.has_explored(Side::One, "7 1"));
}

#[test]
fn a_cartographer_sells_the_water_the_caves_or_the_rest() {
    let game = beside("Cartographer");
    assert_odds("Cartographer", &[(1, "true false false"), (1, "false true false"), (1, "false false true")], |seed| {
        let mut game = game.redrawn(seed);
        game.visit();
        assert_eq!(game.gains("Choose 1"), "-1000 gold");
        explored(&game, Side::One, ["40 2", "40 3", "40 4"]).map(|is_seen| is_seen.to_string()).join(" ")
    });
}

#[test]
fn a_den_of_thieves_tells_all() {
    let mut game = beside("Den of Thieves");
    game.station(Side::Two, "47 1", &["7 Imp"]);
    assert_eq!(game.view().intelligence(), None);
    game.visit();
    let report = game.view().intelligence().unwrap();
    assert_eq!((report.gold, report.secrets.unwrap().strongest_army), (100_000, vec!["7 Imp".into()]));
}

#[test]
fn each_obelisk_narrows_the_search_once_for_a_lord_and_the_last_shows_the_spot() {
    let spots = ["1 1", "2 1", "3 1"];
    let mut game = yard(&spots.map(|at| entry("Obelisk", at, "")), &[]);
    let buried = game.map.grid.spot(game.objects.treasure.unwrap().cell);
    let widths = spots.map(|at| {
        game.go(at);
        let area = game.objects.discoveries[0].dig_area;
        game.go(at);
        assert_eq!(game.objects.discoveries[0].dig_area, area);
        let [first, last] = area.unwrap();
        assert!((first.x..=last.x).contains(&buried.x) && (first.y..=last.y).contains(&buried.y));
        last.x - first.x
    });
    assert_eq!((widths, game.objects.discoveries[0].dig_area), ([32, 16, 0], Some([buried; 2])));
    assert!((22..=25).contains(&buried.x), "it lies about halfway");
    game.hand_over(&[]);
    game.station(Side::One, "9 0", &[]);
    assert_eq!(game.visit_result(), VisitResult::Given);
}

#[test]
fn digging_takes_a_whole_day_and_finds_the_grail_once() {
    let mut game = TestGame::on(&format!("buried = '2 1'\n{YARD}"), &[]);
    game.refuses("Dig", "open land");
    game.go("1 1");
    game.refuses("Dig", "whole day");
    game.pass_to(2);
    assert_eq!(game.gains("Dig"), "-1800 MP");
    game.station(Side::One, "2 1", &[]);
    game.pass_to(4);
    let mut laden = game.clone();
    laden.fill_pack();
    laden.refuses("Dig", "pack is full");
    assert_eq!(game.gains("Dig"), "-1800 MP, unique");
    game.pass_to(6);
    assert_eq!(game.gains("Dig"), "-1800 MP");
    game.pass_to(7);
    game.go("0 1");
    assert!(
        game.hero().pack.is_empty() && game.economies[0].has_finished(game.rules().projects.named("Grail").unwrap())
    );
}
