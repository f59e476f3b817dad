//! Morale, luck and movement.

use super::odds::assert_odds;
use super::{beside, entry, yard};
use crate::core::game::Side;
use crate::games::realm::engine::rules::Bonus;

#[test]
fn a_blessing_lasts_until_a_battle_and_can_then_be_had_again() {
    for (kind, day, gains) in [
        ("Faerie Ring", 1, "1 luck"),
        ("Fountain of Youth", 1, "1 morale, 400 MP"),
        ("Rally Flag", 1, "1 morale, 1 luck, 400 MP"),
        ("Watering Hole", 1, "1 morale, 400 MP"),
        ("Oasis", 1, "1 morale, 800 MP"),
        ("Buoy", 1, "1 morale"),
        ("Mermaids", 1, "1 luck"),
        ("Temple", 6, "1 morale"),
        ("Temple", 7, "2 morale"),
        ("Temple", 8, "1 morale"),
    ] {
        let mut game = beside(kind);
        game.pass_to(day);
        assert_eq!([game.visit(), game.visit()], [gains, "nothing"], "{kind}");
        game.win_a_fight();
        assert_eq!([Bonus::Morale, Bonus::Luck].map(|bonus| game.stats().bonuses[bonus]), [0, 0], "{kind}");
        assert_eq!(game.visit(), gains, "{kind}");
        game.pass_to(day + 8);
        assert_eq!((game.hero().movement, game.visit().as_str()), (1800, "nothing"), "{kind}");
    }
}

#[test]
fn blessings_add_up_across_kinds_but_not_within_one() {
    let mut game = yard(&[entry("Temple", "1 1", ""), entry("Temple", "2 1", ""), entry("Oasis", "3 1", "")], &[]);
    assert_eq!(game.gains("Move 0 1 To 1 1; Move 1 1 To 2 1; Move 2 1 To 3 1"), "2 morale, 800 MP");
    game.arm(&["1 Peasant"]);
    game.station(Side::Two, "4 1", &["1 Imp"]);
    game.go("4 1");
    assert_eq!(game.fighter(0).sway_chances.second_attack, 2);
}

#[test]
fn an_idol_gives_luck_on_odd_days_morale_on_even_ones_and_both_on_the_seventh() {
    let mut idol = beside("Idol of Fortune");
    let week = ["1 luck", "1 morale", "1 luck", "1 morale", "1 luck", "1 morale", "1 morale, 1 luck", "1 luck"];
    for (day, gains) in (1..).zip(week) {
        idol.pass_to(day);
        let mut game = idol.clone();
        assert_eq!(game.visit(), gains);
        game.pass_to(day + 1);
        assert_eq!(game.visit(), "nothing");
    }
}

#[test]
fn a_swan_pond_gives_two_luck_and_ends_the_march() {
    let mut game = beside("Swan Pond");
    assert_eq!((game.visit().as_str(), game.hero().movement), ("2 luck, -1700 MP", 0));
    game.pass_to(2);
    assert_eq!(game.visit(), "nothing");
}

#[test]
fn a_fountain_of_fortune_draws_its_luck_anew_each_week() {
    let mut fountain = beside("Fountain of Fortune");
    let rows = [(20, "-1 luck"), (20, "nothing"), (20, "1 luck"), (20, "2 luck"), (20, "3 luck")];
    assert_odds("Fountain of Fortune", &rows, |seed| fountain.redrawn(seed).visit());
    let weeks = (0..10).map(|week| {
        let [first, last] = [1, 7].map(|day| {
            fountain.pass_to(7 * week + day);
            fountain.clone().visit()
        });
        assert_eq!(first, last);
        first
    });
    assert!(weeks.collect::<std::collections::BTreeSet<_>>().len() > 2);
}

#[test]
fn stables_add_400_a_day_until_the_week_ends_and_upgrade_cavaliers() {
    let mut game = beside("Stables");
    assert_eq!([game.visit(), game.visit()], ["400 movement, 400 MP", "nothing"]);
    game.arm(&["3 Cavalier", "1 Champion"]);
    assert_eq!(game.visit(), "-3 Cavalier, 3 Champion");
    game.win_a_fight();
    game.pass_to(7);
    assert_eq!(game.hero().movement, 2200);
    game.pass_to(8);
    assert_eq!(game.hero().movement, 1800);
}

#[test]
fn each_lighthouse_adds_500_at_sea_while_it_is_held() {
    let mut game = yard(&[entry("Lighthouse", "2 1", ""), entry("Lighthouse", "3 1", "")], &[]);
    game.say("Move 0 1 To 2 1; Move 2 1 To 3 1; Pass; Pass");
    assert_eq!(game.hero().movement, 1800);
    game.station(Side::One, "3 3", &[]);
    game.pass_to(3);
    assert_eq!(game.hero().movement, 2800);
    game.station(Side::Two, "1 1", &[]);
    game.say("Pass; Move 1 1 To 2 1; Pass");
    assert_eq!(game.hero().movement, 2300);
}

#[test]
fn a_warrior_s_tomb_costs_three_morale_whether_or_not_it_holds_its_artifact() {
    let mut tomb = beside("Warrior's Tomb");
    let rows =
        [(30, "-3 morale, treasure"), (50, "-3 morale, minor"), (15, "-3 morale, major"), (5, "-3 morale, relic")];
    assert_odds("Warrior's Tomb", &rows, |seed| tomb.redrawn(seed).visit());
    tomb.visit();
    assert_eq!(tomb.visit(), "nothing");
    tomb.hand_over(&[]);
    assert_eq!(tomb.visit(), "-3 morale");
}
